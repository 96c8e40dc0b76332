//! Bringing another tree's things and evidence into a tree, by weaving the two together.

use std::{
    collections::{BTreeMap, HashMap, HashSet},
    sync::Arc,
};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    commit::commit,
    grafts::{questions_in, surgery},
    incoming::Incoming,
    sketch::{Basis, Sketch},
    weave::MissingAnswers,
};
use crate::{
    Changed, Command, Error, Handle, Name, Result, Text,
    twenty::{
        Answer, Entry, Evidence, Knowledge, Merger, NodeId, Piece, Share, Source, Surgery, Tree,
        TreeEvent, Vote,
        knowledge::{QuestionId, ThingId},
        tree::{Nodes, Spellings, evidence::Standing},
        wording::thing_key,
    },
};

/// Brings another tree's things and evidence into a tree, as one change.
///
/// It replies with the questions that it needs answered, and writes nothing until all are. So a
/// front end asks some or all of them, adds what it hears to `answers`, and calls it again.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Merge {
    /// The tree that changes.
    pub tree: Name,
    /// The tree that is brought in.
    pub other: Other,
    /// All the answers so far.
    #[serde(default)]
    pub answers: Vec<Fact>,
}

/// The tree that a [`Merge`] brings in.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Other {
    /// One in the log, which stays as it is.
    Tree(Name),
    /// What a file holds.
    Source(Source),
}

/// An answer that a merge lacks.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Lack {
    /// The thing.
    pub thing: Text,
    /// The question.
    pub text: Text,
}

/// The answer to a [`Lack`]. After "don't know", the thing is asked for by name.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Fact {
    /// The thing.
    pub thing: Text,
    /// The question.
    pub text: Text,
    /// The answer.
    pub answer: Answer,
}

/// How a merge stands: either it needs `questions` answered, or it is done and has a `change`.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Merging {
    /// What must be answered next. The answers may raise more questions.
    pub questions: Vec<Lack>,
    /// The change, once it is on disk.
    pub change: Option<Changed>,
}

impl Command for Merge {
    type Reply = Merging;

    fn run(self, engine: &Handle) -> Result<Merging> {
        engine.retry_if_redacted(|engine| self.clone().attempt(engine))
    }
}

impl Merge {
    fn attempt(self, engine: &Handle) -> Result<Merging> {
        let Self { tree: name, other, answers } = self;
        let player = engine.player().cloned();
        let (other, incoming) = match other {
            Other::Tree(other) if other == name => {
                return Err(Error::Refused("a tree cannot be merged with itself".into()));
            }
            Other::Tree(other) => (Some(other.clone()), Incoming::of_tree(engine, &other)?),
            Other::Source(source) => (None, Incoming::of_file(source, player.clone())?),
        };
        let mut plan = Plan {
            name: name.clone(),
            other,
            incoming: Arc::new(incoming),
            answers,
            player,
            shares: None,
        };
        // Dividing the evidence by player is slow, since it reads the log. So the first attempt goes
        // without, and only finds out whether any answers are missing.
        loop {
            let attempt = plan.clone();
            match commit(engine, &name, move |tree, evidence| attempt.run(tree, evidence))? {
                (None, questions) if questions.is_empty() => {
                    plan.shares = Some(Arc::new(plan.incoming.shares()?));
                }
                (change, questions) => return Ok(Merging { questions, change }),
            }
        }
    }
}

#[derive(Clone)]
struct Plan {
    name: Name,
    other: Option<Name>,
    incoming: Arc<Incoming>,
    answers: Vec<Fact>,
    player: Option<Name>,
    shares: Option<Arc<Vec<Share>>>,
}

type Answers = BTreeMap<(ThingId, QuestionId), Option<bool>>;

impl Plan {
    fn run(&self, tree: &Tree, evidence: &Evidence) -> Result<(Option<TreeEvent>, Vec<Lack>)> {
        let nodes = &tree.nodes;
        let theirs = &self.incoming.tree.nodes;
        let mut knowledge = evidence.recall(&self.name, tree, Spellings::Apart)?;
        let new = new_leaves(nodes, theirs);
        for (id, _) in theirs.walk(theirs.root()).filter(|(id, _)| new.contains(id)) {
            knowledge.thing_as_spelt(&theirs[id].text);
        }
        self.add_incoming(&mut knowledge)?;
        let answers = self.answers(&mut knowledge);
        let mut missing = MissingAnswers::default();
        for (&(thing, question), answer) in &answers {
            match *answer {
                Some(yes) => knowledge.add(thing, question, yes.into()),
                None => _ = missing.unknown.insert((thing, question)),
            }
        }
        let mut sketch = Sketch::new(knowledge);
        let brought = |id| match theirs[id].source.is_derived && theirs.teacher(id).is_none() {
            true if theirs[id].is_question() => Basis::Untaught,
            _ => Basis::Brought(theirs.teacher(id).cloned()),
        };
        let trees = [
            sketch.draw(nodes, |id| Some(Basis::Node(id))),
            sketch.draw(theirs, |id| {
                (theirs[id].is_question() || new.contains(&id)).then(|| brought(id))
            }),
        ];
        Standing::of(tree, evidence).questions().filter(|&id| !nodes[id].in_tree).for_each(|id| {
            sketch.question(&nodes[id].text, Basis::Like(id));
        });
        let merged = sketch.weave(trees, Some(&mut missing));

        let mut asked = HashSet::new();
        let lacks = missing
            .lacks
            .into_iter()
            .map(|(leaf, question)| (sketch.label(leaf), &sketch[question]));
        let lacks =
            lacks.filter(|(thing, question)| asked.insert((thing.meaning, question.meaning)));
        let lacks =
            Vec::from_iter(lacks.map(|(it, question)| Lack {
                thing: it.text.clone(),
                text: question.text.clone(),
            }));
        let event = self.shares.as_ref().filter(|_| lacks.is_empty()).map(|shares| {
            let surgery = surgery(nodes, &sketch, merged, &questions_in(nodes));
            self.event(surgery, shares.to_vec(), &answers, &sketch.knowledge)
        });
        Ok((event, lacks))
    }

    fn add_incoming(&self, knowledge: &mut Knowledge) -> Result<()> {
        let theirs = &self.incoming.knowledge;
        let cells = |it: &Knowledge| it.things().map(|thing| it.row(thing).len()).sum::<usize>();
        if cells(knowledge) + cells(theirs) > Knowledge::MAX_CELLS {
            let limit = Knowledge::MAX_CELLS;
            return Err(Error::Refused(format!(
                "together the trees hold more than {limit} answers"
            )));
        }
        let questions = theirs.questions().map(|it| knowledge.question(theirs.question_text(it)));
        let questions = Vec::from_iter(questions);
        for their_thing in theirs.things() {
            let thing = knowledge.thing(theirs.thing_text(their_thing));
            for cell in theirs.row(their_thing) {
                knowledge.add(thing, questions[cell.question.index()], cell.votes);
            }
        }
        Ok(())
    }

    /// The last answer given to each question that is about these trees.
    fn answers(&self, knowledge: &mut Knowledge) -> Answers {
        let known = self.answers.iter().filter_map(|Fact { thing, text, answer }| {
            knowledge.find_thing(thing)?;
            Some(((knowledge.thing(thing), knowledge.question(text)), answer.leaning()))
        });
        known.collect()
    }

    fn event(
        &self,
        surgery: Surgery,
        mut shares: Vec<Share>,
        answers: &Answers,
        knowledge: &Knowledge,
    ) -> TreeEvent {
        let mut texts = self.incoming.texts();
        // A question that gets a node is dropped from its share's `questions`, which are known
        // without one. If the node is later removed, the question's evidence then goes with it, as
        // for a question from a lesson.
        let placed = HashSet::<_>::from_iter(surgery.new_nodes().filter_map(|piece| match piece {
            Piece::Brought(Entry::Question(text), teacher) => Some((text, teacher)),
            _ => None,
        }));
        for Share { player, questions, .. } in &mut shares {
            questions.retain(|&it| !placed.contains(&(&texts[it as usize], &*player)));
        }
        let mut places = HashMap::<_, _>::from_iter(texts.iter().cloned().zip(0..));
        let mut place = |text: &Text| {
            *places.entry(text.clone()).or_insert_with(|| {
                texts.push(text.clone());
                texts.len() as u32 - 1
            })
        };
        let vote = |(&(thing, question), answer): (&(ThingId, QuestionId), &Option<bool>)| {
            let votes = (*answer)?.into();
            let cell =
                (place(knowledge.thing_text(thing)), place(knowledge.question_text(question)));
            Some(Vote::new((cell, votes)))
        };
        let player = self.player.clone();
        let votes = answers.iter().filter_map(vote).collect();
        shares.push(Share { player: player.clone(), votes, ..Share::default() });
        TreeEvent::Merged(Box::new(Merger {
            other: self.other.clone(),
            surgery,
            texts,
            shares,
            player,
        }))
    }
}

/// One leaf for each thing of `theirs` that `ours` lacks. If `theirs` tells two spellings apart, as
/// "Turkey" and "turkey", only the very same spelling counts as the same thing.
fn new_leaves(ours: &Nodes, theirs: &Nodes) -> HashSet<NodeId> {
    let mut leaves =
        Vec::from_iter(theirs.walk(theirs.root()).filter(|it| !theirs[it.0].is_question()));
    leaves.sort_by_key(|&(_, depth)| depth);
    let mut spellings = HashMap::<_, BTreeMap<_, _>>::new();
    for (id, _) in leaves {
        let text = &theirs[id].text;
        spellings.entry(thing_key(text)).or_default().entry(text).or_insert(id);
    }
    let new = spellings.values().flat_map(|alike| {
        alike.iter().filter(|(text, _)| {
            !ours.leaves_named(text).any(|it| alike.len() == 1 || ours[it].text == ***text)
        })
    });
    new.map(|(_, &id)| id).collect()
}

/// Merges `other` again with the answers that are in the event. The rest were "don't know".
pub(in crate::twenty::tree) fn reissue(
    engine: &Handle,
    tree: Name,
    other: Name,
    merger: &Merger,
) -> Result<()> {
    let given = merger.shares.last().into_iter().flat_map(|share| &share.votes);
    let answers =
        given.filter(|vote| vote.fits(&merger.texts)).map(|&Vote(thing, question, yes, _)| {
            let [thing, text] = [thing, question].map(|place| merger.texts[place as usize].clone());
            Fact { thing, text, answer: (yes > 0).into() }
        });
    let mut merge = Merge { tree, other: Other::Tree(other), answers: answers.collect() };
    loop {
        let Merging { questions, change: None } = engine.call(merge.clone())? else {
            return Ok(());
        };
        let unknown = |Lack { thing, text }| Fact { thing, text, answer: Answer::DontKnow };
        merge.answers.extend(questions.into_iter().map(unknown));
    }
}
