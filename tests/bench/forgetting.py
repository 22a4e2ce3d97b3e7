"""Simulated learners who forget, on the times tables: `python -m tests.bench.forgetting [SEED] [LEARNERS]`.

Each practises for five minutes a day for 30 days, and is tested a week later on the 66 products from 2 × 2 to 12 × 12.
Three ways to practise are compared: the trainer's own schedule; random drill, with the same teaching after a miss; and
release fd136da's practice, as the sums that its own code deals to a learner of that strength.

Neither memory model is the scheduler's, and neither is fitted to children:
- ACT-R's declarative memory with spacing (Pavlik and Anderson, 2005), with the parameters of that paper;
- half-life regression (Settles and Meeder, 2016), in which each success lengthens the half-life of a fact.

The schedule was tuned on seed 1.
"""

import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean

from tests.bench.measuring import check_out_release
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.memory import UNMET, Try
from trainer.arithmetic.schedule import RECENT, Asked, Schedule
from trainer.arithmetic.topics import followed_in, is_trivial, topics

DAY = 86400
DAYS = 30
SECONDS_A_DAY = 300
SECONDS_IF_RIGHT = 5
SECONDS_IF_TAUGHT = 25
# A board puzzle of the release: finding the sum, and eight taps.
SECONDS_A_BOARD_SUM = 15
KEYS = followed_in(topic for topic in topics().values() if topic.key.startswith("times-") and topic.table)
TESTED = [key for key in KEYS if not is_trivial(key)]
# The share of the facts that a learner has learnt before, easiest first, and her gift in log-odds.
STRENGTHS = {"weak": (0.1, -0.5), "middling": (0.3, 0.0), "strong": (0.5, 0.5)}
RELEASES_SUMS = Path(__file__).with_name("forgetting_release.py")


class ActR:
    """Each meeting leaves a trace that fades as a power of its age, faster if the fact was fresh at the time."""

    def __init__(self, ease):
        self.ease = ease
        self.traces = []

    def _activation(self, now):
        total = sum(self._age(now, at) ** -decay for at, decay in self.traces)
        return math.log(total) if total else -math.inf

    @staticmethod
    def _age(now, at):
        # Time between sessions interferes less than time within one.
        seconds = max(1, now - at)
        return min(seconds, SECONDS_A_DAY) + 0.025 * max(0, seconds - SECONDS_A_DAY)

    def chance(self, now):
        if not self.traces:
            return 0
        return 1 / (1 + math.exp((-0.704 - self._activation(now)) / 0.255 - self.ease))

    def meet(self, now, _recalled):
        self.traces.append((now, 0.217 * math.exp(self._activation(now)) + 0.177))


class HalfLife:
    """The chance of recall halves with each half-life. Its logarithm grows with the root of the successes."""

    def __init__(self, ease):
        self.ease = ease
        self.right = 0
        self.wrong = 0
        self.last = None

    def chance(self, now):
        if self.last is None:
            return 0
        days = 2 ** (self.ease - 2.5 + 2.5 * math.sqrt(1 + self.right) - 0.5 * math.sqrt(self.wrong))
        return 2 ** (-(now - self.last) / DAY / days)

    def meet(self, now, recalled):
        self.right += recalled
        self.wrong += not recalled
        self.last = now


class Learner:
    """She can always do trivial facts, and slips at one answer in thirty."""

    def __init__(self, model, strength, rng):
        share_learnt, gift = STRENGTHS[strength]
        self.rng = rng
        hardness = {key: Fact.parse(key).difficulty + rng.gauss(0, 0.4) for key in TESTED}
        self.facts = {key: model(gift - 0.5 * (hardness[key] - 1.7)) for key in TESTED}
        for key in sorted(TESTED, key=hardness.get)[: round(share_learnt * len(TESTED))]:
            for days_ago in range(200, 0, -10):
                self.facts[key].meet(-days_ago * DAY, True)

    def answer(self, key, now):
        if key not in self.facts:
            return True
        recalled = self.rng.random() < self.facts[key].chance(now) * 29 / 30
        self.facts[key].meet(now, recalled)
        return recalled

    def facts_kept(self):
        return sum(fact.chance((DAYS + 6) * DAY) for fact in self.facts.values())


class ByTheSchedule:
    def __init__(self, rng):
        self.rng = rng
        self.memories = {}
        self.recent = []

    def next_key(self, day):
        return Schedule(KEYS, self.memories, self.recent, day + 1).next_key(self.rng)

    def note(self, key, right, day, now):
        answer = Try(
            right, is_recall=True, is_aided=False, day=day + 1, at=now + DAY, millis=self.rng.randint(2000, 6000)
        )
        self.memories[key] = self.memories.get(key, UNMET).after(answer)
        self.recent = [Asked(key, right), *self.recent[: RECENT - 1]]


class RandomDrill:
    def __init__(self, rng):
        self.rng = rng

    def next_key(self, _day):
        return self.rng.choice(TESTED)

    def note(self, key, right, day, now):
        """It learns nothing from an answer."""


def practise(learner, teacher):
    """Return the share of her answers that were right."""
    results = []
    for day in range(DAYS):
        now = day * DAY
        while now < day * DAY + SECONDS_A_DAY:
            key = teacher.next_key(day)
            right = learner.answer(key, now)
            teacher.note(key, right, day, now)
            results.append(right)
            now += SECONDS_IF_RIGHT if right else SECONDS_IF_TAUGHT
    return fmean(results)


def practise_in_the_release(learner, sums):
    """Each sum counts as a full meeting, although the release shows its last digit."""
    per_day = SECONDS_A_DAY // SECONDS_A_BOARD_SUM
    for number, key in enumerate(sums[: DAYS * per_day]):
        day, place = divmod(number, per_day)
        learner.answer(Fact.parse(key).key, day * DAY + place * SECONDS_A_BOARD_SUM)


def sums_of_the_release(seed):
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-", str(seed), *STRENGTHS]
        release = check_out_release(Path(folder), "fd136da")
        script = RELEASES_SUMS.read_text("utf-8")
        return json.loads(subprocess.run(command, cwd=release, input=script, text=True, capture_output=True).stdout)


def compare(model, strength, seeds, releases_sums):
    kept = {"before": [], "schedule": [], "random": [], "release": []}
    shares_right = []
    for seed in seeds:
        learners = {way: Learner(model, strength, Random(seed)) for way in kept}
        shares_right.append(practise(learners["schedule"], ByTheSchedule(Random(seed))))
        practise(learners["random"], RandomDrill(Random(seed)))
        practise_in_the_release(learners["release"], releases_sums)
        for way, learner in learners.items():
            kept[way].append(learner.facts_kept())
    means = {way: fmean(values) for way, values in kept.items()}
    figures = ", ".join(f"{way} {mean:.1f}" for way, mean in means.items())
    ratio = means["schedule"] / means["random"]
    print(f"{model.__name__}, {strength}: {figures}; {ratio:.2f} times random; {fmean(shares_right):.0%} right")


def main(seed=100, learners=10):
    releases_sums = sums_of_the_release(seed)
    print(f"facts kept of {len(TESTED)}, where “before” is with no practice")
    for model in (ActR, HalfLife):
        for strength in STRENGTHS:
            compare(model, strength, range(seed * 1000, seed * 1000 + learners), releases_sums[strength])
    print("goal: 1.5 times random drill; target: 75 to 90% right")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
