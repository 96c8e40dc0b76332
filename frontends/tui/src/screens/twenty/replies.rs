//! What the player has said in a round, as a list.

use parlor_core::{
    GameId, Handle, Result,
    engine::{Stamp, State},
    history::{AnyEvent, Entry, Transcript},
    twenty::{Answer, Excerpt, Exchange, Explain, Mode, Round, RoundEvent},
};
use ratatui::{
    layout::{Margin, Rect},
    style::Stylize,
    text::Line,
};

use super::walk;
use crate::{
    paint::{Canvas, padded, theme},
    screens::replay::{Reel, Story},
};

pub(super) fn reel(engine: &Handle, game: GameId) -> Result<Box<dyn Reel>> {
    let is_marked = |event: &_| {
        matches!(event, AnyEvent::Round(RoundEvent::Guessed { .. } | RoundEvent::Taught { .. }))
    };
    let walks = walks(engine, game)?;
    Story::told(engine, game, is_marked, move |canvas, area, entries| {
        let excerpt = walks.get(entries.len() - 1);
        let (area, for_walk) = if excerpt.is_some() { walk::make_room(area) } else { (area, None) };
        if let Some((area, excerpt)) = for_walk.zip(excerpt) {
            walk::draw(canvas, area.inner(Margin::new(1, 0)), excerpt);
        }
        draw(canvas, area, &Exchange::list(round_of(entries).replies()));
    })
}

/// The walk after each event, if the round is a classic one that was played on this log's tree.
fn walks(engine: &Handle, game: GameId) -> Result<Vec<Excerpt>> {
    let has_walk = matches!(
        &engine.call(Transcript { game })?[0].event,
        AnyEvent::Round(RoundEvent::Started { opening, mode: Mode::Classic, .. }) if !opening.imported
    );
    // Damage to the tree must not keep anyone from the replay.
    let moments = has_walk.then(|| Explain::whole(engine, game).ok()).flatten();
    Ok(moments.into_iter().flatten().map_while(|it| it.walk).collect())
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
