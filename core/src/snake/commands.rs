//! The commands that play Snake.
//!
//! Live play is a [`Start`], a [`Steer`] for each tick, and perhaps a [`Quit`]. [`Play`] does all
//! three for a list of moves that is known beforehand.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Board, Control, Direction, Setup, SnakeEvent, SnakeState, Summary};
use crate::{
    Command, Game, GameId, Handle, Result,
    engine::{Decide, Decided, Occasion, Target},
};

/// [`Play`] writes at most this many ticks in one transaction, so that a long game does not keep other
/// players waiting.
const TRANSACTION_TICKS: usize = 100_000;

/// A game and its board.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Position {
    /// The game.
    pub game: GameId,
    /// Its board.
    #[serde(flatten)]
    pub board: Board,
}

/// A game and its result.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Played {
    /// The game.
    pub game: GameId,
    /// Its seed.
    #[serde(with = "super::seed")]
    #[schemars(with = "super::seed::Written")]
    pub seed: u64,
    /// Its result.
    #[serde(flatten)]
    pub summary: Summary,
}

/// Asks for a new seed. It comes from the engine's clock and the length of the log, so a test with a
/// frozen clock gets the same seeds every time.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct FreshSeed;

impl Command for FreshSeed {
    type Reply = u64;

    fn run(self, engine: &Handle) -> Result<u64> {
        let moment = [engine.clock().now_ms().to_le_bytes(), engine.head()?.0.to_le_bytes()];
        let [a, b, c, ..] = *blake3::hash(moment.as_flattened()).as_bytes();
        // Three bytes give at most eight digits, which is short enough to read out to a friend.
        Ok(u32::from_le_bytes([a, b, c, 0]).into())
    }
}

/// Starts a game.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Start {
    /// The settings.
    pub setup: Setup,
    /// Who steers.
    #[serde(deserialize_with = "outside_control")]
    pub control: Control,
}

impl Decide for Start {
    type State = SnakeState;
    type Reply = Position;

    fn target(&self) -> Result<Target> {
        SnakeState::new_game()
    }

    fn decide(self, _: &SnakeState, occasion: Occasion) -> Decided<Self> {
        let Self { setup, control } = self;
        let game = occasion.game()?;
        let board = Board::new(setup);
        let opening = SnakeState::opening(occasion.player);
        let apple = board.apple().expect("a new board has room for an apple");
        Ok((vec![SnakeEvent::Started { opening, setup, control, apple }], Position { game, board }))
    }
}

/// Plays a tick per move, until they run out or the game ends.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Steer {
    /// A game in progress.
    pub game: GameId,
    /// The moves. A snake cannot reverse: one that heads right and is told `left` goes on right.
    pub moves: Vec<Direction>,
}

impl Decide for Steer {
    type State = SnakeState;
    type Reply = Position;

    fn target(&self) -> Result<Target> {
        SnakeState::in_progress(self.game)
    }

    fn decide(self, state: &SnakeState, _: Occasion) -> Decided<Self> {
        let Self { game, moves } = self;
        let mut board = board_of(state, game)?;
        let mut events = Vec::new();
        moves.into_iter().for_each(|way| board.play(way, &mut |event| events.push(event)));
        Ok((events, Position { game, board }))
    }
}

/// Ends a game in progress.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quit {
    /// The game.
    pub game: GameId,
}

impl Decide for Quit {
    type State = SnakeState;
    type Reply = Position;

    fn target(&self) -> Result<Target> {
        SnakeState::in_progress(self.game)
    }

    fn decide(self, state: &SnakeState, _: Occasion) -> Decided<Self> {
        let mut board = board_of(state, self.game)?;
        let mut events = Vec::new();
        board.stop(&mut |event| events.push(event));
        Ok((events, Position { game: self.game, board }))
    }
}

/// Plays a whole game from a list of moves, and quits if they run out.
#[derive(Debug, Clone, Default, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Play {
    /// The settings.
    pub setup: Setup,
    /// Who chose the moves.
    #[serde(deserialize_with = "outside_control")]
    pub control: Control,
    /// One per tick.
    pub moves: Vec<Direction>,
}

impl Command for Play {
    type Reply = Played;

    fn run(self, engine: &Handle) -> Result<Played> {
        let Self { setup, control, moves } = self;
        let Position { game, mut board } = engine.call(Start { setup, control })?;
        let mut batches = moves.chunks(TRANSACTION_TICKS);
        while let Some(moves) = batches.next().filter(|_| !board.is_over()) {
            board = engine.call(Steer { game, moves: moves.to_vec() })?.board;
        }
        if !board.is_over() {
            board = engine.call(Quit { game })?.board;
        }
        Ok(Played { game, seed: setup.seed, summary: board.summary() })
    }
}

/// Reads `control`, which says who steers, from a client's command. A client may not claim to be
/// the autopilot, or its games would be ranked among the autopilot's.
fn outside_control<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Control, D::Error> {
    match Control::deserialize(deserializer)? {
        Control::Autopilot(_) => Err(de::Error::custom("the control is scripted or live")),
        control => Ok(control),
    }
}

/// A copy of the board, on which moves can be tried.
fn board_of(state: &SnakeState, game: GameId) -> Result<Board> {
    state.0.as_ref().map(|playing| playing.board.clone()).ok_or_else(|| game.missing())
}
