//! The best games of Snake, league by league.

use std::collections::HashMap;

use parlor_core::{
    Listing, Name, fold_case,
    snake::{Score, Scores},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{games::Selected, preview::Preview, snake};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, bar, capitalised, many, padded, theme},
    widgets::List,
};

const MOST_LEAGUES_SHOWN: usize = 4;
/// The top ten and their frame, which the players' panel leaves alone.
const LEAST_RANKING_ROWS: u16 = 12;

#[derive(Default)]
struct HighScores {
    leagues: Vec<League>,
    damage: Vec<String>,
    shown: usize,
    list: List,
    preview: Preview,
}

struct League {
    name: String,
    /// Best first, and never empty.
    scores: Vec<Score>,
    players: Vec<Standing>,
}

/// How one player has done in a league.
struct Standing {
    player: Name,
    best: u32,
    games: usize,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Ranking the games", |engine| {
        let mut screen = HighScores::default();
        screen.take(engine.call(Scores::default())?);
        Ok(screen)
    });
}

impl League {
    fn of(scores: &[Score]) -> Self {
        let mut players = Vec::new();
        let mut places = HashMap::new();
        for Score { player, summary, .. } in scores {
            let Some(player) = player else { continue };
            let place = *places.entry(fold_case(player)).or_insert_with(|| {
                players.push(Standing { player: player.clone(), best: summary.score, games: 0 });
                players.len() - 1
            });
            players[place].games += 1;
        }
        Self { name: capitalised(&scores[0].league.to_string()), scores: scores.into(), players }
    }

    fn draw_ranking(&self, canvas: &mut Canvas, area: Rect, list: &mut List) {
        list.draw(canvas, area, self.scores.len(), |canvas, index| {
            let Score { rank, game, summary, player, time, .. } = &self.scores[index];
            let apples = format!("{rank:>3}. {:>12}  ", many(summary.score as usize, "apple"));
            let ticks = format!("{:>15}  ", many(summary.ticks as usize, "tick"));
            Line::from_iter([
                if *rank == 1 { apples.fg(theme::LIT).bold() } else { apples.into() },
                padded(player.as_deref().unwrap_or_default(), 10).bold(),
                ticks.fg(theme::MUTED),
                format!("{game:<10}").fg(theme::of_game(game.kind)),
                canvas.when(*time).fg(theme::MUTED),
            ])
        });
    }

    fn draw_players(&self, canvas: &mut Canvas, area: Rect) {
        let record = self.scores[0].summary.score.max(1);
        let line = |Standing { player, best, games }: &Standing| {
            let share = f64::from(*best) / f64::from(record);
            let [filled, track] = bar(share, area.width.saturating_sub(32), theme::GOOD);
            let games = format!(" in {}", many(*games, "game")).fg(theme::MUTED);
            Line::from_iter([
                padded(player, 12).bold(),
                filled,
                track,
                format!("{best:>5}").into(),
                games,
            ])
        };
        canvas.lines(area, self.players.iter().map(line));
    }
}

impl HighScores {
    /// Shows fresh scores, and stays in the same league.
    fn take(&mut self, Listing { items, damage }: Listing<Score>) {
        let before = self.selected().map(|score| score.league);
        self.leagues = items.chunk_by(|a, b| a.league == b.league).map(League::of).collect();
        let kept = self.leagues.iter().position(|it| Some(it.scores[0].league) == before);
        self.shown = kept.unwrap_or_default();
        self.damage = damage;
    }

    fn selected(&self) -> Option<&Score> {
        self.leagues.get(self.shown)?.scores.get(self.list.selected)
    }

    fn follow_cursor(&mut self, cx: &mut Context) {
        let game = self.selected().map(|score| score.game);
        self.preview.follow(game, |this: &mut Self| &mut this.preview, cx);
    }

    fn turn_leagues(&mut self, by: usize) {
        self.shown = (self.shown + by) % self.leagues.len();
        self.list = List::default();
    }

    fn draw_leagues(&self, canvas: &mut Canvas, area: Rect) {
        let rows =
            canvas.panel(area, &format!("Rules · {} of {}", self.shown + 1, self.leagues.len()));
        let line = |(index, League { name, scores, .. }): (usize, &League)| {
            let name = padded(name, rows.width.saturating_sub(16));
            let name = match index == self.shown {
                true => format!("● {name}").fg(theme::GOOD).bold(),
                false => format!("○ {name}").fg(theme::MUTED),
            };
            Line::from_iter([name, format!("{:>14}", many(scores.len(), "game")).fg(theme::MUTED)])
        };
        let first = (self.shown + 1).saturating_sub(rows.height.into());
        canvas.lines(rows, self.leagues.iter().enumerate().skip(first).map(line));
        canvas.hotspot(rows, Input::Key(KeyCode::Tab));
    }
}

fn heading(Score { rank, summary, player, .. }: &Score) -> [String; 2] {
    let by = player.as_ref().map(|name| format!(", by {name}")).unwrap_or_default();
    [
        format!("{rank}. {}{by}", many(summary.score as usize, "apple")),
        capitalised(&format!("{} after {}", summary.outcome, many(summary.ticks as usize, "tick"))),
    ]
}

impl Screen for HighScores {
    fn title(&self) -> String {
        "High scores".into()
    }

    fn about(&self) -> &'static str {
        "The games of Snake, ranked for each set of rules. More apples win, then fewer ticks. \
         Live, scripted, imported and autopilot games are kept apart."
    }

    fn hints(&self) -> Vec<Hint> {
        let Some(score) = self.selected() else { return vec![("enter", "play Snake")] };
        let own = Selected::finished(score.game).hints();
        [own, vec![("tab", "other rules"), ("↑↓", "move")]].concat()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let area = canvas.damage(area, &self.damage);
        let Some(league) = self.leagues.get(self.shown) else {
            let inside = canvas.panel(area, "Snake");
            return canvas
                .line(inside, theme::aside("No scores yet. Press Enter to set the first."));
        };
        let [area, side] = Preview::split(area);
        self.preview.draw(canvas, side, self.selected().map(heading).unwrap_or_default());

        let league_rows = self.leagues.len().min(MOST_LEAGUES_SHOWN) as u16 + 2;
        let spare =
            area.height.saturating_sub(league_rows + LEAST_RANKING_ROWS).min(area.height / 3);
        let player_rows = (league.players.len() + 2).min(spare.into()) as u16;
        let player_rows = if player_rows > 2 { player_rows } else { 0 };
        let [leagues, ranking, players] =
            area.layout(&Layout::vertical([Length(league_rows), Fill(1), Length(player_rows)]));
        self.draw_leagues(canvas, leagues);
        let ranking = canvas.focused_panel(ranking, &league.name);
        league.draw_ranking(canvas, ranking, &mut self.list);
        if !players.is_empty() {
            let players = canvas.panel(players, "Each player's best");
            league.draw_players(canvas, players);
        }
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        let Some(game) = self.selected().map(|score| Selected::finished(score.game)) else {
            if input.key() == KeyCode::Enter {
                (snake::GAME.play)(cx);
            }
            return;
        };
        match input.key() {
            KeyCode::Tab | KeyCode::Right => self.turn_leagues(1),
            KeyCode::BackTab | KeyCode::Left => self.turn_leagues(self.leagues.len() - 1),
            _ if game.act(self.list.is_chosen_by(&input), &input, cx) => {}
            _ => _ = self.list.handle(&input, self.leagues[self.shown].scores.len()),
        }
        self.follow_cursor(cx);
    }

    fn opened(&mut self, cx: &mut Context) {
        self.follow_cursor(cx);
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.call(Scores::default(), |this: &mut Self, scores, cx| {
            this.take(scores);
            this.follow_cursor(cx);
        });
    }
}
