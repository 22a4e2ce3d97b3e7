"""Ways to work a fact out from easier ones, and the choice among them."""

from collections.abc import Callable
from functools import lru_cache

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.strategies.adding import ways_to_add, ways_to_take_away
from trainer.arithmetic.strategies.multiplying import ways_to_divide, ways_to_multiply
from trainer.arithmetic.strategies.powers import ways_to_raise
from trainer.arithmetic.strategies.strategy import Strategy
from trainer.engine.table import Operation
from trainer.text.translation import Phrase

Knows = Callable[[Fact], bool]
_WAYS = {
    Operation.ADD: ways_to_add,
    Operation.SUBTRACT: ways_to_take_away,
    Operation.MULTIPLY: ways_to_multiply,
    Operation.DIVIDE: ways_to_divide,
    Operation.POWER: ways_to_raise,
}
_EFFORT_OF_A_STEP = 0.3
# Starting from the next fact in the table helps only a child who knows that one.
_EFFORT_OF_AN_UNKNOWN_NEIGHBOUR = 2.0


def knows_nothing(_fact: Fact) -> bool:
    """Stand in for a learner of whom nothing is known."""
    return False


@lru_cache(maxsize=2048)
def strategies_for(fact: Fact) -> tuple[Strategy, ...]:
    """List the strategies for a fact. Those with a step that is no easier are left out, unless all have one."""
    every_way = tuple(_WAYS[fact.operation](fact))
    easier = tuple(way for way in every_way if all(step.difficulty < fact.difficulty for step in way.steps))
    return easier or every_way


def best_strategy(fact: Fact, knows: Knows = knows_nothing, typed: int | None = None) -> Strategy:
    """Choose the strategy that starts from what a learner typed, or else the one that leans on what she knows."""

    def effort(strategy: Strategy) -> float:
        unknown = [step for step in strategy.steps if not knows(step)]
        total = _EFFORT_OF_A_STEP * len(strategy.steps) + sum(step.difficulty for step in unknown)
        if strategy.from_neighbour and strategy.steps[0] in unknown:
            total += _EFFORT_OF_AN_UNKNOWN_NEIGHBOUR
        return total

    for strategy in strategies_for(fact):
        if fact.operation is Operation.MULTIPLY and strategy.steps and strategy.steps[0].result == typed:
            return strategy
    return min(strategies_for(fact), key=effort)


def strategy_named(fact: Fact, name: str) -> Strategy:
    """Return the strategy that was stored under a name, or the usual one if there is no longer such a name."""
    for strategy in strategies_for(fact):
        if strategy.name == name:
            return strategy
    return best_strategy(fact)


def advice_on(fact: Fact) -> Phrase:
    """Tell an adult in a line how a fact is usually taught: the idea, and its steps."""
    strategy = best_strategy(fact)
    steps = ", ".join(str(step.equation.shown()) for step in strategy.steps)
    return Phrase("{idea} {steps}", {"idea": strategy.idea, "steps": steps})
