//! Places the boxes of the SVG picture. The tree runs from left to right, with a column for each
//! depth. Each branch gets a horizontal band of its own, so no boxes overlap.

use super::{
    view::{Kind, Node},
    wrap::{width_px, wrap},
};

pub(super) const LINE_HEIGHT_PX: u32 = 18;
pub(super) const PADDING_X_PX: u32 = 12;
pub(super) const PADDING_Y_PX: u32 = 6;
pub(super) const COLUMN_GAP_PX: u32 = 64;
const ROW_GAP_PX: u32 = 10;
const MARGIN_PX: u32 = 16;
const LINE_PX: u32 = 190;
const MAX_LINES: usize = 5;

/// A node's box, in pixels.
pub(super) struct Card {
    pub lines: Vec<String>,
    pub left: u32,
    pub middle: u32,
    pub width: u32,
    pub height: u32,
}

pub(super) struct Layout {
    /// A card for each node.
    pub cards: Vec<Card>,
    pub width_px: u32,
    pub height_px: u32,
}

impl Card {
    fn new(node: &Node) -> Self {
        let mut lines = wrap(node.text, LINE_PX);
        if lines.len() > MAX_LINES {
            lines.truncate(MAX_LINES);
            lines[MAX_LINES - 1].push('…');
        }
        let text_px = lines.iter().map(|line| width_px(line)).max().unwrap_or(0);
        // The note, with the node's id, is in smaller type. It gets a line of its own for a branch
        // that is cut off, and otherwise stands beside the text.
        let note_px = width_px(&node.note()) * 4 / 5;
        let (inner_px, rows) = match node.kind {
            Kind::Cut { .. } => (text_px.max(note_px), lines.len() + 1),
            Kind::Question | Kind::Thing => (text_px + PADDING_X_PX / 2 + note_px, lines.len()),
        };
        let height = rows as u32 * LINE_HEIGHT_PX + 2 * PADDING_Y_PX;
        Self { lines, left: 0, middle: 0, width: inner_px + 2 * PADDING_X_PX, height }
    }

    pub fn top(&self) -> u32 {
        self.middle - self.height / 2
    }

    pub fn right(&self) -> u32 {
        self.left + self.width
    }
}

impl Layout {
    pub fn new(nodes: &[Node]) -> Self {
        let mut cards: Vec<_> = nodes.iter().map(Card::new).collect();
        let width_px = place_across(nodes, &mut cards);
        let height_px = place_down(nodes, &mut cards);
        Self { cards, width_px, height_px }
    }
}

/// Sets each card's left edge by its depth. Returns the picture's width.
fn place_across(nodes: &[Node], cards: &mut [Card]) -> u32 {
    let mut widths = Vec::new();
    for (node, card) in nodes.iter().zip(&*cards) {
        widths.resize(widths.len().max(node.depth + 1), 0);
        widths[node.depth] = card.width.max(widths[node.depth]);
    }
    let mut lefts = vec![MARGIN_PX];
    for (depth, width) in widths.iter().enumerate() {
        lefts.push(lefts[depth] + width + COLUMN_GAP_PX);
    }
    for (node, card) in nodes.iter().zip(cards) {
        card.left = lefts[node.depth];
    }
    lefts[widths.len()] - COLUMN_GAP_PX + MARGIN_PX
}

/// Sets each card's vertical position. Returns the picture's height.
///
/// A node's band is as high as its own card, or as its two branches' bands together if that is
/// more. The yes branch's band lies above the no branch's.
fn place_down(nodes: &[Node], cards: &mut [Card]) -> u32 {
    let edges = || nodes.iter().enumerate().filter_map(|(index, node)| Some((index, node.edge?)));
    let own_height = |card: &Card| card.height + ROW_GAP_PX;

    let mut children = vec![0; nodes.len()];
    for (index, edge) in edges().rev() {
        children[edge.from] += own_height(&cards[index]).max(children[index]);
    }
    let bands: Vec<_> = cards
        .iter()
        .zip(&children)
        .map(|(card, &children)| own_height(card).max(children))
        .collect();

    let mut tops = vec![MARGIN_PX; nodes.len()];
    for (index, edge) in edges() {
        let slack = (bands[edge.from] - children[edge.from]) / 2;
        let yes_band = if edge.yes { 0 } else { bands[edge.from + 1] };
        tops[index] = tops[edge.from] + slack + yes_band;
    }

    // A question sits midway between its branches, as far as its band allows.
    let mut branch_middles = vec![0; nodes.len()];
    for (index, card) in cards.iter_mut().enumerate().rev() {
        let reach = own_height(card) / 2;
        card.middle = (branch_middles[index] / 2)
            .clamp(tops[index] + reach, tops[index] + bands[index] - reach);
        if let Some(edge) = nodes[index].edge {
            branch_middles[edge.from] += card.middle;
        }
    }
    bands[0] + 2 * MARGIN_PX
}
