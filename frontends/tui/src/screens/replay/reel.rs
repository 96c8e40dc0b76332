//! What the viewer asks of a past game.

use parlor_core::GameId;
use ratatui::layout::{Rect, Size};

use crate::{
    app::{Context, Hint, Input, SMALLEST},
    paint::Canvas,
    widgets::{Playback, Timeline},
};

/// A past game, and how it looks at any position.
pub(in crate::screens) trait Reel: Send + 'static {
    fn timeline(&self) -> Timeline;

    /// Paused, at `speed` or else at the one that suits the game.
    fn playback(&self, speed: Option<f64>) -> Playback;

    fn draw(&self, canvas: &mut Canvas, area: Rect, position: u64);

    /// Draws how the game ended, for a list's side panel.
    fn draw_preview(&self, canvas: &mut Canvas, area: Rect);

    fn title(&self, game: GameId) -> String {
        format!("Replay of {game}")
    }

    /// Its own keys, beside the viewer's.
    fn hints(&self) -> Vec<Hint> {
        Vec::new()
    }

    fn handle(&mut self, _: &Input, _: &mut Context) {}

    /// The least room for [`Reel::draw`].
    fn smallest(&self) -> Size {
        Size::new(SMALLEST.width, 15)
    }

    fn opened(&self, _: &mut Context) {}

    fn closing(&self, _: &mut Context) {}

    /// How far the game has come, while it is still being made.
    fn progress(&self) -> Option<String> {
        None
    }
}
