//! Whole flows of the full-screen interface and of the command line, through a real pseudo-terminal.
//!
//! A test only ever waits for something to be on the screen, so a slow machine changes nothing.

use std::{
    env, fs,
    io::{Read, Write},
    process::Command,
    sync::mpsc::{self, Receiver},
    thread,
    time::{Duration, Instant},
};

use parlor_core::{Clock, Handle, Seq, frontend::Screen, snake::Setup};
use portable_pty::{Child, CommandBuilder, MasterPty, PtySize, native_pty_system};

use crate::parlor::{BINARY, Parlor};

/// Only a test that has already failed waits this long.
const PATIENCE: Duration = Duration::from_secs(120);
/// A snake that lives until it is stopped, however long that takes.
const ENDLESS_SNAKE: &str = "snake play --seed 1 --wrap";
const RIGHT: &str = "\x1b[C";

struct Terminal {
    pty: Box<dyn MasterPty + Send>,
    keyboard: Box<dyn Write + Send>,
    output: Receiver<Vec<u8>>,
    emulator: vt100::Parser,
    child: Process,
    /// The terminal's modes before the program started.
    modes: String,
}

/// Killed if a test fails before it has ended.
struct Process(Box<dyn Child + Send + Sync>);

impl Terminal {
    fn open(parlor: &Parlor, args: &str) -> Self {
        Self::run(&parlor.command(args))
    }

    fn run(command: &Command) -> Self {
        Self::run_with(command, |_| {})
    }

    fn run_with(command: &Command, adjust: impl FnOnce(&mut CommandBuilder)) -> Self {
        let pair = native_pty_system().openpty(PtySize::default()).unwrap();
        let mut builder = CommandBuilder::new(command.get_program());
        builder.args(command.get_args());
        builder.cwd(command.get_current_dir().unwrap());
        builder.env_clear();
        command.get_envs().for_each(|(name, value)| builder.env(name, value.unwrap()));
        adjust(&mut builder);
        let pty = pair.master;
        let (sender, output) = mpsc::channel();
        let modes = modes_of(&*pty);
        let child = Process(pair.slave.spawn_command(builder).unwrap());
        let mut reader = pty.try_clone_reader().unwrap();
        thread::spawn(move || {
            let mut bytes = [0; 4096];
            while let Ok(length @ 1..) = reader.read(&mut bytes)
                && sender.send(bytes[..length].to_vec()).is_ok()
            {}
        });
        let keyboard = pty.take_writer().unwrap();
        let emulator = vt100::Parser::default();
        Self { pty, keyboard, output, emulator, child, modes }
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    #[track_caller]
    fn wait_for(&mut self, words: &str) -> &mut Self {
        self.wait_until(words, |screen| screen.contents().contains(words))
    }

    #[track_caller]
    fn wait_until(&mut self, what: &str, holds: impl Fn(&vt100::Screen) -> bool) -> &mut Self {
        while !holds(self.emulator.screen()) {
            let Ok(bytes) = self.output.recv_timeout(PATIENCE) else {
                panic!("never saw {what:?} in\n{}", self.emulator.screen().contents());
            };
            self.emulator.process(&bytes);
        }
        self
    }

    /// Starts the snake, and waits until a tick of it has been shown.
    fn start_snake(&mut self) -> &mut Self {
        let colours = |screen: &vt100::Screen| screen.rows_formatted(0, 38).collect::<Vec<_>>();
        self.wait_for("Ready").press(RIGHT).wait_for("restart");
        let before = colours(self.emulator.screen());
        self.wait_until("a move", |screen| colours(screen) != before)
    }

    #[track_caller]
    fn click(&mut self, words: &str) -> &mut Self {
        let rows = self.wait_for(words).emulator.screen().rows(0, 80);
        let place =
            |(y, row): (usize, String)| Some((row[..row.find(words)?].chars().count() + 1, y));
        let (x, y) = (1..).zip(rows.collect::<Vec<_>>()).find_map(place).unwrap();
        self.press(&format!("\x1b[<0;{x};{y}M\x1b[<0;{x};{y}m"))
    }

    fn resize(&mut self, cols: u16, rows: u16) -> &mut Self {
        self.emulator.screen_mut().set_size(rows.try_into().unwrap(), cols.try_into().unwrap());
        self.pty.resize(PtySize { cols, rows, ..PtySize::default() }).unwrap();
        self
    }

    fn signal(&mut self, name: &str) -> &mut Self {
        let kill = format!("kill -{name} {}", self.child.0.process_id().unwrap());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
        self
    }

    #[track_caller]
    fn wait_until_restored(&mut self) -> &mut Self {
        self.wait_until("the terminal as it was", |screen| {
            let takes_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
            !(screen.alternate_screen()
                || screen.hide_cursor()
                || screen.bracketed_paste()
                || takes_mouse)
        })
    }

    #[track_caller]
    fn ends_with(&mut self, status: u32) {
        self.wait_until_restored();
        assert_eq!(self.child.exit_status(), status);
        assert_eq!(modes_of(&*self.pty), self.modes);
    }

    /// Closes the terminal, as closing its window does.
    fn hang_up(self) -> Process {
        let Self { mut keyboard, output, child, .. } = self;
        drop(output);
        // The reading thread lets go of its end at the next output, which Ctrl-L brings.
        keyboard.write_all(b"\x0c").ok();
        child
    }
}

impl Process {
    #[track_caller]
    fn exit_status(&mut self) -> u32 {
        let deadline = Instant::now() + PATIENCE;
        loop {
            match self.0.try_wait().unwrap() {
                Some(status) => return status.exit_code(),
                None => assert!(Instant::now() < deadline, "the program never ended"),
            }
            thread::sleep(Duration::from_millis(5));
        }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        if self.0.try_wait().is_ok_and(|status| status.is_none()) {
            self.0.kill().ok();
        }
    }
}

fn modes_of(pty: &dyn MasterPty) -> String {
    let modes = pty.get_termios().unwrap();
    format!("{:?}", (modes.input_flags, modes.output_flags, modes.local_flags))
}

fn last_game(parlor: &Parlor) -> (String, usize) {
    let outcome = parlor.json("games").pop().unwrap()["outcome"].as_str().unwrap().to_owned();
    (outcome, parlor.json("replay last").len() - 1)
}

#[test]
fn a_lesson_taught_by_mouse_and_paste_is_in_the_tree() {
    let parlor = Parlor::taught();
    let mut terminal = Terminal::open(&parlor, "");
    terminal.click("Twenty Questions").click("Start").wait_for("Is it an animal?").click("Yes");
    terminal
        .wait_for("Is it a mammal?")
        .press("nn\x1b[200~錦鯉\x1b[201~\rIs it kept in a pond?\ry");
    terminal.wait_for("Next time I will know 錦鯉.").press("b").wait_for("★ 錦鯉");
    terminal.press("\x03").ends_with(0);
    assert!(parlor.run("twenty export starter").contains("Is it kept in a pond?\nA:\n錦鯉"));
}

#[test]
fn a_game_is_lost_replayed_and_raced() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, "snake play --seed 1 --speed 5");
    terminal.wait_for("Ready").press("w").wait_for("Game over").press("v").wait_for("5/5");
    terminal.press("g").wait_for("Level with snake-1").press("s").wait_for("after 24 ticks");
    terminal.press("qqq").ends_with(0);
    assert_eq!(last_game(&parlor), ("wall".into(), 24));
}

#[test]
fn a_signal_restores_the_terminal_and_keeps_the_game() {
    for (signal, status) in [("TERM", 143), ("HUP", 129), ("INT", 130)] {
        let parlor = Parlor::new();
        let mut terminal = Terminal::open(&parlor, ENDLESS_SNAKE);
        terminal.start_snake().signal(signal).ends_with(status);
        let (outcome, ticks) = last_game(&parlor);
        assert!(outcome == "quit" && ticks > 0, "{signal}: {outcome} after {ticks}");
    }
}

#[test]
fn a_closed_terminal_ends_the_game_and_the_program_even_without_a_signal() {
    for sends_sighup in [true, false] {
        let parlor = Parlor::new();
        let open = |args| {
            Terminal::run_with(&parlor.command(args), |it| it.set_controlling_tty(sends_sighup))
        };
        let mut playing = open(ENDLESS_SNAKE);
        let mut idle = open("");
        playing.start_snake();
        idle.wait_for("quit");
        assert_eq!([playing, idle].map(|it| it.hang_up().exit_status()), [129; 2]);
        assert_eq!(last_game(&parlor).0, "quit");
    }
}

#[test]
fn closing_the_window_of_a_server_ends_it_cleanly() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, "web --listen 127.0.0.1:0 --no-open");
    terminal.wait_for("press Share");
    assert_eq!(terminal.hang_up().exit_status(), 0);
}

#[test]
fn a_small_terminal_pauses_the_game() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, ENDLESS_SNAKE);
    terminal.start_snake().resize(40, 10).wait_for("Needs 70×19").resize(80, 24).wait_for("Paused");
    terminal.press("\x03").ends_with(0);
}

#[test]
fn ctrl_z_gives_the_shell_its_terminal_and_fg_takes_it_back() {
    let parlor = Parlor::new();
    let mut shell = parlor.program("sh");
    let script = format!("\"$0\" {ENDLESS_SNAKE}; echo in the shell; read line; fg");
    shell.args(["-mc", &script, BINARY]);
    let mut terminal = Terminal::run(&shell);
    terminal.start_snake().press("\x1a").wait_for("in the shell").wait_until_restored();
    assert_eq!(modes_of(&*terminal.pty), terminal.modes);
    terminal.press("\r").wait_for("Paused").press("q").ends_with(0);
}

#[test]
fn a_stop_signal_gives_the_terminal_back_until_the_program_is_continued() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, ENDLESS_SNAKE);
    terminal.start_snake().signal("TSTP").wait_until_restored();
    let pid = terminal.child.0.process_id().unwrap().to_string();
    let state = || Command::new("ps").args(["-o", "stat=", "-p", &pid]).output().unwrap().stdout;
    while !state().trim_ascii().starts_with(b"T") {
        thread::sleep(Duration::from_millis(5));
    }
    assert_eq!(modes_of(&*terminal.pty), terminal.modes);
    terminal.signal("CONT").wait_for("Paused").press("q").ends_with(0);
}

#[test]
fn ctrl_z_does_not_stop_a_program_that_no_shell_could_wake() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, ENDLESS_SNAKE);
    terminal.start_snake().press("\x1a").wait_for("Paused").press("q").ends_with(0);
}

#[test]
fn another_process_appears_in_the_log_and_tracing_does_not() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, "-vv");
    terminal.wait_for("Event log").press("8").wait_for("Nothing has happened yet");
    parlor.run("twenty new birds wren");
    terminal.wait_for("created with “wren”");
    assert!(!terminal.emulator.screen().contents().contains("INFO"));
    terminal.press("\x03").ends_with(0);
}

#[test]
fn no_color_means_no_colour() {
    let parlor = Parlor::new();
    let mut command = parlor.command(ENDLESS_SNAKE);
    let mut terminal = Terminal::run(command.env("NO_COLOR", "1"));
    let screen = terminal.start_snake().emulator.screen();
    for cell in (0..24 * 80).filter_map(|index| screen.cell(index / 80, index % 80)) {
        assert_eq!([cell.fgcolor(), cell.bgcolor()], [vt100::Color::Default; 2]);
    }
}

#[test]
fn slow_work_whose_output_goes_to_a_file_shows_progress_and_clears_it() {
    let parlor = Parlor::new();
    assert!(parlor.program("mkfifo").arg("slow").status().unwrap().success());
    let mut shell = parlor.program("sh");
    shell.args(["-c", "\"$0\" lang identify --lines --file slow > answers; echo over", BINARY]);
    let mut terminal = Terminal::run(shell.env("TERM", "xterm"));
    let mut slow = fs::File::create(parlor.path("slow")).unwrap();
    writeln!(slow, "guten Morgen").unwrap();
    while fs::read(parlor.path("answers")).unwrap().is_empty() {
        thread::sleep(Duration::from_millis(5));
    }
    // Only what is drawn after the first answer counts.
    terminal.output.try_iter().for_each(drop);
    terminal.wait_for("Identifying");
    drop(slow);
    assert_eq!(terminal.wait_for("over").emulator.screen().contents().trim(), "over");
    assert_eq!(fs::read_to_string(parlor.path("answers")).unwrap(), "de\n");
}

#[test]
fn a_person_is_told_why_nothing_is_printed() {
    let parlor = Parlor::new();
    Terminal::open(&parlor, "games").wait_for("There are no games to list.").ends_with(0);
    Terminal::open(&parlor, "twenty find starter zebra").wait_for("No question or").ends_with(0);
    assert_eq!(parlor.run("games") + &parlor.run("twenty find starter zebra"), "");
    let mut terminal = Terminal::open(&parlor, "lang identify");
    terminal.wait_for("Ctrl-D").press("guten Morgen\r\x04").wait_for("German").ends_with(0);
}

#[test]
fn a_typed_round_fits_eighty_columns_and_offers_the_replies_that_it_takes() {
    let parlor = Parlor::new();
    let mut terminal = Terminal::open(&parlor, "twenty play starter --forgiving");
    terminal.wait_for(" 1. ");
    let mut replies = 0;
    while !terminal.emulator.screen().contents().contains("I give up") {
        replies += 1;
        let prompts = |screen: &vt100::Screen| screen.contents().matches(']').count();
        terminal.press("n\r").wait_until("the next prompt", |screen| prompts(screen) > replies);
    }
    terminal.wait_for("\n>").press("humann\r").wait_for("Do you mean a human? [y/n]");
    assert!((0..24).all(|row| !terminal.emulator.screen().row_wrapped(row)));
    terminal.press("\x04").ends_with(0);
}

#[test]
fn a_mistyped_option_does_not_open_the_interface() {
    let parlor = Parlor::new();
    Terminal::open(&parlor, "tui --plyer Ann").wait_for("--plyer").ends_with(2);
}

#[test]
fn without_a_terminal_there_is_a_message() {
    assert_eq!(Parlor::new().refuses("tui"), "the full-screen interface needs a terminal");
}

#[test]
fn a_panic_restores_the_terminal_and_keeps_the_game() {
    let parlor = Parlor::new();
    let mut this_binary = parlor.program(env::current_exe().unwrap().to_str().unwrap());
    this_binary.args(["--ignored", "--nocapture", "panics_in_mid_game"]).env("PANIC_IN", "log.db");
    let mut terminal = Terminal::run(&this_binary);
    terminal.wait_for("Ready").press(RIGHT).wait_for("on purpose").wait_for("Status(101)");
    terminal.ends_with(0);
    assert_eq!(last_game(&parlor).0, "quit");
}

#[test]
#[ignore = "the program that the test above runs"]
fn panics_in_mid_game() {
    let Some(log) = env::var_os("PANIC_IN") else { return };
    let engine = Handle::open(Some(log.as_ref()), Clock::System).unwrap();
    let mut follower = engine.follow().unwrap();
    thread::spawn(move || panic!("on purpose, at {:?}", follower.wait_past(Seq(1))));
    let setup = Setup { wrap: true, ..Setup::default() };
    let status = parlor_tui::open(&engine, Screen::Snake { setup, fixed_seed: true, ghost: None });
    println!("{:?}", status.unwrap());
}
