//! Any text is refused in printable words, or is read, written and read again unchanged.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlor_core::twenty::formats::{self, Contents, Format};

fuzz_target!(|text: &str| {
    match formats::read(text, None) {
        Err(refusal) => assert!(!refusal.to_string().contains(char::is_control)),
        Ok(Contents::Tree(outline)) => {
            for format in [Format::Qa, Format::QaLine, Format::Json] {
                let Ok(file) = formats::write_tree(&outline, format) else { continue };
                assert_eq!(formats::read_tree(&file, None).as_ref(), Ok(&outline), "{file}");
            }
        }
        Ok(Contents::Table(table)) => {
            let file = formats::write_table(&table).unwrap();
            assert_eq!(formats::read_table(&file), Ok(table), "{file}");
        }
    }
});
