//! Reads the labelling passes over the deck, each of which answers every question about every
//! thing.
//!
//! A pass lists only its yeses, and all that it leaves out is no. `~` before a word means that
//! people would disagree, and `-` turns an earlier yes back to no. A pass is written either thing
//! by thing or question by question.

use std::mem;

use super::{
    catalogue::Catalogue,
    source::{Line, Mistake, Source, items},
};

/// The answers, indexed by question and then by thing. `None` means that people would disagree.
pub(super) type Pass = Vec<Vec<Option<bool>>>;

/// Reads a pass with a line per thing, such as `dog: fur ~big -wild`. A line `all: TAGS` gives the
/// defaults for the things that follow it in its file.
pub(super) fn read_by_thing(catalogue: &Catalogue, sources: &[Source]) -> Result<Pass, Mistake> {
    let mut pass = all_no(catalogue);
    let mut is_listed = vec![false; catalogue.things.len()];
    for source in sources {
        let mut shared = Vec::new();
        for line in source.lines() {
            let (name, tags) = line.sides()?;
            let answers = tags.split_ascii_whitespace().map(marked);
            let answers = answers.map(|(tag, answer)| Ok((catalogue.question(line, tag)?, answer)));
            let answers = answers.collect::<Result<Vec<_>, _>>()?;
            if name == "all" {
                shared = answers;
                continue;
            }
            let thing = catalogue.thing(line, name)?;
            list_once(line, &mut is_listed[thing])?;
            for &(question, answer) in shared.iter().chain(&answers) {
                pass[question][thing] = answer;
            }
        }
    }
    expect_all(catalogue.things.iter().map(|thing| thing.line), &is_listed, sources)?;
    Ok(pass)
}

/// Reads a pass with a `[tag]` heading per question. Each line beneath it answers for some groups,
/// as in `pets, farm: all, -goldfish, ~pig`.
pub(super) fn read_by_question(catalogue: &Catalogue, sources: &[Source]) -> Result<Pass, Mistake> {
    let mut pass = all_no(catalogue);
    let mut is_listed = vec![false; catalogue.questions.len()];
    for source in sources {
        let mut heading = None;
        for line in source.lines() {
            if let Some((tag, _)) = line.heading() {
                let question = catalogue.question(line, tag)?;
                list_once(line, &mut is_listed[question])?;
                heading = Some(question);
            } else {
                let question = heading.ok_or_else(|| line.mistake("no [tag] above"))?;
                read_groups(catalogue, line, &mut pass[question])?;
            }
        }
    }
    expect_all(catalogue.questions.iter().map(|question| question.line), &is_listed, sources)?;
    Ok(pass)
}

fn read_groups(
    catalogue: &Catalogue,
    line: Line,
    column: &mut [Option<bool>],
) -> Result<(), Mistake> {
    let (groups, names) = line.sides()?;
    let groups = items(groups).map(|group| catalogue.group(line, group));
    let groups = groups.collect::<Result<Vec<_>, _>>()?;
    for (name, answer) in items(names).map(marked) {
        if name == "all" {
            groups.iter().for_each(|things| column[things.clone()].fill(answer));
            continue;
        }
        let thing = catalogue.thing(line, name)?;
        if !groups.iter().any(|things| things.contains(&thing)) {
            return Err(line.mistake(format!("“{name}” is in another group")));
        }
        column[thing] = answer;
    }
    Ok(())
}

fn all_no(catalogue: &Catalogue) -> Pass {
    vec![vec![Some(false); catalogue.things.len()]; catalogue.questions.len()]
}

/// Takes the `~` or `-` off a word, and returns the word with the answer that the mark stands for.
fn marked(word: &str) -> (&str, Option<bool>) {
    match word.split_at_checked(1) {
        Some(("~", rest)) => (rest, None),
        Some(("-", rest)) => (rest, Some(false)),
        _ => (word, Some(true)),
    }
}

fn list_once(line: Line, is_listed: &mut bool) -> Result<(), Mistake> {
    if mem::replace(is_listed, true) { Err(line.mistake("this is listed twice")) } else { Ok(()) }
}

/// Fails at the first thing or question that the pass does not list. It would otherwise silently
/// get no for every answer.
fn expect_all<'a>(
    lines: impl Iterator<Item = Line<'a>>,
    is_listed: &[bool],
    sources: &[Source],
) -> Result<(), Mistake> {
    let Some((line, _)) = lines.zip(is_listed).find(|(_, is_listed)| !**is_listed) else {
        return Ok(());
    };
    let folder = sources.first().and_then(|source| source.path.parent());
    Err(line
        .mistake(format!("this is missing from {}", folder.unwrap_or("a pass".as_ref()).display())))
}
