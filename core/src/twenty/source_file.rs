//! The one way from a file that a user brings to what a tree is made from.

use super::{
    Source,
    formats::{self, Contents, Note, ParseError, ReadOptions},
};

/// Reads the text of a tree file or a table, in any form that [`formats`] knows.
///
/// The notes say what was passed over or assumed, and should be shown to the user. Where an option
/// would settle a refusal, [`ParseError::remedy`] names it.
pub fn read_source(text: &str, options: ReadOptions) -> Result<(Source, Vec<Note>), ParseError> {
    let (contents, notes) = formats::read_with(text, options)?;
    let source = match contents {
        Contents::Tree(outline) => Source::Outline(outline),
        Contents::Table(table) => Source::Tables(vec![table]),
    };
    Ok((source, notes))
}
