//! Breaks a node's text into lines. The real font is chosen by whatever shows the picture, so
//! widths are estimated.

use unicode_width::UnicodeWidthChar;

/// The most characters on a line. Combining marks have no width, so width alone would set no limit.
const MAX_LINE_CHARS: usize = 200;

/// About how wide `text` is in a 14-pixel sans-serif font, erring on the wide side.
pub(super) fn width_px(text: &str) -> u32 {
    text.chars().map(letter_px).sum()
}

fn letter_px(letter: char) -> u32 {
    match letter {
        'i' | 'j' | 'l' | 'I' | ' ' | '.' | ',' | '\'' => 4,
        'f' | 'r' | 't' | '!' | ':' | ';' | '-' | '(' | ')' | '[' | ']' | '/' => 5,
        'm' | 'w' | 'M' | 'W' | '@' | '%' | '…' | '—' => 14,
        _ if letter.width() == Some(0) => 0,
        '\u{1F000}'..='\u{1FFFF}' => 18,
        _ if letter.width() == Some(2) => 15,
        _ if letter.is_uppercase() || letter == '&' => 11,
        _ if letter.is_ascii() => 8,
        _ => 9,
    }
}

/// Lines of at most `line_px`, broken at spaces, or inside a word that is wider than a line.
pub(super) fn wrap(mut text: &str, line_px: u32) -> Vec<String> {
    let mut lines = Vec::new();
    while !text.is_empty() {
        let mut used_px = 0;
        let overflow = text.char_indices().enumerate().find(|&(count, (_, letter))| {
            used_px += letter_px(letter);
            count > 0 && letter != ' ' && (used_px > line_px || count >= MAX_LINE_CHARS)
        });
        let end = overflow.map_or(text.len(), |(_, (at, _))| text[..at].rfind(' ').unwrap_or(at));
        lines.push(text[..end].trim_end().to_owned());
        text = text[end..].trim_start();
    }
    lines
}
