"""Lessons, adaptive practice, quick reckoning and the progress page."""

import json
import re

from tests.people import pupil
from tests.solving import position_on
from trainer import simplest_sum
from trainer.learning.lessons import course


def test_a_guests_skipped_lesson_is_stored_with_their_first_answer(child, db):
    child.post("/lessons/squares/skip")
    assert db.value("SELECT count(*) FROM learners") == 0
    child.open("/daily")
    child.solve()
    assert db.all("SELECT slug, times_done FROM lessons") == [{"slug": "squares", "times_done": 0}]


def test_the_whole_course_can_be_taken_and_a_lesson_taken_again(child):
    child.open("/lessons/squares")
    for lesson in course().values():
        for step in lesson.steps:
            page = child.answer(pick=step.target) if step.kind == "point" else child.solve()
            assert page.has(".feedback.right")
            child.go_on()
    assert child.page.url == "/play"
    assert len(child.open("/lessons").soup.select(".number.right")) == len(course())
    assert child.open("/lessons/squares").has("#answer")


def test_adaptive_practice_holds_powers_back_until_their_lesson(child, db):
    def powers_met(count):
        for _puzzle in range(count):
            child.open("/practice")
            child.solve()
        return sum(json.loads(body)["needs_power"] for body in db.column("SELECT body FROM puzzles"))

    child.solve_lesson("division")
    assert powers_met(21) == 0
    assert child.open("/practice").links(".offer a") == ["/path/48"]
    child.submit(".offer form")
    assert powers_met(15) > 0


def test_a_reload_keeps_the_puzzle_and_the_next_one_differs(child):
    first = position_on(child.open("/practice").html)
    assert position_on(child.open("/practice").html) == first
    child.solve()
    assert position_on(child.go_on().html) != first


def test_progress_names_a_slip_marks_the_fact_and_offers_the_puzzle_again(child):
    failed = position_on(child.open("/practice?fact=239").html)
    child.answer(sum="3^2=6")
    child.answer(sum="2 ^ 3 = 6")
    child.answer(action="show")
    page = child.open("/progress")
    assert "Multiplied instead of raised" in page.text() and page.has('a[href="/path/48"]')
    assert "/practice?fact=239" in page.links("a.mastery-weak")
    assert "3^2=6" in page.text(".attempts") and page.text(".calendar .worked") == "10 , 2 answers"
    assert position_on(child.open(page.links('a[href^="/replay/"]')[0]).html) == failed
    child.solve()
    assert not child.open("/progress").has('a[href^="/replay/"]')


def test_an_open_puzzle_cannot_be_replayed(child):
    child.open("/daily")
    child.answer(sum="1+1=3")
    assert [child.open(url).status for url in ("/replay/1", "/puzzle/1")] == [404, 404]


def reckon(child):
    found = simplest_sum(*map(int, re.findall(r"\d", child.page.text(".fact"))))
    return child.answer(sum=str(found)) if found else child.answer(choice="none")


def test_a_quick_round_scores_for_a_minute_and_keeps_a_best(child, clock, db):
    child.post("/quick")
    for _question in range(6):
        clock.now += 3
        before = child.page
        reckon(child)
    child.submit("#answer", before, choice="none")
    clock.now += 60
    page = reckon(child)
    assert page.text(".score") == "6 points" and "personal best" in page.text()
    assert db.column("SELECT millis FROM attempts") == [3000] * 6 + [60000]
    assert "Your best: 6" in child.open("/quick").text()
    assert child.open("/progress").has("a.mastery-fluent")


def test_a_quick_round_stays_with_the_pupil_who_began_it(app, teacher):
    group = teacher.new_class()
    child = pupil(app, teacher.codes(group)[0])
    child.post("/quick")
    page = reckon(child)
    teacher.post(f"{teacher.pupils(group)[0]}/card")
    assert child.submit("#answer", page, choice="none").status == 404
