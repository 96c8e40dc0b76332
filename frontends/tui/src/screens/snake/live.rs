//! A live game, and the steps from one phase of it to the next.

use std::time::Instant;

use parlor_core::{
    GameId, Handle, Result,
    snake::{self, Board, Control, FreshSeed, League, Pace, Position, Score, Scores, Setup},
};

use super::{ghost::Ghost, turns::Turns};
use crate::app::Context;

/// The boards on offer. All fit 80×24.
const SIZES: [(u8, u8); 4] = [(30, 30), (40, 30), (12, 12), (20, 20)];
const LEADERS: Scores = Scores { top: Some(1) };

pub(super) struct Snake {
    pub board: Board,
    pub phase: Phase,
    pub turns: Turns,
    fixed_seed: bool,
    pub ghost: Option<Ghost>,
    /// The best game of each league before this one.
    leaders: Vec<Score>,
}

#[derive(Debug, Clone, Copy)]
pub(super) enum Phase {
    /// Nothing is in the log until the first steering key.
    Ready,
    Running {
        game: GameId,
        next_tick: Instant,
    },
    Paused {
        game: GameId,
    },
    Over {
        game: GameId,
    },
}

impl Snake {
    pub(super) fn ready(
        engine: &Handle,
        setup: Setup,
        fixed_seed: bool,
        ghost: Option<Ghost>,
    ) -> Result<Self> {
        let board = Board::new(setup);
        let leaders = engine.call(LEADERS)?.items;
        Ok(Self { board, phase: Phase::Ready, turns: Turns::default(), fixed_seed, ghost, leaders })
    }

    pub(super) fn fresh(engine: &Handle, setup: Setup) -> Result<Self> {
        Self::ready(engine, Setup { seed: engine.call(FreshSeed)?, ..setup }, false, None)
    }

    /// A race on the ghost's settings, and at its speed unless another is given.
    pub(super) fn against(engine: &Handle, game: GameId, pace: Option<Pace>) -> Result<Self> {
        let ghost = Ghost::load(engine, game)?;
        let setup = ghost.recording.setup();
        let setup = Setup { tick_ms: pace.unwrap_or(setup.tick_ms), ..setup };
        Self::ready(engine, setup, true, Some(ghost))
    }

    /// The best earlier game under these rules.
    pub(super) fn leader(&self) -> Option<&Score> {
        let Setup { size, wrap, tick_ms, .. } = self.board.setup();
        let control = Control::Live;
        let tick_ms = Some(tick_ms);
        let league = League { imported: false, control, size, wrap, tick_ms };
        self.leaders.iter().find(|score| score.league == league)
    }

    pub(super) fn game_in_progress(&self) -> Option<GameId> {
        match self.phase {
            Phase::Running { game, .. } | Phase::Paused { game } => Some(game),
            Phase::Ready | Phase::Over { .. } => None,
        }
    }

    /// Ends the game if it is in progress, and sets up the one that `next` makes.
    pub(super) fn replace(
        &self,
        cx: &mut Context,
        next: impl FnOnce(&Handle) -> Result<Self> + Send + 'static,
    ) {
        let game = self.game_in_progress();
        let work = move |engine: &Handle| {
            game.map(|game| engine.call(snake::Quit { game })).transpose()?;
            next(engine)
        };
        cx.run(work, |this: &mut Self, next, _| *this = next);
    }

    pub(super) fn restart(&self, cx: &mut Context) {
        let setup = self.board.setup();
        let fixed_seed = self.fixed_seed;
        let ghost = self.ghost.as_ref().map(|ghost| ghost.recording.game());
        self.replace(cx, move |engine| match ghost {
            Some(game) => Self::against(engine, game, Some(setup.tick_ms)),
            None if fixed_seed => Self::ready(engine, setup, true, None),
            None => Self::fresh(engine, setup),
        });
    }

    /// Starts the game, or goes on with it.
    pub(super) fn go(&mut self, cx: &mut Context) {
        match self.phase {
            Phase::Ready => {
                let start = snake::Start { setup: self.board.setup(), control: Control::Live };
                cx.call(start, |this: &mut Self, Position { game, .. }, cx| {
                    this.phase = Phase::Running { game, next_tick: cx.now };
                });
            }
            Phase::Paused { game } => {
                let next_tick = cx.now + self.board.setup().tick_ms.tick();
                self.phase = Phase::Running { game, next_tick };
            }
            Phase::Running { .. } | Phase::Over { .. } => {}
        }
    }

    pub(super) fn adjust(&mut self, key: char) {
        let mut setup = self.board.setup();
        let mut levels = Pace::LEVELS.into_iter();
        match key {
            '+' | '=' => {
                setup.tick_ms = levels.find(|&pace| pace < setup.tick_ms).unwrap_or(setup.tick_ms);
            }
            '-' => {
                setup.tick_ms = levels.rfind(|&pace| pace > setup.tick_ms).unwrap_or(setup.tick_ms);
            }
            // A ghost has to stay on its own board.
            _ if self.ghost.is_some() => {}
            'e' => setup.wrap = !setup.wrap,
            'z' => {
                let current = SIZES.iter().position(|&size| size == setup.size.into());
                let next = SIZES[current.map_or(0, |index| (index + 1) % SIZES.len())];
                setup.size = next.try_into().expect("the sizes on offer are allowed");
            }
            _ => {}
        }
        self.board = Board::new(setup);
    }
}
