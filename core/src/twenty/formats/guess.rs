//! Some programs save a leaf as the whole guess, "Is it a chicken?". This finds the thing in it.

use crate::text::after;

const OPENINGS: [&str; 6] = [
    "is it ",
    "it is ",
    "it's ",
    "is your animal ",
    "are you thinking of ",
    "were you thinking of ",
];

/// When a leaf that reads like a guess is taken for one.
#[derive(Clone, Copy)]
pub(super) enum Guesses {
    /// Always.
    Any,
    /// Only if every leaf does. This lets an export hold a thing named "Is it a cat".
    AllOrNone,
}

/// The thing that `leaf` guesses, if it is a guess.
pub(super) fn thing_in(leaf: &str) -> Option<&str> {
    let rest = OPENINGS.iter().find_map(|opening| after(leaf, opening))?.trim_start();
    let rest = after(rest, "a ").or_else(|| after(rest, "an ")).unwrap_or(rest);
    Some(rest.strip_suffix('?').unwrap_or(rest).trim()).filter(|thing| !thing.is_empty())
}

/// The guess from which [`thing_in`] gets `thing` back, even if that reads like a guess itself.
pub(super) fn as_guess(thing: &str) -> String {
    format!("Is it {thing}?")
}
