//! Reads a Python string literal. Unlike JSON's, it may be in single quotes, and has more escapes.

/// The text of the literal at the start of `source`, and the literal's length in bytes.
pub fn string(source: &str) -> Option<(String, usize)> {
    let mut rest = source.strip_prefix('u').unwrap_or(source).chars();
    let quote = rest.next().filter(|it| "'\"".contains(*it))?;
    let mut text = String::new();
    loop {
        match rest.next().filter(|&it| it != '\n')? {
            letter if letter == quote => return Some((text, source.len() - rest.as_str().len())),
            '\\' => {
                let (letter, after) = escape(rest.as_str())?;
                text.push(letter);
                rest = after.chars();
            }
            letter => text.push(letter),
        }
    }
}

/// The character that is written after a backslash, and what follows it. These are the escapes
/// that Python itself prints. Any other is refused, since guessing could change a text.
fn escape(source: &str) -> Option<(char, &str)> {
    let (sign, rest) = source.split_at_checked(1)?;
    let coded = |length| {
        let (digits, rest) = rest.split_at_checked(length)?;
        Some((char::from_u32(u32::from_str_radix(digits, 16).ok()?)?, rest))
    };
    match sign {
        "\\" | "'" | "\"" => Some((sign.chars().next()?, rest)),
        "n" => Some(('\n', rest)),
        "r" => Some(('\r', rest)),
        "t" => Some(('\t', rest)),
        "x" => coded(2),
        "u" => coded(4),
        "U" => coded(8),
        _ => None,
    }
}
