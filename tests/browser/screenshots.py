"""Retake the manual's screenshots, with simulated pupils: `python -m tests.browser.screenshots`."""

import shutil
import tempfile
from contextlib import closing
from pathlib import Path
from random import Random

from playwright.sync_api import sync_playwright

from tests.browser.using import CHROMIUM_FLAGS, LAPTOP, PHONE, solve
from tests.people import Teacher, homework_of, pupil
from tests.serving import Server
from trainer.web import create_app
from trainer.web.site import site_of

FOLDER = Path(__file__).parents[2] / "docs" / "screenshots"


def class_at_work(app):
    rng, teacher = Random(3), Teacher(app)
    group = teacher.new_class(names="\n".join(f"Simulated {letter}" for letter in "ABCDEFGHIJKL"))
    given = teacher.give(group, title="Borrowing a ten", count=8)
    for code in teacher.codes(group)[:-1]:
        child, skill = pupil(app, code), rng.uniform(0.3, 1)
        for _puzzle in range(rng.randint(3, 8)):
            child.open(homework_of(given))
            if rng.random() > skill:
                child.answer(sum="1+1=3")
            child.answer(action="show") if rng.random() > skill + 0.25 else child.solve()
    return teacher.client.get_cookie("last_digit").value, given


def main():
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(base_url=server.url, **LAPTOP)
        for number in (1, 2, 3):
            page.goto(f"/path/{number}")
            solve(page)
        page.goto("/path")
        page.screenshot(path=FOLDER / "path.png", animations="disabled")

        phone = browser.new_page(base_url=server.url, locale="ru", **PHONE)
        phone.goto("/path/3", wait_until="networkidle")
        phone.screenshot(path=FOLDER / "phone-ru.png")

        app = create_app(data, cdn=False)
        with closing(site_of(app)):
            cookie, given = class_at_work(app)
        page.context.clear_cookies()
        page.context.add_cookies([{"name": "last_digit", "value": cookie, "url": server.url}])
        page.goto(given, wait_until="networkidle")
        page.locator("#grid").wait_for()
        page.screenshot(path=FOLDER / "grid.png")


if __name__ == "__main__":
    main()
