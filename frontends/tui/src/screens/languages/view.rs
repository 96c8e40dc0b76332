//! The identifier's layout: the phrase, the bars and the phrases submitted, and where there is
//! room, each word's suggestions and every language.

use parlor_core::{GameId, Text, lang::Verdict};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::{Color, Stylize},
    text::{Line, Span},
};

use super::{
    phrase,
    reading::{LEAST_SHARE, Reading},
    roster::Roster,
};
use crate::{
    paint::{Canvas, bar, centred, padded, theme},
    widgets::Field,
};

const NAME_COLUMNS: u16 = 15;
const WORD_COLUMNS: u16 = 16;
/// There are this many bars for languages that are not in use.
const SPARE_BARS: usize = 3;
/// The rows that the bars and the phrases submitted need, before any go to the list of languages.
const MIDDLE_ROWS: u16 = 15;

/// What the screen shows.
pub(super) struct View<'a> {
    pub roster: &'a Roster,
    pub field: &'a Field,
    pub reading: &'a Reading,
    pub bars: &'a [f64],
    pub game: Option<GameId>,
    pub said: &'a [(Text, Verdict)],
}

pub(super) fn draw(this: &View, canvas: &mut Canvas, screen: Rect) {
    let area = centred(screen, screen.width.min(170), 56);
    let phrase_rows = if area.height < 30 { 6 } else { 8 };
    let across = usize::from(area.width.saturating_sub(4) / NAME_COLUMNS).max(1);
    let list_rows = Some(this.roster.len().div_ceil(across) as u16 + 2)
        .filter(|&rows| phrase_rows + MIDDLE_ROWS + rows <= area.height);
    let rows = [Length(phrase_rows), Fill(1), Length(list_rows.unwrap_or(0))];
    let [typing, middle, list] = area.layout(&Layout::vertical(rows));
    let columns = [Fill(1), Percentage(if area.width < 110 { 0 } else { 50 })];
    let [left, words] = middle.layout(&Layout::horizontal(columns));
    let bar_rows = ((this.roster.in_use.len() + SPARE_BARS + 2) as u16).min(left.height - 3);
    let [bars, said] = left.layout(&Layout::vertical([Length(bar_rows), Fill(1)]));

    let colours = this.reading.colours(this.roster);
    let typing = canvas.focused_panel(typing, "Your words");
    phrase::draw(canvas, typing, this.field, this.reading, this.roster);
    draw_bars(this, &colours, canvas, bars);
    draw_submitted(this, &colours, canvas, said);
    if !words.is_empty() {
        draw_words(this, &colours, canvas, words);
    }
    if !list.is_empty() {
        draw_list(this, &colours, canvas, list, across);
    }
}

fn draw_bars(this: &View, colours: &[Color], canvas: &mut Canvas, area: Rect) {
    let View { roster, reading, bars, .. } = this;
    let title = match reading.language {
        Some(it) => format!("{}, {:.0}% sure", roster.name(it), reading.share(it) * 100.0),
        None if reading.shares.is_empty() => "Which language?".into(),
        None => "None that I know".into(),
    };
    let inside = canvas.panel(area, &title);
    let by_share = |a: &usize, b: &usize| reading.share(*b).total_cmp(&reading.share(*a));
    let is_likely_other =
        |&it: &usize| roster.info(it).is_none() && reading.share(it) >= LEAST_SHARE;
    let mut others = Vec::from_iter((0..roster.len()).filter(is_likely_other));
    others.sort_by(by_share);
    others.truncate(SPARE_BARS);
    // The languages in use keep their places, unless there is room only for the likeliest.
    let mut order = Vec::from_iter(roster.in_use.iter().map(|&(place, _)| place).chain(others));
    if order.len() > inside.height.into() {
        order.sort_by(by_share);
    }
    let line = |language: usize| {
        let name = roster.name(language);
        let code = roster.code(language);
        let is_named = reading.language == Some(language);
        let needs_text = roster.info(language).is_some_and(|info| info.too_little_text);
        let note = if needs_text { " needs more text" } else { "" };
        let length = inside.width - NAME_COLUMNS - 9 - note.len() as u16;
        let [filled, track] = bar(bars[language], length, colours[language]);
        let percent = format!("{:>4.0}%", reading.share(language) * 100.0);
        let label = padded(name, NAME_COLUMNS).fg(colours[language]);
        Line::from_iter([
            padded(if name == code { "" } else { code }, 4).fg(theme::MUTED),
            if is_named { label.bold() } else { label },
            filled,
            track,
            note.fg(theme::MUTED),
            if is_named { percent.bold() } else { percent.fg(theme::MUTED) },
        ])
    };
    canvas.lines(inside, order.into_iter().map(line));
}

fn draw_submitted(this: &View, colours: &[Color], canvas: &mut Canvas, area: Rect) {
    let title = this.game.map_or("Submitted".into(), |game| format!("Submitted, as {game}"));
    let inside = canvas.panel(area, &title);
    if this.said.is_empty() {
        canvas.line(inside, theme::aside("Nothing is recorded until you press Enter."));
    }
    let lines = this.said.iter().rev().map(|(phrase, verdict)| {
        let code = verdict.language.as_deref();
        let colour = code.and_then(|code| this.roster.place_of(code)).map(|place| colours[place]);
        let percent = (verdict.confidence * 100.0).round() as u8;
        verdict_line(phrase, code, percent, colour.unwrap_or_default())
    });
    canvas.lines(inside, lines);
}

/// The last words, each with the languages that it suggests by itself.
fn draw_words(this: &View, colours: &[Color], canvas: &mut Canvas, area: Rect) {
    let inside = canvas.panel(area, "Each word by itself");
    let words = &this.reading.words;
    if words.is_empty() {
        canvas
            .line(inside, theme::aside("A word may suit many languages. A sentence seldom does."));
    }
    let room = usize::from((inside.width - WORD_COLUMNS) / (NAME_COLUMNS + 1));
    let suggestion = |&(language, share): &(usize, f64)| {
        let name = padded(this.roster.name(language), NAME_COLUMNS - 5).fg(colours[language]);
        [format!("{:>4.0}% ", share * 100.0).fg(theme::MUTED), name]
    };
    let line = |(word, likely): &(String, Vec<_>)| {
        let suggestions = likely.iter().take(room).flat_map(suggestion);
        Line::from_iter([Span::from(padded(word, WORD_COLUMNS))].into_iter().chain(suggestions))
    };
    canvas
        .lines(inside, words[words.len().saturating_sub(inside.height.into())..].iter().map(line));
}

/// Every language, in columns. Those of the text light up.
fn draw_list(this: &View, colours: &[Color], canvas: &mut Canvas, area: Rect, across: usize) {
    let View { roster, reading, .. } = this;
    let inside = canvas.panel(area, "Every language that I know");
    let mut order = Vec::from_iter(0..roster.len());
    order.sort_by_key(|&language| roster.name(language).to_lowercase());
    let cell = |&language: &usize| {
        let name = padded(roster.name(language), NAME_COLUMNS - 1).fg(colours[language]);
        [if reading.has(language) { name.bold().reversed() } else { name }, " ".into()]
    };
    let down = order.len().div_ceil(across);
    let row = |row: usize| Line::from_iter(order.iter().skip(row).step_by(down).flat_map(cell));
    canvas.lines(inside, (0..down).map(row));
}

/// A phrase after its verdict.
pub(super) fn verdict_line<'a>(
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
