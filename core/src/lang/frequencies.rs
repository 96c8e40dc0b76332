//! Word-frequency lists, as corpora publish them and spreadsheets save them.

use std::io::{self, BufRead, Read};

const MAX_LINE_BYTES: u64 = 64 << 10;
/// A title and column names may take this many lines before the first entry.
const MAX_HEADING_LINES: usize = 5;

/// Each word with its count. Shares are scaled so that the rarest word counts once.
pub fn read(mut list: impl BufRead) -> io::Result<Vec<(String, u64)>> {
    let (mut entries, mut headings) = (Vec::new(), Vec::new());
    let mut line = String::new();
    for number in 1.. {
        line.clear();
        if list.by_ref().take(MAX_LINE_BYTES).read_line(&mut line)? == 0 {
            break;
        }
        for row in line.split(['\r', '\n']).filter(|row| !row.trim_start().starts_with('#')) {
            match parse(row) {
                Ok(entry) => entries.extend(entry),
                Err(Fault::NoCount) if entries.is_empty() => {
                    headings.push(number);
                }
                Err(fault) => return Err(fault.on_line(number)),
            }
        }
        if entries.is_empty() && headings.len() > MAX_HEADING_LINES {
            break;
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

/// `None` for a row with no word to count: an empty one, or the count of a number or a sign.
fn parse(row: &str) -> Result<Option<(String, f64)>, Fault> {
    let fields = row.split(|c: char| c.is_whitespace() || ",;|\"".contains(c));
    let (mut words, mut numbers) = (String::new(), Vec::new());
    for field in fields {
        match field.parse::<f64>() {
            Ok(number) if number.is_finite() => numbers.push(number),
            _ => words.extend([field, " "]),
        }
    }
    match numbers[..] {
        _ if !words.contains(char::is_alphabetic) => Ok(None),
        [count] if count >= 0.0 => Ok((count > 0.0).then_some((words, count))),
        [] | [_] => Err(Fault::NoCount),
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
            "# shares\nthe,0.03\nnan,1e-3\n1999,0.5\nnever,0",
        ] {
            assert_eq!(listed(list), "the=30 nan=1", "{list:?}");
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
