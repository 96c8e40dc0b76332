use crate::twenty::{Entry, Knowledge, Table, formats::read_table, grow};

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

#[test]
fn the_plain_tree_guesses_every_animal_within_twenty_turns() {
    let mut knowledge = Knowledge::default();
    knowledge.add_table(&animals()).unwrap();
    let mut turns = vec![1];
    for entry in grow(&knowledge).unwrap().entries() {
        let turn = turns.pop().unwrap();
        assert!(turn <= 20, "{} comes in turn {turn}", entry.text());
        if matches!(entry, Entry::Question(_)) {
            turns.extend([turn + 1; 2]);
        }
    }
}
