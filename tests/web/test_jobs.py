"""Slow work as jobs. Here the runner is stepped by hand, so nothing depends on how fast the machine is."""

import pytest

from tests.pages import Page
from tests.people import OTHER_BOARD
from trainer.jobs import runner
from trainer.jobs.runner import Runner
from trainer.store.jobs import Lane
from trainer.web.site import site_of


@pytest.fixture
def group(teacher):
    return teacher.new_class()


@pytest.fixture
def by_hand(app, monkeypatch):
    def take_over(lane=Lane.TEACHERS):
        site_of(app).runners.close()
        monkeypatch.setattr(site_of(app).runners, "wake", lambda: None)
        monkeypatch.setattr("trainer.web.helpers.job_replies.PATIENCE_SECONDS", 0)
        return Runner(site_of(app).folder, lane, 0)

    return take_over


def run_all(one):
    while one.step():
        pass


def ask_for_set(teacher, group, **choices):
    url, fields = teacher.open(f"{group}/sets/new").form("form:has([name=count])")
    return Page(teacher.client.post(url, data=fields | choices, follow_redirects=True))


def test_a_long_job_shows_its_progress_and_then_moves_on(teacher, group, by_hand, monkeypatch):
    one, page = by_hand(), ask_for_set(teacher, group, count=5)
    assert "Waiting for its turn" in page.text() and page.has("noscript meta") and page.has("[data-live]")
    monkeypatch.setattr(runner, "_SECONDS_BETWEEN_REPORTS", -1)
    one.step()
    one.step()
    assert "40%" in teacher.reload(page.url).text()
    run_all(one)
    assert len(teacher.reload(page.url).soup.select(".items li")) == 5


def test_a_late_refusal_leads_back_to_the_form_as_it_was(teacher, group, by_hand):
    one, page = by_hand(), ask_for_set(teacher, group, kind="land", level=5, count=50, pairs="2 3")
    run_all(one)
    assert "add digit pairs" in teacher.reload(page.url).text(".alert")
    fields = teacher.open(teacher.page.links("main .primary")[0]).form("form:has([name=count])")[1]
    assert (fields["kind"], fields["count"], fields["pairs"]) == (["land"], ["50"], ["2 3"])


def test_a_short_job_does_not_wait_for_a_long_one(teacher, group, by_hand, db):
    one = by_hand()
    ask_for_set(teacher, group, count=50)
    ask_for_set(teacher, group, count=1, kind="point", level=1)
    while not db.value("SELECT count(*) FROM assignments"):
        one.step()
    assert db.column("SELECT kind FROM jobs WHERE NOT finished") == ["build-set"]
    assert db.value("SELECT count(*) FROM items") == 1


def test_a_job_whose_runner_died_takes_effect_once(teacher, group, by_hand, db):
    first = by_hand()
    ask_for_set(teacher, group, count=3)
    first.step()
    run_all(by_hand())
    assert (db.value("SELECT count(*) FROM assignments"), db.value("SELECT count(*) FROM items")) == (1, 3)


def test_a_job_has_a_limit(teacher, group, by_hand, monkeypatch):
    monkeypatch.setattr(runner, "LIMIT_SECONDS", -1)
    one, page = by_hand(), ask_for_set(teacher, group)
    run_all(one)
    assert "Ask for fewer puzzles" in teacher.reload(page.url).text(".alert")


def test_an_answer_key_is_made_once_however_often_it_is_reloaded(teacher, group, by_hand, db):
    given = teacher.give(group, "mate-1", 2, variants="yes")
    one = by_hand()
    (url,) = {teacher.reload(f"{given}/key").url for _reload in range(3)}
    run_all(one)
    assert len(teacher.reload(url).soup.select(".sheet .board")) == 6
    assert db.value("SELECT count(*) FROM jobs WHERE kind = 'paper'") == 1


def test_a_slow_proof_comes_back_to_the_editor(teacher, group, by_hand):
    url, fields = teacher.post(f"{group}/sets/new", editor="yes").form("#answer")
    one = by_hand()
    page = Page(teacher.client.post(url, data=fields | {"blue": "f2 g3", "red": "d7"}, follow_redirects=True))
    run_all(one)
    assert "legal squares are b9" in teacher.reload(page.url).text()


def test_looking_at_a_game_never_moves_it_on(child, by_hand, db):
    one = by_hand(Lane.PUPILS)
    url = child.start_game(level=1, side="r")
    before = list(db.conn.iterdump())
    assert all("thinking" in child.open(url).text("h1") for _look in range(3)) and list(db.conn.iterdump()) == before
    run_all(one)
    assert db.value("SELECT count(*) FROM turns") == 1


@pytest.mark.parametrize(("button", "told"), [("resign", "resigned"), ("take-back", "Taken back: a7-h3, m")])
def test_a_click_that_crosses_the_computers_move_still_counts(child, by_hand, button, told):
    one = by_hand(Lane.PUPILS)
    child.start_game(level=1, guidance="none")
    thinking = child.play("a7-h3")
    run_all(one)
    assert told in child.submit("#tools", thinking, action=button).text()


def test_a_teacher_finds_mates_for_her_board_with_a_button(teacher):
    teacher.open("/teach/boards")
    assert "Mates in 2: 0." in teacher.submit(name="Ours", text=OTHER_BOARD).text()
    assert "Mates in 2: 2." in teacher.submit('form[action$="/mine"]').text()
    assert "Mates in 2: 4." in teacher.submit('form[action$="/mine"]').text()
