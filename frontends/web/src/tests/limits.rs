//! Past a limit, one caller is refused and the others play on.

use std::time::Duration;

use serde_json::json;

use super::Parlor;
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
    let guest = parlor.server.room().caller(&eve.secret).unwrap().guest().cloned().unwrap();
    let burst = (0..).take_while(|_| guest.count_request().is_ok()).count();
    assert!(burst >= limits::GUEST_REQUESTS_IN_A_BURST as usize);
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

    parlor
        .server
        .room()
        .caller(&eve.secret)
        .unwrap()
        .guest()
        .unwrap()
        .charge(Duration::from_secs(3600));
    assert_eq!(eve.post("/api", json!({ "command": "hello" })).status, 429);
    ann.call("hello", json!({}));
}

#[test]
fn the_room_fills() {
    let parlor = Parlor::new();
    let join =
        |number: usize| parlor.visitor().post("/join", json!({ "name": number.to_string() }));
    assert!((0..limits::GUESTS).all(|number| join(number).status == 200));
    assert_eq!(join(limits::GUESTS).status, 429);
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
    }
}
