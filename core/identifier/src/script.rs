//! The script of a text that is in no shipped language.

use unicode_script::{Script, UnicodeScript};

/// This many letters are enough to show the script of any text.
const LETTERS_READ: usize = 1_000;

/// The ISO 15924 code of the script that most of a text's letters are in.
pub fn commonest(text: &str) -> Option<&'static str> {
    let script_of = |letter: char| if letter.is_ascii() { Script::Latin } else { letter.script() };
    let scripts = text.chars().filter(|it| it.is_alphabetic()).take(LETTERS_READ).map(script_of);
    let mut counts: Vec<(Script, usize)> = Vec::new();
    for script in scripts.filter(|it| !matches!(it, Script::Common | Script::Inherited)) {
        match counts.iter_mut().find(|(own, _)| *own == script) {
            Some((_, count)) => *count += 1,
            None => counts.push((script, 1)),
        }
    }
    counts.into_iter().max_by_key(|&(_, count)| count).map(|(script, _)| script.short_name())
}
