//! What the engine needs to know about an event, whichever game it belongs to.
//!
//! History's commands, such as `undo`, `games` and `redact`, work for every game because each event
//! tells its [`Role`] and shows the [`Words`] that people wrote in it.

use std::fmt::{self, Display};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Name, Text};

/// A stored fact. Its `Display` is one line for people, and its `Serialize` is the file format.
pub trait Event: Serialize + Clone + Display + Send + 'static {
    /// The part that the event plays in its stream.
    fn role(&self) -> Role<'_>;

    /// Visits everything in the event that a person wrote, so that `redact` can reach it.
    fn visit_words(&mut self, visit: &mut dyn FnMut(Words));

    /// Removes data other than texts from which `secret` could be recovered, such as the letter
    /// counts of a language that learned it. True if anything changed.
    fn remove_traces(&mut self, _secret: &Text) -> bool {
        false
    }

    /// Whether the event is the copy of a tree or a language that ships with parlor.
    fn is_shipped(&self) -> bool {
        matches!(self.role(), Role::Shipped)
    }
}

/// The part that an event plays in its stream.
#[derive(Debug, Clone, Copy)]
pub enum Role<'a> {
    /// A game's first event.
    Start(&'a Opening),
    /// Any other event, such as a move. No index lists it, so it is found by reading its stream.
    Plain,
    /// A game's last event.
    End,
    /// The log's copy of a tree or a language that ships with parlor.
    Shipped,
    /// A change to a tree or a language, or the reversal of one, and who made it.
    Change(Option<&'a Name>),
}

impl<'a> Role<'a> {
    /// Who began the game or made the change, if the event says.
    pub fn player(self) -> Option<&'a Name> {
        match self {
            Self::Start(Opening { player, .. }) => player.as_ref(),
            Self::Change(player) => player,
            Self::Plain | Self::End | Self::Shipped => None,
        }
    }
}

/// Something that a person wrote.
pub enum Words<'a> {
    /// A question, a thing or a phrase.
    Text(&'a mut Text),
    /// The name of a player, a tree or a language.
    Name(&'a mut Name),
}

impl Words<'_> {
    /// Visits a name that may be absent.
    pub fn visit_name(name: &mut Option<Name>, visit: &mut dyn FnMut(Words)) {
        name.iter_mut().map(Words::Name).for_each(visit);
    }
}

/// What the first event of every game says.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Opening {
    /// The version of the game's rules that it was played under, from 1.
    pub rules: u16,
    /// Who played, if they said.
    pub player: Option<Name>,
    /// Whether the game was played in another log.
    pub imported: bool,
}

impl Opening {
    /// The opening of a game that is played in this log, under version 1 of its rules.
    /// [`Game::opening`](crate::Game::opening) gives one under the present version.
    pub fn new(player: Option<Name>) -> Self {
        Self { rules: 1, player, imported: false }
    }
}

impl Display for Opening {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("started")?;
        if let Some(player) = &self.player {
            write!(f, " by {player}")?;
        }
        if self.imported { f.write_str(" in another log") } else { Ok(()) }
    }
}
