//! The rows of a tree, and the cursor among them.

use parlor_core::{
    Seq,
    twenty::{NodeId, NodeInfo},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::Rect,
    style::{Style, Stylize},
    text::{Line, Span},
};

use super::outline::{Folds, Outline};
use crate::{
    app::Input,
    paint::{Canvas, grouped, theme},
    widgets::List,
};

/// Columns for each level of questions.
const INDENT: usize = 2;

pub(super) struct Branches {
    pub outline: Outline,
    folds: Folds,
    /// Indexes into the outline, in order.
    rows: Vec<usize>,
    list: List,
    /// Levels that are scrolled off to the left.
    hidden_levels: usize,
}

/// What stands out.
pub(super) struct Emphasis<'a> {
    /// The event whose nodes are new.
    pub lesson: Option<Seq>,
    pub changed: Option<NodeId>,
    /// In order.
    pub matches: &'a [usize],
}

impl Branches {
    pub(super) fn new(outline: Outline) -> Self {
        let folds = Folds::suiting(&outline);
        Self { rows: folds.rows(&outline), outline, folds, list: List::default(), hidden_levels: 0 }
    }

    /// The selected node's index in the outline.
    pub(super) fn selected(&self) -> Option<usize> {
        self.rows.get(self.list.selected).copied()
    }

    pub(super) fn node(&self) -> Option<&NodeInfo> {
        Some(&self.outline.nodes[self.selected()?])
    }

    /// Puts the cursor on a node, opening the questions above it.
    pub(super) fn reveal(&mut self, index: usize) {
        for above in self.outline.lineage(index).skip(1) {
            self.folds.set(&self.outline.nodes[above], true);
        }
        self.refold(index);
    }

    /// Shows another state of the tree, with the cursor on `focus` or else near where it was.
    pub(super) fn replace(&mut self, outline: Outline, focus: Option<usize>) {
        let before = std::mem::replace(&mut self.outline, outline);
        let lineage = self.selected().into_iter().flat_map(|index| before.lineage(index));
        // The cursor's own node, its question, and what that hung from.
        let mut nearby = lineage.take(3).map(|index| before.nodes[index].node);
        match focus.or_else(|| nearby.find_map(|id| self.outline.index_of(id))) {
            Some(index) => self.reveal(index),
            None => self.refold(0),
        }
    }

    pub(super) fn is_chosen_by(&self, input: &Input) -> bool {
        self.list.is_chosen_by(input)
    }

    pub(super) fn handle(&mut self, input: &Input) {
        let Some(index) = self.selected() else { return };
        let node = &self.outline.nodes[index];
        let is_open = self.folds.is_open(node);
        let mut focus = index;
        match input.key() {
            _ if self.is_chosen_by(input) => self.folds.set(node, !is_open),
            KeyCode::Right | KeyCode::Char('l') if is_open => focus += 1,
            KeyCode::Right | KeyCode::Char('l') => self.folds.set(node, true),
            KeyCode::Left | KeyCode::Char('h') if is_open => self.folds.set(node, false),
            KeyCode::Left | KeyCode::Char('h') => {
                focus = self.outline.lineage(index).nth(1).unwrap_or(index);
            }
            KeyCode::Char('+' | '=') => self.folds = Folds::to_level(usize::MAX),
            KeyCode::Char('-') => self.folds = Folds::to_level(1),
            _ => {
                self.list.handle(input, self.rows.len());
                return;
            }
        }
        self.refold(focus);
    }

    pub(super) fn draw(&mut self, canvas: &mut Canvas, area: Rect, emphasis: &Emphasis) {
        let Some(depth) = self.node().map(|node| node.depth) else {
            return canvas.line(area, theme::aside("The tree does not exist at this moment."));
        };
        // Deep branches slide left, so that the selected row always has room for its text.
        let levels_in_sight = usize::from(area.width) / 4 / INDENT + 1;
        let shown = &self.rows[self.list.scroll(area, self.rows.len())];
        let shallowest = shown.iter().map(|&index| self.outline.nodes[index].depth).min();
        let most = shallowest.unwrap_or_default().saturating_sub(1);
        self.hidden_levels =
            self.hidden_levels.min(most).max(depth.saturating_sub(levels_in_sight));

        let mut list = std::mem::take(&mut self.list);
        list.draw(canvas, area, self.rows.len(), |_, row| self.line(self.rows[row], emphasis));
        self.list = list;
    }

    /// Works out the rows again, with the cursor on `index` or on the closed question that hides it.
    fn refold(&mut self, index: usize) {
        self.rows = self.folds.rows(&self.outline);
        self.list.selected = self.rows.partition_point(|&row| row <= index).saturating_sub(1);
    }

    fn line(&self, index: usize, emphasis: &Emphasis) -> Line<'static> {
        let node = &self.outline.nodes[index];
        let levels = node.depth.saturating_sub(self.hidden_levels);
        let guides = self.outline.lineage(index).take(levels).map(|above| {
            match (above == index, self.outline.nodes[above].answer) {
                (true, Some(true)) => "├─",
                (true, _) => "╰─",
                (false, Some(true)) => "│ ",
                (false, _) => "  ",
            }
        });
        let guides = String::from_iter(Vec::from_iter(guides).into_iter().rev());
        let mut line = Line::from(match levels {
            0 if node.depth > 0 => "‹ ".fg(theme::MUTED),
            _ => guides.fg(theme::MUTED),
        });
        let is_open = self.folds.is_open(node);
        let handle = match (node.is_question, is_open) {
            (true, true) => "▾ ",
            (true, false) => "▸ ",
            (false, _) => "─ ",
        };
        line.push_span(if node.is_question { handle.into() } else { handle.fg(theme::MUTED) });
        if let Some(answer) = node.answer {
            line.push_span(if answer { "yes " } else { "no  " }.fg(theme::of_answer(node.answer)));
        }
        let is_lit = Some(node.seq) == emphasis.lesson || Some(node.node) == emphasis.changed;
        let mut style = match (is_lit, node.is_question) {
            (true, _) => Style::from(theme::LIT).bold(),
            (false, true) => Style::new(),
            (false, false) => Style::from(theme::VIOLET).bold(),
        };
        if emphasis.matches.binary_search(&index).is_ok() {
            style = style.underlined();
        }
        if is_lit {
            line.push_span("★ ".fg(theme::LIT));
        }
        line.push_span(Span::styled(node.text.to_string(), style));
        if node.is_question && !is_open {
            let things = grouped(self.outline.things_under(index) as u64);
            line.push_span(format!(" ({things})").fg(theme::MUTED));
        }
        line
    }
}
