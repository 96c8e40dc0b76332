//! A guest's own trees, from planting to marking.

use serde_json::{Value, json};

use super::{Client, Parlor};

fn dogs(replace: bool) -> Value {
    let outline = json!([{ "question": "Is it tiny?" }, { "thing": "pug" }, { "thing": "boxer" }]);
    json!({ "tree": "dogs", "source": { "outline": outline }, "replace": replace })
}

fn error_of(guest: &Client, command: &str, args: Value) -> Value {
    guest.attempt(command, args)["error"]["code"].clone()
}

#[test]
fn only_its_owner_and_the_host_look_after_a_tree() {
    let parlor = Parlor::new();
    let [ann, bob] = ["ann", "bob"].map(|name| parlor.guest(name));
    ann.call("twenty.import", dogs(false));
    for (command, args) in [
        ("twenty.reword", json!({ "tree": "dogs", "node": "pug", "text": "poodle" })),
        ("twenty.remove", json!({ "tree": "dogs", "node": "boxer" })),
        ("twenty.describe", json!({ "tree": "dogs", "about": "a dog" })),
        ("twenty.export", json!({ "tree": "dogs", "format": "qa" })),
        ("twenty.import", dogs(true)),
        ("room.set_tree", json!({ "tree": "dogs", "learns": true })),
        ("room.challenges", json!({ "tree": "dogs" })),
    ] {
        bob.is_forbidden(command, args.clone());
        ann.call(command, args);
    }
    ann.is_forbidden("room.set_tree", json!({ "tree": "dogs", "put_away": true }));
    for tree in ["dogs", "Dogs", "starter", "d\u{43E}gs"] {
        let new = json!({ "tree": tree, "thing": "x" });
        assert_eq!(error_of(&bob, "twenty.new", new), "refused", "{tree}");
    }

    bob.play_on("dogs", &["y", "n", "corgi", "Is it Welsh?", "y"]);
    let history = ann.call("twenty.history", json!({ "tree": "dogs" }));
    let lesson = &history.as_array().unwrap().last().unwrap()["seq"];
    ann.call("history.undo", json!({ "seq": lesson }));
    assert_eq!(error_of(&bob, "history.redo", json!({ "seq": lesson })), "refused");
    let replacement = parlor.host().call("twenty.import", dogs(true));
    ann.is_forbidden("history.undo", json!({ "seq": replacement["seq"] }));
}

#[test]
fn a_tree_that_takes_no_lessons_tells_its_owner_what_stumped_it() {
    let parlor = Parlor::new();
    let [ann, bob] = ["ann", "bob"].map(|name| parlor.guest(name));
    ann.call("twenty.import", dogs(false));
    ann.call("room.set_tree", json!({ "tree": "dogs", "learns": false }));
    bob.play_on("dogs", &["y", "n", "corgi"]);
    bob.play_on("dogs", &["y", "y"]);
    let stumped = &ann.call("room.challenges", json!({ "tree": "dogs" }))[1];
    assert_eq!(
        [&stumped["player"], &stumped["winner"], &stumped["thing"]],
        ["bob", "player", "corgi"]
    );
    ann.play_on("dogs", &["n", "n", "husky", "Does it pull sledges?", "y"]);

    let csv = parlor.host().get("/report").text;
    assert_eq!(
        Vec::from_iter(csv.lines().skip(1)),
        ["ann,1,1,,dogs,3,2,1.67,3,1,0.33", "bob,0,2,,,,,,,,"]
    );
    assert_eq!(parlor.host().call("history.verify", json!({}))["ok"], true);
}

#[test]
fn the_host_puts_a_tree_away_or_turns_them_all_off() {
    let parlor = Parlor::new();
    let host = parlor.host();
    let ann = parlor.guest("ann");
    ann.call("twenty.import", dogs(false));
    host.call("room.set", json!({ "tree": "dogs" }));
    let round = ann.play_on("dogs", &[]);
    let is_shown = || {
        let is_listed = ann.call("room.shelf", json!({})).to_string().contains("dogs");
        assert_eq!(
            ann.attempt("twenty.resume", json!({ "game": round })).get("ok").is_some(),
            is_listed
        );
        assert_eq!(ann.get("/room").json()["tree"] == "dogs", is_listed);
        is_listed
    };
    for put_away in [true, false] {
        host.call("room.set_tree", json!({ "tree": "dogs", "put_away": put_away }));
        assert_eq!(is_shown(), !put_away);
    }
    host.call("room.set", json!({ "own_trees": false }));
    assert!(!is_shown());
    ann.is_forbidden("twenty.new", json!({ "tree": "cats", "thing": "tabby" }));
}

#[test]
fn a_guest_has_a_few_trees_of_short_texts_and_keeps_their_name_for_them() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let new = |number: usize, thing: &str| json!({ "tree": format!("t{number}"), "thing": thing });
    assert_eq!(error_of(&ann, "twenty.new", new(0, &"x".repeat(201))), "invalid");
    (0..5).for_each(|number| _ = ann.call("twenty.new", new(number, "x")));
    ann.is_forbidden("twenty.new", new(5, "x"));

    ann.post("/leave", json!({}));
    assert_eq!(parlor.visitor().join_status("ann"), 409);
    parlor.host().call("room.readmit", json!({ "name": "ann" }));
    assert_eq!(parlor.guest("ann").get("/room").json()["trees"].as_array().unwrap().len(), 5);
}
