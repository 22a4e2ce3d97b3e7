from collections import Counter
from itertools import islice
from random import Random

import pytest

from tests.solving import result_of
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.patterns import followed_as, sums_of
from trainer.arithmetic.topics import covering, is_trivial, topics
from trainer.text.errors import InputError

TABLES = [f"{sign}-{number}" for sign in ("times", "div") for number in range(2, 13)]
OPEN = ["add-100", "sub-100", "times-100", "div-100", "powers"]


def test_the_topics_are_the_ones_that_schools_name():
    assert set(topics()) == {"add-10", "sub-10", "add-20", "sub-20", "teens", "squares", *TABLES, *OPEN}
    assert {key for key, topic in topics().items() if topic.is_open} == set(OPEN)


def test_a_topic_comes_after_those_that_it_builds_on():
    earlier = set()
    for key, topic in topics().items():
        assert set(topic.builds_on) <= earlier, key
        earlier.add(key)


@pytest.mark.parametrize(
    ("text", "key"),
    [
        *[("8+6", "add-20"), ("13-6", "sub-20"), ("12+5", "teens"), ("17-3", "teens"), ("8*7", "times-7")],
        *[("56:7", "div-7"), ("47+38", "add-100"), ("23*4", "times-100"), ("57:3", "div-100"), ("7^6", "powers")],
    ],
)
def test_a_sum_is_in_its_topic(text, key):
    assert followed_as(Fact.parse(text)) in topics()[key].followed()


def test_a_sum_outside_every_topic_is_not_followed():
    assert followed_as(Fact.parse("123*45")) is None


@pytest.mark.parametrize("text", ["7:2", "3-12", "5:0", "0^0", "7*", "seven"])
def test_a_sum_with_no_whole_result_is_refused(text):
    with pytest.raises(InputError, match="not a sum"):
        Fact.parse(text)


def test_a_class_may_stop_its_tables_at_ten():
    assert [fact.right for fact in topics()["times-7"].facts(10)] == list(range(1, 11))


@pytest.mark.parametrize("topic", topics().values(), ids=list(topics()))
def test_every_sum_of_a_topic_has_the_right_result_and_belongs_to_it(topic):
    for key in topic.followed():
        for fact in sums_of(key):
            assert fact.result == result_of(str(fact))
            assert followed_as(fact) == key


@pytest.mark.parametrize("topic", topics().values(), ids=list(topics()))
def test_a_topic_is_covered_before_a_fact_repeats_with_few_trivial_sums(topic):
    hard = [key for key in topic.followed() if not is_trivial(key)]
    sums = list(islice(covering(topic.followed(), Random(1)), 120))
    assert Counter(map(followed_as, sums[: len(hard)])) == Counter(hard)
    assert all(sum(fact.is_trivial for fact in sums[start : start + 10]) <= 1 for start in range(110))
