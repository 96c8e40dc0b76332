//! `parlor lang`. Commands of a line or two are here, and the others have a file each.

mod identify;
mod learn;
mod play;

use clap::Subcommand;
use parlor_core::{Handle, Name, Result, frontend::Exit, lang};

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
    /// Put shipped languages to use
    #[command(after_help = examples(&["lang add pt nl"]))]
    Add {
        /// Their codes
        #[arg(required = true, value_name = "CODE")]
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
                console.item(&engine.call(lang::Chain { language })?, |chain| format!("{chain:?}"))
            }
            Self::List => console
                .listing(&engine.call(lang::List)?, |it| [it.language.to_string(), cell(&it.name)]),
            Self::Add { codes } => {
                engine.call(lang::Add { codes })?.iter().try_for_each(|it| console.changed(it))
            }
            Self::Forget { language } => console.changed(&engine.call(lang::Forget { language })?),
        }
        .map(|()| Exit::DONE)
    }
}
