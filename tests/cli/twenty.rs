//! Playing, auditing and mending trees.

use insta::assert_snapshot;
use serde_json::Value;

use crate::parlor::Parlor;

/// A round with each prompt followed by its reply.
fn dialogue(parlor: &Parlor, args: &str, replies: &[&str]) -> String {
    let lines =
        parlor.run_with(&format!("--json twenty play {args}"), &(replies.join("\n") + "\n"));
    let mut replies = replies.iter();
    let show = |line: &str| {
        let line: Value = serde_json::from_str(line).unwrap();
        match (line["text"].as_str(), line["prompt"].as_str()) {
            (Some(text), Some(_)) => format!("{text} > {}\n", replies.next().unwrap_or(&"(end)")),
            (Some(text), None) => format!("{text}\n"),
            (None, _) => format!("{line}\n"),
        }
    };
    lines.lines().map(show).collect()
}

#[test]
fn a_lesson_asks_again_and_takes_answers_back() {
    let parlor = Parlor::new();
    let replies = [
        "back",
        "hm",
        "?",
        "n",
        "back",
        "YES",
        "y",
        "n",
        "no",
        "A Human",
        "bta",
        "back",
        "bat",
        "",
        "yes",
        "Can it fly?",
        "maybe",
        "y",
        "y",
        "y",
        "y",
        "y",
        "y",
        "n",
    ];
    assert_snapshot!(
        dialogue(&parlor, "starter", &replies) + &parlor.transcript(&["log", "verify"])
    );
}

#[test]
fn a_thing_that_is_elsewhere_is_learned_anyway() {
    let parlor = Parlor::new();
    let said = dialogue(&parlor, "starter", &["y", "n", "n", "Human", "Can it talk?", "y"]);
    assert!(said.contains("to “Is it a mammal?” you said no, and I was taught yes"), "{said}");
    assert_eq!(
        parlor.json("twenty stats starter")[0]["duplicates"][0]["nodes"].to_string(),
        "[3,9]"
    );
}

#[test]
fn the_player_wins_after_twenty_turns_but_the_round_goes_on() {
    let parlor = Parlor::new();
    let chain: String = (0..21).map(|n| format!("Q:Is it {n}?\nA:{n}\n")).collect();
    parlor.write("chain.txt", chain + "A:none\n");
    parlor.run("twenty import chain chain.txt");
    let round =
        |noes: usize| dialogue(&parlor, "chain", &[vec!["n"; noes], vec!["y", "y"]].concat());
    assert!(round(18).contains(r#""turns":20,"winner":"parlor""#));
    let late = round(19);
    assert!(late.contains("That was 20 turns") && late.contains(r#""turns":21,"winner":"player""#));
}

#[test]
fn a_forgiving_round_learns_a_thing_into_the_tree() {
    let parlor = Parlor::new();
    parlor.run("twenty new fruit apple");
    dialogue(&parlor, "fruit --forgiving", &["n", "lemon", "Is it sour?", "y"]);
    assert_eq!(
        parlor.run("twenty export fruit --format qa-line"),
        "Q:Is it sour?\nA:lemon\nA:apple\n"
    );
    assert!(parlor.run_with("twenty play", "").contains("The tree is fruit."));
}

#[test]
fn a_first_round_plays_things() {
    let parlor = Parlor::new();
    assert!(parlor.json("twenty stats animals")[0]["things"].as_u64().unwrap() >= 250);
    assert!(!parlor.path("log.db").exists());
    assert!(parlor.run("twenty play").contains("The tree is things."));
    assert_eq!(parlor.json("games")[0]["outcome"], "unfinished");
}

#[test]
fn a_tree_tells_how_it_grew() {
    assert_snapshot!(Parlor::taught().transcript(&[
        "--player teacher twenty reword starter human person",
        "twenty remove starter shark",
        "twenty history starter",
        "twenty blame starter bat",
        "twenty diff starter 0",
        "twenty find starter CAR",
        "twenty stats starter",
        "twenty show starter",
        "twenty show starter --at 0",
        "twenty export starter --format csv",
    ]));
}

#[test]
fn evidence_follows_a_rewording_and_goes_with_an_undo() {
    let parlor = Parlor::taught();
    let table = || parlor.run("twenty export starter --format csv");
    let before = table();
    parlor.run("twenty reword starter 'Is it an animal?' 'Is it alive?'");
    parlor.run("twenty reword starter bat 'fruit bat'");
    assert_eq!(
        table(),
        before.replace("Is it an animal?", "Is it alive?").replace("bat", "fruit bat")
    );
    for _ in 0..4 {
        parlor.run("undo");
    }
    assert_eq!(table(), Parlor::new().run("twenty export starter --format csv"));
}

#[test]
fn a_rebalanced_tree_keeps_its_things_and_its_evidence() {
    let parlor = Parlor::new();
    parlor.write("t.txt", "Q:Ant?\nA:a\nQ:Bee?\nA:b\nQ:Cow?\nA:c\nA:d\n");
    parlor.write("t.csv", "thing,Small?\na,1\nb,1\nc,0\nd,0\n");
    parlor.run("twenty import t t.txt");
    assert!(parlor.run("twenty rebalance t").contains("unchanged"));
    parlor.run("twenty merge t t.csv");
    let tree = parlor.run("twenty export t");
    let table = "twenty export t --format csv";
    let evidence = parlor.run(table);
    assert!(parlor.run("twenty rebalance t").contains("mean depth 2.00; before, 4 within"));
    assert_eq!(parlor.run(table), evidence);
    parlor.run("undo");
    assert_eq!(parlor.run("twenty export t"), tree);
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let parlor = Parlor::new();
    parlor.write("cut.txt", "Q:\nIs it red?\nA:\ncherry\n");
    parlor.write("twice.txt", "Q:Is it big?\nA:bat\nQ:Is it big?\nA:bat\nA:gnat\n");
    let refusals = |commands: &[&str]| -> String {
        commands.iter().map(|args| format!("{args}\n    {}\n", parlor.refuses(args))).collect()
    };
    let on_no_log = refusals(&[
        "twenty play nowhere",
        "twenty play Animal",
        "twenty import t missing.txt",
        "twenty import t cut.txt",
        "twenty import starter twice.txt",
        "twenty new starter pear",
        "twenty remove starter 1",
        "twenty history nowhere",
        "twenty diff starter 99",
        "undo",
    ]);
    parlor.run("twenty import t twice.txt");
    assert_snapshot!(
        on_no_log + &refusals(&["twenty remove t bat", "--at 1 twenty remove t gnat"])
    );
}

#[test]
fn a_lesson_does_not_ask_after_a_thing_that_was_guessed() {
    let parlor = Parlor::new();
    parlor.write("twins.csv", "thing,Is it red?\ncherry,yes\nplum,yes\n");
    parlor.run("twenty import twins twins.csv");
    let said = parlor.run_with("twenty play twins --forgiving", "n\nn\ntomato\nIs it sweet?\nn\n");
    assert!(said.contains("Next time I will know a tomato."), "{said}");
    assert!(!said.contains("Is it a cherry?") && !said.contains("Is it a plum?"), "{said}");
}

#[test]
fn only_a_firm_answer_counts_as_a_disagreement() {
    for (answer, is_remarked) in [("n", true), ("pn", false)] {
        let parlor = Parlor::new();
        parlor.write("t.csv", "thing,Is it wet?\nseal,1\nrat,0\n");
        parlor.run("twenty import t t.csv");
        let said = parlor.run_with("twenty play t", &format!("{answer}\nn\ny\n"));
        assert!(said.contains("I win"), "{said}");
        assert_eq!(said.contains("We disagree about a seal"), is_remarked, "{said}");
    }
}

#[test]
fn a_player_resumes_only_their_own_round() {
    let parlor = Parlor::new();
    for player in ["Ann", "Bob"] {
        parlor.run_with(&format!("--player {player} twenty play starter"), "y\ny\n");
    }
    let refusal = |name| parlor.refuses(&format!("--player Vic twenty play --resume {name}"));
    assert_eq!(refusal("last"), "Vic has no round to go on with");
    assert_eq!(refusal("twenty-2"), "twenty-2 is Bob’s round, not yours");
    parlor.run_with("--player ann twenty play --resume last", "n\nbat\nCan it fly?\ny\n");
    assert_eq!(parlor.json("twenty history starter --by Ann").len(), 1);
}
