"""A teacher and three pupils at once."""

import pytest
from playwright.sync_api import expect

from tests.browser.using import replaced, tap_answer
from tests.people import pupil
from tests.solving import right_answer


@pytest.mark.parametrize(("width", "height"), [(1024, 768), (1920, 1080)])
def test_a_round_survives_a_reload_a_buffering_proxy_and_a_restart(visit, school, server, width, height):
    teacher = school.teacher
    group = teacher.new_class(f"Live {width}", "Anna\nBoris\nVera")
    children = [visit(None, pupil(teacher.app, code), phone=True) for code in teacher.codes(group)]
    # Its stream never says anything.
    children[2].route("**/events?*", lambda route: None)
    for child in children:
        child.goto("/practice")
    projector = visit(group, teacher, viewport={"width": width, "height": height})
    projector.get_by_role("link", name="Live lesson").click()
    projector.get_by_role("button", name="Start the round").click()
    for child in children:
        child.locator("#calls a").click()
    expect(projector.locator(".arrivals li")).to_have_count(3)
    projector.keyboard.press("ArrowRight")

    for child in children:
        child.wait_for_selector("#answer")
    children[0].reload()
    server.stop()
    server.start()
    for child in children:
        with replaced(child):
            tap_answer(child, right_answer(child.content()))
        expect(child.locator(".bubble")).to_contain_text("another sum")
    expect(projector.locator(".so-far")).to_contain_text("3 of 3")
    projector.locator("#reveal").click()
    expect(projector.locator(".wall b")).to_have_text("3")
    for child in children:
        expect(child.locator(".live-note")).to_contain_text("+10 points")
    assert projector.evaluate("document.documentElement.scrollHeight") == height
    assert (
        projector.locator(".wall button").evaluate("brick => parseFloat(getComputedStyle(brick).fontSize)")
        > height / 30
    )
    children[2].unroute_all(behavior="ignoreErrors")


def test_a_pairing_reaches_a_pupil_who_is_waiting(visit, school):
    teacher = school.teacher
    group = teacher.new_class("Chosen pairs", "Anna\nBoris")
    teacher.post(f"{group}/live", minutes=10, by_hand="yes")
    by_name = teacher.page.links('a[href$="/pupils"]')[0]
    child = visit("/live", pupil(teacher.app, teacher.codes(group)[0]), phone=True)
    child.wait_for_load_state("load")
    child.wait_for_timeout(500)
    teacher.open(by_name)
    teacher.submit('form[action$="/pair"]')
    expect(child.locator(".remarks")).to_contain_text("Boris")
