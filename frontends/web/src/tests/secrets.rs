//! Nothing from the log is served without a secret, or to another site.

use serde_json::json;

use super::{Options, Parlor};

const ROUTES: [(&str, &str); 12] = [
    ("POST", "/join"),
    ("GET", "/room"),
    ("POST", "/api"),
    ("POST", "/news"),
    ("POST", "/leave"),
    ("GET", "/games"),
    ("GET", "/games/snake-1"),
    ("GET", "/games/snake-1/export"),
    ("GET", "/report"),
    ("GET", "/door"),
    ("POST", "/door"),
    ("POST", "/trees?tree=t"),
];
const HELLO: &str = r#"{"command":"hello"}"#;

#[test]
fn every_route_needs_a_secret_of_this_server() {
    let parlor = Parlor::new();
    let other = Parlor::new();
    for secret in ["", &parlor.host().secret[1..], &other.host().secret] {
        for (method, path) in ROUTES {
            assert_eq!(parlor.client(secret).send(method, path, &[], HELLO).status, 401, "{path}");
        }
    }
}

#[test]
fn the_guests_link_only_lets_one_join() {
    let parlor = Parlor::new();
    for (method, path) in &ROUTES[2..] {
        let status = parlor.visitor().send(method, path, &[], HELLO).status.as_u16();
        assert!(matches!(status, 401 | 403), "{path}");
    }
    assert_eq!(parlor.visitor().get("/room").json(), json!({ "role": "visitor" }));
    assert_eq!(parlor.guest("ann").post("/join", json!({ "name": "bob" })).status, 401);
}

#[test]
fn the_link_that_a_browser_is_opened_with_works_once() {
    let parlor = Parlor::new();
    let browser = parlor.client(&parlor.server.ticket.lock().unwrap().clone().unwrap());
    assert_eq!(browser.send("POST", "/api", &[], HELLO).status, 401);
    assert_eq!(browser.get("/room").json()["secret"], parlor.host().secret);
    assert_eq!(browser.get("/room").status, 401);
}

#[test]
fn another_site_is_refused_even_with_a_secret() {
    let parlor = Parlor::new();
    let status =
        |headers: &[(&str, &str)]| parlor.host().send("POST", "/api", headers, HELLO).status;
    assert_eq!(status(&[("origin", "http://127.0.0.1:4020")]), 200);
    assert_eq!(status(&[("host", "localhost:4020"), ("origin", "http://localhost:4020")]), 200);
    assert_eq!(status(&[("host", "[::1]:4020"), ("origin", "http://[::1]:4020")]), 200);
    for origin in ["http://elsewhere.example", "http://127.0.0.1:4021", "null", ""] {
        assert_eq!(status(&[("origin", origin)]), 403, "{origin}");
    }
    assert_eq!(status(&[("sec-fetch-site", "cross-site")]), 403);
    for name in ["rebound.example:4020", "127.0.0.1.rebound.example", "localhost.rebound.example"] {
        assert_eq!(status(&[("host", name), ("origin", &format!("http://{name}"))]), 403, "{name}");
    }
}

#[test]
fn a_proxys_name_is_answered_to_and_printed_once_it_is_given() {
    let url = Some("https://parlor.example".parse().unwrap());
    let parlor = Parlor::with(&Options { url, ..Options::default() }, None);
    let headers = [("host", "parlor.example"), ("origin", "https://parlor.example")];
    assert_eq!(parlor.host().send("POST", "/api", &headers, HELLO).status, 200);
    let link = format!("https://parlor.example/#{}", parlor.visitor().secret);
    assert_eq!(parlor.host().get("/door").json()["invitations"][0]["link"], link);
}

#[test]
fn pages_are_public_hold_no_secret_and_may_load_nothing_from_elsewhere() {
    let parlor = Parlor::new();
    let stranger = parlor.client("");
    let page = stranger.get("/");
    assert!(page.text.contains("<html"));
    assert!(
        !page.text.contains(&parlor.host().secret) && !page.text.contains(&parlor.visitor().secret)
    );
    for answer in [&page, &stranger.get("/room"), &stranger.get("/nothing")] {
        let policy = answer.headers["content-security-policy"].to_str().unwrap();
        assert!(policy.starts_with("default-src 'none'") && !policy.contains("unsafe"));
        assert!(!answer.headers.contains_key("access-control-allow-origin"));
    }
    assert_eq!(stranger.get("/../Cargo.toml").status, 404);

    let cached = [("if-none-match", page.headers["etag"].to_str().unwrap())];
    assert_eq!(stranger.send("GET", "/", &cached, "").status, 304);
    assert_eq!(parlor.host().get("/room").headers["cache-control"], "no-store");
}
