//! The words by which files say yes and no, and the mark that ends a question.

use unicode_normalization::UnicodeNormalization;

// Spreadsheets save their booleans in the language of their menus.
const YES: &str = "yes true si sí sì oui ja sim tak ano áno da igen evet kyllä да так ναι \
                   wahr vrai verdadero verdadeiro vero waar prawda истина";
const NO: &str = "no false non nein nee nej nei não nao nie ne nu nem hayır hayir ei нет не ні όχι \
                  falsch faux falso onwaar fałsz ложь";

/// A cell without its letter case, the width of its letters and a closing full stop.
pub(super) fn folded(cell: &str) -> String {
    cell.trim_end_matches('.').nfkc().flat_map(char::to_lowercase).collect()
}

/// What a whole word in lower case answers.
pub(super) fn answer_in(word: &str) -> Option<bool> {
    match (is_among(word, YES), is_among(word, NO)) {
        (false, false) => None,
        (yes, _) => Some(yes),
    }
}

/// Whether `word` is in a list that is parted by spaces.
pub(super) fn is_among(word: &str, list: &str) -> bool {
    place_among(word, list).is_some()
}

/// How far into such a list `word` stands, in bytes.
pub(super) fn place_among(word: &str, list: &str) -> Option<usize> {
    if word.is_empty() || word.contains(' ') || !list.contains(word) {
        return None;
    }
    let is_whole = |&at: &usize| {
        let ends = |byte: Option<&u8>| byte.is_none_or(|&byte| byte == b' ');
        ends(list.as_bytes()[..at].last()) && ends(list.as_bytes().get(at + word.len()))
    };
    list.match_indices(word).map(|(at, _)| at).find(is_whole)
}

/// A key or heading in lower case, without spaces and signs: `Yes_Node` gives `yesnode`.
pub(super) fn bare(name: &str) -> String {
    let mut bare = name.to_lowercase();
    bare.retain(char::is_alphanumeric);
    bare
}

pub(super) fn ends_in_question_mark(text: &str) -> bool {
    text.ends_with(['?', '？', '؟'])
}
