//! Chooses the column of a list that holds the words, and the one that holds their counts.
//!
//! For each, the user's choice comes first, then the headings, and then the cells. If these leave
//! two ways to read the list, it is refused.

use foldhash::HashSet;

use super::{
    counts::Number,
    entries::{Entries, MEANING_HEADINGS, WORD_HEADINGS, has_letters},
    options::{ListFormat, ListOptions, or_all_text},
    split::Split,
};
use crate::{FileError, file_error::quoted, spreadsheet::is_among};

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
        return Err(or_all_text(doubt(
            entries,
            "it has several columns of text",
            "column",
            &texts,
        )));
    }
    let is_all_text = entries.split == Split::Spaces || entries.columns_of(has_letters).len() == 1;
    Ok((entries.has_headings() || !is_all_text).then_some((words, None)))
}

/// The columns of words or sentences, without ids such as `c01` or labels such as `noun`.
fn text_columns(entries: &Entries) -> Vec<usize> {
    let is_text =
        |it: &str| has_letters(it) && (it.contains(' ') || !it.contains(char::is_numeric));
    let variety = |column| HashSet::from_iter(entries.cells(column)).len();
    let mut columns = entries.columns_of(is_text);
    let greatest = columns.iter().copied().map(variety).max().unwrap_or(0);
    columns.retain(|&column| 2 * variety(column) > greatest);
    columns
}

/// The column that is headed like counts, or else the one whose numbers fall, or else the only one
/// in a list without headings. Ranks never count, and nor do columns that are headed otherwise.
fn count_column(
    entries: &Entries,
    words: usize,
    options: &ListOptions,
) -> Result<Option<usize>, FileError> {
    let mut possible = Vec::from_iter(entries.numbers.iter().map(|&it| Numbers::new(entries, it)));
    possible
        .retain(|it| it.is_headed_count() || (it.says_count || !it.says_other) && !it.are_ranks());
    // Numbers beside sentences mostly describe them, as `likes` or `word_count` do.
    if entries.has_sentences(words) && !options.must_have_counts() {
        let is_one_word = |column| entries.headings.cell(column).chars().all(char::is_alphabetic);
        possible.retain(|it| it.is_headed_count() && is_one_word(it.column));
    }
    let order =
        |it: &&Numbers| (!it.is_headed_count(), it.different == 1, !it.are_whole, !it.fall());
    let Some(best) = possible.iter().min_by_key(order) else { return Ok(None) };
    // A few small numbers that recur may be labels, such as 0 and 1 or a level from 1 to 5.
    let may_be_labels = best.are_whole
        && best.different < best.values.len()
        && best.values.iter().all(|&value| value <= 10.0)
        && (entries.has_headings() || best.values.contains(&0.0) || options.column.is_some());
    let is_clear = best.fall() || possible.len() == 1 && !entries.has_headings();
    if best.is_headed_count() || is_clear && !may_be_labels {
        Ok(Some(best.column))
    } else if may_be_labels && options.column.is_some() {
        Ok(None)
    } else {
        let columns = Vec::from_iter(possible.iter().map(|it| it.column));
        let error =
            doubt(entries, "its numbers may or may not count its words", "counts", &columns);
        Err(error.or("counts", "none", "No counts: each word once"))
    }
}

fn doubt(entries: &Entries, cause: &str, option: &'static str, columns: &[usize]) -> FileError {
    columns.iter().fold(FileError::new(cause), |error, &column| {
        let label = format!("The {option} with {}", quoted(entries.rows[0].cell(column)));
        error.or(option, entries.headings.name_of(column), &label)
    })
}

/// A column of numbers, and what its heading says of them.
struct Numbers {
    column: usize,
    values: Vec<f64>,
    different: usize,
    are_whole: bool,
    says_count: bool,
    says_other: bool,
}

impl Numbers {
    fn new(entries: &Entries, column: usize) -> Self {
        let values =
            Vec::from_iter(entries.cells(column).filter_map(Number::parse).map(|it| it.value));
        let heading = entries.headings.cell(column).to_lowercase();
        let has = |list| heading.split(|it: char| !it.is_alphabetic()).any(|it| is_among(it, list));
        let has_percent = entries.cells(column).any(|cell| cell.contains('%'));
        let has_stem = COUNT_STEMS.split(' ').any(|stem| heading.contains(stem));
        let is_logarithm = has("log zipf");
        Self {
            column,
            different: HashSet::from_iter(values.iter().map(|it| it.to_bits())).len(),
            are_whole: !has_percent && values.iter().all(|it| it.fract() == 0.0),
            says_count: !is_logarithm && (has(COUNT_WORDS) || has_stem),
            says_other: is_logarithm || has(OTHER_WORDS),
            values,
        }
    }

    fn is_headed_count(&self) -> bool {
        self.says_count && !self.says_other
    }

    fn fall(&self) -> bool {
        self.values.is_sorted_by(|above, below| above >= below)
    }

    /// Whether they number the rows: they rise by ones, or keep rising for many rows. Counts
    /// in rising order do not, since the rarest words share the same count.
    fn are_ranks(&self) -> bool {
        let rows = self.values.len();
        let steps = self.values.windows(2).filter(|pair| pair[1] == pair[0] + 1.0).count();
        let rises = self.values.windows(2).filter(|pair| pair[1] > pair[0]).count();
        10 * (rises + 1) >= 9 * rows && (2 * steps >= rows || rows > 50)
    }
}
