//! Scoring by the classic chain, the textbook model that `--classic` shows.
//!
//! It is first-order and unsmoothed: a word's probability is that of its first letter, times that
//! of each next letter given the one before.

use foldhash::HashMap;

use super::{Outcome, shares};
use crate::{FirstOrder, Term, gram::START, letters, table::word::MAX_GAIN};

/// The first-order chains of some languages, side by side.
pub struct Classic {
    /// For each pair of letters, its probability and the log of that in each language.
    pairs: HashMap<[char; 2], Box<[(f64, Product)]>>,
    /// The same for a pair that no language has.
    unseen: Box<[(f64, Product)]>,
    must_name: bool,
}

/// A product of terms. Its zeros are counted apart, so that even products of zero have an order.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct Product {
    zeros: u64,
    log_of_rest: f64,
}

impl Product {
    /// The natural log, or `None` for zero.
    pub fn log(&self) -> Option<f64> {
        (self.zeros == 0).then_some(self.log_of_rest)
    }

    fn beats(self, other: Self) -> bool {
        (other.zeros, self.log_of_rest) > (self.zeros, other.log_of_rest)
    }
}

impl Classic {
    pub fn new(chains: &[&FirstOrder], must_name: bool) -> Self {
        let unseen = Box::from(vec![(0.0, Product { zeros: 1, log_of_rest: 0.0 }); chains.len()]);
        let mut pairs: HashMap<_, Box<[_]>> = HashMap::default();
        for (language, chain) in chains.iter().enumerate() {
            for (&from, row) in chain.transitions.iter().chain([(&START, &chain.initial)]) {
                for (&to, &share) in row {
                    let terms = pairs.entry([from, to]).or_insert_with(|| Box::clone(&unseen));
                    terms[language] = (share, Product { zeros: 0, log_of_rest: share.ln() });
                }
            }
        }
        Self { pairs, unseen, must_name }
    }

    /// For each letter of a folded word, the pair that it ends and that pair's terms.
    fn steps(&self, word: &str) -> impl Iterator<Item = ([char; 2], &[(f64, Product)])> {
        word.chars().scan(START, |previous, to| {
            let pair = [std::mem::replace(previous, to), to];
            Some((pair, &**self.pairs.get(&pair).unwrap_or(&self.unseen)))
        })
    }

    /// The factors of a folded word's probability in a language, one per letter.
    pub fn terms(&self, word: &str, language: usize) -> Vec<Term> {
        let term = |([from, to], terms): ([char; 2], &[(f64, Product)])| Term {
            from: (from != START).then_some(from),
            to,
            probability: terms[language].0,
        };
        self.steps(word).map(term).collect()
    }

    /// Each language's product for a text whose noise has been blanked. Empty if it has no words.
    pub fn products(&self, text: &str) -> Vec<Product> {
        let mut products = Vec::new();
        letters::for_each_word(text, &mut String::new(), |_, word| {
            products.resize(self.unseen.len(), Product::default());
            for (_, terms) in self.steps(word) {
                for (product, (_, term)) in products.iter_mut().zip(terms) {
                    product.zeros += term.zeros;
                    product.log_of_rest += term.log_of_rest;
                }
            }
        });
        products
    }

    pub fn judge(&self, products: &[Product]) -> Outcome {
        let better =
            |best, next: usize| if products[next].beats(products[best]) { next } else { best };
        let may_win = |&best: &usize| self.must_name || products[best].log().is_some();
        let language = (0..products.len()).reduce(better).filter(may_win);
        let confidence = language.map_or(0.0, |it| chances(products)[it]);
        Outcome { language, confidence, ..Outcome::default() }
    }
}

/// Each product's share of their sum.
pub fn chances(products: &[Product]) -> Vec<f64> {
    let highest = products.iter().filter_map(Product::log).fold(f64::MIN, f64::max);
    shares(products.iter().map(|it| it.log().map_or(0.0, |log| (log - highest).exp())).collect())
}

/// Turns one word's probability in each language into *gains*: `MAX_GAIN` for the likeliest, and
/// less for the others, down to 0.
pub fn gains(products: &[Product]) -> impl Iterator<Item = i16> {
    let highest = products.iter().filter_map(Product::log).fold(f64::MIN, f64::max);
    let gain =
        move |log: f64| MAX_GAIN.saturating_sub(crate::table::word::points((highest - log) as f32));
    products.iter().map(move |product| product.log().map_or(0, gain).max(0))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn blue_is_likelier_in_english_than_in_french() {
        let chain = |[b, bl, lu, ue]: [f64; 4]| {
            let rows = [('b', 'l', bl), ('l', 'u', lu), ('u', 'e', ue)];
            let transitions = rows.map(|(from, to, share)| (from, [(to, share)].into())).into();
            FirstOrder { initial: [('b', b)].into(), transitions }
        };
        let french = chain([0.2, 0.3, 0.2, 0.3]);
        let english = chain([0.2, 0.3, 0.4, 0.5]);
        let classic = Classic::new(&[&french, &english], false);
        let products = classic.products("blue");
        assert!((products[0].log().unwrap().exp() - 0.0036).abs() < 1e-12);
        assert!((products[1].log().unwrap().exp() - 0.012).abs() < 1e-12);
        assert_eq!(classic.judge(&products).language, Some(1));
    }
}
