"""What the benchmarks against a real server share."""

from contextlib import closing

from tests.people import Teacher
from trainer.web import create_app
from trainer.web.site import site_of


def percentile(values, share):
    return sorted(values)[min(len(values) - 1, int(share * len(values)))]


def in_millis(seconds):
    parts = (f"p{share * 100:.0f} {percentile(seconds, share) * 1000:.1f}" for share in (0.5, 0.95, 0.99))
    return f"{', '.join(parts)}, longest {max(seconds) * 1000:.0f} ms over {len(seconds)}"


def set_up_class(data, pupils, puzzles=20):
    """One class with one assignment of own variants. Returns the teacher's cookie, the two addresses and the codes."""
    app = create_app(data, cdn=False)
    with closing(site_of(app)):
        teacher = Teacher(app)
        group = teacher.new_class(names="\n".join(["Simulated Pupil"] * pupils))
        given = teacher.give(group, ["justify", "why-not", "find-moves", "land"], puzzles, variants="yes")
        return f"last_digit={teacher.client.get_cookie('last_digit').value}", group, given, teacher.codes(group)
