//! Joining, the host's say in it, and news.

use std::thread;

use serde_json::json;

use super::{BAT, Options, Parlor};

#[test]
fn a_name_is_one_persons_in_any_letter_case_or_form() {
    let parlor = Parlor::with(&Options::default(), Some("Teacher"));
    let status = |name: &str| parlor.visitor().post("/join", json!({ "name": name })).status;
    assert_eq!(status("Zoë Strauß"), 200);
    for name in ["Zoë Strauß", " ZOË STRAUSS ", "Zoe\u{308} Strauß", "teacher"] {
        assert_eq!(status(name), 409, "{name}");
    }
    for name in ["", "a\nb", &"a".repeat(101)] {
        assert_eq!(status(name), 400, "{name}");
    }
}

#[test]
fn a_closed_door_stops_newcomers_and_not_guests() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    parlor.host().post("/door", json!({ "is_open": false }));
    assert_eq!(parlor.visitor().post("/join", json!({ "name": "bob" })).status, 403);
    ann.play(&BAT);
    parlor.host().post("/door", json!({ "is_open": true }));
    parlor.guest("bob");
    assert_eq!(parlor.host().get("/door").json()["guests"], json!(["ann", "bob"]));
}

#[test]
fn a_guest_who_is_sent_away_hears_so_and_leaves_nothing_to_their_namesake() {
    let parlor = Parlor::new();
    let ann = parlor.guest("ann");
    let round = ann.play(&["y"]);
    thread::scope(|scope| {
        let waiting = scope.spawn(|| ann.post("/news", json!({ "trees": 0 })).status);
        parlor.host().post("/door", json!({ "send_away": "ann" }));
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
    assert_eq!(host.post("/door", json!({ "tree": "pets" })).status, 404);
    let utf16 = "\u{FEFF}Q:\r\nDoes it bark?\r\nA:\r\ndog\r\nA:\r\ncat\r\n".encode_utf16();
    let file = Vec::from_iter(utf16.flat_map(u16::to_le_bytes));
    assert_eq!(host.send("POST", "/trees?tree=pets", &[], file.clone()).status, 200);
    assert_eq!(host.send("POST", "/trees?tree=pets", &[], file).status, 409);
    assert_eq!(host.send("POST", "/trees?tree=half", &[], "Q:\nDoes it bark?\n").status, 400);
    let ids = "id,flies\nc1,yes\nc2,no\n";
    let refusal = host.send("POST", "/trees?tree=ids", &[], ids).json();
    assert_eq!(refusal["error"]["choices"][0]["option"], "names");
    assert_eq!(host.send("POST", "/trees?tree=ids&names=id", &[], ids).status, 200);

    host.post("/door", json!({ "tree": "pets" }));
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
