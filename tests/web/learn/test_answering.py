import threading

import pytest

from tests.people import Person
from tests.solving import position_on
from trainer.engine.search import Search
from trainer.learning.lessons import course
from trainer.puzzles.kinds import KINDS
from trainer.web import create_app
from trainer.web.site import site_of


def attempts(db):
    return [tuple(row.values()) for row in db.all("SELECT action, sum, verdict FROM attempts ORDER BY id")]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "recall"])
def test_every_kind_can_be_solved_without_scripts(child, db, kind):
    for level in (1, 4 if kind != "mate-3" else 1):
        child.open(f"/practice?kind={kind}&level={level}")
        child.solve()
    assert db.column("SELECT score FROM works") == [1, 1]


@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "recall"])
def test_every_kind_has_hints_and_a_worked_answer(child, db, kind):
    child.open(f"/practice?kind={kind}&level=2")
    taken = 0
    while child.page.has("[value=hint]"):
        taken += 1
        assert len(child.answer(action="hint").soup.select(".feedback.hint")) == 1
    assert child.answer(action="show").has(".onward")
    assert db.column("SELECT action FROM attempts") == ["hint"] * taken + ["show"]
    assert taken and KINDS[kind].lesson in course()


def test_a_guest_is_stored_with_the_first_answer_and_their_hints_with_it(child, db):
    child.open("/practice?fact=239")
    child.answer(action="hint")
    assert child.open("/practice?fact=239").has(".feedback.hint")
    assert db.value("SELECT count(*) FROM learners") == 0
    child.answer(sum=" 12 − 3 = 9. ")
    assert attempts(db) == [("hint", "", "hint"), ("answer", " 12 − 3 = 9. ", "correct")]
    assert db.value("SELECT score FROM works") == 0.5


def test_a_slip_costs_nothing_and_stays_in_the_field(child, db):
    child.open("/practice?fact=239")
    assert child.answer(sum="12-3").form("#answer")[1]["sum"] == ["12-3"]
    child.answer(sum="32-13=19")
    assert db.value("SELECT score FROM works") == 1


def test_sending_a_form_again_repeats_nothing(child, db):
    page = child.open("/practice?fact=239")
    for htmx in (False, True, False):
        reply = child.submit("#answer", page, htmx, sum="3^2=6")
        assert reply.has(".feedback.wrong") and not reply.has(".bubble .alert")
    child.open(reply.url)
    assert attempts(db) == [("answer", "3^2=6", "false")]


def test_racing_first_answers_make_one_learner_and_one_attempt(app, child, db):
    url, fields = child.open("/practice?fact=239").form("#answer")
    cookie, statuses = child.client.get_cookie("last_digit").value, []

    def click():
        twin = Person(app)
        twin.client.set_cookie("last_digit", cookie)
        statuses.append(twin.send(url, fields | {"sum": "3^2=6"}, htmx=True).status)

    threads = [threading.Thread(target=click) for _click in range(8)]
    for step in ("start", "join"):
        for thread in threads:
            getattr(thread, step)()
    assert statuses == [200] * 8
    assert (db.value("SELECT count(*) FROM learners"), len(attempts(db))) == (1, 1)


def test_a_stale_tab_is_not_graded_against_a_later_step_or_puzzle(child, db):
    stale = child.open("/daily")
    child.solve()
    child.go_on()
    reply = child.submit("#answer", stale, sum="1+1=3")
    assert "nothing was counted" in reply.text(".alert") and "1+1=3" in reply.text(".alert")
    other_url = child.open("/daily").form("#answer")[0]
    assert child.send(other_url, stale.form("#answer")[1] | {"choice": "legal"}).has(".bubble .alert")
    assert len(attempts(db)) == 1


def test_two_tabs_each_grade_their_own_puzzle(child, db):
    first, second = child.open("/practice?fact=239"), child.open("/practice?fact=493")
    assert child.submit("#answer", first, sum="12-3=9").has(".feedback.right")
    assert child.submit("#answer", second, sum="4+9=13").has(".feedback.right")


def test_a_result_cannot_be_forged(child, db):
    page = child.open("/practice?fact=239")
    child.answer(sum="1+1=2", verdict="correct", outcome="solved", score="1")
    child.submit("#answer", page, stamp="made.up", sum="12-3=9")
    assert child.send(page.form("#answer")[0][:-3] + "abc", page.form("#answer")[1]).status == 404
    assert attempts(db) == [("answer", "1+1=2", "wrong-digits")]


def test_a_form_without_its_token_is_refused_and_can_be_sent_again(child, db):
    child.open("/practice?fact=239")
    refused = child.answer(sum="12-3=9", csrf_token="")
    assert (refused.status, attempts(db)) == (400, [])
    assert child.submit().has(".feedback.right")


def test_typed_text_stays_text(child):
    child.open("/practice?fact=239")
    attack = '"><b id="planted">{0}{{7*7}}'
    for page in (child.answer(sum=attack), child.open("/progress"), child.open("/progress/work/1")):
        assert attack in page.text() and not page.has("#planted")


def test_progress_survives_a_restart(app, child, clock):
    child.solve_all("/daily")
    site_of(app).close()
    again = create_app(site_of(app).folder.path, cdn=False)
    site_of(again).clock = clock
    back = Person(again)
    back.client.set_cookie("last_digit", child.client.get_cookie("last_digit").value)
    assert "All five done" in back.open("/daily").text("h1")
    site_of(again).close()


def test_a_spoilt_tactic_is_played_out_and_can_be_tried_again(child):
    child.open("/daily")
    child.solve()
    position = position_on(child.open("/practice?kind=mate-1&level=3").html)
    spoilt = next(move for move in position.legal_moves() if not Search(position.board).wins(position, move, 3))
    page = child.play(str(spoilt))
    assert "Your sum is right" in page.text(".feedback") and not page.has(".read-as")
    assert position_on(page.html) != position and not page.has("#answer")
    assert position_on(child.go_on().html) == position
    assert child.solve().has(".feedback.right")
