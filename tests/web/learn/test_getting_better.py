"""The ladder, the analysis board and the rush."""

import pytest

from tests.people import homework_of, pupil
from tests.solving import right_answer
from trainer.paths import PUZZLES
from trainer.store.learn import lessons

SAMPLE = (PUZZLES / "sample-game.txt").read_text("utf-8")


def win_at_once(child, db, **hint):
    db.run("UPDATE games SET start = 'f2,g3/d7/b' WHERE ending IS NULL")
    child.open(child.page.url)
    if hint:
        child.answer(**hint)
    return child.play("f2-m4")


def test_a_win_offers_the_next_opponent_and_only_an_unaided_one_is_rated(child, db):
    child.open("/play")
    assert "Tilly the Snail" in child.submit().text()
    win_at_once(child, db, action="hint", pick="f2-m4")
    assert "Crumb the Mouse" in child.submit(".onward form").text()
    game = child.page.url
    assert "Won: 1" in child.open("/progress").text() and "Game rating" not in child.page.text()
    child.open(game)
    win_at_once(child, db)
    assert "Game rating" in child.open("/progress").text()
    assert child.open("/play").form()[1]["level"] == ["hedgehog"]


def test_the_first_opponent_adds(child):
    child.start_game(level="snail", side="r")
    assert "+" in child.wait().text(".last-turn")


def test_analysis_moves_either_side_shows_wins_and_plays_on(child, db):
    url = child.import_game(SAMPLE).url.replace("review", "analysis/9")
    assert "Whatever is played, Blue wins in 1 move" in child.open(url).text(".offer")
    assert "Blue wins in 1 move" in child.open(f"{url}?pick=m3-m7").text(".offer") and child.page.has(".arrow.better")
    assert child.open(f"{url}?line=m3-m7&pick=a2-a3").has(".alert")
    child.submit("form[method=post]")
    assert "The computer wins" in child.wait().text("h1")
    assert "Won: 0" in child.open("/progress").text()


def test_analysis_never_opens_on_a_game_in_play_even_through_its_record(child):
    url = child.start_game(level=1)
    child.play("a7-h3")
    child.wait()
    assert child.open(f"{url}/analysis/0").status == 422
    copy = child.import_game(child.open(f"{url}/record.txt").html).url.removesuffix("/review")
    assert [child.open(f"{copy}/analysis/{ply}").status for ply in (0, 2)] == [200, 422]


def test_analysis_opens_on_homework_only_while_it_is_finished(app, teacher):
    group = teacher.new_class()
    given, child = teacher.give(group, "land", 1), pupil(app, teacher.codes(group)[0])
    child.open(homework_of(given))
    child.answer(action="hint")
    assert child.open("/progress/work/1/analysis").status == 422
    child.open(homework_of(given))
    assert child.open(child.solve().links('a[href$="/analysis"]')[0]).status == 200
    child.open("/replay/1")
    child.answer(action="show")
    teacher.post(f"{given}/work/1/reopen")
    assert [child.open(f"/progress/work/{work}/analysis").status for work in (1, 2)] == [422, 422]


@pytest.mark.parametrize("knows_all", [False, True])
def test_a_rush_scores_what_is_solved_in_time_and_keeps_a_late_answer(child, db, clock, knows_all):
    if knows_all:
        child.open("/path/1")
        child.solve()
        lessons.mark(db, 1, "knew-the-game", 0)
    url = child.post("/rush").url
    assert child.open(f"{url}/2").status == 404
    for _puzzle in range(8):
        child.open(url)
        child.solve()
    page = child.open(url)
    clock.now += 190
    assert "Solved: 8 A new personal best" in child.submit("#answer", page, **right_answer(page.html)).text()
    assert db.value("SELECT count(*) FROM works WHERE source = 'rush' AND outcome = 'solved'") == 9
    assert "Your best: 8" in child.open("/rush").text()


def test_she_plays_on_with_her_own_rings(child):
    url = child.import_game(SAMPLE).url.replace("review", "analysis/0")
    child.open(f"{url}?pick=a1-b3")
    assert "You are blue" in child.submit("form[method=post]:has([name=line])").text()
