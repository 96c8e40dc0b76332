//! Finding a message in another language behind an English greeting, or above English boilerplate.
//!
//! People who write other languages open with "Hello everyone", and their mail ends in an English
//! disclaimer or a pasted log. English writers seldom do the reverse. So an English opening and
//! English last paragraphs are left out, if what lies between them is clearly another language.

use std::ops::Range;

use super::{
    Outcome,
    contest::Contest,
    embedded::LEXICON,
    leader::Leader,
    reading::Selection,
    sum::Sum,
    window::{Piece, Window},
};
use crate::{
    cleaning,
    table::{lanes::ENGLISH, word::MAX_GAIN},
};

/// A longer text is a document and no message, and goes to the language of most of it.
pub const MAX_MESSAGE_BYTES: usize = 8_000;
/// A stretch is English if its words score more than this for English on average, out of 90.
const ENGLISH_GAIN: i16 = 65;
/// A word that scores this much for English, out of 90, is almost surely English.
const ENGLISH_WORD_GAIN: i16 = 78;
/// The leading language fits the whole text if it has this percentage of the highest possible
/// score.
const WHOLE_FIT_PERCENT: i64 = 70;
const MAX_GREETING_WORDS: usize = 12;
/// Fewer words than this may be only a name, or themselves a greeting. The mark that ends a
/// sentence counts as a word, unless it is the "!" that greetings have.
const FEWEST_WORDS: u64 = 4;
/// In Chinese, Japanese, Korean or Thai, this many characters say as much as `FEWEST_WORDS` words.
const FEWEST_SYLLABLES: usize = 6;
/// The points by which the rest must lead English, and how many more for each word of a greeting.
/// An opening that no punctuation sets apart may be half of an English sentence, and needs more.
const LEAST_LEAD: i64 = 60;
const LEAD_PER_GREETING_WORD: i64 = 10;
const LEAD_PER_OPENING_WORD: i64 = 40;

struct Word {
    place: Range<usize>,
    /// Above zero if it looks English.
    englishness: i64,
}

/// A quick test of whether [`without_english`] is worth trying on a piece that `leader` leads.
#[inline]
pub fn may_surround_message(leader: Leader, sum: &Sum, window: &Window, piece: &Piece) -> bool {
    let tokens = piece.tokens.clone();
    let is_english_close = 4 * i64::from(sum.gains()[ENGLISH]) > 3 * leader.gain;
    // The look-up among the rare words counts some tokens a second time in `sought`.
    let most = i64::from(MAX_GAIN) * sum.sought.min(tokens.len() as i64);
    let fits_poorly = 100 * leader.gain < WHOLE_FIT_PERCENT * most;
    if !(is_english_close & (fits_poorly | piece.has_lines) & (tokens.len() > 2)) {
        return false;
    }
    let is_english =
        |&token: &usize| LEXICON.common_gain(window.hash(token), ENGLISH) >= ENGLISH_WORD_GAIN;
    let has_two_english = |tokens: Range<usize>| tokens.filter(is_english).nth(1).is_some();
    let last_third = tokens.end - tokens.len() / 3..tokens.end;
    let opening = tokens.start..tokens.end.min(tokens.start + 4);
    piece.has_lines || (!has_two_english(last_third) && has_two_english(opening))
}

/// The outcome for the part of `text` that is not English, if that part is the message.
pub fn without_english(contest: &Contest, text: &str) -> Option<Outcome> {
    let read = if cleaning::has_lines(text) { text } else { first_words(text) };
    let mut words = Vec::new();
    contest.read(read, Selection::SHIPPED, |word| {
        let englishness = word.gain(ENGLISH) - ENGLISH_GAIN * word.shipped.size;
        words.push(Word { place: word.place.clone(), englishness: englishness.into() });
    });

    let tail = tail_start(text, &words);
    let opening = &words[..tail.unwrap_or(words.len()).min(MAX_GREETING_WORDS)];
    let first_line = text.trim_start().lines().next().unwrap_or_default();
    let line_end = text.len() - text.trim_start().len() + first_line.len();
    let is_on_first_line = |length: usize| opening[length - 1].place.end <= line_end;
    let greeting = &opening[..most_english(opening.iter(), is_on_first_line)];
    let start = greeting.last().map_or(0, |word| word.place.end);
    let above_tail = tail.map(|first| start..words[first].place.start);
    let to_the_end = (start > 0).then_some(start..text.len());
    above_tail
        .into_iter()
        .chain(to_the_end)
        .find_map(|body| judge(contest, text, body, greeting.len()))
}

/// Enough of a line to hold any greeting.
fn first_words(line: &str) -> &str {
    let spaces = line.match_indices(' ').map(|(at, _)| at);
    let mut word_ends = spaces.filter(|&at| !line[..at].ends_with(' '));
    &line[..word_ends.nth(MAX_GREETING_WORDS).unwrap_or(line.len())]
}

/// The first word of the last paragraphs, if they are English.
fn tail_start(text: &str, words: &[Word]) -> Option<usize> {
    let starts_paragraph = |length: usize| {
        let [.., before, first] = &words[..=words.len() - length] else { return false };
        let gap = &text[before.place.end..first.place.start];
        let breaks = gap.matches('\n').count();
        breaks > 1
            || (breaks == 1 && gap.contains(['.', '?', '!', ':', '。', '？', '！', '؟', '।']))
    };
    let length = most_english(words.iter().rev(), starts_paragraph);
    (length > 0).then(|| words.len() - length)
}

/// How many of the first `words` make the most English stretch, of the lengths that are allowed.
fn most_english<'a>(
    words: impl Iterator<Item = &'a Word>,
    is_allowed: impl Fn(usize) -> bool,
) -> usize {
    let mut sum = 0;
    let mut best = (0, 0);
    for (length, word) in (1..).zip(words) {
        sum += word.englishness;
        if sum > best.0 && is_allowed(length) {
            best = (sum, length);
        }
    }
    best.1
}

/// The outcome for `body` alone, if it is clearly a message in another language.
fn judge(
    contest: &Contest,
    text: &str,
    body: Range<usize>,
    greeting_words: usize,
) -> Option<Outcome> {
    let message = &text[body.clone()];
    // "Sehr geehrte Damen und Herren," above English paragraphs is the greeting of an English mail.
    let is_salutation = body.end < text.len() && message.trim_end().ends_with(',');
    if is_salutation || message.trim().len() < text[..body.start].trim().len() {
        return None;
    }
    let is_set_apart =
        message.trim_start_matches(' ').starts_with(|it: char| !it.is_alphanumeric());
    let per_word = if is_set_apart { LEAD_PER_GREETING_WORD } else { LEAD_PER_OPENING_WORD };
    let needed = LEAST_LEAD + per_word * greeting_words as i64;

    let totals = contest.totals(message, Selection::ALL);
    let top = contest.standings(&totals).map(|(_, standing)| standing).max()?;
    let syllables = message.chars().filter(|&it| matches!(it, 'ก'..='ฮ' | 'ぁ'..='힣')).count();
    let words = totals.words + u64::from(message.trim_end().ends_with(['.', '?', ':']));
    let is_long_enough = words >= FEWEST_WORDS || syllables >= FEWEST_SYLLABLES;
    let is_clear = is_long_enough && top - totals.gains[ENGLISH] >= needed;
    is_clear.then(|| Outcome { body: Some(body), ..contest.judge(&totals) })
}
