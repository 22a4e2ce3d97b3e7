"""Nothing slow runs under the write lock. Work is counted in calls of functions, which no clock can sway."""

import sys
from contextlib import contextmanager
from itertools import product

import pytest
from flask import has_request_context, request

from tests.people import Person, Teacher
from tests.web.lti.stand_in import NAMES, StandIn, update
from tests.web.play.test_review_queue import LONG_GAME
from tests.whole_school import whole_school
from trainer.store.accounts import erasing
from trainer.store.connection import Db

pytestmark = pytest.mark.slow

# A processor makes several million in a second.
MOST_CALLS_FOR_A_PAGE = 50_000
MOST_CALLS_FOR_A_LONG_LIST = 300_000
# Slow whatever they call: a wait on the network, or a password's hash.
NEVER_UNDER_THE_LOCK = {"recv", "sleep", "scrypt", "pbkdf2_hmac"}


class LockWatch:
    """Notes the most calls that any one transaction has made, by the address that was asked for."""

    def __init__(self):
        self.most_calls = {}
        self.waits = set()

    @contextmanager
    def counting(self, address):
        calls = 0

        def count(frame, event, function):
            nonlocal calls
            calls += event in ("call", "c_call")
            if event == "c_call" and function.__name__ in NEVER_UNDER_THE_LOCK:
                self.waits.add((address, function.__name__, frame.f_code.co_name))

        sys.setprofile(count)
        try:
            yield
        finally:
            sys.setprofile(None)
            self.most_calls[address] = max(calls, self.most_calls.get(address, 0))

    def over(self, limit):
        return {address: calls for address, calls in self.most_calls.items() if calls > limit}


@pytest.fixture
def watch(monkeypatch):
    watch = LockWatch()
    writing = Db.writing

    @contextmanager
    def watched(db):
        if db.conn.in_transaction or not has_request_context():
            with writing(db):
                yield
        else:
            with writing(db), watch.counting(request.path):
                yield

    monkeypatch.setattr(Db, "writing", watched)
    return watch


def look_alikes(ending):
    """500 long names that differ from each other in two letters."""
    letters = "абвгдеклмнопрстуфхцчшэю"
    pairs = list(product(letters, letters))[:500]
    return [f"Александр{first}{second}{ending} Александра Александровна" for first, second in pairs]


def test_no_page_of_a_whole_school_holds_the_lock_for_long(app, watch):
    whole_school(app)
    assert len(watch.most_calls) > 30
    assert watch.over(MOST_CALLS_FOR_A_PAGE) == {}
    assert watch.waits == set()


def test_a_long_game_is_read_before_the_lock_is_taken(child, watch):
    child.post("/play/import", text=LONG_GAME)
    assert "/play/import" in watch.most_calls
    assert watch.over(MOST_CALLS_FOR_A_PAGE) == {}


def test_500_look_alike_names_are_matched_before_the_lock_is_taken(teacher, watch):
    group = teacher.new_class(names="\n".join(look_alikes("ова")))
    teacher.post(f"{group}/pupils", names="\n".join(look_alikes("ева")), confirm="yes")
    assert f"{group}/pupils" in watch.most_calls
    assert watch.over(MOST_CALLS_FOR_A_LONG_LIST) == {}


def test_so_are_those_from_a_platform(app, watch, monkeypatch):
    members = {f"s{number}": "Learner" for number in range(150)}
    for subject, name in zip(members, look_alikes("ева"), strict=False):
        monkeypatch.setitem(NAMES, subject, name)
    with StandIn(app) as platform:
        teacher = Teacher(app, username=None)
        teacher.group = platform.launch(teacher, "t1", "Instructor").url
        teacher.post(f"{teacher.group}/pupils", names="\n".join(look_alikes("ова")), confirm="yes")
        assert "Are these the same children?" in update(teacher, platform, **members).text()
        platform.launch(Person(app), "s1", "Learner")
    assert watch.over(MOST_CALLS_FOR_A_LONG_LIST) == {}
    assert watch.waits == set()


def test_the_log_is_emptied_only_in_a_writers_turn(db):
    in_turn = []
    db.conn.set_trace_callback(lambda _sql: in_turn.append(db._write_queue._in_this_process.locked()))
    assert erasing.try_to_empty_log(db)
    db.conn.set_trace_callback(None)
    assert set(in_turn) == {True}
