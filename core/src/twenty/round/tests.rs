//! The rules of a round: given replies, when one more, then events.

use serde_json::json;

use super::{Choice, Mode, Prompt, Reply, Resume, RoundEvent, Said, Start, Step, runner::Caches};
use crate::{
    Clock, GameId, Handle, Result, Text,
    history::Verify,
    testkit::{Effect, Scenario},
    twenty::{Answer, Import, New, Source, Table, TableRow, Winner},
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
    for shrug in ["?", "idk", "I don't know.", "I don’t know", "Dunno", "???", "um, not sure"] {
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
    // As after a restart, the prompt has to be worked out from the log.
    scenario.engine().local::<Caches>().prompts.set(ROUND.parse()?, None);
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

const YES: Choice = Choice::Answer(Answer::Yes);
const NO: Choice = Choice::Answer(Answer::No);

#[test]
fn a_reply_to_an_old_step_is_stale_in_every_engine() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let open = || Handle::open(Some(&folder.path().join("log.db")), Clock::Frozen(0));
    let engine = open()?;
    let other = open()?;
    let mut steps = vec![play(&engine, "starter", Mode::Classic, &[])?];
    for choice in [YES, Choice::Back, YES, YES, YES] {
        let present = steps[steps.len() - 1].clone();
        other.call(Resume { game: present.game })?;
        steps.push(engine.call(present.reply(choice))?);
        let head = engine.head()?;
        for old in &steps[..steps.len() - 1] {
            for engine in [&engine, &other, &open()?] {
                assert_eq!(engine.call(old.reply(NO)).unwrap_err().code(), "stale");
            }
        }
        assert_eq!(engine.head()?, head);
    }
    let last = &steps[steps.len() - 1];
    assert!(last.result.is_some());
    assert_eq!(engine.call(last.reply(NO)).unwrap_err().code(), "not_found");
    Ok(())
}

#[test]
fn of_the_same_reply_sent_at_once_only_one_is_taken() -> Result<()> {
    let engine = Handle::in_memory(Clock::Frozen(0))?;
    let step = play(&engine, "starter", Mode::Classic, &[])?;
    let send = || engine.call(step.reply(YES)).map_or_else(|error| error.code(), |_| "ok");
    let mut codes = std::thread::scope(|scope| {
        [(); 4].map(|()| scope.spawn(send)).map(|sender| sender.join().unwrap())
    });
    codes.sort_unstable();
    assert_eq!(codes, ["ok", "stale", "stale", "stale"]);
    Ok(())
}

#[test]
fn a_reply_that_is_not_taken_leaves_the_step_as_it_was() -> Result<()> {
    let engine = Handle::in_memory(Clock::Frozen(0))?;
    let first = play(&engine, "starter", Mode::Classic, &[])?;
    let unsure = Choice::Answer(Answer::Probably);
    for choice in
        [Choice::Back, Choice::GoOn, Choice::KeepSecret, Choice::Thing("y".into()), unsure]
    {
        let again = engine.call(first.reply(choice))?;
        assert_eq!(again.remarks.len(), 1);
        assert_eq!(Step { remarks: Vec::new(), ..again }, first);
    }
    Ok(())
}

#[test]
fn a_thing_called_back_can_be_named() -> Result<()> {
    for said in [Choice::Thing("back".into()).into(), Said::Line("a back".into())] {
        let scenario = Scenario::new()?;
        let engine = scenario.engine();
        engine.call(New { tree: "body".parse()?, thing: text("knee") })?;
        let step = play(engine, "body", Mode::Classic, &["n"])?;
        let next = engine.call(step.reply(said))?;
        assert!(next.prompt.is_some_and(|it| it.text().contains("tells a back from a knee")));
        engine.call(Reply { game: step.game, text: "back".into() })?;
        assert_eq!(engine.call(Resume { game: step.game })?.prompt, step.prompt);
    }
    Ok(())
}

#[test]
fn a_prompt_lists_the_replies_that_it_takes() -> Result<()> {
    let scenario = given_up()?;
    let choices = |step: Step| json!(step.prompt)["choices"].clone();
    let given_up = scenario.engine().call(Resume { game: ROUND.parse()? })?;
    assert_eq!(choices(given_up), json!(["go_on", "keep_secret", "back"]));

    let choices = |mode, replies| play(scenario.engine(), "starter", mode, replies).map(choices);
    assert_eq!(choices(Mode::Classic, &[])?, json!(["yes", "no"]));
    assert_eq!(choices(Mode::Classic, &["n", "n", "n"])?, json!(["keep_secret", "back"]));
    assert_eq!(choices(Mode::Classic, &["n", "n", "n", "newt"])?, json!(["back"]));
    assert_eq!(
        choices(Mode::Forgiving, &[])?,
        json!(["yes", "no", "dont_know", "probably", "probably_not"])
    );
    Ok(())
}

#[test]
fn do_you_mean_is_a_question_of_the_lesson_in_json() -> Result<()> {
    let step = reply(&given(&["n", "n", "n"])?, "carot")?.reply?;
    assert!(matches!(step.prompt, Some(Prompt::DoYouMean { .. })));
    let prompt = json!({
        "prompt": "question",
        "turn": 3,
        "text": "Do you mean a carrot?",
        "lesson": true,
        "choices": ["yes", "no", "back"],
    });
    assert_eq!(json!(step.prompt), prompt);
    assert_eq!(json!(step)["meant"], "carrot");
    Ok(())
}

/// A forgiving round on the deck, in which parlor has given up on a player who only says no.
fn stumped(engine: &Handle) -> Result<Step> {
    let mut step = play(engine, "things", Mode::Forgiving, &[])?;
    while !step.can_go_on {
        step = engine.call(step.reply(NO))?;
    }
    Ok(step)
}

fn name(thing: &str) -> Choice {
    Choice::Thing(thing.into())
}

#[test]
fn another_name_or_a_childs_spelling_is_offered_and_can_be_refused() -> Result<()> {
    let engine = Handle::in_memory(Clock::Frozen(0))?;
    let mut step = stumped(&engine)?;
    let pairs = [("hippo", "hippopotamus"), ("the kamul", "camel"), ("my gerbil", "gerbil")];
    for (typed, meant) in pairs {
        step = engine.call(step.reply(name(typed)))?;
        assert_eq!(step.meant, Some(text(meant)));
        step = engine.call(step.reply(Choice::Back))?;
    }
    step = engine.call(step.reply(name("hippo")))?;
    step = engine.call(step.reply(NO))?;
    assert_eq!((step.thing(), &step.result), (Some(&text("hippo")), &None));
    Ok(())
}

#[test]
fn things_that_share_a_name_are_offered_in_turn_and_a_third_needs_its_own() -> Result<()> {
    let engine = Handle::in_memory(Clock::Frozen(0))?;
    engine.call(New { tree: "sky".parse()?, thing: text("star") })?;
    play(&engine, "sky", Mode::Classic, &["n", "Pluto", "Is it cold?", "y"])?;
    play(&engine, "sky", Mode::Classic, &["y", "n", "Pluto (the dog)", "Can it bark?", "y"])?;
    let mut step = play(&engine, "sky", Mode::Classic, &["n", "n", "pluto"])?;
    for meant in ["Pluto", "Pluto (the dog)"] {
        assert_eq!(step.meant, Some(text(meant)));
        step = engine.call(step.reply(NO))?;
    }
    assert!(matches!(step.prompt, Some(Prompt::Thing { .. })));
    step = engine.call(step.reply(name("Pluto (the god)")))?;
    assert!(step.prompt.is_some_and(|it| it.text().contains("tells Pluto (the god) from")));
    assert_eq!(engine.call(Verify::default())?.problem, None);
    Ok(())
}

#[test]
fn a_lesson_is_short_and_true_answers_still_reach_its_thing() -> Result<()> {
    let engine = Handle::in_memory(Clock::Frozen(0))?;
    let mut step = play(&engine, "things", Mode::Forgiving, &[])?;
    while !step.can_go_on {
        let is_guess = matches!(step.prompt, Some(Prompt::Guess { .. }));
        step = engine.call(step.reply(if is_guess {
            NO
        } else {
            Choice::Answer(Answer::DontKnow)
        }))?;
    }
    let mut prompts = 0;
    while let Some(prompt) = step.prompt.clone() {
        prompts += 1;
        let choice = match prompt {
            Prompt::Thing { .. } => name("Zorblax"),
            Prompt::NewQuestion { thing, .. } => {
                assert!(step.replies.contains(&RoundEvent::Guessed { thing, right: false }));
                Choice::Question("Is it from Zorb?".into())
            }
            _ => NO,
        };
        step = engine.call(step.reply(choice))?;
    }
    assert!(step.has_lesson() && prompts <= 5, "{prompts} prompts");

    let mut step = play(&engine, "things", Mode::Classic, &[])?;
    while let Some(Prompt::Question { text, .. }) = &step.prompt {
        step = engine.call(step.reply(if text == "Is it Zorblax?" { YES } else { NO }))?;
    }
    assert!(matches!(step.prompt, Some(Prompt::Guess { thing, .. }) if thing == "Zorblax"));
    Ok(())
}
