//! The user's say in how a list is read.

/// What a user can say about a file where its content leaves a doubt.
#[derive(Debug, Clone, Default)]
pub struct ListOptions {
    /// Each word has a count, however little the file looks like it.
    pub has_counts: bool,
    /// The column with the words, by its heading or by its number from 1.
    pub column: Option<String>,
}
