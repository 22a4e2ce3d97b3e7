"""A site of its own for each test, and the people who use it."""

import shutil
from contextlib import closing

import pytest

from tests.people import Person, Teacher
from tests.sites import Clock, open_site
from tests.whole_school import SavedSchool
from trainer.paths import DATABASE
from trainer.store.folder import DataFolder
from trainer.web.site import site_of


@pytest.fixture(scope="session")
def empty_database(tmp_path_factory):
    with closing(DataFolder(tmp_path_factory.mktemp("empty"))) as folder:
        return folder.database


@pytest.fixture(scope="session")
def saved_school(shared_path):
    return SavedSchool(shared_path / "school", Clock())


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def app(request, tmp_path, clock, empty_database):
    """The site. It is empty, unless the test also asks for `school`."""
    database = empty_database
    if "school" in request.fixturenames:
        database = request.getfixturevalue("saved_school").database
    data = tmp_path / "data"
    data.mkdir()
    shutil.copy(database, data / DATABASE)
    app = open_site(data, clock)
    with closing(site_of(app)):
        yield app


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
def school(app, saved_school):
    return saved_school.on(app)
