"""What the page shows on which a teacher checks, gives and changes a set."""

from dataclasses import dataclass

from flask import request, url_for

from trainer.engine.board import Board
from trainer.puzzles.feedback import Drawing
from trainer.puzzles.kinds import kind_of
from trainer.queries.assignments.sets import SetContents
from trainer.school.assignment import Assignment, Item, State
from trainer.school.people import SchoolClass
from trainer.text.translation import Phrase, _, n_
from trainer.web.assignments.unsaved import unsaved_form


@dataclass(frozen=True)
class ItemView:
    """A puzzle of the set. Its pages are named as the form's `then` field names them."""

    question: Phrase
    # A puzzle on a fact is listed by its sum, and not by its board.
    equation: Phrase | None
    drawing: Drawing
    board: Board
    preview_page: str
    projector_page: str
    change_url: str
    # A teacher's own position has no other like it.
    can_swap: bool


@dataclass(frozen=True)
class SetView:
    """A set and its puzzles."""

    assignment: Assignment
    school_class: SchoolClass
    puzzles: list[ItemView]
    removed: list[ItemView]
    # Changes that were not saved are either in the form now, or can be brought back into it.
    shows_unsaved: bool
    offers_unsaved: bool

    @property
    def is_draft(self) -> bool:
        return self.assignment.state is State.DRAFT

    @property
    def is_on_facts(self) -> bool:
        return all(puzzle.equation for puzzle in self.puzzles)

    @property
    def puzzle_count(self) -> Phrase:
        return n_("{n} puzzle", "{n} puzzles", len(self.puzzles))

    @property
    def heading(self) -> Phrase:
        if self.is_draft:
            return _("Check and give")
        return _("Change the assignment")


def set_view(assignment: Assignment, school_class: SchoolClass, contents: SetContents) -> SetView:
    """Describe a set's puzzles, and any changes to it that wait unsaved."""
    has_unsaved = unsaved_form(assignment.id) is not None
    asked_for_unsaved = bool(request.args.get("unsaved"))
    return SetView(
        assignment=assignment,
        school_class=school_class,
        puzzles=[_item_view(item) for item in contents.items],
        removed=[_item_view(item) for item in contents.removed],
        shows_unsaved=has_unsaved and asked_for_unsaved,
        offers_unsaved=has_unsaved and not asked_for_unsaved,
    )


def _item_view(item: Item) -> ItemView:
    prompt = kind_of(item.puzzle).ask(item.puzzle, {})
    question = prompt.question
    equation = None
    if item.puzzle.facts:
        question = kind_of(item.puzzle).title
        equation = item.puzzle.facts[0].equation.shown()
    return ItemView(
        question=question,
        equation=equation,
        drawing=prompt.drawing,
        board=item.puzzle.position.board,
        preview_page=f"preview/{item.id}",
        projector_page=f"projector/{item.id}",
        change_url=url_for("sets.change_item", set_id=item.assignment_id, item_id=item.id),
        can_swap=bool(item.focus),
    )
