//! Planning a slow change outside the write lock, and committing it safely while others go on
//! teaching the same tree.

use std::sync::Arc;

use crate::{
    Changed, Handle, Name, Result, Stream,
    engine::View,
    twenty::{Evidence, Tree, TreeEvent, tree::load},
};

/// Runs `plan` on the caller's thread, and writes the event that it gives, if any. If the tree has
/// changed meanwhile, it runs again under the write lock, where it cannot be overtaken.
pub(super) fn commit<T: Clone + Send + 'static>(
    engine: &Handle,
    name: &Name,
    plan: impl Fn(&Tree, &Evidence) -> Result<(Option<TreeEvent>, T)> + Clone + Send + 'static,
) -> Result<(Option<Changed>, T)> {
    let stream = Stream::Tree(name.clone());
    let name = name.clone();
    let states = move |view: &mut View| -> Result<(Arc<Tree>, Arc<Evidence>)> {
        Ok((load(view, &name)?, view.state(&Stream::Tree(name.clone()))?))
    };
    let (tree, evidence) = engine.read(states.clone())?;
    let planned_after = tree.last_change;
    let planned = plan(&tree, &evidence)?;
    drop((tree, evidence));
    if planned.0.is_none() {
        return Ok((None, planned.1));
    }
    engine.write(move |writer| {
        let is_fresh = writer.view().state::<Tree>(&stream)?.last_change == planned_after;
        let (event, reply) = match is_fresh {
            true => planned,
            false => {
                states(&mut writer.view()).and_then(|(tree, evidence)| plan(&tree, &evidence))?
            }
        };
        Ok((event.map(|event| writer.change::<Tree>(&stream, event)).transpose()?, reply))
    })
}
