"""What a teacher writes in the markbook herself."""

from trainer.access.ownership import own_class, own_pupil
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import announce_set
from trainer.actions.once import acts_once
from trainer.queries.markbook.markbook import Period
from trainer.queries.markbook.open_cell import open_cell
from trainer.school.comments import Comment
from trainer.school.marking import Override, Term
from trainer.store.markbook import comments, markbook
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import tidy_name

_LONGEST_COMMENT = 300


@acts_once
def override_mark(
    visitor: Visitor, class_id: int, key: str, learner_id: int, override: Override, comment: str | None = None
) -> None:
    """Write over a pupil's mark in the column with this key. An empty override brings back the earned mark.

    With None for a comment, any earlier one stays.
    """
    school_class = own_class(visitor, class_id)
    column = open_cell(visitor, school_class, key, learner_id).column
    markbook.set_override(visitor.db, column.assignment.id, column.week, learner_id, override)
    if comment is not None:
        comments.save(
            visitor.db, learner_id, Comment(column.key, column.assignment.title, _checked(comment), visitor.now)
        )
    announce_set(visitor.db, column.assignment.id)


@acts_once
def comment_on_pupil(visitor: Visitor, pupil_id: int, text: str) -> None:
    """Say something to a pupil, in place of the last general word."""
    pupil, _school_class = own_pupil(visitor, pupil_id)
    comments.save(visitor.db, pupil.id, Comment("", "", _checked(text), visitor.now))


def _checked(comment: str) -> str:
    if len(comment) > _LONGEST_COMMENT:
        raise InputError(_("A note may have at most {limit} characters.", limit=_LONGEST_COMMENT))
    return tidy_name(comment)


@acts_once
def save_term(visitor: Visitor, class_id: int, name: str, period: Period) -> None:
    """Keep a period under a name, in place of any term that has it."""
    school_class = own_class(visitor, class_id)
    if period.first_day is None or period.last_day is None:
        raise InputError(_("A term needs its first and its last day."))
    term = Term(name=name, first_day=period.first_day.isoformat(), last_day=period.last_day.isoformat())
    markbook.save_term(visitor.db, school_class.id, term)


@acts_once
def delete_term(visitor: Visitor, class_id: int, name: str) -> None:
    """Forget one of a class's terms."""
    school_class = own_class(visitor, class_id)
    markbook.delete_term(visitor.db, school_class.id, name)
