//! The identifier as a whole, on sentences written for these tests.

use std::sync::LazyLock;

use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::{super::learner::counts_of, *};

const PORTUGUESE: &str = "Não sei onde estão as minhas chaves, mas acho que ficaram em casa da \
    minha mãe. Ela não gosta de sair quando chove, e hoje choveu durante a manhã toda. As crianças \
    ainda não chegaram da escola, e o pão acabou. Amanhã vamos todos juntos ao mercado comprar \
    peixe, feijão e laranjas. Você também quer vir conosco? Então traga um guarda-chuva.";

static FIVE: LazyLock<Identifier> = LazyLock::new(|| uncached(&five(), Mode::Default));

fn five() -> Vec<Model> {
    DEFAULT_CODES.into_iter().filter_map(Model::shipped).collect()
}

fn taught(name: &str, text: &str) -> Model {
    Model::learned(name.parse().unwrap(), vec![counts_of(text)])
}

fn uncached(models: &[Model], mode: Mode) -> Identifier {
    Identifier::new(models, Options { mode, cache: None })
}

fn check(identifier: &Identifier, cases: &[(&str, &str)]) {
    for (text, code) in cases {
        assert_eq!(identifier.identify(text).code(), *code, "{text}");
    }
}

#[test]
fn the_five_are_known_from_a_word_or_a_sentence() {
    check(
        &FIVE,
        &[
            ("thoughtful", "en"),
            ("Streichholzschächtelchen", "de"),
            ("aujourd’hui", "fr"),
            ("ghiaccio", "it"),
            ("¿Dónde está la estación?", "es"),
            ("Ich habe gestern The Sound of Music gesehen", "de"),
        ],
    );
}

#[test]
fn other_languages_and_no_language_are_not_named() {
    let texts = [
        PORTUGUESE,
        "Aquesta tarda anirem amb els nens a la platja",
        "Ik heb vandaag helemaal geen tijd",
        "Dzisiaj nie mam czasu na spacer",
        "Gaur ez daukat denborarik paseatzeko",
        "Привет",
        "中",
        "",
        "42 :D 🙈 https://example.org/the-best-things",
    ];
    check(&FIVE, &texts.map(|text| (text, "und")));
    assert_eq!(FIVE.identify(PORTUGUESE).confidence, 0.0);
}

#[test]
fn a_word_that_two_languages_share_gets_less_confidence() {
    let confidence = |text| FIVE.identify(text).confidence;
    assert!(confidence("casa") < 0.8 && confidence("la casa della nonna") > 0.95);
}

#[test]
fn guards_step_aside_for_a_taught_language_under_any_name() {
    let models = [Model::shipped("es").unwrap(), taught("mine", PORTUGUESE)];
    check(
        &uncached(&models, Mode::Default),
        &[
            ("Hoje a minha mãe não quer vir ao mercado", "mine"),
            ("Hoy mi madre no quiere venir al mercado", "es"),
            ("Dzisiaj nie mam czasu na spacer", "und"),
        ],
    );
}

#[test]
fn a_script_without_spaces_can_be_taught() {
    let models = [
        taught("zh", "今天天气很好，我们去公园散步。他们今天不想去学校。"),
        taught("toy", "bee cab"),
    ];
    check(
        &uncached(&models, Mode::Default),
        &[("我们今天去学校", "zh"), ("cab", "toy"), ("да", "und")],
    );
}

#[test]
fn a_tie_goes_to_the_first_name_and_closest_names_any_letters() {
    let twins = [taught("two", "bee cab"), taught("one", "bee cab")];
    for mode in [Mode::Default, Mode::Classic] {
        check(&uncached(&twins, mode), &[("cab", "one"), ("中文", "und"), ("12", "und")]);
    }
    for mode in [Mode::Closest, Mode::ClassicClosest] {
        check(&uncached(&twins, mode), &[("cab", "one"), ("中文", "one"), ("12", "und")]);
    }
}

#[test]
fn with_no_languages_nothing_is_named() {
    for mode in [Mode::Closest, Mode::ClassicClosest] {
        let identifier = uncached(&[], mode);
        assert_eq!(identifier.explain("the cab").verdict.scores, []);
        assert_eq!(identifier.language("the xyzzy cab"), None);
    }
}

#[test]
fn the_classic_score_is_the_product_of_its_terms() {
    let identifier = uncached(&[taught("toy", "added bee cab dad")], Mode::Classic);
    let Explanation { verdict, words } = identifier.explain("Cab, dad");
    assert!((verdict.scores[0].log_probability.unwrap() + (12.0_f64 * 18.0).ln()).abs() < 1e-9);
    let factors: Vec<_> = words[0].terms[0].iter().map(|term| term.probability).collect();
    assert_eq!((factors, words[1].range.clone()), (vec![0.25, 1.0, 1.0 / 3.0], 5..8));
    assert_eq!(identifier.identify("ebb").scores[0].log_probability, None);
}

#[test]
fn a_cached_table_never_answers_for_other_counts() {
    let folder = tempfile::tempdir().unwrap();
    let options = Options { mode: Mode::Closest, cache: Some(folder.path().into()) };
    for (one, two, code) in [("bee", "cab", "one"), ("cab", "bee", "two"), ("bee", "cab", "one")] {
        let models = [taught("one", one), taught("two", two)];
        check(&Identifier::new(&models, options.clone()), &[("bee", code)]);
    }
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
}

const MIXTURES: &str =
    "((the|Été|que|não|der|di|l’eau|с|a\\.com|[a-zé]{1,20}|\\PC)[ ,]? ?){0,12}(|( a| zq){0,200})";

proptest! {
    #[test]
    fn only_the_words_of_a_text_change_its_verdict(
        text in "((l'eau|the|Größe|été|perché|ΟΔΟΣ|[a-zà-ö]{1,30})[,.]? ){1,9}",
        extra in "[0-9]{1,9}|🙂|👨‍👩‍👧|❤️|https://example\\.org/[a-z/?=-]{0,20}|www\\.[a-z]{2,9}\\.de|[a-z]{1,9}@example\\.com",
    ) {
        let forms = [
            text.to_uppercase(),
            text.nfd().collect(),
            text.replace('\'', "’"),
            text.replace('\'', "ʼ"),
            text.replace(' ', &format!(" {extra} ")),
        ];
        for form in forms {
            prop_assert_eq!(FIVE.identify(&form), FIVE.identify(&text), "{}", form);
        }
    }

    #[test]
    fn every_way_of_asking_gives_one_answer(texts in prop::collection::vec(MIXTURES, 0..4)) {
        let mut named = Vec::new();
        let lines = String::from_iter(texts.iter().map(|text| format!("{text}\n")));
        FIVE.for_each_line(&lines, |language| named.push(language));
        prop_assert_eq!(named.len(), texts.len());
        for (text, language) in texts.iter().zip(named) {
            let Explanation { verdict, words } = FIVE.explain(text);
            prop_assert_eq!(language, verdict.language.as_ref());
            prop_assert_eq!(language, FIVE.language(text));
            for (index, score) in verdict.scores.iter().enumerate() {
                let sum: f64 = words.iter().filter_map(|word| word.scores[index]).sum();
                prop_assert!((sum - score.log_probability.unwrap()).abs() < 1e-6);
            }
        }
    }
}
