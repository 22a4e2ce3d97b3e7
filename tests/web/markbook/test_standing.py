"""One standing on every page, a fair average, closed years, and buttons that act once."""

import csv
import io
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.people import PASSWORD, Person, homework_of, id_in, pupil
from tests.solving import right_answer
from trainer.actions.learn import puzzles
from trainer.school.scale import read_scale
from trainer.text.errors import InputError

DAY = 86_400


@pytest.fixture
def group(teacher):
    return teacher.new_class()


@pytest.fixture
def anna(app, teacher, group):
    return pupil(app, teacher.codes(group)[0])


def row_of(teacher, group, name="Anna", query=""):
    rows = csv.DictReader(io.StringIO(teacher.open(f"{group}/marks.csv{query}").html.lstrip("\ufeff")))
    return next(row for row in rows if row["Pupil"].startswith(name))


def days_later(clock, teacher, days):
    clock.now += days * DAY
    teacher.post("/teach/login", username="maths", password=PASSWORD)


def solve_one(person, given):
    person.open(homework_of(given))
    person.solve()


def test_a_teachers_mark_is_the_one_that_the_pupil_sees(teacher, group, anna, clock):
    given = teacher.give(group, due_in="tomorrow")
    solve_one(anna, given)
    teacher.post(f"{group}/marks/{id_in(given)}/1", percent=90)
    days_later(clock, teacher, 3)
    front = anna.open("/").text()
    assert "Your mark: 90%, set by your teacher" in front
    assert "overdue" not in front and "Do your homework" not in front
    assert "may yet rise" not in teacher.open(f"{group}/reports?pupil=1").text()


def test_work_counts_once_it_is_finished_or_due(teacher, group, anna, clock):
    anna.solve_all(homework_of(teacher.give(group, title="First")))
    solve_one(anna, teacher.give(group, title="Second", due_in="tomorrow"))
    assert [row_of(teacher, group)[name] for name in ("Second", "Average")] == ["33", "100"]
    days_later(clock, teacher, 3)
    assert row_of(teacher, group)["Average"] == "67"
    assert [row_of(teacher, group, "Boris")[name] for name in ("Average", "Missing")] == ["0", "1"]
    teacher.open(f"{group}/settings")
    teacher.submit(missing="left-out")
    assert [row_of(teacher, group, "Boris")[name] for name in ("Average", "Missing")] == ["", "1"]


def test_more_time_shows_and_holds_the_mark_back_until_it_is_over(teacher, group, clock):
    given = teacher.give(group, due_in="tomorrow")
    teacher.post(f"{given}/more-time", pupil=1, due="2027-03-20")
    days_later(clock, teacher, 3)
    assert "has more time" in row_of(teacher, group)["Notes"]
    assert row_of(teacher, group)["Missing"] == "0"
    days_later(clock, teacher, 10)
    assert row_of(teacher, group)["Missing"] == "1"


def test_a_perfect_monday_does_not_lower_an_average_and_follows_the_classes_zone(teacher, group, anna, clock):
    teacher.open(f"{group}/settings")
    teacher.submit(zone="Europe/Moscow")
    teacher.post(f"{group}/tasks/new", task="routine-daily", days=3, title="Daily")
    days_later(clock, teacher, 4.75)
    anna.client.set_cookie("zone", "America/Los_Angeles")
    anna.solve_all("/daily")
    row = row_of(teacher, group)
    assert (row["Daily (2027-03-15)"], row["Daily (2027-03-08)"], row["Average"]) == ("33", "0", "0")


def test_a_routine_goes_on_past_a_year_and_survives_a_clock_set_back(teacher, group, anna, clock):
    task = teacher.post(f"{group}/tasks/new", task="routine-daily", days=3).url
    days_later(clock, teacher, 400)
    assert teacher.open(task).count("thead th") > 57
    days_later(clock, teacher, -430)
    assert teacher.open(task).status == anna.open("/").status == 200


def test_reopening_never_lowers_a_mark_nor_makes_work_overdue(teacher, group, anna, clock):
    given = teacher.give(group, title="Set", due_in="tomorrow")
    anna.solve_all(homework_of(given))
    days_later(clock, teacher, 3)
    teacher.post(teacher.open(given).links("a.result")[0] + "/reopen")
    assert teacher.open(given).has("sup[aria-label=reopened]")
    assert row_of(teacher, group)["Set"] == "100"
    assert "overdue" not in anna.open("/").text()
    anna.solve_all(homework_of(given))
    assert (row_of(teacher, group)["Set"], row_of(teacher, group)["Notes"]) == ("100", "Set: reopened")


def test_an_archived_pupil_keeps_every_mark(teacher, group, anna, clock):
    solve_one(anna, teacher.give(group, due_in="tomorrow"))
    task = teacher.post(f"{group}/tasks/new", task="path-adding/1").url
    anna.open("/path/1")
    anna.solve()
    teacher.post(f"{group}/marks/{id_in(task)}/2", percent=80)
    days_later(clock, teacher, 3)
    before = [row_of(teacher, group, name) for name in ("Anna", "Boris")]
    for pupil_id in (1, 2):
        teacher.post(f"/teach/pupils/{pupil_id}", archived="yes")
    assert "archived" in teacher.open("/teach/pupils/1").text("h1")
    assert [row_of(teacher, group, name) for name in ("Anna", "Boris")] == before


def test_a_closed_year_keeps_its_own_marks(teacher, group, anna):
    given = teacher.give(group, title="Old")
    solve_one(anna, given)
    open_tab = anna.open(homework_of(given))
    teacher.post(f"{group}/move-up", new_name="6B")
    assert anna.submit("#answer", page=open_tab, **right_answer(open_tab.html)).has(".feedback.right")
    anna.solve_all(homework_of(teacher.give(group, title="New")))
    last_year = row_of(teacher, group, query="?from=2027-03-10&to=2027-03-10")
    assert last_year["Old"] == "33" and "New" not in last_year


def test_moving_up_to_another_classes_name_is_refused(teacher, group):
    teacher.new_class("6B")
    assert "called 6B already" in teacher.post(f"{group}/move-up", new_name="6B").text()


@pytest.mark.parametrize(
    ("typed", "stored"),
    [
        ("Merit=70, Pass=50, Fail=0", "Merit=70, Pass=50, Fail=0"),
        ("незачёт=0; зачёт=50", "зачёт=50, незачёт=0"),
        ("A=89,5, B=0", "A=89.5, B=0"),
        ("5=85,4=65,2=0", "5=85, 4=65, 2=0"),
        ("6=90; 5,5=80; Not yet=0", "6=90, 5.5=80, Not yet=0"),
    ],
)
def test_scales_as_schools_write_them(typed, stored):
    assert read_scale(typed) == stored


@pytest.mark.parametrize(("typed", "cause"), [("A=50", "begin at 0"), ("A=0, B=0", "same percent"), ("A=101", "above")])
def test_a_refused_scale_names_the_cause(typed, cause):
    with pytest.raises(InputError, match=cause):
        read_scale(typed)


def test_a_warm_up_a_worksheet_and_a_round_act_once(teacher, group, anna, db):
    given = teacher.give(group)
    anna.open(homework_of(given))
    for wrong in range(3):
        anna.answer(sum=f"1+1={wrong + 3}")
    for _press in range(2):
        teacher.post(f"{group}/practice", set=id_in(given), who="stuck")
        teacher.post("/teach/plans/first-hops", class_=1)
    assert db.value("SELECT count(*) FROM assignments") == 3
    assert "Give them a warm-up" not in teacher.open(group).text()
    teacher.post(f"{group}/live", set="needs")
    assert "is on now" in teacher.open(group).text()
    assert "Starting another ends it" in teacher.post(f"{group}/live", set="needs", ask="yes").text()
    assert db.value("SELECT count(*) FROM activities") == 1


def test_chosen_pupils_are_not_turned_into_a_whole_second_class(teacher, group):
    other = teacher.new_class("5C")
    teacher.draft(group)
    assert "of this class only" in teacher.submit(who="chosen", pupil=1, also=id_in(other)).text()


def test_an_answer_that_crosses_a_merge_goes_to_the_account(app, teacher, group, db, monkeypatch):
    guest = Person(app)
    guest.open("/path/1")
    guest.solve()
    code = guest.code()
    guest.open("/path/2")
    grade = puzzles.apply_attempt

    def merge_meanwhile(*arguments):
        monkeypatch.undo()
        with ThreadPoolExecutor(1) as pool:
            pool.submit(teacher.post, "/teach/pupils/1/merge", code=code, confirm="yes").result()
        return grade(*arguments)

    monkeypatch.setattr(puzzles, "apply_attempt", merge_meanwhile)
    guest.answer(**right_answer(guest.page.html))
    assert db.column("SELECT learner_id FROM attempts") == [1, 1]
