//! Snake: a snake moves one cell on each tick, and grows by eating apples.
//!
//! A game's stream has an event for every tick. `rules` decides which events a move leads to, and
//! `state` applies them to a [`Board`]. The seed fixes where apples fall, so a game can be raced by
//! starting another with the same [`Setup`]. Core has no timer: in live play the front end keeps
//! the time, and sends a [`Steer`] for each tick, or an [`Advance`] for several.

mod advance;
mod apples;
mod autoplay;
mod body;
mod commands;
mod events;
mod game;
mod geometry;
mod pilot;
mod queries;
mod race;
mod recording;
mod reel;
mod rules;
mod scores;
mod seed;
mod setup;
mod state;

pub use advance::{Advance, ComingApple, Outlook};
pub use autoplay::{Autoplay, Flight};
pub use body::{Colour, SnakeLinkedList, SnakeNode};
pub use commands::{FreshSeed, Play, Played, Position, Quit, Start, Steer};
pub use events::{Outcome, SnakeEvent, Summary};
pub use geometry::{BadSize, Cell, Direction, Size};
pub use pilot::{BadPilot, Pilot, PilotKind};
pub use queries::{Load, Seek};
pub use race::{JudgeRace, Race, RaceWinner, Racer};
pub use recording::Recording;
pub use reel::{ReadReel, Reel, Scene};
pub use scores::{BestScores, Leaderboard, League, ReadScores, Score, ScorePage, Scores};
pub use setup::{BadPace, Control, Pace, Setup};
pub use state::{Board, Frame, SnakeState};
