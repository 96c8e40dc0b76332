//! When one name is a misspelling of another.
//!
//! [`slips`] counts slips of the finger. [`Spelling`] also allows for how children write, which is
//! by ear: "jiraf" is four letters away from "giraffe", but sounds the same.

use unicode_normalization::UnicodeNormalization;

/// Shorter words are too easily one slip apart, as "bat" and "cat" are.
const LETTERS_FOR_ONE_SLIP: usize = 5;
const LETTERS_FOR_TWO_SLIPS: usize = 8;

/// How many slips of the finger turn `name` into `typed`, if they are few for its length.
pub(in crate::twenty) fn slips(typed: &str, name: &str) -> Option<usize> {
    let digits = |text: &str| String::from_iter(text.chars().filter(|it| it.is_numeric()));
    let one = typed.chars().count();
    let other = name.chars().count();
    let allowed = match one.max(other) {
        LETTERS_FOR_TWO_SLIPS.. => 2,
        LETTERS_FOR_ONE_SLIP.. => 1,
        _ => return None,
    };
    if one.abs_diff(other) > allowed || digits(typed) != digits(name) {
        return None;
    }
    Some(strsim::osa_distance(typed, name)).filter(|&slips| slips <= allowed)
}

/// The cost of an edit that has no excuse. Likelier edits cost less.
const WRONG_LETTER: usize = 10;
const CONSONANT_ADDED_OR_DROPPED: usize = 8;
const SIMILAR_CONSONANT: usize = 7;
const LETTERS_SWAPPED: usize = 6;
const VOWEL_ADDED_OR_DROPPED: usize = 6;
const WRONG_VOWEL: usize = 5;
/// People seldom get the first sound wrong.
const WRONG_START: usize = 3;
const VOWELS: [char; 6] = ['a', 'e', 'i', 'o', 'u', 'y'];
const SIMILAR_CONSONANTS: [[char; 2]; 7] =
    [['b', 'd'], ['b', 'p'], ['d', 't'], ['f', 'v'], ['g', 'k'], ['g', 'j'], ['m', 'n']];

/// A name without its spaces, marks and accents.
pub(in crate::twenty) fn letters(name: &str) -> String {
    name.nfd().filter(|it| it.is_alphanumeric()).collect()
}

/// A name's letters, and roughly how they sound. Spaces, marks and accents are left out.
#[derive(Debug)]
pub(in crate::twenty) struct Spelling {
    letters: Vec<char>,
    sounds: Vec<char>,
    letter_set: LetterSet,
    sound_set: LetterSet,
}

/// Which letters a name has, as a bit for each. Letters may share a bit.
#[derive(Debug, Clone, Copy)]
struct LetterSet(u64);

impl LetterSet {
    fn of(letters: &[char]) -> Self {
        Self(letters.iter().fold(0, |set, &letter| set | 1 << (letter as u32 % u64::BITS)))
    }

    /// A quick lower bound on [`edit_cost`]: each letter that only one name has takes an edit.
    fn least_cost(self, other: Self) -> usize {
        let cost = |lacking: u64| {
            let vowels = lacking & Self::of(&VOWELS).0;
            vowels.count_ones() as usize * WRONG_VOWEL
                + (lacking ^ vowels).count_ones() as usize * SIMILAR_CONSONANT
        };
        cost(self.0 & !other.0).max(cost(other.0 & !self.0))
    }
}

impl Spelling {
    /// `name` must be in lower case.
    pub fn of(name: &str) -> Self {
        let letters = Vec::from_iter(letters(name).chars());
        let sounds = sounds(&letters);
        Self {
            letter_set: LetterSet::of(&letters),
            sound_set: LetterSet::of(&sounds),
            letters,
            sounds,
        }
    }

    /// How unlikely this is as an attempt at `name`, if it could be one. Longer names get more leeway.
    pub fn distance_to(&self, name: &Self) -> Option<usize> {
        let allowed = match self.letters.len().max(name.letters.len()) {
            ..=3 => LETTERS_SWAPPED,
            4 => CONSONANT_ADDED_OR_DROPPED,
            5 | 6 => WRONG_LETTER + WRONG_START,
            7 => 2 * CONSONANT_ADDED_OR_DROPPED,
            _ => 2 * WRONG_LETTER,
        };
        let is_in_reach = self.sounds.len().abs_diff(name.sounds.len()) <= 3
            && (self.letter_set.least_cost(name.letter_set) <= allowed
                || self.sound_set.least_cost(name.sound_set) <= allowed);
        if !is_in_reach || !self.digits().eq(name.digits()) {
            return None;
        }
        let by_eye = edit_cost(&self.letters, &name.letters);
        let by_ear = edit_cost(&self.sounds, &name.sounds);
        let nearer = by_eye.min(by_ear);
        (nearer <= allowed).then_some(nearer + (by_eye + by_ear) / 4)
    }

    /// Whether this is so plainly an attempt at `word` that there is no need to ask: it sounds the
    /// same, or has one slip of a kind that seldom makes another word of its length.
    pub fn is_surely(&self, word: &Self) -> bool {
        let [typed, meant] = [&self.letters, &word.letters];
        // An ending makes another word, as with "cut" and "cute", or "cream" and "creamy".
        if typed.last() != meant.last() || typed.len().abs_diff(meant.len()) > 2 {
            return false;
        }
        let allowed = match typed.len().max(meant.len()) {
            ..LETTERS_FOR_ONE_SLIP => 0,
            LETTERS_FOR_TWO_SLIPS.. => WRONG_LETTER,
            _ if typed.len() != meant.len() => CONSONANT_ADDED_OR_DROPPED,
            _ => 0,
        };
        let sorted = |letters: &[char]| {
            let mut letters = letters.to_vec();
            letters.sort_unstable();
            letters
        };
        let is_shuffled = || typed.len() >= 4 && sorted(typed) == sorted(meant);
        let slip = || edit_cost(typed, meant);
        self.sounds == word.sounds
            || (typed.first() == meant.first()
                && (slip() <= allowed || (is_shuffled() && slip() <= 2 * SIMILAR_CONSONANT)))
    }

    fn digits(&self) -> impl Iterator<Item = &char> {
        self.letters.iter().filter(|it| it.is_numeric())
    }
}

/// Writes each English sound in one way, so that "dolphin" and "dolfin" come out the same.
fn sounds(mut letters: &[char]) -> Vec<char> {
    let mut sounds = Vec::with_capacity(letters.len());
    while let [first, ..] = letters {
        let (sound, used): (&[char], _) = match letters {
            ['e'] if sounds.len() > 2 => (&[], 1),
            ['p', 'h', ..] => (&['f'], 2),
            ['q', 'u', ..] => (&['k', 'w'], 2),
            ['k', 'n', ..] | ['w', 'r', ..] if sounds.is_empty() => (&[], 1),
            ['r' | 'w', 'h', ..] => (&letters[..1], 2),
            ['i', 'g', 'h', ..] => (&['i'], 3),
            ['t' | 's', 'i', 'o', 'n', ..] => (&['s', 'h', 'u', 'n'], 4),
            ['t', 'c', 'h', ..] | ['d', 'g', 'e', ..] => (&[], 1),
            ['c', 'h', ..] => (&['c', 'h'], 2),
            ['c', 'e' | 'i' | 'y', ..] | ['z', ..] => (&['s'], 1),
            ['g', 'e' | 'i' | 'y', ..] => (&['j'], 1),
            ['c' | 'q', ..] => (&['k'], 1),
            ['x', ..] => (&['k', 's'], 1),
            ['e', 'a', ..] => (&['e'], 2),
            ['e', 'y'] | ['i', 'e'] => (&['i'], 2),
            ['y', ..] => (&['i'], 1),
            ['l', 'e'] => (&['e', 'l'], 2),
            _ => (std::slice::from_ref(first), 1),
        };
        sounds.extend(sound);
        letters = &letters[used..];
    }
    sounds.dedup();
    sounds
}

fn is_vowel(letter: char) -> bool {
    VOWELS.contains(&letter)
}

/// The optimal string alignment distance, with each edit weighted by how often people make it.
fn edit_cost(one: &[char], other: &[char]) -> usize {
    let gap = |it| if is_vowel(it) { VOWEL_ADDED_OR_DROPPED } else { CONSONANT_ADDED_OR_DROPPED };
    let change = |a: char, b: char| match () {
        () if a == b => 0,
        () if is_vowel(a) && is_vowel(b) => WRONG_VOWEL,
        () if SIMILAR_CONSONANTS.contains(&[a.min(b), a.max(b)]) => SIMILAR_CONSONANT,
        () => WRONG_LETTER,
    };
    let width = other.len() + 1;
    let mut costs = vec![0; (one.len() + 1) * width];
    for (column, &b) in other.iter().enumerate() {
        costs[column + 1] = costs[column] + gap(b);
    }
    for (row, &a) in one.iter().enumerate() {
        costs[(row + 1) * width] = costs[row * width] + gap(a);
        for (column, &b) in other.iter().enumerate() {
            let diagonal = row * width + column;
            let mut cost = (costs[diagonal] + change(a, b))
                .min(costs[diagonal + 1] + gap(a))
                .min(costs[diagonal + width] + gap(b));
            if row > 0 && column > 0 && a == other[column - 1] && b == one[row - 1] {
                cost = cost.min(costs[diagonal - width - 1] + LETTERS_SWAPPED);
            }
            costs[diagonal + width + 1] = cost;
        }
    }
    costs[costs.len() - 1] + if one.first() == other.first() { 0 } else { WRONG_START }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_near(typed: &str, name: &str) -> bool {
        Spelling::of(typed).distance_to(&Spelling::of(name)).is_some()
    }

    #[test]
    fn a_name_can_be_spelt_by_ear() {
        let pairs = [("kamul", "camel"), ("nife", "knife"), ("foks", "fox"), ("wale", "whale")];
        assert!(pairs.into_iter().all(|(typed, name)| is_near(typed, name)));
    }

    proptest::proptest! {
        #[test]
        fn the_quick_bound_is_never_too_high(one in "[a-gmnyбс1]{0,8}", other in "[a-gmnyбс1]{0,8}") {
            let [one, other] = [one, other].map(|name| Spelling::of(&name));
            let bound = one.letter_set.least_cost(other.letter_set);
            assert!(bound <= edit_cost(&one.letters, &other.letters));
        }
    }

    #[test]
    fn a_short_word_with_another_consonant_or_another_number_is_another_thing() {
        assert!(!is_near("bat", "cat") && !is_near("mole", "hole"));
        assert!(!is_near("xbox 360", "xbox 361"));
    }
}
