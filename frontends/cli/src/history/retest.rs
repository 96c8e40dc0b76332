//! `parlor retest`, which makes exports into tests.

use std::path::PathBuf;

use clap::Args;
use parlor_core::{Error, Handle, Result, frontend::Exit, testkit::Scenario};
use serde::Serialize;

use crate::{
    args::{DecodingArgs, Run, examples},
    console::Console,
    progress,
};

/// Play exports again under the present rules, and check that they come out the same
#[derive(Args)]
#[command(after_help = examples(&["retest bug.jsonl"]))]
pub(crate) struct Retest {
    /// Exports of a log or of one game. Your own log is not used
    #[arg(required = true, value_name = "FILE")]
    files: Vec<PathBuf>,
    #[command(flatten)]
    decoding: DecodingArgs,
}

#[derive(Serialize)]
struct Verdict {
    file: String,
    ok: bool,
    /// The first difference, or why the file cannot be read.
    problem: Option<String>,
}

impl Run for Retest {
    fn run(self, _: &Handle, console: &mut Console) -> Result<Exit> {
        progress::begin("Retesting");
        let mut problems = Vec::new();
        for file in &self.files {
            let problem = Scenario::reissue_decoded(file, self.decoding.into()).err();
            let problem = problem.map(|error| error.to_string());
            let verdict =
                Verdict { file: file.display().to_string(), ok: problem.is_none(), problem };
            console.item(&verdict, |it| {
                format!("{:6}  {}", if it.ok { "ok" } else { "FAILED" }, it.file)
            })?;
            problems.extend(verdict.problem);
        }
        if problems.is_empty() {
            Ok(Exit::DONE)
        } else {
            Err(Error::Refused(problems.join("\nparlor: ")))
        }
    }
}
