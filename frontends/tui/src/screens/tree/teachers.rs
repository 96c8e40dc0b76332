//! Who taught the tree, and taking back all that one of them did.

use parlor_core::{
    Name,
    history::Undo,
    twenty::{Teacher, Teachers},
};

use super::{
    browser::{Browser, Mode},
    edits::changes,
    outline::player_named,
};
use crate::{
    app::Context,
    paint::{many, theme},
    widgets::{Button, Picker, Question},
};

const KEEP_OR_REMOVE: [Button; 2] = [
    Button { key: 'k', label: "Keep", colour: theme::GOOD },
    Button { key: 'r', label: "Remove all", colour: theme::BAD },
];

impl Browser {
    pub(super) fn choose_teacher(&self, cx: &mut Context) {
        cx.call(Teachers { tree: self.tree.clone() }, |browser: &mut Self, teachers, cx| {
            if teachers.is_empty() {
                return cx.warn("Nobody has played this tree under a name.");
            }
            let choice = |Teacher { player, lessons, .. }| {
                (player.clone(), player.to_string(), many(lessons as usize, "lesson"))
            };
            browser.mode =
                Mode::Teachers(Picker::new("Taught by whom?", teachers.into_iter().map(choice)));
        });
    }

    /// Shows what would go with the changes of the player who is searched for, or asks for one.
    pub(super) fn preview_clean_up(&self, cx: &mut Context) {
        let Some(player) = player_named(self.search.text()) else { return self.choose_teacher(cx) };
        let dry_run = Undo { dry_run: true, ..self.undo_by(player.clone()) };
        cx.call(dry_run, |browser: &mut Self, mut changes, _| {
            // The summing-up comes last, where a long list would hide it.
            let total = changes.pop().map(|it| {
                let effects = it.effects.join("\n");
                format!(
                    "Nothing has changed yet. The history would say: {}\n{effects}\n",
                    it.summary
                )
            });
            let lines =
                total.into_iter().chain(changes.iter().map(|it| format!("· {}", it.summary)));
            let title = format!("Remove all that {player} did to {}?", browser.tree);
            browser.mode =
                Mode::CleaningUp(player, Question::new(title, lines.collect(), &KEEP_OR_REMOVE));
        });
    }

    pub(super) fn clean_up(&self, player: Name, cx: &mut Context) {
        let undo = self.undo_by(player);
        self.change(cx, "U brings it back", |engine| engine.call(undo).map(changes));
    }

    fn undo_by(&self, player: Name) -> Undo {
        Undo { tree: Some(self.tree.clone()), by: Some(player), ..Undo::default() }
    }
}
