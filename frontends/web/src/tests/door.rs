//! Joining, the host's say in it, and news.

use std::thread;

use serde_json::json;

use super::{BAT, Client, Options, Parlor};

#[test]
fn a_name_is_one_persons_in_any_letter_case_or_form() {
    let parlor = Parlor::with(&Options::default(), Some("Teacher"));
    let status = |name: &str| parlor.visitor().post("/join", json!({ "name": name })).status;
    assert_eq!(status("Zoë Strauß"), 200);
    for name in ["Zoë Strauß", " ZOË STRAUSS ", "Zoe\u{308} Strauß", "teacher", "Te\u{430}cher"]
    {
        assert_eq!(status(name), 409, "{name}");
    }
    for name in ["", "\u{200B}", "a\nb", &"a".repeat(41)] {
        assert_eq!(status(name), 400, "{name}");
    }
}

#[test]
fn a_closed_door_stops_newcomers_and_not_guests() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    parlor.host().call("room.set", json!({ "open": false }));
    assert_eq!(parlor.visitor().post("/join", json!({ "name": "bob" })).status, 403);
    ann.play(&BAT);
    parlor.host().call("room.set", json!({ "open": true }));
    parlor.guest("bob");
    assert_eq!(parlor.host().call("room.describe", json!({}))["guests"], json!(["ann", "bob"]));
}

#[test]
fn a_guest_who_is_sent_away_hears_so_and_leaves_nothing_to_their_namesake() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let round = ann.play(&["y"]);
    thread::scope(|scope| {
        let waiting = scope.spawn(|| ann.post("/news", json!({ "trees": 0 })).status);
        parlor.host().call("room.send_away", json!({ "name": "ann" }));
        assert_eq!(waiting.join().unwrap(), 401);
    });
    assert_eq!(ann.get("/room").status, 401);
    parlor.guest("ann").is_forbidden("twenty.reply", json!({ "game": round, "text": "y" }));
}

#[test]
fn the_host_uploads_a_tree_and_offers_it() {
    let parlor = Parlor::new();
    let host = parlor.host();
    let ann = parlor.guest("ann");
    assert_eq!(host.attempt("room.set", json!({ "tree": "pets" }))["error"]["code"], "not_found");
    let utf16 = "\u{FEFF}Q:\r\nDoes it bark?\r\nA:\r\ndog\r\nA:\r\ncat\r\n".encode_utf16();
    let file = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
    assert_eq!(host.send("POST", "/trees?tree=pets", &[], file.clone()).status, 200);
    for (query, status) in [("pets", 409), ("Pets", 409), ("pets&replace", 200)] {
        let answer = host.send("POST", &format!("/trees?tree={query}"), &[], file.clone());
        assert_eq!(answer.status, status, "{query}");
    }
    assert_eq!(host.send("POST", "/trees?tree=half", &[], "Q:\nDoes it bark?\n").status, 400);
    let ids = "id,flies\nc1,yes\nc2,no\n";
    let refusal = host.send("POST", "/trees?tree=ids", &[], ids).json();
    assert_eq!(refusal["error"]["choices"][0]["option"], "names");
    assert_eq!(host.send("POST", "/trees?tree=ids&names=id", &[], ids).status, 200);

    host.call("room.set", json!({ "tree": "pets" }));
    assert_eq!(ann.get("/room").json()["tree"], "pets");
    assert_eq!(
        ann.call("twenty.start", json!({ "tree": "pets" }))["prompt"]["text"],
        "Does it bark?"
    );
}

#[test]
fn news_tells_that_a_topic_changed_and_nothing_more() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let seen = ann.post("/news", json!({ "trees": null, "languages": null })).json();
    assert_eq!(seen, json!({ "trees": 0, "languages": 0 }));
    parlor.play_elsewhere("bob", &BAT);
    let news = ann.post("/news", seen).json();
    assert!(news["trees"].as_u64().unwrap() > 0);
    assert_eq!(news, json!({ "trees": news["trees"], "languages": 0 }));
}

#[test]
fn the_code_lets_one_in_and_a_guesser_hinders_only_their_own_address() {
    let parlor = Parlor::new();
    let code = parlor.host().call("room.describe", json!({}))["code"].clone();
    let code = format!(" {} ", code.as_str().unwrap().to_lowercase());
    let status = |last, name: &str, code: &str| {
        let stranger = Client { address: [192, 0, 2, last], ..parlor.client("") };
        stranger.post("/join", json!({ "name": name, "code": code })).status
    };
    assert_eq!(status(1, "eve", "AAAAAA"), 401);
    assert!((0..50).any(|_| status(1, "eve", "AAAAAA") == 429));
    assert_eq!(status(1, "eve", &code), 429);
    assert!((0..30).all(|number| status(2, &format!("pupil {number}"), &code) == 200));
    assert_eq!(Client { address: [192, 0, 2, 1], ..parlor.visitor() }.join_status("eve"), 200);
}

#[test]
fn a_readmitted_guest_has_their_seat_once_and_the_old_token_ends() {
    let parlor = Parlor::new();
    let old_phone = parlor.guest("Ann");
    let round = old_phone.play(&["y"]);
    parlor.host().call("room.set", json!({ "open": false }));
    parlor.host().call("room.readmit", json!({ "name": "ann" }));
    parlor.guest("ANN").call("twenty.reply", json!({ "game": round, "text": "y" }));
    assert_eq!(old_phone.get("/room").status, 401);
    assert_eq!(parlor.visitor().join_status("Ann"), 403);
}
