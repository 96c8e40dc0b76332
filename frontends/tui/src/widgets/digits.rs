//! Numbers three rows tall.

const DIGITS: [[&str; 10]; 3] = [
    ["█▀█", "▄█ ", "▀▀█", "▀▀█", "█ █", "█▀▀", "█▀▀", "▀▀█", "█▀█", "█▀█"],
    ["█ █", " █ ", "█▀▀", " ▀█", "▀▀█", "▀▀█", "█▀█", "  █", "█▀█", "▀▀█"],
    ["▀▀▀", "▀▀▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀", "  ▀", "▀▀▀", "▀▀▀"],
];

/// The three rows of `number`, each with a space after every digit.
pub(crate) fn big_number(number: u32) -> [String; 3] {
    let digits = number.to_string().into_bytes();
    DIGITS
        .map(|row| digits.iter().flat_map(|digit| [row[usize::from(digit - b'0')], " "]).collect())
}
