"""Make the README's animation from the real site: `python -m tests.browser.first_minute`."""

import io
import shutil
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.screenshots import FOLDER
from tests.browser.using import CHROMIUM_FLAGS, replaced
from tests.serving import Server
from tests.solving import result_of

SEVENS = "/recall?topic=times-7"
MOTION_FRAMES = 5
MOTION_MS = 130


class Film:
    def __init__(self, page):
        self.page = page
        self.frames = []
        self.times = []

    def hold(self, millis):
        self.frames.append(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"))
        self.times.append(millis)

    def motion(self):
        """The page's own animations, stepped by hand so that a slow machine drops no frame."""
        for frame in range(MOTION_FRAMES):
            self.page.evaluate("at => running.forEach((one) => (one.currentTime = at))", frame * MOTION_MS)
            self.hold(MOTION_MS)
        self.page.evaluate("running.forEach((one) => (one.currentTime = 3000))")
        self.hold(1700)

    def answer(self, result):
        for key in str(result):
            self.page.locator(f'[data-key="{key}"]').click()
            self.hold(300)
        with replaced(self.page):
            self.page.locator("#answer .primary").click()
        self.motion()


def asked(page):
    return page.locator("#answer").get_attribute("data-sum")


def play_until(page, wanted):
    """Answer rightly, off the film, until one of the wanted sums is asked."""
    page.goto(SEVENS)
    while asked(page) not in wanted:
        page.locator("#sum").fill(str(result_of(asked(page))))
        with replaced(page):
            page.keyboard.press("Enter")
        page.goto(SEVENS)


PAUSE_ANIMATIONS = """document.addEventListener("htmx:after:swap", () => setTimeout(() => {
  window.running = document.getAnimations();
  running.forEach((one) => one.pause());
}))"""


def main():
    with tempfile.TemporaryDirectory() as data, Server(data, "--no-cdn") as server, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=CHROMIUM_FLAGS)
        page = browser.new_page(base_url=server.url, viewport={"width": 360, "height": 640})
        page.add_init_script(PAUSE_ANIMATIONS)
        film = Film(page)
        play_until(page, ("7*8", "8*7"))
        film.hold(1500)
        film.answer(49)
        for _sum in range(4):
            film.answer(result_of(asked(page)))
    first, *rest = film.frames
    first.save(FOLDER / "first-minute.gif", save_all=True, append_images=rest, duration=film.times, loop=0)


if __name__ == "__main__":
    main()
