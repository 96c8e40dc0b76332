//! Any file is refused in printable words, or is read, written and read again unchanged.
//!
//! It is tried as what it looks like, and also as a table and as YAML, which noise seldom looks like.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlor_core::twenty::{
    Source,
    formats::{self, Format, ReadOptions, Side},
    read_source,
};

fuzz_target!(|file: &[u8]| {
    for format in [None, Some(Format::Csv), Some(Format::Yaml)] {
        let options = ReadOptions { format, yes: Some(Side::Left), ..ReadOptions::default() };
        match read_source(file, &options) {
            Err(refusal) => assert!(!refusal.with_flags().contains(char::is_control)),
            Ok(read) => {
                assert!(!read.reading.contains(char::is_control));
                check_comes_back(read.source);
            }
        }
    }
});

fn check_comes_back(source: Source) {
    match source {
        Source::Outline(outline) => {
            for format in [Format::Qa, Format::QaLine, Format::Json] {
                let Ok(file) = formats::write_tree(&outline, format) else { continue };
                assert_eq!(formats::read_tree(&file, None).as_ref(), Ok(&outline), "{file}");
            }
        }
        Source::Tables(tables) => {
            for table in tables {
                let file = formats::write_table(&table).unwrap();
                let back = read_source(file.as_bytes(), &ReadOptions::default()).unwrap().source;
                assert!(matches!(back, Source::Tables(back) if back == [table]), "{file}");
            }
        }
    }
}
