"""Why a pair can or cannot go to a square, in words and on the board."""

from trainer.engine.board import digit
from trainer.engine.pairs import Pair, SquareVerdict, Threat, blockers, fact_of, on_a_line, sum_for, threats, verdict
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


def reason(position: Position, pair: Pair, square: str, found: SquareVerdict, mover: str | None = None) -> Phrase:
    """One sentence for one verdict that is true of the square. It gives away no sum."""
    match found:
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
        case SquareVerdict.NO_SUM if fact_of(pair, square).simplest:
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
    # One of the pair may have an answer to the check that the home row forbids, so both are tried.
    left = (threats(after(position, Move(ring, square)), position.turn.other) for ring in ([mover] if mover else pair))
    return next(found for found in left if found)


def needs_another_sign(position: Position, drawing: Drawing | None = None) -> Grade:
    """A move that only another sign would allow costs nothing."""
    message = _(
        "Good thinking, but that needs another sign. Here only these count: {signs}",
        signs=printed_signs(position.board.signs),
    )
    return Grade("other-sign", Result.FREE, Feedback("note", message, drawing))


def with_sum(position: Position, pair: Pair, square: str) -> Phrase:
    return _(
        "{pair} can go to {square}: {sum}.",
        pair="+".join(pair),
        square=square,
        sum=sum_for(pair, square, position.board.signs).shown(),
    )


def paths(position: Position, pair: Pair, square: str, mark: Mark = "target") -> Drawing:
    """Each ring's path to the square, with the blockers marked."""
    drawn: list[tuple[str, str, PathStyle]] = []
    marks: dict[str, Mark] = dict.fromkeys(blockers(position, pair, square), "blocker")
    for ring in pair:
        if on_a_line(position, ring, square):
            in_the_way = set(blockers(position, (ring, ring), square)) - set(pair)
            drawn.append((ring, square, "blocked" if in_the_way else "free"))
    return Drawing.of(position, rings=pair, marks=marks | {square: mark}, paths=tuple(drawn))


def threat_drawing(position: Position, side: Side) -> Drawing:
    return _drawn_threats(position, threats(position, side))


def _drawn_threats(position: Position, found: list[Threat]) -> Drawing:
    drawn = tuple(dict.fromkeys((ring, threat.target, "threat") for threat in found for ring in threat.pair))
    return Drawing.of(position, paths=drawn, marks={threat.target: "goal" for threat in found})


def verdict_drawing(position: Position, pair: Pair, square: str, mover: str | None = None) -> Drawing:
    found = verdict(position, pair, square, mover)
    drawing = paths(position, pair, square, "found" if found is SquareVerdict.LEGAL else "wrong")
    if found is SquareVerdict.UNDEFENDED:
        return _drawn_threats(position, _threats_left(position, pair, square, mover)).plus(drawing)
    if found is SquareVerdict.NOT_COMMON:
        return drawing.plus(Drawing.of(position, lines=pair))
    return drawing
