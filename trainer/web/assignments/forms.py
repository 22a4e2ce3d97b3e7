"""Forms that make a set, and that say how it is given."""

import re
from typing import Self

from trainer.engine.board import Board, read_square, read_squares
from trainer.engine.pairs import read_pair
from trainer.engine.position import Position, Side
from trainer.engine.table import ALL_SIGNS, OPERATION_NAMES, Operation, read_signs
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kinds import kind_named
from trainer.puzzles.kinds.stars import Stars
from trainer.puzzles.making.packs import level_of
from trainer.puzzles.puzzle import Puzzle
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
_LONGEST_FIELD = 500
_LEVELS = [(1, _("1 · open board")), (2, 2), (3, 3), (4, 4), (5, _("5 · crowded game"))]
_THEMES = [("", _("any")), *((name, title) for name, (title, _shows) in THEMES.items())]


class RecipeForm(Form):
    kind = Choices(_("Kinds of puzzle"), kind_options(), default=["justify"])
    level = Number(_("Level"), _LEVELS, default=2)
    count = Number(_("How many"), default=8)
    operation = Choices(_("Operations (leave empty for any)"), list(OPERATION_NAMES.items()))
    pairs = Text(_("Digit pairs"))
    theme = Choice(_("Theme, for tactics"), _THEMES, _("Choose a theme from the list."))
    powers = Tick(_("The class knows powers"))
    signs = signs_field()

    def recipe(self) -> Recipe:
        operations, theme = self.operation.data[:10], self.theme.data
        return Recipe(
            list(dict.fromkeys(self.kind.data)),
            self.level.data or 0,
            self.count.data or 0,
            theme=theme or None,
            powers=self.powers.data or Operation.POWER in operations or theme == "only-power",
            operations=operations,
            signs=read_signs(self.signs.data or ALL_SIGNS),
            pairs=sorted(set(read_digit_pairs(self.pairs.data))),
        )


class SetForm(GivingForm):
    title = Name(_("Title"))
    who = Choice(_("For"), [("everyone", _("The whole class")), ("chosen", _("Chosen pupils"))])
    pupil = Choices(_("Tick the pupils"))
    variants = Choice(_("Puzzles"), [("no", _("The same for all")), ("yes", _("Each pupil's own"))])
    tries = Number(_("Tries"), [("", _("no limit")), (1, 1), (2, 2), (3, 3), (5, 5)])
    hints = Number(_("Hints"), [("", _("all")), (1, _("one a step")), (0, _("no hints"))])
    opens = Text(_("Opens (empty: now)"))

    @classmethod
    def of(cls, assignment: Assignment, chosen: list[int], zone: str) -> Self:
        stored = {
            "title": assignment.title,
            "who": "everyone" if assignment.everyone else "chosen",
            "pupil": chosen,
            "variants": "yes" if assignment.variants else "no",
            "tries": assignment.tries,
            "hints": assignment.hints,
            "opens": field_time(assignment.opens_at, zone),
            "due": field_time(assignment.due_at, zone),
        }
        return cls(data=stored)

    def settings(self, school_class: SchoolClass, now: float) -> SetSettings:
        tries, hints = self.tries.data, self.hints.data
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
    school_class = Number(_("Use it again for"), name="class")


class MoreTimeForm(Form):
    pupil = Number(_("More time for"))
    due = Text(_("Until (empty: as the class)"))


class Squares(Text):
    def read(self, typed: str) -> str:
        if len(typed) > _LONGEST_FIELD:
            raise InputError(_("A side has at most ten rings."))
        return typed.strip()


_TOOLS = [
    ("blue", _("blue ring")),
    ("red", _("red ring")),
    ("pair", _("one of the pair")),
    ("target", _("the square in question")),
    ("stars", _("star")),
]


class PositionForm(Form):
    tool = Choice(_("A click on the board places or clears"), _TOOLS, default="blue")
    blue = Squares(_("Blue rings"), default="")
    red = Squares(_("Red rings"), default="")
    pair = Squares(_("Pair (not for landings, defences, mates)"), default="")
    target = Squares(_("Square (if the question names one)"), default="")
    stars = Squares(_("Stars"), default="")
    signs = signs_field()
    kind = Choice(_("Kind of puzzle"), kind_options(), default="find-moves")
    turn = Choice(_("To move"), [("b", _("Blue")), ("r", _("Red"))])
    add = Tick()

    @classmethod
    def of(cls, puzzle: Puzzle) -> Self:
        rings = {side.name.lower(): " ".join(puzzle.position.rings(side)) for side in Side}
        asked = {"pair": " ".join(puzzle.pair or ()), "target": puzzle.target or ""}
        asked |= {"stars": " ".join(puzzle.stars), "signs": puzzle.position.board.signs}
        return cls(data=rings | asked | {"kind": puzzle.kind, "turn": puzzle.position.turn})

    def position(self, board: Board) -> Position:
        turn = Side.RED if self.turn.data == Side.RED else Side.BLUE
        board = board.limited_to(self.signs.data or ALL_SIGNS)
        return Position.of(read_squares(self.blue.data), read_squares(self.red.data), turn, board)

    def drawing(self, board: Board) -> Drawing:
        pair, target = read_squares(self.pair.data), read_squares(self.target.data)
        return Drawing.of(
            self.position(board),
            rings=tuple(pair[:2]),
            marks=dict.fromkeys(read_squares(self.stars.data), "star") | dict.fromkeys(target[:1], "target"),
        )

    def question(self, board: Board) -> Puzzle:
        kind, position = kind_named(self.kind.data), self.position(board)
        if isinstance(kind, Stars):
            stars = tuple(sorted(set(read_squares(self.stars.data))))
            return Puzzle(kind.name, position, (), level=min(len(stars) + 1, 5), stars=stars)
        pair = target = None
        if not kind.tactic:
            own = position.rings(position.turn)
            if self.pair.data or len(own) == 2:
                pair = read_pair(position, self.pair.data or "+".join(own))
            if self.target.data:
                target = read_square(self.target.data)
        return Puzzle(kind.name, position, (), pair, target, level_of(position))
