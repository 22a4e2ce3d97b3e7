"""A line of a class list, as it was read."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import tidy_name, without_joiners

MAX_PUPILS = 500
MAX_NAME = 100


class LeftOut(Enum):
    """Why a line of a list is not taken for a pupil."""

    HEADING = auto()
    NOT_A_PUPIL = auto()
    NO_NAME = auto()
    OTHER_TABLE = auto()
    ADULT = auto()
    HAS_LEFT = auto()
    REPEAT = auto()
    HIDDEN = auto()
    OTHER_CLASS = auto()


@dataclass(frozen=True, slots=True)
class Entry:
    """A name in a list, or a row that has none. A row with several names side by side makes one for each."""

    row: int
    name: str
    left_out: LeftOut | None = None
    class_name: str = ""
    # Ids and e-mail addresses.
    keys: frozenset[str] = frozenset()
    # For a pupil who is listed in “5A and 5B”.
    other_classes: tuple[str, ...] = ()

    @property
    def key_kinds(self) -> frozenset[str]:
        """The sorts of its ids: the heading of each, or the domain of an address."""
        return frozenset(map(_kind_of_key, self.keys))

    def is_in(self, class_name: str) -> bool:
        """Whether the list puts this pupil in a class."""
        return class_name == self.class_name or class_name in self.other_classes


def _kind_of_key(key: str) -> str:
    if ":" in key:
        return key.partition(":")[0]
    return key.rpartition("@")[2]


class Names(NamedTuple):
    """What was read from a sheet: the columns that hold its names, if it has columns, and its entries."""

    columns: list[int]
    entries: list[Entry]


def folded(text: str) -> str:
    """Text in a form for comparing, in which case does not count and ё is е."""
    return text.casefold().replace("ё", "е")


@lru_cache(maxsize=8192)
def name_words(name: str) -> tuple[str, ...]:
    """The words of a name in a form for comparing, which is the same for “Quill, Ada” and “ada quill”."""
    text = folded(without_joiners(tidy_name(name))).replace("’", "'")
    words = text.replace(",", " ").split()
    return tuple(sorted(words))


def no_names() -> InputError:
    """The error for a list in which nobody was found."""
    return InputError(_("No names were found. Put one name on each line, or head their column “Name”."))


def several_columns() -> InputError:
    """The error for a list that does not show which of its columns holds the pupils."""
    return InputError(
        _("Several columns hold names. Head only the pupils' column “Name”, or put one name on each line.")
    )


def too_many() -> InputError:
    """The error for a list that is longer than a class can be."""
    return InputError(_("A list can have up to {limit} pupils. Split this one into classes.", limit=MAX_PUPILS))


def within_limits(names: list[str]) -> list[str]:
    """Return the names, or raise an InputError if there are none, too many, or one that is too long."""
    if not names:
        raise no_names()
    if len(names) > MAX_PUPILS:
        raise too_many()
    for name in names:
        if len(name) > MAX_NAME:
            raise InputError(
                _("“{name}” is too long for a name: over {limit} characters.", name=excerpt(name), limit=MAX_NAME)
            )
    return names
