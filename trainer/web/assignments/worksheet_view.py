"""What a worksheet or its answer key shows, page by page."""

from dataclasses import dataclass
from typing import NamedTuple
from urllib.parse import urlencode

from flask import request, url_for

from trainer.access.visitor import Visitor
from trainer.arithmetic.facts import Fact
from trainer.engine.board import Board
from trainer.engine.table import printed_signs
from trainer.puzzles.feedback import Drawing, Feedback
from trainer.puzzles.kind import Prompt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.kinds.recall import Recall
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.assignments.papers import Paper, sheets_of
from trainer.school.assignment import Assignment
from trainer.school.people import SchoolClass
from trainer.text.translation import Phrase, _

_PUZZLES_A_PAGE = 4
# A worked answer can be long, and must not run onto a page with no heading.
_ANSWERS_A_PAGE = 3
_SUMS_A_PAGE = 51


@dataclass(frozen=True)
class PrintedQuestion:
    """A puzzle on a worksheet. It is answered by ticking a choice, or else as `instruction` says."""

    number: int
    question: Phrase
    drawing: Drawing
    board: Board
    # The signs that count, if not all do.
    signs: str | None
    choices: list[Phrase]
    instruction: Phrase
    has_blanks: bool


@dataclass(frozen=True)
class PrintedAnswer:
    """A puzzle in an answer key."""

    number: int
    question: Phrase
    drawing: Drawing | None
    board: Board
    # Where the answer is a list of squares, that comes first.
    summary: Phrase | None
    steps: list[Phrase]
    every_answer: Phrase | None
    other_sums_count: bool


@dataclass(frozen=True)
class PrintedPage:
    """A page of one pupil's sheet, or of the sheet for all. Each has a heading, so that loose pages can be matched."""

    pupil_name: str
    number: int
    total: int
    puzzles: list[PrintedQuestion | PrintedAnswer]
    # Sums to recall need no board, and have pages of their own. Each has its number in the set.
    sums: list[tuple[int, Fact]]


class Link(NamedTuple):
    url: str
    label: Phrase


@dataclass(frozen=True)
class WorksheetView:
    """A worksheet or its key."""

    assignment: Assignment
    school_class: SchoolClass
    is_key: bool
    heading: Phrase
    # From a worksheet to its key, or back.
    other_paper: Link
    # Where pupils have puzzles of their own: the sheet for all, and each batch of pupils' sheets.
    versions: list[Link]
    pages: list[PrintedPage]


_HEADINGS = {"worksheet": _("Worksheet"), "key": _("Answer key")}


def worksheet_view(
    visitor: Visitor, school_class: SchoolClass, paper: Paper, answers: dict[str, list[Feedback]]
) -> WorksheetView:
    """Lay out a paper's sheets. For a key, `answers` holds each puzzle's solution by its fingerprint."""
    if paper.with_answers:
        name = "key"
        other_name = "worksheet"
    else:
        name = "worksheet"
        other_name = "key"
    pages = []
    for pupil_name, puzzles in sheets_of(visitor, paper):
        printed: list[PrintedQuestion | PrintedAnswer] = []
        sums = []
        for number, puzzle in enumerate(puzzles, 1):
            if puzzle.kind == Recall.name:
                sums.append((number, puzzle.facts[0]))
            elif paper.with_answers:
                printed.append(_answer(number, puzzle, answers[puzzle.fingerprint]))
            else:
                printed.append(_question(number, puzzle))
        pages += _pages(pupil_name, printed, sums, paper.with_answers)
    same_query = urlencode(request.args.to_dict())
    return WorksheetView(
        assignment=paper.assignment,
        school_class=school_class,
        is_key=paper.with_answers,
        heading=_HEADINGS[name],
        other_paper=Link(f"{_paper_url(paper, other_name)}?{same_query}", _HEADINGS[other_name]),
        versions=_versions(paper, _paper_url(paper, name)),
        pages=pages,
    )


def _paper_url(paper: Paper, name: str) -> str:
    return url_for("printing.worksheet", set_id=paper.assignment.id, paper=name)


def _versions(paper: Paper, url: str) -> list[Link]:
    if not paper.batches:
        return []
    links = [Link(f"{url}?same=yes", _("The same for all"))]
    for first, last in paper.batches:
        label = _("Each pupil's own: pupils {first}–{last}", first=first, last=last)
        links.append(Link(f"{url}?from={first}", label))
    return links


def _pages(
    pupil_name: str, puzzles: list[PrintedQuestion | PrintedAnswer], sums: list[tuple[int, Fact]], is_key: bool
) -> list[PrintedPage]:
    size = _PUZZLES_A_PAGE
    if is_key:
        size = _ANSWERS_A_PAGE
    of_sums = [sums[start : start + _SUMS_A_PAGE] for start in range(0, len(sums), _SUMS_A_PAGE)]
    of_boards = [puzzles[start : start + size] for start in range(0, len(puzzles), size)]
    total = len(of_sums) + len(of_boards)
    pages = [PrintedPage(pupil_name, number, total, [], part) for number, part in enumerate(of_sums, 1)]
    return pages + [
        PrintedPage(pupil_name, number, total, part, []) for number, part in enumerate(of_boards, len(pages) + 1)
    ]


def _question(number: int, puzzle: Puzzle) -> PrintedQuestion:
    prompt = kind_of(puzzle).ask(puzzle, {})
    board = puzzle.position.board
    signs = None
    if board.is_limited:
        signs = printed_signs(board.signs)
    choices = []
    if prompt.form == "choice":
        choices = [words for _value, words in prompt.choices]
    return PrintedQuestion(
        number=number,
        question=prompt.question,
        drawing=prompt.drawing,
        board=board,
        signs=signs,
        choices=choices,
        instruction=_instruction(puzzle, prompt),
        has_blanks=prompt.form not in ("choice", "square"),
    )


def _instruction(puzzle: Puzzle, prompt: Prompt) -> Phrase:
    """Say how to answer on paper, where the screen's advice would speak of taps."""
    kind = kind_of(puzzle)
    if prompt.form == "square":
        return _("Circle the square.")
    if prompt.form == "sum":
        return prompt.advice
    if puzzle.stars:
        return _("Write each hop with its sum.")
    if kind.tactic:
        return _("Write the move and its sum.")
    if kind.drills_entries:
        return _("Write each square with its sum. There may be none.")
    return _("Write every common square, taken and blocked ones too.")


def _answer(number: int, puzzle: Puzzle, steps: list[Feedback]) -> PrintedAnswer:
    kind = kind_of(puzzle)
    prompt = kind.ask(puzzle, {})
    if kind.tactic:
        drawing: Drawing | None = prompt.drawing
        every_answer = _("Every answer: {moves}", moves=", ".join(puzzle.solutions))
    else:
        drawing = steps[-1].drawing
        every_answer = None
    if kind.moves_rings and not kind.tactic:
        every_answer = _("The hops: {moves}", moves=", ".join(puzzle.solutions))
    summary = None
    if prompt.form == "squares":
        summary = steps[-1].message
        steps = steps[:-1]
    return PrintedAnswer(
        number=number,
        question=prompt.question,
        drawing=drawing,
        board=puzzle.position.board,
        summary=summary,
        steps=[step.message for step in steps if step.tone != "hint"],
        every_answer=every_answer,
        other_sums_count=prompt.form in ("sum", "move") or puzzle.kind == "find-moves",
    )
