"""Commands about whole games."""

from random import Random

import click

from trainer.cli.cases import Reply, answer
from trainer.cli.drawing import drawn
from trainer.cli.options import board_option, json_option, read_file, signs_option
from trainer.cli.printing import print_result
from trainer.engine.board import Board
from trainer.engine.computer import choose_move
from trainer.engine.position import PASS, Position
from trainer.games.game import Ending, Game, Turn, result
from trainer.games.record import move_number, notation, read_record
from trainer.games.review import conclude
from trainer.games.turning_point import all_at_once
from trainer.text.typed import whole_number


@click.command()
@click.argument("case", nargs=-1, metavar="POSITION LEVEL | -")
@click.option("--seed", type=int, help="Decides between equally good moves.")
@json_option
@board_option
@signs_option
def move(case: tuple[str, ...], seed: int | None, as_json: bool, board: Board) -> None:
    """The computer's move, at a level from 1 to 5.

    Example: trainer move start 5
    """
    rng = Random(seed)

    def reply(typed: str, level: str) -> Reply:
        position = Position.parse(typed, board)
        chosen = choose_move(position, whole_number(level), rng)
        turn = Turn.simplest(position, chosen)
        game = Game(position, (turn,))
        for_programs = {"move": None, "sum": turn.sum or None}
        if chosen != PASS:
            for_programs["move"] = str(chosen)
        return Reply(for_programs, lambda: f"{notation(game, 0)}\n\n{drawn(game.position)}")

    answer(case, as_json, "POSITION LEVEL", reply)


@click.command()
@click.argument("file")
@json_option
@board_option
def replay(file: str, as_json: bool, board: Board) -> None:
    """Check every move and sum of a game record, and show where it ends. FILE may be - for standard input.

    Example: trainer replay game.txt
    """
    game = _read_game(file, board)
    status: str = game.position.status
    if game.ending is Ending.DRAW:
        status = Ending.DRAW
    for_people = drawn(game.position)
    if game.ending:
        for_people += f"\n{result(game.ending, game.winner)}"
    print_result({"position": str(game.position), "status": status}, for_people, as_json)


@click.command()
@click.argument("file")
@json_option
@board_option
def review(file: str, as_json: bool, board: Board) -> None:
    """Find the last move at which the loser of a game could have held. FILE may be - for standard input.

    Example: trainer review game.txt
    """
    game = _read_game(file, board)
    moment = next(iter(all_at_once(conclude(game, []))), None)
    if moment is None:
        print_result({"turning_point": None}, "Nobody is shown to have lost by force.", as_json)
        return
    ply = moment.ply
    position = game.positions[ply]
    turning_point = {
        "ply": ply + 1,
        "position": str(position),
        "move": str(game.turns[ply].move),
        "loses_in": moment.n,
        "better": moment.better,
        "holds_for": moment.holds_for,
    }
    lines = [
        drawn(position),
        f"Move {move_number(game, ply)}, {position.turn.label}: {notation(game, ply)}",
        str(moment.told(game)),
    ]
    print_result({"turning_point": turning_point}, "\n".join(lines), as_json)


def _read_game(file: str, board: Board) -> Game:
    game, warnings = read_record(read_file(file), board)
    for warning in warnings:
        click.echo(f"trainer: warning: {warning}", err=True)
    return game


COMMANDS = (move, replay, review)
