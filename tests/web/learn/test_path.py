"""The path, the tiers of the daily five, rounds of practice and the shop."""

import json
import re
from collections import Counter
from random import Random

import pytest

from tests.people import OTHER_BOARD, Person, homework_of, pupil
from tests.solving import position_on, result_of, signs_on, stated
from trainer import Board
from trainer.arithmetic.topics import topics
from trainer.engine.computer import choose_move
from trainer.learning.path import GAME, ROUND, path_steps, worlds
from trainer.learning.path_progress import PathProgress
from trainer.puzzles.kinds import ALL_KINDS


def stars(person):
    return int(person.open("/shop").text(".star-count"))


def place(person, can_do):
    person.open("/recall")
    while person.page.has("#answer"):
        (asked,) = person.page.attributes("#answer", "data-sum")
        if can_do(asked):
            person.answer(sum=result_of(asked))
        else:
            person.answer(choice="not-yet")


def finish_round(person, url):
    for _hop in range(2):
        person.open(url)
        person.solve()


def win_game(person, url):
    """The character is a beginner, but may still win or draw one."""
    rng = Random(0)
    for _game in range(5):
        person.open(url)
        person.submit()
        while person.wait().has("#answer"):
            position = position_on(person.page.html)
            if person.page.has('#answer [value="insist"]'):
                person.answer(action="insist")
            elif position.legal_moves():
                person.answer(**stated(position, choose_move(position, 4, rng)))
            else:
                person.answer(action="pass")
        if "You win!" in person.page.text():
            return
    raise AssertionError("the character won five games")


def test_the_first_step_is_two_rings_one_star_and_a_few_words(child):
    (button,) = child.open("/").links("main .primary")
    page = child.open(button)
    assert (button, len(position_on(page.html).rings()), len(page.soup.select("[data-goal]"))) == ("/path/1", 2, 1)
    assert len(page.text(".bubble").split()) <= 12
    assert child.answer(sum="2+3=5").has(".feedback.right") and child.page.has("[data-slide]")
    assert child.open("/").links("main .primary") == ["/recall"]
    place(child, can_do=lambda _sum: False)
    assert child.open("/").links("main .primary") == ["/path/2"]


@pytest.mark.slow
def test_every_step_can_be_solved_and_beginners_see_no_names(child):
    assert len(path_steps()) >= 150
    for step in path_steps():
        url = child.open("/path/next").url
        if step.kind == ROUND:
            assert url == f"/path/{step.number}"
            finish_round(child, url)
            continue
        if step.kind == GAME:
            win_game(child, url)
            continue
        assert url == f"/path/{step.number}" and signs_on(child.open(url).html) == step.signs
        while not worlds()[step.world].names and child.page.has('[value="hint"]'):
            assert not re.search(r"\b[a-hkm]\d\b|ustify", child.page.text(".talk")), step.key
            child.answer(action="hint")
        child.solve()
    assert "whole path" in child.open("/path").text()
    assert len(child.open("/lessons").soup.select(".number.right")) == 10


def test_being_shown_earns_nothing_and_leads_to_another_like_it(child):
    first = child.open("/path/2")
    child.answer(action="show")
    assert stars(child) == 0
    assert position_on(child.open("/path/2").html) != position_on(first.html)
    child.submit("#answer", page=first, sum="1+1=2")
    assert child.page.has(".alert") and stars(child) == 0


def test_a_finished_lesson_counts_on_the_path(child):
    child.solve_lesson("borrowing")
    done = child.open("/path").links(".stone.done")
    assert done == [f"/path/{step.number}" for step in path_steps() if step.lesson == "borrowing"]


def test_a_lessons_hint_answers_its_own_question(child):
    child.open("/lessons/last-digits")
    assert "8 + 6 = 14" in child.answer(action="hint").text(".feedback")


def test_a_test_skips_a_world_but_not_after_a_miss_nor_without_its_sums(child):
    assert "Test: 1 of 7" in child.open("/path/test/taking-away").text()
    assert not child.page.has('[value="hint"]')
    child.answer(sum="1+1=3")
    child.answer(sum="1+1=4")
    for _puzzle in range(7):
        assert child.open("/path/next").url == "/path/1"
        child.open("/path/test/taking-away")
        child.solve()
    assert child.open("/path/next").url == f"/path/{worlds()['first-tables'].steps[0].number}"


def test_the_released_steps_keep_their_addresses_and_every_topic_has_a_step():
    by_number = {step.number: step.key for step in path_steps()}
    assert sorted(by_number) == list(range(1, len(path_steps()) + 1))
    released = ["adding", "last-digit", "taking-away", "times", "names", "check", "powers", "mates"]
    assert [step.number for slug in released for step in worlds()[slug].steps] == list(range(1, 64))
    assert {key for step in path_steps() for key in step.topics} == set(topics())
    assert all(step.fact_keys(10) for step in path_steps() if step.kind == ROUND)


def test_a_test_that_was_passed_before_tests_had_sums_stays_passed():
    solved = {(f"{step.key}/test", 0) for step in worlds()["times"].test_steps}
    assert PathProgress(solved, {}).finished(worlds()["times"])


def test_a_round_mixes_recall_with_hops_and_asks_a_missed_sum_again(child, db):
    child.open("/path/64")
    (missed,) = child.page.attributes("#answer", "data-sum")
    child.answer(sum=result_of(missed) + 20)
    child.answer(sum=result_of(missed))
    finish_round(child, "/path/64")
    puzzles = [json.loads(body) for body in db.column("SELECT body FROM works JOIN puzzles ON puzzles.id = puzzle_id")]
    assert Counter(puzzle["kind"] for puzzle in puzzles) == {"recall": 9, "stars": 2}
    assert [puzzle["facts"][0] for puzzle in puzzles].count(missed) >= 2
    assert child.open("/path").links(".stone.done") == ["/path/64"]
    assert child.open("/path/65?part=11").status == 404


def test_placement_opens_a_later_world_and_harder_dailies(child):
    place(child, can_do=lambda _sum: True)
    waiting = child.open("/path/next").url
    assert waiting not in [f"/path/{step.number}" for step in path_steps()[:60]]
    assert signs_on(child.open("/daily").html) == "+-*"
    assert not child.open("/path").has(".stone.done")


def test_a_routine_on_the_path_counts_steps_and_not_their_sums(app, teacher):
    group = teacher.new_class()
    teacher.open(f"{group}/tasks/new")
    teacher.submit(task="routine-path", days=1)
    anna = pupil(app, teacher.codes(group)[0])
    anna.open("/path/64")
    anna.solve()
    assert "100" not in teacher.open(f"{group}/marks.csv").html
    anna.open("/path/64")
    anna.solve()
    assert "100" in teacher.open(f"{group}/marks.csv").html


def test_the_path_is_on_the_class_board_or_says_that_it_is_not(app, teacher):
    teacher.open("/teach/boards")
    teacher.submit("form:has([name=text])", name="Ours", text=OTHER_BOARD)
    group, own = teacher.new_class(), Board.parse(OTHER_BOARD).digits
    teacher.open(f"{group}/settings")
    teacher.submit(board=own)
    anna = pupil(app, teacher.codes(group)[0])
    assert position_on(anna.open("/path/2").html).board.digits == own and "built-in" not in anna.page.text()
    mate_in_2 = next(step.number for step in path_steps() if step.kind == "mate-2")
    for url in (f"/path/{mate_in_2}", "/lessons/squares", "/rules"):
        assert "On the built-in board" in anna.open(url).text()


@pytest.mark.parametrize(("tier", "signs"), [("", "+"), ("2", "+-*"), ("3", "+-*:^")])
def test_the_daily_five_follows_the_path_unless_the_teacher_fixes_its_tier(app, teacher, tier, signs):
    group = teacher.new_class()
    teacher.open(f"{group}/settings")
    teacher.submit(tier=tier)
    assert signs_on(pupil(app, teacher.codes(group)[0]).open("/daily").html) == signs


def test_five_puzzles_that_were_only_shown_make_no_streak(child):
    child.open("/daily")
    for _puzzle in range(5):
        child.answer(action="show")
        child.go_on()
    assert "in a row" not in child.page.text() and stars(child) == 0


def test_a_newcomers_practice_is_varied_moves_rings_and_ends(child, db):
    for _round in range(3):
        assert "Round done!" in child.solve_all("/practice").text()
    kinds = Counter(db.column("SELECT kind FROM works"))
    assert kinds.total() == 24 and max(kinds.values()) <= 0.4 * 24
    assert sum(count for kind, count in kinds.items() if ALL_KINDS[kind].moves_rings) >= 12


@pytest.mark.parametrize("query", ["kind=borrowing", "kind=double-check&level=2", "fact=111", "fact=777", "fact=999"])
def test_themes_and_facts_that_the_board_cannot_pose_can_be_practised(child, query):
    child.open(f"/practice?{query}")
    assert child.solve().has(".earned")


def test_mistakes_cost_no_stars_and_stars_buy_a_character_once(app, child):
    child.open("/path/1")
    child.answer(sum="2+3=6")
    child.solve()
    assert stars(child) == 2 and child.post("/shop", good="hedgehog").status == 422
    child.open("/path/2")
    child.solve()
    other_device = pupil(app, child.code())
    for person in (child, other_device):
        assert "Pip the Hedgehog" in person.post("/shop", good="hedgehog").text("#who")
    assert stars(child) == 1
    assert "Merry Badger" in child.post("/shop", plain="character").text("#who")


def test_homework_is_the_next_thing_before_the_path(app, teacher):
    group = teacher.new_class()
    given = teacher.give(group)
    assert pupil(app, teacher.codes(group)[0]).open("/").links("main .primary") == [homework_of(given)]


def test_a_teacher_assigns_stars_with_some_signs_and_places_her_own(app, teacher):
    group = teacher.new_class()
    draft = teacher.draft(group, ["stars", "defend"], 2, signs="+-")
    own = {"kind": "stars", "blue": "e4 h3", "red": "g9 h0 h2", "signs": "+", "add": "yes"}
    assert "cannot be collected" in teacher.post(f"{draft}/editor", **own, stars="b0 c1 d2 k9").text()
    teacher.post(f"{draft}/editor", **own, stars="f6")
    teacher.open(f"{draft}/edit")
    teacher.submit(variants="yes")
    anna = pupil(app, teacher.codes(group)[0])
    assert signs_on(anna.open(homework_of(draft)).html) == "+-"
    assert "3 of 3" in anna.solve_all(homework_of(draft)).text()
    assert "Hop 4:" in teacher.open(f"{draft}/key").text()


def test_a_game_keeps_its_signs_in_its_record(app, child):
    assert child.open("/play").form()[1]["signs"] == ["+-*:^"]
    child.open("/path/1")
    child.solve()
    assert child.open("/play").form()[1]["signs"] == ["+-"]
    url = child.submit(level=0, signs="+").url
    assert "needs another sign" in child.answer(pick="a7-h3", sum="7^3=...3").text()
    child.play("a1-b3")
    record = child.open(f"{url}/record.txt").html
    other = Person(app)
    assert "Signs: +\n" in record
    assert signs_on(other.open(other.import_game(record).url.removesuffix("/review")).html) == "+"


def test_a_hint_in_a_game_is_about_the_childs_own_move_and_keeps_it(child):
    child.start_game()
    page = child.answer(action="hint", pick="a1-b3", sum="1+")
    assert "Try addition" in page.text(".feedback")
    assert [page.form("#answer")[1][name] for name in ("pick", "sum")] == [["a1-b3"], ["1+"]]
    assert "2 + 1 = 3" in child.answer(action="hint").text(".feedback")
