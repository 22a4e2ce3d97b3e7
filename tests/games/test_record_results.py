"""The ways in which people write a check or a result."""

from dataclasses import replace

import pytest

from tests.engine.samples import BOARDS
from trainer.engine.position import Side
from trainer.games.game import Ending
from trainer.games.record import read_record, write_record

OPENING = "1. a7 - h3 (21:7=3)"


@pytest.mark.parametrize(
    "result",
    [
        "— Синие сдались",
        "(Синие сдались)",
        "Результат: синие сдались.",
        "Итог — победа красных",
        "Result: 0-1",
        "Winner: red",
        "- Red wins",
    ],
)
def test_a_result_may_follow_a_dash_or_a_label(result):
    game = read_record(f"{OPENING} {result}", BOARDS[0]).game
    assert (len(game.turns), game.resigned) == (1, Side.BLUE)


def test_a_dash_before_the_word_check_is_no_pass():
    record = read_record(f"{OPENING} — шах!", BOARDS[0])
    assert len(record.game.turns) == 1


@pytest.mark.parametrize("plies", [0, 1])
def test_a_loss_on_time_comes_back_from_its_own_export(plies):
    played = read_record(OPENING, BOARDS[0]).game.before(plies)
    lost = replace(played, resigned=Side.RED, declared=Ending.OUT_OF_TIME)
    assert read_record(write_record(lost), BOARDS[0]).game == lost
