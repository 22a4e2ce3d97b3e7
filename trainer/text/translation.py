"""Sentences that are translated when they are shown, so that stored feedback follows the reader's language."""

import gettext
import io
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache
from typing import Any

from trainer.paths import CATALOGUES

LANGUAGES = {"en": "English", "ru": "Русский"}
language: ContextVar[str] = ContextVar("language", default="en")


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
        return text.format_map(self.values) if self.values else text

    def dump(self) -> list[Any]:
        values = {name: value.dump() if isinstance(value, Phrase) else value for name, value in self.values.items()}
        return [self.text, values, self.plural]

    @classmethod
    def load(cls, stored: list[Any]) -> "Phrase":
        text, values, plural = stored
        return cls(text, {name: cls.load(v) if isinstance(v, list) else v for name, v in values.items()}, plural)


def _(text: str, /, **values: Any) -> Phrase:
    return Phrase(text, values)


def n_(singular: str, plural: str, n: int, /, **values: Any) -> Phrase:
    return Phrase(singular, {"n": n, **values}, plural)
