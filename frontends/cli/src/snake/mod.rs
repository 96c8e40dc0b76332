//! `parlor snake`.

mod auto;
mod play;
mod scores;

use clap::Subcommand;
use parlor_core::{Handle, Result, frontend::Exit};

use crate::{args::Run, console::Console};

#[derive(Subcommand)]
pub(crate) enum Command {
    Play(play::Play),
    Auto(auto::Auto),
    Scores(scores::Scores),
}

impl Run for Command {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        match self {
            Self::Play(command) => command.run(engine, console),
            Self::Auto(command) => command.run(engine, console),
            Self::Scores(command) => command.run(engine, console),
        }
    }
}
