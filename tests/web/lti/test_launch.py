"""Who gets in, and to what."""

import base64
import json

import pytest

from tests.people import PASSWORD, Person, Teacher, homework_of
from tests.web.lti.stand_in import StandIn, key_called
from trainer.lti.launch import CLAIM, DEEP_LINK_CLAIM
from trainer.lti.platform import check_address
from trainer.store.lti import platforms
from trainer.text.errors import InputError


def who(person):
    return person.open("/").text("header")


def test_with_no_platform_there_is_no_key_and_no_launch(app):
    assert app.test_client().get("/lti/keys").json == {"keys": []}
    assert "not registered" in Person(app).open("/lti/login?iss=https://moodle.example").text()


def test_a_second_launch_finds_the_same_class_and_pupil(app, platform, teacher, db):
    given = teacher.give(teacher.group)
    for _device in range(2):
        assert platform.launch(Person(app), "t1", "Instructor").url == teacher.group
        child = Person(app)
        assert platform.launch(child, "p1", "Learner", assignment=given.split("/")[-1]).url.startswith(
            homework_of(given)
        )
        assert "Ada Quill" in who(child) and child.open(teacher.group).status == 403
    assert [db.value(f"SELECT count(*) FROM {table}") for table in ("teachers", "classes", "learners")] == [1, 1, 1]
    assert platform.launch(Person(app), "t2", "Instructor").url == teacher.group
    assert "school.example" not in "".join(db.conn.iterdump())
    assert Person(app).post("/teach/login", username="May Fenn", password="").status == 422


BAD_CLAIMS = [
    ({"iss": "https://other.example"}, "another platform"),
    ({"aud": "other"}, "another tool"),
    ({"aud": ["client", "other"]}, "another tool"),
    ({"aud": ["client", "other"], "azp": "other"}, "another tool"),
    ({"nonce": "other"}, "has been used"),
    ({"exp": None}, "expired"),
    ({"sub": ""}, "who you are"),
    ({CLAIM + "deployment_id": "2"}, "deployment"),
    ({CLAIM + "context": []}, "which course"),
    ({CLAIM + "version": "1.1"}, "kind of launch"),
    ({CLAIM + "roles": ["http://purl.imsglobal.org/vocab/lis/v2/institution/person#Instructor"]}, "Your role"),
]


def test_a_launch_that_is_not_right_stores_nothing(app, platform, db):
    for changes, cause in BAD_CLAIMS:
        page = platform.launch(Person(app), "t1", "Instructor", changes)
        assert page.status == 400 and cause in page.text(".alert"), changes
    assert db.value("SELECT count(*) FROM teachers") == 0


def test_only_the_platforms_signature_counts_and_its_key_may_change(app, platform):
    person = Person(app)
    form = platform.launch_form(person, "t1", "Instructor")
    unsigned = base64.urlsafe_b64encode(json.dumps({"alg": "none"}).encode()).decode().rstrip("=")
    forged = platform.launch_form(person, "t1", "Instructor", key=key_called("second"))
    for bad in (forged, form | {"id_token": f"{unsigned}.{form['id_token'].split('.')[1]}."}, form | {"id_token": "é"}):
        assert "not signed" in person.send("/lti/launch", bad).text()
    platform.key = key_called("second")
    assert platform.launch(person, "t1", "Instructor").url.startswith("/teach/classes")


@pytest.mark.parametrize(
    ("claim", "off", "status"), [("iat", 55, 200), ("iat", 65, 400), ("exp", -55, 200), ("exp", -65, 400)]
)
def test_a_minute_of_clock_skew(app, platform, clock, claim, off, status):
    assert platform.launch(Person(app), "t1", "Instructor", {claim: clock.now + off}).status == status


def test_a_launch_works_once(app, platform, teacher, clock):
    child = Person(app)
    form = platform.launch_form(child, "p1", "Learner")
    late = platform.launch_form(child, "p1", "Learner", {"exp": clock.now + 9999})
    assert child.send("/lti/launch", form).status == 200
    assert Person(app).send("/lti/launch", form).status == 400
    clock.now += 601
    assert child.send("/lti/launch", late).status == 400


def test_with_no_cookies_it_offers_a_link_that_works_once(app, platform, teacher):
    frame, window = Person(app, Sec_Fetch_Dest="iframe"), Person(app)
    page = frame.send("/lti/launch", platform.launch_form(Person(app), "p1", "Learner"))
    assert "Set-Cookie" not in page.response.headers
    assert "frame-ancestors" not in page.response.headers["Content-Security-Policy"]
    (link,) = page.links("a[target=_blank]")
    for _click in range(2):
        assert "frame-ancestors 'none'" in window.open(link).response.headers["Content-Security-Policy"]
        assert "Ada Quill" in who(window)
    assert "has been used" in Person(app).open(link).text()


def test_a_guest_in_that_browser_is_not_lost(app, platform, teacher, db):
    child = Person(app)
    child.open("/daily")
    child.solve()
    platform.launch(child, "p1", "Learner")
    child.post("/me/guest", guest=db.value("SELECT id FROM learners WHERE class_id IS NULL"))
    assert len(child.open("/progress/attempts").soup.select(".attempts li")) == 1


def test_nothing_reaches_another_course_deployment_or_platform(app, platform, teacher, db):
    given = teacher.give(teacher.group)
    number = given.split("/")[-1]
    platform.register("2")
    with StandIn(app) as other:
        for where, changes, course in (
            (platform, {}, "c2"),
            (platform, {CLAIM + "deployment_id": "2"}, "c1"),
            (other, {}, "c1"),
        ):
            stranger, child = Person(app), Person(app)
            subject = "t2" if course == "c2" else "t1"
            assert where.launch(stranger, subject, "Instructor", changes, course=course, assignment=number).url != given
            assert where.launch(child, "p1", "Learner", changes, course=course, assignment=number).url == "/"
            assert stranger.open(teacher.group).status == child.open(homework_of(given)).status == 404
            where.launch(stranger, subject, "Instructor", changes, course=course, deep_link=True)
            assert stranger.submit(assignment=number).status == 404


def test_a_pupil_waits_for_the_teacher_and_a_removed_platform_is_refused(app, platform, db):
    assert "Your teacher has to open" in platform.launch(Person(app), "p1", "Learner").text()
    group, person = platform.launch(Person(app), "t1", "Instructor").url, Person(app)
    form = platform.launch_form(person, "t1", "Instructor")
    platforms.remove(db, platform.id)
    assert "not registered" in person.send("/lti/launch", form).text()
    platform.register("1")
    assert platform.launch(person, "t1", "Instructor").url == group


def test_an_account_is_linked_by_its_password(app, platform, teacher):
    own = Teacher(app)
    earlier = own.new_class()
    teacher.open(f"{teacher.group}/platform")
    assert teacher.submit("#account", username="maths", password="not the password").status == 422
    assert not teacher.submit("#account", username="maths", password=PASSWORD).has("#account")
    again = Person(app)
    platform.launch(again, "t1", "Instructor")
    assert again.open(earlier).status == own.open(teacher.group).status == 200


@pytest.mark.parametrize("task", ["lesson-last-digits", "game-snail"])
def test_deep_linking_makes_an_assignment_once_with_no_cookies(app, platform, teacher, db, task):
    chooser = platform.launch(Person(app), "t1", "Instructor", deep_link=True)
    for _click in range(2):
        page = Person(app).submit("form.task", chooser, task=task, title="Sums")
    assert not page.text(".alert")
    url, fields = page.form()
    claims = platform.read(fields["JWT"][0])
    (item,) = claims[DEEP_LINK_CLAIM + "content_items"]
    assert (url, claims["aud"], claims[DEEP_LINK_CLAIM + "data"]) == (f"{platform.url}/chosen", platform.url, "ours")
    assert db.tuples("SELECT id, title FROM assignments") == [(int(item["custom"]["assignment"]), "Sums")]
    assert "Sums" in platform.launch(Person(app), "t1", "Instructor", deep_link=True).text("#assignment")
    assert platform.launch(Person(app), "p1", "Learner", deep_link=True).status == 400


@pytest.mark.parametrize(
    "url",
    [
        "http://school.example/k",
        "http://127.0.0.1.example/",
        "ftp://localhost/",
        "https://a@b.example/",
        "https://[",
        "",
    ],
)
def test_addresses_that_are_never_called(url):
    with pytest.raises(InputError, match="https://"):
        check_address(url)
