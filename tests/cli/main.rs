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
#[cfg(unix)]
mod plugins;
mod snake;
#[cfg(unix)]
mod terminal;
mod twenty;
#[cfg(unix)]
mod web;
