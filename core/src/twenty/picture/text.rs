//! A tree as lines for a terminal.

use super::view::Node;

pub(super) fn draw(nodes: &[Node]) -> String {
    let mut picture = String::new();
    // What each question above the node draws in the margin: a rail while its no branch is due.
    let mut rails = Vec::new();
    for node in nodes {
        if let Some(edge) = node.edge {
            let (branch, rail) =
                if edge.yes { ("├─ yes: ", "│  ") } else { ("└─ no: ", "   ") };
            rails.truncate(node.depth - 1);
            picture.extend(rails.iter().copied().chain([branch]));
            rails.push(rail);
        }
        picture.extend([node.text, " ", &node.note(), "\n"]);
    }
    picture
}
