#!/usr/bin/env python3
"""Derives the word lists in core/identifier/data from public packages, on Debian 12.

    apt-get install tesseract-ocr npm
    pip install wordfreq==3.1.1 brotli fugashi==1.5.2 ipadic==1.0.0 opencc-python-reimplemented==0.1.7
    scripts/derive_languages.py target/language-packages core/identifier/data

core/identifier/src/word_list.rs describes the files. Their words are spelt as in the sources: the
crate folds them, with the code that folds its input.
"""

import argparse
import math
import os
import unicodedata
import zlib
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache
from pathlib import Path

import brotli
import opencc
import regex
import romanisation
import wordfreq
from language_sources import Packages, words_in

Shares = Mapping[str, float]
"""Each word's share of running text. What is missing from 1 is for the words not listed."""

STEPS_PER_NAT = 3
FIVE = ["de", "en", "es", "fr", "it"]
SCRIPTS = {
    "Arabic": "ar fa ur mul-Arab",
    "Armenian": "hy",
    "Bengali": "bn und-as",
    "Cyrillic": "be bg kk mk mn ru sh-Cyrl uk mul-Cyrl mul-ky",
    "Devanagari": "hi mr mul-Deva und-ne",
    "Georgian": "ka",
    "Greek": "el",
    "Gujarati": "gu",
    "Gurmukhi": "pa",
    "Han": "zh zh-Hant",
    "Han Hiragana Katakana": "ja",
    "Hangul": "ko",
    "Hebrew": "he und-yi",
    "Tamil": "ta",
    "Telugu": "te",
    "Thai": "th",
}
# How many words are kept. A language that has a script to itself needs few.
USUAL_WORDS = 30_000
GUARD_WORDS = 8_000
WORDS = (
    dict.fromkeys(FIVE, 70_000)
    | dict.fromkeys(["el", "gu", "hy", "ka", "ko", "pa", "ta", "te", "th"], 6_000)
    | dict.fromkeys(["bn", "he"], 15_000)
    | dict.fromkeys(["hi-Latn", "ru-Latn", "mul-Latn", "mul-mt", "und-gl"], 20_000)
    | dict.fromkeys(["ja", "zh", "zh-Hant"], 26_000)
    | dict.fromkeys(["ar-Latn", "el-Latn", "ja-Latn"], 12_000)
)

# For the languages that wordfreq lacks: their names in tesseract, LibreOffice, Firefox and jusText.
# All are also looked for in CLDR, in the lists of stop words and among the declarations.
SOURCES = """
    af  afr af af Afrikaans         az  aze - az Azerbaijani        be  bel be be Belarusian
    cy  cym cy cy Welsh             eo  epo eo eo Esperanto         et  est et et Estonian
    eu  eus eu eu Basque            ga  gle ga ga-ie Irish          gu  guj gu gu-in Gujarati
    hy  hye - hy-am Armenian        ka  kat ka ka Georgian          kk  kaz kk kk Kazakh
    la  lat - - Latin               lg  - - - -                     mi  mri - - -
    mn  mon mn - -                  mr  mar mr mr Marathi           nn  - nn nn-no Norwegian_Nynorsk
    pa  pan pa-in pa-in -           sn  - - - -                     so  - - - -
    sq  sqi - sq Albanian           st  - st - -                    sw  swa - - Swahili
    te  tel te te Telugu            tn  - tn - -                    ts  - ts - -
    xh  - xh xh -                   yo  yor - - Yoruba              zu  - zu - -

    an  - - an Aragonese            as  asm as - -                  ast - ast ast Asturian
    br  bre br br Breton            ceb ceb - - -                   co  cos - - -
    cv  - - - Chuvash               fo  fao - - -                   fur - - fur -
    fy  fry - fy-nl West_Frisian    gd  gla gd gd -                 gl  glg gl gl Galician
    hsb - - hsb -                   ht  hat - - Haitian             ig  - - - Igbo
    jv  jav - - Javanese            kab - - kab -                   ku  kmr kmr - Kurdish
    ky  kir - - Kyrgyz              lah - - - Western_Panjabi       lb  ltz - - Luxembourgish
    lij - - lij -                   mt  mlt - - Maltese             nds - - - Low_Saxon
    ne  nep ne ne-np Nepali         nso - nso - -                   oc  oci oc oc Occitan
    om  - om - -                    ps  pus - - -                   rm  - - rm -
    rw  - rw - -                    sa  san - - -                   sc  - - sc -
    scn - - - Sicilian              sd  snd - - -                   su  sun - - Sundanese
    tg  tgk tg - -                  tk  - - - Turkmen               tt  tat - - -
    ug  uig ug - -                  uz  uzb uz uz Uzbek             ve  - ve - -
    yi  yid - - -
"""
NAMES = {code: names for code, *names in zip(*[iter(SOURCES.split())] * 5)}
GATHERED = list(NAMES)[: list(NAMES).index("an")]

# Guards are never named. Each pools languages that would otherwise pass for a shipped one, and the
# one for a whole script also has every declaration that is left.
GUARDS = {
    "mul-Arab": "ps ug sd lah",
    "mul-Cyrl": "tg cv",
    "mul-Deva": "sa",
    "mul-Latn": "",
    "und-as": "as",
    "und-ast": "ast an",
    "mul-ceb": "ceb war hil ilo",
    "und-fo": "fo",
    "mul-fy": "fy lb nds",
    "und-gd": "gd",
    "und-gl": "gl",
    "mul-jv": "jv su",
    "mul-ky": "ky tt",
    "mul-mt": "mt br ht ku om ha ig hsb kab mg",
    "und-ne": "ne",
    "und-nso": "nso",
    "und-oc": "oc",
    "mul-rw": "rw ny ve ln",
    "mul-sc": "sc lij fur rm co scn vec",
    "mul-uz": "uz tk",
    "und-yi": "yi",
}
# Declarations in a shipped language under another code, or in one too like it to guard against.
AS_GOOD_AS_SHIPPED = [
    "abs",
    "als",
    "bs",
    "cnr",
    "fkv",
    "hr",
    "ia",
    "jam",
    "lad",
    "nr",
    "pcm",
    "pmy",
    "sco",
    "sr",
    "tl",
    "und",
    "zlm",
]

ROMANISED = {
    "ar-Latn": romanisation.arabic,
    "el-Latn": romanisation.greek,
    "hi-Latn": romanisation.hindi,
    "ja-Latn": romanisation.japanese,
    "ru-Latn": romanisation.russian,
}

CYRILLIC = str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж")


def mix(*parts: tuple[float, Shares]) -> Shares:
    """The weighted mean of some lists, leaving out the empty ones."""
    total = sum(weight for weight, shares in parts if shares)
    mixed: dict[str, float] = defaultdict(float)
    for weight, shares in parts:
        for word, share in shares.items():
            mixed[word] += share * weight / total
    return mixed


def scaled(weights: Shares, total: float) -> Shares:
    whole = math.fsum(weights.values())
    return {word: weight * total / whole for word, weight in weights.items()}


def of_text(counts: Counter[str]) -> Shares:
    """A small text on one subject overstates its words, and above all those that came once."""
    return scaled({word: (count - 0.5) ** 0.9 for word, count in counts.items()}, 0.7)


def of_ranking(words: list[str]) -> Shares:
    """Shares for words that are only ranked, by Zipf's law."""
    weights: dict[str, float] = defaultdict(float)
    for rank, word in enumerate(words):
        weights[word] += 1 / (rank + 3)
    return scaled(weights, 0.6)


@cache
def widespread_words() -> set[str]:
    return {word for code in [*FIVE, "ru"] for word in commonest(counted(code), 20_000)}


def of_web_words(words: list[str]) -> Shares:
    """A short word that was seen in several letter cases is likely to be common."""
    foreign = widespread_words()
    cases = Counter(word for token in words for word in words_in(token)[:1] if word not in foreign)
    weights = {word: min(n, 4) ** 2 * math.exp(-max(len(word), 4) / 4) for word, n in cases.items()}
    return scaled(weights, 0.8)


def commonest(shares: Shares, wanted: int) -> list[str]:
    """Ties are broken as if by lot, so that no part of the alphabet is favoured."""
    return sorted(shares, key=lambda word: (-shares[word], zlib.crc32(word.encode())))[:wanted]


def respelt(shares: Shares, respell: Callable[[str], str], weight: float) -> Shares:
    """`shares` with a part of each, `weight`, moved to a second spelling that people use."""
    others: dict[str, float] = defaultdict(float)
    for word, share in shares.items():
        others[respell(word)] += share
    return mix((1 - weight, shares), (weight, others))


def without(marks: str) -> Callable[[str], str]:
    table = str.maketrans("", "", marks)
    return lambda word: unicodedata.normalize(
        "NFC", unicodedata.normalize("NFD", word).translate(table)
    )


def in_cyrillic(word: str) -> str:
    return word.replace("lj", "љ").replace("nj", "њ").replace("dž", "џ").translate(CYRILLIC)


def traditional() -> Shares:
    """Chinese as it is written in Taiwan, which also has words of its own, and in Hong Kong."""
    simplified = counted("zh")
    regions = [(3, opencc.OpenCC("s2twp")), (1, opencc.OpenCC("s2hk"))]
    return mix(*((weight, respelt(simplified, it.convert, 1)) for weight, it in regions))


def with_rare_characters(shares: Shares) -> Shares:
    """The commonest words, and the characters of all the others as words of their own.

    Otherwise the list would lack the characters that only names and rare words have.
    """
    kept = defaultdict(float, {word: shares[word] for word in commonest(shares, 22_000)})
    for word in sorted(shares.keys() - kept.keys()):
        for character in word:
            kept[character] += shares[word] / len(word)
    return kept


def romanised(code: str) -> Shares:
    """A language's words in each of the ways that people type them in Latin letters."""
    own = code.removesuffix("-Latn")
    words = native(counted(own), own)
    shares: dict[str, float] = defaultdict(float)
    for word in commonest(words, 20_000):
        for spelling, chance in ROMANISED[code](word).items():
            # Some digits stand for letters, and the identifier cuts a word at each.
            for part in words_in(spelling):
                shares[part] += words[word] * chance
    return scaled(shares, 0.9)


def hindi_as_typed() -> Shares:
    """The words in Latin letters that wordfreq met in Hindi far more often than in English."""
    english = counted("en")
    latin = native(counted("hi"), "hi-Latn")
    return scaled({word: it for word, it in latin.items() if it > 8 * english.get(word, 0)}, 0.9)


@cache
def counted(code: str) -> Shares:
    """A language's words as wordfreq counted them."""
    shares: dict[str, float] = defaultdict(float)
    for centibels, band in enumerate(wordfreq.get_frequency_list(code)[:680]):
        for token in band:
            if not regex.search(r"[\d._:]", token):
                for word in words_in(token):
                    shares[word] += 10 ** (-centibels / 100)
    return scaled(shares, min(0.98, math.fsum(shares.values())))


@cache
def declarations(packages: Packages) -> Mapping[str, Counter[str]]:
    found: dict[str, Counter[str]] = defaultdict(Counter)
    for code, counts in packages.declarations():
        found[code] |= counts
    return found


def interface(packages: Packages, libreoffice: str, firefox: str) -> Counter[str]:
    counts = Counter[str]() if libreoffice == "-" else packages.libreoffice(libreoffice)
    return counts if firefox == "-" else counts + packages.firefox(firefox)


def gathered(packages: Packages, code: str) -> Shares:
    """The words of a language that wordfreq lacks, from whichever other sources have it."""
    tesseract, libreoffice, firefox, justext = NAMES.get(code, ["-"] * 4)
    stop_words = packages.stop_words(code)
    return mix(
        (1, of_text(declarations(packages).get(code, Counter()))),
        (1.5, of_text(interface(packages, libreoffice, firefox))),
        (0.4, of_text(packages.cldr(code))),
        (0.3, scaled({word: 1 / len(word) for word in stop_words}, 0.6)),
        (2.5, {} if justext == "-" else of_ranking(packages.justext(justext))),
        (2.5, {} if tesseract == "-" else of_web_words(packages.tesseract(tesseract))),
    )


def nynorsk(packages: Packages) -> Shares:
    """Borrows the words of Bokmål, as far as translators of the same programs use them in both."""
    own = interface(packages, "nn", "nn-no")
    other = interface(packages, "nb", "nb-no")
    borrowed = {
        word: share * min(1, (own[word] + 0.1) / (other[word] + 0.5))
        for word, share in counted("nb").items()
    }
    return mix((1, gathered(packages, "nn")), (1, borrowed))


def language(packages: Packages, code: str) -> Shares:
    match code:
        case "ar-Latn":
            # wordfreq's Arabic is mostly formal, and people chat in dialect.
            chat = scaled(dict.fromkeys(words_in(" ".join(packages.arabizi())), 1), 0.9)
            return mix((3, romanised(code)), (1, chat))
        case "hi-Latn":
            # A message in Hindi usually has English words in it.
            english = {word: counted("en")[word] ** 0.8 for word in commonest(counted("en"), 3_000)}
            return mix((15, romanised(code)), (1, hindi_as_typed()), (4, scaled(english, 0.9)))
        case "el-Latn" | "ja-Latn" | "ru-Latn":
            return romanised(code)
        case "ja":
            return with_rare_characters(counted(code))
        case "fa":
            return respelt(counted(code), lambda it: it.replace("ی", "ي").replace("ک", "ك"), 0.1)
        case "mi":
            return respelt(gathered(packages, code), without("\u0304"), 0.3)
        case "nn":
            return nynorsk(packages)
        case "ro":
            return respelt(counted(code), lambda it: it.replace("ș", "ş").replace("ț", "ţ"), 0.25)
        case "sh-Cyrl":
            return respelt(counted("sh"), in_cyrillic, 1)
        case "th":
            return scaled(packages.thai(), 0.98)
        case "yo":
            return respelt(gathered(packages, code), without("\u0300\u0301\u0323\u0329"), 0.3)
        case "zh":
            return with_rare_characters(counted(code))
        case "zh-Hant":
            return with_rare_characters(traditional())
    return gathered(packages, code) if code in GATHERED else counted(code)


def guard(packages: Packages, code: str) -> Shares:
    members = [native(gathered(packages, member), code) for member in GUARDS[code].split()]
    if code[4:].istitle():
        taken = {*shipped(), *AS_GOOD_AS_SHIPPED, *" ".join(GUARDS.values()).split()}
        left = (counts for other, counts in declarations(packages).items() if other not in taken)
        texts = (native(of_text(counts), code) for counts in left)
        members += [shares for shares in texts if sum(shares.values()) > 0.3]
    return mix(*((1, shares) for shares in members))


def native(shares: Shares, code: str) -> Shares:
    """`shares` without the words in other scripts, which come from quotations."""
    scripts = next((name for name, codes in SCRIPTS.items() if code in codes.split()), "Latin")
    letters = "".join(rf"\p{{scx={script}}}" for script in scripts.split())
    word = regex.compile(rf"[{letters}][{letters}\p{{M}}\u200c\u200d]{{0,29}}")
    return {token: share for token, share in shares.items() if share and word.fullmatch(token)}


def shipped() -> list[str]:
    return sorted(
        [*wordfreq.available_languages(), *GATHERED, *ROMANISED, "sh-Cyrl", "th", "zh-Hant"]
    )


def pack(shares: Shares, kept: Iterable[str]) -> bytes:
    words = sorted(kept)
    shared = (len(os.path.commonprefix(pair)) for pair in zip(["", *words], words))
    lines = "".join(f"{chr(1 + length)}{word[length:]}" for word, length in zip(words, shared))
    rarities = bytes(round(-math.log(shares[word]) * STEPS_PER_NAT) for word in words)
    return bytes(brotli.compress(lines.encode() + b"\0" + rarities))


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive parlor's shipped word lists.")
    parser.add_argument("packages", type=Path, help="where to keep the downloads")
    parser.add_argument("folder", type=Path, help="where to write the lists")
    parser.add_argument("codes", nargs="*", help="only these lists")
    arguments = parser.parse_args()
    arguments.packages.mkdir(parents=True, exist_ok=True)
    packages = Packages(arguments.packages.resolve())
    for code in arguments.codes or [*shipped(), *GUARDS]:
        shares = guard(packages, code) if code in GUARDS else native(language(packages, code), code)
        kept = commonest(shares, WORDS.get(code, GUARD_WORDS if code in GUARDS else USUAL_WORDS))
        (arguments.folder / f"{code}.br").write_bytes(pack(shares, kept))
        print(f"{code}: {len(kept)} words, {sum(shares[word] for word in kept):.0%} of text")


if __name__ == "__main__":
    main()
