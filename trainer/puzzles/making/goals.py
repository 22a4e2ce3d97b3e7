"""What makes a tactic sound. Everything that mines, proves or poses one goes through `solve`."""

from dataclasses import dataclass

from trainer.engine.pairs import landings, lands
from trainer.engine.position import PASS, Move, Position, Status, after
from trainer.engine.search import Search
from trainer.puzzles.powers import only_by_power, unseen_check
from trainer.text.errors import InputError
from trainer.text.translation import _, n_

MATES = {"mate-1": 1, "mate-2": 2, "mate-3": 3}
TACTICS = ("land", "defend", *MATES)


@dataclass(frozen=True)
class Proof:
    solutions: tuple[Move, ...]
    # Whether a child who has not met powers would be stuck somewhere along the way.
    needs_power: bool


def solve(kind: str, position: Position) -> Proof:
    """Every move that meets a tactic's goal. Refuses a position in which the puzzle would be unsound."""
    if position.winner:
        raise InputError(_("The game is already over in this position."))
    direct = landings(position)
    if kind == "land":
        if not direct:
            raise InputError(_("The side to move has no landing here."))
        return Proof(tuple(direct), all(only_by_power(position, move) for move in direct))
    if direct:
        raise InputError(_("The side to move can simply land here, by {move}.", move=str(direct[0])))
    if kind == "defend":
        if position.status is not Status.CHECK:
            raise InputError(_("The side to move is not in check here."))
        defences = position.legal_moves()
        return Proof(tuple(defences), unseen_check(position) or all(only_by_power(position, m) for m in defences))
    n, search = MATES[kind], Search(position.board)
    if shorter := search.fastest_win(position, n - 1):
        raise InputError(_("There is a faster win here: {move} wins in {n}.", move=str(shorter[1]), n=shorter[0]))
    wins = search.winning_moves(position, n)
    if not wins or PASS in wins:
        raise InputError(n_("There is no mate in {n} here.", "There is no mate in {n} here.", n))
    return Proof(tuple(wins), not _without_powers(search, position, wins, n))


def _without_powers(search: Search, position: Position, wins: list[Move], n: int) -> bool:
    """Whether a win can be found, and each check in it seen, with no power, whichever winning move a child picks."""
    found = [move for move in wins if move != PASS and not only_by_power(position, move)]
    if unseen_check(position) or not any(lands(position, m) or not unseen_check(after(position, m)) for m in found):
        return False
    for move in found:
        if not (then := after(position, move)).winner:
            answered = after(then, search.stubborn_defence(then, n - 1))
            if not _without_powers(search, answered, search.winning_moves(answered, n - 1), n - 1):
                return False
    return True
