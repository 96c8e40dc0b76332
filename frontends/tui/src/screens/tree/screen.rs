//! The browser's keys.

use std::time::Instant;

use parlor_core::{Handle, Name, twenty::UsualSettings};
use ratatui::{crossterm::event::KeyCode, layout::Rect};

use super::{
    browser::{Browser, Mode},
    outline::player_named,
    view,
};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    screens::trees,
    widgets::{Field, Picker},
};

/// Opens a tree, or else the one last played.
pub(in crate::screens) fn open(cx: &mut Context, tree: Option<Name>) {
    cx.open("Reading the tree", |engine| {
        Browser::load(
            engine,
            tree.map_or_else(|| engine.call(UsualSettings::default()).map(|usual| usual.tree), Ok)?,
        )
    });
}

impl Browser {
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
                self.clear_search();
                self.mode = Mode::Searching;
            }
            Char('n') => self.find(here + 1, true),
            Char('N') => self.find(here, false),
            Char('v') => self.replay_lesson(cx),
            _ if is_thing && self.branches.is_chosen_by(input) => self.replay_lesson(cx),
            Char('t') => trees::choose(cx, self.tree.clone(), |_: &mut Self, chosen, cx| {
                let load = |engine: &Handle| Self::load(engine, chosen.tree);
                cx.load("Reading the tree", load, |this: &mut Self, other, _| *this = other);
            }),
            Char('r' | 'd' | 'u' | 'U' | 'c') | Delete if !self.past.timeline.is_at_end() => {
                cx.warn("The past cannot be changed. Press > to come back to the present.");
            }
            Char('p') => self.choose_teacher(cx),
            Char('c') => self.preview_clean_up(cx),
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
         the tree, with a mark for each lesson, and ★ shows what is new at that moment. A search \
         for @Ann finds what Ann taught, and c then shows what would go with all of Ann's changes."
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
                    ("p", "by player"),
                    ("c", "clean up after a player"),
                    ("t", "another tree"),
                    ("v", "replay the lesson"),
                    ("+ -", "unfold, fold all"),
                    ("n N", "next, previous match"),
                    (", .", "change by change"),
                    ("[ ]", "lesson by lesson"),
                    ("0-9", "seek by tenths"),
                    ("< >", "first moment, now"),
                ];
                let clean = player_named(self.search.text()).map(|_| ("c", "clean up"));
                next.into_iter().chain(clean).chain(keys).collect()
            }
            Mode::Searching => vec![("enter", "done"), ("↑↓", "previous, next match")],
            Mode::Rewording(_) => vec![("enter", "save")],
            Mode::Teachers(_) => Picker::<Name>::HINTS.into(),
            Mode::CleaningUp(..) => vec![("k", "keep"), ("r", "remove"), ("↑↓", "scroll")],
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
                    self.search_again();
                }
            }
            (Mode::Rewording(field), KeyCode::Enter) => {
                let text = field.text().to_owned();
                self.reword(&text, cx);
            }
            (Mode::Rewording(field), _) => _ = field.handle(&input),
            (Mode::Teachers(picker), _) => {
                if let Some(player) = picker.handle(&input) {
                    self.mode = Mode::Browsing;
                    self.search = Field::holding(&format!("@{player}"));
                    self.search_again();
                }
            }
            (Mode::CleaningUp(player, question), _) => {
                match (question.handle(&input), player.clone()) {
                    (Some('r'), player) => self.clean_up(player, cx),
                    (Some(_), _) => self.mode = Mode::Browsing,
                    (None, _) => {}
                }
            }
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        match std::mem::replace(&mut self.mode, Mode::Browsing) {
            Mode::Browsing if self.search.is_empty() => cx.close(),
            Mode::Browsing | Mode::Searching => self.clear_search(),
            Mode::Rewording(_) | Mode::Teachers(_) | Mode::CleaningUp(..) => {}
        }
    }

    fn field(&self) -> Option<&Field> {
        match &self.mode {
            Mode::Browsing | Mode::CleaningUp(..) => None,
            Mode::Teachers(picker) => Some(&picker.filter),
            Mode::Searching => Some(&self.search),
            Mode::Rewording(field) => Some(field),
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
