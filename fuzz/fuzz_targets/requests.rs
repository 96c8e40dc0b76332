//! No lines of requests meet a bug, or leave a log that does not verify.
//!
//! A line that starts with `@` is a guest's, and the others are the host's.

#![no_main]

use libfuzzer_sys::fuzz_target;
use parlor_core::{
    Clock, Handle,
    history::Verify,
    protocol::{self, Guest, Need, Request},
    room::{Join, Pass, SeatId},
};

fuzz_target!(|bytes: &[u8]| {
    let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
    engine.call(Join { name: "cyd".into(), pass: Pass { key: 0, nonce: 0 } }).unwrap();
    let guest = Guest::new(&engine, SeatId(0), "cyd".parse().unwrap());
    for line in bytes.split(|&byte| byte == b'\n') {
        let from_guest = line.strip_prefix(b"@");
        let Ok(request) = Request::parse(from_guest.unwrap_or(line)) else { continue };
        // The autopilot is slow on a large board, and has no input worth fuzzing.
        if request.command == "snake.autoplay" {
            continue;
        }
        let outcome = protocol::prepare(&request).and_then(|call| match from_guest {
            Some(_) => call.run_for(&guest),
            None => call.run(&engine, |need| need != Need::Files),
        });
        if let Err(fault) = outcome {
            assert!(!["bug", "damaged"].contains(&fault.code), "{fault:?}");
        }
    }
    assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
});
