//! Every bound that the server keeps. docs/web.md lists them for users.

use std::{net::IpAddr, time::Duration};

use crate::allowance::Rate;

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
/// Well above the fastest game of Snake, even from a program that sends its 72 moves a second singly.
pub(crate) const GUEST_REQUESTS: Rate = Rate { burst: 1_000.0, per_second: 200.0 };
pub(crate) const GUEST_CPU_SECONDS: Rate = Rate { burst: 3.0, per_second: 0.2 };
/// Time in which others had to wait for a guest is also charged, this many times over. So one guest
/// can hold up the room for at most a twentieth of the time.
pub(crate) const DELAY_WEIGHT: u32 = 4;
/// The most that one command is charged, which is less than a burst. The first guest on a slow
/// computer, who happens to load a large tree for everyone, must not be made to wait for that.
pub(crate) const DEAREST_COMMAND: Duration = Duration::from_secs(2);
pub(crate) const LONGEST_WAIT_FOR_CPU: Duration = Duration::from_secs(40);
/// How long a guest waits to be told that they are past a limit. A script that ignores refusals
/// would otherwise keep a core busy with them.
pub(crate) const PAUSE_BEFORE_REFUSAL: Duration = Duration::from_millis(20);
/// The fastest game of Snake, with a row for each move, writes just under this rate.
pub(crate) const GUEST_WRITTEN_BYTES: Rate = Rate { burst: 2e6, per_second: 12e3 };
/// Every game makes the lists of games and scores a little slower, for everyone.
pub(crate) const GUEST_GAMES: Rate = Rate { burst: 1_000.0, per_second: 0.5 };
/// The autopilot cannot be stopped halfway, so charging for its time afterwards would be too late.
pub(crate) const GUEST_AUTOPILOT_CELLS: usize = 30 * 30;

/// For each address. At this rate, trying half of all codes would take over twenty years.
pub(crate) const WRONG_CODES: Rate = Rate { burst: 20.0, per_second: 1.0 / 6.0 };

/// Attempts to join from one address, whatever comes of them.
pub(crate) const KNOCKS: Rate = Rate { burst: 1_500.0, per_second: 20.0 };

/// Two classes behind one router fit in a burst. Loopback has more, for a proxy that hides its clients.
pub(crate) fn joins_from(address: IpAddr) -> Rate {
    Rate { burst: if address.is_loopback() { 1_200.0 } else { 64.0 }, per_second: 1.0 / 60.0 }
}
