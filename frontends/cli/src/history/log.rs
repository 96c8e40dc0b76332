//! `parlor log`.

use std::io::Write;

use clap::Args;
use parlor_core::{
    Error, GameKind, Handle, Name, Result, Seq, Stream,
    frontend::Exit,
    history::{Filter, ReadLog},
    twenty,
};

use crate::{
    args::{Run, examples, find_game},
    console::Console,
    progress,
    time::{self, Moment},
};

/// List events, oldest first
#[derive(Args)]
#[command(after_help = examples(&["log last", "log --tree starter --since 2h", "log --follow -n 10 --no-ticks"]))]
pub(crate) struct Log {
    /// Only this game: a name, or last
    game: Option<String>,
    /// Only this tree
    #[arg(long, conflicts_with = "game")]
    tree: Option<Name>,
    /// Only twenty, ask, snake or lang, with its trees or languages
    #[arg(long)]
    kind: Option<GameKind>,
    /// Only this player's games and changes
    #[arg(long, value_name = "PLAYER")]
    by: Option<Name>,
    /// Only from this time on: a date, a date and time, or how long ago
    #[arg(long, value_name = "TIME")]
    since: Option<Moment>,
    /// Only up to this time
    #[arg(long, value_name = "TIME")]
    until: Option<Moment>,
    /// Leave out the ticks of Snake
    #[arg(long)]
    no_ticks: bool,
    /// Start with so many of the newest, up to 10000
    #[arg(short = 'n', long, value_name = "N", value_parser = 1..=ReadLog::MAX_EVENTS as i64)]
    newest: Option<i64>,
    /// Go on printing events as any process writes them
    #[arg(short, long)]
    follow: bool,
}

impl Log {
    fn filter(&self, engine: &Handle) -> Result<Filter> {
        let stream = match (self.game.clone(), self.tree.clone()) {
            (Some(name), _) => Some(Stream::Game(find_game(engine, name)?)),
            (_, Some(tree)) => {
                engine.call(twenty::History { tree: tree.clone() })?;
                Some(Stream::Tree(tree))
            }
            (None, None) => None,
        };
        let bounds = |moment: &Option<Moment>| {
            let bounds = moment.as_ref().map(|moment| moment.bounds(engine.clock().now_ms()));
            bounds.transpose().map_err(|cause| Error::Invalid(cause.to_string()))
        };
        let since = bounds(&self.since)?.map(|it| it.0);
        let until = bounds(&self.until)?.map(|it| it.1);
        Ok(Filter {
            stream,
            kind: self.kind,
            by: self.by.clone(),
            since,
            until,
            no_ticks: self.no_ticks,
        })
    }
}

impl Run for Log {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        if self.follow && engine.is_pinned() {
            return Err(Error::Refused(
                "the past does not grow, so --at cannot be followed".into(),
            ));
        }
        let filter = self.filter(engine)?;
        let limit = self.newest.map(|newest| newest as usize);
        let mut read =
            ReadLog { filter: filter.clone(), after: Seq(0), limit, newest: limit.is_some() };
        let mut follower = self.follow.then(|| engine.follow()).transpose()?;
        let mut shown_time = (None, String::new());
        loop {
            let page = engine.call(read)?;
            for entry in &page.entries {
                console.item(entry, |entry| {
                    // Ticks come by the thousand with one time.
                    if shown_time.0 != Some(entry.time) {
                        shown_time = (Some(entry.time), time::local(entry.time));
                    }
                    format!(
                        "{:>6}  {}  {:12}  {}",
                        entry.seq, shown_time.1, entry.stream, entry.event
                    )
                })?;
            }
            progress::report(page.through.0, page.head.0);
            if page.through >= page.head {
                let Some(follower) = &mut follower else { return Ok(Exit::DONE) };
                progress::end();
                console.flush()?;
                follower.wait_past(page.through)?;
            }
            read = ReadLog { filter: filter.clone(), after: page.through, ..ReadLog::default() };
        }
    }
}
