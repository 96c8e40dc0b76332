//! The menu, with recent games and best scores.

use parlor_core::{
    GameKind, Handle, Result,
    history::{GameInfo, Games},
    snake::{Score, Scores},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
    style::{Color, Stylize},
    text::Line,
};

use super::{
    ask,
    games::{GAMES, Selected},
    history, log, players, scores, snake, tree,
    twenty::{self, Unfinished},
};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, centred, fit, padded, theme},
    widgets::List,
};

/// As many games as a large terminal shows in each list.
const LISTED: usize = 12;

/// Each letter's three rows, in the colours of the snake.
const BANNER: [(Color, [&str; 3]); 6] = [
    (theme::BAD, ["█▀▀▄", "█▄▄▀", "█   "]),
    (theme::GOOD, ["▄▀▀▄", "█▄▄█", "█  █"]),
    (theme::ACCENT, ["█▀▀▄", "█▄▄▀", "█ ▀▄"]),
    (Color::Reset, ["█   ", "█   ", "█▄▄▄"]),
    (theme::GOOD, ["▄▀▀▄", "█  █", "▀▄▄▀"]),
    (theme::ACCENT, ["█▀▀▄", "█▄▄▀", "█ ▀▄"]),
];

struct Item {
    /// Opens it at once.
    key: Option<char>,
    name: &'static str,
    blurb: String,
    colour: Color,
    open: Box<dyn Fn(&mut Context)>,
}

type Open = fn(&mut Context);

/// What is on the menu after the games.
const PLACES: [(&str, &str, Open); 5] = [
    ("Watch the autopilot", "It fills the whole board in a minute.", |cx| {
        snake::watch(cx, None, None)
    }),
    ("History", "Replay any game, move by move.", history::open),
    ("Tree browser", "See what I know, and who taught me.", |cx| tree::open(cx, None)),
    ("High scores", "The best games of Snake.", scores::open),
    ("Event log", "Everything that happens, as it happens.", log::open),
];

struct Home {
    records: Records,
    /// One cursor runs through the menu, the recent games and the scores.
    cursor: List,
    /// How many recent games and scores the last frame had room for.
    room: usize,
}

struct Records {
    /// Newest first.
    recent: Vec<GameInfo>,
    /// The best of each league.
    best: Vec<Score>,
    unfinished: Option<Unfinished>,
    damage: Option<String>,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the log", |engine| {
        Ok(Home { records: Records::read(engine)?, cursor: List::default(), room: 0 })
    });
}

impl Records {
    fn read(engine: &Handle) -> Result<Self> {
        let mut games = engine.call(Games { newest: Some(LISTED), ..Games::default() })?;
        let scores = engine.call(Scores { top: Some(1) })?;
        games.items.reverse();
        let unfinished = Unfinished::among(engine, &games.items);
        let damage = games.damage.into_iter().chain(scores.damage).next();
        Ok(Self { recent: games.items, best: scores.items, unfinished, damage })
    }
}

impl Home {
    fn menu(&self) -> Vec<Item> {
        let item = |name, blurb: &str, colour, open: fn(&mut Context)| Item {
            key: None,
            name,
            blurb: blurb.into(),
            colour,
            open: Box::new(open),
        };
        let games = GAMES
            .iter()
            .map(|it| item(it.kind.title(), it.blurb, theme::of_game(it.kind), it.play));
        let places = PLACES.map(|(name, blurb, open)| item(name, blurb, Color::Reset, open));
        let numbered = |(item, number)| Item { key: char::from_digit(number, 10), ..item };
        let mut menu = Vec::from_iter(games.chain(places).zip(1..).map(numbered));
        let asking = item(ask::GAME.kind.title(), ask::GAME.blurb, theme::LIT, ask::GAME.play);
        menu.insert(1, Item { key: Some('a'), ..asking });
        let web =
            item("Open in a browser", "Leave the terminal, and play there.", Color::Reset, |cx| {
                cx.hand_over("web");
            });
        menu.push(Item { key: Some('w'), ..web });
        menu.extend(self.records.unfinished.as_ref().map(|&Unfinished { game, ref summary }| {
            Item {
                key: Some('c'),
                name: "Carry on",
                blurb: summary.clone(),
                colour: theme::LIT,
                open: Box::new(move |cx| twenty::resume(cx, game)),
            }
        }));
        menu
    }

    /// The games that the cursor can reach below the menu.
    fn games(&self) -> impl Iterator<Item = Selected> {
        let recent = self.records.recent.iter().map(Selected::of).take(self.room);
        let best = self.records.best.iter().map(|score| Selected::finished(score.game));
        recent.chain(best.take(self.room))
    }

    fn selected_game(&self) -> Option<Selected> {
        self.games().nth(self.cursor.selected.checked_sub(self.menu().len())?)
    }

    /// Draws lines that the cursor reaches from position `first` on.
    fn draw_rows(&self, canvas: &mut Canvas, area: Rect, first: usize, lines: Vec<Line>) {
        for ((index, row), line) in (first..).zip(area.rows()).zip(lines) {
            canvas.line(row, line);
            canvas.hotspot(row, Input::Pick(index));
            if index == self.cursor.selected {
                List::highlight(canvas, row);
            }
        }
    }

    fn draw_records(&mut self, canvas: &mut Canvas, area: Rect, first: usize) {
        let [left, right] = area.layout(&Layout::horizontal([Fill(4), Fill(3)]).spacing(1));
        let left = canvas.panel(left, "Recent games");
        let right = canvas.panel(right, "Best scores");
        self.room = left.height.into();
        let Records { recent, best, .. } = &self.records;
        if recent.is_empty() {
            canvas.line(left, theme::aside("None yet. Every game is kept."));
        }
        if best.is_empty() {
            canvas.line(right, theme::aside("Press 2 to set the first."));
        }
        let game = |info: &GameInfo| {
            let name = match &info.player {
                Some(player) if left.width < 50 => padded(player, 9) + " ",
                Some(player) => format!("{:<9} {} ", info.game, padded(player, 9)),
                None => format!("{:<9} ", info.game),
            };
            let name = name.fg(theme::of_game(info.kind));
            Line::from_iter([name, info.headline().into()])
        };
        self.draw_rows(canvas, left, first, recent.iter().map(game).collect());
        let score = |score: &Score| {
            let apples = format!("{:>4}  ", score.summary.score);
            let apples = apples.fg(theme::of_game(GameKind::Snake)).bold();
            let by = score.player.as_ref().map(|name| fit(name, 9) + " ").unwrap_or_default();
            Line::from_iter([apples, by.bold(), score.league.to_string().into()])
        };
        let first = first + recent.len().min(self.room);
        self.draw_rows(canvas, right, first, best.iter().map(score).collect());
    }
}

impl Screen for Home {
    fn title(&self) -> String {
        String::new()
    }

    fn about(&self) -> &'static str {
        "Three games that forget nothing. Every answer, lesson and move goes into one log, so any \
         game can be replayed, raced or sent to a friend. Press the key before a line, or click it."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.selected_game() {
            None => vec![("↑↓", "move"), ("enter", "open"), ("p", "player")],
            Some(game) => [vec![("↑↓", "move")], game.hints()].concat(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let listed = self.records.recent.len().max(self.records.best.len()).clamp(4, LISTED) as u16;
        let items = self.menu();
        let menu_rows = items.len() as u16 + 2;
        let area = centred(area, (area.width - 2).min(100), 5 + menu_rows + listed + 2);
        let banner_rows = if area.height >= 5 + menu_rows + 5 { 5 } else { 1 };
        let [banner, menu, records] =
            area.layout(&Layout::vertical([Length(banner_rows), Length(menu_rows), Fill(1)]));
        let motto = match &self.records.damage {
            Some(damage) => Line::styled(damage.as_str(), theme::BAD),
            None => theme::aside("three games that forget nothing"),
        };
        let letters = |row: usize| {
            Line::from_iter(BANNER.map(|(colour, rows)| format!(" {}", rows[row]).fg(colour)))
        };
        let lines = [letters(0), letters(1), letters(2), Line::default(), motto];
        let skipped = if banner_rows == 1 { 4 } else { 0 };
        canvas.lines(banner, lines.into_iter().skip(skipped).map(Line::centered));

        let line = |item: &Item| {
            Line::from_iter([
                theme::key(format!("{}  ", item.key.unwrap_or(' '))),
                format!("{:<22}", item.name).fg(item.colour).bold(),
                item.blurb.clone().fg(theme::MUTED),
            ])
        };
        let title = match canvas.player() {
            Some(name) => format!("{} is playing. Someone else? Press p", fit(name, 16)),
            None => "Who is playing? Press p".into(),
        };
        canvas.hotspot(Rect { height: 1, ..menu }, Input::Key(KeyCode::Char('p')));
        let menu = canvas.panel(menu, &title);
        self.draw_rows(canvas, menu, 0, items.iter().map(line).collect());
        self.draw_records(canvas, records, items.len());
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let menu = self.menu();
        let is_chosen = self.cursor.is_chosen_by(&input);
        let has_key = |item: &Item| item.key.map(KeyCode::Char) == Some(input.key());
        if input.key() == KeyCode::Char('p') {
            return players::open(cx);
        }
        if self.selected_game().is_some_and(|game| game.act(is_chosen, &input, cx)) {
            return;
        }
        // One click is enough here, since a click on a line can only mean to open it.
        let input = menu.iter().position(has_key).map_or(input, Input::Pick);
        self.cursor.handle(&input, menu.len() + self.games().count());
        if self.cursor.is_chosen_by(&input) {
            match self.selected_game() {
                Some(selected) => cx.replay(selected.game),
                None => menu.get(self.cursor.selected).map_or((), |item| (item.open)(cx)),
            }
        }
    }

    /// Home is as far back as Esc goes, so pressing it once too often does not quit.
    fn escape(&mut self, _: &mut Context) {
        self.cursor.selected = 0;
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.peek(Records::read, |home: &mut Self, records, _| {
            let was_carrying_on =
                home.records.unfinished.is_some() && home.cursor.selected + 1 == home.menu().len();
            home.records = records;
            if was_carrying_on && home.records.unfinished.is_none() {
                home.cursor.selected = 0;
            }
        });
    }
}
