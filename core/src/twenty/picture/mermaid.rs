//! A tree as a Mermaid flowchart.

use super::view::{Kind, Node};

pub(super) fn draw(nodes: &[Node]) -> String {
    let mut source = String::from("flowchart LR\n");
    for node in nodes {
        let (open, close) = match node.kind {
            Kind::Question => ("[", "]"),
            Kind::Thing => ("([", "])"),
            Kind::Cut { .. } => ("[[", "]]"),
        };
        let arrow =
            node.edge.map(|edge| format!("n{} -->|{}| ", nodes[edge.from].id, edge.label()));
        let (id, text, note) = (node.id, escape(node.text), node.note());
        source += &format!("  {}n{id}{open}\"{text} {note}\"{close}\n", arrow.unwrap_or_default());
    }
    source
}

/// A label is read as HTML, Markdown, maths and icon names, so only what is known to be harmless
/// is written as itself.
fn escape(text: &str) -> String {
    let mut escaped = String::new();
    for letter in text.chars() {
        if letter.is_alphanumeric() || " ?!,'".contains(letter) {
            escaped.push(letter);
        } else {
            escaped += &format!("#{};", u32::from(letter));
        }
    }
    escaped
}
