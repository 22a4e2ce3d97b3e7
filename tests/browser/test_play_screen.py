"""The play screen never scrolls or jumps, has few words and big keys: for every kind, size and language."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.using import replaced, solve
from trainer.puzzles.kinds import KINDS

SCREENS = {"phone": {"width": 360, "height": 640}, "laptop": {"width": 1366, "height": 650}}
URLS = [*(f"/practice?kind={kind}&level=4" for kind in KINDS), "/practice?fact=777", "/path/6", "/path/8"]
MEASURE = Path(__file__).with_name("measure_screen.js").read_text(encoding="utf-8").partition("\n")[2]


def check(page, places):
    found = page.evaluate(MEASURE)
    assert not found["scrolls"] and len(found["words"]) <= 20, (page.url, found["words"])
    assert found["smallest"] >= 44 and found["places"] == (places or found["places"])
    return found["places"]


def press(page, selector):
    with replaced(page):
        page.locator(selector).first.press("Enter")


@pytest.mark.parametrize(("screen", "language"), [("phone", "ru"), ("phone", "en"), ("laptop", "ru"), ("laptop", "en")])
def test_every_kind_fits_with_every_hint(visit, screen, language):
    page, places = visit(None, viewport=SCREENS[screen], locale=language), None
    for url in URLS:
        page.goto(url)
        places = check(page, places)
        while page.locator(".hint-button").count():
            press(page, ".hint-button")
            check(page, places)
    page.goto("/play")
    page.locator("main .primary").first.click()
    for _hint in range(5):
        press(page, ".hint-button")
        expect(page.locator(".feedback.hint")).to_be_visible()
        check(page, places)


def test_the_first_minute_by_touch_alone(visit):
    page = visit("/", phone=True)
    page.locator("#next-thing").tap()
    page.locator("[data-goal]").tap()
    assert page.locator(".aimed.meeting").count() == 1
    assert sorted(page.locator(".three-digits button").all_inner_texts()) == ["2", "3"]
    for key in ('[data-types="2"]', '[data-key="+"]', '[data-types="3"]', '[data-key="="]', '[data-key="5"]'):
        page.locator(key).tap()
    with replaced(page):
        page.locator("#answer .primary").tap()
    expect(page.locator(".play-bar .star-count")).to_have_text("2")
    for number in range(2, 7):
        page.goto(f"/path/{number}")
        solve(page)
    expect(page.locator(".feedback")).to_contain_text("You win!")


def test_enter_sends_the_answer_and_not_another_button(visit):
    page = visit("/path/1")
    page.keyboard.type("2+3=5\n")
    expect(page.locator(".feedback.right")).to_be_visible()


def test_help_explains_this_puzzle_and_leads_back_and_sound_is_remembered(visit):
    page = visit("/path/1")
    page.locator("#sum").fill("2+")
    page.locator(".play-menu > summary").click()
    expect(page.locator(".how")).to_contain_text("A ring hops")
    page.get_by_role("button", name="Back to the puzzle").click()
    expect(page.locator("#sum")).to_be_focused()
    expect(page.locator("#sum")).to_have_value("2+")
    page.get_by_role("button", name="Sound").click()
    page.reload()
    expect(page.get_by_role("button", name="Sound")).to_have_attribute("aria-pressed", "false")
