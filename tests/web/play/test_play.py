import json
from random import Random

import pytest

from tests.people import upload
from tests.solving import position_on, stated
from trainer import Position
from trainer.engine.computer import choose_move
from trainer.games import coach
from trainer.games.coach import HINT_STEPS
from trainer.paths import PUZZLES
from trainer.queries.learn.examples import sample_game
from trainer.store.play import games
from trainer.web.helpers import job_replies
from trainer.web.site import site_of

SAMPLE = (PUZZLES / "sample-game.txt").read_text("utf-8")


def plies(db):
    return db.column("SELECT move FROM turns WHERE NOT taken_back ORDER BY ply")


def from_position(child, db, text, guidance="hints"):
    url = child.start_game(guidance=guidance)
    db.run("UPDATE games SET start = ?", [text])
    return child.open(url)


@pytest.mark.parametrize("side", ["b", "r"])
def test_a_whole_game_against_the_computer(child, db, side):
    child.start_game(level=1, side=side, guidance="none")
    rng = Random(0)
    while not child.wait().has(".onward"):
        position = games.find(db, child.page.url.split("/")[-1]).game.position
        move = choose_move(position, 3, rng)
        child.answer(**stated(position, move) if move.ring else {"action": "pass"})
    assert "wins" in child.page.text(".game-result")
    assert db.value("SELECT count(*) FROM attempts WHERE verdict = 'correct'") >= len(plies(db)) // 2 > 0
    rematch = child.submit(".onward form")
    assert ("You are red" if side == "b" else "You are blue") in rematch.text()


def test_the_computer_shows_its_partner_and_sum_even_after_a_restart(app, child, db):
    child.start_game(level=2)
    assert "thinking" in child.play("a7-h3").text("h1")
    site_of(app).runners.close()
    assert "Red plays" in child.wait().text(".last-turn") and "with partner" in child.page.text(".last-turn")
    assert len(plies(db)) == 2


def test_a_double_click_or_a_stale_tab_makes_no_second_move_or_game(child, db):
    lobby = child.open("/play")
    assert child.submit(page=lobby, level=0).url == child.submit(page=lobby, level=0).url
    stale = child.page
    child.play("a7-h3")
    assert not child.submit("#answer", stale, pick="a7-h3", sum="21:7=3").has("main .alert")
    for fields in ({"pick": "m4-e4", "sum": "4*1=4"}, {"action": "resign"}):
        assert "out of date" in child.submit("#answer", stale, **fields).text(".alert")
    assert (plies(db), db.value("SELECT ending FROM games")) == (["a7-h3"], None)


def test_an_illegal_try_is_explained_and_costs_nothing(child, db):
    url = from_position(child, db, "f2,g3/d7,m2/b").url
    assert "d7 blocks" in child.open(f"{url}/aim?version=1&pick=f2-c1").text(".feedback")
    assert "partner g3" in child.open(f"{url}/aim?version=1&pick=f2-b9").text(".feedback")
    assert len(child.page.soup.select(".arrow")) == 2
    child.open(url)
    assert child.answer(pick="f2-c1", sum="3-2=1").has(".mark.blocker")
    assert (plies(db), db.column("SELECT cost FROM attempts"), db.column("SELECT fact FROM mastery")) == (
        [],
        ["free"],
        [],
    )


def test_only_the_learners_own_sums_count(child, db):
    child.start_game()
    assert child.answer(pick="a7-h3", sum="21:7=4").has(".coached")
    child.play("a7-h3")
    child.play("m4-e4")
    assert db.column("SELECT sum FROM attempts") == ["21:7=4", "21:7=3"]
    assert db.column("SELECT fact FROM mastery") == ["173"]


@pytest.mark.parametrize(
    ("guidance", "move", "fields", "said"),
    [
        ("none", "m4-e4", {}, "you must announce it"),
        ("none", "m4-e4", {"check": "yes"}, "Well spotted"),
        ("hints", "m4-e4", {"sum": "4*1=4 +"}, "Well spotted"),
        ("none", "m4-h2", {"check": "yes"}, "threatens no landing"),
        ("squares", "m4-e4", {}, "Check!"),
    ],
)
def test_announcing_check(child, guidance, move, fields, said):
    child.start_game(guidance=guidance)
    child.play("a7-h3")
    page = child.play(move, **fields)
    assert said in page.text(".feedback")
    assert page.has(".arrow.threat") == (move == "m4-e4")


def test_degrees_of_guidance(child):
    shown = {}
    for guidance in ("squares", "hints", "none"):
        child.start_game(guidance=guidance)
        shown[guidance] = child.page.has("[data-targets]"), child.page.has("[value=hint]")
    assert shown == {"squares": (True, True), "hints": (False, True), "none": (False, False)}
    child.start_game(guidance="squares")
    assert sum(map(len, json.loads(child.page.soup.select_one("[data-targets]")["data-targets"]).values())) == 116


def test_hints_lead_to_a_move(child, db):
    from_position(child, db, "f2,g3/m2,m9/b")
    told = []
    for _hint in range(HINT_STEPS):
        child.answer(action="hint")
        told.append(child.wait().soup.select(".feedback.hint")[-1].get_text(" ", strip=True))
    assert "land" in told[0] and "pair" in told[1] and "m4" in told[2] and "= 4" in told[4]


@pytest.mark.parametrize(("choice", "moves"), [("take-back", 0), ("insist", 1)])
def test_the_coach_warns_before_a_move_that_loses_at_once(child, db, choice, moves):
    position = next(
        position
        for position in sample_game()[0].positions
        if any(coach.warning(position, m) for m in position.legal_moves())
    )
    from_position(child, db, str(position))
    blunder = next(move for move in position.legal_moves() if coach.warning(position, move))
    assert "loses at once" in child.play(str(blunder)).text(".feedback")
    assert plies(db) == []
    child.answer(action=choice)
    assert len(plies(db)) == moves


def test_a_side_with_no_move_passes_and_repetition_draws(child, db):
    assert "must pass" in from_position(child, db, "c1/h1/b").text(".feedback")
    for _turn in range(4):
        child.answer(action="pass")
    assert "A draw" in child.page.text(".game-result")


def test_take_back_flip_and_resign(child, db):
    child.start_game(level=1, guidance="none")
    child.play("a7-h3")
    child.wait()
    assert position_on(child.submit("#tools", action="take-back").html) == Position.start()
    assert child.submit("#tools", action="flip").soup.select_one("[data-square]")["data-square"] == "a2"
    assert "resigned" in child.submit("#tools", action="resign").text(".game-result")
    assert "you lost" in child.open("/play").text()
    assert db.value("SELECT count(*) FROM turns") == 2


def test_review_marks_a_moment_and_one_click_makes_it_a_puzzle(child, db):
    url = child.import_game(SAMPLE).url
    page = child.page
    assert "This let Blue win in 2 moves" in page.text() and page.has(".arrow.better")
    puzzle = child.submit(".offer form")
    assert child.submit(".offer form", page).url == puzzle.url
    assert child.open("/practice").links(".offer a") == [puzzle.url]
    assert "mate in 2" in child.open(puzzle.url).text("h1")
    child.solve()
    assert child.open(url.replace("review", "record.txt")).html.splitlines()[1:] == SAMPLE.splitlines()[1:]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1251"])
def test_a_record_is_read_from_a_file(child, db, encoding):
    child.open("/play/import")
    child.submit(file=upload(f"Партия\r\n{SAMPLE}".encode(encoding)))
    assert len(plies(db)) == 11


def test_a_bad_record_is_refused_and_stays_in_the_form(child, db):
    child.open("/play/import")
    page = child.submit(text=SAMPLE.replace("9+3=12", "9+3=22"))
    assert page.status == 422 and "Move 3, Blue" in page.text(".alert") and "9+3=22" in page.text("textarea")
    assert db.value("SELECT count(*) FROM learners") == 0


def test_a_rematch_that_is_over_and_an_import_that_went_on_are_not_opened_again(child):
    first = child.start_game()
    ended = child.submit("#tools", action="resign")
    rematch = child.submit(".onward form", ended).url
    child.submit("#tools", action="resign")
    child.open(first)
    assert child.submit(".onward form").url != rematch and child.page.has("#answer")

    record = "1. a7 - h3 (21:7=3)"
    child.open(child.import_game(record).url.removesuffix("/review"))
    child.play("m1-b2")
    assert "m1 - b2" not in child.import_game(record).text()


def test_a_slow_puzzle_is_waited_for_on_the_review(child, monkeypatch):
    review = child.import_game(SAMPLE).url
    monkeypatch.setattr(job_replies, "PATIENCE_SECONDS", -1)
    page = child.post(review, moment="7/allowed-loss")
    assert page.url.startswith(review) and "Making your puzzle" in page.text()
    assert "mate in 2" in child.wait().text("h1") and review in child.solve().links(".onward a")


def test_one_screen_says_whose_sums_count_and_who_resigns(child):
    child.start_game(side="r")
    assert "Red's sums count for Merry Badger" in child.page.text(".remarks") and "Resign for Blue" in child.page.text()


def test_a_record_that_contradicts_itself_opens_with_a_word(child):
    child.open("/play/import")
    assert "marked as check" in child.submit(text="1. a1 - b3 (1+2=3) шах").text(".news")
