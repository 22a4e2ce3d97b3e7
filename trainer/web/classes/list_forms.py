"""A class list, and then its corrected preview."""

import base64

from flask import request

from trainer.roster.files.sheet import MAX_COLUMNS
from trainer.roster.lists import reading
from trainer.roster.lists.corrections import Corrections
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Choices, Form, Number, Text, TextOrFile, Tick


class ClassListForm(Form):
    """Every field of an import's three steps. A class that exists already needs no `name`."""

    name = Text(_("Name of the class"))
    text = TextOrFile(_("Paste the pupils' names"))
    names = Text()
    namesakes = Tick(_("Add every row as a new pupil, even if the class has that name"))
    confirm = Tick()
    # The preview carries the list itself, so that nothing is stored until it is confirmed.
    source = Text(default="")
    offered = Text(default="")
    outline = Text(default="")
    again = Tick()
    encoding = Choice(default="")
    sheet = Number()
    sheet_shown = Text(default="")
    columns = Choices()
    columns_shown = Text(default="")
    which = Choice(default="")

    def list_sent(self) -> str | bytes:
        """The pasted text or the uploaded file, whether it has just come or was carried through a preview."""
        if not self.source.data:
            sent: str | bytes = self.text.data
            return sent
        kind, _colon, packed = self.source.data.partition(":")
        try:
            content = base64.urlsafe_b64decode(packed)
            if kind == "text":
                return content.decode()
            return content
        except ValueError:
            raise InputError(_("The server did not understand that. Go back, reload the page and try again.")) from None

    def corrections(self) -> Corrections:
        """What the teacher has chosen and changed in the preview."""
        typed = self.offered.data
        if "names" in request.form:
            typed = self.names.data
        return Corrections(
            choices=reading.Choices(encoding=self.encoding.data, sheet=self.sheet.data, columns=self._chosen_columns()),
            which=self.which.data,
            names=_by_line("name-"),
            ticked=frozenset(request.form.getlist("take")),
            answers=_by_line("same-"),
            offered=self.offered.data,
            typed=typed,
        )

    def _chosen_columns(self) -> tuple[int, ...]:
        """The ticked columns. There are none while the ticks are the reader's own guess, or belong to another sheet."""
        ticked = self.columns.data or []
        is_still_the_guess = " ".join(ticked) == self.columns_shown.data
        sheet_has_changed = self.sheet_shown.data != "".join(self.sheet.shown)
        if is_still_the_guess or sheet_has_changed:
            return ()
        return tuple(column for column in range(MAX_COLUMNS) if str(column) in ticked)


def packed_list(source: str | bytes) -> str:
    """A pasted text or an uploaded file, in a form that a hidden field can carry."""
    if isinstance(source, str):
        return "text:" + base64.urlsafe_b64encode(source.encode()).decode()
    return "file:" + base64.urlsafe_b64encode(source).decode()


def _by_line(prefix: str) -> dict[str, str]:
    """The values of the fields that each line of the preview has, by the line's key."""
    return {name.removeprefix(prefix): value for name, value in request.form.items() if name.startswith(prefix)}
