import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.school.codes import ALPHABET, LENGTH, grouped, new_code, readings


def test_new_codes_differ_and_read_back_as_printed():
    codes = {new_code() for _each in range(500)}
    assert len(codes) == 500
    assert set("".join(codes)) == set(ALPHABET)
    assert all(readings(grouped(code)) == [code] for code in codes)


def test_codes_are_many_and_have_no_look_alikes():
    assert len(set(ALPHABET)) ** LENGTH > 10**12
    assert not set(ALPHABET) & set("0OQ1IL2Z5S8BGV")


@pytest.mark.parametrize(
    "typed",
    ["ACE-HKM-P34", "acehkmp34", " ace hkm—p34.\n", "ＡＣＥ\u200bHKM\u00a0P３４", "фсу-рль-з34", "АСЕ-НКМ-РЗ4"],
    ids=["as printed", "lower case", "spacing", "full width", "Russian layout", "Russian look-alikes"],
)
def test_a_code_is_read_however_it_is_typed(typed):
    assert "ACEHKMP34" in readings(typed)


@pytest.mark.parametrize("typed", ["", "ACE-HKM-P3", "ACE-HKM-P344", "ACE-HKM-P30", "A" * 100_000], ids=len)
def test_what_is_no_code(typed):
    assert readings(typed) == []


@settings(derandomize=True, deadline=None, database=None)
@given(st.text() | st.text(ALPHABET + "сукнр", min_size=LENGTH, max_size=LENGTH))
def test_one_try_is_at_most_two_guesses(typed):
    found = readings(typed)
    assert len(found) <= 2
    assert all(readings(code) == [code] for code in found)
