//! Every bound that the server keeps. docs/web.md lists them for users.

use std::time::Duration;

pub(crate) const GUESTS: usize = 2_000;
pub(crate) const CONNECTIONS: usize = 8_000;
/// Loopback is exempt, because everyone who comes through a proxy has that address.
pub(crate) const CONNECTIONS_PER_ADDRESS: usize = 500;
/// Each running command takes a thread. There can be many more than cores, because most of them
/// only wait for a commit that they share.
pub(crate) const COMMANDS_AT_ONCE: usize = 128;

pub(crate) const HEADER_BYTES: usize = 32 << 10;
/// Enough for the longest text that core accepts, even at several bytes to a character.
pub(crate) const GUEST_BODY_BYTES: usize = 64 << 10;
pub(crate) const HOST_BODY_BYTES: usize = 8 << 20;
/// How long a client may take to send its headers, to send a body, or to accept more of a reply.
pub(crate) const PATIENCE: Duration = Duration::from_secs(60);

pub(crate) const GUEST_COMMANDS_AT_ONCE: usize = 2;
pub(crate) const GUEST_REQUESTS_IN_A_BURST: f64 = 1_000.0;
/// Well above the fastest game of Snake, which sends 72 moves a second.
pub(crate) const GUEST_REQUESTS_PER_SECOND: f64 = 200.0;
pub(crate) const GUEST_CPU_SECONDS_IN_A_BURST: f64 = 10.0;
pub(crate) const GUEST_CPU_SECONDS_PER_SECOND: f64 = 0.2;
/// The autopilot cannot be stopped halfway, so charging for its time afterwards would be too late.
pub(crate) const GUEST_AUTOPILOT_CELLS: usize = 30 * 30;
