//! From a request to undo or redo, to the event that carries it out.

use std::collections::{BTreeMap, HashSet};

use parlor_store::{Query, Seq};

use super::{
    arrange::arrange,
    contents::{Contents, Moment},
    effects::effects,
};
use crate::{
    Error, GameKind, Name, Result, Retraction, Reversal, Stream,
    engine::{Stamp, State, decode},
    history::{Direction, Planned, Reader, Request, Undoable, games_of, in_the_way},
    twenty::{
        Cleanup, Revert, Surgery, Tree, TreeEvent,
        tree::{
            edit::Edit,
            evidence::{Texts, VotesByCell},
        },
    },
};

impl Undoable for Tree {
    fn is_in_force(&self, change: Seq) -> bool {
        self.ledger.is_in_force(change)
    }

    fn request_behind(event: &TreeEvent) -> Option<Request> {
        Some(match event {
            TreeEvent::Undone(it) => Request::Reverse(Direction::Undo, vec![it.change]),
            TreeEvent::Redone(it) => Request::Reverse(Direction::Redo, vec![it.change]),
            TreeEvent::Reverted(it) => Request::Reverse(it.direction, it.changes.clone()),
            TreeEvent::Retracted(it) => Request::Retract(it.retraction.clone()),
            _ => return None,
        })
    }

    fn plan(
        log: &mut impl Reader,
        stream: &Stream,
        request: &Request,
        player: Option<&Name>,
    ) -> Result<Vec<Planned<TreeEvent>>> {
        if let Request::Reverse(direction, changes) = request
            && log.current::<Self>(stream)?.ledger.are_in_turn(*direction, changes)
        {
            return Ok(changes.iter().map(|&change| exactly(*direction, change, player)).collect());
        }
        let now = Moment::read(log, stream, log.head()?)?;
        let surgery = Surgery { first: now.tree.nodes.next_id(), grafts: Vec::new() };
        let draft = match request.clone() {
            Request::Reverse(direction, changes) => {
                let planted = now.evidence.planted();
                if let Some(&hidden) = changes.iter().find(|&&change| change < planted) {
                    return Err(in_the_way(log, hidden, planted)?);
                }
                let player = player.cloned();
                let revert = Revert { direction, changes, surgery, wordings: Vec::new(), player };
                TreeEvent::Reverted(Box::new(revert))
            }
            Request::Retract(retraction) => {
                match cleanup(log, stream, &now, retraction, surgery)? {
                    Some(cleanup) => TreeEvent::Retracted(Box::new(cleanup)),
                    None => return Ok(Vec::new()),
                }
            }
        };
        Ok(vec![complete(log, stream, &now, draft)?])
    }

    fn preview(&self, head: Seq, events: &[TreeEvent]) -> Result<Vec<String>> {
        let mut after = self.clone();
        for (event, seq) in events.iter().zip(head.0 + 1..) {
            let at = Stamp { seq: Seq(seq), ..Stamp::default() };
            after.apply(at, event).map_err(|rule| Error::Bug(format!("an undo fails: {rule}")))?;
        }
        Ok(effects(self, &after))
    }

    fn is_outdated(&self, events: &[TreeEvent]) -> bool {
        let mut changes = Vec::new();
        for event in events {
            let (TreeEvent::Undone(it) | TreeEvent::Redone(it)) = event else { return false };
            changes.push(it.change);
        }
        ![Direction::Undo, Direction::Redo].iter().any(|&it| self.ledger.are_in_turn(it, &changes))
    }
}

fn exactly(direction: Direction, change: Seq, player: Option<&Name>) -> Planned<TreeEvent> {
    let reversal = Reversal { change, player: player.cloned() };
    let event = match direction {
        Direction::Undo => TreeEvent::Undone(reversal),
        Direction::Redo => TreeEvent::Redone(reversal),
    };
    Planned { event, effects: Vec::new() }
}

/// Fills in the new texts and the new shape in `draft`, which so far says only which changes it
/// reverses.
fn complete(
    log: &mut impl Reader,
    stream: &Stream,
    now: &Moment,
    mut draft: TreeEvent,
) -> Result<Planned<TreeEvent>> {
    let head = log.head()?;
    let contents = Contents::after(now, head, &draft, |at| Moment::read(log, stream, at))?;
    if let Some((surgery, wordings)) = draft.result_mut() {
        *surgery = arrange(&contents)?;
        *wordings = contents.wordings();
    }
    let effects = now.tree.preview(head, std::slice::from_ref(&draft))?;
    Ok(Planned { event: draft, effects })
}

/// The draft of the event that takes back a player's whole work, unless the tree holds none of it.
fn cleanup(
    log: &impl Reader,
    stream: &Stream,
    Moment { tree, evidence }: &Moment,
    mut retraction: Retraction,
    surgery: Surgery,
) -> Result<Option<Cleanup>> {
    let ledger = &tree.ledger;
    let player = retraction.of.clone();
    // If someone else has since replaced the whole tree, the work before that is left alone.
    let mut others = evidence.plantings_in_force().filter(|seq| !retraction.changes.contains(seq));
    let planted = others.next_back().unwrap_or_default();
    drop(others);
    // An undone rewording is listed too, so that the answers given under it stop counting.
    retraction.changes.retain(|&seq| {
        let change = ledger.get(seq).filter(|it| seq > planted && !it.is_retracted());
        change.is_some_and(|it| it.is_in_force() || matches!(it.edit, Edit::Reword(_)))
    });

    let games = games_of(|query| log.rows(query), GameKind::Twenty, Some(&player));
    let games = games.collect::<Result<HashSet<_>>>()?;
    let mut rounds = 0;
    let mut texts = Texts::default();
    let mut periods = BTreeMap::new();
    for row in log.rows(Query::stream(stream.to_string())).take_while(|_| !games.is_empty()) {
        let row = row?;
        if row.kind.is_none()
            && let TreeEvent::Played { game, thing, answers, .. } = decode(&row)?.swap_remove(0)
            && games.contains(&game)
            && !evidence.is_withdrawn_round(row.seq, &player)
        {
            let period = periods.entry(evidence.period_of(row.seq));
            let (_, votes) = period.or_insert((row.seq, VotesByCell::default()));
            votes.add(thing.iter().flat_map(|thing| texts.votes(thing, &answers)));
            rounds += 1;
        }
    }

    let has_share =
        evidence.shares().any(|(_, it)| it.player.as_ref().is_some_and(|it| it.is_like(&player)));
    let has_work = rounds > 0 || has_share || !retraction.changes.is_empty();
    Ok((has_work && tree.nodes.root().is_some()).then(|| Cleanup {
        retraction,
        surgery,
        wordings: Vec::new(),
        withdrawn: Vec::new(),
        rounds,
        texts: texts.into_vec(),
        votes: periods.into_values().map(|(first, it)| (first, it.votes().collect())).collect(),
    }))
}
