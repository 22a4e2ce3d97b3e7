"""One sentence that puts each named slip right, for a whole class to read."""

from trainer.sums.slips import Slip
from trainer.text.translation import _

SLIP_ADVICE = {
    Slip.NEIGHBOUR_FACT: _("Start from a product that you know, and add or take away one row."),
    Slip.ZERO_OR_ONE: _("Times 0 gives 0. Times 1, and adding 0, change nothing."),
    Slip.OFF_BY_ONE: _("Start from a sum that you know, instead of counting one by one."),
    Slip.OTHER_OPERATION: _("Say the sum aloud, with its sign, before you answer."),
    Slip.DIGITS_REVERSED: _("Write the tens first, and then the ones."),
    Slip.LOST_CARRY: _("Jump the tens first, and then the ones."),
    Slip.SMALLER_FROM_LARGER: _("Go down to a whole ten first, and then take the rest."),
    Slip.TIMES_FOR_POWER: _("3² is 3 times 3, not 3 times 2."),
    Slip.POWER_CYCLE: _("The last digits of a power go round: 2, 4, 8, 6, and 2 again."),
    Slip.WRONG_WAY_ROUND: _("If the first digit is too small, give it a ten: 12 − 3."),
    Slip.COLON_FOR_POWER: _("A colon divides. The key for a power is ^."),
    Slip.DIVISION: _("Multiply back to check. Nothing may be left over."),
    Slip.LAST_DIGIT_ONLY: _("Write the whole result: 8 + 4 = 12."),
    Slip.OTHER_DIGITS: _("Each number must end in the digit under its ring."),
    Slip.OVERLOOKED_BLOCKER: _("Both paths must be free, the partner's too."),
    Slip.NOT_COMMON: _("Both rings must be on a line with the square."),
    Slip.NO_SUM: _("The lines meet, but no sum ends in that digit."),
    Slip.MISSED_CROSSING: _("Follow each row, column and diagonal to its end."),
    Slip.MISSED_SHARED_LINE: _("When two rings share a line, all of it is common."),
    Slip.HOME_ROW: _("No ring goes home while more than five stand there."),
    Slip.LEFT_IN_CHECK: _("In check, first block a path or take the square."),
}
