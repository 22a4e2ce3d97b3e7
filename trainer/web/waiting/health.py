"""The address that a monitor asks. It names nobody, and sets no cookie."""

from flask import Blueprint, jsonify
from werkzeug import Response

from trainer.actions.upkeep import is_healthy
from trainer.web.site import site

pages = Blueprint("health", __name__)


@pages.get("/health")
def health() -> tuple[Response, int]:
    if is_healthy(site().folder, site().clock()):
        return jsonify(status="ok"), 200
    return jsonify(status="failing"), 503
