//! Writes a tree as a Mermaid flowchart, which many Markdown viewers can draw.

use super::view::{self, Kind, Node, TooLarge};
use crate::twenty::Outline;

// Mermaid refuses a chart past either limit, and a chart cannot raise them for itself.
const MAX_EDGES: usize = 500;
const MAX_UTF16_UNITS: usize = 50_000;
/// A longer text is shortened, so that one node always fits in a chart even if it is all escaped.
const MAX_LABEL_CHARS: usize = 1_000;

/// Without a `depth`, the chart is as deep as fits. A `depth` that does not fit is refused.
pub(super) fn draw(
    outline: &Outline,
    ids: &[u32],
    depth: Option<usize>,
) -> Result<String, TooLarge> {
    let visible = |depth| view::visible(outline, ids, depth, MAX_EDGES + 1);
    let (mut nodes, mut is_cut) = match visible(depth) {
        Ok(nodes) => (nodes, false),
        Err(TooLarge { fitting_depth }) => (visible(Some(fitting_depth))?, true),
    };
    loop {
        let source = chart(&nodes);
        let deepest = nodes.iter().map(|node| node.depth).max().unwrap_or(0);
        if source.encode_utf16().count() <= MAX_UTF16_UNITS {
            return if is_cut && depth.is_some() {
                Err(TooLarge { fitting_depth: deepest })
            } else {
                Ok(source)
            };
        }
        nodes = visible(Some(deepest - 1))?;
        is_cut = true;
    }
}

fn chart(nodes: &[Node]) -> String {
    let mut source = String::from("flowchart LR\n");
    for node in nodes {
        let (open, close) = match node.kind {
            Kind::Question => ("[", "]"),
            Kind::Thing => ("([", "])"),
            Kind::Cut { .. } => ("[[", "]]"),
        };
        let arrow =
            node.edge.map(|edge| format!("n{} -->|{}| ", nodes[edge.from].id, edge.label()));
        let id = node.id;
        let text = escape(node.text);
        let note = node.note();
        source += &format!("  {}n{id}{open}\"{text} {note}\"{close}\n", arrow.unwrap_or_default());
    }
    source
}

/// Mermaid looks for HTML, Markdown, maths and icon names in a label. So every character that is
/// not known to be harmless is written as a numeric entity, such as `#60;` for `<`.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for (index, letter) in text.chars().enumerate() {
        // Mermaid reads a line that contains `direction LR` as a setting, even inside a label.
        let is_plain_space = letter == ' ' && !escaped.ends_with("direction");
        if index == MAX_LABEL_CHARS {
            return escaped + "…";
        } else if letter.is_alphanumeric() || "?!,'".contains(letter) || is_plain_space {
            escaped.push(letter);
        } else {
            escaped += &format!("#{};", u32::from(letter));
        }
    }
    escaped
}
