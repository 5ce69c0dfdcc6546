from __future__ import annotations

from derive.quantities.problem import MATRIX
from derive.quantities.quantity import Mistake, Quantity, Same
from solver.algebraic.linear import Rows
from solver.spectrum import determinant, minor


def _signed_minors(rows: Rows, sign: int = -1) -> Rows:
    places = range(len(rows))
    return tuple(tuple(determinant(minor(rows, i, j)) * sign ** (i + j) for j in places) for i in places)


COFACTORS = Quantity(
    "cofactors",
    "(−1)ⁱ⁺ʲ Mᵢⱼ",
    "polynomial",
    (MATRIX,),
    _signed_minors,
    "entry",
    Same.UP_TO_TRANSPOSE,
    mistakes=(Mistake("determinant-sign", lambda given: [_signed_minors(given[MATRIX], 1)]),),
)
