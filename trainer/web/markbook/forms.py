"""Forms for the markbook, and for assignments that are not sets."""

import re
from datetime import date
from typing import Self

from trainer.arithmetic.topics import in_order_of_a_list, joined_keys, title_of, topics, topics_in
from trainer.games.ladder import LADDER
from trainer.learning.path import worlds
from trainer.queries.markbook.markbook import Period
from trainer.school.assignment import AssignmentKind
from trainer.school.groups import Group
from trainer.school.marking import Override
from trainer.school.people import Learner, SchoolClass
from trainer.school.tasks import ON_TOPICS, ROUTINES, Task, steps_of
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
    note = Text(_("A private note"), default="")
    comment = Text(_("A word to the pupil, who will see it"), default="")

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
    """Who gets an assignment, when it is due, and which other classes get it too."""

    who = Choice(_("For"), default="everyone")
    pupil = Choices(_("Tick the pupils"))
    due_in = Choice(_("Due"), default="")
    due = Text(_("Due (empty: never)"), default="")
    also = Choices(_("Give it to these classes too"))

    def offer(self, school_class: SchoolClass, others: list[SchoolClass], now: float) -> None:
        options = [("", str(_("On a date")))]
        for key, at in quick_due_times(now, school_class.zone, school_class.lesson_days).items():
            options += [(key, f"{_DUE_NAMES[key]} ({day_in_words(day_in(at, school_class.zone), 'EEE d MMM')})")]
        self.due_in.options = options
        self.also.options = [(one.id, one.name) for one in others if one.id != school_class.id and not one.archived]

    def offer_pupils(self, pupils: list[Learner], groups: list[Group]) -> None:
        """List the class's groups and pupils."""
        self.who.options = [
            ("everyone", _("The whole class")),
            *((f"group-{group.id}", group.name) for group in groups if group.pupils),
            ("chosen", _("Chosen pupils")),
        ]
        self.pupil.options = [(pupil.id, pupil.listed_name) for pupil in pupils]

    def chosen_pupils(self, groups: list[Group]) -> frozenset[int] | None:
        """The ids of the pupils who are ticked, or who are in the chosen group now. None is the whole class."""
        who = self.who.data or ""
        if who == "chosen":
            return frozenset(int(typed) for typed in self.pupil.data or () if re.fullmatch("[0-9]{1,12}", typed))
        if not who.startswith("group-"):
            return None
        return frozenset(pupil.id for group in groups if who == f"group-{group.id}" for pupil in group.pupils)

    def due_at(self, school_class: SchoolClass, now: float) -> float | None:
        """The due time that was picked, or else the one that was typed."""
        picked = quick_due_times(now, school_class.zone, school_class.lesson_days).get(self.due_in.data)
        return picked or read_time(self.due.data, school_class.zone)

    def other_classes(self) -> list[int]:
        """The ids of the other classes that are ticked."""
        return [whole_number(typed) for typed in dict.fromkeys(self.also.data or ())]


def _task_options() -> list[tuple[Phrase, list[tuple[str, Phrase]]]]:
    groups = [
        (_("A routine"), [(f"routine-{key}", aim.name) for key, aim in ROUTINES.items()]),
        (_("A world of the path"), [(f"path-{slug}", _(world.about)) for slug, world in worlds().items()]),
        (_("A game, played to its end"), [(f"game-{key}", one.name) for key, one in LADDER.items()]),
    ]
    on_a_topic = [(f"routine-{ON_TOPICS}{topic.key}", topic.title) for topic in in_order_of_a_list(topics().values())]
    return [*groups, (_("A routine on a topic"), on_a_topic)]


class TaskForm(GivingForm):
    task = Choice(_("What"), default="routine-practice")
    days = Number(_("Days a week"), [(days, days) for days in range(1, 8)], default=4)
    title = Text(_("Title (empty: as above)"), default="")

    @property
    def groups(self) -> list[tuple[Phrase, list[tuple[str, Phrase]]]]:
        """The menu. A routine on several topics is in it only if the form came with one."""
        prefix = f"routine-{ON_TOPICS}"
        if "," in self.task.data and self.task.data.startswith(prefix):
            chosen = (self.task.data, title_of(topics_in(self.task.data.removeprefix(prefix))))
            return [(_("A routine on a topic"), [chosen]), *_task_options()]
        return _task_options()

    def chosen(self) -> Task:
        return read_task(self.check().task.data, self.days.data)


def read_task(value: str, days: int | None) -> Task:
    """Read what a task asks for. A single step of the path is not in the menu, but programs may name one."""
    kind, _dash, target = value.partition("-")
    if kind == AssignmentKind.PATH and steps_of(target):
        return Task(AssignmentKind.PATH, target)
    if kind == AssignmentKind.GAME and target in LADDER:
        return Task(AssignmentKind.GAME, target)
    if kind == AssignmentKind.ROUTINE and days in range(1, 8):
        if target in ROUTINES:
            return Task(AssignmentKind.ROUTINE, target, days)
        if target.startswith(ON_TOPICS):
            run = joined_keys(topics_in(target.removeprefix(ON_TOPICS)))
            return Task(AssignmentKind.ROUTINE, ON_TOPICS + run, days)
    raise InputError(_("Choose from the list."))


class TaskSettingsForm(GivingForm):
    title = Name(_("Title"))
