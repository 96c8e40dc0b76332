//! Lessons through the engine.

use proptest::prelude::*;

use super::{learner::counts_of, *};
use crate::{Clock, Handle, Name, history};

fn toy() -> Name {
    "toy".parse().unwrap()
}

fn teach(engine: &Handle, text: &str) -> crate::Seq {
    engine.call(LearnText { language: toy(), text: text.into() }).unwrap().seq
}

fn counts(engine: &Handle) -> Option<Counts> {
    let known = engine.read(|view| queries::in_use(view, &toy())).unwrap();
    known.map(|(_, model)| model.counts())
}

const TEXT: &str = "[a-dÉж]{1,9}( [a-dÉж]{1,9}){0,6}";

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn lessons_add_up_to_the_lesson_of_all_their_texts(texts in prop::collection::vec(TEXT, 1..4)) {
        let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
        for text in &texts {
            teach(&engine, text);
        }
        prop_assert_eq!(counts(&engine), Some(counts_of(&texts.join(" "))));
    }

    #[test]
    fn undoing_any_lesson_leaves_the_model_of_the_others(
        mut texts in prop::collection::vec(TEXT, 1..4),
        undone: prop::sample::Index,
    ) {
        let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
        let seqs = Vec::from_iter(texts.iter().map(|text| teach(&engine, text)));
        let whole = counts(&engine);
        engine.call(history::Undo { seq: Some(*undone.get(&seqs)), tree: None }).unwrap();
        texts.remove(undone.index(seqs.len()));
        prop_assert_eq!(counts(&engine), (!texts.is_empty()).then(|| counts_of(&texts.join(" "))));
        engine.call(history::Redo::default()).unwrap();
        prop_assert_eq!(counts(&engine), whole);
    }
}
