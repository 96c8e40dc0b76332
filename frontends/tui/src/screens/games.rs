//! The games that have screens of their own. Any other is still listed, and replayed as its events.

use parlor_core::{GameId, Handle, Result, history::GameInfo};
use ratatui::crossterm::event::KeyCode;

use super::{
    game::Game,
    replay::{Reel, Replay, Story},
};
use crate::app::{Context, Hint, Input};

pub(super) const GAMES: &[Game] =
    &[super::twenty::GAME, super::snake::GAME, super::languages::GAME];

fn module_of(game: GameId) -> Option<&'static Game> {
    // The menu gives this one a letter and not a number, so it is not in the list.
    GAMES.iter().chain([&super::ask::GAME]).find(|module| module.kind == game.kind)
}

pub(super) fn reel(engine: &Handle, game: GameId) -> Result<Box<dyn Reel>> {
    module_of(game).map_or(Story::plain as _, |module| module.reel)(engine, game)
}

pub(super) fn replay(cx: &mut Context, game: GameId, speed: Option<f64>) {
    cx.open("Loading the game", move |engine| Ok(Replay::new(game, reel(engine, game)?, speed)));
}

/// A game under the cursor of a list, and what can be done with it.
#[derive(Clone, Copy)]
pub(super) struct Selected {
    pub game: GameId,
    can_go_on: bool,
}

impl Selected {
    pub(super) fn of(info: &GameInfo) -> Self {
        Self { game: info.game, can_go_on: info.outcome == "unfinished" && !info.imported }
    }

    pub(super) fn finished(game: GameId) -> Self {
        Self { game, can_go_on: false }
    }

    pub(super) fn hints(self) -> Vec<Hint> {
        let race = self.race().map(|_| ("g", "race its ghost"));
        let resume = self.resume().map(|_| ("c", "carry on"));
        [("enter", "replay")].into_iter().chain(race).chain(resume).collect()
    }

    /// Does what the hints offer, and says whether `input` asked for it.
    pub(super) fn act(self, is_chosen: bool, input: &Input, cx: &mut Context) -> bool {
        let action = match input.key() {
            _ if is_chosen => Some(Context::replay as _),
            KeyCode::Char('g') => self.race(),
            KeyCode::Char('c') => self.resume(),
            _ => None,
        };
        action.map(|action| action(cx, self.game)).is_some()
    }

    fn race(self) -> Option<fn(&mut Context, GameId)> {
        module_of(self.game)?.race
    }

    fn resume(self) -> Option<fn(&mut Context, GameId)> {
        module_of(self.game)?.resume.filter(|_| self.can_go_on)
    }
}
