//! The room: the guests whom the log's owner, the *host*, has let in, and what is theirs.
//!
//! It is one stream of the log, so it outlasts the server. It holds no secret: a server derives each
//! guest's token from their [`Pass`] and from a key that it keeps elsewhere.
//!
//! | File | Job |
//! |---|---|
//! | `events`, `state` | What is stored, and the [`Room`] that it adds up to |
//! | `seats`, `names` | Joining and leaving, and which names count as one |
//! | `settings` | The door, the room's tree, and the switches on each tree |
//! | `veil` | Hiding what was taken away |
//! | `chronicle` | A running account of lessons and rounds, which the next three read |
//! | `overview`, `shelf`, `report` | The host's lists, the list of trees, and the table of the class |
//! | `draft` | Reading a tree while it is being typed |
//! | `classes` | The other classes' logs, each with a room of its own |
//!
//! [`protocol::Guest`](crate::protocol::Guest) holds a guest's commands to what is recorded here.

mod chronicle;
mod classes;
mod draft;
mod events;
mod named;
mod names;
mod overview;
mod replays;
mod report;
mod seats;
mod settings;
mod shelf;
mod state;
mod veil;

pub use classes::Classes;
pub use draft::{Draft, ReadDraft};
pub use events::{Pass, RoomEvent, SeatId};
pub use names::ensure_free_tree_name;
pub use overview::{ChangePage, ListedChange, People, Person, RecentChanges};
pub use replays::games_for_a_class;
pub use report::{Report, ReportRow, ReportedTree, report_as_csv};
pub use seats::{
    Admission, FreeSeats, FreeUnusedSeats, Join, Leave, MAX_GUESTS, Occupant, Occupants, Readmit,
    SendAway,
};
pub use settings::{Describe, Description, Set, SetTree};
pub use shelf::{Challenge, Challenges, Shelf, ShelvedTree};
pub use state::{Presence, Room};
pub use veil::{Cover, Veil};

pub(crate) use named::COMMANDS;
pub(crate) use names::ensure_typed;
pub(crate) use replays::veiled_games;
pub(crate) use settings::offered_tree;
pub(crate) use veil::{Subject as VeilOver, Veiled};
