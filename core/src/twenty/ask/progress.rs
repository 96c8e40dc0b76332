//! What a front end is given to show of a game in which the player asks. It holds the secret only
//! once the game is over.

use schemars::JsonSchema;
use serde::Serialize;

use super::{AskEvent, Asking, Response, Verdict};
use crate::{
    GameId, Name, Text, counted,
    twenty::{MAX_TURNS, RoundResult, Winner, wording::with_article},
};

/// How a game stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Progress {
    /// The game.
    pub game: GameId,
    /// Its tree.
    pub tree: Name,
    /// The turns that have been used.
    pub turn: usize,
    /// How many turns the player has in all.
    pub max_turns: usize,
    /// Each turn so far, oldest first.
    pub so_far: Vec<Told>,
    /// What parlor says before the first turn, and when the game is over.
    pub remark: Option<String>,
    /// How the game ended.
    pub result: Option<RoundResult>,
}

/// What the player was told in one turn.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Told {
    /// The question that parlor answered.
    pub heard: Text,
    /// Its answer.
    pub answer: Verdict,
    /// What it added.
    pub note: Option<String>,
}

/// The response to a question or a request for a hint, and how the game then stands.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, JsonSchema)]
pub struct Answered {
    /// The response.
    #[serde(flatten)]
    pub response: Response,
    /// The game.
    #[serde(flatten)]
    pub progress: Progress,
}

impl Told {
    /// What this event told the player, if it used a turn.
    pub(super) fn of(event: &AskEvent) -> Option<Self> {
        let (heard, answer, note) = match event {
            AskEvent::Asked { heard, answer, note, .. } => (heard, *answer, note.as_deref()),
            AskEvent::Hinted(question) => (question, Verdict::Yes, Some("That is a hint.")),
            AskEvent::Found(guess) => (guess, Verdict::Yes, None),
            AskEvent::Started { .. } | AskEvent::Ended { .. } => return None,
        };
        Some(Self { heard: heard.clone(), answer, note: note.map(String::from) })
    }
}

impl Progress {
    pub(super) fn of(game: GameId, asking: &Asking) -> Self {
        let hidden = asking.hidden();
        let turn = asking.turns.len();
        let winner = asking.winner();
        let it_was = format!("It was {}.", with_article(&hidden.thing));
        let remark = match (asking.is_over, winner) {
            (true, Winner::Player) => {
                Some(format!("{it_was} You win, in {}!", counted(turn, "turn")))
            }
            (true, Winner::Parlor) => Some(format!("{it_was} I win.")),
            (false, _) => (turn == 0).then(|| {
                "I have a secret. Ask me yes-or-no questions, and find it in twenty turns.".into()
            }),
        };
        let result =
            RoundResult { game, winner, turns: turn as u32, thing: Some(hidden.thing.clone()) };
        Self {
            game,
            tree: hidden.tree.clone(),
            turn,
            max_turns: MAX_TURNS,
            so_far: asking.turns.iter().filter_map(Told::of).collect(),
            remark,
            result: asking.is_over.then_some(result),
        }
    }
}
