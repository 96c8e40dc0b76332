//! The best games of Snake, league by league.

use parlor_core::{
    GameId, Listing, counted,
    snake::{Score, Scores},
};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use super::{act_on_game, game_hints};
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, grouped, padded, theme},
    widgets::List,
};

const TOP_TEN: Scores = Scores { top: Some(10) };

struct HighScores {
    scores: Listing<Score>,
    list: List,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Ranking the games", |engine| {
        Ok(HighScores { scores: engine.call(TOP_TEN)?, list: List::default() })
    });
}

impl HighScores {
    fn selected(&self) -> Option<GameId> {
        self.scores.items.get(self.list.selected).map(|score| score.game)
    }
}

impl Screen for HighScores {
    fn title(&self) -> String {
        "High scores".into()
    }

    fn about(&self) -> &'static str {
        "The ten best games of Snake for each set of rules. More apples win, then fewer ticks. \
         Live, scripted, imported and autopilot games are kept apart."
    }

    fn hints(&self) -> Vec<Hint> {
        [game_hints(self.selected()), vec![("↑↓", "move")]].concat()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let Listing { items: scores, damage } = &self.scores;
        let rows = canvas.panel(area, "Snake");
        let rows = canvas.damage(rows, damage);
        if scores.is_empty() {
            canvas.line(rows, theme::aside("No game of Snake has been finished yet."));
        }
        let league_columns = if rows.width < 100 { 27 } else { 42 };
        self.list.draw(canvas, rows, scores.len(), |canvas, index| {
            let Score { rank, game, summary, player, time, league } = &scores[index];
            let league = if *rank == 1 { league.to_string() } else { String::new() };
            let apples = format!("{rank:>3}. {:>11}", counted(summary.score, "apple"));
            let by = player.as_ref().map_or_else(|| canvas.when(*time), ToString::to_string);
            Line::from_iter([
                padded(&league, league_columns).bold(),
                if *rank == 1 { apples.fg(theme::LIT).bold() } else { apples.into() },
                format!("{:>14}", counted(grouped(summary.ticks), "tick")).fg(theme::MUTED),
                format!("  {game:<10}").fg(theme::of_game(game.kind)),
                if rows.width >= 80 || player.is_some() { by } else { String::new() }
                    .fg(theme::MUTED),
            ])
        });
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        if !act_on_game(self.selected(), self.list.is_chosen_by(&input), &input, cx) {
            self.list.handle(&input, self.scores.items.len());
        }
    }

    fn uncovered(&mut self, cx: &mut Context) {
        cx.call(TOP_TEN, |this: &mut Self, scores, _| this.scores = scores);
    }
}
