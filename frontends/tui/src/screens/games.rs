//! Every game that was played, newest first.

use parlor_core::{
    GameId, GameKind, Handle, Listing, Result, counted,
    history::{GameInfo, Games},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Margin, Rect},
    style::Stylize,
    text::Line,
};

use super::{act_on_game, game_hints};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, padded, theme},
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
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the games", |engine| {
        Ok(History { tab: 0, games: read(engine, 0)?, list: List::default() })
    });
}

fn read(engine: &Handle, tab: usize) -> Result<Listing<GameInfo>> {
    let mut games = engine.call(Games { kind: kind_of(tab), newest: None })?;
    games.items.reverse();
    Ok(games)
}

impl History {
    fn selected(&self) -> Option<GameId> {
        self.games.items.get(self.list.selected).map(|info| info.game)
    }

    /// Reads a tab afresh, and keeps the cursor on its game if that is there.
    fn show(&mut self, tab: usize, cx: &mut Context) {
        cx.run(
            move |engine| read(engine, tab),
            move |this: &mut Self, games, _| {
                let kept = games.items.iter().position(|info| Some(info.game) == this.selected());
                (this.tab, this.games, this.list.selected) = (tab, games, kept.unwrap_or(0));
            },
        );
    }
}

impl Screen for History {
    fn title(&self) -> String {
        "History".into()
    }

    fn about(&self) -> &'static str {
        "Every game in the log, newest first. Any of them can be replayed, and any game of Snake \
         can be raced."
    }

    fn hints(&self) -> Vec<Hint> {
        [game_hints(self.selected()), vec![("tab", "kind of game"), ("↑↓", "move")]].concat()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let [tabs, table] = area.layout(&Layout::vertical([Length(1), Fill(1)]));
        let tab = |index| match format!(" {} ", kind_of(index).map_or("All", GameKind::title)) {
            name if index == self.tab => name.bold().underlined(),
            name => name.fg(theme::MUTED),
        };
        let Listing { items: games, damage } = &self.games;
        let names = Line::from_iter((0..TABS).map(tab));
        canvas.line(tabs.inner(Margin::new(1, 0)), names.right_aligned());
        canvas.hotspot(tabs, Input::Key(KeyCode::Tab));
        let rows = canvas.panel(table, &counted(games.len(), "game"));
        let rows = canvas.damage(rows, damage);
        if games.is_empty() {
            canvas.line(rows, theme::aside("Play a game, and it will be here."));
        }
        self.list.draw(canvas, rows, games.len(), |canvas, index| {
            let GameInfo { game, kind, time, player, imported, setting, result, .. } =
                &games[index];
            let origin = if *imported { "imported, " } else { "" };
            let by = player.as_ref().map(|name| format!("{name}, ")).unwrap_or_default();
            Line::from_iter([
                format!("{game:<10} ").fg(theme::of_game(*kind)),
                format!("{:<12} ", canvas.when(*time)).fg(theme::MUTED),
                padded(result, 28).into(),
                format!(" {origin}{by}{setting}").fg(theme::MUTED),
            ])
        });
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        match input.key() {
            KeyCode::Tab | KeyCode::Right => self.show((self.tab + 1) % TABS, cx),
            KeyCode::BackTab | KeyCode::Left => {
                self.show((self.tab + TABS - 1) % TABS, cx);
            }
            _ if act_on_game(self.selected(), self.list.is_chosen_by(&input), &input, cx) => {}
            _ => _ = self.list.handle(&input, self.games.items.len()),
        }
    }

    fn uncovered(&mut self, cx: &mut Context) {
        self.show(self.tab, cx);
    }
}
