from dataclasses import replace

import pytest

from trainer.learning.progress import AttemptLimits
from trainer.school.assignment import Assignment, State
from trainer.school.times import read_time

HOMEWORK = Assignment(1, 1, "Powers", State.GIVEN, True, False, tries=3, hints=0, opens_at=None, due_at=6000)


def test_limits():
    assert HOMEWORK.limits == AttemptLimits(tries=3, hints=0)


def test_the_due_minute_is_still_on_time():
    assert [HOMEWORK.is_late(at) for at in (5999, 6000, 6059.9, 6060)] == [False, False, False, True]
    assert not replace(HOMEWORK, due_at=None).is_late(10**10)


@pytest.mark.parametrize(
    ("of_class", "own", "due"), [(6000, 9000, 9000), (6000, 3000, 6000), (6000, None, 6000), (None, 9000, None)]
)
def test_a_pupils_own_due_time_only_ever_gives_more(of_class, own, due):
    assert replace(HOMEWORK, due_at=of_class).for_pupil(own, None).due_at == due


@pytest.mark.parametrize(("eve", "day", "hours"), [("2027-03-27", "2027-03-28", 23), ("2027-10-30", "2027-10-31", 25)])
def test_work_due_on_the_day_the_clocks_change_is_late_at_midnight(eve, day, hours):
    midnight = read_time(eve, "Europe/Berlin") + 60 + hours * 3600
    homework = replace(HOMEWORK, due_at=read_time(day, "Europe/Berlin"))
    assert [homework.is_late(midnight - 1), homework.is_late(midnight)] == [False, True]
