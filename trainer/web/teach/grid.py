"""One assignment's results, gathered by pupil and puzzle."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from markupsafe import Markup, escape

from trainer.school.assignment import Assignment, Item
from trainer.school.reports import RESULTS, Cell, PupilRow, result_in_words, result_of
from trainer.store import assignments, learners
from trainer.store.classes import SchoolClass
from trainer.store.learners import Learner
from trainer.web.pages import unhurried
from trainer.web.site import db
from trainer.web.teach.access import present_pupils

_NOT_BEGUN = Cell()


def expected_pupils(assignment: Assignment, group: SchoolClass) -> list[Learner]:
    own_terms = assignments.assignees(db(), assignment.id)
    return [
        pupil for pupil in present_pupils(group) if assignment.everyone or own_terms.get(pupil.id, {}).get("chosen")
    ]


def _cell(assignment: Assignment, work_id: int, outcome: str | None, mistakes: int, hints: int, at: float) -> Cell:
    return Cell(work_id, result_of(outcome, mistakes, hints), mistakes, assignment.is_late(at))


@dataclass(frozen=True)
class Grid:
    """Removed puzzles and pupils who have left stay in it for as long as they hold work."""

    items: list[Item]
    rows: list[PupilRow]

    @classmethod
    def of(cls, assignment: Assignment, group: SchoolClass) -> "Grid":
        works = {(pupil_id, slot): work for pupil_id, slot, *work in assignments.works(db(), assignment.id)}
        worked_on = {slot for _pupil, slot in works}
        every_item = assignments.items(db(), assignment.id, removed_too=True)
        items = [item for item in every_item if not item.removed or assignments.slot_of(item) in worked_on]
        removed = sum(item.removed for item in items)
        slots = [assignments.slot_of(item) for item in items]
        expected = {pupil.id: pupil for pupil in expected_pupils(assignment, group)}
        others = (learners.as_listed(db(), pupil_id) for pupil_id in sorted({p for p, _slot in works} - set(expected)))
        own_terms, rows = assignments.assignees(db(), assignment.id), []
        for pupil in unhurried((*expected.values(), *filter(None, others))):
            theirs = assignment.with_more_time(own_terms.get(pupil.id, {}).get("due_at"))
            found = (works.get((pupil.id, slot)) for slot in slots)
            cells = [_cell(theirs, *work) if work else _NOT_BEGUN for work in found]
            rows.append(PupilRow(pupil.id, pupil.listed_name, theirs, cells, pupil.id in expected, removed))
        return cls(items, rows)

    @property
    def numbers(self) -> list[str]:
        """As pupils count the puzzles. One that was swapped out has the number of the one in its place."""
        present = {item.place: str(number) for number, item in enumerate(self.items, 1) if not item.removed}
        return [present.get(item.place, "–") for item in self.items]

    @cached_property
    def stuck(self) -> list[PupilRow]:
        return [row for row in unhurried(self.rows) if row.expected and row.stuck]

    @cached_property
    def not_begun(self) -> list[PupilRow]:
        return [row for row in self.rows if row.expected and not row.begun]

    def drawn_rows(self) -> Iterator[tuple[PupilRow, Markup]]:
        """Each row with its cells. They are written out here: a template loop over thousands would hold pupils up."""
        ends = {
            (result, late): f'class="result {result}" aria-label="{escape(result_in_words(result, late))}">{sign}'
            + "<sup>*</sup>" * late
            for result, (sign, _name) in RESULTS.items()
            for late in (False, True)
        }
        for row in unhurried(self.rows):
            start = f'<td><a href="/teach/sets/{row.assignment.id}/work/'
            cells = [
                f'{start}{c.work_id}" {ends[c.result, c.late]}</a></td>' if c.work_id else "<td>·</td>"
                for c in row.cells
            ]
            yield row, Markup("".join(cells))
