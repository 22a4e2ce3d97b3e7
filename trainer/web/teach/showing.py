"""Puzzles that a teacher only looks at: a pupil's work, a preview, and the projector. Nothing is stored."""

from dataclasses import replace

from flask import abort
from werkzeug import Response

from trainer.learning.progress import Outcome, PuzzleProgress, apply_attempt
from trainer.puzzles.kinds import kind_of
from trainer.puzzles.puzzle import Puzzle
from trainer.store import assignments, attempts, puzzles
from trainer.store.attempts import StoredWork
from trainer.store.classes import SchoolClass
from trainer.store.learners import Learner
from trainer.text.errors import InputError
from trainer.web import tickets
from trainer.web.learn.daily import five_of
from trainer.web.pages import GET_POST, answer, field, number, page, posted
from trainer.web.seat import chosen_action
from trainer.web.site import db
from trainer.web.sitting import Sitting, left_to_mend
from trainer.web.teach.access import own_item, teacher_id, teachers_blueprint
from trainer.web.visitor import visitor

pages = teachers_blueprint("showing")


def work_page(stored: StoredWork, pupil: Learner, group: SchoolClass, back_url: str, back_name: str) -> Response:
    """Every attempt that a pupil made at one puzzle."""
    # The whole class can read the projector's address, so it holds no answer and opens for one teacher.
    ticket = tickets.sign("projector", [teacher_id(), stored.work.puzzle.fingerprint])
    return page(
        "teach/work.html",
        name=pupil.listed_name,
        group=group,
        stored=stored,
        attempts=attempts.of_work(db(), stored.id),
        back=(back_url, back_name),
        projector=f"/teach/projector/{ticket}",
    )


def _project(puzzle: Puzzle, **values: object) -> Response:
    kind = kind_of(puzzle)
    steps = kind.worked(puzzle, {})
    shown = min(number("step") or 0, len(steps))
    return page("teach/projector.html", puzzle=puzzle, prompt=kind.ask(puzzle, {}), steps=steps, shown=shown, **values)


@pages.get("/projector/<ticket>")
def projector(ticket: str) -> Response:
    teacher, fingerprint = tickets.read_or_404("projector", ticket)
    return _project((teacher == teacher_id() and puzzles.by_fingerprint(db(), fingerprint)) or abort(404))


@pages.get("/projector/daily/<id:place>")
def project_daily(place: int) -> Response:
    five = five_of(visitor().today)
    if not 1 <= place <= len(five):
        abort(404)
    return _project(five[place - 1], following=f"/teach/projector/daily/{place + 1}" if place < len(five) else None)


@pages.get("/sets/<id:set_id>/projector/<id:item_id>")
def project_item(set_id: int, item_id: int) -> Response:
    item, url = own_item(set_id, item_id)[0], f"/teach/sets/{set_id}"
    following = _place(set_id, item_id)[2]
    return _project(item.puzzle, following=following and f"{url}/projector/{following}", way_out=url)


def _place(set_id: int, item_id: int) -> tuple[int, int, int | None]:
    """An item's number, the size of its set, and the next item's id."""
    item_ids = assignments.item_ids(db(), set_id)
    place = item_ids.index(item_id) + 1 if item_id in item_ids else len(item_ids)
    return place, len(item_ids), item_ids[place] if place < len(item_ids) else None


@pages.route("/sets/<id:set_id>/preview/<id:item_id>", methods=GET_POST)
def preview(set_id: int, item_id: int) -> Response:
    item, assignment, group = own_item(set_id, item_id)
    purpose, terms = f"preview/{item_id}", assignment.limits
    state = tickets.read(purpose, field("state")) or {"outcome": None}
    work = PuzzleProgress(item.puzzle, **state | {"outcome": state["outcome"] and Outcome(state["outcome"])})
    sitting = Sitting(work, terms, "")
    if posted():
        try:
            work, attempt = apply_attempt(work, chosen_action(), answer(), terms)
            feedback = attempt.grade.feedback
            sitting = Sitting(work, terms, "", feedback=feedback, typed=left_to_mend(attempt.answer, feedback))
        except InputError as refusal:
            sitting = replace(sitting, notice=refusal.phrase)
    state = {name: value for name, value in vars(work).items() if name != "puzzle"}
    url, (place, total, following) = f"/teach/sets/{set_id}/preview", _place(set_id, item_id)
    return page(
        "teach/preview.html",
        sitting=replace(sitting, url=f"{url}/{item_id}?state={tickets.sign(purpose, state)}"),
        assignment=assignment,
        group=group,
        place=place,
        total=total,
        following=following and f"{url}/{following}",
    )
