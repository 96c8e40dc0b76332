//! The tree that a merge takes in.
//!
//! Its evidence is divided by player, so that `undo --by` can later take one player's share out of
//! the merged tree.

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
        tree::{
            Spellings,
            evidence::{Standing, VotesByCell},
            queries::Contributions,
        },
        wording::thing_key,
    },
};

pub(super) struct Incoming {
    pub tree: Arc<Tree>,
    evidence: Arc<Evidence>,
    pub knowledge: Knowledge,
    /// Who created or imported the tree.
    planter: Option<Name>,
    /// Who taught the tree what, according to the log. `None` if the tree comes from a file.
    contributions: Option<Contributions>,
}

/// A player's share while it is added up.
#[derive(Default)]
struct Account {
    share: Share,
    questions: BTreeSet<u32>,
    votes: VotesByCell,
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
        let contributions = Contributions::read(engine, name)?;
        let tree = contributions.tree.clone();
        let evidence = &contributions.evidence;
        let planter = evidence.planting().and_then(|(_, it)| it.player.clone());
        let knowledge = evidence.recall(name, &tree, Spellings::Apart)?;
        Ok(Self {
            tree,
            evidence: evidence.clone(),
            knowledge,
            planter,
            contributions: Some(contributions),
        })
    }

    /// A tree from a file. As in an import, all of it is credited to `planter`, who brought the
    /// file.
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
        Ok(Self {
            tree: Arc::new(tree),
            evidence: Arc::new(evidence),
            knowledge,
            planter,
            contributions: None,
        })
    }

    /// Its things and then its questions. The numbers in its shares are indices into this list.
    pub(super) fn texts(&self) -> Vec<Text> {
        let knowledge = &self.knowledge;
        let things = knowledge.things().map(|it| knowledge.thing_text(it));
        things.chain(knowledge.questions().map(|it| knowledge.question_text(it))).cloned().collect()
    }

    fn question_index(&self, text: &Text) -> Option<u32> {
        Some((self.knowledge.things().len() + self.knowledge.find_question(text)?.index()) as u32)
    }

    /// All the tree's evidence, by player. Answers that came from no lesson or round are credited
    /// to whoever created or imported the tree.
    pub(super) fn shares(&self) -> Result<Vec<Share>> {
        let knowledge = &self.knowledge;
        let nodes = &self.tree.nodes;
        let mut accounts = Accounts::default();
        if let Some(contributions) = &self.contributions {
            self.add_heard(contributions, &mut accounts)?;
        }
        for id in Standing::of(&self.tree, &self.evidence)
            .questions()
            .filter(|&id| !nodes[id].source.is_derived)
        {
            accounts.of(nodes.teacher(id)).questions.extend(self.question_index(&nodes[id].text));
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
            rest.subtract(account.votes.votes());
            account.questions.iter().for_each(|it| _ = questions.remove(it));
        }
        let planter = accounts.of(self.planter.as_ref());
        planter.votes.add(rest.votes());
        planter.questions.extend(questions);
        let share = |Account { share, questions, votes }| Share {
            questions: questions.into_iter().collect(),
            votes: votes.votes().collect(),
            ..share
        };
        Ok(accounts.0.into_values().map(share).collect())
    }

    fn add_heard(&self, contributions: &Contributions, accounts: &mut Accounts) -> Result<()> {
        let knowledge = &self.knowledge;
        let evidence = &contributions.evidence;
        let spelt = knowledge.things().map(|it| (knowledge.thing_text(it), it));
        let spelt = HashMap::<_, _>::from_iter(spelt);
        let rewordings =
            evidence.rewordings(|| self.texts().iter().map(|it| thing_key(it)).collect());
        let mut wordings = HashMap::new();
        contributions.visit(|seq, share, texts| {
            let period = evidence.period_of(seq);
            let wording = wordings.entry(period).or_insert_with(|| rewordings.since(period));
            let text = |index: u32| wording.of(&texts[index]);
            let vote = |&Vote(thing, question, yes, no): &Vote| {
                let thing = text(thing);
                let thing = spelt.get(&thing).copied().or_else(|| knowledge.find_thing(&thing))?;
                Some(Vote(thing.index() as u32, self.question_index(&text(question))?, yes, no))
            };
            let account = accounts.of(share.player.as_ref());
            account.share.lessons = account.share.lessons.saturating_add(share.lessons);
            account.share.rounds = account.share.rounds.saturating_add(share.rounds);
            account.votes.add(share.votes.iter().filter_map(vote));
            let questions = share.questions.iter().filter_map(|&it| self.question_index(&text(it)));
            account.questions.extend(questions);
        })
    }
}
