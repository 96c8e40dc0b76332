//! Understanding questions, and playing for a secret.

use super::{english::Listener, kinds, start::Begin, *};
use crate::{
    Clock, GameId, Handle, Result,
    history::{Undo, Verify},
    twenty::{MAX_TURNS, Winner, round::with_knowledge},
};

fn engine() -> Handle {
    Handle::in_memory(Clock::Frozen(0)).unwrap()
}

fn hide(engine: &Handle, thing: &str) -> Result<GameId> {
    let begin = Begin { tree: "things".parse()?, thing: thing.parse()?, secret: Secret::Random };
    Ok(engine.call(begin)?.game)
}

fn ask(engine: &Handle, game: GameId, text: &str) -> Result<Answered> {
    engine.call(Ask { game, text: text.into() })
}

/// Each line is a thing, a question about it, and the answer.
const ANSWERS: &str = "
    dog | has it got a tail | yes
    dog | isn't it a mammal | yes
    dog | is it not a mammal | no
    dog | is it something that can't fly | yes
    dog | is it an aminal | yes
    dog | does it eat | yes
    dog | can you eat it | no
    hammer | is it non-living | yes
    hammer | is it used to hit things | yes
    hammer | metal? | yes
    toaster | do you keep it in the kitchen | yes
    labrador | is it a type of dog | yes
    French bulldog | is it a dog | yes
    sea lion | is it a lion | no
    robin | is it a songbird | yes
    banana | is it a yellow fruit | yes
    banana | is it a red fruit | no
    banana | is it red or yellow | yes
    penguin | is it a bird that can fly | no
    owl | is it an animal with wings | yes
    bus | is it larger than a fridge | yes
    spoon | would it fit in a suitcase | yes
    horse | is it bigger than a cow | sometimes
    the moon | does it begin with the letter m | yes
    apple | is the first letter a vowel | yes
    Mickey Mouse | is he from a Disney movie | yes
    dog | does it eat meat | yes
    duck | does it swim | yes
    oyster | does it swim | no
    pancake | is it baked | no
    toaster | is it served hot | no
    pencil | is it tall | no
    dishwasher | is it found in a house | yes
    castle | is it part of a building | no
    scarf | do you wear it around your neck | yes
    shirt | do you wear it around your neck | no
    rhinoceros | does it have hooves | yes
    kitchen | is it a building | no
    foot | is it alive | no
    camel | does it have a hump | yes
    moose | does it have a hump | sometimes
    panda | does it eat meat | no
    thumb | is it part of the arm or hand | yes
    library | is it a place where people learn | yes
    saw | is it a tool used for cutting | yes
    sheep | is it bigger than an average cat but smaller than a car | yes
    remote control | are there buttons on it | yes
    football | can it be kicked | yes
    whistle | is it sport related | yes
    spoon | is it used with a face | unknown
    tick | is it thick | unknown
    frog | can it live on land and water | yes
    sand | does it have legs or sand | unknown
    butter | is it batter | unknown
    spoon | can a spoon fit in it | unknown
    spoon | is it not red or green | unknown
    spoon | how big is it | unknown";

#[test]
fn questions_in_a_players_words_get_the_right_answer_or_none() -> Result<()> {
    let engine = engine();
    let mut wrong = Vec::new();
    for line in ANSWERS.trim().lines() {
        let [thing, text, wanted] = Vec::from_iter(line.trim().split(" | "))[..] else { panic!() };
        let response = respond(&engine, thing, text)?;
        if response.answer.to_string() != wanted {
            wrong.push(format!("{line}: {} to {:?}", response.answer, response.heard));
        }
    }
    assert!(wrong.is_empty(), "{wrong:#?}");
    Ok(())
}

fn respond(engine: &Handle, thing: &str, text: &str) -> Result<Response> {
    engine.call(AnswerFor { tree: "things".parse()?, thing: thing.parse()?, text: text.into() })
}

#[test]
fn a_question_is_echoed_once_and_in_plain_words() -> Result<()> {
    let engine = engine();
    let twice = respond(&engine, "Superman", "does he have magic or superpowers")?;
    assert_eq!(twice.heard.as_deref(), Some("Does it have magic or special powers?"));
    assert_eq!(twice.note, None);
    let opposite = respond(&engine, "Superman", "is it fictional")?;
    assert_eq!(opposite.heard.as_deref(), Some("Is it made up?"));
    Ok(())
}

#[test]
fn a_guess_is_close_if_it_is_much_like_the_secret() -> Result<()> {
    let engine = engine();
    let is_close = |secret, guess| respond(&engine, secret, guess).unwrap().note.is_some();
    assert!(is_close("suitcase", "backpack"));
    assert!(is_close("foot", "toe"));
    assert!(is_close("Hulk", "Iron Man"));
    assert!(!is_close("soup", "pizza"));
    assert!(!is_close("Harry Potter", "Batman"));
    Ok(())
}

#[test]
fn a_thing_is_suggested_only_where_the_line_may_be_a_guess() -> Result<()> {
    let engine = engine();
    let offers = |text: &str, name| {
        let query = SuggestQuestions { tree: "things".parse().unwrap(), text: text.into() };
        engine.call(query).unwrap().iter().any(|it| it.contains(name))
    };
    assert!(offers("is it hump", "Humpty") && offers("is it a jiraf", "giraffe"));
    assert!(!offers("does it have a hump", "Humpty"));
    assert!(!offers("does it use ink", "rink"));
    assert!(!offers("does it have bread", "hammerhead"));
    Ok(())
}

#[test]
fn suggestions_go_on_from_the_line_or_replace_an_open_question() -> Result<()> {
    let engine = engine();
    let first = |text: &str| {
        let query = SuggestQuestions { tree: "things".parse().unwrap(), text: text.into() };
        engine.call(query).unwrap().remove(0)
    };
    assert_eq!(first("is it ma"), "Is it man-made?");
    assert_eq!(first("what colour is it"), "Is it red?");
    assert_eq!(first("whats the first letter"), "Does it start with a vowel?");
    assert_eq!(first("hint"), "Is it alive?");
    let nearest = respond(&engine, "dog", "does it like fur")?.nearest;
    assert!(nearest.contains(&"Does it have fur?".into()), "{nearest:?}");
    Ok(())
}

#[test]
fn an_either_or_is_answered_for_the_half_that_holds() -> Result<()> {
    let engine = engine();
    let girl = respond(&engine, "Elsa", "is it a boy or a girl")?;
    assert_eq!(girl.heard.as_deref(), Some("Is it usually a woman or a girl?"));
    assert_eq!((girl.answer, girl.note), (Verdict::Yes, None));
    let bird = respond(&engine, "bird", "is it a bird or a fish")?;
    assert_eq!(bird.note.as_deref(), Some("That is for “Is it a bird?”"));
    Ok(())
}

#[test]
fn the_first_hint_gives_the_kind() -> Result<()> {
    let engine = engine();
    let hint = engine.call(Hint { game: hide(&engine, "van")?, turn: None })?;
    assert_eq!(hint.response.heard.as_deref(), Some("Is it a vehicle?"));
    Ok(())
}

#[test]
fn every_thing_can_be_guessed_and_every_kind_has_members() -> Result<()> {
    with_knowledge(&engine(), &"things".parse()?, |knowledge| {
        let listener = Listener::new(knowledge);
        let is_missed = |&thing: &_| {
            let guess = crate::twenty::wording::naming_question(knowledge.thing_text(thing));
            listener.hear(&guess).is_none_or(|heard| !heard.names.contains(&thing))
        };
        let missed = knowledge.things().filter(is_missed).map(|it| knowledge.thing_text(it));
        assert_eq!(Vec::from_iter(missed), Vec::<&crate::Text>::new());
        assert!(kinds::names().all(|kind| !kinds::members(knowledge, kind).is_empty()));
        Ok(())
    })
}

#[test]
fn only_a_new_question_that_is_understood_uses_a_turn() -> Result<()> {
    let engine = engine();
    let game = hide(&engine, "poodle")?;
    let unknown = ask(&engine, game, "does it like wings")?;
    assert_eq!((unknown.response.answer, unknown.progress.turn), (Verdict::Unknown, 0));
    assert!(unknown.response.nearest.contains(&"Does it have wings?".into()));
    assert_eq!(ask(&engine, game, "is it furry")?.progress.turn, 1);
    assert_eq!(ask(&engine, game, "has it got fur")?.progress.turn, 1);
    let close = ask(&engine, game, "a spaniel?")?.response;
    assert_eq!(close.note.as_deref(), Some("But that is close."));
    let result = ask(&engine, game, "is it a poodle")?.progress.result.unwrap();
    assert_eq!((result.winner, result.turns), (Winner::Player, 3));
    assert_eq!(engine.call(Verify::default())?.problem, None);
    Ok(())
}

#[test]
fn hints_are_true_and_use_up_the_turns() -> Result<()> {
    let engine = engine();
    let game = hide(&engine, "piano")?;
    for turn in 0..MAX_TURNS {
        assert!(engine.call(Review { game }).is_err());
        engine.call(Hint { game, turn: Some(turn) })?;
    }
    assert_eq!(engine.call(Look { game })?.result.map(|it| it.winner), Some(Winner::Parlor));
    let review = engine.call(Review { game })?;
    assert!(review.is_sorted_by(|a, b| a.suspects >= b.suspects));
    assert_eq!(review[MAX_TURNS - 1].suspects, 1);
    Ok(())
}

#[test]
fn disputes_by_several_players_change_an_answer_until_one_is_undone() -> Result<()> {
    let engine = engine();
    let query =
        AnswerFor { tree: "things".parse()?, thing: "pig".parse()?, text: "can it fly".into() };
    while engine.call(query.clone())?.answer == Verdict::No {
        let player = engine.as_player(Some(format!("p{}", engine.head()?).parse()?));
        let game = hide(&player, "pig")?;
        ask(&player, game, "can it fly")?;
        player.call(GiveUp { game })?;
        player.call(Dispute { game, turn: 1 })?;
        assert_eq!(player.call(Dispute { game, turn: 1 }).unwrap_err().code(), "refused");
    }
    engine.call(Undo::default())?;
    assert_eq!(engine.call(query)?.answer, Verdict::No);
    Ok(())
}

#[test]
fn a_race_and_the_rankings_count_only_first_tries() -> Result<()> {
    let engine = engine();
    engine.call(SetRace { tree: None, thing: Some("owl".parse()?) })?;
    let race = Hide { race: true, ..Hide::default() };
    let ann = engine.as_player(Some("ann".parse()?));
    let bob = engine.as_player(Some("bob".parse()?));
    let first = ann.call(race.clone())?.game;
    assert_eq!(ann.call(race.clone())?.game, first);
    ann.call(GiveUp { game: first })?;
    for player in [&ann, &bob] {
        ask(player, player.call(race.clone())?.game, "owl")?;
    }
    let runners = engine.call(Standings {})?.unwrap().runners;
    let winners = Vec::from_iter(runners.iter().map(|it| it.winner));
    assert_eq!(winners, [Some(Winner::Player), Some(Winner::Parlor)]);
    let ranked = engine.call(Rank::default())?.fewest_turns;
    assert_eq!(Vec::from_iter(ranked.iter().map(|it| it.player.as_ref())), [bob.player()]);
    Ok(())
}

#[test]
fn a_seed_or_a_day_gives_the_same_secret_in_every_log() -> Result<()> {
    let secrets = |engine: Handle| {
        [(Some(1), false), (Some(2), false), (None, true)].map(|(seed, daily)| {
            let game = engine.call(Hide { seed, daily, ..Hide::default() }).unwrap().game;
            engine.call(GiveUp { game }).unwrap().result.unwrap().thing
        })
    };
    let first = secrets(engine());
    assert_eq!(first, secrets(engine()));
    assert_ne!(first[0], first[1]);
    Ok(())
}

#[test]
fn a_tree_of_the_players_own_is_asked_in_their_words_too() -> Result<()> {
    let query = |text: &str| {
        let query =
            AnswerFor { tree: "starter".parse()?, thing: "shark".parse()?, text: text.into() };
        engine().call(query).map(|it| it.answer)
    };
    assert_eq!(query("is it a creature")?, Verdict::Yes);
    assert_eq!(query("is it a plant")?, Verdict::Sometimes);
    assert_eq!(query("can it fly")?, Verdict::Unknown);
    Ok(())
}
