use crate::twenty::{Table, formats::read_table};

fn animals() -> Table {
    read_table(include_str!("../../../../data/trees/animals.csv")).unwrap()
}

#[test]
fn the_table_is_large() {
    let Table { questions, rows } = animals();
    assert!(rows.len() >= 250 && questions.len() >= 80);
}

#[test]
fn some_question_tells_any_two_animals_apart() {
    let rows = animals().rows;
    for (index, one) in rows.iter().enumerate() {
        for other in &rows[..index] {
            let mut pairs = one.answers().zip(other.answers());
            let differ = pairs.any(|pair| matches!(pair, (Some(a), Some(b)) if a != b));
            assert!(differ, "{} and {}", one.thing, other.thing);
        }
    }
}
