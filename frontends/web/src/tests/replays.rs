//! The list of games: its pages, its search, and what it keeps from whom.

use serde_json::{Value, json};

use super::{BAT, Client, Parlor};

/// One field of each game that a query lists.
fn listed(client: &Client, query: &str, field: &str) -> Value {
    let items = client.get(&format!("/games?{query}")).json()["items"].clone();
    items.as_array().unwrap().iter().map(|game| game[field].clone()).collect()
}

#[test]
fn a_search_finds_a_round_by_its_thing_and_player_for_those_who_may_read_it() {
    let parlor = Parlor::new();
    let zoe = parlor.guest("Zoë");
    let bob = parlor.guest("Bob");
    zoe.play(&BAT);
    bob.play(&["y", "n", "y"]);
    assert_eq!(listed(&parlor.host(), "", "thing"), json!(["bat", "shark"]));
    for search in ["BA", "zoe", "zoe+bat", "twenty-1"] {
        let query = format!("search={search}");
        assert_eq!(listed(&parlor.host(), &query, "game"), json!(["twenty-1"]));
        assert_eq!(listed(&zoe, &query, "game"), json!(["twenty-1"]));
        assert_eq!(listed(&bob, &query, "game"), json!([]));
    }
    assert_eq!(listed(&parlor.host(), "search=zoe+shark", "game"), json!([]));
}

#[test]
fn what_was_taken_away_is_neither_listed_nor_found() {
    let ways = [
        ("twenty.remove", json!({ "tree": "starter", "node": "bat" }), json!(null)),
        ("history.undo", json!({ "by": "Ann" }), json!(null)),
        ("twenty.reword", json!({ "tree": "starter", "node": "bat", "text": "fox" }), json!("fox")),
        ("room.set_tree", json!({ "tree": "starter", "put_away": true }), json!(null)),
    ];
    for (command, args, shown) in ways {
        let parlor = Parlor::new();
        let ann = parlor.guest("Ann");
        ann.play(&BAT);
        parlor.host().call(command, args);
        for client in [&ann, &parlor.host()] {
            assert_eq!(listed(client, "", "thing"), json!([shown]), "{command}");
            assert_eq!(listed(client, "search=bat", "game"), json!([]), "{command}");
        }
    }
}

#[test]
fn a_guest_who_was_sent_away_is_not_found_and_nor_are_their_things() {
    let parlor = Parlor::new();
    parlor.guest("Ann").play(&BAT);
    parlor.host().call("room.send_away", json!({ "name": "Ann" }));
    for query in ["search=ann", "by=Ann", "search=bat"] {
        assert_eq!(listed(&parlor.host(), query, "game"), json!([]), "{query}");
    }
}

#[test]
fn a_secret_is_listed_only_once_nobody_can_be_after_it() {
    let parlor = Parlor::new();
    let ann = parlor.guest("Ann");
    parlor.host().call("twenty.set_race", json!({ "tree": "starter", "thing": "shark" }));
    let start = |args| ann.call("twenty.hide", args)["game"].clone();
    let give_up = |game| ann.call("twenty.give_up", json!({ "game": game }));
    give_up(start(json!({ "race": true })));
    give_up(start(json!({ "tree": "starter", "daily": true })));
    let by_chance = start(json!({ "tree": "starter" }));
    assert_eq!(listed(&ann, "", "thing"), json!([null, null, null]));
    assert_eq!(listed(&parlor.host(), "search=shark", "game"), json!([]));
    let secret = give_up(by_chance)["result"]["thing"].clone();
    assert_eq!(listed(&ann, "", "thing"), json!([null, null, secret]));
}

#[test]
fn pages_reach_every_game_with_its_end() {
    let parlor = Parlor::new();
    let ann = parlor.guest("Ann");
    let slow = ann.play(&["y", "n"]);
    for _ in 0..3 {
        ann.play(&["y", "n", "y"]);
        parlor.host().call("snake.start", json!({}));
        parlor.play_elsewhere("Ann", &["y"]);
    }
    ann.call("twenty.reply", json!({ "game": slow, "text": "y" }));
    for (client, count) in [(&parlor.host(), 10), (&ann, 7)] {
        let page = |query: String| client.get(&query).json()["items"].as_array().unwrap().clone();
        let mut all = page("/games?newest=2".into());
        while let older = page(format!("/games?newest=2&before={}", all[0]["seq"]))
            && !older.is_empty()
        {
            all.splice(..0, older);
        }
        assert_eq!((all.len(), &all[0]["outcome"]), (count, &json!("parlor")));
        assert_eq!(all, page("/games".into()));
    }
}

#[test]
fn a_trees_history_comes_in_pages_and_its_evidence_is_for_the_host() {
    let parlor = Parlor::new();
    let ann = parlor.guest("Ann");
    for number in 0..501 {
        let args = json!({ "tree": "starter", "node": "#1", "text": format!("Is it {number}?") });
        parlor.host().call("twenty.reword", args);
    }
    let newest = ann.call("twenty.history", json!({ "tree": "starter" }));
    let older =
        ann.call("twenty.history", json!({ "tree": "starter", "before": newest[0]["seq"] }));
    assert_eq!([newest, older].map(|page| page.as_array().unwrap().len()), [500, 2]);
    ann.is_forbidden("twenty.history", json!({ "tree": "starter", "evidence": true }));
    ann.is_forbidden("twenty.diff", json!({ "tree": "starter", "from": 0, "evidence": true }));
}
