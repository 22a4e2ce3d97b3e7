"""A class list, and then its corrected preview."""

import base64

from flask import request

from trainer.roster.files.sheet import MAX_COLUMNS
from trainer.roster.lists.corrections import Corrections
from trainer.roster.lists.reading import Choices as ReadingChoices
from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.web.helpers.fields import Choice, Choices, Form, Number, Text, TextOrFile, Tick


class ClassListForm(Form):
    """A class that exists already needs no `name`."""

    name = Text(_("Name of the class"))
    text = TextOrFile(_("Paste the pupils' names"))
    names = Text()
    namesakes = Tick(_("No, these are other pupils with the same names: add them all"))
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
        if not self.source.data:
            sent: str | bytes = self.text.data
            return sent
        kind, _colon, packed = self.source.data.partition(":")
        try:
            content = base64.urlsafe_b64decode(packed)
            return content.decode() if kind == "text" else content
        except ValueError:
            raise InputError(_("The server did not understand that. Go back, reload the page and try again.")) from None

    def corrections(self) -> Corrections:
        return Corrections(
            ReadingChoices(self.encoding.data, self.sheet.data, self._chosen_columns()),
            self.which.data,
            _by_line("name-"),
            frozenset(request.form.getlist("take")),
            _by_line("same-"),
            self.offered.data,
            self.names.data if "names" in request.form else self.offered.data,
        )

    def _chosen_columns(self) -> tuple[int, ...]:
        """None while the ticks are still the reader's own guess, or belong to another sheet."""
        ticked = self.columns.data or []
        if " ".join(ticked) == self.columns_shown.data or self.sheet_shown.data != "".join(self.sheet.shown):
            return ()
        return tuple(column for column in range(MAX_COLUMNS) if str(column) in ticked)


def packed_list(source: str | bytes) -> str:
    kind, content = ("text", source.encode()) if isinstance(source, str) else ("file", source)
    return f"{kind}:{base64.urlsafe_b64encode(content).decode()}"


def _by_line(prefix: str) -> dict[str, str]:
    return {name.removeprefix(prefix): value for name, value in request.form.items() if name.startswith(prefix)}
