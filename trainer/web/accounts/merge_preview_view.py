"""What is shown before a merge, to a learner or to a teacher."""

from dataclasses import dataclass

from trainer.access.visitor import Visitor
from trainer.queries.accounts.accounts import History, history_of
from trainer.school.people import Learner
from trainer.text.translation import Phrase, _
from trainer.web.helpers.fields import Form


@dataclass(frozen=True)
class MergePreviewView:
    """What would move, and the form to send again to confirm it."""

    what_moves: Phrase
    history: History
    warning: Phrase | None
    afterwards: Phrase | None
    fields: list[tuple[str, str]]
    cancel_url: str


def merge_preview_view(
    visitor: Visitor, form: Form, source: Learner, target: Learner, cancel_url: str, two_on_a_platform: bool = False
) -> MergePreviewView:
    """Build the preview of moving the source's work to the target."""
    warning = None
    if two_on_a_platform:
        warning = _(
            "The learning platform has these as two people. "
            "After this, both will open the same work and get the same marks."
        )
    return MergePreviewView(
        what_moves=_("This will move from {source} to {target}:", source=_name_of(source), target=_name_of(target)),
        history=history_of(visitor, source),
        warning=warning,
        afterwards=_what_becomes_of_the_child(source, target),
        fields=[(field.name, str(field.data or "")) for field in form if field.name != "confirm"],
        cancel_url=cancel_url,
    )


def _what_becomes_of_the_child(source: Learner, target: Learner) -> Phrase | None:
    if source.class_id is None or target.class_id is None:
        return None
    if not target.gets_sets:
        return _(
            "{target} is archived. The child will get no work until you bring them back.",
            target=_name_of(target),
        )
    if source.class_id != target.class_id:
        return _(
            "The child will leave {old}, and will get only the work of {new}.",
            old=source.class_name,
            new=target.class_name,
        )
    return None


def _name_of(learner: Learner) -> Phrase | str:
    return learner.listed_name or learner.shown_name
