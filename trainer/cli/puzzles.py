"""Commands that make and prove puzzles."""

import json
from itertools import islice
from pathlib import Path
from random import Random

import click

from trainer.arithmetic.topics import followed_in, topic_named
from trainer.cli.options import board_option, data_option, jobs_option, json_option, signs_option
from trainer.cli.printing import print_result
from trainer.cli.progress import Progress
from trainer.engine.board import Board
from trainer.puzzles.kinds import kind_named
from trainer.puzzles.making import mining
from trainer.puzzles.making.generator import endless
from trainer.puzzles.making.goals import TACTICS
from trainer.puzzles.making.on_facts import check_takes_topics, endless_on
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.text.errors import InputError
from trainer.text.translation import _

_PACK_SIZES = {"land": 1200, "defend": 1200, "mate-1": 1200, "mate-2": 1200, "mate-3": 300}
_PRINTED_KEYS = ("kind", "position", "pair", "target", "stars", "par", "facts", "solutions", "level", "themes", "signs")
_kinds_argument = click.argument("kinds", nargs=-1, type=click.Choice(TACTICS), metavar="[KIND]...")


@click.command()
@click.argument("kind")
@click.option("--count", type=click.IntRange(0, 1_000_000), default=1, show_default=True, help="How many.")
@click.option("--seed", help="The same seed gives the same puzzles. Default: a new one each time.")
@click.option("--level", type=click.IntRange(1, 5), help="Only this level. Default: all five.")
@click.option("--topic", "topic_keys", multiple=True, metavar="KEY", help="Make them on a topic. May be repeated.")
@json_option
@board_option
@data_option
@signs_option
def generate(
    kind: str,
    count: int,
    seed: str | None,
    level: int | None,
    topic_keys: tuple[str, ...],
    as_json: bool,
    board: Board,
    data: Path,
) -> None:
    """Print puzzles as JSON Lines.

    KIND is recall, stars, point, justify, common-squares, why-not, find-moves, land, defend, mate-1, mate-2 or mate-3.

    Example: trainer generate find-moves --count 10 --seed 1
    """
    rng = Random()
    if seed is not None:
        rng.seed(seed.encode(errors="replace"))
    progress = Progress("Puzzles", count)
    packs = PuzzlePacks(board, data / "packs")
    puzzles = endless(kind_named(kind), rng, packs, level)
    if topic_keys:
        check_takes_topics(kind_named(kind))
        puzzles = endless_on(followed_in(map(topic_named, topic_keys)), kind_named(kind), rng, packs, level)
    for puzzle in islice(puzzles, count):
        fields = puzzle.dump()
        if puzzle.stars:
            fields["par"] = len(puzzle.solutions)
        if not puzzle.position.rings() and puzzle.facts:
            del fields["position"]
        printed = {key: fields[key] for key in _PRINTED_KEYS if fields.get(key) is not None}
        click.echo(json.dumps(printed))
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
    progress = Progress("Puzzles", sum(counts.values()))
    with left_to_owner(data):
        sizes = mining.mine(board, data / "packs", counts, seed, jobs, progress.add)
    folder = data / "packs" / board.fingerprint
    lines = []
    for kind, size in sizes.items():
        line = f"{kind}: {size} puzzles"
        if size < counts[kind]:
            line += "; self-play finds no more"
        lines.append(line)
    lines.append(f"They are in {folder}")
    print_result({"folder": str(folder), "sizes": sizes}, "\n".join(lines), as_json)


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
    entries = []
    for kind in kinds or TACTICS:
        entries += [(kind, entry) for entry in packs.pack(kind).values()]
    if not entries:
        raise InputError(_("There are no packs for this board. Make them with: trainer mine --board FILE"))
    progress = Progress("Proved", len(entries))
    faults = []
    for fault in mining.prove(board, entries, jobs):
        if fault:
            faults.append(fault)
        progress.add()
    lines = [*faults, f"{len(entries) - len(faults)} of {len(entries)} puzzles are sound."]
    print_result({"puzzles": len(entries), "faults": faults}, "\n".join(lines), as_json)
    if faults:
        return 1
    return 0


COMMANDS = (generate, mine, prove)
