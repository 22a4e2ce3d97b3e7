"""Sentences that are translated when they are shown, so that stored feedback follows the reader's language."""

import gettext
import io
import re
from collections.abc import Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from trainer.paths import CATALOGUES

LANGUAGES = {"en": "English", "ru": "Русский"}
language: ContextVar[str] = ContextVar("language", default="en")


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Use another language for a while."""
    earlier = language.set(code)
    try:
        yield
    finally:
        language.reset(earlier)


@cache
def _catalogue(code: str) -> gettext.NullTranslations:
    if code == "en":
        return gettext.NullTranslations()
    from babel.messages import mofile, pofile

    # Compiled in memory: there is no build step to forget and no binary to go stale.
    compiled = io.BytesIO()
    with (CATALOGUES / f"{code}.po").open("rb") as source:
        mofile.write_mo(compiled, pofile.read_po(source))
    compiled.seek(0)
    return gettext.GNUTranslations(compiled)


_RIGHT_TO_LEFT = re.compile("[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufefc]")


def isolated(name: str) -> str:
    """Fence off a name that is written from right to left, so that it does not swap places with its neighbours."""
    if not _RIGHT_TO_LEFT.search(name) or "\u2068" in name:
        return name
    return f"\u2068{name}\u2069"


@dataclass(slots=True)
class Phrase:
    """English text with `{name}` gaps and the values that fill them. `str()` gives it in the current language."""

    text: str
    values: dict[str, Any] = field(default_factory=dict)
    plural: str | None = None

    def __str__(self) -> str:
        catalogue = _catalogue(language.get())
        if self.plural is None:
            text = catalogue.gettext(self.text)
        else:
            text = catalogue.ngettext(self.text, self.plural, self.values["n"])
        if not self.values:
            return text
        filled = text.format_map(self.values)
        if filled.isascii() or not _RIGHT_TO_LEFT.search(filled):
            return filled
        return text.format_map({name: isolated(str(value)) for name, value in self.values.items()})

    def dump(self) -> list[Any]:
        """The phrase as a list that can be stored as JSON. A phrase among its values becomes a list too."""
        values = dict(self.values)
        for name, value in self.values.items():
            if isinstance(value, Phrase):
                values[name] = value.dump()
        return [self.text, values, self.plural]

    @classmethod
    def load(cls, stored: list[Any]) -> "Phrase":
        """The phrase that `dump` stored."""
        text, stored_values, plural = stored
        values = dict(stored_values)
        for name, value in stored_values.items():
            if isinstance(value, list):
                values[name] = cls.load(value)
        return cls(text, values, plural)


def _(text: str, /, **values: Any) -> Phrase:
    """Mark English text for translation, with the values for its `{name}` gaps."""
    return Phrase(text, values)


def n_(singular: str, plural: str, n: int, /, **values: Any) -> Phrase:
    """Mark English text for translation, where its form depends on the number `n`."""
    return Phrase(singular, {"n": n, **values}, plural)
