//! When one name is a misspelling of another.

/// Shorter words are too easily one slip apart, as "bat" and "cat" are.
const LETTERS_FOR_ONE_SLIP: usize = 5;
const LETTERS_FOR_TWO_SLIPS: usize = 8;

/// How many slips of the finger turn `name` into `typed`, if they are few for its length.
pub(super) fn slips(typed: &str, name: &str) -> Option<usize> {
    let digits = |text: &str| String::from_iter(text.chars().filter(|it| it.is_numeric()));
    let one = typed.chars().count();
    let other = name.chars().count();
    let allowed = match one.max(other) {
        LETTERS_FOR_TWO_SLIPS.. => 2,
        LETTERS_FOR_ONE_SLIP.. => 1,
        _ => return None,
    };
    if one.abs_diff(other) > allowed || digits(typed) != digits(name) {
        return None;
    }
    Some(strsim::osa_distance(typed, name)).filter(|&slips| slips <= allowed)
}
