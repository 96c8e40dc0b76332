//! Replacing a secret by a placeholder in the words of events.
//!
//! The redacted log must still replay, so names that differed must go on differing. That is why each
//! redaction has a placeholder of its own, and why two trees may get different ones.

use std::{
    collections::{HashMap, HashSet},
    ops::Deref,
    str::FromStr,
};

use parlor_store::Query;

use super::secret::Secret;
use crate::{
    Handle, Name, Result, Stream, Text,
    engine::{Event, Words},
    history::AnyEvent,
};

pub(super) struct Censor<'a> {
    text: &'a Text,
    secret: Secret,
    placeholder: String,
    /// The new names of trees and languages. "Ann" and "ANN" are two trees, so they become
    /// `[redacted]` and `[redacted 2]`.
    renamed: HashMap<Name, Name>,
    /// Shipped texts that are left alone, since they hold the secret only inside a longer word, as
    /// "leopard" holds "Leo".
    spared: HashSet<String>,
}

impl<'a> Censor<'a> {
    pub(super) fn new(text: &'a Text, engine: &Handle) -> Result<Self> {
        let secret = Secret::new(text);
        let mut placeholders = free_placeholders(text, engine);
        let mut next_placeholder = || placeholders.next().expect("there are ever more");
        let mut censor = Self {
            text,
            secret,
            placeholder: next_placeholder()?,
            renamed: HashMap::new(),
            spared: HashSet::new(),
        };

        let mut new_names = HashSet::new();
        for stream in named_streams(engine)? {
            censor.spare_shipped_texts(engine, &stream)?;
            let Some(name) = stream.name().filter(|name| !censor.renamed.contains_key(name)) else {
                continue;
            };
            let Some(mut new) = censor.blanked(name, &censor.placeholder) else { continue };
            while !new_names.insert(new.clone()) {
                new = censor.blanked(name, &next_placeholder()?).unwrap_or(new);
            }
            censor.renamed.insert(name.clone(), new);
        }
        Ok(censor)
    }

    /// Redacts an event, and calls `altered` with each text or name as it has become.
    /// True if anything changed.
    pub(super) fn redact_event(
        &self,
        event: &mut AnyEvent,
        altered: &mut impl FnMut(&str),
    ) -> bool {
        let mut is_altered = false;
        event.visit_words(&mut |words| is_altered |= self.redact_words(words, altered));
        event.remove_traces(self.text) || is_altered
    }

    pub(super) fn redact_words(&self, words: Words, altered: &mut impl FnMut(&str)) -> bool {
        let now: Option<&str> = match words {
            Words::Text(text) => {
                let new = self
                    .blanked(text, &self.placeholder)
                    .filter(|_| !self.spared.contains(&**text));
                new.map(|new| *text = new).map(|()| &**text)
            }
            Words::Name(name) => {
                let new = self
                    .renamed
                    .get(name)
                    .cloned()
                    .or_else(|| self.blanked(name, &self.placeholder));
                new.map(|new| *name = new).map(|()| &**name)
            }
        };
        now.map(altered).is_some()
    }

    /// `words` with the secret replaced by `placeholder`, or `None` if the secret is not in them.
    fn blanked<T: FromStr + Deref<Target = str>>(&self, words: &T, placeholder: &str) -> Option<T> {
        let blanked = self.secret.is_in(words).then(|| self.secret.replace(words, placeholder))?;
        // The placeholder replaces the whole text if the result would be too long, or if it would
        // spell the secret again together with the letters beside it.
        let in_part = blanked.parse().ok().filter(|_| !self.secret.is_in(&blanked));
        in_part.or_else(|| placeholder.parse().ok())
    }

    fn spare_shipped_texts(&mut self, engine: &Handle, stream: &Stream) -> Result<()> {
        let first = engine.rows(Query::stream(stream.to_string()).singly()).next().transpose()?;
        let events =
            first.as_ref().map(AnyEvent::decode).transpose()?.into_iter().flat_map(|it| it.1);
        for mut event in events.filter(Event::is_shipped) {
            event.visit_words(&mut |words| match words {
                Words::Text(text)
                    if self.secret.is_in(text) && !self.secret.stands_alone_in(text) =>
                {
                    self.spared.insert(text.to_string());
                }
                _ => {}
            });
        }
        Ok(())
    }
}

/// The placeholders that the log does not hold yet. If an earlier redaction's were used again, two
/// different things would get the same name.
fn free_placeholders(text: &str, engine: &Handle) -> impl Iterator<Item = Result<String>> {
    let secret = Secret::new(text);
    // A secret such as "red" is itself in the word "redacted", so it gets stars.
    let stars = secret.is_in("[redacted ]");
    let numbered =
        (2..).map(move |n| if stars { "*".repeat(n + 1) } else { format!("[redacted {n}]") });
    let all = ["[redacted]".to_owned()].into_iter().chain(numbered);
    all.filter(move |placeholder| !secret.is_in(placeholder)).filter_map(|placeholder| {
        engine
            .with_log(move |log| Ok((!log.holds(&placeholder)?).then_some(placeholder)))
            .transpose()
    })
}

/// The streams of every tree and language.
fn named_streams(engine: &Handle) -> Result<Vec<Stream>> {
    let mut names = Vec::new();
    for prefix in Stream::PREFIXES {
        names.extend(engine.with_log(move |log| log.streams(prefix))?);
    }
    Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
}
