//! Explanations against what the rounds showed while they were played.

use super::*;
use crate::{
    Clock,
    history::Undo,
    twenty::{
        Candidate, Entry, Export, Import, Remove, Reply, Source, Start, Step, Table, TableRow,
        formats::Format,
    },
};

const BAT: [&str; 6] = ["y", "y", "n", "bat", "Can it fly?", "y"];

fn engine() -> Handle {
    Handle::in_memory(Clock::Frozen(0)).unwrap()
}

fn text(words: impl AsRef<str>) -> Text {
    words.as_ref().parse().unwrap()
}

fn reply(engine: &Handle, step: &Step, text: &str) -> Step {
    engine.call(Reply { game: step.game, text: text.into() }).unwrap()
}

fn play(engine: &Handle, tree: &str, mode: Mode, replies: &[&str]) -> Step {
    let start = engine.call(Start { tree: Some(tree.parse().unwrap()), mode }).unwrap();
    replies.iter().fold(start, |step, text| reply(engine, &step, text))
}

fn plant(engine: &Handle, source: Source) {
    engine.call(Import { tree: "t".parse().unwrap(), source, replace: false }).unwrap();
}

/// The numbers below `things`, with a question for each of their bits.
fn numbers(things: u32) -> Source {
    let bits = 0..things.next_power_of_two().ilog2();
    let questions = bits.clone().map(|bit| text(format!("Is bit {bit} set?"))).collect();
    let row = |it: u32| {
        TableRow::new(text(format!("n{it}")), bits.clone().map(|bit| Some(it >> bit & 1 == 1)))
    };
    Source::Tables(vec![Table { questions, rows: (0..things).map(row).collect() }])
}

fn names(odds: &Option<Odds>) -> Vec<&str> {
    odds.iter().flat_map(|it| &it.suspects).map(|it| it.thing.as_str()).collect()
}

fn path(moment: &Moment) -> Vec<&str> {
    let nodes = moment.walk.iter().flat_map(|walk| &walk.nodes);
    nodes.filter(|it| it.is_on_path).map(|it| it.text.as_str()).collect()
}

/// Plays a forgiving round while other rounds end between its steps, and gives all that it showed.
fn play_in_a_class(engine: &Handle, tree: &str) -> Vec<Step> {
    let mut steps = vec![play(engine, tree, Mode::Forgiving, &[])];
    for answer in ["y", "n", "back", "probably", "n"] {
        let mut other = play(engine, tree, Mode::Classic, &[]);
        while other.result.is_none() {
            other = reply(engine, &other, "y");
        }
        steps.push(reply(engine, &steps[steps.len() - 1], answer));
    }
    steps
}

#[test]
fn a_classic_round_narrows_the_things_and_its_lesson_splits_the_leaf() -> Result<()> {
    let engine = engine();
    let moments = Explain::whole(&engine, play(&engine, "starter", Mode::Classic, &BAT).game)?;
    let suspects = Vec::from_iter(moments.iter().map(|it| names(&it.odds)));
    let all = vec!["human", "shark", "carrot", "diamond"];
    assert_eq!(suspects[..4], [all, vec!["human", "shark"], vec!["human"], vec![]]);
    let split = Split { question: text("Is it a mammal?"), yes: 0.5 };
    assert_eq!(moments[1].odds.as_ref().unwrap().split, Some(split));
    assert_eq!(path(&moments[5]), ["Is it an animal?", "Is it a mammal?", "human"]);
    assert_eq!(path(&moments[6]), ["Is it an animal?", "Is it a mammal?", "Can it fly?", "bat"]);
    assert!(moments[6].walk.as_ref().unwrap().is_lesson);
    Ok(())
}

#[test]
fn later_changes_alter_nothing_and_a_page_may_start_anywhere() -> Result<()> {
    let engine = engine();
    let game = play(&engine, "starter", Mode::Classic, &BAT).game;
    let moments = Explain::whole(&engine, game)?;
    engine.call(Undo::default())?;
    engine.call(Remove { tree: "starter".parse()?, node: "shark".into() })?;
    for skipped in 0..=moments.len() {
        let page = engine.call(Explain { game, from: Some(Version(skipped as u64 + 1)) })?;
        assert_eq!(page.moments, moments[skipped..]);
    }
    Ok(())
}

#[test]
fn the_odds_are_those_that_were_shown_although_other_rounds_ended_meanwhile() -> Result<()> {
    for tree in ["t", "animals"] {
        let engine = engine();
        plant(&engine, numbers(200));
        let steps = play_in_a_class(&engine, tree);
        let moments = Explain::whole(&engine, steps[0].game)?;
        assert_eq!(moments.len(), steps.len());
        for (step, moment) in steps.iter().zip(moments) {
            let odds = moment.odds.unwrap();
            let candidate = |it: Suspect| Candidate { thing: it.thing, belief: it.belief };
            let explained = Vec::from_iter(odds.suspects.into_iter().map(candidate));
            assert_eq!(explained, step.candidates[..SUSPECTS_LISTED]);
            assert_eq!(odds.split.unwrap().question, step.prompt.as_ref().unwrap().text());
        }
    }
    Ok(())
}

#[test]
fn a_question_divides_the_suspects_by_what_is_known_of_them() -> Result<()> {
    let engine = engine();
    plant(&engine, numbers(8));
    let game = play(&engine, "t", Mode::Forgiving, &[]).game;
    let odds = Explain::whole(&engine, game)?.remove(0).odds.unwrap();
    let split = odds.split.unwrap();
    let bit = split.question.chars().find_map(|it| it.to_digit(10)).unwrap();
    assert!((split.yes - 0.5).abs() < 0.1, "{split:?}");
    for Suspect { thing, yes, .. } in odds.suspects {
        let is_set = thing[1..].parse::<u32>().unwrap() >> bit & 1 == 1;
        assert_eq!(yes.unwrap() > 0.5, is_set, "{thing}");
    }
    Ok(())
}

#[test]
fn a_large_tree_is_not_fitted_again_for_each_step() -> Result<()> {
    let engine = engine();
    plant(&engine, numbers(3_000));
    let moments = Explain::whole(&engine, play_in_a_class(&engine, "t")[0].game)?;
    let approximate = moments.iter().map(|it| it.odds.as_ref().unwrap().is_approximate);
    assert_eq!(Vec::from_iter(approximate), [false, false, false, true, true, true]);
    Ok(())
}

#[test]
fn an_excerpt_of_a_deep_tree_is_short_and_has_the_lines_of_its_file() -> Result<()> {
    let engine = engine();
    let fork = |it| [Entry::Question(text(format!("Is it {it}?"))), Entry::Thing(text(it))];
    let outline = (0..150).map(|it| format!("n{it}")).flat_map(fork);
    let outline = Vec::from_iter(outline.chain([Entry::Thing(text("last"))]));
    plant(&engine, Source::Outline(outline.try_into().unwrap()));
    for (tree, replies) in [("t", &["n"; 120][..]), ("animals", &["n", "y", "n", "y"])] {
        let game = play(&engine, tree, Mode::Classic, replies).game;
        let file = engine.call(Export { tree: tree.parse()?, format: Format::QaLine })?;
        let lines = Vec::from_iter(file.lines());
        let moments = Explain::whole(&engine, game)?;
        assert_eq!(moments.len(), replies.len() + 1);
        for walk in moments.iter().map(|it| it.walk.as_ref().unwrap()) {
            assert!(walk.nodes.len() < 70 && walk.nodes.iter().any(|it| it.node == walk.at));
            assert!(walk.nodes.iter().all(|it| lines[it.line - 1][2..] == *it.text));
        }
    }
    Ok(())
}
