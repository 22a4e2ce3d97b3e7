"""Make the README's animation from the real site: `python -m tests.browser.first_minute`."""

import io
import shutil
import tempfile

from PIL import Image
from playwright.sync_api import sync_playwright

from tests.browser.screenshots import FOLDER
from tests.browser.using import CHROMIUM_FLAGS, replaced, square
from tests.serving import Server
from tests.solving import right_answer

STEPS = (1, 3, 4)
MOTION_FRAMES, MOTION_MS = 5, 70


class Film:
    def __init__(self, page):
        self.page, self.frames, self.times = page, [], []

    def hold(self, millis):
        self.frames.append(Image.open(io.BytesIO(self.page.screenshot())).convert("RGB"))
        self.times.append(millis)

    def motion(self):
        """The page's own animations, stepped by hand so that a slow machine drops no frame."""
        for frame in range(MOTION_FRAMES):
            self.page.evaluate("at => running.forEach((one) => (one.currentTime = at))", frame * MOTION_MS)
            self.hold(MOTION_MS)
        self.page.evaluate("running.forEach((one) => (one.currentTime = 800))")
        self.hold(1100)

    def answer(self):
        page, answer = self.page, right_answer(self.page.content())
        for name in answer["pick"].split("-"):
            square(page, name).click()
            self.hold(600)
        for key in answer["sum"]:
            page.locator(f'[data-key="{key}"]').click()
            self.hold(220)
        with replaced(page):
            page.locator("#answer .primary").click()
        self.motion()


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
        page.goto("/", wait_until="networkidle")
        film.hold(1500)
        for number in STEPS:
            page.goto(f"/path/{number}", wait_until="networkidle")
            film.hold(1300)
            while page.locator("#answer").count():
                film.answer()
    first, *rest = film.frames
    first.save(FOLDER / "first-minute.gif", save_all=True, append_images=rest, duration=film.times, loop=0)


if __name__ == "__main__":
    main()
