//! Shell completions and manual pages.

use std::path::PathBuf;

use clap::Subcommand;
use clap_complete::Shell;
use parlor_core::{Error, Result, frontend::Exit};

use crate::{args::examples, console::Console};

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
}

impl Command {
    pub(crate) fn run(self, mut grammar: clap::Command, console: &mut Console) -> Result<Exit> {
        match self {
            Self::Completions { shell } => {
                // The generator panics on a closed pipe, so it writes to memory.
                let mut script = Vec::new();
                clap_complete::generate(shell, &mut grammar, "parlor", &mut script);
                console.text(String::from_utf8_lossy(&script))?;
            }
            Self::Man { into: None } => {
                let mut page = Vec::new();
                clap_mangen::Man::new(grammar).render(&mut page)?;
                console.text(String::from_utf8_lossy(&page))?;
            }
            Self::Man { into: Some(folder) } => std::fs::create_dir_all(&folder)
                .and_then(|()| clap_mangen::generate_to(grammar, &folder))
                .map_err(|cause| Error::in_file(&folder, cause))?,
        }
        Ok(Exit::DONE)
    }
}
