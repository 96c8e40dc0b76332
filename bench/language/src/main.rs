//! Parlor beside lingua, whatlang and whichlang: accuracy, speed, start-up and memory, on Linux.
//!
//! Every contender is a process that answers each line of its input with a language's code.

mod accuracy;
mod contender;
mod corpus;
mod cost;
mod peers;

use std::{env, path::Path};

use anyhow::{Result, bail};

use crate::{contender::Contender, corpus::Corpus};

const FIVE: [&str; 5] = ["de", "en", "es", "fr", "it"];
const USAGE: &str = "usage: language-bench PARLOR TEXTS [five]
  PARLOR  the parlor binary
  TEXTS   a folder that samples.py wrote
  five    leave out the comparison on every language in TEXTS";

fn main() -> Result<()> {
    let args = Vec::from_iter(env::args().skip(1));
    match Vec::from_iter(args.iter().map(String::as_str))[..] {
        [peers::SERVE, peer, codes] => peers::serve(peer, codes),
        [parlor, texts] => compare(parlor.as_ref(), texts.as_ref(), true),
        [parlor, texts, "five"] => compare(parlor.as_ref(), texts.as_ref(), false),
        _ => bail!(USAGE),
    }
}

fn compare(parlor: &Path, texts: &Path, on_all: bool) -> Result<()> {
    let (corpus, home) = (Corpus::read(texts)?, tempfile::tempdir()?);
    let all = corpus.codes();
    for codes in [&FIVE[..]].into_iter().chain(on_all.then_some(&all[..])) {
        println!("## {} languages\n", codes.len());
        let mut contenders = Contender::all(parlor, home.path(), codes)?;
        contenders.retain(|it| codes == FIVE || !it.name.ends_with("--classic"));
        accuracy::report(&contenders, &corpus, codes)?;
        cost::report(&contenders, &corpus.sentences(codes))?;
    }
    Ok(())
}

/// Prints a Markdown table.
fn table(heading: &[&str], rows: impl IntoIterator<Item = Result<Vec<String>>>) -> Result<()> {
    println!("| {} |\n|{}", heading.join(" | "), "---|".repeat(heading.len()));
    for row in rows {
        println!("| {} |", row?.join(" | "));
    }
    println!();
    Ok(())
}
