"""The administrator's page."""

import sqlite3
from contextlib import closing

import pytest

from tests.people import PASSWORD, Person, Teacher
from trainer.access import guess_limits
from trainer.store.file_checks import verify

YEAR = 365 * 86400


def new_guest(app):
    guest = Person(app)
    guest.open("/daily")
    guest.solve()
    return guest


def test_only_the_first_teacher_is_an_administrator(app, teacher):
    assert "Administration" in teacher.open("/teach").text()
    colleague = Teacher(app, "physics")
    assert "Administration" not in colleague.open("/teach").text()
    assert colleague.open("/teach/admin").status == 404


def test_closing_an_account_hands_over_its_classes_and_keeps_her_out(app, teacher, db):
    colleague = Teacher(app, "physics")
    group = colleague.new_class("6A")
    link = teacher.post("/teach/admin/reset", teacher=2).soup.select_one("#link")["value"]
    assert teacher.post("/teach/admin/close", teacher=2, heir=2).status == 422
    teacher.post("/teach/admin/close", teacher=2, heir=1)
    assert teacher.open(group).status == 200
    assert colleague.open(group).status == 403
    assert "closed" in colleague.post("/teach/login", username="physics", password=PASSWORD).text(".alert")
    assert colleague.post("/teach/reset", link=link, password=PASSWORD).status == 422
    teacher.post(f"{group}/teachers", username="physics")
    assert db.column("SELECT teacher_id FROM colleagues") == []
    assert "physics → maths" in teacher.open("/teach/admin").text("#admin-log")


def test_the_last_administrator_stays(app, teacher):
    colleague = Teacher(app, "physics")
    assert "last administrator" in teacher.post("/teach/admin/role", teacher=1).text(".alert")
    assert "last administrator" in teacher.post("/teach/admin/close", teacher=1, heir=2).text(".alert")
    teacher.post("/teach/admin/role", teacher=2, admin="yes")
    teacher.post("/teach/admin/role", teacher=1)
    assert teacher.open("/teach/admin").status == 404
    assert colleague.open("/teach/admin").status == 200


def test_a_reset_link_says_whose_password_it_sets(app, teacher):
    link = teacher.post("/teach/admin/reset", teacher=1).soup.select_one("#link")["value"]
    assert Person(app).post("/teach/reset", link=link, link_only="yes").html == "This sets the password of maths."


def test_a_backup_needs_the_password_and_a_private_connection(teacher, tmp_path):
    url, fields = teacher.open("/teach/admin").form('form[action$="/backup"]')
    assert teacher.client.post(url, data=fields | {"password": "not her password"}).status_code == 422
    fields["password"] = PASSWORD
    for elsewhere in ({"REMOTE_ADDR": "192.0.2.7"}, {"HTTP_X_FORWARDED_FOR": "192.0.2.7"}):
        assert teacher.client.post(url, data=fields, environ_base=elsewhere).status_code == 422
    with teacher.client.post(url, data=fields) as reply:
        (tmp_path / "copy.db").write_bytes(reply.data)
    verify(tmp_path / "copy.db")
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT username FROM teachers").fetchall() == [("maths",)]


def test_only_guests_unseen_for_a_year_are_erased_and_only_when_asked(app, teacher, db, clock):
    teacher.new_class(names="Anna")
    new_guest(app)
    returning = new_guest(app)
    clock.now += YEAR + 60
    returning.open("/daily")
    returning.solve()
    teacher.post("/teach/login", username="maths", password=PASSWORD)
    assert "Not seen for a year: 1." in teacher.open("/teach/admin").text()
    assert db.column("SELECT id FROM learners ORDER BY id") == [1, 2, 3]
    teacher.post("/teach/admin/guests")
    assert db.column("SELECT id FROM learners ORDER BY id") == [1, 3]


def test_new_guests_from_one_address_are_limited(app, db, monkeypatch):
    monkeypatch.setattr(guess_limits, "NEW_GUESTS_AN_ADDRESS", guess_limits.Limit("guest-address", 1, 60))
    first = new_guest(app)
    second = Person(app)
    second.open("/daily")
    assert "Too many new players" in second.answer(action="show").text()
    first.open("/daily")
    first.solve()
    assert db.column("SELECT DISTINCT learner_id FROM attempts") == [1]


@pytest.mark.parametrize(("writable", "status"), [(True, 200), (False, 503)])
def test_health_follows_whether_the_database_can_be_written(app, db, writable, status):
    if not writable:
        db.run("CREATE TRIGGER broken BEFORE INSERT ON settings BEGIN INSERT INTO missing VALUES (1); END")
    reply = app.test_client().get("/health")
    assert reply.status_code == status
    assert list(reply.json) == ["status"]
