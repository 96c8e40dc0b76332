//! The languages that come with parlor: their codes, their names and their word lists.

use std::fmt;

use crate::{Counts, WordCounter, gram::Gram, letters, word_list};

/// The codes of the languages in use until someone adds or forgets one.
pub const DEFAULT_CODES: [&str; 5] = ["de", "en", "es", "fr", "it"];

/// Where the shipped word lists come from, and their licences.
pub const CREDIT: &str = include_str!("../data/NOTICE");

/// A shipped language's counts are those of an imagined text of this many words. Words that would
/// not come even once in it are left out.
pub(crate) const COUNTED_WORDS: f64 = 300_000.0;

/// A language that comes with parlor.
#[derive(serde::Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Shipped {
    /// Its BCP 47 code, such as `fr`.
    #[serde(rename = "language")]
    pub code: &'static str,
    /// Its name in English.
    pub name: &'static str,
    #[serde(skip)]
    other_names: &'static str,
    /// One word list for each of its scripts.
    #[serde(skip)]
    word_lists: &'static [&'static [u8]],
}

macro_rules! languages {
    ($($code:literal $(+ $second:literal)?: $name:literal $other_names:literal,)*) => {
        [$(Shipped {
            code: $code,
            name: $name,
            other_names: $other_names,
            word_lists: &[
                include_bytes!(concat!("../data/", $code, ".br")),
                $(include_bytes!(concat!("../data/", $second, ".br")))?
            ],
        }),*]
    };
}

static LANGUAGES: [Shipped; 73] = languages! {
    "af": "Afrikaans" "afr",
    "ar": "Arabic" "ara,arb",
    "az": "Azerbaijani" "aze,azj,Azeri",
    "be": "Belarusian" "bel",
    "bg": "Bulgarian" "bul",
    "bn": "Bengali" "ben,Bangla",
    "ca": "Catalan" "cat",
    "cs": "Czech" "ces,cze",
    "cy": "Welsh" "cym,wel",
    "da": "Danish" "dan",
    "de": "German" "deu,ger",
    "el": "Greek" "ell,gre",
    "en": "English" "eng,American English,British English",
    "eo": "Esperanto" "epo",
    "es": "Spanish" "spa",
    "et": "Estonian" "est,ekk",
    "eu": "Basque" "eus,baq",
    "fa": "Persian" "fas,per,pes,Farsi",
    "fi": "Finnish" "fin",
    "fil": "Filipino" "tl,tgl,Tagalog",
    "fr": "French" "fra,fre",
    "ga": "Irish" "gle",
    "gu": "Gujarati" "guj",
    "he": "Hebrew" "heb,iw",
    "hi": "Hindi" "hin",
    "hu": "Hungarian" "hun",
    "hy": "Armenian" "hye,arm",
    "id": "Indonesian" "ind",
    "is": "Icelandic" "isl,ice",
    "it": "Italian" "ita",
    "ja": "Japanese" "jpn",
    "ka": "Georgian" "kat,geo",
    "kk": "Kazakh" "kaz",
    "ko": "Korean" "kor",
    "la": "Latin" "lat",
    "lg": "Ganda" "lug,Luganda",
    "lt": "Lithuanian" "lit",
    "lv": "Latvian" "lav,lvs",
    "mi": "Maori" "mri,mao,Māori",
    "mk": "Macedonian" "mkd,mac",
    "mn": "Mongolian" "mon,khk",
    "mr": "Marathi" "mar",
    "ms": "Malay" "msa,may,zsm,zlm",
    "nb": "Norwegian" "no,nob,nor,Bokmål,Bokmal,Norwegian Bokmål,Norwegian Bokmal",
    "nl": "Dutch" "nld,dut",
    "nn": "Nynorsk" "nno,Norwegian Nynorsk",
    "pa": "Punjabi" "pan,Panjabi",
    "pl": "Polish" "pol",
    "pt": "Portuguese" "por,Brazilian Portuguese,European Portuguese",
    "ro": "Romanian" "ron,rum",
    "ru": "Russian" "rus",
    "sh" + "sh-Cyrl": "Serbo-Croatian" "hbs,bs,bos,Bosnian,hr,hrv,Croatian,sr,srp,Serbian",
    "sk": "Slovak" "slk,slo",
    "sl": "Slovenian" "slv,Slovene",
    "sn": "Shona" "sna",
    "so": "Somali" "som",
    "sq": "Albanian" "sqi,alb,als",
    "st": "Sotho" "sot,Sesotho",
    "sv": "Swedish" "swe",
    "sw": "Swahili" "swa,swh",
    "ta": "Tamil" "tam",
    "te": "Telugu" "tel",
    "th": "Thai" "tha",
    "tn": "Tswana" "tsn,Setswana",
    "tr": "Turkish" "tur",
    "ts": "Tsonga" "tso",
    "uk": "Ukrainian" "ukr",
    "ur": "Urdu" "urd",
    "vi": "Vietnamese" "vie",
    "xh": "Xhosa" "xho",
    "yo": "Yoruba" "yor",
    "zh" + "zh-Hant": "Chinese" "zho,chi,cmn,Mandarin,Mandarin Chinese,Simplified Chinese,Traditional Chinese",
    "zu": "Zulu" "zul",
};

/// Every shipped language, in the order of their codes.
pub fn shipped() -> &'static [Shipped] {
    &LANGUAGES
}

/// What people call the language that an identifier reports as `language`: "German" for `de`. A
/// taught language is called by the name that it was taught under.
pub fn display_name(language: &str) -> &str {
    Shipped::find(language).map_or(language, |shipped| shipped.name)
}

impl Shipped {
    /// The shipped language with exactly this code.
    pub fn find(code: &str) -> Option<&'static Self> {
        LANGUAGES
            .binary_search_by_key(&code, |language| language.code)
            .ok()
            .map(|at| &LANGUAGES[at])
    }

    /// The shipped language of which `name` is an ISO 639 code or a whole English name, in any
    /// letter case. "Low German" is not German.
    pub fn called(name: &str) -> Option<&'static Self> {
        let name = name.to_lowercase();
        LANGUAGES.iter().find(|it| it.names().any(|own| own.to_lowercase() == name))
    }

    /// As [`called`](Self::called), but also by a BCP 47 tag with a script or a region, such as
    /// `pt-BR` or `zh_Hant`.
    pub fn named(name: &str) -> Option<&'static Self> {
        let of_tag = || {
            let mut subtags = name.split(['-', '_']);
            let code = subtags.next().filter(|code| code.len() <= 3)?;
            subtags.all(|it| (2..=4).contains(&it.len())).then(|| Self::called(code))?
        };
        Self::called(name).or_else(of_tag)
    }

    fn names(&self) -> impl Iterator<Item = &'static str> {
        [self.code, self.name].into_iter().chain(self.other_names.split(','))
    }

    /// Its counts, which take some tens of milliseconds to make.
    pub fn counts(&self) -> Counts {
        let mut counter = WordCounter::default();
        self.for_each_counted(|word, times| counter.count(word, times));
        counter.finish().expect("every list has common words")
    }

    /// The grams of its counts, unsorted and with repeats, which is quicker than making the counts.
    pub(crate) fn grams(&self) -> Vec<(Gram, u64)> {
        let mut grams = Vec::new();
        let mut room = String::new();
        self.for_each_counted(|written, times| {
            letters::for_each_word(written, &mut room, |_, word| {
                grams.extend(Gram::all_in(word).map(|gram| (gram, times)));
            });
        });
        grams
    }

    fn for_each_counted(&self, mut visit: impl FnMut(&str, u64)) {
        for list in self.word_lists {
            word_list::read(list, |word, share| match (share * COUNTED_WORDS).round() as u64 {
                0 => {}
                times => visit(word, times),
            });
        }
    }
}

impl PartialEq for Shipped {
    fn eq(&self, other: &Self) -> bool {
        self.code == other.code
    }
}

impl Eq for Shipped {}

impl fmt::Debug for Shipped {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Shipped({})", self.code)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;
    use crate::{FirstOrder, table::lanes};

    #[test]
    fn the_languages_are_those_of_the_lanes() {
        let in_lanes = BTreeSet::from_iter(lanes::all().filter_map(|lane| lane.code()));
        assert!(shipped().iter().map(|language| language.code).eq(in_lanes));
    }

    #[test]
    fn counts_are_sound_and_have_the_first_order_chain() {
        for language in ["ar", "en", "lg", "sh", "zh"].map(|code| Shipped::find(code).unwrap()) {
            let counts = language.counts();
            assert_eq!(counts.validate(), Ok(()), "{language:?}");
            assert_eq!(
                FirstOrder::new(counts.grams()),
                FirstOrder::new(language.grams()),
                "{language:?}"
            );
        }
    }

    #[test]
    fn a_language_is_found_by_any_of_its_names() {
        for language in shipped() {
            assert!(language.names().all(|name| Shipped::named(name) == Some(language)));
        }
        let names =
            ["EN", "pt-BR", "zh_Hant", "german", "no", "Norwegian Nynorsk", "sr-Latn", "tl"];
        let codes = names.map(|name| Shipped::named(name).unwrap().code);
        assert_eq!(codes, ["en", "pt", "zh", "de", "nb", "nn", "sh", "fil"]);
        assert_eq!(["xx", "", "-", "en-pirate", "Low German"].map(Shipped::named), [None; 5]);
        assert_eq!(Shipped::called("de-CH"), None);
    }
}
