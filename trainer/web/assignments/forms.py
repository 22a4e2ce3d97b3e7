"""Forms that make a set, and that say how it is given."""

import re
from typing import Self

from trainer.engine.table import ALL_SIGNS, OPERATION_NAMES, Operation, read_signs
from trainer.puzzles.themes import THEMES
from trainer.school.assignment import Assignment, SetSettings
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe, read_digit_pairs
from trainer.school.times import field_time, read_time
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Choices, Form, Name, Number, Text, Tick, kind_options, signs_field
from trainer.web.markbook.forms import GivingForm

_MOST_TRIES = 10
_MOST_OPERATIONS = 10
_LEVELS = [(1, _("1 · open board")), (2, 2), (3, 3), (4, 4), (5, _("5 · crowded game"))]
_THEMES = [("", _("any"))]
_THEMES += [(name, title) for name, (title, _shows) in THEMES.items()]


class RecipeForm(Form):
    """Which puzzles to make."""

    kind = Choices(_("Kinds of puzzle"), kind_options(), default=["justify"])
    level = Number(_("Level"), _LEVELS, default=2)
    count = Number(_("How many"), default=8)
    operation = Choices(_("Operations (leave empty for any)"), list(OPERATION_NAMES.items()))
    pairs = Text(_("Digit pairs"))
    theme = Choice(_("Theme, for tactics"), _THEMES, _("Choose a theme from the list."))
    powers = Tick(_("The class knows powers"))
    signs = signs_field()

    def recipe(self) -> Recipe:
        """Read the choices. Asking for powers as an operation or a theme implies that the class knows them."""
        operations = self.operation.data[:_MOST_OPERATIONS]
        theme = self.theme.data
        asks_for_powers = Operation.POWER in operations or theme == "only-power"
        return Recipe(
            kinds=list(dict.fromkeys(self.kind.data)),
            level=self.level.data or 0,
            count=self.count.data or 0,
            theme=theme or None,
            powers=self.powers.data or asks_for_powers,
            operations=operations,
            signs=read_signs(self.signs.data or ALL_SIGNS),
            pairs=sorted(set(read_digit_pairs(self.pairs.data))),
        )


class SetForm(GivingForm):
    """Who gets a set, when, and with how many tries and hints."""

    title = Name(_("Title"))
    who = Choice(_("For"), [("everyone", _("The whole class")), ("chosen", _("Chosen pupils"))])
    pupil = Choices(_("Tick the pupils"))
    variants = Choice(_("Puzzles"), [("no", _("The same for all")), ("yes", _("Each pupil's own"))])
    tries = Number(_("Tries"), [("", _("no limit")), (1, 1), (2, 2), (3, 3), (5, 5)])
    hints = Number(_("Hints"), [("", _("all")), (1, _("one a step")), (0, _("no hints"))])
    opens = Text(_("Opens (empty: now)"))

    @classmethod
    def of(cls, assignment: Assignment, chosen: list[int], zone: str) -> Self:
        """Fill the form with a set's stored settings. `chosen` holds the ids of the ticked pupils."""
        stored = {
            "title": assignment.title,
            "who": "chosen",
            "pupil": chosen,
            "variants": "no",
            "tries": assignment.tries,
            "hints": assignment.hints,
            "opens": field_time(assignment.opens_at, zone),
            "due": field_time(assignment.due_at, zone),
        }
        if assignment.everyone:
            stored["who"] = "everyone"
        if assignment.variants:
            stored["variants"] = "yes"
        return cls(data=stored)

    def settings(self, school_class: SchoolClass, now: float) -> SetSettings:
        """Read the settings. Times are in the class's zone."""
        tries = self.tries.data
        hints = self.hints.data
        if tries == 0 or max(tries or 0, hints or 0) > _MOST_TRIES:
            raise InputError(_("Choose the tries and the hints from the lists."))
        return SetSettings(
            title=self.title.data,
            everyone=self.who.data != "chosen",
            pupil_ids=frozenset(int(typed) for typed in self.pupil.data if re.fullmatch("[0-9]{1,12}", typed)),
            variants=self.variants.data == "yes",
            tries=tries,
            hints=hints,
            opens_at=read_time(self.opens.data, school_class.zone),
            due_at=self.due_at(school_class, now),
        )


class CopyForm(Form):
    """Which class gets a copy of a set."""

    school_class = Number(_("Use it again for"), name="class")


class MoreTimeForm(Form):
    """One pupil's own due time."""

    pupil = Number(_("More time for"))
    due = Text(_("Until (empty: as the class)"))
