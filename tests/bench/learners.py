"""Simulated learners through the real selection, grading, rating and mastery code.

`python -m tests.bench.learners [LEARNERS OF EACH STRENGTH] [PUZZLES EACH] [SEED]`

A learner has no rating and never sees a difficulty. They work a puzzle square by square and sum by sum, and each step
can fail by itself: the eye tires with distance and crowding, and each fact has its own chance of coming to mind.
"""

import sys
from collections import defaultdict
from dataclasses import dataclass, replace
from random import Random
from statistics import mean

from trainer.engine.board import Board
from trainer.engine.pairs import SquareVerdict, entry_of, justification, square_verdicts
from trainer.engine.table import Operation, TableEntry, all_entries
from trainer.learning.choosing import Profile, next_puzzle
from trainer.learning.mastery import Mastery
from trainer.learning.progress import Action, PuzzleProgress, apply_attempt
from trainer.learning.rating import Adjustment, Rating, rate
from trainer.puzzles.kind import Answer
from trainer.puzzles.kinds import KINDS, kind_of
from trainer.puzzles.kinds.hopping import Hopping
from trainer.puzzles.making.goals import MATES
from trainer.puzzles.making.packs import PuzzlePacks
from trainer.puzzles.puzzle import LEVELS, Focus

PACKS = PuzzlePacks(Board.standard())
WARM_UP = 30
PLANTED = 10
PLANTED_BLANK = 0.75
# What is left of the chance of drawing a blank, each time that a fact has been met.
PRACTICE = 0.95
ASKS_FOR_A_HINT = 0.2
RECENT = 10


@dataclass(frozen=True)
class Strength:
    # The chance of drawing a blank on + − × : and a power, of misjudging a square, and of overlooking a tactic's move.
    blank: tuple[float, ...]
    eye: float
    foresight: float
    powers: bool


STRENGTHS = {
    "weak": Strength((0.10, 0.18, 0.25, 0.45, 0.9), eye=0.10, foresight=0.55, powers=False),
    "middling": Strength((0.03, 0.06, 0.08, 0.2, 0.4), eye=0.04, foresight=0.3, powers=True),
    "strong": Strength((0.01, 0.02, 0.02, 0.05, 0.1), eye=0.012, foresight=0.1, powers=True),
}


class Learner:
    def __init__(self, strength, seed):
        self.strength, self.rng = strength, Random(seed)
        rng = self.rng
        self.powers = STRENGTHS[strength].powers
        self.eye = STRENGTHS[strength].eye * rng.uniform(0.6, 1.4)
        self.foresight = STRENGTHS[strength].foresight * rng.uniform(0.7, 1.3)
        by_operation = dict(zip(Operation, STRENGTHS[strength].blank, strict=True))
        self.blank = {
            entry: min(0.95, by_operation[entry.simplest.operation] * rng.uniform(0.3, 1.7)) for entry in all_entries()
        }
        self.planted = set(rng.sample([f for f in all_entries() if self.powers or not f.needs_power], PLANTED))
        self.blank |= dict.fromkeys(self.planted, PLANTED_BLANK)
        self.rating, self.mastery, self.recent = Rating(), defaultdict(Mastery), ()
        self.puzzles, self.scores = [], []

    def recalls(self, entry):
        recalled = self.rng.random() > self.blank[entry]
        self.blank[entry] *= PRACTICE
        return recalled

    def sees(self, puzzle, square):
        cell = puzzle.position.board.cell
        (row, column), rings = divmod(cell[square], 10), [divmod(cell[ring], 10) for ring in puzzle.pair or ()]
        distance = sum(max(abs(row - r), abs(column - c)) for r, c in rings)
        return self.rng.random() > self.eye * (0.4 + distance / 12 + len(puzzle.position.rings()) / 25)

    def states(self, entry, pick, work):
        if self.recalls(entry) or work.stage_hints:
            return Action.ANSWER, Answer(pick, str(entry.simplest))
        if self.rng.random() < ASKS_FOR_A_HINT:
            return Action.HINT, Answer()
        return Action.ANSWER, Answer(pick, f"{entry.low}+{entry.high}={entry.low + entry.high + 1}")

    def responds(self, work):
        puzzle, kind = work.puzzle, kind_of(work.puzzle)
        prompt = kind.ask(puzzle, work.stage)
        if work.stage_mistakes > 1:
            return Action.SHOW, Answer()
        if prompt.form == "sum":
            return self.states(TableEntry.of(*prompt.digits), "", work)
        if isinstance(kind, Hopping):
            return self.hops(kind, work)
        if prompt.form == "move":
            position = kind.position_at(puzzle, work.stage)
            # Each move to foresee is one more chance to lose the thread, and more so among many moves.
            ahead = work.stage.get("left", MATES.get(kind.name, 0.6))
            found = (1 - self.foresight) ** (ahead * (0.5 + len(position.legal_moves()) ** 0.5 / 8))
            if not work.stage_mistakes and not work.stage_hints and self.rng.random() > found:
                return Action.SHOW, Answer()
            move = kind.best_move(puzzle, work.stage)
            return self.states(entry_of((move.ring, justification(position, move)[0]), move.target), str(move), work)
        return Action.ANSWER, Answer(self.picks(puzzle))

    def hops(self, kind, work):
        standing = kind.standing(work.puzzle, work.stage)
        move = kind.shortest_line(work.puzzle, standing)[0]
        pair = standing.pair_for(move)
        if not (work.stage_hints or work.stage_mistakes):
            # A square that is not marked has to be foreseen, as a landing has.
            marked = move.target in kind.goal_drawing(work.puzzle, standing).marks
            foreseen = marked or self.rng.random() < (1 - self.foresight) ** 0.6
            if not (foreseen and self.sees(replace(work.puzzle, pair=pair), move.target)):
                return Action.HINT, Answer()
        return self.states(entry_of(pair, move.target), str(move), work)

    def works_through(self, puzzle):
        work = PuzzleProgress(puzzle)
        while not work.outcome:
            work, attempt = apply_attempt(work, *self.responds(work))
            if shown := attempt.grade.evidence:
                before = self.mastery[shown.entry]
                self.mastery[shown.entry] = before.after(shown.known, attempt.aided, None, self.rating.rated)
        return work

    def picks(self, puzzle):
        if puzzle.kind == "point":
            return puzzle.target if self.sees(puzzle, puzzle.target) else self.rng.choice(PACKS.board.names)
        if puzzle.kind == "common-squares":
            return " ".join(square for square in puzzle.solutions if self.sees(puzzle, square)) or "none"
        if puzzle.kind == "why-not":
            (truth,), entry = puzzle.solutions, entry_of(puzzle.pair, puzzle.target)
            if not (self.sees(puzzle, puzzle.target) and self.sees(puzzle, puzzle.target)):
                return self.rng.choice(kind_of(puzzle).ask(puzzle, {}).choices)[0]
            return "no-sum" if truth == "legal" and not self.recalls(entry) else truth
        picked = []
        for square, verdict in square_verdicts(puzzle.position, puzzle.pair).items():
            if verdict is SquareVerdict.LEGAL:
                picked += [square] * (self.sees(puzzle, square) and self.recalls(entry_of(puzzle.pair, square)))
            elif verdict is SquareVerdict.BLOCKED:
                picked += [square] * (not self.sees(puzzle, square))
        return " ".join(picked) or "none"


class Server:
    """What the store keeps about puzzles, and the order in which it applies an attempt."""

    def __init__(self):
        self.levels, self.own = defaultdict(Adjustment), defaultdict(Adjustment)

    def practise(self, learner):
        under_review = {entry: mastery for entry, mastery in learner.mastery.items() if mastery.due is not None}
        puzzle = next_puzzle(
            learner.rng,
            PACKS,
            Profile(learner.rating, under_review, learner.powers, learner.recent),
            {group: adjustment.amount for group, adjustment in self.levels.items()},
            lambda puzzle: self.own[puzzle.fingerprint].amount,
        )
        work = learner.works_through(puzzle)
        group, key, guess = (puzzle.kind, puzzle.level), puzzle.fingerprint, kind_of(puzzle).difficulty(puzzle)
        learner.rating, self.levels[group], self.own[key] = rate(
            learner.rating, guess, self.levels[group], self.own[key], work.score
        )
        learner.recent = ((puzzle.kind, str(puzzle.position)), *learner.recent)[:RECENT]
        learner.puzzles.append(puzzle)
        learner.scores.append(work.score)


def facts_of(puzzles):
    return [set(kind_of(puzzle).entries(puzzle)) for puzzle in puzzles]


def random_choice(rng, powers, count):
    kinds = [kind for name, kind in KINDS.items() if name != "recall"]
    return facts_of(
        rng.choice(kinds).generate(rng, PACKS, rng.choice(LEVELS), Focus(powers=powers)) for _n in range(count)
    )


def planted_rates(learner, asked):
    """Planted facts for each puzzle, and for each fact asked, which gives no credit for merely asking more sums."""
    hits = sum(len(entries & learner.planted) for entries in asked)
    return hits / len(asked), hits / sum(map(len, asked))


def report(label, learners, at_random):
    for strength in STRENGTHS:
        some = [learner for learner in learners if learner.strength == strength]
        success = [mean(score == 1 for score in learner.scores[WARM_UP:]) for learner in some]
        early = mean(score == 1 for learner in some for score in learner.scores[WARM_UP : 2 * WARM_UP])
        ours = [planted_rates(learner, facts_of(learner.puzzles)) for learner in some]
        chance = [planted_rates(learner, at_random[learner.powers]) for learner in some]
        a_puzzle, a_fact = (mean(rates[n] for rates in ours) / mean(rates[n] for rates in chance) for n in (0, 1))
        print(
            f"{label}, {strength}: {mean(success):.1%} at the first try (learners {min(success):.1%} to"
            f" {max(success):.1%}; puzzles 31–60 {early:.1%}); planted facts {a_puzzle:.1f} times as often a puzzle,"
            f" {a_fact:.1f} times a fact asked",
            flush=True,
        )


def main(each=20, puzzles=300, seed=0):
    print(f"targets: 70–80% after the first {WARM_UP}; planted facts at least 3 times as often as under random choice")
    at_random = {powers: random_choice(Random(seed), powers, 3000) for powers in (False, True)}
    for label, shared in (("alone", None), ("in one class", Server())):
        learners = [Learner(strength, f"{seed}/{label}/{strength}/{n}") for n in range(each) for strength in STRENGTHS]
        servers = [shared or Server() for _learner in learners]
        for _round in range(puzzles):
            for server, learner in zip(servers, learners, strict=True):
                server.practise(learner)
        report(label, learners, at_random)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
