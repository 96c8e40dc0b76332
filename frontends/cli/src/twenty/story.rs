//! `parlor twenty history`, `teachers`, `blame` and `diff`.

use clap::Args;
use parlor_core::{
    Handle, Name, Result, Seq, counted,
    frontend::Exit,
    twenty::{self, Answer, Difference, HistoryEntry, Testimony},
};

use crate::{
    args::{Run, examples},
    console::{Console, cell},
    time,
};

/// List a tree's changes, oldest first
#[derive(Args)]
#[command(after_help = examples(&["twenty history starter", "twenty history things --evidence -n 5"]))]
pub(crate) struct History {
    /// The tree
    tree: Name,
    /// Only this player's
    #[arg(long, value_name = "PLAYER")]
    by: Option<Name>,
    /// Also list the rounds without a lesson, and the answers that each round added
    #[arg(long)]
    evidence: bool,
    /// Only so many of the newest
    #[arg(short = 'n', long, value_name = "N")]
    newest: Option<usize>,
}

impl Run for History {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let Self { tree, by, evidence, newest } = self;
        let is_everything = by.is_none() && newest.is_none();
        let entries = engine.call(twenty::Changes { tree, by, evidence, before: None, newest })?;
        if entries.is_empty() && is_everything {
            console.note("The tree is as it ships.")?;
        }
        console.table(&entries, |it| {
            [it.seq.to_string(), time::local(it.time), cell(&it.player), story(it)]
        })?;
        Ok(Exit::DONE)
    }
}

/// What happened, and then a line for each answer that it added.
fn story(entry: &HistoryEntry) -> String {
    let lesson = entry.game.filter(|_| entry.change == "learned");
    let round = lesson.map(|game| format!(", in {game}"));
    let guess = entry.guess.as_ref().map(|guess| format!(" after guessing “{guess}”"));
    let undone = if entry.undone { " [undone]" } else { "" };
    let thing = cell(&entry.thing);
    let line = |Testimony(question, answer): &_| format!("\n    {thing}: {question} — {answer}");
    let answers = String::from_iter(entry.answers.iter().map(line));
    format!("{}{}{}{undone}{answers}", entry.summary, cell(&round), cell(&guess))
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
    /// Also compare the votes that players' answers added
    #[arg(long)]
    evidence: bool,
}

impl Run for Diff {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let Self { tree, from, to, evidence } = self;
        console.table(&engine.call(twenty::Diff { tree, from, to, evidence })?, |difference| {
            match difference {
                Difference::Added(it) => ["+".into(), it.node.to_string(), it.text.to_string()],
                Difference::Removed(it) => ["-".into(), it.node.to_string(), it.text.to_string()],
                Difference::Reworded { from, node } => {
                    ["~".into(), node.node.to_string(), format!("{from} → {}", node.text)]
                }
                Difference::Rearranged => {
                    ["~".into(), String::new(), "the tree was rearranged".into()]
                }
                Difference::Voted { thing, question, yes, no } => {
                    let counts = [(yes, "yes"), (no, "no")].into_iter().filter(|it| *it.0 != 0);
                    let votes =
                        Vec::from_iter(counts.map(|(gain, word)| format!("{gain:+} {word}")));
                    ["*".into(), String::new(), format!("{thing}: {question} {}", votes.join(", "))]
                }
            }
        })?;
        Ok(Exit::DONE)
    }
}
