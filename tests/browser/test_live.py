"""Pages that update themselves: by a stream, by polling, and without htmx."""

import pytest
from playwright.sync_api import expect

from tests.browser.using import square


def start_game(page):
    page.goto("/play")
    page.get_by_role("button", name="Start the game").click()
    page.wait_for_selector("[aria-selected]")


@pytest.mark.parametrize("blocked", ["**/events?*", "**/htmx*", "**/nothing"])
def test_a_game_goes_on(visit, blocked):
    page = visit(None)
    page.route(blocked, lambda route: route.abort())
    start_game(page)
    page.keyboard.type("a7-h3\n21:7=3\n")
    expect(page.locator(".last-turn")).to_contain_text("Red plays")
    expect(page.locator("#pick")).to_be_focused()


def test_the_grid_shows_a_new_pupil_and_waits_for_a_click_to_end(visit, school):
    page = visit(school.given, school.teacher)
    mark = page.locator("a.result").first
    mark.hover()
    page.mouse.down()
    with page.expect_response(lambda reply: "steps=" in reply.url and reply.status == 200):
        school.teacher.new_class("5Б", "Gleb Sokolov")
    with page.expect_navigation(url="**/work/*"):
        page.mouse.up()
    page.go_back()
    school.teacher.new_class("5Б", "Dina Volkova")
    expect(page.locator("#grid")).to_contain_text("Dina Volkova")


def test_a_square_pressed_while_the_board_is_redrawn_is_picked(visit):
    page, held = visit(None), []
    start_game(page)
    page.wait_for_selector("#aimer[data-htmx-powered]", state="attached")
    page.route("**/aim?*", lambda route: held.append(route), times=1)
    square(page, "a7").click()
    square(page, "h3").click()
    square(page, "a1").hover()
    page.mouse.down()
    held[0].continue_()
    expect(page.locator(".arrow")).to_have_count(2)
    page.mouse.up()
    expect(page.locator("#pick")).to_have_value("a1")


def test_a_stream_is_opened_again_after_a_502(visit, school):
    page = visit(None, school.teacher)
    page.route("**/events?*", lambda route: route.fulfill(status=502), times=1)
    with page.expect_response(lambda reply: "/events?" in reply.url and reply.status == 200):
        page.goto(school.given)
