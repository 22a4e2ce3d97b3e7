"""Forms about a class, its pupils and its boards."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Self

from wtforms import ValidationError

from trainer.engine.board import Board
from trainer.engine.table import read_signs
from trainer.learning.days_off import Holiday
from trainer.learning.path_progress import TIERS
from trainer.roster.files.reading import read_board
from trainer.school.assignment import MissingWork
from trainer.school.people import ClassPlay, SavedBoard, SchoolClass
from trainer.school.scale import read_scale
from trainer.school.times import zone_names
from trainer.text.errors import InputError
from trainer.text.translation import _, n_
from trainer.web.helpers.fields import SIGN_LIMITS, Choice, Choices, Form, Name, Number, Text, TextOrFile, Tick
from trainer.web.helpers.wording import day_in_words

_A_MONDAY = date(2024, 1, 1)
_TIERS = [
    ("", _("By each pupil's place on the path")),
    (1, _("Tier 1: adding")),
    (2, _("Tier 2: adding, taking away and times")),
    (3, _("Tier 3: square names, dividing, check and mate")),
]
_FLUENT_LIMITS = [
    *((seconds, n_("{n} second", "{n} seconds", seconds)) for seconds in (3, 4, 6, 8, 10, 15)),
    (0, _("any time: speed does not count")),
]
_MISSING_WORK = [(MissingWork.ZERO, _("counts as 0")), (MissingWork.LEFT_OUT, _("is left out of the average"))]
_PLAY = [
    (ClassPlay.CLASSMATES, _("With classmates only")),
    (ClassPlay.ANYONE, _("With classmates, and with anyone by a link")),
    (ClassPlay.OFF, _("Turned off")),
]


class ClassSettingsForm(Form):
    zone = Choice(_("Time zone, for opening and due times"), refusal=_("Choose a time zone from the list."))
    board = Choice(_("Board"), refusal=_("Choose a board from the list."))
    name = Name(_("Name of the class"))
    tier = Number(_("The daily five"), _TIERS)
    signs = Choice(_("Signs that the class knows"), [("", _("By each pupil's place on the path")), *SIGN_LIMITS])
    scale = Text(_("My scale of marks: each with its lowest percent"))
    lesson_days = Choices(_("Days of its lessons, for “next lesson”"))
    tables_to = Number(_("Times tables go up to"), [(12, "× 12"), (10, "× 10")])
    fluent_seconds = Number(_("A known fact is fluent within"), _FLUENT_LIMITS)
    missing = Choice(_("Work that is due, and was never begun"), _MISSING_WORK)
    may_go_ahead = Number(_("On the path"), [(0, _("pupils stop at these signs")), (1, _("pupils may go ahead"))])
    play = Choice(_("Games with friends on other devices"), _PLAY)

    def validate_tier(self, field: Number) -> None:
        if field.data not in (None, *TIERS):
            raise ValidationError(_("Choose a tier from the list."))  # type: ignore[arg-type]

    @classmethod
    def showing(cls, school_class: SchoolClass) -> Self:
        """The form, filled in with a class's present settings."""
        return cls(data=vars(school_class) | {"lesson_days": list(school_class.lesson_days)})

    def applied_to(self, school_class: SchoolClass) -> SchoolClass:
        """The class with the settings that were sent. A form from before a field existed leaves that one as it is."""
        changed = replace(school_class, name=self.name.data, zone=self.zone.data, board=self.board.data or None)
        if self.tier.raw_data:
            changed = replace(changed, tier=self.tier.data)
        if self.play.data in tuple(ClassPlay):
            changed = replace(changed, play=self.play.data)
        if self.missing.data in dict(_MISSING_WORK):
            changed = replace(changed, missing=self.missing.data)
        if self.may_go_ahead.data is not None:
            changed = replace(changed, may_go_ahead=bool(self.may_go_ahead.data))
        if self.tables_to.data in dict(self.tables_to.options):
            changed = replace(changed, tables_to=self.tables_to.data)
        if self.fluent_seconds.data in dict(_FLUENT_LIMITS):
            changed = replace(changed, fluent_seconds=self.fluent_seconds.data)
        # These three fields came together. Of them, a browser always sends the scale.
        if self.scale.raw_data:
            changed = replace(changed, signs=self._signs(), scale=read_scale(self.scale.data), lesson_days=self._days())
        return changed

    def _signs(self) -> str | None:
        if not self.signs.data:
            return None
        return read_signs(self.signs.data)

    def _days(self) -> str:
        return "".join(day for day in "0123456" if day in self.lesson_days.data)

    def offering(self, school_class: SchoolClass, boards: list[SavedBoard]) -> Self:
        """List the weekdays, zones and boards. The class's own zone and board are always among them."""
        self.lesson_days.options = _weekdays()
        zones = sorted({school_class.zone, *zone_names()})
        self.zone.options = [(zone, zone.replace("_", " ")) for zone in zones]
        board_names: dict[str, object] = {"": _("The usual board")}
        for board in boards:
            board_names[board.digits] = board.name
        if school_class.board:
            board_names.setdefault(school_class.board, _("The class's present board"))
        self.board.options = list(board_names.items())
        return self


class DaysOffForm(Form):
    rest_days = Choices(_("Rest days"))
    holidays = Choices(_("Holidays"))
    first = Text(_("A new holiday, from"), default="")
    last = Text(_("to"), default="")

    @classmethod
    def showing(cls, school_class: SchoolClass) -> Self:
        """The form, with a class's days off ticked."""
        holidays = school_class.days_off.holidays
        form = cls(data={"rest_days": list(school_class.rest_days), "holidays": list(map(str, holidays))})
        form.rest_days.options = _weekdays()
        form.holidays.options = [
            (str(one), f"{day_in_words(one.first)} – {day_in_words(one.last)}") for one in holidays
        ]
        return form

    def weekdays(self) -> str:
        """The rest days that are ticked."""
        return "".join(day for day in "0123456" if day in self.rest_days.data)

    def holidays_of(self, school_class: SchoolClass) -> list[Holiday]:
        """The holidays that are still ticked, and any new one. With no end, that is one day."""
        kept = [holiday for holiday in school_class.days_off.holidays if str(holiday) in self.holidays.data]
        if not self.first.data and not self.last.data:
            return kept
        try:
            new = Holiday(date.fromisoformat(self.first.data), date.fromisoformat(self.last.data or self.first.data))
        except ValueError:
            raise InputError(_("Write a holiday's days like 2027-02-15.")) from None
        if new.last < new.first:
            raise InputError(_("A holiday cannot end before it begins."))
        return [*kept, new]


def _weekdays() -> list[tuple[int, object]]:
    return [(day, day_in_words(_A_MONDAY + timedelta(day), "EEE")) for day in range(7)]


class ColleagueForm(Form):
    username = Text(_("A colleague's user name"), default="")


class MoveUpForm(Form):
    new_name = Name(_("Its name next year"))


class HandOverForm(Form):
    colleague = Text(_("Their user name"))


class PupilForm(Form):
    name = Name(_("Name"))
    school_class = Number(_("Class"), name="class")

    def offering(self, classes: list[SchoolClass]) -> Self:
        """List the classes to which the pupil can be moved, with archived ones last."""
        options: list[tuple[int, object]] = []
        for school_class in sorted(classes, key=lambda school_class: school_class.archived):
            if school_class.archived:
                options.append((school_class.id, _("{name} (archived)", name=school_class.name)))
            else:
                options.append((school_class.id, school_class.name))
        self.school_class.options = options
        return self


class TeachersMergeForm(Form):
    code = Text(_("The code of the other work"), default="")
    other = Number(_("A pupil who is the same child"))
    confirm = Tick()


class EraseForm(Form):
    sure = Tick(_("Yes, erase everything about this pupil"))


class BoardForm(Form):
    name = Name(_("Name of the board"))
    text = TextOrFile(_("Ten rows of ten digits, with row m on top"))

    def board(self) -> Board:
        """The board that was uploaded or typed."""
        source = self.text.data
        if isinstance(source, str):
            source = source.encode()
        return read_board(source)
