import pytest

from tests.solving import result_of
from trainer.arithmetic.facts import Fact


def test_topics_and_their_facts(trainer):
    assert "times-7" in [topic["key"] for topic in trainer("topics", "--json").json["topics"]]
    facts = trainer("facts", "times-7", "--json").json["facts"]
    assert [(fact["sum"], fact["result"]) for fact in facts] == [(f"7*{n}", 7 * n) for n in range(1, 13)]
    assert trainer("facts", "times-77").status == 2


def test_explain_names_the_mistake_and_starts_from_it(trainer):
    explained = trainer("explain", "7*8=49", "--json").json
    assert (explained["steps"], explained["picture"]) == (["7*7=49", "49+7=56"], "array")
    assert explained["slip"]
    assert trainer("explain", "7*8=54", "--json").json["slip"] is None


@pytest.mark.parametrize("kind", ["justify", "find-moves", "stars", "recall"])
@pytest.mark.parametrize("topic", ["times-7", "add-100", "sub-20", "powers"])
def test_a_puzzle_on_a_topic_is_solved_by_its_first_fact(trainer, kind, topic):
    for puzzle in trainer("generate", kind, "--topic", topic, "--count", 6, "--seed", 1).lines:
        fact = Fact.parse(puzzle["facts"][0])
        assert fact.operation == {"times-7": "*", "add-100": "+", "sub-20": "-", "powers": "^"}[topic]
        if "target" in puzzle:
            assert int(puzzle["target"][1]) == result_of(str(fact)) % 10
