//! Any text is learned or refused in printable words, and a list that is refused teaches nothing.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlor_core::lang::{Learner, ListOptions};

fuzz_target!(|text: &str| {
    for (has_counts, column) in [(false, None), (true, None), (false, Some("2".into()))] {
        let mut learner = Learner::new();
        if let Err(refusal) =
            learner.read_with(text.as_bytes(), &ListOptions { has_counts, column })
        {
            assert!(!refusal.to_string().contains(char::is_control));
            assert_eq!(learner.words(), 0);
        }
    }
});
