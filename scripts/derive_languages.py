#!/usr/bin/env python3
"""Derives the n-gram counts in core/data/languages from the PyPI package wordfreq.

    pip install wordfreq==3.1.1 brotli
    scripts/derive_languages.py core/data/languages

Each file is the stored form of `Counts` (core/src/lang/counts/packing.rs), compressed with Brotli.
"""

import argparse
import os
import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

import brotli
import wordfreq

FOLDING = 1
ORDER = 6
DEFAULTS = {"de", "en", "es", "fr", "it"}
WITHOUT_SPACES = {"ja", "zh"}
DEFAULT_WORDS = 60_000
OTHER_WORDS = 30_000
# The pool of all other languages needs the most words of those that look like the defaults.
RELATIVES = {"da", "nb", "nl", "ro", "sv"}
POOLED_WORDS = 1_500
POOLED_WORDS_OF_RELATIVES = 9_000
# Letters outside a language's script come from quotations, and would make other scripts look known.
SCRIPTS = {
    "ARABIC": {"ar", "fa", "ur"},
    "BENGALI": {"bn"},
    "CYRILLIC": {"bg", "mk", "ru", "uk"},
    "DEVANAGARI": {"hi"},
    "GREEK": {"el"},
    "HANGUL": {"ko"},
    "HEBREW": {"he"},
    "TAMIL": {"ta"},
}
# wordfreq keeps one spelling where people use two. These add the other to the commonest words.
RESPELLINGS = {
    "ro": str.maketrans("șț", "şţ"),
    "sh": str.maketrans("abcčćdđefghijklmnoprsštuvzž", "абцчћдђефгхијклмнопрсштувзж"),
}
RESPELT_WORDS = 8_000
RESPELT_SHARE = 0.25
UNWRITTEN = re.compile("[\u00ad\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u065f\u0670\u200c\u200d]")

Frequencies = list[tuple[str, float]]


def words_in(token: str) -> list[str]:
    """Folds and splits a token as core/src/lang/spelling does."""
    token = unicodedata.normalize("NFKD", UNWRITTEN.sub("", token))
    token = unicodedata.normalize("NFC", token.upper().casefold().replace("i\u0307", "i"))
    return "".join(c if is_letter(c) else " " for c in token).split()


def is_letter(character: str) -> bool:
    return unicodedata.category(character)[0] in "LM" and not "\u02b9" <= character <= "\u02bf"


def script_of(code: str) -> str:
    return next((script for script, codes in SCRIPTS.items() if code in codes), "LATIN")


def tokens(code: str) -> Iterator[tuple[str, float]]:
    """A language's tokens and their frequencies, commonest first."""
    script = script_of(code)
    for centibels, band in enumerate(wordfreq.get_frequency_list(code)):
        for token in band:
            letters = "".join(words_in(token))
            is_native = all(unicodedata.name(c, "").startswith(script) for c in letters)
            if is_native and token[0].isalpha() and not re.search(r"[\d._:]", token):
                yield token, 10 ** (-centibels / 100)


def respelt(code: str, listed: Frequencies) -> Iterator[tuple[str, float]]:
    for token, frequency in listed[:RESPELT_WORDS] if code in RESPELLINGS else []:
        other = token.translate(RESPELLINGS[code])
        other = other.replace("лј", "љ").replace("нј", "њ").replace("дж", "џ")
        if other != token:
            yield other, max(frequency * RESPELT_SHARE, listed[-1][1])


def count_grams(listed: Frequencies) -> Counter[str]:
    """Counts as if from a text in which the rarest of these words came once."""
    rarest = min(frequency for _, frequency in listed)
    counts: Counter[str] = Counter()
    for token, frequency in listed:
        times = round(frequency / rarest)
        for word in words_in(token):
            marked = f"^{word}$"
            for end in range(2, len(marked) + 1):
                counts[marked[max(0, end - ORDER) : end]] += times
    return counts


def rounded(count: int) -> int:
    """To three binary digits, so that the files compress well."""
    step = 1 << max(0, count.bit_length() - 3)
    return round(count / step) * step


def varint(number: int) -> bytes:
    if number < 0x80:
        return bytes([number])
    return bytes([number & 0x7F | 0x80]) + varint(number >> 7)


def pack(counts: Counter[str]) -> bytes:
    grams = sorted(counts, key=lambda gram: (len(gram), gram))
    shared = [len(os.path.commonprefix(pair)) for pair in zip(["", *grams], grams)]
    shapes = bytes(kept << 4 | len(gram) - kept for gram, kept in zip(grams, shared))
    letters = "".join(gram[kept:] for gram, kept in zip(grams, shared)).encode()
    words = sum(counts[gram] for gram in grams if len(gram) == 2 and gram[0] == "^")
    return b"".join(
        [bytes([FOLDING, ORDER]), varint(words)]
        + [varint(len(shapes)), shapes, varint(len(letters)), letters, varint(len(grams))]
        + [varint(counts[gram]) for gram in grams]
    )


def write(path: Path, listed: Frequencies) -> None:
    counts = Counter({gram: rounded(count) for gram, count in count_grams(listed).items()})
    path.write_bytes(brotli.compress(pack(counts)))


def main() -> None:
    parser = argparse.ArgumentParser(description="Derive parlor's shipped language counts.")
    parser.add_argument("folder", type=Path, help="where to write them")
    folder = parser.parse_args().folder
    pool: Frequencies = []
    for code in sorted(set(wordfreq.available_languages()) - WITHOUT_SPACES):
        listed = list(islice(tokens(code), DEFAULT_WORDS if code in DEFAULTS else OTHER_WORDS))
        write(folder / f"{code}.br", [*listed, *respelt(code, listed)])
        if code not in DEFAULTS and script_of(code) == "LATIN":
            pool += listed[: POOLED_WORDS_OF_RELATIVES if code in RELATIVES else POOLED_WORDS]
    write(folder / "und.br", pool)


if __name__ == "__main__":
    main()
