//! How likely each *lane*, or candidate language, is before any word has been read.
//!
//! The prior is kept as a *handicap*: the points by which a lane starts behind the languages in
//! use. It decides short texts, where "casa" could be one of a dozen languages, and hardly matters
//! after a few words.

use crate::{
    Scope,
    table::{lanes::Lane, word::MAX_GAIN},
};

/// The twenty languages that are written most, by a rough ranking of writers and of web pages.
const MOST_WRITTEN: &str = "ar de en es fa fr hi id it ja ko nl pl pt ru th tr uk vi zh";
/// The other languages that millions write every day.
const MUCH_WRITTEN: &str =
    "bg bn ca cs da el et fi fil he hu lt lv mr ms nb ro sh sk sl sv sw ta te ur";

/// How far the languages in use start ahead of the others that have the same letters.
const HEAD_START: i16 = 20;
/// How far behind the most written languages the much written ones start, and then the rest.
const MUCH_WRITTEN_HANDICAP: i16 = 18;
const RARE_HANDICAP: i16 = 30;
/// How far a guard, which stands for languages that do not ship, starts behind the rare languages.
const GUARD_HANDICAP: i16 = 20;
// One word of an unknown script must outweigh every handicap, so that it gets no language.
const _: () = assert!(HEAD_START + RARE_HANDICAP + GUARD_HANDICAP < MAX_GAIN);
/// How far behind the excluded languages start, when the user has narrowed the choice.
const EXCLUDED_HANDICAP: i16 = 80;
/// What a language loses by being typed in Latin letters instead of its own script.
const ROMANISED_HANDICAP: i16 = 25;
/// What Chinese loses by being in traditional characters.
const TRADITIONAL_HANDICAP: i16 = 5;

/// Whether a lane may be the answer.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Role {
    /// The lane stands for a language that the identifier was given.
    InUse,
    /// It is one of the shipped languages that the [`Scope`] adds.
    Shipped,
    /// A win for it means that no language is named.
    Guard,
}

/// What the handicaps depend on.
pub struct Prior {
    pub scope: Scope,
    /// Whether any text with letters gets a language, so that guards take no part.
    pub must_name: bool,
    /// The lanes of the languages in use, or for a taught one the lane that is most like it.
    pub favoured: Vec<Lane>,
}

impl Prior {
    /// A lane's handicap, or `None` if it takes no part.
    pub fn handicap(&self, lane: Lane, role: Role) -> Option<i16> {
        match role {
            Role::Guard if self.must_name => None,
            Role::Guard if self.scope == Scope::Only => Some(EXCLUDED_HANDICAP),
            Role::Guard => Some(self.for_rarity(lane) + GUARD_HANDICAP),
            // Romanised Hindi has English words, and must not win English texts if English is
            // excluded.
            Role::InUse if lane.is_romanised() && self.unearned_lead() > 0 => {
                Some(EXCLUDED_HANDICAP)
            }
            Role::InUse => Some(for_script(lane)),
            Role::Shipped => Some(self.for_rarity(lane) + for_script(lane)),
        }
    }

    /// The part of any lead that comes only from the handicap of the excluded languages, and so is
    /// no evidence.
    pub fn unearned_lead(&self) -> i64 {
        if self.scope == Scope::Only && !self.must_name { EXCLUDED_HANDICAP.into() } else { 0 }
    }

    fn for_rarity(&self, lane: Lane) -> i16 {
        if self.scope != Scope::Favoured {
            return 0;
        }
        let is_among =
            |codes: &str| lane.code().is_some_and(|own| codes.split(' ').any(|it| it == own));
        let rarity = match (is_among(MOST_WRITTEN), is_among(MUCH_WRITTEN)) {
            (true, _) => 0,
            (_, true) => MUCH_WRITTEN_HANDICAP,
            _ => RARE_HANDICAP,
        };
        let has_rival =
            lane.script == "Zyyy" || self.favoured.iter().any(|it| it.shares_letters_with(lane));
        rarity + if has_rival { HEAD_START } else { 0 }
    }
}

fn for_script(lane: Lane) -> i16 {
    match lane.script {
        "Hant" => TRADITIONAL_HANDICAP,
        _ if lane.is_romanised() => ROMANISED_HANDICAP,
        _ => 0,
    }
}
