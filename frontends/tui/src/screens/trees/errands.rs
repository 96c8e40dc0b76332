//! The picker's pop-ups, and what each of them leads to.

use parlor_core::{
    Changed, Handle, Name, Result,
    twenty::{List, Merge, Merging, Other, Source, TreeSummary},
};

use super::{
    file,
    merging::Asking,
    planting::{self, Planting},
};
use crate::{
    app::{Context, Input, Screen},
    paint::{fit, many},
    widgets::{Attempt, Form, Picker},
};

/// What the screen `S` does with the chosen tree.
pub(super) type Receiver<S> = fn(&mut S, TreeSummary, &mut Context);

pub(super) struct Trees<S> {
    receiver: Receiver<S>,
    /// The tree of the screen beneath, into which others are merged.
    current: Name,
    trees: Vec<TreeSummary>,
    /// The last is shown, and Esc goes back to the one before.
    pub popups: Vec<Popup>,
    /// How a file was read.
    pub notes: Vec<String>,
}

pub(super) enum Popup {
    List(Picker<Choice>),
    NewTree(Form),
    /// Its first field is the path.
    File(Form, Purpose),
    /// The ways to read a file that leaves a doubt.
    Doubt(Picker<Vec<parlor_core::Choice>>),
    Answer(Box<Asking>),
}

#[derive(Clone, Copy)]
pub(super) enum Purpose {
    Import,
    Merge,
}

#[derive(Clone)]
pub(super) enum Choice {
    Tree(TreeSummary),
    Make,
    File(Purpose),
    Merge,
    MergeFrom(Name),
}

fn row(choice: Choice, tree: &TreeSummary) -> (Choice, String, String) {
    (choice, tree.tree.to_string(), many(tree.things, "thing"))
}

fn errand(choice: Choice, label: &str) -> (Choice, String, String) {
    (choice, format!("+ {label}"), String::new())
}

impl<S: Screen> Trees<S> {
    pub(super) fn load(engine: &Handle, current: Name, receiver: Receiver<S>) -> Result<Self> {
        let trees = engine.call(List)?.items;
        let errands = [
            errand(Choice::Make, "Make a new tree"),
            errand(Choice::File(Purpose::Import), "Import a file"),
            errand(Choice::Merge, &format!("Merge into {}", fit(&current, 16))),
        ];
        let rows = trees.iter().map(|it| row(Choice::Tree(it.clone()), it));
        let mut picker = Picker::new("Which tree?", rows.chain(errands));
        picker.select(trees.iter().position(|it| it.tree == current).unwrap_or_default());
        Ok(Self { receiver, current, trees, popups: vec![Popup::List(picker)], notes: Vec::new() })
    }

    pub(super) fn act(&mut self, input: &Input, cx: &mut Context) {
        match self.popups.last_mut() {
            Some(Popup::List(picker)) => picker.handle(input).map_or((), |it| self.take(it, cx)),
            Some(Popup::NewTree(form)) => {
                let is_filled_in = form.handle(input);
                if is_filled_in {
                    Self::plant(Planting::new(form), cx);
                }
            }
            Some(Popup::File(form, _)) => {
                let is_filled_in = form.handle(input);
                if is_filled_in {
                    self.read_file(Vec::new(), cx);
                }
            }
            Some(Popup::Doubt(picker)) => {
                if let Some(choices) = picker.handle(input) {
                    self.popups.pop();
                    self.read_file(choices, cx);
                }
            }
            Some(Popup::Answer(asking)) => {
                asking.handle(input).map_or((), |it| Self::merge(it, cx))
            }
            None => {}
        }
    }

    fn take(&mut self, choice: Choice, cx: &mut Context) {
        let popup = match choice {
            Choice::Tree(tree) => return self.answer(tree, cx),
            Choice::MergeFrom(tree) => return self.start_merge(Other::Tree(tree), cx),
            Choice::Make => Popup::NewTree(planting::new_form()),
            Choice::File(Purpose::Import) => Popup::File(planting::file_form(), Purpose::Import),
            Choice::File(Purpose::Merge) => {
                let note = "Its things join the tree, as one change that can be undone.";
                Popup::File(Form::new("Merge a file", note, &[file::BLANK]), Purpose::Merge)
            }
            Choice::Merge => {
                let others = self.trees.iter().filter(|it| it.tree != self.current);
                let rows = others.map(|it| row(Choice::MergeFrom(it.tree.clone()), it));
                let rows = rows.chain([errand(Choice::File(Purpose::Merge), "A file")]);
                Popup::List(Picker::new(format!("Merge what into {}?", self.current), rows))
            }
        };
        self.popups.push(popup);
    }

    fn answer(&self, tree: TreeSummary, cx: &mut Context) {
        let receiver = self.receiver;
        cx.answer(move |screen, cx| receiver(screen, tree, cx));
    }

    fn read_file(&self, choices: Vec<parlor_core::Choice>, cx: &mut Context) {
        let Some(Popup::File(form, _)) = self.popups.last() else { return };
        let path = form.fields[0].path();
        let read = move |_: &Handle| file::read(&path, choices);
        cx.load("Reading the file", read, |this: &mut Self, contents, cx| match contents {
            Attempt::Read(file) => {
                this.notes = vec![file.reading];
                this.use_file(file.source, cx);
            }
            Attempt::Doubt(cause, picker) => {
                cx.tell(cause);
                this.popups.push(Popup::Doubt(picker));
            }
        });
    }

    fn use_file(&self, source: Source, cx: &mut Context) {
        match self.popups.last() {
            Some(Popup::File(form, Purpose::Import)) => {
                Self::plant(Planting::from_file(form, source), cx)
            }
            _ => self.start_merge(Other::Source(source), cx),
        }
    }

    fn plant(planting: Result<Planting>, cx: &mut Context) {
        cx.run(|engine| planting?.commit(engine), Self::finish);
    }

    fn start_merge(&self, other: Other, cx: &mut Context) {
        Self::merge(Merge { tree: self.current.clone(), other, answers: Vec::new() }, cx);
    }

    fn merge(merge: Merge, cx: &mut Context) {
        cx.call(merge.clone(), |this: &mut Self, Merging { questions, change }, cx| {
            this.popups.pop_if(|popup| matches!(popup, Popup::Answer(_)));
            this.popups.extend(Asking::new(merge, questions).map(Box::new).map(Popup::Answer));
            change.into_iter().for_each(|changed| this.finish(changed, cx));
        });
    }

    /// Chooses the tree that has just been changed, and says what was done to it.
    fn finish(&mut self, changed: Changed, cx: &mut Context) {
        cx.call(List, move |this: &mut Self, trees, cx| {
            if let Some(it) =
                trees.items.into_iter().find(|it| Some(&it.tree) == changed.stream.name())
            {
                this.notes.insert(0, format!("{}: {}", it.tree, changed.summary));
                this.answer(it, cx);
                cx.tell(this.notes.join("; "));
            }
        });
    }
}
