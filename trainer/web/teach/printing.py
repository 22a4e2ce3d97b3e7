"""Pages made for paper: login cards, worksheets and their keys."""

from urllib.parse import urlsplit

import segno
from flask import request
from markupsafe import Markup
from werkzeug import Response

from trainer.puzzles.puzzle import Puzzle
from trainer.store import assignments
from trainer.web.pages import field, number, page, unhurried
from trainer.web.site import db, is_loopback, site
from trainer.web.teach.access import own_class, own_set, present_pupils, teachers_blueprint
from trainer.web.teach.grid import expected_pupils

pages = teachers_blueprint("printing")
# Own variants are made as they are printed, so a big class is printed in batches.
_PUZZLES_A_BATCH = 320


def site_address() -> tuple[str, bool]:
    """The address to hand out, and whether another device can reach it."""
    typed = request.host_url.rstrip("/")
    known = (site().url, typed, site().network_url)
    reachable = next((url for url in known if url and not is_loopback(urlsplit(url).hostname or "")), None)
    return reachable or site().url or typed, reachable is not None


def _qr(text: str) -> Markup:
    return Markup(segno.make_qr(text, error="m").svg_inline(omitsize=True, border=2, svgclass="qr", lineclass=None))


@pages.get("/classes/<id:class_id>/cards")
def cards(class_id: int) -> Response:
    group, (address, reachable) = own_class(class_id), site_address()
    pupils = [pupil for pupil in present_pupils(group) if number("pupil") in (None, pupil.id)]
    return page("teach/cards.html", group=group, pupils=unhurried(pupils), address=address, reachable=reachable, qr=_qr)


@pages.get("/sets/<id:set_id>/<any(worksheet, key):paper>")
def worksheet(set_id: int, paper: str) -> Response:
    assignment, group = own_set(set_id)
    items, packs = assignments.items(db(), set_id), site().packs(group.board)
    sheets: list[tuple[str, list[Puzzle]]] = [("", [item.puzzle for item in items])]
    pupils = expected_pupils(assignment, group) if assignment.variants else []
    size = max(1, _PUZZLES_A_BATCH // max(1, len(items)))
    if pupils and not field("same"):
        sheets = [
            (
                pupil.listed_name,
                [assignments.puzzle_for(db(), assignment, item, pupil.id, packs) for item in unhurried(items)],
            )
            for pupil in pupils[max(0, (number("from") or 1) - 1) :][:size]
        ]
    batches = [(first + 1, min(first + size, len(pupils))) for first in range(0, len(pupils), size)]
    return page(
        "teach/worksheet.html", assignment=assignment, group=group, sheets=sheets, key=paper == "key", batches=batches
    )
