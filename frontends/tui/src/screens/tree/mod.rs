//! The tree browser: what parlor knows, how it came to know it, and mending it.

mod blame;
mod branches;
mod browser;
mod edits;
mod outline;
mod past;
mod screen;
mod teachers;
mod view;

pub(super) use screen::open;
