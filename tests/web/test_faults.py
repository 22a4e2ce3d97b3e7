"""With a full disk or a locked database, the pupil is told, and can send the answer again."""

import sqlite3
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from trainer.store import connection
from trainer.web.site import site_of


@contextmanager
def full_disk(app):
    """SQLite's own page limit gives the very error that a full disk does."""
    db = site_of(app).folder.db
    db.execute(f"PRAGMA max_page_count = {db.value('PRAGMA page_count')}")
    needs_room = "INSERT INTO settings VALUES ('x', zeroblob(99999))"
    db.execute(f"CREATE TEMP TRIGGER grow BEFORE INSERT ON main.attempts BEGIN {needs_room}; END")
    yield
    db.execute("DROP TRIGGER grow")
    db.execute("PRAGMA max_page_count = 1000000")


@contextmanager
def locked(app):
    site_of(app).folder.db.execute("PRAGMA busy_timeout = 20")
    with closing(sqlite3.connect(site_of(app).folder.database, timeout=connection.WAIT_SECONDS)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@pytest.mark.parametrize("fault", [full_disk, locked])
def test_an_unsaved_answer_is_told_and_can_be_sent_again(app, child, db, fault):
    page = child.open("/practice?fact=239")
    with fault(app):
        swapped = child.submit("#answer", page, htmx=True, sum="12-3=9")
        whole = child.submit("#answer", page, sum="12-3=9")
    assert (swapped.status, whole.status) == (503, 503)
    assert "not saved" in swapped.html and "not saved" in whole.text() and "12-3=9" in whole.text()
    assert db.value("SELECT count(*) FROM learners") == db.value("SELECT count(*) FROM works") == 0
    assert child.submit().has(".feedback.right")
    assert db.column("SELECT sum FROM attempts") == ["12-3=9"]


@pytest.mark.parametrize("fault", [full_disk, locked])
def test_an_unsaved_move_is_not_half_made(app, child, db, fault):
    child.start_game()
    with fault(app):
        assert child.play("a7-h3").status == 503
    assert db.value("SELECT count(*) FROM turns") == 0
    assert "a7 - h3" in child.submit().text(".moves")


def test_todays_puzzles_can_be_seen_while_nothing_can_be_written(app, child):
    with locked(app):
        assert child.open("/daily").has("#answer")


def test_a_failed_login_page_does_not_hold_the_password(child):
    page = child.send("/teach/login", {"username": "maths", "password": "my own secret"})
    assert page.status == 400 and "my own secret" not in page.html


def test_a_form_from_another_site_is_not_offered_again_and_leaves_the_cookie_alone(app, child):
    child.open("/daily")
    for client in (app.test_client(), child.client):
        reply = client.post("/logout", data={"from": "me"}, headers={"Origin": "http://localhost:9"})
        assert reply.status_code == 400 and "<form" not in reply.text and "Set-Cookie" not in reply.headers


@pytest.mark.parametrize(("free", "warned"), [(10**6, True), (10**10, False)])
def test_a_teacher_is_warned_of_a_disk_that_is_nearly_full(teacher, monkeypatch, free, warned):
    monkeypatch.setattr("shutil.disk_usage", lambda _path: SimpleNamespace(free=free))
    assert ("disk is full" in teacher.open("/teach").text()) == warned
