//! What the host takes away is gone for guests, whichever command they try.

use serde_json::{Map, Value, json};

use super::{BAT, Client, Parlor};

const RUDE: [&str; 6] = ["y", "y", "n", "XTHING", "Is it XQUESTION?", "y"];

/// The replies to every command in the schema that reads, at every moment, and of every route.
fn all_that_is_shown(guest: &Client, games: &[&str]) -> Vec<(String, String)> {
    let head = guest.call("hello", json!({}))["head"].as_u64().unwrap();
    let schema = parlor_core::protocol::schema();
    let mut shown = Vec::new();
    for (command, schema) in schema["commands"].as_object().unwrap() {
        let fields = schema["args"]["properties"].as_object().cloned().unwrap_or_default();
        let required = schema["args"]["required"].as_array().cloned().unwrap_or_default();
        for game in games.iter().take(if fields.contains_key("game") { games.len() } else { 1 }) {
            let samples = json!({
                "tree": "starter", "game": game, "ghost": game, "format": "qa", "style": "text",
                "text": "x", "thing": "human", "from": 1, "tick": 0,
            });
            let sample = |name: &Value| {
                Some((name.as_str()?.to_owned(), samples.get(name.as_str()?)?.clone()))
            };
            let args = Map::from_iter(required.iter().filter_map(sample));
            // With `at`, nothing can be written. The last is the present.
            let reads_trees = fields.contains_key("tree") || command == "twenty.list";
            for at in (1..=head).filter(|&at| at == head || (reads_trees && at % 3 == 0)) {
                let request = json!({ "command": command, "args": args, "at": at });
                let answer = guest.post("/api", request.clone());
                assert_eq!(answer.status, 200, "{}", answer.text);
                shown.push((request.to_string(), answer.text));
            }
        }
    }
    let paths =
        games.iter().flat_map(|game| [format!("/games/{game}"), format!("/games/{game}/export")]);
    for path in paths.chain(["/games".into(), "/room".into()]) {
        shown.push((path.clone(), guest.get(&path).text));
    }
    shown
}

#[test]
fn no_command_shows_a_guest_what_was_taken_away_in_any_way() {
    let ways: [fn(&Client); 4] = [
        |host| _ = host.call("history.undo", json!({ "by": "XNAME" })),
        |host| _ = host.call("twenty.remove", json!({ "tree": "starter", "node": "XTHING" })),
        |host| {
            for (node, text) in [("XTHING", "bat"), ("Is it XQUESTION?", "Can it fly?")] {
                host.call(
                    "twenty.reword",
                    json!({ "tree": "starter", "node": node, "text": text }),
                );
            }
        },
        |host| _ = host.send("POST", "/trees?tree=starter&replace", &[], "A: human"),
    ];
    for (number, take_away) in ways.into_iter().enumerate() {
        let parlor = Parlor::new();
        let host = parlor.host();
        let [ann, rex] = ["ann", "XNAME"].map(|name| parlor.guest(name));
        rex.play(&RUDE);
        rex.call("snake.play", json!({ "moves": ["up"] }));
        rex.call("twenty.new", json!({ "tree": "XTREE", "thing": "XOWN" }));
        let games = [
            ann.play(&["y", "y", "y"]),
            ann.play(&["y", "y", "y", "y"]),
            ann.play(&["y", "y", "y", "n", "owl"]),
            ann.play_on("XTREE", &["y"]),
            "snake-1".into(),
        ];
        take_away(&host);
        host.call("room.send_away", json!({ "name": "XNAME" }));

        let words = ["XTHING", "XQUESTION", "XNAME", "XTREE", "XOWN"];
        let shown = all_that_is_shown(&ann, &games.each_ref().map(String::as_str));
        let projected =
            [("room.changes", json!({})), ("twenty.history", json!({ "tree": "starter" }))];
        let projected = projected.map(|(command, args)| {
            let request = json!({ "command": command, "args": args });
            (
                request.to_string(),
                host.send("POST", "/api", &[("parlor-veiled", "1")], request.to_string()).text,
            )
        });
        for (request, reply) in shown.iter().chain(&projected) {
            assert!(!words.iter().any(|it| reply.contains(it)), "way {number}, {request}: {reply}");
        }
        let audit = host.call("room.changes", json!({ "audit": true })).to_string();
        assert!(audit.contains("XTHING") && audit.contains("XNAME"));
    }
}

#[test]
fn a_hidden_text_garbles_nothing_else_and_can_be_taught_again() {
    let parlor = Parlor::new();
    let [ann, rex] = ["ann", "rex"].map(|name| parlor.guest(name));
    let round = ann.play(&["y"]);
    rex.play(&["y", "y", "n", "question", "Is it asked?", "y"]);
    rex.play(&["n", "n", "n", "mammal", "Has it fur?", "y"]);
    rex.play(&["y", "y", "n", "n", "bat", "Can it fly?", "y"]);
    parlor.host().call("history.undo", json!({ "by": "rex" }));

    let prompt = &ann.call("twenty.resume", json!({ "game": round }))["prompt"];
    assert_eq!([&prompt["prompt"], &prompt["text"]], ["question", "Is it a mammal?"]);
    let round = ann.play(&BAT[..5]);
    let step = ann.call("twenty.resume", json!({ "game": round })).to_string();
    assert!(step.contains("Can it fly?") && !step.contains("[removed]"), "{step}");
}

#[test]
fn a_round_is_explained_to_its_player_alone_and_without_a_removed_suspect() {
    let parlor = Parlor::new();
    let [ann, rex] = ["ann", "rex"].map(|name| parlor.guest(name));
    rex.play(&RUDE);
    let game = ann.call("twenty.start", json!({ "tree": "starter", "mode": "forgiving" }));
    let round = json!({ "game": game["game"] });
    let explained = || ann.call("twenty.explain", round.clone()).to_string();
    assert!(explained().contains("XTHING"));
    rex.is_forbidden("twenty.explain", round.clone());
    parlor.host().call("history.undo", json!({ "by": "rex" }));
    assert!(!explained().contains("XTHING") && explained().contains("[removed]"));
}

#[test]
fn what_a_guest_undid_is_hidden_from_all_but_them() {
    let parlor = Parlor::new();
    let [ann, rex] = ["ann", "rex"].map(|name| parlor.guest(name));
    rex.play(&RUDE);
    rex.call("history.undo", json!({}));
    let sees = |guest: &Client| {
        guest.call("twenty.history", json!({ "tree": "starter" })).to_string().contains("XTHING")
    };
    assert_eq!([sees(&ann), sees(&rex)], [false, true]);
}
