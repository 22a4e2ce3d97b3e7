"""A teacher's own scale of marks, written `5=85, 4=65, 3=40, 2=0`: each mark, and the percent at which it begins."""

import re
from functools import lru_cache

from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _
from trainer.text.typed import plain, tidy_name

EXAMPLES = ("5=85, 4=65, 3=40, 2=0", "A=90, B=80, C=70, D=60, F=0", "Merit=70, Pass=50, Fail=0")
_STEP = re.compile(r"(?P<mark>[^=:≥>]+?) ?(?:=|:|≥|>=) ?(?P<least>[0-9]{1,3}(?:\.[0-9]{1,2})?) ?%?")
# A comma is a decimal one in a percent such as `=89,5`, and in a mark such as `; 5,5=`.
_COMMA_IN_A_PERCENT = re.compile(r"(?<=\d),(?=\d+ ?%? ?(?:[,;]|$))")
_COMMA_IN_A_MARK = re.compile(r"((?:^|; ?|, )\d+),(?=\d+ ?=)")
_MOST_STEPS = 20
_LONGEST_MARK = 24
_LONGEST_TEXT = 700


def read_scale(typed: str) -> str:
    """Turn a typed scale into its stored form, with the best mark first. It is empty if nothing was typed."""
    text = tidy_name(plain(typed[:_LONGEST_TEXT]))
    text = _COMMA_IN_A_MARK.sub(r"\1.", _COMMA_IN_A_PERCENT.sub(".", text))
    parts = [part.strip() for part in re.split(r"[,;]", text) if part.strip()]
    if len(parts) > _MOST_STEPS:
        raise InputError(_("A scale may have at most {limit} marks.", limit=_MOST_STEPS))
    marks: dict[float, str] = {}
    for part in parts:
        mark, least = _read_step(part)
        if least in marks:
            raise InputError(_("“{a}” and “{b}” begin at the same percent.", a=marks[least], b=mark))
        marks[least] = mark
    if marks and min(marks) != 0:
        raise InputError(_("The lowest mark must begin at 0, like this: {example}", example=EXAMPLES[0]))
    return ", ".join(f"{marks[least]}={least:g}" for least in sorted(marks, reverse=True))


def _read_step(part: str) -> tuple[str, float]:
    step = _STEP.fullmatch(part)
    if step is None:
        message = _(
            "“{text}” is not a mark with its lowest percent, like this: {example}",
            text=excerpt(part),
            example=EXAMPLES[0],
        )
        raise InputError(message)
    if len(step["mark"]) > _LONGEST_MARK:
        raise InputError(_("A mark's name may have at most {limit} characters.", limit=_LONGEST_MARK))
    if float(step["least"]) > 100:
        raise InputError(_("“{text}” begins above 100 percent.", text=part))
    return step["mark"], float(step["least"])


@lru_cache(maxsize=1024)
def on_scale(percent: int | None, scale: str) -> str:
    """Return the mark that a percent earns on a stored scale. With no scale, it is the percent itself."""
    if percent is None:
        return ""
    if not scale:
        return str(percent)
    for step in scale.split(", "):
        mark, _equals, least = step.rpartition("=")
        if percent >= float(least):
            return mark
    raise ValueError(f"the scale {scale!r} does not reach down to {percent}")
