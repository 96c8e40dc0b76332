//! Live Snake's keys and clock. Each tick is on disk before it is shown.

use std::time::Instant;

use parlor_core::{
    GameId,
    snake::{self, Position, Setup},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Rect, Size},
};

use super::{
    ghost::Ghost,
    live::{Phase, Snake},
    panel,
    turns::{self, Turns},
};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    screens::players,
    widgets::Arena,
};

pub(in crate::screens) fn open(
    cx: &mut Context,
    setup: Setup,
    fixed_seed: bool,
    ghost: Option<GameId>,
) {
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
        let key = input.key();
        let setup = self.board.setup();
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
            (Phase::Ready | Phase::Over { .. }, Char('p')) => players::open(cx),
            (Phase::Over { game }, Char('v')) => cx.replay(game),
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
