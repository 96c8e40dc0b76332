//! An n-gram of up to six symbols, packed into one number so that it is quick to hash and to sort.

use std::fmt::{self, Write};

use crate::letters;

/// The most symbols in a gram: a letter and the five before it.
pub const ORDER: usize = 6;
/// The symbol before a word's first letter.
pub const START: char = '^';
/// The symbol after a word's last letter.
pub const END: char = '$';

const SYMBOL_BITS: usize = 21;

/// The bits of the last 0 to [`ORDER`] symbols. Shifting 128 bits takes longer than looking them up.
const ENDING_MASKS: [u128; ORDER + 1] = {
    let mut masks = [0; _];
    let mut length = 0;
    while length <= ORDER {
        masks[length] = (1 << (SYMBOL_BITS * length)) - 1;
        length += 1;
    }
    masks
};

/// Up to [`ORDER`] symbols. Grams sort by length and then alphabetically, so a gram comes after
/// its suffixes, and those with one context lie together.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Gram(u128);

impl Gram {
    /// No symbols.
    pub const EMPTY: Self = Self(0);
    /// The context of a word's first letter.
    pub const START: Self = Self(START as u128);

    /// The longest gram that ends at each letter of `word`, and at its end.
    pub fn all_in(word: &str) -> impl Iterator<Item = Self> {
        word.chars().chain([END]).scan(Self::START, |gram, symbol| {
            *gram = gram.then(symbol);
            Some(*gram)
        })
    }

    /// Sorts `counts` and adds up those of one gram. Runs that are sorted already cost little.
    pub fn merge<T: Copy>(counts: &mut Vec<(Self, T)>, add: impl Fn(T, T) -> T) {
        counts.sort_by_key(|&(gram, _)| gram);
        counts.dedup_by(|next, kept| {
            let repeats = next.0 == kept.0;
            if repeats {
                kept.1 = add(kept.1, next.1);
            }
            repeats
        });
    }

    /// Reads what `Display` writes, if it is a gram that some word can hold.
    pub fn parse(text: &str) -> Option<Self> {
        let fits = text.chars().count() <= ORDER && !text.contains('\0');
        Some(text.chars().fold(Self::EMPTY, Self::then)).filter(|gram| fits && gram.is_countable())
    }

    /// Whether this is two symbols or more, all letters but for the marks of a word's two ends.
    pub fn is_countable(self) -> bool {
        let last = self.len().saturating_sub(1);
        let fits = |(at, symbol)| match symbol {
            START => at == 0,
            END => at == last,
            _ => letters::continues_word(symbol),
        };
        last > 0 && self != Self::START.then(END) && self.symbols().enumerate().all(fits)
    }

    /// With `symbol` added, and the oldest dropped if there is no room.
    pub fn then(self, symbol: char) -> Self {
        Self(self.0 << SYMBOL_BITS | symbol as u128).ending(ORDER)
    }

    /// How many symbols it has.
    pub fn len(self) -> usize {
        ((u128::BITS - self.0.leading_zeros()) as usize).div_ceil(SYMBOL_BITS)
    }

    /// The first `length` symbols, or all if there are fewer.
    pub fn beginning(self, length: usize) -> Self {
        Self(self.0 >> (SYMBOL_BITS * self.len().saturating_sub(length)))
    }

    /// The last `length` symbols, up to [`ORDER`], or all if there are fewer.
    pub fn ending(self, length: usize) -> Self {
        Self(self.0 & ENDING_MASKS[length])
    }

    /// All but the last symbol.
    pub fn context(self) -> Self {
        Self(self.0 >> SYMBOL_BITS)
    }

    /// All but the first symbol.
    pub fn suffix(self) -> Self {
        self.ending(self.len().saturating_sub(1))
    }

    /// The last symbol.
    pub fn last(self) -> char {
        char::from_u32(self.ending(1).0 as u32).unwrap_or_default()
    }

    /// The symbols, first to last.
    pub fn symbols(self) -> impl Iterator<Item = char> {
        (0..self.len()).rev().map(move |after| Self(self.0 >> (SYMBOL_BITS * after)).last())
    }

    /// The symbols as a number, for hashing.
    pub fn bits(self) -> u128 {
        self.0
    }
}

impl fmt::Display for Gram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.symbols().try_for_each(|symbol| f.write_char(symbol))
    }
}

impl fmt::Debug for Gram {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "\"{self}\"")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_word_gives_a_gram_per_letter_and_one_for_its_end() {
        let grams: Vec<_> = Gram::all_in("größer").map(|gram| gram.to_string()).collect();
        assert_eq!(grams, ["^g", "^gr", "^grö", "^größ", "^größe", "größer", "rößer$"]);
    }

    #[test]
    fn only_what_a_word_can_hold_is_parsed() {
        for good in ["^a", "a$", "^a$", "абвгде", "𐐨𐐩"] {
            assert_eq!(Gram::parse(good).unwrap().to_string(), good);
        }
        for bad in ["", "a", "^$", "a^", "$a", "a b", "\0ab", "a\x1b", "abcdefg"] {
            assert_eq!(Gram::parse(bad), None, "{bad:?}");
        }
    }
}
