//! The choice of a tree, a mode and a player, before the first round.

use parlor_core::{
    GameKind, Handle, Listing, Name, Result,
    history::{GameInfo, Games},
    twenty::{List, Mode, Settings, TreeSummary, UsualSettings, opening},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Margin, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::screen;
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, centred, fit, many, padded, theme, wrap},
    screens::{ask, players, tree, trees},
    widgets::{Button, Buttons},
};

const START: [Button; 1] = [Button { key: 's', label: "Start", colour: theme::GOOD }];
const CHOICE_ROWS: u16 = 17;
/// The least room in which the lists of trees and rounds are worth showing.
const LIST_ROWS: u16 = 7;
const LISTED_ROUNDS: usize = 25;

struct Lobby {
    tree: Name,
    mode: Mode,
    lists: Lists,
    start: Buttons,
}

struct Lists {
    trees: Listing<TreeSummary>,
    /// Oldest first.
    rounds: Vec<GameInfo>,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the trees", |engine| {
        let Settings { tree, mode } = engine.call(UsualSettings::default())?;
        Ok(Lobby { tree, mode, lists: Lists::read(engine)?, start: Buttons::default() })
    });
}

impl Lists {
    fn read(engine: &Handle) -> Result<Self> {
        let rounds =
            Games { kind: Some(GameKind::Twenty), newest: Some(LISTED_ROUNDS), ..Games::default() };
        Ok(Self { trees: engine.call(List)?, rounds: engine.call(rounds)?.items })
    }
}

impl Lobby {
    fn choose(&mut self, summary: TreeSummary, _: &mut Context) {
        self.tree = summary.tree;
        self.mode = summary.mode;
    }

    fn draw_choices(&self, canvas: &mut Canvas, area: Rect) {
        let inside = centred(canvas.focused_panel(area, "A new round"), 66, CHOICE_ROWS - 2);
        let rows = [Length(2), Length(1), Length(2), Length(1), Length(Buttons::HEIGHT)];
        let [greeting, tree, mode, player, start] =
            inside.layout(&Layout::vertical(rows).margin(1).spacing(1));
        let summary = self.lists.trees.items.iter().find(|it| it.tree == self.tree);
        let words = summary.map(|it| opening(&it.about)).unwrap_or_default();
        canvas.lines(
            greeting,
            wrap(&words, greeting.width).into_iter().map(|it| it.bold().centered()),
        );

        let size = summary.map(|it| many(it.things, "thing")).unwrap_or_default();
        let name = fit(&self.tree, 30).fg(theme::VIOLET).bold();
        draw_choice(canvas, tree, 't', "Tree", [name, format!("  {size}").fg(theme::MUTED)]);

        let option = |mode: Mode| match mode == self.mode {
            true => format!("● {mode}   ").fg(theme::VIOLET).bold(),
            false => format!("○ {mode}   ").fg(theme::MUTED),
        };
        let meaning = match self.mode {
            Mode::Classic => "Yes or no, down the tree, to one guess.",
            Mode::Forgiving => "Five answers, three guesses, room for slips.",
        };
        let value =
            draw_choice(canvas, mode, 'm', "Mode", [Mode::Forgiving, Mode::Classic].map(option));
        canvas.line(Rect { y: value.y + 1, ..value }, theme::aside(meaning));

        let name = match canvas.player() {
            Some(name) => fit(name, 30).fg(theme::VIOLET).bold(),
            None => "not named".fg(theme::MUTED),
        };
        draw_choice(canvas, player, 'p', "Player", [name]);
        self.start.draw(canvas, start, &START);
    }

    fn draw_lists(&self, canvas: &mut Canvas, area: Rect) {
        let [trees, rounds] = area.layout(&Layout::horizontal([Fill(1); 2]));
        let trees = canvas.panel(trees, "Trees");
        for (index, (row, it)) in trees.rows().zip(&self.lists.trees.items).enumerate() {
            let mark = if it.tree == self.tree { "● " } else { "○ " };
            let name = (mark.to_owned() + &padded(&it.tree, 14)).fg(theme::VIOLET);
            let size = format!("{:>14}  ", many(it.things, "thing")).fg(theme::MUTED);
            canvas.line(row, vec![name, size, it.about.as_str().into()]);
            canvas.hotspot(row, Input::Pick(index));
        }
        let rounds = canvas.panel(rounds, "Recent rounds");
        if self.lists.rounds.is_empty() {
            canvas.line(rounds, theme::aside("None yet."));
        }
        let line = |info: &GameInfo| {
            Line::from_iter([
                padded(info.player.as_deref().unwrap_or(&info.game.to_string()), 11).fg(theme::LIT),
                padded(&info.headline(), 40).into(),
                info.setting.clone().fg(theme::MUTED),
            ])
        };
        canvas.lines(rounds, self.lists.rounds.iter().rev().map(line));
    }
}

/// Draws a setting that `key` or a click changes, and returns the room of its value.
fn draw_choice<'a>(
    canvas: &mut Canvas,
    area: Rect,
    key: char,
    label: &str,
    value: impl IntoIterator<Item = Span<'a>>,
) -> Rect {
    let area = area.inner(Margin::new(2, 0));
    let [name, place] = area.layout(&Layout::horizontal([Length(11), Fill(1)]));
    canvas.line(name, vec![theme::key(key.to_string()), format!("  {label}").into()]);
    canvas.line(place, Line::from_iter(value));
    canvas.hotspot(area, Input::Key(KeyCode::Char(key)));
    place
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
        vec![
            ("enter", "start"),
            ("a", "you ask"),
            ("t", "tree"),
            ("m", "mode"),
            ("p", "player"),
            ("b", "browse the tree"),
        ]
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let area = centred(canvas.damage(area, &self.lists.trees.damage), 160, 44);
        if area.height < CHOICE_ROWS + LIST_ROWS {
            return self.draw_choices(canvas, centred(area, 72, CHOICE_ROWS));
        }
        let [choices, lists] =
            area.layout(&Layout::vertical([Min(CHOICE_ROWS), Max(area.height / 2 - 2)]));
        self.draw_choices(canvas, choices);
        self.draw_lists(canvas, lists);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        match (&input, input.key()) {
            (&Input::Pick(row), _) => {
                if let Some(summary) = self.lists.trees.items.get(row) {
                    self.choose(summary.clone(), cx);
                }
            }
            (_, KeyCode::Char('t')) => trees::choose(cx, self.tree.clone(), Self::choose),
            (_, KeyCode::Char('m') | KeyCode::Left | KeyCode::Right | KeyCode::Tab) => {
                self.mode =
                    if self.mode == Mode::Classic { Mode::Forgiving } else { Mode::Classic };
            }
            (_, KeyCode::Char('a')) => ask::open(cx, Some(self.tree.clone())),
            (_, KeyCode::Char('p')) => players::open(cx),
            (_, KeyCode::Char('b')) => tree::open(cx, Some(self.tree.clone())),
            _ if self.start.handle(&input, &START).is_some() => {
                screen::open(cx, self.tree.clone(), self.mode);
            }
            _ => {}
        }
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.run(Lists::read, |lobby: &mut Self, lists, _| lobby.lists = lists);
    }
}
