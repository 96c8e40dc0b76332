//! End-to-end tests of the binary, with the clock frozen.

mod history;
mod parlor;
mod snake;
mod twenty;
