"""The stream of events, for a plain WSGI server. `trainer serve` answers this address before Flask sees it."""

from flask import Blueprint
from werkzeug import Response

pages = Blueprint("events", __name__)


@pages.get("/events")
def stream() -> Response:
    """An open stream would hold a thread. This status tells a browser not to try again, and the page then polls."""
    return Response(status=204)
