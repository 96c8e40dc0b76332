//! The passes over the deck, each of which answers every question about every thing.

use std::mem;

use super::{
    catalogue::Catalogue,
    source::{Line, Mistake, Source, items},
};

/// For each question and thing, the answer, or `None` where people would split.
pub(super) type Pass = Vec<Vec<Option<bool>>>;

/// Reads lines of `thing: tag ~tag -tag`. A file's `all:` line is where each of its things starts.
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

/// Reads `[tag]` headings, each above lines of `group, group: all, -thing, ~thing`.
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

/// A word, and the answer that its mark stands for.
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

/// What a pass leaves out would otherwise be answered with no throughout.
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
