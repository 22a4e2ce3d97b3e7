import pytest

from tests.engine.samples import positions
from tests.games.samples import MATE_IN_ONE
from tests.plain_rules import Plain
from tests.puzzles.samples import sum_for, words
from trainer.engine.position import Move, Position
from trainer.games.coach import HINT_STEPS, hints, on_announcement, try_move, warning
from trainer.puzzles.kind import Answer, Result

EXAMPLE = Position.parse("f2,g3/d7/b")
# Blue's moves all allow a mate.
LOST = Position.parse("a7,c0,c2/g3,h2,h9/r").play("g3-c5")


def in_play(position):
    return not position.winner


def test_any_partner_that_makes_a_move_legal_counts():
    for position in positions(1, 8, fewest=3, most=6, where=in_play):
        plain = Plain.of(position)
        legal = plain.moves()
        for ring, partner, square in plain.ways():
            tried = try_move(position, Answer(f"{ring}-{square}", sum_for((ring, partner), square)))
            if f"{ring}-{square}" in legal:
                assert (tried.turn.move, tried.turn.partner[1]) == ((ring, square), partner[1])
            else:
                assert (tried.turn, tried.grade.verdict) == (None, "undefended")


def test_an_illegal_try_is_explained_on_the_board_and_costs_nothing():
    for position in positions(2, 10, fewest=1, where=in_play):
        ring, legal = position.rings(position.turn)[0], Plain.of(position).moves()
        for square in position.board.names:
            if square != ring and f"{ring}-{square}" not in legal:
                tried = try_move(position, Answer(f"{ring}-{square}", "2+3=5"))
                assert (tried.turn, tried.grade.result, tried.grade.evidence) == (None, Result.FREE, None)
                assert square in words(tried.grade.feedback) and square in tried.grade.feedback.drawing.marks


def test_a_wrong_sum_makes_no_move_and_counts_against_its_fact():
    tried = try_move(EXAMPLE, Answer("f2-b9", "12-3=8"))
    assert (tried.turn, tried.grade.result, tried.grade.evidence.entry) == (None, Result.WRONG, (2, 3, 9))


@pytest.mark.parametrize("pick", ["", "f2", "--", "d7-d2", "f2-z9"])
def test_a_slip_makes_no_move(pick):
    tried = try_move(EXAMPLE, Answer(pick, "12-3=9"))
    assert (tried.turn, tried.grade.verdict) == (None, "unreadable")


@pytest.mark.parametrize(
    ("text", "move", "announced", "silent"),
    [
        (MATE_IN_ONE, "c2-g7", "Well spotted", "must announce"),
        ("a0,a1/e2,m8/b", "a1-c9", "threatens no landing", None),
        ("f2,g3/d7/b", "f2-m4", None, None),
    ],
)
def test_announcements(text, move, announced, silent):
    for call, expected in ((True, announced), (False, silent)):
        said = on_announcement(Position.parse(text), Move.parse(move), call)
        assert expected in words(said) if expected else said is None


def test_the_warning_comes_exactly_when_a_move_loses_at_once_and_another_does_not():
    met = set()
    for position in [*positions(3, 20, fewest=2, most=3, where=in_play), LOST]:
        plain = Plain.of(position)
        loses = {move: not plain.wins(move, 1) and plain.after(move).can_win(1) for move in plain.moves()}
        for move, lost in loses.items():
            warned = warning(position, Move.parse(move)) is not None
            assert warned == (lost and not all(loses.values())), (position, move)
            met.add((lost, warned))
    assert len(met) == 3


@pytest.mark.parametrize(
    ("text", "move", "idea"),
    [
        ("f2,g3/d7/b", "f2-m4", "land now"),
        (MATE_IN_ONE, "c2-g7", "give mate"),
        ("a7,a8,d6/m1,m7,m9/r", "m7-m3", "in check"),
        ("a7,c0,c2/g3,h2,h9/r", "g3-c5", "Give check"),
        ("a0,a1/e2,m8/b", "a1-c9", "Your ring on a1"),
    ],
)
def test_hints_give_the_idea_the_pair_the_square_and_a_sum_that_works(text, move, idea):
    position = Position.parse(text)
    told = [words(hint) for hint in hints(position, Move.parse(move))]
    assert len(told) == HINT_STEPS and idea in told[0]
    assert [move[:2] in hint for hint in told[:3]] == [move[:2] in idea, True, True]
    assert [move[3:] in hint for hint in told[:3]] == [False, False, True]
    assert try_move(position, Answer(move, told[-1].removeprefix("One sum is "))).turn
