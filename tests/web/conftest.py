from datetime import UTC, datetime

import pytest

from tests.people import Person, Teacher, whole_school
from trainer.access.signing import Signer
from trainer.web import create_app
from trainer.web.site import site_of


class Clock:
    def __init__(self):
        self.set("2027-03-10T12:00")

    def set(self, utc):
        self.now = datetime.fromisoformat(utc).replace(tzinfo=UTC).timestamp()

    def __call__(self):
        return self.now


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def app(tmp_path, clock):
    app = create_app(tmp_path / "data", cdn=False)
    app.testing = True
    # Practice is dealt from this key, so fixing it makes every run meet the same puzzles.
    site_of(app).signer = Signer("tests")
    site_of(app).clock = clock
    yield app
    site_of(app).close()


@pytest.fixture
def db(app):
    return site_of(app).folder.db


@pytest.fixture
def child(app):
    person = Person(app)
    person.client.set_cookie("zone", "UTC")
    return person


@pytest.fixture
def teacher(app):
    return Teacher(app)


@pytest.fixture
def school(app):
    return whole_school(app)
