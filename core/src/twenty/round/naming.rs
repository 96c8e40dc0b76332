//! Which known thing, if any, a player means by the name that they typed.
//!
//! parlor takes a name at its word only if exactly one known thing has it, and the answers could be
//! about that thing. In every other case it asks "Do you mean …?", so that the player can say
//! that theirs is different.

use super::{Mode, Round, RoundEvent};
use crate::{
    Text,
    twenty::{
        Tree,
        wording::{name_in, thing_key},
    },
};

/// The most known things that are offered for one name.
const MAX_OFFERS: usize = 3;

/// The name within what the player typed. "It's a cat!" gives "a cat", but the title "Mamma Mia!"
/// stays whole, since its last word has a capital. A plural becomes the known thing's own name.
pub(super) fn name_meant(tree: &Tree, typed: Text) -> Text {
    let is_title =
        |name: &str| name.rsplit(' ').take(1).any(|it| it.starts_with(char::is_uppercase));
    let name = Text::new(name_in(&typed)).ok().filter(|_| !is_known(tree, &typed));
    let name = name.filter(|name| is_known(tree, name) || !is_title(name)).unwrap_or(typed);
    let known = tree.leaf_spelt(&name).map(|leaf| &tree.nodes[leaf].text);
    known.filter(|known| thing_key(known) != thing_key(&name)).cloned().unwrap_or(name)
}

/// Whether some thing of the tree goes by this name.
pub(super) fn is_known(tree: &Tree, name: &str) -> bool {
    !tree.things_called(name).is_empty()
}

/// Whether the name spells a known thing, and no other thing goes by it.
pub(super) fn is_plain(tree: &Tree, name: &str) -> bool {
    tree.leaf_spelt(name).is_some() && tree.things_called(name).len() == 1
}

/// The next known thing to ask "Do you mean …?" about, if the round's last replies leave one.
pub(super) fn next_offer<'a>(round: &Round, tree: &'a Tree) -> Option<&'a Text> {
    let is_refusal = |reply: &&_| matches!(reply, RoundEvent::Confirmed { right: false, .. });
    let refusals = round.replies.iter().rev().take_while(is_refusal).count();
    let RoundEvent::Revealed(name) = round.replies.iter().nth_back(refusals)? else { return None };
    // A round that can judge the answers has ended at a plain name, unless they were unlike its thing.
    let is_judged = round.mode == Mode::Forgiving || tree.is_from_deck();
    if refusals >= MAX_OFFERS || (is_plain(tree, name) && !is_judged) {
        return None;
    }
    let mut meanings = tree.things_called(name);
    if meanings.is_empty() {
        meanings = tree.near_misses(name);
    }
    meanings.into_iter().find(|known| !is_ruled_out(round, known) && !is_refused(round, known))
}

/// Whether the name that the player gave belongs to a known thing which they say is not theirs.
/// Their thing then needs another name.
pub(super) fn is_name_taken(round: &Round) -> bool {
    matches!(round.replies.last(), Some(RoundEvent::Confirmed { right: false, .. }))
        && round.thing().is_some_and(|name| is_refused(round, name) || is_ruled_out(round, name))
}

/// Whether parlor has guessed this thing in the round, and was told no.
pub(super) fn is_ruled_out(round: &Round, thing: &str) -> bool {
    round.wrong_guesses().any(|guess| thing_key(guess) == thing_key(thing))
}

/// Whether parlor has asked if the player meant this thing, and was told no.
pub(super) fn is_refused(round: &Round, name: &str) -> bool {
    round.replies.iter().any(|reply| match reply {
        RoundEvent::Confirmed { thing, right: false } => thing_key(thing) == thing_key(name),
        _ => false,
    })
}
