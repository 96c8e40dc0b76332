//! The tree that a merge takes in, with its evidence divided by player.

use std::{
    collections::{BTreeSet, HashMap},
    sync::Arc,
};

use indexmap::IndexMap;

use crate::{
    Error, Handle, Name, Result, Text,
    engine::{Stamp, State},
    fold_case,
    twenty::{
        Evidence, Knowledge, NodeId, Origin, Share, Source, Tree, TreeEvent, Vote,
        tree::{Spellings, recall::worded, teachers::Sources, votes::VotesByCell},
    },
};

pub(super) struct Incoming {
    pub tree: Arc<Tree>,
    pub knowledge: Knowledge,
    /// Who planted it.
    planter: Option<Name>,
    /// The log behind it, unless it is a file.
    sources: Option<Sources>,
}

/// A player's share while it is added up.
#[derive(Default)]
struct Account {
    share: Share,
    questions: BTreeSet<u32>,
    tallies: VotesByCell,
}

#[derive(Default)]
struct Accounts(IndexMap<Option<String>, Account>);

impl Accounts {
    fn of(&mut self, player: Option<&Name>) -> &mut Account {
        let account = self.0.entry(player.map(|name| fold_case(name))).or_default();
        account.share.player = account.share.player.take().or_else(|| player.cloned());
        account
    }
}

impl Incoming {
    pub(super) fn of_tree(engine: &Handle, name: &Name) -> Result<Self> {
        let sources = Sources::read(engine, name)?;
        let tree = sources.tree.clone();
        let evidence = &sources.evidence;
        let planting = evidence.live_plantings().pop().map(|it| &evidence.plantings[it]);
        let planter = planting.and_then(|it| it.player.clone());
        let knowledge = evidence.recall(name, &tree, Spellings::Apart)?;
        Ok(Self { tree, knowledge, planter, sources: Some(sources) })
    }

    /// A file is the work of whoever brings it, as an import is.
    pub(super) fn of_file(source: Source, planter: Option<Name>) -> Result<Self> {
        let (outline, tables) = source.into_tree()?;
        let origin = Origin::Imported;
        let root = NodeId(1);
        let player = planter.clone();
        let planted = TreeEvent::Planted { origin, root, outline, tables, player };
        let mut tree = Tree::default();
        let mut evidence = Evidence::default();
        let at = Stamp::default();
        let applied = tree.apply(at, &planted).and_then(|()| evidence.apply(at, &planted));
        applied.map_err(|rule| Error::Bug(rule.to_string()))?;
        let knowledge = evidence.knowledge(&tree, Spellings::Apart);
        let knowledge =
            knowledge.map_err(|it| Error::Invalid(format!("the file is too large: {it}")))?;
        Ok(Self { tree: Arc::new(tree), knowledge, planter, sources: None })
    }

    /// Its things and then its questions, which is what the numbers in its shares stand for.
    pub(super) fn texts(&self) -> Vec<Text> {
        let knowledge = &self.knowledge;
        let things = knowledge.things().map(|it| knowledge.thing_text(it));
        things.chain(knowledge.questions().map(|it| knowledge.question_text(it))).cloned().collect()
    }

    fn question_place(&self, text: &Text) -> Option<u32> {
        Some((self.knowledge.things().len() + self.knowledge.find_question(text)?.index()) as u32)
    }

    /// All its evidence by player. What no lesson or round accounts for is the planter's.
    pub(super) fn shares(&self) -> Result<Vec<Share>> {
        let knowledge = &self.knowledge;
        let nodes = &self.tree.nodes;
        let mut accounts = Accounts::default();
        if let Some(sources) = &self.sources {
            self.add_heard(sources, &mut accounts)?;
        }
        for id in self.tree.standing_questions().filter(|&id| !nodes[id].source.is_derived) {
            accounts.of(nodes.teacher(id)).questions.extend(self.question_place(&nodes[id].text));
        }
        let first_question = knowledge.things().len() as u32;
        let mut questions =
            BTreeSet::from_iter((first_question..).take(knowledge.questions().len()));
        let mut rest = VotesByCell::default();
        for thing in knowledge.things() {
            rest.add(knowledge.row(thing).iter().map(|cell| {
                let question = first_question + cell.question.index() as u32;
                Vote::new(((thing.index() as u32, question), cell.votes))
            }));
        }
        for account in accounts.0.values() {
            rest.subtract(account.tallies.votes());
            account.questions.iter().for_each(|it| _ = questions.remove(it));
        }
        let planter = accounts.of(self.planter.as_ref());
        planter.tallies.add(rest.votes());
        planter.questions.extend(questions);
        let share = |Account { share, questions, tallies }| Share {
            questions: questions.into_iter().collect(),
            votes: tallies.votes().collect(),
            ..share
        };
        Ok(accounts.0.into_values().map(share).collect())
    }

    fn add_heard(&self, sources: &Sources, accounts: &mut Accounts) -> Result<()> {
        let knowledge = &self.knowledge;
        let evidence = &sources.evidence;
        let spelt = knowledge.things().map(|it| (knowledge.thing_text(it), it));
        let spelt = HashMap::<_, _>::from_iter(spelt);
        let mut wordings = HashMap::new();
        sources.visit(|index, seq, share, texts| {
            let planting = &evidence.plantings[index];
            let key = (index, planting.rewordings.last_move(seq));
            let wording = wordings.entry(key).or_insert_with(|| {
                let in_use = evidence.keys_in_use(planting, &self.tree);
                planting.rewordings.since(seq, &in_use, &evidence.retracted)
            });
            let text = |place: u32| worded(wording, texts.0[place as usize].clone());
            let vote = |&Vote(thing, question, yes, no): &Vote| {
                let thing = text(thing);
                let thing = spelt.get(&thing).copied().or_else(|| knowledge.find_thing(&thing))?;
                Some(Vote(thing.index() as u32, self.question_place(&text(question))?, yes, no))
            };
            let account = accounts.of(share.player.as_ref());
            account.share.lessons = account.share.lessons.saturating_add(share.lessons);
            account.share.rounds = account.share.rounds.saturating_add(share.rounds);
            account.tallies.add(share.votes.iter().filter_map(vote));
            let questions = share.questions.iter().filter_map(|&it| self.question_place(&text(it)));
            account.questions.extend(questions);
        })
    }
}
