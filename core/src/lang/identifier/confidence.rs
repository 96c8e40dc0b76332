//! From scores to each language's chance of being right. Chances add up to 1, or are all 0.

use super::super::table::MAX_WORD_LOSS;

/// How many other languages there were when the temperatures were fitted.
const RIVALS_FITTED: f64 = 4.0;

/// Each product's share of their sum.
pub fn classic(logs: &[Option<f64>]) -> Vec<f64> {
    shares(weights(logs, 1.0))
}

/// The calibrated chances, for the scores of so many words.
pub fn smoothed(logs: &[Option<f64>], words: u64) -> Vec<f64> {
    let mut weights = weights(logs, temperature(words));
    // Even a language that every word speaks against keeps this weight, for the chance that they
    // are all loans. That chance does not grow with the number of languages, so they share it.
    let floor = (-MAX_WORD_LOSS * words.max(1) as f64 / temperature(words)).exp();
    let surplus = 1.0 - RIVALS_FITTED / (logs.len() as f64 - 1.0).max(RIVALS_FITTED);
    weights.iter_mut().for_each(|weight| *weight -= surplus * weight.min(floor));
    shares(weights)
}

/// What the scores of so many words are divided by, fitted on the `gettext` and `wordfreq` samples
/// of `bench/language`. A lone word is often a name, and the words of a text are not independent.
fn temperature(words: u64) -> f64 {
    match words {
        ..=1 => 1.8,
        2 => 1.4,
        _ => 1.9,
    }
}

/// The probabilities, flattened by `temperature` and scaled so that the highest is 1.
fn weights(logs: &[Option<f64>], temperature: f64) -> Vec<f64> {
    let highest = logs.iter().flatten().copied().fold(f64::MIN, f64::max);
    logs.iter().map(|log| log.map_or(0.0, |log| ((log - highest) / temperature).exp())).collect()
}

fn shares(mut weights: Vec<f64>) -> Vec<f64> {
    let total = weights.iter().sum::<f64>().max(f64::MIN_POSITIVE);
    weights.iter_mut().for_each(|weight| *weight /= total);
    weights
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn languages_that_a_word_speaks_against_do_not_wear_its_confidence_down() {
        let among = |languages: usize| {
            let mut logs = vec![Some(-20.0 - MAX_WORD_LOSS); languages];
            logs[0] = Some(-20.0);
            smoothed(&logs, 1)[0]
        };
        assert!(among(5) > 0.97 && (among(40) - among(5)).abs() < 0.001);
    }
}
