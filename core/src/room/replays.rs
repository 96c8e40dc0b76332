//! The list of games as the web shows it, without the names and things that were taken away.

use std::collections::HashMap;

use super::{VeilOver, Veiled};
use crate::{
    GameId, Handle, Listing, Name, Result,
    history::{GameInfo, Games},
};

/// Everyone's games, for a screen that a class may see.
pub fn games_for_a_class(engine: &Handle, games: &Games) -> Result<Listing<GameInfo>> {
    veiled_games(engine, games, None, None)
}

/// The games behind the veil that `viewer` has. With `own`, only those and the public ones.
pub(crate) fn veiled_games(
    engine: &Handle,
    games: &Games,
    viewer: Option<&Name>,
    own: Option<&[GameId]>,
) -> Result<Listing<GameInfo>> {
    let veil_over = |subject| Veiled::over(engine, subject, viewer.cloned()).map(|it| it.veil);
    let over_names = veil_over(VeilOver::Nothing)?;
    let mut over_trees = HashMap::new();
    games.list(engine, own, |game| {
        let Some(tree) = game.tree.clone() else { return over_names.cover_game(game) };
        match over_trees.entry(tree).or_insert_with_key(|it| veil_over(VeilOver::Tree(it.clone())))
        {
            Ok(veil) => veil.cover_game(game),
            // The tree is damaged, so nobody can tell what was taken away from it.
            Err(_) => {
                game.thing = None;
                over_names.cover_game(game);
            }
        }
    })
}
