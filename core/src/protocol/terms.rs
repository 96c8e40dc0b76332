//! What a server must know of a command before it runs it: the right that it needs, and its cost.

use crate::GameId;

/// The right that a command needs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Need {
    /// To read what all players share: trees, languages and scores.
    Read,
    /// To read what happened in one game.
    ReadGame(GameId),
    /// To read the event log, and the list of everyone's games.
    ReadLog,
    /// To start a game.
    Start,
    /// To go on with a game.
    Play(GameId),
    /// To undo and redo one's own changes.
    Reverse,
    /// To undo all the work of any player.
    ReverseAll,
    /// To plant a tree, or replace one.
    Plant,
    /// To look after one tree. The command also declares which, with
    /// [`on_tree`](super::Declaration::on_tree).
    Mend,
    /// To change a tree, a language or the room in any other way.
    Change,
    /// To read and write files, with the rights of the user who runs parlor.
    Files,
}

/// How much work a command asks for, as far as its arguments tell.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Cost {
    /// Little enough that it can be run first, and charged to its caller afterwards.
    Ordinary,
    /// A whole game by the autopilot. It keeps a core busy and cannot be stopped halfway, and its
    /// time grows faster than its board.
    Autopilot {
        /// The size of the board.
        cells: usize,
    },
}
