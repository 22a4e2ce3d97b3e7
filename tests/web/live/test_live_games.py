"""The class against the computer, and the tournament."""

import time
from dataclasses import replace

import pytest

from tests.people import pupil
from trainer.actions.live.tournament import pair_free_players
from trainer.actions.timekeeping import keep_time
from trainer.store.live import activities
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


@pytest.fixture
def two_paired(teacher, five, db):
    """Anna has blue against Boris, and the others have no game."""
    url, (anna, boris, *_others) = five
    teacher.post(url, minutes=10, by_hand="yes")
    teacher.post("/teach/live/1/pair", blue=1, red=2)
    return anna, boris


def points(teacher):
    return teacher.open("/teach/live/1/pupils").text(".rows b").split()[:2]


@pytest.mark.parametrize("ending", ["draw", "resign"])
def test_a_game_that_was_not_played_earns_no_points_and_no_rating(teacher, two_paired, ending):
    for child in two_paired:
        game = child.open("/live").url
        if ending == "draw":
            child.post(game, to_friend="draw")
    if ending == "resign":
        child.submit("#tools", action="resign")
    assert "Too short a game for points" in child.open(game).text(".remarks")
    assert points(teacher) == ["0", "0"]
    progress = two_paired[0].open("/progress").text()
    assert "Game rating" not in progress
    assert "Won: 0" in progress


def test_a_clock_starts_with_its_players_first_move(two_paired, db, clock):
    anna, boris = two_paired
    for child, move in ((anna, "a7-h3"), (boris, "m1-b2")):
        pass_time(db, clock, two_paired, 60)
        assert child.open("/live").text("[role=timer]") == "5:00 5:00"
        child.play(move)
    pass_time(db, clock, two_paired, 60)
    assert anna.open("/live").text("[role=timer]") == "5:00 4:00"


@pytest.mark.parametrize(("is_on_the_site", "seconds"), [(False, 65), (True, 95)])
def test_a_pupil_who_does_not_come_loses_by_a_quick_unrated_walkover(
    teacher, five, two_paired, db, clock, is_on_the_site, seconds
):
    anna, boris = two_paired
    game = boris.open("/live").url
    here = [boris, anna][: 1 + is_on_the_site]
    db.run("UPDATE activities SET pairs_by_itself = 1")
    pass_time(db, clock, here, seconds)
    assert "Blue was away" in boris.open(game).text(".game-result")
    assert "Won: 0" in boris.open("/progress").text()
    pass_time(db, clock, here, 40)
    assert "Your next game is ready" in boris.open(game).text(".remarks")
    assert game_lists.open_in_tournament(db, 1, learner_id=1) is None
    assert "Anna Not here" in teacher.open("/teach/live/1/pupils").text()
    anna.open("/live")
    pass_time(db, clock, two_paired, 40)
    assert game_lists.open_in_tournament(db, 1, learner_id=1)


def test_the_teacher_ends_a_game_and_pairs_its_players_afresh(teacher, two_paired):
    game = two_paired[1].open("/live").url
    teacher.open("/teach/live/1/pupils")
    teacher.submit('form[action$="/stop"]')
    assert "Nobody won" in two_paired[1].open(game).text(".game-result")
    teacher.post("/teach/live/1/pair", blue=2, red=3)
    assert "Vera" in two_paired[1].open("/live").text(".remarks")


def test_no_game_begins_after_the_end(teacher, five, db, clock):
    url, children = five
    teacher.post(url, minutes=10, by_hand="yes")
    for child in children:
        child.open("/live")
    as_the_timekeeper_read_it = replace(activities.find(db, 1), pairs_by_itself=True)
    teacher.post(url, action="end")
    pair_free_players(db, as_the_timekeeper_read_it, clock.now)
    assert game_lists.of_tournament(db, 1) == []


def test_a_tie_is_shown_as_one(teacher, five, db):
    url, (anna, boris, *_others) = five
    db.run("DELETE FROM presence")
    teacher.post(url, minutes=10, by_hand="yes", position="f2,g3/d7/b")
    for winner, blue_id, red_id in ((anna, 1, 2), (boris, 2, 1)):
        teacher.post("/teach/live/1/pair", blue=blue_id, red=red_id)
        winner.open("/live")
        winner.play("f2-m4")
    assert "A tie: everyone has 2 points" in teacher.post(url, action="end").text(".leaders")


def test_a_tournament_keeps_its_length_when_the_servers_clock_is_set_back(teacher, five, db, clock):
    teacher.post(five[0], minutes=10, by_hand="yes")
    pass_time(db, clock, [], 60)
    clock.now -= 86400
    keep_time(db, clock.now)
    assert teacher.open(five[0]).text(".timer") == "9:00"
