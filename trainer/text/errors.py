"""Errors that are shown to people."""

from trainer.text.translation import Phrase


class InputError(ValueError):
    """Something that a person typed or brought cannot be used. The message names the cause."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


def excerpt(text: str, limit: int = 40) -> str:
    """A person's text, cut down to fit inside a one-line message."""
    line = " ".join("".join(c if c.isprintable() else " " for c in text[: limit * 4]).split())
    return line if len(line) <= limit else line[: limit - 1] + "…"
