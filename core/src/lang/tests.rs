//! Lessons through the engine.

use proptest::prelude::*;

use super::{learner::counts_of, *};
use crate::{Clock, Handle, Name, Stream, history};

fn toy() -> Name {
    "toy".parse().unwrap()
}

fn teach(engine: &Handle, text: &str) -> crate::Seq {
    engine.call(LearnText { language: toy(), text: text.into() }).unwrap().seq
}

fn counts(engine: &Handle) -> Option<Counts> {
    let known = engine.read(|view| known::in_use(view, &toy())).unwrap();
    known.map(|it| it.model.counts())
}

fn answer(engine: &Handle, load: Load, text: &str) -> String {
    engine.call(load).unwrap().identify(text).code().to_owned()
}

#[test]
fn a_kept_identifier_follows_lessons_undo_and_the_past() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let named = |engine: &Handle| answer(engine, Load::default(), "zxqv zxqv");
    let before = named(&engine);
    let taught = teach(&engine, "zxqv");
    assert_eq!(named(&engine), "toy");
    engine.call(history::Undo::default()).unwrap();
    assert_eq!((named(&engine), named(&engine.at(taught).unwrap())), (before, "toy".into()));
}

#[test]
fn a_lesson_under_a_shipped_name_adds_to_that_language() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let learn = |name: &str| {
        let lesson = LearnText { language: name.parse().unwrap(), text: "zxqv blip".into() };
        engine.call(lesson).unwrap().stream.to_string()
    };
    assert_eq!(["Russian", "RU"].map(learn), ["language/ru"; 2]);
    for text in ["zxqv", "Сегодня мы пойдём гулять в парк"] {
        assert_eq!(answer(&engine, Load::default(), text), "ru");
    }
    assert_eq!(["Low German", "de-CH"].map(learn), ["language/Low German", "language/de-CH"]);
}

#[test]
fn only_a_whole_name_forgets_a_shipped_language() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let forget = |name: &str| engine.call(Forget { language: name.parse().unwrap() }).is_ok();
    assert_eq!(["Low German", "de-CH", "German"].map(forget), [false, false, true]);
}

#[test]
fn a_language_that_an_older_release_taught_under_a_shipped_name_keeps_it() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let language = || -> Name { "German".parse().unwrap() };
    let only = || Load { only: vec![language()], mode: Mode::Closest, all: false };
    assert_eq!(answer(&engine, only(), "bee"), "de");
    engine.call(commands::LearnExactly { language: language(), counts: counts_of("bee") }).unwrap();
    assert_eq!(answer(&engine, only(), "bee"), "German");
    let learnt = engine.call(LearnText { language: language(), text: "cab".into() }).unwrap();
    assert_eq!(learnt.stream.to_string(), "language/German");
    let forget = || engine.call(Forget { language: language() }).unwrap().stream;
    assert_eq!([forget(), forget()].map(|it| it.to_string()), ["language/German", "language/de"]);
}

#[test]
fn an_older_copy_of_shipped_counts_serves_the_classic_chain_until_it_is_replaced() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let code = || -> Name { "ur".parse().unwrap() };
    let older = LanguageEvent::Added { counts: counts_of("اب"), player: None };
    let stream = Stream::Language(code());
    engine.write(move |writer| writer.change::<Language>(&stream, older)).unwrap();
    let letters = || engine.call(Chain { language: code() }).unwrap().initial.len();
    assert_eq!((answer(&engine, Load::default(), "کوئی آئے گا"), letters()), ("ur".into(), 1));

    let add = || engine.call(Add { codes: vec![code()] }).unwrap().len();
    assert_eq!([add(), add()], [1, 0]);
    assert!(letters() > 30);
    engine.call(history::Undo::default()).unwrap();
    assert_eq!(letters(), 1);
}

#[test]
fn many_texts_get_the_answers_that_each_gets_alone() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let texts = ["casa", "", "Спасибо за ответ"].map(String::from);
    let many = |texts| IdentifyMany { texts, mode: Mode::Default, only: Vec::new(), all: false };
    let guessed = engine.call(many(texts.to_vec())).unwrap();
    let identifier = engine.call(Load::default()).unwrap();
    let together = guessed.iter().map(|it| (it.language.as_deref(), it.confidence));
    assert!(
        together.eq(texts.map(|it| identifier.guess(&it)).map(|it| (it.language, it.confidence)))
    );
    assert!(engine.call(many(vec![String::new(); 100_001])).is_err());
}

#[test]
fn a_forgetting_is_not_redone_beneath_a_later_one() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    teach(&engine, "bee");
    let first = engine.call(Forget { language: toy() }).unwrap().seq;
    engine.call(history::Undo::default()).unwrap();
    engine.call(Forget { language: toy() }).unwrap();
    let refusal = engine.call(history::Redo { seq: Some(first), tree: None }).unwrap_err();
    assert!(refusal.to_string().contains("was set aside by"), "{refusal}");
    engine.call(history::Undo::default()).unwrap();
}

#[test]
fn a_dry_run_knows_that_one_change_clears_the_way_for_the_next() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let ann = engine.as_player("ann".parse().ok());
    let lesson = teach(&ann, "bee");
    let forgetting = ann.call(Forget { language: toy() }).unwrap().seq;
    engine.call(history::Undo { by: ann.player().cloned(), ..Default::default() }).unwrap();
    engine.call(history::Redo::default()).unwrap();
    let would_go = engine.call(history::Undo { dry_run: true, ..Default::default() }).unwrap();
    assert_eq!(Vec::from_iter(would_go.iter().map(|it| it.seq)), [forgetting, lesson]);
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
        engine.call(history::Undo { seq: Some(*undone.get(&seqs)), ..Default::default() }).unwrap();
        texts.remove(undone.index(seqs.len()));
        prop_assert_eq!(counts(&engine), (!texts.is_empty()).then(|| counts_of(&texts.join(" "))));
        engine.call(history::Redo::default()).unwrap();
        prop_assert_eq!(counts(&engine), whole);
    }
}

#[test]
fn a_mixed_phrase_is_kept_with_its_spans_and_a_plain_one_without() {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let phrase = "Thank you very much. Obrigado pela ajuda!";
    let game = engine.call(Say { game: None, phrase: phrase.parse().unwrap() }).unwrap().game;
    engine.call(Say { game: Some(game), phrase: "Guten Morgen".parse().unwrap() }).unwrap();
    engine.call(Finish { game }).unwrap();
    let entries = engine.call(history::Transcript { game }).unwrap();
    let history::AnyEvent::Sitting(SittingEvent::Mixed { spans, .. }) = &entries[2].event else {
        panic!("{entries:?}")
    };
    let words = spans.iter().map(|it| &phrase[it.start as usize..it.end as usize]);
    assert_eq!(Vec::from_iter(words), ["Thank you very much", "Obrigado pela ajuda"]);
    assert_eq!(entries[2].event.to_string(), "that is a mixture of en, pt");
    assert_eq!(entries[4].event.to_string(), "finished after 2 phrases");
}
