//! Answers each line of standard input with an ISO 639-3 code.
//!
//!     language-peers whichlang
//!     language-peers whatlang [CODE...]

use std::{
    env,
    io::{self, BufRead, BufWriter, Write},
};

fn main() -> io::Result<()> {
    let mut args = env::args().skip(1);
    if args.next().is_some_and(|peer| peer == "whichlang") {
        return answer(|text| whichlang::detect_language(text).three_letter_code());
    }
    let detector = match Vec::from_iter(args.filter_map(whatlang::Lang::from_code)) {
        all if all.is_empty() => whatlang::Detector::new(),
        some => whatlang::Detector::with_allowlist(some),
    };
    answer(|text| detector.detect_lang(text).map_or("und", |language| language.code()))
}

fn answer(identify: impl Fn(&str) -> &'static str) -> io::Result<()> {
    let mut input = io::stdin().lock();
    let mut line = String::new();
    let mut output = BufWriter::new(io::stdout().lock());
    while input.read_line(&mut line)? > 0 {
        writeln!(output, "{}", identify(line.trim_end()))?;
        line.clear();
    }
    output.flush()
}
