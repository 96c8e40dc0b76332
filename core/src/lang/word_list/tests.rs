use super::*;

/// Each entry as `words=times`, "text" for running text, or the refusal.
fn read_given(file: &str, flags: &[(&str, &str)]) -> String {
    let mut options = ListOptions::default();
    flags.iter().for_each(|(option, value)| options.set(option, value).unwrap());
    read_with(file, &options).unwrap_or_else(|refusal| refusal.with_flags())
}

fn read_with(file: &str, options: &ListOptions) -> Result<String, FileError> {
    let is_json = starts_like_json(file);
    let file = if is_json { json_as_csv(file.as_bytes())? } else { file.into() };
    let Some(list) = List::find(&file, is_json, options)? else { return Ok("text".into()) };
    let mut entries = Vec::new();
    list.read(file.as_bytes(), &mut |words, times| {
        entries.push(format!("{}={times}", words.trim_matches(|it: char| !it.is_alphabetic())));
    })?;
    Ok(entries.join(" "))
}

#[track_caller]
fn check(wanted: &str, files: &[&str]) {
    for file in files {
        assert_eq!(read_given(file, &[]), wanted, "{file:?}");
    }
}

#[test]
fn every_usual_layout_gives_the_same_counts() {
    check(
        "the=30 nan=1",
        &[
            "the 30\nnan 1",
            "     30 the\r\n      1 nan\r\n",
            "the\t30\rnan\t1\r",
            "the: 30\nnan: 1",
            " word=the,f=30\n word=nan,f=1",
            "```csv\nthe,30\nnan,1\n```",
            "('the', 30)\n('nan', 1)",
            "My list\n\nword;count\n\"the\";\"30\"\n;\nnan;1\n",
            "Top 2 words\n1\tthe\t30\n2\tnan\t1\n",
            "1. the 30\n2. nan 1\n",
            "1 30 the det\n2 1 nan n\n",
            "the,DET,30\nnan,NOUN,1",
            "the\t30\n\"\t20\n,\t10\nnan\t1",
            "# shares\nthe,0.03\nnan,1e-3\n1999,0.5\nnever,0",
            "the;0,03\nnan;0,001",
            "word\tpercent\tcount\nthe\t96.8%\t30\nnan\t3.2%\t1",
            "the 30 96.8 96.8\nnan 1 3.2 100.0",
            "lemma,word,length,frequency\na,the,3,30\nb,nan,3,1",
            "word,count\nthe,30\nword,count\nnan,1",
            "| word | count |\n|---|---|\n| the | 30 |\n| nan | 1 |",
            r#"{"the": 30, "nan": 1}"#,
            r#"[["the", 30], ["nan", 1]]"#,
            "{\"word\": \"the\", \"n\": 30}\r\n{\"word\": \"nan\", \"n\": 1}\r\n",
            r#"[{"count": 30, "word": "the"}, {"count": 1, "word": "nan"}]"#,
        ],
    );
}

#[test]
fn thousands_may_be_parted() {
    check(
        "the=5400 of=210",
        &[
            "word,count\nthe,\"5,400\"\nof,210",
            "the 5,400\nof 210",
            "the;5.400\nof;210",
            "the\t5\u{A0}400\nof\t210",
            "the;5'400\nof;210",
            "word,count\nthe,\"5,400.00\"\nof,210.00",
        ],
    );
    check("the=3 of=1", &["the;1,500\nof;0,5", "the 1.500\nof 0.5"]);
}

#[test]
fn a_total_is_no_word_and_an_entry_may_have_several() {
    check("a=3 b=2 c=1", &["a 3\nb 2\nc 1\nTotal 6"]);
    check("a=1 b=1 c=2 d=4", &["a 1\nb 1\nc 2\nd 4"]);
    check(&["a=2"; 12].join(" "), &[&("a 2\n".repeat(12) + "yhteensä 24")]);
    check("a=9 ice cream=5 b=2 c=1", &["a 9\nice cream 5\nb 2\nc 1"]);
}

#[test]
fn a_glossary_teaches_one_column() {
    check(
        "la=1 de=1 en=1 kaj=1 esti=1",
        &[
            "la;the\nde;by, from\nen;in; into\nkaj;and\nesti;to be",
            "word,meaning\nla,the\nde,\"by,\nfrom\"\nen,in\nkaj,and\nesti,to be",
            "english\tword\nthe\tla\nby\tde\nin\ten\nand\tkaj\nto be\testi",
            "1,la,the\n2,de,by\n3,en,in\n4,kaj,and\n5,esti,to be",
            "Lesson one\nla - the\nde - by\nen - in\nkaj - and\nesti - to be",
            "la (the)\nde (by, from)\nen (in)\nkaj (and)\nesti (to be)",
            "1\tepo\tla\n2\tepo\tde\n3\tepo\ten\n4\tepo\tkaj\n5\tepo\testi",
        ],
    );
}

#[test]
fn a_column_can_be_chosen() {
    let file = "English,Welsh\ndog,ci\ncat,cath";
    let flags = "--column English or --column Welsh or --format text";
    check(&format!("it has several columns of text; to read it, add {flags}"), &[file]);
    let chosen = |column| read_given(file, &[("column", column)]);
    assert_eq!([chosen("welsh"), chosen("2")], ["ci=1 cath=1"; 2]);
    assert_eq!(chosen("3"), "it has no column \"3\"");
}

#[test]
fn a_list_is_told_from_a_text() {
    check(
        "text",
        &[
            "",
            "the\nof\n",
            "Chapter 1\nIt rained.\nChapter 2\nIt snowed.",
            "1 the\n2 of\n3 and\n4 to\n5 in",
            "1\tIt rained all day.\n2\tIt snowed all night.",
            "It was 12 when we left\nWe ate 3 of the pies",
            &"The rain came down, and we went in,\nbut then, at last, it stopped; we left.\n"
                .repeat(9),
            &"When it rained on the hill, we went in.\n".repeat(9),
            "\tOne paragraph.\n\tAnother paragraph.\n\tA third.",
            "[Verse 1]\nla la la",
            "[ ] buy milk",
        ],
    );
}

#[test]
fn what_is_unclear_is_refused_by_line() {
    check(
        "line 3 is not a word and its count; to read it, add --format text",
        &["a 30\nb 9\nof\nc 2", "a,30\nb,9\nof,-2\nc,2"],
    );
    for (file, wanted) in [
        ("word,count\nthe,n/a\nof,30\nto,20", "line 2 is not a word"),
        ("of;45\nthe;1.200", "line 2: the point"),
        ("word,count\nthe,5,400\nof,3,100", "line 2: the count may go on"),
        ("the 5 400\nof 210\nto 180\nin 90", "line 1: the count may go on"),
        ("the 5 400\nof 3 100\nto 180", "line 3 is not a word and its count"),
        ("the 1999 4\nof 2004 7", "its numbers may or may not"),
        (r#"{"words": ["the", "of"]}"#, "it starts like JSON"),
    ] {
        let refusal = read_given(file, &[]);
        assert!(refusal.starts_with(wanted), "{file:?} gave {refusal:?}");
    }
    let counted = ListOptions { format: Some(ListFormat::List), ..ListOptions::default() };
    assert!(
        read_with("plain text\n", &counted).unwrap_err().to_string().starts_with("line 1 is not")
    );
}

#[test]
fn counts_are_known_by_their_heading_or_their_order() {
    check(
        "la=20 de=90 en=40",
        &["word,No. of occurrences\nla,20\nde,90\nen,40", "la 20\nde 90\nen 40"],
    );
    check("la=90 de=40 en=20", &["word,Treffer\nla,90\nde,40\nen,20"]);
    check("la=1 de=1 en=1", &["word,level\nla,9\nde,4\nen,2", "No.,word\n1,la\n2,de\n3,en"]);
    let unclear = "word,Treffer\nla,20\nde,90\nen,40";
    assert!(read_given(unclear, &[]).ends_with("--counts Treffer or --counts none"));
    assert_eq!(read_given(unclear, &[("counts", "treffer")]), "la=20 de=90 en=40");
    assert_eq!(read_given(unclear, &[("counts", "none")]), "la=1 de=1 en=1");
}

#[test]
fn a_chosen_column_is_learned_whole() {
    for file in ["text,spam\nla,1\n#de,1\nen,0", "text,spam\r\nla,0\r\n\"de\n\",2\r\nen,2"] {
        assert_eq!(read_given(file, &[("column", "text")]), "la=1 de=1 en=1", "{file:?}");
    }
    let flags = [("column", "word"), ("format", "text")];
    assert_eq!(read_given("word,count\nla,30\nde,20", &flags), "la=1 de=1");
    let cut = read_given(
        "text,id\nJes, mi venas.\nMi ne scias kie.,2\nNe, li ne venas.,3",
        &[("column", "1")],
    );
    assert!(cut.starts_with("line 4: the row has more cells"), "{cut}");
}
