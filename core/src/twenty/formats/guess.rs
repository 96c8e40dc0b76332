//! Leaves that are written as the guess ("Is it a chicken?") and not as the thing.

use crate::text::after;

const OPENINGS: [&str; 6] = [
    "is it ",
    "it is ",
    "it's ",
    "is your animal ",
    "are you thinking of ",
    "were you thinking of ",
];

/// Which of a file's leaves that read like guesses are taken for guesses.
#[derive(Clone, Copy)]
pub(super) enum Guesses {
    /// Each of them.
    Any,
    /// None, unless every leaf reads so. This lets an export hold a thing named "Is it a cat".
    AllOrNone,
}

/// The thing that `leaf` guesses, if it is a guess.
pub(super) fn thing_in(leaf: &str) -> Option<&str> {
    let rest = OPENINGS.iter().find_map(|opening| after(leaf, opening))?.trim_start();
    let rest = after(rest, "a ").or_else(|| after(rest, "an ")).unwrap_or(rest);
    Some(rest.strip_suffix('?').unwrap_or(rest).trim()).filter(|thing| !thing.is_empty())
}

/// A guess at a thing whose own name reads like a guess, for [`thing_in`] to undo.
pub(super) fn as_guess(thing: &str) -> String {
    format!("Is it {thing}?")
}
