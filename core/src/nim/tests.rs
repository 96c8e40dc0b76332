//! Tests of Nim's rules, of what history and the protocol do for any game, and of the guide.

use std::{collections::BTreeSet, path::Path};

use serde_json::json;

use super::{Look, Nim, NimEvent, Start, Take};
use crate::{
    Clock, Game, Handle, Opening, Result,
    history::{Export, Games, Import, Redact, Salvage, Transcript, Verify},
    protocol::{self, Guest, Need, Request},
    room::{Admission, Join, Pass},
    testkit::Scenario,
};

fn pile(matches: u8, opening: Opening) -> Result<Scenario> {
    Scenario::new()?.given("nim-1", [NimEvent::Started { opening, matches }])
}

fn take(matches: u8) -> Result<Take> {
    Ok(Take { game: "nim-1".parse()?, matches })
}

#[test]
fn the_last_match_ends_the_game() -> Result<()> {
    let scenario = pile(5, Nim::opening(None))?.given("nim-1", [NimEvent::Took(3)])?;
    scenario.when(take(3)?)?.then_refused("take from 1 to 2");
    scenario.when(take(2)?)?.then("nim-1", [NimEvent::Took(2), NimEvent::Ended { moves: 2 }]);
    scenario.when(take(1)?)?.then_refused("nim-1 is over");
    Ok(())
}

#[test]
fn a_look_shows_the_pile_of_a_game_that_exists() -> Result<()> {
    let scenario = pile(5, Nim::opening(None))?.given("nim-1", [NimEvent::Took(3)])?;
    let look = |game: &str| scenario.engine().call(Look { game: game.parse()? });
    assert_eq!(look("nim-1").map(|pile| (pile.matches, pile.most_to_take))?, (2, 2));
    assert_eq!(look("nim-2").unwrap_err().code(), "not_found");
    Ok(())
}

#[test]
fn a_guest_plays_and_reads_only_the_game_that_they_started() -> Result<()> {
    let engine = Handle::in_memory(Clock::Frozen(0))?;
    let [ann, bob] = ["Ann", "Bob"].map(|name| {
        let join = Join { name: name.into(), pass: Pass { key: 0, nonce: 0 } };
        let Ok(Admission::Seated(seat)) = engine.call(join) else { panic!("{name} got no seat") };
        Guest::new(&engine, seat, name.parse().unwrap())
    });
    let run = |guest, command, args| {
        let line = json!({ "command": command, "args": args }).to_string();
        let call = protocol::prepare(&Request::parse(line.as_bytes()).unwrap()).unwrap();
        call.run_for(guest).map(drop).map_err(|fault| fault.code)
    };
    assert_eq!(run(&ann, "nim.start", json!({ "matches": 5 })), Ok(()));
    for (guest, outcome) in [(&ann, Ok(())), (&bob, Err("forbidden"))] {
        assert_eq!(run(guest, "nim.take", json!({ "game": "nim-1", "matches": 1 })), outcome);
        assert_eq!(run(guest, "nim.look", json!({ "game": "nim-1" })), outcome);
    }
    Ok(())
}

#[test]
fn a_game_keeps_the_rules_that_it_started_under() -> Result<()> {
    let under = |rules| pile(9, Opening { rules, ..Opening::new(None) });
    let problem =
        |scenario: &Scenario| scenario.engine().call(Verify::default()).map(|it| it.problem);
    let older = under(1)?;
    older.when(take(4)?)?.then("nim-1", [NimEvent::Took(4)]);
    assert_eq!(problem(&older)?, None);
    under(2)?.when(take(4)?)?.then_refused("take from 1 to 3");
    assert!(problem(&under(3)?)?.is_some_and(|it| it.contains("rules that this release lacks")));
    Ok(())
}

#[test]
fn history_works_for_a_game_that_it_has_never_heard_of() -> Result<()> {
    let folder = tempfile::tempdir()?;
    let log = folder.path().join("log");
    let file = folder.path().join("file");
    let clean = folder.path().join("clean");
    let saved = folder.path().join("saved");
    let open = |path: &Path| Handle::open(Some(path), Clock::Frozen(0));
    let listed = |engine: &Handle| -> Result<Vec<String>> {
        assert_eq!(engine.call(Verify::default())?.problem, None);
        let games = engine.call(Games::default())?.items.into_iter();
        Ok(games
            .map(|it| {
                format!(
                    "{} {:?} {} {}",
                    it.game,
                    it.player.map(|it| it.to_string()),
                    it.setting,
                    it.outcome
                )
            })
            .collect())
    };
    let engine = open(&log)?.as_player(Some("Ann".parse()?));
    let game = engine.call(Start { matches: 3 })?;
    engine.call(take(3)?)?;
    assert_eq!(listed(&engine)?, [r#"nim-1 Some("Ann") 3 matches first"#]);
    assert_eq!(engine.call(Transcript { game })?[1].event.to_string(), "took 3");

    engine.call(Salvage { into: saved.clone() })?;
    assert_eq!(listed(&open(&saved)?)?, listed(&engine)?);
    engine.call(Redact { text: "ann".parse()?, into: clean.clone() })?;
    assert_eq!(listed(&open(&clean)?)?, [r#"nim-1 Some("[redacted]") 3 matches first"#]);

    engine.call(Export { game: Some(game), file: file.clone() })?;
    assert_eq!(Scenario::reissue(&file)?.transcript()?.lines().count(), 3);
    let friend = open(&clean)?;
    friend.call(Import { file, decoding: Default::default() })?;
    assert!(friend.call(Games::default())?.items[1].imported);
    Ok(())
}

#[test]
fn the_protocol_serves_and_describes_it() -> Result<()> {
    let scenario = pile(5, Nim::opening(None))?;
    let line =
        json!({ "command": "nim.take", "args": { "game": "nim-1", "matches": 2 } }).to_string();
    let request = Request::parse(line.as_bytes()).unwrap();
    let need = Need::Play(take(2)?.game);
    assert_eq!(protocol::serve(scenario.engine(), &request, |it| it == need).unwrap().get(), "3");
    assert_eq!(
        protocol::schema()["commands"]["nim.take"]["args"]["required"],
        json!(["game", "matches"])
    );
    Ok(())
}

#[test]
fn the_manual_shows_this_very_code() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR"));
    let read = |path: &str| std::fs::read_to_string(folder.join(path)).unwrap();
    let files = ["mod", "events", "state", "commands", "queries", "game", "tests"];
    let code = read("src/lib.rs") + &files.map(|file| read(&format!("src/nim/{file}.rs"))).concat();
    let page = read("../docs/adding-a-game.md");
    let blocks =
        Vec::from_iter(page.split("```rust\n").skip(1).filter_map(|it| it.split("```").next()));
    assert_eq!(blocks.len(), files.len() + 1);
    blocks.iter().for_each(|block| assert!(code.contains(block), "{block}"));

    let called = page.split("call(\"").skip(1).filter_map(|it| it.split('"').next());
    let served = Nim::COMMANDS.iter().map(|command| command.name());
    assert_eq!(BTreeSet::from_iter(called), BTreeSet::from_iter(served));
}
