//! How a text starts, for the readers of files and of replies alike.

const OPEN_QUESTIONS: [&str; 6] = ["what", "which", "where", "who", "why", "how"];

/// What follows `prefix`, whose ASCII letters may be in any case.
pub(super) fn after<'a>(text: &'a str, prefix: &str) -> Option<&'a str> {
    let (start, rest) = text.split_at_checked(prefix.len())?;
    start.eq_ignore_ascii_case(prefix).then_some(rest)
}

/// Whether yes and no are no answers to it: "What colour is it?", but not "Where it lives, is it wet?".
pub(super) fn is_open_question(question: &str) -> bool {
    let opens_with = |word| after(question, word).filter(|it| it.starts_with([' ', '\'', '’']));
    let rest = OPEN_QUESTIONS.into_iter().find_map(opens_with);
    rest.is_some_and(|rest| !rest.contains(',') && after(rest, " it ").is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_question_word_may_also_open_a_clause() {
        assert!(["What colour is it?", "Who's it for?"].into_iter().all(is_open_question));
        let closed = ["Where it lives is it wet?", "Where we live, is it rare?", "Whole or not?"];
        assert!(!closed.into_iter().any(is_open_question));
    }
}
