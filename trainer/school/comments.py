"""What a teacher says to a pupil."""

from typing import NamedTuple


class Comment(NamedTuple):
    # The key of the markbook's column that it is about, and that column's title. Both are empty for a general one.
    about: str
    title: str
    text: str
    at: float
