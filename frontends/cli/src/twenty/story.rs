//! `parlor twenty history`, `teachers`, `blame` and `diff`.

use clap::Args;
use parlor_core::{
    Handle, Name, Result, Seq, counted,
    frontend::Exit,
    twenty::{self, Answer, Difference, HistoryEntry},
};

use crate::{
    args::{Run, examples},
    console::{Console, cell},
    time,
};

/// List a tree's changes, oldest first
#[derive(Args)]
#[command(after_help = examples(&["twenty history starter"]))]
pub(crate) struct History {
    /// The tree
    tree: Name,
    /// Only this player's
    #[arg(long, value_name = "PLAYER")]
    by: Option<Name>,
}

impl Run for History {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let entries = engine.call(twenty::Changes { tree: self.tree, by: self.by.clone() })?;
        if entries.is_empty() && self.by.is_none() {
            console.note("The tree is as it ships.")?;
        }
        console.table(&entries, |it| {
            [it.seq.to_string(), time::local(it.time), cell(&it.player), story(it)]
        })?;
        Ok(Exit::DONE)
    }
}

fn story(entry: &HistoryEntry) -> String {
    let round = entry.game.map(|game| format!(", in {game}"));
    let guess = entry.guess.as_ref().map(|guess| format!(" after guessing “{guess}”"));
    let undone = if entry.undone { " [undone]" } else { "" };
    format!("{}{}{}{undone}", entry.summary, cell(&round), cell(&guess))
}

/// Sum up who taught a tree what
#[derive(Args)]
#[command(after_help = examples(&["twenty teachers starter"]))]
pub(crate) struct Teachers {
    /// The tree
    tree: Name,
}

impl Run for Teachers {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let teachers = engine.call(twenty::Teachers { tree: self.tree })?;
        if teachers.is_empty() {
            console.note("Nobody has played it under a name.")?;
        }
        console.table(&teachers, |it| {
            [it.player.to_string(), counted(it.lessons, "lesson"), counted(it.rounds, "round")]
        })?;
        Ok(Exit::DONE)
    }
}

/// Show which event added each question above a thing
#[derive(Args)]
#[command(after_help = examples(&["twenty blame starter shark"]))]
pub(crate) struct Blame {
    /// The tree
    tree: Name,
    /// The thing, or a node's id
    thing: String,
}

impl Run for Blame {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let lines = engine.call(twenty::Blame { tree: self.tree, thing: self.thing })?;
        console.table(&lines, |line| {
            let source = line.game.map_or_else(|| line.change.to_owned(), |game| game.to_string());
            let answer = line.answer.map(|yes| format!(" — {}", Answer::from(yes)));
            let when = cell(&line.time.map(time::local));
            let text = format!("{}{}", line.text, cell(&answer));
            [line.seq.to_string(), source, when, cell(&line.player), text]
        })?;
        Ok(Exit::DONE)
    }
}

/// Compare a tree at two points in the log
#[derive(Args)]
#[command(after_help = examples(&["twenty diff starter 0"]))]
pub(crate) struct Diff {
    /// The tree
    tree: Name,
    /// Just after this event
    #[arg(value_name = "SEQ")]
    from: Seq,
    /// Just after this event [default: now]
    #[arg(value_name = "SEQ")]
    to: Option<Seq>,
}

impl Run for Diff {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let Self { tree, from, to } = self;
        console.table(
            &engine.call(twenty::Diff { tree, from, to })?,
            |difference| match difference {
                Difference::Added(it) => ["+".into(), it.node.to_string(), it.text.to_string()],
                Difference::Removed(it) => ["-".into(), it.node.to_string(), it.text.to_string()],
                Difference::Reworded { from, node } => {
                    ["~".into(), node.node.to_string(), format!("{from} → {}", node.text)]
                }
                Difference::Rearranged => {
                    ["~".into(), String::new(), "the tree was rearranged".into()]
                }
            },
        )?;
        Ok(Exit::DONE)
    }
}
