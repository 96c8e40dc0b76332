//! A past game, ready to be sought, watched or raced.

use std::time::Duration;

use parlor_store::Query;

use super::{
    Board, Cell, Control, Direction, Setup, SnakeEvent, SnakeState, Summary, state::Playing,
};
use crate::{
    GameId, GameKind, Handle, Opening, Result,
    engine::{Replica, State},
};

/// About how long an autopilot game is shown for.
const AUTOPILOT_SHOWING: Duration = Duration::from_secs(60);
/// Ticks between kept boards, per cell: a seek stays short, and the boards take little more room
/// than the moves.
const KEYFRAME_TICKS_PER_CELL: usize = 8;

/// Every tick of a game, exactly as it was played.
#[derive(Debug, Clone)]
pub struct Recording {
    id: GameId,
    end: Playing,
    track: Track,
}

/// What it takes to rebuild the board at any tick.
#[derive(Debug, Clone, Default)]
struct Track {
    moves: Vec<Direction>,
    /// The tick of each meal, and where the next apple fell.
    meals: Vec<(u64, Option<Cell>)>,
    keyframes: Vec<Board>,
}

impl Track {
    fn note(&mut self, event: &SnakeEvent) {
        match *event {
            SnakeEvent::Moved(direction) => self.moves.push(direction),
            SnakeEvent::Ate { direction, apple } => {
                self.moves.push(direction);
                self.meals.push((self.moves.len() as u64, apple));
            }
            SnakeEvent::Started { .. } | SnakeEvent::Ended { .. } => {}
        }
    }

    fn keep_if_due(&mut self, board: &Board) {
        let interval = board.setup().size.area() * KEYFRAME_TICKS_PER_CELL;
        if self.moves.len() == self.keyframes.len() * interval {
            self.keyframes.push(board.clone());
        }
    }
}

impl Recording {
    pub(super) fn load(engine: &Handle, id: GameId) -> Result<Self> {
        let stream = id.stream_of(GameKind::Snake)?;
        let engine = engine.pinned()?;
        let at = engine.head()?;
        let mut replica = Replica::<SnakeState>::default();
        let mut track = Track::default();
        for row in engine.rows(Query::stream(stream.to_string())) {
            replica.feed(&row?, at, |state, stamp, event| {
                state.apply(stamp, event)?;
                track.note(event);
                state.0.iter().for_each(|game| track.keep_if_due(&game.board));
                Ok(())
            })?;
        }
        let end = replica.state.0.clone().ok_or_else(|| id.missing())?;
        Ok(Self { id, end, track })
    }

    /// Adds the moves that were played since it was loaded.
    pub fn extend(&mut self, moves: &[Direction]) {
        for &direction in moves {
            self.end.board.play(direction, &mut |event| self.track.note(&event));
            self.track.keep_if_due(&self.end.board);
        }
    }

    /// The game's name.
    pub fn game(&self) -> GameId {
        self.id
    }

    /// Who played, and where.
    pub fn opening(&self) -> &Opening {
        &self.end.opening
    }

    /// Who steered.
    pub fn control(&self) -> Control {
        self.end.control
    }

    /// The settings, which a race against this game shares.
    pub fn setup(&self) -> Setup {
        self.end.board.setup()
    }

    /// The result.
    pub fn summary(&self) -> Summary {
        self.end.board.summary()
    }

    /// All that decides how the game went.
    pub(super) fn into_play(self) -> (Setup, Vec<Direction>) {
        (self.setup(), self.track.moves)
    }

    /// The ticks on which an apple was eaten.
    pub fn meals(&self) -> impl Iterator<Item = u64> {
        self.track.meals.iter().map(|&(tick, _)| tick)
    }

    /// How many times faster than it was played the game is shown, unless the viewer chooses.
    pub fn natural_speed(&self) -> f64 {
        match self.control() {
            Control::Autopilot(_) => {
                Self::showing_speed(self.setup(), self.track.moves.len() as f64)
            }
            Control::Live | Control::Scripted => 1.0,
        }
    }

    pub(super) fn showing_speed(setup: Setup, ticks: f64) -> f64 {
        setup.tick_ms.tick().mul_f64(ticks).div_duration_f64(AUTOPILOT_SHOWING).max(1.0)
    }

    /// The board at `tick`, or the last one if the game was shorter.
    pub fn board_at(&self, tick: u64) -> Board {
        if tick >= self.summary().ticks {
            return self.end.board.clone();
        }
        let later = self.track.keyframes.partition_point(|board| board.summary().ticks <= tick);
        let mut board = self.track.keyframes[later - 1].clone();
        while board.summary().ticks < tick && self.advance(&mut board) {}
        board
    }

    /// Moves one of this game's boards on by a tick. False if it is the last.
    pub fn advance(&self, board: &mut Board) -> bool {
        let Summary { ticks, score, .. } = board.summary();
        let Some(&direction) = self.track.moves.get(ticks as usize) else { return false };
        let event = match self.track.meals.get(score as usize) {
            Some(&(tick, apple)) if tick == ticks + 1 => SnakeEvent::Ate { direction, apple },
            _ => SnakeEvent::Moved(direction),
        };
        board.apply(&event).is_ok()
    }

    /// The cells that the head goes on to visit, as far as the apple: an autopilot's plan.
    pub fn route(&self, board: &Board) -> Vec<Cell> {
        let Summary { ticks, score, .. } = board.summary();
        let meal = self.track.meals.get(score as usize).map_or(ticks, |&(tick, _)| tick);
        let moves = self.track.moves.get(ticks as usize..meal as usize).unwrap_or_default();
        let visit = |head: &mut Cell, &direction| {
            *head = self.setup().size.step_wrapping(*head, direction);
            Some(*head)
        };
        moves.iter().scan(board.snake().head(), visit).collect()
    }
}
