//! What one cell of a table says, as far as that can be told without looking at its column.

use crate::twenty::formats::words::{answer_in, folded, is_among};

const UNKNOWN: &str = "? ?? na n/a #n/a nan null unknown unsure maybe sometimes depends varies \
                       vielleicht peut-être quizás talvez forse";

#[derive(Clone, Copy, PartialEq)]
pub enum Cell {
    /// Nothing, or a dash.
    Empty,
    Unknown,
    Answer(bool),
    /// The first letter of an answer in some language. `S` or `F` could also be a size or a sex.
    Initial(bool),
    Tick,
    /// It means no in a table that also has ticks, and otherwise yes.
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
        // The CSV parser leaves single quotes, and quotes that follow a space. U+FE0F makes a
        // tick an emoji.
        let word = folded(text.trim_matches(['"', '\'', '\u{FE0F}']));
        match word.as_str() {
            "" | "-" | "–" | "—" | "−" => Self::Empty,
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
        matches!(self, Self::Empty | Self::Unknown)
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
