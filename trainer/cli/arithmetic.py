"""Commands about topics, their facts, and how a fact is taught."""

from itertools import islice
from random import Random

import click

from trainer.arithmetic.answers import whole_equation
from trainer.arithmetic.facts import Fact
from trainer.arithmetic.mistakes import mistake_in
from trainer.arithmetic.strategies import best_strategy
from trainer.arithmetic.topics import covering, topic_named
from trainer.arithmetic.topics import topics as every_topic
from trainer.cli.cases import Reply, answer
from trainer.cli.options import json_option
from trainer.cli.printing import print_result
from trainer.text.errors import InputError, excerpt
from trainer.text.translation import _

_SAMPLE_SIZE = 48


@click.command()
@json_option
def topics(as_json: bool) -> None:
    """List the topics, in the order of learning.

    Example: trainer topics --json
    """
    listed = [
        {"key": topic.key, "title": str(topic.title), "builds_on": topic.builds_on, "years": topic.years}
        for topic in every_topic().values()
    ]
    print_result({"topics": listed}, "\n".join(f"{row['key']:10} {row['title']}" for row in listed), as_json)


@click.command()
@click.argument("topic")
@json_option
def facts(topic: str, as_json: bool) -> None:
    """List a topic's facts, or a sample of an open topic's.

    Example: trainer facts times-7
    """
    chosen = topic_named(topic)
    listed = chosen.facts()
    if chosen.is_open:
        listed = list(dict.fromkeys(islice(covering(chosen.followed(), Random(0)), _SAMPLE_SIZE)))
    rows = [{"sum": str(fact), "result": fact.result, "difficulty": round(fact.difficulty, 3)} for fact in listed]
    print_result({"facts": rows}, "\n".join(str(fact.equation.shown()) for fact in listed), as_json)


@click.command()
@click.argument("case", nargs=-1, metavar="SUM | -")
@json_option
def explain(case: tuple[str, ...], as_json: bool) -> None:
    """Show how a sum is taught, and name the mistake in a wrong result.

    Example: trainer explain "7*8=49"
    """
    if case:
        # A sum that was typed without quotation marks arrives in pieces.
        case = (" ".join(case),)
    answer(case, as_json, "SUM", _explanation)


def _explanation(typed: str) -> Reply:
    fact, wrong_result = _read(typed)
    strategy = best_strategy(fact, typed=wrong_result)
    sentences = [str(strategy.idea)]
    slip = None
    if wrong_result is not None and (mistake := mistake_in(fact, wrong_result)):
        slip = mistake.slip
        sentences.insert(0, str(mistake.message))
    elif wrong_result is not None:
        sentences.insert(0, str(_("{sum} is not {result}.", sum=fact.question, result=wrong_result)))
    message = " ".join(dict.fromkeys(sentences))
    # A rule has no steps, so the fact stands alone.
    steps = [step.equation for step in strategy.steps or (fact,)]
    lines = [message, *(str(step.shown()) for step in steps)]
    printed_steps = [str(step).replace("...", "") for step in steps]
    for_programs = {"slip": slip, "message": message, "steps": printed_steps, "picture": strategy.picture.name}
    return Reply(for_programs, lambda: "\n".join(lines))


def _read(typed: str) -> tuple[Fact, int | None]:
    """Read a sum with or without its result. Returns the fact, and the result if that is wrong."""
    equation = whole_equation(typed)
    read = equation or whole_equation(f"{typed.rstrip('= ')}=0")
    fact = read and Fact.in_sum(read)
    if not fact:
        raise InputError(_("“{text}” is not a sum with a whole result, like 7*8.", text=excerpt(typed)))
    if equation is None or equation.is_true:
        return fact, None
    return fact, equation.result


COMMANDS = (topics, facts, explain)
