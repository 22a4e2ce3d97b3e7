"""A class's signs bind everything that its pupils are offered."""

import pytest

from tests.people import homework_of, methods, pupil
from tests.solving import signs_on
from trainer.learning.path import path_steps
from trainer.puzzles.kinds import KINDS
from trainer.queries.learn.practice import PRACTICE_THEMES

ASKED_FOR = [
    *(f"/practice?kind={kind}&level=4" for kind in (*KINDS, *PRACTICE_THEMES)),
    *(f"/path/{step.number}" for step in path_steps()[::4]),
    *("/practice?fact=238", "/recall?topic=times-7", "/lessons/powers", "/path/test/times", "/daily/2027-03-01"),
]


@pytest.fixture
def group(teacher):
    group = teacher.new_class()
    teacher.open(f"{group}/settings")
    teacher.submit(signs="+-", tier=3)
    return group


@pytest.fixture
def anna(app, teacher, group):
    return pupil(app, teacher.codes(group)[0])


def signs_asked(page):
    if page.has("#answer[data-sum]"):
        return set(page.attributes("#answer", "data-sum")[0]) - set("0123456789")
    if page.has("#answer"):
        return set(signs_on(page.html))
    return set()


def test_no_address_offers_another_sign(app, anna):
    plain = [rule.rule for rule in app.url_map.iter_rules() if not rule.arguments]
    for url in [*ASKED_FOR, *(url for url in plain if not url.startswith(("/teach", "/lti", "/events")))]:
        if "GET" in methods(app, url):
            assert signs_asked(anna.open(url)) <= set("+-"), url
    anna.start_game()
    assert signs_asked(anna.page) == signs_asked(anna.post("/rush")) | set("+-")
    assert anna.open("/play").attributes("input[name=signs]", "value") == ["+-", "+"]


def test_the_path_stops_kindly_unless_the_teacher_gives_it_or_lets_her_go_ahead(teacher, group, anna):
    assert "That comes later" in anna.open("/path/23").text()
    task = teacher.post(f"{group}/tasks/new", task="path-times/1").url
    assert anna.open(homework_of(task.replace("tasks", "sets"))).has("#answer")
    assert not anna.open("/path/24").has("#answer")
    teacher.open(f"{group}/settings")
    teacher.submit(may_go_ahead=1)
    assert anna.open("/path/24").has("#answer")
