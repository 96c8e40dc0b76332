use parlor_core::{
    snake::{Control, Play},
    twenty::ask::{Ask, Hide, SetRace},
};

use super::{Driver, TWO_APPLES, empty_log, play_round, play_snake, played_log};

#[test]
fn home_lists_recent_games_and_best_scores() {
    Driver::home(&empty_log()).snapshot("home_at_first");
    let mut tui = Driver::home(&played_log());
    tui.snapshot("home").resize(120, 36).snapshot("home_large");
    tui.click("score 2").expect("Replay of snake-1");
}

#[test]
fn home_shows_a_game_as_soon_as_it_is_left() {
    Driver::home(&empty_log()).press("2 up esc").expect("score 0, quit");
}

#[test]
fn past_games_and_scores_lead_to_replays_and_races() {
    let engine = played_log();
    play_snake(&engine, "DD");
    let mut tui = Driver::home(&engine);
    tui.press("5").snapshot("history").press("tab enter").expect("Replay of twenty-2");
    tui.press("esc esc 7").snapshot("scores").press("g").expect("Level with snake-1");
}

#[test]
fn the_history_is_searched_by_thing_and_player() {
    let engine = played_log();
    play_round(&engine.as_player("Zoë".parse().ok()), "y|y|n|n|whale|Does it swim?|y");
    let mut tui = Driver::home(&engine);
    tui.press("5 /").type_in("quar").expect("1 game").snapshot("history_search");
    tui.press("enter enter").expect("Replay of twenty-2");
    tui.press("esc esc").expect("5 games").press("/").type_in("zoe WHA").expect("twenty-3");
    tui.type_in("x").expect("No game has that");
}

#[test]
fn the_history_reaches_the_oldest_of_many_games() {
    let engine = empty_log();
    (0..501).for_each(|_| _ = play_snake(&engine, ""));
    let mut tui = Driver::home(&engine);
    tui.press("5").expect("The newest 500 games").press("end").expect("501 games");
    tui.press("end enter").expect("Replay of snake-1\n");
}

#[test]
fn the_rankings_of_questions_stand_beside_those_of_snake() {
    let engine = played_log();
    engine.call(SetRace { tree: "starter".parse().ok(), thing: "bat".parse().ok() }).unwrap();
    let ann = engine.as_player("Ann".parse().ok());
    let game = ann.call(Hide { race: true, ..Hide::default() }).unwrap().game;
    ann.call(Ask { game, text: "a bat?".into() }).unwrap();
    let mut tui = Driver::home(&engine);
    tui.press("7 tab").snapshot("scores_of_questions").press("enter").expect("Replay of ask-2");
    tui.press("esc tab enter").expect("2 things");
}

#[test]
fn a_wide_terminal_previews_the_selected_game() {
    let mut tui = Driver::home(&played_log());
    tui.press("5").expect_no("lovely").resize(140, 40).expect("the weather is lovely");
    tui.press("down").snapshot("history_large").press("down").expect("It was a quartz");
}

#[test]
fn without_scores_one_is_led_to_set_the_first() {
    let mut tui = Driver::home(&empty_log());
    tui.press("7").expect("No scores yet").press("enter up esc").expect("0 apples");
}

#[test]
fn scores_rank_each_league_and_its_players() {
    let engine = empty_log();
    for (player, moves) in [("Ann", "DD"), ("Bob", TWO_APPLES), ("ann", "RR")] {
        play_snake(&engine.as_player(player.parse().ok()), moves);
    }
    engine.call(Play { control: Control::Scripted, ..Play::default() }).unwrap();
    let mut tui = Driver::home(&engine);
    tui.resize(140, 40).press("7").expect("0 in 2 games").snapshot("scores_large");
    tui.press("tab").expect_no("Bob").press("enter").expect("Replay of snake-4");
}

#[test]
fn events_scroll_in_unless_one_is_looking_back() {
    let engine = played_log();
    let mut tui = Driver::home(&engine);
    tui.press("8").snapshot("log");
    let play = |replies| {
        let seen = engine.head().unwrap();
        play_round(&engine, replies);
        engine.follow().unwrap().wait_past(seen).unwrap();
    };
    play("n|y|y");
    tui.wait_ms(100).expect("twenty-3").press("up");
    play("y|n|y");
    tui.wait_ms(100).expect("6 new events").expect_no("twenty-4");
    tui.press("end").wait_ms(100).expect("twenty-4");
}

#[test]
fn the_log_pages_back_to_its_first_event() {
    let engine = empty_log();
    play_snake(&engine, &"DLUR".repeat(700));
    let mut tui = Driver::home(&engine);
    tui.press("8").expect_no("moved").press("t").expect("moved");
    tui.press("home home").expect("Event 1 ·");
}
