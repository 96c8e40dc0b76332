//! Every export in `tests/logs/` is played again under the present rules, and snapshotted.
//!
//! To turn a bug into a test, drop its export there.

use std::fs;

use parlor_core::{
    Opening, Result,
    history::{Undo, Verify},
    lang,
    snake::{Control, Direction, Setup, SnakeEvent, Steer},
    testkit::Scenario,
    twenty::{Answer, Mode, Reply, RoundEvent, Winner},
};

#[test]
fn exports_come_out_the_same_again() {
    insta::glob!("logs/*.jsonl", |export| {
        let scenario =
            Scenario::reissue(export).unwrap_or_else(|difference| panic!("{difference}"));
        assert_eq!(scenario.engine().call(Verify::default()).unwrap().problem, None);
        insta::with_settings!({ snapshot_path => "logs", prepend_module_to_snapshot => false }, {
            insta::assert_snapshot!("log", scenario.transcript().unwrap());
        });
    });
}

/// Exports the scenario's log, with sound hashes whatever its events are, and reissues that.
fn reissued(scenario: &Scenario) -> Result<Scenario> {
    let folder = tempfile::tempdir()?;
    let mut export = Vec::new();
    parlor_core::history::export(scenario.engine(), None, &mut export)?;
    fs::write(folder.path().join("log.jsonl"), export)?;
    Scenario::reissue(folder.path().join("log.jsonl"))
}

fn snake_with_apple(apple: (u8, u8)) -> SnakeEvent {
    let setup = Setup::default();
    let control = Control::Live;
    SnakeEvent::Started { opening: Opening::new(None), setup, control, apple: apple.into() }
}

fn round_on_starter(question: &str) -> Result<[RoundEvent; 2]> {
    let opening = Opening::new(None);
    let tree = "starter".parse()?;
    Ok([
        RoundEvent::Started { opening, tree, mode: Mode::Classic },
        RoundEvent::Answered { question: question.parse()?, answer: Answer::No },
    ])
}

#[test]
fn a_change_in_the_rules_is_named_by_its_first_event() -> Result<()> {
    let other_rules = Scenario::new()?.given("snake-1", [snake_with_apple((0, 0))])?;
    let message = reissued(&other_rules).err().expect("a difference").to_string();
    let [heading, old, new] = Vec::from_iter(message.lines())[..] else { panic!("{message}") };
    assert!(heading.ends_with("event 1 differs"), "{message}");
    assert!(old.contains(r#""apple":[0,0]"#) && !new.contains("[0,0]"), "{message}");
    Ok(())
}

#[test]
fn a_given_round_waits_for_its_next_reply() -> Result<()> {
    let scenario = Scenario::new()?.given("twenty-1", round_on_starter("Is it an animal?")?)?;
    let yes = Reply { game: "twenty-1".parse()?, text: "yes".into() };
    scenario.engine().call(yes.clone())?;
    let guessed = RoundEvent::Guessed { thing: "carrot".parse()?, right: true };
    let ended =
        RoundEvent::Ended { winner: Winner::Parlor, turns: 3, thing: Some("carrot".parse()?) };
    scenario.when(yes.clone())?.then("twenty-1", [guessed, ended]);
    scenario.when(yes)?.then_refused("is not waiting");
    Ok(())
}

#[test]
fn impossible_events_cannot_be_given() -> Result<()> {
    assert!(Scenario::new()?.given("twenty-1", round_on_starter("Is it blue?")?).is_err());
    assert!(Scenario::new()?.given("snake-1", [snake_with_apple((5, 5))]).is_err());
    assert!(Scenario::new()?.given("tree/pets", [snake_with_apple((0, 0))]).is_err());
    Ok(())
}

#[test]
#[should_panic = "the events of snake-1"]
fn then_fails_on_other_events() {
    let scenario = Scenario::new().unwrap().given("snake-1", [snake_with_apple((0, 0))]).unwrap();
    let steer = Steer { game: "snake-1".parse().unwrap(), moves: vec![Direction::Up] };
    scenario.when(steer).unwrap().then("snake-1", [SnakeEvent::Moved(Direction::Down)]);
}

/// Not in `tests/logs/`, since an export of shipped counts is too large to read.
#[test]
fn shipped_languages_are_added_again_as_one_change() -> Result<()> {
    let scenario = Scenario::new()?;
    scenario.engine().call(lang::Add { codes: vec!["vi".parse()?, "he".parse()?] })?;
    scenario.engine().call(Undo::default())?;
    assert_eq!(reissued(&scenario)?.transcript()?, scenario.transcript()?);
    Ok(())
}
