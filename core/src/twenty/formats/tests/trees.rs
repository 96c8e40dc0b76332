use super::{check_refused, read, read_given};
use crate::twenty::formats::{Format, WriteError, limits::MAX_JSON_DEPTH, read_tree, write_tree};

const TREE: &str = "Q:Can it fly?\nA:owl\nQ:Is it a pet?\nA:cat\nA:elk\n";
const SAME_TREE: [&str; 30] = [
    TREE,
    "Q:\nCan it fly?\nA:\nowl\nQ:\nIs it a pet?\nA:\ncat\nA:\nelk",
    "q: Can it fly?\n  a: owl\n  q: Is it a pet?\n    a: cat\n    a: elk",
    "Q Can it fly?\nA owl\nQ Is it a pet?\nA cat\nA elk",
    "Question: Can it fly?\nAnswer: owl\nQuestion: Is it a pet?\nAnswer: cat\nAnswer: elk",
    "Q:Can it fly?\nA:Is it an owl?\nQ:Is it a pet?\nA:Is it a cat?\nA:Is it an elk?",
    "#Q:Can it fly?\nIs it an owl\n#q:Is it a pet?\ncat\nIs it an elk",
    "Can it fly?\nowl\nIs it a pet?\ncat\nelk",
    "Can it fly?\nIs it an owl?\nNULL\nNULL\nIs it a pet?\ncat\nnull\nnull\nelk\nNULL\nNULL",
    "Can it fly?\n\towl\n\tIs it a pet?\n\t\tcat\n\t\telk",
    "Can it fly?\n  Yes: owl\n  No: Is it a pet?\n    Yes: cat\n    No: elk",
    "Can it fly?\n Is it an owl?\n Is it a pet?\n  Is it a cat?\n  Is it an elk?",
    "Internal node\nCan it fly?\nLeaf\nowl\nInternal node\nIs it a pet?\nLeaf\ncat\nLeaf\nelk",
    "#Q Can it fly?\n#A owl\n#Q Is it a pet?\n#A cat\n#A elk",
    "Q|Can it fly?\nA|owl\nQ|Is it a pet?\nA|cat\nA|elk",
    "[Q] Can it fly?\n[A] owl\n[Q] Is it a pet?\n[A] cat\n[A] elk",
    "*Can it fly?\nowl\n*Is it a pet?\ncat\nelk",
    "QCan it fly?\nAowl\nQIs it a pet?\nAcat\nAelk",
    "Can it fly?\n*owl\nIs it a pet?\n*cat\n*elk",
    "Can it fly?\nY owl\nN Is it a pet?\nY cat\nN elk",
    "Can it fly? [0]\n├─ yes: owl [1]\n└─ no: Is it a pet? [2]\n   ├─ yes: cat [3]\n   └─ no: elk [4]",
    "(2)Can it fly?\n(1)owl\n(4)Is it a pet?\n(3)cat\n(5)elk",
    "1. Can it fly?\n  2. owl\n  3. Is it a pet?\n    4. cat\n    5. elk",
    "Q:(9) Can it fly?\nA:(3) owl\nQ:(12) Is it a pet?\nA:(4) cat\nA:(5) elk",
    "Can it fly? [0]\nowl [1]\nIs it a pet? [2]\ncat [4]\nelk [3]",
    "id,text,yes,no\n1,Can it fly?,5,2\n2,Is it a pet?,3,4\n3,cat,,\n4,elk,,\n5,owl,,",
    "question: Can it fly?\nyes: owl\nno:\n  question: Is it a pet?\n  yes: cat\n  no: elk",
    "---\nroot:\n  \"no\":\n    \"no\": {data: elk}\n    \"yes\": {data: cat}\n    data: Is it a pet?\n  \"yes\": {data: owl}\n  data: Can it fly?",
    r#"{"no": {"yes": "cat", "no": "elk", "question": "Is it a pet?"},
        "id": 7, "yes": "owl", "question": "Can it fly?"}"#,
    r#"{"Text": "Can it fly?", "Yes": {"Text": "owl", "Yes": null, "No": null},
        "No": {"question": "Is it a pet?", "yes": {"animal": "cat"}, "no": {"thing": "elk"}}}"#,
];

fn as_qa_line(file: &str, format: Option<Format>) -> String {
    let tree = read_tree(file, format).unwrap_or_else(|error| panic!("{file:?}: {error}"));
    write_tree(&tree, Format::QaLine).unwrap()
}

fn chain(depth: usize) -> String {
    "Q:Is it this?\nA:this\n".repeat(depth) + "A:that\n"
}

#[test]
fn every_form_is_recognised_however_it_was_saved() {
    for file in SAME_TREE {
        for line_end in ["\n", "\r\n", "\r", " \t\n", "\n\n \n"] {
            let saved = format!("\u{FEFF}\n{file}\n").replace('\n', line_end);
            assert_eq!(as_qa_line(&saved, None), TREE, "{saved:?}");
        }
    }
}

#[test]
fn a_file_cut_at_any_line_is_refused() {
    for file in SAME_TREE {
        for (end, _) in file.trim_end().match_indices('\n') {
            // Cut there, a tree whose leaves are all questions is a whole, smaller tree.
            if !file[..end].ends_with("owl?\n Is it a pet?") {
                assert!(read(&file[..end], None).is_err(), "{:?}", &file[..end]);
            }
        }
    }
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    check_refused(&[
        (" \n", "line 1: the file is empty"),
        ("x7#kq", "line 1: \"x7#kq\" starts no known form"),
        ("A cat", "line 1: \"A cat\" starts no known form"),
        ("Q:a?\nQ:b?\nA:c\n\nA:d", "line 5: the file is cut short: the question on line 1"),
        ("Q:\na?\nA:\nb\nA:", "line 5: the file is cut short"),
        ("A:cat\nA:dog", "line 2: the tree is complete, but \"dog\" is left over"),
        ("Q:\na?\nA:\nA:\ndog", "line 5: expected Q: or A:"),
        ("Q:a?\nA:cat\nA dog", "line 3: expected Q: or A:"),
        ("a?\nA:cat\nA:dog", "line 1: expected Q: or A:"),
        ("Q:a?\nA:\nA:dog", "line 2: the text is blank"),
        ("Q:a?\nA:\x1b[2J\nA:dog", "line 2: the text holds the control character U+001B"),
        ("\x1b[2J", r#"line 1: "\u{1b}[2J" starts"#),
        ("#Q:a?\ncat\n#Q", "line 3: the file is cut short"),
        ("Can it swim?\nfish\nNULL", "line 3: this null marker"),
        ("a?\ncat\nDoes it b", "line 3: the file seems cut short"),
        ("a?\n b?\n  cat\n dog", "line 4: the indentation does not give the question on line 2"),
        ("a?\n no: cat\n dog", "line 1: this question's branches are not"),
        ("a?\nYes: cat\nYes: dog", "line 1: this question's branches are not"),
        ("0 Q (2,1): Is it big?\n1 A: ant\n2 A: elk", "line 1: programs differ"),
        ("1 a?\n2 b?\n3 c\n4 d\n5 e?\n10 f\n11 g", "line 1: the lines are numbered"),
        ("1 a?\n1.1 b?\n1.2 c\n1.1.1 d\n1.1.2 e", "line 1: the lines are numbered"),
        ("<tree>\n</tree>", "line 1: XML"),
    ]);
}

#[test]
fn bullets_and_labels_are_no_part_of_a_name() {
    for file in ["a?\n- yes: owl\n- no: cat", "- a?\n  - owl\n  - cat", "a?\nYes: owl\nNo: cat"] {
        assert_eq!(as_qa_line(file, None), "Q:a?\nA:owl\nA:cat\n", "{file:?}");
    }
}

#[test]
fn labels_decide_which_branch_is_yes() {
    for [no, yes] in [
        ["no: cat", "yes: owl"],
        ["nein: cat", "ja: owl"],
        ["False -> cat", "True -> owl"],
        ["If no, cat", "If yes, owl"],
        ["cat (no)", "owl (yes)"],
        ["N cat", "Y owl"],
    ] {
        for file in [format!("a?\n  {no}\n  {yes}"), format!("a?\n{yes}\n{no}")] {
            assert_eq!(as_qa_line(&file, None), "Q:a?\nA:owl\nA:cat\n", "{file:?}");
        }
    }
    let file = "a?\n  no: b?\n    yes: dog\n    no: cat\n  yes: owl";
    assert_eq!(as_qa_line(file, None), "Q:a?\nA:owl\nQ:b?\nA:dog\nA:cat\n");
    assert_eq!(as_qa_line("a?\nNo Doubt\nJa Rule", None), "Q:a?\nA:No Doubt\nA:Ja Rule\n");
}

#[test]
fn the_numbers_of_an_outline_are_no_part_of_a_name() {
    for file in
        ["1 a?\n  1.1 owl\n  1.2 cat", "1. a?\n  1.1. owl\n  1.2. cat", "1. a?\n  a. owl\n  b. cat"]
    {
        assert_eq!(as_qa_line(file, None), "Q:a?\nA:owl\nA:cat\n", "{file:?}");
    }
}

#[test]
fn a_fraction_and_a_symbol_are_part_of_a_name() {
    for [question, yes, no] in [
        ["1.5 m or taller?", "2.5 ton truck", "3.5 inch disk"],
        ["Is it a gas?", "neon (Ne)", "silicon (Si)"],
    ] {
        let file = format!("{question}\n{yes}\n{no}");
        assert_eq!(as_qa_line(&file, None), format!("Q:{question}\nA:{yes}\nA:{no}\n"));
    }
}

#[test]
fn a_named_form_settles_a_doubt() {
    assert_eq!(as_qa_line("A cat", Some(Format::QaLine)), "A:cat\n");
    assert_eq!(as_qa_line("a?\nnull\nvoid", Some(Format::Plain)), "Q:a?\nA:null\nA:void\n");
    assert!(read_given("a?\nnull\nvoid", &[]).ends_with("add --format plain"));
}

#[test]
fn the_user_may_say_that_the_second_branch_is_yes() {
    for file in ["Q:a?\nA:cat\nA:owl", "a?\n cat\n owl", "a?\nyes: owl\nno: cat"] {
        assert_eq!(read_given(file, &[("yes", "right")]), "Q:a?\nA:owl\nA:cat\n", "{file:?}");
    }
}

#[test]
fn a_guess_among_things_stays_as_written_in_the_forms_that_are_exported() {
    let file = "Q:a?\nA:Is it a cat\nA:dog\n";
    assert_eq!(as_qa_line(file, None), file);
}

#[test]
fn a_number_that_not_every_node_has_is_part_of_its_text() {
    let file = "Q:Is it a film?\nA:(500) Days of Summer\nA:Dune (1965)\n";
    assert_eq!(as_qa_line(file, None), file);
}

#[test]
fn only_json_limits_the_depth() {
    assert_eq!(as_qa_line(&chain(100_000), None), chain(100_000));
    let json = |depth| write_tree(&read_tree(&chain(depth), None).unwrap(), Format::Json);
    assert_eq!(as_qa_line(&json(MAX_JSON_DEPTH).unwrap(), None), chain(MAX_JSON_DEPTH));
    assert_eq!(json(MAX_JSON_DEPTH + 1), Err(WriteError::TooDeep));
}

#[test]
fn a_form_has_one_name() {
    for &format in Format::ALL {
        assert_eq!(format.to_string().parse(), Ok(format));
        assert_eq!(serde_json::to_value(format).unwrap(), format.to_string());
    }
}
