//! Plays the guesser against scripted players, on small tables and on the deck.

mod deck_rounds;

use proptest::{collection::vec, prelude::*, sample::select};

use super::{Guesser, Move, Turn};
use crate::twenty::{
    Answer::{self, *},
    Knowledge, MAX_TURNS, Outline, Votes, deck,
    formats::read_tree,
    grow,
    knowledge::{QuestionId, ThingId},
    samples::{animals, any_table, any_tree, from_csv, from_packed, from_paths, from_tables, text},
};

/// A finished round. `turns` leaves out the right guess, if there was one.
struct Round {
    turns: Vec<Turn>,
    won: bool,
}

/// Plays a round about `secret`, or about no known thing. `player` gets the turn's number, from 0,
/// and the question.
fn play(
    guesser: &Guesser,
    secret: Option<ThingId>,
    mut player: impl FnMut(usize, QuestionId) -> Answer,
) -> Round {
    let mut turns = Vec::new();
    loop {
        turns.push(match guesser.next_move(&turns) {
            Move::Ask(question) => Turn::Answered(question, player(turns.len(), question)),
            Move::Guess(thing) if Some(thing) != secret => Turn::Rejected(thing),
            last => return Round { turns, won: last != Move::GiveUp },
        });
    }
}

/// Plays a round with the answers in `truth`, except for a wrong one on the turn numbered `slip`.
fn play_by(truth: &Knowledge, guesser: &Guesser, name: &str, slip: Option<usize>) -> Round {
    let knowledge = guesser.knowledge();
    let thing = truth.find_thing(name).unwrap();
    play(guesser, knowledge.find_thing(name), |turn, question| {
        let question = truth.find_question(knowledge.question_text(question)).unwrap();
        truth.verdict(thing, question).map_or(DontKnow, |yes| (yes != (slip == Some(turn))).into())
    })
}

fn names(knowledge: &Knowledge) -> impl Iterator<Item = &str> {
    knowledge.things().map(|thing| knowledge.thing_text(thing).as_str())
}

fn remember(knowledge: &mut Knowledge, name: &str, round: &Round) {
    let thing = knowledge.thing(&text(name));
    for (question, answer) in round.turns.iter().filter_map(Turn::answered) {
        knowledge.add(thing, question, answer.leaning().map(Into::into).unwrap_or_default());
    }
}

fn starter() -> Knowledge {
    from_paths(&read_tree(include_str!("../../../../data/trees/starter.txt"), None).unwrap())
}

#[test]
fn with_no_things_it_gives_up() {
    assert_eq!(Guesser::new(Knowledge::default()).next_move(&[]), Move::GiveUp);
}

#[test]
fn with_one_thing_it_guesses_that_and_gives_up() {
    let guesser = Guesser::new(from_paths(&Outline::leaf(text("apple"))));
    let apple = guesser.knowledge().find_thing("apple").unwrap();
    assert_eq!(play(&guesser, None, |_, _| Yes).turns, [Turn::Rejected(apple)]);
}

#[test]
fn a_tiny_tree_is_played_as_briskly_as_by_walking_it() {
    let truth = starter();
    let guesser = Guesser::new(starter());
    for name in names(&truth) {
        let round = play_by(&truth, &guesser, name, None);
        assert!(round.won && round.turns.len() == 2, "{name}: {:?}", round.turns);
    }
}

#[test]
fn a_mammal_that_is_no_human_is_taken_for_a_shark_before_a_diamond() {
    let knowledge = starter();
    let guesser = Guesser::new(starter());
    let is_plant = |question| knowledge.find_question("Is it a plant?") == Some(question);
    let turns = play(&guesser, None, |_, question| (!is_plant(question)).into()).turns;
    let guesses = turns.into_iter().filter(|turn| turn.answered().is_none());
    let wanted = ["human", "shark"].map(|name| Turn::Rejected(knowledge.find_thing(name).unwrap()));
    assert_eq!(Vec::from_iter(guesses.take(2)), wanted);
}

#[test]
fn one_wrong_answer_is_forgiven() {
    let truth = animals();
    let guesser = Guesser::new(animals());
    for (index, name) in names(&truth).step_by(29).enumerate() {
        assert!(play_by(&truth, &guesser, name, Some(index % 6)).won, "{name}");
    }
}

#[test]
fn a_player_who_knows_nothing_still_gets_a_guess_in_time() {
    let round = play(&Guesser::new(animals()), None, |_, _| DontKnow);
    assert!(matches!(round.turns[MAX_TURNS - 1..], [Turn::Rejected(_)]), "{:?}", round.turns);
}

#[test]
fn each_time_the_player_goes_on_there_are_ten_more_turns_and_more_guesses() {
    let guesser = Guesser::new(animals());
    let mut turns = Vec::new();
    for extensions in 0..3 {
        loop {
            turns.push(match guesser.next_move(&turns) {
                Move::Ask(question) => Turn::Answered(question, DontKnow),
                Move::Guess(thing) => Turn::Rejected(thing),
                Move::GiveUp => break,
            });
        }
        let latest = turns.iter().rev().take_while(|&&turn| turn != Turn::WentOn);
        let guesses = latest.filter(|turn| matches!(turn, Turn::Rejected(_))).count();
        assert_eq!(turns.len() - extensions, 20 + 10 * extensions);
        assert!((1..=Guesser::MAX_GUESSES).contains(&guesses), "{turns:?}");
        turns.push(Turn::WentOn);
    }
}

#[test]
fn a_hedged_answer_counts_for_less_than_a_firm_one() {
    let guesser = Guesser::new(from_csv(&["thing,Wet?\nseal,1\nrat,0"]));
    let knowledge = guesser.knowledge();
    let wet = knowledge.find_question("Wet?").unwrap();
    let seal = knowledge.find_thing("seal");
    let belief_in_seal = |answer| {
        let leaders = guesser.leaders(&[Turn::Answered(wet, answer)], 2);
        leaders.into_iter().find(|&(thing, _)| Some(thing) == seal).unwrap().1
    };
    let beliefs = [No, ProbablyNot, DontKnow, Probably, Yes].map(belief_in_seal);
    assert!(beliefs.is_sorted_by(|a, b| a < b) && beliefs[0] > 0.0, "{beliefs:?}");
}

#[test]
fn it_prefers_a_question_that_people_agree_on() {
    let usual = "thing,Cute?,Wet?\nseal,1,1\nrat,0,0";
    let guesser = Guesser::new(from_csv(&[usual, usual, "thing,Cute?,Wet?\nseal,0,1\nrat,1,0"]));
    let wet = guesser.knowledge().find_question("Wet?").unwrap();
    assert_eq!(guesser.next_move(&[]), Move::Ask(wet));
}

#[test]
fn it_does_not_ask_whether_a_mammal_is_a_bird() {
    let truth = animals();
    let guesser = Guesser::new(animals());
    let kinds = ["a mammal", "a bird", "a fish", "a reptile", "an insect"]
        .map(|kind| truth.find_question(&format!("Is it {kind}?")).unwrap());
    for name in names(&truth).step_by(23) {
        let turns = play_by(&truth, &guesser, name, None).turns;
        let answers = turns.iter().filter_map(Turn::answered).filter(|(id, _)| kinds.contains(id));
        assert!(answers.skip_while(|&(_, answer)| answer != Yes).count() <= 1, "{name}");
    }
}

#[test]
fn after_a_no_to_legs_it_does_not_ask_how_many() {
    for knowledge in [animals(), from_packed(&deck::things().tables)] {
        let [legs, four, two] =
            ["Does it have legs?", "Does it walk on four legs?", "Does it go about on two legs?"]
                .map(|text| knowledge.find_question(text).unwrap());
        let guesser = Guesser::new(knowledge);
        let knowledge = guesser.knowledge();
        // Even a dog's owner, who was wrong to say no, would find those questions foolish.
        for name in ["snake", "dog", "ostrich", "toaster"] {
            let thing = knowledge.find_thing(name);
            let mut turns = vec![Turn::Answered(legs, No)];
            while let Move::Ask(question) = guesser.next_move(&turns) {
                assert!(question != four && question != two, "{name}: {turns:?}");
                let verdict = thing.and_then(|thing| knowledge.verdict(thing, question));
                turns.push(Turn::Answered(question, (verdict == Some(true)).into()));
            }
        }
    }
}

#[test]
fn a_thing_just_taught_is_found_in_the_deck_though_two_answers_differ() {
    let truth = from_packed(&deck::things().tables);
    let mut knowledge = truth.clone();
    let names = ["toaster", "pizza", "otter", "violin"];
    knowledge.retain(|thing| !names.contains(&truth.thing_text(thing).as_str()), |_| true);
    let before = Guesser::new(knowledge.clone());
    let lessons = names.map(|name| play_by(&truth, &before, name, None));
    names.iter().zip(&lessons).for_each(|(name, round)| remember(&mut knowledge, name, round));
    let after = Guesser::new(knowledge);
    for (index, name) in names.into_iter().enumerate() {
        let thing = truth.find_thing(name).unwrap();
        let round = play(&after, after.knowledge().find_thing(name), |turn, question| {
            let differs = turn == index || turn == index + 3;
            ((truth.verdict(thing, question) == Some(true)) != differs).into()
        });
        assert!(round.won, "{name}: {:?}", round.turns);
    }
}

#[test]
fn a_favourite_of_the_deck_is_suspected_first_but_not_in_another_table() {
    let dog_to_yak = |knowledge: Knowledge| {
        let things = ["dog", "yak"].map(|name| knowledge.find_thing(name).unwrap());
        let leaders = Guesser::new(knowledge).leaders(&[], usize::MAX);
        let [dog, yak] = things.map(|thing| leaders.iter().find(|it| it.0 == thing).unwrap().1);
        dog / yak
    };
    assert!(dog_to_yak(animals()) > 1.9);
    assert_eq!(dog_to_yak(from_csv(&["thing,Big?\ndog,0\nyak,1"])), 1.0);
}

#[test]
fn a_player_who_knows_only_one_path_of_a_deep_tree_is_found_out() {
    let rungs = (0..60).map(|rung| format!("Q:Is it number {rung}?\nA:thing {rung}\n"));
    let truth = from_paths(&read_tree(&(String::from_iter(rungs) + "A:last"), None).unwrap());
    let guesser = Guesser::new(truth.clone());
    for name in names(&truth).step_by(7) {
        assert!(play_by(&truth, &guesser, name, None).won, "{name}");
    }
}

#[test]
fn a_question_that_players_read_otherwise_is_trusted_less_for_all_things() {
    let mut knowledge = animals();
    let wings = knowledge.find_question("Does it have wings?").unwrap();
    let dog = text("dog");
    let belief_in_dog = |knowledge: &Knowledge| {
        let leaders =
            Guesser::new(knowledge.clone()).leaders(&[Turn::Answered(wings, Yes)], usize::MAX);
        leaders.into_iter().find(|&(thing, _)| *knowledge.thing_text(thing) == dog).unwrap().1
    };
    let before = belief_in_dog(&knowledge);
    knowledge.things().skip(1).take(30).for_each(|thing| knowledge.add(thing, wings, true.into()));
    let after = belief_in_dog(&knowledge);
    assert!(after > 1.5 * before, "{before}, then {after}");
}

#[test]
fn a_player_who_differs_is_understood_sooner_next_time() {
    let mut truth = animals();
    let mut knowledge = animals();
    let dolphin = truth.thing(&text("dolphin"));
    let usual = play_by(&truth, &Guesser::new(animals()), "dolphin", None).turns;
    for (question, answer) in usual.iter().filter_map(Turn::answered).take(2) {
        (0..9).for_each(|_| truth.add(dolphin, question, Votes::from(answer != Yes)));
    }
    let mut turns_taken = || {
        let round = play_by(&truth, &Guesser::new(knowledge.clone()), "dolphin", None);
        remember(&mut knowledge, "dolphin", &round);
        round.turns.len()
    };
    let [first, .., last] = [(); 4].map(|()| turns_taken());
    assert!(last < first, "{first} turns, then {last}");
}

#[test]
fn rounds_teach_a_bare_tree_to_forgive() {
    let truth = animals();
    let mut knowledge = from_paths(&grow(&truth).unwrap());
    let mut wins = || {
        let guesser = Guesser::new(knowledge.clone());
        let mut wins = 0;
        for (index, name) in names(&truth).step_by(8).enumerate() {
            let round = play_by(&truth, &guesser, name, Some(index % 4));
            remember(&mut knowledge, name, &round);
            wins += usize::from(round.won);
        }
        wins
    };
    let [first, _, last] = [(); 3].map(|()| wins());
    assert!(last >= first + 5, "{first} wins, then {last}");
}

fn any_knowledge() -> impl Strategy<Value = Knowledge> {
    prop_oneof![
        vec(any_table(), 1..4).prop_map(|tables| from_tables(&tables)),
        any_tree().prop_map(|tree| from_paths(&tree)),
    ]
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn whatever_is_said_it_keeps_the_rules(
        knowledge in any_knowledge(),
        answers in vec(select(&[Yes, No, DontKnow, Probably, ProbablyNot]), MAX_TURNS),
    ) {
        let things = knowledge.things().len();
        let guesser = Guesser::new(knowledge);
        let turns = play(&guesser, None, |turn, _| answers[turn]).turns;
        let guesses = turns.iter().filter(|turn| turn.answered().is_none()).count();
        prop_assert!(turns.len() <= MAX_TURNS);
        prop_assert!((1..=Guesser::MAX_GUESSES).contains(&guesses));
        prop_assert!(matches!(turns.last(), Some(Turn::Rejected(_))));

        let subject = |turn: &Turn| turn.answered().map_or(*turn, |(id, _)| Turn::Answered(id, Yes));
        let subjects: Vec<_> = turns.iter().map(subject).collect();
        prop_assert!((0..turns.len()).all(|at| !subjects[..at].contains(&subjects[at])));

        let leaders = guesser.leaders(&turns, things);
        let total: f32 = leaders.iter().map(|(_, belief)| belief).sum();
        prop_assert_eq!(leaders.len(), things - guesses);
        prop_assert!(leaders.is_empty() || (total - 1.0).abs() < 1e-4);
    }
}
