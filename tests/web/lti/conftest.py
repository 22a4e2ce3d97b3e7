import pytest

from tests.people import Person, Teacher
from tests.web.lti.stand_in import StandIn


@pytest.fixture
def platform(app):
    with StandIn(app) as running:
        yield running


@pytest.fixture
def teacher(platform):
    """A teacher who has been launched into her course's class, which is at `teacher.group`."""
    person = Teacher(platform.app, username=None)
    person.group = platform.launch(person, "t1", "Instructor").url
    return person


@pytest.fixture
def given(teacher):
    return teacher.give(teacher.group, count=2)


@pytest.fixture
def child(app, platform, given):
    person = Person(app)
    platform.launch(person, "p1", "Learner", assignment=given.split("/")[-1])
    return person
