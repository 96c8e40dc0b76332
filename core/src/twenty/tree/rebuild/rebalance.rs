//! Making a tree shallower.
//!
//! Branches are grown anew from the evidence, from the leaves up. A new branch replaces the old one
//! only if it is worse by no measure, so a rebalance never harms a tree.

use std::{
    collections::{HashMap, HashSet},
    fmt,
};

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    commit::commit,
    grafts::{questions_in, surgery},
    sketch::{Basis, Branch, Meaning, Sketch, pop_sides},
};
use crate::{
    Changed, Command, Handle, Name, Result, Stream,
    twenty::{
        MAX_TURNS, TreeEvent,
        grow::grow_among,
        knowledge::ThingId,
        tree::{Spellings, evidence::Standing},
    },
};

/// Makes a tree shallower, as far as its evidence allows. If it cannot, it changes nothing.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Rebalance {
    /// The tree.
    pub tree: Name,
}

/// What came of a [`Rebalance`].
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Rebalanced {
    /// Its event or, if nothing changed, the tree's last change.
    pub seq: Seq,
    /// The tree.
    pub stream: Stream,
    /// All of this in words.
    pub summary: String,
    /// Whether the tree has changed.
    pub changed: bool,
    /// The tree as it was.
    pub before: Reach,
    /// The tree as it is.
    pub after: Reach,
}

/// How soon a round that walks the tree gets to its things, each by its shortest path.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Reach {
    /// The things that are guessed within a round's turns.
    pub within_turns: usize,
    /// The mean number of questions before the guess.
    pub mean_depth: f64,
}

impl Reach {
    fn of(sketch: &Sketch, top: Branch) -> Self {
        let depths = Vec::from_iter(shallowest(sketch, top).into_values().map(|(depth, _)| depth));
        Self {
            within_turns: depths.iter().filter(|&&depth| depth < MAX_TURNS).count(),
            mean_depth: depths.iter().sum::<usize>() as f64 / depths.len() as f64,
        }
    }
}

impl fmt::Display for Reach {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "{} within {MAX_TURNS} turns, mean depth {:.2}",
            self.within_turns, self.mean_depth
        )
    }
}

impl Command for Rebalance {
    type Reply = Rebalanced;

    fn run(self, engine: &Handle) -> Result<Rebalanced> {
        engine.retry_if_redacted(|engine| self.clone().attempt(engine))
    }
}

impl Rebalance {
    fn attempt(self, engine: &Handle) -> Result<Rebalanced> {
        let name = self.tree.clone();
        let player = engine.player().cloned();
        let (change, (last_change, before, after)) =
            commit(engine, &self.tree, move |tree, evidence| {
                let mut sketch = Sketch::new(evidence.recall(&name, tree, Spellings::Apart)?);
                let nodes = &tree.nodes;
                let old =
                    sketch.draw(nodes, |id| Some(Basis::Node(id))).expect("a tree has a thing");
                for id in Standing::of(tree, evidence).questions().filter(|&id| !nodes[id].in_tree)
                {
                    sketch.question(&nodes[id].text, Basis::Like(id));
                }
                let mut new = old;
                let mut tried = HashSet::new();
                while let Some(better) = improve(&mut sketch, new, &mut tried) {
                    new = better;
                }
                let event = (new != old).then(|| TreeEvent::Regrown {
                    surgery: surgery(nodes, &sketch, Some(new), &questions_in(nodes)),
                    things: sketch.leaves(new).count() as u32,
                    player: player.clone(),
                });
                Ok((event, (tree.last_change, Reach::of(&sketch, old), Reach::of(&sketch, new))))
            })?;
        let (seq, summary) = match &change {
            Some(Changed { seq, summary, .. }) => {
                (*seq, format!("{summary}: {after}; before, {before}"))
            }
            None => (last_change, format!("unchanged, as its evidence allows no better: {before}")),
        };
        let stream = Stream::Tree(self.tree);
        let changed = change.is_some();
        Ok(Rebalanced { seq, stream, summary, changed, before, after })
    }
}

/// What some leaves add to each measure of a tree. More is better in all four.
///
/// 1. The things whose shallowest leaf is guessed within the turns.
/// 2. Minus the depths of those shallowest leaves.
/// 3. and 4. The same over all leaves, duplicates included, which is what `stats` shows. They are
///    taken relative to the tree's mean, so that branches with different numbers of leaves compare.
type Score = [i64; 4];

/// The whole tree's measures before a pass, against which its branches are scored.
struct Baseline {
    shallowest: HashMap<ThingId, (usize, Branch)>,
    leaves: i64,
    within_turns: i64,
    depths: i64,
}

impl Baseline {
    fn of(sketch: &Sketch, top: Branch) -> Self {
        let depths = Vec::from_iter(sketch.leaves(top).map(|(.., depth)| depth));
        Self {
            shallowest: shallowest(sketch, top),
            leaves: depths.len() as i64,
            within_turns: depths.iter().filter(|&&depth| depth < MAX_TURNS).count() as i64,
            depths: depths.iter().sum::<usize>() as i64,
        }
    }

    /// The score of a branch that hangs at depth `offset`.
    fn score(&self, sketch: &Sketch, top: Branch, offset: usize) -> Score {
        let of_leaf = |(leaf, thing, depth): (Branch, ThingId, usize)| {
            let within = i64::from(offset + depth < MAX_TURNS);
            let depth = (offset + depth) as i64;
            let counts = i64::from(self.shallowest[&thing].1 == leaf);
            let beside_mean =
                [within * self.leaves - self.within_turns, self.depths - depth * self.leaves];
            [counts * within, -counts * depth, beside_mean[0], beside_mean[1]]
        };
        let add = |sum: Score, more: Score| std::array::from_fn(|at| sum[at] + more[at]);
        sketch.leaves(top).map(of_leaf).fold([0; 4], add)
    }
}

/// One pass from the leaves up, which takes a regrown branch wherever it is worse by no measure.
fn improve(sketch: &mut Sketch, top: Branch, tried: &mut HashSet<Branch>) -> Option<Branch> {
    let baseline = Baseline::of(sketch, top);
    let mut done = Vec::new();
    for (branch, depth, is_candidate) in candidates(sketch, top).into_iter().rev() {
        let mut best = match sketch[branch].children.map(|old| (old, pop_sides(&mut done))) {
            Some((old, new)) if old != new => sketch.fork(sketch[branch].label, new.map(Some))?,
            _ => branch,
        };
        if is_candidate && tried.insert(branch) {
            let [old, mended] = [branch, best].map(|it| baseline.score(sketch, it, depth));
            let is_better = |sketch: &Sketch, grown: &Branch| {
                let new = baseline.score(sketch, *grown, depth);
                old.iter().zip(new).all(|(&old, new)| new >= old) && new[..2] > mended[..2]
            };
            let grown = regrown(sketch, branch, &baseline).filter(|it| is_better(sketch, it));
            let sound = grown.and_then(|grown| without_guesswork(sketch, grown, branch));
            if let Some(grown) = sound.filter(|it| is_better(sketch, it)) {
                best = grown;
                tried.insert(grown);
            }
        }
        done.push(best);
    }
    done.pop().filter(|&best| best != top)
}

/// The tree's branches in preorder, each with its depth and whether to try regrowing it.
///
/// A branch is tried if it has at most half the things of the nearest tried branch above it.
/// Otherwise a chain of 1,000 things would be regrown 1,000 times.
fn candidates(sketch: &Sketch, top: Branch) -> Vec<(Branch, usize, bool)> {
    let parts = Vec::from_iter(sketch.walk(top));
    let mut sizes = Vec::new();
    let mut done = Vec::new();
    for (branch, _) in parts.iter().rev() {
        let size: usize = sketch[*branch].children.map_or(1, |_| pop_sides(&mut done).iter().sum());
        done.push(size);
        sizes.push(size);
    }
    let mut limits = vec![usize::MAX];
    let judge = |((branch, depth), size): ((Branch, usize), usize)| {
        limits.truncate(depth + 1);
        let is_candidate = size <= limits[depth];
        limits.push(if is_candidate { size / 2 } else { limits[depth] });
        (branch, depth, is_candidate && size > 1)
    };
    parts.into_iter().zip(sizes.into_iter().rev()).map(judge).collect()
}

/// A new branch grown from the evidence, with one leaf for each thing of the old one.
fn regrown(sketch: &mut Sketch, top: Branch, baseline: &Baseline) -> Option<Branch> {
    let mut leaves = HashMap::new();
    for (leaf, thing, _) in sketch.leaves(top) {
        if baseline.shallowest[&thing].1 == leaf || !leaves.contains_key(&thing) {
            leaves.insert(thing, leaf);
        }
    }
    let outline = grow_among(&sketch.knowledge, leaves.keys().copied().collect())?;
    sketch.trace(&outline, &leaves)
}

/// `grow_among` guesses a side for a thing whose answer is unknown. This takes such things out of
/// `grown`, and files them again by the answers that are known.
fn without_guesswork(sketch: &mut Sketch, grown: Branch, old: Branch) -> Option<Branch> {
    let strays = &misplaced(sketch, grown) - &misplaced(sketch, old);
    let rest = sketch.keep(grown, |leaf| !strays.contains(&leaf));
    let strays = sketch.keep(old, |leaf| strays.contains(&leaf));
    sketch.weave([rest, strays], None)
}

/// The taught things that lie beneath a question which nobody has answered for them. Things from a
/// table are exempt, since their blanks were already guessed at when the tree was first grown.
fn misplaced(sketch: &Sketch, top: Branch) -> HashSet<Branch> {
    let knowledge = &sketch.knowledge;
    let mut path = Vec::new();
    let mut found = HashSet::new();
    for (branch, depth) in sketch.walk(top) {
        path.truncate(depth);
        match sketch.label(branch).meaning {
            Meaning::Question(it) => path.push(Some(it).filter(|_| !sketch.is_naming(branch))),
            Meaning::Thing(thing) if knowledge.is_in_table(thing) => {}
            Meaning::Thing(thing) => {
                let is_blank = |&question| knowledge.votes(thing, question).count() == 0;
                found.extend(path.iter().flatten().any(is_blank).then_some(branch));
            }
        }
    }
    found
}

/// Each thing's least depth, and the first leaf that has it.
fn shallowest(sketch: &Sketch, top: Branch) -> HashMap<ThingId, (usize, Branch)> {
    let mut found = HashMap::new();
    for (leaf, thing, depth) in sketch.leaves(top) {
        let best = found.entry(thing).or_insert((depth, leaf));
        if depth < best.0 {
            *best = (depth, leaf);
        }
    }
    found
}
