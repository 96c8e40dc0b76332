//! A tree and its guesser as they were, moved forward along with a round's events.
//!
//! In a class, the tree changes between most of a round's steps, because other rounds end. Reading
//! the tree and fitting a guesser for each step would cost twenty times what the round did. So both
//! are made once, and then brought up to date.

use std::{iter::Peekable, sync::Arc};

use parlor_store::{Query, Seq};

use super::excerpt::{BranchSizes, Excerpt};
use crate::{
    Handle, Name, Result, Stream,
    engine::{Event, Rows, Stamp, State, decode},
    twenty::{
        Guesser, NodeId, Tree, TreeEvent,
        round::{guessers::LazyGuesser, runner::shared_guesser},
        tree::{self, RecentRounds},
    },
};

/// After its first fit, one command fits guessers to at most this many things in all. That is two
/// more fits of the deck, or one for every step on a class's own tree.
const REFITTED_THINGS: usize = 8_000;

pub(super) struct PastTree {
    tree: Arc<Tree>,
    sizes: BranchSizes,
    /// The rows of the tree's stream that it does not include yet.
    later: Peekable<Rows<'static>>,
}

impl PastTree {
    /// The tree just after event `seq`.
    pub(super) fn at(engine: &Handle, name: &Name, seq: Seq) -> Result<Self> {
        let stream = Stream::Tree(name.clone());
        let later = engine.rows(Query::stream(stream.to_string()).after(seq)).peekable();
        let name = name.clone();
        let tree = engine.at(seq)?.read(move |view| tree::load(view, &name))?;
        Ok(Self { sizes: BranchSizes::of(&tree.nodes), tree, later })
    }

    /// Moves on to the end of the transaction `txn`.
    pub(super) fn catch_up(&mut self, txn: Seq) -> Result<()> {
        let last_change = self.tree.last_change();
        while let Some(row) = self.later.next_if(|row| !row.as_ref().is_ok_and(|it| it.txn > txn)) {
            let row = row?;
            let events = (0..).zip(decode::<TreeEvent>(&row)?);
            // A shipped tree is known even before the log has its copy.
            for (index, event) in events.filter(|(_, event)| !event.is_shipped()) {
                let seq = row.seq + index;
                let stamp = Stamp { seq, version: row.version + index, time_ms: row.time_ms };
                let applied = Arc::make_mut(&mut self.tree).apply(stamp, &event);
                applied.map_err(|rule| row.damage(rule))?;
            }
        }
        if self.tree.last_change() != last_change {
            self.sizes = BranchSizes::of(&self.tree.nodes);
        }
        Ok(())
    }

    pub(super) fn tree(&self) -> &Tree {
        &self.tree
    }

    pub(super) fn things_beneath(&self, top: NodeId) -> usize {
        self.sizes.things(top)
    }

    pub(super) fn excerpt(&self, at: NodeId) -> Excerpt {
        Excerpt::around(at, &self.tree.nodes, &self.sizes)
    }
}

pub(super) struct PastGuesser {
    engine: Handle,
    name: Name,
    /// The newest guesser so far, and the last event of the tree that it was made for.
    latest: Option<(Fitted, Seq)>,
    /// What is left of [`REFITTED_THINGS`].
    allowance: usize,
}

enum Fitted {
    /// It comes from the guessers that rounds share, so for a round in play it is ready.
    Shared(Arc<LazyGuesser>),
    Revised(Box<Guesser>),
}

impl Fitted {
    fn get(&self) -> Result<&Guesser> {
        match self {
            Self::Shared(shared) => shared.get(),
            Self::Revised(guesser) => Ok(guesser),
        }
    }
}

impl PastGuesser {
    pub(super) fn new(engine: &Handle, name: Name) -> Self {
        Self { engine: engine.clone(), name, latest: None, allowance: REFITTED_THINGS }
    }

    /// The guesser for `tree`, which is the tree just after event `seq`. The flag is set if it is
    /// an earlier one, because another fit would cost too much.
    pub(super) fn at(&mut self, seq: Seq, tree: &Tree) -> Result<(&Guesser, bool)> {
        let latest = match self.latest.take() {
            None => (self.fitted(seq)?, tree.last_event),
            Some(latest) if latest.1 == tree.last_event => latest,
            Some(latest) => match self.renewed(&latest, seq, tree)? {
                Some(renewed) => (renewed, tree.last_event),
                None => latest,
            },
        };
        let (fitted, made_for) = self.latest.insert(latest);
        Ok((fitted.get()?, *made_for != tree.last_event))
    }

    /// Revises the earlier guesser if it can, and else fits a new one while the allowance lasts.
    fn renewed(
        &mut self,
        (earlier, made_for): &(Fitted, Seq),
        seq: Seq,
        tree: &Tree,
    ) -> Result<Option<Fitted>> {
        if tree.is_from_deck()
            && let Some(revised) = self.revised(earlier.get()?, *made_for, seq)?
        {
            return Ok(Some(Fitted::Revised(revised.into())));
        }
        let Some(rest) = self.allowance.checked_sub(tree.nodes.things()) else { return Ok(None) };
        self.allowance = rest;
        self.fitted(seq).map(Some)
    }

    fn revised(&self, earlier: &Guesser, made_for: Seq, seq: Seq) -> Result<Option<Guesser>> {
        let name = self.name.clone();
        let rounds =
            self.engine.at(seq)?.read(move |view| RecentRounds::after(view, &name, made_for))?;
        let knowledge = rounds.and_then(|rounds| rounds.added_to(earlier.knowledge()));
        Ok(knowledge.map(|knowledge| earlier.revised(knowledge)))
    }

    fn fitted(&self, seq: Seq) -> Result<Fitted> {
        shared_guesser(&self.engine.at(seq)?, &self.name).map(Fitted::Shared)
    }
}
