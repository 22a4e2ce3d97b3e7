"""The parts that form classes are made of. A field refuses bad input in the reader's own language."""

from collections.abc import Sequence
from typing import Any, Self

import wtforms
from flask import request
from werkzeug.datastructures import FileStorage

from trainer.engine.table import ALL_SIGNS, printed_signs
from trainer.puzzles.kinds import KINDS
from trainer.roster.lists.entry import MAX_NAME
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import tidy_name
from trainer.web.helpers.reading import optional_number

Options = Sequence[tuple[Any, Any]]


class Form(wtforms.Form):
    @classmethod
    def sent(cls) -> Self:
        """Return the form as it was filled in: in a form's body, or in the address."""
        return cls(request.values)

    def check(self) -> Self:
        """Raises `InputError` for the first field that is wrong."""
        if not self.validate():
            first: Any = next(field.errors[0] for field in self if field.errors)
            raise InputError(first)
        return self


class Text(wtforms.Field):
    """Subclasses turn the typed text into a value in `read`."""

    data: Any

    def __init__(self, label: Phrase | None = None, **options: Any) -> None:
        super().__init__(**options)
        self.words = label

    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = self.read(next(iter(valuelist), ""))

    def read(self, typed: str) -> Any:
        return typed

    @property
    def shown(self) -> list[str]:
        """What was sent, or else the stored value."""
        if self.raw_data is not None:
            return list(self.raw_data)
        if isinstance(self.data, list | tuple):
            return [str(value) for value in self.data]
        if self.data is None:
            return []
        return [str(self.data)]

    @property
    def as_typed(self) -> str:
        """The text that stands in a field with one value."""
        return next(iter(self.shown), "")


class Name(Text):
    def read(self, typed: str) -> str:
        return read_name(typed)


def read_name(typed: str) -> str:
    """Tidy a typed name. One that is empty or too long is refused."""
    name = tidy_name(typed[: 10 * MAX_NAME])
    if not 0 < len(name) <= MAX_NAME:
        raise InputError(_("Type a name of at most {limit} characters.", limit=MAX_NAME))
    return name


class Tick(Text):
    def read(self, typed: str) -> bool:
        return bool(typed)


class Choice(Text):
    """With a `refusal`, only the listed options are taken."""

    def __init__(
        self, label: Phrase | None = None, options: Options = (), refusal: Phrase | None = None, **more: Any
    ) -> None:
        super().__init__(label, **more)
        self.options = options
        self.refusal = refusal

    def pre_validate(self, form: Any) -> None:
        if self.refusal and self.data not in [value for value, _words in self.options]:
            raise wtforms.ValidationError(self.refusal)  # type: ignore[arg-type]


class Number(Choice):
    """A whole number, or None if it is left empty."""

    def read(self, typed: str) -> int | None:
        return optional_number(typed)


class Choices(Choice):
    def process_formdata(self, valuelist: list[str]) -> None:
        self.data = valuelist


class TextOrFile(Text):
    """What was uploaded as `file`, or else what was pasted."""

    def read(self, typed: str) -> str | bytes:
        upload: FileStorage | None = request.files.get("file")
        if upload and upload.filename:
            return bytes(upload.read())
        return typed


# In the reverse of the order in which children learn them.
SIGN_LIMITS = [
    (ALL_SIGNS, _("all, with powers")),
    *((signs, printed_signs(signs)) for signs in ("+-*:", "+-*", "+-", "+")),
]


def signs_field(**options: Any) -> Choice:
    return Choice(_("Signs that count"), SIGN_LIMITS, **options)


def kind_options() -> Options:
    return [(name, kind.title) for name, kind in KINDS.items()]
