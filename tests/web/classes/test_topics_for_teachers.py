"""Setting a topic, groups, who knows what, check-ups, comments and slides."""

import csv
import io
import re

import pytest

from tests.people import PASSWORD, Person, homework_of, id_in, pupil
from tests.solving import result_of
from trainer.arithmetic.facts import Fact
from trainer.school.lesson_plans import lesson_plans

DAY = 86_400


@pytest.fixture
def group(teacher):
    return teacher.new_class()


@pytest.fixture
def pupils(app, teacher, group):
    return [pupil(app, code) for code in teacher.codes(group)]


def draft(teacher, group, **choices):
    teacher.open(f"{group}/sets/new")
    return teacher.submit(**choices)


def answer_sums(person, wrong=()):
    while person.page.has("#answer[data-sum]"):
        (asked,) = person.page.attributes("#answer", "data-sum")
        person.answer(sum=result_of(asked) + 7 * (Fact.parse(asked).key in wrong))
        if person.page.has(".onward") and not person.page.has("#answer"):
            person.go_on()


def test_the_seven_and_eight_times_tables_are_three_choices_and_the_preview_lists_their_sums(teacher, group):
    page = draft(teacher, group, topic=["times-7", "times-8"])
    sums = [sorted(map(int, re.findall(r"\d+", text)[:2])) for text in page.texts(".given-sum")]
    assert sorted(sums) == sorted(
        [*(sorted([7, n]) for n in range(2, 13)), *(sorted([8, n]) for n in range(2, 13) if n != 7)]
    )
    assert {"Star Hops", "Collect the stars"} <= set(re.findall(r"Star Hops|Collect the stars", page.text()))
    given = teacher.submit(due_in="week").url
    assert "7 times" not in teacher.page.text("h1") and "7, 8" in teacher.page.text("h1")
    assert "common square" not in teacher.open(f"{given}/worksheet").text()


def test_a_routine_follows_its_topics_for_a_group_that_pupils_never_see(teacher, group, pupils):
    anna, boris, _vera = pupils
    teacher.post(f"{group}/groups", name="Slow snails", pupil=[1])
    draft(teacher, group, topic=["times-8", "times-7"], work="routine")
    task = teacher.submit(who="group-1", days=1).url
    teacher.post(f"{group}/groups", group=1, name="Slow snails", pupil=[2])
    assert "7, 8" not in boris.open("/").text()
    assert "snails" not in anna.open("/").html
    anna.open(homework_of(task.replace("tasks", "sets")))
    while anna.page.has("#answer"):
        anna.answer(sum=result_of(anna.page.attributes("#answer", "data-sum")[0]))
    assert "100" in teacher.open(task).text("tbody")


def test_a_cell_gives_names_what_was_typed_and_practice_for_just_those(teacher, group, pupils):
    draft(teacher, group, topic="times-7", kind="recall", count=11)
    given = teacher.submit(tries=1, hints=0).url
    for person, wrong in zip(pupils, (["7*8"], [], []), strict=True):
        for _sum in range(11):
            (asked,) = person.open(homework_of(given)).attributes("#answer", "data-sum")
            person.answer(sum=result_of(asked) - 2 * (Fact.parse(asked).key in wrong))
    rows = list(csv.DictReader(io.StringIO(teacher.open(f"{group}/facts.csv").html.lstrip("\ufeff"))))
    assert [row["7×8"] for row in rows] == ["weak", "learning", "learning"]
    page = teacher.open(teacher.open(f"{group}/facts?topic=times-7").links(".by-facts .mastery-weak")[0])
    assert "= 54" in page.text("li")
    assert teacher.submit().text("tbody th") == "Anna Ivanova"
    assert teacher.open("/teach/pupils/1/sheet").count(".strategy") == 1


def test_a_check_up_runs_by_the_servers_clock_and_a_late_answer_is_kept_outside_the_mark(
    teacher, group, pupils, clock, db
):
    anna, boris, _vera = pupils
    draft(teacher, group, topic="times-7", work="check-up", count=4)
    given = teacher.submit(minutes=2).url
    teacher.post(f"{given}/more-minutes", pupil=2, minutes=5)
    for person in (anna, boris):
        assert not person.open(homework_of(given)).has("#answer")
        assert not person.submit().has("[value=hint], [value=show]")
        person.answer(sum=result_of(person.page.attributes("#answer", "data-sum")[0]))
        person.go_on()
    clock.now += 180
    for person in (anna, boris):
        person.answer(sum=result_of(person.page.attributes("#answer", "data-sum")[0]))
    assert db.value("SELECT count(*) FROM attempts") == 4
    assert "Time is up" in anna.open(homework_of(given)).text()
    assert "Your mark: 25%" in anna.page.text()
    assert "2 minutes left" in boris.open(homework_of(given)).text()


def test_the_term_compares_only_those_who_took_both(teacher, group, pupils, clock):
    anna, boris, vera = pupils
    draft(teacher, group, topic="times-7", work="check-up", count=11)
    first = teacher.submit().url
    for person in (anna, boris):
        person.open(homework_of(first))
        answer_sums(person, wrong=["7*8", "7*9", "6*7"])
    clock.now += 60 * DAY
    teacher.post("/teach/login", username="maths", password=PASSWORD)
    teacher.post(f"{first}/again")
    second = teacher.submit().url
    for person in (anna, vera):
        person.open(homework_of(second))
        answer_sums(person)
    assert teacher.open(f"{group}/term").text(".before-and-after") == "The whole class 1 pupil, 22 sums 73% → 100%"


def test_a_pupil_sees_a_comment_but_never_a_note(teacher, group, pupils):
    given = teacher.give(group)
    teacher.post(f"{group}/marks/{id_in(given)}/1", note="Ask her mother", comment="<b>Good</b> start")
    teacher.post("/teach/pupils/1/comment", comment="Keep going")
    page = pupils[0].open("/")
    assert "<b>Good</b> start" in page.text() and "Keep going" in page.text()
    assert "mother" not in page.html
    assert "Keep going" not in pupils[1].open("/").html


def test_last_years_set_can_be_given_again(teacher, group):
    given = teacher.give(group, title="My favourite")
    teacher.post(f"{group}/move-up", new_name="6B")
    teacher.open(f"{group}/sets/new")
    assert teacher.submit("form:has([name=again])").form()[1]["title"] == ["My favourite"]
    assert teacher.submit().url != given


def test_every_plans_slides_have_answers_and_anyone_may_read_them(app):
    stranger = Person(app)
    for slug, plan in lesson_plans().items():
        assert stranger.open(f"/teach/plans/{slug}").status == 200
        for number in range(1, len(plan.slides) + 1):
            assert not stranger.open(f"/teach/plans/{slug}/slides/{number}").has(".slide p > b")
            assert stranger.open(f"/teach/plans/{slug}/slides/{number}?answer=yes").has(".slide p > b")


def test_a_round_on_a_topic_reveals_the_commonest_mistake_and_names_nobody(teacher, group, pupils):
    teacher.post(f"{group}/live", set="topic-times-7")
    for person in pupils:
        person.open("/live")
    teacher.submit("form:has([name=action])", action="next")
    for person in pupils[:2]:
        (asked,) = person.open("/live").attributes("#answer", "data-sum")
        person.answer(sum=result_of(asked) + 7)
    page = teacher.submit("form:has([name=action])", action="reveal")
    assert f": {result_of(asked) + 7}." in page.text() and page.has(".strategy")
    teacher.submit("form:has([name=action])", action="end")
    assert "Anna" not in teacher.submit("form[action$=practice]").text()
    assert ["After the round" in person.open("/").text() for person in pupils] == [
        True,
        True,
        False,
    ]
