"""One assignment's results, gathered by pupil and puzzle."""

from dataclasses import dataclass

from trainer.school.assignment import Assignment, Item
from trainer.school.reports import Cell, PupilRow
from trainer.store import assignments, learners
from trainer.store.classes import SchoolClass
from trainer.store.learners import Learner
from trainer.web.site import db
from trainer.web.teach.access import present_pupils


def expected_pupils(assignment: Assignment, group: SchoolClass) -> list[Learner]:
    own_terms = assignments.assignees(db(), assignment.id)
    return [
        pupil for pupil in present_pupils(group) if assignment.everyone or own_terms.get(pupil.id, {}).get("chosen")
    ]


@dataclass(frozen=True)
class Grid:
    """Removed puzzles and pupils who have left stay in it for as long as they hold work."""

    items: list[Item]
    rows: list[PupilRow]

    @classmethod
    def of(cls, assignment: Assignment, group: SchoolClass) -> "Grid":
        works = {(stored.learner_id, stored.slot): stored for stored in assignments.works(db(), assignment.id)}
        worked_on = {slot for _pupil, slot in works}
        every_item = assignments.items(db(), assignment.id, removed_too=True)
        items = [item for item in every_item if not item.removed or assignments.slot_of(item) in worked_on]
        removed = sum(item.removed for item in items)
        slots = [assignments.slot_of(item) for item in items]
        expected = {pupil.id: pupil for pupil in expected_pupils(assignment, group)}
        others = (learners.as_listed(db(), pupil_id) for pupil_id in sorted({p for p, _slot in works} - set(expected)))
        own_terms, rows = assignments.assignees(db(), assignment.id), []
        for pupil in (*expected.values(), *filter(None, others)):
            theirs = assignment.with_more_time(own_terms.get(pupil.id, {}).get("due_at"))
            found = (works.get((pupil.id, slot)) for slot in slots)
            cells = [Cell(one.id, one.work, theirs.is_late(one.touched_at)) if one else Cell() for one in found]
            rows.append(PupilRow(pupil.id, pupil.listed_name, theirs, cells, pupil.id in expected, removed))
        return cls(items, rows)

    @property
    def numbers(self) -> list[str]:
        """As pupils count the puzzles. One that was swapped out has the number of the one in its place."""
        present = {item.place: str(number) for number, item in enumerate(self.items, 1) if not item.removed}
        return [present.get(item.place, "–") for item in self.items]

    @property
    def stuck(self) -> list[PupilRow]:
        return [row for row in self.rows if row.expected and row.stuck]

    @property
    def not_begun(self) -> list[PupilRow]:
        return [row for row in self.rows if row.expected and not row.begun]
