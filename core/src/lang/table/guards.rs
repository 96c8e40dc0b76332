//! Guards: chains that run beside the languages only to tell that a text is in none of them.

use super::super::{Model, Shipped, shipped::OTHERS};

/// Languages so alike that the pool of all others cannot tell a stranger among them.
const FAMILIES: [&[&str]; 6] = [
    &["ca", "es", "fr", "it", "pt"],
    &["da", "nb", "sv"],
    &["cs", "sk"],
    &["sh", "sl"],
    &["bg", "mk", "ru", "uk"],
    &["ar", "fa", "ur"],
];

/// The shipped relatives of `models` that are not among them, and the pool of all others.
pub fn choose(models: &[Model]) -> Vec<&'static Shipped> {
    let in_use = |code: &&str| models.iter().any(|model| model.name == *code);
    let families = FAMILIES.into_iter().filter(|family| family.iter().any(in_use));
    let absent = families.flatten().filter(|code| !in_use(code));
    absent.filter_map(|code| Shipped::find(code)).chain([&OTHERS]).collect()
}

/// Which guards may overrule a language that someone taught, given each guard's cost for that
/// language's own words. The last guard knows letters alone, and always may.
///
/// A guard that does better than the last one speaks the language, whatever either is called.
/// Having read more, it would beat the language on its own text, so it steps aside.
pub fn strangers(costs: &[f64]) -> impl Iterator<Item = usize> {
    (0..costs.len()).filter(|&guard| costs[guard] >= costs[costs.len() - 1])
}
