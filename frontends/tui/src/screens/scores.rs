//! The high scores: the best games of Snake, league by league, and the rankings of Twenty Questions.

use parlor_core::{Handle, Listing, Result, snake::Scores, twenty::ask::Rank};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{games::Selected, preview::Preview, ranking::Ranking, snake};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, padded, theme},
    widgets::List,
};

const MOST_RANKINGS_LISTED: usize = 5;
/// The top ten and their frame, which the players' panel leaves alone.
const LEAST_RANKING_ROWS: u16 = 12;

#[derive(Default)]
struct HighScores {
    rankings: Vec<Ranking>,
    damage: Vec<String>,
    shown: usize,
    list: List,
    preview: Preview,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Ranking the games", |engine| {
        let mut screen = HighScores::default();
        screen.take(read(engine)?);
        Ok(screen)
    });
}

fn read(engine: &Handle) -> Result<Listing<Ranking>> {
    let Listing { items, damage } = engine.call(Scores::default())?;
    Ok(Listing { items: Ranking::all(&items, engine.call(Rank::default())?), damage })
}

impl HighScores {
    /// Shows fresh scores, and stays in the same ranking.
    fn take(&mut self, Listing { items, damage }: Listing<Ranking>) {
        let before = self.rankings.get(self.shown).map(Ranking::name);
        self.shown = items.iter().position(|it| Some(it.name()) == before).unwrap_or_default();
        self.rankings = items;
        self.damage = damage;
    }

    fn selected(&self) -> Option<Selected> {
        self.rankings.get(self.shown)?.game(self.list.selected).map(Selected::finished)
    }

    fn follow_cursor(&mut self, cx: &mut Context) {
        let game = self.selected().map(|selected| selected.game);
        self.preview.follow(game, |this: &mut Self| &mut this.preview, cx);
    }

    fn turn_rankings(&mut self, by: usize) {
        self.shown = (self.shown + by) % self.rankings.len();
        self.list = List::default();
    }

    fn draw_choice(&self, canvas: &mut Canvas, area: Rect) {
        let title = format!("Rankings · {} of {}", self.shown + 1, self.rankings.len());
        let rows = canvas.panel(area, &title);
        let line = |(index, ranking): (usize, &Ranking)| {
            let name = padded(&ranking.name(), rows.width.saturating_sub(16));
            let name = match index == self.shown {
                true => format!("● {name}").fg(theme::GOOD).bold(),
                false => format!("○ {name}").fg(theme::MUTED),
            };
            Line::from_iter([name, format!("{:>14}", ranking.size()).fg(theme::MUTED)])
        };
        let first = (self.shown + 1).saturating_sub(rows.height.into());
        canvas.lines(rows, self.rankings.iter().enumerate().skip(first).map(line));
        canvas.hotspot(rows, Input::Key(KeyCode::Tab));
    }
}

impl Screen for HighScores {
    fn title(&self) -> String {
        "High scores".into()
    }

    fn about(&self) -> &'static str {
        "The games of Snake, ranked for each set of rules. More apples win, then fewer ticks. \
         Live, scripted, imported and autopilot games are kept apart. After them come the secrets \
         that were found in the fewest turns, and the players who stumped parlor with the most things."
    }

    fn hints(&self) -> Vec<Hint> {
        if self.rankings.is_empty() {
            return vec![("enter", "play Snake")];
        }
        let own = self.selected().map(Selected::hints).unwrap_or_default();
        [own, vec![("tab", "next ranking"), ("↑↓", "move")]].concat()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let area = canvas.damage(area, &self.damage);
        let Some(ranking) = self.rankings.get(self.shown) else {
            let inside = canvas.panel(area, "Snake");
            return canvas
                .line(inside, theme::aside("No scores yet. Press Enter to set the first."));
        };
        let [area, side] = Preview::split(area);
        let heading = self.selected().map(|_| ranking.heading(self.list.selected));
        self.preview.draw(canvas, side, heading.unwrap_or_default());

        let league = if let Ranking::Snake(league) = ranking { Some(league) } else { None };
        let choice_rows = self.rankings.len().min(MOST_RANKINGS_LISTED) as u16 + 2;
        let spare =
            area.height.saturating_sub(choice_rows + LEAST_RANKING_ROWS).min(area.height / 3);
        let player_rows = league.map_or(0, |it| it.players() + 2).min(spare.into()) as u16;
        let player_rows = if player_rows > 2 { player_rows } else { 0 };
        let [choice, places, players] =
            area.layout(&Layout::vertical([Length(choice_rows), Fill(1), Length(player_rows)]));
        self.draw_choice(canvas, choice);
        let places = canvas.focused_panel(places, &ranking.name());
        self.list
            .draw(canvas, places, ranking.places(), |canvas, place| ranking.line(canvas, place));
        if let Some(league) = league.filter(|_| !players.is_empty()) {
            let players = canvas.panel(players, "Each player's best");
            league.draw_players(canvas, players);
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let Some(places) = self.rankings.get(self.shown).map(Ranking::places) else {
            if input.key() == KeyCode::Enter {
                (snake::GAME.play)(cx);
            }
            return;
        };
        let is_chosen = self.list.is_chosen_by(&input);
        match input.key() {
            KeyCode::Tab | KeyCode::Right => self.turn_rankings(1),
            KeyCode::BackTab | KeyCode::Left => self.turn_rankings(self.rankings.len() - 1),
            _ if self.selected().is_some_and(|game| game.act(is_chosen, &input, cx)) => {}
            _ => _ = self.list.handle(&input, places),
        }
        self.follow_cursor(cx);
    }

    fn opened(&mut self, cx: &mut Context) {
        self.follow_cursor(cx);
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.run(read, |this: &mut Self, rankings, cx| {
            this.take(rankings);
            this.follow_cursor(cx);
        });
    }
}
