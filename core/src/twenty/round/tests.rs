//! The rules of a round: given replies, when one more, then events.

use super::{Mode, Reply, Resume, RoundEvent, Start, Step};
use crate::{
    Clock, GameId, Handle, Result, Text,
    history::Verify,
    testkit::{Effect, Scenario},
    twenty::{Answer, Import, Source, Table, TableRow, Winner},
};

const ROUND: &str = "twenty-1";
const NOTHING: [RoundEvent; 0] = [];

fn text(words: &str) -> Text {
    words.parse().unwrap()
}

fn play(engine: &Handle, tree: &str, mode: Mode, replies: &[&str]) -> Result<Step> {
    let mut step = engine.call(Start { tree: Some(tree.parse()?), mode })?;
    for reply in replies {
        step = engine.call(Reply { game: step.game, text: reply.to_string() })?;
    }
    Ok(step)
}

fn given(replies: &[&str]) -> Result<Scenario> {
    let scenario = Scenario::new()?;
    play(scenario.engine(), "starter", Mode::Classic, replies)?;
    Ok(scenario)
}

/// A forgiving round on five pets that no question tells apart, in which parlor has given up.
fn given_up() -> Result<Scenario> {
    let scenario = Scenario::new()?;
    let rows = ["ant", "bee", "cat", "dog", "eel"].map(|it| TableRow::new(text(it), [Some(true)]));
    let source =
        Source::Tables(vec![Table { questions: vec![text("Is it a pet?")], rows: rows.into() }]);
    scenario.engine().call(Import { tree: "pets".parse()?, source, replace: false })?;
    let mut step = play(scenario.engine(), "pets", Mode::Forgiving, &[])?;
    while !step.can_go_on {
        step = reply(&scenario, "no")?.reply?;
    }
    Ok(scenario)
}

fn reply(scenario: &Scenario, text: &str) -> Result<Effect<Step>> {
    scenario.when(Reply { game: ROUND.parse()?, text: text.into() })
}

fn prompt(effect: &Effect<Step>) -> &str {
    effect.reply.as_ref().unwrap().prompt.as_ref().unwrap().text()
}

#[test]
fn a_plural_or_an_article_leads_to_the_known_thing() -> Result<()> {
    for typed in ["sharks", "The Sharks", "It was sharks!"] {
        let scenario = given(&["n", "n", "n"])?;
        reply(&scenario, typed)?.then(ROUND, [RoundEvent::Revealed(text("shark"))]);
    }
    Ok(())
}

#[test]
fn a_sentence_leads_to_the_name_in_it_and_a_title_stays_whole() -> Result<()> {
    let titles = ["Mamma Mia!", "It's a Wonderful Life"].map(|title| (title, title));
    let sentences =
        [("Shark.", "Shark"), ("it's a t-rex!", "a t-rex"), ("It is a Manx cat", "a Manx cat")];
    for (typed, name) in sentences.into_iter().chain(titles) {
        let scenario = given(&["n", "n", "n"])?;
        reply(&scenario, typed)?.then(ROUND, [RoundEvent::Revealed(text(name))]);
    }
    Ok(())
}

#[test]
fn a_shrug_is_no_thing_and_an_open_question_is_asked_for_again() -> Result<()> {
    for shrug in ["?", "idk", "I don't know."] {
        reply(&given(&["n", "n", "n"])?, shrug)?.then(ROUND, NOTHING);
    }
    for question in ["what colour is it", "How big is it?", "What's it made of?"] {
        reply(&given(&["n", "n", "n", "newt"])?, question)?.then(ROUND, NOTHING);
    }
    Ok(())
}

#[test]
fn a_near_miss_is_asked_about_and_a_no_teaches_it() -> Result<()> {
    for (answer, right, next) in [("y", true, "a carrot from"), ("n", false, "a carot from")] {
        let scenario = given(&["n", "n", "n"])?;
        assert_eq!(prompt(&reply(&scenario, "carot")?), "Do you mean a carrot?");
        let effect = reply(&scenario, answer)?;
        effect.then(ROUND, [RoundEvent::Confirmed { thing: text("carrot"), right }]);
        assert!(prompt(&effect).contains(next));
    }
    Ok(())
}

#[test]
fn a_taught_question_is_tidied() -> Result<()> {
    let proposed = RoundEvent::Proposed { question: text("Is it wet?"), beside: text("diamond") };
    reply(&given(&["n", "n", "n", "water"])?, "is it wet")?.then(ROUND, [proposed]);
    Ok(())
}

#[test]
fn a_question_from_above_cannot_tell_two_things_apart() -> Result<()> {
    let effect = reply(&given(&["n", "n", "n", "water"])?, "is it an ANIMAL")?;
    assert!(
        effect.then(ROUND, NOTHING).reply.as_ref().unwrap().remarks[0].contains("already said no")
    );
    Ok(())
}

#[test]
fn a_reply_answers_what_was_shown_though_the_tree_has_changed() -> Result<()> {
    let scenario = given(&["y", "y"])?;
    play(scenario.engine(), "starter", Mode::Classic, &["y", "y", "n", "bat", "Can it fly?", "y"])?;
    scenario.engine().call(super::Leave { game: ROUND.parse()? })?;
    reply(&scenario, "n")?
        .then(ROUND, [RoundEvent::Guessed { thing: text("human"), right: false }]);
    assert_eq!(prompt(&reply(&scenario, "otter")?), "Can it fly?");
    let clarified = RoundEvent::Clarified { question: text("Can it fly?"), answer: Answer::No };
    reply(&scenario, "n")?.then(ROUND, [clarified]);
    Ok(())
}

#[test]
fn a_question_that_a_rival_has_just_put_above_is_not_refused_for_ever() -> Result<()> {
    let scenario = given(&["y", "y", "n", "bat", "Can it fly?"])?;
    let teach = |replies: &[&str]| play(scenario.engine(), "starter", Mode::Classic, replies);
    teach(&["y", "y", "n", "whale", "Does it swim?", "y"])?;
    reply(&scenario, "y")?.reply?;
    assert!(prompt(&reply(&scenario, "n")?).contains("a bat from a human"));
    teach(&["y", "y", "n", "n", "flying fox", "Can it fly?", "y"])?;
    reply(&scenario, "Can it fly?")?.reply?;
    assert!(prompt(&reply(&scenario, "y")?).contains("a bat from a flying fox"));
    Ok(())
}

#[test]
fn a_right_guess_after_going_on_is_no_win() -> Result<()> {
    let scenario = given_up()?;
    let mut step = reply(&scenario, "Go  on")?
        .then(ROUND, [RoundEvent::WentOn])
        .reply
        .as_ref()
        .unwrap()
        .clone();
    while step.result.is_none() {
        step = reply(&scenario, "yes")?.reply?;
    }
    assert!(step.result.is_some_and(|it| it.winner == Winner::Player && it.turns < 20));
    assert_eq!(scenario.engine().call(Verify::default())?.problem, None);
    Ok(())
}

#[test]
fn a_classic_round_cannot_go_on() -> Result<()> {
    reply(&given(&["n", "n", "n"])?, "go on")?.then(ROUND, NOTHING);
    Ok(())
}

#[test]
fn engines_can_take_turns_at_one_round() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let open = || Handle::open(Some(&folder.path().join("log.db")), Clock::Frozen(0));
    let engines = [open()?, open()?];
    let alone = Handle::in_memory(Clock::Frozen(0))?;
    let game: GameId = ROUND.parse()?;
    for engine in [&engines[0], &alone] {
        play(engine, "starter", Mode::Classic, &[])?;
    }
    for (turn, text) in ["y", "n", "back", "y", "n", "bat", "Can it fly?"].into_iter().enumerate() {
        let reply = Reply { game, text: text.into() };
        let step = alone.call(reply.clone())?;
        assert_eq!(engines[turn % 2].call(reply)?, step);
        assert_eq!(open()?.call(Resume { game })?.prompt, step.prompt);
    }
    assert!(engines[1].call(Reply { game, text: "y".into() })?.has_lesson());
    assert_eq!(engines[0].call(Resume { game }).unwrap_err().code(), "not_found");
    Ok(())
}
