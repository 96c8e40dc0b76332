//! The menu, with recent games and best scores.

use parlor_core::{
    GameId, GameKind, Handle, Result,
    history::{GameInfo, Games},
    snake::{Score, Scores},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
    style::{Color, Stylize},
    text::Line,
};

use super::{act_on_game, game_hints, games, languages, log, replay, scores, snake, tree, twenty};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, centred, theme},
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
    name: &'static str,
    blurb: &'static str,
    colour: Color,
    open: fn(&mut Context),
}

const fn item(
    name: &'static str,
    blurb: &'static str,
    colour: Color,
    open: fn(&mut Context),
) -> Item {
    Item { name, blurb, colour, open }
}

const MENU: [Item; 8] = [
    item(
        "Twenty Questions",
        "Think of something. I guess it, or learn it.",
        theme::VIOLET,
        twenty::open,
    ),
    item("Snake", "Eat, grow, and race your own ghost.", theme::GOOD, snake::open_classic),
    item("Languages", "Type anything, and I name its language.", theme::LIT, languages::open),
    item("Watch the autopilot", "It fills the whole board in a minute.", theme::GOOD, |cx| {
        replay::watch(cx, None, None);
    }),
    item("History", "Replay any game, move by move.", Color::Reset, games::open),
    item("Tree browser", "See what I know, and who taught me.", Color::Reset, |cx| {
        tree::open(cx, None)
    }),
    item("High scores", "The best games of Snake.", Color::Reset, scores::open),
    item("Event log", "Everything that happens, as it happens.", Color::Reset, log::open),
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
    damage: Option<String>,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the log", |engine| {
        Ok(Home { records: Records::read(engine)?, cursor: List::default(), room: 0 })
    });
}

impl Records {
    fn read(engine: &Handle) -> Result<Self> {
        let mut games = engine.call(Games { kind: None, newest: Some(LISTED) })?;
        let scores = engine.call(Scores { top: Some(1) })?;
        games.items.reverse();
        let damage = games.damage.into_iter().chain(scores.damage).next();
        Ok(Self { recent: games.items, best: scores.items, damage })
    }
}

impl Home {
    /// The games that the cursor can reach below the menu.
    fn games(&self) -> impl Iterator<Item = GameId> {
        let recent = self.records.recent.iter().map(|info| info.game).take(self.room);
        recent.chain(self.records.best.iter().map(|score| score.game).take(self.room))
    }

    fn selected_game(&self) -> Option<GameId> {
        self.games().nth(self.cursor.selected.checked_sub(MENU.len())?)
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

    fn draw_records(&mut self, canvas: &mut Canvas, area: Rect) {
        let [left, right] = area.layout(&Layout::horizontal([Fill(4), Fill(3)]).spacing(1));
        let (left, right) =
            (canvas.panel(left, "Recent games"), canvas.panel(right, "Best scores"));
        self.room = left.height.into();
        let Records { recent, best, .. } = &self.records;
        if recent.is_empty() {
            canvas.line(left, theme::aside("None yet. Every game is kept."));
        }
        if best.is_empty() {
            canvas.line(right, theme::aside("Press 2 to set the first."));
        }
        let game = |info: &GameInfo| {
            let name = format!("{:<9} ", info.game).fg(theme::of_game(info.kind));
            Line::from_iter([name, info.result.clone().into()])
        };
        self.draw_rows(canvas, left, MENU.len(), recent.iter().map(game).collect());
        let score = |score: &Score| {
            let apples = format!("{:>4}  ", score.summary.score);
            let apples = apples.fg(theme::of_game(GameKind::Snake)).bold();
            Line::from_iter([apples, score.league.to_string().into()])
        };
        let first = MENU.len() + recent.len().min(self.room);
        self.draw_rows(canvas, right, first, best.iter().map(score).collect());
    }
}

impl Screen for Home {
    fn title(&self) -> String {
        String::new()
    }

    fn about(&self) -> &'static str {
        "Three games that forget nothing. Every answer, lesson and move goes into one log, so any \
         game can be replayed, raced or sent to a friend. Press a number, or click a line."
    }

    fn hints(&self) -> Vec<Hint> {
        match self.selected_game() {
            None => vec![("↑↓", "move"), ("enter", "open"), ("1-8", "open at once")],
            game => [vec![("↑↓", "move")], game_hints(game)].concat(),
        }
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let listed = self.records.recent.len().max(self.records.best.len()).clamp(4, LISTED) as u16;
        let area = centred(area, (area.width - 2).min(100), 5 + 10 + listed + 2);
        let banner_rows = if area.height >= 20 { 5 } else { 1 };
        let [banner, menu, records] =
            area.layout(&Layout::vertical([Length(banner_rows), Length(10), Fill(1)]));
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

        let item = |(number, item): (u8, &Item)| {
            Line::from_iter([
                theme::key(format!("{number}  ")),
                format!("{:<22}", item.name).fg(item.colour).bold(),
                item.blurb.fg(theme::MUTED),
            ])
        };
        let menu = canvas.panel(menu, "");
        self.draw_rows(canvas, menu, 0, (1..).zip(&MENU).map(item).collect());
        self.draw_records(canvas, records);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        if let KeyCode::Char(digit @ '1'..='8') = input.key() {
            return self.handle(Input::Pick(usize::from(digit as u8 - b'1')), cx);
        }
        let rows = MENU.len() + self.games().count();
        self.cursor.handle(&input, rows);
        let is_chosen = self.cursor.is_chosen_by(&input);
        match MENU.get(self.cursor.selected) {
            Some(item) if is_chosen => (item.open)(cx),
            _ => _ = act_on_game(self.selected_game(), is_chosen, &input, cx),
        }
    }

    /// Home is as far back as Esc goes, so pressing it once too often does not quit.
    fn escape(&mut self, _: &mut Context) {
        self.cursor.selected = 0;
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.peek(Records::read, |home: &mut Self, records, _| home.records = records);
    }
}
