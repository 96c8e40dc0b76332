use parlor_core::{
    GameId, Handle,
    frontend::Screen,
    snake::{Cell, Load, Recording, Setup},
};

use super::{Driver, TWO_APPLES, empty_log, outcomes, play_snake, seed_one};
use crate::paint::Palette;

const TICK_MS: u64 = 140;

fn game(ghost: Option<GameId>) -> Screen {
    Screen::Snake { setup: seed_one(), fixed_seed: true, ghost }
}

fn recording(engine: &Handle, name: &str) -> Recording {
    engine.call(Load { game: name.parse().unwrap() }).unwrap()
}

#[test]
fn nothing_is_recorded_before_the_first_turn() {
    let engine = empty_log();
    Driver::home(&engine).press("2").wait_ms(1000).snapshot("snake_ready").leave();
    assert_eq!(engine.head().unwrap().0, 0);
}

#[test]
fn two_quick_turns_are_both_taken_with_any_set_of_keys() {
    for turns in ["down left", "s a", "j h"] {
        let engine = empty_log();
        let mut tui = Driver::open(&engine, game(None));
        tui.press("right").wait_ms(3 * TICK_MS).press(turns).wait_ms(20 * TICK_MS);
        tui.expect("Game over");
        let head = recording(&engine, "snake-1").board_at(u64::MAX).snake().head();
        assert_eq!(head, Cell { x: 0, y: 6 });
    }
}

#[test]
fn game_over_offers_the_replay_a_race_and_a_way_to_share() {
    let mut tui = Driver::open(&empty_log(), game(None));
    tui.press("up").wait_ms(10 * TICK_MS).snapshot("snake_over");
    tui.press("v").expect("Replay of snake-1").press("esc");
    tui.click("Race this").expect("Level with snake-1");
}

#[test]
fn a_pause_help_and_a_small_terminal_all_stop_the_clock() {
    let engine = empty_log();
    let mut tui = Driver::open(&engine, game(None));
    tui.press("right").wait_ms(0).press("space").wait_ms(5000).snapshot("snake_paused");
    tui.press("space ?").wait_ms(5000).press("esc").expect("Paused");
    tui.press("space").resize(40, 10).press("down").wait_ms(5000).snapshot("too_small");
    tui.resize(80, 24).expect("Paused");
    assert_eq!(recording(&engine, "snake-1").summary().ticks, 1);
}

#[test]
fn restarting_and_quitting_end_the_game_in_the_log() {
    let engine = empty_log();
    let mut tui = Driver::open(&engine, game(None));
    tui.press("right").wait_ms(TICK_MS).press("r").expect("Ready").press("down").leave();
    assert_eq!(outcomes(&engine), ["quit", "quit"]);
    assert_eq!(recording(&engine, "snake-2").setup(), seed_one());
}

#[test]
fn size_speed_and_edges_are_chosen_before_the_game() {
    let engine = empty_log();
    Driver::open(&engine, game(None))
        .press("z z + + e")
        .snapshot("snake_small")
        .press("up")
        .leave();
    let size = "12x12".parse().unwrap();
    let tick_ms = "2".parse().unwrap();
    assert_eq!(recording(&engine, "snake-1").setup(), Setup { seed: 1, size, wrap: true, tick_ms });
}

#[test]
fn a_ghost_runs_alongside_with_or_without_colour() {
    for (palette, name) in [(Palette::Colour, "snake_race"), (Palette::Plain, "snake_race_plain")] {
        let engine = empty_log();
        let ghost = play_snake(&engine, TWO_APPLES);
        let mut tui = Driver::with_palette(&engine, game(Some(ghost)), palette);
        tui.press("down").wait_ms(19 * TICK_MS).expect("1 behind snake-1").snapshot(name);
    }
}

#[test]
fn a_race_ends_by_saying_who_won() {
    let engine = empty_log();
    let strong = play_snake(&engine.as_player("Bob".parse().ok()), TWO_APPLES);
    let weak = play_snake(&engine, "DD");
    let race = |ghost| Driver::open(&engine.as_player("Ann".parse().ok()), game(Some(ghost)));
    race(strong).press("up").wait_ms(10 * TICK_MS).expect("Bob's ghost wins, 2 to 0");
    race(weak).press("up").wait_ms(10 * TICK_MS).expect("The race is a draw");
    let mut tui = race(weak);
    tui.press("right").wait_ms(9 * TICK_MS).press("down").wait_ms(40 * TICK_MS);
    tui.expect("Ann wins the race, 1 to 0");
}

#[test]
fn without_colour_the_head_differs_from_the_body_whichever_way_it_goes() {
    let mut tui = Driver::with_palette(&empty_log(), game(None), Palette::Plain);
    tui.expect("▄▄◒").press("down").wait_ms(0).expect("◓").wait_ms(TICK_MS).expect("◙");
}

#[test]
fn a_game_that_cannot_be_recorded_says_why() {
    let engine = empty_log();
    let past = engine.at(engine.head().unwrap()).unwrap();
    Driver::open(&past, game(None)).press("up").expect("Ready").snapshot("failure");
}
