//! One ranking of the high scores: a league of Snake, or one of Twenty Questions.

use std::collections::HashMap;

use parlor_core::{
    GameId, Name, fold_case,
    snake::Score,
    twenty::ask::{FewestTurns, Rankings, Stumper},
};
use ratatui::{
    layout::Rect,
    style::Stylize,
    text::{Line, Span},
};

use crate::paint::{Canvas, bar, capitalised, many, padded, theme};

/// Its places are best first, and there is at least one.
pub(super) enum Ranking {
    Snake(League),
    /// On one tree.
    FewestTurns(Vec<FewestTurns>),
    Stumpers(Vec<Stumper>),
}

impl Ranking {
    pub(super) fn all(snake: &[Score], questions: Rankings) -> Vec<Self> {
        let Rankings { fewest_turns, stumpers } = questions;
        let leagues = snake.chunk_by(|a, b| a.league == b.league).map(League::of).map(Self::Snake);
        let trees =
            fewest_turns.chunk_by(|a, b| a.tree == b.tree).map(|it| Self::FewestTurns(it.into()));
        let stumpers = (!stumpers.is_empty()).then_some(Self::Stumpers(stumpers));
        leagues.chain(trees).chain(stumpers).collect()
    }

    pub(super) fn name(&self) -> String {
        match self {
            Self::Snake(league) => format!("Snake: {}", league.scores[0].league),
            Self::FewestTurns(games) => format!("Questions: fewest turns, {}", games[0].tree),
            Self::Stumpers(_) => "Questions: stumped me most".into(),
        }
    }

    pub(super) fn places(&self) -> usize {
        match self {
            Self::Snake(league) => league.scores.len(),
            Self::FewestTurns(games) => games.len(),
            Self::Stumpers(players) => players.len(),
        }
    }

    /// How many places it has, in words.
    pub(super) fn size(&self) -> String {
        many(self.places(), if matches!(self, Self::Stumpers(_)) { "player" } else { "game" })
    }

    pub(super) fn game(&self, place: usize) -> Option<GameId> {
        match self {
            Self::Snake(league) => league.scores.get(place).map(|it| it.game),
            Self::FewestTurns(games) => games.get(place).map(|it| it.game),
            Self::Stumpers(_) => None,
        }
    }

    /// What stands above the preview of a place's game.
    pub(super) fn heading(&self, place: usize) -> [String; 2] {
        let (score, player) = self.score(place);
        let by = player.map(|name| format!(", by {name}")).unwrap_or_default();
        let detail = match self {
            Self::Snake(league) => {
                let summary = &league.scores[place].summary;
                format!("{} after {}", summary.outcome, many(summary.ticks as usize, "tick"))
            }
            Self::FewestTurns(_) | Self::Stumpers(_) => String::new(),
        };
        [format!("{}. {score}{by}", place + 1), capitalised(&detail)]
    }

    pub(super) fn line(&self, canvas: &Canvas, place: usize) -> Line<'static> {
        let (score, player) = self.score(place);
        let score = format!("{:>3}. {score:>12}  ", place + 1);
        let mut spans = vec![
            if place == 0 { score.fg(theme::LIT).bold() } else { Span::from(score) },
            padded(player.map_or("", |name| name), 10).bold(),
        ];
        let game = self.game(place).map(|game| format!("{game:<10}").fg(theme::of_game(game.kind)));
        match self {
            Self::Snake(league) => {
                let Score { summary, time, .. } = &league.scores[place];
                spans.push(
                    format!("{:>15}  ", many(summary.ticks as usize, "tick")).fg(theme::MUTED),
                );
                spans.extend(game);
                spans.push(canvas.when(*time).fg(theme::MUTED));
            }
            Self::FewestTurns(_) | Self::Stumpers(_) => {
                spans.extend([" ".into()].into_iter().chain(game))
            }
        }
        spans.into()
    }

    /// What a place was won with, and by whom.
    fn score(&self, place: usize) -> (String, Option<&Name>) {
        let (count, unit, player) = match self {
            Self::Snake(League { scores, .. }) => {
                (scores[place].summary.score as usize, "apple", &scores[place].player)
            }
            Self::FewestTurns(games) => (games[place].turns as usize, "turn", &games[place].player),
            Self::Stumpers(players) => (players[place].things, "thing", &players[place].player),
        };
        (many(count, unit), player.as_ref())
    }
}

/// The games of Snake under one set of rules.
pub(super) struct League {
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
        Self { scores: scores.into(), players }
    }

    pub(super) fn players(&self) -> usize {
        self.players.len()
    }

    pub(super) fn draw_players(&self, canvas: &mut Canvas, area: Rect) {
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
