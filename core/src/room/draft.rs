//! Reading a tree file while it is being typed, so that a page can draw it and point at a mistake.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{
    Command, Handle, Result,
    twenty::{Outline, formats::ReadOptions, read_source},
};

/// Stands for each branch that has yet to be typed.
const MISSING: &str = "…";

/// Reads a text as an import would. Nothing is stored.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct ReadDraft {
    /// The contents of a tree file.
    pub text: String,
}

/// What a text holds so far.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Draft {
    /// The tree. If the text ends too soon, each branch that it lacks is the thing "…".
    pub outline: Option<Outline>,
    /// Why it cannot be imported yet.
    pub problem: Option<String>,
    /// The line of that problem, from 1, if it has one.
    pub line: Option<usize>,
}

impl Command for ReadDraft {
    type Reply = Draft;

    fn run(self, _: &Handle) -> Result<Draft> {
        Ok(match read(&self.text) {
            Ok(outline) => Draft { outline: Some(outline), ..Draft::default() },
            Err(problem) => Draft {
                outline: completed(&self.text),
                line: line_named_in(&problem),
                problem: Some(problem),
            },
        })
    }
}

fn read(text: &str) -> Result<Outline, String> {
    let file = read_source(text.as_bytes(), &ReadOptions::default());
    let source = file.map_err(|cause| cause.to_string())?.source;
    Ok(source.into_tree().map_err(|cause| cause.to_string())?.0)
}

/// The tree of a text with `Q:` and `A:` lines, once it has one more thing than questions.
fn completed(text: &str) -> Option<Outline> {
    let lines = || text.lines().map(str::trim);
    let count = |marker: &str| lines().filter(|it| it.to_uppercase().starts_with(marker)).count();
    let missing = (count("Q:") + 1).checked_sub(count("A:"))?;
    let has_markers_apart = lines().find(|line| !line.is_empty())?.ends_with(':');
    let thing = format!("\nA:{}{MISSING}", if has_markers_apart { "\n" } else { " " });
    read(&format!("{}{}", text.trim_end(), thing.repeat(missing))).ok()
}

/// The readers of all formats say where they stopped in the same words, such as "line 12".
fn line_named_in(problem: &str) -> Option<usize> {
    let (_, rest) = problem.split_once("line ")?;
    rest.split(|it: char| !it.is_ascii_digit()).next()?.parse().ok()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Clock;

    fn draft(text: &str) -> Draft {
        Handle::in_memory(Clock::System).unwrap().call(ReadDraft { text: text.into() }).unwrap()
    }

    #[test]
    fn half_a_tree_is_drawn_and_a_mistake_has_its_line() {
        for text in ["Q: Does it bark?\nA: dog\n", "Q:\nDoes it bark?\nA:\ndog"] {
            let half = draft(text);
            assert!(half.problem.is_some());
            assert_eq!(half.outline.unwrap().entries()[2].text().as_str(), MISSING);
        }
        assert_eq!(draft("Q: Does it bark?\nA: dog\nA: cat\n").problem, None);
        assert_eq!(draft("Q: Does it bark?\nA: dog\nA: cat\nA: eel\n").line, Some(4));
    }
}
