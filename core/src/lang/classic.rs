//! The classic chain: first-order and unsmoothed.

use std::collections::{BTreeMap, HashMap};

use schemars::JsonSchema;
use serde::{Serialize, Serializer};

use super::{
    Counts,
    gram::{END, START},
};

/// P(x), the share of words that start with x, and P(x→y), the share of xy among the pairs that
/// start with x. It serialises as `{"initial", "transitions"}`, in the order of the letters.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
pub struct FirstOrder {
    /// P(x) by x. A letter that is absent has probability zero.
    #[serde(serialize_with = "in_order")]
    pub initial: HashMap<char, f64>,
    /// P(x→y) by x, then y.
    #[serde(serialize_with = "rows_in_order")]
    pub transitions: HashMap<char, HashMap<char, f64>>,
}

/// One factor of a word's probability.
#[derive(Debug, Clone, Copy, PartialEq, Serialize, JsonSchema)]
pub struct Term {
    /// The letter before, or `None` at the start of the word.
    pub from: Option<char>,
    /// The letter.
    pub to: char,
    /// P(to), or P(from→to).
    pub probability: f64,
}

impl FirstOrder {
    pub(super) fn new(counts: &Counts) -> Self {
        let mut pairs: HashMap<char, HashMap<char, u128>> = HashMap::new();
        for (gram, count) in counts.grams().into_iter().filter(|(gram, _)| gram.last() != END) {
            let row = pairs.entry(gram.context().last()).or_default();
            *row.entry(gram.last()).or_default() += u128::from(count);
        }
        let mut transitions: HashMap<_, _> =
            pairs.into_iter().map(|(from, row)| (from, shares(row))).collect();
        Self { initial: transitions.remove(&START).unwrap_or_default(), transitions }
    }

    /// The factors of a folded word's probability, one per letter.
    pub(super) fn terms(&self, word: &str) -> impl Iterator<Item = Term> {
        word.chars().scan(None, |previous, to| {
            let from = previous.replace(to);
            let row = from.map_or(Some(&self.initial), |from| self.transitions.get(&from));
            let probability = row.and_then(|row| row.get(&to)).copied().unwrap_or(0.0);
            Some(Term { from, to, probability })
        })
    }
}

/// A product of terms. Its zeros are counted apart, so that even products of zero have an order.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Product {
    zeros: u64,
    log_of_rest: f64,
}

impl Product {
    pub fn times(mut self, term: Term) -> Self {
        if term.probability > 0.0 {
            self.log_of_rest += term.probability.ln();
        } else {
            self.zeros += 1;
        }
        self
    }

    /// The natural log, or `None` for zero.
    pub fn log(self) -> Option<f64> {
        (self.zeros == 0).then_some(self.log_of_rest)
    }

    pub fn beats(self, other: Self) -> bool {
        (other.zeros, self.log_of_rest) > (self.zeros, other.log_of_rest)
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
    use super::{super::learner::counts_of, *};

    #[test]
    fn the_chain_of_added_bee_cab_dad() {
        let chain = FirstOrder::new(&counts_of("added bee cab dad"));
        assert_eq!(chain.initial, [('a', 0.25), ('b', 0.25), ('c', 0.25), ('d', 0.25)].into());
        assert_eq!(chain.transitions[&'a'], [('b', 1.0 / 3.0), ('d', 2.0 / 3.0)].into());
        assert_eq!(chain.transitions[&'e'], [('d', 0.5), ('e', 0.5)].into());
    }

    #[test]
    fn blue_is_likelier_in_english_than_in_french() {
        let blue = |[b, bl, lu, ue]: [f64; 4]| {
            let rows = [('b', 'l', bl), ('l', 'u', lu), ('u', 'e', ue)];
            let transitions = rows.map(|(from, to, share)| (from, [(to, share)].into())).into();
            let chain = FirstOrder { initial: [('b', b)].into(), transitions };
            chain.terms("blue").fold(Product::default(), Product::times)
        };
        let (english, french) = (blue([0.2, 0.3, 0.4, 0.5]), blue([0.2, 0.3, 0.2, 0.3]));
        assert!((english.log().unwrap().exp() - 0.012).abs() < 1e-12);
        assert!((french.log().unwrap().exp() - 0.0036).abs() < 1e-12);
        assert!(english.beats(french));
    }

    #[test]
    fn json_is_in_the_order_of_the_letters() {
        let json = serde_json::to_string(&FirstOrder::new(&counts_of("ba ab"))).unwrap();
        let wanted = r#"{"initial":{"a":0.5,"b":0.5},"transitions":{"a":{"b":1.0},"b":{"a":1.0}}}"#;
        assert_eq!(json, wanted);
    }
}
