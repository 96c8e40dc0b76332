//! The other identifiers, each behind the interface of `parlor lang identify --lines`.

use std::{
    collections::HashMap,
    io::{self, BufRead, BufReader, BufWriter, Write},
};

use anyhow::{Result, bail};
use lingua::{Language, LanguageDetectorBuilder};

/// The first argument of a peer's process.
pub const SERVE: &str = "--serve";
pub const NAMES: [&str; 3] = ["lingua", "whatlang", "whichlang"];

/// Parlor's code for a language.
pub fn code(language: Language) -> String {
    language.iso_code_639_1().to_string().replace("tl", "fil")
}

/// Whether a peer can name the language with this code.
pub fn knows(peer: &str, code: &str) -> bool {
    match peer {
        "whatlang" => whatlang_codes(&languages(code)).len() == 1,
        "whichlang" => whichlang_codes(&languages(code)).len() == 1,
        _ => true,
    }
}

/// Answers each line of standard input, choosing among `codes` as far as the peer allows.
pub fn serve(peer: &str, codes: &str) -> Result<()> {
    let languages = languages(codes);
    match peer {
        "lingua" => {
            let detector = LanguageDetectorBuilder::from_languages(&languages).build();
            let codes = HashMap::from_iter(languages.iter().map(|&it| (it, code(it))));
            answer(&codes, |text| detector.detect_language_of(text))
        }
        "whatlang" => {
            let codes = whatlang_codes(&languages);
            let detector = whatlang::Detector::with_allowlist(codes.keys().copied().collect());
            answer(&codes, |text| detector.detect_lang(text))
        }
        "whichlang" => {
            let codes = whichlang_codes(&languages);
            answer(&codes, |text| Some(whichlang::detect_language(text) as usize))
        }
        _ => bail!("there is no peer named {peer}"),
    }
}

fn answer<L: Eq>(codes: &HashMap<L, String>, identify: impl Fn(&str) -> Option<L>) -> Result<()> {
    // Searching so few costs a peer less than hashing would.
    let codes = Vec::from_iter(codes);
    let mut input = BufReader::with_capacity(64 << 10, io::stdin().lock());
    let (mut output, mut line) = (BufWriter::new(io::stdout().lock()), String::new());
    while input.read_line(&mut line)? > 0 {
        let named = identify(line.trim_end());
        let code = codes.iter().find(|(language, _)| Some(*language) == named.as_ref());
        output.write_all(code.map_or("und", |(_, code)| code).as_bytes())?;
        output.write_all(b"\n")?;
        if input.buffer().is_empty() {
            output.flush()?;
        }
        line.clear();
    }
    Ok(output.flush()?)
}

fn languages(codes: &str) -> Vec<Language> {
    let is_wanted = |&language: &Language| codes.split(',').any(|it| it == code(language));
    Language::all().into_iter().filter(is_wanted).collect()
}

fn whatlang_codes(languages: &[Language]) -> HashMap<whatlang::Lang, String> {
    let named = |&language: &Language| {
        let long_code = language.iso_code_639_3().to_string().replace("fas", "pes");
        Some((whatlang::Lang::from_code(long_code)?, code(language)))
    };
    languages.iter().filter_map(named).collect()
}

/// By index, since whichlang's languages cannot be hashed.
fn whichlang_codes(languages: &[Language]) -> HashMap<usize, String> {
    let named = |&language: &Language| {
        let long_code = language.iso_code_639_3().to_string();
        let own = whichlang::LANGUAGES.iter().find(|it| it.three_letter_code() == long_code)?;
        Some((*own as usize, code(language)))
    };
    languages.iter().filter_map(named).collect()
}
