"""Commands that ask the rules a question."""

import re

import click

from trainer.cli.cases import Reply, answer
from trainer.cli.drawing import drawn, listed
from trainer.cli.options import board_option, json_option, signs_option
from trainer.cli.printing import print_result
from trainer.cli.progress import Progress
from trainer.engine.board import Board, read_squares
from trainer.engine.hops import MOST_HOPS, check_stars, line_to_stars
from trainer.engine.pairs import Pair, SquareVerdict, read_pair, square_verdicts, sum_for
from trainer.engine.position import MAX_PERFT_DEPTH, Position, after, perft
from trainer.engine.search import Search, check_depth, choices
from trainer.engine.table import appendix_table
from trainer.sums.judge import Judgement, check_sum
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
    by_pair = {f"{low},{high}": reached for (low, high), reached in appendix_table(board.signs).items()}
    lines = ["A red digit, marked ^, is reached only by a power."]
    for pair, reached in by_pair.items():
        digits = [_digit_in_table(digit, reached) for digit in range(10)]
        lines.append(f"{pair}   {' '.join(digits)}")
    print_result(by_pair, "\n".join(lines), as_json)


def _digit_in_table(digit: int, reached: dict[str, list[int]]) -> str:
    if digit in reached["red"]:
        return click.style(f"{digit}^", fg="red")
    if digit in reached["black"]:
        return f"{digit} "
    return ". "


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
        legal_moves = [str(move) for move in position.legal_moves()]
        for_programs = {"status": position.status, "moves": legal_moves}
        if not typed_pair.strip():
            return Reply(for_programs, lambda: f"{drawn(position)}\n{listed('Moves', legal_moves)}")
        pair = read_pair(position, typed_pair)
        verdicts = square_verdicts(position, pair)
        return Reply({**for_programs, "squares": verdicts}, lambda: _verdicts_in_words(position, pair, verdicts))

    answer(case, as_json, "POSITION [PAIR]", reply)


def _verdicts_in_words(position: Position, pair: Pair, verdicts: dict[str, SquareVerdict]) -> str:
    legal = [square for square, verdict in verdicts.items() if verdict is SquareVerdict.LEGAL]
    lines = [drawn(position, legal)]
    for square, verdict in verdicts.items():
        line = f"{square}  {verdict}"
        if square in legal:
            line += f"  {sum_for(pair, square, position.board.signs)}"
        lines.append(line)
    return "\n".join(lines)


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
        judgement = check_sum(whole_number(first), whole_number(second), whole_number(target), typed)
        return Reply(vars(judgement), lambda: _judgement_in_words(judgement))

    if "-h" in case:
        click.echo(click.get_current_context().get_help())
        return
    digits = case[:3]
    words_of_sum = case[3:]
    # Only the first word of the sum may look like an option.
    for word in (*digits, *words_of_sum[1:]):
        if re.match("--[a-z]", word):
            raise click.NoSuchOption(word)
    if words_of_sum:
        # A sum that was typed without quotation marks arrives in pieces.
        case = (*digits, " ".join(words_of_sum))
    answer(case, as_json, "DIGIT DIGIT TARGET SUM", reply)


def _judgement_in_words(judgement: Judgement) -> str:
    heading = str(judgement.verdict)
    if judgement.read_as:
        heading += f": {judgement.read_as}"
    return f"{heading}\n{judgement.message}"


@click.command("perft")
@click.argument("depth", type=click.IntRange(0, MAX_PERFT_DEPTH))
@click.argument("position", default="start")
@json_option
@board_option
@signs_option
def count_sequences(depth: int, position: str, as_json: bool, board: Board) -> None:
    """Count the move sequences of a length. A pass is a move.

    Example: trainer perft 3 start
    """
    start = Position.parse(position, board)
    if depth == 0:
        click.echo(perft(start, depth))
        return
    first_moves = choices(start)
    progress = Progress("First moves", len(first_moves))
    total = 0
    for move in first_moves:
        total += _perft_in_steps(after(start, move), depth - 1, progress)
        progress.add()
    click.echo(total)


def _perft_in_steps(position: Position, depth: int, progress: Progress) -> int:
    """Count in quick parts, between which progress can be shown."""
    if depth <= _QUICK_PERFT_DEPTH:
        progress.tick()
        return perft(position, depth)
    return sum(_perft_in_steps(after(position, move), depth - 1, progress) for move in choices(position))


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
        position = Position.parse(typed, board)
        depth = whole_number(typed_depth)
        check_depth(depth)
        candidates = choices(position)
        wins = []
        progress = Progress("Moves tried", len(candidates))
        search = Search(board, stop=progress.tick)
        for move in candidates:
            if search.wins(position, move, depth):
                wins.append(str(move))
            progress.add()
        title = f"Wins in {depth}"
        return Reply({"moves": wins}, lambda: f"{drawn(position)}\n{listed(title, wins)}")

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
        position = Position.parse(typed, board)
        stars = read_squares(typed_stars)
        check_stars(position, stars)
        line = line_to_stars(position, stars)
        if line is None:
            return Reply({"par": None, "moves": None}, lambda: f"{MOST_HOPS} hops are not enough.")
        hops = [str(move) for move in line]
        summary = f"Par {len(hops)}: {' '.join(hops)}"
        return Reply({"par": len(hops), "moves": hops}, lambda: f"{drawn(position, stars)}\n{summary}")

    answer(case, as_json, "POSITION STARS", reply)


COMMANDS = (table, moves, check, count_sequences, solve, par)
