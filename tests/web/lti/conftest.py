import pytest

from tests.people import Teacher
from tests.web.conftest import app, clock, db  # noqa: F401
from tests.web.lti.stand_in import StandIn


@pytest.fixture
def platform(app):  # noqa: F811
    with StandIn(app) as running:
        yield running


@pytest.fixture
def teacher(platform):
    """Launched into her course's class, which is at `teacher.group`."""
    person = Teacher(platform.app, username=None)
    person.group = platform.launch(person, "t1", "Instructor").url
    return person
