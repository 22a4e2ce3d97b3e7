"""What a teacher writes in the markbook herself."""

from trainer.access.ownership import own_class
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import announce_set
from trainer.actions.once import acts_once
from trainer.queries.markbook.markbook import Period
from trainer.queries.markbook.open_cell import open_cell
from trainer.school.marking import Override
from trainer.store.markbook import markbook
from trainer.store.markbook.markbook import Term
from trainer.text.errors import InputError
from trainer.text.translation import _


@acts_once
def override_mark(visitor: Visitor, class_id: int, key: str, learner_id: int, override: Override) -> None:
    column = open_cell(visitor, own_class(visitor, class_id), key, learner_id).column
    markbook.set_override(visitor.db, column.assignment.id, column.week, learner_id, override)
    announce_set(visitor.db, column.assignment.id)


@acts_once
def save_term(visitor: Visitor, class_id: int, name: str, period: Period) -> None:
    school_class = own_class(visitor, class_id)
    if period.first_day is None or period.last_day is None:
        raise InputError(_("A term needs its first and its last day."))
    markbook.save_term(
        visitor.db, school_class.id, Term(name, period.first_day.isoformat(), period.last_day.isoformat())
    )


@acts_once
def delete_term(visitor: Visitor, class_id: int, name: str) -> None:
    markbook.delete_term(visitor.db, own_class(visitor, class_id).id, name)
