//! The commands that work for every game. Those of a line or two are here.

mod cast;
mod log;
mod proof;
mod replay;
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
    #[command(after_help = examples(&["games", "games --kind snake -n 5"]))]
    Games {
        /// Only twenty, snake or lang
        #[arg(long)]
        kind: Option<GameKind>,
        /// Only this player's
        #[arg(long, value_name = "PLAYER")]
        by: Option<Name>,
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
            Self::Redact(command) => return command.run(engine, console),
            Self::Salvage(command) => return command.run(engine, console),
            Self::Games { kind, by, newest } => {
                console.listing(&engine.call(history::Games { kind, by, newest })?, |it| {
                    let setting =
                        format!("{}{}", if it.imported { "imported, " } else { "" }, it.setting);
                    [
                        it.game.to_string(),
                        time::local(it.time),
                        cell(&it.player),
                        setting,
                        it.result.clone(),
                    ]
                })
            }
            Self::Export { game } => {
                let game = game.map(|name| find_game(engine, name)).transpose()?;
                if console.is_for_a_person() {
                    // A bar would be drawn among the lines.
                    return history::export(engine, game, console).map(|_| Exit::DONE);
                }
                progress::showing(engine, "Exporting", |it| history::export(it, game, console))
                    .map(drop)
            }
            Self::Import { file, decoding } => {
                let import = history::Import { file, decoding: decoding.into() };
                console.item(
                    &progress::showing(engine, "Importing", |it| it.call(import))
                        .map_err(refusal_with("name a new log with --db"))?,
                    |done| match (done.game, counted(done.events, "event")) {
                        (Some(game), _) if done.events == 0 => {
                            format!("That game is already here, as {game}.")
                        }
                        (Some(game), events) => format!("Imported {events} as {game}."),
                        (None, events) => format!("Imported {events}."),
                    },
                )
            }
            Self::Backup { file } => {
                let name = file.display().to_string();
                engine.call(history::Backup { file })?;
                console.item(&json!({ "file": name }), |_| format!("Copied the log to {name}."))
            }
        }
        .map(|()| Exit::DONE)
    }
}
