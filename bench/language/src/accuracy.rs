//! How often each contender is right, and whether parlor's confidence means what it says.

use anyhow::Result;
use serde_json::Value;

use crate::{
    contender::Contender,
    corpus::{Corpus, KINDS, SENTENCES},
    peers, table,
};

const CONFIDENCE_EDGES: [f64; 7] = [0.0, 0.5, 0.7, 0.85, 0.95, 0.99, 1.0];

pub fn report(contenders: &[Contender], corpus: &Corpus, codes: &[&str]) -> Result<()> {
    let mut by_language = Vec::new();
    let row = |contender: &Contender| {
        let known = Vec::from_iter(codes.iter().filter(|code| peers::knows(&contender.name, code)));
        let mut row = vec![contender.name.clone(), known.len().to_string()];
        let mut columns = Vec::new();
        for kind in 0..KINDS.len() {
            let right = |code: &&&str| percent(contender, corpus.lines(code, kind), code);
            let column: Vec<_> = known.iter().map(right).collect::<Result<_>>()?;
            row.push(format!("{:.2}", column.iter().sum::<f64>() / column.len() as f64));
            columns.push(column);
        }
        if ["parlor", "lingua"].contains(&&*contender.name) {
            by_language.push(columns);
        }
        Ok(row)
    };
    table(&[&["% right", "Languages"][..], &KINDS].concat(), contenders.iter().map(row))?;

    let beside = |(index, code): (usize, &&str)| {
        let pair = |kind: usize| {
            format!("{:.1} / {:.1}", by_language[0][kind][index], by_language[1][kind][index])
        };
        Ok([code.to_string()].into_iter().chain((0..KINDS.len()).map(pair)).collect())
    };
    table(&[&["parlor / lingua"][..], &KINDS].concat(), codes.iter().enumerate().map(beside))?;
    strangers(&contenders[0], corpus, codes)?;
    calibration(&contenders[0], corpus, codes)
}

/// The share of `lines` that get the answer `code`.
fn percent(contender: &Contender, lines: &str, code: &str) -> Result<f64> {
    let answers = contender.answers(lines, &[])?;
    let given = answers.lines().filter(|&answer| answer == code).count();
    Ok(100.0 * given as f64 / answers.lines().count() as f64)
}

fn strangers(parlor: &Contender, corpus: &Corpus, codes: &[&str]) -> Result<()> {
    let others = Vec::from_iter(corpus.codes().into_iter().filter(|code| !codes.contains(code)));
    let row = |code: &&str| {
        let turned_away = percent(parlor, corpus.lines(code, SENTENCES), "und")?;
        Ok(vec![code.to_string(), format!("{turned_away:.1}")])
    };
    if others.is_empty() {
        Ok(())
    } else {
        table(&["Sentences in", "% und"], others.iter().map(row))
    }
}

fn calibration(parlor: &Contender, corpus: &Corpus, codes: &[&str]) -> Result<()> {
    let mut named = Vec::new();
    for code in codes {
        let lines = String::from_iter((0..KINDS.len()).map(|kind| corpus.lines(code, kind)));
        for answer in parlor.answers(&lines, &["--json"])?.lines() {
            let verdict: Value = serde_json::from_str(answer)?;
            if let Some(confidence) = verdict["confidence"].as_f64().filter(|&it| it > 0.0) {
                named.push((confidence, verdict["language"] == *code));
            }
        }
    }
    let row = |&[low, high]: &[f64; 2]| {
        let band = Vec::from_iter(named.iter().filter(|it| low < it.0 && it.0 <= high));
        let mean = |sum: f64| format!("{:.1}", 100.0 * sum / band.len() as f64);
        let claimed = mean(band.iter().map(|it| it.0).sum());
        let right = mean(band.iter().filter(|it| it.1).count() as f64);
        Ok(vec![format!("{low} to {high}"), band.len().to_string(), claimed, right])
    };
    table(
        &["Confidence", "Answers", "% claimed", "% right"],
        CONFIDENCE_EDGES.array_windows().map(row),
    )
}
