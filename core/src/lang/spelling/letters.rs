//! Which characters are letters, and the one form in which each is counted.

use std::sync::LazyLock;

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};

/// No letter folds to more than this. The longest is an Arabic ligature of four words.
pub const MAX_FOLDED_BYTES: usize = 30;

/// Latin, Greek and Cyrillic end here.
const COMMON_END: char = '\u{530}';

/// The folded form of each common letter that folds to one letter whatever stands beside it.
static COMMON: LazyLock<Vec<Option<char>>> = LazyLock::new(|| {
    let alone = |letter: char| {
        let mut folded = fold_fully(std::iter::once(letter));
        folded.next().filter(|_| folded.next().is_none())
    };
    ('\0'..COMMON_END).map(|c| if starts_word(c) { alone(c) } else { None }).collect()
});

/// Whether `c` is a letter. Unicode also calls some apostrophes, numerals and emoji alphabetic.
pub fn starts_word(c: char) -> bool {
    match c {
        '\0'..='\x7F' => c.is_ascii_alphabetic(),
        'À'..='ʯ' => c != '×' && c != '÷',
        'α'..='ώ'
        | 'Ѐ'..='ҁ'
        | '\u{5D0}'..='\u{5EA}'
        | '\u{621}'..='\u{63F}'
        | '\u{641}'..='\u{64A}'
        | 'Ḁ'..='ỿ'
        | '가'..='힣' => true,
        '\u{2000}'..='\u{206F}' => false,
        '\u{2B9}'..='\u{2BF}' | 'ℹ' | 'Ⓐ'..='ⓩ' | '\u{1F100}'..='\u{1F1FF}' => false,
        _ => !is_combining_mark(c) && !is_unwritten(c) && c.is_alphabetic() && !c.is_numeric(),
    }
}

/// Whether `c` belongs to the word that the character before it is in.
pub fn continues_word(c: char) -> bool {
    starts_word(c) || (!c.is_ascii() && (is_combining_mark(c) || is_unwritten(c)))
}

/// What writers may put in or leave out without changing a word: soft hyphens, joiners, variation
/// selectors, the Arabic stretching stroke, and the vowel points of Hebrew and Arabic.
fn is_unwritten(c: char) -> bool {
    match c {
        '\u{AD}' | '\u{640}' | '\u{200C}' | '\u{200D}' | '\u{2060}' | '\u{FEFF}' => true,
        '\u{FE00}'..='\u{FE0F}' => true,
        '\u{591}'..='\u{5C7}' | '\u{64B}'..='\u{65F}' | '\u{670}' => is_combining_mark(c),
        _ => false,
    }
}

/// Replaces `folded` with `word` in lower case and composed form.
pub fn fold(word: &str, folded: &mut String) {
    folded.clear();
    if word.is_ascii() {
        folded.push_str(word);
        return folded.make_ascii_lowercase();
    }
    for c in word.chars() {
        let Some(&Some(letter)) = COMMON.get(c as usize) else {
            folded.clear();
            return folded.extend(fold_fully(word.chars()));
        };
        folded.push(letter);
    }
}

/// Going by way of upper case gives ß and ss, ς and σ, and Turkish ı and i one form each, as they
/// must have if a text in capitals is to score the same.
fn fold_fully(word: impl Iterator<Item = char>) -> impl Iterator<Item = char> {
    let mut previous = '\0';
    word.nfkd()
        .filter(|&c| continues_word(c) && !is_unwritten(c))
        .flat_map(char::to_lowercase)
        .flat_map(char::to_uppercase)
        .flat_map(char::to_lowercase)
        .filter(move |&c| (std::mem::replace(&mut previous, c), c) != ('i', '\u{307}'))
        .nfc()
}
