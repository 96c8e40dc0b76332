//! What parlor prints about itself: shell completions, manual pages and licences.

use std::{
    any::TypeId,
    fs, io,
    path::{Path, PathBuf},
};

use clap::{Arg, Subcommand, ValueHint, builder::PossibleValuesParser};
use clap_complete::Shell;
use clap_mangen::Man;
use jiff::Timestamp;
use parlor_core::{
    Clock, Error, GameKind, Result,
    frontend::Exit,
    snake::PilotKind,
    twenty::{formats::Format, picture::Style},
};

use crate::{args::examples, console::Console};

/// Written by `scripts/notices.py`.
const NOTICES: &str = include_str!("../NOTICES.txt");

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Print a shell's completion script
    #[command(after_help = examples(&["completions bash > ~/.local/share/bash-completion/completions/parlor"]))]
    Completions {
        /// The shell
        shell: Shell,
    },
    /// Print the manual page
    #[command(after_help = examples(&["man | man -l -", "man --into ~/.local/share/man/man1"]))]
    Man {
        /// Write a page per command into this folder instead
        #[arg(long, value_name = "FOLDER")]
        into: Option<PathBuf>,
    },
    /// Print the licences of parlor and of all that is built into it
    #[command(alias = "licences", after_help = examples(&["licenses"]))]
    Licenses,
}

impl Command {
    pub(crate) fn run(
        self,
        grammar: clap::Command,
        clock: Clock,
        console: &mut Console,
    ) -> Result<Exit> {
        let now = Timestamp::from_millisecond(clock.now_ms()).unwrap_or_default();
        let today = now.strftime("%F").to_string();
        match self {
            Self::Completions { shell } => {
                // The generator panics on a closed pipe, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut with_choices(grammar), "parlor", &mut script);
                console.text(String::from_utf8_lossy(&script))?;
            }
            Self::Man { into: None } => {
                let mut text = Vec::new();
                page(grammar, &today).render(&mut text)?;
                console.text(String::from_utf8_lossy(&text))?;
            }
            Self::Man { into: Some(folder) } => {
                let mut grammar = grammar.disable_help_subcommand(true);
                grammar.build();
                fs::create_dir_all(&folder)
                    .and_then(|()| write_pages(&grammar, &today, &folder))
                    .map_err(|cause| Error::in_file(&folder, cause))?;
            }
            Self::Licenses => console.text(NOTICES)?,
        }
        Ok(Exit::DONE)
    }
}

/// No field of the title line may be empty, or the next would take its place.
fn page(command: clap::Command, date: &str) -> Man {
    let source = concat!("parlor ", env!("CARGO_PKG_VERSION"));
    Man::new(command).date(date).source(source).manual("Parlor Manual")
}

fn write_pages(command: &clap::Command, date: &str, folder: &Path) -> io::Result<()> {
    page(command.clone(), date).generate_to(folder)?;
    command.get_subcommands().try_for_each(|command| write_pages(command, date, folder))
}

/// Core's types parse themselves, so clap has to be told what a shell may offer for them.
fn with_choices(command: clap::Command) -> clap::Command {
    let formats: &[Format] =
        if command.get_name() == "export" { &Format::WRITABLE } else { Format::ALL };
    let choices = [
        words(formats),
        words(&Style::ALL),
        words(&GameKind::ALL),
        words(&[PilotKind::Best, PilotKind::Cycle]),
    ];
    let complete = |arg: Arg| {
        let parsed = arg.get_value_parser().type_id();
        match choices.iter().find(|(kind, _)| parsed == *kind) {
            Some((_, words)) => arg.value_parser(PossibleValuesParser::new(words)),
            // Without a hint, shells offer file names.
            None if is_word(&arg) => arg.value_hint(ValueHint::Other),
            None => arg,
        }
    };
    command.mut_args(complete).mut_subcommands(with_choices)
}

fn words<T: ToString + 'static>(values: &[T]) -> (TypeId, Vec<String>) {
    (TypeId::of::<T>(), values.iter().map(T::to_string).collect())
}

/// Whether it takes a value that is no file.
fn is_word(arg: &Arg) -> bool {
    let names_a_file =
        arg.get_value_names().is_some_and(|names| names.iter().any(|it| it == "FILE"));
    arg.get_action().takes_values() && arg.get_value_hint() == ValueHint::Unknown && !names_a_file
}
