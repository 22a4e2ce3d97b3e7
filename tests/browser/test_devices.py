"""Old iPads, low screens and the dark look."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.using import replaced, square
from tests.solving import hopped, position_on
from trainer import Board, Move
from trainer.learning.path import path_steps, step_puzzle
from trainer.puzzles.making.packs import PuzzlePacks

LIKE_SAFARI_15_4 = """
delete HTMLFormElement.prototype.requestSubmit;
delete AbortSignal.timeout;
delete AbortSignal.any;
delete Document.parseHTMLUnsafe;
delete Document.prototype.startViewTransition;
delete Element.prototype.moveBefore;
delete Array.prototype.toSorted;
"""
OFF_THE_SCREEN = """() => [...document.querySelectorAll(".board-area, .squares, .play [data-key], #sum, .bubble")]
  .filter((one) => !one.closest(".close-up"))
  .filter((one) => { const box = one.getBoundingClientRect(); return box.bottom > innerHeight + 1 || box.top < 0; })
  .map((one) => one.outerHTML.slice(0, 60))"""


def old_ipad(visit, url):
    page = visit(None)
    page.add_init_script(LIKE_SAFARI_15_4)
    page.goto(url, wait_until="networkidle")
    return page


def test_an_old_ipad_sends_a_tapped_square_and_logs_in_by_a_card(visit, school):
    page = old_ipad(visit, "/practice?kind=point&level=1")
    with replaced(page):
        square(page, "e4").click()
    expect(page.locator(".feedback").first).to_be_visible()
    page = old_ipad(visit, f"/join#{school.codes[1]}")
    expect(page.locator("#who")).to_contain_text("Not you?")


def test_an_old_ipad_gets_live_updates(visit):
    page = old_ipad(visit, "/rules")
    assert page.evaluate("AbortSignal.timeout(1000).aborted") is False
    page.goto("/play")
    page.locator("details:has([name=side]) > summary").click()
    page.locator("[name=side][value=r]").check(force=True)
    page.locator("main form .primary").first.click()
    expect(page.locator("#sum")).to_be_visible()


@pytest.mark.parametrize("size", [(683, 325), (667, 375)])
def test_a_low_screen_holds_the_whole_game(visit, size):
    page = visit(None, viewport={"width": size[0], "height": size[1]})
    for url in ("/path/3", "/recall?topic=times-7", "/practice?kind=mate-1&level=1"):
        page.goto(url)
        assert page.evaluate(OFF_THE_SCREEN) == [], url
        assert page.evaluate("document.documentElement.scrollHeight <= innerHeight"), url


def test_the_dark_look_can_be_read(visit, school):
    page = visit(None, school.teacher, color_scheme="dark")
    for url in ("/", "/path", "/path/3", "/progress", "/play", school.group, f"{school.group}/marks"):
        page.goto(url)
        found = Axe().run(page, options={"runOnly": ["color-contrast"]})
        assert found.violations_count == 0, found.generate_report()


def test_tapping_the_stars_is_enough_wherever_each_hop_takes_one(visit):
    page = visit(None)
    for step in path_steps():
        if step.kind != "stars" or step.size != 2:
            continue
        puzzle = step_puzzle(step, PuzzlePacks(Board.standard()), f"{step.key}/0")
        page.goto(f"/path/{step.number}", wait_until="networkidle")
        for star in (Move.parse(text).target for text in puzzle.solutions):
            square(page, star).dispatch_event("click")
            move = Move.parse(page.locator("#pick").input_value())
            page.locator("#sum").fill(hopped(position_on(page.content()), move)["sum"])
            with replaced(page):
                page.keyboard.press("Enter")
        expect(page.locator(".onward")).to_be_visible()
