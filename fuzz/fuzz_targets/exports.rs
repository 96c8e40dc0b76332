//! Any file is refused in printable words, or imports and verifies.

#![no_main]

use std::{io::Write, sync::LazyLock};

use libfuzzer_sys::fuzz_target;
use parlor_core::{
    Clock, Handle,
    history::{Import, Verify},
};
use tempfile::NamedTempFile;

static READER: LazyLock<Handle> = LazyLock::new(|| Handle::open(None, Clock::Frozen(0)).unwrap());

fuzz_target!(|bytes: &[u8]| {
    let mut file = NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    let file = file.path().to_owned();
    let found = READER.call(Verify { file: Some(file.clone()), ..Verify::default() }).unwrap();
    if let Some(problem) = found.problem {
        return assert!(!problem.contains(char::is_control), "{problem:?}");
    }
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let imported = engine.call(Import { file, decoding: Default::default() }).unwrap();
    assert_eq!(imported.events, found.events);
    assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
});
