//! Blanking one text in events.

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

pub(in crate::history) struct Censor<'a> {
    text: &'a Text,
    secret: Secret,
    stand_in: String,
    /// New names for trees and languages that the one stand-in would make the same.
    renamed: HashMap<Name, Name>,
    /// Shipped texts that hold the secret only inside a word, as "leopard" holds "Leo".
    innocent: HashSet<String>,
}

impl<'a> Censor<'a> {
    pub(in crate::history) fn new(text: &'a Text, engine: &Handle) -> Result<Self> {
        let secret = Secret::new(text);
        let mut stand_ins = free_stand_ins(text, engine);
        let mut next_stand_in = || stand_ins.next().expect("there are ever more");
        let (renamed, innocent) = Default::default();
        let mut censor = Self { text, secret, stand_in: next_stand_in()?, renamed, innocent };

        let mut new_names = HashSet::new();
        for stream in subjects(engine)? {
            censor.spare_what_ships(engine, &stream)?;
            let Some(name) = stream.name().filter(|name| !censor.renamed.contains_key(name)) else {
                continue;
            };
            let Some(mut new) = censor.blanked(name, &censor.stand_in) else { continue };
            while !new_names.insert(new.clone()) {
                new = censor.blanked(name, &next_stand_in()?).unwrap_or(new);
            }
            censor.renamed.insert(name.clone(), new);
        }
        Ok(censor)
    }

    /// Blanks the text in an event's words, and tells `altered` what each has become.
    /// True if anything changed.
    pub(in crate::history) fn event(
        &self,
        event: &mut AnyEvent,
        altered: &mut impl FnMut(&str),
    ) -> bool {
        let mut is_altered = false;
        event.visit_words(&mut |words| is_altered |= self.words(words, altered));
        event.remove_traces(self.text) || is_altered
    }

    pub(in crate::history) fn words(&self, words: Words, altered: &mut impl FnMut(&str)) -> bool {
        let now: Option<&str> = match words {
            Words::Text(text) => {
                let new =
                    self.blanked(text, &self.stand_in).filter(|_| !self.innocent.contains(&**text));
                new.map(|new| *text = new).map(|()| &**text)
            }
            Words::Name(name) => {
                let new =
                    self.renamed.get(name).cloned().or_else(|| self.blanked(name, &self.stand_in));
                new.map(|new| *name = new).map(|()| &**name)
            }
        };
        now.map(altered).is_some()
    }

    fn blanked<T: FromStr + Deref<Target = str>>(&self, words: &T, stand_in: &str) -> Option<T> {
        let blanked = self.secret.is_in(words).then(|| self.secret.replace(words, stand_in))?;
        // All of it goes if the stand-in makes it too long, or spells the secret anew with its neighbours.
        let in_part = blanked.parse().ok().filter(|_| !self.secret.is_in(&blanked));
        in_part.or_else(|| stand_in.parse().ok())
    }

    fn spare_what_ships(&mut self, engine: &Handle, stream: &Stream) -> Result<()> {
        let first = engine.rows(Query::stream(stream.to_string()).singly()).next().transpose()?;
        let events =
            first.as_ref().map(AnyEvent::decode).transpose()?.into_iter().flat_map(|it| it.1);
        for mut event in events.filter(Event::is_shipped) {
            event.visit_words(&mut |words| match words {
                Words::Text(text) if self.secret.is_in(text) && !self.secret.is_word_in(text) => {
                    self.innocent.insert(text.to_string());
                }
                _ => {}
            });
        }
        Ok(())
    }
}

/// Stand-ins that the log does not hold yet. Two names under one would become one thing.
fn free_stand_ins(text: &str, engine: &Handle) -> impl Iterator<Item = Result<String>> {
    let secret = Secret::new(text);
    // Stars are for a secret such as "red", which the word would give away again.
    let stars = secret.is_in("[redacted ]");
    let numbered =
        (2..).map(move |n| if stars { "*".repeat(n + 1) } else { format!("[redacted {n}]") });
    let all = ["[redacted]".to_owned()].into_iter().chain(numbered);
    all.filter(move |stand_in| !secret.is_in(stand_in)).filter_map(|stand_in| {
        engine.with_log(move |log| Ok((!log.holds(&stand_in)?).then_some(stand_in))).transpose()
    })
}

/// The streams of every tree and language.
fn subjects(engine: &Handle) -> Result<Vec<Stream>> {
    let mut names = Vec::new();
    for prefix in Stream::PREFIXES {
        names.extend(engine.with_log(move |log| log.streams(prefix))?);
    }
    Ok(names.iter().filter_map(|name| name.parse().ok()).collect())
}
