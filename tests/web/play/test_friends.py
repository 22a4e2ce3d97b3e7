"""Games between two devices."""

import pytest

from tests.people import Person, pupil
from tests.solving import position_on
from trainer.actions.timekeeping import keep_time
from trainer.engine.position import Position
from trainer.engine.table import ALL_SIGNS
from trainer.games import coach
from trainer.queries.learn.examples import sample_game
from trainer.web.site import site_of


def invite(person, level="friend", **choices):
    person.open("/play")
    return person.submit(level=level, signs=ALL_SIGNS, **choices).url


def accept(person, url, **choices):
    person.open(url)
    return person.submit("form:has([name=accept])", **choices)


def say(person, url, button):
    person.open(url)
    return person.submit(f'form:has([value="{button}"])', to_friend=button)


def move(person, url, text, **fields):
    person.open(url)
    return person.play(text, **fields)


def pass_time(db, clock, seconds):
    for _second in range(0, seconds, 5):
        clock.now += 5
        keep_time(db, clock.now)


@pytest.fixture
def pair(app, child):
    """Blue, red, and the address that both use."""
    red, url = Person(app), invite(child, clock="gentle", guidance="none")
    accept(red, url, guidance="squares")
    return child, red, url


@pytest.fixture
def classmates(app, teacher):
    group = teacher.new_class()
    return group, *(pupil(app, code) for code in teacher.codes(group))


def test_two_guests_play_to_the_end_each_with_their_own_guidance_and_progress(app, pair, db):
    blue, red, url = pair
    assert Person(app).open(url).status == 404 and not red.open(url).has("#answer")
    blue.open(url)
    assert not blue.page.has("[data-targets]") and blue.answer(pick="a7-h3", sum="21:7=4").has(".feedback.wrong")
    assert "21 ÷" not in red.open(url).text() and not red.page.has("#answer")
    for ply, turn in enumerate(sample_game()[0].turns):
        player = (blue, red)[ply % 2]
        assert player.open(url).has("[data-targets]") == (player is red)
        if move(player, url, str(turn.move)).has("[value=insist]"):
            player.answer(action="insist")
    assert "You win" in blue.open(url).text("h1") and "wins this time" in red.open(url).text("h1")
    assert db.column("SELECT count(*) FROM attempts GROUP BY learner_id") == [7, 5]
    assert "Won: 1. Drawn: 0. Lost: 0. Game rating 660" in blue.open("/progress").text()
    assert "Lost: 1. Game rating 540" in red.open("/play").text()


def test_a_move_out_of_turn_or_twice_is_not_played(pair, db):
    blue, _red, url = pair
    page = blue.open(url)
    for _twice in range(2):
        blue.submit("#answer", page, pick="a7-h3", sum="21:7=3")
    version = blue.page.form("#tools")[1]["version"]
    assert "out of date" in blue.post(url, version=version, pick="m4-e4", sum="4*1=4").text(".alert")
    assert db.column("SELECT move FROM turns") == ["a7-h3", "a7-h3"]


def test_nothing_typed_reaches_a_stranger(pair):
    blue, red, url = pair
    blue.post("/me", name="Call me")
    move(blue, url, "a1-b3", sum="5551231+2=5551233")
    assert "5551231" in blue.page.text()
    for page in (red.open(url), red.open("/play"), red.open(f"{url}/record.txt")):
        assert "5551231" not in page.html and "Call me" not in page.html
    blue.post(url, to_friend="Call me", nonce="1")
    say(blue, url, "hello")
    assert red.open(url).text(".phrase") == "Hello!"


def test_a_phrase_does_not_spoil_a_move_being_typed(pair):
    blue, red, url = pair
    page = blue.open(url)
    say(red, url, "hello")
    assert not blue.submit("#answer", page, pick="a7-h3", sum="21:7=3").has("main .alert")
    assert red.open(url).has("#answer")


def test_a_take_back_needs_agreement_and_unrates_the_game(pair):
    blue, red, url = pair
    move(blue, url, "a7-h3")
    assert blue.submit("#tools", action="take-back").has(".alert")
    say(blue, url, "take-back")
    say(red, url, "decline")
    assert "after the next move" in say(blue, url, "take-back").text(".alert")
    move(red, url, "m1-b2")
    say(blue, url, "take-back")
    say(red, url, "accept-take-back")
    assert {str(position_on(player.open(url).html)) for player in (blue, red)} == {str(Position.start())}
    assert "answer is no" not in move(blue, url, "a7-h3").text()
    blue.submit("#tools", action="resign")
    assert "Won: 1" in red.open("/progress").text() and "Game rating" not in red.page.text()


def test_a_draw_and_then_rematches(pair):
    blue, red, url = pair
    say(blue, url, "draw")
    assert "by agreement" in say(red, url, "accept-draw").text(".game-result")
    games = []
    for _twice in range(2):
        blue.open(url)
        games.append(blue.submit(".onward form").url)
        assert "Accept the rematch" in red.open(url).text(".onward")
        assert "You are blue" in red.submit(".onward form").text()
        red.submit("#tools", action="resign")
    assert games[0] != games[1]


def test_the_clock_runs_but_not_while_the_server_is_down(app, pair, db, clock):
    blue, red, url = pair
    site_of(app).timekeeper.wake = lambda: None
    site_of(app).timekeeper.close()
    pass_time(db, clock, 60)
    clock.now += 86400
    assert move(blue, url, "a7-h3").text("[role=timer]") == "10:00 9:10"
    pass_time(db, clock, 595)
    assert not blue.open(url).has("[value=claim]") and not blue.post(url, to_friend="claim").has(".game-result")
    pass_time(db, clock, 5)
    assert say(blue, url, "more-time").text("[role=timer]") == "2:00 9:10"
    pass_time(db, clock, 120)
    say(blue, url, "claim")
    assert "Blue wins on time" in red.open(url).text(".game-result")


def test_at_no_time_left_she_is_told_and_cannot_move_until_given_more(pair, db, clock):
    blue, red, url = pair
    pass_time(db, clock, 600)
    assert "Your time is up" in blue.open(url).text()
    move(blue, url, "a7-h3")
    assert red.open(url).has("[value=claim]")
    say(red, url, "more-time")
    move(blue, url, "a7-h3")
    assert red.open(url).has("#answer")


def test_agreeing_to_a_take_back_costs_no_time_and_earns_none(pair, db, clock):
    blue, red, url = pair
    move(blue, url, "a7-h3")
    pass_time(db, clock, 60)
    say(blue, url, "take-back")
    assert say(red, url, "accept-take-back").text("[role=timer]") == "10:00 10:00"


@pytest.mark.parametrize("hinted_side_loses", [True, False])
def test_a_hint_leaves_the_others_win_rated_and_not_her_loss(pair, hinted_side_loses):
    blue, red, url = pair
    move(blue, url, "a7-h3")
    red.open(url)
    red.answer(action="hint")
    loser = red if hinted_side_loses else blue
    loser.open(url)
    loser.submit("#tools", action="resign")
    assert ("Game rating" in blue.open("/progress").text()) == hinted_side_loses
    assert "Game rating" not in red.open("/progress").text()


def test_heeding_a_private_warning_leaves_the_others_win_rated(pair):
    blue, red, url = pair
    game = sample_game()[0]
    ply, blunder = next(
        (ply, move)
        for ply, position in enumerate(game.positions)
        for move in position.legal_moves()
        if coach.warning(position, move)
    )
    players = (blue, red)
    for played, turn in enumerate(game.turns[:ply]):
        move(players[played % 2], url, str(turn.move))
    warned = players[ply % 2]
    other = players[1 - ply % 2]
    assert "loses at once" in move(warned, url, str(blunder)).text(".feedback")
    warned.answer(action="take-back")
    warned.submit("#tools", action="resign")
    assert "Game rating" in other.open("/progress").text()
    assert "Game rating" not in warned.open("/progress").text()


def test_clocks_go_on_when_the_servers_clock_is_set_back(app, pair, db, clock):
    blue, _red, url = pair
    site_of(app).timekeeper.wake = lambda: None
    site_of(app).timekeeper.close()
    pass_time(db, clock, 60)
    clock.now -= 86400
    keep_time(db, clock.now)
    pass_time(db, clock, 30)
    assert blue.open(url).text("[role=timer]") == "10:00 8:30"


def test_a_game_without_a_clock_waits_for_days_or_can_be_left(app, child, clock):
    red, url = Person(app), invite(child)
    accept(red, url)
    assert not move(child, url, "a7-h3").has("[value=leave]")
    clock.now += 3 * 86400
    assert child.open(url).has("[value=leave]")
    move(red, url, "m1-b2")
    move(child, url, "a1-b3")
    clock.now += 200
    assert "Nobody won" in say(child, url, "leave").text(".game-result")
    assert "Won: 0. Drawn: 0. Lost: 0." in red.open("/progress").text()


def test_a_code_leads_to_the_invitation_until_it_expires(app, child, clock):
    url, friend = invite(child), Person(app)
    code = child.page.text(".code")
    assert friend.post("/play/code", code=code.lower()).url == url
    page = friend.page
    clock.now += 86400
    assert "has ended" in friend.submit("form:has([name=accept])", page).text(".alert")
    statuses = [friend.post("/play/code", code=code).status for _guess in range(11)]
    assert statuses == [422] * 10 + [429]


def test_a_challenge_finds_a_classmate_anywhere_and_can_be_refused(classmates, clock):
    _group, anna, boris, vera = classmates
    clock.now += 100
    boris.open("/calls")
    assert anna.open("/play").text(".opponent:has([value^=friend-]) b") == "Boris Petrov"
    assert "not here" in anna.submit(level="friend-3").text(".alert")
    url = invite(anna, "friend-2")
    assert vera.open(url).status == 404
    assert "Anna Ivanova wants to play" in boris.open("/daily").text("#calls")
    boris.submit("#calls form")
    assert "cannot play" in anna.open(url).text("h1") and not boris.open("/daily").text("#calls")
    invite(anna, "friend-2")
    assert "not now" in anna.page.text(".alert")


def test_invitations_are_rate_limited(child):
    assert [invite(child) == "/play" for _invitation in range(7)] == [False] * 6 + [True]


def test_the_teacher_decides_who_plays_and_can_look(app, teacher, classmates, child):
    group, anna, boris, _vera = classmates
    own, strangers = invite(anna), invite(child)
    for person, url in ((child, own), (anna, strangers)):
        assert "only with their classmates" in person.open(url).text(".alert")
        assert person.post(url, accept="yes").status == 422
    accept(boris, own)
    teacher.open(f"{group}/settings")
    teacher.submit(play="anyone")
    accept(anna, strangers)
    assert "Anna" not in child.open(strangers).html
    move(anna, own, "a7-h3")
    looks = teacher.open(teacher.pupils(group)[1]).links(".game-list a")
    assert "Anna Ivanova" in teacher.open(looks[0]).text() and "a7-h3" in teacher.page.text()
    teacher.open(f"{group}/settings")
    teacher.submit(play="off")
    assert "turned" in move(boris, own, "m1-b2").text(".alert") and invite(anna) == "/play"


@pytest.mark.parametrize("leaver", [0, 1])
def test_erasing_a_player_leaves_the_others_game_whole(teacher, classmates, db, leaver):
    group, *players = classmates
    url = invite(players[0])
    accept(players[1], url)
    move(players[0], url, "a7-h3")
    move(players[1], url, "m1-b2")
    teacher.post(f"{teacher.pupils(group)[leaver]}/erase", sure="yes")
    page = players[1 - leaver].open(url)
    assert ("Anna", "Boris")[leaver] not in page.html and "a7 - h3" in page.text() and "m1 - b2" in page.text()
    assert say(players[1 - leaver], url, "leave").has(".game-result")
    assert db.tuples("PRAGMA foreign_key_check") == []


def test_turning_play_off_stops_the_clock(app, teacher, classmates, db, clock):
    group, anna, boris, _vera = classmates
    site_of(app).timekeeper.wake = lambda: None
    url = invite(anna, clock="gentle")
    accept(boris, url)
    for rule in ("off", "classmates"):
        pass_time(db, clock, 30)
        teacher.open(f"{group}/settings")
        teacher.submit(play=rule)
        assert anna.open(url).text("[role=timer]") == "10:00 9:30"
        assert ("turned" in boris.open(url).text()) == (rule == "off")


def test_a_used_invitation_says_so(app, pair):
    _blue, _red, url = pair
    latecomer = Person(app)
    assert "has been used" in latecomer.open(url).text("main")
    assert "has been used" in latecomer.post(url, accept="yes").text("main")
