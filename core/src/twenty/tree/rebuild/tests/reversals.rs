//! Lessons and removals, undone and redone in any order on a tree so small that they all meet.

use std::collections::HashSet;

use proptest::{collection::vec, prelude::*};

use super::class::Class;
use crate::{
    Error, Result, Seq,
    twenty::{NodeId, NodeInfo, Remove},
};

const FIRST: u32 = 500;

#[derive(Debug, Clone, Copy)]
enum Deed {
    Teach(u32),
    /// The thing with this place among the leaves.
    Remove(usize),
    /// Undoes the change with this place among all, or else redoes it.
    Reverse(usize),
}

/// A thing, a question above it, and the answer that leads to it.
type Filing = (NodeId, NodeId, Option<bool>);

fn filings(shape: &[NodeInfo]) -> HashSet<Filing> {
    let mut path = Vec::<&NodeInfo>::new();
    let mut filings = HashSet::new();
    for node in shape {
        path.truncate(node.depth);
        path.push(node);
        if !node.is_question {
            filings.extend(path.windows(2).map(|it| (node.node, it[0].node, it[1].answer)));
        }
    }
    filings
}

fn act(class: &Class, deed: Deed, changes: &mut Vec<Seq>) -> Result<()> {
    match deed {
        // The count of changes keeps the things apart.
        Deed::Teach(size) => {
            changes.push(class.teach("ann", 100 * size + 1 + changes.len() as u32))
        }
        Deed::Remove(place) => {
            let leaves = Vec::from_iter(class.shape().into_iter().filter(|it| !it.is_question));
            let node = format!("#{}", leaves[place % leaves.len()].node);
            changes.push(class.engine().call(Remove { tree: class.tree.clone(), node })?.seq);
        }
        Deed::Reverse(_) if changes.is_empty() => {}
        Deed::Reverse(place) => {
            let seq = changes[place % changes.len()];
            class.undo(seq).or_else(|_| class.redo(seq))?;
        }
    }
    Ok(())
}

fn run(deeds: &[Deed]) {
    let class = Class::new(FIRST);
    let mut changes = Vec::new();
    let mut answered = HashSet::new();
    for &deed in deeds {
        let outcome = act(&class, deed, &mut changes);
        assert!(matches!(outcome, Ok(()) | Err(Error::Refused(_))), "{outcome:?}");
        let filings = filings(&class.shape());
        if matches!(deed, Deed::Teach(_)) {
            answered.extend(filings);
        } else {
            assert!(filings.is_subset(&answered), "{:?}", filings.difference(&answered));
        }
    }
}

fn deed() -> impl Strategy<Value = Deed> {
    prop_oneof![
        2 => (0..10u32).prop_map(Deed::Teach),
        2 => (0..60usize).prop_map(Deed::Remove),
        9 => (0..60usize).prop_map(Deed::Reverse),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn no_thing_comes_beneath_a_question_that_was_never_asked_of_it(deeds in vec(deed(), 10..60)) {
        run(&deeds);
    }
}

#[test]
fn a_lesson_does_not_come_back_beneath_a_later_question_that_was_away_for_a_while() {
    use Deed::*;
    let away = [Teach(6), Reverse(0), Teach(1), Remove(1)];
    run(&[&away[..], &[0, 0, 2, 0].map(Reverse)].concat());
}
