"""A live round, from the teacher's forms and the pupils' pages."""

from types import SimpleNamespace

import pytest

from tests.people import PASSWORD, Person, pupil
from tests.solving import right_answer
from trainer.actions.timekeeping import keep_time
from trainer.learning.path import worlds
from trainer.school.activity import FORGOTTEN_SECONDS
from trainer.web import create_app
from trainer.web.site import site_of


@pytest.fixture
def lesson(app, teacher):
    """A class whose draft has two questions: make 9 from 2 and 3, and then find all their moves."""
    site_of(app).timekeeper.wake = lambda: None
    group = teacher.new_class(names="Anna\nBoris\nVera\nGleb")
    teacher.open(f"{group}/sets/new")
    editor = teacher.submit(editor="yes").url
    for kind in ("justify", "find-moves"):
        teacher.post(editor, kind=kind, blue="f2 g3", red="d7", pair="f2 g3", target="b9", add="yes")
    return SimpleNamespace(group=group, url=f"{group}/live", pupils=[pupil(app, code) for code in teacher.codes(group)])


def press(teacher, lesson, button):
    teacher.open(lesson.url)
    return teacher.submit("form:has([name=at])", action=button)


def begin(teacher, lesson, source=1, **terms):
    teacher.open(lesson.url)
    teacher.submit(set=source, **terms)
    for child in lesson.pupils:
        child.open("/live")
    return press(teacher, lesson, "next")


def give(child, *sums):
    child.open("/live")
    return [child.answer(sum=typed) for typed in sums][-1]


def test_pupils_are_called_in_from_anywhere_and_after_logging_in(app, teacher, lesson):
    code = teacher.codes(lesson.group)[1]
    teacher.open(lesson.url)
    assert teacher.submit(set=1).has(".qr") and "0 of 4" in teacher.page.text()
    lesson.pupils[0].open(lesson.pupils[0].open("/practice").links("#calls a")[0])
    latecomer = Person(app)
    latecomer.open("/live")
    assert "You are in" in latecomer.submit(code=code).text()
    assert teacher.open(lesson.url).text(".arrivals") == "Anna Boris"


def test_the_wall_counts_pupils_and_shows_no_names_and_no_typing(teacher, lesson):
    anna, boris, vera, gleb = lesson.pupils
    assert "12 − 3" not in begin(teacher, lesson).html
    give(anna, "12 - 3 = 9", "12-3=9", "3^2=9", "112-3=109")
    give(boris, "12 minus 3 is 9")
    give(vera, "3^2=6", "2-3=9", "12-3=9")
    give(gleb, "3^2=6", "3^2=6")
    assert "4 of 4" in teacher.open(lesson.url).text(".so-far") and "12 − 3" not in teacher.page.html
    page = press(teacher, lesson, "reveal")
    assert page.text(".wall") == "12 − 3 = 9 3 rarest 3² = 9 1"
    assert "Multiplied instead of raised (2). 3² is" in page.text(".slip")
    assert not any(word in page.text() for word in ("Anna", "Gleb", "minus", "112"))
    assert [child.open("/live").text(".live-note b") for child in lesson.pupils] == [
        "+17 points",
        *["+10 points"] * 2,
        "",
    ]
    assert page.text(".goals") == "Our goal 37/72"
    assert teacher.submit("form:has(.wall)", hide="3^2=9").text(".wall") == "12 − 3 = 9 3"
    assert "3²" in teacher.submit("form:has(.wall)").text(".wall")


def test_picks_are_drawn_on_the_board(teacher, lesson):
    begin(teacher, lesson)
    press(teacher, lesson, "next")
    for child, picked in zip(lesson.pupils, ("b9 c1", "b9", "b9"), strict=False):
        child.open("/live")
        child.answer(pick=picked)
    page = press(teacher, lesson, "reveal")
    assert sorted(page.text(".count").split()) == ["1", "3"] and page.has(".mark.wrong") and page.has(".mark.missed")


def test_an_answer_that_crosses_the_reveal_is_kept_and_marked_and_scores_nothing(teacher, lesson, db):
    anna, boris, vera, _gleb = lesson.pupils
    begin(teacher, lesson)
    pages = [child.open("/live") for child in (anna, boris, vera)]
    for child, page, button in zip((anna, boris, vera), pages, ("reveal", "next", "end"), strict=True):
        assert not press(teacher, lesson, button).has(".wall")
        for _twice in range(2):
            assert "After the reveal" in child.submit("#answer", page, htmx=True, sum="12-3=9").html
    grid = teacher.open("/teach/live/1/pupils")
    assert db.value("SELECT count(*) FROM attempts") == len(grid.soup.select("a.result sup")) == 3
    assert grid.text("tbody td:last-child") == "0 0 0 0"


@pytest.fixture
def teacher_at_another_worker(app, teacher, clock):
    """The same teacher, served by a second app on the same data folder."""
    other_app = create_app(site_of(app).folder.path, cdn=False)
    site_of(other_app).clock = clock
    site_of(other_app).timekeeper.wake = lambda: None
    person = Person(other_app)
    person.open("/teach/login")
    person.submit(username="maths", password=PASSWORD)
    yield person
    site_of(other_app).close()


def test_every_worker_shows_the_same_points_after_a_merge_and_its_undoing(teacher, lesson, teacher_at_another_worker):
    def points_shown_to(person):
        return person.open("/teach/live/1/pupils").text("tbody td:last-child")

    anna_url, boris_url, *_others = teacher.pupils(lesson.group)
    anna_id = anna_url.split("/")[-1]
    begin(teacher, lesson)
    give(lesson.pupils[0], "12-3=9")
    press(teacher, lesson, "reveal")
    assert points_shown_to(teacher) == "10 0 0 0"

    teacher.post(f"{boris_url}/merge", other=anna_id, confirm="yes")
    assert points_shown_to(teacher) == points_shown_to(teacher_at_another_worker) == "10 0 0"

    teacher.post(f"{boris_url}/unmerge", source=anna_id)
    assert points_shown_to(teacher) == points_shown_to(teacher_at_another_worker) == "10 0 0 0"


def test_two_devices_of_the_teacher_skip_no_question(teacher, lesson, db):
    teacher.open(lesson.url)
    teacher.submit(set=1)
    for page in [teacher.open(lesson.url), teacher.open("/teach/live/1/pupils")] * 2:
        teacher.submit("form:has([name=at])", page, action="next")
    assert db.column("SELECT number FROM activities") == [1]


def test_nothing_gives_the_answer_before_the_reveal(teacher, lesson):
    anna = lesson.pupils[0]
    teacher.draft(lesson.group, "common-squares", 1)
    begin(teacher, lesson, 2)
    anna.open("/live")
    assert anna.answer(action="show").has("#answer") and anna.reload("/live/1/2").status == 404
    anna.open("/live")
    assert not anna.answer(pick="a0").has(".mark.missed") and "Your answer is in" in anna.page.text()
    assert [anna.open(url).status for url in ("/progress/work/1", "/replay/1", "/progress/work/1/analysis")] == [
        422
    ] * 3
    assert "Stuck (1): Anna" in teacher.open("/teach/live/1/pupils").text()
    press(teacher, lesson, "reveal")
    assert anna.open("/live").has(".mark.missed") and anna.open("/progress/work/1").status == 200


def test_an_open_set_lends_fresh_puzzles_and_spends_no_tries(teacher, lesson, db):
    anna, given = lesson.pupils[0], teacher.give(lesson.group, ["justify", "land"], 4, tries=1)
    begin(teacher, lesson, 2)
    give(anna, "1+1=3")
    asked, given_out = (db.column(f"SELECT puzzle_id FROM {table}") for table in ("questions", "items"))
    assert len(asked) == 4 and not set(asked) & set(given_out)
    assert not teacher.open(given).has("a.result") and "1+1=3" in anna.open("/progress").text()


@pytest.mark.parametrize("source", ["needs", *(f"world-{slug}" for slug in worlds())])
def test_a_round_from_the_path_or_the_needs_can_be_played_through(teacher, lesson, source):
    anna = lesson.pupils[0]
    begin(teacher, lesson, source)
    while anna.open("/live").has("#answer"):
        while anna.page.has("#answer") and not anna.page.form("#answer")[0].endswith("/sum"):
            anna.answer(**right_answer(anna.page.html))
            assert anna.page.has(".feedback.right")
        assert press(teacher, lesson, "reveal").has(".revealed") and "+" in anna.open("/live").text(".live-note")
        press(teacher, lesson, "next")
    assert "Well played" in anna.page.text()


def test_teams_are_balanced_and_the_round_ends_with_practice_for_those_who_slipped(teacher, lesson, db):
    db.run("UPDATE learners SET skill = id")
    begin(teacher, lesson, teams=2)
    assert db.column("SELECT team FROM participants ORDER BY learner_id") == [0, 1, 1, 0]
    for child in lesson.pupils:
        give(child, *["3^2=6"] * (child is lesson.pupils[2]), "12-3=9")
    assert press(teacher, lesson, "end").text(".goals") == "Foxes 111% Frogs 111%"
    for page in (teacher.page, teacher.open("/teach/live/1/pupils")):
        answered = teacher.submit('form[action$="/practice"]', page)
        assert ("Vera" in answered.text()) == page.url.endswith("/pupils")
    assert answered.text("tbody th") == "Vera"
    assert db.value("SELECT count(*) FROM assignments WHERE state = 'given'") == 1


def test_the_timer_reveals_but_not_for_downtime_and_a_forgotten_round_ends(teacher, lesson, db, clock):
    begin(teacher, lesson, seconds=30)
    clock.now += 600
    for _tick in range(6):
        keep_time(db, clock.now)
        assert not teacher.open(lesson.url).has(".revealed")
        clock.now += 5
    keep_time(db, clock.now)
    assert teacher.open(lesson.url).has(".revealed")
    clock.now += FORGOTTEN_SECONDS + 1
    assert not lesson.pupils[0].open("/").text("#calls")
    assert [keep_time(db, clock.now) for _twice in range(2)] == [True, False]
    assert db.column("SELECT phase FROM activities") == ["ended"]


def test_homework_has_the_same_wall(teacher, lesson):
    teacher.open("/teach/sets/1/edit")
    teacher.submit()
    for child in lesson.pupils[:2]:
        child.open("/homework/1")
        child.answer(sum="12-3=9")
    assert teacher.open("/teach/sets/1/projector/1").text(".wall") == "12 − 3 = 9 2"
