"""The topics by school year, and a worksheet with its key for each. They are open to everyone."""

from itertools import islice
from random import Random

from flask import Blueprint
from werkzeug import Response

from trainer.access.ownership import or_404
from trainer.arithmetic.patterns import LARGEST_TABLE
from trainer.arithmetic.topics import covering, topics
from trainer.school.curricula import curriculum_for, school_years
from trainer.web.helpers.reading import sent_number, sent_text
from trainer.web.helpers.replies import render_page

pages = Blueprint("topic_sheets", __name__, url_prefix="/teach")
_SUMS_ON_A_SHEET = 36
_SHORTER_TABLES = 10


@pages.get("/topics")
def contents() -> Response:
    curriculum = curriculum_for(sent_text("curriculum"))
    return render_page("assignments/topics.html", curriculum=curriculum, years=school_years(curriculum))


@pages.get("/topics/<key>")
def sheet(key: str) -> Response:
    topic = or_404(topics().get(key))
    version = sent_number("version") or 1
    tables_to = LARGEST_TABLE
    if sent_number("to") == _SHORTER_TABLES:
        tables_to = _SHORTER_TABLES
    facts = list(islice(covering(topic.followed(tables_to), Random(f"{key}/{version}")), _SUMS_ON_A_SHEET))
    return render_page("assignments/topic_sheet.html", topic=topic, facts=facts, version=version, tables_to=tables_to)
