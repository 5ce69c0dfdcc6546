"""The roots of a polynomial as exact numbers, with no formula for them."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cmp_to_key

from flint import acb, acb_poly, fmpq_poly

from solver.algebraic import signs
from solver.algebraic.balls import precision, rising_precision
from solver.algebraic.isolation import Isolation
from solver.algebraic.positivity import without_radicals
from solver.algebraic.scalar import Field, Letter, RootOf, Scalar, polynomial_at

_UNKNOWN = Letter("the unknown of a norm")


def rational_polynomial(coefficients: Sequence[Scalar]) -> fmpq_poly | None:
    rationals = [c.rational for c in coefficients if c.rational is not None]
    return fmpq_poly(rationals) if len(rationals) == len(coefficients) else None


def roots_of(field: Field, coefficients: Sequence[Scalar]) -> list[Scalar]:
    """All roots of a squarefree polynomial over square roots, by falling real and then imaginary part."""
    monic = tuple(coefficient / coefficients[-1] for coefficient in coefficients)
    if len(monic) == 2:
        return [-monic[0]]
    if monic not in field.known_roots:
        candidates = Isolation.of(_squarefree_norm(field, monic)).roots()
        # Clearing square roots brought in the roots of the conjugate polynomials.
        for bits in rising_precision():
            if len(candidates) < len(monic):
                break
            with precision(bits):
                polynomial = acb_poly([signs.ball(coefficient, bits) for coefficient in monic])
                candidates = [root for root in candidates if polynomial(root.ball(bits)).contains(acb(0))]
        if len(candidates) != len(monic) - 1:
            raise ValueError("the polynomial has a repeated root")
        field.known_roots[monic] = falling([Scalar.of(field, RootOf(monic, root)) for root in candidates])
    return field.known_roots[monic]


def _squarefree_norm(field: Field, coefficients: Sequence[Scalar]) -> fmpq_poly:
    norm = rational_polynomial(coefficients)
    if norm is None:
        cleared = without_radicals(polynomial_at(coefficients, Scalar.of(field, _UNKNOWN)))
        norm = rational_polynomial(cleared.coefficients(_UNKNOWN))
    if norm is None:
        raise ValueError("only square roots can be cleared")
    return norm // norm.gcd(norm.derivative())


def falling(numbers: Sequence[Scalar]) -> list[Scalar]:
    """Balls that are apart prove the order, and spare working out each difference."""
    reals = [signs.ball(each, 128).real for each in numbers]

    def compare(j: int, k: int) -> int:
        return (reals[j] > reals[k]) - (reals[j] < reals[k]) or signs.compare(numbers[j], numbers[k])

    return [numbers[k] for k in sorted(range(len(numbers)), key=cmp_to_key(compare), reverse=True)]
