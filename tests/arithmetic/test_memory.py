from random import Random

import pytest

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.memory import UNMET, Level, Try
from trainer.arithmetic.placement import MOST_SUMS, Placement
from trainer.arithmetic.schedule import Asked, Schedule
from trainer.arithmetic.topics import topics

FIRST_DAY = 740_000


def on_day(day, is_right=True, is_recall=True, is_aided=False, millis=5000):
    return Try(is_right, is_recall, is_aided, FIRST_DAY + day, day * 86_400.0 + 10**9, millis)


def after(*tries):
    memory = UNMET
    for answer in tries:
        memory = memory.after(answer)
    return memory


@pytest.mark.parametrize(
    ("tries", "level"),
    [
        ([], Level.UNSEEN),
        ([on_day(0)] * 9, Level.LEARNING),
        ([on_day(0), on_day(1)], Level.LEARNING),
        ([on_day(day, millis=9000) for day in range(3)], Level.KNOWN),
        ([on_day(day) for day in range(3)], Level.FLUENT),
        ([on_day(0, millis=2000), on_day(1)], Level.FLUENT),
        ([on_day(day, is_recall=False) for day in range(9)], Level.LEARNING),
        ([on_day(day, is_aided=True) for day in range(9)], Level.LEARNING),
        ([on_day(0), on_day(1), on_day(2), on_day(3, is_right=False)], Level.WEAK),
        ([on_day(0), on_day(1), on_day(2), on_day(3, is_right=False), on_day(3)], Level.LEARNING),
        ([on_day(0), on_day(1), on_day(2), on_day(3, is_right=False), on_day(4)], Level.FLUENT),
    ],
)
def test_the_rules_of_evidence(tries, level):
    assert after(*tries).level() is level


def test_a_teacher_can_change_or_drop_the_limit_for_fluency():
    slow = after(*(on_day(day, millis=9000) for day in range(3)))
    assert [slow.level(seconds) for seconds in (6, 10, 0)] == [Level.KNOWN, Level.FLUENT, Level.FLUENT]


def test_a_fact_returns_after_longer_and_longer_waits():
    memory = UNMET
    day = 0
    waits = []
    for _visit in range(7):
        memory = memory.after(on_day(day))
        waits.append(memory.due_day - FIRST_DAY - day)
        day += waits[-1]
    assert waits == [1, 3, 7, 14, 30, 60, 60]


def test_changing_the_zone_makes_no_new_day():
    first = on_day(0)
    assert after(first, first._replace(day=first.day + 1, at=first.at + 60)).days == 1


def test_a_clock_that_was_a_year_ahead_does_not_hold_a_fact_back():
    assert after(on_day(365)).is_due(FIRST_DAY)
    assert after(on_day(365), on_day(0), on_day(1), on_day(2)).is_known


def test_a_missed_fact_comes_back_a_few_sums_later():
    keys = topics()["times-7"].followed()
    memories = {"7*8": after(on_day(0, is_right=False))}
    recent = [Asked("7*8", went_well=False)]
    for _sum in range(4):
        key = Schedule(keys, memories, recent, FIRST_DAY).next_key(Random(1))
        memories[key] = memories.get(key, UNMET).after(on_day(0))
        recent.insert(0, Asked(key, went_well=True))
    assert [asked.key == "7*8" for asked in recent] == [True, False, False, False, True]


def placed(can_do):
    answers = []
    while fact := Placement(answers).next_sum:
        answers.append((str(fact), can_do(fact)))
    return Placement(answers)


def test_an_older_child_is_placed_past_the_small_sums_without_being_asked_them():
    placement = placed(lambda _fact: True)
    assert len(placement.answers) <= MOST_SUMS
    assert {"add-10", "sub-10", "add-20"} <= placement.skipped
    assert all(Fact.parse(text).key not in topics()["add-10"].followed() for text, _right in placement.answers)


def test_a_beginner_skips_nothing():
    placement = placed(lambda fact: max(fact.left, fact.result) <= 10)
    assert placement.first_topic == "add-10"
    assert len(placement.answers) <= 5
