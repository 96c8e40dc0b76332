mod nested;
mod round_trips;
mod tables;
mod trees;

use super::{Format, ReadOptions, read_text, write_table, write_tree};
use crate::{FileError, twenty::Source};

fn read(file: &str, format: Option<Format>) -> Result<Source, FileError> {
    Ok(read_text(file, &ReadOptions { format, ..ReadOptions::default() })?.0)
}

/// The file as it would be exported, or the refusal with its flags.
fn read_given(file: &str, flags: &[(&str, &str)]) -> String {
    let mut options = ReadOptions::default();
    flags.iter().for_each(|(option, value)| options.set(option, value).unwrap());
    match read_text(file, &options) {
        Ok((Source::Outline(tree), _)) => write_tree(&tree, Format::QaLine).unwrap(),
        Ok((Source::Tables(tables), _)) => write_table(&tables[0]).unwrap(),
        Err(refusal) => refusal.with_flags(),
    }
}

#[track_caller]
fn check_refused(cases: &[(&str, &str)]) {
    for (file, wanted) in cases {
        let message = read(file, None).expect_err(file).to_string();
        assert!(message.starts_with(wanted), "{file:.200} gave {message:?}");
    }
}
