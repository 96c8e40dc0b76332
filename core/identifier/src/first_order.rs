//! The Markov chain of classic mode: first-order, so each letter depends only on the one before,
//! and unsmoothed.

use std::collections::{BTreeMap, HashMap};

use serde::{Serialize, Serializer};

use crate::gram::{END, Gram, START};

/// P(x), the share of words that start with x, and P(x→y), the share of xy among the pairs that
/// start with x. It serialises as `{"initial", "transitions"}`, in the order of the letters.
#[derive(Debug, Clone, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct FirstOrder {
    /// P(x) by x. A letter that is absent has probability zero.
    #[serde(serialize_with = "in_order")]
    pub initial: HashMap<char, f64>,
    /// P(x→y) by x, then y.
    #[serde(serialize_with = "rows_in_order")]
    pub transitions: HashMap<char, HashMap<char, f64>>,
}

impl FirstOrder {
    /// The chain of counted grams, which may come in any order and repeat.
    pub(crate) fn new(grams: impl IntoIterator<Item = (Gram, u64)>) -> Self {
        let mut counts: foldhash::HashMap<Gram, u128> = Default::default();
        for (gram, count) in grams.into_iter().filter(|(gram, _)| gram.last() != END) {
            *counts.entry(gram.ending(2)).or_default() += u128::from(count);
        }
        let mut pairs: HashMap<char, HashMap<char, u128>> = HashMap::new();
        for (pair, count) in counts {
            pairs.entry(pair.context().last()).or_default().insert(pair.last(), count);
        }
        let mut transitions: HashMap<_, _> =
            pairs.into_iter().map(|(from, row)| (from, shares(row))).collect();
        Self { initial: transitions.remove(&START).unwrap_or_default(), transitions }
    }
}

fn shares(counts: HashMap<char, u128>) -> HashMap<char, f64> {
    let total = counts.values().sum::<u128>() as f64;
    counts.into_iter().map(|(letter, count)| (letter, count as f64 / total)).collect()
}

fn sorted<T>(row: &HashMap<char, T>) -> BTreeMap<&char, &T> {
    row.iter().collect()
}

fn in_order<S: Serializer>(row: &HashMap<char, f64>, serializer: S) -> Result<S::Ok, S::Error> {
    sorted(row).serialize(serializer)
}

fn rows_in_order<S: Serializer>(
    rows: &HashMap<char, HashMap<char, f64>>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(sorted(rows).into_iter().map(|(from, row)| (from, sorted(row))))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::counter::counts_of;

    #[test]
    fn the_chain_of_added_bee_cab_dad() {
        let chain = FirstOrder::new(counts_of("added bee cab dad").grams());
        assert_eq!(chain.initial, [('a', 0.25), ('b', 0.25), ('c', 0.25), ('d', 0.25)].into());
        assert_eq!(chain.transitions[&'a'], [('b', 1.0 / 3.0), ('d', 2.0 / 3.0)].into());
        assert_eq!(chain.transitions[&'e'], [('d', 0.5), ('e', 0.5)].into());
    }

    #[test]
    fn json_is_in_the_order_of_the_letters() {
        let json = serde_json::to_string(&FirstOrder::new(counts_of("ba ab").grams())).unwrap();
        let wanted = r#"{"initial":{"a":0.5,"b":0.5},"transitions":{"a":{"b":1.0},"b":{"a":1.0}}}"#;
        assert_eq!(json, wanted);
    }
}
