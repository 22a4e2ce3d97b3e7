"""Forms that make a set, and that say how it is given."""

from dataclasses import replace
from typing import Self

from trainer.actions.assignments.check_ups import LONGEST_MINUTES
from trainer.arithmetic.topics import Topic, followed_in, topics_in
from trainer.engine.table import ALL_SIGNS, OPERATION_NAMES, Operation, read_signs
from trainer.puzzles.themes import THEMES
from trainer.school.assignment import CHECK_UP, Assignment, SetSettings
from trainer.school.groups import Group
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe, on_facts, read_digit_pairs, size_to_cover
from trainer.school.times import field_time, read_time
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.web.helpers.fields import (
    SIGN_LIMITS,
    Choice,
    Choices,
    Form,
    Name,
    Number,
    Text,
    Tick,
    kind_options,
)
from trainer.web.markbook.forms import GivingForm

_MOST_TRIES = 10
_TIME_LIMITS = [(minutes, n_("{n} minute", "{n} minutes", minutes)) for minutes in (2, 3, 5, 10, 15)]
_MOST_OPERATIONS = 10
_LEVELS = [(1, _("1 · open board")), (2, 2), (3, 3), (4, 4), (5, _("5 · crowded game"))]
_USUAL_LEVEL = 2
_USUAL_COUNT = 8
WITH_POWERS = "powers"
_SIGNS = [(WITH_POWERS, _("all, with powers")), (ALL_SIGNS, _("all, but no power is needed")), *SIGN_LIMITS[1:]]
_WAYS_TO_GIVE = [("set", _("A set of puzzles")), ("routine", _("A daily routine")), (CHECK_UP, _("A check-up"))]
_THEMES = [("", _("any"))]
_THEMES += [(name, title) for name, (title, _shows) in THEMES.items()]


class RecipeForm(Form):
    """Which puzzles to make."""

    topic = Choices(_("Topics"))
    work = Choice(_("Give it as"), _WAYS_TO_GIVE, default="set")
    kind = Choices(_("Kinds of puzzle (none: a good mix)"), kind_options())
    level = Number(_("Level"), [("", _("usual")), *_LEVELS])
    count = Number(_("How many (empty: enough)"))
    # These two are no longer on the page, where `signs` says it all. Programs may still send them.
    operation = Choices(_("Operations (leave empty for any)"), list(OPERATION_NAMES.items()))
    powers = Tick(_("The class knows powers"))
    pairs = Text(_("Digit pairs"), default="")
    theme = Choice(_("Theme, for tactics"), _THEMES, _("Choose a theme from the list."), default="")
    signs = Choice(_("Signs that count"), _SIGNS)

    def topics(self) -> list[Topic]:
        """The topics that are ticked."""
        if not self.topic.data:
            return []
        return topics_in(",".join(self.topic.data))

    def recipe_on_topics(self, school_class: SchoolClass, usual_size: int | None = None) -> Recipe:
        """Read the choices for a set on topics. What is left empty gives a good mix that covers them."""
        keys = followed_in(self.topics(), school_class.tables_to)
        usual = on_facts(keys, school_class.signs, count=self._count_or(usual_size or size_to_cover(keys)))
        return replace(usual, kinds=list(dict.fromkeys(self.kind.data or usual.kinds)), level=self.level.data or 1)

    def _count_or(self, usual: int) -> int:
        if self.count.data is None:
            return usual
        return int(self.count.data)

    def recipe(self) -> Recipe:
        """Read the choices. Asking for powers as an operation or a theme implies that the class knows them."""
        operations = (self.operation.data or [])[:_MOST_OPERATIONS]
        theme = self.theme.data
        asks_for_powers = Operation.POWER in operations or theme == "only-power"
        signs = self.signs.data or ALL_SIGNS
        if signs == WITH_POWERS:
            signs = ALL_SIGNS
            asks_for_powers = True
        level = self.level.data
        if level is None:
            level = _USUAL_LEVEL
        return Recipe(
            kinds=list(dict.fromkeys(self.kind.data or ["justify"])),
            level=level,
            count=self._count_or(_USUAL_COUNT),
            theme=theme or None,
            powers=self.powers.data or asks_for_powers,
            operations=operations,
            signs=read_signs(signs),
            pairs=sorted(set(read_digit_pairs(self.pairs.data))),
        )


class SetForm(GivingForm):
    """Who gets a set, when, and with how many tries and hints."""

    title = Name(_("Title"))
    minutes = Number(_("Time limit"), [("", _("no limit")), *_TIME_LIMITS])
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
            "minutes": assignment.minutes,
            "opens": field_time(assignment.opens_at, zone),
            "due": field_time(assignment.due_at, zone),
        }
        if assignment.everyone:
            stored["who"] = "everyone"
        if assignment.variants:
            stored["variants"] = "yes"
        return cls(data=stored)

    def settings(self, school_class: SchoolClass, groups: list[Group], now: float) -> SetSettings:
        """Read the settings. Times are in the class's zone."""
        tries = self.tries.data
        hints = self.hints.data
        too_many_tries = tries is not None and tries > _MOST_TRIES
        too_many_hints = hints is not None and hints > _MOST_TRIES
        if tries == 0 or too_many_tries or too_many_hints:
            raise InputError(_("Choose the tries and the hints from the lists."))
        if self.minutes.data is not None and not 1 <= self.minutes.data <= LONGEST_MINUTES:
            raise InputError(_("Choose from the list."))
        chosen = self.chosen_pupils(groups)
        return SetSettings(
            title=self.title.data,
            everyone=chosen is None,
            pupil_ids=chosen or frozenset(),
            minutes=self.minutes.data,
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
