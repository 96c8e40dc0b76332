//! Draws a tree as indented lines for a terminal, joined by box-drawing characters.

use super::view::Node;

pub(super) fn draw(nodes: &[Node]) -> String {
    let mut picture = String::new();
    // The margin has a piece for each question above the node. It is a vertical line while that
    // question's no branch is still to come, and blank after that.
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
