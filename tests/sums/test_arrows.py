"""An arrow from a result to its last digit."""

import pytest

from trainer.sums.reading import read_chain


@pytest.mark.parametrize("arrow", ["→", " -> ", "=>", "⇒", " —> "])
def test_an_arrow_means_ends_in(arrow):
    reading = read_chain(f"3*4=12{arrow}2")
    assert (reading.sum.result, reading.false_link) == (12, None)
    assert read_chain(f"3*4=12{arrow}3").false_link == "…3"
