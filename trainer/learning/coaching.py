"""Teaching one fact after a mistake: its strategy step by step, and then the fact itself."""

import json
from dataclasses import dataclass, replace
from typing import NamedTuple

from trainer.arithmetic.answers import bare_result
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.mistakes import mistake_in
from trainer.arithmetic.strategies import Knows, best_strategy, strategy_named
from trainer.arithmetic.strategies.strategy import Strategy
from trainer.puzzles.feedback import Feedback
from trainer.puzzles.kind import Answer, Grade, Result
from trainer.sums.slips import FORGIVEN_ONCE, Slip
from trainer.text.translation import Phrase, _

# The pick that puts the coach aside, so that the board can be seen again.
BACK_TO_BOARD = "board"
# Beyond these numbers, a sum is no school's fact and has no picture.
_LARGEST_TAUGHT = 150


@dataclass(frozen=True)
class Coaching:
    """How far the teaching of a fact has got. After the strategy's last step, the fact itself is asked."""

    fact: Fact
    strategy_name: str
    step: int = 0
    # The move that the sum was for.
    pick: str = ""
    has_picture: bool = True
    # Wrong answers to what is being asked. After the second, she is told.
    misses: int = 0
    is_told: bool = False
    # She has gone back to the board. A hint brings the coach back.
    is_aside: bool = False

    @property
    def strategy(self) -> Strategy:
        """The strategy that is being followed."""
        return strategy_named(self.fact, self.strategy_name)

    @property
    def is_at_fact(self) -> bool:
        """Whether the steps are over."""
        return self.step >= len(self.strategy.steps)

    @property
    def asked(self) -> Fact:
        """The sum whose result she is to type now."""
        if self.is_at_fact:
            return self.fact
        return self.strategy.steps[self.step]

    def dump(self) -> str:
        """Write it as JSON."""
        return json.dumps(vars(self) | {"fact": str(self.fact)})

    @classmethod
    def load(cls, text: str | None) -> "Coaching | None":
        """Read back what `dump` wrote, if anything."""
        if not text:
            return None
        stored = json.loads(text)
        return cls(**stored | {"fact": Fact.parse(stored["fact"])})


def dump_coaching(coaching: Coaching | None) -> str | None:
    """Write a coaching as it is stored. With none, nothing is."""
    if coaching is None:
        return None
    return coaching.dump()


def can_be_taught(fact: Fact) -> bool:
    """Whether a sum is small enough for a strategy and its picture."""
    return max(fact.left, fact.right) <= _LARGEST_TAUGHT and fact.result <= 999


def from_the_start(fact: Fact, knows: Knows) -> Coaching:
    """Begin teaching a fact that a learner has asked for help with."""
    return Coaching(fact, best_strategy(fact, knows).name)


def told(fact: Fact, knows: Knows, has_picture: bool = True) -> Coaching:
    """Have a learner type a fact that she has just been shown."""
    strategy = best_strategy(fact, knows)
    return Coaching(fact, strategy.name, step=len(strategy.steps), has_picture=has_picture, is_told=True)


def wrong_fact(grade: Grade) -> Fact | None:
    """Return the sum that an answer got wrong, if its numbers were the right ones and it can be taught."""
    stated = grade.stated
    if stated is None or stated.is_right or not stated.fits or not can_be_taught(stated.fact):
        return None
    if grade.slip in FORGIVEN_ONCE:
        return None
    return stated.fact


def after_mistake(grade: Grade, pick: str, knows: Knows) -> tuple[Coaching | None, Grade]:
    """Begin teaching the sum that an answer got wrong, and say what was wrong with it. Other grades pass through."""
    fact = wrong_fact(grade)
    if fact is None or grade.stated is None or grade.stated.result is None:
        return None, grade
    typed = grade.stated.result
    strategy = best_strategy(fact, knows, typed)
    coaching = Coaching(fact, strategy.name, pick=pick)
    message = _("{sum} is not {result}. Let's work it out together.", sum=fact.question, result=typed)
    starts_from_hers = bool(strategy.steps) and strategy.steps[0].result == typed
    if starts_from_hers:
        # She has done the first step already.
        coaching = replace(coaching, step=1)
    if knows(fact):
        # It was a slip. The picture comes only if she misses it again.
        coaching = replace(coaching, step=len(strategy.steps), has_picture=False)
        message = _("{sum} is not {result}. You know this one!", sum=fact.question, result=typed)
    mistake = mistake_in(fact, typed)
    # Counting tens does not start from a neighbour, so naming one would point another way.
    if mistake and not (mistake.slip is Slip.NEIGHBOUR_FACT and strategy.name == "tens" and not starts_from_hers):
        message = mistake.message
    return coaching, grade.with_feedback(message=message)


class Step(NamedTuple):
    """What came of an answer to the coach. `whole_sum` is the equation, once she has typed the fact itself."""

    coaching: Coaching | None
    grade: Grade
    whole_sum: Answer | None = None


def take_step(coaching: Coaching, answer: Answer) -> Step | None:
    """Take a bare number as the answer to the coach's question. Returns None for anything else."""
    if answer.pick == BACK_TO_BOARD:
        return Step(replace(coaching, is_aside=True), _grade("step-left", Feedback("note", _("Try it on the board."))))
    equation = bare_result(coaching.asked, answer.sum)
    if equation is None or coaching.is_aside:
        return None
    if equation.is_true and not coaching.is_at_fact:
        return _next_step(coaching, equation.shown())
    as_the_fact = bare_result(coaching.fact, answer.sum)
    if as_the_fact and as_the_fact.is_true:
        return fact_typed(coaching)
    return missed_step(coaching)


def _next_step(coaching: Coaching, done: Phrase) -> Step:
    coaching = replace(coaching, step=coaching.step + 1, misses=0, is_told=False)
    message = _("Now {sum}.", sum=coaching.asked.question)
    if coaching.is_at_fact:
        message = _("So what is {sum}?", sum=coaching.fact.question)
    return Step(coaching, _grade("step-right", Feedback("right", message, read_as=done)))


def fact_typed(coaching: Coaching) -> Step:
    """End the coaching, since she has typed the fact rightly."""
    equation = coaching.fact.equation
    feedback = Feedback("right", _("That's it! You will meet it again soon."), read_as=equation.shown())
    return Step(None, _grade("step-right", feedback), whole_sum=Answer(coaching.pick, str(equation)))


def missed_step(coaching: Coaching) -> Step:
    """Answer a wrong result, which costs nothing: first with the picture, and then with the right one."""
    if not coaching.has_picture and not coaching.is_told:
        coaching = replace(coaching, step=0, has_picture=True)
        return Step(coaching, _grade("step-wrong", Feedback("wrong", _("Not yet. Let's take it in small steps."))))
    if coaching.misses or coaching.is_told:
        return tell(coaching)
    feedback = Feedback("wrong", _("Not yet. Use the picture to find {sum}.", sum=coaching.asked.question))
    return Step(replace(coaching, misses=1), _grade("step-wrong", feedback))


def tell(coaching: Coaching) -> Step:
    """Answer a wish for help: bring the coach or the picture back, or else tell the result that is asked."""
    if coaching.is_aside or not (coaching.has_picture or coaching.is_told):
        coaching = replace(coaching, step=0, has_picture=True, is_aside=False, is_told=False)
        return Step(coaching, _grade("hint", Feedback("hint", coaching.strategy.idea)))
    feedback = Feedback("hint", type_it(coaching.asked))
    return Step(replace(coaching, is_told=True), _grade("hint", feedback))


def type_it(fact: Fact) -> Phrase:
    """Tell a fact, and ask for it to be typed."""
    return _("{sum}. Now you type it.", sum=fact.equation.shown())


def _grade(verdict: str, feedback: Feedback) -> Grade:
    return Grade(verdict, Result.FREE, feedback)
