//! What the player has said in a round, as a list.

use parlor_core::{
    GameId, Handle, Result,
    engine::{Stamp, State},
    history::{AnyEvent, Entry},
    twenty::{Answer, Exchange, Round, RoundEvent},
};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use crate::{
    paint::{Canvas, padded, theme},
    screens::replay::{Reel, Story},
};

pub(super) fn reel(engine: &Handle, game: GameId) -> Result<Box<dyn Reel>> {
    let is_marked = |event: &_| {
        matches!(event, AnyEvent::Round(RoundEvent::Guessed { .. } | RoundEvent::Taught { .. }))
    };
    Story::told(engine, game, is_marked, |canvas, area, entries| {
        draw(canvas, area, &Exchange::list(round_of(entries).replies()));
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
pub(super) fn draw(canvas: &mut Canvas, area: Rect, so_far: &[Exchange]) {
    let hidden = so_far.len().saturating_sub(area.height.into());
    canvas.lines(area, so_far[hidden..].iter().map(|exchange| line(exchange, area.width)));
}

fn line(exchange: &Exchange, width: u16) -> Line<'static> {
    let Exchange { turn, text, answer } = exchange;
    let said = answer.map(|answer| format!(" {answer}")).unwrap_or_default();
    let words = padded(text, width.saturating_sub(4 + said.len() as u16));
    Line::from_iter([
        turn.map_or(" +  ".fg(theme::LIT), |turn| format!("{turn:>2}  ").fg(theme::MUTED)),
        words.into(),
        said.fg(theme::of_answer(answer.and_then(Answer::leaning))).bold(),
    ])
}
