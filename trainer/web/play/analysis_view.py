"""What the analysis board shows."""

from dataclasses import dataclass
from urllib.parse import urlencode

from trainer.engine.position import Position, Side, Status
from trainer.games.game_view import targets_in
from trainer.queries.play.analysis import Analysis
from trainer.text.translation import Phrase, _, n_
from trainer.web.play.parts import Diagram, MoveList, move_list


@dataclass(frozen=True)
class AnalysisView:
    heading: Phrase
    url: str
    leave_url: str
    diagram: Diagram
    turn: Side
    # The squares that each ring can go to. With none, the side to move has to pass.
    targets: dict[str, list[str]]
    # Why the last move that was picked is refused.
    notice: Phrase | None
    verdict: list[Phrase]
    may_go_on: bool
    # The moves so far, as the forms send them.
    line: str
    # The address at which a reload finds the same line.
    line_url: str
    undo_url: str | None
    moves: MoveList


def analysis_view(
    analysis: Analysis, *, flipped: bool, url: str, leave_url: str, notice: Phrase | None
) -> AnalysisView:
    """Decide what the board at `url` shows for a line of moves."""
    position = analysis.game.position
    undo_url = None
    if analysis.line:
        undo_url = _url_of_line(url, analysis.line[:-1])
    return AnalysisView(
        heading=_heading(position),
        url=url,
        leave_url=leave_url,
        diagram=Diagram(drawing=analysis.drawing, board=position.board, flipped=flipped),
        turn=position.turn,
        targets=targets_in(position),
        notice=notice,
        verdict=_verdict(analysis),
        may_go_on=position.winner is None,
        line=" ".join(analysis.line),
        line_url=_url_of_line(url, analysis.line),
        undo_url=undo_url,
        moves=move_list(analysis.game),
    )


def _url_of_line(url: str, line: list[str]) -> str:
    query = urlencode({"line": " ".join(line)})
    return f"{url}?{query}"


def _heading(position: Position) -> Phrase:
    if position.winner:
        return _("The game is over")
    return _("{side} to move", side=position.turn.label)


def _verdict(analysis: Analysis) -> list[Phrase]:
    position = analysis.game.position
    if position.winner:
        return [_("{side} has won.", side=position.winner.label)]
    if analysis.wins_in:
        win = n_(
            "{side} wins in {n} move: {move}.",
            "{side} wins in {n} moves: {move}.",
            analysis.wins_in,
            side=position.turn.label,
            move=str(analysis.winning_move),
        )
        return [win]
    if analysis.loses_in:
        loss = n_(
            "Whatever is played, {side} wins in {n} move.",
            "Whatever is played, {side} wins in {n} moves.",
            analysis.loses_in,
            side=position.turn.other.label,
        )
        return [loss]
    nothing_proved = _("No forced win was found. Move either side; no sums are needed.")
    if position.status is Status.CHECK:
        return [_("Check!"), nothing_proved]
    return [nothing_proved]
