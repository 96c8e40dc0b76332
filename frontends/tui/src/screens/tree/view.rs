//! The browser's layout.

use ratatui::{
    layout::{Constraint::*, Layout, Margin, Rect},
    text::Line,
};

use super::{
    blame,
    branches::Emphasis,
    browser::{Browser, Mode},
    past::Past,
};
use crate::paint::{Canvas, centred, fit, grouped, many, theme};

pub(super) fn draw(browser: &mut Browser, canvas: &mut Canvas, area: Rect) {
    let [panels, past] = area.layout(&Layout::vertical([Fill(1), Length(Past::HEIGHT)]));
    let [tree, side] = panels.layout(&Layout::horizontal([Fill(1), Percentage(37)]));
    let size = many(browser.branches.outline.things_under(0), "thing");
    let mut rows = canvas.focused_panel(tree, &format!("{} · {size}", fit(&browser.tree, 24)));
    if matches!(browser.mode, Mode::Searching) || !browser.search.is_empty() {
        let search;
        [rows, search] = rows.layout(&Layout::vertical([Fill(1), Length(1)]));
        draw_search(browser, canvas, search);
    }
    let change = browser.past.changes.get(browser.shown);
    let emphasis = Emphasis {
        lesson: change.filter(|change| change.game.is_some()).map(|change| change.seq),
        changed: change.and_then(|change| change.node),
        matches: &browser.matches,
    };
    browser.branches.draw(canvas, rows, &emphasis);

    let side = canvas.panel(side, "Blame");
    if let Some(index) = browser.branches.selected() {
        let so_far = browser.past.changes.get(..=browser.shown).unwrap_or_default();
        blame::draw(canvas, side, &browser.branches.outline, index, so_far);
    }
    browser.past.draw(canvas, past.inner(Margin::new(1, 0)));

    match &mut browser.mode {
        Mode::Rewording(field) => {
            let row = canvas.popup(centred(area, area.width * 9 / 10, 3), "Reword");
            field.draw(canvas, row, "");
        }
        Mode::Teachers(picker) => picker.draw(canvas, area),
        Mode::CleaningUp(_, question) => question.draw(canvas, area),
        Mode::Browsing | Mode::Searching => {}
    }
}

fn draw_search(browser: &Browser, canvas: &mut Canvas, row: Rect) {
    let place =
        browser.branches.selected().and_then(|here| browser.matches.binary_search(&here).ok());
    let count = grouped(browser.matches.len() as u64);
    let tally = match place {
        Some(place) => theme::aside(format!(" {} of {count}", grouped(place as u64 + 1))),
        None if browser.search.is_empty() => Line::default(),
        None if browser.matches.is_empty() => Line::styled(" no match", theme::BAD),
        None => theme::aside(format!(" {count} found")),
    };
    let columns = [Length(2), Fill(1), Length(tally.width() as u16)];
    let [slash, text, end] = row.layout(&Layout::horizontal(columns));
    canvas.line(slash, theme::key("/"));
    canvas.line(end, tally);
    match browser.mode {
        Mode::Searching => browser.search.draw(canvas, text, "a question, a thing or @player"),
        _ => canvas.line(text, browser.search.text()),
    }
}
