from __future__ import annotations

from derive.quantities.problem import MATRIX, NUMBERS
from derive.quantities.quantity import Mistake, Quantity, Same, Valuation
from solver.algebraic.linear import Rows, shifted
from solver.algebraic.scalar import Scalar
from solver.spectrum import LAMBDA


def _subtracted_everywhere(given: Valuation) -> list[Rows]:
    unknown = Scalar.of(given[NUMBERS], LAMBDA)
    return [tuple(tuple(entry - unknown for entry in row) for row in given[MATRIX])]


SHIFTED = Quantity(
    "shifted",
    "C − λI",
    "polynomial",
    (MATRIX, NUMBERS),
    lambda rows, numbers: shifted(rows, Scalar.of(numbers, LAMBDA)),
    "entry",
    Same.UP_TO_TRANSPOSE,
    mistakes=(Mistake("lambda-everywhere", _subtracted_everywhere, of_setting_up=True),),
)
