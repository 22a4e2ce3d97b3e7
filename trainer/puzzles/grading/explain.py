"""Why a pair can or cannot go to a square, in words and on the board."""

from trainer.engine.board import digit
from trainer.engine.pairs import Pair, SquareVerdict, Threat, blockers, entry_of, on_a_line, sum_for, threats, verdict
from trainer.engine.position import Move, Position, Side, after
from trainer.engine.table import printed_signs
from trainer.puzzles.feedback import Drawing, Feedback, Mark, PathStyle
from trainer.puzzles.kind import Grade, Result
from trainer.sums.slips import Slip
from trainer.text.translation import Phrase, _

# The slip made by someone who takes such a square for legal.
OVERLOOKED = {
    SquareVerdict.NOT_COMMON: Slip.NOT_COMMON,
    SquareVerdict.BLOCKED: Slip.OVERLOOKED_BLOCKER,
    SquareVerdict.NO_SUM: Slip.NO_SUM,
    SquareVerdict.HOME_ROW: Slip.HOME_ROW,
    SquareVerdict.UNDEFENDED: Slip.LEFT_IN_CHECK,
}


def reason(position: Position, pair: Pair, square: str, ruling: SquareVerdict, mover: str | None = None) -> Phrase:
    """Explain in one sentence a verdict that is true of the square. It gives away no sum."""
    match ruling:
        case SquareVerdict.NOT_COMMON:
            if square in pair:
                return _("{square} is where one of the pair stands.", square=square)
            ring = next(ring for ring in pair if not on_a_line(position, ring, square))
            return _("{square} is not on a row, column or diagonal of {ring}.", square=square, ring=ring)
        case SquareVerdict.OCCUPIED:
            return _("A ring already stands on {square}.", square=square)
        case SquareVerdict.BLOCKED:
            blocker = blockers(position, pair, square)[0]
            return _("The ring on {blocker} blocks the way to {square}.", blocker=blocker, square=square)
        case SquareVerdict.NO_SUM if entry_of(pair, square).simplest:
            return _(
                "{square} needs another sign. Here only these count: {signs}",
                square=square,
                signs=printed_signs(position.board.signs),
            )
        case SquareVerdict.NO_SUM:
            return _(
                "No sum of {a} and {b} ends in {digit}, so {square} is out of reach.",
                a=digit(pair[0]),
                b=digit(pair[1]),
                digit=digit(square),
                square=square,
            )
        case SquareVerdict.HOME_ROW:
            return _("No ring may return to the home row while more than five stand there.")
        case SquareVerdict.UNDEFENDED:
            threat = _threats_left(position, pair, square, mover)[0]
            return _(
                "Going to {square} does not answer the check: {pair} could still land on {goal}.",
                square=square,
                pair="+".join(threat.pair),
                goal=threat.target,
            )
    return _("Both paths to {square} are free, and there is a sum for it.", square=square)


def _threats_left(position: Position, pair: Pair, square: str, mover: str | None) -> list[Threat]:
    """The threats that remain after a move that does not answer the check."""
    if mover:
        return threats(after(position, Move(mover, square)), position.turn.other)
    # One of the pair may have an answer to the check that the home row forbids, so both are tried.
    first, second = pair
    return _threats_left(position, pair, square, first) or _threats_left(position, pair, square, second)


def needs_another_sign(position: Position, drawing: Drawing | None = None) -> Grade:
    """The grade of a move that only another sign would allow, which costs nothing."""
    message = _(
        "Good thinking, but that needs another sign. Here only these count: {signs}",
        signs=printed_signs(position.board.signs),
    )
    return Grade("other-sign", Result.FREE, Feedback("note", message, drawing))


def _with_sum(position: Position, pair: Pair, square: str) -> Phrase:
    """Say that a pair can go to a square, and give the simplest sum."""
    return _(
        "{pair} can go to {square}: {sum}.",
        pair="+".join(pair),
        square=square,
        sum=sum_for(pair, square, position.board.signs).shown(),
    )


def paths(position: Position, pair: Pair, square: str, mark: Mark = "target") -> Drawing:
    """Draw each ring's path to the square, with the blockers marked."""
    marks: dict[str, Mark] = dict.fromkeys(blockers(position, pair, square), "blocker")
    marks[square] = mark
    arrows: list[tuple[str, str, PathStyle]] = []
    for ring in pair:
        if not on_a_line(position, ring, square):
            continue
        in_the_way = set(blockers(position, (ring, ring), square)) - set(pair)
        if in_the_way:
            arrows.append((ring, square, "blocked"))
        else:
            arrows.append((ring, square, "free"))
    return Drawing.of(position, rings=pair, marks=marks, paths=tuple(arrows))


def pair_lines(position: Position, pair: Pair) -> Drawing:
    """Draw the rows, columns and diagonals of both rings of a pair."""
    return Drawing.of(position, rings=pair, lines=pair)


def pair_hints(pair: Pair, drawing: Drawing, second_hint: Phrase) -> list[Feedback]:
    """The hints on where a pair can go: its lines, a hint of the caller's, and the digits that it can make."""
    digits = (digit(pair[0]), digit(pair[1]))
    return [
        Feedback("hint", _("Here are the lines of both rings. Look where they meet."), drawing),
        Feedback("hint", second_hint, drawing),
        Feedback("hint", _("These are all the digits that the pair can make."), drawing, row=digits),
    ]


def threat_drawing(position: Position, side: Side) -> Drawing:
    """Draw every way in which a side threatens to land."""
    return _draw_threats(position, threats(position, side))


def _draw_threats(position: Position, threats_to_draw: list[Threat]) -> Drawing:
    arrows = []
    for threat in threats_to_draw:
        for ring in threat.pair:
            arrow = (ring, threat.target, "threat")
            if arrow not in arrows:
                arrows.append(arrow)
    goals = {threat.target: "goal" for threat in threats_to_draw}
    return Drawing.of(position, paths=tuple(arrows), marks=goals)


def verdict_drawing(position: Position, pair: Pair, square: str, mover: str | None = None) -> Drawing:
    """Draw why a pair, or one `mover` of it, can or cannot go to a square."""
    ruling = verdict(position, pair, square, mover)
    if ruling is SquareVerdict.LEGAL:
        return paths(position, pair, square, "found")
    drawing = paths(position, pair, square, "wrong")
    if ruling is SquareVerdict.UNDEFENDED:
        threats_left = _threats_left(position, pair, square, mover)
        return _draw_threats(position, threats_left).plus(drawing)
    if ruling is SquareVerdict.NOT_COMMON:
        return drawing.plus(Drawing.of(position, lines=pair))
    return drawing


def explain_verdict(position: Position, pair: Pair, square: str, ruling: SquareVerdict) -> Feedback:
    """Explain and draw a verdict that is true of the square. For a legal square, it gives the sum away."""
    if ruling is SquareVerdict.LEGAL:
        message = _with_sum(position, pair, square)
    else:
        message = reason(position, pair, square, ruling)
    return Feedback("note", message, verdict_drawing(position, pair, square))
