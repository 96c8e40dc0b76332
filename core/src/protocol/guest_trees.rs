//! The commands of Twenty Questions as they run for a guest, where the right and the veil alone do
//! not settle what they may reach or see.

use super::{Fault, Visit};
use crate::{
    Changed, Command, Error, Listing, Name,
    room::{ensure_free_tree_name, ensure_typed},
    twenty::{
        self, Changes, Choice, Describe, Export, Find, Found, HistoryEntry, Import, List, New,
        ReplyToStep, Resume, Reword, Said, Settings, Source, Start, Step, TreeSummary,
        UsualSettings,
    },
};

const MAX_TREES: usize = 5;
/// Counting those whose planting is undone, since their names stay taken.
const MAX_TREES_EVER: usize = 20;
const MAX_IMPORTED_THINGS: usize = 1_000;
const MAX_CHANGES_IN_A_REPLY: usize = 500;

type Outcome<T> = Result<T, Fault>;

pub(crate) fn start(start: Start, visit: &Visit) -> Outcome<Step> {
    visit.call(Start { tree: Some(visit.tree_or_offered(start.tree)?), ..start })
}

pub(crate) fn usual(usual: UsualSettings, visit: &Visit) -> Outcome<Settings> {
    visit.call(UsualSettings { tree: Some(visit.tree_or_offered(usual.tree)?) })
}

pub(crate) fn reply(reply: ReplyToStep, visit: &Visit) -> Outcome<Step> {
    if let Said::Line(text) | Said::Choice(Choice::Thing(text) | Choice::Question(text)) =
        &reply.said
    {
        ensure_typed(text)?;
    }
    visit.call(reply)
}

/// A round resumes on its tree as it was, whose opening the host may have changed since.
pub(crate) fn resume(resume: Resume, visit: &Visit) -> Outcome<Step> {
    let step = visit.call(resume)?;
    let name = step.tree.clone();
    let tree = visit.present().read(move |view| twenty::tree_if_known(view, &name))?;
    Ok(Step { opening: twenty::opening(&tree.unwrap_or_default().about()), ..step })
}

pub(crate) fn list(list: List, visit: &Visit) -> Outcome<Listing<TreeSummary>> {
    let mut items = visit.present().call(list)?.items;
    items.retain(|it| visit.room.shows(&it.tree));
    Ok(Listing { items, damage: Vec::new() })
}

pub(crate) fn history(changes: Changes, visit: &Visit) -> Outcome<Vec<HistoryEntry>> {
    let newest = changes.newest.unwrap_or(usize::MAX).min(MAX_CHANGES_IN_A_REPLY);
    let page = Changes { newest: Some(newest), ..changes };
    Ok(page.for_guest(&visit.engine, visit.present(), visit.present().player())?)
}

/// Even a covered match would tell what the hidden text was.
pub(crate) fn find(find: Find, visit: &Visit) -> Outcome<Vec<Found>> {
    let mut found = visit.call(find)?;
    found.retain(|it| !visit.veil.hides(&it.info.text));
    Ok(found)
}

/// For a reply that the veil cannot cover, such as a picture. It may show the past only as far back
/// as the last time that something was taken away.
pub(crate) fn unless_veiled<C: Command>(command: C, visit: &Visit) -> Outcome<C::Reply> {
    if visit.engine.is_pinned() && visit.veil.hides_texts_after(visit.engine.head()?) {
        return Err(Fault::forbidden("part of the tree at that moment has since been taken away"));
    }
    visit.call(command)
}

pub(crate) fn export(export: Export, visit: &Visit) -> Outcome<String> {
    if visit.room.owner(&export.tree).is_some() && !visit.owns(&export.tree) {
        return Err(Fault::forbidden("only its owner and the host may download this tree"));
    }
    unless_veiled(export, visit)
}

pub(crate) fn new(new: New, visit: &Visit) -> Outcome<Changed> {
    ensure_typed(&new.thing)?;
    ensure_may_plant(&new.tree, visit)?;
    visit.call(new)
}

pub(crate) fn import(import: Import, visit: &Visit) -> Outcome<Changed> {
    let (things, texts) = match &import.source {
        Source::Outline(outline) => {
            let texts = Vec::from_iter(outline.entries().iter().map(|entry| entry.text()));
            (texts.len().div_ceil(2), texts)
        }
        Source::Tables(tables) => {
            let things = tables.iter().flat_map(|it| &it.rows).map(|row| &row.thing);
            let questions = tables.iter().flat_map(|it| &it.questions);
            (things.clone().count(), things.chain(questions).collect())
        }
    };
    texts.into_iter().try_for_each(|text| ensure_typed(text))?;
    if things > MAX_IMPORTED_THINGS {
        let rule = format!("a guest’s tree starts with at most {MAX_IMPORTED_THINGS} things");
        return Err(Fault::forbidden(rule));
    }
    let is_own = visit.owns(&import.tree);
    if import.replace && !is_own && is_known(&import.tree, visit)? {
        return Err(Fault::forbidden("only its owner and the host may replace a tree"));
    }
    ensure_may_plant(&import.tree, visit)?;
    // Without `replace`, the write itself fails if a classmate has just taken the name.
    visit.call(Import { replace: import.replace && is_own, ..import })
}

fn ensure_may_plant(tree: &Name, visit: &Visit) -> Outcome<()> {
    if !visit.room.allows_own_trees() {
        return Err(Fault::forbidden("the host has turned guests’ trees off"));
    }
    let is_own = visit.owns(tree);
    if !visit.room.shows(tree) || (!is_own && is_known(tree, visit)?) {
        return Err(Error::Refused("that name is taken; choose another".into()).into());
    }
    let mut others = visit.present().call(List)?.items;
    others.retain(|it| it.tree != *tree && visit.owns(&it.tree) && visit.room.shows(&it.tree));
    if others.len() >= MAX_TREES || (!is_own && visit.own_trees().len() >= MAX_TREES_EVER) {
        let rule = format!("a guest has at most {MAX_TREES} trees; replace one of yours");
        return Err(Fault::forbidden(rule));
    }
    Ok(ensure_free_tree_name(visit.present(), tree)?)
}

fn is_known(tree: &Name, visit: &Visit) -> Outcome<bool> {
    let name = tree.clone();
    Ok(visit.present().read(move |view| twenty::tree_if_known(view, &name))?.is_some())
}

pub(crate) fn describe(describe: Describe, visit: &Visit) -> Outcome<Changed> {
    ensure_typed(&describe.about)?;
    visit.call(describe)
}

pub(crate) fn reword(reword: Reword, visit: &Visit) -> Outcome<Changed> {
    ensure_typed(&reword.text)?;
    visit.call(reword)
}
