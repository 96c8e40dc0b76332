//! `parlor lang model`: the first-order chain as a table.

use std::collections::{BTreeSet, HashMap};

use parlor_core::lang::FirstOrder;

use super::grid;

/// As many followers as fit in 80 columns.
const FOLLOWERS: usize = 7;

/// A row per letter: how often it starts a word, and its likeliest followers.
pub(super) fn table(chain: &FirstOrder) -> String {
    let letters = BTreeSet::from_iter(chain.initial.keys().chain(chain.transitions.keys()));
    let mut rows = vec![["x", "P(x)", "P(x→y)"].map(String::from).to_vec()];
    for letter in letters {
        let starts = chain.initial.get(letter).map_or("·".into(), |&share| percent(share));
        let mut row = vec![grid::letter(*letter), starts];
        row.extend(chain.transitions.get(letter).map(followers).unwrap_or_default());
        rows.push(row);
    }
    format!(
        "P(x) is the share of words that start with x, and P(x→y) the chance that y\n\
         follows x. Each row has the likeliest y, then the rest together; --json has all.\n\n{}",
        grid::aligned(&rows)
    )
}

fn followers(row: &HashMap<char, f64>) -> Vec<String> {
    let mut ranked = Vec::from_iter(row);
    ranked.sort_by(|a, b| b.1.total_cmp(a.1).then(a.0.cmp(b.0)));
    let shown = if ranked.len() > FOLLOWERS { FOLLOWERS - 1 } else { ranked.len() };
    let (likeliest, others) = ranked.split_at(shown);
    let cell = |name: &str, share: f64| format!("{name} {:>5}", percent(share));
    let rest = (!others.is_empty()).then(|| cell("…", others.iter().map(|it| it.1).sum()));
    likeliest.iter().map(|&(&to, &share)| cell(&grid::letter(to), share)).chain(rest).collect()
}

fn percent(share: f64) -> String {
    match 100.0 * share {
        ..0.05 => "<0.1%".into(),
        99.95.. => "100%".into(),
        percent => format!("{percent:.1}%"),
    }
}
