//! Builds a tree from knowledge by information gain.
//!
//! A question is *sound* at a node if every thing there has a vote on it. A tree of sound
//! questions asks about a thing only what is known about it, so one grown from another tree's
//! paths sends the same answers to the same thing, and by no longer a way.

use super::{
    knowledge::{Knowledge, QuestionId, Tally, ThingId},
    outline::{Entry, Outline},
    wording::with_article,
};
use crate::Text;

/// A sound question is preferred if it is worth this share of the best one.
const NEARLY_AS_GOOD: f64 = 0.5;
/// The clarity of a cell whose votes all agree. A tie has none.
const UNANIMOUS: u64 = 256;

/// A shallow tree with one leaf for each thing, or `None` if there are no things.
///
/// No thing is put on a side that most of its votes contradict. The same knowledge gives the
/// same tree on every machine.
pub fn grow(knowledge: &Knowledge) -> Option<Outline> {
    let everything = knowledge.things().collect();
    let mut pending = vec![Node::new(knowledge, everything, knowledge.questions())];
    let mut entries = Vec::new();
    while let Some(node) = pending.pop() {
        let Some(fork) = node.best_fork(knowledge) else {
            name_in_turn(knowledge, &node.things, &mut entries);
            continue;
        };
        entries.push(Entry::Question(fork.text(knowledge)));
        let [yes, no] = node.divide(knowledge, fork);
        pending.extend([no, yes]);
    }
    Outline::try_from(entries).ok()
}

/// Tells apart things that no question does, by asking after each but the last.
fn name_in_turn(knowledge: &Knowledge, things: &[ThingId], entries: &mut Vec<Entry>) {
    for (index, &thing) in things.iter().enumerate() {
        if index + 1 < things.len() {
            entries.push(Entry::Question(Fork::Name(thing).text(knowledge)));
        }
        entries.push(Entry::Thing(knowledge.thing_text(thing).clone()));
    }
}

/// What an inner node asks.
#[derive(Clone, Copy)]
enum Fork {
    Ask(Split),
    /// "Is it a ...?", which is always sound.
    Name(ThingId),
}

impl Fork {
    fn text(self, knowledge: &Knowledge) -> Text {
        match self {
            Self::Ask(split) => knowledge.question_text(split.question).clone(),
            Self::Name(thing) => {
                let name = knowledge.thing_text(thing);
                // A name too long to put in a question stands for the question.
                Text::new(&format!("Is it {}?", with_article(name))).unwrap_or(name.clone())
            }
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

/// How the things at a node stand on one question.
#[derive(Clone, Copy)]
struct Split {
    question: QuestionId,
    yes: usize,
    no: usize,
    /// The things with any vote, ties included.
    voted: usize,
    clarity: u64,
}

impl Split {
    fn new(question: QuestionId) -> Self {
        Self { question, yes: 0, no: 0, voted: 0, clarity: 0 }
    }

    fn count(&mut self, tally: Tally) {
        self.yes += usize::from(tally.yes > tally.no);
        self.no += usize::from(tally.yes < tally.no);
        self.voted += 1;
        self.clarity += UNANIMOUS * u64::from(tally.yes.abs_diff(tally.no)) / tally.votes();
    }

    fn remove(&mut self, part: &Self) {
        self.yes -= part.yes;
        self.no -= part.no;
        self.voted -= part.voted;
        self.clarity -= part.clarity;
    }

    fn separates(&self) -> bool {
        self.yes > 0 && self.no > 0
    }

    /// The information gain, marked down for blank and disputed cells, where players go astray.
    fn worth(&self, things: usize) -> f64 {
        let clear = self.clarity as f64 / (UNANIMOUS as f64 * things as f64);
        gain_bits(self.yes, self.no) * clear * clear
    }
}

/// A branch still to be grown.
struct Node {
    things: Vec<ThingId>,
    /// The questions that may still tell two of the things apart, in order.
    splits: Vec<Split>,
}

impl Node {
    fn new(
        knowledge: &Knowledge,
        things: Vec<ThingId>,
        questions: impl Iterator<Item = QuestionId>,
    ) -> Self {
        let mut splits: Vec<_> = questions.map(Split::new).collect();
        for (question, tally) in things.iter().flat_map(|&thing| knowledge.row(thing)) {
            if let Ok(at) = splits.binary_search_by_key(question, |split| split.question) {
                splits[at].count(*tally);
            }
        }
        Self { things, splits }
    }

    fn best_fork(&self, knowledge: &Knowledge) -> Option<Fork> {
        let size = self.things.len();
        let (best, best_worth) = self.best_split(|_| true)?;
        let good_enough = NEARLY_AS_GOOD * best_worth;
        // Only a table's blanks are worth filling in to save depth. Without one, a blank is a
        // question from another branch, about which the other things there say little.
        if let Some((sound, worth)) = self.best_split(|split| split.voted == size)
            && (worth >= good_enough || !knowledge.has_table())
        {
            return Some(Fork::Ask(sound));
        }
        let is_blank = |&thing: &ThingId| knowledge.tally(thing, best.question).votes() == 0;
        let blank = self.things.iter().copied().find(is_blank);
        let by_name = blank.filter(|_| gain_bits(1, size - 1) >= good_enough);
        Some(by_name.map_or(Fork::Ask(best), Fork::Name))
    }

    /// The first of the splits worth most, with its worth.
    fn best_split(&self, allowed: impl Fn(&Split) -> bool) -> Option<(Split, f64)> {
        let splits = self.splits.iter().filter(|split| split.separates() && allowed(split));
        let rated = splits.map(|split| (*split, split.worth(self.things.len())));
        rated.reduce(|best, next| if next.1 > best.1 { next } else { best })
    }

    /// The yes and no branches.
    fn divide(mut self, knowledge: &Knowledge, fork: Fork) -> [Self; 2] {
        let (yes, no): (Vec<_>, Vec<_>) =
            self.things.iter().partition(|&&thing| fork.is_yes_for(knowledge, thing));
        // Counting only the smaller side keeps a lopsided tree from taking cubic time.
        let yes_is_smaller = yes.len() < no.len();
        let (few, many) = if yes_is_smaller { (yes, no) } else { (no, yes) };
        let mut smaller = Self::new(knowledge, few, self.splits.iter().map(|split| split.question));
        self.things = many;
        self.splits.iter_mut().zip(&smaller.splits).for_each(|(all, part)| all.remove(part));
        for node in [&mut smaller, &mut self] {
            node.splits.retain(Split::separates);
            node.splits.shrink_to_fit();
        }
        if yes_is_smaller { [smaller, self] } else { [self, smaller] }
    }
}

/// The bits, summed over the things, that an answer gives about which one is meant.
fn gain_bits(yes: usize, no: usize) -> f64 {
    let bits = |count: usize| count as f64 * log2(count);
    bits(yes + no) - (bits(yes) + bits(no))
}

/// A logarithm from arithmetic alone, because the library's differs between machines.
fn log2(count: usize) -> f64 {
    let whole = count.ilog2();
    let rest = count as f64 / (1_u64 << whole) as f64;
    // ln x = 2 (z + z³/3 + z⁵/5 + ...), where z = (x - 1) / (x + 1) is at most a third.
    let z = (rest - 1.0) / (rest + 1.0);
    let series = (0..12).rev().fold(0.0, |sum, k| sum * z * z + 1.0 / f64::from(2 * k + 1));
    f64::from(whole) + 2.0 * z * series * std::f64::consts::LOG2_E
}
