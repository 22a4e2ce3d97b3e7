"""Path work, games and routines; what a class knows; and the lesson plans."""

import pytest

from tests.people import PASSWORD, Teacher, homework_of, pupil
from tests.solving import signs_on
from trainer.learning.path import path_steps
from trainer.school.lesson_plans import lesson_plans
from trainer.store.learn import lessons


@pytest.fixture
def one_pupil(app, teacher, clock):
    """It is a Wednesday."""
    teacher.client.set_cookie("zone", "UTC")
    group = teacher.new_class(names="Anna")
    return group, pupil(app, teacher.codes(group)[0])


def marks(teacher, group):
    if teacher.open(f"{group}/marks").status == 403:
        teacher.submit(username="maths", password=PASSWORD)
    return [cell.get_text() for cell in teacher.page.soup.select("tbody td:not(:last-child)")]


def test_path_work_scores_the_share_of_its_steps(teacher, one_pupil, clock):
    group, anna = one_pupil
    for task in ("path-adding", f"path-{path_steps()[0].key}"):
        teacher.post(f"{group}/tasks/new", task=task, due_in="tomorrow")
    assert marks(teacher, group) == ["·", "·"]
    anna.open(anna.open("/").links("#next-thing")[0])
    anna.solve()
    assert marks(teacher, group) == ["17↗", "100"] and "17% done" in anna.open("/").text(".homework")
    clock.now += 2 * 86400
    anna.open("/homework/1")
    anna.solve()
    assert marks(teacher, group) == ["33~*", "100"]
    assert len(teacher.open(f"{group}/marks/1/1").soup.select(".behind-a-mark")) == 2


def test_a_game_is_done_once_it_is_played_out(teacher, one_pupil, db):
    group, anna = one_pupil
    teacher.post(f"{group}/tasks/new", task="game-snail")
    for ending in ("resign", "land"):
        anna.open("/homework/1")
        url = anna.submit().url
        assert marks(teacher, group) == ["0↗"] and anna.open("/homework/1").url == url
        db.run("UPDATE games SET start = 'f2,g3/d7/b' WHERE ending IS NULL")
        anna.open(url)
        anna.submit("#tools", action="resign") if ending == "resign" else anna.play("f2-m4")
    assert marks(teacher, group) == ["100"] and "Nothing is due" in anna.open("/").text()


def test_a_routine_fills_a_column_a_week_until_it_ends(teacher, one_pupil, clock):
    group, anna = one_pupil
    teacher.post(f"{group}/tasks/new", task="routine-daily", days=4, due="2027-03-23")
    for wait in (0, 1, 11):
        clock.now += wait * 86400
        anna.solve_all("/homework/1")
        assert "This week" in anna.open("/").text(".homework") and "homework" not in anna.page.text("#next-thing")
    assert marks(teacher, group) == ["50", "0×", "50↗"]
    clock.now += 30 * 86400
    assert marks(teacher, group) == ["50", "0×", "50"] and "Nothing is due" in anna.open("/").text()
    teacher.post(f"{group}/marks/1-2027-03-15/1", excused="yes")
    assert marks(teacher, group) == ["50", "–", "50"]


def test_one_assignment_goes_to_several_classes_once_and_is_due_at_the_next_lesson(app, teacher, one_pupil, db):
    group, _anna = one_pupil
    other = teacher.new_class("6A", "Boris")
    teacher.open(f"{group}/settings")
    teacher.submit(lesson_days=["0", "2"])
    teacher.draft(group)
    for page in [teacher.page] * 2 + [teacher.open(f"{group}/tasks/new")] * 2:
        teacher.submit(page=page, also=2, due_in="next-lesson")
    assert db.column("SELECT datetime(due_at, 'unixepoch') FROM assignments") == ["2027-03-15 08:00:00"] * 4
    assert len(pupil(app, teacher.codes(other)[0]).open("/").soup.select(".homework li")) == 2
    assert Teacher(app, "physics").post(f"{group}/tasks/new", task="game-snail").status == 404


@pytest.mark.parametrize("signs", ["+", "+-", "+-*"])
def test_puzzles_dailies_and_games_follow_the_classs_signs(teacher, one_pupil, db, signs):
    group, anna = one_pupil
    lessons.mark(db, 1, "knew-the-game", 0)
    teacher.open(f"{group}/settings")
    teacher.submit(signs=signs)
    anna.open("/play")
    urls = [anna.submit().url, "/daily", "/practice", "/practice?kind=land", homework_of(teacher.give(group))]
    assert [signs_on(anna.open(url).html) for url in urls] == [signs] * len(urls)


@pytest.mark.parametrize("slug", lesson_plans())
def test_every_button_of_a_lesson_plan_works(teacher, one_pupil, slug):
    group, anna = one_pupil
    assert sum(stage.minutes for stage in lesson_plans()[slug].stages) == 40
    page = teacher.open(f"/teach/plans/{slug}")
    assert teacher.submit('form[action$="/live"]', page).has(".stage")
    assert teacher.submit('form[action$="/new"]', page).status == 200 and marks(teacher, group) == ["·"]
    if topic := lesson_plans()[slug].topic:
        assert f"/teach/topics/{topic}" in page.links("main a")
    else:
        assert teacher.submit(f'form[action$="/{slug}"]', page).has(".sheet .board")
    assert anna.open("/").has(".homework li") and anna.page.text("#calls")


def test_a_teacher_has_her_own_menu(teacher):
    assert teacher.open("/teach").text(".top nav") == "My classes Lesson plans Topics Pupils' side"
