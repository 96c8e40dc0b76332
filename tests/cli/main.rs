//! End-to-end tests of the binary, with the clock frozen.

mod evidence;
mod examples;
mod faults;
mod files;
mod history;
mod lang;
mod manual;
mod parlor;
mod pipe;
mod plugins;
mod retest;
mod snake;
// These use Unix's signals, job control and terminal modes. The screens are tested on every system.
#[cfg(unix)]
mod terminal;
mod twenty;
mod web;
