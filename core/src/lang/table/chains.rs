//! Every chain of a table, a lane each: the languages, then their guards.

use smallvec::SmallVec;

use super::{bank::Bank, image::Image, tally::Tally};

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Chains {
    pub banks: Vec<Bank>,
    pub languages: usize,
    pub lanes: usize,
}

impl Chains {
    /// What a folded word costs in each lane.
    pub fn costs(&self, image: &Image, word: &str) -> SmallVec<[i32; 64]> {
        let mut costs = SmallVec::new();
        self.banks.iter().for_each(|bank| costs.extend_from_slice(&bank.costs(image, word)));
        costs
    }

    /// Scores a folded word letter by letter.
    pub fn add_word(&self, image: &Image, word: &str, tally: &mut Tally) {
        tally.add_word(word, &self.costs(image, word), self.languages);
    }
}
