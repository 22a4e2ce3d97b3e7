from playwright.sync_api import expect

from tests.browser.using import replaced
from tests.solving import result_of


def asked(page):
    return page.locator("#answer").get_attribute("data-sum")


def test_a_product_takes_three_taps(visit):
    page = visit("/recall?topic=times-7", phone=True)
    for key in str(result_of(asked(page))):
        page.locator(f'[data-key="{key}"]').tap()
    with replaced(page):
        page.locator("#answer .primary").tap()
    expect(page.locator(".feedback.right")).to_be_visible()
    expect(page.locator("#sum")).to_have_value("")


def test_keys_pressed_while_the_reply_travels_are_kept(visit):
    page = visit("/recall?topic=times-7")
    held = []
    page.route("**/recall/*", lambda route: held.append(route))
    page.keyboard.type(f"{result_of(asked(page))}\n")
    expect(page.locator("#sum")).to_have_value("")
    page.keyboard.type("14")
    with replaced(page):
        held[0].continue_()
    expect(page.locator("#sum")).to_have_value("14")
