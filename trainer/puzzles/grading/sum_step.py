"""Asking for a sum, grading it and hinting at it: a step that most kinds share."""

from trainer.arithmetic.facts import Fact
from trainer.arithmetic.mistakes import mistake_in
from trainer.engine.board import digit
from trainer.engine.pairs import Pair, entry_of
from trainer.engine.position import Position
from trainer.engine.table import ALL_SIGNS, OPERATION_NAMES, Operation, Sum, TableEntry
from trainer.puzzles.feedback import Drawing, Feedback, Mark, Tone
from trainer.puzzles.grading.explain import paths
from trainer.puzzles.kind import EntryEvidence, FactEvidence, Grade, Prompt, Result
from trainer.puzzles.puzzle import Puzzle
from trainer.sums.judge import Ruling, SumVerdict, judge
from trainer.sums.slips import FORGIVEN_ONCE, Slip
from trainer.text.translation import Phrase, _

_HARDNESS = {
    Operation.ADD: 0.0,
    Operation.SUBTRACT: 0.2,
    Operation.MULTIPLY: 0.5,
    Operation.DIVIDE: 1.0,
    Operation.POWER: 1.8,
}
_HARDNESS_OF_A_TEN = 0.7
_TONES: dict[Result, Tone] = {Result.CORRECT: "right", Result.WRONG: "wrong", Result.FREE: "note"}


def hardness(entry: TableEntry, signs: str = ALL_SIGNS) -> float:
    """How much harder than 2 + 3 an entry's sum is to find, in log-odds."""
    simplest = entry.simplest_with(signs)
    if simplest is None:
        return _HARDNESS[Operation.POWER]
    if _digit_with_tens(simplest) is None:
        return _HARDNESS[simplest.operation]
    return _HARDNESS[simplest.operation] + _HARDNESS_OF_A_TEN


def _digit_with_tens(simplest: Sum) -> int | None:
    """The ring's digit that a sum puts tens in front of, or None if it uses both digits as they are."""
    larger = max(simplest.left, simplest.right)
    if larger > 9:
        return larger % 10
    return None


def advice_for(a: int, b: int, target: int) -> Phrase:
    """Say what a sum for two ring digits and a target digit has to do."""
    return _("From numbers that end in {a} and {b}, make one that ends in {digit}.", a=a, b=b, digit=target)


def ask_sum(puzzle: Puzzle, square: str) -> Prompt:
    """Ask for the sum that takes a puzzle's pair to a square."""
    pair = puzzle.rings
    digits = (digit(pair[0]), digit(pair[1]), digit(square))
    numbers = puzzle.numbers_on(pair)
    advice = advice_for(*digits)
    if numbers and puzzle.facts[0].entry == entry_of(pair, square):
        first, second = numbers.values()
        advice = _("From {a} and {b}, make a number that ends in {digit}.", a=first, b=second, digit=digit(square))
    return Prompt(
        question=_("Justify {square}", square=square),
        advice=advice,
        drawing=Drawing.of(puzzle.position, rings=pair, marks={square: "target"}, numbers=numbers),
        form="sum",
        digits=digits,
    )


def rule_on(pair: Pair, square: str, typed: str) -> Ruling:
    """Judge a typed sum against the digits of a pair and a square."""
    return judge(digit(pair[0]), digit(pair[1]), digit(square), typed)


def grade_ruling(ruling: Ruling, entry: TableEntry, drawing: Drawing | None) -> Grade:
    """Turn the ruling on a sum into a grade, with what it shows about an entry of the table."""
    result = _result_of(ruling.verdict)
    evidence = None
    if ruling.sum:
        evidence = EntryEvidence(entry, known=result is Result.CORRECT, operation=ruling.sum.operation)
    stated = _stated_in(ruling, entry)
    slip = ruling.slip
    if stated and not stated.is_right and slip not in FORGIVEN_ONCE:
        slip = named_slip(stated) or slip
    return Grade(
        verdict=ruling.verdict,
        result=result,
        feedback=Feedback(_TONES[result], ruling.message, drawing, read_as=ruling.read_as),
        evidence=evidence,
        stated=stated,
        slip=slip,
        arithmetic=result is Result.WRONG,
    )


def _stated_in(ruling: Ruling, entry: TableEntry) -> FactEvidence | None:
    """What a ruling shows about the sum as it was typed, whether or not that reaches the square."""
    if ruling.sum is None:
        return None
    fact = Fact.in_sum(ruling.sum)
    only_a_later_link_is_false = ruling.verdict is SumVerdict.FALSE and ruling.sum.is_true
    if fact is None or only_a_later_link_is_false:
        return None
    fits = (fact.entry.low, fact.entry.high) == (entry.low, entry.high)
    return FactEvidence(fact, is_right=ruling.sum.is_true, result=ruling.sum.result, fits=fits)


def named_slip(stated: FactEvidence) -> Slip | None:
    """Return the kind of mistake in a wrong result, if one fits."""
    if stated.result is None:
        return None
    mistake = mistake_in(stated.fact, stated.result)
    if mistake is None:
        return None
    return mistake.slip


def _result_of(verdict: SumVerdict) -> Result:
    if verdict is SumVerdict.CORRECT:
        return Result.CORRECT
    if verdict.costs_a_try:
        return Result.WRONG
    return Result.FREE


def grade_sum(position: Position, pair: Pair, square: str, typed: str) -> Grade:
    """Grade a typed sum for a pair and a square, and draw their paths."""
    ruling = rule_on(pair, square, typed)
    mark: Mark = "target"
    if ruling.verdict is SumVerdict.CORRECT:
        mark = "found"
    return grade_ruling(ruling, entry_of(pair, square), paths(position, pair, square, mark))


def operation_hint(position: Position, pair: Pair, square: str) -> Feedback:
    """The hint that names the operation. Where only one sign counts, it gives the sum without its result."""
    return sum_hints(position, pair, square)[1]


def sum_hints(position: Position, pair: Pair, square: str, meant: Fact | None = None) -> list[Feedback]:
    """The hints for the sum that takes a pair to a square, gentlest first. They lead to `meant` if there is one."""
    drawing = paths(position, pair, square)
    if meant is None:
        return entry_hints(entry_of(pair, square), position.board.signs, drawing)
    messages = [
        _("Use {a} and {b}.", a=meant.left, b=meant.right),
        _("Try {operation}.", operation=OPERATION_NAMES[meant.operation]),
        _("Work out {sum}. Only the last digit must match.", sum=meant.question),
    ]
    return [Feedback("hint", message, drawing) for message in messages]


def entry_hints(entry: TableEntry, signs: str, drawing: Drawing) -> list[Feedback]:
    """The hints for an entry's sum: the numbers, the operation if there is a choice, and the sum without its result."""
    simplest = entry.sum_with(signs)
    messages = [_which_numbers(simplest)]
    if len(signs) > 1:
        messages.append(_which_operation(simplest))
    messages.append(_("Work out {sum}. Only the last digit must match.", sum=simplest.expression()))
    return [Feedback("hint", message, drawing) for message in messages]


def _which_numbers(simplest: Sum) -> Phrase:
    with_tens = _digit_with_tens(simplest)
    if with_tens is None:
        return _("Use the two digits just as they are.")
    return _("A ring on {a} also stands for 1{a}, 2{a}, 3{a}…", a=with_tens)


def _which_operation(simplest: Sum) -> Phrase:
    if simplest.operation is Operation.POWER:
        return _("This square needs a power.")
    name = OPERATION_NAMES[simplest.operation]
    with_tens = _digit_with_tens(simplest)
    if with_tens is None:
        return _("Try {operation}.", operation=name)
    return _("Try {operation}, with tens in front of the {a}.", operation=name, a=with_tens)
