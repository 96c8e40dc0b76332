//! What holds on every screen.

use parlor_core::frontend::Screen;

use super::{Driver, played_log};
use crate::paint::Palette;

/// The keys that lead from home to each screen and pop-up.
const PLACES: [&str; 23] = [
    "down",
    "p",
    "1",
    "1 t",
    "1 t + enter",
    "1 t + down enter",
    "1 t M enter",
    "1 enter",
    "1 m enter",
    "1 enter y n n",
    "1 enter y n n a esc",
    "2",
    "3",
    "3 ^N",
    "3 ^O",
    "5",
    "5 enter space",
    "5 down enter space",
    "6",
    "6 / a",
    "6 r",
    "7",
    "8",
];

#[test]
fn every_screen_shows_its_help_and_goes_back() {
    let engine = played_log();
    let mut tui = Driver::home(&engine);
    tui.press("6 ?").snapshot("help").press("esc esc");
    for keys in PLACES {
        let mut tui = Driver::home(&engine);
        tui.press(keys).expect(" help").press("F1").expect("Help").press("esc").expect_no("Help");
        tui.press(if keys.ends_with("a esc") { "l esc" } else { "esc esc esc esc" });
        tui.expect("Recent games");
    }
}

#[test]
fn every_screen_is_drawn_at_any_size() {
    let engine = played_log();
    for keys in PLACES {
        let mut tui = Driver::with_palette(&engine, Screen::Home, Palette::Plain);
        tui.press(keys).expect_no("too small");
        for (width, height) in
            [(0, 0), (1, 1), (10, 3), (64, 20), (70, 22), (65, 70), (112, 20), (140, 40), (250, 20)]
        {
            tui.resize(width, height).press("F1").resize(80, 24).press("F1");
        }
    }
}

#[test]
fn no_screen_but_the_live_log_has_a_timer_while_idle() {
    let engine = played_log();
    for keys in PLACES {
        let has_timer = Driver::home(&engine).press(keys).wait_ms(1000).app.deadline().is_some();
        assert_eq!(has_timer, keys == "8", "{keys}");
    }
}

#[test]
fn no_run_of_keys_breaks_a_screen() {
    const KEYS: &str = "up down left right home end pgdn enter enter tab space backspace \
                        , . [ ] + - / < > 0 5 a b c d g m n p r t u U v y z 猫";
    let keys = Vec::from_iter(KEYS.split(' '));
    let engine = played_log();
    let mut state = 1_usize;
    for place in ["1 enter", "1 m enter", "2", "5", "6", "7", "8"] {
        let mut tui = Driver::home(&engine);
        tui.press(place).resize(70, 22);
        for _ in 0..60 {
            state = (state * 75 + 74) % 65_537;
            if tui.press(keys[state % keys.len()]).wait_ms(100).text().contains("Recent games") {
                break;
            }
        }
        tui.leave();
    }
}

#[test]
fn a_long_wait_is_shown_and_can_be_cut_short() {
    let mut tui = Driver::home(&played_log());
    tui.press_and_stall("6")
        .snapshot("waiting")
        .press("esc")
        .expect("Recent games")
        .expect_no("Reading");
}
