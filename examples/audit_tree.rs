//! Audits a tree: who taught it what, and which lessons made it say one thing twice.
//!
//!     cargo run --example audit_tree -- LOG TREE

use std::{collections::BTreeMap, env, error::Error, path::Path};

use parlor_core::{
    Clock, Handle, Name,
    twenty::{Blame, History, Stats},
};

fn main() -> Result<(), Box<dyn Error>> {
    let [_, log, tree] = &Vec::from_iter(env::args())[..] else {
        return Err("usage: audit_tree LOG TREE".into());
    };
    let engine = Handle::open(Some(Path::new(log)), Clock::System)?;
    let tree = tree.parse::<Name>()?;
    // Others may be playing, so every question is asked of the same moment.
    let engine = engine.at(engine.head()?)?;

    let mut lessons = BTreeMap::<String, Vec<String>>::new();
    for change in engine.call(History { tree: tree.clone() })? {
        if let ("learned", false, Some(thing)) = (change.change, change.undone, change.thing) {
            lessons.entry(teacher(change.player)).or_default().push(thing.to_string());
        }
    }
    for (teacher, things) in lessons {
        println!("{teacher} taught: {}", things.join(", "));
    }

    for duplicate in engine.call(Stats { tree: tree.clone() })?.duplicates {
        println!("“{}” has {} leaves:", duplicate.thing, duplicate.nodes.len());
        for node in duplicate.nodes {
            let mut path = engine.call(Blame { tree: tree.clone(), thing: format!("#{node}") })?;
            let leaf = path.pop().expect("a path ends with its leaf");
            println!("  event {}: {} by {}", leaf.seq, leaf.change, teacher(leaf.player));
        }
    }
    Ok(())
}

fn teacher(player: Option<Name>) -> String {
    player.map_or_else(|| "someone unnamed".into(), |name| name.to_string())
}
