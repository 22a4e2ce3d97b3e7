"""Mistakes that recur and have a name. Their values are stored with attempts."""

from enum import StrEnum


class Slip(StrEnum):
    """A kind of mistake in a sum or in the choice of a square."""

    TIMES_FOR_POWER = "times-for-power"
    POWER_CYCLE = "power-cycle"
    WRONG_WAY_ROUND = "wrong-way-round"
    SUBTRACTION = "subtraction"
    COLON_FOR_POWER = "colon-for-power"
    DIVISION = "division"
    ADD_OR_MULTIPLY = "add-or-multiply"
    LAST_DIGIT_ONLY = "last-digit-only"
    OTHER_DIGITS = "other-digits"
    OVERLOOKED_BLOCKER = "overlooked-blocker"
    NOT_COMMON = "not-common"
    NO_SUM = "no-sum"
    MISSED_CROSSING = "missed-crossing"
    MISSED_SHARED_LINE = "missed-shared-line"
    HOME_ROW = "home-row"
    LEFT_IN_CHECK = "left-in-check"
    NEIGHBOUR_FACT = "neighbour-fact"
    ZERO_OR_ONE = "zero-or-one"
    OFF_BY_ONE = "off-by-one"
    OTHER_OPERATION = "other-operation"
    DIGITS_REVERSED = "digits-reversed"
    LOST_CARRY = "lost-carry"
    SMALLER_FROM_LARGER = "smaller-from-larger"


# These say little about what a child knows, so each costs nothing the first time in a puzzle.
FORGIVEN_ONCE = (Slip.LAST_DIGIT_ONLY, Slip.COLON_FOR_POWER)
