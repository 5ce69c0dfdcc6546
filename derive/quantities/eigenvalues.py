from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from derive.proof.verdict import Undecidable
from derive.quantities.polynomial import POLYNOMIAL
from derive.quantities.problem import NUMBERS, as_column, entries_of
from derive.quantities.quantity import Mistake, Quantity, Same, Valuation
from solver.algebraic import signs
from solver.algebraic.linear import Rows
from solver.algebraic.roots import falling
from solver.algebraic.scalar import Field, Letter, Radical, Scalar
from solver.spectrum import degree, factorise, roots

_HIGHEST_DEGREE = 19
# Isolating roots that have no formula holds each against all the others.
_WORK_PER_PAIR = 1500
# Nobody expands a larger determinant by hand, and the roots of a wrong one are costly to find.
_HIGHEST_BY_HAND = 8


def roots_with_repeats(polynomial: Scalar, numbers: Field) -> Rows:
    """From the largest down, where that can be told."""
    factors = factorise(polynomial) if degree(polynomial) > 0 else []
    is_solvable = all(isinstance(each, Letter | Radical) for each in signs.ancestry(polynomial))
    if not is_solvable or any(factor.degree > _HIGHEST_DEGREE for factor in factors):
        raise Undecidable("too-long")
    numbers.spend(sum(_WORK_PER_PAIR * factor.degree**2 for factor in factors if factor.degree > 2))
    found = [root for factor in factors for root in roots(numbers, factor) for _ in range(factor.multiplicity)]
    if not found or len(found) != degree(polynomial):
        raise Undecidable("no-single-value")
    return as_column(falling(found) if all(map(signs.is_number, found)) else found)


def _of_wrong_polynomials(mistake: Mistake, given: Valuation) -> Iterator[Rows]:
    wrong = mistake.gives(given) if degree(given[POLYNOMIAL]) <= _HIGHEST_BY_HAND else ()
    return (roots_with_repeats(each, given[NUMBERS]) for each in wrong if degree(each) > 0)


def _negated(given: Valuation) -> list[Rows]:
    return [as_column(-root for root in reversed(entries_of(given[EIGENVALUES])))]


EIGENVALUES: Quantity = Quantity(
    "eigenvalues",
    "det(C − λᵢI) = 0",
    "eigenvalues",
    (POLYNOMIAL, NUMBERS),
    roots_with_repeats,
    "component",
    Same.IN_ANY_ORDER,
    symbols=("λ", "Λ"),
    mistakes=(
        Mistake("root-sign", _negated),
        Mistake("lost-root", lambda given: [given[EIGENVALUES][:-1], given[EIGENVALUES][1:]]),
        *(
            replace(each, gives=partial(_of_wrong_polynomials, each))
            for each in POLYNOMIAL.mistakes
            if each.code in ("reduced-first", "determinant-split")
        ),
    ),
)
