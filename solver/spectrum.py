"""The characteristic polynomial, its irreducible factors, and their roots."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache

from solver.algebraic import signs
from solver.algebraic.balls import BeyondBudget
from solver.algebraic.letters import derivative, substitute
from solver.algebraic.linear import Rows, rational_matrix
from solver.algebraic.positivity import without_radicals
from solver.algebraic.radicals import either_root
from solver.algebraic.roots import roots_of
from solver.algebraic.scalar import ONE, Field, Letter, Radical, Scalar, content, factors, polynomial_at, total

LAMBDA = Letter("the eigenvalue")
# Beside a, the root √(a²) may leave a repeated factor in the norm at every shift.
_MOST_SHIFTS = 64
"""Polynomials here are scalars that hold this letter."""


def determinant(rows: Rows) -> Scalar:
    """By cofactors, sharing minors; it never divides, so letters cause no special cases."""
    # There are 2ⁿ minors, and no meter counts the work on rationals.
    if rows and (rational := rational_matrix(rows)) is not None:
        return Scalar(rational.det())

    @cache
    def minor_of(columns: tuple[int, ...]) -> Scalar:
        if not columns:
            return ONE
        row = rows[len(rows) - len(columns)]
        return total(
            row[j] * minor_of(columns[:k] + columns[k + 1 :]) * (-1) ** k for k, j in enumerate(columns) if row[j]
        )

    return minor_of(tuple(range(len(rows))))


def minor(rows: Rows, row: int, column: int) -> Rows:
    return tuple(entries[:column] + entries[column + 1 :] for i, entries in enumerate(rows) if i != row)


def degree(polynomial: Scalar) -> int:
    return len(polynomial.coefficients(LAMBDA)) - 1


def leading(polynomial: Scalar) -> Scalar:
    return polynomial.coefficients(LAMBDA)[-1]


def monic(polynomial: Scalar) -> Scalar:
    return polynomial / leading(polynomial)


def whole(polynomial: Scalar) -> Scalar:
    """The multiple with no fractions, no common number and a positive leading coefficient."""
    top = monic(polynomial).numerator
    return top / Scalar(content([top]))


def at(polynomial: Scalar, x: Scalar) -> Scalar:
    return polynomial_at(polynomial.coefficients(LAMBDA), x)


def divide(dividend: Scalar, divisor: Scalar) -> tuple[Scalar, Scalar]:
    """Quotient and remainder, by long division."""
    quotient, unknown = Scalar(0), Scalar.of(divisor.field, LAMBDA)
    while (gap := degree(dividend) - degree(divisor)) >= 0:
        term = leading(dividend) / leading(divisor) * unknown**gap
        quotient, dividend = quotient + term, dividend - term * divisor
    return quotient, dividend


def gcd(left: Scalar, right: Scalar) -> Scalar:
    while degree(right) > 0:
        left, right = right, divide(left, monic(right))[1]
    return ONE if right else monic(left)


@dataclass(frozen=True)
class Factor:
    """Monic, and irreducible over the square roots and letters that the polynomial holds."""

    polynomial: Scalar
    multiplicity: int

    @property
    def degree(self) -> int:
        return degree(self.polynomial)


def factorise(polynomial: Scalar) -> list[Factor]:
    """Lowest degree first."""
    powers: dict[Scalar, int] = {}
    for part, power in factors(polynomial)[1]:
        if degree(part) > 0:
            for factor in _split(monic(part)):
                powers[factor] = powers.get(factor, 0) + power
    return sorted((Factor(*item) for item in powers.items()), key=lambda factor: factor.degree)


def _split(polynomial: Scalar) -> list[Scalar]:
    """Trager's method: factors over square roots are common divisors with the factors of a shifted norm."""
    field = polynomial.field
    radicals = [Scalar.of(field, g) for g in polynomial.generators() if isinstance(g, Radical)]
    if not radicals or degree(polynomial) == 1:
        return [polynomial]
    if degree(polynomial) == 2:
        roots = quadratic_roots(polynomial)
        if {g for root in roots for g in root.generators()} <= set(polynomial.generators()):
            return [Scalar.of(field, LAMBDA) - root for root in roots]
        return [polynomial]
    unknown = Scalar.of(field, LAMBDA)
    for attempt in range(_MOST_SHIFTS):
        shift = total(radical * (attempt * (k + 1)) for k, radical in enumerate(radicals))
        norm_factors = factors(without_radicals(at(polynomial, unknown + shift).numerator))[1]
        parts = [part for part, _ in norm_factors if degree(part) > 0]
        if all(power == 1 for part, power in norm_factors if degree(part) > 0):
            if len(parts) == 1:
                return [polynomial]
            return [gcd(substitute(part, {LAMBDA: unknown - shift}), polynomial) for part in parts]
        if attempt == 0 and (repeated := gcd(polynomial, derivative(polynomial, LAMBDA))) != 1:
            return _split(repeated) + _split(divide(polynomial, repeated)[0])
    raise BeyondBudget


def quadratic_roots(polynomial: Scalar) -> list[Scalar]:
    """The root with + comes first."""
    c, b, _ = monic(polynomial).coefficients(LAMBDA)
    spread = either_root(polynomial.field, b * b - c * 4)
    return [(spread - b) / 2, (-spread - b) / 2]


def roots(field: Field, factor: Factor) -> list[Scalar]:
    """Explicit up to degree two, and isolated above that. With letters, a higher degree has none."""
    coefficients = factor.polynomial.coefficients(LAMBDA)
    if factor.degree == 1:
        return [-coefficients[0]]
    if factor.degree == 2:
        return quadratic_roots(factor.polynomial)
    return roots_of(field, coefficients) if all(map(signs.is_number, coefficients)) else []
