import re

import pytest

from tests.people import Person, homework_of, pupil
from tests.solving import position_on, result_of
from trainer.arithmetic.facts import Fact
from trainer.learning.recall import ROUND_SIZE
from trainer.store.learn import memories

SEVENS = "/recall?topic=times-7"
DAY = 86_400


def asked(person):
    return person.page.attributes("#answer", "data-sum")[0]


def recall(person):
    return person.answer(sum=result_of(asked(person)))


def play_a_round(person, url=SEVENS):
    person.open(url)
    while person.page.has("#answer"):
        recall(person)
    return person.page


def facts_known(db):
    return db.value("SELECT count(*) FROM memories WHERE is_known")


def test_the_next_sum_comes_with_the_verdict(child):
    child.open(SEVENS)
    first = asked(child)
    page = recall(child)
    assert page.has(".feedback.right")
    assert asked(child) != first


def test_nothing_in_the_page_marks_the_result(child):
    page = child.open(SEVENS)
    assert not page.has("[data-goal]")
    assert position_on(page.html).legal_moves


@pytest.mark.parametrize("typed", ["{result}", " {result} ", "={result}", "{sum}={result}", "{result}={sum}"])
def test_a_right_result_is_right_however_it_is_typed(child, typed):
    child.open(SEVENS)
    assert child.answer(sum=typed.format(sum=asked(child), result=result_of(asked(child)))).has(".feedback.right")


def test_the_last_digit_alone_is_asked_again_and_is_no_evidence(child, db):
    child.open(SEVENS)
    page = child.answer(sum=result_of(asked(child)) % 10)
    assert "Type the whole result" in page.text()
    assert db.value("SELECT count(*) FROM memories") == 0


def test_a_miss_is_taught_step_by_step_and_then_typed_and_asked_again(child, db):
    child.open(SEVENS)
    while Fact.parse(asked(child)).key != "7*8":
        if not recall(child).has("#answer"):
            child.open(SEVENS)
    page = child.answer(sum=49)
    assert "49 is 7 × 7. You need one more 7." in page.text()
    assert page.has("svg[role=img][aria-label*='Rows of 7']")
    steps = []
    while child.page.has(".coached"):
        steps.append(asked(child))
        recall(child)
    assert [Fact.parse(step).key for step in steps] == ["7+49", "7*8"]
    assert memories.find(db, 1, "7*8").is_weak
    later = []
    for _sum in range(4):
        later.append(Fact.parse(asked(child)).key)
        if not recall(child).has("#answer"):
            child.open(SEVENS)
    assert later[-1] == "7*8"


def test_the_coach_never_blocks_the_right_result(child):
    child.open(SEVENS)
    result = result_of(asked(child))
    child.answer(sum=result + 30)
    assert child.answer(sum=result).has(".feedback.right")
    assert not child.page.has(".coached")


def test_a_round_ends_with_what_was_learnt(child, db):
    page = play_a_round(child)
    assert f"You found {ROUND_SIZE} stars." in page.text()
    assert "You remembered these" in page.text()
    assert facts_known(db) == 0


def test_facts_are_known_after_separate_days_and_are_offered_when_due(child, db, clock):
    for _day in range(3):
        play_a_round(child)
        clock.now += DAY
    assert facts_known(db) >= 11
    clock.now += 30 * DAY
    assert "sums are waiting for you" in child.open("/").text()


def test_a_child_who_only_copies_from_the_screen_knows_nothing(child, db, clock):
    for _day in range(4):
        child.open(SEVENS)
        for _sum in range(5):
            child.answer(action="show")
            told = re.search(r"=\s(\d+)", child.page.text(".bubble"))
            assert child.answer(sum=told[1]).has(".feedback.right")
            child.open(SEVENS)
        for _puzzle in range(3):
            child.open("/practice")
            child.solve()
        clock.now += DAY
    assert facts_known(db) == 0


def test_one_sum_answered_on_two_devices_counts_once(app, child, db):
    play_a_round(child)
    tablet = pupil(app, child.code())
    child.open(SEVENS)
    tablet.open(SEVENS)
    assert asked(child) == asked(tablet)
    recall(child)
    recall(tablet)
    assert db.value("SELECT sum(tries) FROM memories") == ROUND_SIZE + 1


def test_a_guests_days_are_brought_to_her_account(app, teacher, db, clock):
    code = teacher.codes(teacher.new_class())[0]
    for _day in range(2):
        play_a_round(pupil(app, code))
        clock.now += DAY
    before = facts_known(db)
    guest = Person(app)
    play_a_round(guest)
    guest.join(code, bring="yes")
    assert facts_known(db) >= max(before, 11)


def test_a_newcomer_is_placed_in_about_ten_sums(child, db):
    assert "Now I know where to start!" in play_a_round(child, "/recall").text()
    assert 6 <= db.value("SELECT count(*) FROM works") <= 12
    assert facts_known(db) == 0
    child.open("/recall")
    assert Fact.parse(asked(child)).difficulty > 1


def test_a_wrong_product_on_the_board_is_taught_and_no_sign_is_suggested(app, teacher):
    group = teacher.new_class()
    teacher.draft(group, kind="justify", topic="times-7")
    given = teacher.submit().url
    child = pupil(app, teacher.codes(group)[0])
    left, right = re.findall(r"\d+", child.open(homework_of(given)).text(".advice"))[-2:]
    page = child.answer(sum=f"{left}*{right}={int(left) * int(right) + 10}")
    assert page.has(".coached")
    assert "Try multiplication" not in child.answer(action="hint").text()


def test_a_fact_has_a_page_with_its_picture(child):
    page = child.open("/fact?sum=7*8")
    assert "7 × 8 = 56" in page.text()
    assert page.has("svg[role=img][aria-label]")
    assert "not a sum" in child.open("/fact?sum=7:2").text()
    assert "not a topic" in child.open("/recall?topic=times-77").text()
