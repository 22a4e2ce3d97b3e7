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
    """The points of each pupil who solved a question. `sums` holds every pupil's different right sums."""
    rare = _rare_sums(sums)
    return {pupil: FOR_SOLVING + _bonus(sums.get(pupil, []), rare) for pupil in solvers}


def _rare_sums(sums: Mapping[int, list[Sum]]) -> set[Sum]:
    """The sums that one pupil found, or at most one in ten. A pupil who is alone has no rare sums."""
    if len(sums) < 2:
        return set()
    finders = Counter[Sum]()
    for own_sums in sums.values():
        finders.update(own_sums)
    most_finders = max(1, len(sums) // 10)
    return {form for form, pupils in finders.items() if pupils <= most_finders}


def _bonus(sums: list[Sum], rare: set[Sum]) -> int:
    """The extra points for a pupil's best few sums."""
    if not sums:
        return 0
    values = []
    signs_used = set[Operation]()
    rare_first = sorted(sums, key=lambda form: form not in rare)
    for form in rare_first:
        value = FOR_A_NEW_SIGN
        if form.operation in signs_used:
            value = FOR_ANOTHER_TEN
        if form in rare:
            value += FOR_A_RARE_SUM
        values.append(value)
        signs_used.add(form.operation)
    best = sorted(values, reverse=True)[:SUMS_THAT_COUNT]
    # The first sum of all is the solution itself, so its sign earns nothing.
    return sum(best) - FOR_A_NEW_SIGN
