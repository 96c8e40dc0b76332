//! Teaching languages, and playing with the identifier.

use std::collections::BTreeSet;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Counts, Language, LanguageEvent, Learner, Load, Shipped, Sitting, SittingEvent, UNDETERMINED,
    Verdict, queries::in_use, shipped,
};
use crate::{
    Changed, Command, Error, GameId, GameKind, Handle, Name, Opening, Result, Stream, Text,
    engine::Writer,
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

impl Command for Learn {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let Self { language, counts } = self;
        if &*language == UNDETERMINED || language.contains(',') {
            let rule = format!("“{UNDETERMINED}” means no language, and commas part names");
            return Err(Error::Invalid(format!("a language cannot be named “{language}”: {rule}")));
        }
        counts.validate().map_err(|cause| Error::Invalid(cause.to_string()))?;
        let stream = Stream::Language(language);
        engine.write(move |writer| {
            // A damaged language must not be built on.
            writer.view().state::<Language>(&stream)?;
            let learned =
                LanguageEvent::Learned { counts: counts.clone(), player: writer.player() };
            writer.change::<Language>(&stream, learned)
        })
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
            for (code, counts) in languages.iter().cloned() {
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

impl Command for Forget {
    type Reply = Changed;

    fn run(self, engine: &Handle) -> Result<Changed> {
        let Self { language } = self;
        engine.write(move |writer| {
            if in_use(&mut writer.view(), &language)?.is_none() {
                return Err(Error::NotFound(format!("no language named “{language}” is in use")));
            }
            let forgot = LanguageEvent::Forgot { player: writer.player() };
            writer.change::<Language>(&Stream::Language(language.clone()), forgot)
        })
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
        let identified = [SittingEvent::Identified { phrase: self.phrase, language, percent }];
        let game = engine.write(move |writer| {
            let game = match self.game {
                Some(game) => phrases_so_far(writer, game).map(|_| game)?,
                None => start(writer)?,
            };
            writer.append(&Stream::Game(game), &identified)?;
            Ok(game)
        })?;
        Ok(Said { game, verdict })
    }
}

/// Ends a sitting.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The sitting.
    pub game: GameId,
}

impl Command for Finish {
    type Reply = ();

    fn run(self, engine: &Handle) -> Result<()> {
        engine.write(move |writer| {
            let phrases = phrases_so_far(writer, self.game)?;
            writer.append(&Stream::Game(self.game), &[SittingEvent::Ended { phrases }])
        })
    }
}

fn start(writer: &mut Writer) -> Result<GameId> {
    let (game, opening) = (writer.next_game(GameKind::Lang)?, Opening::new(writer.player()));
    writer.append(&Stream::Game(game), &[SittingEvent::Started { opening }])?;
    Ok(game)
}

fn phrases_so_far(writer: &mut Writer, game: GameId) -> Result<u32> {
    match *writer.view().state::<Sitting>(&game.stream_of(GameKind::Lang)?)? {
        Sitting::Open { phrases, imported: false } => Ok(phrases),
        Sitting::Unborn => Err(game.missing()),
        Sitting::Open { .. } | Sitting::Over => Err(Error::Refused(format!("{game} is over"))),
    }
}
