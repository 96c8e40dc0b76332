//! A round on the screen: the dialog or the lesson form, the replies so far, and the suspects.

use parlor_core::twenty::{Candidate, Choice, MAX_TURNS, Mode, Prompt, Step, Winner};
use ratatui::{
    layout::{Constraint::*, Layout, Rect},
    style::Stylize,
    text::Line,
};

use super::{replies, round::Round, walk};
use crate::{
    app::Input,
    paint::{Canvas, bar, centred, padded, theme, wrap},
    widgets::{Buttons, form_row},
};

/// Rows for words in the dialog. Only a long text changes it, so the buttons stay under the mouse.
const SPEECH_ROWS: usize = 4;
/// At this height the panels hold twenty turns and twenty suspects, and more goes to the words.
const ROOMY: u16 = 32;
const FORM_ROWS: u16 = 2;
const FORM_COLUMNS: u16 = 66;
/// The frame, the row of turns and the buttons.
const FIXED_ROWS: u16 = 3 + Buttons::HEIGHT;
const LEAST_PANEL_ROWS: u16 = 4;

pub(super) fn draw(round: &mut Round, canvas: &mut Canvas, area: Rect) {
    let columns = if round.step.mode == Mode::Forgiving { 160 } else { 110 };
    let area = centred(area, columns, 38);
    let is_lesson =
        round.step.prompt.is_some() && (round.buttons().is_empty() || round.step.thing().is_some());
    let form_rows = if is_lesson { FORM_ROWS } else { 0 };
    let speech = speech(&round.step, area.width.min(110) - 8);
    let speech_rows = SPEECH_ROWS + area.height.saturating_sub(ROOMY) as usize;
    let wanted =
        (speech.len() + 1).clamp(speech_rows, area.height.into()) as u16 + form_rows + FIXED_ROWS;
    let height = if wanted + LEAST_PANEL_ROWS > area.height { area.height } else { wanted };
    let [dialog, below] = area.layout(&Layout::vertical([Length(height), Fill(1)]));

    let (title, turn) = heading(&round.step, is_lesson);
    let inside = canvas.focused_panel(dialog, &title);
    let rows = [Length(u16::from(!is_lesson)), Fill(1), Length(form_rows), Length(Buttons::HEIGHT)];
    let [turns, words, form, buttons] = inside.layout(&Layout::vertical(rows));
    if let Some(turn) = turn {
        let spent = MAX_TURNS.min(turn as usize);
        let pips =
            ["● ".repeat(spent).fg(theme::VIOLET), "· ".repeat(MAX_TURNS - spent).fg(theme::MUTED)];
        canvas.line(turns, Line::from_iter(pips).centered());
    }
    draw_speech(canvas, words, speech, &mut round.scroll);
    if is_lesson {
        draw_form(round, canvas, form, buttons);
    }
    let row = round.buttons();
    round.focus.draw(canvas, buttons, &row);
    if !below.is_empty() {
        draw_panels(round, canvas, below);
    }
}

fn heading(step: &Step, is_lesson: bool) -> (String, Option<u32>) {
    match (&step.prompt, &step.result) {
        (_, Some(result)) => {
            let title = if result.winner == Winner::Parlor { "I win" } else { "You win" };
            (title.into(), Some(result.turns))
        }
        (Some(Prompt::Question { turn, .. }), _) if !is_lesson => {
            (format!("Question {turn}"), Some(*turn))
        }
        (Some(Prompt::Guess { turn, .. }), _) => (format!("Turn {turn}: a guess"), Some(*turn)),
        _ => ("Teach me".into(), None),
    }
}

fn speech(step: &Step, width: u16) -> Vec<Line<'static>> {
    let remarks = step.remarks.iter().flat_map(|remark| wrap(remark, width));
    let prompt = wrap(step.prompt.as_ref().unwrap_or(&Prompt::again()).text(), width);
    let opening = if step.replies.is_empty() { wrap(&step.opening, width) } else { Vec::new() };
    let remarks = opening.into_iter().chain(remarks).map(|line| line.fg(theme::LIT));
    let lines = remarks.chain(prompt.into_iter().map(Line::bold));
    lines.map(Line::centered).collect()
}

fn draw_speech(canvas: &mut Canvas, area: Rect, lines: Vec<Line>, scroll: &mut usize) {
    let hidden = lines.len().saturating_sub(area.height.into());
    *scroll = hidden.min(*scroll);
    let top = area.y + usize::from(area.height).saturating_sub(lines.len()).div_ceil(2) as u16;
    let mut shown = Vec::from_iter(lines.into_iter().skip(*scroll).take(area.height.into()));
    if let Some(last) = shown.last_mut().filter(|_| *scroll < hidden) {
        *last = theme::aside("… page down for more").centered();
    }
    canvas.lines(Rect { y: top, ..area }, shown);
}

fn draw_form(round: &Round, canvas: &mut Canvas, area: Rect, foot: Rect) {
    let prompt = round.step.prompt.as_ref();
    let is_naming = round.is_naming();
    let question = round.last_typed().filter(|_| matches!(prompt, Some(Prompt::NewAnswer { .. })));
    let fields = [
        ("It was", round.step.thing(), is_naming),
        ("Question", question, matches!(prompt, Some(Prompt::NewQuestion { .. }))),
    ];
    for (row, (label, value, has_focus)) in
        centred(area, FORM_COLUMNS, FORM_ROWS).rows().zip(fields)
    {
        let text = form_row(canvas, row, label, has_focus);
        if has_focus {
            round.field.draw(canvas, text, if is_naming { "its name" } else { "Can it…? Is it…?" });
        } else {
            canvas.line(text, value.map_or(theme::aside("…"), |value| value.as_str().into()));
        }
    }
    if is_naming {
        draw_offers(round, canvas, centred(foot, FORM_COLUMNS, foot.height));
    }
}

/// What the player can do instead of typing a whole name.
fn draw_offers(round: &Round, canvas: &mut Canvas, area: Rect) {
    let [_, second, third] = area.layout(&Layout::vertical([Length(1); 3]));
    if round.suggestions.is_empty() {
        canvas.line(second, theme::aside("Leave it empty to keep your secret.").centered());
    } else {
        let things = form_row(canvas, second, "I know", false);
        round.suggestions.draw(canvas, things);
    }
    if round.takes(&Choice::GoOn) {
        let offer = vec!["Or press ".into(), theme::key("Ctrl-G"), ", and I go on asking.".into()];
        canvas.line(third, Line::from(offer).centered());
        canvas.hotspot(third, Input::Ctrl('g'));
    }
}

fn draw_panels(round: &Round, canvas: &mut Canvas, area: Rect) {
    let has_suspects = round.step.mode == Mode::Forgiving;
    let (area, for_walk) = if has_suspects { (area, None) } else { walk::make_room(area) };
    if let Some((area, excerpt)) = for_walk.zip(round.walk.as_ref()) {
        walk::draw(canvas, area, excerpt);
    }
    let suspects_columns = if has_suspects { area.width * 2 / 5 } else { 0 };
    let [so_far, suspects] = area.layout(&Layout::horizontal([Fill(1), Length(suspects_columns)]));
    let so_far = canvas.panel(so_far, "So far");
    replies::draw(canvas, so_far, &round.step.so_far);
    if has_suspects {
        let is_known = round.step.thing().is_some() || round.step.result.is_some();
        let inside = canvas.panel(suspects, if is_known { "I suspected" } else { "I suspect" });
        let name_columns = (inside.width / 2).min(22);
        let line = |Candidate { thing, belief }: &Candidate| {
            // By its root, or the early leaders among hundreds would have no bar at all.
            let [filled, track] =
                bar(belief.sqrt().into(), inside.width - name_columns - 5, theme::VIOLET);
            let percent =
                if *belief < 0.005 { "<1".into() } else { format!("{:.0}", belief * 100.0) };
            Line::from_iter([
                (padded(thing, name_columns - 1) + " ").into(),
                filled,
                track,
                format!("{percent:>4}%").fg(theme::MUTED),
            ])
        };
        canvas.lines(inside, round.step.candidates.iter().map(line));
    }
}
