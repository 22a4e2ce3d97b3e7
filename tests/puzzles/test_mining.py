from random import Random

from tests.plain_rules import Plain
from tests.puzzles.samples import OTHER_SHELF
from trainer.puzzles.kinds import KINDS
from trainer.puzzles.making.mining import fault_in, mine
from trainer.puzzles.making.packs import PuzzlePacks, pack_path, read_pack
from trainer.puzzles.puzzle import ANYTHING

BOARD = OTHER_SHELF.board


def test_mining_resumes_after_an_interruption(tmp_path):
    path, progress = pack_path(tmp_path, BOARD, "land"), []
    assert mine(BOARD, tmp_path, {"land": 5}, 1, 1, progress.append) == {"land": 5}
    kept, games = path.read_text(), int((path.parent / "games-played.txt").read_text())
    path.write_text(kept + '{"position":"a1,')
    assert (progress[0], sum(progress)) == (0, 5)

    progress.clear()
    assert mine(BOARD, tmp_path, {"land": 10}, 1, 1, progress.append) == {"land": 10}
    entries = read_pack(path)
    assert (progress[0], sum(progress)) == (5, 10)
    assert path.read_text().startswith(kept) and len({entry.position for entry in entries}) == 10
    assert int((path.parent / "games-played.txt").read_text()) > games
    assert [fault_in((BOARD, "land", entry)) for entry in entries] == [None] * 10


def test_a_mined_pack_gives_another_board_its_deep_puzzles(tmp_path):
    mine(BOARD, tmp_path, {"mate-2": 1}, 1, 1, lambda found: None)
    puzzle = KINDS["mate-2"].generate(Random(0), PuzzlePacks(BOARD, tmp_path), 1, ANYTHING)
    assert puzzle.position.board == BOARD
    assert all(Plain.of(puzzle.position).wins(move, 2) for move in puzzle.solutions)
