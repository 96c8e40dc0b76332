//! Every game that was played, newest first.

use parlor_core::{
    GameKind, Handle, Listing, Result,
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
    widgets::List,
};

/// The first tab is for all games, and then each kind has one.
const TABS: usize = GameKind::ALL.len() + 1;

fn kind_of(tab: usize) -> Option<GameKind> {
    tab.checked_sub(1).map(|index| GameKind::ALL[index])
}

struct History {
    tab: usize,
    games: Listing<GameInfo>,
    list: List,
    preview: Preview,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the games", |engine| {
        let (list, preview) = Default::default();
        Ok(History { tab: 0, games: read(engine, 0)?, list, preview })
    });
}

fn read(engine: &Handle, tab: usize) -> Result<Listing<GameInfo>> {
    let mut games = engine.call(Games { kind: kind_of(tab), by: None, newest: None })?;
    games.items.reverse();
    Ok(games)
}

impl History {
    fn selected(&self) -> Option<&GameInfo> {
        self.games.items.get(self.list.selected)
    }

    fn follow_cursor(&mut self, cx: &mut Context) {
        let game = self.selected().map(|info| info.game);
        self.preview.follow(game, |this: &mut Self| &mut this.preview, cx);
    }

    /// Reads a tab afresh, and keeps the cursor on its game if that is there.
    fn show(&mut self, tab: usize, cx: &mut Context) {
        cx.run(
            move |engine| read(engine, tab),
            move |this: &mut Self, games, cx| {
                let before = this.selected().map(|info| info.game);
                let kept = games.items.iter().position(|info| Some(info.game) == before);
                this.list.selected = kept.unwrap_or(0);
                this.tab = tab;
                this.games = games;
                this.follow_cursor(cx);
            },
        );
    }
}

fn setting(info: &GameInfo) -> String {
    format!("{}{}", if info.imported { "imported, " } else { "" }, info.setting)
}

fn heading(canvas: &Canvas, info: &GameInfo) -> [String; 2] {
    let by = info.player.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
    let when = canvas.format_time(info.time, "%-d %b %Y %R");
    [capitalised(&info.result), format!("{by}{when}, {}", setting(info))]
}

impl Screen for History {
    fn title(&self) -> String {
        "History".into()
    }

    fn about(&self) -> &'static str {
        "Every game in the log, newest first. Any of them can be replayed, a game of Snake can be \
         raced, and an unfinished round can be carried on. A wide terminal shows how each ended."
    }

    fn hints(&self) -> Vec<Hint> {
        let own = self.selected().map(|info| Selected::of(info).hints());
        [own.unwrap_or_default(), vec![("tab", "kind of game"), ("↑↓", "move")]].concat()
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
        let rows = canvas.panel(table, &many(games.len(), "game"));
        let rows = canvas.damage(rows, damage);
        if games.is_empty() {
            canvas.line(rows, theme::aside("Play a game, and it will be here."));
        }
        let shown = &games[self.list.scroll(rows, games.len())];
        let player_columns = if shown.iter().any(|info| info.player.is_some()) { 9 } else { 0 };
        self.list.draw(canvas, rows, games.len(), |canvas, index| {
            let info @ GameInfo { game, kind, time, player, result, .. } = &games[index];
            let setting = if side.is_empty() { setting(info) } else { String::new() };
            Line::from_iter([
                format!("{game:<10} ").fg(theme::of_game(*kind)),
                format!("{:<12}", canvas.when(*time)).fg(theme::MUTED),
                padded(player.as_deref().unwrap_or_default(), player_columns).fg(theme::LIT),
                format!(" {result:<28} ").into(),
                setting.fg(theme::MUTED),
            ])
        });
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let selected = self.selected().map(Selected::of);
        let is_chosen = self.list.is_chosen_by(&input);
        match input.key() {
            KeyCode::Tab | KeyCode::Right => self.show((self.tab + 1) % TABS, cx),
            KeyCode::BackTab | KeyCode::Left => {
                self.show((self.tab + TABS - 1) % TABS, cx);
            }
            _ if selected.is_some_and(|game| game.act(is_chosen, &input, cx)) => {}
            _ => {
                self.list.handle(&input, self.games.items.len());
                self.follow_cursor(cx);
            }
        }
    }

    fn opened(&mut self, cx: &mut Context) {
        self.follow_cursor(cx);
    }

    fn uncovered(&mut self, cx: &mut Context) {
        self.preview.forget();
        self.show(self.tab, cx);
    }
}
