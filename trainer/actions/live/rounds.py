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
from trainer.arithmetic.topics import topic_named
from trainer.engine.table import Sum, TableEntry, read_signs
from trainer.learning.lessons import SLIPS
from trainer.learning.path import worlds
from trainer.learning.places import LivePlace
from trainer.learning.progress import Action, Attempt
from trainer.puzzles.grading.sum_step import grade_sum
from trainer.puzzles.kind import Answer, Result
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.queries.classes.needs import class_slips, weakest_facts
from trainer.queries.live.activities import arrivals
from trainer.queries.live.questions import further_sums
from trainer.queries.live.rounds import round_grid
from trainer.school.activity import Activity, ActivityKind, Phase, balanced_teams
from trainer.school.people import SchoolClass
from trainer.school.recipes import Recipe, around, on_facts, warm_up
from trainer.school.wall import wall_form
from trainer.store import events
from trainer.store.assignments import assignments
from trainer.store.connection import Db
from trainer.store.jobs import JobKind
from trainer.store.learn import works
from trainer.store.learn.attempts import AttemptAt
from trainer.store.live import activities
from trainer.text.errors import InputError
from trainer.text.translation import Phrase, _
from trainer.text.typed import whole_number

WORLD_PREFIX = "world-"
TOPIC_PREFIX = "topic-"
NEEDS = "needs"
_QUESTIONS_ON_A_TOPIC = 8
LESSON_PREFIX = "lesson-"
_MOST_QUESTIONS = 6
_MOST_TO_PRACTISE = 3


@acts_once
def prepare_round(
    visitor: Visitor, class_id: int, source: str, seconds: int | None, teams: int, signs: str = ""
) -> int:
    """Queue the job that makes a round's puzzles and begins it, and return the job's id.

    `source` names a set by its id, a topic, a world, a lesson, or the class's needs. `signs` replace the class's own.
    """
    school_class = own_class(visitor, class_id)
    check_not_archived(school_class)
    if signs:
        school_class = replace(school_class, signs=read_signs(signs))
    arguments = {
        "class": school_class.id,
        "board": visitor.packs_for(school_class.board).board.digits,
        "now": visitor.now,
        "seconds": seconds,
        "teams": teams,
        **_what_to_ask(visitor, school_class, source),
    }
    return queue_for_teacher(visitor, JobKind.BEGIN_ROUND, arguments)


def _what_to_ask(visitor: Visitor, school_class: SchoolClass, source: str) -> dict[str, Any]:
    """The job's arguments that say where the puzzles come from, and what the round is called."""
    if source.startswith(WORLD_PREFIX):
        world = or_404(worlds().get(source.removeprefix(WORLD_PREFIX)))
        return {"world": world.slug, "title": str(_(world.about))}
    if source.startswith(TOPIC_PREFIX):
        topic = topic_named(source.removeprefix(TOPIC_PREFIX))
        keys = topic.followed(school_class.tables_to)
        recipe = replace(on_facts(keys, school_class.signs, _QUESTIONS_ON_A_TOPIC), kinds=["recall", "justify"])
        return {"recipe": asdict(recipe), "title": str(topic.title)}
    if source.startswith(LESSON_PREFIX):
        recipe, title = lesson_recipe(source.removeprefix(LESSON_PREFIX))
        return _from_recipe(recipe, title, school_class)
    if source == NEEDS:
        recipe, title = _most_needed(visitor, school_class.id)
        return _from_recipe(recipe, title, school_class)
    assignment, _school_class = own_set(visitor, whole_number(source))
    if not assignments.item_ids(visitor.db, assignment.id):
        raise InputError(_("The set has no puzzles yet. Add some first."))
    return {"set": assignment.id, "title": assignment.title}


def _from_recipe(recipe: Recipe, title: Phrase, school_class: SchoolClass) -> dict[str, Any]:
    count = min(recipe.count, _MOST_QUESTIONS)
    for_round = replace(recipe.within(school_class.signs), count=count)
    return {"recipe": asdict(for_round), "title": str(title)}


def _most_needed(visitor: Visitor, class_id: int) -> tuple[Recipe, Phrase]:
    """Practice on a class's weakest sums, or else its commonest slip, or else the first thing that everyone needs."""
    if weakest_facts(visitor, class_id):
        return weakest_recipe(visitor, class_id)
    slips = class_slips(visitor.db, class_id)
    lessons = (SLIPS[made.slip].lesson for made in slips)
    return lesson_recipe(next(filter(None, lessons), "last-digits"))


def reveal(db: Db, activity: Activity, now: float) -> None:
    """Close the open question, so that the projector shows its wall."""
    if activity.phase is Phase.OPEN:
        activities.close_question(db, activity)
        activities.change(db, activity, phase=Phase.CLOSED, touched_at=now, deadline=None)


def next_question(db: Db, activity: Activity, now: float) -> None:
    """Open a round's next question, or end the round after its last. The first also picks the teams."""
    if activity.number == len(activities.questions(db, activity.id)):
        end_activity(db, activity, now)
        return
    if activity.phase is Phase.GATHERING:
        _pick_teams(db, activity, now)
    give_back_downtime(db, now)
    activities.close_question(db, activity)
    deadline = None
    if activity.seconds:
        deadline = now + activity.seconds
    activities.change(db, activity, phase=Phase.OPEN, number=activity.number + 1, touched_at=now, deadline=deadline)


def _pick_teams(db: Db, activity: Activity, now: float) -> None:
    strongest_first = sorted(arrivals(db, activity), key=lambda pupil: -pupil.rating.skill)
    teams = balanced_teams([pupil.id for pupil in strongest_first], activity.teams)
    for learner_id, team in teams.items():
        activities.put_in_team(db, activity.id, learner_id, team, now)


@acts_once
def give_practice_on_round(visitor: Visitor, activity_id: int) -> int:
    """Give those who slipped a set like the puzzles that most slipped at. Returns the id of the job that makes it."""
    activity, school_class = own_activity(visitor, activity_id)
    gone_wrong = round_grid(visitor, activity).gone_wrong()
    if activity.kind is not ActivityKind.ROUND or not gone_wrong.puzzles:
        raise InputError(_("Nobody needs this any more."))
    recipe = _practice_recipe(gone_wrong.puzzles[:_MOST_TO_PRACTISE])
    title = _("After the round: {title}", title=activity.title[:70])
    pupil_ids = [pupil.id for pupil in gone_wrong.pupils]
    return give_built_set(visitor, school_class, recipe, title, pupil_ids, after_round=activity.id)


def _practice_recipe(hardest: list[Puzzle]) -> Recipe:
    """A warm-up for these puzzles. If all of them ask only for a sum, it is practice around those sums."""
    recipe = warm_up(hardest, ())
    if recipe.fact_keys or any(puzzle.kind != "justify" for puzzle in hardest):
        return recipe
    entries: list[TableEntry] = []
    for puzzle in hardest:
        entries.extend(kind_of(puzzle).entries(puzzle))
    different_entries = tuple(dict.fromkeys(entries))
    return replace(around(different_entries), signs=recipe.signs)


@acts_once
def add_further_sum(visitor: Visitor, activity: Activity, number: int, typed: str) -> None:
    """Keep another sum for a question that the pupil has solved. It is one more attempt, and changes no mark."""
    db = visitor.db
    work = or_404(works.find(db, visitor.learner_id, LivePlace(activity.id, number)))
    further = further_sums(db, work.id, work.progress)
    if further is None:
        raise StaleForm(Answer(sum=typed))
    puzzle = further.puzzle
    grade = grade_sum(puzzle.position, puzzle.rings, puzzle.square, typed)
    if grade.result is Result.CORRECT:
        praise = _praise(wall_form(typed), further.found, puzzle.position.board.signs)
        grade = replace(grade, feedback=replace(grade.feedback, message=praise))
    # One fact, found again and again, is not known any better for it.
    grade = replace(grade, evidence=None)
    if grade.result is Result.CORRECT:
        grade = replace(grade, stated=None)
    attempt = Attempt(Action.ANSWER, Answer(sum=typed), grade, square=puzzle.square)
    record_attempt(visitor, AttemptAt("work_id", work.id, len(further.so_far)), attempt)
    events.announce(db, events.activity_topic(activity.id))


def _praise(form: Sum | None, found_before: set[Sum], signs: str) -> Phrase:
    if form is None:
        return _("True! For the wall, keep both numbers below 100.")
    if form in found_before:
        return _("You have that one already. Find another!")
    if form.operation not in {earlier.operation for earlier in found_before}:
        return _("A new sign! Can you find one more?")
    if len(signs) == 1:
        return _("Another one! Can you find one more?")
    return _("Another one! Can you use another sign?")
