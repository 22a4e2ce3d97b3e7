"""Errors that are shown to people."""

from trainer.text.translation import Phrase


class InputError(ValueError):
    """Something that a person typed or brought cannot be used. The message names the cause."""

    def __init__(self, phrase: Phrase) -> None:
        super().__init__(phrase)
        self.phrase = phrase


def excerpt(text: str, limit: int = 40) -> str:
    """A person's text, cut down to fit inside a one-line message."""
    start = text[: limit * 4]
    for character in set(start):
        if not character.isprintable():
            start = start.replace(character, " ")
    line = " ".join(start.split())
    if len(line) > limit:
        return line[: limit - 1] + "…"
    return line
