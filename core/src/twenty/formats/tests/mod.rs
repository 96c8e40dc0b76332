mod nested;
mod round_trips;
mod tables;
mod trees;

use super::{Contents, Format, ReadOptions, read_text, write_table, write_tree};

/// The file as it would be exported, or the refusal with its flags.
fn read_given(file: &str, flags: &[(&str, &str)]) -> String {
    let mut options = ReadOptions::default();
    flags.iter().for_each(|(option, value)| options.set(option, value).unwrap());
    match read_text(file, &options) {
        Ok((Contents::Tree(tree), _)) => write_tree(&tree, Format::QaLine).unwrap(),
        Ok((Contents::Table(table), _)) => write_table(&table).unwrap(),
        Err(refusal) => refusal.with_flags(),
    }
}

#[track_caller]
fn check_refused(cases: &[(&str, &str)]) {
    for (file, wanted) in cases {
        let message = super::read(file, None).expect_err(file).to_string();
        assert!(message.starts_with(wanted), "{file:.200} gave {message:?}");
    }
}
