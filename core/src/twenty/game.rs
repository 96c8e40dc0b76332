//! Twenty Questions as one of parlor's games.

use super::{
    Blame, Changes, Choice, Describe, Diff, Explain, Export, Find, Import, List, Merge, New,
    Rebalance, Remove, ReplyToStep, Resume, Reword, Round, RoundEvent, Shape, Show, Start, Stats,
    Suggest, Teachers, Things, UsualSettings,
};
use crate::{
    Ending, Game, GameId, GameKind, Handle, Name, Opening, Result, Text,
    protocol::{Named, Need, guest_games, guest_trees, named},
};

impl Game for Round {
    const KIND: GameKind = GameKind::Twenty;
    const TITLE: &str = "Twenty Questions";
    const RULES: u16 = 1;
    const USES_A_SUBJECT: bool = true;
    const COMMANDS: &[&dyn Named] = &[
        &named::<Start>("twenty.start", |_| Need::Start).for_guests(guest_trees::start),
        &named::<ReplyToStep>("twenty.reply", |it| Need::Play(it.game))
            .for_guests(guest_trees::reply),
        &named::<Resume>("twenty.resume", |it| Need::Play(it.game)).for_guests(guest_trees::resume),
        &named::<Explain>("twenty.explain", |it| Need::ReadGame(it.game))
            .for_guests(guest_games::explain),
        &named::<UsualSettings>("twenty.usual", |_| Need::Read).for_guests(guest_trees::usual),
        &named::<List>("twenty.list", |_| Need::Read).for_guests(guest_trees::list),
        &named::<New>("twenty.new", |_| Need::Plant)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::new),
        &named::<super::ReadFile>("twenty.read_file", |_| Need::Files),
        &named::<Import>("twenty.import", |_| Need::Plant)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::import),
        &named::<Describe>("twenty.describe", |_| Need::Mend)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::describe),
        &named::<Export>("twenty.export", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::export),
        &named::<Shape>("twenty.shape", |_| Need::Read).on_tree(|it| &it.tree).open_to_guests(),
        &named::<Show>("twenty.show", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::unless_veiled),
        &named::<Things>("twenty.things", |_| Need::Read).on_tree(|it| &it.tree).open_to_guests(),
        &named::<Suggest>("twenty.suggest", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::unless_veiled),
        &named::<Stats>("twenty.stats", |_| Need::Read).on_tree(|it| &it.tree).open_to_guests(),
        &named::<Changes>(
            "twenty.history",
            |it| if it.evidence { Need::ReadLog } else { Need::Read },
        )
        .on_tree(|it| &it.tree)
        .for_guests(guest_trees::history),
        &named::<Teachers>("twenty.teachers", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .open_to_guests(),
        &named::<Blame>("twenty.blame", |_| Need::Read).on_tree(|it| &it.tree).open_to_guests(),
        &named::<Diff>("twenty.diff", |it| if it.evidence { Need::ReadLog } else { Need::Read })
            .on_tree(|it| &it.tree)
            .open_to_guests(),
        &named::<Find>("twenty.find", |_| Need::Read)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::find),
        &named::<Reword>("twenty.reword", |_| Need::Mend)
            .on_tree(|it| &it.tree)
            .for_guests(guest_trees::reword),
        &named::<Remove>("twenty.remove", |_| Need::Mend).on_tree(|it| &it.tree).open_to_guests(),
        &named::<Merge>("twenty.merge", |_| Need::Change),
        &named::<Rebalance>("twenty.rebalance", |_| Need::Change),
    ];

    fn opening_mut(event: &mut RoundEvent) -> Option<&mut Opening> {
        if let RoundEvent::Started { opening, .. } = event { Some(opening) } else { None }
    }

    fn setting(event: &RoundEvent) -> Option<String> {
        let RoundEvent::Started { tree, mode, .. } = event else { return None };
        Some(format!("{tree}, {mode}"))
    }

    fn ending(event: &RoundEvent) -> Option<Ending> {
        let RoundEvent::Ended { winner, .. } = event else { return None };
        Some(Ending { outcome: winner.word(), result: event.to_string() })
    }

    fn topic(first: &RoundEvent, last: &RoundEvent) -> Option<(Name, Text)> {
        let RoundEvent::Started { tree, .. } = first else { return None };
        let RoundEvent::Ended { thing, .. } = last else { return None };
        Some((tree.clone(), thing.clone()?))
    }

    fn reissue(engine: &Handle, game: GameId, events: &[RoundEvent]) -> Result<()> {
        let choice = match &events[0] {
            RoundEvent::Started { tree, mode, .. } => {
                return Start::without_upgrade(engine, tree.clone(), *mode).map(drop);
            }
            RoundEvent::Answered { answer, .. } | RoundEvent::Clarified { answer, .. } => {
                Choice::Answer(*answer)
            }
            RoundEvent::Guessed { right: yes, .. }
            | RoundEvent::Confirmed { right: yes, .. }
            | RoundEvent::Taught { answer: yes } => Choice::Answer((*yes).into()),
            RoundEvent::Revealed(thing) => Choice::Thing(thing.to_string()),
            RoundEvent::Proposed { question, .. } => Choice::Question(question.to_string()),
            RoundEvent::TookBack => Choice::Back,
            RoundEvent::WentOn => Choice::GoOn,
            RoundEvent::Ended { .. } => Choice::KeepSecret,
        };
        engine.call(ReplyToStep { game, step: None, said: choice.into() }).map(drop)
    }
}
