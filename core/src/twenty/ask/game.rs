//! Asking as one of parlor's games: the names of its commands, and what history shows of it.

use super::{
    AnswerFor, Ask, AskEvent, Asking, Dispute, GiveUp, Hide, Hint, Look, Rank, Review, Secret,
    SetRace, Standings, SuggestQuestions, start::Begin,
};
use crate::{
    Ending, Game, GameId, GameKind, Handle, Name, Opening, Result, Text, counted,
    protocol::{Named, Need, guest_games, guest_trees, named},
};

impl Game for Asking {
    const KIND: GameKind = GameKind::Ask;
    const TITLE: &str = "Find My Secret";
    const RULES: u16 = 1;
    const USES_A_SUBJECT: bool = true;
    const COMMANDS: &[&dyn Named] = &[
        &named::<Hide>("twenty.hide", |_| Need::Start).for_guests(guest_games::hide),
        &named::<Ask>("twenty.ask", |it| Need::Play(it.game)).open_to_guests(),
        &named::<Hint>("twenty.hint", |it| Need::Play(it.game)).open_to_guests(),
        &named::<GiveUp>("twenty.give_up", |it| Need::Play(it.game)).open_to_guests(),
        &named::<Look>("twenty.look", |it| Need::Play(it.game)).open_to_guests(),
        &named::<Review>("twenty.review", |it| Need::ReadGame(it.game)).open_to_guests(),
        &named::<Dispute>("twenty.dispute", |it| Need::Play(it.game)).open_to_guests(),
        &named::<AnswerFor>("twenty.answer", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::unless_veiled),
        &named::<SuggestQuestions>("twenty.questions", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::unless_veiled),
        &named::<SetRace>("twenty.set_race", |_| Need::Change),
        &named::<Standings>("twenty.race", |_| Need::Read).open_to_guests(),
        &named::<Rank>("twenty.scores", |_| Need::Read).open_to_guests(),
    ];

    fn opening_mut(event: &mut AskEvent) -> Option<&mut Opening> {
        if let AskEvent::Started { opening, .. } = event { Some(opening) } else { None }
    }

    fn setting(event: &AskEvent) -> Option<String> {
        let AskEvent::Started { tree, secret, .. } = event else { return None };
        Some(format!("{tree}, {secret}"))
    }

    /// A list of games may be on a screen that others see, so the result leaves the secret out.
    fn ending(event: &AskEvent) -> Option<Ending> {
        let AskEvent::Ended { winner, turns, .. } = event else { return None };
        let result = format!("{winner} won in {}", counted(*turns, "turn"));
        Some(Ending { outcome: winner.word(), result })
    }

    /// Any secret but one drawn by chance is shared with other games, which may still be on.
    fn topic(first: &AskEvent, _: &AskEvent) -> Option<(Name, Text)> {
        let AskEvent::Started { tree, thing, secret: Secret::Random, .. } = first else {
            return None;
        };
        Some((tree.clone(), thing.clone()))
    }

    fn reissue(engine: &Handle, game: GameId, events: &[AskEvent]) -> Result<()> {
        match events[0].clone() {
            AskEvent::Started { tree, thing, secret, .. } => {
                engine.call(Begin { tree, thing, secret }).map(drop)
            }
            AskEvent::Asked { text, .. } | AskEvent::Found(text) => {
                engine.call(Ask { game, text: text.to_string() }).map(drop)
            }
            AskEvent::Hinted(_) => engine.call(Hint { game, turn: None }).map(drop),
            AskEvent::Ended { .. } => engine.call(GiveUp { game }).map(drop),
        }
    }
}
