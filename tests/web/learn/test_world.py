"""The garden, days off, the puzzle of the day, and what a beginner is offered."""

import gzip
import json
import re

from tests.people import PASSWORD, Person, pupil
from tests.solving import right_answer
from trainer.text.translation import _

DAY = 86_400


def garden(person):
    (in_words,) = person.open("/").attributes("svg.garden", "aria-label")
    return [int(number) for number in re.findall(r"\d+", in_words)]


def test_a_garden_grows_with_wrong_answers_too_and_never_withers(child, clock):
    for _day in range(3):
        child.open("/recall?topic=times-7")
        child.answer(sum="200")
        child.answer(action="show")
        child.answer(**right_answer(child.page.html))
        clock.now += DAY
    assert garden(child) == [3, 0, 0]
    clock.now += 200 * DAY
    assert garden(child) == [3, 0, 0]


def test_buying_comes_back_to_what_was_bought(child):
    child.solve_all("/daily")
    child.solve_all("/practice")
    child.solve_all("/practice")
    reply = child.client.post("/shop", data={"csrf_token": child.csrf(), "good": "fence"})
    assert reply.location.endswith("/shop#fence")
    assert "Yours" in child.open("/shop").text("#fence")


def test_undoing_a_merge_after_a_purchase_leaves_no_debt_and_makes_no_stars(app, teacher):
    code = teacher.codes(teacher.new_class())[0]
    anna = Person(app)
    anna.solve_all("/daily")
    anna.join(code, bring="yes")
    anna.post("/shop", good="beads")
    anna.open("/me")
    anna.submit('form[action="/me/unmerge"]')
    anna = pupil(app, code)
    anna.open("/path/1")
    anna.solve()
    assert anna.open("/shop").text(".star-count") == "2"


def test_a_streak_pauses_over_a_weekend_and_a_holiday(app, teacher, clock):
    group = teacher.new_class()
    anna = pupil(app, teacher.codes(group)[0])
    for day in ("2027-03-12", "2027-03-15", "2027-03-18"):
        clock.set(f"{day}T12:00")
        anna.solve_all("/daily")
    assert anna.open("/").text(".streak") == "1 day in a row"
    teacher.post("/teach/login", username="maths", password=PASSWORD)
    teacher.open(f"{group}/settings")
    teacher.submit("form[action$=days-off]", first="2027-03-16", last="2027-03-17")
    assert anna.open("/").text(".streak") == "3 days in a row"
    assert "cannot end before" in teacher.submit("form[action$=days-off]", first="2027-03-16", last="2027-03-01").text()


def test_after_the_puzzle_of_the_day_she_sees_her_classes_sums_and_no_names(app, teacher):
    anna, boris, _vera = [pupil(app, code) for code in teacher.codes(teacher.new_class())]
    anna.solve_all("/daily")
    left, right = re.split(r"\D", right_answer(boris.open("/daily/2027-03-10/5").html)["sum"])[:2]
    boris.answer(sum=f"1{left}+{right}={10 + int(left) + int(right)}")
    page = anna.open("/daily")
    assert page.count(".found-sums li") == 2
    assert "Boris" not in page.html


def test_a_beginner_is_offered_nothing_past_ten_and_no_check(child, db):
    child.solve_all("/practice")
    assert max(int(result) for result in db.column("SELECT result_typed FROM attempts")) < 10
    child.open("/rush")
    assert "check" not in child.submit().text(".bubble")
    assert {json.loads(body)["kind"] for body in db.column("SELECT body FROM puzzles")} <= {"stars", "race", "justify"}


def test_a_mate_that_is_shown_is_played_out(child):
    child.open("/practice?kind=mate-2&level=1")
    assert child.answer(action="show").count(".played-out > div") >= 3


def test_names_written_from_right_to_left_keep_their_places():
    assert str(_("{a} {b}", a="דנה", b="ليلى")) == "\u2068דנה\u2069 \u2068ليلى\u2069"


def test_a_first_visit_is_under_200_kilobytes(app):
    client = app.test_client()
    page = client.get("/path/1")
    size = len(page.data)
    for url in re.findall(r'"(/static/[^"]+)"', page.text):
        with client.get(url, headers={"Accept-Encoding": "gzip"}) as reply, client.get(url) as plain:
            assert gzip.decompress(reply.data) == plain.data
            size += len(reply.data)
    assert size < 200_000
