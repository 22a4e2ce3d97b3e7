"""Several children on one device."""

import pytest

from tests.people import PASSWORD, Person, homework_of, pupil


@pytest.fixture
def family_tablet(app, teacher):
    """It remembers Anna and Boris, and Boris is logged in."""
    tablet = Person(app)
    for code in teacher.codes(teacher.new_class())[:2]:
        tablet.join(code)
        tablet.post("/who", action="remember")
    return tablet


def test_a_remembered_child_takes_her_turn_until_she_is_forgotten(family_tablet):
    assert "Anna" in family_tablet.post("/who", player=1).text(".top")
    assert family_tablet.post("/who", player=3).status == 404
    family_tablet.post("/who", player=2, action="forget")
    assert family_tablet.post("/who", player=2).status == 404


def test_a_pause_brings_the_question_but_holds_up_no_answer(family_tablet, clock, db):
    family_tablet.open("/daily")
    clock.now += 3600
    family_tablet.solve()
    assert db.column("SELECT DISTINCT learner_id FROM attempts") == [2]
    clock.now += 3600
    assert family_tablet.open("/daily").text("h1") == "Who is playing?"
    assert family_tablet.submit('form:has([name=player][value="2"])').has("#answer")


def test_a_forgotten_guest_can_still_reach_her_work(app):
    tablet = Person(app)
    tablet.open("/daily")
    tablet.solve()
    tablet.post("/who", action="remember")
    tablet.post("/who")
    tablet.post("/who", player=1, action="forget")
    tablet.post("/me/guest", guest=1)
    assert tablet.open("/progress/attempts").has(".attempts li")


def test_a_classs_device_shows_nothing_private_and_can_be_ended(app, teacher):
    group = teacher.new_class()
    code = teacher.codes(group)[0]
    at_home = pupil(app, code)
    at_home.solve_all(homework_of(teacher.give(group)))
    teacher.post(f"{group}/tasks/new", task="path-adding")
    teacher.post("/teach/pupils/1/comment", comment="Lovely work")
    tablet = Person(app)
    tablet.post("/teach/login", username="maths", password=PASSWORD)
    tablet.post(f"{group}/devices", action="give")
    assert tablet.open(group).status == 403
    front = tablet.post("/who", player=1).text()
    for private in ("Your mark", "Lovely work", "% done"):
        assert private in at_home.open("/").text()
        assert private not in front
    assert code not in tablet.open("/me").html
    assert tablet.open("/").links("#who") == ["/who"]
    for action in ("remember", "add", "topic"):
        assert tablet.post("/who", action=action, name="Zed", player=1, topic="times-7").status == 404
    teacher.post(f"{group}/devices", device=1)
    assert "Anna" not in tablet.open("/").html
    assert tablet.post("/who", player=1).status == 404


def test_a_new_player_is_named_and_remembered_and_the_child_before_her_is_not_lost(app):
    tablet = Person(app)
    tablet.open("/daily")
    tablet.solve()
    tablet.open("/who")
    assert "Younger" in tablet.submit("#new-player", name=" Younger ").text(".top")
    assert tablet.open("/who").text(".players") == "Younger"
    tablet.submit("form:has([name=guest])")
    assert tablet.open("/progress/attempts").has(".attempts li")


def test_a_parents_topic_is_on_the_childs_front_page_on_any_device(app, teacher, family_tablet):
    family_tablet.post("/who", player=1, action="topic", topic="times-7")
    assert not family_tablet.open("/").has("#home-topic")
    at_school = pupil(app, teacher.codes("/teach/classes/1")[0])
    assert at_school.open("/").links("#home-topic") == ["/recall?topic=times-7"]
    assert family_tablet.post("/who", player=3, action="topic", topic="times-7").status == 404
    family_tablet.post("/who", player=1, action="topic", topic="")
    assert not at_school.open("/").has("#home-topic")


def test_a_parent_with_no_school_prints_each_childs_sheet(app):
    tablet = Person(app)
    for name in ("Elder", "Younger"):
        tablet.open("/recall?topic=times-7")
        tablet.solve()
        tablet.post("/me", name=name)
        tablet.post("/who", action="remember")
        tablet.post("/who")
    sheet = tablet.post("/who", player=1, action="sheet").text(".sheet")
    assert "Elder" in sheet
    assert "Number facts known: 0 of" in sheet
    assert "Homework" not in sheet


def test_a_parents_look_at_a_sheet_leaves_the_turn_and_is_only_for_remembered_children(app):
    tablet = Person(app)
    for name in ("Elder", "Younger"):
        tablet.post("/who", action="add", name=name)
    assert "Elder" in tablet.post("/who", player=1, action="sheet").text(".sheet")
    assert "Younger" in tablet.open("/progress/sheet").text(".sheet")
    assert Person(app).open("/who?sheet=1").status == 404
