//! What the player has said in a round, as a list.

use parlor_core::{
    GameId, Handle, Result,
    engine::{Stamp, State},
    history::{AnyEvent, Entry},
    twenty::{Answer, Round, RoundEvent},
};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use crate::{
    paint::{Canvas, capitalised, padded, theme},
    screens::replay::{Reel, Story},
};

pub(super) fn reel(engine: &Handle, game: GameId) -> Result<Box<dyn Reel>> {
    let is_marked = |event: &_| {
        matches!(event, AnyEvent::Round(RoundEvent::Guessed { .. } | RoundEvent::Taught { .. }))
    };
    Story::told(engine, game, is_marked, |canvas, area, entries| {
        draw(canvas, area, round_of(entries).replies());
    })
}

pub(super) fn round_of(entries: &[Entry]) -> Round {
    let mut round = Round::default();
    for entry in entries {
        if let AnyEvent::Round(event) = &entry.event {
            round.apply(Stamp::default(), event).ok();
        }
    }
    round
}

/// Draws the latest replies that fit.
pub(super) fn draw(canvas: &mut Canvas, area: Rect, replies: &[RoundEvent]) {
    let mut turns = 0;
    let lines = Vec::from_iter(replies.iter().map(|reply| {
        let is_turn = reply.is_turn();
        turns += u32::from(is_turn);
        line(reply, is_turn.then_some(turns), area.width)
    }));
    let hidden = lines.len().saturating_sub(area.height.into());
    canvas.lines(area, lines.into_iter().skip(hidden));
}

fn line(reply: &RoundEvent, turn: Option<u32>, width: u16) -> Line<'static> {
    let (words, answer) = match reply {
        RoundEvent::Answered { question, answer } | RoundEvent::Clarified { question, answer } => {
            (question.to_string(), Some(*answer))
        }
        RoundEvent::Guessed { thing, right } => (format!("Guess: {thing}"), Some((*right).into())),
        RoundEvent::Confirmed { thing, right } => {
            (format!("Meant: {thing}"), Some((*right).into()))
        }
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
