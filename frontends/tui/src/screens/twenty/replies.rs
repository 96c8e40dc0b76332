//! What the player has said in a round, as a list.

use parlor_core::{
    Text,
    engine::{Stamp, State},
    history::{AnyEvent, Entry},
    twenty::{Answer, Round, RoundEvent},
};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use crate::paint::{Canvas, capitalised, padded, theme};

/// The events of a round, without those that were taken back.
#[derive(Default)]
pub(in crate::screens) struct Replies(pub(super) Vec<RoundEvent>);

impl Replies {
    pub(in crate::screens) fn of(entries: &[Entry]) -> Self {
        let mut round = Round::default();
        for entry in entries {
            if let AnyEvent::Round(event) = &entry.event {
                round.apply(Stamp::default(), event).ok();
            }
        }
        Self(round.replies().to_vec())
    }

    /// The text of the last reply, if it was typed.
    pub(super) fn last_typed(&self) -> Option<&Text> {
        match self.0.last()? {
            RoundEvent::Revealed(text) | RoundEvent::Proposed { question: text, .. } => Some(text),
            _ => None,
        }
    }

    /// What the player says it was.
    pub(super) fn thing(&self) -> Option<&Text> {
        self.0.iter().find_map(|reply| match reply {
            RoundEvent::Revealed(thing) => Some(thing),
            _ => None,
        })
    }

    /// Draws the latest replies that fit.
    pub(in crate::screens) fn draw(&self, canvas: &mut Canvas, area: Rect) {
        let mut turns = 0;
        let lines = Vec::from_iter(self.0.iter().map(|reply| {
            let is_turn = reply.is_turn();
            turns += u32::from(is_turn);
            line(reply, is_turn.then_some(turns), area.width)
        }));
        let hidden = lines.len().saturating_sub(area.height.into());
        canvas.lines(area, lines.into_iter().skip(hidden));
    }
}

fn line(reply: &RoundEvent, turn: Option<u32>, width: u16) -> Line<'static> {
    let (words, answer) = match reply {
        RoundEvent::Answered { question, answer } | RoundEvent::Clarified { question, answer } => {
            (question.to_string(), Some(*answer))
        }
        RoundEvent::Guessed { thing, right } => (format!("Guess: {thing}"), Some((*right).into())),
        RoundEvent::Proposed { question, .. } => (format!("New question: {question}"), None),
        RoundEvent::Taught { answer } => ("Its answer".into(), Some(Answer::from(*answer))),
        other => (capitalised(&other.to_string()), None),
    };
    let said = answer.map(|answer| format!(" {answer}")).unwrap_or_default();
    let words = padded(&words, width.saturating_sub(4 + said.len() as u16));
    Line::from_iter([
        turn.map_or(" +  ".fg(theme::LIT), |turn| format!("{turn:>2}  ").fg(theme::MUTED)),
        words.into(),
        said.fg(theme::of_answer(answer.and_then(Answer::leaning))).bold(),
    ])
}
