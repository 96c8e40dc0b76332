//! Writes a tree as DOT source, which Graphviz lays out and draws.

use super::{
    view::{Kind, Node},
    wrap::wrap,
};

const LINE_PX: u32 = 240;
const OPENING: &str = r#"digraph tree {
  graph [rankdir=LR, ordering=out, nodesep=0.15];
  node [shape=box, fontname=Helvetica, fontsize=12];
  edge [fontname=Helvetica, fontsize=10, arrowsize=0.6];
"#;

pub(super) fn draw(nodes: &[Node]) -> String {
    let mut source = String::from(OPENING);
    for node in nodes {
        let id = node.id;
        let label = label(node);
        let (fill, border) = node.kind.colours();
        let style = match node.kind {
            Kind::Question => "filled",
            Kind::Thing => "filled,rounded",
            Kind::Cut { .. } => "filled,dashed",
        };
        source += &format!(
            "  n{id} [label={label}, style=\"{style}\", fillcolor=\"{fill}\", color=\"{border}\"];\n"
        );
        if let Some(edge) = node.edge {
            let from = nodes[edge.from].id;
            let label = edge.label();
            let colour = edge.colour();
            source += &format!(
                "  n{from} -> n{id} [label={label}, color=\"{colour}\", fontcolor=\"{colour}\"];\n"
            );
        }
    }
    source + "}\n"
}

/// A node's label, as one quoted string per line joined with `+`. Graphviz limits the length of a
/// single string.
fn label(node: &Node) -> String {
    // Graphviz expands both backslash escapes and HTML entities in a label.
    let escape = |line: &str| line.replace('\\', r"\\").replace('"', "\\\"").replace('&', "&amp;");
    let mut label = String::new();
    for line in wrap(node.text, LINE_PX) {
        label += &format!("\"{}\\n\" + ", escape(&line));
    }
    format!("{label}\"{}\"", node.note())
}
