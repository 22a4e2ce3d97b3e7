"""Forms for the markbook, and for assignments that are not sets."""

from datetime import date
from typing import Self

from trainer.games.ladder import LADDER
from trainer.learning.path import worlds
from trainer.queries.markbook.markbook import Period
from trainer.school.assignment import AssignmentKind
from trainer.school.marking import Override
from trainer.school.people import SchoolClass
from trainer.school.tasks import ROUTINES, Task
from trainer.school.times import day_in, quick_due_times, read_time
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import tidy_name, whole_number
from trainer.web.helpers.fields import Choice, Choices, Form, Name, Number, Text, Tick
from trainer.web.helpers.wording import day_in_words

_LONGEST_NOTE = 300
_DUE_NAMES = {"next-lesson": _("Next lesson"), "tomorrow": _("Tomorrow"), "week": _("In a week")}


class Day(Text):
    def read(self, typed: str) -> date | None:
        at = read_time(typed, "0")
        if at is None:
            return None
        return day_in(at, "0")


class PeriodForm(Form):
    first_day = Day(_("From"), name="from")
    last_day = Day(_("To"), name="to")
    term = Text(_("Save these dates as a term called"))

    def period(self) -> Period:
        """Read the two days, of which either may be left empty."""
        first = self.check().first_day.data
        last = self.last_day.data
        if first and last and last < first:
            raise InputError(_("The last day comes before the first."))
        return Period(first, last)


class OverrideForm(Form):
    percent = Number(_("My own mark, in percent (empty: as earned)"))
    excused = Tick(_("Excused: it does not count"))
    note = Text(_("Note"), default="")

    @classmethod
    def showing(cls, override: Override | None) -> Self:
        """Fill the form with what the teacher has written over a mark."""
        if override is None:
            return cls()
        stored = {"percent": override.percent, "note": override.note}
        if override.excused:
            stored["excused"] = "yes"
        return cls(data=stored)

    def override(self) -> Override:
        """Read what the teacher has written."""
        note = tidy_name(self.check().note.data)
        if (self.percent.data or 0) > 100:
            raise InputError(_("A mark is from 0 to 100 percent."))
        if len(note) > _LONGEST_NOTE:
            raise InputError(_("A note may have at most {limit} characters.", limit=_LONGEST_NOTE))
        return Override(self.percent.data, self.excused.data, note)


class GivingForm(Form):
    """When an assignment is due, and which other classes get it too."""

    due_in = Choice(_("Due"), default="")
    due = Text(_("Due (empty: never)"), default="")
    also = Choices(_("Give it to these classes too"))

    def offer(self, school_class: SchoolClass, others: list[SchoolClass], now: float) -> None:
        options = [("", str(_("On a date")))]
        for key, at in quick_due_times(now, school_class.zone, school_class.lesson_days).items():
            options += [(key, f"{_DUE_NAMES[key]} ({day_in_words(day_in(at, school_class.zone), 'EEE d MMM')})")]
        self.due_in.options = options
        self.also.options = [(one.id, one.name) for one in others if one.id != school_class.id and not one.archived]

    def due_at(self, school_class: SchoolClass, now: float) -> float | None:
        return quick_due_times(now, school_class.zone, school_class.lesson_days).get(self.due_in.data) or read_time(
            self.due.data, school_class.zone
        )

    def other_classes(self) -> list[int]:
        return [whole_number(typed) for typed in dict.fromkeys(self.also.data or ())]


def _task_options() -> list[tuple[Phrase, list[tuple[str, Phrase]]]]:
    groups = [
        (_("A routine"), [(f"routine-{key}", aim.name) for key, aim in ROUTINES.items()]),
        (_("A world of the path"), [(f"path-{slug}", _(world.about)) for slug, world in worlds().items()]),
        (_("A game, played to its end"), [(f"game-{key}", one.name) for key, one in LADDER.items()]),
    ]
    for world in worlds().values():
        steps = [(f"path-{step.key}", _("Path: step {n}", n=step.place)) for step in world.steps]
        groups.append((_(world.about), steps))
    return groups


class TaskForm(GivingForm):
    task = Choice(_("What"), default="routine-practice")
    days = Number(_("Days a week"), [(days, days) for days in range(1, 8)], default=4)
    title = Text(_("Title (empty: as above)"), default="")

    @property
    def groups(self) -> list[tuple[Phrase, list[tuple[str, Phrase]]]]:
        return _task_options()

    def chosen(self) -> Task:
        return read_task(self.check().task.data, self.days.data)


def read_task(value: str, days: int | None) -> Task:
    kind, _dash, target = value.partition("-")
    is_routine = kind == AssignmentKind.ROUTINE
    listed = any(value in dict(options) for _name, options in _task_options())
    if not listed or (is_routine and days not in range(1, 8)):
        raise InputError(_("Choose from the list."))
    return Task(AssignmentKind(kind), target, days if is_routine else None)


class TaskSettingsForm(GivingForm):
    title = Name(_("Title"))
