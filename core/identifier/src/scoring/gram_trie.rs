//! The smoothed Markov chain of a lesson, as a trie of its grams.
//!
//! It is made each time that parlor starts, so making it has to be quick. The counts are stored
//! sorted, and everything here is a merge of sorted lists, with no hashing.

use crate::{
    gram::{END, Gram, ORDER, START},
    table::{
        chains::{NOVELTY, UNSEEN_LETTERS},
        word::POINTS_PER_NAT,
    },
};

/// The node of the empty gram.
const ROOT: usize = 0;

/// The nodes lie in the order of their grams, by length and then alphabetically. So the children of
/// a node lie together, and end where those of the next node begin.
#[derive(Debug)]
pub struct GramTrie(Vec<Node>);

/// A gram. Its parent is its context, and its children continue it by one symbol.
#[derive(Debug, Clone, Copy)]
struct Node {
    symbol: char,
    /// What its own count adds to the probability of `symbol` after its context.
    share: f32,
    /// The weight of the shorter context in the probability of whatever follows this gram.
    backoff: f32,
    first_child: u32,
}

/// The grams of one length with their counts, sorted.
type Level = Vec<(Gram, f32)>;

impl GramTrie {
    /// `counts` are sorted.
    pub fn new(counts: &[(Gram, u64)]) -> Self {
        let mut levels = of_every_length(counts);
        let mut nodes = Vec::with_capacity(levels.iter().map(Vec::len).sum::<usize>() + 1);
        nodes.push(Node::new(START, 0.0));
        let mut parent = ROOT;
        for length in 0..=ORDER {
            let (shorter, longer) = levels.split_at_mut(length + 1);
            let longer = longer.first_mut().map_or(&mut [][..], |level| level);
            let mut adopted = 0;
            let mut next = 0;
            for &(context, _) in &shorter[length] {
                // Only counts that no text gave have a gram without its context. It is left out.
                next += longer[next..].iter().take_while(|it| it.0.context() < context).count();
                let size = longer[next..].iter().take_while(|it| it.0.context() == context).count();
                adopt(&mut nodes, parent, &longer[next..next + size]);
                if adopted < next {
                    longer.copy_within(next..next + size, adopted);
                }
                adopted += size;
                next += size;
                parent += 1;
            }
            if let Some(level) = levels.get_mut(length + 1) {
                level.truncate(adopted);
            }
        }
        Self(nodes)
    }

    /// The negative log probability of a folded word, in tenths of a nat, or `None` if the chain
    /// knows none of its letters.
    pub fn cost(&self, word: &str) -> Option<i32> {
        // The grams that end before the symbol being scored, by length, as far as they are known.
        let mut contexts = [None; ORDER];
        contexts[..2].copy_from_slice(&[Some(ROOT), self.child(ROOT, START)]);
        let mut nats = 0.0;
        let mut known_symbols = 0;
        for symbol in word.chars().chain([END]) {
            let mut endings = [None; ORDER + 1];
            endings[0] = Some(ROOT);
            let mut probability = 1.0 / UNSEEN_LETTERS as f32;
            for (length, context) in contexts.into_iter().map_while(|it| it).enumerate() {
                // A gram cannot have come if its suffix did not.
                let gram = endings[length].and_then(|_| self.child(context, symbol));
                let share = gram.map_or(0.0, |gram| self.0[gram].share);
                probability = share + self.0[context].backoff * probability;
                endings[length + 1] = gram;
            }
            nats -= libm::logf(probability.max(f32::MIN_POSITIVE));
            known_symbols += usize::from(endings[1].is_some());
            contexts.copy_from_slice(&endings[..ORDER]);
        }
        // The end of the word is one symbol that every chain knows.
        (known_symbols > 1).then_some((nats * POINTS_PER_NAT + 0.5) as i32)
    }

    fn child(&self, parent: usize, symbol: char) -> Option<usize> {
        let first = self.0[parent].first_child as usize;
        let end = self.0.get(parent + 1).map_or(first, |next| next.first_child as usize);
        let place = self.0[first..end].binary_search_by_key(&symbol, |node| node.symbol);
        Some(first + place.ok()?)
    }
}

impl Node {
    fn new(symbol: char, share: f32) -> Self {
        Self { symbol, share, backoff: 1.0, first_child: 0 }
    }
}

/// Adds the nodes of `children` under `parent`, with Witten-Bell smoothing.
fn adopt(nodes: &mut Vec<Node>, parent: usize, children: &[(Gram, f32)]) {
    let seen = children.iter().filter(|&&(_, count)| count > 0.0).count();
    let lent = seen as f32 * NOVELTY as f32;
    let total = children.iter().map(|(_, count)| count).sum::<f32>() + lent;
    nodes[parent].first_child = nodes.len() as u32;
    if seen > 0 {
        nodes[parent].backoff = lent / total;
    }
    let node = |&(gram, count): &(Gram, f32)| Node::new(gram.last(), count / total.max(1.0));
    nodes.extend(children.iter().map(node));
}

/// Counts the shorter grams from the longer ones, by the rules of the shipped chains.
fn of_every_length(counts: &[(Gram, u64)]) -> [Level; ORDER + 1] {
    // The rarest gram counts as one, so that a frequency list's scale does not matter.
    let unit = counts.iter().map(|&(_, count)| count).min().unwrap_or(1) as f32;
    let mut levels: [Level; ORDER + 1] = Default::default();
    levels[0].push((Gram::EMPTY, 0.0));
    // The start of a word is a context, but never follows anything.
    levels[1].push((Gram::START, 0.0));
    let mut counts = counts;
    for length in (1..=ORDER).rev() {
        let (shorter, own) = counts.split_at(counts.partition_point(|it| it.0.len() < length));
        counts = shorter;
        let (level, longer) = levels[length..].split_first_mut().expect("each length has a level");
        let longer = longer.first().into_iter().flatten();
        let suffixes = longer.map(|&(gram, count)| (gram.suffix(), count.sqrt()));
        level.extend(own.iter().map(|&(gram, count)| (gram, count as f32 / unit)).chain(suffixes));
        Gram::merge(level, |one, other| one + other);
    }
    levels
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::{counter::counts_of, smoothing::tests};

    #[test]
    fn a_gram_without_its_context_changes_no_other_branch() {
        let mut counts = counts_of("ab ba bb").grams();
        let before = GramTrie::new(&counts).cost("ba").unwrap();
        counts.push((Gram::parse("azzzza").unwrap(), 1));
        assert!((GramTrie::new(&counts).cost("ba").unwrap() - before).abs() <= 3);
        assert_eq!(GramTrie::new(&[]).cost("ba"), None);
    }

    proptest! {
        #[test]
        fn a_word_costs_what_it_would_in_a_shipped_chain(
            lesson in "c( [a-c]{1,9}){0,20} d",
            word in "[a-e]{0,9}c",
        ) {
            let wanted = tests::cost(&tests::chain_of(&lesson, 0.0), &word) * POINTS_PER_NAT;
            let cost = GramTrie::new(&counts_of(&lesson).grams()).cost(&word).unwrap();
            prop_assert!((cost as f32 - wanted).abs() < 0.6, "{cost} and {wanted}");
        }
    }
}
