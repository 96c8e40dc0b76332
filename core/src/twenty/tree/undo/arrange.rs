//! Giving a shape to the nodes that a tree should have after a revert.
//!
//! It starts from a shape that exists, the present one or an earlier one. The nodes that go are left
//! out. Where that loses a question, its two branches are woven into one. Then the things that the
//! shape lacks are woven in.

use std::{
    cmp::Reverse,
    collections::{BTreeMap, BTreeSet, HashMap, HashSet},
};

use super::{
    answers::{Answers, Strays},
    contents::{Base, Contents, PastShape},
};
use crate::{
    Error, Result,
    twenty::{
        NodeId, Surgery, TooManyCells,
        tree::{
            Spellings,
            rebuild::{Basis, Branch, Meaning, Sketch, pop_sides, surgery},
        },
    },
};

/// The branches to replace so that the tree has just the nodes in `contents`.
pub(super) fn arrange(contents: &Contents) -> Result<Surgery> {
    let mut drawing = Drawing::new(contents).map_err(too_large)?;
    let top = drawing.best_shape().map_err(too_large)?;
    let Drawing { sketch, answers, .. } = &drawing;
    let things = top.iter().flat_map(|&top| sketch.leaves(top));
    let things = HashSet::<_>::from_iter(things.map(|(leaf, ..)| &sketch.label(leaf).text));
    if !contents.leaves().all(|id| things.contains(contents.text(id)))
        || top.is_some_and(|top| !answers.allow(sketch, top))
    {
        return Err(Error::Bug("an undo would lose or misfile a thing".into()));
    }
    let spares = BTreeMap::from_iter(contents.questions.iter().map(|&id| (id, contents.text(id))));
    Ok(surgery(&contents.after.tree.nodes, sketch, top, &spares))
}

fn too_large(cause: TooManyCells) -> Error {
    Error::Refused(format!(
        "the tree is too large to rearrange: {cause}; remove the thing or reword the question instead"
    ))
}

struct Drawing<'a> {
    contents: &'a Contents,
    sketch: Sketch,
    answers: Answers,
}

/// A present or past shape of the tree, with the leaves in it that must be filed anew.
type Reviewed<'a> = (&'a Base, Strays);

impl<'a> Drawing<'a> {
    fn new(contents: &'a Contents) -> Result<Self, TooManyCells> {
        let things = Vec::from_iter(contents.leaves().map(|id| contents.text(id)));
        let questions = Vec::from_iter(contents.questions.iter().map(|&id| contents.text(id)));
        let knowledge =
            contents.after.evidence.knowledge_of(&things, &questions, Spellings::Apart)?;
        let answers = Answers::new(contents, &knowledge);
        let mut sketch = Sketch::new(knowledge);
        let nodes = &contents.after.tree.nodes;
        let mut taught = HashSet::new();
        for &id in &contents.questions {
            let label = sketch.question(contents.text(id), Basis::Like(id));
            if !nodes[id].in_tree && !nodes[id].source.is_derived {
                taught.insert(sketch[label].meaning);
            }
        }
        sketch.favoured = Some(taught);
        Ok(Self { contents, sketch, answers })
    }

    fn best_shape(&mut self) -> Result<Option<Branch>, TooManyCells> {
        let contents = self.contents;
        let present = self.review(&contents.present)?;
        let past = contents.past.as_ref().map(|(base, _)| self.review(base)).transpose()?;
        self.answers.add_to(&mut self.sketch.knowledge);
        let shape = contents.past.as_ref().map(|&(_, shape)| shape);
        let Some(past) = past.as_ref().filter(|_| shape != Some(PastShape::Outdated)) else {
            return Ok(self.starting_from(&present, past.as_ref(), Scaffolding::of(contents)));
        };
        let from_past = self.starting_from(past, Some(&present), Scaffolding::Stays);
        let adds_no_name = || self.namings(from_past).all(|it| matches!(it, Basis::Node(_)));
        if shape == Some(PastShape::Exact) || (shape == Some(PastShape::Wanted) && adds_no_name()) {
            return Ok(from_past);
        }
        let from_present = self.starting_from(&present, Some(past), Scaffolding::of(contents));
        Ok(if self.merit(from_past) > self.merit(from_present) { from_past } else { from_present })
    }

    fn review(&mut self, base: &'a Base) -> Result<Reviewed<'a>, TooManyCells> {
        Ok((base, self.answers.review(base, self.contents, &mut self.sketch.knowledge)?))
    }

    /// The whole tree, in the shape of `main` as far as possible. What that lacks is taken from
    /// `other` with its questions, or else woven in a thing at a time.
    fn starting_from(
        &mut self,
        main: &Reviewed,
        other: Option<&Reviewed>,
        scaffolding: Scaffolding,
    ) -> Option<Branch> {
        let contents = self.contents;
        let own = BTreeSet::from_iter(main.0.leaves());
        let mut lacking = BTreeSet::from_iter(contents.leaves().filter(|id| !own.contains(id)));
        if let Some((_, PastShape::Exact)) = contents.past {
            // Redoing a rebalance drops a thing's second leaf again.
            let things = HashSet::<_>::from_iter(own.iter().map(|&id| contents.text(id)));
            lacking.retain(|&id| !things.contains(contents.text(id)));
        }
        let mut whole = self.draw(main, &own, scaffolding);
        if let Some(other) = other {
            let taken = &lacking & &other.0.kept;
            lacking = &lacking - &taken;
            let branch = self.draw(other, &taken, Scaffolding::Stays);
            whole = self.sketch.weave([whole, branch], None);
        }
        for id in lacking {
            let leaf = self.sketch.leaf(contents.text(id), Basis::Node(id));
            whole = self.sketch.weave([whole, Some(leaf)], None);
        }
        whole
    }

    /// Draws the shape in `base` with only these `leaves`, from the bottom up.
    fn draw(
        &mut self,
        (base, strays): &Reviewed,
        leaves: &BTreeSet<NodeId>,
        scaffolding: Scaffolding,
    ) -> Option<Branch> {
        let nodes = &base.moment.tree.nodes;
        let sketch = &mut self.sketch;
        let mut drawn_leaves = HashMap::new();
        let mut done = Vec::new();
        for (id, _) in Vec::from_iter(nodes.walk(nodes.root())).into_iter().rev() {
            let text = self.contents.text(id);
            if !nodes[id].is_question() {
                let leaf = leaves.contains(&id).then(|| sketch.leaf(text, Basis::Node(id)));
                drawn_leaves.extend(leaf.map(|leaf| (id, leaf)));
                done.push(leaf);
                continue;
            }
            let sides = pop_sides(&mut done);
            let is_scaffolding = || nodes[id].source.is_derived && self.answers.is_naming(text);
            if sides.contains(&None) && !strays.contains_key(&id)
                || !base.kept.contains(&id)
                || scaffolding == Scaffolding::Goes && is_scaffolding()
            {
                done.push(sketch.weave(sides, None));
                continue;
            }
            let label = sketch.question(text, Basis::Node(id));
            let astray =
                strays.get(&id).into_iter().flatten().filter_map(|it| drawn_leaves.get(it));
            let astray = HashSet::<_>::from_iter(astray.copied());
            if astray.is_empty() {
                done.push(sketch.fork(label, sides));
                continue;
            }
            let sound = sides.map(|side| sketch.keep(side?, |leaf| !astray.contains(&leaf)));
            let astray = sides.map(|side| sketch.keep(side?, |leaf| astray.contains(&leaf)));
            let trees = [sketch.fork(label, sound), sketch.weave(astray, None)];
            done.push(sketch.weave(trees, None));
        }
        done.pop().flatten()
    }

    /// The source of each question beneath `top` that asks for a thing by name.
    fn namings(&self, top: Option<Branch>) -> impl Iterator<Item = &Basis> {
        let labels = top.into_iter().flat_map(|top| self.sketch.walk(top));
        let labels = labels.map(|(branch, _)| self.sketch.label(branch));
        let questions = labels.filter(|label| matches!(label.meaning, Meaning::Question(_)));
        questions.filter(|label| self.answers.is_naming(&label.text)).map(|label| &label.basis)
    }

    /// More leaves are better, then fewer things asked for by name, then more different questions.
    fn merit(&self, top: Option<Branch>) -> impl Ord + use<> {
        let parts = Vec::from_iter(top.into_iter().flat_map(|top| self.sketch.walk(top)));
        let meanings = parts.iter().map(|&(branch, _)| self.sketch.label(branch).meaning);
        (parts.len(), Reverse(self.namings(top).count()), HashSet::<_>::from_iter(meanings).len())
    }
}

/// What becomes of questions such as "Is it a bat?", which parlor put in for want of better ones.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Scaffolding {
    Stays,
    /// Their things are filed anew, and are asked for by name again only if they must be.
    Goes,
}

impl Scaffolding {
    /// Returning things bring answers with them, which may make such a question needless.
    fn of(contents: &Contents) -> Self {
        if contents.returning.is_empty() { Self::Stays } else { Self::Goes }
    }
}
