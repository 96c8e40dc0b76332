//! Snake.

mod apples;
mod autoplay;
mod body;
mod commands;
mod events;
mod game;
mod geometry;
mod pilot;
mod queries;
mod recording;
mod reel;
mod rules;
mod seed;
mod setup;
mod state;

pub use autoplay::{Autoplay, Flight};
pub use body::{Colour, SnakeLinkedList, SnakeNode};
pub use commands::{FreshSeed, Play, Played, Position, Quit, Start, Steer};
pub use events::{Outcome, SnakeEvent, Summary};
pub use geometry::{BadSize, Cell, Direction, Size};
pub use pilot::{BadPilot, Pilot, PilotKind};
pub use queries::{League, Load, Score, Scores, Seek};
pub use recording::Recording;
pub use reel::{ReadReel, Reel, Scene};
pub use setup::{BadPace, Control, Pace, Setup};
pub use state::{Board, Frame, SnakeState};
