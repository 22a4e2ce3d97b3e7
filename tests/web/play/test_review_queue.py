"""What one visitor's reviews can cost the others. The tests take the runner's steps themselves."""

from pathlib import Path

import pytest

from tests.people import Person
from tests.web.play.test_play import SAMPLE
from trainer.actions.queueing import MOST_JOBS_A_LEARNER
from trainer.jobs.games import UNWANTED_SECONDS
from trainer.jobs.runner import Runner
from trainer.store.jobs import Lane
from trainer.web.helpers import job_replies
from trainer.web.site import site_of

LONG_GAME = (Path(__file__).parents[2] / "data" / "heavy" / "long-game.txt").read_text(encoding="utf-8")


@pytest.fixture
def runner(app, monkeypatch):
    site = site_of(app)
    monkeypatch.setattr(site.runners, "wake", lambda: None)
    monkeypatch.setattr(Person, "wait", lambda person: person.page)
    return Runner(site.folder, Lane.PUPILS, 0)


def unfinished(db):
    return db.value("SELECT count(*) FROM jobs WHERE NOT finished")


def let_time_pass(db):
    db.run("UPDATE jobs SET wanted_at = wanted_at - ?", [UNWANTED_SECONDS + 1])


def test_a_child_has_one_review_at_a_time_and_another_child_has_her_own(app, child, db, runner):
    for lines in (1000, 999, 998):
        child.import_game("\n".join(LONG_GAME.splitlines()[:lines]))
    assert unfinished(db) == 1
    Person(app).import_game(SAMPLE)
    assert unfinished(db) == 2


def test_a_review_stops_when_she_leaves_and_goes_on_when_she_is_back(child, db, runner):
    review = child.import_game(LONG_GAME).url
    for _ply in range(3):
        runner.step()
    let_time_pass(db)
    runner.step()
    assert unfinished(db) == 0
    child.open(review)
    runner.step()
    assert db.value("SELECT reviewed FROM games") == 4


def test_a_page_that_waits_keeps_its_review_going(child, db, runner):
    review = child.import_game(LONG_GAME).url
    let_time_pass(db)
    assert child.open(review).has("[data-live][data-again-in]")
    runner.step()
    assert unfinished(db) == 1


def test_her_second_review_begins_once_the_first_is_left(child, db, runner):
    child.import_game(LONG_GAME)
    second = child.import_game(SAMPLE).url
    let_time_pass(db)
    child.open(second)
    runner.step()
    child.open(second)
    runner.step()
    assert db.column("SELECT reviewed FROM games ORDER BY id") == [0, 1]


def test_she_can_ask_for_only_a_few_puzzles_at_once(child, runner, monkeypatch):
    review = child.import_game(SAMPLE).url
    monkeypatch.setattr(job_replies, "PATIENCE_SECONDS", -1)
    for _puzzle in range(MOST_JOBS_A_LEARNER):
        child.post(review, moment="7/allowed-loss")
    assert "The computer is busy" in child.post(review, moment="7/allowed-loss").text()
