"""Pages that a platform may frame and post to. They neither read nor write the login cookie."""

from typing import Any

from flask import Blueprint, Response, render_template, url_for

from trainer.text.errors import InputError
from trainer.web.site import site, visit_without_cookie


def framed_blueprint(name: str) -> Blueprint:
    blueprint = Blueprint(name, __name__, url_prefix="/lti")
    blueprint.before_request(visit_without_cookie)
    blueprint.register_error_handler(InputError, lambda error: framed_page("lti/frame.html", 400, refusal=error))
    return blueprint


def framed_page(template: str, status: int = 200, **values: Any) -> Response:
    return Response(render_template(template, **values), status, mimetype="text/html")


def launch_url() -> str:
    url = site().url
    return f"{url}/lti/launch" if url else url_for("lti_launch.launch", _external=True)
