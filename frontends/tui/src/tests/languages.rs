use std::fs;

use parlor_core::lang::{DEFAULT_CODES, Forget};

use super::{Driver, empty_log, outcomes};

#[test]
fn only_a_submitted_phrase_is_recorded() {
    let engine = empty_log();
    let mut tui = Driver::home(&engine);
    tui.press("3").type_in("wunderschön weather, with something delightful").wait_ms(1000);
    tui.expect("English, 100% sure").snapshot("languages");
    assert_eq!((engine.head().unwrap().0, tui.app.deadline()), (0, None));
    tui.press("enter").expect("Submitted, as lang-1").leave();
    assert_eq!(outcomes(&engine), ["finished"]);
}

#[test]
fn languages_are_forgotten_added_and_learned() {
    // Without the five that ship in use, tables are quick to compile.
    let engine = empty_log();
    for code in DEFAULT_CODES {
        engine.call(Forget { language: code.parse().unwrap() }).unwrap();
    }
    let mut tui = Driver::home(&engine);
    tui.press("3").type_in("dzień dobry").expect_no("sure");
    tui.press("^N").type_in("po").snapshot("languages_add").press("enter").expect("pl  Polish");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("welsh words.txt");
    tui.press("^O").type_in("welsh").press("enter").snapshot("languages_learn");
    tui.paste(&format!("'{}'", file.display())).press("enter").expect("✗");
    fs::write(&file, "mae hen wlad fy nhadau yn annwyl i mi").unwrap();
    tui.press("enter").expect("learned 9 words").expect("needs more text");
    tui.press("^X enter").expect("forgot everything").expect_no("Polish");
}
