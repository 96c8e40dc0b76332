//! `parlor undo` and `redo`.

use clap::Args;
use parlor_core::{Error, Handle, Name, Result, Seq, frontend::Exit, history};

use crate::{
    args::{Run, examples},
    console::{Console, change_line, refusal_with},
};

/// Take back the latest change to a tree or a language, an older one, or all of a player's
///
/// With a player, undo and redo keep to that player's own changes.
#[derive(Args)]
#[command(after_help = examples(&["undo", "undo 12", "undo --by mallory --dry-run"]))]
pub(crate) struct Undo {
    /// The change's event, as history shows it
    seq: Option<Seq>,
    /// Look only at this tree's changes
    #[arg(long)]
    tree: Option<Name>,
    /// Take back all that this player taught, changed and testified, in one step
    #[arg(long, value_name = "PLAYER", conflicts_with = "seq")]
    by: Option<Name>,
    /// Show all that would change, and change nothing
    #[arg(long)]
    dry_run: bool,
}

impl Run for Undo {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let Self { seq, tree, by, dry_run } = self;
        let changes = engine.call(history::Undo { seq, tree, by, dry_run }).map_err(hint)?;
        if dry_run {
            console.note("Nothing was changed. This would go:")?;
        }
        show(&changes, console)
    }
}

/// Take back the last undo, or bring back any change that was undone
#[derive(Args)]
#[command(after_help = examples(&["redo", "redo 12"]))]
pub(crate) struct Redo {
    /// The change's event, as history shows it
    seq: Option<Seq>,
    /// Look only at this tree's changes
    #[arg(long)]
    tree: Option<Name>,
}

impl Run for Redo {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let changes =
            engine.call(history::Redo { seq: self.seq, tree: self.tree }).map_err(hint)?;
        show(&changes, console)
    }
}

fn show(changes: &[history::Reversed], console: &mut Console) -> Result<Exit> {
    for reversed in changes {
        console.item(reversed, |history::Reversed { change, effects }| {
            let effects = effects.iter().map(|effect| format!("\n  {effect}"));
            change_line(change) + &String::from_iter(effects)
        })?;
    }
    Ok(Exit::DONE)
}

/// Someone who has set `PARLOR_PLAYER` may have forgotten that it narrows these commands.
fn hint(error: Error) -> Error {
    let message = error.to_string();
    let endings = ["not yours", "by you", "yours to undo", "yours to redo"];
    let Some(words) = endings.into_iter().find(|it| message.ends_with(it)) else { return error };
    refusal_with(words, "without --player or PARLOR_PLAYER, anyone’s can be reached")(error)
}
