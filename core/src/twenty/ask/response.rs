//! What parlor says to a typed question, and the queries that need no game.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Told, Verdict, english::Listener};
use crate::{
    Command, Error, Handle, Name, Result, Text,
    twenty::{Knowledge, answer::is_open_question, knowledge::ThingId, round::with_knowledge},
};

/// parlor's response to a question.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Response {
    /// The answer.
    pub answer: Verdict,
    /// The question that was answered, unless none was.
    pub heard: Option<String>,
    /// What parlor adds, such as which half of an "either … or" holds.
    pub note: Option<String>,
    /// If the question was not understood, the nearest ones that would be.
    pub nearest: Vec<String>,
}

impl Response {
    pub(super) fn unknown(listener: &Listener, text: &str) -> Self {
        let note = match is_open_question(text.trim()) {
            true => "I can only answer yes or no. That cost no turn.",
            false => "I do not know that question. It cost no turn.",
        };
        let nearest = listener.suggest(text);
        Self { answer: Verdict::Unknown, heard: None, note: Some(note.into()), nearest }
    }
}

impl From<Told> for Response {
    fn from(Told { heard, answer, note }: Told) -> Self {
        Self { answer, heard: Some(heard.to_string()), note, nearest: Vec::new() }
    }
}

/// Asks what parlor would answer if this thing were its secret. Nothing is recorded.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct AnswerFor {
    /// The tree.
    pub tree: Name,
    /// One of its things.
    pub thing: Text,
    /// The question.
    pub text: String,
}

impl Command for AnswerFor {
    type Reply = Response;

    fn run(self, engine: &Handle) -> Result<Response> {
        with_knowledge(engine, &self.tree, |knowledge| {
            let thing = find_thing(knowledge, &self.thing)?;
            let listener = Listener::new(knowledge);
            let Some(heard) = listener.hear(&self.text) else {
                return Ok(Response::unknown(&listener, &self.text));
            };
            let heard = heard.narrowed(knowledge, thing);
            let (answer, note) = heard.answer(knowledge, thing);
            Ok(Response { answer, heard: Some(heard.text), note, nearest: Vec::new() })
        })
    }
}

pub(super) fn find_thing(knowledge: &Knowledge, name: &Text) -> Result<ThingId> {
    let is_missing = || Error::NotFound(format!("the tree has no thing “{name}”"));
    knowledge.find_thing(name).ok_or_else(is_missing)
}

/// Asks for a few questions that parlor understands, and that a player may be starting to type.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct SuggestQuestions {
    /// The tree.
    pub tree: Name,
    /// What has been typed so far.
    pub text: String,
}

impl Command for SuggestQuestions {
    type Reply = Vec<String>;

    fn run(self, engine: &Handle) -> Result<Vec<String>> {
        with_knowledge(engine, &self.tree, |it| Ok(Listener::new(it).suggest(&self.text)))
    }
}
