"""A class's page: what is due this week, its other assignments, and its pupils."""

from collections.abc import Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from flask import url_for

from trainer.access.ownership import or_404
from trainer.access.visitor import Visitor
from trainer.learning.path import PathStep, worlds
from trainer.queries.classes.classes import ClassOverview, class_overview
from trainer.queries.classes.week import NextStep, Suggestion, Week, week_of
from trainer.queries.live.activities import for_projector
from trainer.queries.markbook.columns import Column
from trainer.school.assignment import Assignment, AssignmentKind, State
from trainer.school.people import Learner, ListOrder, SchoolClass, listed_names
from trainer.text.translation import Phrase, _, n_
from trainer.web.helpers.wording import moment_in_words
from trainer.web.site import public_address

_ORDERS = {
    ListOrder.FIRST_WORD: _("by the first word"),
    ListOrder.LAST_WORD: _("by the last word"),
    ListOrder.ADDED: _("as added"),
}


@dataclass(frozen=True)
class Offer:
    """A suggestion and its button. The button posts `fields`, or with none is a link."""

    words: Phrase
    button: Phrase
    url: str
    fields: dict[str, object] = field(default_factory=dict)


@dataclass(frozen=True)
class DueRow:
    """An assignment of this week, with the names of the pupils who are behind."""

    assignment: Assignment
    note: str
    stuck: str
    not_begun: str
    anyone_stuck: bool
    anyone_not_begun: bool
    nobody_has_begun: bool


class OtherRow(NamedTuple):
    assignment: Assignment
    note: str


class PathPlace(NamedTuple):
    """How far along the path a pupil is."""

    face: str
    step: Phrase
    about: Phrase


class PupilRow(NamedTuple):
    pupil: Learner
    # None for an archived pupil.
    on_path: PathPlace | None
    note: Phrase | str


@dataclass(frozen=True)
class ClassView:
    """All that a class's page shows, apart from the news of its learning platform."""

    warns_unreachable: bool
    # None for an archived class.
    next_step: Offer | None
    due: list[DueRow]
    others: list[OtherRow]
    pupil_count: int
    pupils: list[PupilRow]
    # The orders that the list is not in now. There are none if there is nothing to sort.
    other_orders: list[tuple[ListOrder, Phrase]]


def class_view(visitor: Visitor, school_class: SchoolClass, *, has_platform: bool) -> ClassView:
    """Decide what a class's page shows. Pupils who come from a learning platform need no cards."""
    overview = class_overview(visitor, school_class)
    week = week_of(visitor, school_class, overview)
    _address, reachable = public_address()
    next_step = None
    if running := for_projector(visitor, school_class):
        next_step = Offer(
            words=_("“{title}” is on now.", title=running.shown_title),
            button=_("Back to the live lesson"),
            url=url_for("live_start.show", class_id=school_class.id),
        )
    elif not school_class.archived:
        next_step = _offer(week.suggestion, school_class.id, has_platform)
    other_orders = []
    if len(overview.pupils) > 1:
        other_orders = [(order, words) for order, words in _ORDERS.items() if order != school_class.list_order]
    return ClassView(
        warns_unreachable=not (reachable or overview.sets or has_platform),
        next_step=next_step,
        due=[_due_row(column, overview, school_class.zone) for column in week.due],
        others=_other_rows(overview, week, school_class.zone, visitor.now),
        pupil_count=sum(not pupil.archived for pupil in overview.pupils),
        pupils=[_pupil_row(pupil, overview, week, school_class.zone) for pupil in overview.pupils],
        other_orders=other_orders,
    )


def _offer(suggestion: Suggestion, class_id: int, has_platform: bool) -> Offer:
    match suggestion.step:
        case NextStep.ADD_PUPILS:
            return Offer(
                words=_("The class has no pupils yet."),
                button=_("Add pupils"),
                url=url_for("class_lists.import_list", class_id=class_id),
            )
        case NextStep.FIRST_LESSON:
            words = _("Print the cards, and teach the first lesson from a ready plan.")
            if has_platform:
                words = _("Teach the first lesson from a ready plan.")
            return Offer(words=words, button=_("Lesson plans"), url=f"{url_for('plans.contents')}?class={class_id}")
        case NextStep.WARM_UP:
            assignment = or_404(suggestion.assignment)
            return Offer(
                words=_("Some pupils are stuck on “{title}”.", title=assignment.title),
                button=_("Give them a warm-up"),
                url=url_for("needs.give_practice", class_id=class_id),
                fields={"set": assignment.id, "who": "stuck"},
            )
        case NextStep.PRACTISE_SLIP:
            common = or_404(suggestion.slip)
            return Offer(
                words=_("Several pupils make the same slip: {slip}.", slip=str(common.name).lower()),
                button=_("Give them practice"),
                url=url_for("needs.give_practice", class_id=class_id),
                fields={"slip": common.slip},
            )
        case NextStep.LIVE_ROUND:
            return Offer(
                words=_("Homework is under way. Open the next lesson with a round on what the class needs most."),
                button=_("Start the round"),
                url=url_for("live_start.show", class_id=class_id),
                fields={"set": "needs", "ask": "yes"},
            )
        case NextStep.SET_ROUTINE:
            return Offer(
                words=_("Nothing is left to do. A routine keeps practice going by itself."),
                button=_("Set a routine"),
                url=url_for("tasks.new", class_id=class_id),
            )


def _due_row(column: Column, overview: ClassOverview, zone: str) -> DueRow:
    assignment = column.assignment
    note = _how_far(column)
    if assignment.due_at:
        note = f"{_deadline(assignment, assignment.due_at, zone)} · {note}"
    not_begun = column.not_begun
    return DueRow(
        assignment=assignment,
        note=note,
        stuck=_names(column.stuck, overview),
        not_begun=_names(not_begun, overview),
        anyone_stuck=bool(column.stuck),
        anyone_not_begun=bool(not_begun),
        nobody_has_begun=bool(not_begun) and len(not_begun) == len(column.expected),
    )


def _names(pupil_ids: Collection[int], overview: ClassOverview) -> str:
    return listed_names(pupil for pupil in overview.pupils if pupil.id in pupil_ids)


def _how_far(column: Column) -> str:
    done = _("{done} of {total} done", done=column.settled, total=len(column.expected))
    if column.average is None:
        return str(done)
    average = _("average {percent}%", percent=column.average)
    return f"{done}, {average}"


def _deadline(assignment: Assignment, due_at: float, zone: str) -> Phrase:
    time = moment_in_words(due_at, zone)
    if assignment.kind is AssignmentKind.ROUTINE:
        return _("until {time}", time=time)
    return _("due {time}", time=time)


def _other_rows(overview: ClassOverview, week: Week, zone: str, now: float) -> list[OtherRow]:
    due_ids = {column.assignment.id for column in week.due}
    rows = []
    for assignment in overview.sets:
        if assignment.id in due_ids:
            continue
        note = str(_status(assignment, week, zone, now))
        if not assignment.everyone:
            audience = n_("{n} pupil", "{n} pupils", overview.audiences.get(assignment.id, 0))
            note = f"{note}, {audience}"
        rows.append(OtherRow(assignment, note))
    return rows


def _status(assignment: Assignment, week: Week, zone: str, now: float) -> Phrase | str:
    if assignment.state is State.DRAFT:
        return _("draft")
    if assignment.state is State.WITHDRAWN:
        return _("withdrawn")
    if assignment.closed_at:
        return _("closed")
    if assignment.opens_at and assignment.opens_at > now:
        return _("opens {time}", time=moment_in_words(assignment.opens_at, zone))
    if assignment.id in week.columns:
        return _how_far(week.columns[assignment.id])
    if assignment.due_at:
        return _deadline(assignment, assignment.due_at, zone)
    return moment_in_words(assignment.starts_at, zone)


def _pupil_row(pupil: Learner, overview: ClassOverview, week: Week, zone: str) -> PupilRow:
    if pupil.archived:
        return PupilRow(pupil=pupil, on_path=None, note=_("archived"))
    on_path = _path_place(week.on_path[pupil.id])
    last_seen = overview.last_seen[pupil.id]
    if not last_seen:
        return PupilRow(pupil=pupil, on_path=on_path, note=_("no answers yet"))
    return PupilRow(pupil=pupil, on_path=on_path, note=moment_in_words(last_seen, zone))


def _path_place(next_step: PathStep | None) -> PathPlace:
    if next_step is None:
        finished = _("The path is finished")
        return PathPlace(face="dragon", step=finished, about=finished)
    world = worlds()[next_step.world]
    return PathPlace(face=world.character, step=_("Step {n}", n=next_step.place), about=_(world.about))
