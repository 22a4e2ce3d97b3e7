"""With a full disk or a locked database, the pupil is told, and can send the answer again."""

import sqlite3
import time
from contextlib import closing, contextmanager
from types import SimpleNamespace

import pytest

from tests.people import PASSWORD
from trainer.actions.upkeep import check_and_back_up
from trainer.store import connection
from trainer.store.backup_history import latest_backup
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


@pytest.mark.parametrize("who", ["pupil", "teacher beside a guest"])
def test_logging_out_works_while_nothing_can_be_written(app, child, teacher, who):
    child.open("/daily")
    child.solve()
    if who == "pupil":
        child.join(teacher.codes(teacher.new_class())[0], bring="no")
    else:
        child.post("/teach/login", username="maths", password=PASSWORD)
    with locked(app):
        assert "You have logged out" in child.post("/logout").text()
    assert child.open("/teach/boards").status == 403
    assert child.open("/").text("#who b") == ("Log in" if who == "pupil" else "Merry Badger")


def damage_table(app, table):
    folder = site_of(app).folder
    page = folder.db.value("SELECT rootpage FROM sqlite_master WHERE name = ?", [table])
    folder.close()
    with folder.database.open("r+b") as file:
        file.seek((page - 1) * 4096)
        file.write(b"\xff" * 4096)


def test_damage_is_named_to_the_pupil_and_to_the_teacher(app, child, teacher):
    page = child.open("/practice?fact=239")
    damage_table(app, "attempts")
    told = child.submit("#answer", page, sum="12-3=9").text()
    assert "database is damaged" in told and "disk is full" not in told and "--data" not in told
    assert "restore" in teacher.open("/teach").text(".alert")


def test_damage_is_found_at_the_start_and_is_not_backed_up(app, teacher, clock):
    damage_table(app, "rounds")
    check_and_back_up(site_of(app).folder, clock(), starting=True)
    assert "is damaged" in teacher.open("/teach").text(".alert") and latest_backup(site_of(app).folder.path) is None


def test_erasing_beside_a_reader_says_so_and_finishes_when_the_reader_has(app, teacher, db):
    teacher.new_class(names="Zinaida Quill")
    folder = site_of(app).folder
    with closing(sqlite3.connect(folder.database)) as reader:
        reader.execute("BEGIN")
        reader.execute("SELECT * FROM learners").fetchall()
        assert "still reading" in teacher.post("/teach/pupils/1/erase", sure="yes").text()
        teacher.new_class("6A", "Anna Ivanova")
    for _look in range(1200):
        if not db.value("SELECT count(*) FROM jobs WHERE NOT finished"):
            break
        time.sleep(0.05)
    assert not any(b"Zinaida" in file.read_bytes() for file in folder.path.glob("trainer.db*"))
