//! People's text files, read as UTF-8 whatever they were saved as.
//!
//! A path that a user names could be the log's own, which must never be opened behind SQLite's back.
//! So read such a path with [`Decoding::open`] or [`open_user_file`], and call [`refuse_log_file`]
//! before writing to one.

use std::{
    fs::File,
    io::{self, BufRead, BufReader, Read},
    path::Path,
    str::FromStr,
};

use encoding_rs::{Decoder, DecoderResult};
pub use parlor_store::{open_user_file, refuse_log_file};

const BUFFER_BYTES: usize = 64 << 10;

/// A character encoding, parsed from a label such as `windows-1252`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Encoding(&'static encoding_rs::Encoding);

impl Default for Encoding {
    fn default() -> Self {
        Self(encoding_rs::UTF_8)
    }
}

impl FromStr for Encoding {
    type Err = &'static str;

    fn from_str(label: &str) -> Result<Self, Self::Err> {
        encoding_rs::Encoding::for_label_no_replacement(label.as_bytes())
            .map(Self)
            .ok_or("not a known encoding; try utf-8, utf-16le, windows-1252 or shift_jis")
    }
}

/// How to turn bytes into text. A byte-order mark overrides `encoding`.
#[derive(Debug, Clone, Copy, Default)]
pub struct Decoding {
    /// What the bytes were saved as.
    pub encoding: Encoding,
    /// Replace bytes that do not fit, where the default is to stop at them.
    pub lossy: bool,
    /// Tells the user how to set `encoding` and `lossy` in this front end. It ends the message of a
    /// [`Misfit`].
    pub advice: Option<&'static str>,
}

/// Bytes that are not text in the encoding. A [`Decoded`] gives this inside its [`io::Error`].
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[error("line {line} is not {encoding} text; {advice}")]
pub struct Misfit {
    /// The line that holds them, counted from 1.
    pub line: usize,
    /// The name of the encoding that they do not fit.
    pub encoding: &'static str,
    advice: &'static str,
}

impl Decoding {
    /// Decodes the file at `path`.
    pub fn open(self, path: &Path) -> io::Result<Decoded<File>> {
        Ok(self.read(open_user_file(path)?))
    }

    /// Decodes any source of bytes.
    pub fn read<R: Read>(self, source: R) -> Decoded<R> {
        Decoded {
            source: BufReader::with_capacity(BUFFER_BYTES, source),
            decoder: self.encoding.0.new_decoder(),
            lossy: self.lossy,
            advice: self.advice.unwrap_or("save it as UTF-8"),
            text: vec![0; BUFFER_BYTES],
            start: 0,
            end: 0,
            line: 1,
            state: State::Reading,
        }
    }
}

/// A reader of valid UTF-8. It yields all the text before any bytes that do not fit the encoding,
/// and then an error that names their line.
pub struct Decoded<R> {
    source: BufReader<R>,
    decoder: Decoder,
    lossy: bool,
    advice: &'static str,
    text: Vec<u8>,
    start: usize,
    end: usize,
    line: usize,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Reading,
    Misfit,
    NotText,
    Ended,
}

impl<R: Read> Decoded<R> {
    /// The whole text, refused if it is longer than `limit_bytes`.
    pub fn into_string(mut self, limit_bytes: u64) -> io::Result<String> {
        self.read_all(limit_bytes)
    }

    pub(crate) fn read_all(&mut self, limit_bytes: u64) -> io::Result<String> {
        let mut bytes = Vec::new();
        if self.take(limit_bytes + 1).read_to_end(&mut bytes)? as u64 > limit_bytes {
            let cause = format!("it is larger than the limit of {} MB", limit_bytes >> 20);
            return Err(io::Error::new(io::ErrorKind::FileTooLarge, cause));
        }
        String::from_utf8(bytes).map_err(io::Error::other)
    }

    fn decode_more(&mut self) -> io::Result<()> {
        let bytes = self.source.fill_buf()?;
        let last = bytes.is_empty();
        let (fits, read, mut written) = if self.lossy {
            let (_, read, written, _) = self.decoder.decode_to_utf8(bytes, &mut self.text, last);
            (true, read, written)
        } else {
            let (result, read, written) =
                self.decoder.decode_to_utf8_without_replacement(bytes, &mut self.text, last);
            (!matches!(result, DecoderResult::Malformed(..)), read, written)
        };
        // No text holds a NUL, but UTF-16 read as UTF-8 is full of them.
        let nul = memchr::memchr(0, &self.text[..written]).filter(|_| !self.lossy);
        if !fits || nul.is_some() {
            written = nul.unwrap_or(written);
            self.state = if is_not_text(bytes) { State::NotText } else { State::Misfit };
        } else if last {
            self.state = State::Ended;
        }
        self.source.consume(read);
        self.line += memchr::memchr_iter(b'\n', &self.text[..written]).count();
        self.start = 0;
        self.end = written;
        Ok(())
    }
}

/// Whether bytes that did not fit one encoding would fit no other, as a picture's would not.
/// UTF-16 has NULs too, but for any one alphabet they are all at even offsets or all at odd ones.
fn is_not_text(bytes: &[u8]) -> bool {
    const SIGNATURES: [&[u8]; 6] =
        [b"%PDF", b"\x89PNG", b"\xFF\xD8\xFF", b"GIF8", b"PK\x03\x04", b"\xD0\xCF\x11\xE0"];
    let has_nul_from = |start| bytes.iter().skip(start).step_by(2).any(|&byte| byte == 0);
    let has_byte_order_mark = encoding_rs::Encoding::for_bom(bytes).is_some();
    SIGNATURES.iter().any(|it| bytes.starts_with(it))
        || has_nul_from(0) && has_nul_from(1) && !has_byte_order_mark
}

impl<R: Read> BufRead for Decoded<R> {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        while self.start == self.end && self.state == State::Reading {
            self.decode_more()?;
        }
        if self.start == self.end && self.state == State::NotText {
            return Err(io::Error::new(io::ErrorKind::InvalidData, "it is not a text file"));
        }
        if self.start == self.end && self.state == State::Misfit {
            let encoding = self.decoder.encoding().name();
            let misfit = Misfit { line: self.line, encoding, advice: self.advice };
            return Err(io::Error::new(io::ErrorKind::InvalidData, misfit));
        }
        Ok(&self.text[self.start..self.end])
    }

    fn consume(&mut self, amount: usize) {
        self.start += amount;
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        let amount = self.fill_buf()?.read(into)?;
        self.consume(amount);
        Ok(amount)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(bytes: &[u8], label: &str, lossy: bool) -> Result<String, String> {
        let decoding = Decoding { encoding: label.parse().unwrap(), lossy, advice: None };
        decoding.read(bytes).into_string(1 << 20).map_err(|error| error.to_string())
    }

    #[test]
    fn a_byte_order_mark_needs_no_label() {
        assert_eq!(decode(b"\xEF\xBB\xBFn\xC3\xA9", "utf-8", false).unwrap(), "né");
        assert_eq!(decode(b"\xFF\xFEn\0\xE9\0", "utf-8", false).unwrap(), "né");
        assert_eq!(decode(b"\xFE\xFF\0n\0\xE9", "utf-8", false).unwrap(), "né");
    }

    #[test]
    fn a_misfit_names_its_line() {
        let error = decode(b"one\ntwo\nn\xE9\n", "utf-8", false).unwrap_err();
        assert_eq!(error, "line 3 is not UTF-8 text; save it as UTF-8");
        assert_eq!(decode(b"n\xE9", "windows-1252", false).unwrap(), "né");
        assert_eq!(decode(b"n\xE9", "utf-8", true).unwrap(), "n\u{FFFD}");
    }

    #[test]
    fn utf_16_without_a_mark_is_not_mistaken_for_utf_8() {
        assert!(decode(b"n\0o\0", "utf-8", false).unwrap_err().starts_with("line 1"));
    }

    #[test]
    fn a_picture_gets_no_advice_on_encodings() {
        for bytes in [&b"\xFF\xD8\xFF\xE0\0\x10JFIF"[..], b"%PDF-1.7\n%\xE2\xE3", b"BM6\0\0\0"] {
            assert_eq!(decode(bytes, "utf-8", false).unwrap_err(), "it is not a text file");
        }
    }

    #[test]
    fn a_file_past_the_limit_is_refused() {
        let error = decode(&vec![b'x'; (1 << 20) + 1], "utf-8", false).unwrap_err();
        assert_eq!(error, "it is larger than the limit of 1 MB");
    }
}
