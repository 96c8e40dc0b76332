//! What a tree knows outlasts mending, undoing and rebalancing.

use crate::parlor::Parlor;

const BAT: &str = "y\ny\nn\nbat\nCan it fly?\ny\n";

fn table(parlor: &Parlor, tree: &str) -> String {
    parlor.run(&format!("twenty export {tree} --format csv"))
}

#[test]
fn what_was_learned_under_a_wording_outlasts_its_undoing() {
    let plain = Parlor::new();
    let reworded = Parlor::new();
    plain.run_with("twenty play starter", BAT);
    reworded.run("twenty reword starter human person");
    reworded.run_with("twenty play starter", BAT);
    reworded.run("undo 2");
    assert_eq!(table(&reworded, "starter"), table(&plain, "starter"));
    reworded.run("redo");
    assert_eq!(table(&reworded, "starter"), table(&plain, "starter").replace("human", "person"));
}

#[test]
fn rewording_all_nodes_of_a_question_is_one_change_that_outlasts_a_rebalancing() {
    let parlor = Parlor::new();
    parlor.write("t.txt", "Q:Big?\nQ:Wet?\nA:whale\nA:ox\nQ:Wet?\nA:frog\nA:ant\n");
    parlor.run("twenty import t t.txt");
    let before = table(&parlor, "t");
    assert!(parlor.run("twenty reword t 2 Damp?").contains("at one of its nodes"));
    parlor.run("undo");

    parlor.run("twenty reword t Wet? Damp? --all");
    parlor.run("undo");
    assert_eq!(table(&parlor, "t"), before);
    parlor.run("redo");
    parlor.run("twenty rebalance t");
    assert!(!parlor.run("twenty export t").contains("Wet?"));
    assert_eq!(table(&parlor, "t").lines().next(), Some("thing,Big?,Damp?"));
}

#[test]
fn rebalancing_keeps_things_that_differ_only_in_case_or_article() {
    let parlor = Parlor::new();
    let tree = "Q:A place?\nA:Turkey\nQ:Alive?\nA:turkey\nQ:A person?\nA:The Rock\nA:rock\n";
    parlor.write("t.txt", tree);
    parlor.run("twenty import t t.txt");
    parlor.run("twenty rebalance t");
    assert_eq!(parlor.run("twenty export t --format qa-line"), tree);
}

#[test]
fn a_removed_question_is_gone_even_if_the_tree_was_rebalanced_first() {
    let parlor = Parlor::new();
    parlor.run_with("twenty play starter", BAT);
    parlor.run("twenty rebalance starter");
    parlor.run("twenty remove starter bat");
    assert!(!table(&parlor, "starter").contains("Can it fly?"));
}

#[test]
fn a_replaced_tree_takes_its_record_with_it() {
    let parlor = Parlor::taught();
    let rounds = || parlor.json("twenty stats starter")[0]["rounds"].clone();
    parlor.write("t.txt", "A:cat");
    parlor.run("twenty import starter t.txt --replace");
    assert_eq!(rounds(), 0);
    parlor.run("undo");
    assert_eq!(rounds(), 2);
}

#[test]
fn history_and_diff_show_the_answers_of_rounds_until_they_are_taken_back() {
    let parlor = Parlor::new();
    parlor.run_with("twenty play starter", BAT);
    let taught = &parlor.json("twenty history starter -n 1")[0]["seq"];
    parlor.run_with("--player Ann twenty play starter", "y\nn\ny\n");
    let history = || parlor.run("twenty history starter --evidence --by ann");
    let diff = |from| parlor.run(&format!("twenty diff starter {from} --evidence"));
    assert!(!parlor.run("twenty history starter").contains("Ann"));
    assert!(history().ends_with(
        "in twenty-2\n    shark: Is it an animal? — yes\n    shark: Is it a mammal? — no\n"
    ));
    assert_eq!(
        diff(taught),
        "*  shark: Is it a mammal? +1 no\n*  shark: Is it an animal? +1 yes\n"
    );

    let played = &parlor.json("log -n 1")[0]["seq"];
    parlor.run("undo --by Ann");
    assert!(history().contains("in twenty-2 [undone]"));
    assert_eq!(diff(taught), "");
    assert!(diff(played).contains("shark: Is it a mammal? -1 no"));
}
