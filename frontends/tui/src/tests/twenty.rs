use parlor_core::{
    Handle,
    twenty::{Find, Import, Reply, Source, farewell, formats},
};

use super::{Driver, empty_log, outcomes, play_round};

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
    let mut tui = Driver::home(&empty_log());
    tui.press("enter enter").expect("things, forgiving").expect("Think of").expect("Question 1");
}

#[test]
fn the_next_sitting_starts_with_the_same_tree_and_mode() {
    let engine = empty_log();
    lobby(&engine).expect("● classic").press("m enter").leave();
    Driver::home(&engine).press("enter enter").expect("starter, forgiving");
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

/// A forgiving round on a small table, answered with yes until parlor gives up.
fn beaten() -> Driver {
    const TABLE: &str = "thing,Is it red?,Is it sweet?,Is it small?\ncherry,y,y,y\napple,y,y,n\n\
                         radish,y,n,y\ngrape,n,y,y\nmelon,n,y,n\npea,n,n,y\ncabbage,n,n,n\n";
    let table = formats::read_table(TABLE).unwrap();
    let engine = empty_log();
    let source = Source::Tables(vec![table]);
    engine.call(Import { tree: "greens".parse().unwrap(), source, replace: false }).unwrap();
    let mut tui = Driver::home(&engine);
    tui.press("1 t").type_in("greens").press("enter enter");
    while !tui.text().contains("Teach me") {
        tui.press(if tui.text().contains("a guess") { "n" } else { "y" });
    }
    tui
}

#[test]
fn a_forgiving_round_ends_with_where_the_player_disagreed() {
    beaten().type_in("cabbage").press("enter").expect("We disagree about a cabbage");
}

#[test]
fn a_forgiving_round_can_go_on_and_a_classic_one_cannot() {
    beaten().click("Ctrl-G").expect_no("Teach me").expect("Asked parlor to go on");
    lobby(&empty_log()).press("enter y y n ^G").expect("Teach me").expect_no("Ctrl-G");
}

#[test]
fn a_near_miss_is_a_question_of_yes_or_no() {
    let mut tui = beaten();
    tui.type_in("cabage").press("enter").expect("Do you mean a cabbage?").expect_no("Probably");
    tui.press("y").expect("I do know a cabbage");
}

#[test]
fn known_things_are_suggested_unless_they_were_guessed() {
    let mut tui = lobby(&empty_log());
    tui.press("enter y y n h")
        .expect_no("I know")
        .press("backspace s")
        .snapshot("twenty_suggestions");
    tui.press("tab").expect("It was › shark").press("enter").expect_no("I know   ");
}

#[test]
fn a_half_taught_lesson_is_left_only_on_purpose_and_can_be_carried_on() {
    let engine = empty_log();
    let mut tui = lobby(&engine.as_player("Ann".parse().ok()));
    tui.press("enter y y n").type_in("bat").press("esc").snapshot("twenty_leaving");
    tui.press("esc").expect("It was › bat").press("enter esc enter").type_in("Can it fly?");
    tui.press("enter q").expect("Leave the lesson?").press("l esc").expect("Ann's round");
    let mut tui = Driver::home(&engine);
    tui.press("c").expect("And for a bat: Can it fly?").press("y n");
    tui.expect("Ann is playing").expect_no("Carry on");
    assert!(knows(&engine, "bat"));
}

#[test]
fn home_offers_no_round_that_was_never_begun_or_has_been_followed_by_another() {
    let engine = empty_log();
    lobby(&engine).press("enter esc esc").expect("Recent games").expect_no("Carry on");
    play_round(&engine, "y");
    play_round(&engine, "y|y|y");
    let mut tui = Driver::home(&engine);
    tui.expect_no("Carry on").press("5 down c").expect("Question 2");
}

#[test]
fn the_farewell_remembers_a_lesson_from_any_round_of_the_sitting() {
    let mut tui = lobby(&empty_log());
    tui.press("enter y y n").type_in("bat").press("enter").type_in("Can it fly?").press("enter y");
    tui.press("y y n y n").expect(farewell(true));
    tui.press("enter y n y n").expect(farewell(false)).expect_no("taught me");
}

#[test]
fn an_answer_typed_as_a_word_with_enter_counts_once() {
    let mut tui = lobby(&empty_log());
    tui.press("enter y e s enter").expect("Question 2").press("n enter").expect("a shark?");
    tui.press("n o enter").type_in("otter").press("enter").expect("tells an otter from a shark");
}

#[test]
fn a_reply_to_a_round_that_has_moved_on_only_shows_the_present_prompt() {
    let engine = empty_log();
    let reply_elsewhere = |text: &str| {
        engine.call(Reply { game: "twenty-1".parse().unwrap(), text: text.into() }).unwrap()
    };
    let mut tui = lobby(&engine);
    tui.press("enter").expect("Is it an animal?");
    reply_elsewhere("y");
    tui.press("n").expect("has moved on").expect("Is it a mammal?");
    tui.press("y").expect("Are you thinking of a human?");
    reply_elsewhere("y");
    tui.press("n").expect("has moved on").expect_no("Are you thinking of a human?");
    assert_eq!(outcomes(&engine), ["parlor"]);
}

#[test]
fn back_in_the_field_is_the_name_of_a_thing() {
    let mut tui = lobby(&empty_log());
    tui.press("enter n n n").type_in("back").press("enter").expect("tells a back from");
}

#[test]
fn a_wide_screen_shows_the_walk_and_the_leaf_that_a_lesson_splits() {
    let mut tui = lobby(&empty_log());
    tui.press("enter").expect_no("The tree").resize(110, 30).expect("The tree: 4 things left");
    tui.press("y y").expect("│ ├ yes: ▸ human").press("b").expect("├ yes: ▸ Is it a mammal?");
    tui.press("y n").type_in("bat").press("enter").type_in("Can it fly?").press("enter y");
    tui.expect("The tree has grown").expect("│ │ ├ yes: ▸ bat").expect("│ │ └ no: human");
    tui.press("v").expect("▸ Is it an animal?").press("end").expect("▸ bat");
}
