"""The package as it is installed. The rules of identification are tested in the Rust crate."""

import importlib.metadata
import multiprocessing
import subprocess
import sys

import pandas
import polars
import pyarrow
import pytest
from parlor_identifier import identify, identify_many, spans

TEXTS = ["Wo ist der Bahnhof?", None, "", "Спасибо за ответ", "Wo ist der Bahnhof?"]
LANGUAGES = ["de", None, None, "ru", "de"]


def test_a_guess_has_a_language_a_name_a_confidence_and_a_script():
    guess = identify("這個問題我們明天再討論")
    assert (guess.language, guess.name, guess.script) == ("zh", "Chinese", "Hant")
    assert 0.9 < guess.confidence <= 1
    assert repr(identify("42")) == "Guess(language=None, confidence=0.000, script=None)"


@pytest.mark.parametrize("only", ["pt,English", ["pt-BR", "en"], {"pt", "en"}])
def test_only_narrows_the_choice(only):
    texts = ["casa", "Dzisiaj nie mam czasu na spacer"]
    assert [identify(text, only).language for text in texts] == ["pt", None]
    assert identify_many(texts, only=only).languages == ["pt", None]


@pytest.mark.parametrize(
    "column",
    [
        TEXTS,
        iter(TEXTS),
        pandas.Series(TEXTS),
        pandas.Series(TEXTS, dtype=object).to_numpy(),
        pandas.Series(TEXTS, dtype="string[python]"),
        pandas.Series(TEXTS, dtype="category"),
        pandas.Series([TEXTS[0], pandas.NA, 42, *TEXTS[3:]], dtype=object),
        polars.Series(TEXTS),
        polars.Series(TEXTS, dtype=polars.Categorical),
        pyarrow.array(["left out", *TEXTS])[1:],
        pyarrow.chunked_array([TEXTS[:2], [], TEXTS[2:]], pyarrow.large_string()),
    ],
)
def test_any_column_with_gaps_gets_the_answers_of_its_texts(column):
    guesses = identify_many(column)
    assert guesses.languages == LANGUAGES
    assert guesses.confidences == [identify(text).confidence for text in TEXTS]
    assert guesses.scripts == ["Latn", None, None, "Cyrl", "Latn"]


@pytest.mark.parametrize("column", [pyarrow.nulls(2), pandas.Series([float("nan")] * 2)])
def test_a_column_may_be_all_gaps(column):
    assert identify_many(column).languages == [None, None]


def long_column_is_in_order():
    return identify_many(TEXTS * 5_000).languages == LANGUAGES * 5_000


@pytest.mark.skipif(sys.platform != "linux", reason="it forks")
@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_long_column_is_answered_in_order_before_and_after_a_fork():
    assert long_column_is_in_order()
    with multiprocessing.get_context("fork").Pool(1) as pool:
        assert pool.apply_async(long_column_is_in_order).get(timeout=60)


def test_spans_index_the_string_even_after_half_a_surrogate_pair():
    text = "🙂 \ud83d Спасибо за ответ. Thank you all for coming"
    found = [(text[start:end], language) for start, end, language in spans(text)]
    assert found == [("Спасибо за ответ", "ru"), ("Thank you all for coming", "en")]


@pytest.mark.parametrize(
    ("call", "error", "message"),
    [
        (lambda: identify(b"bytes"), TypeError, "not bytes"),
        (lambda: identify_many("one text"), TypeError, "many texts"),
        (lambda: identify_many(pandas.DataFrame({"text": TEXTS})), TypeError, "one column"),
        (lambda: identify_many(polars.DataFrame({"text": TEXTS})), TypeError, "one column"),
        (lambda: identify("hello", only=["Klingon"]), ValueError, "Klingon"),
        (lambda: identify("hello", only=[]), ValueError, "no language"),
    ],
)
def test_a_mistake_is_named(call, error, message):
    with pytest.raises(error, match=message):
        call()


def test_it_imports_no_library_of_tables():
    program = "import sys, parlor_identifier as it; it.identify_many(['a']); print(*sys.modules)"
    imported = subprocess.check_output([sys.executable, "-c", program], text=True).split()
    assert not {"numpy", "pandas", "polars", "pyarrow"} & set(imported)


def test_it_carries_its_notices_and_types():
    names = {path.name for path in importlib.metadata.files("parlor-identifier")}
    assert {"LICENSE-MIT", "NOTICES.txt", "py.typed", "__init__.pyi"} <= names
