import pytest

from tests.solving import result_of
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.mistakes import mistake_in
from trainer.arithmetic.patterns import sums_of
from trainer.arithmetic.pictures import Area, Array, NumberLine, TenFrames
from trainer.arithmetic.strategies import best_strategy, strategies_for
from trainer.arithmetic.topics import topics
from trainer.sums.slips import Slip


def facts_of(topic):
    return {either for key in topic.followed() for fact in sums_of(key) for either in (fact, fact.turned)}


def numbers_shown(picture):
    """What a picture comes to, as a child would count it."""
    match picture:
        case TenFrames(first, second):
            return {first + second}
        case NumberLine(stops):
            return {stops[-1], abs(stops[-1] - stops[0])}
        case Array(size, parts, takes_away):
            rows = parts[0] if takes_away else sum(parts)
            return {rows, size * rows}
        case Area(side, widths):
            return {sum(widths), side * sum(widths)}
    return {picture.digits[(picture.exponent - 1) % len(picture.digits)]}


@pytest.mark.parametrize("topic", topics().values(), ids=list(topics()))
def test_every_strategy_has_true_and_easier_steps_and_a_picture_of_the_result(topic):
    for fact in facts_of(topic):
        for strategy in strategies_for(fact):
            assert all(step.result == result_of(str(step)) for step in strategy.steps), fact
            assert all(step.difficulty < fact.difficulty for step in strategy.steps), (fact, strategy.name)
            assert fact.result in numbers_shown(strategy.picture), (fact, strategy.name)


def test_a_strategy_starts_from_the_neighbour_that_was_typed():
    assert [str(step) for step in best_strategy(Fact.parse("7*8"), typed=49).steps] == ["7*7", "49+7"]


def test_a_strategy_leans_on_what_is_known():
    fact = Fact.parse("7*8")
    assert best_strategy(fact).steps[0].key != "7*7"
    assert best_strategy(fact, knows=lambda step: step.key == "7*7" or step.operation == "+").steps[0].key == "7*7"


@pytest.mark.parametrize(
    ("text", "answer", "slip"),
    [
        ("7*8", 49, Slip.NEIGHBOUR_FACT),
        ("7*8", 15, Slip.OTHER_OPERATION),
        ("7*8", 65, Slip.DIGITS_REVERSED),
        ("7*0", 7, Slip.ZERO_OR_ONE),
        ("8+6", 13, Slip.OFF_BY_ONE),
        ("47+38", 75, Slip.LOST_CARRY),
        ("23*4", 82, Slip.LOST_CARRY),
        ("52-27", 35, Slip.SMALLER_FROM_LARGER),
        ("2^3", 6, Slip.TIMES_FOR_POWER),
    ],
)
def test_a_strong_kind_of_mistake_is_named(text, answer, slip):
    assert mistake_in(Fact.parse(text), answer).slip is slip


@pytest.mark.parametrize("answer", [54, 46, 66, 56])
def test_another_product_or_a_result_out_by_ten_is_not_named(answer):
    assert mistake_in(Fact.parse("7*8"), answer) is None
