"""Proves that a formula in real letters has one sign for all their values."""

from __future__ import annotations

from collections.abc import Iterable

from solver.algebraic import signs
from solver.algebraic.scalar import ONE, Generator, Letter, Radical, Scalar, factors


def without_radicals(value: Scalar) -> Scalar:
    """The product of a polynomial's conjugates: zero wherever the polynomial is."""
    while radicals := [generator for generator in value.generators() if isinstance(generator, Radical)]:
        even, odd = value.coefficients(radicals[-1])
        value = even * even - odd * odd * radicals[-1].radicand
    return value


def is_nonnegative(value: Scalar) -> bool:
    """True only if proved for all real letters, by even powers or by completing a square."""
    if signs.is_number(value):
        return signs.is_real(value) and signs.sign(value) >= 0
    # The same radicand comes up in every term that holds its root, and each time would be factored.
    if value not in value.field.nonnegative:
        value.field.nonnegative[value] = _is_sum_of_squares(value)
    return value.field.nonnegative[value]


def _is_sum_of_squares(value: Scalar) -> bool:
    if value.denominator != 1:
        return is_nonnegative(value.numerator * value.denominator)
    if all(c > 0 and all(_is_nonnegative_power(g, k) for g, k in powers) for c, powers in value.terms()):
        return True
    # An odd power of a letter wins in the end, and to see that needs no factoring.
    if any(isinstance(g, Letter) and len(value.coefficients(g)) % 2 == 0 for g in value.generators()):
        return False
    constant, found = factors(value)
    if len(found) > 1 or found[0][1] > 1:
        real = all(is_real_everywhere(factor) for factor, _ in found)
        return real and constant > 0 and all(is_nonnegative(factor) for factor, power in found if power % 2)
    for generator in value.generators():
        parts = value.coefficients(generator)
        nonzero = [part for part in parts if part]
        if isinstance(generator, Letter) and all(is_real_everywhere(part) for part in parts):
            # ax² + bx + c, in x or in x², is a square plus what is left.
            step = (len(parts) - 1) // 2
            if len(parts) % 2 and len(nonzero) == len([part for part in parts[::step] if part]):
                c, b, a = parts[::step]
                if signs.is_number(a) and signs.sign(a) > 0 and is_nonnegative(c - b * b / (a * 4)):
                    return True
    return False


def _is_nonnegative_power(generator: Generator, power: int) -> bool:
    if isinstance(generator, Radical):
        return is_nonnegative(generator.radicand)
    return isinstance(generator, Letter) and power % 2 == 0


def is_real_everywhere(value: Scalar) -> bool:
    return all(_is_nonnegative_power(generator, 2) for generator in value.generators())


def is_positive(value: Scalar, positive: Iterable[Scalar] = (), nonzero: Iterable[Scalar] = ()) -> bool:
    """True only if proved, given that some values are positive and others are not zero."""
    positive, nonzero = list(positive), list(nonzero)
    if signs.is_number(value):
        return signs.is_real(value) and signs.sign(value) > 0
    if any(signs.is_number(ratio := value / known) and is_positive(ratio) for known in positive):
        return True
    if any(is_nonnegative(value - known) for known in positive):
        return True
    return is_nonnegative(value) and is_nonzero(value, positive + nonzero)


def is_nonzero(value: Scalar, nonzero: Iterable[Scalar] = ()) -> bool:
    """True only if proved for all real letters, given that some values are not zero."""
    if signs.is_number(value):
        return not signs.is_zero(value)
    known = [factor for other in nonzero for factor, _ in factors(without_radicals(other.numerator))[1]]
    norm = without_radicals(value.numerator)
    return bool(norm) and all(factor in known or _never_vanishes(factor, known) for factor, _ in factors(norm)[1])


def _never_vanishes(factor: Scalar, nonzero: list[Scalar]) -> bool:
    """Whether ±factor stays non-negative after a little of a positive square is taken from it."""
    squares = [ONE, *(known**power for known in nonzero for power in (2, 4))]
    little = Scalar(1) / 2**20
    return any(is_nonnegative(side - square * little) for side in (factor, -factor) for square in squares)
