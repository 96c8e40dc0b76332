//! The identifier's layout: the phrase, a bar for each language, and the phrases submitted.

use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::{Color, Stylize},
    text::Line,
};

use super::{Languages, phrase, reading::Roster};
use crate::paint::{Canvas, bar, centred, padded, theme};

const NAME_COLUMNS: u16 = 15;

pub(super) fn draw(this: &mut Languages, canvas: &mut Canvas, screen: Rect) {
    let area = centred(screen, screen.width.min(120), 44);
    let phrase_rows = if area.height < 30 { 6 } else { 10 };
    let most_bars = usize::from(area.height - phrase_rows - 2 - 3);
    let bar_rows = this.roster.languages.len().clamp(1, most_bars) as u16;
    let rows = [Length(phrase_rows), Length(bar_rows + 2), Fill(1)];
    let [typing, bars, said] = area.layout(&Layout::vertical(rows));

    let typing = canvas.focused_panel(typing, "Your words");
    phrase::draw(canvas, typing, &this.field, &this.reading, &this.roster);
    draw_bars(this, canvas, bars);

    let title = this.game.map_or("Submitted".into(), |game| format!("Submitted, as {game}"));
    let said = canvas.panel(said, &title);
    if this.said.is_empty() {
        canvas.line(said, theme::aside("Nothing is recorded until you press Enter."));
    }
    let lines = this.said.iter().rev().map(|(phrase, verdict)| {
        let code = verdict.language.as_deref();
        let colour = code.and_then(|code| this.roster.index_of(code)).map(Roster::colour);
        let percent = (verdict.confidence * 100.0).round() as u8;
        verdict_line(phrase, code, percent, colour.unwrap_or_default())
    });
    canvas.lines(said, lines);
    this.popup.iter_mut().for_each(|popup| popup.draw(canvas, screen));
}

fn draw_bars(this: &Languages, canvas: &mut Canvas, area: Rect) {
    let Languages { roster, reading, bars, .. } = this;
    let share = |index: usize| reading.shares.get(index).copied().unwrap_or_default();
    let mut title = match reading.language {
        Some(index) => format!("{}, {:.0}% sure", roster.name(index), share(index) * 100.0),
        None if reading.shares.is_empty() => "Which language?".into(),
        None => "None that I know".into(),
    };
    // Bars keep their places, unless there is room only for the likeliest.
    let mut order = Vec::from_iter(0..roster.languages.len());
    if order.len() + 2 > area.height.into() {
        order.sort_by(|&a, &b| share(b).total_cmp(&share(a)));
        title += &format!(" · the likeliest {} of {}", area.height - 2, order.len());
    }
    let inside = canvas.panel(area, &title);
    let line = |index: usize| {
        let (info, colour) = (&roster.languages[index], Roster::colour(index));
        let name = padded(roster.name(index), NAME_COLUMNS).fg(colour);
        let is_named = reading.language == Some(index);
        let note = if info.too_little_text { " needs more text" } else { "" };
        let length = inside.width - NAME_COLUMNS - 9 - note.len() as u16;
        let [filled, track] = bar(bars[index], length, colour);
        let percent = format!("{:>4.0}%", share(index) * 100.0);
        Line::from_iter([
            padded(info.name.map_or("", |_| &info.language), 4).fg(theme::MUTED),
            if is_named { name.bold() } else { name },
            filled,
            track,
            note.fg(theme::MUTED),
            if is_named { percent.bold() } else { percent.fg(theme::MUTED) },
        ])
    };
    canvas.lines(inside, order.into_iter().map(line));
}

/// A phrase after its verdict.
pub(in crate::screens) fn verdict_line<'a>(
    phrase: &'a str,
    code: Option<&str>,
    percent: u8,
    colour: Color,
) -> Line<'a> {
    let verdict = match code {
        Some(code) => {
            [padded(code, 7).fg(colour).bold(), format!("{percent:>4}%  ").fg(theme::MUTED)]
        }
        None => [padded("unknown", 14).fg(theme::MUTED), "".into()],
    };
    Line::from_iter(verdict.into_iter().chain([phrase.into()]))
}
