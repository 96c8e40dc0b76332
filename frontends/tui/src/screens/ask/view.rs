//! Drawing a game in which the player asks: in play, and once it is over.

use parlor_core::{
    Name, counted,
    twenty::ask::{Told, Verdict},
};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::{Line, Span},
};

use super::{Afterwards, Asking, PLACES_SHOWN};
use crate::{
    app::Input,
    paint::{Canvas, centred, padded, theme, wrap},
    widgets::List,
};

const SUGGESTION_ROWS: u16 = 4;

pub(super) fn draw(asking: &mut Asking, canvas: &mut Canvas, area: Rect) {
    let area = centred(area, 120, 40);
    match &mut asking.afterwards {
        Some(afterwards) => {
            let remark = asking.progress.remark.as_deref().unwrap_or_default();
            draw_afterwards(afterwards, remark, canvas, area);
        }
        None => draw_in_play(asking, canvas, area),
    }
}

fn draw_in_play(asking: &Asking, canvas: &mut Canvas, area: Rect) {
    let Asking { progress, response, field, suggestions, .. } = asking;
    let [so_far, talk] = area.layout(&Layout::vertical([Fill(1), Length(SUGGESTION_ROWS + 5)]));
    let so_far = canvas.panel(so_far, "So far");
    let lines =
        Vec::from_iter((1..).zip(&progress.so_far).map(|(turn, told)| told_line(turn, told)));
    let hidden = lines.len().saturating_sub(so_far.height.into());
    canvas.lines(so_far, lines.into_iter().skip(hidden));

    let title = format!("Turn {} of {}", progress.turn + 1, progress.max_turns);
    let talk = canvas.focused_panel(talk, &title);
    let [said, typed, offers] = talk.layout(&Layout::vertical([Length(2), Length(1), Fill(1)]));
    let words = match response {
        Some(response) => {
            let answer = response.heard.as_ref().map(|it| format!("{it} — {}.", response.answer));
            Vec::from_iter(answer.into_iter().chain(response.note.clone())).join(" ")
        }
        None => progress.remark.clone().unwrap_or_default(),
    };
    canvas.lines(said, wrap(&words, said.width).into_iter().map(Stylize::bold));
    field.draw(canvas, typed, "Type a question or a guess");
    for (index, (row, question)) in offers.rows().zip(suggestions).enumerate() {
        canvas.line(row, format!("  {question}").fg(theme::VIOLET));
        canvas.hotspot(row, Input::Pick(index));
    }
}

fn draw_afterwards(afterwards: &mut Afterwards, remark: &str, canvas: &mut Canvas, area: Rect) {
    let Afterwards { review, rankings, cursor } = afterwards;
    let rows = [Length(1), Fill(1), Length(1), Length(PLACES_SHOWN as u16 + 2)];
    let [headline, turns, instead, places] = area.layout(&Layout::vertical(rows));
    canvas.line(headline, Line::from(remark).bold().centered());

    let turns = canvas.panel(turns, "Suspects left after each turn");
    for (row, index) in turns.rows().zip(cursor.scroll(turns, review.len())) {
        let mut line = told_line(index + 1, &review[index].told);
        line.spans.insert(0, format!("{:>5}  ", review[index].suspects).fg(theme::LIT));
        canvas.line(row, line);
        canvas.hotspot(row, Input::Pick(index));
        if index == cursor.selected {
            List::highlight(canvas, row);
        }
    }
    if let Some(question) = review.get(cursor.selected).and_then(|it| it.instead.as_ref()) {
        canvas.line(instead, theme::aside(format!(" In that turn I would have asked: {question}")));
    }

    let [fewest, stumpers] = places.layout(&Layout::horizontal([Fill(1); 2]));
    let place = |rank, player: &Option<Name>, score: String| {
        format!("{rank}. {} {score}", padded(player.as_deref().unwrap_or("someone"), 12))
    };
    let fewest = canvas.panel(fewest, "Fewest turns");
    let games = rankings.fewest_turns.iter();
    let turns = |turns, tree| format!("{}, {tree}", counted(turns, "turn"));
    canvas.lines(fewest, games.map(|it| place(it.rank, &it.player, turns(it.turns, &it.tree))));
    let stumpers = canvas.panel(stumpers, "Stumped me most");
    let players = rankings.stumpers.iter();
    canvas
        .lines(stumpers, players.map(|it| place(it.rank, &it.player, counted(it.things, "thing"))));
}

fn told_line(turn: usize, told: &Told) -> Line<'static> {
    let leaning = (told.answer != Verdict::Sometimes).then_some(told.answer == Verdict::Yes);
    Line::from_iter([
        format!("{turn:>2}. ").fg(theme::MUTED),
        format!("{:<10}", told.answer).fg(theme::of_answer(leaning)).bold(),
        Span::from(told.heard.to_string()),
        format!("  {}", told.note.as_deref().unwrap_or_default()).fg(theme::MUTED),
    ])
}
