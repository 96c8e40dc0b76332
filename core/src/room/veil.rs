//! Hiding what was taken away.
//!
//! The log forgets nothing, so an insult that the host has undone is still in the tree's history, in
//! its past shapes, and in the rounds that met it. A [`Veil`] covers it in a reply on its way out.
//!
//! It covers a text only where the reply holds it as a value of its own, or in quotation marks. So a
//! guest who teaches the thing "it" and has it undone does not garble every question for the others.

use std::{
    collections::{HashMap, hash_map::Entry},
    sync::{Arc, Mutex, PoisonError},
};

use parlor_store::{Query, Seq};
use schemars::JsonSchema;
use serde::Deserialize;
use serde_json::Value;

use super::Room;
use crate::{
    AnyEvent, Command, GameId, GameKind, Handle, Name, Result, Stream, Text,
    engine::{Event, View, Words, decode},
    history::GameInfo,
    twenty::{self, RoundEvent, Tree, TreeEvent, Withdrawal, ask::AskEvent},
};

/// What stands in the place of something hidden.
const COVER: &str = "[removed]";
/// The fields that hold a player's name.
const NAME_FIELDS: [&str; 2] = ["player", "owner"];
/// The fields whose sentences may name a player or a tree.
const PROSE_FIELDS: [&str; 3] = ["summary", "effects", "verdict"];
/// The fields that hold the protocol's own words, which a thing may happen to be called.
const WORD_FIELDS: [&str; 9] =
    ["answer", "change", "choices", "game", "mode", "prompt", "stream", "tree", "winner"];

/// What a reply is about, which decides the texts that are hidden in it.
#[derive(Debug, Clone)]
pub(crate) enum Subject {
    Nothing,
    Tree(Name),
    Game(GameId),
}

/// What is hidden from one viewer, in replies about one tree or game.
#[derive(Default)]
pub struct Veil {
    withdrawn: Arc<Withdrawn>,
    /// What was taken away before this event is not hidden. A round that started later was never
    /// shown it, and its player may well be thinking of the same thing.
    since: Seq,
    /// Nothing is hidden from the guest who took it away.
    viewer: Option<Name>,
    players: Vec<Name>,
    trees: Vec<Name>,
    /// A round works texts into its sentences without quotation marks.
    is_over_a_round: bool,
}

/// Sends back an earlier reply about a game. It passes the veil like any other, so a page learns
/// that something on its screen has been taken away, without having the reply worked out again.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Cover {
    /// The game.
    pub game: GameId,
    /// The reply, such as a round's step.
    pub reply: Value,
}

impl Command for Cover {
    type Reply = Value;

    fn run(self, _: &Handle) -> Result<Value> {
        Ok(self.reply)
    }
}

/// A veil, with the room as it was when the veil was made.
pub(crate) struct Veiled {
    pub room: Arc<Room>,
    /// The tree that the subject is or is played on, if the log has ever had it.
    pub tree: Option<Name>,
    pub veil: Veil,
}

/// The texts that have left one tree.
#[derive(Default)]
struct Withdrawn {
    /// The tree's last change when they were listed.
    as_of: Seq,
    texts: HashMap<String, Withdrawal>,
    /// Who made each of the events that took them away.
    takers: HashMap<Seq, Option<Name>>,
}

#[derive(Default)]
struct WithdrawnByTree(Mutex<HashMap<Name, Arc<Withdrawn>>>);

impl Veiled {
    /// `engine` must read the present, since that decides what is hidden in the past too.
    pub(crate) fn over(engine: &Handle, subject: Subject, viewer: Option<Name>) -> Result<Self> {
        let is_over_a_round = matches!(subject, Subject::Game(_));
        let (room, found) = engine
            .read(move |view| Ok((view.state::<Room>(&Stream::Room)?, tree_of(view, subject)?)))?;
        let mut veil = Veil {
            viewer,
            players: room.hidden_names().cloned().collect(),
            trees: room.hidden_trees().cloned().collect(),
            is_over_a_round,
            ..Veil::default()
        };
        let Some((name, tree, since)) = found else { return Ok(Self { room, tree: None, veil }) };
        veil.withdrawn = Withdrawn::cached(engine, &name, &tree)?;
        veil.since = since;
        Ok(Self { room, tree: Some(name), veil })
    }
}

/// The subject's tree, and the event from which on the subject can have met its texts.
fn tree_of(view: &mut View, subject: Subject) -> Result<Option<(Name, Arc<Tree>, Seq)>> {
    let (name, since) = match subject {
        Subject::Tree(name) => (name, Seq(0)),
        Subject::Game(game) if [GameKind::Twenty, GameKind::Ask].contains(&game.kind) => {
            let Some(row) = view.log().first(Query::stream(game.to_string()))? else {
                return Ok(None);
            };
            if game.kind == GameKind::Ask
                && let AskEvent::Started { tree, .. } = decode(&row)?.swap_remove(0)
            {
                (tree, row.seq)
            } else if let RoundEvent::Started { tree, .. } = decode(&row)?.swap_remove(0) {
                (tree, row.seq)
            } else {
                return Ok(None);
            }
        }
        Subject::Game(_) | Subject::Nothing => return Ok(None),
    };
    Ok(twenty::tree_if_known(view, &name)?.map(|tree| (name, tree, since)))
}

impl Withdrawn {
    fn cached(engine: &Handle, name: &Name, tree: &Tree) -> Result<Arc<Self>> {
        let cache = engine.local::<WithdrawnByTree>();
        let by_tree = || cache.0.lock().unwrap_or_else(PoisonError::into_inner);
        let known = by_tree().get(name).cloned().unwrap_or_default();
        if known.as_of == tree.last_change() {
            return Ok(known);
        }
        let texts = tree.withdrawn_texts();
        let mut takers = known.takers.clone();
        for &Withdrawal { seq, .. } in texts.values() {
            if let Entry::Vacant(unread) = takers.entry(seq) {
                unread.insert(author_of(engine, seq)?);
            }
        }
        let fresh = Arc::new(Self { as_of: tree.last_change(), texts, takers });
        by_tree().insert(name.clone(), fresh.clone());
        Ok(fresh)
    }
}

fn author_of(engine: &Handle, change: Seq) -> Result<Option<Name>> {
    let row = engine.rows(Query::all().after(change - 1).through(change)).next().transpose()?;
    let events = row.as_ref().map(decode::<TreeEvent>).transpose()?;
    Ok(events.and_then(|events| events[0].player().cloned()))
}

impl Veil {
    /// The veil over a game for someone who took nothing away, such as a class that sees it projected.
    pub fn over_game(engine: &Handle, game: GameId) -> Result<Self> {
        Ok(Veiled::over(engine, Subject::Game(game), None)?.veil)
    }

    /// Covers an entry of the list of games. This must be the veil over the tree of its thing.
    pub(super) fn cover_game(&self, game: &mut GameInfo) {
        let is_by_hidden = game.player.as_mut().is_some_and(|player| self.cover_name(player));
        let is_on_hidden = game.tree.as_ref().is_some_and(|tree| self.trees.contains(tree));
        self.trees.iter().for_each(|tree| replace_phrase(&mut game.setting, tree, COVER));
        if is_by_hidden || is_on_hidden {
            game.thing = None;
        } else if let Some(cover) = game.thing.as_ref().and_then(|thing| self.cover_for(thing)) {
            game.thing = Text::new(cover).ok().filter(|_| cover != COVER);
        }
    }

    /// Whether any of a game's events holds something hidden.
    pub fn hides_part_of(&self, engine: &Handle, game: GameId) -> Result<bool> {
        for row in engine.rows(Query::stream(game.to_string())) {
            if AnyEvent::decode(&row?)?.1.iter_mut().any(|event| self.cover_event(event)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Covers the texts and names in an event. True if it had any.
    pub fn cover_event(&self, event: &mut AnyEvent) -> bool {
        let mut is_covered = false;
        event.visit_words(&mut |words| match words {
            Words::Text(text) => {
                if let Some(Ok(cover)) = self.cover_for(text).map(Text::new) {
                    *text = cover;
                    is_covered = true;
                }
            }
            Words::Name(name) => is_covered |= self.cover_name(name),
        });
        is_covered
    }

    /// Covers the name of a guest who was sent away, or of a tree that is put away. True if it was one.
    fn cover_name(&self, name: &mut Name) -> bool {
        let is_hidden = self.players.contains(name) || self.trees.contains(name);
        if is_hidden && let Ok(cover) = COVER.parse() {
            *name = cover;
        }
        is_hidden
    }

    /// Covers what a sentence quotes, and the names in it.
    pub(crate) fn cover_prose(&self, sentence: &mut String) {
        self.cover_quotations(sentence);
        for name in self.players.iter().chain(&self.trees) {
            replace_phrase(sentence, name, COVER);
        }
    }

    pub(crate) fn hides(&self, text: &str) -> bool {
        self.cover_for(text).is_some()
    }

    /// Whether any text was taken away after event `seq`.
    pub(crate) fn hides_texts_after(&self, seq: Seq) -> bool {
        self.withdrawn.takers.keys().any(|&taken| taken > seq.max(self.since))
    }

    pub(crate) fn hides_anything(&self) -> bool {
        !self.players.is_empty() || !self.trees.is_empty() || self.hides_texts_after(Seq(0))
    }

    /// Covers a reply of any shape.
    pub(crate) fn cover_json(&self, reply: &mut Value) {
        let mut covered = HashMap::new();
        visit_strings(reply, "", &mut |field, string| {
            if NAME_FIELDS.contains(&field) {
                if self.players.iter().any(|name| **name == **string) {
                    *string = COVER.into();
                }
            } else if let Some(cover) = self.cover_for(string) {
                covered.insert(std::mem::replace(string, cover.into()), cover);
            } else if PROSE_FIELDS.contains(&field) {
                self.cover_prose(string);
            } else {
                self.cover_quotations(string);
            }
        });
        if self.is_over_a_round {
            for (text, cover) in covered {
                visit_strings(reply, "", &mut |_, string| {
                    if string != cover {
                        replace_phrase(string, &text, cover);
                    }
                });
            }
        }
    }

    /// What to show in the place of a text, if it is hidden. One that was reworded gets its new words.
    fn cover_for(&self, text: &str) -> Option<&str> {
        let Withdrawal { seq, heir } = self.withdrawn.texts.get(text)?;
        let is_the_viewers_doing =
            self.viewer.is_some() && self.withdrawn.takers.get(seq) == Some(&self.viewer);
        (*seq > self.since && !is_the_viewers_doing).then(|| heir.as_deref().unwrap_or(COVER))
    }

    /// A text may itself hold quotation marks, so each opening one is tried with each closing one.
    pub(crate) fn cover_quotations(&self, sentence: &mut String) {
        let mut start = 0;
        while let Some(mark) = sentence[start..].find('“') {
            start += mark + '“'.len_utf8();
            let rest = &sentence[start..];
            let mut lengths = rest.rmatch_indices('”').map(|(length, _)| length);
            let hidden =
                lengths.find_map(|length| Some((length, self.cover_for(&rest[..length])?)));
            if let Some((length, cover)) = hidden {
                sentence.replace_range(start..start + length, cover);
                start += cover.len();
            }
        }
    }
}

/// Visits each string that a person may have written, with the name of the field that holds it.
fn visit_strings(value: &mut Value, field: &str, visit: &mut impl FnMut(&str, &mut String)) {
    match value {
        Value::String(string) if !WORD_FIELDS.contains(&field) => visit(field, string),
        Value::Array(items) => items.iter_mut().for_each(|item| visit_strings(item, field, visit)),
        Value::Object(fields) => {
            fields.iter_mut().for_each(|(field, item)| visit_strings(item, field, visit));
        }
        _ => {}
    }
}

/// Replaces `phrase` wherever it is not part of a longer word.
fn replace_phrase(sentence: &mut String, phrase: &str, cover: &str) {
    let mut start = 0;
    while let Some(found) = sentence[start..].find(phrase) {
        let range = start + found..start + found + phrase.len();
        let is_in_a_word = sentence[..range.start].ends_with(char::is_alphanumeric)
            || sentence[range.end..].starts_with(char::is_alphanumeric);
        start = range.end;
        if !is_in_a_word {
            start = range.start + cover.len();
            sentence.replace_range(range, cover);
        }
    }
}
