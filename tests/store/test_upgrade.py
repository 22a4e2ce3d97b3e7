"""A browser that was in the middle of something when the server was upgraded from format 003.

The database, cookies and forms in tests/data/upgrade/ were made by that release.
"""

import json
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from tests.people import Person
from trainer.queries.demonstration.finding import offers_demonstration
from trainer.store.folder import DataFolder
from trainer.web import create_app
from trainer.web.site import site_of

BEFORE = Path(__file__).parents[1] / "data" / "upgrade" / "003_open_forms.db"
NOTES = json.loads(BEFORE.with_suffix(".json").read_text("utf-8"))


@pytest.fixture
def app(tmp_path):
    shutil.copy(BEFORE, tmp_path / "trainer.db")
    app = create_app(tmp_path, cdn=False)
    app.testing = True
    with closing(site_of(app)) as site:
        site.clock = lambda: NOTES["now"] + 5
        yield app


def browser_of(app, who):
    person = Person(app)
    person.client.set_cookie("last_digit", NOTES["cookies"][who])
    return person


@pytest.mark.parametrize(
    "form", [one for one in NOTES["forms"] if one["who"] != "teacher"], ids=lambda one: one["name"]
)
def test_an_open_answer_form_counts_once(app, form):
    db, person = site_of(app).folder.db, browser_of(app, form["who"])
    before = db.value("SELECT max(id) FROM attempts")
    for _click in range(2):
        page = person.send(form["url"], form["fields"])
        assert page.status == 200 and "out of date" not in page.text()
    expected = ["hint", "answer"] if form["who"] == "guest" else ["answer"]
    assert db.column("SELECT action FROM attempts WHERE id > ?", [before]) == expected


def test_a_teachers_open_form_can_be_sent(app):
    (form,) = [one for one in NOTES["forms"] if one["who"] == "teacher"]
    assert browser_of(app, "teacher").send(form["url"], form["fields"]).text("h1") == "Check and give"


def test_games_that_were_waiting_go_on(app):
    pupil = browser_of(app, "pupil")
    for url in NOTES["waiting_games"]:
        pupil.open(url)
        assert pupil.wait().has("#answer")


def test_both_sides_of_an_earlier_merge_are_kept(app):
    db = site_of(app).folder.db
    assert db.tuples("SELECT superseded, outcome FROM works WHERE source = 'daily'") == [(0, "solved"), (1, None)]
    assert db.tuples("PRAGMA foreign_key_check") == []


def test_a_school_that_upgrades_offers_no_demonstration_until_asked(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data" / "releases" / "012_lti.db", tmp_path / "trainer.db")
    with closing(DataFolder(tmp_path)) as upgraded, closing(DataFolder(tmp_path / "new")) as new:
        assert not offers_demonstration(upgraded)
        assert offers_demonstration(new)
