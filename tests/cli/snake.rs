//! Scripted games, the autopilot, replays and scores.

use insta::assert_snapshot;
use serde_json::Value;

use crate::parlor::Parlor;

#[test]
fn a_game_is_logged_replayed_and_ranked() {
    assert_snapshot!(Parlor::new().transcript(&[
        "--player first snake play --seed 3 --size 6x6 --moves 'ULLL DDDD RRRRR'",
        "snake play --seed 3 --size 6x6 --moves RRRR",
        "snake play --ghost snake-1 --moves U",
        "snake play --seed 3 --size 6x6 --wrap --moves RRRR",
        "log snake-1",
        "replay snake-2",
        "replay snake-1 --tick 4",
        "--json replay snake-2 --tick 1",
        "replay snake-2 --tick 3",
        "snake scores",
        "games",
        "snake play",
        "snake play --moves RX",
    ]));
}

#[test]
fn the_autopilot_logs_its_games_in_seed_order() {
    let parlor = Parlor::new();
    let games = parlor.json("snake auto --seed 5 --size 8x6 --games 5");
    for (game, number) in games.iter().zip(1..) {
        assert_eq!(game["game"], format!("snake-{number}"));
        assert_eq!((&game["seed"], &game["length"]), (&(number + 4).into(), &48.into()));
    }
    assert_eq!(parlor.json("verify")[0]["ok"], true);
}

#[test]
fn a_seek_gives_the_frame_that_playing_reaches() {
    let parlor = Parlor::new();
    parlor.run("snake auto --seed 1 --size 10x10 --pilot cycle");
    let frames = parlor.json("replay last");
    for tick in [0, 799, 800, 801, 1700, frames.len() - 1] {
        let board = &parlor.json(&format!("replay last --tick {tick}"))[0];
        assert!(
            ["head", "length", "apple"].iter().all(|field| board[field] == frames[tick][field])
        );
    }
    assert_eq!(parlor.json("replay last --at 501").len(), 501);
}

#[test]
fn a_cast_has_a_frame_per_tick_up_to_sixty_a_second() {
    let parlor = Parlor::new();
    parlor.run(&format!("snake play --seed 1 --wrap --moves {}", "R".repeat(600)));
    let times = |args: &str| -> Vec<f64> {
        parlor.run(&format!("replay last --cast game.cast {args}"));
        let cast = std::fs::read_to_string(parlor.path("game.cast")).unwrap();
        let time = |line| serde_json::from_str::<Value>(line).unwrap()[0].as_f64();
        cast.lines().filter_map(time).collect()
    };
    assert_eq!(times("").len(), 601);
    let fast = times("--speed 84");
    assert!(fast.len() <= 61 && fast.last() == Some(&1.0), "{fast:?}");
    assert!(parlor.refuses("replay last --cast log.db").contains("the log that is in use"));
    std::fs::write(parlor.path("essay.txt"), "an essay").unwrap();
    assert!(parlor.refuses("replay last --cast essay.txt").contains("is not a recording"));
}
