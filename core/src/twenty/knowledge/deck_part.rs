//! The part of a [`Knowledge`] that the deck gave it, without what players have added.
//!
//! Most of the guesser is fitted to this part alone, and can be kept for as long as it is the same.

use std::sync::Arc;

use super::{Cell, Knowledge, Row};
use crate::Text;

impl Knowledge {
    /// Whether the deck's tables are part of it.
    pub(in crate::twenty) fn has_deck(&self) -> bool {
        !self.passes.is_empty()
    }

    /// The deck's own votes alone, under the same ids. Other things have empty rows, and the
    /// questions that came after the deck's are left out.
    pub(in crate::twenty) fn deck_part(&self) -> Self {
        let rows = Vec::from_iter(self.rows.iter().map(deck_part_of));
        let cells = rows.iter().map(|row| row.cells.len()).sum();
        let mut part = Self { questions: Arc::default(), rows, cells, ..self.clone() };
        self.deck_questions().iter().for_each(|text| _ = part.question(text));
        part
    }

    /// Whether both have the deck, and [`Self::deck_part`] would give the same votes for both.
    pub(in crate::twenty) fn has_same_deck_as(&self, other: &Self) -> bool {
        let width = self.deck_questions().len();
        let common = self.rows.len().min(other.rows.len());
        let mut extra_rows = self.rows[common..].iter().chain(&other.rows[common..]);
        let are_alike = |(one, other)| one == other || deck_part_of(one) == deck_part_of(other);
        self.has_deck()
            && self.deck_questions() == other.deck_questions()
            && self.passes[..width] == other.passes[..width]
            && !extra_rows.any(|row| row.in_deck)
            && self.rows.iter().zip(&other.rows).all(are_alike)
    }

    /// The questions up to the last one that is the deck's.
    fn deck_questions(&self) -> &[Text] {
        let width = self.passes.iter().rposition(|&passes| passes > 0).map_or(0, |last| last + 1);
        &self.questions.texts[..width]
    }
}

fn deck_part_of(row: &Arc<Row>) -> Arc<Row> {
    let mut part = if row.in_deck { row.clone() } else { Arc::default() };
    if !part.round_votes.is_empty() {
        let Row { cells, round_votes, .. } = Arc::make_mut(&mut part);
        for Cell { question, votes } in round_votes.drain(..) {
            if let Ok(at) = cells.binary_search_by_key(&question, |cell| cell.question) {
                cells[at].votes -= votes;
            }
        }
        cells.retain(|cell| cell.votes.count() > 0);
    }
    part
}
