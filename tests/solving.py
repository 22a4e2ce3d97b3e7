"""The right answer to the puzzle on a page, worked out from what a learner can see there."""

import re
from functools import partial
from operator import add, floordiv, mul, sub

from trainer import Board, Position, square_verdicts, winning_moves
from trainer.engine.board import board_of
from trainer.engine.hops import hop_partners, line_to_far_row, line_to_stars
from trainer.engine.pairs import justification, landings, sum_for
from trainer.engine.table import ALL_SIGNS, TableEntry


def signs_on(html):
    found = re.search(r'data-signs="([^"]+)"', html)
    return found[1] if found else ALL_SIGNS


def position_on(html):
    squares = sorted(re.findall(r'data-square="(\w\d)"', html), key=lambda square: square[0])
    board = board_of("".join(square[1] for square in squares)) if squares else Board.standard()
    return Position.parse(re.search(r'data-position="([^"]*)"', html)[1], board.limited_to(signs_on(html)))


def stated(position, move):
    return {"pick": str(move), "sum": str(justification(position, move)[1])}


def hopped(position, move):
    pair = move.ring, hop_partners(position, move)[0]
    return {"pick": str(move), "sum": str(sum_for(pair, move.target, position.board.signs))}


def goals_on(html, mark):
    return re.findall(rf'data-square="(\w\d)"[^>]*\sdata-goal="{mark}"', html)


def result_of(given):
    """Work out a sum such as `7*8`, without the trainer's help. Of a power, only the last digit is wanted."""
    left, sign, right = re.split(r"(\D)", given)
    operations = {"+": add, "-": sub, "*": mul, ":": floordiv, "^": partial(pow, mod=10)}
    return operations[sign](int(left), int(right))


def right_answer(html):
    """The fields to fill in."""
    if given := re.search(r'data-sum="([^"]+)"', html):
        return {"sum": str(result_of(given[1]))}
    heading = re.search(r"<h1>(.*?)</h1>", html, re.S)[1]
    squares = re.findall(r"\b[a-hkm]\d\b", heading)
    form = re.search(r'data-pick="(\w+)"', html)
    form = form[1] if form else "choice" if 'id="choices"' in html else "sum"
    if form == "sum":
        # The benchmarks also play an earlier release, whose pages give the digits only in words.
        shown = re.search(r'class="three-digits"(.*?)</div>', html, re.S)
        shown = shown or re.search(r'class="advice">(.*?)</p>', html, re.S)
        digits = re.findall(r"\d\b", re.sub("<[^>]*>", " ", shown[1]))
        return {"sum": str(TableEntry.of(*map(int, digits)).sum_with(signs_on(html)))}
    if form == "square":
        return {"pick": squares[0]}
    position = position_on(html)
    if stars := goals_on(html, "star"):
        return hopped(position, line_to_stars(position, stars)[0])
    if goals_on(html, "finish"):
        return hopped(position, line_to_far_row(position)[0])
    if form == "move":
        depth = re.search(r"\d", heading)
        moves = landings(position) or (winning_moves(position, int(depth[0])) if depth else position.legal_moves())
        return stated(position, moves[0])
    verdicts = square_verdicts(position, tuple(squares[:2]))
    if form == "choice":
        return {"choice": str(verdicts.get(squares[2], "not-common"))}
    if 'value="none"' not in html:
        return {"pick": " ".join(verdicts)}
    legal = [square for square, verdict in verdicts.items() if verdict == "legal"]
    return {"pick": " ".join(legal)} if legal else {"choice": "none"}
