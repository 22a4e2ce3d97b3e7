"""A school driven at random, and held to its promises after every step.

The rules are in `tests/web/any_order/`. To cover a new action, add a rule there. `ANY_ORDER_RUNS` makes the test
longer, as it is in `.ci/run`.
"""

import os
from contextlib import closing

from hypothesis import HealthCheck, Phase, settings
from hypothesis.stateful import run_state_machine_as_test

from tests.web.any_order.promises import Promises
from tests.web.any_order.pupils_rules import PupilsRules
from tests.web.any_order.school import Prepared
from tests.web.any_order.teachers_rules import TeachersRules

RUNS = int(os.environ.get("ANY_ORDER_RUNS", 6))


class WholeSchool(PupilsRules, TeachersRules, Promises):
    pass


def test_work_is_safe_and_marks_agree_in_any_order(tmp_path):
    seeded = settings(
        max_examples=RUNS,
        stateful_step_count=30,
        derandomize=True,
        # A set's puzzles differ from run to run, so a failure cannot be shrunk.
        phases=[Phase.generate],
        deadline=None,
        database=None,
        suppress_health_check=list(HealthCheck),
    )
    with closing(Prepared(tmp_path)) as prepared:
        run_state_machine_as_test(lambda: WholeSchool(prepared), settings=seeded)
