//! Changing the tree in place.

use parlor_core::{
    Changed, Handle, Result, Text,
    history::{Redo, Reversed, Undo},
    twenty::{Remove, Reword},
};

use super::{
    browser::{Browser, Mode},
    past::Past,
};
use crate::{app::Context, paint::capitalised, widgets::Field};

pub(super) fn changes(reversed: Vec<Reversed>) -> Vec<Changed> {
    reversed.into_iter().map(|it| it.change).collect()
}

impl Browser {
    pub(super) fn start_rewording(&mut self) {
        if let Some(node) = self.branches.node() {
            self.mode = Mode::Rewording(Field::holding(&node.text));
        }
    }

    pub(super) fn reword(&mut self, text: &str, cx: &mut Context) {
        let Some(node) = self.selected_id() else { return };
        let tree = self.tree.clone();
        let text = Text::new(text);
        self.change(cx, "u undoes it", |engine| {
            Ok(vec![engine.call(Reword { tree, node, text: text?, all: false })?])
        });
    }

    pub(super) fn remove(&mut self, cx: &mut Context) {
        let Some(node) = self.selected_id() else { return };
        let tree = self.tree.clone();
        self.change(cx, "u undoes it", |engine| Ok(vec![engine.call(Remove { tree, node })?]));
    }

    pub(super) fn undo(&mut self, cx: &mut Context) {
        let undo = Undo { tree: Some(self.tree.clone()), ..Undo::default() };
        self.change(cx, "U redoes it", |engine| engine.call(undo).map(changes));
    }

    pub(super) fn redo(&mut self, cx: &mut Context) {
        let redo = Redo { seq: None, tree: Some(self.tree.clone()) };
        self.change(cx, "u undoes it", |engine| engine.call(redo).map(changes));
    }

    fn selected_id(&self) -> Option<String> {
        self.branches.node().map(|node| format!("#{}", node.node))
    }

    /// Makes a change, shows the tree as it then is, and says how to take the change back.
    pub(super) fn change(
        &self,
        cx: &mut Context,
        way_back: &'static str,
        make: impl FnOnce(&Handle) -> Result<Vec<Changed>> + Send + 'static,
    ) {
        let tree = self.tree.clone();
        let work = move |engine: &Handle| Ok((make(engine)?, Past::read(engine, &tree)?));
        cx.run(work, move |browser: &mut Self, (changes, (past, outline)), cx| {
            browser.past = past;
            browser.mode = Mode::Browsing;
            browser.show(browser.past.timeline.end as usize, outline);
            if let Some(change) = changes.first() {
                cx.tell(format!("{} ({way_back})", capitalised(&change.summary)));
            }
        });
    }
}
