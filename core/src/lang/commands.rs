//! Teaching languages, and playing with the identifier.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Counts, Language, LanguageEvent, Learner, Load, Shipped, Sitting, SittingEvent, UNDETERMINED,
    Verdict, queries::in_use, shipped,
};
use crate::{
    Changed, Command, Error, Game, GameId, Handle, Name, Result, Stream, Text,
    engine::{Decide, Decided, Occasion, Target},
};

/// Adds a text's counts to what a language knows, or starts the language.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Learn {
    /// The language.
    pub language: Name,
    /// What a [`Learner`] made of the text.
    pub counts: Counts,
}

impl Decide for Learn {
    type State = Language;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        let Self { language, counts } = self;
        if &**language == UNDETERMINED || language.contains(',') {
            let rule = format!("“{UNDETERMINED}” means no language, and commas part names");
            return Err(Error::Invalid(format!("a language cannot be named “{language}”: {rule}")));
        }
        counts.validate().map_err(|cause| Error::Invalid(cause.to_string()))?;
        Ok(Target::Stream(Stream::Language(language.clone())))
    }

    fn decide(self, _: &Language, occasion: Occasion) -> Decided<Self> {
        let player = occasion.player.clone();
        occasion.change(vec![LanguageEvent::Learned { counts: self.counts, player }])
    }
}

/// [`Learn`]s from a text that is at hand.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct LearnText {
    /// The language.
    pub language: Name,
    /// The text. Only its counts are kept.
    pub text: String,
}

impl Command for LearnText {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let mut learner = Learner::new();
        learner.read_text(self.text.as_bytes())?;
        let counts =
            learner.finish().ok_or_else(|| Error::Invalid("the text has no words".into()))?;
        Learn { language: self.language, counts }.run(engine)
    }
}

/// Puts shipped languages to use, as one change. Those that are in use already are passed over.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Add {
    /// Their codes.
    pub codes: Vec<Name>,
}

impl Command for Add {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        let unpack = |code: Name| match Shipped::find(&code) {
            Some(language) => Ok((code, language.counts())),
            None => {
                let codes =
                    Vec::from_iter(shipped().iter().map(|language| language.code)).join(" ");
                Err(Error::NotFound(format!("parlor ships no language “{code}”; it has {codes}")))
            }
        };
        let languages: Vec<_> =
            BTreeSet::from_iter(self.codes).into_iter().map(unpack).collect::<Result<_>>()?;
        engine.write(move |writer| {
            let mut changes = Vec::new();
            for (code, counts) in languages {
                if in_use(&mut writer.view(), &code)?.is_none_or(|(known, _)| !known.shipped) {
                    let added = LanguageEvent::Added { counts, player: writer.player() };
                    changes.push(writer.change::<Language>(&Stream::Language(code), added)?);
                }
            }
            Ok(changes)
        })
    }
}

/// Takes a language out of use, with all that it knows.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Forget {
    /// The language.
    pub language: Name,
}

impl Decide for Forget {
    type State = Language;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        Ok(Target::Stream(Stream::Language(self.language.clone())))
    }

    fn decide(self, language: &Language, occasion: Occasion) -> Decided<Self> {
        if language.lessons().counts.is_empty() {
            let name = self.language;
            return Err(Error::NotFound(format!("no language named “{name}” is in use")));
        }
        let player = occasion.player.clone();
        occasion.change(vec![LanguageEvent::Forgot { player }])
    }
}

/// Identifies a phrase, and records it with its verdict.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Say {
    /// The sitting that it belongs to. Without one, it starts a new one.
    pub game: Option<GameId>,
    /// The phrase.
    pub phrase: Text,
}

/// A recorded verdict.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Said {
    /// The sitting.
    pub game: GameId,
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Command for Say {
    type Reply = Said;

    fn run(self, engine: &Handle) -> Result<Said> {
        let verdict = Load::default().run(engine)?.identify(&self.phrase);
        let language = verdict.language.as_deref().map(str::parse).transpose()?;
        let percent = (verdict.confidence * 100.0).round() as u8;
        let identified = SittingEvent::Identified { phrase: self.phrase, language, percent };
        Ok(Said { game: Record { game: self.game, identified }.run(engine)?, verdict })
    }
}

/// The part of [`Say`] that writes, once the slow part has found the verdict.
#[derive(Clone)]
struct Record {
    game: Option<GameId>,
    identified: SittingEvent,
}

impl Decide for Record {
    type State = Sitting;
    type Reply = GameId;

    fn target(&self) -> Result<Target> {
        self.game.map_or_else(Sitting::new_game, Sitting::in_progress)
    }

    fn decide(self, _: &Sitting, occasion: Occasion) -> Decided<Self> {
        let (game, opening) = (occasion.game()?, Sitting::opening(occasion.player));
        let started = self.game.is_none().then_some(SittingEvent::Started { opening });
        Ok((started.into_iter().chain([self.identified]).collect(), game))
    }
}

/// Ends a sitting.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The sitting.
    pub game: GameId,
}

impl Decide for Finish {
    type State = Sitting;
    type Reply = ();

    fn target(&self) -> Result<Target> {
        Sitting::in_progress(self.game)
    }

    fn decide(self, sitting: &Sitting, _: Occasion) -> Decided<Self> {
        let Sitting::Open(phrases) = *sitting else { return Err(self.game.missing()) };
        Ok((vec![SittingEvent::Ended { phrases }], ()))
    }
}
