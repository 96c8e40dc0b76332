//! Playing Snake.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de};

use super::{Board, Control, Direction, Setup, SnakeEvent, SnakeState, Summary};
use crate::{Command, Error, GameId, GameKind, Handle, Opening, Result, Stream};

/// The most ticks in a transaction, so that a long game does not keep other players waiting.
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
    pub seed: u64,
    /// Its result.
    #[serde(flatten)]
    pub summary: Summary,
}

/// Asks for a seed that derives from the engine's clock and the length of the log.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
pub struct FreshSeed;

impl Command for FreshSeed {
    type Reply = u64;

    fn run(self, engine: &Handle) -> Result<u64> {
        let moment = [engine.clock().now_ms().to_le_bytes(), engine.head()?.0.to_le_bytes()];
        let [a, b, c, ..] = *blake3::hash(moment.as_flattened()).as_bytes();
        // Short enough to read out to a friend.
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

impl Command for Start {
    type Reply = Position;

    fn run(self, engine: &Handle) -> Result<Position> {
        let Self { setup, control } = self;
        let board = Board::new(setup);
        let apple = board.apple().expect("a new board has room for an apple");
        let game = engine.write(move |writer| {
            let (game, opening) =
                (writer.next_game(GameKind::Snake)?, Opening::new(writer.player()));
            let started = SnakeEvent::Started { opening, setup, control, apple };
            writer.append(&Stream::Game(game), &[started])?;
            Ok(game)
        })?;
        Ok(Position { game, board })
    }
}

/// Plays a tick per move, until they run out or the game ends.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Steer {
    /// A game in progress.
    pub game: GameId,
    /// The moves. The way back keeps the heading.
    pub moves: Vec<Direction>,
}

impl Command for Steer {
    type Reply = Position;

    fn run(self, engine: &Handle) -> Result<Position> {
        let mut batches = self.moves.chunks(TRANSACTION_TICKS);
        loop {
            let moves = batches.next().unwrap_or_default().to_vec();
            let position = advance(engine, self.game, move |board, events| {
                moves.iter().for_each(|&way| board.play(way, &mut |event| events.push(event)));
            })?;
            if position.board.is_over() || batches.len() == 0 {
                return Ok(position);
            }
        }
    }
}

/// Ends a game in progress.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Quit {
    /// The game.
    pub game: GameId,
}

impl Command for Quit {
    type Reply = Position;

    fn run(self, engine: &Handle) -> Result<Position> {
        advance(engine, self.game, |board, events| board.stop(&mut |event| events.push(event)))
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
        let game = engine.call(Start { setup, control })?.game;
        let mut board = engine.call(Steer { game, moves })?.board;
        if !board.is_over() {
            board = engine.call(Quit { game })?.board;
        }
        Ok(Played { game, seed: setup.seed, summary: board.summary() })
    }
}

/// Another program's games stay out of the autopilot's ranking.
fn outside_control<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Control, D::Error> {
    match Control::deserialize(deserializer)? {
        Control::Autopilot(_) => Err(de::Error::custom("the control is scripted or live")),
        control => Ok(control),
    }
}

/// Commits the events that `play` draws from a copy of the game's board.
fn advance(
    engine: &Handle,
    game: GameId,
    play: impl Fn(&mut Board, &mut Vec<SnakeEvent>) + Send + 'static,
) -> Result<Position> {
    let stream = game.stream_of(GameKind::Snake)?;
    engine.write(move |writer| {
        let state = writer.view().state::<SnakeState>(&stream)?;
        let current = state.0.as_ref().ok_or_else(|| game.missing())?;
        if current.board.is_over() || current.opening.imported {
            return Err(Error::Refused(format!("{game} is over")));
        }
        let (mut board, mut events) = (current.board.clone(), Vec::new());
        play(&mut board, &mut events);
        writer.append(&stream, &events)?;
        Ok(Position { game, board })
    })
}
