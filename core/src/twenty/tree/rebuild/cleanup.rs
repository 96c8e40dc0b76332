//! Taking one player's work out of a tree, and keeping everyone else's.
//!
//! What can simply be undone is, which gives back the earlier tree exactly. Where others have built
//! on the player's question, the two branches beneath it are woven into one.

use std::collections::{BTreeMap, HashMap, HashSet};

use parlor_store::Seq;

use super::{
    grafts::surgery,
    lineage::Lineage,
    sketch::{Branch, Origin, Sketch, pop_sides},
};
use crate::{
    Error, Result, Reversal, Work,
    engine::{Stamp, State},
    twenty::{
        Cleanup, Evidence, Knowledge, NodeId, Surgery, TooManyCells, Tree, TreeEvent,
        knowledge::{QuestionId, ThingId},
        tree::{
            edit::Edit,
            votes::{Texts, VotesByCell},
        },
        wording::thing_key,
    },
};

/// The event that takes back a player's work, unless the tree holds none.
pub(in crate::twenty::tree) fn cleanup(
    tree: &Tree,
    evidence: &Evidence,
    mut work: Work<TreeEvent>,
) -> Result<Option<TreeEvent>> {
    let planted = evidence.last_planting_without(&work.retraction.changes);
    let matters = |seq| tree.has_in_force(seq) || has_left_traces(tree, evidence, seq);
    work.retraction.changes.retain(|&change| change > planted && matters(change));
    let mut cleanup = with_rounds(tree, evidence, work)?;
    let retraction = cleanup.retraction.clone();
    let has_work = cleanup.rounds > 0 || !retraction.changes.is_empty();
    if tree.nodes.root().is_none() || !(has_work || evidence.has_share_of(&retraction.of)) {
        return Ok(None);
    }
    let at = Stamp { seq: tree.last_event + 1, ..Stamp::default() };
    let evidence_after = after(evidence, at, &cleanup)?;
    let lineage = Lineage::trace(tree, [evidence, &evidence_after], &retraction, planted);
    for (id, node) in tree.nodes.ever() {
        match lineage.text(id) {
            Some(text) if lineage.is_reworded(id) => cleanup.wordings.push((id, text.clone())),
            _ if retraction.changes.binary_search(&node.source.added).is_ok() => {}
            _ => cleanup.withdrawn.extend(lineage.is_theirs(id).then_some(id)),
        }
    }

    let mut undone = tree.clone();
    for (&change, seq) in retraction.changes.iter().rev().zip(at.seq.0..) {
        // One that others have built on is refused, and left for the repair.
        let undo = TreeEvent::Undone(Reversal { change, player: None });
        undone.apply(Stamp { seq: Seq(seq), ..at }, &undo).ok();
    }
    let repair = Repair { tree, undone: &undone, lineage: &lineage, changes: &retraction.changes };
    let planned = repair.plan(&after(tree, at, &cleanup)?, [evidence, &evidence_after]);
    cleanup.surgery = planned
        .map_err(|cause| Error::Refused(format!("the tree is too large to mend: {cause}")))?;
    Ok(Some(TreeEvent::Retracted(Box::new(cleanup))))
}

/// Whether an undone change is a rewording that others may have answered or built on. Its undo
/// took their answers for answers to the old text, which they are not if the meaning had changed.
fn has_left_traces(tree: &Tree, evidence: &Evidence, seq: Seq) -> bool {
    let Some(change) = tree.ledger.get(seq) else { return false };
    let Edit::Reword(rewording) = &change.edit else { return false };
    let is_built_on = || tree.ledger.changes().iter().any(|other| change.was_in_force(other.seq));
    !evidence.retracted.contains_key(&seq)
        && (evidence.texts.0.contains(&rewording.to) || is_built_on())
}

/// A clean-up that moves no node yet, with the answers of the player's rounds.
fn with_rounds(tree: &Tree, evidence: &Evidence, work: Work<TreeEvent>) -> Result<Cleanup> {
    let Work { retraction, games, events } = work;
    let mut rounds = 0;
    let mut texts = Texts::default();
    let mut batches = BTreeMap::new();
    for event in events.take_while(|_| !games.is_empty()) {
        if let (seq, TreeEvent::Played { game, thing, answers, .. }) = event?
            && games.contains(&game)
            && !evidence.is_retracted(&retraction.of, seq)
        {
            let (_, tallies) =
                batches.entry(evidence.batch_of(seq)).or_insert((seq, VotesByCell::default()));
            tallies.add(thing.iter().flat_map(|thing| texts.votes(thing, &answers)));
            rounds += 1;
        }
    }
    Ok(Cleanup {
        retraction,
        surgery: Surgery { first: tree.nodes.next_id(), grafts: Vec::new() },
        wordings: Vec::new(),
        withdrawn: Vec::new(),
        rounds,
        texts: texts.0.into_iter().collect(),
        votes: batches.into_values().map(|(first, it)| (first, it.votes().collect())).collect(),
    })
}

fn after<S: State<Event = TreeEvent>>(state: &S, at: Stamp, cleanup: &Cleanup) -> Result<S> {
    let mut state = state.clone();
    let event = TreeEvent::Retracted(Box::new(cleanup.clone()));
    state.apply(at, &event).map(|()| state).map_err(|rule| Error::Bug(rule.to_string()))
}

struct Repair<'a> {
    tree: &'a Tree,
    /// The tree without those of the player's changes that nothing builds on.
    undone: &'a Tree,
    lineage: &'a Lineage,
    changes: &'a [Seq],
}

/// For each question, the leaves beneath it that only the player's word put on their side.
type Doubts = HashMap<NodeId, Vec<NodeId>>;

impl Repair<'_> {
    /// `mended` is the tree with the player's changes marked as undone, but with their nodes.
    fn plan(
        &self,
        mended: &Tree,
        [before, after]: [&Evidence; 2],
    ) -> Result<Surgery, TooManyCells> {
        let nodes = &self.undone.nodes;
        let lineage = self.lineage;
        let tops =
            Vec::from_iter(self.replaced_trees().chain(nodes.root()).chain(self.lost_leaves()));
        let mut knowledge = Knowledge::default();
        let all = tops.iter().flat_map(|&top| nodes.walk(Some(top))).map(|(id, _)| id);
        for text in all.filter(|&id| !nodes[id].is_question()).filter_map(|id| lineage.text(id)) {
            knowledge.thing_as_spelt(text);
        }
        let things = knowledge.things().len();
        let standing = mended.standing_questions().filter_map(|id| Some((id, lineage.text(id)?)));
        let mut questions = BTreeMap::from_iter(standing);
        let plantings = after.live_plantings();
        after.add_to(&mut knowledge, mended, &plantings)?;
        after.narrow(&mut knowledge, things, questions.values().copied());
        let doubts = self.doubts(&tops, (before, &plantings), &mut knowledge)?;

        let mut sketch = Sketch::new(knowledge);
        let mut originals = self.originals();
        questions.retain(|id, _| !originals.contains_key(id));
        for (&id, text) in &questions {
            sketch.question(text, Origin::Like(id));
        }
        let mut whole = None;
        let mut present = HashSet::new();
        for top in tops {
            let Some(more) = self.draw(&mut sketch, top, &doubts, &mut originals) else { continue };
            let known = sketch.leaves(more).filter(|it| present.contains(&it.1));
            let known = HashSet::<_>::from_iter(known.map(|it| it.0));
            present.extend(sketch.leaves(more).map(|it| it.1));
            let more = sketch.keep(more, |leaf| !known.contains(&leaf));
            whole = sketch.weave([whole, more], None);
        }
        Ok(surgery(&self.tree.nodes, &sketch, whole, &questions))
    }

    /// Draws a branch without the player's nodes.
    fn draw(
        &self,
        sketch: &mut Sketch,
        top: NodeId,
        doubts: &Doubts,
        originals: &mut HashMap<NodeId, NodeId>,
    ) -> Option<Branch> {
        let nodes = &self.undone.nodes;
        let mut leaves = HashMap::new();
        let mut done = Vec::new();
        for (id, _) in Vec::from_iter(nodes.walk(Some(top))).into_iter().rev() {
            let origin = Origin::Node(originals.remove(&id).unwrap_or(id));
            let branch = match (self.lineage.text(id), nodes[id].is_question()) {
                (None, false) => None,
                (Some(text), false) => Some(*leaves.entry(id).or_insert(sketch.leaf(text, origin))),
                (None, true) => sketch.weave(pop_sides(&mut done), None),
                (Some(text), true) => {
                    let label = sketch.question(text, origin);
                    let sides = pop_sides(&mut done);
                    let strays = doubts.get(&id).into_iter().flatten().map(|leaf| leaves[leaf]);
                    let strays = HashSet::<_>::from_iter(strays);
                    if strays.is_empty() {
                        sketch.fork(label, sides)
                    } else {
                        let [sound, astray] = [false, true].map(|is_stray| {
                            let is_wanted = |leaf| strays.contains(&leaf) == is_stray;
                            sides.map(|side| sketch.keep(side?, is_wanted))
                        });
                        let trees = [sketch.fork(label, sound), sketch.weave(astray, None)];
                        sketch.weave(trees, None)
                    }
                }
            };
            done.push(branch);
        }
        done.pop().flatten()
    }

    /// The player's edits that others have built on, oldest first.
    fn stuck(&self) -> impl Iterator<Item = &Edit> {
        self.changes.iter().filter_map(|&seq| Some(&self.undone.ledger.in_force(seq)?.edit))
    }

    /// The roots of the trees that the player's imports took the place of.
    fn replaced_trees(&self) -> impl Iterator<Item = NodeId> {
        self.stuck().filter_map(|edit| match *edit {
            Edit::Replace { old_root, root } if !self.undone.nodes[root].source.is_derived => {
                old_root
            }
            _ => None,
        })
    }

    /// Others' leaves that the player removed, or that a rebalancing dropped because a leaf of the
    /// player's making had the same name.
    fn lost_leaves(&self) -> Vec<NodeId> {
        let nodes = &self.undone.nodes;
        let lineage = self.lineage;
        let mut lost = Vec::new();
        let mut removed_by_others = HashMap::new();
        for change in self.undone.ledger.after(Seq(0)) {
            let Edit::Detach(fork) = &change.edit else { continue };
            match self.changes.binary_search(&change.seq) {
                Ok(_) => lost.push(fork.leaf),
                Err(_) => {
                    removed_by_others.extend(lineage.text(fork.leaf).map(|it| (it, change.seq)))
                }
            }
        }
        let leaves = || nodes.ever().filter(|(_, node)| !node.is_question());
        let is_marked = |id| lineage.is_theirs(id) || lineage.is_reworded(id);
        let marked = leaves().filter(|&(id, _)| is_marked(id) && self.tree.nodes[id].in_tree);
        let names =
            HashSet::<_>::from_iter(marked.map(|(id, _)| thing_key(&self.tree.nodes[id].text)));
        let namesakes = leaves().filter(|(_, it)| names.contains(&thing_key(&it.text)));
        lost.extend(namesakes.map(|(id, _)| id));
        lost.retain(|&id| {
            let is_removed = |text| removed_by_others.get(text) > Some(&nodes[id].source.added);
            !nodes[id].in_tree && lineage.text(id).is_some_and(|text| !is_removed(text))
        });
        lost
    }

    /// A rebalancing of 0.1.0 made all nodes anew. These are the taught nodes that they stand for.
    fn originals(&self) -> HashMap<NodeId, NodeId> {
        let nodes = &self.undone.nodes;
        let ledger = &self.undone.ledger;
        let said = |id: NodeId| Some((self.lineage.text(id)?, nodes[id].is_question()));
        let taught = nodes.ever().filter(|&(id, it)| !it.in_tree && nodes.teacher(id).is_some());
        let mut taught =
            HashMap::<_, _>::from_iter(taught.filter_map(|(id, _)| Some((said(id)?, id))));
        let anew = nodes.ever().filter(|(_, node)| {
            let origin = ledger.get(node.source.added).map(|it| &it.edit);
            node.in_tree && node.source.is_derived && matches!(origin, Some(Edit::Replace { .. }))
        });
        anew.filter_map(|(id, _)| Some((id, taught.remove(&said(id)?)?))).collect()
    }

    /// Finds the leaves that were placed by an answer to the player's wording, or by a rebuilding
    /// that went by the player's answers.
    fn doubts(
        &self,
        tops: &[NodeId],
        (before, plantings): (&Evidence, &[usize]),
        after: &mut Knowledge,
    ) -> Result<Doubts, TooManyCells> {
        let nodes = &self.undone.nodes;
        let lineage = self.lineage;
        let mut doubts = Doubts::new();
        let was_rebuilt = self.undone.ledger.changes().iter().any(|change| {
            let rebuilds = match change.edit {
                Edit::Replace { root, .. } => nodes[root].source.is_derived,
                ref edit => matches!(edit, Edit::Rebuild(_)),
            };
            rebuilds && (change.is_in_force() || before.retracted.contains_key(&change.seq))
        });
        if !was_rebuilt && lineage.reworded.is_empty() {
            return Ok(doubts);
        }
        let evidence = before;
        let mut before = Knowledge::default();
        let leaves =
            tops.iter().flat_map(|&top| nodes.walk(Some(top))).map(|it| &self.tree.nodes[it.0]);
        leaves.filter(|it| !it.is_question()).for_each(|it| _ = before.thing_as_spelt(&it.text));
        evidence.add_to(&mut before, self.tree, plantings)?;
        let mut path = Vec::<Step>::new();
        for (id, depth) in tops.iter().flat_map(|&top| nodes.walk(Some(top))) {
            path.truncate(depth);
            if let Some(step) = path.last_mut() {
                step.answer = nodes[step.node].child(true) == Some(id);
            }
            let old_texts = lineage.texts_with_player(self.tree, id);
            let text = lineage.text(id);
            if nodes[id].is_question() {
                let before = old_texts.map(|it| before.question(it)).collect();
                let after = text.map(|it| after.question(it));
                path.push(Step { node: id, before, after, answer: true });
                continue;
            }
            let Some(thing) = text.map(|it| after.thing(it)) else { continue };
            let old_things = Vec::from_iter(old_texts.map(|it| before.thing(it)));
            let is_suspect = was_rebuilt || lineage.is_reworded(id);
            for step in path.iter().filter(|it| is_suspect || lineage.is_reworded(it.node)) {
                let was_allowed =
                    |&thing| step.before.iter().any(|&it| step.allows(&before, thing, it));
                if step.after.is_some_and(|question| !step.allows(after, thing, question))
                    && old_things.iter().any(was_allowed)
                {
                    doubts.entry(step.node).or_default().push(id);
                }
            }
        }
        Ok(doubts)
    }
}

/// A question on the way to a leaf, and the answer that leads on.
struct Step {
    node: NodeId,
    /// Each wording that it may have been answered under, in what was known with the player.
    before: Vec<QuestionId>,
    /// Its wording in what is known without them, unless it goes.
    after: Option<QuestionId>,
    answer: bool,
}

impl Step {
    /// Whether there are votes, and most of them do not lead the other way.
    fn allows(&self, knowledge: &Knowledge, thing: ThingId, question: QuestionId) -> bool {
        let votes = knowledge.votes(thing, question);
        votes.count() > 0 && votes.verdict() != Some(!self.answer)
    }
}
