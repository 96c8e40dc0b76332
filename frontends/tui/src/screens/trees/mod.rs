//! Choosing a tree, and making or importing one on the way.

mod file;
mod planting;

use parlor_core::{
    Changed, Handle, Name, Result,
    twenty::{List, Source, TreeSummary, formats::Side},
};
use ratatui::layout::Rect;

use self::planting::Planting;
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, many},
    widgets::{Field, Form, Picker, Question},
};

/// What the screen `S` does with the chosen tree.
type Receiver<S> = fn(&mut S, TreeSummary, &mut Context);

struct Trees<S> {
    receiver: Receiver<S>,
    picker: Picker<Choice>,
    errand: Option<Errand>,
    /// Which of a file's branches means yes, while that is being asked.
    side: Option<Question>,
    /// What was passed over in the file.
    notes: Vec<String>,
}

#[derive(Clone)]
enum Choice {
    Tree(TreeSummary),
    Make,
    Import,
}

/// What stands in the list's place.
enum Errand {
    Making(Form),
    Importing(Form),
}

pub(super) fn choose<S: Screen>(cx: &mut Context, current: Name, receiver: Receiver<S>) {
    cx.open("Reading the trees", move |engine| {
        let trees = engine.call(List)?.items;
        let row = trees.iter().position(|it| it.tree == current).unwrap_or_default();
        let tree = |it: &TreeSummary| {
            (Choice::Tree(it.clone()), it.tree.to_string(), many(it.things, "thing"))
        };
        let errands = [(Choice::Make, "+ Make a new tree"), (Choice::Import, "+ Import a file")];
        let errands = errands.map(|(choice, label)| (choice, label.into(), String::new()));
        let mut picker = Picker::new("Which tree?", trees.iter().map(tree).chain(errands));
        picker.select(row);
        Ok(Trees { receiver, picker, errand: None, side: None, notes: Vec::new() })
    });
}

impl<S: Screen> Trees<S> {
    fn answer(&self, tree: TreeSummary, cx: &mut Context) {
        let receiver = self.receiver;
        cx.answer(move |screen, cx| receiver(screen, tree, cx));
    }

    fn read_file(&mut self, yes: Option<Side>, cx: &mut Context) {
        let Some(path) = self.form().map(|form| form.fields[0].path()) else { return };
        self.side = None;
        let read = move |_: &Handle| file::read(&path, yes);
        cx.load("Reading the file", read, |this: &mut Self, contents, cx| match contents {
            Some((source, notes)) => {
                this.notes = notes.iter().map(ToString::to_string).collect();
                this.use_source(source, cx);
            }
            None => this.side = Some(file::which_side()),
        });
    }

    fn use_source(&mut self, source: Source, cx: &mut Context) {
        if let Some(Errand::Importing(form)) = &self.errand {
            Self::plant(Planting::from_file(form, source), cx);
        }
    }

    fn form(&self) -> Option<&Form> {
        match self.errand.as_ref()? {
            Errand::Making(form) | Errand::Importing(form) => Some(form),
        }
    }

    fn plant(planting: Result<Planting>, cx: &mut Context) {
        match planting {
            Ok(it) => Self::change(cx, it.tree.clone(), |engine| it.commit(engine)),
            Err(error) => cx.warn(error),
        }
    }

    /// Changes a tree, and chooses it.
    fn change(
        cx: &mut Context,
        tree: Name,
        make: impl FnOnce(&Handle) -> Result<Changed> + Send + 'static,
    ) {
        let work = |engine: &Handle| Ok((make(engine)?, engine.call(List)?.items));
        cx.run(work, move |this: &mut Self, (changed, trees), cx| {
            if let Some(summary) = trees.into_iter().find(|it| it.tree == tree) {
                this.answer(summary, cx);
            }
            this.notes.insert(0, format!("{tree}: {}", changed.summary));
            cx.tell(this.notes.join("; "));
        });
    }
}

impl<S: Screen> Screen for Trees<S> {
    fn title(&self) -> String {
        String::new()
    }

    fn about(&self) -> &'static str {
        "A tree holds what parlor knows about one subject. A new one starts with a single thing, \
         and grows with every round that you win. A file may hold a tree, or a table of answers."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.errand {
            _ if self.side.is_some() => vec![("l", "left"), ("r", "right")],
            None => Picker::<Name>::HINTS.into(),
            Some(Errand::Making(_) | Errand::Importing(_)) => Form::HINTS.into(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        match &mut self.errand {
            None => self.picker.draw(canvas, area),
            Some(Errand::Making(form) | Errand::Importing(form)) => form.draw(canvas, area),
        }
        self.side.iter_mut().for_each(|question| question.draw(canvas, area));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        if let Some(question) = &mut self.side {
            return question
                .handle(&input)
                .map_or((), |key| self.read_file(Some(file::side_of(key)), cx));
        }
        match &mut self.errand {
            None => match self.picker.handle(&input) {
                Some(Choice::Tree(tree)) => self.answer(tree, cx),
                Some(Choice::Make) => self.errand = Some(Errand::Making(planting::new_form())),
                Some(Choice::Import) => {
                    self.errand = Some(Errand::Importing(planting::file_form()))
                }
                None => {}
            },
            Some(Errand::Making(form)) => {
                if form.handle(&input) {
                    Self::plant(Planting::new(form), cx);
                }
            }
            Some(Errand::Importing(form)) => {
                if form.handle(&input) {
                    self.read_file(None, cx);
                }
            }
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        self.notes.clear();
        if self.side.take().is_none() && self.errand.take().is_none() {
            cx.close();
        }
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn field(&self) -> Option<&Field> {
        match &self.errand {
            None => Some(&self.picker.filter),
            Some(_) => self.form().filter(|_| self.side.is_none()).map(Form::focused),
        }
    }
}
