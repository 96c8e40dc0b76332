//! Time and memory. The contenders take turns, and each figure is the median of its rounds.

use std::{
    fs,
    io::{BufRead, BufReader, Write},
    process::Stdio,
    time::{Duration, Instant},
};

use anyhow::{Context, Result, ensure};
use nix::sys::{
    resource::{UsageWho, getrusage},
    time::TimeValLike,
};

use crate::{
    contender::{Contender, file_of},
    table,
};

const ROUNDS: usize = 21;
/// A slow contender sits out the rounds after it has taken this long.
const PATIENCE: Duration = Duration::from_secs(15);
/// A long run repeats the sentences up to this size, or for about a second.
const LONG_RUN_BYTES: usize = 40 << 20;

pub fn report(contenders: &[Contender], sentences: &str) -> Result<()> {
    let first = sentences.split_inclusive('\n').next().context("there are no sentences")?;
    let count = sentences.lines().count() as f64;
    let starts = in_turns(contenders, |_, contender| first_answer(contender, first))?;
    let passes = in_turns(contenders, |_, contender| {
        let (start, whole) = (cpu_seconds(contender, first)?, cpu_seconds(contender, sentences)?);
        Ok([whole, whole - start])
    })?;
    let long_runs = in_turns(contenders, |index, contender| {
        let repeats = ((1.0 / passes[index][1]) as usize).min(LONG_RUN_BYTES / sentences.len());
        let seconds = match repeats {
            0 => passes[index][0],
            _ => cpu_seconds(contender, &sentences.repeat(repeats))? / repeats as f64,
        };
        Ok([seconds])
    })?;
    let last = contenders.len() - 1;
    let speed = |own: f64, whichlang: f64| format!("{:.0} ({:.3} ×)", count / own, whichlang / own);
    let row = |index: usize| {
        Ok(vec![
            contenders[index].name.clone(),
            speed(long_runs[index][0], long_runs[last][0]),
            speed(passes[index][1], passes[last][1]),
            speed(passes[index][0], passes[last][0]),
            format!("{:.1} ms", 1e3 * starts[index][0]),
            format!("{:.0} MB", starts[index][1] / 1024.0),
        ])
    };
    let heading = [
        "Sentences per CPU second",
        "Long run",
        "Cold pass",
        "Cold pass with start-up",
        "First answer",
        "Memory",
    ];
    table(&heading, (0..=last).map(row))
}

fn in_turns<const N: usize>(
    contenders: &[Contender],
    measure: impl Fn(usize, &Contender) -> Result<[f64; N]>,
) -> Result<Vec<[f64; N]>> {
    let mut records = vec![(Vec::new(), Duration::ZERO); contenders.len()];
    for _ in 0..ROUNDS {
        for (index, (rounds, spent)) in records.iter_mut().enumerate() {
            if *spent < PATIENCE {
                let start = Instant::now();
                rounds.push(measure(index, &contenders[index])?);
                *spent += start.elapsed();
            }
        }
    }
    let median = |rounds: &[[f64; N]], figure: usize| {
        let mut values = Vec::from_iter(rounds.iter().map(|round| round[figure]));
        values.sort_by(f64::total_cmp);
        values[values.len() / 2]
    };
    Ok(records.iter().map(|(rounds, _)| std::array::from_fn(|it| median(rounds, it))).collect())
}

/// Seconds from launch to the first answer, and the most kilobytes that were resident by then.
fn first_answer(contender: &Contender, sentence: &str) -> Result<[f64; 2]> {
    let start = Instant::now();
    let mut child = contender.command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    child.stdin.as_mut().context("no input")?.write_all(sentence.as_bytes())?;
    BufReader::new(child.stdout.as_mut().context("no output")?).read_line(&mut String::new())?;
    let seconds = start.elapsed().as_secs_f64();
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    let peak = status.split_whitespace().skip_while(|&word| word != "VmHWM:").nth(1);
    child.wait()?;
    Ok([seconds, peak.context("no peak memory")?.parse()?])
}

/// User and system time of a new process, on all of its threads.
fn cpu_seconds(contender: &Contender, input: &str) -> Result<f64> {
    let so_far = || {
        let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
        anyhow::Ok((usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6)
    };
    let before = so_far()?;
    let status = contender.command().stdin(file_of(input)?).stdout(Stdio::null()).status()?;
    ensure!(status.success(), "{} failed", contender.name);
    Ok(so_far()? - before)
}
