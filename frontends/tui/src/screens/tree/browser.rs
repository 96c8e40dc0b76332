//! What the browser shows, and moving about in it.

use parlor_core::{Handle, Name, Result};

use super::{
    blame,
    branches::Branches,
    outline::Outline,
    past::{self, Past},
};
use crate::{
    app::Context,
    widgets::{Field, Picker, Question},
};

pub(super) struct Browser {
    pub tree: Name,
    pub branches: Branches,
    pub past: Past,
    /// The change that the branches show, which trails the timeline while a moment loads.
    pub shown: usize,
    pub search: Field,
    /// The outline's nodes that hold the search text.
    pub matches: Vec<usize>,
    pub mode: Mode,
}

pub(super) enum Mode {
    Browsing,
    Searching,
    Rewording(Field),
    /// Choosing whose nodes to look for.
    Teachers(Picker<Name>),
    /// Showing what would go with this player's changes.
    CleaningUp(Name, Question),
}

impl Browser {
    pub(super) fn load(engine: &Handle, tree: Name) -> Result<Self> {
        let (past, outline) = Past::read(engine, &tree)?;
        let shown = past.timeline.end as usize;
        let newest = past.changes.last().and_then(|change| outline.subject_of(change));
        let mut branches = Branches::new(outline);
        newest.into_iter().for_each(|index| branches.reveal(index));
        let search = Field::default();
        let matches = Vec::new();
        Ok(Self { tree, branches, past, shown, search, matches, mode: Mode::Browsing })
    }

    /// Shows the tree as it stood after one of its changes.
    pub(super) fn show(&mut self, change: usize, outline: Outline) {
        let focus = self.past.changes.get(change).and_then(|change| outline.subject_of(change));
        self.branches.replace(outline, focus);
        self.matches = self.branches.outline.search(self.search.text());
        self.shown = change;
    }

    pub(super) fn travel(&mut self, position: u64, cx: &mut Context) {
        let Past { changes, timeline, playback } = &mut self.past;
        timeline.position = position.min(timeline.end);
        if timeline.is_at_end() {
            playback.pause();
        }
        let change = timeline.position as usize;
        let known = changes.len();
        let tree = self.tree.clone();
        let Some(seq) = changes.get(change).map(|change| change.seq) else { return };
        let asked_of = (tree.clone(), known);
        cx.peek(
            move |engine| past::outline(&engine.at(seq)?, tree),
            move |browser: &mut Self, outline, _| {
                if asked_of == (browser.tree.clone(), browser.past.changes.len()) {
                    browser.show(change, outline);
                }
            },
        );
    }

    pub(super) fn grow_or_pause(&mut self, cx: &mut Context) {
        if self.past.playback.is_playing() {
            return self.past.playback.pause();
        }
        if self.past.timeline.is_at_end() {
            self.travel(0, cx);
        }
        self.past.playback.play(cx.now);
    }

    pub(super) fn clear_search(&mut self) {
        self.search = Field::default();
        self.matches.clear();
    }

    /// Marks what the search field now asks for, and goes to the best match.
    pub(super) fn search_again(&mut self) {
        self.matches = self.branches.outline.search(self.search.text());
        let exact = self.branches.outline.exactly(self.search.text(), &self.matches);
        self.find(exact.or(self.branches.selected()).unwrap_or_default(), true);
    }

    /// Goes to the first match from a node on, or to the last one before it, around the ends.
    pub(super) fn find(&mut self, from: usize, is_forwards: bool) {
        let (before, after) = self.matches.split_at(self.matches.partition_point(|&at| at < from));
        let mut around = after.iter().chain(before);
        if let Some(&index) = if is_forwards { around.next() } else { around.next_back() } {
            self.branches.reveal(index);
        }
    }

    pub(super) fn replay_lesson(&self, cx: &mut Context) {
        let Some(node) = self.branches.node() else { return };
        match blame::origin(&self.past.changes, node.seq).and_then(|change| change.game) {
            Some(game) => cx.replay(game),
            None => cx.warn("No round taught this: it came with the tree."),
        }
    }
}
