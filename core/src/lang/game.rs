//! Makes the identifier one of parlor's games, and languages the subjects that it can be taught.

use super::{
    Add, Chain, Finish, Forget, Identify, IdentifyMany, Language, LanguageEvent, Learn, LearnText,
    List, ListShipped, Multiply, Preview, Say, Sitting, SittingEvent, Weigh, undo::Renumbering,
};
use crate::{
    Ending, Game, GameId, GameKind, Handle, Name, Opening, Result, Subject, counted,
    protocol::{Named, Need, named},
};

impl Game for Sitting {
    const KIND: GameKind = GameKind::Lang;
    const TITLE: &str = "Languages";
    const RULES: u16 = 1;
    const COMMANDS: &[&dyn Named] = &[
        &named::<Identify>("lang.identify", |_| Need::Read).open_to_guests(),
        &named::<IdentifyMany>("lang.identify_many", |_| Need::Read).open_to_guests(),
        &named::<Say>("lang.say", |it| it.game.map_or(Need::Start, Need::Play)).open_to_guests(),
        &named::<Finish>("lang.finish", |it| Need::Play(it.game)).open_to_guests(),
        &named::<List>("lang.list", |_| Need::Read).open_to_guests(),
        &named::<ListShipped>("lang.shipped", |_| Need::Read).open_to_guests(),
        &named::<Chain>("lang.chain", |_| Need::Read).open_to_guests(),
        &named::<Weigh>("lang.weigh", |_| Need::Read).open_to_guests(),
        &named::<Multiply>("lang.multiply", |_| Need::Read).open_to_guests(),
        &named::<Preview>("lang.preview", |_| Need::Read).open_to_guests(),
        &named::<Add>("lang.add", |_| Need::Change),
        &named::<Learn>("lang.learn", |_| Need::Change),
        &named::<LearnText>("lang.learn_text", |_| Need::Change),
        &named::<Forget>("lang.forget", |_| Need::Change),
    ];

    fn opening_mut(event: &mut SittingEvent) -> Option<&mut Opening> {
        if let SittingEvent::Started { opening } = event { Some(opening) } else { None }
    }

    fn setting(_: &SittingEvent) -> Option<String> {
        Some("phrases".into())
    }

    fn ending(event: &SittingEvent) -> Option<Ending> {
        let SittingEvent::Ended { phrases } = event else { return None };
        Some(Ending { outcome: "finished", result: counted(phrases, "phrase") })
    }

    fn reissue(engine: &Handle, game: GameId, events: &[SittingEvent]) -> Result<()> {
        let (game, phrase) = match events {
            [SittingEvent::Identified { phrase, .. }, ..] => (Some(game), phrase),
            [_, SittingEvent::Identified { phrase, .. }, ..] => (None, phrase),
            _ => return engine.call(Finish { game }),
        };
        engine.call(Say { game, phrase: phrase.clone() }).map(drop)
    }
}

impl Subject for Language {
    type SecondState = Self;
    type Renumbering = Renumbering;

    fn reissue(engine: &Handle, changes: &[(Name, LanguageEvent)]) -> Result<()> {
        match changes[0].clone() {
            (_, LanguageEvent::Added { .. }) => {
                let codes = changes.iter().map(|(code, _)| code.clone()).collect();
                engine.call(Add { codes }).map(drop)
            }
            (language, LanguageEvent::Learned { counts, .. }) => {
                engine.call(super::commands::LearnExactly { language, counts }).map(drop)
            }
            (language, LanguageEvent::Forgot { .. }) => engine.call(Forget { language }).map(drop),
            _ => Ok(()),
        }
    }
}
