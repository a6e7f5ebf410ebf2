//! Connects the item index to co-change, so that graphs and summaries can show where knowledge is.
//!
//! `index` and `cochange` know nothing of each other, so they are joined here, a layer above both.

use crate::cochange::{PinSelector, PinnedItems};
use crate::index::{IndexedItem, Knowledge, Pin, newest_first};
use crate::item::Mention;
use crate::path::WorkspacePath;

impl PinnedItems for Knowledge {
    fn count(&self, pins: &PinSelector) -> usize {
        find(self, pins).len()
    }

    fn mentions(&self, pins: &PinSelector, limit: usize) -> Vec<Mention> {
        find(self, pins)
            .into_iter()
            .take(limit)
            .filter_map(IndexedItem::mention)
            .collect()
    }
}

fn find<'a>(knowledge: &'a Knowledge, pins: &PinSelector) -> Vec<IndexedItem<'a>> {
    match pins {
        PinSelector::Within(path) => knowledge.pinned_in(path),
        PinSelector::OnLooseFiles { folder, view } => {
            let is_selected = |anchor: WorkspacePath| {
                if anchor == *folder {
                    !folder.is_root()
                } else {
                    anchor.folder() == *folder && view.has_file(&anchor)
                }
            };
            let items = knowledge
                .pins_within(folder)
                .filter(|pin| pin.anchor.parse().is_ok_and(is_selected))
                .flat_map(Pin::items);
            newest_first(items.collect())
        }
        PinSelector::Covering(path) => knowledge
            .covering(path)
            .into_iter()
            .filter(|(_, pin)| pin.anchor != "/")
            .map(|(item, _)| item)
            .collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cochange::{GraphQuery, Shown, WorkFilter};
    use crate::fixtures::{history, item, paths};
    use crate::item::Kind;

    #[test]
    fn areas_show_their_items_and_a_workspace_wide_one_fills_no_gap() {
        let mut knowledge = Knowledge::default();
        knowledge.put([item(Kind::Rule, "Append only", "", "ledger")]);
        knowledge.put([item(Kind::Rule, "Everywhere", "", "/")]);
        let index = history("6x pay/a pay/b ledger/w");

        let summary = index
            .view(WorkFilter::default())
            .areas(&knowledge, Shown::ALL, 10);
        let gaps: Vec<_> = summary
            .areas
            .iter()
            .map(|area| (area.node.path.as_str(), area.gap))
            .collect();
        assert_eq!(gaps, [("/ledger", false), ("/pay", true)]);
        assert_eq!(summary.clusters[0].items[0].title, "Append only");
    }

    #[test]
    fn loose_files_have_the_items_of_their_folder_but_not_of_its_subfolders() {
        let mut knowledge = Knowledge::default();
        knowledge.put([item(Kind::Rule, "On the folder", "", "pay")]);
        knowledge.put([item(Kind::Rule, "On a loose file", "", "pay/b")]);
        knowledge.put([item(Kind::Rule, "On a subfolder", "", "pay/api")]);
        let index = history("4x pay/api/a pay/b pay/c");
        let query = GraphQuery {
            open: paths("pay"),
            ..GraphQuery::default()
        };

        let graph = index.view(WorkFilter::default()).graph(&query, &knowledge);
        let items: Vec<_> = graph
            .nodes
            .iter()
            .map(|node| (node.path.as_str(), node.items))
            .collect();
        assert_eq!(items, [("/pay/*", 2), ("/pay/api", 1)]);
    }
}
