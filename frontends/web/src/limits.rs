//! Every bound that the server keeps. docs/web.md lists them for users.

use std::time::Duration;

pub(crate) const GUESTS: usize = 2_000;
pub(crate) const CONNECTIONS: usize = 8_000;
/// Not for loopback, where all who come through a proxy share an address.
pub(crate) const CONNECTIONS_PER_ADDRESS: usize = 500;
/// Each takes a thread, most of which wait for the same commit.
pub(crate) const COMMANDS_AT_ONCE: usize = 128;

pub(crate) const HEADER_BYTES: usize = 32 << 10;
/// Room for the longest text in any script.
pub(crate) const GUEST_BODY_BYTES: usize = 64 << 10;
pub(crate) const HOST_BODY_BYTES: usize = 8 << 20;
/// How long a client may take over headers, over a body, or to read on in a reply.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) const GUEST_COMMANDS_AT_ONCE: usize = 2;
pub(crate) const GUEST_REQUESTS_IN_A_BURST: f64 = 1_000.0;
/// The fastest Snake takes 72.
pub(crate) const GUEST_REQUESTS_PER_SECOND: f64 = 200.0;
pub(crate) const GUEST_CPU_SECONDS_IN_A_BURST: f64 = 10.0;
pub(crate) const GUEST_CPU_SECONDS_PER_SECOND: f64 = 0.2;
/// A command cannot be stopped halfway, and the autopilot's time grows faster than its board.
pub(crate) const GUEST_AUTOPILOT_CELLS: usize = 30 * 30;
