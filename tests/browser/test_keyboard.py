"""Nothing here touches the pointer."""

from random import Random

import pytest
from playwright.sync_api import expect

from tests.browser.using import go_on, replaced, solve, square
from tests.solving import position_on, stated
from trainer.engine.computer import choose_move
from trainer.puzzles.kinds import KINDS


def tab_to(page, selector, key="Tab"):
    for _press in range(60):
        if page.evaluate("selector => document.activeElement.matches(selector)", selector):
            return
        page.keyboard.press(key)
    raise AssertionError(f"{selector} cannot be reached")


def by_typing(page, answer):
    if "choice" in answer:
        tab_to(page, f'[value="{answer["choice"]}"]')
        return page.keyboard.press("Enter")
    expect(page.locator("#pick" if "pick" in answer else "#sum")).to_be_focused()
    return page.keyboard.type("".join(f"{typed}\n" for typed in answer.values()))


def by_arrows(page, answer):
    if "pick" not in answer:
        return by_typing(page, answer)
    names = page.locator("[data-square]").evaluate_all("cells => cells.map(cell => cell.dataset.square)")
    at_once = page.locator('[data-pick="square"]').count()
    tab_to(page, "[data-square]", "Shift+Tab")
    for name in answer["pick"].replace("-", " ").split():
        here, there = names.index(page.evaluate("document.activeElement.dataset.square")), names.index(name)
        rows, columns = there // 10 - here // 10, there % 10 - here % 10
        for key in ["ArrowDown"] * rows + ["ArrowUp"] * -rows + ["ArrowRight"] * columns + ["ArrowLeft"] * -columns:
            page.keyboard.press(key)
        page.keyboard.press("Space")
    if not at_once and "sum" not in answer:
        page.keyboard.press("Tab")
    return at_once or page.keyboard.type(answer.get("sum", "") + "\n")


@pytest.mark.parametrize("kind", KINDS)
def test_each_kind_by_typing_and_by_arrow_keys(visit, kind):
    page = visit(f"/practice?kind={kind}&level=2")
    for give in (by_typing, by_arrows):
        solve(page, give)
        expect(page.locator("#announce")).to_contain_text("Right!")
        go_on(page)


def test_a_whole_game_and_its_review(visit):
    page, rng = visit("/play"), Random(0)
    tab_to(page, ".options summary")
    page.keyboard.press("Enter")
    tab_to(page, "[name=guidance]")
    page.keyboard.press("ArrowUp")
    go_on(page)
    for turn in range(200):
        page.wait_for_selector("#answer, .onward")
        if page.locator(".onward").count():
            break
        position = position_on(page.content())
        move = choose_move(position, 4, rng)
        with replaced(page):
            (by_arrows if turn % 2 else by_typing)(page, stated(position, move)) if move.ring else page.keyboard.press(
                "Enter"
            )
    expect(page.locator("#announce")).to_contain_text("wins")
    tab_to(page, ".onward a[href*=review]")
    page.keyboard.press("Enter")
    page.wait_for_url("**/review*")
    expect(page.get_by_text("Looking for the turning point")).to_have_count(0, timeout=60_000)
    heading = page.locator("h1").inner_text()
    page.keyboard.press("ArrowLeft")
    expect(page.locator("h1")).not_to_have_text(heading)


def test_a_screen_reader_gets_each_square_and_the_position(visit):
    page = visit("/lessons/blockers/0/2")
    expect(page.get_by_role("gridcell")).to_have_count(100)
    expect(square(page, "h9")).to_have_accessible_name("h9, blue ring, one of the pair")
    expect(square(page, "b6")).to_have_accessible_name("b6, red ring")
    expect(page.get_by_role("grid")).to_have_accessible_description("Blue rings: e7, h9. Red rings: b6.")
