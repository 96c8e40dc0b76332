//! No lines of requests meet a bug, or leave a log that does not verify.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlor_core::{
    Clock, Handle,
    history::Verify,
    protocol::{self, Need, Request},
};

fuzz_target!(|bytes: &[u8]| {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    let requests = bytes.split(|&byte| byte == b'\n').filter_map(|line| Request::parse(line).ok());
    // The autopilot is slow on a large board, and has no input worth fuzzing.
    for request in requests.filter(|request| request.command != "snake.autoplay") {
        if let Err(fault) = protocol::serve(&engine, &request, |need| need != Need::Files) {
            assert!(!["bug", "damaged"].contains(&fault.code), "{fault:?}");
        }
    }
    assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
});
