//! Snake as one of parlor's games: the names of its commands, and what history shows of it.

use super::{
    Advance, Autoplay, BestScores, Direction, FreshSeed, JudgeRace, Play, Quit, ReadReel,
    ReadScores, Seek, SnakeEvent, SnakeState, Start, Steer,
};
use crate::{
    Ending, Game, GameId, GameKind, Handle, Opening, Result,
    protocol::{Cost, Named, Need, guest_games, named},
};

impl Game for SnakeState {
    const KIND: GameKind = GameKind::Snake;
    const TITLE: &str = "Snake";
    const RULES: u16 = 1;
    const HAS_TICKS: bool = true;
    const IS_PUBLIC: bool = true;
    const COMMANDS: &[&dyn Named] = &[
        &named::<FreshSeed>("snake.fresh_seed", |_| Need::Read).open_to_guests(),
        &named::<Start>("snake.start", |_| Need::Start).open_to_guests(),
        &named::<Steer>("snake.steer", |it| Need::Play(it.game)).for_guests(guest_games::steer),
        &named::<Advance>("snake.advance", |it| Need::Play(it.game))
            .for_guests(guest_games::advance),
        &named::<Quit>("snake.quit", |it| Need::Play(it.game)).open_to_guests(),
        &named::<Play>("snake.play", |_| Need::Start).open_to_guests(),
        &named::<Autoplay>("snake.autoplay", |_| Need::Start)
            .open_to_guests()
            .costs(|it| Cost::Autopilot { cells: it.size.area() }),
        &named::<Seek>("snake.seek", |it| Need::ReadGame(it.game)).open_to_guests(),
        &named::<ReadReel>("snake.reel", |it| Need::ReadGame(it.game)).open_to_guests(),
        &named::<JudgeRace>("snake.race", |it| Need::ReadGame(it.game)).open_to_guests(),
        &named::<ReadScores>("snake.scores", |_| Need::Read).for_guests(guest_games::scores),
        &named::<BestScores>("snake.best_scores", |_| Need::Read)
            .for_guests(guest_games::best_scores),
    ];

    fn opening_mut(event: &mut SnakeEvent) -> Option<&mut Opening> {
        if let SnakeEvent::Started { opening, .. } = event { Some(opening) } else { None }
    }

    fn setting(event: &SnakeEvent) -> Option<String> {
        let SnakeEvent::Started { setup, control, .. } = event else { return None };
        Some(format!("{control}, {setup}"))
    }

    fn ending(event: &SnakeEvent) -> Option<Ending> {
        let SnakeEvent::Ended { summary, .. } = event else { return None };
        let result = format!("score {}, {}", summary.score, summary.outcome);
        Some(Ending { outcome: summary.outcome.word(), result })
    }

    fn reissue(engine: &Handle, game: GameId, events: &[SnakeEvent]) -> Result<()> {
        match *events {
            [SnakeEvent::Started { setup, control, .. }, ..] => {
                engine.call(Start { setup, control })
            }
            [SnakeEvent::Ended { fatal: None, .. }] => engine.call(Quit { game }),
            _ => engine.call(Steer { game, moves: events.iter().filter_map(direction).collect() }),
        }
        .map(drop)
    }
}

fn direction(event: &SnakeEvent) -> Option<Direction> {
    match *event {
        SnakeEvent::Moved(direction) | SnakeEvent::Ate { direction, .. } => Some(direction),
        SnakeEvent::Ended { fatal, .. } => fatal,
        SnakeEvent::Started { .. } => None,
    }
}
