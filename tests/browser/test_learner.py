import re
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from playwright.sync_api import expect

from tests.browser.using import go_on, replaced, scrolls_sideways, solve, square
from tests.solving import right_answer
from trainer import Position


@pytest.mark.parametrize("phone", [False, True])
def test_the_daily_five_by_pointer_are_kept_over_a_restart(visit, server, phone):
    page = visit("/", phone=phone)
    with page.expect_navigation():
        page.get_by_role("link", name="Today").click()
    for _puzzle in range(5):
        assert not scrolls_sideways(page)
        if not phone:
            for part in (".board-area", "h1", "#answer"):
                expect(page.locator(part)).to_be_in_viewport(ratio=1)
        solve(page)
        expect(page.locator(".onward a")).to_be_focused()
        go_on(page)
    server.stop()
    server.start()
    page.reload()
    expect(page.locator("main")).to_contain_text("Solved at the first try: 5 of 5")
    expect(page.locator(".streak")).to_have_text("1 day in a row")


@pytest.mark.parametrize("zone", ["Pacific/Kiritimati", "Pacific/Pago_Pago"])
def test_even_a_first_visit_gets_the_browsers_own_day(visit, zone):
    page = visit("/daily", timezone_id=zone)
    expect(page.locator("#answer")).to_have_attribute("action", f"/daily/{datetime.now(ZoneInfo(zone)).date()}/1")


@pytest.mark.parametrize("fault", [{"status": 502, "body": "<h1>Bad gateway</h1>"}, None])
def test_a_failed_request_is_told_and_keeps_what_was_typed(visit, fault):
    page = visit("/practice?fact=239")
    page.wait_for_function("() => window.htmx")
    page.route("**/practice/*", lambda route: route.fulfill(**fault) if fault else route.abort(), times=1)
    page.locator("#sum").fill("12-3=9")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_contain_text("not saved")
    expect(page.locator("#sum")).to_have_value("12-3=9")
    page.keyboard.press("Enter")
    expect(page.locator("#announce")).to_contain_text(re.compile(r"Right!\s*12 − 3 = 9"))
    expect(page.locator("#trouble")).to_be_empty()


def test_a_double_click_makes_one_attempt(visit):
    page = visit("/practice?fact=239")
    page.locator("#sum").fill("3^2=6")
    with replaced(page):
        page.locator("#answer .primary").evaluate("button => { button.click(); button.click(); }")
    expect(page.locator("#sum")).to_be_focused()
    page.goto("/progress")
    expect(page.locator(".attempts li")).to_have_count(1)


def test_the_keypad_edits_at_the_caret(visit):
    page = visit("/practice?fact=239", phone=True)
    page.locator("#sum").fill("12+3")
    page.keyboard.press("ArrowLeft")
    for name in ("erase", "minus"):
        page.get_by_role("button", name=name).tap()
    expect(page.locator("#sum")).to_have_value("12−3")


def test_without_scripts(visit):
    page = visit("/practice?kind=find-moves", java_script_enabled=False)
    expect(page.locator("[data-switch]").first).to_be_hidden()
    while page.locator("#answer").count():
        ((name, value),) = right_answer(page.content()).items()
        with page.expect_navigation():
            if name == "choice":
                page.locator("[value=none]").click()
            else:
                page.locator(f"#{name}").fill(value)
                page.keyboard.press("Enter")
    expect(page.locator(".feedback.right")).to_be_visible()
    page.goto("/play")
    page.locator(".options summary").click()
    page.get_by_label("Red", exact=True).check()
    page.get_by_role("button", name="Start the game").click()
    expect(page.locator(".last-turn")).to_contain_text("Blue plays")


def test_back_shows_nothing_after_logging_out(visit, school):
    page = visit(f"/join#{school.codes[0]}")
    expect(page.locator("#who")).to_contain_text("Анна Иванова")
    for url in ("/progress", "/me"):
        page.goto(url)
    with page.expect_navigation():
        page.get_by_role("button", name="Log out").click()
    for _page in range(3):
        page.go_back()
        expect(page.locator("#who")).to_have_text("Log in")
        assert "3^2=6" not in page.content() and "#" not in page.url


@pytest.mark.parametrize(("motion", "slides"), [("no-preference", 1), ("reduce", 0)])
def test_a_move_is_aimed_on_the_board_and_slides_unless_motion_is_reduced(visit, motion, slides):
    page = visit("/play", reduced_motion=motion)
    page.get_by_label("Two at one screen").check()
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_function("() => window.htmx && document.querySelector('[aria-selected]')")
    page.evaluate("() => { window.slides = 0; Element.prototype.animate = () => window.slides++; }")
    square(page, "a7").click()
    expect(page.locator(".reach")).to_have_count(sum(move.ring == "a7" for move in Position.start().legal_moves()))
    square(page, "h2").click()
    expect(page.locator(".feedback")).to_contain_text("h2 is not on a row, column or diagonal of a7")
    square(page, "h3").click()
    expect(page.locator(".arrow")).to_have_count(2)
    page.keyboard.type("21:7=3\n")
    expect(page.locator("h1")).to_have_text("Red to move")
    assert page.evaluate("window.slides") == slides


def test_a_move_begun_right_after_the_computers_is_not_wiped(visit):
    page = visit("/play")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("#answer[data-htmx-powered]")
    with page.expect_response(lambda response: response.request.method == "POST") as reply:
        page.keyboard.type("a7-h3\n21:7=3\n")
    assert "is thinking" in reply.value.text() and "http-equiv" not in reply.value.text()
    expect(page.locator("#pick")).to_be_focused()
