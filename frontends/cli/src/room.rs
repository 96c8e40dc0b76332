//! `parlor room`.

use clap::{Subcommand, ValueEnum};
use parlor_core::{
    Handle, Result, counted,
    frontend::Exit,
    room::{self, Classes, ReportRow, ReportedTree},
};

use crate::{
    args::{Run, examples},
    console::{Console, remark},
};

#[derive(Subcommand)]
pub(crate) enum Command {
    /// List each player's lessons, rounds, best score and trees
    #[command(after_help = examples(&["room report", "room report --format csv > class.csv"]))]
    Report {
        /// The form of the table
        #[arg(long, value_enum, default_value_t = Format::Text)]
        format: Format,
    },
}

#[derive(Clone, Copy, ValueEnum)]
pub(crate) enum Format {
    Text,
    Csv,
}

impl Run for Command {
    fn run(self, engine: &Handle, console: &mut Console) -> Result<Exit> {
        let Self::Report { format } = self;
        let rows = engine.call(room::Report)?;
        match format {
            Format::Csv => console.text(room::report_as_csv(&rows))?,
            Format::Text => {
                console.note_if_empty(&rows, "Nobody has played under a name yet.")?;
                console.table(&rows, cells)?;
            }
        }
        mention_other_classes(engine).map(|()| Exit::DONE)
    }
}

/// For commands that a teacher may take to cover all their pupils.
pub(crate) fn mention_other_classes(engine: &Handle) -> Result<()> {
    let classes = Classes::beside(engine.clone())?;
    for name in classes.list() {
        let path = classes.path(&name)?;
        remark(&format!(
            "this leaves out the class “{name}”; for that, use --db {}",
            path.display()
        ));
    }
    Ok(())
}

fn cells(row: &ReportRow) -> [String; 5] {
    [
        row.player.to_string(),
        counted(row.lessons, "lesson"),
        counted(row.rounds, "round"),
        row.best_score.map(|apples| counted(apples, "apple")).unwrap_or_default(),
        Vec::from_iter(row.trees.iter().map(tree_in_words)).join("; "),
    ]
}

fn tree_in_words(ReportedTree { tree, things, depth, rounds, won, .. }: &ReportedTree) -> String {
    format!("{tree}: {}, depth {depth}, won {won} of {rounds}", counted(things, "thing"))
}
