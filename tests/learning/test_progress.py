import pytest

from tests.plain_rules import Plain
from tests.puzzles.samples import move_sum, posed, sum_for, words
from trainer.engine.table import TableEntry
from trainer.learning.progress import NO_LIMITS, Action, AttemptLimits, Outcome, PuzzleProgress, apply_attempt
from trainer.puzzles.kind import Answer, EntryEvidence
from trainer.text.errors import InputError

JUSTIFY = posed("justify", "f2,g3/d7/b", "f2+g3", "b9")
LAND = posed("land", "f2,g3/d7/b")
RIGHT, WRONG, SLIP = Answer(sum="12-3=9"), Answer(sum="12-3=8"), Answer(sum="12-3")
LANDING, BAD_SUM, BLOCKED = Answer("f2-m4", "12:3=4"), Answer("f2-m4", "12:3=5"), Answer("f2-c1", "3-2=1")
HINT, SHOW = Action.HINT, Action.SHOW


def after(puzzle, *steps, terms=NO_LIMITS):
    work = PuzzleProgress(puzzle)
    for step in steps:
        work, attempt = apply_attempt(
            work, *((step, Answer()) if isinstance(step, Action) else (Action.ANSWER, step)), terms
        )
    return work, attempt


@pytest.mark.parametrize(
    ("puzzle", "steps", "score", "aided"),
    [
        (JUSTIFY, [RIGHT], 1, False),
        (JUSTIFY, [SLIP, SLIP, RIGHT], 1, False),
        (JUSTIFY, [HINT, RIGHT], 0.5, True),
        (JUSTIFY, [WRONG, RIGHT], 0, True),
        (JUSTIFY, [WRONG], None, False),
        (JUSTIFY, [SHOW], 0, True),
        (LAND, [BAD_SUM, LANDING], 1, True),
        (LAND, [BLOCKED, LANDING], 0, False),
        (LAND, [HINT, HINT, HINT, LANDING], 0.5, False),
        (LAND, [HINT, HINT, HINT, HINT, LANDING], 0.5, True),
    ],
)
def test_the_score_and_whether_the_last_sum_was_aided(puzzle, steps, score, aided):
    work, attempt = after(puzzle, *steps)
    assert (work.score, attempt.aided, work.steps, attempt.hints) == (score, aided, len(steps), steps.count(HINT))


def test_a_slower_win_is_a_free_retry():
    plain = Plain.of(LAND.position)
    move = next(move for move in plain.winning_moves(2) if not plain.lands(move))
    assert after(LAND, Answer(move, move_sum(plain, move)), LANDING, terms=AttemptLimits(tries=1))[0].score == 1


def test_showing_a_sum_ends_the_puzzle_and_counts_against_the_fact():
    work, attempt = after(JUSTIFY, SHOW)
    assert (work.outcome, attempt.grade.evidence) == (Outcome.SHOWN, EntryEvidence(TableEntry(2, 3, 9), known=False))
    assert "12 − 3 = 9" in words(attempt.grade.feedback)


def test_the_last_try_ends_with_the_worked_answer():
    assert after(JUSTIFY, WRONG, SLIP, terms=AttemptLimits(tries=2))[0].outcome is None
    work, attempt = after(JUSTIFY, WRONG, SLIP, Answer(sum="2+3=7"), terms=AttemptLimits(tries=2))
    assert work.outcome is Outcome.MISSED and "12 − 3 = 9" in words(attempt.grade.feedback)


def test_each_stage_has_its_own_hints():
    puzzle = posed("find-moves", "h9,e7/b6/b", "h9+e7")
    steps = HINT, Answer("k3 d2 b2"), HINT, Answer(sum=sum_for(puzzle.pair, "b2")), HINT
    work, _attempt = after(puzzle, *steps, terms=AttemptLimits(hints=1))
    assert (work.hints, work.stage_hints, work.stage) == (3, 1, {"justified": 1})


def test_with_hints_off_the_answer_is_earned_by_a_real_try():
    assert after(JUSTIFY, WRONG, SHOW, terms=AttemptLimits(hints=0))[0].outcome is Outcome.SHOWN
    with pytest.raises(InputError, match="Have a try"):
        after(JUSTIFY, SLIP, SHOW, terms=AttemptLimits(hints=0))


@pytest.mark.parametrize(
    ("steps", "terms", "cause"),
    [
        ([RIGHT, RIGHT], NO_LIMITS, "already finished"),
        ([SHOW, RIGHT, RIGHT], NO_LIMITS, "already finished"),
        ([HINT] * 4, NO_LIMITS, "no more hints"),
        ([HINT], AttemptLimits(hints=0), "no more hints"),
    ],
)
def test_refusals(steps, terms, cause):
    with pytest.raises(InputError, match=cause):
        after(JUSTIFY, *steps, terms=terms)
