//! Live Snake. Each tick is on disk before it is shown.

mod ghost;
mod panel;
mod turns;

use std::time::Instant;

use parlor_core::{
    GameId, Handle, Result,
    snake::{self, Board, Control, FreshSeed, League, Pace, Position, Score, Scores, Setup},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Rect, Size},
};

use self::{ghost::Ghost, turns::Turns};
use super::replay;
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    widgets::Arena,
};

pub(super) use panel::scoreboard;

/// The boards on offer. All fit 80×24.
const SIZES: [(u8, u8); 4] = [(30, 30), (40, 30), (12, 12), (20, 20)];
const LEADERS: Scores = Scores { top: Some(1) };

struct Snake {
    board: Board,
    phase: Phase,
    turns: Turns,
    fixed_seed: bool,
    ghost: Option<Ghost>,
    /// The best game of each league before this one.
    leaders: Vec<Score>,
}

#[derive(Debug, Clone, Copy)]
enum Phase {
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

pub(super) fn open(cx: &mut Context, setup: Setup, fixed_seed: bool, ghost: Option<GameId>) {
    cx.open("Setting the board", move |engine| {
        let ghost = ghost.map(|game| Ghost::load(engine, game)).transpose()?;
        Snake::ready(engine, setup, fixed_seed, ghost)
    });
}

pub(super) fn open_classic(cx: &mut Context) {
    cx.open("Setting the board", |engine| Snake::fresh(engine, Setup::default()));
}

pub(super) fn race(cx: &mut Context, game: GameId) {
    cx.open("Raising the ghost", move |engine| Snake::against(engine, game, None));
}

impl Snake {
    fn ready(
        engine: &Handle,
        setup: Setup,
        fixed_seed: bool,
        ghost: Option<Ghost>,
    ) -> Result<Self> {
        let (board, leaders) = (Board::new(setup), engine.call(LEADERS)?.items);
        Ok(Self { board, phase: Phase::Ready, turns: Turns::default(), fixed_seed, ghost, leaders })
    }

    fn fresh(engine: &Handle, setup: Setup) -> Result<Self> {
        Self::ready(engine, Setup { seed: engine.call(FreshSeed)?, ..setup }, false, None)
    }

    /// A race on the ghost's settings, and at its speed unless another is given.
    fn against(engine: &Handle, game: GameId, pace: Option<Pace>) -> Result<Self> {
        let ghost = Ghost::load(engine, game)?;
        let setup = ghost.recording.setup();
        let setup = Setup { tick_ms: pace.unwrap_or(setup.tick_ms), ..setup };
        Self::ready(engine, setup, true, Some(ghost))
    }

    /// The best earlier game under these rules.
    fn leader(&self) -> Option<&Score> {
        let Setup { size, wrap, tick_ms, .. } = self.board.setup();
        let (control, tick_ms) = (Control::Live, Some(tick_ms));
        let league = League { imported: false, control, size, wrap, tick_ms };
        self.leaders.iter().find(|score| score.league == league)
    }

    fn game_in_progress(&self) -> Option<GameId> {
        match self.phase {
            Phase::Running { game, .. } | Phase::Paused { game } => Some(game),
            Phase::Ready | Phase::Over { .. } => None,
        }
    }

    /// Ends the game if it is in progress, and sets up the one that `next` makes.
    fn replace(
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

    fn restart(&self, cx: &mut Context) {
        let (setup, fixed_seed) = (self.board.setup(), self.fixed_seed);
        let ghost = self.ghost.as_ref().map(|ghost| ghost.recording.game());
        self.replace(cx, move |engine| match ghost {
            Some(game) => Self::against(engine, game, Some(setup.tick_ms)),
            None if fixed_seed => Self::ready(engine, setup, true, None),
            None => Self::fresh(engine, setup),
        });
    }

    /// Starts the game, or goes on with it.
    fn go(&mut self, cx: &mut Context) {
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

    fn adjust(&mut self, key: char) {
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

impl Screen for Snake {
    fn title(&self) -> String {
        "Snake".into()
    }

    fn about(&self) -> &'static str {
        "Steer the red head to the yellow apple with the arrows, WASD or hjkl. Each apple makes \
         the snake longer, and a wall or its own body ends the game. Two quick turns are taken one \
         after the other. A ghost is a past game on the same apples: it cannot touch you."
    }

    fn hints(&self) -> Vec<Hint> {
        let steer = ("←↓↑→", "steer");
        match self.phase {
            Phase::Ready => [steer].into_iter().chain(panel::offers(self)).collect(),
            Phase::Running { .. } => vec![steer, ("space", "pause"), ("r", "restart")],
            Phase::Paused { .. } => vec![("space", "go on"), ("r", "restart"), steer],
            Phase::Over { .. } => panel::offers(self),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let ghost = self.ghost.as_ref().filter(|ghost| !ghost.is_gone).map(|ghost| &ghost.board);
        let beside =
            Arena { board: &self.board, ghost, route: &[], is_winding: false }.draw(canvas, area);
        panel::draw(self, canvas, beside);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        use KeyCode::{Char, Enter};
        let (key, setup) = (input.key(), self.board.setup());
        if let Some(turn) = turns::steering(key) {
            self.turns.push(turn, self.board.heading());
            return self.go(cx);
        }
        match (self.phase, key) {
            (Phase::Running { .. }, Char(' ' | 'p')) => self.pause(),
            (Phase::Paused { .. }, Char(' ' | 'p') | Enter) => self.go(cx),
            (_, Char('r')) | (Phase::Over { .. }, Enter) => self.restart(cx),
            (Phase::Ready | Phase::Over { .. }, Char('n')) => {
                self.replace(cx, move |engine| Self::fresh(engine, setup));
            }
            (Phase::Over { game }, Char('v')) => replay::open(cx, game, None),
            (Phase::Over { game }, Char('g')) => {
                self.replace(cx, move |engine| Self::against(engine, game, None));
            }
            (Phase::Ready, Char('g')) => {
                if let Some(game) = self.leader().map(|score| score.game) {
                    self.replace(cx, move |engine| Self::against(engine, game, None));
                }
            }
            (Phase::Ready, Char(key)) => self.adjust(key),
            _ => {}
        }
    }

    fn smallest(&self) -> Size {
        Arena::smallest(self.board.setup().size)
    }

    fn deadline(&self) -> Option<Instant> {
        if let Phase::Running { next_tick, .. } = self.phase { Some(next_tick) } else { None }
    }

    fn tick(&mut self, cx: &mut Context) {
        let Phase::Running { game, next_tick } = &mut self.phase else { return };
        // The beat stays even, but ticks that a stall has cost are not made up for.
        let tick = self.board.setup().tick_ms.tick();
        *next_tick = if cx.now < *next_tick + tick / 2 { *next_tick } else { cx.now } + tick;
        let moves = vec![self.turns.next_move(self.board.heading())];
        cx.call(
            snake::Steer { game: *game, moves },
            |this: &mut Self, Position { game, board }, _| {
                this.ghost.iter_mut().for_each(|ghost| ghost.keep_up_with(&board));
                if board.is_over() {
                    this.phase = Phase::Over { game };
                }
                this.board = board;
            },
        );
    }

    fn pause(&mut self) {
        if let Phase::Running { game, .. } = self.phase {
            self.phase = Phase::Paused { game };
        }
        self.turns = Turns::default();
    }

    fn closing(&mut self, cx: &mut Context) {
        if let Some(game) = self.game_in_progress() {
            cx.call(snake::Quit { game }, |_: &mut Self, _, _| {});
        }
    }
}
