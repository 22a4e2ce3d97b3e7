"""What Moodle was seen to do, and what Canvas's source says that it does."""

import pytest
from werkzeug.serving import make_ssl_devcert

from tests.people import Person, Teacher
from tests.web.lti.stand_in import MARKS, StandIn, listed, send, update
from trainer.lti import calls
from trainer.lti.launch import LINE_ITEM_SCOPE, SCORE_SCOPE


def solve_by_a_link_with_no_column(platform, given, scopes=(LINE_ITEM_SCOPE, SCORE_SCOPE)):
    child = Person(platform.app)
    ungraded = {MARKS: {"lineitems": f"{platform.url}/items", "scope": list(scopes)}}
    platform.launch(child, "p1", "Learner", ungraded, assignment=given.split("/")[-1])
    child.solve()


def marks_page(teacher):
    return teacher.open(f"{teacher.group}/platform")


def test_a_column_is_made_only_when_the_teacher_asks(platform, teacher, given):
    solve_by_a_link_with_no_column(platform, given)
    assert send(platform) == {}
    assert "/items" not in platform.calls
    assert "has no column" in marks_page(teacher).text("#marks")
    teacher.submit("form:has([value=column])")
    send(platform)
    assert list(platform.scores) == [("made", "p1")]


def test_a_plain_link_is_given_an_assignment(app, platform, teacher, given):
    child = Person(app)
    assert platform.launch(child, "p1", "Learner", assignment="plain").url == "/"
    marks_page(teacher)
    teacher.submit("#marks form.row:last-of-type", assignment=given.split("/")[-1])
    platform.launch(child, "p1", "Learner", assignment="plain")
    child.solve()
    assert send(platform) == {"p1": 50}


def test_no_column_is_offered_without_the_scope_for_it(platform, teacher, given):
    solve_by_a_link_with_no_column(platform, given, scopes=[SCORE_SCOPE])
    assert "Turn on grades" in marks_page(teacher).text("#marks")
    assert not teacher.page.has("[value=column]")


@pytest.mark.parametrize("status", [404, 412])
def test_a_refused_column_is_explained(platform, teacher, given, status):
    solve_by_a_link_with_no_column(platform, given)
    platform.faults["/items"] = "", status
    marks_page(teacher)
    assert "add the link as an assignment" in teacher.submit("form:has([value=column])").text(".alert")


def test_marks_for_a_deleted_activity_wait_for_the_teacher(platform, teacher, child, clock):
    platform.faults["/items"] = "[]", 404
    child.solve()
    for _hour in range(3):
        send(platform)
        clock.now += 3600
    assert sum("scores" in path for path in platform.calls) == 1
    told = marks_page(teacher).text("#marks")
    assert "no longer has this column" in told
    assert "Next try" not in told
    teacher.submit("form:has([value=unlink])")
    child.go_on()
    child.solve()
    send(platform)
    assert sum("scores" in path for path in platform.calls) == 1
    assert "have not arrived" not in teacher.open(teacher.group).text()


def test_marks_that_were_given_up_on_can_be_tried_again(platform, teacher, child):
    platform.faults["/items"] = "", 404
    child.solve()
    send(platform)
    platform.faults.clear()
    teacher.post(f"{teacher.group}/platform", action="retry")
    assert send(platform) == {"p1": 50}


def test_a_missing_token_address_is_not_taken_for_a_deleted_activity(platform, child, clock):
    platform.faults["/token"] = "", 404
    child.solve()
    assert send(platform) == {}
    platform.faults.clear()
    clock.now += 6
    assert send(platform) == {"p1": 50}


def test_a_reason_in_the_status_line_is_shown(platform, teacher, child):
    platform.faults["/items"] = "[]", "400 Incorrect score received"
    child.solve()
    send(platform)
    assert "answered 400: Incorrect score received" in marks_page(teacher).text("#marks")


def test_work_is_handed_in_once_when_it_is_finished(platform, teacher, child):
    child.solve()
    send(platform)
    child.go_on()
    child.solve()
    send(platform)
    teacher.post(teacher.open(f"{teacher.group}/marks").links("tbody td a")[0], percent=90)
    assert send(platform) == {"p1": 90}
    assert platform.hand_ins == [("p1", "Completed")]


def test_a_teacher_who_is_listed_as_a_learner_is_no_pupil(app, platform, teacher):
    platform.launch(Person(app), "t2", "Instructor")
    update(teacher, platform, t2="Learner", p1="Learner")
    assert listed(teacher) == ["Ada Quill"]


def test_one_who_was_listed_before_her_first_launch_leaves_the_list(app, platform, teacher):
    update(teacher, platform, t2="Learner", p1="Learner")
    platform.launch(Person(app), "t2", "Instructor")
    assert listed(teacher) == ["Ada Quill", "Jo Reed (archived)"]


def test_switching_role_keeps_a_teachers_login_and_gives_her_no_other_class(app, platform, teacher, db):
    assert platform.launch(teacher, "t1", "Learner").url == teacher.group
    others = platform.launch(Person(app), "t2", "Instructor", course="c2").url
    assert "cannot be a pupil" in platform.launch(teacher, "t1", "Learner", course="c2").text()
    assert teacher.open(others).status == 404
    assert teacher.open(teacher.group).status == 200
    assert db.value("SELECT count(*) FROM learners") == 0


def test_a_pupil_who_later_helps_in_another_course_keeps_her_work(app, platform, child):
    child.solve()
    platform.launch(Person(app), "p1", "TeachingAssistant", course="c2")
    again = Person(app)
    platform.launch(again, "p1", "Learner")
    assert again.open("/progress/attempts").has(".attempts li")


@pytest.mark.parametrize("role", ["Account admin", "Test Student"])
def test_someone_who_only_tries_the_link_is_told_that_it_works(platform, teacher, db, role):
    page = platform.launch(teacher, "x", role)
    assert page.status == 200
    assert "The connection works" in page.text()
    update(teacher, platform, x=role, p1="Learner")
    assert listed(teacher) == ["Ada Quill"]
    assert db.value("SELECT count(*) FROM teachers") == 1


@pytest.mark.parametrize(("is_trusted", "status"), [(True, 200), (False, 400)])
def test_the_systems_own_authorities_are_trusted(app, tmp_path, monkeypatch, is_trusted, status):
    certificate = make_ssl_devcert(str(tmp_path / "school"), host="localhost")
    if is_trusted:
        # OpenSSL takes this file for the system's store.
        monkeypatch.setenv("SSL_CERT_FILE", certificate[0])
    monkeypatch.setattr(calls, "_client", calls._client.__wrapped__)
    with StandIn(app, certificate=certificate) as platform:
        assert platform.launch(Teacher(app, username=None), "t1", "Instructor").status == status
