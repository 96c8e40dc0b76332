//! Twenty Questions: the choice of a tree and a mode, before the first round.

mod dialog;
mod replies;
mod round;

use parlor_core::{
    Listing, Name, counted,
    twenty::{LastTree, List, Mode, TreeSummary},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Margin, Rect},
    style::Stylize,
    text::Line,
};

use super::tree;
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, centred, fit, grouped, theme, wrap},
    widgets::{Button, Buttons, Field, Picker},
};

pub(super) use replies::Replies;

const START: [Button; 1] = [Button { key: 's', label: "Start", colour: theme::GOOD }];

struct Lobby {
    tree: Name,
    mode: Mode,
    trees: Listing<TreeSummary>,
    picker: Option<Picker<Name>>,
    start: Buttons,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the trees", |engine| {
        let (tree, trees) = (engine.call(LastTree)?, engine.call(List)?);
        Ok(Lobby { tree, mode: Mode::default(), trees, picker: None, start: Buttons::default() })
    });
}

pub(super) fn tree_picker(trees: &[TreeSummary]) -> Picker<Name> {
    let choice = |it: &TreeSummary| (it.tree.clone(), it.tree.to_string(), things(it.things));
    Picker::new("Which tree?", trees.iter().map(choice))
}

pub(super) fn things(count: usize) -> String {
    counted(grouped(count as u64), "thing")
}

impl Screen for Lobby {
    fn title(&self) -> String {
        "Twenty Questions".into()
    }

    fn about(&self) -> &'static str {
        "A tree holds what parlor knows about one subject. A classic round walks it with yes and \
         no. A forgiving round weighs all that parlor was ever told, takes unsure answers, survives \
         wrong ones and shows what it suspects. Either way, parlor learns what it fails to guess."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.picker {
            Some(_) => Picker::<Name>::HINTS.into(),
            None => {
                vec![("enter", "start"), ("t", "tree"), ("m", "mode"), ("b", "browse the tree")]
            }
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let area = canvas.damage(area, &self.trees.damage);
        let inside = canvas.focused_panel(centred(area, 72, 15), "A new round");
        let rows = [Length(2), Length(1), Length(2), Length(Buttons::HEIGHT)];
        let [opening, tree, mode, start] =
            inside.layout(&Layout::vertical(rows).margin(1).spacing(1));
        canvas.lines(
            opening,
            wrap("Think of something, and I will try to guess it in twenty turns.", opening.width)
                .into_iter()
                .map(|it| it.bold().centered()),
        );

        let size =
            self.trees.items.iter().find(|it| it.tree == self.tree).map(|it| things(it.things));
        let size = format!("  {}", size.unwrap_or_default()).fg(theme::MUTED);
        let name = fit(&self.tree, 30).fg(theme::VIOLET).bold();
        let (tree, mode) = (tree.inner(Margin::new(4, 0)), mode.inner(Margin::new(4, 0)));
        canvas.line(tree, vec![theme::key("t"), "  Tree  ".into(), name, size]);
        canvas.hotspot(tree, Input::Key(KeyCode::Char('t')));

        let option = |mode: Mode| match mode == self.mode {
            true => format!("● {mode}   ").fg(theme::VIOLET).bold(),
            false => format!("○ {mode}   ").fg(theme::MUTED),
        };
        let options =
            [theme::key("m"), "  Mode  ".into(), option(Mode::Classic), option(Mode::Forgiving)];
        let meaning = match self.mode {
            Mode::Classic => "         Yes or no, down the tree, to one guess.",
            Mode::Forgiving => "         Five answers, three guesses, room for slips.",
        };
        canvas.lines(mode, [Line::from_iter(options), theme::aside(meaning)]);
        canvas.hotspot(mode, Input::Key(KeyCode::Char('m')));

        self.start.draw(canvas, start, &START);
        self.picker.iter_mut().for_each(|picker| picker.draw(canvas, area));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        if let Some(picker) = &mut self.picker {
            if let Some(tree) = picker.handle(&input) {
                (self.tree, self.picker) = (tree, None);
            }
            return;
        }
        match input.key() {
            KeyCode::Char('t') => self.picker = Some(tree_picker(&self.trees.items)),
            KeyCode::Char('m') | KeyCode::Left | KeyCode::Right | KeyCode::Tab => {
                self.mode =
                    if self.mode == Mode::Classic { Mode::Forgiving } else { Mode::Classic };
            }
            KeyCode::Char('b') => tree::open(cx, Some(self.tree.clone())),
            _ if self.start.handle(&input, &START).is_some() => {
                round::open(cx, self.tree.clone(), self.mode);
            }
            _ => {}
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        if self.picker.take().is_none() {
            cx.close();
        }
    }

    fn field(&self) -> Option<&Field> {
        self.picker.as_ref().map(|picker| &picker.filter)
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.call(List, |lobby: &mut Self, trees, _| lobby.trees = trees);
    }
}
