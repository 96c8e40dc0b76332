//! `parlor twenty merge`.

use std::path::PathBuf;

use clap::Args;
use parlor_core::{
    Error, Handle, Name, Result,
    frontend::Exit,
    input::Decoding,
    twenty::{self, Answer, Fact, Lack, Merging, Other},
};
use serde_json::json;

use super::import::FileArgs;
use crate::{
    args::{Run, examples},
    console::Console,
    typed::Typed,
};

/// Bring another tree's things and evidence into a tree, asking for the answers that it lacks
#[derive(Args)]
#[command(after_help = examples(&["twenty merge mine yours", "twenty merge starter pets.txt"]))]
pub(crate) struct Merge {
    /// The tree that changes
    tree: Name,
    /// Another tree, or a tree file
    other: PathBuf,
    #[command(flatten)]
    reading: FileArgs,
}

impl Merge {
    /// A tree's name comes before a file's, which can be written as `./NAME`.
    fn other(&self, engine: &Handle) -> Result<Other> {
        let mut trees = engine.call(twenty::List)?.items.into_iter().map(|it| it.tree);
        match trees.find(|tree| self.other.as_os_str() == &**tree) {
            Some(tree) => Ok(Other::Tree(tree)),
            None if self.other.exists() => self.reading.read(&self.other).map(Other::Source),
            None => {
                Err(Error::NotFound(format!("there is no tree or file named {:?}", self.other)))
            }
        }
    }
}

impl Run for Merge {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let mut merge =
            twenty::Merge { other: self.other(engine)?, tree: self.tree, answers: Vec::new() };
        let mut typed = Typed::new(Decoding::default());
        loop {
            let Merging { questions, change } = engine.call(merge.clone())?;
            if let Some(change) = change {
                return console.changed(&change).map(|()| Exit::DONE);
            }
            if merge.answers.is_empty() {
                console.note(
                    "Some answers are lacking. After ?, parlor will ask after the thing by name.",
                )?;
            }
            for lack in questions {
                merge.answers.push(ask(&mut typed, console, lack)?);
            }
        }
    }
}

fn ask(typed: &mut Typed, console: &mut Console, Lack { thing, text }: Lack) -> Result<Fact> {
    let prompt = json!({ "prompt": "question", "thing": thing, "text": text });
    while let Some(reply) = typed.ask(console, &prompt, &format!("{thing}: {text} [y/n/?]"))? {
        if let Some(answer) = Answer::parse(&reply) {
            return Ok(Fact { thing, text, answer });
        }
        let remark = "Answer y, n, or ? if you don't know.";
        console.item(&json!({ "text": remark }), |_| remark)?;
    }
    Err(Error::Refused("the input ended before the last answer, so nothing was merged".into()))
}
