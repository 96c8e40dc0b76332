use parlor_core::{
    Handle,
    twenty::{Find, farewell},
};

use super::{Driver, empty_log, outcomes};

fn lobby(engine: &Handle) -> Driver {
    let mut tui = Driver::home(engine);
    tui.press("1 t").type_in("star").press("enter");
    tui
}

fn knows(engine: &Handle, text: &str) -> bool {
    let find = Find { tree: "starter".parse().unwrap(), text: text.parse().unwrap() };
    !engine.call(find).unwrap().is_empty()
}

#[test]
fn a_newcomer_is_playing_after_two_keys() {
    Driver::home(&empty_log()).press("enter enter").expect("Question 1");
}

#[test]
fn a_round_is_won_by_mouse() {
    let engine = empty_log();
    let mut tui = lobby(&engine);
    tui.snapshot("twenty_lobby").click("Start").click("Yes").snapshot("twenty_question");
    tui.click("No").expect("Are you thinking of a shark?").click("Yes").snapshot("twenty_won");
    tui.click("No").expect(farewell(false));
    assert_eq!(outcomes(&engine), ["parlor"]);
}

#[test]
fn a_lesson_is_a_form_in_which_every_key_is_text() {
    let engine = empty_log();
    let mut tui = lobby(&engine);
    tui.press("enter y y n").type_in("quokka").press("enter").type_in("Can it hop?");
    tui.snapshot("twenty_lesson").press("enter y").expect("Next time I will know a quokka.");
    assert!(knows(&engine, "Can it hop?"));
}

#[test]
fn what_was_typed_comes_back_to_be_mended() {
    let engine = empty_log();
    let mut tui = lobby(&engine);
    tui.press("enter y y n").type_in("human").press("enter").expect("But I guessed a human");
    tui.type_in("oid").press("enter up").expect("It was › humanoid");
    tui.press("^U up b").expect("Question 2").expect_no("Guess: human");
}

#[test]
fn pasted_text_may_be_wide_long_and_on_several_lines() {
    let engine = empty_log();
    let mut tui = lobby(&engine);
    tui.press("enter y y n").paste("三毛猫\n").press("enter");
    tui.paste(&"Is it\n\x1b[31mvery long? ".repeat(600)).expect("The rest was left out");
    tui.press("enter").snapshot("twenty_long_text").press("y");
    assert!(knows(&engine, "三毛猫"));
}

#[test]
fn a_forgiving_round_takes_five_answers_and_shows_its_suspects() {
    let mut tui = lobby(&empty_log());
    tui.press("m enter").snapshot("twenty_forgiving");
    for (button, answer) in [("Don't know", "don't know │"), ("Probably not", "probably not │")]
    {
        tui.click(button).expect(answer).press("b").expect_no(answer);
    }
}

#[test]
fn a_forgiving_round_ends_with_where_the_player_disagreed() {
    let mut tui = Driver::home(&empty_log());
    tui.press("1 m enter");
    while !tui.text().contains("Teach me") {
        tui.press(if tui.text().contains("a guess") { "n" } else { "y" });
    }
    tui.type_in("snail").press("enter").expect("We disagree about a snail");
}

#[test]
fn an_answer_typed_as_a_word_with_enter_counts_once() {
    let mut tui = lobby(&empty_log());
    tui.press("enter y e s enter").expect("Question 2").press("n enter").expect("a shark?");
    tui.press("n o enter").type_in("otter").press("enter").expect("tells an otter from a shark");
}
