//! The command line's grammar.

use std::ffi::OsString;

use clap::{ArgAction, Args, Parser, Subcommand};
use parlor_core::Seq;

use crate::{args::examples, games, history, manual, room};

/// Twenty Questions, Snake and a language identifier, on one log that remembers everything
#[derive(Parser)]
#[command(name = "parlor", version, max_term_width = 100)]
#[command(after_help = examples(&["", "twenty play", "replay last"]))]
pub(crate) struct Arguments {
    #[command(flatten)]
    pub globals: Globals,
    #[command(subcommand)]
    pub command: Option<Command>,
}

#[derive(Args)]
#[command(next_help_heading = "Global options")]
pub(crate) struct Globals {
    /// The log [default: log.db in parlor's data folder]
    #[arg(long, global = true, env = "PARLOR_DB", hide_env_values = true, value_name = "FILE")]
    pub db: Option<OsString>,
    /// A name to record with games and changes
    #[arg(long, global = true, env = "PARLOR_PLAYER", hide_env_values = true, value_name = "NAME")]
    pub player: Option<String>,
    /// Print one JSON object per line
    #[arg(long, global = true)]
    pub json: bool,
    /// Read the world as it stood just after this event
    #[arg(long, global = true, value_name = "SEQ")]
    pub at: Option<Seq>,
    /// Trace commands on stderr; twice for commits too
    #[arg(short, long, global = true, action = ArgAction::Count)]
    pub verbose: u8,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    #[command(flatten)]
    Game(games::Command),
    #[command(flatten)]
    History(history::Command),
    /// See what a class has done
    #[command(subcommand, after_help = examples(&["room report"]))]
    Room(room::Command),
    #[command(flatten)]
    Manual(manual::Command),
    #[command(external_subcommand)]
    Plugin(Vec<OsString>),
}
