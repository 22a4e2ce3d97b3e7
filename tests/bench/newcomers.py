"""Simulated newcomers who follow the front page: the path's board puzzles, and then practice.

`python -m tests.bench.newcomers [LEARNERS OF EACH STRENGTH] [PRACTICE PUZZLES] [SEED]`

The learners are those of `learners`. The path's games and rounds of recall are taken as done.
"""

import sys
from statistics import mean

from tests.bench.learners import PACKS, STRENGTHS, WARM_UP, Learner, Server
from trainer.learning.marks import PuzzleMark, mark_of
from trainer.learning.path import GAME, ROUND, path_steps, step_puzzle
from trainer.learning.progress import Outcome


def walk_the_path(learner):
    """Whether each puzzle was solved at the first try. A step that is not solved comes again, as on the site."""
    first_tries = []
    for step in (step for step in path_steps() if step.kind not in (GAME, ROUND)):
        for step_round in range(20):
            work = learner.works_through(step_puzzle(step, PACKS, f"{step.key}/{step_round}"))
            first_tries.append(mark_of(work.outcome, work.mistakes, work.hints, 0) is PuzzleMark.FIRST_TRY)
            if work.outcome is Outcome.SOLVED:
                break
    return first_tries


def main(each=50, puzzles=100, seed=500):
    print("targets: 75% of the first ten at the first try; then 70–80% in practice")
    for strength in STRENGTHS:
        learners = [Learner(strength, f"{seed}/{strength}/{n}") for n in range(each)]
        walks = [walk_the_path(learner) for learner in learners]
        for learner in learners:
            learner.powers, server = True, Server()
            for _puzzle in range(puzzles):
                server.practise(learner)
        print(
            f"{strength}: first ten {mean(mean(walk[:10]) for walk in walks):.1%};"
            f" practice, first {WARM_UP} {mean(score == 1 for one in learners for score in one.scores[:WARM_UP]):.1%},"
            f" later {mean(score == 1 for one in learners for score in one.scores[WARM_UP:]):.1%}",
            flush=True,
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
