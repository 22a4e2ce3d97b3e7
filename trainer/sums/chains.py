"""Working out a further link of a chain, such as the middle of `2^3=2*2*2=8`."""

import ast
from fractions import Fraction

_MOST_BITS = 4000


class TooBig(Exception):
    """The value is too long to work out."""


def link_value(expression: str) -> Fraction | None:
    """The value of an expression made of whole numbers, brackets and `+ - * : ^`.

    It is None where the game gives it no value, as for a division by 0.
    """
    as_python = expression.replace("^", "**").replace(":", "/")
    try:
        return _value(ast.parse(as_python, mode="eval").body)
    except ZeroDivisionError:
        return None


def _value(node: ast.expr) -> Fraction:
    if isinstance(node, ast.Constant) and isinstance(node.value, int):
        return Fraction(node.value)
    assert isinstance(node, ast.BinOp)
    left = _value(node.left)
    right = _value(node.right)
    match node.op:
        case ast.Add():
            return left + right
        case ast.Sub():
            return left - right
        case ast.Mult():
            return left * right
        case ast.Div():
            return left / right
    return _power(left, right)


def _power(base: Fraction, exponent: Fraction) -> Fraction:
    """A power, unless it is a root, is 0⁰ or would be very long."""
    if exponent.denominator != 1 or base == exponent == 0:
        raise TooBig
    bits = max(abs(base.numerator), base.denominator).bit_length() - 1
    if bits * abs(exponent) > _MOST_BITS:
        raise TooBig
    return base**exponent.numerator
