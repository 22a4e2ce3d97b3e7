"""Pages that a platform may frame and post to. They neither read nor write the login cookie."""

from typing import Any

from flask import Blueprint, Response, render_template, url_for

from trainer.text.errors import InputError
from trainer.web.site import site, visit_without_cookie


def framed_blueprint(name: str) -> Blueprint:
    """A blueprint under /lti whose pages use no cookie, and show a refusal in the bare frame."""
    blueprint = Blueprint(name, __name__, url_prefix="/lti")
    blueprint.before_request(visit_without_cookie)
    blueprint.register_error_handler(InputError, _refusal_page)
    return blueprint


def _refusal_page(refusal: InputError) -> Response:
    return framed_page("lti/frame.html", 400, refusal=refusal)


def framed_page(template: str, status: int = 200, **values: Any) -> Response:
    """Render a page that has none of the site's menus, and no visitor."""
    return Response(render_template(template, **values), status, mimetype="text/html")


def launch_url() -> str:
    """The whole address to which a platform sends launches."""
    if public_url := site().url:
        return f"{public_url}/lti/launch"
    return url_for("lti_launch.launch", _external=True)
