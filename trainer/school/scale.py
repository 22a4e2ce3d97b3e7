"""A teacher's own scale of marks, written `5=85, 4=65, 3=40, 2=0`: each mark, and the percent at which it begins."""

import re
from functools import lru_cache

from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import plain, tidy_name

EXAMPLES = ("5=85, 4=65, 3=40, 2=0", "A=90, B=80, C=70, D=60, F=0")
_STEP = re.compile(r"(?P<mark>\S{1,4}?) ?[=:≥] ?(?P<least>[0-9]{1,3}) ?%?")
_MOST_STEPS = 15
_LONGEST_TEXT = 500


def read_scale(typed: str) -> str:
    """Turn a typed scale into its stored form, with the best mark first. It is empty if nothing was typed."""
    text = tidy_name(plain(typed[:_LONGEST_TEXT]))
    parts = [part.strip() for part in re.split(r"[,;]", text) if part.strip()]
    if not parts:
        return ""
    marks = {}
    for part in parts:
        if step := _STEP.fullmatch(part):
            marks[int(step["least"])] = step["mark"]
    # A part that cannot be read, or that repeats a percent, adds no mark.
    if len(marks) != len(parts) or len(marks) > _MOST_STEPS or min(marks) != 0 or max(marks) > 100:
        advice = _(
            "Write each mark with the percent at which it begins, down to 0, like this: {example}", example=EXAMPLES[0]
        )
        raise InputError(advice)
    return ", ".join(f"{marks[least]}={least}" for least in sorted(marks, reverse=True))


@lru_cache(maxsize=1024)
def on_scale(percent: int | None, scale: str) -> str:
    """Return the mark that a percent earns on a stored scale. With no scale, it is the percent itself."""
    if percent is None:
        return ""
    if not scale:
        return str(percent)
    for step in scale.split(", "):
        mark, _equals, least = step.rpartition("=")
        if percent >= int(least):
            return mark
    raise ValueError(f"the scale {scale!r} does not reach down to {percent}")
