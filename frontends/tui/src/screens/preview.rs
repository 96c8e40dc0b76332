//! The panel beside a list of games, which shows how the selected one ended.

use parlor_core::{GameId, Result};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{games, replay::Reel};
use crate::{
    app::{Context, Screen},
    paint::{Canvas, theme, wrap},
};

/// In fewer columns, the list needs them all.
const LEAST_COLUMNS: u16 = 112;

#[derive(Default)]
pub(super) struct Preview {
    wanted: Option<GameId>,
    loaded: Option<(GameId, Result<Box<dyn Reel>>)>,
}

impl Preview {
    /// The room for the list, and for a preview if there is any.
    pub(super) fn split(area: Rect) -> [Rect; 2] {
        let columns =
            if area.width < LEAST_COLUMNS { 0 } else { (area.width / 2 - 2).min(area.width - 68) };
        area.layout(&Layout::horizontal([Fill(1), Length(columns)]))
    }

    /// Loads `game` for the screen `S`, in which `place` finds this preview.
    pub(super) fn follow<S: Screen>(
        &mut self,
        game: Option<GameId>,
        place: fn(&mut S) -> &mut Self,
        cx: &mut Context,
    ) {
        let is_new = std::mem::replace(&mut self.wanted, game) != game;
        if let Some(game) = game.filter(|_| is_new) {
            cx.peek(
                move |engine| Ok((game, games::reel(engine, game))),
                move |screen, loaded, _| place(screen).loaded = Some(loaded),
            );
        }
    }

    /// Makes the next [`Preview::follow`] load, since the game may have gone on.
    pub(super) fn forget(&mut self) {
        self.wanted = None;
    }

    pub(super) fn draw(&self, canvas: &mut Canvas, area: Rect, heading: [String; 2]) {
        if area.is_empty() {
            return;
        }
        let title = self.wanted.map(|game| game.to_string()).unwrap_or_default();
        let inside = canvas.panel(area, &title);
        let [top, rest] = inside.layout(&Layout::vertical([Length(2), Fill(1)]).spacing(1));
        let [result, circumstances] = heading;
        canvas.lines(top, [Line::from(result).bold(), theme::aside(circumstances)]);
        match self.loaded.as_ref().filter(|(game, _)| Some(*game) == self.wanted) {
            Some((_, Ok(reel))) => reel.draw_preview(canvas, rest),
            Some((_, Err(error))) => {
                let lines = wrap(&format!("✗ {error}"), rest.width);
                canvas.lines(rest, lines.into_iter().map(|line| line.fg(theme::BAD)));
            }
            None => canvas.lines(rest, self.wanted.map(|_| theme::aside("Loading…"))),
        }
    }
}
