//! The app on a screen in memory, with a real engine and a clock that the test moves.

use std::{
    fmt::Write,
    sync::mpsc::{self, Receiver},
    time::{Duration, Instant},
};

use jiff::tz::TimeZone;
use parlor_core::{Handle, frontend::Screen};
use ratatui::{
    Terminal,
    backend::TestBackend,
    buffer::{Buffer, Cell},
    crossterm::event::KeyCode,
    layout::Position,
};
use unicode_width::UnicodeWidthStr;

use crate::{
    app::{App, Finished, Input},
    paint::{Look, Palette},
    screens,
};

pub(super) struct Driver {
    pub app: App,
    reports: Receiver<Finished>,
    terminal: Terminal<TestBackend>,
    frame: Buffer,
    now: Instant,
}

impl Driver {
    pub(super) fn home(engine: &Handle) -> Self {
        Self::open(engine, Screen::Home)
    }

    pub(super) fn open(engine: &Handle, screen: Screen) -> Self {
        Self::with_palette(engine, screen, Palette::Colour)
    }

    pub(super) fn with_palette(engine: &Handle, screen: Screen, palette: Palette) -> Self {
        let mut driver = Self::starting(engine, screen, palette);
        driver.settle();
        driver
    }

    /// An app that has yet to hear from its worker.
    pub(super) fn starting(engine: &Handle, screen: Screen, palette: Palette) -> Self {
        let (sender, reports) = mpsc::channel();
        let now = Instant::now();
        let look = Look { palette, zone: TimeZone::UTC };
        let mut app = App::new(
            engine,
            look,
            screens::replay,
            move |finished| drop(sender.send(finished)),
            now,
        );
        app.start(|cx| screens::open(screen, cx));
        let terminal = Terminal::new(TestBackend::new(80, 24)).unwrap();
        Self { app, reports, terminal, frame: Buffer::default(), now }
    }

    pub(super) fn finish_one_job(&mut self) -> &mut Self {
        self.app.finish(self.reports.recv().unwrap());
        self.draw()
    }

    /// Presses keys, named with spaces between them, faster than any reply can come.
    pub(super) fn press(&mut self, names: &str) -> &mut Self {
        let key = |name| match name {
            "up" => KeyCode::Up,
            "down" => KeyCode::Down,
            "left" => KeyCode::Left,
            "right" => KeyCode::Right,
            "home" => KeyCode::Home,
            "end" => KeyCode::End,
            "pgdn" => KeyCode::PageDown,
            "backspace" => KeyCode::Backspace,
            _ => panic!("there is no key {name}"),
        };
        self.send(
            names
                .split(' ')
                .map(|name| Input::named(name).unwrap_or_else(|| Input::Key(key(name)))),
        )
    }

    pub(super) fn type_in(&mut self, text: &str) -> &mut Self {
        self.send(text.chars().map(|letter| Input::Key(KeyCode::Char(letter))))
    }

    pub(super) fn paste(&mut self, text: &str) -> &mut Self {
        self.send([Input::Paste(text.into())])
    }

    /// Clicks where `words` first stand.
    #[track_caller]
    pub(super) fn click(&mut self, words: &str) -> &mut Self {
        let text = self.expect(words).text();
        let place =
            |(y, row): (u16, &str)| Some(Position::new(row[..row.find(words)?].width() as u16, y));
        self.send((0..).zip(text.lines()).find_map(place).map(Input::Click))
    }

    pub(super) fn send(&mut self, inputs: impl IntoIterator<Item = Input>) -> &mut Self {
        inputs.into_iter().for_each(|input| self.app.input(input));
        self.settle()
    }

    /// Lets time pass, timer by timer.
    pub(super) fn wait_ms(&mut self, ms: u64) -> &mut Self {
        let end = self.now + Duration::from_millis(ms);
        while let Some(deadline) = self.app.deadline().filter(|&deadline| deadline <= end) {
            self.now = self.now.max(deadline);
            self.app.set_time(self.now);
            self.app.run_timer();
            self.finish_jobs();
        }
        self.now = end;
        self.app.set_time(end);
        self.settle()
    }

    /// Presses a key, and draws what is seen if its reply takes a second.
    pub(super) fn press_and_stall(&mut self, name: &str) -> &mut Self {
        self.app.input(Input::named(name).unwrap());
        self.now += Duration::from_secs(1);
        self.app.set_time(self.now);
        self.draw()
    }

    pub(super) fn resize(&mut self, width: u16, height: u16) -> &mut Self {
        self.terminal.backend_mut().resize(width, height);
        self.settle()
    }

    /// Quits, as Ctrl-C and signals do.
    pub(super) fn leave(&mut self) {
        self.app.leave();
        self.settle();
        assert!(self.app.is_done());
    }

    #[track_caller]
    pub(super) fn expect(&mut self, words: &str) -> &mut Self {
        assert!(self.text().contains(words), "no {words:?} in\n{}", self.text());
        self
    }

    #[track_caller]
    pub(super) fn expect_no(&mut self, words: &str) -> &mut Self {
        assert!(!self.text().contains(words), "{words:?} in\n{}", self.text());
        self
    }

    pub(super) fn text(&self) -> String {
        let mut text = String::new();
        for row in self.rows() {
            let mut line = String::new();
            for (column, cell) in row.iter().enumerate() {
                // The cell after a wide character is hidden by it.
                if line.width() <= column {
                    line.push_str(cell.symbol());
                }
            }
            writeln!(text, "{}", line.trim_end()).unwrap();
        }
        text
    }

    /// Compares the text, a letter for each cell's style, and what the letters stand for.
    pub(super) fn snapshot(&mut self, name: &str) -> &mut Self {
        let style = |cell: &Cell| format!("{:?} on {:?}, {:?}", cell.fg, cell.bg, cell.modifier);
        let mut picture = self.text();
        let mut styles = vec![style(&Cell::EMPTY)];
        let letters =
            Vec::from_iter([' '].into_iter().chain('a'..='z').chain('A'..='Z').chain('α'..='ω'));
        for row in self.rows() {
            let line = String::from_iter(row.iter().map(style).map(|style| {
                let known = styles.iter().position(|known| *known == style);
                letters[known.unwrap_or_else(|| {
                    styles.push(style);
                    styles.len() - 1
                })]
            }));
            write!(picture, "\n{}", line.trim_end()).unwrap();
        }
        picture.push('\n');
        for (letter, style) in letters.iter().zip(styles).skip(1) {
            write!(picture, "\n{letter}: {style}").unwrap();
        }
        insta::with_settings!({ prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, picture);
        });
        self
    }

    fn rows(&self) -> impl Iterator<Item = &[Cell]> {
        self.frame.content.chunks(self.frame.area.width.max(1).into())
    }

    fn finish_jobs(&mut self) {
        while !self.app.is_idle() {
            self.app.finish(self.reports.recv().unwrap());
        }
    }

    fn settle(&mut self) -> &mut Self {
        self.finish_jobs();
        self.draw()
    }

    fn draw(&mut self) -> &mut Self {
        self.frame = self.terminal.draw(|frame| self.app.draw(frame)).unwrap().buffer.clone();
        self
    }
}
