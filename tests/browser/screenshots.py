"""Retake the manual's screenshots and the pictures on `/teach`: `python -m tests.browser.screenshots`."""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.using import CHROMIUM_FLAGS, LAPTOP, PHONE, replaced, solve
from tests.serving import Server
from trainer.arithmetic.facts import Fact
from trainer.paths import STATIC
from trainer.text.translation import LANGUAGES

MANUAL = Path(__file__).parents[2] / "docs" / "screenshots"
PICTURES = STATIC / "pictures"
PICTURE_SIZE = {"width": 1100, "height": 680}
CLASS = "/demo/teach/classes/1"


def save(page, path):
    """Save what the page shows, in few colours, which makes a small file."""
    shot = Image.open(io.BytesIO(page.screenshot(animations="disabled")))
    shot.convert("RGB").quantize(128, Image.Quantize.FASTOCTREE).save(path, optimize=True)


def open_demonstration(page):
    page.goto("/teach")
    page.locator("form:has([name=demo]) button").click()
    page.wait_for_url(f"**{CLASS}")


def save_main_part(page, url, path):
    """Save a teacher's page without the menu and the bar above it."""
    page.goto(url)
    page.evaluate("document.querySelectorAll('.top, .demonstration, footer').forEach((part) => part.remove())")
    save(page, path)


def take_the_manuals(browser, url):
    page = browser.new_page(base_url=url, **LAPTOP)
    for number in (1, 2, 3):
        page.goto(f"/path/{number}")
        solve(page)
    page.goto("/path")
    save(page, MANUAL / "path.png")
    open_demonstration(page)
    save_main_part(page, "/demo/teach/sets/8", MANUAL / "grid.png")
    phone = browser.new_page(base_url=url, locale="ru", **PHONE)
    phone.goto("/path/3", wait_until="networkidle")
    save(phone, MANUAL / "phone-ru.png")


def take_the_pictures(browser, url, language):
    page = browser.new_page(base_url=url, locale=language, viewport=PICTURE_SIZE)
    page.goto("/recall?topic=times-7")
    one_row_short = Fact.parse(page.locator("#answer").get_attribute("data-sum")).result - 7
    with replaced(page):
        page.locator("#sum").fill(str(one_row_short))
        page.keyboard.press("Enter")
    save(page, PICTURES / f"coach-{language}.png")

    open_demonstration(page)
    save_main_part(page, f"{CLASS}/facts?topic=times-7", PICTURES / f"facts-{language}.png")
    save_main_part(page, f"{CLASS}/term", PICTURES / f"term-{language}.png")

    page.goto(f"{CLASS}/live")
    page.locator("[name=set]").select_option("8")
    page.locator("form:has([name=set]) .primary").click()
    page.locator("#next").click()
    page.locator("#reveal:visible").click()
    page.locator("#reveal").wait_for(state="hidden")
    page.get_by_text("/demo/live").evaluate("address => address.remove()")
    save(page, PICTURES / f"wall-{language}.png")


def main():
    PICTURES.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as data, Server(data) as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        take_the_manuals(browser, server.url)
        for language in LANGUAGES:
            take_the_pictures(browser, server.url, language)


if __name__ == "__main__":
    main()
