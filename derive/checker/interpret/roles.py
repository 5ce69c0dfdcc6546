"""What a value may be, and which quantities a value of its shape can be."""

from __future__ import annotations

from derive.checker.interpret.shapes import SCALAR, Shape, is_vector
from derive.quantities.quantity import Quantity
from derive.records import record

OF_DATA = ("deviations", "standardised")
ANALYSED = ("covariance", "correlation", "scatter")
# These only say whose quantity it is, if another is named beside them.
OWNERS = ("unit-eigenvector", "samples", "polynomial", "lagrangian")
_ARRAYS_ONLY = ("samples", "unit-eigenvector", "eigenvector", "eigenvector-matrix", "eigenvalue-matrix", "standardised")
SHARES = ("ratio", "cumulative", "reconstruction-error")


@record
class Role:
    """It is `firm` if one quantity is named, and no word is left over. One that is `near` is named in its clause."""

    quantities: tuple[Quantity, ...] = ()
    firm: bool = False
    near: bool = False
    index: tuple[int, ...] = ()

    def has(self, *ids: str) -> bool:
        return any(each.id in ids for each in self.quantities)


def fits(quantity: Quantity, shape: Shape, is_percent: bool = False) -> bool:
    if is_percent:
        return quantity.id in SHARES
    if shape == SCALAR:
        return quantity.id not in (*_ARRAYS_ONLY, *OWNERS)
    if is_vector(shape):
        return bool(quantity.index or quantity.id == "eigenvector") and "matrix" not in quantity.id
    return quantity.index == "entry" or quantity.id in ("eigenvector", "eigenvalues", "singular-values")
