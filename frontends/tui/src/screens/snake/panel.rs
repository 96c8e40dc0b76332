//! What stands beside the board: the score, the ghost's lead, and what to do next.

use parlor_core::{
    Name, counted,
    snake::{Outcome, Race, RaceWinner, Racer, Summary},
};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::{Color, Stylize},
    text::{Line, Span},
};

use super::{
    ghost::Ghost,
    live::{Phase, Snake},
};
use crate::{
    app::{Hint, Input},
    paint::{Canvas, capitalised, fit, grouped, theme},
    widgets::big_number,
};

/// Room for the longest state, which is the end of a game.
const STATE_ROWS: u16 = 12;

/// The score in large digits, with the length and `detail` beside it.
pub(super) fn scoreboard(summary: Summary, detail: String) -> [Line<'static>; 3] {
    let [top, middle, bottom] = big_number(summary.score).map(|row| (row + " ").fg(theme::GOOD));
    [
        Line::from_iter([top, format!("Score {}", summary.score).bold()]),
        Line::from_iter([middle, format!("Length {}", summary.length).fg(theme::MUTED)]),
        Line::from_iter([bottom, detail.fg(theme::MUTED)]),
    ]
}

/// The choices before a game, or after it.
pub(super) fn offers(snake: &Snake) -> Vec<Hint> {
    let alone = snake.ghost.is_some().then_some(("n", "play alone"));
    let player = ("p", "player");
    match snake.phase {
        Phase::Ready if alone.is_some() => {
            [("+ -", "speed"), player].into_iter().chain(alone).collect()
        }
        Phase::Ready => {
            let race = snake.leader().map(|_| ("g", "race the best"));
            [("z", "size"), ("+ -", "speed"), ("e", "edges"), player]
                .into_iter()
                .chain(race)
                .collect()
        }
        _ => {
            let always = [("enter", "play again"), ("v", "replay it"), ("g", "race it"), player];
            always.into_iter().chain(alone).collect()
        }
    }
}

pub(super) fn draw(snake: &Snake, canvas: &mut Canvas, area: Rect) {
    let summary = snake.board.summary();
    let best = match snake.leader().map(|leader| leader.summary.score) {
        Some(best) if summary.score > best => format!("New best! Was {best}"),
        Some(best) => format!("Best {best}"),
        None => String::new(),
    };
    let race_rows = if snake.ghost.is_some() { 2 } else { 0 };
    let rows = [Length(3), Fill(1), Length(race_rows), Length(STATE_ROWS)];
    let area = Rect { height: area.height.min(3 + 1 + race_rows + STATE_ROWS), ..area };
    let [score, _, race, rest] = area.layout(&Layout::vertical(rows));
    canvas.lines(score, scoreboard(summary, best));
    if let Some(ghost) = &snake.ghost {
        let line = if snake.board.is_over() {
            verdict(snake, ghost, canvas.player())
        } else {
            lead(snake, ghost)
        };
        canvas.line(race, line);
    }
    match snake.phase {
        Phase::Ready => draw_ready(snake, canvas, rest),
        Phase::Running { .. } => canvas.line(rest, theme::aside(snake.board.setup().to_string())),
        Phase::Paused { .. } => {
            canvas.lines(rest, [banner("Paused", theme::LIT), "Space or a turn goes on.".into()]);
        }
        Phase::Over { game } => {
            let [ending, choices, sharing] =
                rest.layout(&Layout::vertical([Length(2), Length(4), Fill(1)]).spacing(1));
            let heading = match summary.outcome {
                Outcome::Filled => banner("You win!", theme::GOOD),
                _ => banner("Game over", theme::BAD),
            };
            let how = summary.outcome.to_string();
            let ticks = counted(grouped(summary.ticks), "tick");
            canvas.lines(ending, [heading, format!("{} after {ticks}.", capitalised(&how)).into()]);
            let rows = [
                ("enter", "Play again"),
                ("v", "Watch the replay"),
                ("g", "Race this game's ghost"),
                ("p", "Another player's turn"),
            ];
            draw_choices(canvas, choices, rows.map(|(key, words)| (key, vec![words.into()])));
            let lines = [
                theme::aside("To let a friend race it:"),
                format!("parlor export {game} > game.jsonl").into(),
                "parlor import game.jsonl".into(),
                "parlor snake play --ghost last".into(),
            ];
            canvas.lines(sharing, lines);
        }
    }
}

fn draw_ready(snake: &Snake, canvas: &mut Canvas, area: Rect) {
    let [invitation, choices] = area.layout(&Layout::vertical([Length(4), Fill(1)]));
    let lines = [
        banner("Ready", theme::ACCENT),
        "Steer to start.".into(),
        theme::aside("Arrows, WASD or hjkl"),
    ];
    canvas.lines(invitation, lines);
    let setup = snake.board.setup();
    let setting = |name: &str, value: String| vec![format!("{name:<7}").into(), value.bold()];
    let player = canvas.player().map_or("not named".into(), |name| name.to_string());
    let row = |(keys, meaning): Hint| match meaning {
        "player" => (keys, setting("Player", player.clone())),
        "size" => (keys, setting("Size", setup.size.to_string())),
        "speed" => (keys, setting("Speed", format!("×{}", setup.tick_ms))),
        "edges" => {
            (keys, setting("Edges", if setup.wrap { "wrap around" } else { "walls" }.into()))
        }
        _ => (keys, vec![capitalised(meaning).into()]),
    };
    draw_choices(canvas, choices, offers(snake).into_iter().map(row));
}

fn draw_choices<'a>(
    canvas: &mut Canvas,
    area: Rect,
    choices: impl IntoIterator<Item = (&'static str, Vec<Span<'a>>)>,
) {
    for (row, (keys, words)) in area.rows().zip(choices) {
        canvas.line(row, [vec![theme::key(format!("{keys:<7}"))], words].concat());
        Input::named(keys).into_iter().for_each(|input| canvas.hotspot(row, input));
    }
}

fn lead(snake: &Snake, ghost: &Ghost) -> Line<'static> {
    let lead = match ghost.lead_of(&snake.board) {
        0 => "Level with".bold(),
        ahead @ 1.. => format!("{ahead} ahead of").fg(theme::GOOD).bold(),
        behind => format!("{} behind", -behind).fg(theme::BAD).bold(),
    };
    let game = ghost.recording.game();
    let total = ghost.recording.summary().score;
    Line::from_iter([
        lead,
        format!(" {game}").into(),
        format!(" (ends on {total})").fg(theme::MUTED),
    ])
}

/// Who has won the race, with names cut short to fit the panel.
fn verdict(snake: &Snake, ghost: &Ghost, player: Option<&Name>) -> Line<'static> {
    let shorten = |name: &Name| fit(name, 10).to_string();
    let player_name = player.map(shorten);
    let ghost_name = ghost.recording.opening().player.as_ref().map(shorten);
    let race = Race::between(
        Racer { name: player_name.as_deref(), summary: snake.board.summary() },
        Racer { name: ghost_name.as_deref(), summary: ghost.recording.summary() },
    );
    let colour = match race.winner {
        RaceWinner::Player => theme::GOOD,
        RaceWinner::Ghost => theme::BAD,
        RaceWinner::Nobody | RaceWinner::Undecided => theme::LIT,
    };
    Line::from_iter([race.verdict.fg(colour).bold(), format!(", {}", race.scores).into()])
}

fn banner(words: &str, colour: Color) -> Line<'static> {
    format!(" {words} ").fg(colour).reversed().bold().into()
}
