//! Past a limit, one caller is refused and the others play on.

use std::time::Duration;

use parlor_core::{protocol::Usage, snake};
use serde_json::json;

use super::{Client, Parlor};
use crate::limits;

#[test]
fn a_body_has_a_limit_for_each_caller() {
    let parlor = Parlor::new();
    let padded = |bytes| format!("{:bytes$}", r#"{"command":"hello"}"#);
    let ann = parlor.guest("ann");
    let guest_most = 60_000;
    let host_most = " ".repeat(limits::HOST_BODY_BYTES);
    assert_eq!(ann.send("POST", "/api", &[], padded(guest_most)).status, 200);
    assert_eq!(ann.send("POST", "/api", &[], padded(guest_most).repeat(2)).status, 413);
    assert_eq!(parlor.host().send("POST", "/api", &[], host_most.clone()).status, 200);
    assert_eq!(parlor.host().send("POST", "/api", &[], host_most + " ").status, 413);
}

#[test]
fn a_flood_is_refused_after_a_generous_burst() {
    let parlor = Parlor::new();
    let eve = parlor.guest("eve");
    let ann = parlor.guest("ann");
    let guest = parlor.server.class().guest(&eve.secret).unwrap();
    let burst = (0..).take_while(|_| guest.count_request().is_ok()).count();
    assert!(burst >= limits::GUEST_REQUESTS.burst as usize);
    let is_refused = |_| {
        while guest.count_request().is_ok() {}
        eve.get("/room").status == 429
    };
    assert!((0..1000).any(is_refused));
    ann.call("hello", json!({}));
}

#[test]
fn a_guest_who_has_had_their_cpu_time_waits() {
    let parlor = Parlor::new();
    let eve = parlor.guest("eve");
    let ann = parlor.guest("ann");
    eve.is_forbidden("snake.autoplay", json!({ "seed": 1, "size": [31, 30] }));
    eve.call("snake.autoplay", json!({ "seed": 1, "size": [6, 6] }));

    let guest = parlor.server.class().guest(&eve.secret).unwrap();
    let held_up_the_room = Usage { delay: Duration::from_millis(500), bytes: 0 };
    (0..100).for_each(|_| guest.charge(Duration::ZERO, held_up_the_room));
    assert_eq!(eve.post("/api", json!({ "command": "hello" })).status, 429);
    ann.call("hello", json!({}));
}

#[test]
fn one_address_cannot_fill_the_room() {
    let parlor = Parlor::new();
    let from = |last| Client { address: [192, 0, 2, last], ..parlor.visitor() };
    let joined = (0..200).filter(|number| from(1).join_status(&number.to_string()) == 200).count();
    assert!((60..100).contains(&joined), "{joined}");
    assert_eq!(from(2).join_status("ann"), 200);
    assert_eq!(parlor.host().call("room.free_unused_seats", json!({})), joined + 1);
}

#[test]
fn a_guest_who_has_written_their_share_can_only_read() {
    let parlor = Parlor::new();
    let eve = parlor.guest("eve");
    let game = eve.call("snake.start", json!({ "setup": { "wrap": true } }))["game"].clone();
    let steer =
        json!({ "command": "snake.steer", "args": { "game": game, "moves": vec!["up"; 12_000] } });
    assert_eq!(eve.post("/api", steer.clone()).status, 200);
    eve.post("/api", steer.clone());
    assert_eq!(eve.get("/games/snake-1").status, 409, "too long for one reply");

    let guest = parlor.server.class().guest(&eve.secret).unwrap();
    let (_, usage) = guest.rights.metered(|| guest.rights.engine().call(snake::Play::default()));
    assert!(usage.bytes > 300, "{usage:?}");
    guest.charge(Duration::ZERO, Usage { bytes: 1 << 30, ..Usage::default() });
    assert_eq!(eve.post("/api", steer).status, 429);
    eve.call("snake.scores", json!({}));
    parlor.guest("ann").call("snake.play", json!({}));
}

#[test]
fn a_guests_game_that_outran_its_clock_is_not_ranked_as_live() {
    let parlor = Parlor::new();
    let setup = json!({ "wrap": true, "tick_ms": 280 });
    let play = json!({ "setup": setup, "control": "live", "moves": vec!["up"; 5_000] });
    parlor.guest("eve").call("snake.play", play);
    assert_eq!(parlor.host().call("snake.scores", json!({}))["items"][0]["control"], "scripted");
}

#[test]
fn nonsense_gets_an_error_in_the_protocols_form() {
    let parlor = Parlor::new();
    for client in [parlor.host(), parlor.guest("ann")] {
        for path in ["/api", "/news"] {
            for body in [&b""[..], b"[1", b"\xff", br#"{"command":7}"#] {
                assert_eq!(
                    client.send("POST", path, &[], body).json()["error"]["code"],
                    "bad_request"
                );
            }
        }
        let reply = client.post("/api", json!({ "id": 7, "command": "nothing" })).json();
        assert_eq!((&reply["id"], &reply["error"]["code"]), (&json!(7), &json!("unknown_command")));
        assert_eq!(client.get("/games?kind=chess").status, 400);
        assert_eq!(client.get("/games/chess").status, 404);
        for path in ["/api", "/games/%ff"] {
            assert_eq!(client.get(path).json()["error"]["code"], "bad_request", "{path}");
        }
    }
}
