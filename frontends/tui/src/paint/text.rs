//! Fitting text to columns, wide characters included.

use parlor_core::counted;
use ratatui::{
    style::{Color, Stylize},
    text::{Line, Span},
};
use textwrap::{Options, WordSplitter};
use unicode_segmentation::UnicodeSegmentation;
use unicode_width::UnicodeWidthStr;

use super::theme;

/// The text in lines of at most `width` columns.
pub(crate) fn wrap(text: &str, width: u16) -> Vec<Line<'static>> {
    let options = Options::new(width.max(2).into()).word_splitter(WordSplitter::NoHyphenation);
    textwrap::wrap(text, options).into_iter().map(|line| line.into_owned().into()).collect()
}

/// The text, or as much of it as fits in `width` columns with an ellipsis.
pub(crate) fn fit(text: &str, width: u16) -> String {
    if text.width() <= width.into() {
        return text.into();
    }
    let mut used = 0;
    let fits = |letter: &&str| {
        used += letter.width();
        used < width.into()
    };
    text.graphemes(true).take_while(fits).chain(["…"]).collect()
}

/// The text in exactly `width` columns.
pub(crate) fn padded(text: &str, width: u16) -> String {
    let text = fit(text, width);
    let gap = usize::from(width).saturating_sub(text.width());
    text + &" ".repeat(gap)
}

/// A bar that fills `share` of `width` columns, to an eighth of a column, and the track after it.
pub(crate) fn bar(share: f64, width: u16, colour: Color) -> [Span<'static>; 2] {
    const PARTS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let eighths = (share.clamp(0.0, 1.0) * f64::from(width) * 8.0).round() as usize;
    let track = "·".repeat(usize::from(width) - eighths.div_ceil(8));
    [("█".repeat(eighths / 8) + PARTS[eighths % 8]).fg(colour), track.fg(theme::MUTED)]
}

/// A number with commas between its thousands.
pub(crate) fn grouped(number: u64) -> String {
    match number {
        ..1000 => number.to_string(),
        _ => format!("{},{:03}", grouped(number / 1000), number % 1000),
    }
}

/// "1 thing", or "1,500 things".
pub(crate) fn many(count: usize, noun: &str) -> String {
    counted(grouped(count as u64), noun)
}

pub(crate) fn capitalised(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn wide_characters_take_two_columns() {
        assert_eq!(padded("猫と犬と鳥", 6), "猫と… ");
        assert_eq!(fit("猫と犬", 6), "猫と犬");
        assert_eq!(fit("👩\u{200d}🚀 in space", 3), "👩\u{200d}🚀…");
        assert_eq!(wrap("猫と犬と鳥", 5), ["猫と", "犬と", "鳥"].map(Line::from));
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([999, 1000, 2_040_006].map(grouped), ["999", "1,000", "2,040,006"]);
    }
}
