"""Asking for a sum, grading it and hinting at it: a step that most kinds share."""

from trainer.engine.board import digit
from trainer.engine.pairs import Pair, fact_of
from trainer.engine.position import Position
from trainer.engine.table import ALL_SIGNS, OPERATION_NAMES, Operation, TableEntry
from trainer.puzzles.feedback import Drawing, Feedback, Tone
from trainer.puzzles.grading.explain import paths
from trainer.puzzles.kind import EntryEvidence, Grade, Prompt, Result
from trainer.sums.judge import Ruling, SumVerdict, judge
from trainer.text.translation import Phrase, _

_HARDNESS = {
    Operation.ADD: 0.0,
    Operation.SUBTRACT: 0.2,
    Operation.MULTIPLY: 0.5,
    Operation.DIVIDE: 1.0,
    Operation.POWER: 1.8,
}


def hardness(fact: TableEntry, signs: str = ALL_SIGNS) -> float:
    """How much harder than 2 + 3 a fact is to find, in log-odds."""
    simplest = fact.simplest_with(signs)
    if simplest is None:
        return _HARDNESS[Operation.POWER]
    needs_a_ten = max(simplest.left, simplest.right) > 9
    return _HARDNESS[simplest.operation] + 0.7 * needs_a_ten


def advice_for(a: int, b: int, target: int) -> Phrase:
    return _("From numbers that end in {a} and {b}, make one that ends in {digit}.", a=a, b=b, digit=target)


def ask_sum(position: Position, pair: Pair, square: str) -> Prompt:
    a, b, target = digit(pair[0]), digit(pair[1]), digit(square)
    return Prompt(
        _("Justify {square}", square=square),
        advice_for(a, b, target),
        Drawing.of(position, rings=pair, marks={square: "target"}),
        "sum",
        digits=(a, b, target),
    )


def rule_on(pair: Pair, square: str, typed: str) -> Ruling:
    return judge(digit(pair[0]), digit(pair[1]), digit(square), typed)


def grade_ruling(ruling: Ruling, fact: TableEntry, drawing: Drawing | None) -> Grade:
    right, costly = ruling.verdict is SumVerdict.CORRECT, ruling.verdict.costs_a_try
    tone: Tone = "right" if right else "wrong" if costly else "note"
    return Grade(
        ruling.verdict,
        Result.CORRECT if right else Result.WRONG if costly else Result.FREE,
        Feedback(tone, ruling.message, drawing, ruling.read_as),
        evidence=EntryEvidence(fact, right, ruling.sum.operation) if ruling.sum else None,
        slip=ruling.slip,
        arithmetic=costly,
    )


def grade_sum(position: Position, pair: Pair, square: str, typed: str) -> Grade:
    ruling = rule_on(pair, square, typed)
    drawing = paths(position, pair, square, "found" if ruling.verdict is SumVerdict.CORRECT else "target")
    return grade_ruling(ruling, fact_of(pair, square), drawing)


def operation_hint(position: Position, pair: Pair, square: str) -> Feedback:
    return sum_hints(position, pair, square)[1]


def sum_hints(position: Position, pair: Pair, square: str) -> list[Feedback]:
    return fact_hints(fact_of(pair, square), position.board.signs, paths(position, pair, square))


def fact_hints(fact: TableEntry, signs: str, drawing: Drawing) -> list[Feedback]:
    """The numbers, the operation, and then the sum without its result."""
    simplest = fact.sum_with(signs)
    with_ten = max(simplest.left, simplest.right)
    numbers = _("Use the two digits just as they are.")
    operation = _("Try {operation}.", operation=OPERATION_NAMES[simplest.operation])
    if with_ten > 9:
        numbers = _("A ring on {a} also stands for 1{a}, 2{a}, 3{a}…", a=with_ten % 10)
        operation = _(
            "Try {operation}, with tens in front of the {a}.",
            operation=OPERATION_NAMES[simplest.operation],
            a=with_ten % 10,
        )
    if simplest.operation is Operation.POWER:
        operation = _("This square needs a power.")
    last = _("Work out {sum}. Only the last digit must match.", sum=simplest.expression())
    steps = (numbers, last) if len(signs) == 1 else (numbers, operation, last)
    return [Feedback("hint", message, drawing) for message in steps]
