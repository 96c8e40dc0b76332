//! What the commands have in common.

use clap::Args;
use parlor_core::{
    GameId, Handle, Result,
    frontend::Exit,
    history::FindGame,
    input::{Decoding, Encoding},
};

use crate::console::Console;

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

/// The game that a name, or `last`, stands for.
pub(crate) fn find_game(engine: &Handle, name: String) -> Result<GameId> {
    engine.call(FindGame { name, kind: None })
}

/// How many times faster than it was played a game is shown.
pub(crate) fn parse_speed(text: &str) -> Result<f64, &'static str> {
    let speed = text.parse().ok().filter(|speed| (0.01..=1e6).contains(speed));
    speed.ok_or("the speed is a number from 0.01 to 1000000")
}
