//! What a guest may type as a name or a text, and which names look alike.
//!
//! Nobody may pass for a classmate, so "Ann", "ANN", "Ａｎｎ" and "Аnn" with a Cyrillic А are one name.

use unicode_normalization::{UnicodeNormalization, char::is_combining_mark};
use unicode_security::skeleton;

use crate::{Error, Handle, Name, Result, fold_case, twenty};

const MAX_NAME_CHARS: usize = 40;
/// For a thing or a question.
const MAX_TEXT_CHARS: usize = 200;

/// A name's skeletons (Unicode TS 39) as typed, in small letters, and in capitals.
///
/// One skeleton would not do, because a letter may look like another in one case only: a Greek Ν
/// passes for N, but ν does not pass for n.
#[derive(Debug)]
pub(super) struct Likeness([String; 3]);

impl Likeness {
    pub(super) fn of(name: &str) -> Self {
        let visible = String::from_iter(name.nfkc().filter(|&it| !is_invisible(it)));
        let plain = with_single_spaces(&visible);
        let small = fold_case(&plain);
        let capitals = small.to_uppercase();
        Self([plain, small, capitals].map(|form| skeleton(&form).collect()))
    }

    pub(super) fn resembles(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).any(|(one, other)| one == other)
    }
}

/// A guest's name as it is recorded, without stray spaces and characters that nobody can see.
pub(super) fn guest_name(typed: &str) -> Result<Name> {
    let kept = String::from_iter(typed.nfc().filter(|&it| !is_invisible(it) || shapes_letters(it)));
    ensure_short_and_visible(&kept)?;
    if kept.trim().contains(char::is_control) {
        return Err(Error::Invalid("a name is one line".into()));
    }
    with_single_spaces(&kept).parse()
}

/// Refuses a name for a new tree if it looks like that of another, as "Dogs" does beside "dogs".
pub fn ensure_free_tree_name(engine: &Handle, name: &Name) -> Result<()> {
    let trees = engine.call(twenty::List)?.items;
    if trees.iter().any(|it| it.tree == *name) {
        return Ok(());
    }
    ensure_short_and_visible(name)?;
    let likeness = Likeness::of(name);
    if trees.iter().any(|it| Likeness::of(&it.tree).resembles(&likeness)) {
        return Err(Error::Refused(format!("another tree’s name looks just like “{name}”")));
    }
    Ok(())
}

/// Refuses a thing or a question that is longer than a person would type.
pub(crate) fn ensure_typed(text: &str) -> Result<()> {
    if text.trim().chars().count() > MAX_TEXT_CHARS {
        let rule = format!("a thing or a question has at most {MAX_TEXT_CHARS} characters");
        return Err(Error::Invalid(rule));
    }
    Ok(())
}

fn ensure_short_and_visible(name: &str) -> Result<()> {
    let shows = |it: char| !(it.is_whitespace() || is_invisible(it) || is_combining_mark(it));
    if !name.contains(shows) {
        return Err(Error::Invalid("a name needs a letter that can be seen".into()));
    }
    if name.trim().chars().count() > MAX_NAME_CHARS {
        return Err(Error::Invalid(format!("a name has at most {MAX_NAME_CHARS} characters")));
    }
    Ok(())
}

fn with_single_spaces(text: &str) -> String {
    Vec::from_iter(text.split_whitespace()).join(" ")
}

/// Unicode's default ignorable code points, and the blank of Braille.
fn is_invisible(character: char) -> bool {
    matches!(
        u32::from(character),
        0xAD | 0x34F | 0x61C | 0x115F..=0x1160 | 0x17B4..=0x17B5 | 0x180B..=0x180F
            | 0x200B..=0x200F | 0x202A..=0x202E | 0x2060..=0x206F | 0x2800 | 0x3164
            | 0xFE00..=0xFE0F | 0xFEFF | 0xFFA0 | 0xFFF0..=0xFFFB | 0x1BCA0..=0x1BCA3
            | 0x1D173..=0x1D17A | 0xE0000..=0xE0FFF
    )
}

/// The joiners and the emoji selector, without which Persian names and some emoji look wrong.
fn shapes_letters(character: char) -> bool {
    matches!(character, '\u{200C}' | '\u{200D}' | '\u{FE0F}')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names_that_pass_for_one_another_are_alike_and_others_are_not() {
        let are_alike = |one, other| Likeness::of(one).resembles(&Likeness::of(other));
        for twin in ["ANN", "Ann\u{200B}", "A\u{AD}nn", "Ａｎｎ", "\u{410}nn", "ΑΝΝ", "A\u{200D}nn"]
        {
            assert!(are_alike("Ann", twin), "{twin}");
        }
        assert!(are_alike("Ms Lee", "Ms \u{A0}Lee") && are_alike("Bill", "BiII"));
        for (one, other) in [("Ian", "Lan"), ("Zoë", "Zoe"), ("Ann", "Anna"), ("李明", "李朋")]
        {
            assert!(!are_alike(one, other), "{one}");
        }
    }

    #[test]
    fn a_name_is_tidied_and_must_be_seen() {
        assert_eq!(&*guest_name(" Ann \u{202E} Lee ").unwrap(), "Ann Lee");
        for name in ["", "  ", "\u{200B}", "\u{3164}", "\u{2800}", "\u{200D}", "\u{301}", "a\nb"] {
            assert!(guest_name(name).is_err(), "{name:?}");
        }
    }
}
