//! Draws a tree as a self-contained SVG image.
//!
//! All text has a filled shape behind it, so it can be read on a light page or a dark one. Styles
//! are attributes, because a style sheet would also apply to a page that includes the image inline.

use super::{
    layout::{COLUMN_GAP_PX, Card, LINE_HEIGHT_PX, Layout, PADDING_X_PX, PADDING_Y_PX},
    view::{Edge, Kind, Node},
};

const FONT: &str = r##"font-family="Helvetica, Arial, sans-serif" font-size="14" fill="#1c2430""##;
const NOTE_FONT: &str = r##"font-size="11" fill="#5d6775""##;
const BASELINE_PX: u32 = 14;
const BEND_PX: u32 = 8;

pub(super) fn draw(nodes: &[Node]) -> String {
    let Layout { cards, width_px, height_px } = Layout::new(nodes);
    let mut image = format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width_px}\" height=\"{height_px}\" \
         viewBox=\"0 0 {width_px} {height_px}\" {FONT}>\n"
    );
    for (node, card) in nodes.iter().zip(&cards) {
        if let Some(edge) = node.edge {
            image += &connector(edge, &cards[edge.from], card);
        }
    }
    for (node, card) in nodes.iter().zip(&cards) {
        image +=
            &format!("<g>{}{}{}</g>\n", title(node, card), frame(node, card), words(node, card));
    }
    image + "</svg>\n"
}

/// The line from a question to one of its branches, with a tag that says yes or no.
fn connector(edge: Edge, from: &Card, to: &Card) -> String {
    let start = from.right();
    let from_y = from.middle;
    let end = to.left;
    let y = to.middle;
    let fork = end - COLUMN_GAP_PX + 12;
    let bend = BEND_PX.min(y.abs_diff(from_y));
    let bend_y = if y < from_y { y + bend } else { y - bend };
    let bend_x = fork + bend;
    let tag_x = end - 38;
    let tag_y = y - 8;
    let label = edge.label();
    let colour = edge.colour();
    let label_x = tag_x + 15;
    let label_y = y + 3;
    format!(
        "<path d=\"M{start} {from_y}H{fork}V{bend_y}Q{fork} {y} {bend_x} {y}H{end}\" \
         fill=\"none\" stroke=\"#8a93a0\" stroke-width=\"1.5\"/>\
         <rect x=\"{tag_x}\" y=\"{tag_y}\" width=\"30\" height=\"16\" rx=\"8\" fill=\"{colour}\"/>\
         <text x=\"{label_x}\" y=\"{label_y}\" text-anchor=\"middle\" font-size=\"11\" \
         font-weight=\"bold\" fill=\"#fff\">{label}</text>\n"
    )
}

fn title(node: &Node, card: &Card) -> String {
    if card.lines.len() > 1 {
        format!("<title>{}</title>", escape(node.text))
    } else {
        String::new()
    }
}

fn frame(node: &Node, card: &Card) -> String {
    let (fill, border) = node.kind.colours();
    let outline = match node.kind {
        Kind::Question => r#"rx="5""#,
        Kind::Thing => r#"rx="15""#,
        Kind::Cut { .. } => r#"rx="5" stroke-dasharray="4 3""#,
    };
    let x = card.left;
    let y = card.top();
    let width = card.width;
    let height = card.height;
    format!(
        r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" {outline} fill="{fill}" stroke="{border}"/>"#
    )
}

fn words(node: &Node, card: &Card) -> String {
    let x = card.left + PADDING_X_PX;
    let baseline =
        |row: usize| card.top() + PADDING_Y_PX + row as u32 * LINE_HEIGHT_PX + BASELINE_PX;
    let mut words = String::new();
    for (row, line) in card.lines.iter().enumerate() {
        words += &format!(r#"<text x="{x}" y="{}">{}</text>"#, baseline(row), escape(line));
    }
    let (x, row, anchor) = match node.kind {
        Kind::Cut { .. } => (x, card.lines.len(), "start"),
        Kind::Question | Kind::Thing => (card.right() - PADDING_X_PX, card.lines.len() - 1, "end"),
    };
    let y = baseline(row);
    let note = node.note();
    words + &format!(r#"<text x="{x}" y="{y}" text-anchor="{anchor}" {NOTE_FONT}>{note}</text>"#)
}

/// Escapes text for XML. U+FFFE and U+FFFF are not allowed there even as entities, so they are
/// replaced.
fn escape(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    text.replace(['\u{FFFE}', '\u{FFFF}'], "\u{FFFD}")
}
