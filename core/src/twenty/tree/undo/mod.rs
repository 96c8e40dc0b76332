//! Undoing and redoing the changes to a tree.
//!
//! The newest change can simply be run backwards by replay, so its undo event only names the
//! change. Any other reversal is a *revert*, as in git. That goes for one old lesson and for one
//! player's whole work alike:
//!
//! 1. `contents` works out which nodes the tree should have, and what they should say.
//! 2. `arrange` gives them a shape, and `answers` checks it.
//! 3. The event stores how that shape differs from the present one.
//!
//! Replay never runs anything in this folder, so these rules can change without touching old logs.

mod answers;
mod arrange;
mod contents;
mod effects;
mod plan;
