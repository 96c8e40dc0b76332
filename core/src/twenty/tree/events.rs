//! What happens to a tree, as it is stored. These types are the file format, so their fields never change.

use std::fmt;

use parlor_store::Seq;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{NodeId, Share, Surgery, Testimony, Vote};
use crate::{
    GameId, Name, Retraction, Reversal, Text, counted,
    engine::{Event, Role, Words},
    history::Direction,
    twenty::{Answer, Outline, PackedTables, Table, Winner},
};

/// An event in a tree's stream. Variants are only ever added, at the end.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum TreeEvent {
    /// A whole tree takes the place of all that was known before.
    Planted {
        /// Where it came from.
        origin: Origin,
        /// The id of its first node. The others follow in preorder.
        root: NodeId,
        /// Its nodes.
        outline: Outline,
        /// What it was grown from. Without tables, its own paths are the evidence.
        tables: Vec<Table>,
        /// Who planted it.
        player: Option<Name>,
    },
    /// A round ends with a new thing.
    Learned(Box<Lesson>),
    /// A round ends without a lesson. This is evidence, not a change.
    Played {
        /// The round.
        game: GameId,
        /// Who won it.
        winner: Winner,
        /// What the player was thinking of, if parlor found out.
        thing: Option<Text>,
        /// What they said about it.
        answers: Vec<Testimony>,
    },
    /// A node gets another text.
    Reworded {
        /// The node.
        node: NodeId,
        /// Its old text.
        from: Text,
        /// Its new text.
        to: Text,
        /// Whether no other node has the old text, so that the answers known for it go to the new
        /// text.
        moves_evidence: bool,
        /// Who reworded it.
        player: Option<Name>,
    },
    /// A thing goes, and its sibling takes the place of the question above them.
    Removed {
        /// The leaf.
        node: NodeId,
        /// Its text.
        thing: Text,
        /// Who removed it.
        player: Option<Name>,
    },
    /// The same things get a tree of new nodes. Parlor now writes `Regrown` instead.
    Rebalanced {
        /// The id of its first node. The others follow in preorder.
        root: NodeId,
        /// Its nodes.
        outline: Outline,
        /// Who asked for it.
        player: Option<Name>,
    },
    /// The newest change is taken back, with its evidence. Up to 0.2.0 it could be an older one.
    Undone(Reversal),
    /// The change that was undone last is back in force. Up to 0.2.0 it could be another.
    Redone(Reversal),
    /// The copy of a tree that ships with parlor, with the tables that it was grown from.
    ShippedDeck {
        /// Its nodes, whose ids start at 1.
        outline: Outline,
        /// What it was grown from.
        tables: PackedTables,
        /// What its rounds ask the player to think of.
        about: Text,
    },
    /// Sets what rounds ask the player to think of. The description is lost if the tree is
    /// replaced.
    Described {
        /// What follows "Think of".
        about: Text,
        /// Who said so.
        player: Option<Name>,
    },
    /// Some branches get a shallower shape, and the evidence stays.
    Regrown {
        /// The new shapes.
        surgery: Surgery,
        /// How many things the tree then has.
        things: u32,
        /// Who asked for it.
        player: Option<Name>,
    },
    /// Another tree's things and evidence are added.
    Merged(Box<Merger>),
    /// All of one player's work is taken back, and everyone else's stays.
    Retracted(Box<Cleanup>),
    /// Changes are undone or redone out of turn, and the tree is rearranged around later ones.
    Reverted(Box<Revert>),
    /// A newer deck takes the place of the one that the tree shipped with. Players' work stays.
    Upgraded(Box<Upgrade>),
    /// A round ends with a new thing, whose answers on the way down to a leaf are not all known.
    ///
    /// The tree asks for it by name, just above the node `leaf`, which may be a question. The
    /// lesson's own question, which tells it from `beside`, is only evidence.
    LearnedByName {
        /// The question that takes the node's place, such as "Is it a bat?".
        asking: Text,
        /// The lesson.
        lesson: Box<Lesson>,
    },
    /// A player says that parlor answered wrongly about its secret, which adds a vote.
    Disputed(Box<Objection>),
}

/// What a newer deck brings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Upgrade {
    /// Its answers. A thing that players had taught under another name has that name here.
    pub tables: PackedTables,
    /// How the tree's shape changes.
    pub surgery: Surgery,
}

/// One player's answer, against the one that parlor gave them.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Objection {
    /// The game.
    pub game: GameId,
    /// Its secret. The event's text leaves it out, since others may still be after it.
    pub thing: Text,
    /// The question.
    pub question: Text,
    /// The player's answer.
    pub answer: bool,
    /// Who they are, if they said.
    pub player: Option<Name>,
}

/// The reversal of changes that are not the newest, with its result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Revert {
    /// Whether the changes are taken back or brought back.
    pub direction: Direction,
    /// Their events. There are several if one command made them together.
    pub changes: Vec<Seq>,
    /// How the tree's shape changes.
    pub surgery: Surgery,
    /// The nodes whose texts change, each with its new text.
    pub wordings: Vec<(NodeId, Text)>,
    /// Who reversed them, if they said.
    pub player: Option<Name>,
}

/// What a merge brings.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Merger {
    /// The other tree, unless it was a file.
    pub other: Option<Name>,
    /// The branches that take in its things.
    pub surgery: Surgery,
    /// The things and questions that `shares` refers to by index.
    pub texts: Vec<Text>,
    /// The other tree's answers, by player. The last share has those that were given for the merge.
    pub shares: Vec<Share>,
    /// Who merged it.
    pub player: Option<Name>,
}

/// The revert of one player's whole work, with its result.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Cleanup {
    /// Whose work it is, and their changes.
    pub retraction: Retraction,
    /// How the tree's shape changes.
    pub surgery: Surgery,
    /// The nodes whose texts change, each with its new text.
    pub wordings: Vec<(NodeId, Text)>,
    /// Only 0.2.0 filled this in, and replay does not need it: the nodes that held the player's texts
    /// but were added by someone else's merge or rebalance.
    pub withdrawn: Vec<NodeId>,
    /// How many rounds they played without a lesson.
    pub rounds: u32,
    /// The things and questions that `votes` refers to by index.
    pub texts: Vec<Text>,
    /// Their answers in those rounds. Rounds with no rewording between them are added up, and listed
    /// under the first one's event.
    pub votes: Vec<(Seq, Vec<Vote>)>,
}

/// Where a planted tree came from.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Origin {
    /// It ships with parlor.
    Shipped,
    /// It was started from one thing.
    Created,
    /// It was read from files.
    Imported,
}

/// A new thing, and the question that tells it from a leaf.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Lesson {
    /// The new thing.
    pub thing: Text,
    /// The question, which takes the leaf's place.
    pub question: Text,
    /// The question's answer for the new thing.
    pub answer: bool,
    /// The leaf's text.
    pub beside: Text,
    /// The leaf.
    pub leaf: NodeId,
    /// The id of the question's node. The new thing's leaf gets the next id.
    pub node: NodeId,
    /// The round.
    pub game: GameId,
    /// Its last wrong guess.
    pub guess: Option<Text>,
    /// What else the player said about the thing.
    pub answers: Vec<Testimony>,
    /// Who taught it.
    pub player: Option<Name>,
}

impl TreeEvent {
    /// Who made the change, if they said.
    pub fn player(&self) -> Option<&Name> {
        self.role().player()
    }

    pub(super) fn surgery(&self) -> Option<&Surgery> {
        match self {
            Self::Regrown { surgery, .. } => Some(surgery),
            Self::Merged(merger) => Some(&merger.surgery),
            Self::Upgraded(upgrade) => Some(&upgrade.surgery),
            Self::Retracted(cleanup) => Some(&cleanup.surgery),
            Self::Reverted(revert) => Some(&revert.surgery),
            _ => None,
        }
    }

    /// The surgery and the new texts, if this is a revert of either kind.
    pub(super) fn result_mut(&mut self) -> Option<(&mut Surgery, &mut Vec<(NodeId, Text)>)> {
        match self {
            Self::Retracted(cleanup) => Some((&mut cleanup.surgery, &mut cleanup.wordings)),
            Self::Reverted(revert) => Some((&mut revert.surgery, &mut revert.wordings)),
            _ => None,
        }
    }
}

impl Event for TreeEvent {
    fn role(&self) -> Role<'_> {
        match self {
            Self::Planted { origin: Origin::Shipped, .. } | Self::ShippedDeck { .. } => {
                Role::Shipped
            }
            Self::Planted { player, .. }
            | Self::Reworded { player, .. }
            | Self::Removed { player, .. }
            | Self::Rebalanced { player, .. }
            | Self::Described { player, .. }
            | Self::Regrown { player, .. } => Role::Change(player.as_ref()),
            Self::Merged(merger) => Role::Change(merger.player.as_ref()),
            Self::Retracted(cleanup) => Role::Change(cleanup.retraction.player.as_ref()),
            Self::Reverted(revert) => Role::Change(revert.player.as_ref()),
            Self::Learned(lesson) | Self::LearnedByName { lesson, .. } => {
                Role::Change(lesson.player.as_ref())
            }
            Self::Upgraded(_) => Role::Change(None),
            Self::Disputed(objection) => Role::Change(objection.player.as_ref()),
            Self::Played { .. } => Role::Plain,
            Self::Undone(it) | Self::Redone(it) => Role::Change(it.player.as_ref()),
        }
    }

    fn visit_words(&mut self, visit: &mut dyn FnMut(Words)) {
        fn questions(answers: &mut [Testimony]) -> impl Iterator<Item = &mut Text> {
            answers.iter_mut().map(|Testimony(question, _)| question)
        }
        if let Self::LearnedByName { asking, .. } = self {
            visit(Words::Text(asking));
        }
        let (texts, player): (Vec<_>, _) = match self {
            Self::Planted { outline, tables, player, .. } => {
                let in_tables = tables.iter_mut().flat_map(Table::texts_mut);
                (outline.texts_mut().chain(in_tables).collect(), player)
            }
            Self::Learned(lesson) | Self::LearnedByName { lesson, .. } => {
                let Lesson { thing, question, beside, guess, answers, player, .. } = &mut **lesson;
                let own = [thing, question, beside].into_iter().chain(guess);
                (own.chain(questions(answers)).collect(), player)
            }
            Self::Played { thing, answers, .. } => {
                (questions(answers).chain(thing).collect(), &mut None)
            }
            Self::Reworded { from, to, player, .. } => (vec![from, to], player),
            Self::Removed { thing, player, .. } => (vec![thing], player),
            Self::Rebalanced { outline, player, .. } => (outline.texts_mut().collect(), player),
            Self::Undone(reversal) | Self::Redone(reversal) => (Vec::new(), &mut reversal.player),
            Self::ShippedDeck { outline, tables, about } => {
                (outline.texts_mut().chain(tables.texts_mut()).chain([about]).collect(), &mut None)
            }
            Self::Upgraded(upgrade) => {
                upgrade.surgery.visit_words(visit);
                (upgrade.tables.texts_mut().collect(), &mut None)
            }
            Self::Disputed(it) => (vec![&mut it.thing, &mut it.question], &mut it.player),
            Self::Described { about, player } => (vec![about], player),
            Self::Regrown { surgery, player, .. } => {
                surgery.visit_words(visit);
                (Vec::new(), player)
            }
            Self::Merged(merger) => {
                let Merger { other, surgery, texts, shares, player } = &mut **merger;
                let names = shares.iter_mut().map(|share| &mut share.player).chain([other]);
                names.for_each(|name| Words::visit_name(name, visit));
                surgery.visit_words(visit);
                (texts.iter_mut().collect(), player)
            }
            Self::Retracted(cleanup) => {
                let Cleanup { retraction, surgery, wordings, texts, .. } = &mut **cleanup;
                visit(Words::Name(&mut retraction.of));
                surgery.visit_words(visit);
                let wordings = wordings.iter_mut().map(|(_, text)| text);
                (wordings.chain(texts).collect(), &mut retraction.player)
            }
            Self::Reverted(revert) => {
                let Revert { surgery, wordings, player, .. } = &mut **revert;
                surgery.visit_words(visit);
                (wordings.iter_mut().map(|(_, text)| text).collect(), player)
            }
        };
        Words::visit_name(player, visit);
        texts.into_iter().map(Words::Text).for_each(visit);
    }
}

impl fmt::Display for TreeEvent {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let things = |outline: &Outline| counted(outline.entries().len().div_ceil(2), "thing");
        match self {
            Self::Planted { origin, outline, .. } => match origin {
                Origin::Shipped => write!(f, "shipped with {}", things(outline)),
                Origin::Created => write!(f, "created with “{}”", outline.entries()[0].text()),
                Origin::Imported => write!(f, "imported {}", things(outline)),
            },
            Self::Learned(lesson) | Self::LearnedByName { lesson, .. } => {
                let Lesson { thing, question, answer, beside, .. } = &**lesson;
                let answer = Answer::from(*answer);
                write!(f, "learned “{thing}”: {answer} to “{question}”, unlike “{beside}”")
            }
            Self::Played { game, thing: Some(thing), answers, .. } => {
                write!(f, "heard {} about “{thing}” in {game}", counted(answers.len(), "answer"))
            }
            Self::Played { game, thing: None, .. } => write!(f, "lost {game} and was not taught"),
            Self::Reworded { from, to, moves_evidence, .. } => {
                let place = if *moves_evidence { "" } else { " at one of its nodes" };
                write!(f, "reworded “{from}” as “{to}”{place}")
            }
            Self::Removed { thing, .. } => write!(f, "removed “{thing}”"),
            Self::Rebalanced { outline, .. } => write!(f, "rebalanced {}", things(outline)),
            Self::Undone(reversal) => write!(f, "undid {reversal}"),
            Self::Redone(reversal) => write!(f, "redid {reversal}"),
            Self::ShippedDeck { outline, .. } => write!(f, "shipped with {}", things(outline)),
            Self::Upgraded(upgrade) => {
                let things = counted(upgrade.surgery.new_things(), "new thing");
                write!(f, "got a newer deck, with {things}")
            }
            Self::Disputed(it) => write!(f, "heard an answer in {} disputed", it.game),
            Self::Described { about, .. } => write!(f, "is about {about}"),
            Self::Regrown { things, .. } => write!(f, "rebalanced {}", counted(things, "thing")),
            Self::Merged(merger) => {
                let things = counted(merger.surgery.new_things(), "new thing");
                write!(f, "merged {things} from {}", merger.other.as_deref().unwrap_or("a file"))
            }
            Self::Retracted(cleanup) => {
                let Retraction { of, changes, .. } = &cleanup.retraction;
                write!(f, "took back {of}’s work: {}", counted(changes.len(), "change"))?;
                match cleanup.rounds {
                    0 => Ok(()),
                    rounds => write!(f, ", and the answers of {}", counted(rounds, "round")),
                }
            }
            Self::Reverted(revert) => {
                let events = Vec::from_iter(revert.changes.iter().map(Seq::to_string));
                let plural = if events.len() == 1 { "" } else { "s" };
                write!(f, "{} event{plural} {}", revert.direction.past_tense(), events.join(", "))
            }
        }
    }
}
