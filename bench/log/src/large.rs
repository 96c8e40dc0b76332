//! The program itself on ten million events, beside a log of one game. Times are CPU times.

use std::{
    path::{Path, PathBuf},
    process::{Command, Stdio},
};

use parlor_core::{Clock, Handle};
use tempfile::TempDir;
use wait4::Wait4;

use crate::{Outcome, median};

const TURNS: usize = 21;

struct Log<'a> {
    parlor: &'a Path,
    file: PathBuf,
    events: f64,
}

struct Cost {
    ms: f64,
    peak_mb: f64,
}

pub fn measure(folder: &Path, parlor: &Path) -> Outcome<()> {
    let scratch = TempDir::new_in(folder)?;
    let log = |games| Log::of_games(parlor, scratch.path(), games);
    let small = log(1)?;
    let medium = log(5)?;
    let large = log(50)?;
    let bytes = large.file.metadata()?.len() as f64 / large.events;
    println!("\n{} events take {bytes:.2} bytes each.\n", large.events);
    println!("| | {} events | {} events | ratio |\n|---|---|---|---|", small.events, large.events);
    for command in ["twenty stats starter", "games", "snake scores", "replay last --tick 150000"] {
        let turn = |_| Ok([small.run(command)?.ms, large.run(command)?.ms]);
        let turns: Vec<_> = (0..TURNS).map(turn).collect::<Outcome<_>>()?;
        let [small, large] = [0, 1].map(|log| median(turns.iter().map(|turn| turn[log])));
        let ratio = median(turns.iter().map(|[small, large]| large / small));
        println!("| `{command}` | {small:.1} ms | {large:.1} ms | {ratio:.2} |");
    }
    println!("\n| | events | ns per event | peak memory |\n|---|---|---|---|");
    for command in ["verify", "export"] {
        for log in [&medium, &large] {
            let Cost { ms, peak_mb } = log.run(command)?;
            let events = log.events;
            let ns = ms * 1e6 / log.events;
            println!("| `{command}` | {events} | {ns:.0} | {peak_mb:.0} MB |");
        }
    }
    Ok(())
}

impl<'a> Log<'a> {
    fn of_games(parlor: &'a Path, folder: &Path, games: usize) -> Outcome<Self> {
        let log = Self { parlor, file: folder.join(format!("{games}.db")), events: 0.0 };
        log.run(&format!("snake auto --pilot cycle --seed 1 --games {games}"))?;
        Ok(Self { events: Handle::open(Some(&log.file), Clock::System)?.head()?.0 as f64, ..log })
    }

    fn run(&self, args: &str) -> Outcome<Cost> {
        let mut command = Command::new(self.parlor);
        command.arg("--db").arg(&self.file).args(args.split(' ')).stdout(Stdio::null());
        let done = command.spawn()?.wait4()?;
        assert!(done.status.success(), "{args}");
        let ms = (done.rusage.utime + done.rusage.stime).as_secs_f64() * 1e3;
        Ok(Cost { ms, peak_mb: done.rusage.maxrss as f64 / 1e6 })
    }
}
