//! The walk of a classic round, as an outline of the tree in which the way so far is lit.

use parlor_core::twenty::{Answer, Excerpt, ExcerptNode};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use crate::paint::{Canvas, many, theme};

/// In fewer columns, neither the walk nor the replies beside it could be read.
const LEAST_COLUMNS: u16 = 96;
/// At most this many levels are indented above the node that the round is at.
const LEVELS_ABOVE: usize = 6;

/// Takes the walk's half out of `area`, if there is room. Gives what is left, and that half.
pub(super) fn make_room(area: Rect) -> (Rect, Option<Rect>) {
    let [rest, walk] = area.layout(&Layout::horizontal([Fill(1), Fill(1)]));
    if area.width < LEAST_COLUMNS { (area, None) } else { (rest, Some(walk)) }
}

/// Draws the rows that fit, around the node that the round is at.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, walk: &Excerpt) {
    let Some(at) = walk.nodes.iter().find(|it| it.node == walk.at) else { return };
    let title = match at.things {
        _ if walk.is_lesson => "The tree has grown".into(),
        left => format!("The tree: {} left", many(left, "thing")),
    };
    let inside = canvas.panel(area, &title);
    let rows = usize::from(inside.height);
    let branch = branch_above(at, &walk.nodes);
    let place = branch.iter().take_while(|it| it.node != walk.at).count();
    let hidden = place.saturating_sub(rows / 2).min(branch.len().saturating_sub(rows));
    canvas.lines(inside, outline(branch, walk).skip(hidden));
}

/// The branch that starts a few levels above `at`, so that a deep walk stays within the panel.
fn branch_above<'a>(at: &ExcerptNode, nodes: &'a [ExcerptNode]) -> &'a [ExcerptNode] {
    let is_top = |it: &ExcerptNode| it.is_on_path && it.depth + LEVELS_ABOVE >= at.depth;
    let rest = &nodes[nodes.iter().position(is_top).unwrap_or(0)..];
    &rest[..1 + rest[1..].iter().take_while(|it| it.depth > rest[0].depth).count()]
}

fn outline<'a>(branch: &'a [ExcerptNode], walk: &Excerpt) -> impl Iterator<Item = Line<'a>> {
    // A line runs down from each yes child to the no child that follows its branch.
    let mut rails = Vec::<&str>::new();
    branch.iter().map(move |node| {
        let mut spans = Vec::new();
        if let Some(level) = (node.depth - branch[0].depth).checked_sub(1) {
            let is_yes = node.answer == Some(true);
            rails.truncate(level);
            let elbow = if is_yes { "├ " } else { "└ " };
            let colour = if node.is_on_path { theme::of_answer(node.answer) } else { theme::MUTED };
            spans.push((rails.concat() + elbow).fg(theme::MUTED));
            spans.push(format!("{}: ", Answer::from(is_yes)).fg(colour));
            rails.push(if is_yes { "│ " } else { "  " });
        }
        spans.push(label(node, walk));
        spans.extend(node.is_folded.then(|| format!(" +{}", node.things).fg(theme::MUTED)));
        Line::from(spans)
    })
}

fn label<'a>(node: &'a ExcerptNode, walk: &Excerpt) -> Span<'a> {
    match node.text.as_str() {
        text if node.node == walk.at => format!("▸ {text}").fg(theme::LIT).bold(),
        text if node.is_on_path => text.bold(),
        text => text.fg(theme::MUTED),
    }
}
