//! `parlor NAME`, which runs `parlor-NAME` from the `PATH`, and other ways of handing over.

use std::{
    env,
    ffi::OsString,
    io,
    path::{self, PathBuf},
    process::{Command, ExitStatus},
};

use clap::builder::Resettable;
use parlor_core::{Error, Name, Result, Seq, frontend::Exit};

use crate::grammar::Globals;

/// What a program's file may end in. On Windows, npm and others install scripts as `.cmd` files.
const PROGRAM_ENDINGS: &[&str] = if cfg!(windows) { &[".exe", ".cmd", ".bat"] } else { &[""] };

pub(crate) fn run(
    words: &[OsString],
    log: Option<PathBuf>,
    globals: &Globals,
    grammar: clap::Command,
) -> Result<Exit> {
    let name = OsString::from_iter(["parlor-".into(), words[0].clone()]);
    // A name with a slash would be run as a path, without a look at the `PATH`.
    if name.to_string_lossy().contains(path::is_separator) {
        return Ok(suggest(grammar));
    }
    // Absolute, since the plug-in may change its folder.
    let log = log.map(path::absolute).transpose()?;
    for ending in PROGRAM_ENDINGS {
        let mut command = Command::new(OsString::from_iter([&*name, ending.as_ref()]));
        command.args(&words[1..]).env("PARLOR_BIN", env::current_exe()?);
        command.envs(log.as_ref().map(|log| ("PARLOR_DB", log)));
        command.envs(globals.player.as_ref().map(|player| ("PARLOR_PLAYER", player)));
        match hand_over(command) {
            Ok(status) => return Ok(exit_with(status)),
            Err(cause) if cause.kind() == io::ErrorKind::NotFound => {}
            Err(cause) => return Err(Error::in_file(name.as_ref(), cause)),
        }
    }
    Ok(suggest(grammar))
}

/// Runs this program afresh as `parlor FRONT_END`, because the full-screen interface leaves a
/// thread at the keyboard and handlers on the signals.
pub(crate) fn restart_as(
    front_end: &str,
    log: Option<PathBuf>,
    player: Option<Name>,
    at: Option<Seq>,
) -> Result<Exit> {
    let mut command = Command::new(env::current_exe()?);
    command.args(at.map(|seq| format!("--at={seq}"))).arg(front_end);
    command.envs(log.map(|log| ("PARLOR_DB", log)));
    command.env("PARLOR_PLAYER", player.as_deref().unwrap_or_default());
    Ok(exit_with(hand_over(command)?))
}

fn exit_with(status: ExitStatus) -> Exit {
    Exit::Status(status.code().map_or(1, |code| code as u8))
}

/// Becomes the other program, so that signals and the exit status are its own.
#[cfg(unix)]
fn hand_over(mut command: Command) -> io::Result<ExitStatus> {
    Err(std::os::unix::process::CommandExt::exec(&mut command))
}

/// Windows cannot replace a process, so this one waits for the other program. Ctrl-C reaches both,
/// and is ignored here: it is the other's to act on.
#[cfg(windows)]
fn hand_over(mut command: Command) -> io::Result<ExitStatus> {
    let _ignored = tokio::signal::windows::ctrl_c()?;
    command.status()
}

/// Without plug-ins the grammar refuses the word, and knows the nearest command.
fn suggest(grammar: clap::Command) -> Exit {
    let grammar = grammar.external_subcommand_value_parser(Resettable::Reset);
    if let Err(refusal) = grammar.allow_external_subcommands(false).try_get_matches() {
        refusal.print().ok();
    }
    Exit::Status(2)
}
