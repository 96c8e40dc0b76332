use parlor_core::{frontend::Exit, history::Games};

use super::{Driver, empty_log, play_snake};

#[test]
fn games_are_recorded_under_the_chosen_name_which_is_offered_again() {
    let engine = empty_log();
    play_snake(&engine.as_player("Anna".parse().ok()), "DD");
    let mut tui = Driver::home(&engine);
    tui.press("p").type_in("Ann").snapshot("players").press("enter").expect("Ann is playing");
    tui.press("2 up").wait_ms(2000).press("p").click("Anna").press("enter up").wait_ms(2000);
    tui.press("p").click("Nobody").press("enter up").leave();
    let games = engine.call(Games::default()).unwrap().items;
    let players = Vec::from_iter(games.iter().map(|game| game.player.as_deref()));
    assert_eq!(players, [Some("Anna"), Some("Ann"), Some("Anna"), None]);
    Driver::home(&engine).press("p").expect("2 games").type_in("ANNA").expect_no("a new player");
}

#[test]
fn the_browser_takes_over_with_the_chosen_player() {
    let mut tui = Driver::home(&empty_log());
    assert!(tui.press("p B o enter w").app.is_done());
    let exit = Exit::HandOver { front_end: "web", player: "Bo".parse().ok() };
    assert_eq!(tui.app.outcome().unwrap(), Some(exit));
}

#[test]
fn a_wait_takes_the_place_of_the_whole_name() {
    let mut tui = Driver::home(&empty_log().as_player("Wolfgang Amadeus".parse().ok()));
    tui.press("2").press_and_stall("w");
    let text = tui.text();
    let top = Vec::from_iter(text.lines().next().unwrap().split_whitespace());
    assert_eq!(top, ["parlor", "Snake", "◑", "working"]);
}
