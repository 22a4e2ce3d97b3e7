"""The class against the computer, and the tournament."""

import time

import pytest

from tests.people import pupil
from trainer.actions.timekeeping import keep_time
from trainer.store.play import game_lists
from trainer.web.site import site_of


@pytest.fixture
def five(app, teacher):
    site_of(app).timekeeper.wake = lambda: None
    group = teacher.new_class(names="Anna\nBoris\nVera\nGleb\nDina")
    return f"{group}/live", [pupil(app, code) for code in teacher.codes(group)]


def vote(child, move):
    child.open("/live")
    return child.play(move)


def test_votes_count_once_their_sum_is_right_and_the_teacher_breaks_a_tie(teacher, five, db):
    url, (anna, boris, vera, *_others) = five
    teacher.open(url)
    teacher.submit("form:has([name=opponent])")
    assert teacher.submit("form:has([name=at])", action="next").has("#next[disabled]")
    vote(anna, "a7-h3")
    vote(boris, "a1-b3")
    vera.open("/live")
    assert vera.answer(pick="a7-h3", sum="21:7=4").has("#answer")
    assert teacher.open(url).text(".wall") == "a7-h3 1 a1-b3 1" and len(teacher.page.soup.select(".arrow")) == 2
    assert "most votes" in teacher.submit("form:has([name=at])", action="next").text(".alert")
    teacher.submit("form:has([name=at])", action="next a1-b3")
    while "thinking" in teacher.open(url).text("h1"):
        time.sleep(0.05)
    assert db.column("SELECT move FROM class_turns")[0] == "a1-b3"
    assert "Red plays" in anna.open("/live").text(".bubble") and anna.page.has("#answer")
    assert db.value("SELECT sum(rated) FROM learners") == 0 < db.value("SELECT count(*) FROM mastery")


def test_the_class_can_win(teacher, five, db):
    url, (anna, *_others) = five
    teacher.post(url, opponent="snail")
    db.run("UPDATE activities SET start = 'f2,g3/d7/b'")
    teacher.post(url, action="next")
    vote(anna, "f2-m4")
    assert "The class wins" in teacher.post(url, action="next").text("h1") == anna.open("/live").text("h1")


def pass_time(db, clock, children, seconds):
    for _second in range(0, seconds, 5):
        clock.now += 5
        for child in children:
            child.open("/calls")
        keep_time(db, clock.now)


def test_a_tournament_pairs_everyone_and_again_without_repeats(teacher, five, db, clock):
    url, children = five
    db.run("UPDATE classes SET play = 'off'")
    teacher.open(url)
    assert len(teacher.submit("form:has([name=minutes])", position="f2,g3/d7/b").soup.select(".board")) == 3
    for _round in range(2):
        for child in children:
            if child.open("/live").has("#answer"):
                child.play("f2-m4")
        pass_time(db, clock, children, 40)
    pairs = [(game.learner_id, game.opponent_id) for game in game_lists.of_tournament(db, 1)]
    assert len(pairs) == 15 and len(set(pairs[:10])) == 10
    leaders = teacher.open(url).soup.select(".leaders b")
    assert 0 < len(leaders) < 5 and teacher.open(teacher.page.links(".boards-in-play a")[0]).has(".projector")

    pass_time(db, clock, [], 20 * 60)
    assert "Well played" in teacher.open("/teach/live/1").text() and "Well played" in children[0].open("/live").text()
    before = teacher.open("/teach/live/1/pupils").text(".rows b")
    for child in children:
        if child.open(child.open("/play").links(".game-list a")[0]).has("#answer"):
            child.play("f2-m4")
    assert teacher.open("/teach/live/1/pupils").text(".rows b") == before


def test_the_teacher_pairs_chosen_pupils(teacher, five, db, clock):
    url, children = five
    teacher.post(url, minutes=10, by_hand="yes")
    pass_time(db, clock, children, 40)
    teacher.open("/teach/live/1/pupils")
    page = teacher.page
    teacher.submit('form[action$="/pair"]', blue=2, red=4)
    assert "Boris is still playing" in teacher.submit('form[action$="/pair"]', page, blue=2, red=3).text(".alert")
    assert "Gleb" in children[1].open("/live").text(".remarks") and "Finding" in children[0].open("/live").text()
