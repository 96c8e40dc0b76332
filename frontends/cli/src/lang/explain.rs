//! `parlor lang identify --explain`: what each word did to the verdict.

use std::f64::consts::LN_10;

use parlor_core::lang::{Term, Verdict, Word};

use super::grid;

/// No more languages than this are shown, the likeliest first.
const MAX_LANGUAGES: usize = 8;

/// The lines that follow the verdict, each after a line feed.
pub(super) fn details(verdict: &Verdict, words: &[Word]) -> String {
    let scores = &verdict.scores;
    let log = |language: usize| scores[language].log_probability.unwrap_or(f64::NEG_INFINITY);
    let mut ranked = Vec::from_iter(0..scores.len());
    ranked.sort_by(|&a, &b| log(b).total_cmp(&log(a)));
    ranked.truncate(MAX_LANGUAGES);
    let lines = match words.first() {
        None => return String::new(),
        Some(word) if word.terms.is_empty() => pulls(verdict, words, &ranked),
        Some(_) => products(verdict, words, &ranked),
    };
    format!("\n\n{lines}\n")
}

/// A row per word, with its share for each language.
fn pulls(verdict: &Verdict, words: &[Word], languages: &[usize]) -> String {
    let mut rows = vec![heading(verdict, languages)];
    for Word { folded, pulls, .. } in words {
        rows.push(row(folded, languages, |language| match 100.0 * pulls[language] {
            ..=0.5 => "·".into(),
            percent => format!("{percent:.0}%"),
        }));
    }
    rows.push(log_row(verdict, languages));
    grid::aligned(&rows)
}

/// A row per term, with its probability in each language.
fn products(verdict: &Verdict, words: &[Word], languages: &[usize]) -> String {
    let mut rows = vec![heading(verdict, languages)];
    for Word { folded, terms, scores, .. } in words {
        for (index, &Term { from, to, .. }) in terms[0].iter().enumerate() {
            let to = grid::letter(to);
            let term = match from {
                Some(from) => format!("× P({}→{to})", grid::letter(from)),
                None => format!("  P({to})"),
            };
            let log = |language: usize| Some(terms[language][index].probability.ln());
            rows.push(row(&term, languages, |language| probability(log(language))));
        }
        rows.push(row(&format!("= {folded}"), languages, |at| probability(scores[at])));
        rows.push(Vec::new());
    }
    let scores = &verdict.scores;
    rows.push(row("product", languages, |at| probability(scores[at].log_probability)));
    rows.push(log_row(verdict, languages));
    grid::aligned(&rows)
}

fn heading(verdict: &Verdict, languages: &[usize]) -> Vec<String> {
    row("", languages, |language| verdict.scores[language].language.to_string())
}

fn log_row(verdict: &Verdict, languages: &[usize]) -> Vec<String> {
    let log = |language: usize| verdict.scores[language].log_probability;
    row("score (ln)", languages, |at| log(at).map_or("-∞".into(), |log| format!("{log:.1}")))
}

fn row(title: &str, languages: &[usize], cell: impl Fn(usize) -> String) -> Vec<String> {
    [title.to_owned()].into_iter().chain(languages.iter().copied().map(cell)).collect()
}

/// Formats a probability from its natural log, even one too small for a float.
fn probability(log: Option<f64>) -> String {
    let Some(decades) = log.filter(|log| log.is_finite()).map(|log| log / LN_10) else {
        return "0".into();
    };
    if decades >= -3.0 {
        return format!("{:.4}", 10_f64.powf(decades));
    }
    // A mantissa that would be rounded to 10.0 becomes 1.0 of the next power of ten.
    let exponent = (decades + 1.0 - 9.95_f64.log10()).floor();
    format!("{:.1}e{exponent}", 10_f64.powf(decades - exponent))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_probability_of_any_size_is_shown() {
        let shown = [0.012, 0.000_36, 9.99e-9, 0.0].map(|it: f64| probability(Some(it.ln())));
        assert_eq!(shown, ["0.0120", "3.6e-4", "1.0e-8", "0"]);
        assert_eq!(probability(Some(-5000.0)), "3.4e-2172");
    }
}
