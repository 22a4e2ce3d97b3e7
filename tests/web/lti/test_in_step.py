"""The class list and the marks, against a platform that fails."""

from contextlib import closing

import pytest

from tests.people import PASSWORD, Person, Teacher, homework_of, pupil
from tests.web.lti.stand_in import StandIn, listed, send, update
from trainer.web import create_app
from trainer.web.site import site_of


def test_the_list_follows_the_course_across_pages(platform, teacher):
    update(teacher, platform, p1="Learner", t2="Mentor", p2="Learner", p3="Learner")
    update(teacher, platform, p1="Learner", p3="Learner")
    assert listed(teacher) == ["Ada Quill", "Zoë Lind", "Tom Marsh (archived)"]
    update(teacher, platform, p1="Learner", p2="Learner", p3="Learner")
    assert listed(teacher) == ["Ada Quill", "Tom Marsh", "Zoë Lind"]


@pytest.mark.parametrize("fault", [("Down", 503), ("<html>", 200), ("", 302, {"Location": "/keys"})])
def test_a_list_that_breaks_off_archives_nobody(platform, teacher, fault):
    everyone = {"p1": "Learner", "p2": "Learner", "p3": "Learner"}
    update(teacher, platform, **everyone)
    platform.faults["/members?from=2"] = fault
    assert "could not be updated" in update(teacher, platform, **everyone).text("#list")
    assert listed(teacher) == ["Ada Quill", "Tom Marsh", "Zoë Lind"]


def test_an_address_that_is_not_the_platforms_is_not_called(app, platform, teacher):
    with StandIn(app) as other:
        platform.faults["/members"] = {"members": []}, {"Link": f'<{other.url}/members>; rel="next"'}
        assert "not registered" in update(teacher, platform).text("#list") and other.calls == []


def test_an_erased_pupil_stays_away_until_the_teacher_asks(app, platform, teacher, db):
    update(teacher, platform, p1="Learner")
    teacher.post(f"{teacher.pupils(teacher.group)[0]}/erase", sure="yes")
    update(teacher, platform, p1="Learner")
    assert "erased" in platform.launch(Person(app), "p1", "Learner").text() and listed(teacher) == []
    assert not any(trace in "".join(db.conn.iterdump()) for trace in ("Quill", "'p1'"))
    teacher.post(f"{teacher.group}/platform", action="let-back")
    assert listed(teacher) == ["Ada Quill"]


def test_a_match_with_a_card_grants_nothing_until_confirmed_and_loses_nothing(app, platform, teacher, given):
    teacher.post(f"{teacher.group}/pupils", names="Quill Ada\nTom Marsh", confirm="yes")
    by_card = pupil(app, teacher.codes(teacher.group)[0])
    by_card.open(homework_of(given))
    by_card.solve()
    update(teacher, platform, p1="Learner", p2="Learner")
    assert len(listed(teacher)) == 2 and "Pupils to confirm: 2" in teacher.page.text()
    launched = Person(app)
    platform.launch(launched, "p1", "Learner", assignment=given.split("/")[-1])
    assert not launched.open("/progress/attempts").has(".attempts li")
    launched.open("/daily")
    launched.solve()
    toms = teacher.open(f"{teacher.group}/platform").soup.select("#matches [value=other]")[1]["name"]
    teacher.submit("#matches", **{toms: "other"})
    assert listed(teacher) == ["Quill Ada", "Tom Marsh (1)", "Tom Marsh (2)"]
    for person in (by_card, launched):
        assert len(person.open("/progress/attempts").soup.select(".attempts li")) == 2
    assert send(platform) == {"p1": 50}


def test_a_course_can_take_over_a_class_that_has_cards(app, platform, teacher):
    earlier = Teacher(app).new_class(names="Ada Quill\nBo Li")
    update(teacher, platform, p1="Learner", p2="Learner")
    teacher.submit("#account", username="maths", password=PASSWORD)
    teacher.submit("#class", class_=earlier.split("/")[-1])
    teacher.submit("#matches")
    teacher.group = platform.launch(teacher, "t1", "Instructor").url
    assert teacher.group == earlier and listed(teacher) == ["Ada Quill", "Bo Li", "Tom Marsh"]


def test_the_platform_gets_the_markbooks_figure_whenever_it_changes(platform, teacher, given, child):
    assert send(platform) == {}
    child.solve()
    assert send(platform) == {"p1": 50}
    child.go_on()
    child.answer(sum="1+1=3")
    child.solve()
    assert send(platform) == {"p1": 75}
    cell = teacher.open(f"{teacher.group}/marks").links("tbody td a")[0]
    teacher.post(cell, percent=90)
    platform.token = "second token"
    assert send(platform) == {"p1": 90}
    teacher.post(cell, excused="yes")
    assert send(platform) == {"p1": None}
    platform.calls.clear()
    send(platform)
    assert platform.calls == []


def test_a_refused_mark_is_explained_and_arrives_after_a_restart(platform, teacher, child, clock):
    platform.faults["/items"] = "Unpublished, ask head@school.example", 422
    child.solve()
    assert send(platform) == send(platform) == {} and sum("scores" in path for path in platform.calls) == 1
    assert "Marks that have not arrived: 1" in teacher.open(teacher.group).text()
    told = teacher.open(f"{teacher.group}/platform").text("#marks")
    assert "Ada Quill" in told and "answered 422: Unpublished, ask …" in told
    platform.faults.clear()
    clock.now += 6
    with closing(site_of(create_app(platform.site.folder.path, cdn=False))) as restarted:
        restarted.clock = clock
        restarted.mark_sender.work()
    assert "Arrived: 1. Not yet: 0." in teacher.open(f"{teacher.group}/platform").text() and platform.scores


def test_an_endless_answer_is_given_up_on(platform, teacher, child):
    def endless():
        while True:
            yield b" " * 100_000

    platform.faults["/token"] = platform.faults["/items"] = endless(), 200
    child.solve()
    assert send(platform) == {} and "too long or too slow" in teacher.open(f"{teacher.group}/platform").text()


def test_the_teacher_is_told_where_her_changes_and_the_course_disagree(platform, teacher):
    update(teacher, platform, p1="Learner", p2="Learner")
    ada, tom = teacher.pupils(teacher.group)
    assert "two people" in teacher.post(f"{ada}/merge", other=tom.split("/")[-1]).text()
    teacher.post(tom, archived="yes")
    assert "Tom Marsh" in update(teacher, platform, p1="Learner", p2="Learner").text("#list .news")
