//! The words by which files say yes and no or make a guess, and helpers for comparing words.

use unicode_normalization::UnicodeNormalization;

pub(super) use crate::spreadsheet::is_among;
use crate::text::after;

// These include "true" and "false", which spreadsheets save in the language of their menus.
const YES: &str = "yes true si sí sì oui ja sim tak ano áno da igen evet kyllä да так ναι \
                   wahr vrai verdadero verdadeiro vero waar prawda истина";
const NO: &str = "no false non nein nee nej nei não nao nie ne nu nem hayır hayir ei нет не ні όχι \
                  falsch faux falso onwaar fałsz ложь";

const GUESS_OPENINGS: [&str; 6] = [
    "is it ",
    "it is ",
    "it's ",
    "is your animal ",
    "are you thinking of ",
    "were you thinking of ",
];

/// A cell in lower case and Unicode's NFKC form, without a closing full stop.
pub(super) fn folded(cell: &str) -> String {
    cell.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect()
}

/// Whether a word in lower case means yes or no, if it means either.
pub(super) fn answer_in(word: &str) -> Option<bool> {
    is_among(word, YES).then_some(true).or(is_among(word, NO).then_some(false))
}

/// The thing in a leaf that is saved as a whole guess, such as "Is it a chicken?".
pub(super) fn thing_guessed(leaf: &str) -> Option<&str> {
    let rest = GUESS_OPENINGS.iter().find_map(|opening| after(leaf, opening))?.trim_start();
    let rest = after(rest, "a ").or_else(|| after(rest, "an ")).unwrap_or(rest);
    Some(rest.strip_suffix('?').unwrap_or(rest).trim()).filter(|thing| !thing.is_empty())
}

/// A key or heading in lower case, without spaces and signs: `Yes_Node` gives `yesnode`.
pub(super) fn bare(name: &str) -> String {
    let mut bare = name.to_lowercase();
    bare.retain(char::is_alphanumeric);
    bare
}

/// Whether values recur as categories do, given how many differ and how often they are used in all.
/// Names, ids and aliases are nearly all different.
pub(super) fn recurs(different: usize, uses: usize) -> bool {
    5 * different <= 4 * uses
}

pub(super) fn ends_in_question_mark(text: &str) -> bool {
    text.ends_with(['?', '？', '؟'])
}
