"""How Hindi, Russian, Arabic, Greek and Japanese are typed in Latin letters.

Nobody follows a standard when chatting, so each word gets several spellings, each with a chance.
A table gives the choices for a letter, such as `х kh:3 h:6 x:1`: the numbers are weights, and `-`
stands for nothing. The weights are a model's estimates of common habits, and were not counted.
"""

import math
import unicodedata
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from typing import Any

import fugashi
import ipadic
import regex

Choices = Mapping[str, float]
"""Some spellings, each with its chance."""

MOST_SPELLINGS = 12
LEAST_CHANCE = 0.004


@cache
def choices(written: str) -> Choices:
    """`a:3 aa:1` gives "a" three times in four."""
    parts = (choice.partition(":") for choice in written.split())
    weights = {spelling.strip("-"): float(weight or 1) for spelling, _, weight in parts}
    return {spelling: weight / sum(weights.values()) for spelling, weight in weights.items()}


def table(written: str) -> dict[str, Choices]:
    """Entries are parted by commas, and each is some letters and then their choices."""
    entries = (entry.split(maxsplit=1) for entry in written.split(","))
    return {letters: choices(spellings) for letters, spellings in entries}


def spellings(parts: Iterable[Choices]) -> Choices:
    """The likeliest ways to spell a word, given the choices for each of its parts."""
    found = {"": 1.0}
    for part in parts:
        longer: dict[str, float] = defaultdict(float)
        for start, chance in found.items():
            for ending, own in part.items():
                longer[start + ending] += chance * own
        found = dict(sorted(longer.items(), key=lambda it: -it[1])[:MOST_SPELLINGS])
    total = math.fsum(found.values())
    return {word: chance / total for word, chance in found.items() if chance > LEAST_CHANCE * total}


def by_table(word: str, letters: Mapping[str, Choices]) -> Choices:
    """Takes the longest entry that fits at each place. `^` and `$` are the word's two ends."""
    rest = f"^{word}$"
    parts = []
    while rest:
        key = next((rest[:n] for n in (5, 4, 3, 2, 1) if rest[:n] in letters), rest[0])
        if key in letters:
            parts.append(letters[key])
        elif key not in "^$":
            return {}
        rest = rest[len(key) :]
    return spellings(parts)


RUSSIAN = table("""
    а a, б b, в v:19 w, г g, д d, е e, ^е e:4 ye je:0.4, ё e:5 yo:3 jo io:0.5, ж zh:6 j:3 z:0.6,
    з z, и i, й y:5 j:3 i:3, к k, л l, м m, н n, о o, п p, р r, с s, т t, у u, ф f,
    х h:6 kh:2 x:2, ц c:5 ts:4, ч ch:9 4, ш sh:24 w, щ sh:4 sch:3 shch:2, ъ -, ы y:6 i:4,
    ь -, ье ie:3 ye:3 e:2 je, ья ya:5 ia:2 ja:2, э e, ю yu:5 ju:2 u:3 iu:0.5, я ya:6 ja:2 ia a,
    ый$ iy:3 yy yj:2 yi y:2 ij, ий$ iy:4 ij:2 ii:2 i, тся$ tsya:6 tsa:2 tsja:2, ться$ tsya:6 tsa:2 tsja:2
""")

GREEK = table("""
    α a, β v:7 b:3, γ g, δ d, ε e, ζ z, η i:7 h:3, θ th:7 8:2, ι i, κ k, λ l, μ m, ν n, ξ ks:5 x:3 3,
    ο o, π p, ρ r, σ s, ς s, τ t, υ i:5 y:3 u:2, φ f, χ x:6 h:2 ch:2, ψ ps, ω o:7 w:3,
    ου ou:9 oy:0.5 u:0.5, αι ai:7 e:3, ει ei:7 i:3, οι oi:7 i:3, αυ af:4 av:2 au:3 ay,
    ευ ef:4 ev:3 eu:3 ey, μπ mp:6 b:4, ντ nt:9 d, γκ gk:3 g, γγ gg:3 ng
""")


def russian(word: str) -> Choices:
    return by_table(word, RUSSIAN)


def greek(word: str) -> Choices:
    return by_table(regex.sub(r"\p{M}", "", unicodedata.normalize("NFD", word)), GREEK)


HINDI_CONSONANTS = table("""
    क k, ख kh, ग g, घ gh, ङ n, च ch, छ ch:6 chh:4, ज j:8 z, झ jh:9 j, ञ n, ट t, ठ th, ड d, ढ dh, ण n,
    त t, थ th, द d, ध dh, न n, प p, फ f:5 ph:5, ब b, भ bh, म m, य y, र r, ल l, व v:5 w:5, श sh,
    ष sh, स s, ह h, क़ k:3 q, ख़ kh, ग़ g, ज़ z:3 j, फ़ f, ड़ d:4 r, ढ़ dh:4 d rh, ज्ञ gy,
    च्छ ch:5 cch:3 chh:2, च्च ch:5 cch:3 chch
""")
# A vowel is written as a sign after a consonant, and otherwise as a letter of its own.
HINDI_VOWELS = table("""
    ा a:7 aa:3, ि i, ी i:7 ee:3, ु u, ू u:6 oo:4, ृ ri, े e, ै ai:8 e:2, ो o, ौ au:7 o:3, ॉ o, ॅ e,
    अ a, आ aa:5 a:5, इ i, ई i:8 yi:2, उ u, ऊ u:6 oo:4, ऋ ri, ए e:5 ye:5, ऐ ai:8 e:2, ओ o,
    औ au:8 o:2, ऑ o
""")
HINDI_LAST_VOWELS = HINDI_VOWELS | table(
    "ा a:24 aa, ी i:24 ee, ू u:8 oo:2, े e:24 ey, ै ai:8 e:1 -:1.5"
)
HINDI_ENDINGS = table("ें e:6 ein:3 en ain:0.5, ैं ain:6 ai:4, ों o:6 on:4, ूं u:5 oon:3 un:2, ीं i:8 in:2")
# Words that are not said as they are written.
HINDI_IRREGULAR = table(
    "यह yeh:5 ye:4 yah, वह woh:4 wo:4 vo vah, बहुत bahut:5 bohot:2 bahot:2 bhut, क्यों kyu:4 kyun:3 kyon kyo, तो to:7 toh:3, न na"
)
HINDI_PART = regex.compile("|".join(sorted(HINDI_CONSONANTS, key=len, reverse=True)) + "|.")
SCHWA = "ə"
VIRAMA = "्"
NASAL = "ं"


def hindi_sounds(word: str) -> list[str]:
    """A consonant with no vowel sign carries a short "a", the schwa, but not all are pronounced.

    It is dropped at the end of a word, and between two single consonants that have vowels on their
    other sides: करना is "karna", and not "karana".
    """
    sounds: list[str] = []
    for part in HINDI_PART.findall(word):
        if sounds[-1:] == [SCHWA] and part != NASAL and unicodedata.category(part[0])[0] == "M":
            sounds.pop()
        if part != VIRAMA:
            sounds += [part, SCHWA] if part in HINDI_CONSONANTS else [part]
    if len(sounds) > 2 and sounds[-1] == SCHWA:
        sounds.pop()
    for at in range(len(sounds) - 3, 1, -1):
        shape = [sound in HINDI_CONSONANTS for sound in sounds[at - 2 : at + 3]]
        if (
            sounds[at] == SCHWA
            and shape == [False, True, False, True, False]
            and sounds[at - 2] != NASAL
        ):
            del sounds[at]
    return sounds


def hindi(word: str) -> Choices:
    if word in HINDI_IRREGULAR:
        return HINDI_IRREGULAR[word]
    sounds = hindi_sounds(word.replace("ँ", NASAL).replace("ः", ""))
    if "".join(sounds[-2:]) in HINDI_ENDINGS:
        sounds[-2:] = ["".join(sounds[-2:])]
    parts = []
    for sound, following, third in zip(sounds, [*sounds[1:], ""], [*sounds[2:], "", ""]):
        if sound == SCHWA:
            # Chat often leaves it out ("kr", "nhi"), and before "h" it sounds like "e" ("pehle").
            is_like_e = following == "ह" and third not in HINDI_VOWELS
            parts.append(choices("a:4 e:5 -" if is_like_e else "a:17 -:3"))
        elif sound == NASAL:
            parts.append(choices("n:9 -" if following else "n -"))
        elif sound == "ा" and len(sounds) == 3 and following in HINDI_CONSONANTS:
            parts.append(choices("aa:7 a:3"))
        else:
            vowels = HINDI_VOWELS if following else HINDI_LAST_VOWELS
            known = HINDI_CONSONANTS.get(sound) or vowels.get(sound) or HINDI_ENDINGS.get(sound)
            parts.append(known or {})
    return spellings(parts)


ARABIC_CONSONANTS = table("""
    ب b, ت t, ث th:2 t s, ج j:3 g:2, ح 7:3 h:2, خ kh:3 5:2, د d, ذ z:2 d th, ر r, ز z, س s, ش sh:3 ch,
    ص s, ض d, ط t, ظ z:2 d, ع 3:6 -, غ gh, ف f, ق 2:3 k:3 q:2 9, ك k, ل l, م m, ن n, ه h, و w, ي y,
    ء 2 -, ئ 2 -, ؤ 2 -
""")
ARABIC_LONG_VOWELS = table("ا a:9 e, و o:5 ou:2 u:2 oo, ي i:5 ee:2 e:2 ei:0.5 ay:0.5, ى a, ة a:4 e")
ARABIC_LAST_LETTERS = ARABIC_LONG_VOWELS | table("ي i:7 y:3, ه a:3 o:3 ah:2 eh:2")
ARABIC_FIRST_LETTERS = table("ا a:5 e:4 i, أ a:8 e o, إ e:5 i:4, آ a")
ARABIC_ARTICLE = "ال"


def arabic(word: str) -> Choices:
    """Arabic does not write short vowels, so they are guessed from the shape of the word."""
    if word.startswith(ARABIC_ARTICLE) and len(word) > 4:
        article = choices("el_:5 al_ l_ el:2 al:1.5 l")
        found = spellings([article, arabic(word.removeprefix(ARABIC_ARTICLE))])
        return {spelling.replace("_", " "): chance for spelling, chance in found.items()}
    word = regex.sub("وا$", "و", word)
    parts: list[Choices] = []
    consonants = 0
    for at, letter in enumerate(word):
        is_last = at == len(word) - 1
        is_glide = letter in "وي" and (consonants == 0 or word[at + 1 : at + 2] in ("ا", "ة"))
        vowels = ARABIC_LAST_LETTERS if is_last else ARABIC_LONG_VOWELS
        if letter in ARABIC_FIRST_LETTERS and (at == 0 or letter != "ا"):
            parts.append(ARABIC_FIRST_LETTERS[letter])
            consonants = 0
        elif letter in vowels and not is_glide and (consonants or letter != "ه"):
            parts.append(vowels[letter])
            consonants = 0
        else:
            # A syllable opens with one consonant, so a short vowel follows every other one.
            if consonants:
                is_needed = at == 1 or is_last or (consonants % 2 == 1) == (consonants == at)
                parts.append(choices("a:5 e:3 o i -" if is_needed else "-:7 a:2 e"))
            parts.append(ARABIC_CONSONANTS.get(letter, {}))
            consonants += 1
    return spellings(parts)


def kana_table() -> dict[str, Choices]:
    """Hepburn's spelling, made from the names that Unicode gives the katakana."""
    hepburn = {
        "si": "shi",
        "zi": "ji",
        "ti": "chi",
        "di": "ji",
        "tu": "tsu",
        "du": "zu",
        "hu": "fu",
    }
    names = {chr(code): unicodedata.name(chr(code)).lower() for code in range(0x30A1, 0x30F5)}
    plain = {kana: name.split()[-1] for kana, name in names.items() if "small" not in name}
    syllables = {kana: hepburn.get(sound, sound) for kana, sound in plain.items()}
    for kana, sound in list(syllables.items()):
        for small, vowel in zip("ャュョァィェォ", "auoaieo"):
            has_glide = small in "ャュョ" and sound not in ("shi", "chi", "ji")
            syllables[kana + small] = sound[:-1] + "y" * has_glide + vowel
    written = dict(syllables)
    for kana, sound in syllables.items():
        if sound.endswith(("o", "u")):
            written[kana + "ウ"] = f"{sound}u:6 {sound}:4"
    for kana, sounds in list(written.items()):
        written["ッ" + kana] = " ".join(sound[0] + sound for sound in sounds.split())
    return {kana: choices(sounds) for kana, sounds in (written | {"ー": "-", "ッ": "-"}).items()}


KANA = kana_table()
PARTICLES = table(
    "は wa:9 ha, を wo:6 o:4, へ e:4 he, こんにちは konnichiwa:3 konichiwa, こんばんは konbanwa"
)
# Word counts part a verb from its ending, but in Latin letters the two are one word. These are
# the endings that follow each form of a verb or an adjective.
ENDINGS = {
    ("動詞", "連用形"): "masu:8 mashita:4 masen:3 tai:2 mashou te:3 ta:2 -",
    ("動詞", "連用タ接続"): "te:5 ta:4 teru teimasu tara",
    ("動詞", "未然形"): "nai:8 nakatta",
    ("形容詞", "連用タ接続"): "ta",
    ("助動詞", "連用タ接続"): "ta",
}
AUXILIARIES = table(
    "まし mashita, ませ masen, でし deshita, でしょ deshou:3 desho, だろ darou:3 daro, だっ datta, ござい gozaimasu:3 gozaimashita, ください kudasai, 下さい kudasai, なさい nasai"
)


@cache
def tagger() -> Any:
    return fugashi.GenericTagger(ipadic.MECAB_ARGS)


def japanese_parts(word: str) -> Iterator[Choices]:
    # The word that follows lets the tagger see a form that cannot end a sentence.
    context = "た" if word.endswith("っ") else ""
    tokens = tagger()(word + context)
    tokens = tokens[: len(tokens) - len(context)]
    for token in tokens:
        yield by_table(token.feature[7], KANA) if len(token.feature) > 7 else {}
    if tokens:
        ending = ENDINGS.get((tokens[-1].feature[0], tokens[-1].feature[5]))
        if ending:
            yield choices("t" if context else "-")
            yield choices(ending)


def japanese(word: str) -> Choices:
    return PARTICLES.get(word) or AUXILIARIES.get(word) or spellings(japanese_parts(word))
