//! A language's likeliest words, read back out of its counts by walking the chain.

use crate::gram::{END, Gram, ORDER};

/// No word is followed further than this.
const MOST_LETTERS: usize = 24;
/// In real text the n-th commonest word has a chance of more than this over n.
const ZIPF_FLOOR: f64 = 0.02;
/// A word expected fewer times than this in the counted text was not in it.
const FEWEST_TIMES: f64 = 0.3;

/// Up to `wanted` short words, likeliest first, each with its chance.
pub fn likeliest(counts: &[(Gram, u64)], wanted: usize) -> Vec<(String, f64)> {
    let groups = counts.chunk_by(|a, b| a.0.context() == b.0.context());
    let followers: foldhash::HashMap<_, _> =
        groups.map(|group| (group[0].0.context(), group)).collect();
    let after = |gram: Gram| followers.get(&gram.ending(ORDER - 1)).copied().unwrap_or_default();
    let total = |group: &[(Gram, u64)]| group.iter().map(|&(_, count)| count as f64).sum::<f64>();
    let floor = (ZIPF_FLOOR / wanted as f64).max(FEWEST_TIMES / total(after(Gram::START)));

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
            let group = after(gram);
            let each = chance / total(group);
            let next = group.iter().map(|&(next, count)| (next, each * count as f64, word.len()));
            open.extend(next.filter(|&(_, chance, _)| chance >= floor));
        }
    }
    words.sort_by(|a, b| b.1.total_cmp(&a.1));
    words.truncate(wanted);
    words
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
