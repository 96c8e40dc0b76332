//! The identifier as a whole, on sentences written for these tests.

use std::sync::LazyLock;

use proptest::prelude::*;
use unicode_normalization::UnicodeNormalization;

use super::*;
use crate::{Shipped, counter::counts_of};

const PORTUGUESE: &str = "Não sei onde estão as minhas chaves, mas acho que ficaram em casa da \
    minha mãe. Ela não gosta de sair quando chove, e hoje choveu durante a manhã toda. As crianças \
    ainda não chegaram da escola, e o pão acabou. Amanhã vamos todos juntos ao mercado comprar \
    peixe, feijão e laranjas. Você também quer vir conosco? Então traga um guarda-chuva.";

static WORLD: LazyLock<Identifier> = LazyLock::new(Identifier::shipped);

fn models(codes: &str) -> Vec<Model> {
    codes.split_whitespace().map(|code| Model::shipped(code).unwrap()).collect()
}

fn taught(name: &str, text: &str) -> Model {
    Model::learned(name, vec![counts_of(text)])
}

fn five_and(others: &[Model]) -> Identifier {
    Identifier::new(&[others, &models("de en es fr it")].concat(), Scope::Favoured)
}

#[track_caller]
fn check(identifier: &Identifier, cases: &[(&str, &str)]) {
    let wrong = cases.iter().map(|&(text, code)| (text, code, identifier.guess(text).code()));
    assert_eq!(Vec::from_iter(wrong.filter(|(_, wanted, got)| wanted != got)), []);
}

#[test]
fn the_five_are_known_from_a_word_or_a_sentence() {
    check(
        &WORLD,
        &[
            ("hello", "en"),
            ("hi", "en"),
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
fn any_shipped_language_is_named() {
    check(
        &WORLD,
        &[
            (PORTUGUESE, "pt"),
            ("Gaur ez daukat denborarik paseatzeko", "eu"),
            ("Eg veit ikkje kva ho heiter", "nn"),
            ("Ngiyabonga kakhulu ngosizo lwakho", "zu"),
            ("Добар дан, хвала вам пуно на помоћи", "sh"),
            ("Dobar dan, hvala vam puno na pomoći", "sh"),
            ("今日はいい天気ですね", "ja"),
            ("這是一個中文句子", "zh"),
            ("สวัสดีครับ", "th"),
            ("감사합니다", "ko"),
            ("똠", "ko"),
            ("龘", "zh"),
            ("무채와 양념장을 넣고 무친다", "ko"),
            ("کوئی آئے گا", "ur"),
        ],
    );
}

#[test]
fn other_languages_and_no_language_are_not_named() {
    let texts = [
        "Onte á noite fomos cos nenos ata a praia, pero non había ninguén",
        "Illum it-temp huwa sabiħ ħafna u se mmorru l-baħar",
        "म आज बिहान बजार गएको थिएँ र तरकारी किनेर ल्याएँ",
        "ሰላም እንዴት ነህ",
        "sdlkfj qwpoeiru zxmcnvb lkjhsdf",
        "",
        "42 :D 🙈 https://example.org/the-best-things @the_garden_shop",
    ];
    check(&WORLD, &texts.map(|text| (text, "und")));
    assert_eq!(WORLD.identify(texts[0]).confidence, 0.0);
}

#[test]
fn a_language_left_out_is_not_taken_for_its_neighbour() {
    check(
        &Identifier::new(&models("en es ru"), Mode::Default),
        &[
            (PORTUGUESE, "und"),
            ("Өнөөдөр цаг агаар маш сайхан байна", "und"),
            ("Добры дзень, я хацеў бы даведацца пра сваю замову", "und"),
            ("Я хацеў бы даведацца пра сваю замову", "und"),
            ("Сегодня мы пойдём гулять в парк", "ru"),
            ("中", "und"),
        ],
    );
}

#[test]
fn a_name_in_another_script_does_not_outweigh_its_sentence() {
    check(
        &WORLD,
        &[
            ("Как установить Visual Studio Code?", "ru"),
            ("Apple Watch Ultra Black Edition を購入しました", "ja"),
            ("ვიყიდე Samsung Galaxy Watch", "ka"),
            ("The word спасибо means thank you in Russian", "en"),
            ("α particle emission spectrum", "en"),
            ("Set Δt to 5 μs", "en"),
            ("α and β", "en"),
            ("η γάτα και ο σκύλος", "el"),
        ],
    );
}

#[test]
fn a_greeting_does_not_decide_a_longer_message() {
    let greeting = "Hello everyone, thank you for your message!";
    let chinese = "我们今天下午在办公室开会讨论明年的计划，请大家准时参加并带上相关的文件和资料。";
    for (message, code) in [(PORTUGUESE, "pt"), (chinese, "zh")] {
        for times in [1, 2, 40] {
            let text = format!("{} {}", greeting.repeat(times), message.repeat(times));
            assert_eq!(WORLD.language(&text), Some(code), "{times} times");
        }
    }
}

#[test]
fn english_around_a_message_does_not_decide_it() {
    let log = "The server could not be started because the port is already in use by another \
        program. Please close that program or choose a different port, and then try again. ";
    for times in [1, 9] {
        let below = |message: &str| format!("{message}\n\n{}", log.repeat(times));
        check(
            &WORLD,
            &[
                (&below("Hi team,\n\nMein Drucker druckt seit gestern nicht mehr."), "de"),
                (&below("プリンターが動きません。"), "ja"),
                (&below("Sehr geehrte Damen und Herren,"), "en"),
                (&below("Hola a todos!"), "en"),
            ],
        );
    }
    check(
        &WORLD,
        &[
            ("Good morning, hope you are well. Ngicela usizo ngekhompyutha yami entsha", "zu"),
            ("The photograph was taken by Juan Carlos García Hernández", "en"),
        ],
    );
}

#[test]
fn an_aside_is_not_explained() {
    let text = "Ngicela usizo `the code`\n> Can we help?";
    let words = WORLD.explain(text).unwrap().words;
    let words = Vec::from_iter(words.iter().map(|word| &text[word.range.clone()]));
    assert_eq!(words, ["Ngicela", "usizo"]);
}

#[test]
fn a_language_is_named_with_its_script() {
    for (text, code, script) in [
        ("mera order abhi tak nahi aaya please check karo", "hi", "Latn"),
        ("मेरा सामान अभी तक नहीं आया", "hi", "Deva"),
        ("pochemu tak dolgo net otveta", "ru", "Latn"),
        ("ana mesh fahem enta 3ayez eh", "ar", "Latn"),
        ("den mporw na mpw ston logariasmo mou", "el", "Latn"),
        ("sumimasen, eki wa doko desu ka", "ja", "Latn"),
        ("Hom nay troi dep qua", "vi", "Latn"),
        ("関係者以外立入禁止", "ja", "Jpan"),
        ("請輸入密碼", "zh", "Hant"),
        ("请输入密码", "zh", "Hans"),
        ("รุ่นA10ราคาเท่าไหร่", "th", "Thai"),
        ("ሰላም እንዴት ነህ", "und", "Ethi"),
    ] {
        let guess = WORLD.guess(text);
        assert_eq!((guess.code(), guess.script), (code, Some(script)), "{text}");
    }
    assert_eq!(WORLD.guess("42").script, None);
}

#[test]
fn english_that_is_left_out_is_not_taken_for_hindi() {
    let identifier = Identifier::new(&models("de hi"), Scope::Only);
    check(&identifier, &[("thank you", "und"), ("aap kab aaoge bhai", "hi")]);
}

#[test]
fn a_much_written_language_starts_ahead_of_a_rare_one() {
    let handicap = |code: &str| {
        let Scorer::Smoothed(contest, _) = &WORLD.scorer else { unreachable!() };
        let is_own = |it: &&Candidate| it.language.is_some_and(|it| *WORLD.names[it] == *code);
        contest.candidates.iter().filter(is_own).filter_map(|it| it.handicap).min()
    };
    assert!(["en", "pt", "sv", "la"].map(handicap).is_sorted_by(|a, b| a < b));
}

#[test]
fn a_short_mixture_needs_no_punctuation() {
    let spans = WORLD.spans("see you tomorrow nos vemos mañana");
    assert_eq!(Vec::from_iter(spans.iter().map(|it| (it.start, it.end))), [(0, 16), (17, 34)]);
}

#[test]
fn a_word_that_two_languages_share_gets_less_confidence() {
    let confidence = |text| WORLD.identify(text).confidence;
    assert!(confidence("casa") < 0.8 && confidence("la casa della nonna") > 0.95);
}

#[test]
fn scores_are_of_the_languages_in_use_and_the_one_named() {
    let scored = |identifier: &Identifier| {
        Vec::from_iter(identifier.identify(PORTUGUESE).scores.into_iter().map(|it| it.language))
    };
    assert_eq!(scored(&WORLD).join(" "), "de en es fr it pt");
    assert_eq!(scored(&Identifier::new(&[], Scope::All)).len(), shipped().len());
}

#[test]
fn a_taught_language_wins_over_its_twin_unless_that_is_in_use() {
    let mine = taught("mine", PORTUGUESE);
    let text = "O governo anunciou ontem novas medidas para a saúde";
    let cases = [(text, "mine"), ("Hoy mi madre no quiere venir", "es"), ("Nie mam czasu", "pl")];
    check(&five_and(std::slice::from_ref(&mine)), &cases);
    check(&five_and(&[mine.clone(), Model::shipped("pt").unwrap()]), &[(text, "pt")]);
    let narrowed = Identifier::new(&[mine.clone(), Model::shipped("es").unwrap()], Mode::Default);
    check(&narrowed, &[cases[0], cases[1], ("Dzisiaj nie mam czasu na spacer", "und")]);
    assert!(!mine.has_too_little_text());
}

#[test]
fn a_lesson_under_a_shipped_code_adds_to_that_language() {
    let polish = taught("pl", "tlhIngan Hol Dajatlh nuqneH Qapla");
    assert!(!polish.has_too_little_text());
    check(&five_and(&[polish]), &[("nuqneH", "pl"), ("Dzisiaj nie mam czasu na spacer", "pl")]);
}

#[test]
fn a_lesson_in_latin_letters_leaves_the_language_its_own_script() {
    let hinglish = taught("hinglish", &"mujhe nahi pata ki tum kya kar rahe ho ".repeat(9));
    check(&five_and(&[hinglish]), &[("aap kab aaoge bhai", "hinglish"), ("आप कब आएंगे भाई", "hi")]);
}

#[test]
fn a_lesson_on_top_makes_its_words_known_and_drowns_nothing() {
    let english = Shipped::find("en").unwrap();
    let extended = Model::extended(english, counts_of("a"), vec![counts_of("szczebrzeszyn")]);
    check(&five_and(&[extended]), &[("Szczebrzeszyn", "en"), ("thank you all so very much", "en")]);
}

#[test]
fn a_small_lesson_claims_only_texts_of_its_own_words() {
    let identifier = five_and(&[taught("toy", "added bee cab dad")]);
    let own = "dad added cab, bee added dad, cab added bee";
    check(&identifier, &[(own, "toy"), ("my dad called a cab for us this morning", "en")]);
}

#[test]
fn a_script_that_does_not_ship_can_be_taught() {
    let identifier = five_and(&[taught("am", "ሰላም እንዴት ነህ ደህና ነኝ"), taught("toy", "bee cab")]);
    check(
        &identifier,
        &[("ሰላም ነህ", "am"), ("ሰላም ነህ Facebook", "am"), ("cab", "toy"), ("ᏣᎳᎩ", "und")],
    );
}

#[test]
fn a_tie_goes_to_the_first_name_and_closest_names_any_letters() {
    let twins = [taught("two", "bee cab"), taught("one", "bee cab")];
    for mode in [Mode::Default, Mode::Classic] {
        check(&Identifier::new(&twins, mode), &[("cab", "one"), ("中文", "und"), ("12", "und")]);
    }
    for mode in [Mode::Closest, Mode::ClassicClosest] {
        check(&Identifier::new(&twins, mode), &[("cab", "one"), ("中文", "one"), ("12", "und")]);
    }
    check(&Identifier::new(&models("fr"), Mode::Closest), &[("ሰላም", "fr"), ("12", "und")]);
}

#[test]
fn with_no_languages_nothing_is_named() {
    for mode in [Mode::Default, Mode::Closest, Mode::ClassicClosest] {
        let identifier = Identifier::new(&[], mode);
        assert_eq!(identifier.explain("the cab").unwrap().verdict.scores, []);
        assert_eq!(identifier.language("the xyzzy cab"), None);
        assert!(identifier.spans("the cab").iter().all(|span| span.language.is_none()));
    }
}

#[test]
fn the_classic_score_is_the_product_of_its_terms() {
    let identifier = Identifier::new(&[taught("toy", "added bee cab dad")], Mode::Classic);
    let Explanation { verdict, words } = identifier.explain("Cab, dad").unwrap();
    assert!((verdict.scores[0].log_probability.unwrap() + (12.0_f64 * 18.0).ln()).abs() < 1e-9);
    let factors: Vec<_> = words[0].terms[0].iter().map(|term| term.probability).collect();
    assert_eq!((factors, words[1].range.clone()), (vec![0.25, 1.0, 1.0 / 3.0], 5..8));
    assert_eq!(identifier.identify("ebb").scores[0].log_probability, None);
}

#[test]
fn a_mixed_text_is_cut_where_its_language_changes() {
    let text = "I am sorry that I am late. Ce n’est pas grave, mon ami! <b>Спасибо</b> ሰላም ነህ";
    let spans = WORLD.spans(text);
    let spans = spans.iter().map(|it| (it.language.as_deref(), &text[it.start..it.end]));
    let wanted = [
        (Some("en"), "I am sorry that I am late"),
        (Some("fr"), "Ce n’est pas grave, mon ami"),
        (Some("ru"), "Спасибо"),
        (None, "ሰላም ነህ"),
    ];
    assert_eq!(Vec::from_iter(spans), wanted);
}

#[test]
fn verdicts_and_spans_carry_a_name_for_people() {
    let identifier = five_and(&[taught("toy", "zxqv qxzv")]);
    let names = ["Hvala vam puno", "zxqv", "42"].map(|text| identifier.identify(text).name);
    assert_eq!(names, [Some("Serbo-Croatian".into()), Some("toy".into()), None]);
    assert_eq!(identifier.spans("guten Morgen")[0].name.as_deref(), Some("German"));
}

#[test]
fn only_so_much_is_explained() {
    let text = "a ".repeat(Identifier::MAX_EXPLAINED_BYTES / 2);
    assert!(WORLD.explain(&text).is_ok());
    assert_eq!(WORLD.explain(&(text + "a")), Err(TooLongToExplain));
}

#[test]
fn the_most_that_a_piece_can_gain_overflows_nothing() {
    for unit in ["a ", "中", "中 ", "ﷺ", "ﷺ ", "я ", "я a ", "x", "㍿ "] {
        for times in [200, 319, 320, 5000] {
            assert!(WORLD.identify(&unit.repeat(times)).confidence <= 1.0, "{unit}");
        }
    }
}

const MIXTURES: &str = "((the|Été|que|não|der|di|l’eau|с|да|a\\.com|[a-zé]{1,20}|\\PC)[ ,]? ?){0,12}(|( a| zq){0,300})";

proptest! {
    #[test]
    fn only_the_words_of_a_text_change_its_scores(
        text in "((l'eau|the|Größe|été|perché|ΟΔΟΣ|[a-zà-ö]{1,30})[,.]? ){1,9}",
        extra in "[0-9]{1,9}|🙂|👨‍👩‍👧|❤️|https://example\\.org/[a-z/?=-]{0,20}|www\\.[a-z]{2,9}\\.de|[a-z]{1,9}@example\\.com|<br/>|#[a-z]{3}",
    ) {
        let forms = [
            text.to_uppercase(),
            text.nfd().collect(),
            text.replace('\'', "’"),
            text.replace('\'', "ʼ"),
            text.replace(' ', &format!(" {extra} ")),
        ];
        let scores = |text| WORLD.identify_among_all(text).scores.into_iter().map(|it| it.log_probability);
        for form in &forms {
            prop_assert!(scores(form).eq(scores(&text)), "{form}");
        }
    }

    #[test]
    fn every_way_of_asking_gives_one_answer(texts in prop::collection::vec(MIXTURES, 0..40)) {
        let mut guesses = Vec::new();
        WORLD.for_each(texts.iter().map(String::as_str), |guess| guesses.push(guess));
        let lines = String::from_iter(texts.iter().map(|it| format!("{it}\n")));
        let mut named = vec![];
        WORLD.for_each_line(&lines, |language| named.push(language));
        prop_assert_eq!(named, Vec::from_iter(guesses.iter().map(|guess| guess.language)));
        prop_assert_eq!(guesses.len(), texts.len());
        for (text, guess) in texts.iter().zip(guesses) {
            let Explanation { verdict, words } = WORLD.explain(text).unwrap();
            prop_assert_eq!(guess, verdict.guess());
            for (index, score) in verdict.scores.iter().enumerate() {
                let sum: f64 = words.iter().filter_map(|word| word.scores[index]).sum();
                prop_assert!((sum - score.log_probability.unwrap()).abs() < 1e-6);
            }
        }
    }

    #[test]
    fn a_few_words_are_named_as_if_all_were_read(text in "((the|que|não|да|[a-zé]{1,9}) ){1,4}") {
        let Scorer::Smoothed(contest, _) = &WORLD.scorer else { unreachable!() };
        prop_assert_eq!(WORLD.outcome(&text).language, contest.judge(&contest.totals(&text, Selection::ALL)).language);
    }
}
