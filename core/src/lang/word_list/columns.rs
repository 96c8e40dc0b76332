//! Chooses the column of a list that holds the words, and the one that holds their counts.
//!
//! For each, the user's choice comes first, then the headings, and then the cells. If these leave
//! two ways to read the list, it is refused.

use itertools::Itertools;

use super::{
    counts::Number,
    entries::{Entries, MEANING_HEADINGS, WORD_HEADINGS, has_letters},
    options::{ListFormat, ListOptions, or_all_text},
    split::Split,
};
use crate::{FileError, spreadsheet::is_among};

/// A heading stands over counts if it has one of these words, or a word with one of these stems.
const COUNT_WORDS: &str = "count counts n f times total uses hits";
const COUNT_STEMS: &str = "freq fréq frec frek occur anzahl häufig aantal частот";
/// A heading with one of these words stands over some other kind of number.
const OTHER_WORDS: &str = "rank rang id index level lesson chapter page label class length letter \
                           letters syllable syllables year cumulative";

/// The columns of the words and of any counts. `None` if the file can as well be learned whole.
pub fn choose(
    entries: &Entries,
    options: &ListOptions,
) -> Result<Option<(usize, Option<usize>)>, FileError> {
    let heading = |column| entries.headings.cell(column).to_lowercase();
    let texts = text_columns(entries);
    let headed =
        WORD_HEADINGS.split(' ').find_map(|word| texts.iter().find(|&&it| heading(it) == word));
    let words = match (&options.column, headed.or(texts.first())) {
        (Some(name), _) => entries.headings.column_called(name)?,
        (None, Some(&column)) => column,
        (None, None) => return Ok(None),
    };
    let counts = match options.counts.as_deref() {
        Some("none") => None,
        Some(name) => Some(entries.headings.column_called(name)?),
        None if options.format == Some(ListFormat::Text) => None,
        None if options.must_have_counts() && entries.numbers.len() == 1 => {
            Some(entries.numbers[0])
        }
        None => count_column(entries, words, options)?,
    };
    if counts.is_some() || options.column.is_some() {
        return Ok(Some((words, counts)));
    }
    let is_doubtful = entries.has_sentences(words) || is_among(&heading(words), MEANING_HEADINGS);
    if is_doubtful && headed.is_none() && texts.len() > 1 {
        let example = |&column| (column, entries.rows[0].cell(column));
        let error = FileError::new("it has several columns of text");
        return Err(or_all_text(entries.headings.offer(
            error,
            "column",
            texts.iter().map(example),
        )));
    }
    let is_all_text = entries.split == Split::Spaces || entries.columns_of(has_letters).len() == 1;
    Ok((entries.has_headings() || !is_all_text).then_some((words, None)))
}

/// The columns of words or sentences, without ids such as `c01` or labels such as `noun`.
fn text_columns(entries: &Entries) -> Vec<usize> {
    let is_text =
        |it: &str| has_letters(it) && (it.contains(' ') || !it.contains(char::is_numeric));
    let variety = |column| entries.cells(column).unique().count();
    let mut columns = entries.columns_of(is_text);
    let greatest = columns.iter().copied().map(variety).max().unwrap_or(0);
    columns.retain(|&column| 2 * variety(column) > greatest);
    columns
}

/// The column that is headed like counts, or else the one whose numbers fall, or else the only one
/// in a list without headings.
fn count_column(
    entries: &Entries,
    words: usize,
    options: &ListOptions,
) -> Result<Option<usize>, FileError> {
    let mut possible =
        entries.numbers.iter().filter_map(|&it| Numbers::new(entries, it)).collect_vec();
    // Numbers beside sentences mostly describe them, as `likes` or `word_count` do.
    if entries.has_sentences(words) && !options.must_have_counts() {
        let is_one_word = |column| entries.headings.cell(column).chars().all(char::is_alphabetic);
        possible.retain(|it| it.are_headed && is_one_word(it.column));
    }
    let merit =
        |it: &&Numbers| (it.are_headed, !it.values.iter().all_equal(), it.are_whole, it.fall);
    let Some(best) = possible.iter().rev().max_by_key(merit) else { return Ok(None) };
    // A few small numbers that recur may be labels, such as 0 and 1 or a level from 1 to 5.
    let may_be_labels = best.are_whole
        && !entries.cells(best.column).all_unique()
        && best.values.iter().all(|&value| value <= 10.0)
        && (entries.has_headings() || best.values.contains(&0.0) || options.column.is_some());
    let is_clear = best.fall || possible.len() == 1 && !entries.has_headings();
    if best.are_headed || is_clear && !may_be_labels {
        Ok(Some(best.column))
    } else if may_be_labels && options.column.is_some() {
        Ok(None)
    } else {
        let error = FileError::new("its numbers may or may not count its words");
        let columns = possible.iter().map(|it| (it.column, entries.rows[0].cell(it.column)));
        Err(entries.headings.offer(error, "counts", columns).or(
            "counts",
            "none",
            "No counts: each word once",
        ))
    }
}

/// A column of numbers that may be counts.
struct Numbers {
    column: usize,
    values: Vec<f64>,
    are_headed: bool,
    are_whole: bool,
    fall: bool,
}

impl Numbers {
    /// `None` for ranks, and for numbers whose heading calls them something other than counts.
    fn new(entries: &Entries, column: usize) -> Option<Self> {
        let heading = entries.headings.cell(column).to_lowercase();
        let has = |list| heading.split(|it: char| !it.is_alphabetic()).any(|it| is_among(it, list));
        let says_count = has(COUNT_WORDS) || COUNT_STEMS.split(' ').any(|it| heading.contains(it));
        let are_headed = says_count && !has(OTHER_WORDS);
        let values =
            entries.cells(column).filter_map(Number::parse).map(|it| it.value).collect_vec();
        let are_other =
            has("log zipf") || !are_headed && are_ranks(&values) || !says_count && has(OTHER_WORDS);
        let has_percent = entries.cells(column).any(|cell| cell.contains('%'));
        let are_whole = !has_percent && values.iter().all(|it| it.fract() == 0.0);
        let fall = values.is_sorted_by(|above, below| above >= below);
        (!are_other).then_some(Self { column, values, are_headed, are_whole, fall })
    }
}

/// Whether numbers count the rows: they rise by ones, or keep rising for many rows. Counts in
/// rising order do not, since the rarest words share the same count.
fn are_ranks(values: &[f64]) -> bool {
    let steps = values.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
    let rises = values.windows(2).filter(|pair| pair[1] > pair[0]).count();
    10 * (rises + 1) >= 9 * values.len() && (2 * steps >= values.len() || values.len() > 50)
}
