//! Items that are exported as Markdown files, and imported again.

use proptest::prelude::*;
use serde_json::json;

use super::*;
use crate::fixtures::{full_content, item};
use crate::item::Kind;

#[test]
fn every_key_of_an_item_is_known_to_an_import() {
    let mut record = serde_json::to_value(item(Kind::Rule, "T", "B", "/")).unwrap();
    record["titel"] = "misspelt".into();
    assert_eq!(unknown_keys(record.as_object().unwrap()), ["titel"]);
}

#[test]
fn every_field_of_an_export_is_imported_again() {
    let mut item = item(Kind::Rule, "T", "B", "/");
    item.content = full_content("word");

    let (name, text) = exported(&item);
    assert_eq!(only_item(&name, &text), item.content);
}

#[test]
fn a_title_that_has_lost_its_quotes_is_still_text() {
    let (name, text) = exported(&item(Kind::Rule, "2024", "B", "/"));
    let edited = text.replace("title: \"2024\"", "title: 2024");
    assert_ne!(edited, text);
    assert_eq!(only_item(&name, &edited).title, "2024");
}

proptest! {
    #![proptest_config(crate::fixtures::seeded(300))]

    #[test]
    fn an_export_imports_back_whole(
        title in "[a-z]\\PC{0,20}[a-z]",
        body in "(\\PC|\n|\r\n|---\n| ){0,30}",
        description in "[a-z](\\PC|\n){0,20}",
    ) {
        let mut item = item(Kind::Rule, &title, &body, "*.sql db/{a,b}/**");
        item.content.description = Some(description);
        item.content.forbid = vec!["a\\(".into()];
        item.content.source = Some(json!({"x": [1]}));

        let (name, text) = exported(&item);
        let expected = ImportedItem {
            id: Some(item.id),
            version: Some(item.version),
            omits_requires: item.content.requires.is_empty(),
            content: item.content,
        };
        prop_assert_eq!(read(&name, &text).unwrap().items, [expected]);
    }
}
