"""Named mistakes and first difficulty, against real people's answers: `python -m tests.bench.real_answers FOLDER`.

The folder holds other people's data, and is not part of the project. docs/figures.md gives the sources.
"""

import csv
import sys
from pathlib import Path
from statistics import correlation, fmean

from trainer.arithmetic.facts import Fact, times
from trainer.arithmetic.mistakes import mistake_in

GRADES = ("grade3a", "grade3b", "grade3c", "grade4", "grade5")


def rows_of(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def fact_in(row):
    return Fact.parse(f"{row['left']}{row['sign']}{row['right']}")


def share_named(rows):
    named = sum(int(row["count"]) for row in rows if mistake_in(fact_in(row), int(row["answer"])))
    return named / sum(int(row["count"]) for row in rows)


def share_named_by_chance():
    """Over every wrong result up to 81, for every product of two digits from 2 to 9."""
    products = [times(left, right) for left in range(2, 10) for right in range(2, 10)]
    return fmean(bool(mistake_in(fact, wrong)) for fact in products for wrong in range(82) if wrong != fact.result)


def ranks(values):
    in_order = sorted(values)
    return [in_order.index(value) + in_order.count(value) / 2 for value in values]


def main(folder):
    print(f"adults' mistakes named: {share_named(rows_of(folder / 'wrong-adults.tsv')):.1%} (target 70%)")
    print(f"MatMat's mistakes named: {share_named(rows_of(folder / 'wrong-matmat.tsv')):.1%} (target 45%)")
    print(f"random wrong products named: {share_named_by_chance():.1%} (at most 15%)")
    rows = rows_of(folder / "seconds-children.tsv")
    seconds = [fmean(float(row[grade]) for grade in GRADES) for row in rows]
    difficulties = [fact_in(row).difficulty for row in rows]
    print(f"rank correlation with children's times: {correlation(ranks(seconds), ranks(difficulties)):.2f} (0.8)")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
