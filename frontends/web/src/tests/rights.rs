//! What a guest and the host may each do.

use serde_json::{Value, json};

use super::{BAT, Options, Parlor};

fn column(listing: &Value, field: &str) -> Value {
    listing["items"].as_array().unwrap().iter().map(|item| item[field].clone()).collect()
}

#[test]
fn a_guest_plays_under_the_name_that_they_joined_with() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    ann.play(&BAT);
    ann.post("/api", json!({ "command": "snake.play", "player": "teacher" }));
    assert!(parlor.knows("bat"));
    assert_eq!(column(&parlor.host().get("/games").json(), "player"), json!(["ann", "ann"]));
}

#[test]
fn a_guest_goes_on_only_with_the_games_that_they_began() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let bob = parlor.guest("bob");
    let round = bob.play(&["n"]);
    let snake = &bob.call("snake.start", json!({}))["game"];
    let sitting = &bob.call("lang.say", json!({ "phrase": "bonjour" }))["game"];
    for (command, args) in [
        ("twenty.reply", json!({ "game": round, "text": "y" })),
        ("twenty.resume", json!({ "game": round })),
        ("snake.steer", json!({ "game": snake, "moves": ["down"] })),
        ("snake.advance", json!({ "game": snake, "tick": 0, "moves": ["down"] })),
        ("snake.quit", json!({ "game": snake })),
        ("lang.say", json!({ "game": sitting, "phrase": "hola" })),
        ("lang.finish", json!({ "game": sitting })),
    ] {
        ann.is_forbidden(command, args.clone());
        bob.call(command, args);
    }
}

#[test]
fn a_guest_sees_trees_and_snake_but_nobody_elses_rounds_or_phrases() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let bob = parlor.guest("bob");
    let round = bob.play(&BAT);
    bob.call("lang.say", json!({ "phrase": "this is private" }));
    bob.call("snake.play", json!({ "moves": ["down"] }));
    ann.play(&["n"]);

    ann.call("twenty.blame", json!({ "tree": "starter", "thing": "bat" }));
    ann.call("snake.reel", json!({ "game": "snake-1" }));
    assert_eq!(column(&ann.get("/games").json(), "game"), json!(["snake-1", "twenty-2"]));
    for game in [&*round, "lang-1"] {
        ann.is_forbidden("history.transcript", json!({ "game": game }));
        for path in [format!("/games/{game}"), format!("/games/{game}/export")] {
            assert_eq!(
                (ann.get(&path).status.as_u16(), bob.get(&path).status.as_u16()),
                (403, 200)
            );
        }
    }
    ann.is_forbidden("history.read_log", json!({}));
    ann.is_forbidden("history.games", json!({}));
    let past = json!({ "command": "history.read_log", "at": 5 });
    assert_eq!(ann.post("/api", past).json()["error"]["code"], "forbidden");
}

#[test]
fn taking_an_earlier_players_name_gains_nothing() {
    let parlor = Parlor::new();
    parlor.play_elsewhere("ann", &BAT);
    parlor.play_elsewhere("ann", &["y"]);
    let lesson = &parlor.host().call("twenty.history", json!({ "tree": "starter" }))[1]["seq"];
    let ann = parlor.guest("ann");

    for args in
        [json!({}), json!({ "seq": lesson }), json!({ "by": "ann" }), json!({ "tree": "starter" })]
    {
        ann.attempt("history.undo", args.clone());
        assert!(parlor.knows("bat"), "{args}");
    }
    ann.is_forbidden("twenty.reply", json!({ "game": "twenty-2", "text": "y" }));
    assert_eq!(column(&ann.get("/games").json(), "game"), json!([]));
}

#[test]
fn a_namesake_on_the_command_line_keeps_their_changes_from_a_guest() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    ann.play(&["n", "y", "n", "oak", "Is it a tree?", "y"]);
    parlor.play_elsewhere("ann", &BAT);
    let lesson = &ann.call("twenty.history", json!({ "tree": "starter" }))[2]["seq"];

    ann.is_forbidden("history.undo", json!({ "seq": lesson }));
    ann.is_forbidden("history.undo", json!({ "by": "ann" }));
    ann.call("history.undo", json!({}));
    assert_eq!(ann.attempt("history.undo", json!({}))["error"]["code"], "refused");
    assert_eq!(["oak", "bat"].map(|thing| parlor.knows(thing)), [false, true]);

    let namesake = parlor.server.class().engine.as_player("ann".parse().ok());
    let undoing = namesake.call(parlor_core::history::Undo::default()).unwrap()[0].seq;
    ann.is_forbidden("history.redo", json!({ "seq": lesson }));
    ann.is_forbidden("history.redo", json!({ "seq": undoing }));
    ann.call("history.redo", json!({}));
    assert_eq!(ann.attempt("history.redo", json!({}))["error"]["code"], "refused");
    assert_eq!(["oak", "bat"].map(|thing| parlor.knows(thing)), [true, false]);
}

#[test]
fn a_guest_undoes_their_own_lesson_and_nobody_elses() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let bob = parlor.guest("bob");
    ann.play(&BAT);
    let lesson = &ann.call("twenty.history", json!({ "tree": "starter" }))[1]["seq"];
    for args in [json!({}), json!({ "seq": lesson }), json!({ "by": "ann" })] {
        bob.attempt("history.undo", args.clone());
        assert!(parlor.knows("bat"), "{args}");
    }
    ann.call("history.undo", json!({}));
    assert!(!parlor.knows("bat"));
    ann.call("history.redo", json!({}));
    assert!(parlor.knows("bat"));
}

#[test]
fn a_guest_cannot_bring_back_what_the_host_undid() {
    let parlor = Parlor::with(&Options::default(), Some("teacher"));
    let ann = parlor.guest("ann");
    ann.play(&BAT);
    let lesson = &ann.call("twenty.history", json!({ "tree": "starter" }))[1]["seq"];
    parlor.host().call("history.undo", json!({ "seq": lesson }));
    for args in [json!({}), json!({ "seq": lesson })] {
        ann.attempt("history.redo", args.clone());
        assert!(!parlor.knows("bat"), "{args}");
    }
}

#[test]
fn other_changes_are_the_hosts() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    for (command, args) in [
        ("room.set", json!({ "open": true })),
        ("room.report", json!({})),
        ("room.changes", json!({})),
        ("room.shelf", json!({ "all": true })),
        ("twenty.reword", json!({ "tree": "starter", "node": "human", "text": "person" })),
        ("twenty.remove", json!({ "tree": "starter", "node": "shark" })),
        ("lang.forget", json!({ "language": "fr" })),
    ] {
        ann.is_forbidden(command, args.clone());
        parlor.host().call(command, args);
    }
    ann.is_forbidden("history.redact_in_place", json!({ "text": "human" }));
    assert_eq!(ann.get("/door").status, 403);
    assert_eq!(ann.post("/door", json!({ "is_shared": true })).status, 403);
    assert_eq!(ann.send("POST", "/trees?tree=mine", &[], "A: cat").status, 403);
}

#[test]
fn nobody_may_name_a_file_on_the_server() {
    let parlor = Parlor::new();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("file");
    for client in [parlor.host(), parlor.guest("ann")] {
        for command in ["history.export", "history.import", "history.verify", "history.backup"] {
            client.is_forbidden(command, json!({ "file": file }));
        }
        client.is_forbidden("history.redact", json!({ "text": "x", "into": file }));
        client.is_forbidden("history.salvage", json!({ "into": file }));
    }
    assert!(!file.exists());
}

#[test]
fn a_guest_cannot_read_a_secret_that_they_are_still_after() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let race =
        parlor.host().call("twenty.set_race", json!({ "tree": "starter", "thing": "shark" }));
    ann.is_forbidden("twenty.give_up", json!({ "game": race }));
    for choice in [json!({ "race": true }), json!({ "tree": "starter", "seed": 1 })] {
        let game = ann.call("twenty.hide", choice.clone())["game"].clone();
        assert_eq!(ann.call("twenty.hide", choice)["game"], game);
        for command in ["history.transcript", "twenty.review"] {
            ann.is_forbidden(command, json!({ "game": game }));
            ann.is_forbidden(command, json!({ "game": race }));
        }
        for route in ["", "/export"] {
            assert_eq!(ann.get(&format!("/games/{}{route}", game.as_str().unwrap())).status, 403);
        }
        ann.call("twenty.give_up", json!({ "game": game }));
        ann.call("history.transcript", json!({ "game": game }));
    }
    let lists = json!([ann.get("/games").json(), ann.call("twenty.race", json!({}))]);
    assert!(!lists.to_string().contains("shark"));
}
