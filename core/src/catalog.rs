//! The macros behind the list of games in `lib.rs`.
//!
//! That list is the only place that names every game. From it, `games!` makes three enums:
//! `GameKind`, `Stream` and `AnyEvent`. It also makes `by_game!`, `by_subject!` and `by_stream!`,
//! which lead from a value of those enums to the game's own types. Code that works for every game
//! uses them in place of a `match`, as in `by_game!(kind, G => G::TITLE)`.

/// Each line names a game, the state of one playing of it, and any [`Subject`](crate::Subject)
/// that it teaches:
///
/// ```text
/// Twenty "twenty" plays Round(twenty::Round) teaches Tree "tree/" (twenty::Tree);
/// ```
///
/// This makes `GameKind::Twenty`, whose games are named like `twenty-1` and hold events of
/// `AnyEvent::Round`. They teach a `Stream::Tree`, named like `tree/animals`, whose events are
/// `AnyEvent::Tree`.
macro_rules! games {
    ($(
        $(#[$only:meta])?
        $kind:ident $word:literal plays $play:ident($game:ty)
        $(teaches $subject:ident $prefix:literal ($taught:ty))?;
    )*) => {
        /// One of the games.
        #[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, schemars::JsonSchema)]
        #[schemars(rename_all = "lowercase")]
        pub enum GameKind {
            $($(#[$only])? #[doc = concat!("Its games are named like `", $word, "-1`.")] $kind,)*
        }

        impl GameKind {
            /// All of them.
            pub const ALL: [Self; [$($(#[$only])? $word),*].len()] = [$($(#[$only])? Self::$kind),*];

            pub(crate) fn word(self) -> &'static str {
                match self { $($(#[$only])? Self::$kind => $word,)* }
            }

            /// The prefix of the streams that this game teaches, such as `tree/`.
            pub(crate) fn subject_prefix(self) -> Option<&'static str> {
                match self { $($(#[$only])? Self::$kind => [$($prefix)?].first().copied(),)* }
            }

            /// The game's name for people.
            pub fn title(self) -> &'static str {
                match self { $($(#[$only])? Self::$kind => <$game as Game>::TITLE,)* }
            }

            /// Whether a guest may read every game of this kind, and not only their own.
            pub fn is_public(self) -> bool {
                match self { $($(#[$only])? Self::$kind => <$game as Game>::IS_PUBLIC,)* }
            }
        }

        /// The name of a stream, which holds the events of one game, tree or language, or of the room.
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, schemars::JsonSchema)]
        #[schemars(with = "String")]
        pub enum Stream {
            /// Written as the game's name.
            Game(GameId),
            $($(#[doc = concat!("Written as `", $prefix, "NAME`.")] $subject(Name),)?)*
            /// Written as `room`.
            Room,
        }

        impl Stream {
            /// The prefixes of all streams that have a name, such as `tree/`.
            pub(crate) const PREFIXES: &[&str] = &[$($($prefix,)?)*];

            /// The kind of this game, or of the games that teach this tree or language.
            /// The room has none.
            pub fn kind(&self) -> Option<GameKind> {
                match self {
                    Self::Game(game) => Some(game.kind),
                    $($(Self::$subject(_) => Some(GameKind::$kind),)?)*
                    Self::Room => None,
                }
            }

            /// The name of the tree or the language.
            pub fn name(&self) -> Option<&Name> {
                match self {
                    Self::Game(_) | Self::Room => None,
                    $($(Self::$subject(name) => Some(name),)?)*
                }
            }

            pub(crate) fn name_mut(&mut self) -> Option<&mut Name> {
                match self {
                    Self::Game(_) | Self::Room => None,
                    $($(Self::$subject(name) => Some(name),)?)*
                }
            }
        }

        impl std::str::FromStr for Stream {
            type Err = Error;

            fn from_str(name: &str) -> Result<Self> {
                $($(if let Some(name) = name.strip_prefix($prefix) {
                    return name.parse().map(Self::$subject);
                })?)*
                if name == "room" { Ok(Self::Room) } else { name.parse().map(Self::Game) }
            }
        }

        impl std::fmt::Display for Stream {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self {
                    Self::Game(game) => game.fmt(f),
                    $($(Self::$subject(name) => f.pad(&format!("{}{name}", $prefix)),)?)*
                    Self::Room => f.pad("room"),
                }
            }
        }

        $($(impl $taught {
            /// The prefix of its streams' names.
            pub(crate) const PREFIX: &str = $prefix;
        })?)*

        $crate::catalog::any_event! {
            $($(#[$only])? $play($game), $($subject($taught),)?)*
            Room($crate::room::Room),
        }

        /// Evaluates `$body` with `$alias` naming the [`Game`] of a [`GameKind`].
        macro_rules! by_game {
            ($of:expr, $alias:ident => $body:expr) => {
                match $of {
                    $($(#[$only])? $crate::GameKind::$kind => {
                        type $alias = $game;
                        $body
                    })*
                }
            };
        }

        /// Evaluates `$body` with `$alias` naming the [`Subject`] of a stream. For the stream of a
        /// game or of the room, which is no subject, it evaluates `$otherwise`.
        macro_rules! by_subject {
            ($of:expr, $alias:ident => $body:expr, else $otherwise:expr) => {
                match $of {
                    $crate::Stream::Game(_) | $crate::Stream::Room => $otherwise,
                    $($($crate::Stream::$subject(_) => {
                        type $alias = $taught;
                        $body
                    })?)*
                }
            };
        }

        /// Evaluates `$body` with `$alias` naming the state that a stream replays to.
        macro_rules! by_stream {
            ($of:expr, $alias:ident => $body:expr) => {
                $crate::by_subject!($of, $alias => $body, else match $of.game() {
                    Some(game) => $crate::by_game!(game.kind, $alias => $body),
                    None => {
                        type $alias = $crate::room::Room;
                        $body
                    }
                })
            };
        }

        pub(crate) use {by_game, by_stream, by_subject};
    };
}

/// Makes `AnyEvent`, and its conversions to and from the event type of each state.
macro_rules! any_event {
    ($($(#[$only:meta])? $variant:ident($state:ty),)*) => {
        /// An event of any stream. In JSON it is the inner event alone, with no tag around it.
        #[derive(Debug, Clone, PartialEq, Eq, serde::Serialize, schemars::JsonSchema)]
        #[serde(untagged)]
        pub enum AnyEvent {
            $(
                $(#[$only])?
                #[doc = concat!("Of a ", stringify!($variant), " stream.")]
                $variant(<$state as engine::State>::Event),
            )*
        }

        $($(#[$only])? impl From<<$state as engine::State>::Event> for AnyEvent {
            fn from(event: <$state as engine::State>::Event) -> Self {
                Self::$variant(event)
            }
        })*

        $($(#[$only])? impl TryFrom<AnyEvent> for <$state as engine::State>::Event {
            type Error = Error;

            fn try_from(event: AnyEvent) -> Result<Self> {
                match event {
                    AnyEvent::$variant(event) => Ok(event),
                    other => Err(Error::Invalid(format!("this is of another stream: {other}"))),
                }
            }
        })*

        impl std::fmt::Display for AnyEvent {
            fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
                match self { $($(#[$only])? Self::$variant(event) => event.fmt(f),)* }
            }
        }

        impl engine::Event for AnyEvent {
            fn role(&self) -> engine::Role<'_> {
                match self { $($(#[$only])? Self::$variant(event) => event.role(),)* }
            }

            fn visit_words(&mut self, visit: &mut dyn FnMut(engine::Words)) {
                match self { $($(#[$only])? Self::$variant(event) => event.visit_words(visit),)* }
            }

            fn remove_traces(&mut self, secret: &Text) -> bool {
                match self { $($(#[$only])? Self::$variant(event) => event.remove_traces(secret),)* }
            }
        }
    };
}

pub(crate) use any_event;
pub(crate) use games;
