"""axe on every kind of page and feedback, in both languages, and no sideways scrolling on a phone or when zoomed."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from tests.browser.using import replaced, scrolls_sideways, square
from tests.people import methods
from trainer.paths import PUZZLES

# Axe().run would load this again for each run, and send back every check that passed.
AXE = Axe().axe_script
WCAG = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa", "wcag22aa"], "resultTypes": ["violations"]}
# 1366 px at 200% zoom, and a small phone.
NARROW = ({"width": 683, "height": 384}, {"width": 360, "height": 740})


def faults(page):
    found = []
    wide = page.viewport_size
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE)
    for size in NARROW:
        page.set_viewport_size(size)
        found += [f"scrolls sideways at {size['width']} px"] * scrolls_sideways(page)
    # Targets are smallest on the phone; the laptop shows a few more words.
    for size in (NARROW[-1], wide):
        page.set_viewport_size(size)
        for violation in page.evaluate("options => axe.run(options).then(results => results.violations)", WCAG):
            found.append(f"{violation['id']}: {violation['nodes'][0]['html'][:200]}")
    return [f"{page.url}: {fault}" for fault in found]


def is_a_page(app, url):
    others = ("/aim", "/language", "/events", "/calls", ".txt", ".xlsx", ".csv", ".json", ".svg", "/health")
    return "GET" in methods(app, url) and not any(part in url for part in others)


@pytest.mark.parametrize("locale", ["en", "ru"])
@pytest.mark.parametrize("who", ["stranger", "child", "teacher"])
def test_every_page(visit, school, locale, who):
    person, urls = {
        "stranger": (None, [*school.open_pages, "/teach/boards"]),
        "child": (
            school.child,
            [*school.childs_pages, "/", "/daily", "/progress", "/play", "/shop", "/path", "/me", "/progress/attempts"],
        ),
        "teacher": (school.teacher, [*school.teachers_pages, *school.any_teachers_pages, "/teach"]),
    }[who]
    page, found = visit(None, person, locale=locale), []
    for url in urls:
        if is_a_page(school.child.app, url):
            page.goto(url)
            assert page.locator("html").get_attribute("lang") == locale
            found += faults(page)
    assert found == []


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_feedback(visit, school, locale):
    page, found = visit("/practice?fact=238", locale=locale), []

    def after(button, **typed):
        for name, value in typed.items():
            page.locator(f"#{name}").fill(value)
        with replaced(page):
            page.locator(button).click()
        found.extend(faults(page))

    after("[value=hint]")
    for typed in ("2^3", "2^3=6", "5"):
        after("#answer .primary", sum=typed)
    after("#answer .primary", sum="2^3=8")
    page.goto("/lessons/one-line/0/3")
    page.locator(".preface summary").click()
    after("#answer .primary", pick="k3 a1")
    page.locator(".play-menu > summary").click()
    found += faults(page)
    after(".play-menu [value=show]")
    page.goto("/play/import")
    page.locator("#file").set_input_files(PUZZLES / "sample-game.txt")
    page.locator("main .primary").click()
    expect(page.locator(".arrow.better, #next-moment").first).to_be_visible(timeout=30_000)
    if not page.locator(".arrow.better").count():
        page.locator("#next-moment").click()
    expect(page.locator(".arrow.better")).to_be_visible()
    found += faults(page)
    page.goto("/no-such-page")
    found += faults(page)
    for url, button in (("/quick", ".primary"), ("/play", ".primary.big")):
        page.goto(url)
        with page.expect_navigation():
            page.locator(button).click()
        found += faults(page)
    square(page, "a7").click()
    square(page, "h3").click()
    expect(page.locator(".feedback")).to_be_visible()
    after("#answer .primary", sum="21:7=4")
    page.locator(".play-menu > summary").click()
    page.locator(".confirm summary").click()
    after("[value=resign]")
    for code in ("wrong", school.codes[1]):
        page.goto("/join")
        page.locator("#code").fill(code)
        with page.expect_navigation():
            page.keyboard.press("Enter")
        found += faults(page)
    assert found == []


@pytest.mark.parametrize("locale", ["en", "ru"])
def test_pages_that_only_a_form_leads_to(visit, school, locale):
    page = visit("/teach", school.teacher, locale=locale)
    page.locator("#name").fill("5Б")
    page.locator("#text").fill("Ben Carter\nGleb Sokolov")
    found = []
    for button in ("form[enctype] .primary", 'form[action="/teach/invite"] button'):
        with page.expect_navigation():
            page.locator(button).click()
        found += faults(page)
        page.goto("/teach")
    assert found == []


def test_a_fault_would_be_noticed(visit):
    page = visit("/")
    page.locator(".logo img").evaluate("image => { image.removeAttribute('alt'); image.style.width = '900px'; }")
    assert ["sideways" in fault for fault in faults(page) if "sideways" in fault or "image-alt" in fault] == [
        True,
        True,
        False,
        False,
    ]
