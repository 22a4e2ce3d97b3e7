"""Each release leaves a database in tests/data/releases/, and every later one must open it whole.

`python -m tests.store.test_releases` writes one for the present format. A kept one is never rewritten.
"""

import json
import shutil
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

import pytest

from tests.people import PASSWORD, Person, methods, pupil
from tests.whole_school import whole_school
from trainer.store import backups
from trainer.store.accounts import learners
from trainer.store.file_checks import format_steps, verify
from trainer.store.folder import DataFolder
from trainer.store.learn import works
from trainer.store.migrations import migrations
from trainer.web import create_app
from trainer.web.site import site_of

RELEASES = Path(__file__).parents[1] / "data" / "releases"
KEPT = sorted(RELEASES.glob("*.db"))


def contents(path, like=None):
    """Every row of every table; with `like`, only the tables and columns that it has."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        tables = [name for (name,) in db.execute("SELECT name FROM sqlite_master WHERE type = 'table'")]
        columns = {table: [row[1] for row in db.execute(f"PRAGMA table_info({table})")] for table in tables}
        # The text of a slot has become columns; `slots` checks those.
        columns = {table: [name for name in names if name != "slot"] for table, names in columns.items()}
        columns = {table: kept[0] for table, kept in like.items()} if like else columns
        return {t: (names, set(db.execute(f"SELECT {', '.join(names)} FROM {t}"))) for t, names in columns.items()}


def slots(path):
    """Where each piece of work was met, as formats up to 003 wrote it."""
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as db:
        db.row_factory = sqlite3.Row
        return {row["id"]: row["slot"] for row in map(dict, db.execute("SELECT * FROM works")) if "slot" in row}


def test_namesakes_keep_the_numbers_on_their_printed_cards(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "data" / "releases" / "003_school.db", tmp_path / "trainer.db")
    with closing(sqlite3.connect(tmp_path / "trainer.db")) as released, released:
        released.execute("UPDATE learners SET name = 'Anna' WHERE id IN (1, 3)")
    with closing(DataFolder(tmp_path)) as folder:
        assert [pupil.listed_name for pupil in learners.of_class(folder.db, 1)[:3]] == [
            "Anna (1)",
            "Ben Carter",
            "Anna (2)",
        ]


def test_the_present_format_has_a_kept_database_with_every_kind_of_record(tmp_path):
    site_of(create_app(tmp_path)).close()
    newest = format_steps(tmp_path / "trainer.db")[-1]
    kept = contents(RELEASES / f"{newest}.db")
    assert [table for table, (_names, rows) in kept.items() if not rows] == []
    assert set(kept) == set(contents(tmp_path / "trainer.db"))


@pytest.mark.parametrize("release", KEPT, ids=lambda path: path.stem)
def test_a_released_database_opens_whole(tmp_path, release):
    notes, before = json.loads(release.with_suffix(".json").read_text("utf-8")), contents(release)
    verify(release)
    shutil.copy(release, tmp_path / "trainer.db")
    app = create_app(tmp_path, cdn=False)
    app.testing = True
    with closing(site_of(app)) as site:
        site.clock = lambda: notes["now"]
        after = contents(site.folder.database, like=before)
        assert [table for table, (_names, rows) in before.items() if not rows <= after[table][1]] == []
        assert all(works.by_id(site.folder.db, key).place.label == slot for key, slot in slots(release).items())
        child, teacher = pupil(app, notes["code"]), Person(app)
        teacher.post("/teach/login", username="maths", password=PASSWORD)
        for person, urls in ((child, notes["childs_pages"]), (teacher, notes["teachers_pages"])):
            assert [url for url in urls if person.open(url).status not in (200, 204)] == []
        assert "3^2=6" in child.open("/progress/attempts").text()
        assert "All five done" in child.open("/daily").text() and "1 day in a row" in child.page.text()
        assert int(child.open("/shop").text(".star-count")) >= 5


def keep_this_release():
    with tempfile.TemporaryDirectory() as folder:
        app = create_app(folder, cdn=False)
        with closing(site_of(app)) as site:
            school = whole_school(app)
            school.teacher.give(school.group, who="chosen", pupil="2")
            target = RELEASES / f"{migrations.applied(site.folder.db)[-1].name}.db"
            assert not target.exists(), f"{target.name} is kept already"
            RELEASES.mkdir(exist_ok=True)
            backups.back_up(site.folder.database, target)
            lasting = [url for url in school.childs_pages if not url.startswith(("/quick", "/rush"))]
            notes = {
                "now": site.clock(),
                "code": school.codes[0],
                "childs_pages": [url for url in [*lasting, *school.open_pages] if "GET" in methods(app, url)],
                "teachers_pages": [url for url in school.teachers_pages if "GET" in methods(app, url)],
            }
    target.with_suffix(".json").write_text(json.dumps(notes, indent=1) + "\n", "utf-8")


if __name__ == "__main__":
    keep_this_release()
