from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from derive.notation.build import add, minus, power
from derive.notation.tree import Formula, Number, Power, Product, Signed, Sum, substituted, walk
from derive.quantities.determinant import DETERMINANT
from derive.quantities.problem import MATRIX, NUMBERS
from derive.quantities.quantity import Mistake, Quantity, Valuation
from derive.quantities.shifted import SHIFTED
from solver.algebraic.linear import Rows, added, rational_matrix, scaled, shifted
from solver.algebraic.scalar import Field, Scalar, polynomial_at
from solver.spectrum import LAMBDA, determinant


def characteristic(rows: Rows, numbers: Field) -> Scalar:
    unknown = Scalar.of(numbers, LAMBDA)
    if (rational := rational_matrix(rows)) is not None:
        sign: int = (-1) ** len(rows)
        return polynomial_at(map(Scalar, rational.charpoly().coeffs()), unknown) * sign
    numbers.spend(20 * 3 ** len(rows))
    return determinant(shifted(rows, unknown))


def _of_wrong_determinants(mistake: Mistake, given: Valuation) -> list[Scalar]:
    return list(mistake.gives(Valuation({MATRIX: given[SHIFTED]})))


def _split(given: Valuation) -> list[Scalar]:
    """det C − λ, or det C − λⁿ"""
    unknown = Scalar.of(given[NUMBERS], LAMBDA)
    return [given[DETERMINANT] - unknown**exponent for exponent in (1, len(given[MATRIX]))]


def _of_echelon_form(given: Valuation) -> list[Scalar]:
    rows = list(given[MATRIX])
    for k in range(len(rows)):
        if not rows[k][k]:
            continue
        for i in range(k + 1, len(rows)):
            rows[i] = added(rows[i], scaled(rows[k], -rows[i][k] / rows[k][k]))
    return [characteristic(tuple(rows), given[NUMBERS])]


def _without_middle_term(given: Valuation) -> list[Scalar]:
    rows, unknown = given[MATRIX], Scalar.of(given[NUMBERS], LAMBDA)
    has_square = len(rows) == 2 and rows[0][0] == rows[1][1]
    return [given[DETERMINANT] + unknown**2 * sign for sign in (1, -1) if has_square]


def _broken_squares(formula: Formula) -> Iterator[Formula]:
    """(a ± b)² = a² ± b²"""
    for node in walk(formula):
        match node:
            case Power(Sum((a, b)), Number("2")) | Product((Sum((a, b)), Sum())):
                first, second = (power(term.body if isinstance(term, Signed) else term, 2) for term in (a, b))
                if isinstance(node, Power) or node.factors[0] == node.factors[1]:
                    yield from (substituted(formula, {node: add(first, last)}) for last in (second, minus(second)))


def _of_wrong_shifts(mistake: Mistake, given: Valuation) -> list[Scalar]:
    return [determinant(rows) for rows in mistake.gives(given)]


POLYNOMIAL = Quantity(
    "polynomial",
    "det(C − λI)",
    "polynomial",
    (MATRIX, NUMBERS),
    characteristic,
    symbols=("p", "χ"),
    mistakes=(
        *(Mistake(each.code, partial(_of_wrong_determinants, each)) for each in DETERMINANT.mistakes),
        *(replace(each, gives=partial(_of_wrong_shifts, each)) for each in SHIFTED.mistakes),
        Mistake("determinant-split", _split, of_setting_up=True),
        Mistake("square-of-sum", _without_middle_term, _broken_squares),
        Mistake("reduced-first", _of_echelon_form, of_setting_up=True),
    ),
)
