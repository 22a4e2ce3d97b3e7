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
    """Every first move that meets a tactic's goal."""

    solutions: tuple[Move, ...]
    # Whether a child who has not met powers would be stuck somewhere along the way.
    needs_power: bool


def solve(kind: str, position: Position) -> Proof:
    """Find every move that meets a tactic's goal. Raises `InputError` if the puzzle would be unsound."""
    if position.winner:
        raise InputError(_("The game is already over in this position."))
    landing_moves = landings(position)
    if kind == "land":
        return _prove_landing(position, landing_moves)
    if landing_moves:
        raise InputError(_("The side to move can simply land here, by {move}.", move=str(landing_moves[0])))
    if kind == "defend":
        return _prove_defence(position)
    return _prove_mate(position, MATES[kind])


def _prove_landing(position: Position, landing_moves: list[Move]) -> Proof:
    if not landing_moves:
        raise InputError(_("The side to move has no landing here."))
    needs_power = all(only_by_power(position, move) for move in landing_moves)
    return Proof(tuple(landing_moves), needs_power)


def _prove_defence(position: Position) -> Proof:
    if position.status is not Status.CHECK:
        raise InputError(_("The side to move is not in check here."))
    defences = position.legal_moves()
    needs_power = unseen_check(position) or all(only_by_power(position, move) for move in defences)
    return Proof(tuple(defences), needs_power)


def _prove_mate(position: Position, n: int) -> Proof:
    search = Search(position.board)
    faster_win = search.fastest_win(position, n - 1)
    if faster_win:
        length, move = faster_win
        raise InputError(_("There is a faster win here: {move} wins in {n}.", move=str(move), n=length))
    wins = search.winning_moves(position, n)
    if not wins or PASS in wins:
        raise InputError(n_("There is no mate in {n} here.", "There is no mate in {n} here.", n))
    return Proof(tuple(wins), needs_power=not _wins_without_powers(search, position, wins, n))


def _wins_without_powers(search: Search, position: Position, wins: list[Move], n: int) -> bool:
    """Whether a win can be found, and each check in it seen, with no power, whichever winning move a child picks."""
    if unseen_check(position):
        return False
    plain_wins = [move for move in wins if move != PASS and not only_by_power(position, move)]
    if all(_gives_unseen_check(position, move) for move in plain_wins):
        return False
    for move in plain_wins:
        position_after = after(position, move)
        if position_after.winner:
            continue
        answered = after(position_after, search.stubborn_defence(position_after, n - 1))
        next_wins = search.winning_moves(answered, n - 1)
        if not _wins_without_powers(search, answered, next_wins, n - 1):
            return False
    return True


def _gives_unseen_check(position: Position, move: Move) -> bool:
    return not lands(position, move) and unseen_check(after(position, move))
