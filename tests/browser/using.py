"""Using the site in a browser."""

from contextlib import contextmanager

from playwright.sync_api import expect

from tests.solving import right_answer

CHROMIUM_FLAGS = [
    *("--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking"),
    *("--disable-component-update", "--disable-sync"),
    # Whatever a page asks for, nothing leaves this computer.
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost",
]
LAPTOP = {"viewport": {"width": 1366, "height": 768}}
PHONE = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
KEYS = {"-": "−", "*": "×", ":": "÷"}


@contextmanager
def replaced(page):
    """Waits until what happens inside has brought a new question or verdict, by a swap or a new page."""
    page.wait_for_load_state()
    page.locator("#question").evaluate("question => question.classList.add('old')")
    yield
    expect(page.locator(".old")).to_have_count(0)
    page.wait_for_load_state()


def square(page, name):
    return page.locator(f'[data-square="{name}"]')


def tap_answer(page, answer):
    """With the board and the keypad alone."""
    if "choice" in answer:
        return page.locator(f'#answer [value="{answer["choice"]}"]').click()
    at_once = page.locator('[data-pick="square"]').count()
    for name in answer.get("pick", "").replace("-", " ").split():
        square(page, name).click()
    for key in answer.get("sum", "").replace("...", ""):
        page.locator(f'[data-key="{KEYS.get(key, key)}"]').click()
    return at_once or page.locator("#answer .primary").click()


def solve(page, give=tap_answer):
    while page.locator("#answer").count():
        with replaced(page):
            give(page, right_answer(page.content()))
        expect(page.locator(".feedback.right")).to_be_visible()


def go_on(page):
    with page.expect_navigation():
        page.keyboard.press("Enter")


def scrolls_sideways(page):
    return page.evaluate("document.documentElement.scrollWidth > document.documentElement.clientWidth")
