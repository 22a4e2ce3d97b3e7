"""Looking after a class: its settings, its order, and the end of its year."""

import math

from trainer.access.ownership import NotFound, own_class, teacher_id
from trainer.access.visitor import Visitor
from trainer.actions.assignments.sets import check_not_archived
from trainer.actions.live.activities import end_running_activity
from trainer.actions.once import acts_once
from trainer.actions.play.match_offers import settle_clocks
from trainer.learning.days_off import Holiday
from trainer.queries.markbook.markbook import counted_assignments
from trainer.roster.lists.entry import MAX_PUPILS
from trainer.school.curricula import CURRICULA
from trainer.school.marking import Term
from trainer.school.people import ListOrder, SchoolClass
from trainer.school.times import day_in
from trainer.store import events
from trainer.store.accounts import learners
from trainer.store.assignments import assignments
from trainer.store.classes import classes
from trainer.store.connection import Db
from trainer.store.markbook import markbook
from trainer.text.errors import InputError
from trainer.text.translation import _

_MOST_HOLIDAYS = 60


def check_room_in_class(db: Db, class_id: int, more: int) -> None:
    """Refuse to let a class grow past its limit by so many more pupils."""
    if learners.count_in_class(db, class_id) + more > MAX_PUPILS:
        raise InputError(_("A class may have at most {limit} pupils.", limit=MAX_PUPILS))


@acts_once
def sort_class(visitor: Visitor, class_id: int, order: str) -> None:
    """Choose the order in which every page lists a class's pupils."""
    school_class = own_class(visitor, class_id)
    if order not in tuple(ListOrder):
        raise NotFound
    classes.change(visitor.db, school_class.id, list_order=order)
    events.announce(visitor.db, events.class_topic(school_class.id))


@acts_once
def save_class_settings(visitor: Visitor, wanted: SchoolClass) -> None:
    """Store a class's settings. Running clocks are settled first if games with friends are turned on or off."""
    if own_class(visitor, wanted.id).play != wanted.play:
        settle_clocks(visitor.db, wanted.id, visitor.now)
    classes.change(
        visitor.db,
        wanted.id,
        name=wanted.name,
        zone=wanted.zone,
        board=wanted.board,
        tier=wanted.tier,
        play=wanted.play,
        signs=wanted.signs,
        scale=wanted.scale,
        lesson_days=wanted.lesson_days,
        tables_to=wanted.tables_to,
        fluent_seconds=wanted.fluent_seconds,
        missing=wanted.missing,
        may_go_ahead=wanted.may_go_ahead,
    )
    assignments.follow_class(visitor.db, wanted.id)


@acts_once
def choose_curriculum(visitor: Visitor, class_id: int, curriculum: str) -> None:
    """Choose by whose school years a class's topics are listed."""
    school_class = own_class(visitor, class_id)
    if curriculum not in CURRICULA:
        raise NotFound
    classes.change(visitor.db, school_class.id, curriculum=curriculum)


@acts_once
def set_days_off(visitor: Visitor, class_id: int, rest_days: str, holidays: list[Holiday]) -> None:
    """Store the days on which a class's streaks may pause."""
    school_class = own_class(visitor, class_id)
    if len(holidays) > _MOST_HOLIDAYS:
        raise InputError(_("A class may have at most {limit} holidays. Remove some old ones.", limit=_MOST_HOLIDAYS))
    stored = " ".join(map(str, sorted(set(holidays))))
    classes.change(visitor.db, school_class.id, rest_days=rest_days, holidays=stored)


@acts_once
def archive_class(visitor: Visitor, class_id: int, archived: bool) -> None:
    """Archive a class and close its assignments, or bring it back and reopen this year's."""
    school_class = own_class(visitor, class_id)
    classes.change(visitor.db, school_class.id, archived=archived)
    if archived:
        assignments.close_all(visitor.db, school_class.id, visitor.now)
    else:
        assignments.reopen_closed_after(visitor.db, school_class.id, school_class.moved_up_at)


@acts_once
def move_class_up(visitor: Visitor, class_id: int, new_name: str) -> None:
    """Begin a class's next year. Its assignments close, and its marks are kept as a term under the old name."""
    db = visitor.db
    school_class = own_class(visitor, class_id)
    check_not_archived(school_class)
    namesake = classes.named(db, teacher_id(visitor), new_name)
    if namesake and namesake.id != school_class.id:
        raise InputError(
            _("You have a class called {name} already. Move that one up first, or choose another name.", name=new_name)
        )
    _keep_year_as_term(visitor, school_class)
    assignments.close_all(db, school_class.id, visitor.now)
    end_running_activity(db, school_class.id, visitor.now)
    classes.change(db, school_class.id, name=new_name, moved_up_at=visitor.now)


def _keep_year_as_term(visitor: Visitor, school_class: SchoolClass) -> None:
    given = counted_assignments(visitor, school_class)
    if not given:
        return
    began_at = min(min(assignment.starts_at, assignment.due_at or math.inf) for assignment in given)
    first_day = day_in(began_at, school_class.zone)
    today = day_in(visitor.now, school_class.zone)
    term = Term(f"{school_class.name} ({today})", first_day.isoformat(), today.isoformat(), visitor.now)
    markbook.save_term(visitor.db, school_class.id, term)
