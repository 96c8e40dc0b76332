//! Word-frequency lists, as corpora publish them and spreadsheets save them.

use std::io::{self, BufRead, Read};

/// A whole list is one line if only carriage returns part its rows.
const MAX_LINE_BYTES: u64 = 64 << 20;
/// A title and column names may take this many lines before the first entry.
const MAX_HEADING_LINES: usize = 5;
const CELL_ENDS: [char; 4] = ['\t', ',', ';', '|'];

/// Each word with its count.
pub struct List {
    pub entries: Vec<(String, u64)>,
    /// The line of the first entry. Those above it were taken for a heading.
    pub first_line: usize,
}

/// Whether most of the rows at the start of a file are one word and its count.
pub fn is_list(head: &str) -> bool {
    let (mut entries, mut others) = (0, 0_usize);
    for row in rows(head).filter(|row| !row.words.is_empty()) {
        // A list with too many numbers has to be refused, and not read as text.
        if row.words.len() == 1 && row.count() != Err(Fault::NoCount) {
            entries += 1;
        } else {
            others += 1;
        }
    }
    entries > others.max(1) && entries > 4 * others.saturating_sub(MAX_HEADING_LINES)
}

/// Reads a list. Shares are scaled so that the rarest word counts once.
pub fn read(mut list: impl BufRead) -> io::Result<List> {
    let (mut entries, mut headings, mut line) = (Vec::new(), Vec::new(), String::new());
    let (mut first_line, mut points) = (0, Points::default());
    for number in 1.. {
        line.clear();
        match list.by_ref().take(MAX_LINE_BYTES).read_line(&mut line)? as u64 {
            0 => break,
            MAX_LINE_BYTES => return Err(Fault::NoCount.on_line(number)),
            _ => {}
        }
        // Lists count numbers and signs too, which teach nothing.
        for row in rows(&line).filter(|row| !row.words.is_empty()) {
            if entries.is_empty() {
                if row.has_inner_number || row.count() == Err(Fault::NoCount) {
                    headings.push(number);
                    continue;
                }
                first_line = number;
            }
            let count = row.count().map_err(|fault| fault.on_line(number))?;
            points.note(count.written, number);
            entries.push((row.words.join(" "), count.value));
        }
        if headings.len() > MAX_HEADING_LINES {
            return Err(Fault::NoCount.on_line(headings[0]));
        }
    }
    match (headings.first(), points.unclear_line()) {
        (Some(&number), _) if entries.is_empty() => Err(Fault::NoCount.on_line(number)),
        (_, Some(number)) => Err(Fault::UnclearPoint.on_line(number)),
        _ => Ok(List { entries: as_counts(entries), first_line }),
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
enum Fault {
    #[error("is not a word and its count")]
    NoCount,
    #[error("has more than one number; give one count, without separators between its digits")]
    ManyNumbers,
    #[error("has a point that may part thousands; give counts without separators")]
    UnclearPoint,
}

impl Fault {
    fn on_line(self, number: usize) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {number} {self}"))
    }
}

#[derive(Clone, Copy, PartialEq)]
struct Number<'a> {
    written: &'a str,
    value: f64,
}

#[derive(Default)]
struct Row<'a> {
    /// Those of the first cell that has letters. Later ones are notes, such as a part of speech.
    words: Vec<&'a str>,
    before: Vec<Number<'a>>,
    after: Vec<Number<'a>>,
    /// As a title may have: “Top 5000 words”.
    has_inner_number: bool,
}

fn rows(text: &str) -> impl Iterator<Item = Row<'_>> {
    text.split(['\r', '\n']).filter(|row| !row.trim_start().starts_with('#')).map(Row::new)
}

impl<'a> Row<'a> {
    fn new(text: &'a str) -> Self {
        let mut row = Self::default();
        let number = |written: &'a str| {
            let value = written.parse().ok().filter(|value: &f64| value.is_finite())?;
            Some(Number { written, value })
        };
        let is_word = |field| number(field).is_none() && field.contains(char::is_alphabetic);
        for cell in text.split(CELL_ENDS) {
            let fields = cell.split(|c: char| c.is_whitespace() || c == '"');
            if !row.words.is_empty() && fields.clone().any(is_word) {
                continue;
            }
            for field in fields {
                if is_word(field) {
                    row.has_inner_number |= !row.after.is_empty();
                    row.words.push(field);
                }
                let side = if row.words.is_empty() { &mut row.before } else { &mut row.after };
                side.extend(number(field));
            }
        }
        row
    }

    /// A number on each side of the word is its rank and then its count.
    fn count(&self) -> Result<Number<'a>, Fault> {
        match (&self.before[..], &self.after[..]) {
            (&[count], []) | ([] | [_], &[count]) if count.value >= 0.0 => Ok(count),
            ([] | [_], [] | [_]) => Err(Fault::NoCount),
            _ => Err(Fault::ManyNumbers),
        }
    }
}

/// What a list shows about counts like 1.200, which may be a fraction or more than a thousand.
#[derive(Default)]
struct Points {
    first_like_thousands: Option<usize>,
    has_whole: bool,
    has_fraction: bool,
}

impl Points {
    fn note(&mut self, count: &str, line: usize) {
        match count.split_once('.') {
            None => self.has_whole = true,
            Some((left, right)) if left.len() <= 3 && left >= "1" && right.len() == 3 => {
                self.first_like_thousands.get_or_insert(line);
            }
            Some(_) => self.has_fraction = true,
        }
    }

    fn unclear_line(&self) -> Option<usize> {
        self.first_like_thousands.filter(|_| self.has_whole && !self.has_fraction)
    }
}

fn as_counts(mut entries: Vec<(String, f64)>) -> Vec<(String, u64)> {
    entries.retain(|&(_, count)| count > 0.0);
    // A last row that is the sum of all the others is a spreadsheet's total.
    let sum: f64 = entries.iter().map(|(_, count)| count).sum();
    if entries.len() > 3 {
        entries.pop_if(|(_, count)| 2.0 * *count == sum);
    }
    let are_whole = entries.iter().all(|(_, count)| count.fract() == 0.0);
    let rarest = entries.iter().map(|&(_, count)| count).fold(f64::INFINITY, f64::min);
    let unit = if are_whole { 1.0 } else { rarest };
    entries.into_iter().map(|(word, count)| (word, (count / unit).round() as u64)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(list: &str) -> String {
        let entry = |(word, count): &(String, u64)| format!("{word}={count}");
        match read(list.as_bytes()) {
            Ok(list) => list.entries.iter().map(entry).collect::<Vec<_>>().join(" "),
            Err(error) => error.to_string(),
        }
    }

    #[test]
    fn every_usual_layout_gives_the_same_counts() {
        for list in [
            "the 30\nnan 1",
            "     30 the\r\n      1 nan\r\n",
            "the\t30\rnan\t1\r",
            "My list\n\nword;count\n\"the\";\"30\"\n;\nnan;1\n",
            "Top 2 words\n1\tthe\t30\n2\tnan\t1\n",
            "the,DET,30\nnan,NOUN,1",
            "# shares\nthe,0.03\nnan,1e-3\n1999,0.5\nnever,0",
        ] {
            assert_eq!(listed(list), "the=30 nan=1", "{list:?}");
        }
    }

    #[test]
    fn a_total_is_no_word_and_a_heading_is_owned_up_to() {
        assert_eq!(listed("a 3\nb 2\nc 1\nTotal 6"), "a=3 b=2 c=1");
        assert_eq!(read("word,count\nthe,n/a\nof,2".as_bytes()).unwrap().first_line, 3);
    }

    #[test]
    fn a_list_is_told_from_a_text() {
        for list in ["the 30\nof 2", "word,count\nthe,30\nof,2", "the 1,234\nof 1,000"] {
            assert!(is_list(list), "{list:?}");
        }
        for text in
            ["", "the\nof\n", "Chapter 1\nIt rained.\nChapter 2\nIt snowed.", "1 a b\n2 c d"]
        {
            assert!(!is_list(text), "{text:?}");
        }
    }

    #[test]
    fn what_is_unclear_is_refused_by_line() {
        assert_eq!(listed("the 30\nof\n"), "line 2 is not a word and its count");
        assert_eq!(listed("the 30\nof -2\n"), "line 2 is not a word and its count");
        assert_eq!(listed(&"plain text\n".repeat(9)), "line 1 is not a word and its count");
        assert!(listed("of;45\nthe;1.200").starts_with("line 2 has a point"));
        assert!(listed("the 1,234").starts_with("line 1 has more than one number"));
    }
}
