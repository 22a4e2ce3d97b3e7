"""Commands that make and prove puzzles."""

import json
from itertools import islice
from pathlib import Path
from random import Random

import click

from trainer.cli.cases import print_reply
from trainer.cli.drawing import Progress
from trainer.cli.options import board_option, data_option, jobs_option, json_option, signs_option
from trainer.engine.board import Board
from trainer.puzzles.kinds import kind_named
from trainer.puzzles.making import mining
from trainer.puzzles.making.generator import endless
from trainer.puzzles.making.goals import TACTICS
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.text.errors import InputError
from trainer.text.translation import _

_PACK_SIZES = {"land": 1200, "defend": 1200, "mate-1": 1200, "mate-2": 1200, "mate-3": 300}
_kinds_argument = click.argument("kinds", nargs=-1, type=click.Choice(TACTICS), metavar="[KIND]...")


@click.command()
@click.argument("kind")
@click.option("--count", type=click.IntRange(0, 1_000_000), default=1, show_default=True, help="How many.")
@click.option("--seed", help="The same seed gives the same puzzles. Default: a new one each time.")
@click.option("--level", type=click.IntRange(1, 5), help="Only this level. Default: all five.")
@json_option
@board_option
@data_option
@signs_option
def generate(
    kind: str, count: int, seed: str | None, level: int | None, as_json: bool, board: Board, data: Path
) -> None:
    """Print puzzles as JSON Lines.

    KIND is stars, point, justify, common-squares, why-not, find-moves, land, defend, mate-1, mate-2 or mate-3.

    Example: trainer generate find-moves --count 10 --seed 1
    """
    rng = Random(seed and seed.encode(errors="replace"))
    progress = Progress("Puzzles", count)
    for puzzle in islice(endless(kind_named(kind), rng, PuzzlePacks(board, data / "packs"), level), count):
        whole = puzzle.dump()
        whole["par"] = len(puzzle.solutions) if puzzle.stars else None
        keys = ("kind", "position", "pair", "target", "stars", "par", "solutions", "level", "themes", "signs")
        click.echo(json.dumps({key: whole[key] for key in keys if whole.get(key) is not None}))
        progress.add()


@click.command()
@_kinds_argument
@click.option("--count", type=click.IntRange(1, 1_000_000), help="The size of each pack. Default: 1200; mate-3, 300.")
@click.option("--seed", type=int, default=0, show_default=True, help="Decides which games are played.")
@jobs_option
@json_option
@board_option
@data_option
@signs_option
def mine(
    kinds: tuple[str, ...], count: int | None, seed: int, jobs: int | None, as_json: bool, board: Board, data: Path
) -> None:
    """Mine tactics from self-play into DIR/packs. Stop it at any time; run again, it goes on.

    Example: trainer mine mate-2 mate-3 --board mine.txt
    """
    from trainer.store.locks import left_to_owner

    counts = {kind: count or _PACK_SIZES[kind] for kind in kinds or TACTICS}
    with left_to_owner(data):
        sizes = mining.mine(board, data / "packs", counts, seed, jobs, Progress("Puzzles", sum(counts.values())).add)
    folder = data / "packs" / board.fingerprint
    lines = [f"{kind}: {n} puzzles{'; self-play finds no more' * (n < counts[kind])}" for kind, n in sizes.items()]
    told = "\n".join([*lines, f"They are in {folder}"])
    print_reply(({"folder": str(folder), "sizes": sizes}, lambda: told), as_json)


@click.command()
@_kinds_argument
@jobs_option
@json_option
@board_option
@data_option
@signs_option
def prove(kinds: tuple[str, ...], jobs: int | None, as_json: bool, board: Board, data: Path) -> int:
    """Solve every puzzle of a board's packs afresh. The exit status is 1 if any is unsound.

    Example: trainer prove
    """
    packs = PuzzlePacks(board, data / "packs")
    entries = [(kind, entry) for kind in kinds or TACTICS for entry in packs.pack(kind).values()]
    if not entries:
        raise InputError(_("There are no packs for this board. Make them with: trainer mine --board FILE"))
    progress, faults = Progress("Proved", len(entries)), []
    for fault in mining.prove(board, entries, jobs):
        if fault:
            faults.append(fault)
        progress.add()
    told = "\n".join([*faults, f"{len(entries) - len(faults)} of {len(entries)} puzzles are sound."])
    print_reply(({"puzzles": len(entries), "faults": faults}, lambda: told), as_json)
    return int(bool(faults))


COMMANDS = (generate, mine, prove)
