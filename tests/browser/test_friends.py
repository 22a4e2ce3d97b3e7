"""Two children on two devices."""

import pytest
from playwright.sync_api import expect

from tests.browser.using import replaced, square
from tests.people import pupil


@pytest.mark.parametrize("blocked", ["**/events?*", "**/nothing"])
def test_a_challenge_a_phrase_and_a_move_arrive_by_themselves(visit, school, blocked):
    group = school.teacher.new_class(f"Pair {len(blocked)}", "Anna\nBoris")
    anna, boris = (visit(None, pupil(school.teacher.app, code), phone=True) for code in school.teacher.codes(group))
    boris.route(blocked, lambda route: route.abort())
    boris.goto("/daily")
    anna.goto("/play")
    anna.get_by_role("radio", name="Boris").check()
    anna.get_by_role("button", name="Start the game").click()
    boris.locator("#calls a").click()
    boris.get_by_role("button", name="Let's play!").click()
    for name in ("a7", "h3"):
        square(anna, name).click()
    anna.keyboard.type("21:7")
    boris.get_by_role("button", name="Hello!").click()
    expect(anna.locator(".phrase")).to_contain_text("Hello!")
    anna.keyboard.type("=3\n")
    expect(boris.locator(".bubble")).to_contain_text("21 ÷ 7 = 3")


def test_flipping_keeps_the_move_and_the_computers_move_keeps_the_question(visit):
    page, held = visit("/play"), []
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("#tools[data-htmx-powered]", state="attached")
    page.keyboard.type("a7-h3\n21:7=3")
    page.locator("#play-menu > summary").click()
    with replaced(page):
        page.get_by_role("button", name="Flip the board").click()
    expect(page.locator("#sum")).to_have_value("21:7=3")
    page.route("**/*since=*", lambda route: held.append(route), times=1)
    with replaced(page):
        page.locator("#sum").press("Enter")
    page.locator("#play-menu > summary").click()
    page.locator("#resign summary").click()
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator(".last-turn")).to_contain_text("Red plays")
    page.get_by_role("button", name="Yes, I resign").click()
    expect(page.locator(".game-result")).to_contain_text("resigned")


def test_a_reload_keeps_the_step_of_a_review_and_the_line_of_an_analysis(visit):
    page = visit("/play/import")
    page.locator("textarea").fill("1. a9 - k2 (11-9=2)  m2 - k8 (2^11=2048)")
    page.locator("form:has(textarea) button").first.click()
    page.get_by_text("No forced win was found").wait_for()
    page.locator("[data-shortcut=ArrowRight]").click()
    page.wait_for_url("**?ply=1")
    page.reload()
    expect(page.locator("h1")).to_have_text("Move 1, Blue")
    page.get_by_role("link", name="Try other moves").click()
    page.locator("#pick").fill("m2-k8")
    with replaced(page):
        page.locator("#pick").press("Enter")
    page.reload()
    expect(page.locator(".moves")).to_contain_text("m2 - k8")
