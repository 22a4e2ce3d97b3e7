"""What the benchmarks against a real server share."""

import time
import timeit
from contextlib import closing

from tests.people import Teacher
from trainer.web import create_app
from trainer.web.site import site_of


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def in_millis(seconds):
    parts = (f"p{share * 100:.0f} {percentile(seconds, share) * 1000:.1f}" for share in (0.5, 0.95, 0.99))
    return f"{', '.join(parts)}, longest {max(seconds) * 1000:.0f} ms over {len(seconds)}"


def machine_speed():
    """Milliseconds of CPU for a fixed loop. On a shared machine it shows how much the speed itself varied."""
    return 1000 * min(timeit.repeat(lambda: sum(n * n for n in range(10_000)), timer=time.thread_time, number=1))


def set_up_class(data, pupils, puzzles=20, variants=True):
    """One class with one assignment. Returns the teacher's cookie, the two addresses and the codes."""
    app = create_app(data, cdn=False)
    with closing(site_of(app)):
        teacher = Teacher(app)
        group = teacher.new_class(names="\n".join(["Simulated Pupil"] * pupils))
        given = teacher.give(
            group, ["justify", "why-not", "find-moves", "land"], puzzles, variants="yes" if variants else "no"
        )
        return f"last_digit={teacher.client.get_cookie('last_digit').value}", group, given, teacher.codes(group)
