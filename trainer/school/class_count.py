"""How a class stands on one fact."""

from typing import NamedTuple


class ClassCount(NamedTuple):
    """How many of some pupils have met a fact, how many of those are weak at it, and how many know it."""

    met: int
    weak: int
    known: int
