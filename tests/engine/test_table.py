import pytest

from tests.plain_rules import sums
from trainer.engine.table import TableEntry, all_entries, simplest_sum
from trainer.text.errors import InputError


def test_the_table_has_303_entries_and_71_are_red():
    assert (len(all_entries()), sum(entry.needs_power for entry in all_entries())) == (303, 71)


def test_every_simplest_sum_is_true_and_reaches_its_digit():
    for entry in all_entries():
        stated = entry.simplest
        values = {(a, sign, b): value for a, sign, b, value in sums(entry.low, entry.high)}
        value = values[stated.left, stated.operation, stated.right]
        assert stated.result == (value % 10 if stated.tail else value)
        assert value % 10 == entry.target


@pytest.mark.parametrize(
    ("digits", "expected"),
    [
        ((2, 3, 5), "3+2=5"),
        ((2, 3, 9), "12-3=9"),
        ((3, 2, 6), "3*2=6"),
        ((2, 3, 4), "12:3=4"),
        ((2, 3, 8), "2^3=8"),
        ((0, 0, 1), "10:10=1"),
        ((2, 2, 6), "12:2=6"),
        ((2, 3, 7), "None"),
    ],
)
def test_the_simplest_sum_is_one_that_a_child_would_choose(digits, expected):
    assert str(simplest_sum(*digits)) == expected


def test_a_fact_is_read_from_its_key_in_either_order():
    assert TableEntry.from_key("329") == TableEntry.from_key(TableEntry(2, 3, 9).key) == TableEntry(2, 3, 9)


@pytest.mark.parametrize("key", ["", "23", "2399", "2x9", "2²9"])
def test_a_bad_key_is_refused(key):
    with pytest.raises(InputError):
        TableEntry.from_key(key)


def test_digits_are_checked():
    with pytest.raises(InputError, match="“12” is not a digit"):
        simplest_sum(12, 3, 9)
