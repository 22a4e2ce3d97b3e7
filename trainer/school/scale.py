"""A teacher's own scale of marks, written `5=85, 4=65, 3=40, 2=0`: each mark, and the percent at which it begins."""

import re
from functools import lru_cache

from trainer.text.errors import InputError
from trainer.text.translation import _
from trainer.text.typed import plain, tidy_name

EXAMPLES = ("5=85, 4=65, 3=40, 2=0", "A=90, B=80, C=70, D=60, F=0")
_STEP = re.compile(r"(\S{1,4}?) ?[=:≥] ?([0-9]{1,3}) ?%?")
_MOST_STEPS = 15


def read_scale(typed: str) -> str:
    """In its stored form, best mark first. Empty for none."""
    parts = [part.strip() for part in re.split(r"[,;]", tidy_name(plain(typed[:500]))) if part.strip()]
    steps = {int(step[2]): step[1] for part in parts if (step := _STEP.fullmatch(part))}
    if parts and (len(steps) != len(parts) or min(steps) != 0 or max(steps) > 100 or len(steps) > _MOST_STEPS):
        raise InputError(
            _(
                "Write each mark with the percent at which it begins, down to 0, like this: {example}",
                example=EXAMPLES[0],
            )
        )
    return ", ".join(f"{steps[least]}={least}" for least in sorted(steps, reverse=True))


@lru_cache(maxsize=1024)
def on_scale(percent: int | None, scale: str) -> str:
    """With no scale, the percent itself."""
    if percent is None or not scale:
        return "" if percent is None else str(percent)
    steps = (step.rpartition("=") for step in scale.split(", "))
    return next(mark for mark, _equals, least in steps if percent >= int(least))
