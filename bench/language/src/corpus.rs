//! Labelled texts: a folder for each language, with a file for each kind of text.

use std::{collections::BTreeMap, fs, path::Path};

use anyhow::{Context, Result, ensure};
use lingua::Language;

use crate::{FIVE, peers};

pub const KINDS: [&str; 3] = ["single-words", "word-pairs", "sentences"];
pub const SENTENCES: usize = 2;

/// By code, the lines of each of [`KINDS`].
pub struct Corpus(BTreeMap<String, [String; 3]>);

impl Corpus {
    /// Reads the folders that are named for a shared language, by its code or by lingua's name.
    pub fn read(root: &Path) -> Result<Self> {
        let mut languages = BTreeMap::new();
        for language in Language::all() {
            let code = peers::code(language);
            let folders = [&code, &language.to_string().to_lowercase()].map(|name| root.join(name));
            let Some(folder) = folders.iter().find(|folder| folder.is_dir()) else { continue };
            let read = |kind| -> Result<String> {
                let path = folder.join(kind).with_extension("txt");
                let text = fs::read_to_string(&path).with_context(|| format!("{path:?}"))?;
                Ok(text.lines().flat_map(|line| [line, "\n"]).collect())
            };
            languages.insert(code, [read(KINDS[0])?, read(KINDS[1])?, read(KINDS[2])?]);
        }
        let has_five = FIVE.iter().all(|&code| languages.contains_key(code));
        ensure!(has_five, "{root:?} needs a folder for each of {FIVE:?}");
        Ok(Self(languages))
    }

    pub fn codes(&self) -> Vec<&str> {
        self.0.keys().map(String::as_str).collect()
    }

    pub fn lines(&self, code: &str, kind: usize) -> &str {
        &self.0[code][kind]
    }

    /// Each sentence once, the languages taking turns so that none has the caches to itself.
    pub fn sentences(&self, codes: &[&str]) -> String {
        let numbered = |code: &&str| self.lines(code, SENTENCES).split_inclusive('\n').enumerate();
        let mut lines = Vec::from_iter(codes.iter().flat_map(numbered));
        lines.sort_by_key(|&(number, _)| number);
        lines.into_iter().map(|(_, line)| line).collect()
    }
}
