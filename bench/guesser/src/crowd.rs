//! People from a public table play against the shipped deck.

use std::collections::HashMap;

use anyhow::Result;
use fastrand::Rng;
use parlor_core::twenty::{Answer, Export, Mode, Table, TableRow, Things, formats};

use crate::{
    contest::{Contestant, Schooling},
    player::thing_key,
    score::Scores,
};

/// Which of the deck's questions ask the same as which of `intel218`'s.
const OVERLAP: &str = include_str!("../../things/overlap.csv");

/// The deck's own answers.
pub fn deck_table() -> Result<Table> {
    let Contestant { engine, tree, .. } = Contestant::new(&Schooling::Deck, Mode::Forgiving)?;
    Ok(formats::read_table(&engine.call(Export { tree, format: formats::Format::Csv })?)?)
}

/// Plays the things that both tables have: first the even ones, then the odd.
pub fn play(public: &Table, random: &mut Rng) -> Result<()> {
    let deck = deck_table()?;
    let pairs = pair_rows(&deck, public)?;
    let overlap: HashMap<String, String> =
        csv::Reader::from_reader(OVERLAP.as_bytes()).deserialize().collect::<Result<_, _>>()?;
    Scores::print_heading();
    for (half, label) in ["Even things", "Odd things"].into_iter().enumerate() {
        let mut pairs: Vec<_> = pairs.iter().skip(half).step_by(2).collect();
        random.shuffle(&mut pairs);
        let mut scores = Scores::default();
        let mut crowds = [Crowd::default(), Crowd::default()];
        let sides = [(Mode::Classic, &mut scores.plain), (Mode::Forgiving, &mut scores.guesser)];
        for ((mode, score), crowd) in sides.into_iter().zip(&mut crowds) {
            let contestant = Contestant::new(&Schooling::Deck, mode)?;
            for (ours, theirs) in &pairs {
                let mut coin = random.fork();
                let answer = |question: &str| {
                    let theirs = overlap.get(question).and_then(|it| cell(public, theirs, it));
                    Some(crowd.answer(cell(&deck, ours, question)?, theirs, &mut coin))
                };
                contestant.play(&ours.thing, answer, random, score)?;
            }
        }
        let [_, Crowd { asked, answered, .. }] = crowds;
        scores.print(&format!("{label}, {}% of answers from people", 100 * answered / asked));
    }
    Ok(())
}

/// Each thing's row in both tables, in the order of the public one.
fn pair_rows<'a>(deck: &'a Table, public: &'a Table) -> Result<Vec<(&'a TableRow, &'a TableRow)>> {
    let Contestant { engine, tree, .. } = Contestant::new(&Schooling::Deck, Mode::Forgiving)?;
    let mut rows: HashMap<_, _> =
        deck.rows.iter().map(|row| (thing_key(&row.thing), row)).collect();
    for names in engine.call(Things { tree })? {
        let row = rows[&thing_key(&names.thing)];
        rows.extend(names.also.iter().map(|name| (thing_key(name), row)));
    }
    let mut pairs: Vec<(&TableRow, _)> = Vec::new();
    for theirs in &public.rows {
        let is_new = |ours: &&&TableRow| pairs.iter().all(|(it, _)| it.thing != ours.thing);
        if let Some(&ours) = rows.get(&thing_key(&theirs.thing)).filter(is_new) {
            pairs.push((ours, theirs));
        }
    }
    Ok(pairs)
}

/// The cell, which may be blank, if the table has the question.
fn cell(table: &Table, row: &TableRow, question: &str) -> Option<Option<bool>> {
    row.answers().nth(table.questions.iter().position(|it| *it == question)?)
}

/// What the people have said so far.
#[derive(Default)]
struct Crowd {
    asked: u32,
    answered: u32,
    /// Where the deck says no, and where it says yes: how often they took a side.
    compared: [u32; 2],
    /// And how often it was the other side.
    contradicted: [u32; 2],
}

impl Crowd {
    /// Theirs if they were asked. Otherwise ours, contradicted as often as they have contradicted it.
    fn answer(
        &mut self,
        ours: Option<bool>,
        theirs: Option<Option<bool>>,
        coin: &mut Rng,
    ) -> Answer {
        self.asked += 1;
        self.answered += u32::from(theirs.is_some());
        if let (Some(ours), Some(Some(theirs))) = (ours, theirs) {
            self.compared[usize::from(ours)] += 1;
            self.contradicted[usize::from(ours)] += u32::from(ours != theirs);
        }
        let imitate = |ours: bool| {
            let side = usize::from(ours);
            ours != (coin.u32(..=self.compared[side]) < self.contradicted[side])
        };
        theirs.unwrap_or_else(|| ours.map(imitate)).map_or(Answer::DontKnow, Answer::from)
    }
}
