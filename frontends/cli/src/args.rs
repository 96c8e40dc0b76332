//! The command line's grammar.

use std::ffi::OsString;

use clap::{ArgAction, Args, Parser, Subcommand};
use parlor_core::{
    Handle, Result, Seq,
    frontend::Exit,
    input::{Decoding, Encoding},
};

use crate::{console::Console, history, lang, manual, snake, twenty};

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
    /// Play Twenty Questions, and look after its trees
    #[command(subcommand, after_help = examples(&["twenty play starter"]))]
    Twenty(twenty::Command),
    /// Play Snake, or let the autopilot play
    #[command(subcommand, after_help = examples(&["snake play"]))]
    Snake(snake::Command),
    /// Identify languages, and teach new ones
    #[command(subcommand, after_help = examples(&["lang identify \"guten Morgen\""]))]
    Lang(lang::Command),
    #[command(flatten)]
    History(history::Command),
    #[command(flatten)]
    Manual(manual::Command),
    #[command(external_subcommand)]
    Plugin(Vec<OsString>),
}

/// How to read the text files of a command.
#[derive(Args, Clone, Copy)]
pub(crate) struct DecodingArgs {
    /// The encoding of files that are not UTF-8 and have no byte-order mark, such as windows-1252
    #[arg(long, value_name = "NAME")]
    encoding: Option<Encoding>,
    /// Replace bytes that do not fit the encoding, where the default is to stop
    #[arg(long)]
    lossy: bool,
}

impl From<DecodingArgs> for Decoding {
    fn from(DecodingArgs { encoding, lossy }: DecodingArgs) -> Self {
        let advice = "name the file's encoding with --encoding, \
                      or replace what does not fit with --lossy";
        Self { encoding: encoding.unwrap_or_default(), lossy, advice: Some(advice) }
    }
}

/// A parsed command.
pub(crate) trait Run {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit>;
}

/// The end of a command's help.
pub(crate) fn examples(commands: &[&str]) -> String {
    let heading = if commands.len() == 1 { "Example:" } else { "Examples:" };
    let line = |command: &&str| format!("\n  parlor {command}").trim_end().to_owned();
    format!("{heading}{}", commands.iter().map(line).collect::<String>())
}

/// How many times faster than it was played a game is shown.
pub(crate) fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.01..=1e6).contains(speed));
    speed.ok_or("the speed is a number from 0.01 to 1000000")
}
