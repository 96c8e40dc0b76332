//! A recorded game in memory, from which the board at any tick can be had quickly.
//!
//! It keeps every move, and now and then a whole board as a keyframe. The board at a tick is found
//! by replaying the moves since the keyframe before it.

use std::time::Duration;

use parlor_store::Query;

use super::{
    Board, Cell, Control, Direction, Pace, Setup, SnakeEvent, SnakeState, Summary, state::Playing,
};
use crate::{
    GameId, GameKind, Handle, Opening, Result,
    engine::{Replica, State},
};

/// The autopilot's games are long, so their replays are sped up. One at the classic speed lasts
/// about this long.
const AUTOPILOT_SHOWING: Duration = Duration::from_secs(60);
/// The ticks between keyframes, for each cell of the board: 7,200 ticks on a board of 30×30. A
/// larger board takes more memory and so is kept less often. All the keyframes together then take
/// about as much memory as the moves.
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

    /// Adds `moves`, which were played since the recording was loaded.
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

    /// Who played, and whether the game was imported.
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

    /// The settings and the moves, which together decide everything that happened.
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
            Control::Autopilot(_) => Self::showing_speed(self.track.moves.len() as f64),
            Control::Live | Control::Scripted => 1.0,
        }
    }

    pub(super) fn showing_speed(ticks: f64) -> f64 {
        Pace::CLASSIC.tick().mul_f64(ticks).div_duration_f64(AUTOPILOT_SHOWING).max(1.0)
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

    /// Moves `board`, which must be from this game, on by a tick. False if it was at the last tick.
    pub fn advance(&self, board: &mut Board) -> bool {
        let Summary { ticks, score, .. } = board.summary();
        let Some(&direction) = self.track.moves.get(ticks as usize) else { return false };
        let event = match self.track.meals.get(score as usize) {
            Some(&(tick, apple)) if tick == ticks + 1 => SnakeEvent::Ate { direction, apple },
            _ => SnakeEvent::Moved(direction),
        };
        board.apply(&event).is_ok()
    }

    /// The cells that the head will visit from this board until it eats the apple. A viewer draws
    /// them as the autopilot's plan.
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
