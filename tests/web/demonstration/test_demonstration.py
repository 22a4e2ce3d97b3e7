"""The demonstration class."""

import sqlite3
from contextlib import closing

import pytest

from tests.people import PASSWORD, Person, upload
from trainer.store import demonstrations
from trainer.web.site import site_of

CLASS = "/demo/teach/classes/1"


def looker(app):
    """A stranger who has just opened a demonstration."""
    person = Person(app)
    person.open("/teach")
    person.submit("form:has([name=demo])")
    return person


def post(person, url, **fields):
    token = person.open(CLASS).soup.select_one("[name=csrf_token]")["value"]
    return person.send(url, {"csrf_token": token} | fields)


def folders(app):
    return demonstrations.listed(demonstrations.parent_of_all(site_of(app).folder.path))


def test_it_has_a_term_of_simulated_work_on_every_page(app):
    visitor = looker(app)
    assert visitor.page.url == CLASS
    assert "simulated" in visitor.page.text(".demonstration")
    assert len(set(visitor.page.links("main a[href*='/pupils/']"))) == 25
    links = set(visitor.open(CLASS).links("main a"))
    assert [link for link in links if not link.startswith("/demo/") or visitor.open(link).status != 200] == []
    assert {"known", "learning"} <= set(visitor.open(f"{CLASS}/facts.csv").html.split('"'))
    assert visitor.open(f"{CLASS}/term").has(".before-and-after")
    assert len(visitor.page.soup.select_one(".curve polyline")["points"].split()) > 5
    assert "Won:" in visitor.open(f"{CLASS}/reports").text()


def test_she_looks_through_a_pupils_eyes_and_sees_a_wall(app):
    visitor = looker(app)
    assert "Simulated Beaver" in post(visitor, "/demo/teach/pupils/3/eyes").text("#who")
    post(visitor, f"{CLASS}/live", set=2)
    post(visitor, f"{CLASS}/live", action="next")
    visitor.open("/demo/live")
    visitor.solve()
    post(visitor, f"{CLASS}/live", action="reveal")
    assert len(visitor.open("/demo/teach/live/1/pupils").soup.select("tbody a.result")) == 25


def test_it_is_her_own_and_leaves_no_trace_in_the_school(app, teacher, db):
    teacher.new_class("Real class")
    before = list(db.conn.iterdump())
    first, second = looker(app), looker(app)
    post(first, "/demo/teach/pupils/1", name="Renamed", **{"class": 1})
    first.open("/demo/recall")
    first.solve()
    assert "Renamed" in first.open(CLASS).text()
    assert "Renamed" not in second.open(CLASS).text()
    assert Person(app).open(CLASS).status == 404
    assert first.open("/teach/classes/1").status == 403
    assert list(db.conn.iterdump()) == before


def test_a_teacher_keeps_her_own_login(app, teacher):
    group = teacher.new_class("Real class")
    teacher.post("/teach", demo="yes")
    assert "Real class" not in teacher.open("/demo/teach").text()
    assert post(teacher, "/demo/logout").url == "/teach"
    assert "Real class" in teacher.open(group).text()
    assert folders(app) == []


def test_it_cannot_bring_anyone_or_anything_in(app):
    visitor = looker(app)
    refused = [
        post(visitor, "/demo/teach/invite"),
        post(visitor, "/demo/teach/signup", link="x", username="me", password=PASSWORD),
        post(visitor, "/demo/teach/boards/1/mine"),
        post(visitor, f"{CLASS}/pupils", file=upload(b"A Name")),
        post(visitor, f"{CLASS}/pupils", text="A Name\n" * 4000),
        post(visitor, f"{CLASS}/platform", action="account"),
        post(visitor, "/demo/teach", demo="yes"),
        visitor.open("/demo/lti/keys"),
    ]
    assert {page.status for page in refused} == {400, 422}
    assert all("A demonstration" in page.text("main") for page in refused)
    assert visitor.open("/demo/teach/admin").status == 404


@pytest.mark.parametrize("bound", ["life", "size", "switch"])
def test_it_ends(app, teacher, clock, bound):
    visitor = looker(app)
    if bound == "life":
        clock.now += demonstrations.LIFE_HOURS * 3600
    elif bound == "size":
        with closing(sqlite3.connect(folders(app)[0] / "trainer.db")) as db, db:
            db.execute("INSERT INTO settings VALUES ('filler', zeroblob(?))", [demonstrations.MOST_BYTES])
    else:
        teacher.post("/teach/admin/switch", switch="demonstrations")
        assert not Person(app).open("/teach").has("[name=demo]")
        assert Person(app).post("/teach", demo="yes").status == 422
    assert "has ended" in visitor.open(CLASS).text()
    demonstrations.delete_ended(site_of(app).folder.path, clock.now)
    assert folders(app) == []


def test_only_so_many_are_open_and_an_old_one_makes_way(app, clock, monkeypatch):
    monkeypatch.setattr(demonstrations, "MOST_AT_ONCE", 2)
    oldest = looker(app)
    clock.now += 60
    looker(app)
    assert "Too many" in looker(app).page.text()
    clock.now += 1800
    assert looker(app).page.url == CLASS
    assert oldest.open(CLASS).status == 404
    assert len(folders(app)) == 2
