//! Questions that name a thing or a kind: "Is it a dog?".

use std::collections::HashMap;

use super::{
    Listener,
    words::{self, is_in},
};
use crate::twenty::{
    ask::{
        kinds,
        meaning::{Heard, Meaning},
    },
    deck::other_names,
    knowledge::ThingId,
    names::letters,
    wording::{naming_question, singulars, thing_key, without_brackets},
};

/// The words that may come before the name.
const LEAD_IN: &str = "is it he she they are was you thinking think guess i my your of this that the \
    a an thing secret answer word could be maybe some kind type sort";
/// A lead-in needs one of these, or "Could it bark?" would be a guess of bark.
const COPULAS: &str = "is are was be think guess";

impl Listener<'_> {
    /// A guess, which also gets a yes for any kind of the thing.
    pub(super) fn guess(&self, words: &[String]) -> Option<Heard> {
        names_in(words).find_map(|name| {
            let names = self.names().get(&letters(&thing_key(&name))).cloned().unwrap_or_default();
            let thing = names.first().map(|&thing| self.knowledge.thing_text(thing));
            let (kind, text) = match (kinds::usual_name(&name), thing) {
                (Some(kind), _) if self.knowledge.find_thing(kind).is_none() => {
                    (kind, format!("Is it a kind of {kind}?"))
                }
                (Some(kind), _) => (kind, naming_question(kind)),
                (None, thing) => (thing?.as_str(), naming_question(thing?)),
            };
            // "A songbird" is another name for "a bird", which the deck has a question for.
            if let Some(question) = self.known_question(&words::split(&text)) {
                return Some(Heard { names, ..question });
            }
            let mut among = kinds::members(self.knowledge, kind);
            among.extend(names.iter().copied().chain(self.knowledge.find_thing(kind)));
            (!among.is_empty()).then(|| Heard { names, ..Heard::new(text, Meaning::Among(among)) })
        })
    }

    /// The things whose own name the words give, whatever else they may mean.
    pub(super) fn things_spelt(&self, words: &[String]) -> Vec<ThingId> {
        names_in(words).filter_map(|name| self.knowledge.find_thing(&name)).collect()
    }

    /// The things by the letters of each of their names. A thing's own name comes before the names
    /// that it shares, and those before its other names.
    pub(super) fn names(&self) -> &HashMap<String, Vec<ThingId>> {
        self.names.get_or_init(|| {
            let knowledge = self.knowledge;
            let keys =
                Vec::from_iter(knowledge.things().map(|it| thing_key(knowledge.thing_text(it))));
            let mut names = HashMap::<_, Vec<_>>::new();
            let mut add = |name: &str, thing| names.entry(letters(name)).or_default().push(thing);
            knowledge.things().zip(&keys).for_each(|(thing, key)| add(key, thing));
            for (thing, key) in knowledge.things().zip(&keys) {
                if key != without_brackets(key) {
                    add(without_brackets(key), thing);
                }
                for other in other_names::of(key).iter().filter(|_| knowledge.is_in_deck(thing)) {
                    add(without_brackets(&thing_key(other)), thing);
                }
            }
            names
        })
    }
}

/// What may be the name in a guess, the longest first, each followed by its singulars.
fn names_in(words: &[String]) -> impl Iterator<Item = String> {
    let names = after_lead_in(words).map(|name| name.join(" "));
    names.flat_map(|name| [vec![name.clone()], singulars(&name)].concat())
}

/// The words that follow each possible lead-in of a guess, from no lead-in to the longest.
pub(super) fn after_lead_in(words: &[String]) -> impl Iterator<Item = &[String]> {
    let lead_in = words.iter().take_while(|word| is_in(LEAD_IN, word)).count();
    let is_guess = |lead_in: &[String]| {
        lead_in.iter().any(|word| is_in(COPULAS, word))
            || lead_in.iter().all(|word| is_in("a an the", word))
    };
    let starts = (0..words.len().min(lead_in + 1)).filter(move |&at| is_guess(&words[..at]));
    starts.map(|at| &words[at..])
}
