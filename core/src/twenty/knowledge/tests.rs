//! Checks how tables add up to votes, and what survives when rows and columns are dropped.

use crate::twenty::{
    PackedTables, Votes,
    formats::{read_tree, write_table},
    samples::{from_csv, from_paths, text},
};

#[test]
fn tables_add_up_however_their_texts_are_typed() {
    let knowledge = from_csv(&["thing,Is it wet?\nseal,1", "thing,is it WET\nA Seal,0"]);
    let seal = knowledge.find_thing("seal");
    let wet = knowledge.find_question("Is it wet?");
    assert_eq!(knowledge.votes(seal.unwrap(), wet.unwrap()), Votes { yes: 1, no: 1 });
    assert_eq!((knowledge.things().len(), knowledge.questions().len()), (1, 1));
}

#[test]
fn packed_tables_give_a_vote_for_each_answer() {
    let mut tables = PackedTables::new(vec![text("ox"), text("rat")], vec![text("Big?")]);
    for answers in [[Some(true), None], [Some(false), None], [Some(true), None]] {
        tables.push(|thing, _| answers[thing]);
    }
    let mut knowledge = from_csv(&["thing,Shy?,Big?\nox,0,1"]);
    knowledge.add_packed(&tables).unwrap();
    let [ox, rat] = ["ox", "rat"].map(|name| knowledge.find_thing(name).unwrap());
    let big = knowledge.find_question("Big?").unwrap();
    assert_eq!(knowledge.votes(ox, big), Votes { yes: 3, no: 1 });
    assert!(knowledge.row(rat).is_empty());
    let shy = knowledge.find_question("Shy?").unwrap();
    assert_eq!([shy, big].map(|question| knowledge.passes(question)), [0, 3]);
    knowledge.retain(|_| true, |question| question == big);
    assert_eq!(knowledge.passes(knowledge.find_question("Big?").unwrap()), 3);
}

#[test]
fn a_thing_that_is_kept_keeps_its_votes_and_its_leaves() {
    let tree = read_tree("Q:Big?\nQ:Wet?\nA:seal\nA:ox\nQ:Shy?\nA:seal\nA:rat", None).unwrap();
    let mut knowledge = from_paths(&tree);
    let ox = knowledge.find_thing("ox");
    let big = knowledge.find_question("Big?");
    knowledge.retain(|thing| Some(thing) != ox, |question| Some(question) != big);
    let table = write_table(&knowledge.to_table().unwrap()).unwrap();
    assert_eq!(Vec::from_iter(table.lines()), ["thing,Wet?,Shy?", "seal,1,1", "rat,,0"]);
    assert_eq!(knowledge.leaves(knowledge.find_thing("seal").unwrap()), 2);
}
