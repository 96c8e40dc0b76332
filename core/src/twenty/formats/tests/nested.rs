use super::{check_refused, read, read_given};

const TREE: &str = "Q:Can it fly?\nA:owl\nA:cat\n";

#[track_caller]
fn check(yes: Option<&str>, files: &[&str]) {
    for file in files {
        assert_eq!(read_given(file, yes.map(|side| ("yes", side)).as_slice()), TREE, "{file}");
    }
}

#[test]
fn keys_have_many_names() {
    check(
        None,
        &[
            r#"{"text":"Can it fly?","yesNode":{"text":"owl"},"noNode":{"text":"cat"}}"#,
            r#"{"Question":"Can it fly?","if_no":{"Guess":"cat"},"if_yes":{"Guess":"owl"},"y":40}"#,
            r#"{"pregunta":"Can it fly?","sí":{"bicho":"owl"},"no":{"bicho":"cat"}}"#,
            r#"{"type":"q","value":"Can it fly?","true":{"type":"a","value":"owl"},"false":"cat"}"#,
            r#"{"question":"Can it fly?","animal":null,"yes":{"question":"","animal":"owl","yes":{}
            ,"no":{}},"no":{"question":"Is it a cat?","animal":"cat","tags":["pet"]},}"#,
            r#"{"question":"Can it fly?","yes":{"question":"owl"},"no":{"question":"cat"}}"#,
            r#"{"data":"Can it fly?","yes":{"data":"It is an owl"},"no":{"data":"Is it a cat?\n"}}"#,
            r#"{"question":"Can it fly?","answers":{"Yes":"owl","No":"cat"}}"#,
            r#"{"q":"Can it fly?","yes":{"q":"Is it an owl?"},"no":{"q":"Is it a cat?"}}"#,
            "q: Can it fly?\ny: owl\nn: cat",
            r#"{"Can it fly?":{"yes":"owl","no":"cat"}}"#,
            "{'question': 'Can it fly?', 'yes': {'name': 'owl', 'yes': None, 'no': None}, 'no': 'cat'}",
            "--- !ruby/object:Node\n:text: Can it fly?\n:yes: owl\n:no: cat\n",
            "&top\ntext: Can it fly?\nyes: {text: owl, parent: *top}\nno: {text: cat, parent: *top}",
            "```yaml\nquestion: Can it fly?\nyes: owl\nno: cat\n```\n",
            r#"// Mine
{"text": "Can it\nfly?", "yes": "owl", // a bird
"no": "cat"}"#,
            "# Mine\nquestion: >\n  Can it\n  fly?\nyes: owl # a bird\nno: cat\n---\n",
        ],
    );
}

#[test]
fn wrappers_are_looked_through() {
    let tree = r#"{"question":"Can it fly?","yes":"owl","no":"cat"}"#;
    for wrapper in [
        r#"{"root":@}"#,
        "[@]",
        r#"{"name":"Pets","version":2,"stats":{"games":3},"game":{"tree":@}}"#,
        r#"{"name":"Pets","author":"Ann","pets":@}"#,
    ] {
        check(None, &[&wrapper.replace('@', tree)]);
    }
    check(
        None,
        &[r#"{"Node":{"text":"Can it fly?","yes":{"Leaf":"owl"},"no":{"Leaf":{"name":"cat"}}}}"#],
    );
}

#[test]
fn branches_may_be_ids() {
    check(
        None,
        &[
            r#"[{"id":7,"name":"cat"},{"id":1,"question":"Can it fly?","yes":3,"no":7},{"id":3,"name":"owl"}]"#,
            r#"[{"text":"Can it fly?","yes":2,"no":1},{"text":"cat","yes":-1,"no":-1},{"text":"owl"}]"#,
            r#"{"start":"a","nodes":{"a":{"text":"Can it fly?","yesId":"b","noId":"c"},"b":"owl","c":"cat"}}"#,
            "id;question;animal;yes_id;no_id\n1;Can it fly?;;2.0;3.0\n2;;owl;;\n3;;cat;;",
        ],
    );
}

#[test]
fn a_python_dictionary_has_pythons_escapes() {
    let file =
        r#"{u'question': 'Is it "the" dog\'s?', True: 'caf\xe9 \\ \u732b', False: "it's\na cat"}"#;
    for flags in [&[][..], &[("format", "yaml")]] {
        let tree = "Q:Is it \"the\" dog's?\nA:café \\ 猫\nA:it's a cat\n";
        assert_eq!(read_given(file, flags), tree);
    }
}

#[test]
fn the_user_says_which_side_is_yes() {
    let files = [
        r#"{"value":"Can it fly?","left":{"value":"cat"},"right":{"value":"owl"}}"#,
        r#"{"value":"Can it fly?","rightChild":"owl","leftChild":"cat"}"#,
        r#"{"name":"Can it fly?","children":[{"name":"cat"},{"name":"owl","children":[]}]}"#,
        r#"{"text":"Can it fly?","children":[{"answer":"no","text":"cat"},{"answer":"yes","text":"owl"}]}"#,
        r#"{"Can it fly?":["cat","owl"]}"#,
        r#"["Can it fly?",["cat",null,null],["owl",null,null]]"#,
        "value: Can it fly?\nleft:\n  value: cat\nright:\n  value: owl",
        "0 Q (2,1): Can it fly?\n1 A: owl\n2 A: cat",
    ];
    check(Some("right"), &files);
    for file in files {
        assert!(read_given(file, &[]).ends_with("--yes left or --yes right"), "{file}");
    }
    check(Some("left"), &[r#"["Can it fly?","owl","cat"]"#]);
    check(Some("right"), &[r#"{"text":"Can it fly?","yes":"owl","no":"cat"}"#]);
}

#[test]
fn what_leaves_a_doubt_is_refused() {
    check_refused(&[
        (r#"{"question": "a", "yes": "b"}"#, "line 1: a question needs both"),
        (r#"{"question": "a"}"#, "line 1: a question needs both"),
        ("question: a?\nyes: b\nno:\n  question: c?", "line 4: a question needs both"),
        (
            "{\"text\": \"a\",\n\"up\": {\"text\": \"b\"}, \"down\": {\"text\": \"c\"}}",
            "line 1: there is no tree",
        ),
        (r#"{"text":"a","yes":"b","no":"c","maybe":{"text":"d"}}"#, "line 1: the key \"maybe\""),
        (r#"{"question": "a", "yes": "b", "yes": "c"}"#, "line 1: this question's branches"),
        (r#"{"q": "a", "yes": "b", "no": "c", "maybe": "d"}"#, "line 1: the key \"maybe\""),
        (r#"{"text": "It flies", "one": "owl", "two": "cat"}"#, "line 1: a question needs both"),
        (
            r#"{"text": "a?", "yes": ["b", "c", "d"], "no": "e"}"#,
            "line 1: a branch leads to a list",
        ),
        (r#"{"yes": "b", "no": "c"}"#, "line 1: the node has no"),
        (r#"{"en": "a", "fr": "à", "yes": "b", "no": "c"}"#, "line 1: the node has no"),
        (r#"{"question": "a", "yes": "b", "no": "c"#, "line 1: the file is cut short"),
        ("{\"thing\": \"a\"}\n{}", "line 2: expected the end"),
        (
            "x:\n  text: a?\n  yes: b\n  no: c\nz:\n  text: d?\n  yes: e\n  no: f",
            "line 6: a second tree",
        ),
        ("text: a?\nyes: b\n no: c", "line 3: this is not YAML"),
        ("id,text,yes,no\n1,a?,2,9\n2,b,,", "line 2: a branch leads to \"9\""),
        ("id,text,yes,no\n1,a?,2,3\n2,b,,\n3,c,,\n4,d,,", "line 5: no branch leads"),
        ("id,text,yes,no\n1,a?,2,3\n2,b?,2,3\n3,c,,", "line 3: two branches lead"),
    ]);
}

#[test]
fn depth_and_aliases_are_bounded() {
    let doubling =
        (1..60).map(|n| format!("n{n}: &n{n} {{text: q, yes: *n{0}, no: *n{0}}}\n", n - 1));
    let doubling = format!("---\nn0: &n0 cat\n{}", String::from_iter(doubling));
    let refusal = read(&doubling, None).unwrap_err().to_string();
    assert!(refusal.contains("with its repeats"), "{refusal}");
    check_refused(&[
        (
            &r#"{"question":"q","yes":"#.repeat(99_999),
            "line 1: the file has more than the limit of 1000 levels",
        ),
        (&("[".repeat(999) + &"]".repeat(999)), "line 1: there is no tree"),
        (&"[".repeat(999_999), "line 1: the file has more than the limit of 1000 levels"),
        (
            &format!("---\n{}x", "- ".repeat(999_999)),
            "line 2: the file has more than the limit of 1000 levels",
        ),
        (&format!("---\n{}", "{a: ".repeat(999_999)), "line 2: this is not YAML"),
    ]);
}
