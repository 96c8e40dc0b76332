//! Testing from event logs. The program prints the log that the present rules make of an export.
//!
//!     cargo test --example snapshot_test
//!     cargo run --example snapshot_test -- examples/data/bat.jsonl

use std::{env, error::Error};

use parlor_core::testkit::Scenario;

fn main() -> Result<(), Box<dyn Error>> {
    let export = env::args_os().nth(1).ok_or("usage: snapshot_test EXPORT")?;
    print!("{}", Scenario::reissue(export)?.transcript()?);
    Ok(())
}

#[cfg(test)]
mod tests {
    use parlor_core::{
        Result, Reversal, Seq,
        history::Undo,
        testkit::Scenario,
        twenty::{Remove, TreeEvent},
    };

    const EXPORT: &str = "examples/data/bat.jsonl";

    #[test]
    fn the_same_replies_give_the_same_events() -> Result<()> {
        insta::assert_snapshot!(Scenario::reissue(EXPORT)?.transcript()?, @"
         1  tree/starter  shipped with 4 things
         2  twenty-1      started by teacher: classic, on starter
         3  twenty-1      Is it an animal? — yes
         4  twenty-1      Is it a mammal? — yes
         5  twenty-1      Are you thinking of a human? — no
         6  twenty-1      it was a bat
         7  twenty-1      a question to tell it from a human: Can it fly?
         8  twenty-1      taught that its answer is yes
         9  twenty-1      the player won in 3 turns
        10  tree/starter  learned “bat”: yes to “Can it fly?”, unlike “human”
        ");
        Ok(())
    }

    #[test]
    fn a_lesson_that_is_undone_is_gone() -> Result<()> {
        let scenario = Scenario::from_export(EXPORT)?;
        let undone = TreeEvent::Undone(Reversal { change: Seq(10), player: None });
        scenario.when(Undo::default())?.then("tree/starter", [undone]);

        let remove = Remove { tree: "starter".parse()?, node: "bat".into() };
        scenario.when(remove)?.then_refused("no node “bat”");
        Ok(())
    }
}
