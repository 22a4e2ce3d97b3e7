"""Exactly one copy of htmx runs, whatever the CDN does. A local stand-in plays the CDN."""

import pytest
from playwright.sync_api import expect

from tests.serving import Server
from trainer.paths import STATIC
from trainer.web.setup.guards import HTMX_CDN

COPY = (STATIC / "vendor" / "htmx-4.0.1.min.js").read_bytes()
HEADERS = {"Access-Control-Allow-Origin": "*", "Content-Type": "text/javascript"}
STAND_INS = {
    "works": lambda route: route.fulfill(body=COPY, headers=HEADERS),
    "is down": lambda route: route.abort(),
    "stalls": lambda route: None,
    "is tampered with": lambda route: route.fulfill(body=COPY + b";window.tampered=1", headers=HEADERS),
}


@pytest.fixture(scope="module")
def with_cdn(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("data"), "--host", "127.0.0.1") as running:
        yield running


@pytest.mark.parametrize("cdn", STAND_INS)
def test_the_page_works_when_the_cdn(visit, with_cdn, cdn):
    page = visit(None, at=with_cdn)
    page.route(HTMX_CDN, STAND_INS[cdn])
    # Each run of htmx assigns this name once.
    page.add_init_script(
        "let h; window.runs = 0; Object.defineProperty(window, 'htmx', {get: () => h, set(v) { h = v; runs++; }})"
    )
    if cdn == "works":
        # However slow the test machine is, the stand-in is in time.
        page.add_init_script("const wait = setTimeout; window.setTimeout = (f, ms) => wait(f, ms === 300 ? 60000 : ms)")
    page.goto("/practice?fact=239", wait_until="domcontentloaded")
    page.wait_for_selector("#answer[data-htmx-powered]")
    page.locator("#sum").fill("12-3=9")
    page.keyboard.press("Enter")
    expect(page.locator(".feedback.right")).to_be_visible()
    bundled = page.locator('script[src^="/static/vendor/htmx"]').count()
    assert (bundled, page.evaluate("[runs, window.tampered]")) == (cdn != "works", [1, None])
    page.unroute_all(behavior="ignoreErrors")
