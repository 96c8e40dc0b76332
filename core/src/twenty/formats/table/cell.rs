//! What one cell says, as far as it can be told without its column.

use crate::twenty::formats::words::{answer_in, folded, is_among};

const UNKNOWN: &str = "? ?? na n/a #n/a nan null unknown unsure maybe sometimes depends varies \
                       vielleicht peut-être quizás talvez forse";

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    Empty,
    /// No beside marks, and otherwise unknown.
    Dash,
    Unknown,
    Answer(bool),
    /// The first letter of an answer in some language, which may as well be a size or a sex.
    Initial(bool),
    Tick,
    /// Yes beside empty cells, and no beside ticks.
    Cross,
    Number(f64),
    Text,
}

impl Cell {
    pub fn of(text: &str) -> Self {
        const MAX_ANSWER_BYTES: usize = 24;
        if text.len() > MAX_ANSWER_BYTES {
            return Self::Text;
        }
        // A quote after a space is not the CSV parser's to take off, and R writes single ones.
        let word = folded(text.trim_matches(['"', '\'', '\u{FE0F}']));
        match word.as_str() {
            "" => Self::Empty,
            "-" | "–" | "—" | "−" => Self::Dash,
            "y" | "probably" | "usually" => Self::Answer(true),
            "n" | "probably not" | "rarely" => Self::Answer(false),
            "t" | "j" | "s" | "o" | "v" | "w" => Self::Initial(true),
            "f" => Self::Initial(false),
            "✓" | "✔" | "☑" | "✅" | "√" | "+" | "*" | "•" => Self::Tick,
            "x" | "×" | "✗" | "✘" | "✖" | "❌" => Self::Cross,
            "don't know" | "not sure" => Self::Unknown,
            word if is_among(word, UNKNOWN) => Self::Unknown,
            word => answer_in(word)
                .map(Self::Answer)
                .or_else(|| number(word).map(Self::Number))
                .unwrap_or(Self::Text),
        }
    }

    pub fn is_blank(self) -> bool {
        matches!(self, Self::Empty | Self::Dash | Self::Unknown)
    }

    /// Whether it can be read as a yes or a no, or as a grade between them.
    pub fn answers(self) -> bool {
        match self {
            Self::Number(grade) => (-1.0..=1.0).contains(&grade),
            _ => !self.is_blank() && self != Self::Text,
        }
    }
}

fn number(word: &str) -> Option<f64> {
    let (digits, scale) =
        word.strip_suffix('%').map_or((word, 1.0), |digits| (digits.trim_end(), 100.0));
    let value: f64 = digits.replace(',', ".").replace('−', "-").parse().ok()?;
    value.is_finite().then_some(value / scale)
}
