//! What a guest may ask of Snake.

use serde_json::json;

use super::Parlor;

#[test]
fn a_guest_cannot_advance_a_game_far_beyond_its_age() {
    let parlor = Parlor::new();
    let eve = parlor.guest("eve");
    let game = eve.call("snake.start", json!({ "setup": { "wrap": true } }))["game"].clone();
    parlor.host().call("snake.steer", json!({ "game": game, "moves": vec!["up"; 250_000] }));
    let advance = |tick, moves| json!({ "game": game, "tick": tick, "moves": vec!["up"; moves] });
    assert_eq!(eve.call("snake.advance", advance(250_000, 12_000))["tick"], 262_000);
    eve.is_forbidden("snake.advance", advance(262_000, 1));
}

#[test]
fn a_guest_reads_every_score_a_page_at_a_time() {
    let parlor = Parlor::new();
    let host = parlor.host();
    for _ in 0..501 {
        host.call("snake.play", json!({}));
    }
    let ann = parlor.guest("ann");
    let first = ann.call("snake.scores", json!({ "limit": 9_999 }));
    assert_eq!(first["items"].as_array().unwrap().len(), 500);
    assert_eq!(first["total"], 501);
    assert_eq!(ann.call("snake.scores", json!({ "skip": 500 }))["items"][0]["rank"], 501);
    assert_eq!(host.call("snake.scores", json!({}))["items"][500]["rank"], 501);
}
