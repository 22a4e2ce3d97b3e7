"""Points in a live round. Speed plays no part."""

from collections import Counter
from collections.abc import Collection, Mapping

from trainer.engine.table import Operation, Sum

FOR_SOLVING = 10
FOR_A_NEW_SIGN = 5
FOR_ANOTHER_TEN = 1
FOR_A_RARE_SUM = 2
SUMS_THAT_COUNT = 3
# A class reaches its goal if nearly everyone solves everything, or if most do and some find more sums.
GOAL_A_PUPIL_AND_QUESTION = 9


def question_points(solvers: Collection[int], sums: Mapping[int, list[Sum]]) -> dict[int, int]:
    """For each pupil who solved it. A sum is rare if one pupil found it, or at most one in ten."""
    finders = Counter(one for own in sums.values() for one in own)
    rare = {one for one, pupils in finders.items() if len(sums) > 1 and pupils <= max(1, len(sums) // 10)}
    return {pupil: FOR_SOLVING + _bonus(sums.get(pupil, []), rare) for pupil in solvers}


def _bonus(sums: list[Sum], rare: set[Sum]) -> int:
    """For a pupil's best few. The first sum of all is the solution itself."""
    values, signs = [], set[Operation]()
    for one in sorted(sums, key=lambda one: one not in rare):
        value = FOR_ANOTHER_TEN if one.operation in signs else FOR_A_NEW_SIGN
        values.append(value + FOR_A_RARE_SUM * (one in rare))
        signs.add(one.operation)
    return sum(sorted(values, reverse=True)[:SUMS_THAT_COUNT]) - FOR_A_NEW_SIGN if values else 0
