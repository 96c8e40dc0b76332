//! Blanking one text in events.

use std::{collections::HashSet, ops::Deref, str::FromStr};

use parlor_store::Query;
use regex::{NoExpand, Regex};
use unicode_normalization::UnicodeNormalization;

use super::AnyEvent;
use crate::{
    Error, Handle, Name, Result, Text,
    engine::{Event, Words},
};

const STAND_INS: &str = r"\[redacted( \d+)?\]|\*{3,}";

pub(super) struct Censor<'a> {
    text: &'a Text,
    pattern: Regex,
    stand_in: String,
    /// Shipped texts that hold the text only inside a word, as "leopard" holds "Leo".
    innocent: HashSet<String>,
}

impl<'a> Censor<'a> {
    /// Reads the log once, to learn what it may not touch and which stand-ins are taken.
    pub(super) fn new(text: &'a Text, engine: &Handle) -> Result<Self> {
        let words =
            text.split_whitespace().map(|word| regex::escape(&String::from_iter(word.nfc())));
        let spelt = Vec::from_iter(words).join(r"\s+").replace('’', "'").replace('\'', "['’]");
        let (pattern, as_word) = (regex(&spelt)?, regex(&format!(r"(^|\W){spelt}($|\W)"))?);

        let (stand_ins, mut taken, mut innocent) =
            (regex(STAND_INS)?, HashSet::new(), HashSet::new());
        for row in engine.rows(Query::all()) {
            let (stream, events) = AnyEvent::decode(&row?)?;
            let mut note = |words: &str, is_shipped: bool| {
                taken.extend(stand_ins.find_iter(words).map(|found| found.as_str().to_owned()));
                if is_shipped && !as_word.is_match(words) {
                    innocent.insert(words.to_owned());
                }
            };
            note(&stream.to_string(), false);
            for mut event in events {
                let is_shipped = event.is_shipped();
                event.visit_words(&mut |words| match words {
                    Words::Text(text) => note(text, is_shipped),
                    Words::Name(name) => note(name, false),
                });
            }
        }
        // Two names under one stand-in would become one thing, or one tree.
        let is_free = |stand_in: &String| !taken.contains(stand_in) && !pattern.is_match(stand_in);
        let numbered = (2..).flat_map(|n| [format!("[redacted {n}]"), "*".repeat(n + 1)]);
        let stand_in = ["[redacted]".to_owned()].into_iter().chain(numbered).find(is_free);
        Ok(Self { text, pattern, stand_in: stand_in.expect("there are ever more"), innocent })
    }

    /// Blanks the text in an event's words, and tells `altered` what each has become.
    /// True if anything changed.
    pub(super) fn event(&self, event: &mut AnyEvent, altered: &mut impl FnMut(&str)) -> bool {
        let mut is_altered = false;
        event.visit_words(&mut |words| is_altered |= self.words(words, altered));
        event.remove_traces(self.text) || is_altered
    }

    pub(super) fn words(&self, words: Words, altered: &mut impl FnMut(&str)) -> bool {
        let blanked = match words {
            Words::Text(text) if self.innocent.contains(&**text) => None,
            Words::Text(text) => self.replace::<Text>(text),
            Words::Name(name) => self.replace::<Name>(name),
        };
        blanked.map(altered).is_some()
    }

    fn replace<'w, T: FromStr + Deref<Target = str>>(&self, words: &'w mut T) -> Option<&'w str> {
        let composed = String::from_iter(words.nfc());
        self.pattern.find(&composed)?;
        let blanked = self.pattern.replace_all(&composed, NoExpand(&self.stand_in));
        // All of it goes if the stand-in makes it too long, or spells the text anew with its neighbours.
        let in_part = blanked.parse().ok().filter(|_| !self.pattern.is_match(&blanked));
        *words = in_part.or_else(|| self.stand_in.parse().ok())?;
        Some(words)
    }
}

fn regex(pattern: &str) -> Result<Regex> {
    Regex::new(&format!("(?i){pattern}"))
        .map_err(|_| Error::Invalid("the text to redact is too long".into()))
}
