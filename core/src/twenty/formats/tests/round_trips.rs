use proptest::{collection::vec, prelude::*, sample::select};

use super::read;
use crate::{
    Text,
    twenty::{
        Entry, Outline, Source, Table, TableRow,
        formats::{Format, read_tree, write_table, write_tree},
    },
};

/// Pieces that mean something to one of the readers.
const PIECES: [&str; 38] = [
    "(1)",
    " [2]",
    "yes: ",
    "---",
    "x",
    "id",
    "total",
    "|",
    "Q:",
    "A:",
    "Q ",
    "A ",
    "#Q:",
    "NULL",
    "Is it a cat",
    "is it ",
    "?",
    "thing",
    "sep=",
    "1",
    "no",
    ",",
    ";",
    "\t",
    "\"",
    "'",
    "=",
    "-",
    "{",
    "}",
    "\\",
    " ",
    "\u{FEFF}",
    "猫",
    "\"yes\":",
    ":",
    "\n",
    "\r",
];

fn noise(most_pieces: usize) -> impl Strategy<Value = String> {
    vec(select(&PIECES[..]), 1..=most_pieces).prop_map(|pieces| pieces.concat())
}

fn text() -> impl Strategy<Value = Text> {
    let guess = noise(2).prop_map(|rest| format!("Is it {rest}"));
    let raw = prop_oneof![3 => noise(4), 1 => guess, 1 => any::<String>()];
    raw.prop_filter_map("not a text", |raw| Text::new(&raw).ok())
}

fn tree() -> impl Strategy<Value = Outline> {
    let leaf = text().prop_map(|thing| vec![Entry::Thing(thing)]);
    let entries = leaf.prop_recursive(4, 16, 2, |branch| {
        (text(), branch.clone(), branch)
            .prop_map(|(question, yes, no)| [vec![Entry::Question(question)], yes, no].concat())
    });
    entries.prop_map(|entries| Outline::try_from(entries).unwrap())
}

fn table() -> impl Strategy<Value = Table> {
    vec(text(), 0..4).prop_flat_map(|questions| {
        let row = (text(), vec(any::<Option<bool>>(), questions.len()));
        let most_rows = if questions.is_empty() { 1 } else { 4 };
        vec(row.prop_map(|(thing, answers)| TableRow::new(thing, answers)), 1..=most_rows)
            .prop_map(move |rows| Table { questions: questions.clone(), rows })
    })
}

proptest! {
    #[test]
    fn a_tree_comes_back(tree in tree()) {
        for format in [Format::Qa, Format::QaLine, Format::Json] {
            let file = write_tree(&tree, format).unwrap();
            prop_assert_eq!(read_tree(&file, None), Ok(tree.clone()), "{}", file);
        }
    }

    #[test]
    fn a_table_comes_back(table in table()) {
        let file = write_table(&table).unwrap();
        let is_same = matches!(read(&file, None), Ok(Source::Tables(back)) if back == [table]);
        prop_assert!(is_same, "{}", file);
    }

    #[test]
    fn json_is_valid_and_no_part_of_it_is_a_tree(tree in tree(), cut: prop::sample::Index) {
        let file = write_tree(&tree, Format::Json).unwrap();
        prop_assert!(serde_json::from_str::<serde_json::Value>(&file).is_ok());
        let end = file.floor_char_boundary(cut.index(file.trim_end().len()));
        prop_assert!(read(&file[..end], None).is_err());
    }

    #[test]
    fn noise_is_read_or_refused_in_words_that_are_safe_to_print(file in noise(30)) {
        for format in Format::ALL.iter().copied().map(Some).chain([None]) {
            if let Err(error) = read(&file, format) {
                prop_assert!(!error.to_string().contains(char::is_control));
            }
        }
    }
}
