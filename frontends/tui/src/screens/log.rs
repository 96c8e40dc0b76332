//! The log's events, scrolling in as any process writes them.

use std::time::{Duration, Instant};

use parlor_core::{
    Follower, Handle, Result, Seq, Stream, counted,
    history::{Entry, Filter, ReadLog},
};
use ratatui::{
    crossterm::event::KeyCode,
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::tree;
use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, grouped, padded, theme, wrap},
    widgets::List,
};

/// Events are read this many at a time, and following keeps no more than this.
const PAGE_EVENTS: usize = 2000;
/// How often the follower is asked. Asking reads one number from memory.
const GLANCE: Duration = Duration::from_millis(100);

struct Log {
    page: Page,
    list: List,
    shows_ticks: bool,
    follower: Follower,
    /// The newest event that the follower knew of at the last glance.
    newest: Seq,
    next_glance: Instant,
}

/// A run of events with none missing.
struct Page {
    events: Vec<Event>,
    through: Seq,
    /// Whether there may be events before the first.
    has_older: bool,
}

/// An entry in words, without the tree or the counts that it may carry.
struct Event {
    seq: Seq,
    time: i64,
    stream: Stream,
    words: String,
}

pub(super) fn open(cx: &mut Context) {
    let next_glance = cx.now;
    cx.open("Reading the log", move |engine| {
        let follower = engine.follow()?;
        let page = Page::read(engine, Seq(0), false)?;
        let newest = page.through;
        let list = List::at(page.events.len().saturating_sub(1));
        Ok(Log { page, list, shows_ticks: false, follower, newest, next_glance })
    });
}

impl Page {
    /// The newest events that `engine` sees, back to `after`.
    fn read(engine: &Handle, after: Seq, shows_ticks: bool) -> Result<Self> {
        let filter = Filter { no_ticks: !shows_ticks, ..Filter::default() };
        let page =
            engine.call(ReadLog { filter, after, limit: Some(PAGE_EVENTS), newest: true })?;
        let in_words = |Entry { seq, time, stream, event }| Event {
            seq,
            time,
            stream,
            words: event.to_string(),
        };
        let events = Vec::from_iter(page.entries.into_iter().map(in_words));
        Ok(Self { has_older: events.len() == PAGE_EVENTS, events, through: page.through })
    }
}

impl Log {
    fn is_following(&self) -> bool {
        self.list.selected + 1 >= self.page.events.len()
    }

    fn selected(&self) -> Option<&Event> {
        self.page.events.get(self.list.selected)
    }

    fn read_newer(&mut self, cx: &mut Context) {
        let after = self.page.through;
        let shows_ticks = self.shows_ticks;
        cx.run(
            move |engine| Page::read(engine, after, shows_ticks),
            |log: &mut Self, newer, _| {
                let Page { events, through, has_older } = &mut log.page;
                events.extend(newer.events);
                *has_older |= events.drain(..events.len().saturating_sub(PAGE_EVENTS)).len() > 0;
                *has_older |= newer.has_older;
                *through = newer.through.max(*through);
                log.list.selected = events.len().saturating_sub(1);
            },
        );
    }

    fn read_older(&mut self, cx: &mut Context) {
        let Some(first) = self.page.events.first().map(|event| event.seq) else { return };
        let shows_ticks = self.shows_ticks;
        cx.run(
            move |engine| Page::read(&engine.at(first - 1)?, Seq(0), shows_ticks),
            |log: &mut Self, older, _| {
                log.list.selected += older.events.len();
                log.page.has_older = older.has_older;
                log.page.events.splice(..0, older.events);
            },
        );
    }

    fn read_afresh(&mut self, shows_ticks: bool, cx: &mut Context) {
        cx.run(
            move |engine| Page::read(engine, Seq(0), shows_ticks),
            move |log: &mut Self, page, _| {
                log.list = List::at(page.events.len().saturating_sub(1));
                (log.page, log.shows_ticks) = (page, shows_ticks);
            },
        );
    }

    fn heading(&self) -> String {
        let ticks = if self.shows_ticks { "" } else { ", without Snake's ticks" };
        match self.newest.0.saturating_sub(self.page.through.0) {
            _ if self.is_following() => format!("Live{ticks}"),
            0 => format!("Looking back{ticks}"),
            unseen => format!("Looking back{ticks} · {}", counted(grouped(unseen), "new event")),
        }
    }
}

impl Screen for Log {
    fn title(&self) -> String {
        "Event log".into()
    }

    fn about(&self) -> &'static str {
        "Everything that parlor knows is rebuilt from these events. New ones scroll in while the \
         cursor is on the last line, whichever process writes them: try playing in a second terminal."
    }

    fn hints(&self) -> Vec<Hint> {
        let open = self.selected().and_then(|event| match event.stream {
            Stream::Game(_) => Some(("enter", "replay")),
            Stream::Tree(_) => Some(("enter", "browse")),
            _ => None,
        });
        let ticks = ("t", if self.shows_ticks { "hide ticks" } else { "show ticks" });
        [("↑↓", "move"), ("end", "follow"), ticks].into_iter().chain(open).collect()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        let [table, detail] = area.layout(&Layout::vertical([Fill(1), Length(5)]));
        let rows = canvas.panel(table, &self.heading());
        let events = &self.page.events;
        let digits = self.page.through.to_string().len();
        let format = if rows.width < 110 { "%T" } else { "%F %T" };
        self.list.draw(canvas, rows, events.len(), |canvas, index| {
            let Event { seq, time, stream, words } = &events[index];
            Line::from_iter([
                format!("{seq:>digits$}  {}  ", canvas.format_time(*time, format)).fg(theme::MUTED),
                padded(&stream.to_string(), 13)
                    .fg(stream.kind().map_or(theme::MUTED, theme::of_game)),
                format!(" {words}").into(),
            ])
        });
        let Some(Event { seq, time, stream, words }) = self.selected() else {
            return canvas.line(rows, theme::aside("Nothing has happened yet."));
        };
        let title = format!("Event {seq} · {stream} · {}", canvas.format_time(*time, "%F %T"));
        let detail = canvas.panel(detail, &title);
        canvas.lines(detail, wrap(words, detail.width));
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        match self.selected().map(|event| &event.stream).filter(|_| self.list.is_chosen_by(&input))
        {
            Some(&Stream::Game(game)) => cx.replay(game),
            Some(Stream::Tree(name)) => tree::open(cx, Some(name.clone())),
            _ if input.key() == KeyCode::Char('t') => self.read_afresh(!self.shows_ticks, cx),
            _ => {
                self.list.handle(&input, self.page.events.len());
                if self.list.selected == 0 && self.page.has_older {
                    self.read_older(cx);
                }
            }
        }
    }

    fn deadline(&self) -> Option<Instant> {
        Some(self.next_glance)
    }

    fn tick(&mut self, cx: &mut Context) {
        self.next_glance = cx.now + GLANCE;
        let before = std::mem::replace(&mut self.newest, self.follower.newest());
        if self.follower.take_redaction() {
            self.read_afresh(self.shows_ticks, cx);
        } else if self.is_following() && self.newest > self.page.through {
            // Should the read fail, it is not tried again until the log grows.
            self.read_newer(cx);
            self.page.through = self.newest;
        } else if self.newest == before {
            cx.keep_frame();
        }
    }
}
