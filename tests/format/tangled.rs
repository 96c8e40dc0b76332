//! Histories that release 0.2.0 wrote, full of undos and redos out of turn by several players.
//!
//! Beside each export is the tree that 0.2.0 showed after each change: a line with the event's
//! number, and then `id:text:teacher` for each node in preorder.

use std::fs;

use parlor_core::{
    Clock, Handle, Seq,
    history::{Import, Verify},
    twenty::{NodeInfo, Shape},
};

use crate::frozen;

fn tree_after(engine: &Handle, seq: Seq) -> String {
    let shape = engine.at(seq).unwrap().call(Shape { tree: "t".parse().unwrap() });
    let brief = |NodeInfo { node, text, player, .. }| {
        format!(" {node}:{}:{}", text.replace("Is it ", ""), player.as_deref().unwrap_or(""))
    };
    format!("{seq}{}", String::from_iter(shape.unwrap_or_default().into_iter().map(brief)))
}

#[test]
fn they_replay_to_the_same_tree_at_every_change() {
    for number in 1..=4 {
        let engine = Handle::in_memory(Clock::Frozen(0)).unwrap();
        let file = frozen(&format!("tangled/{number}.jsonl"));
        engine.call(Import { file, decoding: Default::default() }).unwrap();
        assert_eq!(engine.call(Verify::default()).unwrap().problem, None);
        for line in fs::read_to_string(frozen(&format!("tangled/{number}.trees"))).unwrap().lines()
        {
            let seq = Seq(line.split(' ').next().unwrap().parse().unwrap());
            assert_eq!(tree_after(&engine, seq), line, "history {number}");
        }
    }
}
