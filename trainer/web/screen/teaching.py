"""A fact's strategy as a page shows it: the idea, the picture, and the steps so far."""

from dataclasses import dataclass
from typing import NamedTuple

from markupsafe import Markup

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.strategies import best_strategy, strategy_named
from trainer.learning.coaching import Coaching
from trainer.text.translation import Phrase
from trainer.web.drawing.cached import cached_part
from trainer.web.drawing.pictures import Drawn, draw_picture


class StepLine(NamedTuple):
    words: Phrase
    is_current: bool = False


@dataclass(frozen=True)
class Teaching:
    """`steps_done` is None where everything is shown, the result too."""

    fact: Fact
    strategy_name: str
    steps_done: int | None = None
    is_animated: bool = False

    @property
    def html(self) -> Markup:
        return cached_part("parts/picture.html", teaching=self)

    @property
    def idea(self) -> Phrase:
        return strategy_named(self.fact, self.strategy_name).idea

    @property
    def goal(self) -> Phrase | None:
        """The sum that the steps are for, while it is still to be found."""
        if self.steps_done is None:
            return None
        return Phrase("{sum} = ?", {"sum": self.fact.question})

    @property
    def drawn(self) -> Drawn:
        return draw_picture(strategy_named(self.fact, self.strategy_name).picture, self._revealed())

    @property
    def lines(self) -> list[StepLine]:
        """The steps that are done, and the one that is being asked."""
        steps = strategy_named(self.fact, self.strategy_name).steps
        lines = [StepLine(step.equation.shown()) for step in steps[: self.steps_done]]
        for current in steps[len(lines) : len(lines) + 1]:
            lines.append(StepLine(Phrase("{sum} = ?", {"sum": current.question}), is_current=True))
        return lines

    def _revealed(self) -> set[int] | None:
        if self.steps_done is None:
            return None
        steps = strategy_named(self.fact, self.strategy_name).steps
        to_be_found = {asked.result for asked in (self.fact, *steps[self.steps_done :])}
        numbers = {number for step in steps for number in (step.left, step.right)} - to_be_found
        numbers |= {step.result for step in steps[: self.steps_done]}
        for asked in (self.fact, *steps[: self.steps_done + 1]):
            numbers |= {asked.left, asked.right}
        return numbers


def whole_teaching(fact: Fact) -> Markup:
    """Draw a fact's usual strategy, with every step worked out."""
    return Teaching(fact, best_strategy(fact).name).html


def coachs_picture(coaching: Coaching | None) -> Markup:
    """Draw what the coach shows in the board's place. It moves only when it first appears."""
    if coaching is None or not coaching.has_picture:
        return Markup()
    if coaching.is_at_fact and coaching.is_told:
        return Teaching(coaching.fact, coaching.strategy_name, is_animated=True).html
    is_new = coaching.step == 0 and not coaching.misses and not coaching.is_told
    return Teaching(coaching.fact, coaching.strategy_name, coaching.step, is_animated=is_new).html
