//! From the events of a transaction back to the command that wrote them.

use crate::{
    Command, GameId, Handle, Name, Result, Stream,
    history::{AnyEvent, Redo, Undo},
    lang::{self, LanguageEvent, SittingEvent},
    snake::{self, Direction, SnakeEvent},
    twenty::{self, Answer, Origin, RoundEvent, Source, TreeEvent},
};

type Transaction<'a> = [(&'a Stream, &'a AnyEvent)];

/// Issues that command, as the same player. Only what a person or a pilot chose goes into it.
pub(super) fn issue(engine: &Handle, events: &Transaction) -> Result<()> {
    let engine = &engine.as_player(events.iter().find_map(|(_, event)| player(event)).cloned());
    match events[0] {
        (&Stream::Game(game), AnyEvent::Round(event)) => round(engine, game, event),
        (&Stream::Game(game), AnyEvent::Snake(event)) => snake(engine, game, event, events),
        (&Stream::Game(game), AnyEvent::Sitting(_)) => sitting(engine, game, events),
        (Stream::Tree(name), AnyEvent::Tree(event)) => {
            tree(engine, name.clone(), event.clone(), events.len())
        }
        (Stream::Language(name), AnyEvent::Language(event)) => {
            language(engine, name.clone(), event, events)
        }
        // The comparison that follows names an event that no command writes.
        _ => Ok(()),
    }
}

fn call(engine: &Handle, command: impl Command) -> Result<()> {
    engine.call(command).map(drop)
}

fn player(event: &AnyEvent) -> Option<&Name> {
    match event {
        AnyEvent::Round(RoundEvent::Started { opening, .. })
        | AnyEvent::Snake(SnakeEvent::Started { opening, .. })
        | AnyEvent::Sitting(SittingEvent::Started { opening }) => opening.player.as_ref(),
        AnyEvent::Tree(event) => event.player(),
        AnyEvent::Language(
            LanguageEvent::Added { player, .. }
            | LanguageEvent::Learned { player, .. }
            | LanguageEvent::Forgot { player },
        ) => player.as_ref(),
        AnyEvent::Language(LanguageEvent::Undone(reversal) | LanguageEvent::Redone(reversal)) => {
            reversal.player.as_ref()
        }
        _ => None,
    }
}

fn round(engine: &Handle, game: GameId, event: &RoundEvent) -> Result<()> {
    let text = match event {
        RoundEvent::Started { tree, mode, .. } => {
            return call(engine, twenty::Start { tree: Some(tree.clone()), mode: *mode });
        }
        RoundEvent::Answered { answer, .. } | RoundEvent::Clarified { answer, .. } => {
            answer.to_string()
        }
        RoundEvent::Guessed { right: yes, .. } | RoundEvent::Taught { answer: yes } => {
            Answer::from(*yes).to_string()
        }
        RoundEvent::Revealed(text) | RoundEvent::Proposed { question: text, .. } => {
            text.to_string()
        }
        RoundEvent::TookBack => "back".into(),
        RoundEvent::Ended { .. } => String::new(),
    };
    call(engine, twenty::Reply { game, text })
}

fn snake(engine: &Handle, game: GameId, first: &SnakeEvent, events: &Transaction) -> Result<()> {
    match *first {
        SnakeEvent::Started { setup, control, .. } => call(engine, snake::Start { setup, control }),
        SnakeEvent::Ended { fatal: None, .. } => call(engine, snake::Quit { game }),
        _ => {
            let moves = events.iter().filter_map(|(_, event)| direction(event)).collect();
            call(engine, snake::Steer { game, moves })
        }
    }
}

fn direction(event: &AnyEvent) -> Option<Direction> {
    match *event {
        AnyEvent::Snake(SnakeEvent::Moved(direction) | SnakeEvent::Ate { direction, .. }) => {
            Some(direction)
        }
        AnyEvent::Snake(SnakeEvent::Ended { fatal, .. }) => fatal,
        _ => None,
    }
}

fn sitting(engine: &Handle, game: GameId, events: &Transaction) -> Result<()> {
    let (game, phrase) = match events {
        [(_, AnyEvent::Sitting(SittingEvent::Identified { phrase, .. }))] => (Some(game), phrase),
        [_, (_, AnyEvent::Sitting(SittingEvent::Identified { phrase, .. }))] => (None, phrase),
        _ => return call(engine, lang::Finish { game }),
    };
    call(engine, lang::Say { game, phrase: phrase.clone() })
}

fn tree(engine: &Handle, tree: Name, event: TreeEvent, events: usize) -> Result<()> {
    match event {
        TreeEvent::Planted { origin: Origin::Created, outline, .. } => {
            call(engine, twenty::New { tree, thing: outline.entries()[0].text().clone() })
        }
        TreeEvent::Planted { outline, tables, .. } => {
            let source =
                if tables.is_empty() { Source::Outline(outline) } else { Source::Tables(tables) };
            call(engine, twenty::Import { tree, source, replace: true })
        }
        TreeEvent::Reworded { node, to: text, .. } => {
            call(engine, twenty::Reword { tree, node: node.to_string(), text, all: events > 1 })
        }
        TreeEvent::Removed { node, .. } => {
            call(engine, twenty::Remove { tree, node: node.to_string() })
        }
        TreeEvent::Rebalanced { .. } => call(engine, twenty::Rebalance { tree }),
        TreeEvent::Undone(undo) => call(engine, Undo { seq: Some(undo.change), tree: None }),
        TreeEvent::Redone(_) => call(engine, Redo { tree: Some(tree) }),
        TreeEvent::Learned(_) | TreeEvent::Played { .. } => Ok(()),
    }
}

fn language(
    engine: &Handle,
    language: Name,
    first: &LanguageEvent,
    events: &Transaction,
) -> Result<()> {
    match first {
        LanguageEvent::Added { .. } => {
            let codes = events.iter().filter_map(|(stream, _)| match stream {
                Stream::Language(code) => Some(code.clone()),
                _ => None,
            });
            call(engine, lang::Add { codes: codes.collect() })
        }
        LanguageEvent::Learned { counts, .. } => {
            call(engine, lang::Learn { language, counts: counts.clone() })
        }
        LanguageEvent::Forgot { .. } => call(engine, lang::Forget { language }),
        LanguageEvent::Undone(undo) => call(engine, Undo { seq: Some(undo.change), tree: None }),
        LanguageEvent::Redone(_) => call(engine, Redo { tree: None }),
        LanguageEvent::Shipped(_) => Ok(()),
    }
}
