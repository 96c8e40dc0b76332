//! `parlor lang`. Commands of a line or two are here, and the others have a file each.

mod answers;
mod column;
mod explain;
mod files;
mod grid;
mod identify;
mod json;
mod learn;
mod lines;
mod model;
mod parallel;
mod play;
mod records;
mod rows;

use clap::Subcommand;
use parlor_core::{
    Handle, Name, Result, counted,
    frontend::Exit,
    lang::{self, LanguageInfo},
};
use serde_json::json;

use crate::{
    args::{Run, examples},
    console::{Console, cell},
};

#[derive(Subcommand)]
pub(crate) enum Command {
    Identify(identify::Identify),
    Play(play::Play),
    Learn(learn::Learn),
    /// Show a language's first-order model
    #[command(after_help = examples(&["lang model fr"]))]
    Model {
        /// The language
        language: Name,
    },
    /// List the languages in use
    #[command(after_help = examples(&["lang list"]))]
    List,
    /// List the languages that come with parlor, and credit their sources
    #[command(after_help = examples(&["lang shipped"]))]
    Shipped,
    /// Put shipped languages to use, which gives them a head start
    #[command(after_help = examples(&["lang add pt nl"]))]
    Add {
        /// Their codes or names, from `parlor lang shipped`
        #[arg(required = true, value_name = "CODE", value_delimiter = ',')]
        codes: Vec<Name>,
    },
    /// Take a language out of use, with all that it has learned
    #[command(after_help = examples(&["lang forget it"]))]
    Forget {
        /// The language
        language: Name,
    },
}

impl Run for Command {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        match self {
            Self::Identify(command) => return command.run(engine, console),
            Self::Play(command) => return command.run(engine, console),
            Self::Learn(command) => return command.run(engine, console),
            Self::Model { language } => {
                console.item(&engine.call(lang::Chain { language })?, model::table)
            }
            Self::List => console.listing(&engine.call(lang::List)?, described),
            Self::Shipped => show_shipped(console),
            Self::Add { codes } => match &engine.call(lang::Add { codes })?[..] {
                [] => console.note("Nothing to add: already in use."),
                changes => changes.iter().try_for_each(|change| console.changed(change)),
            },
            Self::Forget { language } => console.changed(&engine.call(lang::Forget { language })?),
        }
        .map(|()| Exit::DONE)
    }
}

fn described(info: &LanguageInfo) -> [String; 3] {
    let sources = [
        info.shipped.then(|| "shipped".to_owned()),
        (info.lessons > 0).then(|| counted(info.lessons, "lesson")),
        info.too_little_text.then(|| "too little text to compete".to_owned()),
    ];
    let sources = Vec::from_iter(sources.into_iter().flatten()).join(", ");
    [info.language.to_string(), cell(&info.name), sources]
}

fn show_shipped(console: &mut Console) -> Result<()> {
    console.table(lang::shipped(), |it| [it.code.to_owned(), it.name.to_owned()])?;
    console.item(&json!({ "credit": lang::CREDIT }), |_| format!("\n{}", lang::CREDIT.trim_end()))
}
