//! The commands that work for every game. Those of a line or two are here.

mod cast;
mod log;
mod proof;
mod replay;
mod retest;
mod undo;

use std::path::PathBuf;

use clap::Subcommand;
use parlor_core::{GameKind, Handle, Name, Result, counted, frontend::Exit, history};
use serde_json::json;

use crate::{
    args::{DecodingArgs, Run, examples, find_game},
    console::{Console, cell, refusal_with},
    progress, time,
};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List the games, oldest first
    #[command(after_help = examples(&["games", "games --kind snake -n 5", "games --search \"ann bat\""]))]
    Games {
        /// Only twenty, ask, snake or lang
        #[arg(long)]
        kind: Option<GameKind>,
        /// Only this player's
        #[arg(long, value_name = "PLAYER")]
        by: Option<Name>,
        /// Only those with each of these words in their thing or their player's name
        #[arg(long, value_name = "WORDS")]
        search: Option<String>,
        /// Only so many of the newest
        #[arg(short = 'n', long, value_name = "N")]
        newest: Option<usize>,
    },
    Log(log::Log),
    Replay(replay::Replay),
    Undo(undo::Undo),
    Redo(undo::Redo),
    /// Print the log, or one game, as JSON Lines
    #[command(after_help = examples(&["export > log.jsonl", "export last > game.jsonl"]))]
    Export {
        /// A game's name, or last
        game: Option<String>,
    },
    /// Restore an exported log into an empty one, or add an exported game to any
    #[command(after_help = examples(&["import game.jsonl", "--db new.db import log.jsonl"]))]
    Import {
        /// The export
        file: PathBuf,
        #[command(flatten)]
        decoding: DecodingArgs,
    },
    Verify(proof::Verify),
    Retest(retest::Retest),
    /// Copy the log to a new file; others may go on playing
    #[command(after_help = examples(&["backup monday.db"]))]
    Backup {
        /// A file that does not exist
        file: PathBuf,
    },
    Redact(proof::Redact),
    Salvage(proof::Salvage),
}

impl Run for Command {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        match self {
            Self::Log(command) => return command.run(engine, console),
            Self::Replay(command) => return command.run(engine, console),
            Self::Undo(command) => return command.run(engine, console),
            Self::Redo(command) => return command.run(engine, console),
            Self::Verify(command) => return command.run(engine, console),
            Self::Retest(command) => return command.run(engine, console),
            Self::Redact(command) => return command.run(engine, console),
            Self::Salvage(command) => return command.run(engine, console),
            Self::Games { kind, by, search, newest } => {
                let games =
                    engine.call(history::Games { kind, by, search, before: None, newest })?;
                console.note_if_empty(&games.items, "There are no games to list.")?;
                console.listing(&games, game_row)
            }
            Self::Export { game } => {
                let game = game.map(|name| find_game(engine, name)).transpose()?;
                progress::begin("Exporting");
                history::export(engine, game, console).map(drop)
            }
            Self::Import { file, decoding } => {
                progress::begin("Importing");
                let done = engine.call(history::Import { file, decoding: decoding.into() });
                let done = done.map_err(refusal_with("empty one", "name a new log with --db"))?;
                console.item(&done, |done| match (done.game, counted(done.events, "event")) {
                    (Some(game), _) if done.events == 0 => {
                        format!("That game is already here, as {game}.")
                    }
                    (Some(game), events) => format!("Imported {events} as {game}."),
                    (None, events) => format!("Imported {events}."),
                })
            }
            Self::Backup { file } => {
                let name = file.display().to_string();
                progress::begin("Copying");
                engine.call(history::Backup { file })?;
                crate::room::mention_other_classes(engine)?;
                console.item(&json!({ "file": name }), |_| format!("Copied the log to {name}."))
            }
        }
        .map(|()| Exit::DONE)
    }
}

fn game_row(info: &history::GameInfo) -> [String; 5] {
    let setting = format!("{}{}", if info.imported { "imported, " } else { "" }, info.setting);
    [info.game.to_string(), time::local(info.time), cell(&info.player), setting, info.headline()]
}
