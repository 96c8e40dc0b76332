//! What the queries show, against what the identifier does.

use super::*;
use crate::{
    Clock, Error, Handle, Result, Seq,
    lang::{LearnText, Load},
};

fn engine() -> Handle {
    Handle::in_memory(Clock::Frozen(0)).unwrap()
}

fn sample(language: &str, text: &str) -> Sample {
    Sample { language: language.parse().unwrap(), text: text.into() }
}

fn weigh(engine: &Handle, text: &str, sample: Option<Sample>) -> Result<Weighed> {
    engine.call(Weigh { text: text.into(), sample })
}

#[test]
fn each_word_pulls_towards_its_own_language_among_the_rivals() -> Result<()> {
    let engine = engine();
    let text = "Thank you very much for everything. Obrigado pela ajuda, você não precisava!";
    let Weighed { name, rivals, words, .. } = weigh(&engine, text, None)?;
    assert_eq!(name, engine.call(Load::default())?.identify(text).name);
    assert!(rivals.len() == 4 && rivals.is_sorted_by(|a, b| a.share >= b.share));
    for (word, language) in [("everything", "en"), ("você", "pt")] {
        let pulls = &words.iter().find(|it| it.word == word).unwrap().pulls;
        assert!(pulls[rivals.iter().position(|it| &*it.language == language).unwrap()] > 0.5);
    }
    Ok(())
}

#[test]
fn a_text_without_words_or_with_very_many_is_weighed() -> Result<()> {
    let engine = engine();
    let empty = weigh(&engine, "12 + 3", None)?;
    assert!(empty.name.is_none() && empty.words.is_empty());
    let words = String::from_iter(('a'..='z').map(|it| format!("the {it}ing and ")));
    let long = weigh(&engine, &words, None)?;
    assert_eq!((long.words.len(), long.more_words), (40, 38));
    Ok(())
}

#[test]
fn a_sample_acts_as_its_lesson_would_and_writes_nothing() -> Result<()> {
    for language in ["Toy", "German", "Dutch"] {
        let engine = engine();
        let sample = sample(language, "zxqv blip zxqv");
        let tried = weigh(&engine, "zxqv zxqv", Some(sample.clone()))?;
        assert_ne!(weigh(&engine, "zxqv zxqv", None)?, tried);
        assert_eq!(engine.head()?, Seq(0));
        engine.call(LearnText { language: sample.language, text: sample.text })?;
        assert_eq!(weigh(&engine, "zxqv zxqv", None)?, tried, "{language}");
    }
    Ok(())
}

#[test]
fn a_preview_has_the_chain_of_its_text_and_refuses_a_long_one() -> Result<()> {
    let engine = engine();
    let previewed = engine.call(Preview { sample: sample("Toy", "ab ab aa ba") })?;
    assert_eq!((previewed.words, previewed.letters), (4, vec!['a', 'b']));
    let rows = vec![vec![1.0 / 3.0, 2.0 / 3.0], vec![1.0, 0.0]];
    assert_eq!(previewed.transitions, Transitions { initial: vec![0.75, 0.25], rows });
    for text in ["ab ".repeat(10_001), "12".into()] {
        let refused = engine.call(Preview { sample: sample("Toy", &text) });
        assert!(matches!(refused, Err(Error::Invalid(_))));
    }
    Ok(())
}

#[test]
fn a_word_is_multiplied_out_letter_by_letter() -> Result<()> {
    let Multiplied { letters, sides } = engine().call(Multiply {
        word: "Dabc, and more".into(),
        languages: ["Toy", "ru", "English", "fr"].map(|it| it.parse().unwrap()).into(),
        sample: Some(sample("Toy", "added bee cab dad")),
    })?;
    assert_eq!(sides[0].products, [0.25, 0.25 / 3.0, 0.25 / 3.0 / 3.0, 0.0]);
    assert!(sides[1].name == "English" && sides[1].products[3] > 0.0);
    let place = |letter| letters.binary_search(&letter).unwrap();
    let d_then_a = sides[1].transitions.rows[place('d')][place('a')];
    assert_eq!((letters.len(), d_then_a), (12, sides[1].terms[1].probability as f32));
    Ok(())
}
