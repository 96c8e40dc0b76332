//! Builds a decision tree from [`Knowledge`], from the top down, by information gain. Importing
//! tables uses it, and so do the changes that rebuild a tree's branches.
//!
//! A question is *sound* at a node if every thing there has a vote on it. Without a table, sound
//! questions are preferred, so that the tree asks about a thing only what is known about it. A tree
//! that is regrown from another tree's paths then leads the same answers to the same thing, in no
//! more questions.
//!
//! With the deck, a node prefers what makes sense for its things, and is rude to none of them.

mod split;
#[cfg(test)]
mod tests;

use self::split::{Split, Standing, is_unique, weight, worth_of_naming};
use super::{
    knowledge::{Knowledge, QuestionId, ThingId},
    outline::{Entry, Outline},
    sense::Sense,
    winner::MAX_TURNS,
    wording::naming_question,
};
use crate::Text;

/// The share of players who answer wrongly even where all votes agree. Every question costs this.
const SLIPS: f64 = 0.1;
/// A branch is short of turns if even splits would leave it no more than this many.
const SPARE_TURNS: usize = 6;
/// What a question costs in such a branch.
const SCARCE_TURN: f64 = 1.0;

/// A shallow tree with one leaf for each thing, or `None` if there are no things.
///
/// No thing is put on a side that most of its votes contradict. The same knowledge gives the
/// same tree on every machine.
pub fn grow(knowledge: &Knowledge) -> Option<Outline> {
    grow_from(
        knowledge,
        Branch::new(knowledge, knowledge.things().collect(), knowledge.questions()),
    )
}

/// Like [`grow`], but only for the given things.
pub fn grow_among(knowledge: &Knowledge, mut things: Vec<ThingId>) -> Option<Outline> {
    things.sort();
    let mut is_answered = vec![false; knowledge.questions().len()];
    let cells = things.iter().flat_map(|&thing| knowledge.row(thing));
    let is_new =
        |question: &QuestionId| !std::mem::replace(&mut is_answered[question.index()], true);
    let mut questions = Vec::from_iter(cells.map(|cell| cell.question).filter(is_new));
    questions.sort();
    grow_from(knowledge, Branch::new(knowledge, things, questions.into_iter()))
}

/// The question that asks for a thing by name: "Is it a bat?". If that would be too long for a
/// [`Text`], the name alone is used.
pub fn question_naming(thing: &Text) -> Text {
    Text::new(&naming_question(thing)).unwrap_or_else(|_| thing.clone())
}

fn grow_from(knowledge: &Knowledge, root: Branch) -> Option<Outline> {
    let has_table = root.things.iter().any(|&thing| knowledge.is_in_table(thing));
    let mut pending = vec![root];
    let sense = Sense::of(knowledge);
    let mut entries = Vec::new();
    while let Some(branch) = pending.pop() {
        let fork = if has_table {
            branch.fork_with_table(knowledge, &sense)
        } else {
            branch.fork_without_table(knowledge)
        };
        let Some(fork) = fork else {
            name_in_turn(knowledge, &branch.things, &mut entries);
            continue;
        };
        entries.push(Entry::Question(fork.text(knowledge)));
        let [yes, no] = branch.divide(knowledge, fork);
        pending.extend([no, yes]);
    }
    Outline::try_from(entries).ok()
}

/// Separates things that no question tells apart, by asking for each by name. The last needs no
/// question.
fn name_in_turn(knowledge: &Knowledge, things: &[ThingId], entries: &mut Vec<Entry>) {
    for (index, &thing) in things.iter().enumerate() {
        if index + 1 < things.len() {
            entries.push(Entry::Question(Fork::Name(thing).text(knowledge)));
        }
        entries.push(Entry::Thing(knowledge.thing_text(thing).clone()));
    }
}

/// The question at the top of a branch.
#[derive(Clone, Copy)]
enum Fork {
    /// A known question. Things with no majority on it go to the side that has more things.
    Ask(Split),
    /// "Is it a …?", whose answer is known for every thing.
    Name(ThingId),
}

impl Fork {
    fn text(self, knowledge: &Knowledge) -> Text {
        match self {
            Self::Ask(split) => knowledge.question_text(split.question).clone(),
            Self::Name(thing) => question_naming(knowledge.thing_text(thing)),
        }
    }

    fn is_yes_for(self, knowledge: &Knowledge, thing: ThingId) -> bool {
        match self {
            Self::Ask(split) => {
                knowledge.verdict(thing, split.question).unwrap_or(split.yes > split.no)
            }
            Self::Name(named) => thing == named,
        }
    }
}

/// A branch still to be grown.
struct Branch {
    things: Vec<ThingId>,
    /// The questions that may still tell two of the things apart, in order.
    splits: Vec<Split>,
    /// How many questions are above it.
    depth: usize,
}

impl Branch {
    fn new(
        knowledge: &Knowledge,
        things: Vec<ThingId>,
        questions: impl Iterator<Item = QuestionId>,
    ) -> Self {
        let mut splits: Vec<_> = questions.map(Split::new).collect();
        for &thing in &things {
            let row = knowledge.row(thing);
            let standing = Standing::of(knowledge, thing);
            // Loop over the shorter of the two sorted lists, and search in the longer one.
            if splits.len() < row.len() {
                for split in &mut splits {
                    split.count(standing, knowledge.votes(thing, split.question));
                }
                continue;
            }
            for cell in row {
                if let Ok(at) = splits.binary_search_by_key(&cell.question, |split| split.question)
                {
                    splits[at].count(standing, cell.votes);
                }
            }
        }
        Self { things, splits, depth: 0 }
    }

    /// Chooses the fork when some of the things come from a table.
    ///
    /// It takes the best question, even if some things have no vote on it and may land on the wrong
    /// side. If asking by name is worth more than that question, it asks for one of those things.
    /// The deck's hard questions, and after them its odd ones, serve only where no other does.
    fn fork_with_table(&self, knowledge: &Knowledge, sense: &Sense) -> Option<Fork> {
        let kind = |thing| sense.kind(|question| knowledge.verdict(thing, question) == Some(true));
        // A taught thing has too few answers to show its kind.
        let in_deck = self.things.iter().filter(|&&thing| knowledge.is_in_deck(thing));
        let suspects = sense.suspects(in_deck.map(|&thing| (kind(thing), 1.0)));
        let is_polite = |split: &Split| sense.rudeness(split.question, &suspects) == 0.0;
        let is_sensible =
            |split: &Split| is_polite(split) && !sense.is_odd(split.question, &suspects);
        let is_easy = |split: &Split| is_sensible(split) && !sense.is_hard(split.question);
        let (best, worth) = self
            .best_split(knowledge, is_easy)
            .or_else(|| self.best_split(knowledge, is_sensible))
            .or_else(|| self.best_split(knowledge, is_polite))?;
        let is_naming_better = worth < worth_of_naming(self.things.len(), self.question_cost());
        let blank = self.blank_in(knowledge, best).max_by_key(|&thing| weight(knowledge, thing));
        Some(blank.filter(|_| is_naming_better).map_or(Fork::Ask(best), Fork::Name))
    }

    /// The share of rounds that any question here is taken to lose. It is higher where the turns may
    /// run out, so that an even split then counts for more than a clear one.
    fn question_cost(&self) -> f64 {
        let fewest_questions = self.things.len().next_power_of_two().ilog2() as usize;
        if self.depth + fewest_questions + SPARE_TURNS >= MAX_TURNS { SCARCE_TURN } else { SLIPS }
    }

    /// Chooses the fork when no thing comes from a table. A missing vote then means that the
    /// question is from another branch, and its answer cannot be guessed.
    ///
    /// It takes a sound question if there is one. There may be none where paths conflict, as those
    /// of a thing with several leaves do. It then looks for a question with a vote for every thing
    /// that has at most one leaf. Failing that, it asks by name for such a thing that lacks a vote.
    fn fork_without_table(&self, knowledge: &Knowledge) -> Option<Fork> {
        let is_unique = |thing: &ThingId| is_unique(knowledge, *thing);
        let unique = self.things.iter().copied().filter(is_unique).count();
        let (best, _) = self
            .best_split(knowledge, |split| split.voted == self.things.len())
            .or_else(|| self.best_split(knowledge, |split| split.voted_unique == unique))
            .or_else(|| self.best_split(knowledge, |_| true))?;
        Some(self.blank_in(knowledge, best).find(is_unique).map_or(Fork::Ask(best), Fork::Name))
    }

    /// The things that have no vote on the split's question.
    fn blank_in(&self, knowledge: &Knowledge, split: Split) -> impl Iterator<Item = ThingId> {
        let is_blank = move |&thing: &ThingId| knowledge.votes(thing, split.question).count() == 0;
        self.things.iter().copied().filter(is_blank)
    }

    /// The allowed split that is worth most, with its worth. A tie goes to the first.
    fn best_split(
        &self,
        knowledge: &Knowledge,
        allowed: impl Fn(&Split) -> bool,
    ) -> Option<(Split, f64)> {
        let weights: u64 = self.things.iter().map(|&thing| weight(knowledge, thing)).sum();
        let cost = self.question_cost();
        let splits = self.splits.iter().filter(|split| split.separates() && allowed(split));
        let rated = splits.map(|split| (*split, split.worth(self.things.len(), weights, cost)));
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// Divides the branch at `fork` into its yes branch and its no branch.
    fn divide(mut self, knowledge: &Knowledge, fork: Fork) -> [Self; 2] {
        let (yes, no): (Vec<_>, Vec<_>) =
            self.things.iter().partition(|&&thing| fork.is_yes_for(knowledge, thing));
        // Count the votes of the smaller side only, and get the larger side's by subtraction.
        // Counting both would make a lopsided tree take cubic time.
        let yes_is_smaller = yes.len() < no.len();
        let (few, many) = if yes_is_smaller { (yes, no) } else { (no, yes) };
        let mut smaller = Self::new(knowledge, few, self.splits.iter().map(|split| split.question));
        self.things = many;
        self.splits.iter_mut().zip(&smaller.splits).for_each(|(all, part)| all.remove(part));
        let depth = self.depth + 1;
        for branch in [&mut smaller, &mut self] {
            branch.depth = depth;
            branch.splits.retain(Split::separates);
            branch.splits.shrink_to_fit();
        }
        if yes_is_smaller { [smaller, self] } else { [self, smaller] }
    }
}
