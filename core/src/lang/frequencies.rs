//! Word-frequency lists, as corpora publish them and spreadsheets save them.

use std::io::{self, BufRead, Read};

/// A whole list is one line if only carriage returns part its rows.
const MAX_LINE_BYTES: u64 = 64 << 20;
/// A title and column names may take this many lines before the first entry.
const MAX_HEADING_LINES: usize = 5;

/// Whether most of the rows at the start of a file are one word and its count.
pub fn is_list(head: &str) -> bool {
    let (mut entries, mut others) = (0, 0_usize);
    for row in rows(head) {
        match parse(row) {
            Ok(None) => {}
            Ok(Some((words, _))) if is_one_word(&words) => entries += 1,
            // A list that is unclear has to be refused, and not read as text.
            Err(Fault::ManyNumbers) if is_one_word(&fields(row).0) => entries += 1,
            _ => others += 1,
        }
    }
    entries > others.max(1) && entries > 4 * others.saturating_sub(MAX_HEADING_LINES)
}

/// Each word with its count. Shares are scaled so that the rarest word counts once.
pub fn read(mut list: impl BufRead) -> io::Result<Vec<(String, u64)>> {
    let (mut entries, mut headings) = (Vec::new(), Vec::new());
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        match list.by_ref().take(MAX_LINE_BYTES).read_line(&mut line)? as u64 {
            0 => break,
            MAX_LINE_BYTES => return Err(Fault::NoCount.on_line(number)),
            _ => {}
        }
        for row in rows(&line) {
            // A title may hold a number, as in “Top 5000 words”.
            let may_be_heading = entries.is_empty() && !is_one_word(&fields(row).0);
            match parse(row) {
                Ok(None) => {}
                _ if may_be_heading => headings.push(number),
                Err(Fault::NoCount) if entries.is_empty() => headings.push(number),
                parsed => entries.extend(parsed.map_err(|fault| fault.on_line(number))?),
            }
        }
        if headings.len() > MAX_HEADING_LINES {
            return Err(Fault::NoCount.on_line(headings[0]));
        }
    }
    match headings.first() {
        Some(&number) if entries.is_empty() => Err(Fault::NoCount.on_line(number)),
        _ => Ok(as_counts(entries)),
    }
}

#[derive(Debug, thiserror::Error)]
enum Fault {
    #[error("is not a word and its count")]
    NoCount,
    #[error("has more than one number; give one count, without separators between its digits")]
    ManyNumbers,
}

impl Fault {
    fn on_line(self, number: usize) -> io::Error {
        io::Error::new(io::ErrorKind::InvalidData, format!("line {number} {self}"))
    }
}

fn rows(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\r', '\n']).filter(|row| !row.trim_start().starts_with('#'))
}

fn is_one_word(words: &str) -> bool {
    words.split_whitespace().count() == 1
}

/// A row's words, the numbers before them and the numbers after.
fn fields(row: &str) -> (String, Vec<f64>, Vec<f64>) {
    let (mut words, mut before, mut after) = (String::new(), Vec::new(), Vec::new());
    for field in row.split(|c: char| c.is_whitespace() || ",;|\"".contains(c)) {
        match field.parse::<f64>().ok().filter(|number| number.is_finite()) {
            Some(number) if words.is_empty() => before.push(number),
            Some(number) => after.push(number),
            None if field.contains(char::is_alphabetic) => words.extend([field, " "]),
            None => {}
        }
    }
    (words, before, after)
}

/// `None` for a row with no word to count: an empty one, or the count of a number or a sign.
/// A number on each side of the word is its rank and then its count.
fn parse(row: &str) -> Result<Option<(String, f64)>, Fault> {
    let (words, before, after) = fields(row);
    match (&before[..], &after[..]) {
        _ if words.is_empty() => Ok(None),
        (&[count], []) | ([] | [_], &[count]) if count >= 0.0 => {
            Ok((count > 0.0).then_some((words, count)))
        }
        ([] | [_], [] | [_]) => Err(Fault::NoCount),
        _ => Err(Fault::ManyNumbers),
    }
}

fn as_counts(entries: Vec<(String, f64)>) -> Vec<(String, u64)> {
    let are_whole = entries.iter().all(|(_, count)| count.fract() == 0.0);
    let rarest = entries.iter().map(|&(_, count)| count).fold(f64::INFINITY, f64::min);
    let unit = if are_whole { 1.0 } else { rarest };
    entries.into_iter().map(|(word, count)| (word, (count / unit).round() as u64)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn listed(list: &str) -> String {
        let entry = |(word, count): &(String, u64)| format!("{}={count}", word.trim());
        match read(list.as_bytes()) {
            Ok(entries) => entries.iter().map(entry).collect::<Vec<_>>().join(" "),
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
            "# shares\nthe,0.03\nnan,1e-3\n1999,0.5\nnever,0",
        ] {
            assert_eq!(listed(list), "the=30 nan=1", "{list:?}");
        }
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
        assert!(listed("the 1,234").starts_with("line 1 has more than one number"));
    }
}
