//! What the app asks of a screen.

use std::{any::Any, time::Instant};

use ratatui::layout::{Rect, Size};

use super::{Context, Input};
use crate::{paint::Canvas, widgets::Field};

/// Keys, and what they do.
pub(crate) type Hint = (&'static str, &'static str);

/// The least room in which a screen makes sense, without the top and bottom lines.
pub(crate) const SMALLEST: Size = Size::new(64, 18);

/// One page of the interface. It holds no rules and never waits: it asks through a [`Context`].
pub(crate) trait Screen: Any + Send {
    fn title(&self) -> String;

    /// What the screen is for, as its help page puts it.
    fn about(&self) -> &'static str;

    /// The keys that work now, most useful first. The bottom line shows as many as fit.
    fn hints(&self) -> Vec<Hint>;

    fn draw(&mut self, canvas: &mut Canvas, area: Rect);

    fn handle(&mut self, input: Input, cx: &mut Context);

    /// Esc goes back a step.
    fn escape(&mut self, cx: &mut Context) {
        cx.close();
    }

    /// The field that has the keyboard, in which `q` and `?` are text.
    fn field(&self) -> Option<&Field> {
        None
    }

    fn smallest(&self) -> Size {
        SMALLEST
    }

    /// When to call [`Screen::tick`]. A screen without a deadline costs nothing.
    fn deadline(&self) -> Option<Instant> {
        None
    }

    fn tick(&mut self, _: &mut Context) {}

    /// Nobody can see the screen, or a command failed: whatever moves must stop.
    fn pause(&mut self) {}

    /// The screen is loaded, and about to be drawn for the first time.
    fn opened(&mut self, _: &mut Context) {}

    /// The screen above has closed, and may have changed the log.
    fn uncovered(&mut self, _: &mut Context) {}

    /// The last chance to end a game, on every way out.
    fn closing(&mut self, _: &mut Context) {}
}
