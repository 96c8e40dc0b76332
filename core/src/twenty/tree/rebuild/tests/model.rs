//! Whatever a class, its teacher and a vandal do, a clean-up leaves just the class's things.

use std::collections::{BTreeMap, BTreeSet};

use proptest::{collection::vec, prelude::*, sample::Index};

use super::class::{Class, VANDAL, name, truth};
use crate::{
    Error, Result, Seq,
    history::{self, Undo, Verify},
    testkit::Scenario,
    twenty::{Import, Mode, Outline, Rebalance, Remove, Source},
};

const FIRST: u32 = 5000;

#[derive(Debug, Clone, Copy)]
enum Deed {
    Teach,
    Play,
    Remove,
    Rebalance,
    Merge,
    Undo,
    Redo,
    Clean,
    Spoil,
    Lie,
    Deface,
    Restore,
    Vandalise,
    Shuffle,
    Replace,
}

/// What a change of the class's does to its things.
enum Effect {
    Adds(Vec<u32>),
    Removes(u32),
}

#[derive(Default)]
struct Model {
    /// Each with whether it is in force.
    changes: BTreeMap<Seq, (Effect, bool)>,
    teachers: BTreeMap<u32, &'static str>,
    used: BTreeSet<u32>,
    defacings: Vec<Seq>,
    is_spoiled: bool,
}

impl Model {
    fn things(&self) -> BTreeSet<u32> {
        let mut things = BTreeSet::from([FIRST]);
        for (effect, _) in self.changes.values().filter(|it| it.1) {
            match effect {
                Effect::Adds(more) => things.extend(more),
                Effect::Removes(thing) => _ = things.remove(thing),
            }
        }
        things
    }

    fn fresh(&mut self, pick: &Index) -> u32 {
        (pick.index(9000) as u32 + 1000..).find(|&it| it != FIRST && self.used.insert(it)).unwrap()
    }

    fn act(&mut self, class: &Class, deed: Deed, pick: &Index) -> Result<()> {
        let tree = class.tree.clone();
        let shape = class.shape();
        let vandal = class.player(VANDAL);
        let node = pick.get(&shape);
        let pupil = ["ann", "ben"][pick.index(1000) % 2];
        let id = format!("#{}", node.node);
        let thing = node.text.parse::<u32>();
        let seqs = Vec::from_iter(self.changes.keys().copied().chain([Seq(2)]));
        let (seq, effect) = match (deed, thing) {
            (Deed::Teach, _) => {
                let thing = self.fresh(pick);
                self.teachers.insert(thing, pupil);
                (class.teach(pupil, thing), Effect::Adds(vec![thing]))
            }
            (Deed::Play | Deed::Lie, Ok(thing)) => {
                let lies = matches!(deed, Deed::Lie);
                let seat = (if lies { VANDAL } else { pupil }, "class", Mode::Forgiving);
                class.play(seat, &node.text, |it| truth(thing, it) != lies, |_| unreachable!());
                self.is_spoiled |= lies;
                return Ok(());
            }
            (Deed::Remove, Ok(thing)) if self.things().len() > 1 => {
                (class.engine().call(Remove { tree, node: id })?.seq, Effect::Removes(thing))
            }
            (Deed::Rebalance, _) => match class.engine().call(Rebalance { tree })? {
                done if done.changed => (done.seq, Effect::Adds(Vec::new())),
                _ => return Ok(()),
            },
            (Deed::Merge, _) => {
                let things = [0; 4].map(|_| self.fresh(pick));
                let other = format!("other {}", things[0]);
                class.plant(&other, things[1]);
                class.teach_in(&other, pupil, things[3]);
                if pick.index(7) < 2 {
                    class.spoil_in(&other, things[0]);
                    self.is_spoiled = true;
                }
                for thing in [things[0], things[2]] {
                    class.teach_in(&other, pupil, thing);
                }
                self.teachers.insert(things[3], pupil);
                (class.merge(class.engine(), &other).0.seq, Effect::Adds(things.into()))
            }
            (Deed::Undo | Deed::Redo, _) => {
                let seq = *pick.get(&seqs);
                let is_redo = matches!(deed, Deed::Redo);
                let undone = seqs.iter().filter(|it| self.changes.get(it).is_some_and(|it| !it.1));
                let undone = Vec::from_iter(undone.copied());
                let seq = if is_redo && !undone.is_empty() { *pick.get(&undone) } else { seq };
                let Some(change) = self.changes.get_mut(&seq) else { return Ok(()) };
                if is_redo { class.redo(seq) } else { class.undo(seq) }?;
                change.1 = is_redo;
                return Ok(());
            }
            (Deed::Clean, _) => return self.clean(class),
            (Deed::Restore, _) if !self.defacings.is_empty() => {
                let seq = *pick.get(&self.defacings);
                if class.undo(seq).is_err() {
                    class.redo(seq)?;
                    self.is_spoiled = true;
                }
                return Ok(());
            }
            (Deed::Play | Deed::Lie | Deed::Remove | Deed::Restore, _) => return Ok(()),
            (deed, _) => {
                let salt = self.fresh(pick);
                let junk =
                    if node.is_question { format!("Rude {salt}?") } else { format!("junk {salt}") };
                match deed {
                    Deed::Spoil => _ = class.spoil(salt),
                    Deed::Deface => self.defacings.push(class.reword(VANDAL, &id, &junk)?.seq),
                    Deed::Vandalise => _ = vandal.call(Remove { tree, node: id })?,
                    Deed::Shuffle => _ = vandal.call(Rebalance { tree })?,
                    _ => {
                        let source =
                            Source::Outline(Outline::leaf(format!("junk {salt}").parse()?));
                        vandal.call(Import { tree, source, replace: true })?;
                    }
                }
                self.is_spoiled = true;
                return Ok(());
            }
        };
        self.changes.insert(seq, (effect, true));
        Ok(())
    }

    fn clean(&mut self, class: &Class) -> Result<()> {
        let spoiled = (class.shape(), class.exports());
        let tree = Some(class.tree.clone());
        self.is_spoiled = false;
        class.engine().call(Undo { by: Some(name(VANDAL)), tree, ..Undo::default() })?;
        let clean = (class.shape(), class.exports());
        class.redo(None).unwrap();
        assert_eq!((class.shape(), class.exports()), spoiled);
        class.engine().call(Undo::default()).unwrap();
        assert_eq!((class.shape(), class.exports()), clean);
        Ok(())
    }

    fn check(&self, class: &Class) {
        assert_eq!(class.sound_things(), self.things());
        for leaf in class.shape().into_iter().filter(|it| !it.is_question) {
            let teacher = self.teachers.get(&leaf.text.parse().unwrap());
            assert!(teacher.is_none_or(|&it| leaf.player == Some(name(it))), "{leaf:?}");
        }
    }
}

fn run(deeds: &[(Deed, Index)]) -> Class {
    let class = Class::new(FIRST);
    let mut model = Model::default();
    for (deed, pick) in deeds {
        match model.act(&class, *deed, pick) {
            Ok(()) | Err(Error::Refused(_)) => {}
            Err(other) => panic!("{deed:?}: {other}"),
        }
        if !model.is_spoiled {
            model.check(&class);
        }
    }
    if class.clean().is_ok() {
        model.check(&class);
    }
    assert_eq!(class.engine().call(Verify::default()).unwrap().problem, None);
    class
}

fn deeds(weights: &[(usize, Deed)]) -> impl Strategy<Value = Vec<(Deed, Index)>> + use<> {
    let urn = Vec::from_iter(weights.iter().flat_map(|&(weight, deed)| vec![deed; weight]));
    vec((proptest::sample::select(urn), any::<Index>()), 5..40)
}

fn all_deeds() -> impl Strategy<Value = Vec<(Deed, Index)>> {
    use Deed::*;
    let class =
        [(14, Teach), (4, Play), (1, Remove), (3, Rebalance), (2, Merge), (3, Undo), (3, Redo)];
    let vandal = [(6, Spoil), (3, Lie), (4, Deface), (3, Vandalise), (1, Shuffle), (1, Replace)];
    deeds(&[&class[..], &vandal, &[(4, Restore), (3, Clean)]].concat())
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn undo_and_redo_in_any_order_misfile_nothing(
        deeds in deeds(&[
            (6, Deed::Teach), (2, Deed::Play), (3, Deed::Remove), (1, Deed::Rebalance),
            (1, Deed::Merge), (8, Deed::Undo), (6, Deed::Redo),
        ])
    ) {
        run(&deeds);
    }

    #[test]
    fn a_clean_up_leaves_just_the_things_of_the_class(deeds in all_deeds()) {
        run(&deeds);
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(8))]

    #[test]
    fn all_of_it_can_be_reissued_from_an_export(deeds in all_deeds()) {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        history::export(run(&deeds).engine(), None, &mut file).unwrap();
        Scenario::reissue(file.path()).unwrap();
    }
}
