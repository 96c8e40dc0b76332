//! The tree browser: what parlor knows, how it came to know it, and mending it.

mod blame;
mod branches;
mod edits;
mod outline;
mod past;
mod view;

use std::time::Instant;

use parlor_core::{
    Handle, Name, Result,
    twenty::{LastTree, List},
};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use self::{branches::Branches, outline::Outline, past::Past};
use super::{replay, twenty};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    widgets::{Field, Picker},
};

struct Browser {
    tree: Name,
    branches: Branches,
    past: Past,
    /// The change that the branches show, which trails the timeline while a moment loads.
    shown: usize,
    search: Field,
    /// The outline's nodes that hold the search text.
    matches: Vec<usize>,
    mode: Mode,
}

enum Mode {
    Browsing,
    Searching,
    Rewording(Field),
    Choosing(Picker<Name>),
}

/// Opens a tree, or else the one last played.
pub(super) fn open(cx: &mut Context, tree: Option<Name>) {
    cx.open("Reading the tree", |engine| {
        Browser::load(engine, tree.map_or_else(|| engine.call(LastTree), Ok)?)
    });
}

impl Browser {
    fn load(engine: &Handle, tree: Name) -> Result<Self> {
        let (past, outline) = Past::read(engine, &tree)?;
        let shown = past.timeline.end as usize;
        let newest = past.changes.last().and_then(|change| outline.subject_of(change));
        let mut branches = Branches::new(outline);
        newest.into_iter().for_each(|index| branches.reveal(index));
        let (search, matches) = Default::default();
        Ok(Self { tree, branches, past, shown, search, matches, mode: Mode::Browsing })
    }

    /// Shows the tree as it stood after one of its changes.
    fn show(&mut self, change: usize, outline: Outline) {
        let focus = self.past.changes.get(change).and_then(|change| outline.subject_of(change));
        self.branches.replace(outline, focus);
        self.matches = self.branches.outline.search(self.search.text());
        self.shown = change;
    }

    fn travel(&mut self, position: u64, cx: &mut Context) {
        let Past { changes, timeline, playback } = &mut self.past;
        timeline.position = position.min(timeline.end);
        if timeline.is_at_end() {
            playback.pause();
        }
        let (change, known, tree) = (timeline.position as usize, changes.len(), self.tree.clone());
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

    fn grow_or_pause(&mut self, cx: &mut Context) {
        if self.past.playback.is_playing() {
            return self.past.playback.pause();
        }
        if self.past.timeline.is_at_end() {
            self.travel(0, cx);
        }
        self.past.playback.play(cx.now);
    }

    /// Goes to the first match from a node on, or to the last one before it, around the ends.
    fn find(&mut self, from: usize, is_forwards: bool) {
        let (before, after) = self.matches.split_at(self.matches.partition_point(|&at| at < from));
        let mut around = after.iter().chain(before);
        if let Some(&index) = if is_forwards { around.next() } else { around.next_back() } {
            self.branches.reveal(index);
        }
    }

    fn replay_lesson(&self, cx: &mut Context) {
        let Some(node) = self.branches.node() else { return };
        match blame::origin(&self.past.changes, node.seq).and_then(|change| change.game) {
            Some(game) => replay::open(cx, game, None),
            None => cx.warn("No round taught this: it came with the tree."),
        }
    }

    fn browse(&mut self, input: &Input, cx: &mut Context) {
        use KeyCode::{Char, Delete};
        let here = self.branches.selected().unwrap_or_default();
        let is_thing = self.branches.node().is_some_and(|node| !node.is_question);
        if let Some(position) = self.past.timeline.destination(input) {
            self.pause();
            return self.travel(position, cx);
        }
        match input.key() {
            Char(' ') => self.grow_or_pause(cx),
            Char('<') => self.travel(0, cx),
            Char('>') => self.travel(u64::MAX, cx),
            Char('/') => {
                (self.mode, self.search, self.matches) =
                    (Mode::Searching, Field::default(), Vec::new())
            }
            Char('n') => self.find(here + 1, true),
            Char('N') => self.find(here, false),
            Char('v') => self.replay_lesson(cx),
            _ if is_thing && self.branches.is_chosen_by(input) => self.replay_lesson(cx),
            Char('t') => cx.call(List, |browser: &mut Self, trees, _| {
                browser.mode = Mode::Choosing(twenty::tree_picker(&trees.items));
            }),
            Char('r' | 'd' | 'u' | 'U') | Delete if !self.past.timeline.is_at_end() => {
                cx.warn("The past cannot be changed. Press > to come back to the present.");
            }
            Char('r') => self.start_rewording(),
            Char('d') | Delete => self.remove(cx),
            Char('u') => self.undo(cx),
            Char('U') => self.redo(cx),
            _ => self.branches.handle(input),
        }
    }
}

impl Screen for Browser {
    fn title(&self) -> String {
        "Tree browser".into()
    }

    fn about(&self) -> &'static str {
        "Questions branch into yes and no, and end in things. The timeline holds every change to \
         the tree, with a mark for each lesson, and ★ shows what is new at that moment."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.mode {
            Mode::Browsing => {
                let next = (!self.matches.is_empty()).then_some(("n", "next"));
                let keys = [
                    ("←→", "fold"),
                    ("/", "search"),
                    ("space", "grow"),
                    ("r", "reword"),
                    ("d", "remove"),
                    ("u", "undo"),
                    ("U", "redo"),
                    ("t", "another tree"),
                    ("v", "replay the lesson"),
                    ("+ -", "unfold, fold all"),
                    ("n N", "next, previous match"),
                    (", .", "change by change"),
                    ("[ ]", "lesson by lesson"),
                    ("0-9", "seek by tenths"),
                    ("< >", "first moment, now"),
                ];
                next.into_iter().chain(keys).collect()
            }
            Mode::Searching => vec![("enter", "done"), ("↑↓", "previous, next match")],
            Mode::Rewording(_) => vec![("enter", "save")],
            Mode::Choosing(_) => Picker::<Name>::HINTS.into(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        view::draw(self, canvas, area);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let here = self.branches.selected().unwrap_or_default();
        match (&mut self.mode, input.key()) {
            (Mode::Browsing, _) => self.browse(&input, cx),
            (Mode::Searching, KeyCode::Enter) => self.mode = Mode::Browsing,
            (Mode::Searching, KeyCode::Down) => self.find(here + 1, true),
            (Mode::Searching, KeyCode::Up) => self.find(here, false),
            (Mode::Searching, _) => {
                if self.search.handle(&input) {
                    self.matches = self.branches.outline.search(self.search.text());
                    let exact = self.branches.outline.exactly(self.search.text(), &self.matches);
                    self.find(exact.unwrap_or(here), true);
                }
            }
            (Mode::Rewording(field), KeyCode::Enter) => {
                let text = field.text().to_owned();
                self.reword(&text, cx);
            }
            (Mode::Rewording(field), _) => _ = field.handle(&input),
            (Mode::Choosing(picker), _) => {
                if let Some(tree) = picker.handle(&input) {
                    let load = |engine: &Handle| Self::load(engine, tree);
                    cx.load("Reading the tree", load, |this: &mut Self, other, _| *this = other);
                }
            }
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        match std::mem::replace(&mut self.mode, Mode::Browsing) {
            Mode::Browsing if self.search.is_empty() => cx.close(),
            Mode::Browsing | Mode::Searching => (self.search, self.matches) = Default::default(),
            Mode::Rewording(_) | Mode::Choosing(_) => {}
        }
    }

    fn field(&self) -> Option<&Field> {
        match &self.mode {
            Mode::Browsing => None,
            Mode::Searching => Some(&self.search),
            Mode::Rewording(field) => Some(field),
            Mode::Choosing(picker) => Some(&picker.filter),
        }
    }

    fn deadline(&self) -> Option<Instant> {
        self.past.playback.deadline()
    }

    fn tick(&mut self, cx: &mut Context) {
        let steps = self.past.playback.steps_due(cx.now);
        self.travel(self.past.timeline.position + steps, cx);
    }

    fn pause(&mut self) {
        self.past.playback.pause();
    }
}
