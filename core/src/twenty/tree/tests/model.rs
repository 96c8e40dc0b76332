//! Random histories of every kind of change and reversal, held to a model of what should remain.
//!
//! The model knows only which changes are in force. It says which things the tree must have, under
//! whose names, and which reversals may be refused. `PROPTEST_CASES` sets the number of histories.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{collection::vec, prelude::*, sample::Index};

use super::class::{Class, VANDAL, name, number, truth};
use crate::{
    Error, Handle, Result, Seq,
    history::{self, Reversed, Undo, Verify},
    testkit::Scenario,
    twenty::{Describe, History, Import, Mode, NodeInfo, Outline, Rebalance, Source},
};

const FIRST: u32 = 5000;
const PLAYERS: [&str; 4] = ["ann", "ben", "cy", VANDAL];

#[derive(Debug, Clone, Copy)]
enum Deed {
    Teach,
    Play,
    Remove,
    Reword,
    Describe,
    Rebalance,
    Merge,
    Replace,
    /// Undoes a change, or redoes it if it is undone.
    Reverse,
    Retract,
}

/// What a change does to the tree's things. The vandal's junk counts as a thing too.
enum Effect {
    Plants(u32),
    /// Each thing with its teacher.
    Adds(Vec<(u32, Option<&'static str>)>),
    Removes(u32),
    Nothing,
    /// Whose work it takes back, and which changes that undid.
    Retracts(&'static str, Vec<Seq>),
}

struct Change {
    author: &'static str,
    effect: Effect,
    is_in_force: bool,
}

struct Model {
    class: Class,
    changes: BTreeMap<Seq, Change>,
    /// For each change that a retraction undid last, that retraction.
    holders: BTreeMap<Seq, Seq>,
    used: BTreeSet<u32>,
    /// Whether the vandal's lies or junk may be in the tree, so that things may be misfiled.
    is_spoiled: bool,
    has_met_vandal: bool,
}

/// The number of a thing, which junk keeps as its last word.
fn identity(leaf: &NodeInfo) -> u32 {
    number(leaf.text.trim_start_matches("junk ")).unwrap()
}

impl Model {
    fn new() -> Self {
        let planting = Change { author: "", effect: Effect::Plants(FIRST), is_in_force: true };
        let changes = [(Seq(1), planting)].into();
        Self {
            class: Class::new(FIRST),
            changes,
            holders: BTreeMap::new(),
            used: [FIRST].into(),
            is_spoiled: false,
            has_met_vandal: false,
        }
    }

    fn in_force(&self) -> impl DoubleEndedIterator<Item = (Seq, &Change)> {
        self.changes.iter().filter(|it| it.1.is_in_force).map(|(&seq, change)| (seq, change))
    }

    /// The newest planting in force that is not by `except`.
    fn planted(&self, except: Option<&str>) -> Seq {
        let mut plantings = self.in_force().filter(|it| matches!(it.1.effect, Effect::Plants(_)));
        plantings.rfind(|it| Some(it.1.author) != except).map(|it| it.0).unwrap_or_default()
    }

    fn things(&self) -> BTreeMap<u32, Option<&'static str>> {
        let mut things = BTreeMap::new();
        let planted = self.planted(None);
        for (seq, change) in self.in_force().filter(|it| it.0 >= planted) {
            match &change.effect {
                Effect::Plants(thing) => _ = things.insert(*thing, None),
                Effect::Removes(thing) => _ = things.remove(thing),
                // A merge may bring in the work of a player who is retracted later.
                Effect::Adds(more) => {
                    things.extend(more.iter().copied().filter(|&(_, teacher)| {
                        teacher == Some(change.author) || !self.is_retracted_after(seq, teacher)
                    }))
                }
                Effect::Nothing | Effect::Retracts(..) => {}
            }
        }
        things
    }

    fn is_retracted_after(&self, seq: Seq, player: Option<&str>) -> bool {
        let mut later = self.in_force().filter(|it| it.0 > seq);
        later.any(|it| matches!(it.1.effect, Effect::Retracts(of, _) if Some(of) == player))
    }

    fn fresh(&mut self, pick: &Index) -> u32 {
        (pick.index(9000) as u32 + 1000..).find(|&it| self.used.insert(it)).unwrap()
    }

    fn act(&mut self, deed: Deed, player: &'static str, pick: &Index) -> Result<()> {
        let shape = self.class.shape();
        let leaves = Vec::from_iter(shape.iter().filter(|it| !it.is_question));
        let fresh = self.fresh(pick);
        let class = &self.class;
        let engine = class.player(player);
        let tree = class.tree.clone();
        let is_vandal = player == VANDAL;
        let (seq, effect) = match deed {
            Deed::Reverse => return self.reverse(pick),
            _ if shape.is_empty() => return Ok(()),
            Deed::Retract => return self.retract(player),
            Deed::Teach => {
                let seq = if is_vandal { class.spoil(fresh) } else { class.teach(player, fresh) };
                (seq, Effect::Adds(vec![(fresh, Some(player))]))
            }
            Deed::Play => {
                let leaf = pick.get(&leaves);
                let answer = |question: &str| truth(identity(leaf), question) != is_vandal;
                class.play(
                    (player, "class", Mode::Forgiving),
                    &leaf.text,
                    answer,
                    |_| unreachable!(),
                );
                self.is_spoiled |= is_vandal;
                return Ok(());
            }
            Deed::Remove if leaves.len() == 1 => return Ok(()),
            Deed::Remove => {
                let leaf = pick.get(&leaves);
                (
                    class.remove(player, &format!("#{}", leaf.node))?.seq,
                    Effect::Removes(identity(leaf)),
                )
            }
            Deed::Reword => {
                let node = pick.get(&shape);
                let Some(text) = reworded(node, is_vandal, fresh) else { return Ok(()) };
                (class.reword(player, &format!("#{}", node.node), &text)?.seq, Effect::Nothing)
            }
            Deed::Describe => {
                (engine.call(Describe { tree, about: "a number".parse()? })?.seq, Effect::Nothing)
            }
            Deed::Rebalance => match engine.call(Rebalance { tree })? {
                done if done.changed => (done.seq, Effect::Nothing),
                _ => return Ok(()),
            },
            Deed::Replace => {
                let text = if is_vandal { format!("junk {fresh}") } else { fresh.to_string() };
                let source = Source::Outline(Outline::leaf(text.parse()?));
                (engine.call(Import { tree, source, replace: true })?.seq, Effect::Plants(fresh))
            }
            Deed::Merge => self.merge(player, fresh, pick),
        };
        self.is_spoiled |= is_vandal;
        self.changes.insert(seq, Change { author: player, effect, is_in_force: true });
        Ok(())
    }

    fn merge(&mut self, player: &'static str, first: u32, pick: &Index) -> (Seq, Effect) {
        let other = format!("other {first}");
        self.class.plant(&other, first);
        let mut things = vec![(first, None)];
        for teacher in [PLAYERS[pick.index(4)], "ben"] {
            let thing = self.fresh(pick);
            match teacher {
                VANDAL => self.class.spoil_in(&other, thing),
                _ => self.class.teach_in(&other, teacher, thing),
            };
            self.is_spoiled |= teacher == VANDAL;
            things.push((thing, Some(teacher)));
        }
        (self.class.merge(&self.class.player(player), &other).0.seq, Effect::Adds(things))
    }

    fn reverse(&mut self, pick: &Index) -> Result<()> {
        let seq = *pick.get(&Vec::from_iter(self.changes.keys().copied()));
        let change = &self.changes[&seq];
        // To a person, a retraction is an undo, which redo ends.
        let is_undo = change.is_in_force != matches!(change.effect, Effect::Retracts(..));
        let give = |is_undo| if is_undo { self.class.undo(seq) } else { self.class.redo(seq) };
        let planted = self.planted(None);
        let outcome =
            there_and_back(&self.class, || give(is_undo), || give(!is_undo), || give(is_undo));
        if let Err(Error::Refused(cause)) = &outcome
            && seq < planted
        {
            assert!(cause.ends_with(&format!("undo {planted} first")), "{cause}");
            return Ok(());
        }
        outcome?;
        // Whatever comes back may be the vandal's work, or hold a merge that brought some in.
        self.is_spoiled |= change.author == VANDAL
            || matches!(change.effect, Effect::Retracts(..) | Effect::Adds(_) if !is_undo && self.has_met_vandal);
        self.toggle(seq);
        Ok(())
    }

    fn retract(&mut self, player: &'static str) -> Result<()> {
        let planted = self.planted(Some(player));
        let theirs = self.in_force().filter(|it| it.0 > planted && it.1.author == player);
        let theirs = Vec::from_iter(theirs.map(|it| it.0));
        let class = &self.class;
        let undo =
            Undo { by: Some(name(player)), tree: Some(class.tree.clone()), ..Undo::default() };
        let give = || class.engine().call(undo.clone());
        match there_and_back(class, give, || class.redo(None), give) {
            Err(Error::Refused(_)) if theirs.is_empty() => {}
            outcome => {
                let seq = outcome?[0].seq;
                let effect = Effect::Retracts(player, theirs);
                self.changes.insert(seq, Change { author: "", effect, is_in_force: false });
                self.toggle(seq);
            }
        }
        self.is_spoiled &= player != VANDAL;
        Ok(())
    }

    /// Puts a change in or out of force. A retraction moves its own changes the other way.
    fn toggle(&mut self, seq: Seq) {
        self.holders.remove(&seq);
        let change = self.changes.get_mut(&seq).unwrap();
        change.is_in_force ^= true;
        let is_in_force = change.is_in_force;
        let Effect::Retracts(of, taken) = &mut change.effect else { return };
        let of = *of;
        let mut taken = std::mem::take(taken);
        taken.retain(|it| {
            let holder = self.holders.get(it).filter(|holder| self.changes[holder].is_in_force);
            self.changes[it].is_in_force == is_in_force && holder.is_none()
        });
        for it in &taken {
            self.changes.get_mut(it).unwrap().is_in_force ^= true;
            _ = if is_in_force { self.holders.insert(*it, seq) } else { self.holders.remove(it) };
        }
        self.changes.get_mut(&seq).unwrap().effect = Effect::Retracts(of, taken);
    }

    fn check(&self) {
        let wanted = self.things();
        let leaves = Vec::from_iter(self.class.shape().into_iter().filter(|it| !it.is_question));
        let mut found = Vec::from_iter(leaves.iter().map(identity));
        found.sort();
        assert_eq!(found, Vec::from_iter(wanted.keys().copied()));
        for leaf in &leaves {
            let teacher = wanted[&identity(leaf)];
            assert!(teacher.is_none_or(|it| leaf.player == Some(name(it))), "{leaf:?}");
        }
        if !self.is_spoiled && !leaves.is_empty() {
            self.class.sound_things();
        }
    }
}

/// Gives a reversal, takes it back and gives it again. Both times, the tree and its evidence must be
/// exactly as they were.
fn there_and_back(
    class: &Class,
    there: impl FnOnce() -> Result<Vec<Reversed>>,
    back: impl FnOnce() -> Result<Vec<Reversed>>,
    again: impl FnOnce() -> Result<Vec<Reversed>>,
) -> Result<Vec<Reversed>> {
    // A repeated revert may give new ids to the questions that it adds.
    let seen = || {
        let teachers = Vec::from_iter(class.shape().into_iter().map(|it| it.player));
        (!teachers.is_empty()).then(|| (class.exports(), teachers))
    };
    let before = seen();
    there()?;
    let after = seen();
    back().unwrap();
    assert_eq!(seen(), before, "after the reversal was taken back");
    let reversed = again().unwrap();
    assert_eq!(seen(), after, "after it was given again");
    Ok(reversed)
}

/// Pupils keep a text's meaning, and leave junk alone. The vandal does neither.
fn reworded(node: &NodeInfo, is_vandal: bool, salt: u32) -> Option<String> {
    let text = match (is_vandal, node.is_question) {
        (true, true) => format!("Rude {salt}?"),
        (true, false) => format!("junk {} {salt}", identity(node)),
        (false, true) if node.text.contains("over") => node.text.replace("over", "above"),
        (false, true) => node.text.replace("above", "over"),
        (false, false) => format!("{} v{salt}", number(&node.text)?),
    };
    Some(text).filter(|it| *node.text != **it)
}

/// Prints the tree's history if the test fails, since the deeds alone do not say what was picked.
struct Story(Handle);

impl Drop for Story {
    fn drop(&mut self) {
        if std::thread::panicking() {
            for it in self.0.call(History { tree: name("class") }).unwrap_or_default() {
                println!("{} {}: {}", it.seq, it.player.as_deref().unwrap_or(""), it.summary);
            }
        }
    }
}

fn run(deeds: &[(Deed, &'static str, Index)]) -> Class {
    let mut model = Model::new();
    for (deed, player, pick) in deeds {
        let _story = Story(model.class.engine().clone());
        let planted = model.planted(None);
        model.act(*deed, player, pick).unwrap_or_else(|error| panic!("{deed:?}: {error}"));
        model.has_met_vandal |= model.is_spoiled;
        // A clean-up leaves a replaced tree alone, so there may be junk in one that comes back.
        model.is_spoiled |=
            model.planted(None) < planted && !matches!((deed, *player), (Deed::Retract, VANDAL));
        model.check();
    }
    if !model.class.shape().is_empty() {
        let _story = Story(model.class.engine().clone());
        model.retract(VANDAL).unwrap();
        model.check();
    }
    assert_eq!(model.class.engine().call(Verify::default()).unwrap().problem, None);
    model.class
}

fn deeds() -> impl Strategy<Value = Vec<(Deed, &'static str, Index)>> {
    let deed = prop_oneof![
        16 => Just(Deed::Teach),
        3 => Just(Deed::Play),
        4 => Just(Deed::Remove),
        6 => Just(Deed::Reword),
        1 => Just(Deed::Describe),
        3 => Just(Deed::Rebalance),
        2 => Just(Deed::Merge),
        1 => Just(Deed::Replace),
        16 => Just(Deed::Reverse),
        4 => Just(Deed::Retract),
    ];
    vec((deed, proptest::sample::select(&PLAYERS[..]), any::<Index>()), 5..30)
}

proptest! {
    #[test]
    fn no_reversal_loses_or_misfiles_a_thing_or_is_refused_without_cause(deeds in deeds()) {
        run(&deeds);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn all_of_it_can_be_reissued_from_an_export(deeds in deeds()) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        history::export(run(&deeds).engine(), None, &mut file).unwrap();
        Scenario::reissue(file.path()).unwrap();
    }
}
