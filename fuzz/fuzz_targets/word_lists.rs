//! Any file is learned or refused, and what the user is told of it is safe to print.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlor_core::lang::{Learner, ListFormat, ListOptions};

fuzz_target!(|file: &[u8]| {
    for (format, column) in [(None, None), (Some(ListFormat::List), None), (None, Some("2".into()))]
    {
        let options = ListOptions { format, column, ..ListOptions::default() };
        let told = Learner::new().read(file, &options).unwrap_or_else(|it| it.with_flags());
        assert!(!told.contains(char::is_control));
    }
});
