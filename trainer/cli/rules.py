"""Commands that ask the rules a question."""

import re

import click

from trainer.cli.cases import Reply, answer, print_reply
from trainer.cli.drawing import Progress, drawn, listed
from trainer.cli.options import board_option, json_option, signs_option
from trainer.engine.board import Board, read_squares
from trainer.engine.hops import MOST_HOPS, check_stars, line_to_stars
from trainer.engine.pairs import SquareVerdict, read_pair, square_verdicts, sum_for
from trainer.engine.position import MAX_PERFT_DEPTH, Position, after
from trainer.engine.position import perft as count_sequences
from trainer.engine.search import Search, check_depth, choices
from trainer.engine.table import appendix_table
from trainer.sums.judge import check_sum
from trainer.text.typed import whole_number

# A count of this depth takes well under a second.
_QUICK_PERFT_DEPTH = 3


@click.command()
@json_option
@board_option
@signs_option
def table(as_json: bool, board: Board) -> None:
    """Print the digits that each pair of digits reaches. It is the same on every board.

    Example: trainer table --json
    """
    entries = appendix_table(board.signs)

    def for_people() -> str:
        lines = ["A red digit, marked ^, is reached only by a power."]
        for (low, high), reached in entries.items():
            shown = {d: f"{d} " for d in reached["black"]} | {d: click.style(f"{d}^", fg="red") for d in reached["red"]}
            lines.append(f"{low},{high}   {' '.join(shown.get(digit, '. ') for digit in range(10))}")
        return "\n".join(lines)

    print_reply(({f"{low},{high}": reached for (low, high), reached in entries.items()}, for_people), as_json)


@click.command()
@click.argument("case", nargs=-1, metavar="POSITION [PAIR] | -")
@json_option
@board_option
@signs_option
def moves(case: tuple[str, ...], as_json: bool, board: Board) -> None:
    """List the legal moves and, for a pair, the verdict on each common square.

    Example: trainer moves f2,g3/d7/b f2+g3
    """

    def reply(typed: str, typed_pair: str = "") -> Reply:
        position = Position.parse(typed, board)
        found = {"status": position.status, "moves": [str(move) for move in position.legal_moves()]}
        if not typed_pair.strip():
            return found, lambda: f"{drawn(position)}\n{listed('Moves', found['moves'])}"
        pair = read_pair(position, typed_pair)
        squares = square_verdicts(position, pair)
        legal = [square for square, verdict in squares.items() if verdict is SquareVerdict.LEGAL]
        lines = [
            f"{s}  {verdict}  {sum_for(pair, s, board.signs) if s in legal else ''}".rstrip()
            for s, verdict in squares.items()
        ]
        return found | {"squares": squares}, lambda: "\n".join([drawn(position, legal), *lines])

    answer(case, as_json, "POSITION [PAIR]", reply)


# A sum may begin with a minus.
@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("case", nargs=-1, metavar="DIGIT DIGIT TARGET SUM | -")
@json_option
@board_option
def check(case: tuple[str, ...], as_json: bool, board: Board) -> None:
    """Judge a sum for two ring digits and a target digit. The exit status is 0 whatever the verdict.

    Example: trainer check 2 3 9 "12-3=9"
    """

    def reply(first: str, second: str, target: str, typed: str) -> Reply:
        judged = check_sum(whole_number(first), whole_number(second), whole_number(target), typed)
        return vars(judged), lambda: f"{judged.verdict}: {judged.read_as}".removesuffix(": ") + f"\n{judged.message}"

    if "-h" in case:
        click.echo(click.get_current_context().get_help())
        return
    if mistyped := [word for word in case[:3] + case[4:] if re.match("--[a-z]", word)]:
        raise click.NoSuchOption(mistyped[0])
    answer([*case[:3], " ".join(case[3:])] if len(case) > 4 else case, as_json, "DIGIT DIGIT TARGET SUM", reply)


@click.command()
@click.argument("depth", type=click.IntRange(0, MAX_PERFT_DEPTH))
@click.argument("position", default="start")
@json_option
@board_option
@signs_option
def perft(depth: int, position: str, as_json: bool, board: Board) -> None:
    """Count the move sequences of a length. A pass is a move.

    Example: trainer perft 3 start
    """
    start = Position.parse(position, board)
    first_moves = choices(start)
    progress, total = Progress("First moves", len(first_moves)), int(depth == 0)

    def count(position: Position, left: int) -> int:
        if left > _QUICK_PERFT_DEPTH:
            return sum(count(after(position, move), left - 1) for move in choices(position))
        progress.tick()
        return count_sequences(position, left)

    for move in first_moves if depth else []:
        total += count(after(start, move), depth - 1)
        progress.add()
    click.echo(total)


@click.command()
@click.argument("case", nargs=-1, metavar="POSITION N | -")
@json_option
@board_option
@signs_option
def solve(case: tuple[str, ...], as_json: bool, board: Board) -> None:
    """List every move that wins in N.

    Example: trainer solve c2,c4,c6/d1,d4,h2/b 1
    """

    def reply(typed: str, typed_depth: str) -> Reply:
        position, n = Position.parse(typed, board), whole_number(typed_depth)
        check_depth(n)
        candidates, wins = choices(position), []
        progress = Progress("Moves tried", len(candidates))
        search = Search(board, stop=progress.tick)
        for move in candidates:
            if search.wins(position, move, n):
                wins.append(str(move))
            progress.add()
        return {"moves": wins}, lambda: f"{drawn(position)}\n{listed(f'Wins in {n}', wins)}"

    answer(case, as_json, "POSITION N", reply)


@click.command()
@click.argument("case", nargs=-1, metavar="POSITION STARS | -")
@json_option
@board_option
@signs_option
def par(case: tuple[str, ...], as_json: bool, board: Board) -> None:
    """The fewest hops that collect every star, with one such line.

    Example: trainer par e4,h3/g9,h0,h2/b f6 --signs +
    """

    def reply(typed: str, typed_stars: str) -> Reply:
        position, stars = Position.parse(typed, board), read_squares(typed_stars)
        check_stars(position, stars)
        line = line_to_stars(position, stars)
        if line is None:
            return {"par": None, "moves": None}, lambda: f"{MOST_HOPS} hops are not enough."
        hops = [str(move) for move in line]
        return {"par": len(hops), "moves": hops}, lambda: f"{drawn(position, stars)}\nPar {len(hops)}: {' '.join(hops)}"

    answer(case, as_json, "POSITION STARS", reply)


COMMANDS = (table, moves, check, perft, solve, par)
