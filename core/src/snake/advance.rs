//! Live play over a network that may be slow, and may lose a request or its reply.
//!
//! A client that waited for each tick would show every turn late. So a web page plays on its own
//! clock, and sends its moves here in batches. Core plays them by its own rules, and its board is the
//! one that counts. The reply also tells where the next apples can fall, so that the page need not
//! wait for those either.

use parlor_store::Version;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Cell, Direction, Position, Recording, Setup, SnakeState, Steer, apples};
use crate::{
    Command, Error, GameId, GameKind, Handle, Result,
    engine::{Decide, Decided, Occasion, Target},
};

/// How many apples a client is told of in advance. It is more than a snake eats in a long stall.
const APPLES_AHEAD: u32 = 32;

/// Plays the moves if the game is at `tick`, and otherwise plays nothing. So it is safe to send again.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Advance {
    /// The game.
    pub game: GameId,
    /// The tick that the moves start from.
    pub tick: u32,
    /// One per tick.
    pub moves: Vec<Direction>,
    /// The number of the first apple that the client has not been told of. Apples count from 0.
    #[serde(default)]
    pub next_apple: u32,
}

/// The board as it is on disk, and the apples to come.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct Outlook {
    /// The game and its board.
    #[serde(flatten)]
    pub position: Position,
    /// The coming apples that the client has not been told of.
    pub apples: Vec<ComingApple>,
}

/// Where an apple can fall.
#[derive(Debug, Clone, Serialize, JsonSchema)]
pub struct ComingApple {
    /// It falls when the score reaches this number.
    pub number: u32,
    /// It falls on the first of these that the snake does not cover. Without one, the board is full.
    pub cells: Vec<Cell>,
}

impl Command for Advance {
    type Reply = Outlook;

    fn run(self, engine: &Handle) -> Result<Outlook> {
        let Self { game, tick, moves, next_apple } = self;
        let board = match engine.call(SteerFrom { tick, steer: Steer { game, moves } }) {
            Err(Error::Stale(_)) => Recording::load(engine, game)?.board_at(u64::MAX),
            played => played?.board,
        };
        let Setup { seed, size, .. } = board.setup();
        let score = board.summary().score;
        let coming = |number| ComingApple { number, cells: apples::candidates(seed, number, size) };
        let untold = next_apple.max(score + 1)..=score + APPLES_AHEAD;
        let apples = if board.is_over() { Vec::new() } else { untold.map(coming).collect() };
        Ok(Outlook { position: Position { game, board }, apples })
    }
}

/// A [`Steer`] that is stale unless the game is in progress at `tick`.
#[derive(Clone)]
struct SteerFrom {
    tick: u32,
    steer: Steer,
}

impl Decide for SteerFrom {
    type State = SnakeState;
    type Reply = Position;

    fn target(&self) -> Result<Target> {
        let stream = self.steer.game.stream_of(GameKind::Snake)?;
        // A game in progress has its first event, and then one for each tick.
        Ok(Target::Unchanged(stream, Version(1 + u64::from(self.tick))))
    }

    fn decide(self, state: &SnakeState, occasion: Occasion) -> Decided<Self> {
        self.steer.decide(state, occasion)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{
        Clock,
        snake::{Direction::*, Outcome, Start},
    };

    fn started() -> Result<(Handle, GameId)> {
        let engine = Handle::in_memory(Clock::System)?;
        let game = engine.call(Start::default())?.game;
        Ok((engine, game))
    }

    #[test]
    fn moves_are_played_only_from_the_tick_that_they_name() -> Result<()> {
        let (engine, game) = started()?;
        let tick_after = |tick, moves: &[Direction]| {
            let advance = Advance { game, tick, moves: moves.into(), next_apple: 0 };
            engine.call(advance).unwrap().position.board.summary().ticks
        };
        assert_eq!(tick_after(0, &[Down, Down]), 2);
        assert_eq!(tick_after(0, &[Down, Down]), 2, "sent again");
        assert_eq!(tick_after(5, &[Down]), 2, "sent too early");
        assert_eq!(tick_after(2, &[Right]), 3);
        Ok(())
    }

    #[test]
    fn a_fatal_batch_that_is_sent_again_gets_the_same_ending() -> Result<()> {
        let (engine, game) = started()?;
        for (tick, moves) in [(0, vec![Up; 5]), (5, vec![Up]), (5, vec![Up])] {
            let is_fatal = tick == 5;
            let outlook = engine.call(Advance { game, tick, moves, next_apple: 0 })?;
            assert_eq!(outlook.position.board.summary().outcome == Outcome::Wall, is_fatal);
        }
        Ok(())
    }

    #[test]
    fn a_client_is_told_of_each_coming_apple_once() -> Result<()> {
        let (engine, game) = started()?;
        let told = |next_apple| {
            let outlook = engine.call(Advance { game, tick: 0, moves: Vec::new(), next_apple });
            Vec::from_iter(outlook.unwrap().apples.iter().map(|apple| apple.number))
        };
        assert_eq!(told(0), Vec::from_iter(1..=APPLES_AHEAD));
        assert_eq!(told(APPLES_AHEAD), [APPLES_AHEAD]);
        assert!(told(u32::MAX).is_empty());
        Ok(())
    }
}
