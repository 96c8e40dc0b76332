//! What the command line adds to core's readers: the flag to give, and remarks.

use crate::parlor::Parlor;

fn complaint(parlor: &Parlor, args: &str) -> String {
    String::from_utf8(parlor.command(args).output().unwrap().stderr).unwrap()
}

#[test]
fn a_doubt_names_the_flag_that_settles_it() {
    let parlor = Parlor::new();
    parlor.write("sides", r#"{"value":"Can it fly?","left":"cat","right":"owl"}"#);
    parlor.write("bare", "cat");
    parlor.write("latin", b"A:caf\xE9");
    parlor.write("glossary", "English,Welsh\ndog,ci\ncat,cath\n");
    parlor.write("ids", "id,flies\nc1,yes\nc2,no\n");
    parlor.write("hits", "word,Treffer\nci,20\ncath,90\n");
    for (args, flag) in [
        ("twenty import d ids", "--names id"),
        ("lang learn toy hits", "--counts Treffer"),
        ("twenty import a sides", "--yes right"),
        ("twenty import b bare", "--format plain"),
        ("twenty import c latin", "--encoding latin1"),
        ("lang learn toy glossary", "--column Welsh"),
    ] {
        let complaint = complaint(&parlor, args);
        assert!(complaint.contains(flag.split(' ').next().unwrap()), "{complaint}");
        parlor.run(&format!("{args} {flag}"));
    }
    assert_eq!(parlor.run("twenty export a --format qa-line"), "Q:Can it fly?\nA:owl\nA:cat\n");
}

#[test]
fn an_import_says_how_it_read_the_file() {
    let parlor = Parlor::new();
    parlor.write("table", "name,photo,flies\nowl,o.png,1\ncat,c.png,0\n");
    let remark = complaint(&parlor, "twenty import t table");
    let reading = "read as a table of 2 things, with their names in column \"name\"";
    assert_eq!(remark, format!("parlor: \"table\": {reading}; skipped the column \"photo\"\n"));
    assert_eq!(parlor.run("twenty export t --format csv"), "thing,flies\nowl,1\ncat,0\n");
}

#[test]
#[cfg(windows)]
fn wildcards_are_expanded_in_paths_and_nowhere_else() {
    let parlor = Parlor::new();
    parlor.write("[1] a.TXT", "guten Morgen");
    parlor.write("[1] b.txt", "merci beaucoup");
    let answers = parlor.json("lang identify --file '[1] *.txt'");
    assert_eq!(Vec::from_iter(answers.iter().map(|it| &it["language"])), ["de", "fr"]);
    assert_eq!(parlor.refuses("lang identify --file *.csv"), "no file matches *.csv");
    parlor.run("twenty new stars *.txt");
    assert_eq!(parlor.run("twenty export stars --format qa-line"), "A:*.txt\n");
}
