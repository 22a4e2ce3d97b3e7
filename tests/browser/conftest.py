import os
import shutil
import warnings
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.using import CHROMIUM_FLAGS, LAPTOP, PHONE
from tests.people import whole_school
from tests.serving import Server
from trainer.web import create_app
from trainer.web.site import site_of

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def browser():
    on_path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=on_path, args=CHROMIUM_FLAGS)
        except Error as error:
            cause = f"NO BROWSER, so the browser tests did not run: {error.message.splitlines()[0]}"
            if os.environ.get("CI"):
                pytest.fail(cause)
            warnings.warn(cause, stacklevel=1)
            pytest.skip(cause)
        yield launched
        launched.close()


@pytest.fixture(scope="module")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data")) as running:
        yield running


@pytest.fixture(scope="module")
def school(server):
    app = create_app(server.data, cdn=False)
    with closing(site_of(app)):
        yield whole_school(app)


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own, as a stranger or as a `person` of the school."""
    contexts, faults = [], []

    def open_page(url, person=None, phone=False, at=server, **options):
        context = browser.new_context(base_url=at.url, **(PHONE if phone else LAPTOP) | options)
        contexts.append(context)
        if person:
            cookie = person.client.get_cookie("last_digit").value
            context.add_cookies([{"name": "last_digit", "value": cookie, "url": at.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda said: "Content Security Policy" in said.text and faults.append(said.text))
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
