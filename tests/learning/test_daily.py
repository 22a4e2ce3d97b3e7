from datetime import date, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest

from tests.puzzles.samples import OTHER_SHELF, PACKS, solved
from trainer.learning.daily import PUZZLES_A_DAY, DayDone, daily_five, streak
from trainer.learning.days_off import DaysOff
from trainer.puzzles.kinds import kind_of

LONDON, LOS_ANGELES, AUCKLAND = map(ZoneInfo, ("Europe/London", "America/Los_Angeles", "Pacific/Auckland"))
WEEK = [date(2026, 3, 2) + timedelta(days) for days in range(7)]


def at(text, zone=LONDON):
    return datetime.fromisoformat(f"2026-{text}").replace(tzinfo=zone)


def run(*times, now):
    return streak([DayDone(time.date(), time, time.tzinfo) for time in times], now, now.tzinfo, DaysOff(weekdays=""))


@pytest.mark.parametrize("packs", [PACKS, OTHER_SHELF], ids=["standard", "shuffled"])
def test_five_puzzles_change_through_the_week_and_end_with_one_for_many_sums(packs):
    assert len({tuple(puzzle.kind for puzzle in daily_five(day, packs)) for day in WEEK}) == 7
    for day in WEEK:
        five = daily_five(day, packs)
        assert kind_of(five[3]).tactic and five[PUZZLES_A_DAY - 1].kind == "justify"
        assert all(solved(puzzle)[-1].score == 1 and not puzzle.needs_power for puzzle in five)


def test_a_date_has_one_set_and_the_next_has_another():
    assert daily_five(WEEK[0], PACKS) == daily_five(WEEK[0], PACKS)
    assert not set(daily_five(WEEK[0], PACKS)) & set(daily_five(WEEK[1], PACKS))


@pytest.mark.parametrize(("now", "count"), [("05-03 12:00", 3), ("05-04 23:59", 3), ("05-05 00:00", 0)])
def test_a_streak_lives_until_the_end_of_the_next_day(now, count):
    assert run(at("05-02 09:00"), at("05-01 09:00"), at("05-03 09:00"), now=at(now)) == count


def test_a_missed_day_breaks_it():
    assert run(at("05-01 23:59"), at("05-03 00:01"), at("05-04 09:00"), now=at("05-04 10:00")) == 2
    assert run(now=at("05-04 10:00")) == 0


@pytest.mark.parametrize(("month", "day"), [("03", 28), ("10", 24)])
@pytest.mark.parametrize("times", [("00:01", "23:59", "00:01"), ("23:59", "00:01", "23:59")])
def test_a_clock_change_breaks_nothing(month, day, times):
    days = [at(f"{month}-{day + n} {time}") for n, time in enumerate(times)]
    assert days[0].utcoffset() != days[2].utcoffset()
    assert run(*days, now=days[-1]) == 3


def test_a_date_lost_over_the_date_line_breaks_nothing():
    before, arrived = at("05-01 20:00", LOS_ANGELES), at("05-03 09:00", AUCKLAND)
    assert (run(before, now=arrived), run(before, arrived, now=arrived)) == (1, 2)


def test_flying_back_into_yesterday_breaks_nothing():
    days = at("05-02 08:00", AUCKLAND), at("05-03 08:00", AUCKLAND)
    assert run(*days, now=at("05-02 20:00", LOS_ANGELES)) == 2


def test_a_trip_does_not_excuse_a_day_missed_in_both_places():
    assert run(at("05-01 08:00", LOS_ANGELES), now=at("05-04 20:00", AUCKLAND)) == 0
