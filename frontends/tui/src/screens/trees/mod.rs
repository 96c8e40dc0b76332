//! The tree picker, which also makes, imports and merges trees.

mod errands;
mod file;
mod merging;
mod planting;
mod screen;

pub(super) use screen::choose;
