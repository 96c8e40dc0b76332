//! Twenty Questions as one of parlor's games.

use super::{
    Blame, Changes, Choice, Describe, Diff, Export, Find, Import, List, Merge, New, Rebalance,
    Remove, ReplyToStep, Resume, Reword, Round, RoundEvent, Shape, Show, Start, Stats, Suggest,
    Teachers, Things, UsualSettings,
};
use crate::{
    Ending, Game, GameId, GameKind, Handle, Opening, Result,
    protocol::{Named, Need, named},
};

impl Game for Round {
    const KIND: GameKind = GameKind::Twenty;
    const TITLE: &str = "Twenty Questions";
    const RULES: u16 = 1;
    const USES_A_SUBJECT: bool = true;
    const COMMANDS: &[&dyn Named] = &[
        &named::<Start>("twenty.start", |_| Need::Start).starts(|step| step.game),
        &named::<ReplyToStep>("twenty.reply", |it| Need::Play(it.game)),
        &named::<Resume>("twenty.resume", |it| Need::Play(it.game)),
        &named::<UsualSettings>("twenty.usual", |_| Need::Read),
        &named::<List>("twenty.list", |_| Need::Read),
        &named::<New>("twenty.new", |_| Need::Change),
        &named::<super::ReadFile>("twenty.read_file", |_| Need::Files),
        &named::<Import>("twenty.import", |_| Need::Change),
        &named::<Describe>("twenty.describe", |_| Need::Change),
        &named::<Export>("twenty.export", |_| Need::Read),
        &named::<Shape>("twenty.shape", |_| Need::Read),
        &named::<Show>("twenty.show", |_| Need::Read),
        &named::<Things>("twenty.things", |_| Need::Read),
        &named::<Suggest>("twenty.suggest", |_| Need::Read),
        &named::<Stats>("twenty.stats", |_| Need::Read),
        &named::<Changes>("twenty.history", |_| Need::Read),
        &named::<Teachers>("twenty.teachers", |_| Need::Read),
        &named::<Blame>("twenty.blame", |_| Need::Read),
        &named::<Diff>("twenty.diff", |_| Need::Read),
        &named::<Find>("twenty.find", |_| Need::Read),
        &named::<Reword>("twenty.reword", |_| Need::Change),
        &named::<Remove>("twenty.remove", |_| Need::Change),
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

    fn reissue(engine: &Handle, game: GameId, events: &[RoundEvent]) -> Result<()> {
        let choice = match &events[0] {
            RoundEvent::Started { tree, mode, .. } => {
                return engine.call(Start { tree: Some(tree.clone()), mode: *mode }).map(drop);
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
