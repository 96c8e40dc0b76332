//! Recovers the commonest words of a lesson from its counts, since the log does not keep its text.
//!
//! Each gram overlaps the next by five symbols, so a word can be spelt out by following them: `^t`,
//! `^th`, `^the`, `^the$`. Its chance is the product of the shares of the branches that it takes.

use crate::gram::{END, Gram, ORDER};

/// No word is followed further than this.
const MOST_LETTERS: usize = 24;
/// Words rarer than the first of these chances are sought only if too few are commoner. That is
/// slower, and is needed for a list without counts, in which every word is rare.
const LEAST_CHANCES: [f64; 2] = [4e-4, 4e-5];
/// A word expected fewer times than this in the counted text was not in it.
const FEWEST_TIMES: f64 = 0.3;

/// Up to `wanted` words, likeliest first, each with its chance. `counts` are sorted.
pub fn likeliest(counts: &[(Gram, u64)], wanted: usize) -> Vec<(String, f64)> {
    let mut words = Vec::new();
    for least in LEAST_CHANCES {
        words = likelier_than(counts, least.max(FEWEST_TIMES / total(after(counts, Gram::START))));
        if words.len() >= wanted / 2 {
            break;
        }
    }
    words.sort_by(|a, b| b.1.total_cmp(&a.1));
    words.truncate(wanted);
    words
}

fn likelier_than(counts: &[(Gram, u64)], least: f64) -> Vec<(String, f64)> {
    let mut words = Vec::new();
    let mut word = String::new();
    // The grams still to follow, each with its chance and the length of the word before it.
    let mut open = vec![(Gram::START, 1.0, 0)];
    while let Some((gram, chance, length)) = open.pop() {
        word.truncate(length);
        if gram.last() == END {
            words.push((word.clone(), chance));
            continue;
        }
        word.extend((gram != Gram::START).then(|| gram.last()));
        if word.chars().count() < MOST_LETTERS {
            let group = after(counts, gram);
            let each = chance / total(group);
            let next = group.iter().map(|&(next, count)| (next, each * count as f64, word.len()));
            open.extend(next.filter(|&(_, chance, _)| chance >= least));
        }
    }
    words
}

/// The grams that can follow `gram`. They lie together, since they have the same context.
fn after(counts: &[(Gram, u64)], gram: Gram) -> &[(Gram, u64)] {
    let context = gram.ending(ORDER - 1);
    let rest = &counts[counts.partition_point(|(next, _)| next.context() < context)..];
    &rest[..rest.iter().take_while(|(next, _)| next.context() == context).count()]
}

fn total(counts: &[(Gram, u64)]) -> f64 {
    counts.iter().map(|&(_, count)| count as f64).sum()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counter::counts_of;

    #[test]
    fn the_commonest_words_come_back_first() {
        let counts = counts_of("the the the the théâtres théâtres then a").grams();
        assert_eq!(likeliest(&counts, 2), [("the".into(), 0.5), ("théâtres".into(), 0.25)]);
        assert_eq!(likeliest(&counts, 100).len(), 4);
    }
}
