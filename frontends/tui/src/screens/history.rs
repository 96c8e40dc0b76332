//! Every game that was played, newest first, with a search by thing and player.

use parlor_core::{
    GameKind, Listing,
    history::{GameInfo, Games},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Margin, Rect},
    style::Stylize,
    text::Line,
};

use super::{games::Selected, preview::Preview};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, capitalised, many, padded, theme},
    widgets::{Field, List},
};

/// The first tab is for all games, and then each kind has one.
const TABS: usize = GameKind::ALL.len() + 1;

fn kind_of(tab: usize) -> Option<GameKind> {
    tab.checked_sub(1).map(|index| GameKind::ALL[index])
}

/// So many are read at first. The rest follow when the cursor reaches the last of them.
const FIRST_PAGE_GAMES: usize = 500;

struct History {
    tab: usize,
    search: Field,
    /// Whether the search field has the keyboard.
    is_searching: bool,
    /// Newest first.
    games: Listing<GameInfo>,
    /// How many games were asked for, if not all.
    limit: Option<usize>,
    list: List,
    preview: Preview,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the games", |engine| {
        let mut history = History {
            tab: 0,
            search: Field::default(),
            is_searching: false,
            games: Listing { items: Vec::new(), damage: Vec::new() },
            limit: Some(FIRST_PAGE_GAMES),
            list: List::default(),
            preview: Preview::default(),
        };
        history.take(engine.call(history.query())?);
        Ok(history)
    });
}

impl History {
    fn selected(&self) -> Option<&GameInfo> {
        self.games.items.get(self.list.selected)
    }

    fn has_older(&self) -> bool {
        self.limit == Some(self.games.items.len())
    }

    fn query(&self) -> Games {
        let search = Some(self.search.text().to_owned());
        Games { kind: kind_of(self.tab), search, newest: self.limit, ..Games::default() }
    }

    /// Shows a fresh list, and keeps the cursor on its game if that is there.
    fn take(&mut self, mut games: Listing<GameInfo>) {
        games.items.reverse();
        let before = self.selected().map(|info| info.game);
        let kept = games.items.iter().position(|info| Some(info.game) == before);
        self.list.selected = kept.unwrap_or(0);
        self.games = games;
    }

    fn follow_cursor(&mut self, cx: &mut Context) {
        let game = self.selected().map(|info| info.game);
        self.preview.follow(game, |this: &mut Self| &mut this.preview, cx);
    }

    fn read(&mut self, limit: Option<usize>, cx: &mut Context) {
        self.limit = limit;
        cx.call(self.query(), |this: &mut Self, games, cx| {
            this.take(games);
            this.follow_cursor(cx);
        });
    }

    fn turn_tabs(&mut self, by: usize, cx: &mut Context) {
        self.tab = (self.tab + by) % TABS;
        self.read(Some(FIRST_PAGE_GAMES), cx);
    }

    /// Reads in the background, so that typing does not wait for a search of a long log.
    fn search_as_typed(&mut self, cx: &mut Context) {
        self.limit = Some(FIRST_PAGE_GAMES);
        let query = self.query();
        let typed = self.search.text().to_owned();
        let show = move |this: &mut Self, games, cx: &mut Context| {
            if this.search.text() == typed {
                this.take(games);
                this.follow_cursor(cx);
            }
        };
        cx.peek(|engine| engine.call(query), show);
    }

    fn end_search(&mut self, cx: &mut Context) {
        self.is_searching = false;
        self.read(Some(FIRST_PAGE_GAMES), cx);
    }

    fn draw_search(&self, canvas: &mut Canvas, row: Rect) {
        let [slash, text] = row.layout(&Layout::horizontal([Length(2), Fill(1)]));
        canvas.line(slash, theme::key("/"));
        match self.is_searching {
            true => self.search.draw(canvas, text, "a thing or a player"),
            false => canvas.line(text, self.search.text()),
        }
    }
}

fn setting(info: &GameInfo) -> String {
    format!("{}{}", if info.imported { "imported, " } else { "" }, info.setting)
}

fn heading(canvas: &Canvas, info: &GameInfo) -> [String; 2] {
    let by = info.player.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    let when = canvas.format_time(info.time, "%-d %b %Y %R");
    [capitalised(&info.headline()), format!("{by}{when}, {}", setting(info))]
}

impl Screen for History {
    fn title(&self) -> String {
        "History".into()
    }

    fn about(&self) -> &'static str {
        "Every game in the log, newest first. Any of them can be replayed, a game of Snake can be \
         raced, and an unfinished round can be carried on. A wide terminal shows how each ended. \
         A search finds the games with each of its words in their thing or their player's name."
    }

    fn hints(&self) -> Vec<Hint> {
        if self.is_searching {
            return vec![("enter", "done")];
        }
        let own = self.selected().map(|info| Selected::of(info).hints());
        let keys = vec![("/", "search"), ("tab", "kind of game"), ("↑↓", "move")];
        [own.unwrap_or_default(), keys].concat()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let [area, side] = Preview::split(area);
        let heading = self.selected().map(|info| heading(canvas, info));
        self.preview.draw(canvas, side, heading.unwrap_or_default());
        let [tabs, table] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let tab = |index| match format!(" {} ", kind_of(index).map_or("All", GameKind::title)) {
            name if index == self.tab => name.bold().underlined(),
            name => name.fg(theme::MUTED),
        };
        let Listing { items: games, damage } = &self.games;
        let names = Line::from_iter((0..TABS).map(tab));
        canvas.line(tabs.inner(Margin::new(1, 0)), names.right_aligned());
        canvas.hotspot(tabs, Input::Key(KeyCode::Tab));
        let count = many(games.len(), "game");
        let title = if self.has_older() { format!("The newest {count}") } else { count };
        let rows = canvas.panel(table, &title);
        let mut rows = canvas.damage(rows, damage);
        if self.is_searching || !self.search.is_empty() {
            let search;
            [rows, search] = rows.layout(&Layout::vertical([Fill(1), Length(1)]));
            self.draw_search(canvas, search);
        }
        if games.is_empty() {
            let words = match self.search.is_empty() {
                true => "Play a game, and it will be here.",
                false => "No game has that thing or player.",
            };
            canvas.line(rows, theme::aside(words));
        }
        let shown = &games[self.list.scroll(rows, games.len())];
        let player_columns = if shown.iter().any(|info| info.player.is_some()) { 9 } else { 0 };
        let widest = shown.iter().map(|info| Line::from(info.headline()).width()).max();
        let result_columns = widest.unwrap_or_default().clamp(27, 47) as u16 + 1;
        self.list.draw(canvas, rows, games.len(), |canvas, index| {
            let info @ GameInfo { game, kind, time, player, .. } = &games[index];
            let setting = if side.is_empty() { setting(info) } else { String::new() };
            Line::from_iter([
                format!("{game:<10} ").fg(theme::of_game(*kind)),
                format!("{:<12}", canvas.when(*time)).fg(theme::MUTED),
                padded(player.as_deref().unwrap_or_default(), player_columns).fg(theme::LIT),
                format!(" {} ", padded(&info.headline(), result_columns)).into(),
                setting.fg(theme::MUTED),
            ])
        });
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        if self.is_searching {
            return match input.key() {
                KeyCode::Enter | KeyCode::Up | KeyCode::Down => self.end_search(cx),
                _ if self.search.handle(&input) => self.search_as_typed(cx),
                _ => {}
            };
        }
        let selected = self.selected().map(Selected::of);
        let is_chosen = self.list.is_chosen_by(&input);
        match input.key() {
            KeyCode::Char('/') => self.is_searching = true,
            KeyCode::Tab | KeyCode::Right => self.turn_tabs(1, cx),
            KeyCode::BackTab | KeyCode::Left => self.turn_tabs(TABS - 1, cx),
            _ if selected.is_some_and(|game| game.act(is_chosen, &input, cx)) => {}
            _ => {
                self.list.handle(&input, self.games.items.len());
                match self.has_older() && self.list.selected + 1 == self.games.items.len() {
                    true => self.read(None, cx),
                    false => self.follow_cursor(cx),
                }
            }
        }
    }

    fn escape(&mut self, cx: &mut Context) {
        if !self.is_searching && self.search.is_empty() {
            return cx.close();
        }
        self.search = Field::default();
        self.end_search(cx);
    }

    fn field(&self) -> Option<&Field> {
        self.is_searching.then_some(&self.search)
    }

    fn opened(&mut self, cx: &mut Context) {
        self.follow_cursor(cx);
    }

    fn uncovered(&mut self, cx: &mut Context) {
        self.preview.forget();
        self.read(self.limit, cx);
    }
}
