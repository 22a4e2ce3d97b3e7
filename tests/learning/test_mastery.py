import pytest

from trainer.learning.mastery import FLUENT_MILLIS, Mastery, MasteryLevel

MISSED = Mastery().after(known=False, aided=False, millis=None, now=0)


def test_a_fact_that_was_never_missed_does_not_come_back():
    mastery = Mastery().after(True, False, None, 0)
    assert (Mastery().level, mastery.level, mastery.due) == (MasteryLevel.UNSEEN, MasteryLevel.KNOWN, None)


@pytest.mark.parametrize(("missed", "returns"), [(MISSED, 4), (MISSED.after(False, False, None, 0), 7)])
def test_a_weak_fact_comes_back_at_growing_intervals_until_it_is_known(missed, returns):
    mastery, now, waits, levels = missed, 0, [], []
    while mastery.due is not None:
        waits.append(mastery.due - now)
        levels.append(mastery.level)
        now = mastery.due
        mastery = mastery.after(True, False, None, now)
    assert waits == sorted(set(waits)) and len(waits) == returns
    assert (levels[0], set(levels[1:]), mastery.level) == (
        MasteryLevel.WEAK,
        {MasteryLevel.LEARNING},
        MasteryLevel.KNOWN,
    )


def test_a_miss_starts_again_and_forgets_the_best_time():
    mastery = Mastery(hits=9, run=9, millis=900).after(False, False, 500, 100)
    assert (mastery.level, mastery.run, mastery.millis, mastery.due) == (MasteryLevel.WEAK, 0, None, 100 + MISSED.due)


def test_help_earns_nothing_and_a_second_wrong_try_is_the_same_miss():
    assert MISSED.after(True, True, 100, 0) == MISSED.after(False, True, 100, 0) == MISSED


def test_time_tells_a_fluent_fact_from_a_known_one():
    slow = Mastery().after(True, False, FLUENT_MILLIS + 1, 0)
    quick = slow.after(True, False, FLUENT_MILLIS, 1)
    assert (slow.level, quick.level, quick.after(True, False, 60_000, 2).level) == (
        MasteryLevel.KNOWN,
        MasteryLevel.FLUENT,
        MasteryLevel.FLUENT,
    )
