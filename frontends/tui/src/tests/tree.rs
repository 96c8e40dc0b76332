use parlor_core::{
    Handle,
    twenty::{Entry, Import, Source},
};

use super::{Driver, empty_log, play_round, played_log};

fn browser(engine: &Handle) -> Driver {
    let mut tui = Driver::home(engine);
    tui.press("6");
    tui
}

#[test]
fn the_newest_lesson_is_lit_and_leads_to_its_round() {
    browser(&played_log()).snapshot("tree").press("v").expect("Replay of twenty-2");
}

#[test]
fn the_tree_grows_lesson_by_lesson() {
    let mut tui = browser(&played_log());
    tui.press("space").expect("4 things").expect_no("bat");
    tui.wait_ms(900).expect_no("quartz").snapshot("tree_past");
    tui.wait_ms(900).expect("★ quartz");
    tui.press(", d").expect("The past cannot be changed");
}

#[test]
fn branches_fold_and_a_search_opens_them() {
    let mut tui = browser(&played_log());
    tui.press("-").expect_no("shark").expect("Is it a mammal? (3)");
    tui.press("/")
        .type_in("SHAR")
        .snapshot("tree_search")
        .press("enter left left")
        .expect_no("shark");
    tui.press("n")
        .expect("shark")
        .press("esc")
        .expect_no("SHAR")
        .press("esc")
        .expect("Recent games");
}

#[test]
fn nodes_are_reworded_removed_and_restored_in_place() {
    let mut tui = browser(&played_log());
    tui.press("r").type_in("ite").snapshot("tree_reword").press("enter").expect("★ quartzite");
    tui.press("d").expect("5 things").press("u").expect("6 things").press("U").expect("5 things");
    tui.press("home d").expect("only a thing can be removed");
    tui.press("r ^U enter").expect("the text is blank").expect("Reword");
}

#[test]
fn the_foot_of_a_very_deep_tree_can_be_read() {
    let text = |text: String| text.parse().unwrap();
    let fork = |n| {
        [Entry::Question(text(format!("Is it {n}?"))), Entry::Thing(text(format!("number {n}")))]
    };
    let entries = (0..10_000).flat_map(fork).chain([Entry::Thing(text("infinity".into()))]);
    let source = Source::Outline(Vec::from_iter(entries).try_into().unwrap());
    let engine = empty_log();
    engine.call(Import { tree: "deep".parse().unwrap(), source, replace: false }).unwrap();
    let mut tui = browser(&engine);
    tui.press("t")
        .type_in("deep")
        .press("enter + end")
        .expect("no  infinity")
        .snapshot("tree_deep");
    tui.press("u").expect("The tree does not exist").press("U").expect("10,001 things");
}

#[test]
fn one_players_lessons_are_found_and_cleaned_up_after_a_dry_run() {
    let engine = empty_log();
    let by = |name: &str| engine.as_player(name.parse().ok());
    play_round(&by("Max"), "y|y|n|bogey|Is it yucky?|y");
    play_round(&by("Ann"), "y|y|y|n|bat|Can it fly?|y");
    let head = engine.head().unwrap();
    let mut tui = browser(&engine);
    tui.press("/").type_in("@ann").expect(" of 2").press("esc p").click("Max").expect("@Max");
    tui.press("c").expect("Remove all that Max did").expect("· ").press("enter").expect("bogey");
    assert_eq!(engine.head().unwrap(), head);
    tui.press("c r down").expect("5 things").expect("bat").expect("no match");
    tui.press("U").expect("6 things");
}
