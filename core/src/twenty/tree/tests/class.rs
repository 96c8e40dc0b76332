//! A class that teaches numbers, so that a misfiled thing shows.

use std::collections::BTreeSet;

use crate::{
    Changed, Error, Handle, Name, Result, Seq,
    history::{Redo, Reversed, Undo},
    testkit::Scenario,
    twenty::{
        Answer, Exchange, Export, Fact, Merge, Merging, Mode, New, NodeInfo, Other, Prompt, Remove,
        Reply, Reword, Shape, Start, formats::Format,
    },
};

pub const VANDAL: &str = "mallory";

pub struct Class {
    pub scenario: Scenario,
    pub tree: Name,
}

pub fn name(text: &str) -> Name {
    text.parse().unwrap()
}

/// The number that a thing is. A harmless rewording adds words after it, and junk has none.
pub fn number(thing: &str) -> Option<u32> {
    thing.split(' ').next()?.parse().ok()
}

/// The true answer. A vandal's questions have answers too, which say nothing of the others.
pub fn truth(thing: u32, question: &str) -> bool {
    let words = Vec::from_iter(question.trim_end_matches('?').split(' '));
    match words[..] {
        ["Is", "it", "above" | "over", bound] => thing > bound.parse().unwrap(),
        ["Rude", salt] => (thing ^ salt.parse::<u32>().unwrap()).count_ones().is_multiple_of(2),
        ["Is", "it", ref named @ ..] => named.first() == Some(&&*thing.to_string()),
        _ => panic!("nobody taught “{question}”"),
    }
}

impl Class {
    pub fn new(first: u32) -> Self {
        let class = Self { scenario: Scenario::new().unwrap(), tree: name("class") };
        class.plant("class", first);
        class
    }

    pub fn engine(&self) -> &Handle {
        self.scenario.engine()
    }

    pub fn player(&self, player: &str) -> Handle {
        self.engine().as_player(Some(name(player)))
    }

    pub fn plant(&self, tree: &str, thing: u32) {
        let thing = thing.to_string().parse().unwrap();
        self.engine().call(New { tree: name(tree), thing }).unwrap();
    }

    /// Plays a round about `thing`, and gives its last event. `lesson` is told the wrong guess.
    pub fn play(
        &self,
        (player, tree, mode): (&str, &str, Mode),
        thing: &str,
        answer: impl Fn(&str) -> bool,
        lesson: impl Fn(&str) -> String,
    ) -> Seq {
        let engine = self.player(player);
        let mut step = engine.call(Start { tree: Some(name(tree)), mode }).unwrap();
        let say = |yes| if yes { "y" } else { "n" }.to_owned();
        let mut taught = String::new();
        while let Some(prompt) = &step.prompt {
            let text = match prompt {
                Prompt::Question { text, .. } => say(answer(text)),
                Prompt::DoYouMean { .. } => say(false),
                Prompt::Guess { thing: guess, .. } => say(*guess == thing),
                Prompt::Thing { .. } => thing.into(),
                Prompt::NewQuestion { thing: guess, .. } => {
                    // After a vandal's work the path may have this question already.
                    let is_asked = |it: &Exchange| it.text == lesson(guess);
                    taught = match step.so_far.iter().any(is_asked) {
                        true => lesson(guess).replace("above", "over"),
                        false => lesson(guess),
                    };
                    taught.clone()
                }
                Prompt::NewAnswer { .. } | Prompt::Again { .. } => say(answer(&taught)),
            };
            let replies = step.replies.len();
            step = engine.call(Reply { game: step.game, text }).unwrap();
            assert!(step.replies.len() > replies, "the round is stuck: {:?}", step.remarks);
        }
        engine.head().unwrap()
    }

    pub fn teach_in(&self, tree: &str, player: &str, thing: u32) -> Seq {
        let lesson = |guess: &str| {
            format!("Is it above {}?", number(guess).map_or(thing - 1, |guess| thing.min(guess)))
        };
        self.play((player, tree, Mode::Classic), &thing.to_string(), |it| truth(thing, it), lesson)
    }

    pub fn teach(&self, player: &str, thing: u32) -> Seq {
        self.teach_in("class", player, thing)
    }

    /// The vandal teaches junk where `near` would go.
    pub fn spoil_in(&self, tree: &str, near: u32) -> Seq {
        let seat = (VANDAL, tree, Mode::Classic);
        let junk = format!("junk {near}");
        self.play(seat, &junk, |it| truth(near, it), |_| format!("Rude {near}?"))
    }

    pub fn spoil(&self, near: u32) -> Seq {
        self.spoil_in("class", near)
    }

    pub fn reword(&self, player: &str, node: &str, text: &str) -> Result<Changed> {
        let tree = self.tree.clone();
        let node = node.into();
        let text = text.parse().unwrap();
        self.player(player).call(Reword { tree, node, text, all: false })
    }

    /// Merges with true answers, and gives the change and all that was asked.
    pub fn merge(&self, engine: &Handle, other: &str) -> (Changed, Vec<Fact>) {
        let tree = self.tree.clone();
        let other = Other::Tree(name(other));
        let mut merge = Merge { tree, other, answers: Vec::new() };
        loop {
            let Merging { questions, change } = engine.call(merge.clone()).unwrap();
            if let Some(change) = change {
                return (change, merge.answers);
            }
            merge.answers.extend(questions.into_iter().map(|it| {
                let known = number(&it.thing).map(|thing| truth(thing, &it.text).into());
                let answer = known.unwrap_or(Answer::DontKnow);
                Fact { thing: it.thing, text: it.text, answer }
            }));
        }
    }

    pub fn remove(&self, player: &str, node: &str) -> Result<Changed> {
        self.player(player).call(Remove { tree: self.tree.clone(), node: node.into() })
    }

    pub fn clean(&self) -> Result<Vec<Reversed>> {
        self.engine().call(Undo { by: Some(name("Mallory")), ..Undo::default() })
    }

    pub fn undo(&self, seq: Seq) -> Result<Vec<Reversed>> {
        self.engine().call(Undo { seq: Some(seq), ..Undo::default() })
    }

    pub fn redo(&self, seq: impl Into<Option<Seq>>) -> Result<Vec<Reversed>> {
        self.engine().call(Redo { seq: seq.into(), tree: None })
    }

    pub fn shape(&self) -> Vec<NodeInfo> {
        match self.engine().call(Shape { tree: self.tree.clone() }) {
            Err(Error::NotFound(_)) => Vec::new(),
            shape => shape.unwrap(),
        }
    }

    /// The tree and its evidence.
    pub fn exports(&self) -> [String; 2] {
        let export = |format| self.engine().call(Export { tree: self.tree.clone(), format });
        [Format::QaLine, Format::Csv].map(|format| export(format).unwrap())
    }

    /// The things, once it is sure that true answers lead to each and that no junk is left.
    pub fn sound_things(&self) -> BTreeSet<u32> {
        let all = self.exports().concat();
        assert!(!all.contains("junk") && !all.contains("Rude"), "{all}");
        let shape = self.shape();
        let mut path = Vec::<&NodeInfo>::new();
        let mut things = BTreeSet::new();
        for node in &shape {
            assert!(node.player.as_ref().is_none_or(|it| **it != *VANDAL), "{node:?}");
            path.truncate(node.depth);
            path.push(node);
            if !node.is_question {
                let thing = number(&node.text).unwrap();
                let is_true = |it: &[&NodeInfo]| Some(truth(thing, &it[0].text)) == it[1].answer;
                assert!(path.windows(2).all(is_true), "{thing} is misfiled in\n{all}");
                assert!(things.insert(thing), "{thing} is twice in\n{all}");
            }
        }
        things
    }
}
