//! The compiled table, held to the plain definition of its scores.

use proptest::prelude::*;

use super::{
    super::{learner::counts_of, spelling},
    tally::SHORT_LETTERS,
    *,
};

fn compiled(texts: &[String]) -> Table {
    let model = |text: &String| Model::learned("toy".parse().unwrap(), vec![counts_of(text)]);
    Table::compile(&Vec::from_iter(texts.iter().map(model)), &[])
}

/// A cached table outlives the program that compiled it.
#[test]
fn other_bytes_need_another_layout_version() {
    let table = compiled(&["added bee cab dad".into(), "été bee".into()]);
    let bytes = [table.image.bytes(), &postcard::to_stdvec(&table.layout).unwrap()].concat();
    assert_eq!((LAYOUT_VERSION, xxhash_rust::xxh3::xxh3_64(&bytes)), (4, 1896789083488685311));
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn a_score_is_the_sum_of_each_words_capped_cost(
        lessons in prop::collection::vec("[a-cé]{1,4}( [a-cé]{1,9}){0,9}", 1..30),
        text in "(([a-cA-Cé]{1,3}|[a-dé]{1,30})[ ,’\\n]){0,90}",
    ) {
        let chains = lessons.iter().map(|lesson| smoothing::chain(&counts_of(lesson).grams()));
        let chains = Vec::from_iter(chains);
        let (mut plain, mut rounding) = (vec![0.0; chains.len()], 0.0);
        spelling::for_each_word(&text, |_, word| {
            let costs = Vec::from_iter(chains.iter().map(|it| f64::from(smoothing::cost(it, word))));
            let letters = word.chars().count();
            let most = costs.iter().copied().fold(f64::MAX, f64::min)
                + 9.0 * (1 + letters / SHORT_LETTERS) as f64;
            plain.iter_mut().zip(costs).for_each(|(score, cost)| *score -= cost.min(most));
            rounding += 0.1 + 0.02 * (letters + 1) as f64;
        });
        let table = compiled(&lessons);
        let tally = table.tally(&text);
        for (lane, score) in plain.into_iter().enumerate() {
            prop_assert!((tally.log_probability(lane) - score).abs() <= rounding);
        }

        let mut by_letter = Tally::new(table.layout.chains.lanes);
        spelling::for_each_word(&text, |_, word| {
            table.layout.chains.add_word(&table.image, word, &mut by_letter);
        });
        prop_assert_eq!(&by_letter, &tally);
        for strangers in [Strangers::Named, Strangers::TurnedAway] {
            prop_assert_eq!(table.choose(&text, strangers), table.winner(&tally, strangers));
        }
    }
}
