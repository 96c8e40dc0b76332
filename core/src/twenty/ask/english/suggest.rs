//! The known questions that are nearest to what a player has typed, or has begun to type.
//!
//! A suggestion can be loose where an answer cannot, because the player chooses whether to ask it.

use std::collections::HashMap;

use indexmap::IndexSet;

use super::{
    Listener, MAX_CHARS, PHRASEBOOK, guesses, repair,
    words::{self, is_in},
};
use crate::twenty::{
    answer::is_open_question,
    names::{Spelling, letters},
    wording::naming_question,
};

const SUGGESTIONS: usize = 4;
/// Words that say too little to find a question by.
const SLIGHT: &str = "is isa you have in on of to for and or with by from than not what which who \
    where how why when that there thing kind type";
/// For a player who has typed nothing that helps.
const FIRST_QUESTIONS: [&str; 4] =
    ["Is it alive?", "Is it man-made?", "Is it a person?", "Is it bigger than a cat?"];
/// Words of open questions such as "What colour is it?", each with what can be asked instead.
const INSTEAD_OF_OPEN: [(&str, &[&str]); 5] = [
    ("colour color", &["Is it red?", "Is it green?", "Is it white?", "Is it black?"]),
    ("letter start begin", &["Does it start with a vowel?", "Does it start with S?"]),
    ("big small size", &["Is it bigger than a cat?", "Is it bigger than a car?", "Is it small?"]),
    ("made material", &["Is it metal?", "Is it plastic?", "Is it wooden?", "Is it cloth?"]),
    ("where", &["Is it indoors?", "Is it outdoors?", "Is it in water?", "Is it in a kitchen?"]),
];

impl Listener<'_> {
    /// What the line would be heard as, and then the nearest other questions and guesses.
    pub(in crate::twenty::ask) fn suggest(&self, line: &str) -> Vec<String> {
        let line = String::from_iter(line.chars().take(MAX_CHARS));
        let typed = words::split(&line);
        let is_topic = |topic| typed.iter().any(|word| is_in(topic, word));
        let instead = INSTEAD_OF_OPEN.iter().find(|(topic, _)| is_topic(topic));
        let instead = instead.filter(|_| is_open_question(line.trim())).map_or(&[][..], |it| it.1);
        let plain = words::plain(&repair::mended(&typed).unwrap_or(typed.clone()));
        let telling = Vec::from_iter(plain.split_whitespace().filter(|it| !is_in(SLIGHT, it)));
        let mut found = IndexSet::<_>::from_iter(self.hear(&line).map(|heard| heard.text));
        found.extend(self.as_heard(instead));
        let completions = self.completions(&typed).into_iter();
        let mut questions =
            IndexSet::<_>::from_iter(completions.chain(self.questions_with(&telling)));
        let others = questions.split_off(questions.len().min(SUGGESTIONS - 1));
        found.extend(questions.into_iter().chain(self.guess_near(&typed)).chain(others));
        if found.is_empty() {
            found.extend(self.as_heard(&FIRST_QUESTIONS));
        }
        found.into_iter().take(SUGGESTIONS).collect()
    }

    /// Those of the questions that this tree can answer, in parlor's words.
    fn as_heard(&self, questions: &[&str]) -> Vec<String> {
        questions.iter().filter_map(|it| Some(self.hear(it)?.text)).collect()
    }

    /// The questions that start as the line does: "is it ma" may become "Is it man-made?".
    fn completions(&self, typed: &[String]) -> Vec<String> {
        let Some(start) = typed.first().map(|_| typed.join(" ")) else { return Vec::new() };
        let goes_on = |text: &str| words::split(text).join(" ").starts_with(&start);
        let phrases = PHRASEBOOK.phrases.iter().filter(|it| goes_on(&it.text));
        let phrases = phrases.filter(|it| it.meaning(self.knowledge).is_some());
        phrases.take(SUGGESTIONS).map(|it| it.text.clone()).collect()
    }

    /// The questions that have a wording with some of these words, best first. A rare word counts
    /// for more, and so does a short wording. The last word may be unfinished, but only if parlor's
    /// own wording has it: the player cannot see why a paraphrase would match.
    fn questions_with(&self, telling: &[&str]) -> Vec<String> {
        let phrases = PHRASEBOOK.phrases.iter().filter(|it| it.meaning(self.knowledge).is_some());
        let decks = phrases.flat_map(|it| it.forms.iter().map(|form| (form, it.text.as_str())));
        let own =
            self.own.iter().map(|(form, &it)| (form, self.knowledge.question_text(it).as_str()));
        let wordings = Vec::from_iter(decks.chain(own));
        let mut scores = vec![0.0; wordings.len()];
        for (place, &word) in telling.iter().enumerate() {
            let is_last = place + 1 == telling.len();
            let has_word = |&index: &usize| {
                let (form, text) = wordings[index];
                let is_begun =
                    |known: &str| is_last && known.starts_with(word) && text.contains(known);
                form.split(' ').any(|known| known == word || is_begun(known))
            };
            let holders = Vec::from_iter((0..wordings.len()).filter(has_word));
            let rarity = (1.0 + wordings.len() as f32 / holders.len() as f32).ln();
            holders.into_iter().for_each(|index| scores[index] += rarity);
        }
        let mut best = HashMap::<_, f32>::new();
        for ((form, text), score) in wordings.into_iter().zip(scores).filter(|it| it.1 > 0.0) {
            let score = score / (form.split(' ').count() as f32).sqrt();
            best.entry(text).and_modify(|it| *it = it.max(score)).or_insert(score);
        }
        let mut best = Vec::from_iter(best);
        best.sort_by(|a, b| b.1.total_cmp(&a.1).then(a.0.cmp(b.0)));
        best.into_iter().take(SUGGESTIONS).map(|(text, _)| text.into()).collect()
    }

    /// A guess of the thing whose name the line starts or misspells, if the line may be a guess.
    /// "Is it a hump" may become Humpty Dumpty, but "does it have a hump" may not.
    fn guess_near(&self, typed: &[String]) -> Option<String> {
        let words = guesses::after_lead_in(typed).last()?;
        let is_misspelt = !words.iter().all(|word| repair::is_known(word));
        let name = letters(&words.concat());
        let spelling = Spelling::of(&name);
        let distance = |known: &str| match known.strip_prefix(&name) {
            Some(rest) => Some(rest.len()),
            None if is_misspelt => spelling.distance_to(&Spelling::of(known)),
            None => None,
        };
        let names = self.names().iter().filter(|_| name.chars().count() >= 3);
        let (_, thing) = names.filter_map(|(known, it)| Some((distance(known)?, it[0]))).min()?;
        Some(naming_question(self.knowledge.thing_text(thing)))
    }
}
