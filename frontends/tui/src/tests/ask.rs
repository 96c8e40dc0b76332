use super::{Driver, empty_log, outcomes};

#[test]
fn a_player_asks_gives_up_and_disputes() {
    let engine = empty_log();
    let mut tui = Driver::home(&engine);
    tui.press("a").expect("I have a secret").type_in("does it like wings").press("enter");
    tui.expect("cost no turn").expect("Turn 1 of 20");
    tui.press("tab enter").expect("Turn 2 of 20");
    tui.type_in("is it red").press("^T").expect("That is a hint").expect("is it red");
    tui.press("^U").type_in("Give up").press("enter").expect("I win").expect("would have asked");
    tui.press("down d").expect("I have noted that").leave();
    assert_eq!(outcomes(&engine), ["parlor"]);
}
