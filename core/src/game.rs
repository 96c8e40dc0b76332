//! What a game implements, so that history, the protocol and the test kit work for it.

use std::collections::HashMap;

use parlor_store::Seq;

use crate::{
    GameId, GameKind, Handle, Name, Opening, Result, Text,
    engine::{State, Target},
    protocol::Named,
};

/// The state of one playing of a game. `docs/adding-a-game.md` walks through a whole one.
///
/// Its first event has the role [`Start`](crate::engine::Role::Start), and its last
/// [`End`](crate::engine::Role::End).
pub trait Game: State {
    /// Its entry in the list of games.
    const KIND: GameKind;
    /// Its name for people.
    const TITLE: &'static str;
    /// The version of its rules, from 1. Raise it when they change, and let `apply` and `check`
    /// go by [`Opening::rules`], so that older games still verify.
    const RULES: u16;
    /// Its commands and queries, as the protocol serves them.
    const COMMANDS: &'static [&'static dyn Named];
    /// Whether a guest may read every game of this kind, and not only their own. Leave it false if
    /// a game holds anything that its player typed.
    const IS_PUBLIC: bool = false;
    /// Whether its moves are so many that a reader of the log may want to leave them out.
    const HAS_TICKS: bool = false;
    /// Whether its moves depend on another stream, as a round's depend on its tree. A test cannot
    /// simply append such moves to the log, and must play them.
    const USES_A_SUBJECT: bool = false;

    /// The player and the version of the rules, if `event` is the game's first.
    fn opening_mut(event: &mut Self::Event) -> Option<&mut Opening>;

    /// What was played, in a few words, if `event` is the game's first.
    fn setting(event: &Self::Event) -> Option<String>;

    /// How the game went, if `event` is its last.
    fn ending(event: &Self::Event) -> Option<Ending>;

    /// The tree that the game was played on and the thing that it was about, given its first and
    /// last events. Lists of games show the thing to whoever looks, so it must be no secret.
    fn topic(_first: &Self::Event, _last: &Self::Event) -> Option<(Name, Text)> {
        None
    }

    /// Runs again the command that wrote these events in one transaction, so that an export can
    /// be played as a test. Take from the events only what the player chose, such as a move, and
    /// not what followed from it, such as the next apple: that is what the test compares.
    fn reissue(engine: &Handle, game: GameId, events: &[Self::Event]) -> Result<()>;

    /// The player and the version of the rules, for the first event of a game that starts now.
    fn opening(player: Option<Name>) -> Opening {
        Opening { rules: Self::RULES, ..Opening::new(player) }
    }

    /// The target of a command that starts a game.
    fn new_game() -> Result<Target> {
        Ok(Target::NewGame(Self::KIND))
    }

    /// The target of a command that goes on with `game`.
    fn in_progress(game: GameId) -> Result<Target> {
        game.stream_of(Self::KIND).map(Target::Stream)
    }
}

/// How a game went.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Ending {
    /// One stable word, for scripts.
    pub outcome: &'static str,
    /// A few words for people.
    pub result: String,
}

/// Something that outlives the games that teach it, and whose changes can be undone: a tree or a
/// language.
pub trait Subject: State {
    /// Another state that is read from the same stream and has snapshots, or else `Self`.
    type SecondState: State<Event = Self::Event>;
    /// How its events are carried into a log that has lost some of those before them.
    type Renumbering: Renumber<Self::Event> + Default + 'static;

    /// As [`Game::reissue`], for the changes of one transaction, each with its stream's name.
    fn reissue(engine: &Handle, changes: &[(Name, Self::Event)]) -> Result<()>;
}

/// Mends the numbers by which an event refers to earlier ones, for `salvage`.
pub trait Renumber<E> {
    /// The event with new numbers, unless it builds on something that is lost.
    /// `kept` has the new numbers of the stream's earlier events.
    fn translate(&self, event: &E, kept: &HashMap<Seq, Seq>) -> Option<E>;

    /// Notes that `event`, as `translate` renumbered it, went into the new log.
    fn keep(&mut self, event: &E);
}
