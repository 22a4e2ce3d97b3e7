"""A learner's way through the course."""

from trainer.access.ownership import NotFound
from trainer.access.visitor import Visitor
from trainer.learning.lessons import Lesson
from trainer.learning.marks import Marks
from trainer.learning.places import LessonPlace
from trainer.queries.learn.puzzles import PuzzleContext
from trainer.store.learn import lessons, works


def lessons_met(visitor: Visitor) -> dict[str, int]:
    """How often each lesson was finished; 0 for one that was skipped."""
    skipped = dict.fromkeys(visitor.cookie.get("skipped", ()), 0)
    return skipped | lessons.times_done(visitor.db, visitor.learner_id)


def lesson_marks(visitor: Visitor, lesson: Lesson, lesson_round: int) -> Marks:
    stored = works.lesson_marks(visitor.db, visitor.learner_id, lesson.slug, lesson_round)
    return Marks.of(range(1, len(lesson.steps) + 1), stored)


def lesson_context(visitor: Visitor, lesson: Lesson, lesson_round: int, number: int) -> PuzzleContext:
    if not 1 <= number <= len(lesson.steps) or lesson_round > lessons_met(visitor).get(lesson.slug, 0):
        raise NotFound
    place = LessonPlace(lesson.slug, lesson_round, number)
    return PuzzleContext(place, lambda: lesson.steps[number - 1].puzzle(place.label))
