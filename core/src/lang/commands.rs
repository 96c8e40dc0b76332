//! Teaching languages, and playing with the identifier.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{
    Counts, DEFAULT_CODES, KeptSpan, Language, LanguageEvent, Learner, Load, Shipped, Sitting,
    SittingEvent, Span, UNDETERMINED, Verdict, known, shipped,
};
use crate::{
    Changed, Command, Error, Game, GameId, Handle, Name, Result, Stream, Text,
    engine::{Decide, Decided, Occasion, Target},
};

/// Adds a text's letter counts to what a language knows, or starts the language. If `language` is
/// any name of a shipped language, such as "German" or `de`, the counts go to that language.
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
        let language = engine.read(move |view| known::own_name(view, self.language))?;
        LearnExactly { language, counts: self.counts }.run(engine)
    }
}

/// The part of [`Learn`] that writes, once the name is resolved, as "German" is to `de`.
#[derive(Clone)]
pub(super) struct LearnExactly {
    pub language: Name,
    pub counts: Counts,
}

impl Decide for LearnExactly {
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
        Learn { language: self.language, counts: Learner::counts_in(&self.text)? }.run(engine)
    }
}

/// Puts shipped languages to use, as one change. Those that are in use already are passed over,
/// unless the log has an older copy of their counts.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Add {
    /// The languages, each by its code or by any other of its names.
    pub codes: Vec<Name>,
}

impl Command for Add {
    type Reply = Vec<Changed>;

    fn run(self, engine: &Handle) -> Result<Vec<Changed>> {
        let find = |name: &Name| {
            Shipped::named(name).map(|it| (it.code, it)).ok_or_else(|| {
                let codes = Vec::from_iter(shipped().iter().map(|it| it.code)).join(" ");
                Error::NotFound(format!("parlor ships no language “{name}”; it has {codes}"))
            })
        };
        let languages: BTreeMap<_, _> = self.codes.iter().map(find).collect::<Result<_>>()?;
        let counted = languages.into_values().map(|it| Ok((it.code.parse()?, it.counts())));
        let languages: Vec<(Name, Counts)> = counted.collect::<Result<_>>()?;
        engine.write(move |writer| {
            let mut changes = Vec::new();
            for (code, counts) in languages {
                let has_them = match known::logged(&mut writer.view(), &code)? {
                    Some(known) => known.copy.as_ref() == Some(&counts),
                    None => DEFAULT_CODES.contains(&&*code),
                };
                if !has_them {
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
        ForgetExactly(engine.read(move |view| known::own_name(view, self.language))?).run(engine)
    }
}

/// The part of [`Forget`] that writes, once the name is resolved, as "German" is to `de`.
#[derive(Clone)]
struct ForgetExactly(Name);

impl Decide for ForgetExactly {
    type State = Language;
    type Reply = Changed;

    fn target(&self) -> Result<Target> {
        Ok(Target::Stream(Stream::Language(self.0.clone())))
    }

    fn decide(self, language: &Language, occasion: Occasion) -> Decided<Self> {
        if language.knowledge().is_empty() {
            return Err(Error::NotFound(format!("no language named “{}” is in use", self.0)));
        }
        let player = occasion.player.clone();
        occasion.change(vec![LanguageEvent::Forgot { player }])
    }
}

/// Identifies a phrase, and records it with its verdict, and with its spans if it mixes languages.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Say {
    /// The game of Languages that the phrase belongs to. Without it, a new game starts.
    pub game: Option<GameId>,
    /// The phrase.
    pub phrase: Text,
}

/// A recorded verdict.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
pub struct Said {
    /// The game of Languages that the phrase was recorded in.
    pub game: GameId,
    /// The verdict.
    #[serde(flatten)]
    pub verdict: Verdict,
}

impl Command for Say {
    type Reply = Said;

    fn run(self, engine: &Handle) -> Result<Said> {
        let identifier = Load::default().run(engine)?;
        let verdict = identifier.identify(&self.phrase);
        let mixed = mixture(&self.phrase, identifier.spans(&self.phrase))?;
        let language = verdict.language.as_deref().map(str::parse).transpose()?;
        let percent = (verdict.confidence * 100.0).round() as u8;
        let identified = SittingEvent::Identified { phrase: self.phrase, language, percent };
        let events = [identified].into_iter().chain(mixed).collect();
        Ok(Said { game: Record { game: self.game, events }.run(engine)?, verdict })
    }
}

/// The event that keeps a phrase's spans, if they are in more than one language.
fn mixture(phrase: &Text, spans: Vec<Span>) -> Result<Option<SittingEvent>> {
    let kept = |Span { start, end, language, .. }| {
        let language = language.as_deref().map(str::parse).transpose()?;
        Ok(KeptSpan { start: start as u32, end: end as u32, language })
    };
    let spans = spans.into_iter().map(kept).collect::<Result<Vec<_>>>()?;
    let is_mixed = KeptSpan::languages(&spans).len() > 1;
    Ok(is_mixed.then(|| SittingEvent::Mixed { bytes: phrase.len() as u32, spans }))
}

/// The part of [`Say`] that writes, once the slow part has found the verdict.
#[derive(Clone)]
struct Record {
    game: Option<GameId>,
    events: Vec<SittingEvent>,
}

impl Decide for Record {
    type State = Sitting;
    type Reply = GameId;

    fn target(&self) -> Result<Target> {
        self.game.map_or_else(Sitting::new_game, Sitting::in_progress)
    }

    fn decide(self, _: &Sitting, occasion: Occasion) -> Decided<Self> {
        let game = occasion.game()?;
        let opening = Sitting::opening(occasion.player);
        let started = self.game.is_none().then_some(SittingEvent::Started { opening });
        Ok((started.into_iter().chain(self.events).collect(), game))
    }
}

/// Ends a game of Languages.
#[derive(Debug, Clone, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct Finish {
    /// The game.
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
