from datetime import UTC, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.school.times import field_time, read_time, zone_named, zone_names
from trainer.text.errors import InputError

quick = settings(derandomize=True, deadline=None, database=None)


def utc(text):
    return datetime.fromisoformat(text).replace(tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("typed", "zone", "instant"),
    [
        ("2027-01-31T18:00", "Europe/Moscow", "2027-01-31 15:00"),
        (" 2027-01-31 18:00 ", "Asia/Kolkata", "2027-01-31 12:30"),
        ("2027-01-31", "America/New_York", "2027-02-01 04:59"),
        ("2027-01-31 18:00", "-90", "2027-01-31 19:30"),
        # The clocks go forward at 02:00 on 28 March, and back at 03:00 on 31 October.
        ("2027-03-27 18:00", "Europe/Berlin", "2027-03-27 17:00"),
        ("2027-03-28 18:00", "Europe/Berlin", "2027-03-28 16:00"),
        ("2027-03-28 02:30", "Europe/Berlin", "2027-03-28 01:30"),
        ("2027-10-31 02:30", "Europe/Berlin", "2027-10-31 01:30"),
        ("2027-10-31", "Europe/Berlin", "2027-10-31 22:59"),
    ],
)
def test_a_typed_time(typed, zone, instant):
    assert read_time(typed, zone) == utc(instant)


def test_no_time():
    assert read_time("  ", "UTC") is None
    assert field_time(None, "UTC") == ""


@pytest.mark.parametrize(
    "typed", ["tomorrow", "01/02/2027", "2027-02-30", "2027-01-31 25:00", "0027-01-31", "2027-01-31T18:00+03:00"]
)
def test_what_is_no_time(typed):
    with pytest.raises(InputError, match="Write it like"):
        read_time(typed, "UTC")


@pytest.mark.parametrize("typed", ["20270131", "2027-W05"])
def test_a_date_in_another_form_is_not_taken_as_the_start_of_that_day(typed):
    with pytest.raises(InputError, match="Write it like"):
        read_time(typed, "UTC")


@pytest.mark.parametrize("name", ["", "Mars/Olympus", "Europe", "../UTC", "localtime", "1440", "9" * 5000], ids=len)
def test_an_unknown_zone_is_utc(name):
    assert zone_named(name).utcoffset(None) == timedelta(0)


@quick
@given(st.integers(int(utc("2001-01-01")) // 60, int(utc("2099-01-01")) // 60), st.sampled_from(sorted(zone_names())))
def test_saving_a_form_unchanged_never_makes_a_time_earlier(minute, zone):
    shown = field_time(minute * 60, zone)
    again = read_time(shown, zone)
    assert again >= minute * 60
    assert field_time(again, zone) == shown


@quick
@given(st.text() | st.text("0123456789-: T"), st.text())
def test_any_text_is_a_time_or_is_refused(typed, zone):
    try:
        found = read_time(typed, zone)
    except InputError:
        assert typed.strip()
    else:
        assert (found is None) == (not typed.strip())
