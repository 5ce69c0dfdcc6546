"""Square roots, with squares taken outside and nested roots undone where they can be."""

from __future__ import annotations

from flint import fmpq, fmpz

from solver.algebraic import signs
from solver.algebraic.positivity import is_nonnegative
from solver.algebraic.scalar import ONE, ZERO, Field, Radical, Scalar, content, factors, product


def imaginary_unit(field: Field) -> Scalar:
    return Scalar.of(field, Radical(Scalar(-1)))


def has_imaginary_unit(value: Scalar) -> bool:
    return Radical(Scalar(-1)) in value.generators()


def real_and_imaginary(value: Scalar) -> tuple[Scalar, Scalar]:
    """For a value whose only non-real generator is i."""
    real, imaginary, *_ = [*value.coefficients(Radical(Scalar(-1))), ZERO, ZERO]
    return real, imaginary


def conjugate(value: Scalar) -> Scalar:
    if not has_imaginary_unit(value):
        return value
    real, imaginary = real_and_imaginary(value)
    return real - imaginary * imaginary_unit(value.field)


def _whole_root(field: Field, number: fmpz) -> Scalar:
    result = ONE
    # A cofactor left unsplit is still a sound generator, only a less tidy one.
    for factor, power in number.factor() if number.bit_length() < 100 else number.factor_smooth(15):
        while factor.is_square():
            factor, power = factor.isqrt(), 2 * power
        result *= Scalar(factor ** (power // 2))
        if power % 2:
            result *= Scalar.of(field, Radical(Scalar(factor)))
    return result


def _rational_root(field: Field, value: fmpq) -> Scalar:
    if not value:
        return ZERO
    root = _whole_root(field, abs(value.p)) / _whole_root(field, value.q)
    return root * imaginary_unit(field) if value < 0 else root


def _unnested(field: Field, value: Scalar) -> Scalar | None:
    """√(a + b√d) = r + b√d/(2r), where 2r² = a ± √(a² − b²d) needs no new nested root. Either sign."""
    if value.rational is not None:
        return _rational_root(field, value.rational)
    *lower, last = value.generators()
    if not isinstance(last, Radical) or value.denominator != 1 or len(lower) > 6:
        return None
    a, b = value.coefficients(last)
    norm = _unnested(field, a * a - b * b * last.radicand)
    if norm is None or not set(norm.generators()) <= set(lower):
        return None
    for half in ((a + norm) / 2, (a - norm) / 2):
        if half and (r := _unnested(field, half)) is not None:
            return r + b * Scalar.of(field, last) / (r * 2)
    return None


def _number_root(field: Field, value: Scalar) -> Scalar:
    if signs.is_zero(value):
        return ZERO
    if (root := _unnested(field, value)) is not None:
        return root if signs.compare(root, ZERO) > 0 else -root
    if signs.is_real(value) and signs.sign(value) < 0:
        return imaginary_unit(field) * _number_root(field, -value)
    return _new_radical(field, value)


def _new_radical(field: Field, value: Scalar) -> Scalar:
    scale = content([value])
    return _rational_root(field, scale) * Scalar.of(field, Radical(value / Scalar(scale)))


def _letter_root(field: Field, value: Scalar) -> Scalar:
    """What has one sign for all values of the letters comes outside."""
    if next(value.terms())[0] < 0 and is_nonnegative(-value):
        return imaginary_unit(field) * _letter_root(field, -value)
    outside = product(part ** (power // 2) for part, power in factors(value)[1] if power > 1 and is_nonnegative(part))
    return _new_radical(field, value) if outside == 1 else outside * square_root(field, value / outside**2)


def square_root(field: Field, value: Scalar) -> Scalar:
    """The principal root: √(x²) is |x|, not x, and √(−x²) is i|x|."""
    if value.rational is not None:
        return _rational_root(field, value.rational)
    top, bottom = value.numerator, value.denominator
    if bottom != 1:
        return square_root(field, top * bottom) / square_root(field, bottom * bottom)
    return _number_root(field, value) if signs.is_number(value) else _letter_root(field, value)


def either_root(field: Field, value: Scalar) -> Scalar:
    """A square root of either sign, as after ±, so that squares of letters may come outside."""
    if signs.is_number(value):
        return square_root(field, value)
    constant, found = factors(value.numerator * value.denominator)
    outside = product(factor ** (power // 2) for factor, power in found)
    inside = product(factor for factor, power in found if power % 2) * Scalar(constant)
    return outside * square_root(field, inside) / value.denominator
