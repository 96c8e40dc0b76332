use parlor_core::{
    Handle,
    frontend::Screen,
    snake::{Autoplay, PilotKind},
};
use ratatui::layout::Position;

use super::{Driver, empty_log, outcomes, play_snake, played_log};
use crate::{app::Input, paint::Palette, screens};

fn replay(engine: &Handle, game: &str) -> Driver {
    Driver::open(engine, Screen::Replay { game: game.parse().unwrap(), speed: None })
}

#[test]
fn keys_and_the_mouse_move_along_the_timeline() {
    let mut tui = replay(&played_log(), "snake-1");
    tui.wait_ms(5 * 140).expect(" 5/39").press("space").wait_ms(1000).expect(" 5/39");
    let moves =
        [(".", 6), (",", 5), ("]", 16), ("]", 38), ("[", 16), ("5", 19), ("end", 39), ("home", 0)];
    for (key, position) in moves {
        tui.press(key).expect(&format!(" {position}/39"));
    }
    tui.send([Input::Drag(Position::new(40, 21))]).snapshot("replay_snake");
    tui.press("home + + space").wait_ms(140).expect(" 4/39");
    tui.wait_ms(10_000).expect("Hit the wall after 39 ticks.");
    assert_eq!(tui.app.deadline(), None);
    assert!(tui.press("q").app.is_done());
}

#[test]
fn rounds_and_sittings_replay_too() {
    let engine = played_log();
    replay(&engine, "twenty-1").press("] ]").snapshot("replay_twenty");
    replay(&engine, "lang-1").press("]").snapshot("replay_languages");
}

#[test]
fn watching_shows_the_plan_and_takes_a_minute() {
    let autoplay = Autoplay {
        seed: 1,
        size: "10x10".parse().unwrap(),
        pilot: PilotKind::Cycle,
        ..Autoplay::default()
    };
    let mut tui = Driver::open(&empty_log(), Screen::Watch { autoplay, speed: None });
    tui.wait_ms(10_000).snapshot("watch");
    tui.wait_ms(49_000).expect("playing").wait_ms(1100).expect("Filled the board");
}

#[test]
fn the_largest_board_is_shown_before_its_game_is_planned_even_in_a_small_terminal() {
    let engine = empty_log();
    let size = "100x100".parse().unwrap();
    let autoplay = Autoplay { seed: 1, size, ..Autoplay::default() };
    let mut tui =
        Driver::starting(&engine, Screen::Watch { autoplay, speed: None }, Palette::Colour);
    tui.finish_one_job().expect("Score 0").expect("planning, 0%").leave();
    assert_eq!(outcomes(&engine), ["quit"]);
}

#[test]
fn a_game_without_a_module_is_replayed_as_its_events() {
    let engine = empty_log();
    let game = play_snake(&engine, "UUUUUU");
    let mut tui = Driver::home(&engine);
    tui.app.start(|cx| screens::replay_plainly(cx, game));
    tui.press("end").expect("Replay of snake-1").expect("Moved up").expect("Hit the wall");
}
