//! An identifier as a command.

use std::{
    env,
    fs::File,
    io::{Seek, Write},
    path::{Path, PathBuf},
    process::Command,
};

use anyhow::{Result, ensure};

use crate::peers;

pub struct Contender {
    pub name: String,
    program: PathBuf,
    args: Vec<String>,
    /// Stands in for the user's home folder, so that no log of theirs is read.
    home: PathBuf,
}

impl Contender {
    /// Parlor with default settings comes first, and whichlang last.
    pub fn all(parlor: &Path, home: &Path, codes: &[&str]) -> Result<Vec<Self>> {
        let (codes, this) = (codes.join(","), env::current_exe()?);
        let new = |name: &str, program: &Path, args: String| Self {
            name: name.trim().into(),
            program: program.into(),
            args: args.split_whitespace().map(String::from).collect(),
            home: home.into(),
        };
        let parlors = ["", "--closest", "--classic"].map(|flag| {
            new(
                &format!("parlor {flag}"),
                parlor,
                format!("lang identify --lines --only {codes} {flag}"),
            )
        });
        let peers =
            peers::NAMES.map(|name| new(name, &this, format!("{} {name} {codes}", peers::SERVE)));
        Ok(parlors.into_iter().chain(peers).collect())
    }

    pub fn command(&self) -> Command {
        let mut command = Command::new(&self.program);
        command.args(&self.args).env_clear().env("HOME", &self.home);
        command
    }

    /// A line for each of `lines`.
    pub fn answers(&self, lines: &str, flags: &[&str]) -> Result<String> {
        let output = self.command().args(flags).stdin(file_of(lines)?).output()?;
        ensure!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let answers = String::from_utf8(output.stdout)?;
        ensure!(answers.lines().count() == lines.lines().count(), "{} lost count", self.name);
        Ok(answers)
    }
}

pub fn file_of(text: &str) -> Result<File> {
    let mut file = tempfile::tempfile()?;
    file.write_all(text.as_bytes())?;
    file.rewind()?;
    Ok(file)
}
