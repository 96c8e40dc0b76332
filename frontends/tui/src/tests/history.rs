use super::{Driver, empty_log, play_round, play_snake, played_log};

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
