//! The picker as a screen, drawn over the one that wants a tree.

use parlor_core::Name;
use ratatui::layout::Rect;

use super::errands::{Popup, Receiver, Trees};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::Canvas,
    widgets::{Field, Form, Picker},
};

pub(in crate::screens) fn choose<S: Screen>(
    cx: &mut Context,
    current: Name,
    receiver: Receiver<S>,
) {
    cx.open("Reading the trees", move |engine| Trees::load(engine, current, receiver));
}

impl<S: Screen> Screen for Trees<S> {
    fn title(&self) -> String {
        String::new()
    }

    fn about(&self) -> &'static str {
        "A tree holds what parlor knows about one subject. A new one starts with a single thing, \
         and grows with every round that you win. A file may hold a tree, or a table of answers. \
         A merge asks for the answers that it lacks, and changes nothing until it has them all."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.popups.last() {
            Some(Popup::List(_) | Popup::Doubt(_)) | None => Picker::<Name>::HINTS.into(),
            Some(Popup::NewTree(_) | Popup::File(..)) => Form::HINTS.into(),
            Some(Popup::Answer(_)) => vec![("y", "yes"), ("n", "no"), ("d", "don't know")],
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        match self.popups.last_mut() {
            Some(Popup::List(picker)) => picker.draw(canvas, area),
            Some(Popup::NewTree(form) | Popup::File(form, _)) => form.draw(canvas, area),
            Some(Popup::Doubt(picker)) => picker.draw(canvas, area),
            Some(Popup::Answer(asking)) => asking.draw(canvas, area),
            None => {}
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        self.act(&input, cx);
    }

    fn escape(&mut self, cx: &mut Context) {
        self.notes.clear();
        if let Some(Popup::Answer(_)) = self.popups.pop() {
            cx.tell("Nothing was merged.");
        }
        if self.popups.is_empty() {
            cx.close();
        }
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn field(&self) -> Option<&Field> {
        match self.popups.last()? {
            Popup::List(picker) => Some(&picker.filter),
            Popup::NewTree(form) | Popup::File(form, _) => Some(form.focused()),
            Popup::Doubt(picker) => Some(&picker.filter),
            Popup::Answer(_) => None,
        }
    }
}
