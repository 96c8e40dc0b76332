//! Identifying, teaching and playing with languages.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    path::Path,
};

use insta::assert_snapshot;

use crate::parlor::{Parlor, ROOT};

/// A log in which `toy` knows the worked example.
fn with_toy() -> Parlor {
    let parlor = Parlor::new();
    parlor.write("toy.txt", "added bee\nCab, dad.\n");
    parlor.run("lang learn toy toy.txt");
    parlor
}

#[test]
fn a_game_is_logged_and_replayed() {
    let parlor = Parlor::new();
    let typed = "guten Morgen\n\n12345\nred \x1b[2J alert\nla casa della nonna\n";
    let output = parlor.attempt("--player first lang play", typed);
    assert_eq!(String::from_utf8(output.stdout).unwrap(), "de\nund\nit\n");
    assert!(String::from_utf8(output.stderr).unwrap().contains("line 4 is left out"));
    assert_snapshot!(parlor.transcript(&["log", "--json log", "replay last", "games", "verify"]));
}

#[test]
fn the_worked_example_is_shown_term_by_term() {
    assert_snapshot!(with_toy().transcript(&[
        "lang learn toy toy.txt",
        "lang model toy",
        "--json lang model toy",
        "lang identify --classic --only toy,en --explain 'Cab ebb'",
        "--json lang identify --classic --only toy cab ebb",
        "lang identify --explain 'la casa della nonna' 42 --at 0",
        "lang list",
    ]));
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let parlor = with_toy();
    parlor.write("digits.txt", "12 :)\n");
    parlor.write("latin.txt", b"one\nn\xE9\n");
    parlor.write("list.txt", "the 30\nof 20\nand 1.5.2\n");
    parlor.write("open.csv", "id,text\n1,bee\n\n2,\"cab\n3,dad\n");
    parlor.write("wide.csv", "id,text\n1,bee, cab\n");
    let commands = [
        "lang learn toy toy.txt missing.txt",
        "lang learn toy toy.txt digits.txt",
        "lang learn toy latin.txt",
        "lang learn toy list.txt",
        "lang learn toy toy.txt --format list",
        "lang learn und toy.txt",
        "lang add pt xx",
        "lang forget pt",
        "lang model xx",
        "lang identify --only toy,xx bee",
        "lang identify --classic --file missing.txt",
        "lang identify --classic --file latin.txt --lines",
        "lang identify --classic --file open.csv --csv message",
        "lang identify --classic --file open.csv --csv text",
        "lang identify --classic --file wide.csv --csv text",
        "lang identify --classic --csv text",
    ];
    assert_snapshot!(commands.map(|command| parlor.refuses(command)).join("\n"));
}

#[test]
fn a_list_or_another_encoding_teaches_what_the_text_does() {
    let parlor = Parlor::new();
    parlor.write("text", "été été bee");
    parlor.write("list", "word;count\r\nété;2\r\nbee;1\r\n");
    parlor.write("latin", b"\xE9t\xE9 \xE9t\xE9 bee");
    for args in ["text text", "list list", "older latin --encoding windows-1252"] {
        parlor.run(&format!("lang learn {args}"));
    }
    let models = ["text", "list", "older"].map(|name| parlor.json(&format!("lang model {name}")));
    assert!(models[0] == models[1] && models[0] == models[2], "{models:?}");
}

#[test]
fn a_line_is_answered_before_the_next_is_sent() {
    let parlor = Parlor::new();
    let mut child = parlor.command("lang identify --lines").spawn().unwrap();
    let mut answers = BufReader::new(child.stdout.take().unwrap()).lines();
    for (line, code) in [("guten Morgen", "de"), ("", "und"), ("merci beaucoup", "fr")] {
        writeln!(child.stdin.as_ref().unwrap(), "{line}").unwrap();
        assert_eq!(answers.next().unwrap().unwrap(), code);
    }
    assert!(child.wait().unwrap().success());
    assert!(!parlor.path("log.db").exists());
}

#[test]
fn many_lines_are_answered_in_order() {
    let lines = "guten Morgen\n\nmerci beaucoup\nthank you very much\n42\n".repeat(10_000);
    let answers = Parlor::new().run_with("lang identify --lines", &lines);
    assert!(answers == "de\nund\nfr\nen\nund\n".repeat(10_000));
}

#[test]
fn a_csv_file_keeps_its_bytes_and_gains_two_cells() {
    let parlor = with_toy();
    parlor.run("lang learn '=a;b' toy.txt");
    let check = |only: &str, table: &str, labelled: &str| {
        let command = format!("lang identify --classic --only '{only}' --csv text");
        assert_eq!(parlor.run_with(&command, table), labelled);
    };
    check(
        "toy",
        "id,text,x\n\"01\",\"bee,\n\"\"cab\"\"\", =1+1\n\n2\n3,dad,,,",
        "id,text,x,language,confidence\n\"01\",\"bee,\n\"\"cab\"\"\", =1+1,toy,1.000\n\n2,,,und,0.000\n3,dad,,toy,1.000\n",
    );
    check(
        "=a;b",
        "My title\r\n\r\nid; Text\r\n1;bee, cab\r\n",
        "My title\r\n\r\nid; Text;language;confidence\r\n1;bee, cab;\"'=a;b\";1.000\r\n",
    );
    check("toy", "id,text\n  \n1,bee\n", "id,text,language,confidence\n  \n1,bee,toy,1.000\n");
    let mixed = parlor.run_with("lang identify --csv a --spans", "a\nthank you друзья\n42\n");
    let added = mixed.lines().map(|row| row.rsplit(',').next().unwrap());
    assert_eq!(Vec::from_iter(added), ["spans", "0-9:en 10-22:ru", ""]);
    let rows = parlor.run_with("--json lang identify --classic --only toy --csv a", "a\nbee\nx\n");
    assert_eq!(Vec::from_iter(rows.lines().map(|row| row.contains(":\"toy\""))), [true, false]);
}

#[test]
fn short_rows_under_a_very_wide_header_are_all_labelled() {
    let table = format!("text{}\n{}", ",c".repeat(16_000), "merci beaucoup\n".repeat(300));
    let labelled = Parlor::new().run_with("lang identify --csv text", &table);
    let wanted = format!("merci beaucoup{},fr,", ",".repeat(16_000));
    assert_eq!(labelled.lines().filter(|row| row.starts_with(&wanted)).count(), 300);
}

#[test]
fn rows_are_labelled_in_order_wherever_the_reads_end() {
    let rows = "1,\"guten Morgen,\nmein Freund\"\r\n2,Спасибо за ответ\r\n".repeat(20_000);
    let labelled =
        Parlor::new().run_with("lang identify --csv text", &format!("id,text\r\n{rows}"));
    let lines = Vec::from_iter(labelled.split_inclusive("\r\n").skip(1));
    assert!(
        lines[0].contains("Freund\",de,") && lines[1].contains("ответ,ru,"),
        "{:?}",
        &lines[..2]
    );
    assert!(lines.concat() == lines[..2].concat().repeat(20_000));
}

#[test]
fn json_lines_keep_their_bytes_and_gain_fields() {
    let parlor = with_toy();
    let records = [
        r#"{"id": 1152921504606846977, "n": 1.50, "text": "b\u0065e \ud83d"} "#,
        "",
        r#"{"text":7}"#,
        "{ }",
        r#"{"language":"old","te\u0078t":"cab","inner":{"language":1},"input_language":"older"}"#,
    ];
    let labelled = [
        r#"{"id": 1152921504606846977, "n": 1.50, "text": "b\u0065e \ud83d","language":"toy","confidence":1.000,"script":"Latn"} "#,
        "",
        r#"{"text":7,"language":null,"confidence":0.000,"script":null}"#,
        r#"{ "language":null,"confidence":0.000,"script":null}"#,
        r#"{"input_language":"old","text":"cab","inner":{"language":1},"input_input_language":"older","language":"toy","confidence":1.000,"script":"Latn"}"#,
    ];
    let command = "lang identify --classic --only toy --jsonl text";
    assert_eq!(parlor.run_with(command, &records.join("\r\n")), labelled.join("\n") + "\n");

    let broken = parlor.attempt(command, &("{}\n".repeat(50_000) + "[1]\n{}\n"));
    assert_eq!(broken.stdout.iter().filter(|&&byte| byte == b'\n').count(), 50_000);
    assert!(String::from_utf8(broken.stderr).unwrap().contains("line 50001 is not a JSON object"));
    assert!(!parlor.attempt(command, r#"{"body":"bee"}"#).status.success());
}

#[test]
fn spans_files_and_names_of_languages() {
    let parlor = Parlor::new();
    parlor.write("de.txt", "guten Morgen, mein Freund");
    parlor.write("README", "Спасибо за быстрый ответ");
    assert_snapshot!(parlor.transcript(&[
        "lang identify --spans 'Thank you all for coming. Obrigado pela ajuda! ሰላም' 42",
        "--json lang identify --spans --only German,RU 'guten Morgen, друзья мои'",
        "lang identify --file de.txt README",
        "--json lang identify --only deu --file de.txt --file README",
        "lang identify --only pt-BR,no obrigado 'tusen takk' README",
    ]));
    let output = parlor.attempt("lang identify --file missing.txt de.txt", "");
    assert_eq!((output.status.code(), &output.stdout[..]), (Some(1), &b"de.txt\tde\n"[..]));
}

#[test]
fn a_long_text_is_identified_but_not_explained() {
    let parlor = Parlor::new();
    parlor.write("long.txt", "merci beaucoup ".repeat(10_000));
    assert_eq!(parlor.run("lang identify --file long.txt"), "fr\n");
    for flags in ["", "--lines"] {
        let refusal = parlor.refuses(&format!("lang identify --explain --file long.txt {flags}"));
        assert!(refusal.contains("over 100 kB is not explained"), "{refusal}");
    }
}

#[test]
fn languages_are_added_and_forgotten_and_their_source_is_credited() {
    let parlor = Parlor::new();
    assert_snapshot!(parlor.transcript(&[
        "lang add vi",
        "lang add vi",
        "lang forget it",
        "lang list",
        "lang identify --classic 'cảm ơn bạn'",
        "undo",
        "log",
    ]));
    let credit = fs::read_to_string(Path::new(ROOT).join("core/identifier/data/NOTICE")).unwrap();
    assert!(parlor.run("lang shipped").ends_with(&credit));
}

#[test]
fn a_row_of_data_is_not_taken_for_the_header() {
    let parlor = Parlor::new();
    parlor.write("m.csv", "id,text\n1,hello friend\n2,message\n");
    assert!(parlor.refuses("lang identify --csv message --file m.csv").contains("has no column"));
}
