//! What only the deck brings: sensible questions, taught things among thousands, and cheap revision.

use std::sync::LazyLock;

use super::*;

static GUESSER: LazyLock<Guesser> =
    LazyLock::new(|| Guesser::new(from_packed(&deck::things().tables)));

/// The questions of a round with true answers, which must be won.
fn questions_about(name: &str) -> Vec<&'static str> {
    let knowledge = GUESSER.knowledge();
    let round = play_by(knowledge, &GUESSER, name, None);
    assert!(round.won, "{name}");
    let asked = round.turns.iter().filter_map(Turn::answered);
    asked.map(|(question, _)| knowledge.question_text(question).as_str()).collect()
}

/// The guesser after a lost round about a new thing, which has the answers of the deck's `like`.
fn after_teaching(name: &str, like: &str) -> Guesser {
    let mut knowledge = GUESSER.knowledge().clone();
    let like = knowledge.find_thing(like).unwrap();
    let answer = |_, question| (knowledge.verdict(like, question) == Some(true)).into();
    let round = play(&GUESSER, None, answer);
    remember(&mut knowledge, name, &round);
    GUESSER.revised(knowledge)
}

#[test]
fn nothing_odd_or_rude_is_asked_about_a_real_person() {
    let unwanted = [
        "Does it sing or chirp?",
        "Is it a job?",
        "Was it invented in the last 100 years?",
        "Is it heavy?",
        "Do people find it beautiful?",
        "Is it to do with religion?",
        "Is it mostly black?",
    ];
    let knowledge = GUESSER.knowledge();
    let famous = knowledge.find_question("Is it a real, famous person?").unwrap();
    let people = knowledge.things().filter(|&it| knowledge.verdict(it, famous) == Some(true));
    for person in people.step_by(15).map(|it| knowledge.thing_text(it)) {
        let asked = questions_about(person);
        assert!(asked.iter().all(|it| !unwanted.contains(it)), "{person}: {asked:?}");
    }
}

#[test]
fn what_plainly_follows_for_the_suspects_is_not_asked() {
    let cases = [
        ("Taylor Swift", "Is it usually a man or a boy?", "Is it usually a woman or a girl?"),
        ("Albert Einstein", "Is it a real person who has died?", "Is it alive?"),
        ("France", "Is it a place in Europe?", "Is it from Europe?"),
        ("dog", "Is it a mammal?", "Is it an animal?"),
    ];
    for (name, premise, conclusion) in cases {
        let asked = questions_about(name);
        let mut after_premise = asked.iter().skip_while(|&&it| it != premise);
        assert!(after_premise.all(|&it| it != conclusion), "{name}: {asked:?}");
    }
}

#[test]
fn a_thing_just_taught_is_found_in_ten_turns() {
    let guesser = after_teaching("Zibble", "Shrek");
    let truth = GUESSER.knowledge();
    let like = truth.find_thing("Shrek").unwrap();
    let answer = |_, question| (truth.verdict(like, question) == Some(true)).into();
    let round = play(&guesser, guesser.knowledge().find_thing("Zibble"), answer);
    assert!(round.won && round.turns.len() < 10, "{:?}", round.turns);
}

#[test]
fn a_thing_just_taught_is_not_guessed_against_a_firm_answer() {
    let guesser = after_teaching("Zibble", "Shrek");
    let taught = guesser.knowledge().find_thing("Zibble").unwrap();
    for name in names(GUESSER.knowledge()).step_by(61) {
        let turns = play_by(GUESSER.knowledge(), &guesser, name, None).turns;
        if let Some(guess) = turns.iter().position(|&turn| turn == Turn::Rejected(taught)) {
            assert_eq!(guesser.contradictions(taught, &turns[..guess]), 0, "{name}");
        }
    }
}

#[test]
fn lies_are_told_from_slips() {
    let knowledge = GUESSER.knowledge();
    for thing in knowledge.things().step_by(300) {
        let is_wild = |is_wrong: fn(usize) -> bool| {
            let truth = |question| knowledge.verdict(thing, question) == Some(true);
            let round = play(&GUESSER, None, |turn, it| (truth(it) != is_wrong(turn)).into());
            let answers =
                Vec::from_iter(round.turns.into_iter().filter(|it| it.answered().is_some()));
            GUESSER.is_wildly_unlike(thing, &answers)
        };
        assert!(is_wild(|_| true) && !is_wild(|turn| turn % 10 == 4), "{thing:?}");
    }
}

#[test]
fn a_revised_guesser_believes_exactly_what_a_new_one_does() {
    let truth = animals();
    let mut guesser = Guesser::new(animals());
    let mut turns = Vec::new();
    for (name, noted_as) in [("dog", "dog"), ("owl", "snark"), ("dog", "dog"), ("eel", "snark")] {
        let round = play_by(&truth, &guesser, name, Some(turns.len() % 5));
        let mut knowledge = guesser.knowledge().clone();
        remember(&mut knowledge, noted_as, &round);
        guesser = guesser.revised(knowledge);
        turns.extend(round.turns.into_iter().take(3));
    }
    let fitted_anew = Guesser::new(guesser.knowledge().clone());
    assert_eq!(guesser.leaders(&turns, usize::MAX), fitted_anew.leaders(&turns, usize::MAX));

    let undone = guesser.revised(animals());
    assert!(undone.knowledge().has_same_deck_as(guesser.knowledge()));
    let never_taught = Guesser::new(animals());
    assert_eq!(undone.leaders(&turns, usize::MAX), never_taught.leaders(&turns, usize::MAX));

    let mut smaller = animals();
    smaller.retain(|thing| thing.index() != 7, |_| true);
    assert!(!smaller.has_same_deck_as(guesser.knowledge()));
}
