//! Saying whose turn it is. The names on offer are those that the log's games were played under.

use std::collections::HashMap;

use parlor_core::{
    Name, fold_case,
    history::{GameInfo, Games},
};
use ratatui::layout::Rect;

use crate::{
    app::{Context, Hint, Input, Screen},
    paint::{Canvas, many},
    widgets::{Field, Picker},
};

struct Players {
    /// With their number of games, most recent first.
    known: Vec<(Name, usize)>,
    picker: Picker<Option<Name>>,
}

pub(super) fn open(cx: &mut Context) {
    cx.open("Reading the games", |engine| {
        let mut known = players(engine.call(Games::default())?.items);
        let is_new = |name: &&Name| !known.iter().any(|(other, _)| other.is_like(name));
        let newcomer = engine.player().filter(is_new).map(|name| (name.clone(), 0));
        known.splice(..0, newcomer);
        let picker = Picker::new("Who is playing?", []).inviting("type a name, or choose one");
        let mut players = Players { known, picker };
        players.offer();
        Ok(players)
    });
}

fn players(games: Vec<GameInfo>) -> Vec<(Name, usize)> {
    let mut known = Vec::new();
    let mut places = HashMap::new();
    for name in games.into_iter().rev().filter(|it| !it.imported).filter_map(|it| it.player) {
        let place = *places.entry(fold_case(&name)).or_insert_with(|| {
            known.push((name, 0));
            known.len() - 1
        });
        known[place].1 += 1;
    }
    known
}

impl Players {
    /// What is typed comes first, so that Ann is not taken for Anna.
    fn offer(&mut self) {
        let typed = self.picker.filter.text().parse::<Name>().ok();
        let is_typed = |name: &Name| typed.as_ref().is_some_and(|typed| typed.is_like(name));
        let (same, others): (Vec<_>, Vec<_>) = self.known.iter().partition(|(it, _)| is_typed(it));
        let new = typed.clone().filter(|_| same.is_empty()).map(|name| (name, 0));
        let choice = |(name, games): &(Name, usize)| {
            let remark = if *games == 0 { "a new player".into() } else { many(*games, "game") };
            (Some(name.clone()), name.to_string(), remark)
        };
        let nobody = typed.is_none().then(|| (None, "Nobody".into(), "record no name".into()));
        self.picker.set_choices(new.iter().chain(same).chain(others).map(choice).chain(nobody));
    }
}

impl Screen for Players {
    fn title(&self) -> String {
        String::new()
    }

    fn about(&self) -> &'static str {
        "The games and lessons that follow are recorded under this name, and it is shown in the \
         high scores. A name is offered again once it has played a game."
    }

    fn hints(&self) -> Vec<Hint> {
        Picker::<Name>::HINTS.into()
    }

    fn draw(&mut self, canvas: &mut Canvas, area: Rect) {
        self.picker.draw(canvas, area);
    }

    fn handle(&mut self, input: Input, cx: &mut Context) {
        match self.picker.handle(&input) {
            Some(player) => {
                cx.play_as(player);
                cx.close();
            }
            None => self.offer(),
        }
    }

    fn is_popup(&self) -> bool {
        true
    }

    fn field(&self) -> Option<&Field> {
        Some(&self.picker.filter)
    }
}
