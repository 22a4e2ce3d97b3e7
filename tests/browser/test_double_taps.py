"""The second half of a double tap answers nothing."""

import pytest
from playwright.sync_api import expect

from tests.people import homework_of, pupil
from trainer.web.site import site_of


def double_tap(page, control, gap):
    box = control.bounding_box()
    spot = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(gap)
    page.touchscreen.tap(*spot)
    page.wait_for_timeout(700)


def attempts(school):
    return site_of(school.teacher.app).folder.db.value("SELECT count(*) FROM attempts")


@pytest.mark.parametrize("gap", [130, 200])
def test_a_choice_tapped_twice_is_one_answer(visit, school, gap):
    given = school.teacher.give(school.group, "why-not", 1, tries=2)
    page = visit(homework_of(given), pupil(school.teacher.app, school.codes[1]), phone=True)
    before, choice = attempts(school), page.locator("#choices button").first
    choice.scroll_into_view_if_needed()
    double_tap(page, choice, gap)
    expect(page.locator(".feedback")).to_be_visible()
    assert attempts(school) == before + 1


def test_no_sum_tapped_twice_does_not_answer_the_next_question(visit, school):
    page = visit("/quick", school.child, phone=True)
    page.locator("main .primary").click()
    before, none = attempts(school), page.locator('[value="none"]')
    none.scroll_into_view_if_needed()
    double_tap(page, none, 150)
    assert attempts(school) == before + 1
