"""An assignment's title for someone who reads another language than its teacher."""

from contextvars import copy_context
from functools import cache

from trainer.arithmetic.topics import topics
from trainer.learning.lessons import course
from trainer.puzzles.kinds import KINDS
from trainer.school.assignment import Assignment
from trainer.school.tasks import Task
from trainer.text.translation import LANGUAGES, Phrase, _, language


def in_readers_language(assignment: Assignment) -> str:
    """Translate a title that the site gave. One that the teacher wrote stays as it is."""
    if assignment.is_set:
        return str(_usual_titles().get(assignment.title, assignment.title))
    usual = Task(assignment.kind, assignment.target or "", assignment.days_a_week).title
    if assignment.title in _in_every_language(usual):
        return str(usual)
    return assignment.title


@cache
def _usual_titles() -> dict[str, Phrase]:
    titles = [_("Puzzle set"), _("Our hardest sums")]
    titles += [kind.title for kind in KINDS.values()]
    titles += [topic.title for topic in topics().values()]
    titles += [_(lesson.title) for lesson in course().values()]
    return {text: title for title in titles for text in _in_every_language(title)}


def _in_every_language(phrase: Phrase) -> list[str]:
    def written_in(code: str) -> str:
        language.set(code)
        return str(phrase)

    return [copy_context().run(written_in, code) for code in LANGUAGES]
