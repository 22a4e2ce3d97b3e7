"""The shop, where stars buy looks and characters."""

from flask import Blueprint, url_for
from werkzeug import Response

from trainer.actions.learn.shop import take_good, use_plain_look
from trainer.text.errors import InputError
from trainer.web.helpers.reading import sent_text
from trainer.web.helpers.replies import render_page, see_other
from trainer.web.learn.shop_view import shop_view
from trainer.web.site import current_visitor

pages = Blueprint("shop", __name__)


@pages.get("/shop")
def show() -> Response:
    return _shop_page()


@pages.post("/shop")
def choose() -> Response:
    try:
        if sent_text("plain"):
            use_plain_look(current_visitor(), sent_text("plain"))
        else:
            take_good(current_visitor(), sent_text("good"))
    except InputError as refusal:
        return _shop_page(refusal)
    return see_other(url_for(".show", _anchor=sent_text("good") or sent_text("plain")))


def _shop_page(refusal: InputError | None = None) -> Response:
    return render_page("learn/shop.html", refusal, view=shop_view(current_visitor()))
