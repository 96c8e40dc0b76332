use super::{check_refused, read, read_given};
use crate::twenty::formats::{ReadOptions, read_table, read_text, write_table};

const TABLE: &str = "thing,Can it fly?,barks\nowl,1,0\ndog,,1\n";

#[track_caller]
fn check(file: &str, wanted: &str) {
    assert_eq!(read_given(file, &[]), wanted, "{file:?}");
}

#[test]
fn a_table_is_the_same_however_it_was_saved() {
    for file in [
        TABLE,
        "\u{FEFF}Animal;Can it fly?;barks\r\nowl;Yes;NO\r\ndog;;y",
        "name\tCan it fly?\tbarks\nowl\tTRUE\tFALSE\ndog\t?\ttrue\n",
        "\tCan it fly?\tbarks\nowl\t1.0\t0.0\ndog\tNA\t1.0\n",
        "sep=;\nTier;Can it fly?;barks\nowl;WAHR;FALSCH\ndog;;1,00\n",
        "No.,Name,Can it fly?,barks\n1,owl,y,n\n2,dog,,y\n",
        "name,Can it fly?,barks\nowl,Si\u{301},No.\ndog,maybe,Ja\n",
        "name,Can it fly?,barks,id\nowl,1,0,1\ndog,,1,2\nSource: me\n",
        "name,Can it fly?,barks\nowl,1,-1\ndog,0,1\n",
        "name;Can it fly?;barks\nowl;0,9;10%\ndog;0,5;0.75\n",
        "name,Can it fly?,barks\nowl,✓,✗\ndog,?,✓\n",
        "| name | Can it fly? | barks |\n|---|:-:|---|\n| owl | S | N |\n| dog | | S |\n",
        "question,owl,dog\nCan it fly?,y,\nbarks,n,y",
        r#"[{"name":"owl","Can it fly?":true,"barks":false},{"name":"dog","barks":true}]"#,
        r#"{"animals":{"owl":{"Can it fly?":1,"barks":0},"dog":{"barks":1}}}"#,
        "- name: owl\n  traits:\n    Can it fly?: yes\n    barks: no\n- name: dog\n  traits:\n    barks: yes",
        "Can it fly?,barks,name\n1,0,owl\n,1,dog\n",
        "sep=|\nname|Can it fly?|barks\nowl|1|0\ndog||1\n",
        "Pets, wild and tame\nClass 4,,\n,,\n,Can it fly?,barks\nowl,1,0\n\n,,\ndog,,1\n,,\n",
        "Survey,,,,,\n,name,Can it fly?,,barks,\n,owl,1,,0,\n,dog,,,1,\n",
        "\"name\",\"Can it\nfly?\",\"barks\"\n\" owl \", 1 ,\"0\"\n\"dog\",\"\",\"1\"\n",
        "name,Can it\u{85}fly?,barks\nowl,1,0\nname,Can it\u{85}fly?,barks\ndog,,1\n",
    ] {
        check(file, TABLE);
    }
}

#[test]
fn titles_that_are_questions_are_still_things() {
    for rows in [
        "old,funny\nWho Framed Roger Rabbit?,1,1\nWhat About Bob?,0,1\nAlien,1,0\n",
        "sad,loud\nDo You Love Me?,0,1\nIs This Love?,0,0\nHello,1,0\n",
    ] {
        check(&format!("title,{rows}"), &format!("thing,{rows}"));
    }
}

#[test]
fn a_row_per_question_is_seen_under_any_heading_and_with_a_mark_missing() {
    let file = "Ask,owl,dog\nCan it fly?,1,0\nDoes it bark,0,1\nIs it a pet?,0,1\n";
    check(file, "thing,Can it fly?,Does it bark,Is it a pet?\nowl,1,0,0\ndog,0,1,1\n");
}

#[test]
fn the_senders_of_a_form_its_means_and_its_weights_are_no_part_of_the_game() {
    for file in [
        "Timestamp,Name,Animal,flies\n9:00,Ann,owl,yes\n9:01,Bob,dog,no\n",
        "name,flies\nowl,yes\ndog,no\nAverage,0.5\n",
        "name,flies,weight (kg)\nowl,yes,0.4\ndog,no,0.9\n",
    ] {
        check(file, "thing,flies\nowl,1\ndog,0\n");
        assert!(notes(file).contains("; skipped the "), "{file:?}");
    }
}

#[test]
fn a_question_may_end_like_a_unit() {
    let headings = "over 1 kg,starts with m";
    check(&format!("name,{headings}\nmouse,0.1,0.9\n"), &format!("thing,{headings}\nmouse,0,1\n"));
}

#[test]
fn questions_without_things_are_no_table() {
    let refusal = read_table("questions\nIs it big?\nIs it red?").unwrap_err().to_string();
    assert!(refusal.contains("a table starts with a row of questions"), "{refusal}");
}

fn notes(file: &str) -> String {
    let (_, notes) = read_text(file, &ReadOptions::default()).unwrap();
    notes.join("; ")
}

#[test]
fn ids_pictures_and_remarks_are_passed_over_and_named() {
    let file =
        "id,photo,name,Can it fly?,barks,notes\nc1,o.png,owl,1,0,\nc2,d.png,dog,,1,no tail\n";
    check(file, TABLE);
    let names = r#"a table of 2 things, with their names in column "name""#;
    assert_eq!(notes(file), format!(r#"{names}; skipped the columns "id", "photo", "notes""#));
    check(",name,Can it fly?,barks,kg\n0,owl,1,0,1.5\n1,dog,,1,20\n", TABLE);
    check(
        "name,Can it fly?,barks\nowl,1,0\ndog,,1\ndog,,1\nTotal,1,2\n",
        &format!("{TABLE}dog,,1\n"),
    );
}

#[test]
fn ids_and_categories_name_the_things_only_if_the_user_says_so() {
    for (heading, cells) in [
        ("_id", ["ab", "cd", "ef"]),
        ("uid", ["9f1", "9f2", "a30"]),
        ("seen", ["1 May", "2 May", "3 May"]),
        ("habitat", ["sea", "sea", "air"]),
        ("class_name", ["fish", "fish", "bird"]),
    ] {
        let rows = format!("{},1\n{},0\n{},1\n", cells[0], cells[1], cells[2]);
        let file = format!("{heading},flies\n{rows}");
        assert!(read_given(&file, &[]).ends_with(&format!("add --names {heading}")), "{file}");
        assert_eq!(read_given(&file, &[("names", heading)]), format!("thing,flies\n{rows}"));
    }
}

#[test]
fn what_the_user_says_of_a_column_holds() {
    let songs = "song,sad\nWhy?,1\nHow?,0\n";
    assert_eq!(read_given(songs, &[("names", "1")]), songs.replace("song", "thing"));
    let by_question = ",owl,dog\nflies,1,0\n";
    assert_eq!(read_given(by_question, &[("questions", "1")]), "thing,flies\nowl,1\ndog,0\n");
    let colours = "name,colour\nlime,green\nplum,blue\n";
    assert!(read_given(colours, &[]).ends_with("add --categories colour"));
    let asked = "thing,colour: green?,colour: blue?\nlime,1,0\nplum,0,1\n";
    assert_eq!(read_given(colours, &[("categories", "Colour")]), asked);
    assert_eq!(read_given(colours, &[("names", "3")]), "it has no column \"3\"");
}

#[test]
fn only_values_that_recur_become_questions() {
    for file in [
        "name,alias,flies\nowl,hoot,1\ndog,rex,0\n",
        r#"[{"name":"owl","aliases":["hoot"],"flies":1},{"name":"dog","aliases":["rex"],"flies":0}]"#,
        r#"[{"name":"owl","owner":{"name":"Ann"},"flies":1},{"name":"dog","owner":{"name":"Bo"},"flies":0}]"#,
    ] {
        check(file, "thing,flies\nowl,1\ndog,0\n");
    }
    check(
        r#"[{"name":"owl","traits":["flies","hunts"]},{"name":"dog","traits":["hunts"]}]"#,
        "thing,traits: flies?,traits: hunts?\nowl,1,1\ndog,0,1\n",
    );
}

#[test]
fn a_few_categories_become_questions() {
    let file =
        "class,name,sex,legs\nbird,owl,F,2\nBird,hen,F,2\nbeast,dog,M,4\n,eel,F,0\nbeast,cat,F,4";
    let wanted = "thing,class: bird?,class: beast?,sex: F?,sex: M?,legs: 2?,legs: 4?,legs: 0?\n\
                  owl,1,0,1,0,1,0,0\nhen,1,0,1,0,1,0,0\ndog,0,1,0,1,0,1,0\neel,,,1,0,0,0,1\ncat,0,1,1,0,0,1,0\n";
    check(file, wanted);
    assert!(notes(file).contains("asked about each value in the columns \"class\""));
    check(
        "name,home\nfrog,\"land, water\"\neel,water",
        "thing,home: land?,home: water?\nfrog,1,1\neel,0,1\n",
    );
}

#[test]
fn a_blank_beside_marks_is_no() {
    for mark in ["x", "X", "✓"] {
        let file = format!("name,flies,barks\nowl,{mark},\ndog,,{mark}\n");
        check(&file, "thing,flies,barks\nowl,1,0\ndog,0,1\n");
        assert!(notes(&file).ends_with("took empty cells for no"));
    }
    check(
        r#"{"owl":["flies"],"dog":["barks"],"elk":[]}"#,
        "thing,flies,barks\nowl,1,0\ndog,0,1\nelk,0,0\n",
    );
    let rows = "owl,1,\ndog,,1\n";
    let table =
        |heading: &str, rows: &str, times| format!("{heading},flies,barks\n{}", rows.repeat(times));
    check(&table("name", rows, 5), &table("thing", "owl,1,0\ndog,0,1\n", 5));
    check(&table("name", rows, 1), &table("thing", rows, 1));
    check(&table("thing", rows, 5), &table("thing", rows, 5));
}

#[test]
fn the_separator_is_the_one_between_the_answers() {
    check(
        "name;Red, green, or blue?\nowl, barn;0\n",
        "thing,\"Red, green, or blue?\"\n\"owl, barn\",0\n",
    );
}

#[test]
fn repeated_things_and_questions_are_kept_so_that_they_add_up() {
    let file = "thing,barks,barks\ndog,1,\ndog,1,0\n";
    check(file, file);
}

#[test]
fn no_text_runs_as_a_formula() {
    check(
        "thing,=1+1,@a\n+x,1,0\n-y,0,1\na;=b,1,1\n'tis,0,0\n",
        "thing,'=1+1,'@a\n'+x,1,0\n'-y,0,1\n\"a;=b\",1,1\n'tis,0,0\n",
    );
}

#[test]
fn a_refusal_names_the_line_and_the_cause() {
    check_refused(&[
        ("name,a,b\nowl,1,0\n\n\ndog,1", "line 5: the row is cut short: it has 2 of 3 cells"),
        ("name,Can it fly?\nowl,1\ndog", "line 3: the row is cut short"),
        ("name,Can it fly?\nowl,often\ndog,never", "line 2: \"often\" under \"Can it fly?\""),
        ("name,a\nowl,yse\ndog,no", "line 2: \"yse\" under \"a\" is not an answer"),
        ("name,a\nowl,1\ndog,2", "line 3: \"2\" under \"a\" is not an answer"),
        ("name,a\nowl,1,0", "line 2: column 3 holds \"0\", but has no question"),
        ("name,a,b\nowl,1,0\n,1,1", "line 3: the row has answers, but no thing"),
        ("owl,1,0\ndog,0,1", "line 1: a table starts with a row of questions"),
        ("name,a\nowl,y\ndog,x", "line 3: beside another way to say yes"),
        ("name,a,b,c\nowl,0,0,0\ndog,0,0,1\nelk,-1,0,0", "line 4: among so many zeros"),
        (
            "name,a,b,c\nowl,5,2,3\ndog,4,4,2\nelk,2,3,5",
            "line 2: \"5\" under \"a\" is not an answer",
        ),
        ("name,question,answer\nowl,flies,yes\nowl,barks,no", "line 1: each row is one answer"),
        ("name,photo\nowl,o.png\ndog,d.png", "line 1: no column holds answers"),
        (
            "owl,air,brown\ndog,land,brown\nbat,air,black",
            "line 1: a table starts with a row of questions",
        ),
        ("thing,a,b\n", "line 1: the table has no rows"),
        ("thing\nowl\ndog", "line 1: no column holds answers"),
        (&format!("thing{}\nowl", ",a".repeat(20_001)), "line 1: the file has more than"),
    ]);
}

#[test]
fn a_vast_row_is_refused_before_it_is_split() {
    let refusal = read(&",".repeat(17_000_000), None).unwrap_err();
    assert!(refusal.to_string().ends_with("limit of 16000000 separators"));
}

#[test]
fn a_table_that_could_not_be_read_back_is_not_written() {
    use crate::twenty::{Table, TableRow};
    let refusal = |things: usize, questions: usize, text: &str| {
        let text: crate::Text = text.parse().unwrap();
        let rows = vec![TableRow::new(text.clone(), vec![None; questions]); things];
        write_table(&Table { questions: vec![text; questions], rows }).unwrap_err().to_string()
    };
    assert!(refusal(2401, 5000, "a").contains("12000000 cells"));
    assert!(refusal(100_001, 1, "a").contains("100000 things"));
    assert!(refusal(1, 20_001, "a").contains("20000 questions"));
    assert!(refusal(3400, 1, &"a".repeat(10_000)).contains("32 MB"));
}
