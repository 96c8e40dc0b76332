//! Checks each style of picture, its limits and its escaping.

use super::{Style, TooLarge, draw, layout::Layout, view, wrap};
use crate::twenty::{Outline, formats::read_tree};

const SMALL: &str = "Q:Can it fly?\nQ:Is it a bird?\nA:owl\nA:bat\nA:elk";

fn tree(qa_line: &str) -> (Outline, Vec<u32>) {
    let outline = read_tree(qa_line, None).unwrap();
    let ids = (10..).take(outline.entries().len()).collect();
    (outline, ids)
}

fn picture(qa_line: &str, style: Style, depth: Option<usize>) -> Result<String, TooLarge> {
    let (outline, ids) = tree(qa_line);
    draw(&outline, &ids, style, depth)
}

fn full(depth: usize) -> String {
    (0..depth).fold("A:thing\n".into(), |branch, _| format!("Q:Is it?\n{branch}{branch}"))
}

#[test]
fn a_small_tree_is_drawn_whole() {
    let wanted = "\
Can it fly? [10]
├─ yes: Is it a bird? [11]
│  ├─ yes: owl [12]
│  └─ no: bat [13]
└─ no: elk [14]
";
    assert_eq!(picture(SMALL, Style::Text, None).unwrap(), wanted);
}

#[test]
fn a_cut_shows_its_id_and_what_it_hides() {
    for style in Style::ALL {
        let cut = picture(SMALL, style, Some(1)).unwrap();
        assert!(cut.contains("[11] … 2 things") && cut.contains("elk") && !cut.contains("owl"));
    }
    assert_eq!(picture(SMALL, Style::Text, Some(0)).unwrap(), "Can it fly? [10] … 3 things\n");
}

#[test]
fn branches_hang_from_their_own_question() {
    let mermaid = picture(SMALL, Style::Mermaid, None).unwrap();
    assert!(mermaid.contains("n11 -->|no| n13") && mermaid.contains("n10 -->|no| n14"));
    let dot = picture(SMALL, Style::Dot, None).unwrap();
    assert!(dot.contains("n11 -> n12 [label=yes") && dot.contains("n10 -> n14 [label=no"));
}

#[test]
fn a_large_tree_is_cut_to_stay_readable_and_refused_past_the_limits() {
    let chain = "Q:Is it?\nA:this\n".repeat(100_000) + "A:that";
    for (file, lines, advice) in [(full(15), 63, "depth of 14 "), (chain, 41, "depth of 200 ")] {
        assert_eq!(picture(&file, Style::Text, None).unwrap().lines().count(), lines);
        let refusal = picture(&file, Style::Svg, Some(usize::MAX)).unwrap_err();
        assert!(refusal.to_string().contains(advice), "{refusal}");
    }
    assert!(picture(SMALL, Style::Svg, Some(usize::MAX)).is_ok());
}

#[test]
fn text_stays_text() {
    for (style, wanted) in [
        (Style::Text, r#"<b>&"\N`#"#),
        (Style::Dot, r#""<b>&amp;\"\\N`#\n""#),
        (Style::Mermaid, "\"#60;b#62;#38;#34;#92;N#96;#35; [10]\""),
        (Style::Svg, r#">&lt;b&gt;&amp;"\N`#<"#),
    ] {
        let drawn = picture(r#"A:<b>&"\N`#"#, style, None).unwrap();
        assert!(drawn.contains(wanted), "{drawn}");
    }
}

#[test]
fn a_chart_keeps_within_what_mermaid_draws() {
    let refusal =
        |file: &str, depth| picture(file, Style::Mermaid, Some(depth)).unwrap_err().fitting_depth;
    assert_eq!(refusal(&full(9), 8), 7);
    let wordy = full(6).replace("thing", &"%".repeat(999));
    assert_eq!(refusal(&wordy, 6), 5);
    assert_eq!(picture(&wordy, Style::Mermaid, None).unwrap().matches("-->").count(), 62);
    let chart = picture("A:go direction LR now", Style::Mermaid, None).unwrap();
    assert!(chart.contains("go direction#32;LR now"), "{chart}");
}

#[test]
fn an_image_holds_a_long_text_whole() {
    let long = "very ".repeat(500) + "long";
    let image = picture(&format!("A:{long}"), Style::Svg, None).unwrap();
    assert!(image.contains(&format!("<title>{long}</title>")));
}

#[test]
fn lines_break_at_spaces_or_else_anywhere() {
    assert_eq!(wrap::wrap("one and one", 60), ["one and", "one"]);
    assert_eq!(wrap::wrap("猫猫猫猫猫", 45), ["猫猫猫", "猫猫"]);
}

#[test]
fn no_boxes_overlap() {
    let tall = "tall ".repeat(40);
    let (outline, ids) = tree(&format!("Q:a\nQ:{tall}\nA:b\nA:c\nQ:{tall}\nA:{tall}\n{}", full(2)));
    let Layout { cards, width_px, height_px } =
        Layout::new(&view::visible(&outline, &ids, None, view::MAX_NODES).unwrap());
    for (index, one) in cards.iter().enumerate() {
        assert!(one.right() < width_px && one.top() + one.height < height_px);
        for other in &cards[..index] {
            let beside = one.right() < other.left || other.right() < one.left;
            assert!(beside || 2 * one.middle.abs_diff(other.middle) > one.height + other.height);
        }
    }
}
