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

pub(crate) fn run(
    words: &[OsString],
    log: Option<PathBuf>,
    globals: &Globals,
    grammar: clap::Command,
) -> Result<Exit> {
    let name = OsString::from_iter(["parlor-".into(), words[0].clone()]);
    let mut command = Command::new(&name);
    command.args(&words[1..]).env("PARLOR_BIN", env::current_exe()?);
    // Absolute, since the plug-in may change its folder.
    command.envs(log.map(path::absolute).transpose()?.map(|log| ("PARLOR_DB", log)));
    command.envs(globals.player.as_ref().map(|player| ("PARLOR_PLAYER", player)));
    // A name with a slash would be run as a path, without a look at the `PATH`.
    let is_plain = !name.to_string_lossy().contains(path::is_separator);
    match if is_plain { hand_over(command) } else { Err(io::ErrorKind::NotFound.into()) } {
        Ok(status) => Ok(exit_with(status)),
        Err(cause) if cause.kind() == io::ErrorKind::NotFound => Ok(suggest(grammar)),
        Err(cause) => Err(Error::in_file(name.as_ref(), cause)),
    }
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

#[cfg(not(unix))]
fn hand_over(mut command: Command) -> io::Result<ExitStatus> {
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
