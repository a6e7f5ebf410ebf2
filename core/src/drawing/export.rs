//! Writes a picture as an SVG file, or its links as CSV. Each says what it shows and as of when.

use super::geometry::Rectangle;
use super::svg::escape;
use super::{Drawing, LINKS_AT_REST, label};
use crate::cochange::{Graph, GraphQuery, Link};
use crate::spelled::Spelled;
use crate::t;
use crate::time::Timestamp;

/// The colours of an exported picture. In the dashboard, the page's stylesheet sets them.
const STYLE: &str = "\
    svg{background:#fff;font:12px system-ui,sans-serif}\
    text{fill:#1d2027}\
    .title{font-size:15px;font-weight:600}\
    .folder,.heading,.note{fill:#616776}\
    .name,.heading{paint-order:stroke;stroke:#fff;stroke-width:2.5;stroke-linejoin:round}\
    .frame{fill:#1d2027;fill-opacity:.035;stroke:#b9bdc9}\
    .tile{fill:#fff;stroke:#d0d4dc}\
    .tile.known,.tile.busier{fill:#eef0fd;stroke:#4f5bd5}\
    .tile.quieter{fill:#fdf4e0;stroke:#c58a26;stroke-dasharray:3 2}\
    .tile.centre{stroke:#1d2027;stroke-width:2}\
    .casing{fill:none;stroke:#fff}\
    .link{fill:none;stroke:#444a58}\
    .link.rising{stroke:#4f5bd5;stroke-dasharray:12 3}\
    .link.fading{stroke:#c58a26;stroke-dasharray:3 3}\
    .end{fill:#444a58;stroke:#fff}\
    .end.rising{fill:#4f5bd5}\
    .end.fading{fill:#8a5700}\
    .rank{fill:#fff;font-size:10px;font-weight:600;text-anchor:middle}\
    .rank.long{font-size:8px}\
    .mark{fill:#fff;stroke:#6b7080;stroke-width:1.5}\
    .known .mark{fill:#4f5bd5;stroke:#4f5bd5}\
    .count,.cell{fill:#4f5bd5}\
    .blank{fill:#f4f5f8}\
    .rule{stroke:#fff;stroke-width:2}\
    .figure{font-size:10px;text-anchor:middle}\
    .figure.inverse{fill:#fff}";

// These lengths are in pixels.
const MARGIN: f64 = 16.0;
const ROW_HEIGHT: f64 = 20.0;
const SWATCH_WIDTH: f64 = 24.0;

const CSV_HEADER: &str =
    "a,b,strength,shared,a_changes,b_changes,trend,routine,hidden,recent_shared,as_of,filters\r\n";

/// What an export says about itself.
pub struct Caption {
    date: String,
    filters: String,
}

impl Caption {
    /// `latest` is the time of the workspace's latest work.
    pub fn new(query: &GraphQuery, latest: Timestamp) -> Self {
        let mut filters = vec![
            query
                .source
                .map_or_else(|| t!("caption.all-work"), Spelled::label),
        ];
        if let Some(centre) = &query.around {
            filters.push(t!("caption.around", path = centre));
        }
        filters.push(if query.routine {
            t!("caption.routine")
        } else {
            t!("caption.no-routine")
        });
        filters.push(if query.hide_tests {
            t!("caption.no-tests")
        } else {
            t!("caption.tests")
        });
        if query.cross_folder {
            filters.push(t!("caption.cross-folder"));
        }
        if query.min_strength > 0.0 {
            filters.push(t!("caption.strength", value = percent(query.min_strength)));
        }
        Self {
            date: query.at.unwrap_or(latest).date(),
            filters: filters.join("; "),
        }
    }
}

fn percent(share: f64) -> u32 {
    (share * 100.0).round() as u32
}

/// A file that is being written from top to bottom.
#[derive(Default)]
struct Sheet {
    markup: String,
    /// The top of the next row.
    y: f64,
    width: f64,
}

impl Sheet {
    fn row(&mut self, class: &str, x: f64, text: &str) {
        let baseline = self.y + 14.0;
        let escaped = escape(text);
        self.markup +=
            &format!("<text class=\"{class}\" x=\"{x}\" y=\"{baseline:.0}\">{escaped}</text>");
        self.width = self.width.max(x + label::width_of(text));
        self.y += ROW_HEIGHT;
    }

    fn legend_row(&mut self, symbol: &str, meaning: &str) {
        let middle = self.y + ROW_HEIGHT / 2.0;
        let swatch = Rectangle {
            x: 0.0,
            y: self.y + 4.0,
            width: SWATCH_WIDTH,
            height: 12.0,
        };
        self.markup += &match symbol {
            "steady" | "rising" | "fading" => format!(
                "<path class=\"link {symbol}\" d=\"M0,{middle:.0}h{SWATCH_WIDTH}\" stroke-width=\"3\"/>"
            ),
            "mark" => format!("<circle class=\"cell\" cx=\"12\" cy=\"{middle:.0}\" r=\"4\"/>"),
            "cell" => swatch.markup("cell"),
            "sizes" => String::new(),
            _ => swatch.markup(&format!("tile {symbol}")),
        };
        self.row("note", SWATCH_WIDTH + 8.0, meaning);
    }
}

impl Drawing {
    /// Returns a standalone SVG file: the caption, the picture, its numbered links and its legend.
    pub fn to_svg(&self, graph: &Graph, caption: &Caption) -> String {
        let mut sheet = Sheet {
            width: self.width,
            ..Sheet::default()
        };
        sheet.row("title", 0.0, &t!("caption", date = caption.date));
        sheet.row("note", 0.0, &caption.filters);

        let top = sheet.y + 8.0;
        sheet.markup += &format!(
            "<g transform=\"translate(0,{top:.0})\">{}</g>",
            self.markup()
        );
        sheet.y = top + self.height + 12.0;

        for (number, link) in (1_u32..).zip(graph.links.iter().take(LINKS_AT_REST)) {
            let text = t!(
                "caption.link",
                number = number,
                a = link.a.relative(),
                b = link.b.relative(),
                strength = percent(link.strength),
                count = link.shared
            );
            sheet.row("", 0.0, &text);
        }
        sheet.y += 8.0;
        for (symbol, meaning) in self.legend() {
            sheet.legend_row(symbol, &meaning);
        }

        let width = sheet.width + 2.0 * MARGIN;
        let height = sheet.y + 2.0 * MARGIN;
        format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
             viewBox=\"-{MARGIN} -{MARGIN} {width:.0} {height:.0}\"><style>{STYLE}</style>{}</svg>\n",
            sheet.markup
        )
    }
}

/// Returns a header row, followed by a row for each link. The caption is in every row, since a
/// line of its own would not be a valid record.
pub fn to_csv(links: &[Link], caption: &Caption) -> String {
    let mut csv = CSV_HEADER.to_owned();
    for link in links {
        let cells = [
            quote(link.a.as_str()),
            quote(link.b.as_str()),
            link.strength.to_string(),
            link.shared.to_string(),
            link.a_changes.to_string(),
            link.b_changes.to_string(),
            link.trend.as_str().to_owned(),
            link.routine.to_string(),
            link.hidden.to_string(),
            link.recent_shared.to_string(),
            caption.date.clone(),
            quote(&caption.filters),
        ];
        csv.push_str(&cells.join(","));
        csv.push_str("\r\n");
    }
    csv
}

/// Quotes a cell. A path begins with `/` and the filters with a word of ours, so no spreadsheet
/// takes either for a formula.
fn quote(text: &str) -> String {
    let escaped = text
        .replace('"', "\"\"")
        .replace(char::is_control, "\u{FFFD}");
    format!("\"{escaped}\"")
}
