"""The topics by the school year in which they are usually taught."""

from typing import NamedTuple

from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.arithmetic.topics import Topic, in_order_of_a_list, topics_within
from trainer.engine.table import ALL_SIGNS
from trainer.text.translation import Phrase, _, language

CURRICULA = {"england": _("England"), "common-core": _("Common Core"), "russia": _("Russia")}
_BEYOND = 99


class SchoolYear(NamedTuple):
    name: Phrase
    topics: list[Topic]


def curriculum_for(*wishes: str | None) -> str:
    """Return the first of some wishes that names a curriculum, or else the one that suits the reader's language."""
    for wish in wishes:
        if wish and wish in CURRICULA:
            return wish
    if language.get() == "ru":
        return "russia"
    return "england"


def school_years(curriculum: str, tables_to: int = LARGEST_TABLE) -> list[SchoolYear]:
    """List every topic under its year. Those that the curriculum does not teach come last."""
    by_year: dict[int, list[Topic]] = {}
    for topic in in_order_of_a_list(topics_within(ALL_SIGNS, tables_to)):
        by_year.setdefault(topic.years.get(curriculum, _BEYOND), []).append(topic)
    return [SchoolYear(_year_name(curriculum, year), by_year[year]) for year in sorted(by_year)]


def _year_name(curriculum: str, year: int) -> Phrase:
    if year == _BEYOND:
        return _("Beyond")
    if curriculum == "england":
        return _("Year {n}", n=year)
    return _("Grade {n}", n=year)
