"""The tutor's feedback, as a page shows it."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup, escape

from trainer.engine.table import ALL_SIGNS, digits_reached
from trainer.puzzles.feedback import Feedback
from trainer.text.translation import Phrase, _

_SHORT_SUM = re.compile(r"\b([0-9]{1,4}(?: [-+−×÷·:] [0-9]{1,4}|[⁰¹²³⁴-⁹]{1,3}) = …?[0-9]{1,5})\b")
_VERDICTS = {"right": _("Right!"), "wrong": _("Not quite.")}
_REASON_HEADINGS = {"wrong": _("Wrongly chosen"), "missed": _("Missed"), "found": _("Found")}


def sentence(words: Phrase | str) -> Markup:
    """Mark up a sentence so that no short sum in it breaks across lines."""
    return Markup(_SHORT_SUM.sub(r'<span class="sum">\1</span>', str(escape(words))))


class Reasons(NamedTuple):
    """What is said of the squares that have one mark."""

    mark: str
    heading: Phrase
    lines: list[Phrase]


@dataclass(frozen=True)
class Message:
    """`signs` are those that count, and `instead` replaces the feedback's own words."""

    feedback: Feedback
    signs: str = ALL_SIGNS
    instead: Phrase | None = None

    @property
    def words(self) -> Markup:
        return sentence(self.instead or self.feedback.message)

    @property
    def verdict(self) -> Phrase | None:
        return _VERDICTS.get(self.feedback.tone)

    @property
    def title(self) -> Phrase | None:
        if self.feedback.tone == "hint" and not self.feedback.aside:
            return _("Hint:")
        return self.verdict

    @property
    def read_as(self) -> str:
        return str(self.feedback.read_as or "")

    @property
    def digits_reached(self) -> str:
        """The digits that the pair in question makes, if the feedback shows them."""
        if not self.feedback.row:
            return ""
        return " ".join(map(str, digits_reached(self.feedback.row, self.signs)))

    @property
    def further_lines(self) -> list[Markup]:
        return [sentence(line) for mark, line in self.feedback.lines if not mark]

    @property
    def reasons(self) -> list[Reasons]:
        groups = []
        for wanted, heading in _REASON_HEADINGS.items():
            lines = [line for mark, line in self.feedback.lines if mark == wanted]
            if lines:
                groups.append(Reasons(wanted, heading, lines))
        return groups
