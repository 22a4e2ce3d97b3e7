"""Working out a further link of a chain, such as the middle of `2^3=2*2*2=8`."""

import ast
from fractions import Fraction

_MOST_BITS = 4000


class TooBig(Exception):
    """The value is too long to work out."""


def link_value(expression: str) -> Fraction | None:
    """Of whole numbers, brackets and `+ - * : ^`. None where the game gives it no value, as for a division by 0."""
    try:
        return _value(ast.parse(expression.replace("^", "**").replace(":", "/"), mode="eval").body)
    except ZeroDivisionError:
        return None


def _value(node: ast.expr) -> Fraction:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return Fraction(node.value)
    assert isinstance(node, ast.BinOp)
    left, right = _value(node.left), _value(node.right)
    match node.op:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left - right
        case ast.Mult():
            return left * right
        case ast.Div():
            return left / right
    bits = max(abs(left.numerator), left.denominator).bit_length() - 1
    if right.denominator != 1 or bits * abs(right) > _MOST_BITS or left == right == 0:
        raise TooBig
    return left**right.numerator
