"""Forms about a class, its pupils and its boards."""

from dataclasses import replace
from datetime import date, timedelta
from typing import Any, Self

from wtforms import ValidationError

from trainer.engine.board import Board
from trainer.engine.table import read_signs
from trainer.learning.path_progress import TIERS
from trainer.roster.files.reading import read_board
from trainer.school.people import ClassPlay, SavedBoard, SchoolClass
from trainer.school.scale import read_scale
from trainer.school.times import zone_names
from trainer.text.translation import _
from trainer.web.helpers.fields import SIGN_LIMITS, Choice, Choices, Form, Name, Number, Text, TextOrFile, Tick
from trainer.web.setup.templating import day_in_words

_TIERS = [
    ("", _("By each pupil's place on the path")),
    (1, _("Tier 1: adding")),
    (2, _("Tier 2: adding, taking away and times")),
    (3, _("Tier 3: square names, dividing, check and mate")),
]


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
    play = Choice(_("Games with friends on other devices"), _PLAY)

    def validate_tier(self, field: Number) -> None:
        if field.data not in (None, *TIERS):
            raise ValidationError(_("Choose a tier from the list."))  # type: ignore[arg-type]

    def applied_to(self, school_class: SchoolClass) -> SchoolClass:
        """A form from before a field existed leaves that setting as it is."""
        return replace(
            school_class,
            name=self.name.data,
            zone=self.zone.data,
            board=self.board.data or None,
            tier=self.tier.data if self.tier.raw_data else school_class.tier,
            play=self.play.data if self.play.data in dict(_PLAY) else school_class.play,
            **self._for_the_term() if self.scale.raw_data else {},
        )

    def _for_the_term(self) -> dict[str, Any]:
        return {
            "signs": read_signs(self.signs.data) if self.signs.data else None,
            "scale": read_scale(self.scale.data),
            "lesson_days": "".join(day for day in "0123456" if day in self.lesson_days.data),
        }

    def offering(self, school_class: SchoolClass, boards: list[SavedBoard]) -> Self:
        monday = date(2024, 1, 1)
        self.lesson_days.options = [(day, day_in_words(monday + timedelta(day), "EEE")) for day in range(7)]
        self.zone.options = [(zone, zone.replace("_", " ")) for zone in sorted({school_class.zone, *zone_names()})]
        options: dict[str, object] = {"": _("The usual board")} | {board.digits: board.name for board in boards}
        options.setdefault(school_class.board or "", _("The class's present board"))
        self.board.options = list(options.items())
        return self


class ColleagueForm(Form):
    username = Text(_("A colleague's user name"), default="")


class MoveUpForm(Form):
    new_name = Name(_("Its name next year"))


class HandOverForm(Form):
    colleague = Text(_("Their user name"))


class PupilForm(Form):
    name = Name(_("Name"))
    school_class = Number(_("Class"), name="class")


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
        source = self.text.data
        return read_board(source if isinstance(source, bytes) else source.encode())
