//! The side panel: where the selected node came from, and each question on the way to it.

use parlor_core::{
    Seq,
    twenty::{HistoryEntry, NodeInfo},
};
use ratatui::{layout::Rect, style::Stylize, text::Line};

use super::outline::Outline;
use crate::paint::{Canvas, capitalised, many, padded, theme, wrap};

/// The change that added a node, unless it ships with parlor.
pub(super) fn origin(history: &[HistoryEntry], added: Seq) -> Option<&HistoryEntry> {
    let entry = &history[history.binary_search_by_key(&added, |entry| entry.seq).ok()?];
    (entry.change != "shipped").then_some(entry)
}

pub(super) fn draw(
    canvas: &mut Canvas,
    area: Rect,
    outline: &Outline,
    index: usize,
    history: &[HistoryEntry],
) {
    let NodeInfo { node, text, is_question, seq, .. } = &outline.nodes[index];
    let text = wrap(text, area.width).into_iter().take(usize::from(area.height) / 3);
    let mut lines = Vec::from_iter(text.map(Line::bold));
    lines.push(theme::aside(match is_question {
        true => format!("#{node}, above {}", many(outline.things_under(index), "thing")),
        false => format!("#{node}, a thing"),
    }));
    lines.push(Line::default());
    match origin(history, *seq) {
        None => lines.push("Shipped with parlor".into()),
        Some(HistoryEntry { change, time, player, game, guess, .. }) => {
            let by = player.as_ref().map(|name| format!(" by {name}")).unwrap_or_default();
            let change = if game.is_some() { "taught" } else { change };
            lines.push(format!("{}{by}", capitalised(change)).into());
            lines.push(theme::aside(format!("{}, event {seq}", canvas.when(*time))));
            lines.extend(guess.iter().map(|guess| theme::aside(format!("I had guessed {guess}"))));
            lines.extend(
                game.map(|game| vec![theme::key("v "), format!("Replay {game}").into()].into()),
            );
        }
    }
    let rewording =
        history.iter().rfind(|it| it.change == "reworded" && !it.undone && it.node == Some(*node));
    lines.extend(rewording.map(|it| theme::aside(format!("Reworded {}", canvas.when(it.time)))));

    let room = usize::from(area.height).saturating_sub(lines.len() + 2);
    let steps = outline.lineage(index).zip(outline.lineage(index).skip(1)).take(room);
    let way = Vec::from_iter(steps.map(|(below, above)| {
        let question = &outline.nodes[above];
        let answer = outline.nodes[below].answer;
        let source = origin(history, question.seq)
            .and_then(|entry| entry.game)
            .map(|game| format!(" {game}"))
            .unwrap_or_default();
        Line::from_iter([
            if answer == Some(true) { "yes " } else { "no  " }.fg(theme::of_answer(answer)),
            padded(&question.text, area.width.saturating_sub(4 + source.len() as u16)).into(),
            source.fg(theme::MUTED),
        ])
    }));
    if !way.is_empty() {
        let heading = match outline.nodes[index].depth {
            depth if depth > way.len() => format!("Last {} of {depth} answers", way.len()),
            _ => "The way here".into(),
        };
        lines.extend([Line::default(), theme::aside(heading)]);
        lines.extend(way.into_iter().rev());
    }
    canvas.lines(area, lines);
}
