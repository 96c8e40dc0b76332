//! What surrounds every screen: the top line, the keys, notices and help.

use ratatui::{
    Frame,
    layout::{Constraint::*, Layout, Margin, Rect, Size},
    style::Stylize,
    text::{Line, Span},
};
use unicode_width::UnicodeWidthStr;

use super::{App, Hint, Input, Notice, SPINNER_STEP, Screen, screen::Manner};
use crate::paint::{Canvas, centred, fit, theme, wrap};

const SPINNER: [char; 4] = ['◐', '◓', '◑', '◒'];
/// The top and bottom lines.
const CHROME_ROWS: u16 = 2;
const HELP_COLUMNS: u16 = 78;
const EVERYWHERE: [Hint; 4] =
    [("? F1", "this help"), ("esc q", "back"), ("^Z", "suspend"), ("^C", "quit")];

impl App {
    pub(crate) fn draw(&mut self, frame: &mut Frame) {
        let area = frame.area();
        let look = self.look.clone();
        let player = self.jobs.engine.player().cloned();
        let mut canvas = Canvas::new(frame.buffer_mut(), look, self.clock.now_ms(), player);
        let sizes = self.stack[self.first_in_sight()..].iter().map(|(_, screen)| screen.smallest());
        let needed = sizes.fold(Size::ZERO, |most, size| {
            Size::new(most.width.max(size.width), most.height.max(size.height + CHROME_ROWS))
        });
        self.is_cramped = area.width < needed.width || area.height < needed.height;
        if self.is_cramped {
            self.pause();
            plead_for_room(&mut canvas, area, needed);
        } else {
            self.draw_screen(&mut canvas, area);
        }
        let cursor;
        (self.hotspots, cursor) = canvas.finish();
        cursor.into_iter().for_each(|cursor| frame.set_cursor_position(cursor));
        self.is_stale = false;
    }

    fn first_in_sight(&self) -> usize {
        self.stack.iter().rposition(|(_, screen)| !screen.is_popup()).unwrap_or_default()
    }

    fn draw_screen(&mut self, canvas: &mut Canvas, area: Rect) {
        let [top, body, bottom] = area.layout(&Layout::vertical([Length(1), Fill(1), Length(1)]));
        let titles = self.stack.iter().map(|(_, screen)| screen.title());
        canvas.line(top, breadcrumbs(titles.filter(|title| !title.is_empty()).collect()));
        if let Some((spinner, Manner::Awaited)) = self.spinner() {
            canvas.line(top, Line::from_iter([spinner, " working ".into()]).right_aligned());
        } else if self.shows_the_past {
            canvas.line(top, Line::from(" the past, read-only ".reversed()).right_aligned());
        } else if let Some(player) = canvas.player() {
            let name = format!("{} ", fit(player, 16)).fg(theme::LIT).bold();
            canvas.line(top, Line::from(name).right_aligned());
        }
        let is_last = self.stack.len() == 1;
        let first = self.first_in_sight();
        self.stack[first..].iter_mut().for_each(|(_, screen)| screen.draw(canvas, body));
        if let Some((_, screen)) = self.stack.last() {
            draw_keys(canvas, bottom.inner(Margin::new(1, 0)), screen.as_ref(), is_last);
            if self.shows_help {
                draw_help(canvas, area, screen.as_ref());
            }
        }
        if let Some(notice) = &self.notice {
            draw_notice(canvas, body, notice);
        }
        if let Some((spinner, Manner::Abandonable(doing))) = self.spinner() {
            let words = Line::from_iter([spinner, format!(" {doing}…").into()]);
            let inside = canvas.popup(centred(body, words.width().max(20) as u16 + 8, 4), "");
            canvas.lines(inside, [words.centered(), theme::aside("esc stops waiting").centered()]);
        }
    }

    /// The spinner as it stands now, and its job's manner, once a wait is long enough to show.
    fn spinner(&self) -> Option<(Span<'static>, Manner)> {
        let (manner, since) = self.jobs.awaited()?;
        let steps = (self.now - since).div_duration_f32(SPINNER_STEP) as usize;
        (steps > 0).then(|| (SPINNER[steps % SPINNER.len()].fg(theme::ACCENT), manner))
    }
}

fn breadcrumbs(titles: Vec<String>) -> Line<'static> {
    let mut line = Line::from(" parlor ".fg(theme::ACCENT).bold().reversed());
    let last = titles.len().saturating_sub(1);
    // The way here matters less than the place itself.
    for (index, title) in titles.into_iter().enumerate().skip(last.saturating_sub(1)) {
        line.extend(if index == last {
            [" ".into(), title.bold()]
        } else {
            [format!(" {title}").fg(theme::MUTED), " ›".fg(theme::MUTED)]
        });
    }
    line
}

fn draw_keys(canvas: &mut Canvas, row: Rect, screen: &dyn Screen, is_last: bool) {
    let help = if screen.field().is_some() { "F1" } else { "?" };
    let way_out = match screen.field() {
        None if is_last => ("q", "quit"),
        _ => ("esc", "back"),
    };
    let always = [(help, "help"), way_out];
    let width = always.iter().map(|hint| hint_width(*hint) + 2).sum::<u16>() - 2;
    let [own, fixed] = row.layout(&Layout::horizontal([Fill(1), Length(width)]).spacing(2));
    draw_hints(canvas, own, &screen.hints());
    draw_hints(canvas, fixed, &always);
}

fn hint_width((keys, meaning): Hint) -> u16 {
    (keys.width() + 1 + meaning.width()) as u16
}

fn draw_hints(canvas: &mut Canvas, row: Rect, hints: &[Hint]) {
    let mut x = row.x;
    for &(keys, meaning) in hints {
        let place = Rect { x, width: hint_width((keys, meaning)), ..row };
        if place.right() > row.right() {
            break;
        }
        canvas.line(place, vec![theme::key(keys), format!(" {meaning}").fg(theme::MUTED)]);
        Input::named(keys).into_iter().for_each(|input| canvas.hotspot(place, input));
        x = place.right() + 2;
    }
}

fn draw_help(canvas: &mut Canvas, area: Rect, screen: &dyn Screen) {
    let width = area.width.min(HELP_COLUMNS);
    let mut hints = screen.hints();
    hints.extend(EVERYWHERE);
    let (left, right) = hints.split_at(hints.len().div_ceil(2));
    let about = wrap(screen.about(), width - 4);
    let height = (about.len() + 1 + left.len() + 2) as u16;
    let inside = canvas.popup(centred(area, width, height), "Help");
    let [prose, keys] =
        inside.layout(&Layout::vertical([Fill(1), Length(left.len() as u16)]).spacing(1));
    canvas.lines(prose, about);
    let columns: [_; 2] = keys.layout(&Layout::horizontal([Fill(1); 2]));
    for (column, hints) in columns.into_iter().zip([left, right]) {
        let widest = hints.iter().map(|(keys, _)| keys.width()).max().unwrap_or_default();
        let row = |&(keys, meaning): &Hint| {
            vec![theme::key(format!("{keys:>widest$}  ")), Span::from(meaning)]
        };
        canvas.lines(column, hints.iter().map(row));
    }
    canvas.hotspot(area, Input::named("esc").expect("Esc is a key"));
}

fn draw_notice(canvas: &mut Canvas, body: Rect, notice: &Notice) {
    let (mark, colour, text) = match notice {
        Notice::News(text) => ("✓", theme::GOOD, text),
        Notice::Failure(text) => ("✗", theme::BAD, text),
    };
    let lines = wrap(&format!("{mark} {text}"), body.width - 6);
    let width = lines.iter().map(Line::width).max().unwrap_or_default() as u16 + 4;
    let height = (lines.len() + 2).min(usize::from(body.height / 2)) as u16;
    let place = Rect { y: body.bottom() - height, ..centred(body, width, height) };
    let inside = canvas.toast(place, colour);
    canvas.lines(inside, lines);
}

fn plead_for_room(canvas: &mut Canvas, area: Rect, needed: Size) {
    let words = format!(
        "Needs {}×{}.\nThe terminal is too small at {}×{}, so parlor has paused.\nCtrl-C quits.",
        needed.width, needed.height, area.width, area.height
    );
    let lines = wrap(&words, area.width);
    let place = centred(area, area.width, lines.len() as u16);
    canvas.lines(place, lines.into_iter().map(Line::centered));
}
