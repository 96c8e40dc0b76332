//! Extreme and hostile input ends cleanly.

use super::chain;
use crate::parlor::Parlor;

#[test]
fn input_past_a_limit_is_refused_by_name() {
    let parlor = Parlor::new();
    let files = [
        (format!("A:{}", "x".repeat(10_001)), "10000 characters"),
        ("x".repeat((32 << 20) + 1), "32 MB"),
        (r#"{"question":"q","yes":"#.repeat(100_000), "1000 levels"),
        (format!("thing{}\ncat", ",Is it?".repeat(20_001)), "20000 questions"),
        (String::new(), "empty"),
    ];
    for (contents, limit) in files {
        parlor.write("bad", contents);
        let refusal = parlor.refuses("twenty import bad bad");
        assert!(refusal.contains(limit), "{refusal}");
    }
    for args in ["snake auto --size 101x6".into(), format!("twenty new {} cat", "x".repeat(101))] {
        let output = parlor.attempt(&args, "");
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("100"));
    }
    assert!(!parlor.path("log.db").exists());
}

#[test]
fn a_tree_100_000_deep_imports_plays_and_exports() {
    let parlor = Parlor::new();
    let file = chain(100_000);
    parlor.write("chain.txt", &file);
    parlor.run("twenty import chain chain.txt");
    assert!(parlor.run("twenty export chain") == file);
    assert_eq!(parlor.json("twenty stats chain")[0]["depth"], 100_000);
    parlor.run_with(
        "twenty play chain",
        &format!("{}y\nn\nbat\nCan it fly?\ny\n", "n\n".repeat(200)),
    );
    assert_eq!(parlor.json("twenty blame chain bat").len(), 203);
    for (output, limit) in [
        ("export chain --format csv", "too large"),
        ("export chain --format json", "at most 500 questions deep"),
        ("show chain --depth 100000", "a depth of 200 or less"),
    ] {
        let message = parlor.refuses(&format!("twenty {output}"));
        assert!(message.contains(limit), "{output}: {message}");
    }
}

#[test]
fn text_stays_text() {
    let parlor = Parlor::new();
    parlor.write("escape.txt", "Q:Is it \x1b[2J red?\nA:\x1b]0;title\x07\nA:plain\n");
    assert!(!parlor.refuses("twenty import t escape.txt").contains('\x1b'));
    parlor.write("markup.txt", "Q:=1+1\nA:<script>\"]; a --> b\nA:@SUM(A1)\n");
    parlor.run("twenty import t markup.txt");
    assert!(!parlor.run_with("twenty play t", "y\nn\n\x1b[2J\n").contains('\x1b'));
    insta::assert_snapshot!(parlor.transcript(&[
        "twenty export t --format csv",
        "twenty show t --format dot",
        "twenty show t --format mermaid",
    ]));
    assert!(parlor.run("twenty show t --format svg").contains("&lt;script&gt;"));
}
