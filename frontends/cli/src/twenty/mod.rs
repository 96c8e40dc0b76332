//! `parlor twenty`. Commands of a line or two are here, and the others have a file each.

mod ask;
mod import;
mod merge;
mod play;
mod stats;
mod story;

use clap::Subcommand;
use parlor_core::{
    Handle, Name, Result, Text, counted,
    frontend::Exit,
    twenty::{self, formats::Format, picture::Style},
};

use crate::{
    args::{Run, examples},
    console::{Console, cell, refusal_with},
};

#[derive(Subcommand)]
pub(crate) enum Command {
    Play(play::Play),
    Ask(ask::Ask),
    Dispute(ask::Dispute),
    Scores(ask::Scores),
    /// List the trees
    #[command(after_help = examples(&["twenty list"]))]
    List,
    /// Start a tree that knows one thing
    #[command(after_help = examples(&["twenty new fruit apple"]))]
    New {
        /// The tree's name
        tree: Name,
        /// The thing
        thing: Text,
        /// What its rounds ask the player to think of, such as "a dog breed"
        #[arg(long, value_name = "TEXT")]
        about: Option<Text>,
    },
    /// Say what a tree's rounds ask the player to think of
    #[command(after_help = examples(&["twenty about fruit \"a fruit\""]))]
    About {
        /// The tree
        tree: Name,
        /// What follows "Think of"
        text: Text,
    },
    /// List a tree's things, with their other names
    #[command(after_help = examples(&["twenty things animals"]))]
    Things {
        /// The tree
        tree: Name,
    },
    Import(import::Import),
    /// Print a tree as a file
    #[command(after_help = examples(&["twenty export starter > starter.txt"]))]
    Export {
        /// The tree
        tree: Name,
        /// qa, qa-line, json, or csv for all its evidence
        #[arg(long, default_value = "qa")]
        format: Format,
    },
    /// Draw a tree
    #[command(after_help = examples(&["twenty show starter", "twenty show animals --format svg > animals.svg"]))]
    Show {
        /// The tree
        tree: Name,
        /// text, dot, mermaid or svg
        #[arg(long, default_value = "text")]
        format: Style,
        /// Start from this node: an id, or a text that only one node has
        #[arg(long, value_name = "NODE")]
        from: Option<String>,
        /// How many answers deep to draw [default: as deep as stays readable]
        #[arg(long, value_name = "N")]
        depth: Option<usize>,
    },
    Stats(stats::Stats),
    History(story::History),
    Teachers(story::Teachers),
    Blame(story::Blame),
    Diff(story::Diff),
    /// Find the nodes that hold a text
    #[command(after_help = examples(&["twenty find animals whale"]))]
    Find {
        /// The tree
        tree: Name,
        /// What to look for; letter case and accents do not count
        text: Text,
    },
    /// Give a question or a thing another text
    #[command(after_help = examples(&["twenty reword starter human person"]))]
    Reword {
        /// The tree
        tree: Name,
        /// An id, or a text that only one node has
        node: String,
        /// The new text
        text: Text,
        /// Reword every node that has the same text, and the evidence with them
        #[arg(long)]
        all: bool,
    },
    /// Remove a thing; its sibling takes the place of the question above them
    #[command(after_help = examples(&["twenty remove starter shark"]))]
    Remove {
        /// The tree
        tree: Name,
        /// An id, or a text that only one node has
        node: String,
    },
    Merge(merge::Merge),
    /// Make a tree shallower, as far as its evidence allows
    #[command(after_help = examples(&["twenty rebalance animals"]))]
    Rebalance {
        /// The tree
        tree: Name,
    },
}

impl Run for Command {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        match self {
            Self::Play(command) => return command.run(engine, console),
            Self::Ask(command) => return command.run(engine, console),
            Self::Dispute(command) => return command.run(engine, console),
            Self::Scores(command) => return command.run(engine, console),
            Self::Import(command) => return command.run(engine, console),
            Self::Merge(command) => return command.run(engine, console),
            Self::Stats(command) => return command.run(engine, console),
            Self::History(command) => return command.run(engine, console),
            Self::Teachers(command) => return command.run(engine, console),
            Self::Blame(command) => return command.run(engine, console),
            Self::Diff(command) => return command.run(engine, console),
            Self::List => console.listing(&engine.call(twenty::List)?, |it| {
                [
                    it.tree.to_string(),
                    counted(it.things, "thing"),
                    counted(it.questions, "question"),
                ]
            }),
            Self::New { tree, thing, about } => {
                console.changed(&engine.call(twenty::New { tree: tree.clone(), thing })?)?;
                import::describe(engine, tree, about)
            }
            Self::About { tree, text: about } => {
                console.changed(&engine.call(twenty::Describe { tree, about })?)
            }
            Self::Things { tree } => console.table(&engine.call(twenty::Things { tree })?, |it| {
                [it.thing.to_string(), it.also.join(", ")]
            }),
            Self::Export { tree, format } => {
                console.text(engine.call(twenty::Export { tree, format })?)
            }
            Self::Show { tree, format: style, from, depth } => {
                let picture = engine.call(twenty::Show { tree, style, from, depth });
                console.text(picture.map_err(refusal_with("too large", "give --depth or --from"))?)
            }
            Self::Find { tree, text } => {
                let found = engine.call(twenty::Find { tree, text })?;
                console.note_if_empty(&found, "No question or thing holds that text.")?;
                console.table(&found, |it| [it.info.node.to_string(), it.info.text.to_string()])
            }
            Self::Reword { tree, node, text, all } => {
                console.changed(&engine.call(twenty::Reword { tree, node, text, all })?)
            }
            Self::Remove { tree, node } => {
                console.changed(&engine.call(twenty::Remove { tree, node })?)
            }
            Self::Rebalance { tree } => {
                let done = engine.call(twenty::Rebalance { tree: tree.clone() })?;
                let event = done.changed.then(|| format!(" (event {})", done.seq));
                console.item(&done, |it| format!("{tree}: {}{}", it.summary, cell(&event)))
            }
        }
        .map(|()| Exit::DONE)
    }
}
