"""Running a live round, and a pupil's further sums in one."""

from dataclasses import asdict, replace
from typing import Any

from trainer.access.ownership import or_404, own_activity, own_class, own_set
from trainer.access.visitor import Visitor
from trainer.actions.assignments.building import give_built_set, lesson_recipe, weakest_recipe
from trainer.actions.assignments.sets import check_not_archived
from trainer.actions.downtime import give_back_downtime
from trainer.actions.learn.recording import record_attempt
from trainer.actions.live.activities import end_activity
from trainer.actions.once import StaleForm, acts_once
from trainer.actions.queueing import queue_for_teacher
from trainer.engine.table import Sum
from trainer.learning.lessons import SLIPS
from trainer.learning.path import worlds
from trainer.learning.places import LivePlace
from trainer.learning.progress import Action, Attempt
from trainer.puzzles.grading.sum_step import grade_sum
from trainer.puzzles.kind import Answer, Result
from trainer.puzzles.kinds import kind_of
from trainer.queries.classes.needs import class_slips, weakest_facts
from trainer.queries.live.activities import arrivals
from trainer.queries.live.questions import further_sums
from trainer.queries.live.rounds import round_grid
from trainer.school.activity import Activity, ActivityKind, Phase, balanced_teams
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe, around, warm_up
from trainer.school.wall import wall_form
from trainer.store import events
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.store.learn import works
from trainer.store.learn.attempts import AttemptAt
from trainer.store.live import activities
from trainer.sums.slips import Slip
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import whole_number

WORLD_PREFIX = "world-"
NEEDS = "needs"
LESSON_PREFIX = "lesson-"
_MOST_TO_PRACTISE = 3


@acts_once
def prepare_round(visitor: Visitor, class_id: int, source: str, seconds: int | None, teams: int) -> int:
    """From a set's id, a world, a lesson or the class's needs. Returns the job that makes its puzzles and begins it."""
    school_class = own_class(visitor, class_id)
    check_not_archived(school_class)
    arguments = {
        "class": school_class.id,
        "board": visitor.packs_for(school_class.board).board.digits,
        "now": visitor.now,
    }
    arguments |= {"seconds": seconds, "teams": teams, **_what_to_ask(visitor, school_class, source)}
    return queue_for_teacher(visitor, JobKind.BEGIN_ROUND, arguments)


def _what_to_ask(visitor: Visitor, school_class: SchoolClass, source: str) -> dict[str, Any]:
    if source.startswith(WORLD_PREFIX):
        world = or_404(worlds().get(source.removeprefix(WORLD_PREFIX)))
        return {"world": world.slug, "title": str(_(world.about))}
    if source.startswith(LESSON_PREFIX):
        recipe, title = lesson_recipe(source.removeprefix(LESSON_PREFIX))
    elif source == NEEDS:
        recipe, title = _most_needed(visitor.db, school_class.id)
    else:
        assignment, _group = own_set(visitor, whole_number(source))
        if not assignments.item_ids(visitor.db, assignment.id):
            raise InputError(_("The set has no puzzles yet. Add some first."))
        return {"set": assignment.id, "title": assignment.title}
    return {
        "recipe": asdict(replace(recipe.within(school_class.signs), count=min(recipe.count, 6))),
        "title": str(title),
    }


def _most_needed(db: Db, class_id: int) -> tuple[Recipe, Phrase]:
    """Its weakest sums, or else its commonest slip, or else the first thing that everyone needs."""
    if weakest_facts(db, class_id):
        return weakest_recipe(db, class_id)
    slips = class_slips(db, class_id)
    return lesson_recipe(SLIPS[Slip(slips[0].slip)][1] if slips else "last-digits")


def reveal(db: Db, activity: Activity, now: float) -> None:
    if activity.phase is Phase.OPEN:
        activities.close_question(db, activity)
        activities.change(db, activity, phase=Phase.CLOSED, touched_at=now, deadline=None)


def next_question(db: Db, activity: Activity, now: float) -> None:
    if activity.number == len(activities.questions(db, activity.id)):
        end_activity(db, activity, now)
        return
    if activity.phase is Phase.GATHERING:
        strongest_first = sorted(arrivals(db, activity), key=lambda pupil: -pupil.rating.skill)
        for learner_id, team in balanced_teams([pupil.id for pupil in strongest_first], activity.teams).items():
            activities.put_in_team(db, activity.id, learner_id, team, now)
    give_back_downtime(db, now)
    activities.close_question(db, activity)
    deadline = now + activity.seconds if activity.seconds else None
    activities.change(db, activity, phase=Phase.OPEN, number=activity.number + 1, touched_at=now, deadline=deadline)


@acts_once
def give_practice_on_round(visitor: Visitor, activity_id: int) -> int:
    """To those who slipped, on the puzzles that most slipped at. Returns the job that makes the set."""
    activity, school_class = own_activity(visitor, activity_id)
    puzzles, pupils = round_grid(visitor.db, activity).gone_wrong()
    if activity.kind is not ActivityKind.ROUND or not puzzles:
        raise InputError(_("Nobody needs this any more."))
    hardest = puzzles[:_MOST_TO_PRACTISE]
    facts = tuple(dict.fromkeys(fact for one in hardest if one.kind == "justify" for fact in kind_of(one).facts(one)))
    recipe = warm_up(hardest, ())
    if all(one.kind == "justify" for one in hardest):
        recipe = replace(around(facts), signs=recipe.signs)
    title = _("After the round: {title}", title=activity.title[:70])
    return give_built_set(visitor, school_class, recipe, title, [pupil.id for pupil in pupils], after_round=activity.id)


@acts_once
def add_further_sum(visitor: Visitor, activity: Activity, number: int, typed: str) -> None:
    """It is kept as one more attempt at the pupil's solved puzzle, whose mark it cannot change."""
    db = visitor.db
    work = or_404(works.find(db, visitor.learner_id, LivePlace(activity.id, number)))
    further = further_sums(db, work.id, work.progress)
    if further is None:
        raise StaleForm(Answer(sum=typed))
    puzzle = further.puzzle
    grade = grade_sum(puzzle.position, puzzle.rings, puzzle.square, typed)
    if grade.result is Result.CORRECT:
        grade = replace(grade, feedback=replace(grade.feedback, message=_how_new(wall_form(typed), further.found)))
    # One fact, found again and again, is not known any better for it.
    attempt = Attempt(Action.ANSWER, Answer(sum=typed), replace(grade, evidence=None), square=puzzle.square)
    record_attempt(visitor, AttemptAt("work_id", work.id, len(further.so_far)), attempt)
    events.announce(db, events.activity_topic(activity.id))


def _how_new(form: Sum | None, found_before: set[Sum]) -> Phrase:
    if form is None:
        return _("True! For the wall, keep both numbers below 100.")
    if form in found_before:
        return _("You have that one already. Find another!")
    if form.operation not in {one.operation for one in found_before}:
        return _("A new sign! Can you find one more?")
    return _("Another one! Can you use another sign?")
