from collections.abc import Iterable
from typing import Protocol, final

__all__ = ["Guess", "Guesses", "identify", "identify_many", "spans"]

class _ArrowColumn(Protocol):
    def __arrow_c_stream__(self) -> object: ...

@final
class Guess:
    """The language of one text."""

    @property
    def language(self) -> str | None:
        """Its code, such as "de". None if the text has no letters, or is in no known language."""

    @property
    def name(self) -> str | None:
        """Its name in English, such as "German"."""

    @property
    def confidence(self) -> float:
        """The chance that the language is right, or 0 if there is none."""

    @property
    def script(self) -> str | None:
        """The ISO 15924 code of the text's script, such as "Latn" or "Hant"."""

@final
class Guesses:
    """The languages of many texts. Each list has an item for each text, as in `Guess`."""

    @property
    def languages(self) -> list[str | None]: ...
    @property
    def confidences(self) -> list[float]: ...
    @property
    def scripts(self) -> list[str | None]: ...
    def __len__(self) -> int: ...

def identify(text: str | None, only: str | Iterable[str] | None = None) -> Guess:
    """Names the language of a text. `only` narrows the choice, as in ["en", "Spanish"]."""

def identify_many(
    texts: Iterable[object] | _ArrowColumn, only: str | Iterable[str] | None = None
) -> Guesses:
    """Names the language of each text in a list, or in a pandas, polars or Arrow column."""

def spans(
    text: str | None, only: str | Iterable[str] | None = None
) -> list[tuple[int, int, str | None]]:
    """Cuts a text into stretches of one language, as (start, end, language)."""
