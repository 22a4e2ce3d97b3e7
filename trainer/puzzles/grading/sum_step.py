"""Asking for a sum, grading it and hinting at it: a step that most kinds share."""

from trainer.engine.board import digit
from trainer.engine.pairs import Pair, fact_of, sum_for
from trainer.engine.position import Position
from trainer.engine.table import OPERATION_NAMES, Fact, Operation
from trainer.puzzles.feedback import Drawing, Feedback, Tone
from trainer.puzzles.grading.explain import paths
from trainer.puzzles.kind import FactEvidence, Grade, Prompt, Result
from trainer.sums.judge import Ruling, SumVerdict, judge
from trainer.text.translation import _

_HARDNESS = {
    Operation.ADD: 0.0,
    Operation.SUBTRACT: 0.2,
    Operation.MULTIPLY: 0.5,
    Operation.DIVIDE: 1.0,
    Operation.POWER: 1.8,
}


def hardness(fact: Fact) -> float:
    """How much harder than 2 + 3 a fact is to find, in log-odds."""
    if fact.simplest is None:
        return _HARDNESS[Operation.POWER]
    needs_a_ten = max(fact.simplest.left, fact.simplest.right) > 9
    return _HARDNESS[fact.simplest.operation] + 0.7 * needs_a_ten


def ask_sum(position: Position, pair: Pair, square: str) -> Prompt:
    a, b, target = digit(pair[0]), digit(pair[1]), digit(square)
    return Prompt(
        _("Justify {square}", square=square),
        _("Write a sum with numbers that end in {a} and {b}. Its result must end in {digit}.", a=a, b=b, digit=target),
        Drawing.of(position, rings=pair, marks={square: "target"}),
        "sum",
        digits=(a, b, target),
    )


def rule_on(pair: Pair, square: str, typed: str) -> Ruling:
    return judge(digit(pair[0]), digit(pair[1]), digit(square), typed)


def grade_ruling(ruling: Ruling, fact: Fact, drawing: Drawing | None) -> Grade:
    right, costly = ruling.verdict is SumVerdict.CORRECT, ruling.verdict.costs_a_try
    tone: Tone = "right" if right else "wrong" if costly else "note"
    return Grade(
        ruling.verdict,
        Result.CORRECT if right else Result.WRONG if costly else Result.FREE,
        Feedback(tone, ruling.message, drawing, ruling.read_as),
        evidence=FactEvidence(fact, right, ruling.sum.operation) if ruling.sum else None,
        slip=ruling.slip,
        arithmetic=costly,
    )


def grade_sum(position: Position, pair: Pair, square: str, typed: str) -> Grade:
    ruling = rule_on(pair, square, typed)
    drawing = paths(position, pair, square, "found" if ruling.verdict is SumVerdict.CORRECT else "target")
    return grade_ruling(ruling, fact_of(pair, square), drawing)


def operation_hint(pair: Pair, square: str, drawing: Drawing) -> Feedback:
    operation = OPERATION_NAMES[sum_for(pair, square).operation]
    return Feedback("hint", _("Try {operation}.", operation=operation), drawing)


def sum_hints(position: Position, pair: Pair, square: str) -> list[Feedback]:
    drawing, simplest = paths(position, pair, square), sum_for(pair, square)
    a, b = digit(pair[0]), digit(pair[1])
    stands_for = _(
        "Both rings see {square}. One stands for {a}, 1{a}, 2{a}… and the other for {b}, 1{b}, 2{b}…",
        square=square,
        a=a,
        b=b,
    )
    numbers = _(
        "Here is the pair's row of the table. Use {left} and {right}.", left=simplest.left, right=simplest.right
    )
    return [
        Feedback("hint", stands_for, drawing),
        operation_hint(pair, square, drawing),
        Feedback("hint", numbers, drawing, row=(a, b)),
    ]
