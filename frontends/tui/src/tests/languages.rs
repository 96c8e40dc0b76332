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
fn a_mixed_phrase_is_labelled_by_its_stretches_and_fills_a_large_screen() {
    let mut tui = Driver::home(&empty_log());
    tui.resize(140, 40)
        .press("3")
        .paste("Thank you all for coming. Obrigado pela ajuda! Привет, друзья");
    tui.wait_ms(1000).snapshot("languages_mixed");
}

#[test]
fn languages_are_forgotten_added_and_learned() {
    let engine = empty_log();
    for code in DEFAULT_CODES {
        engine.call(Forget { language: code.parse().unwrap() }).unwrap();
    }
    let mut tui = Driver::home(&engine);
    tui.press("3").type_in("dzień dobry").expect("Polish, ");
    tui.press("^N").type_in("po").snapshot("languages_add").press("enter").expect("pl  Polish");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("klingon words.txt");
    tui.press("^O").type_in("klingon").press("enter").snapshot("languages_learn");
    tui.paste(&format!("'{}'", file.display())).press("enter").expect("✗");
    fs::write(&file, "tlhIngan Hol Dajatlh'a' nuqneH Qapla' jIyajbe' HIja' ghobe'").unwrap();
    tui.press("enter").expect("learned 9 words").expect("needs more text");
    tui.press("^X enter").expect("forgot everything").expect_no("klingon  ");
}

#[test]
fn learning_a_glossary_says_which_column_was_taken() {
    let engine = empty_log();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("glossary.csv");
    fs::write(&file, "etxea;house\nura;water\nmendia;mountain\nogia;bread\nsua;fire\n").unwrap();
    let mut tui = Driver::home(&engine);
    tui.press("3 ^O").type_in("mine").press("enter").paste(&file.display().to_string());
    tui.press("enter").expect("learned 5 words; read as a list");

    fs::write(&file, "English,Welsh\ndog,ci\nblack cat,cath\n").unwrap();
    tui.press("^O").type_in("mine").press("enter").paste(&file.display().to_string());
    tui.press("enter").click("Welsh").expect("learned 2 words");
}
