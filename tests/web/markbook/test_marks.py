"""Marks stay true when things are done twice, late or out of order."""

import csv
import io
import json
import re

import pytest

from tests.people import homework_of, pupil
from trainer.learning.rating import points
from trainer.puzzles.puzzle import Puzzle


@pytest.fixture
def group(teacher):
    return teacher.new_class()


@pytest.fixture
def anna(app, teacher, group):
    return pupil(app, teacher.codes(group)[0])


def exported(teacher, url):
    return list(csv.DictReader(io.StringIO(teacher.open(url).html.lstrip("\ufeff"))))


def test_the_same_wrong_answer_twice_running_costs_once(teacher, group, anna, db):
    anna.open(homework_of(teacher.give(group, tries=2)))
    anna.answer(sum="2+3=7")
    assert "costs nothing" in anna.answer(sum="2 + 3 = 7").text() and anna.page.has("#answer")
    assert db.value("SELECT count(slip) FROM attempts") == 1
    assert anna.answer(sum="2+3=8").has(".onward")


def test_a_teacher_can_reopen_a_puzzle_and_it_is_then_no_first_try(teacher, group, anna):
    given = teacher.give(group, count=1, tries=1)
    anna.open(homework_of(given))
    anna.answer(sum="2+3=7")
    work = teacher.open(teacher.open(given).links("a.result")[0])
    for _press in range(2):
        teacher.submit('form[action$="/reopen"]', page=work)
    assert "0 of 1" in anna.solve_all(homework_of(given)).text()
    assert teacher.open(given).has("a.result.helped")
    assert [row["Verdict"] for row in exported(teacher, f"{given}/attempts.csv")].count("reopened by the teacher") == 1


def test_the_rating_on_the_progress_page_is_the_latest(child, db):
    left = child.open("/practice")
    child.answer(action="hint")
    child.open("/practice?fact=239")
    child.solve()
    child.open(left.url)
    child.answer(action="show")
    rating = points(db.value("SELECT skill FROM learners"))
    assert f"Rating {rating}" in child.open("/progress").text("h2")


def test_playing_a_move_again_after_taking_it_back_adds_no_hit(child, db):
    child.start_game()
    for _time in range(3):
        child.play("a7-h3")
        child.submit("#tools", action="take-back")
    assert db.value("SELECT count(*) FROM attempts WHERE known AND NOT aided") == 1


def test_a_finished_game_cannot_be_taken_back(child, db):
    child.start_game()
    stale = child.play("a7-h3")
    child.submit("#tools", action="resign")
    before = db.tuples("SELECT * FROM games")
    child.submit("#tools", page=stale, action="take-back", version=db.value("SELECT version FROM games"))
    assert db.tuples("SELECT * FROM games") == before


def test_a_stale_tab_of_the_quick_round_is_told_so(child):
    stale = child.post("/quick")
    child.answer(choice="none")
    assert child.submit("#answer", page=stale, sum="2+3=5").has(".alert")


def test_nobody_is_late_for_what_they_got_after_the_due_time(app, teacher, group, anna, clock):
    given = teacher.give(group, count=2, due="2027-03-10T13:00")
    anna.solve_all(homework_of(given))
    clock.set("2027-03-10T15:00")
    teacher.open(f"{given}/edit")
    teacher.submit('form:has([value="swap"])', action="swap")
    teacher.open(f"{group}/pupils")
    teacher.submit(text="Zoe New")
    teacher.submit()
    codes = teacher.codes(group)
    newcomer, boris = pupil(app, codes[3]), pupil(app, codes[1])
    assert "verdue" not in newcomer.open("/").text()
    for person in (anna, newcomer, boris):
        person.solve_all(homework_of(given))
    rows = {row["Pupil"]: row for row in exported(teacher, f"{given}/results.csv")}
    assert [name for name, row in rows.items() if "late" in str(row.values())] == ["Boris Petrov"]
    assert (rows["Zoe New"]["Note"], rows["Zoe New"]["Due"]) == ("joined after the due time", "2027-03-10 13:00")


def test_a_due_time_in_the_past_is_warned_of(teacher, group):
    teacher.give(group, due="2026-01-01T10:00")
    assert "in the past" in teacher.page.text("body")


@pytest.mark.parametrize("then", ["add", "worksheet", "key", "preview/1", "projector/1"])
def test_only_save_changes_a_given_set(teacher, group, db, then):
    given = teacher.give(group, tries=3)
    teacher.open(f"{given}/edit")
    assert teacher.submit(tries=1, then=then).status == 200
    assert db.value("SELECT tries FROM assignments") == 3
    assert teacher.open(f"{given}/edit?unsaved=yes").form()[1]["tries"] == ["1"]


def test_a_pupils_own_variants_all_differ(teacher, group, anna, db):
    given = teacher.give(group, "mate-1", 8, variants="yes")
    anna.open(homework_of(given))
    while anna.page.has("#answer"):
        anna.answer(action="show")
        anna.go_on()
    assert db.value("SELECT count(DISTINCT puzzle_id) FROM works") == 8


def test_a_pair_that_could_use_powers_gets_none_unless_ticked(teacher, group, db):
    teacher.draft(group, "justify", 20, pairs="2 3", powers=[])
    puzzles = [Puzzle.load(json.loads(body)) for (body,) in db.tuples("SELECT body FROM puzzles")]
    assert len(puzzles) == 20 and not any(puzzle.needs_power for puzzle in puzzles)


@pytest.mark.parametrize("how", ["withdrawn", "archived", "taken off"])
def test_a_set_that_a_pupil_no_longer_has_cannot_be_begun(teacher, group, anna, db, how):
    given = teacher.give(group)
    second = anna.open(homework_of(given)).links(".trail a")[1]
    anna.solve()
    if how == "withdrawn":
        teacher.post(f"{given}/state", state="withdrawn")
    elif how == "archived":
        teacher.post(teacher.pupils(group)[0], archived="yes")
    else:
        teacher.open(f"{given}/edit")
        teacher.submit(who="chosen", pupil="2")
    page = anna.open(second)
    assert not page.has("#answer") and "no such page" not in page.text()
    anna.post(second, action="hint")
    assert db.value("SELECT count(*) FROM works") == 1


def test_needs_looks_at_every_set(teacher, group, anna):
    anna.open(homework_of(teacher.give(group, count=1)))
    for result in (7, 8, 9):
        anna.answer(sum=f"2+3={result}")
    for _set in range(12):
        teacher.give(group, "point", 1)
    assert "Stuck (1): Anna Ivanova" in teacher.open(f"{group}/needs").text()


def test_exports_give_choices_in_words_and_the_square_of_a_sum(teacher, group, anna):
    given = teacher.give(group, ["why-not", "justify"], 2)
    anna.solve_all(homework_of(given))
    rows = exported(teacher, f"{given}/attempts.csv")
    (choice,), (stated,) = [row for row in rows if row["Picked"]], [row for row in rows if row["Sum"]]
    assert choice["Picked, in words"] != choice["Picked"] and stated["Square"] in stated["Question"]


def test_replays_go_through_every_failed_puzzle_and_begin_afresh(child):
    child.open("/daily")
    for _puzzle in range(5):
        child.answer(action="show")
        child.go_on()
    first = child.open("/progress").links('a[href^="/replay/"]')[0]
    child.open(first)
    seen = set()
    for _puzzle in range(5):
        seen.add(re.search(r'data-position="([^"]*)"', child.page.html)[1])
        child.answer(action="show")
        child.go_on()
    assert len(seen) == 5
    assert all(child.open(url).has("#answer") for url in child.open("/progress").links('a[href^="/replay/"]'))
