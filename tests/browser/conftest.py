"""A browser and a real server for each file of tests."""

import os
import shutil
import warnings
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect, sync_playwright

from tests.browser.using import CHROMIUM_FLAGS, LAPTOP, PHONE
from tests.people import LOGIN_COOKIE
from tests.serving import Server
from tests.whole_school import SavedSchool
from trainer.paths import DATABASE
from trainer.web import create_app
from trainer.web.site import site_of

expect.set_options(timeout=15_000)


def _installed_chromium():
    """Its path, or None to use Playwright's own."""
    for name in ("chromium", "chromium-browser", "google-chrome"):
        if path := shutil.which(name):
            return path
    return None


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        try:
            launched = playwright.chromium.launch(executable_path=_installed_chromium(), args=CHROMIUM_FLAGS)
        except Error as error:
            cause = f"NO BROWSER, so the browser tests did not run: {error.message.splitlines()[0]}"
            if os.environ.get("CI"):
                pytest.fail(cause)
            warnings.warn(cause, stacklevel=1)
            pytest.skip(cause)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def saved_school(shared_path):
    """It is built by the real clock, which is the one that a server reads."""
    return SavedSchool(shared_path / "school-of-today")


def _module_needs_the_school(request):
    tests = [test for test in request.session.items if test.path == request.path]
    return any("school" in test.fixturenames for test in tests)


@pytest.fixture(scope="module")
def server(request, browser, tmp_path_factory):
    """The site is empty, unless a test in the same file asks for `school`."""
    data = tmp_path_factory.mktemp("data")
    if _module_needs_the_school(request):
        shutil.copy(request.getfixturevalue("saved_school").database, data / DATABASE)
    with Server(data) as running:
        yield running


@pytest.fixture(scope="module")
def school(server, saved_school):
    app = create_app(server.data, cdn=False)
    with closing(site_of(app)):
        yield saved_school.on(app)


@pytest.fixture
def visit(browser, server):
    """Opens a page in a browser of its own, as a stranger or as a `person` of the school."""
    contexts = []
    faults = []

    def note_a_blocked_resource(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    def open_page(url, person=None, phone=False, at=server, **options):
        device = PHONE if phone else LAPTOP
        context = browser.new_context(base_url=at.url, **device | options)
        contexts.append(context)
        if person:
            context.add_cookies([{"name": LOGIN_COOKIE, "value": person.cookie, "url": at.url}])
        page = context.new_page()
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", note_a_blocked_resource)
        if url:
            page.goto(url)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []
