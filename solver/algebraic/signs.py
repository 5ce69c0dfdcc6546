"""Decides whether a number is zero, and its sign, by balls and a bound on how small it could be."""

from __future__ import annotations

from math import lcm, prod

from flint import acb, arb

from solver.algebraic.balls import MOST_BITS, BeyondBudget, precision, rising_precision
from solver.algebraic.scalar import ONE, Generator, Letter, Opaque, Radical, RootOf, Scalar, parts_of, total

_UNPROVABLE_BITS = 2048


def ancestry(value: Scalar) -> set[Generator]:
    """Every generator that the value depends on."""
    found: set[Generator] = set()
    pending = value.generators()
    while pending:
        generator = pending.pop()
        if generator not in found:
            found.add(generator)
            pending += [inner for part in parts_of(generator) for inner in part.generators()]
    return found


def letters(value: Scalar) -> set[Letter]:
    return {generator for generator in ancestry(value) if isinstance(generator, Letter)}


def is_number(value: Scalar) -> bool:
    return not value.has_letters


def ball(value: Scalar, bits: int) -> acb:
    with precision(bits):
        if value.rational is not None:
            return acb(arb(value.rational))
        top = acb(0)
        for coefficient, powers in value.terms():
            top += prod((_known_ball(value, each, bits) ** k for each, k in powers), start=acb(arb(coefficient)))
        return top if value.denominator is ONE else top / ball(value.denominator, bits)


def _known_ball(owner: Scalar, generator: Generator, bits: int) -> acb:
    owner.field.spend(bits // 64, overhead=220)
    if (known := owner.field.balls.get((generator, bits))) is None:
        known = owner.field.balls[generator, bits] = _generator_ball(owner, generator, bits)
    return known


def _generator_ball(owner: Scalar, generator: Generator, bits: int) -> acb:
    owner.field.spend(bits // 16)
    match generator:
        case Radical(radicand):
            return ball(radicand, bits).sqrt()
        case RootOf(_, root):
            return root.ball(bits)
        case Opaque("pi"):
            return acb.pi()
        case Opaque(function, argument):
            inner = ball(argument, bits)
            if not abs(inner) < 100_000:
                if function != "log" and abs(inner) > 99_999:
                    raise BeyondBudget
                if not inner.is_finite():
                    return inner
            result: acb = getattr(inner, function)()
            return result
    raise ValueError("a letter has no digits")


def _height(value: Scalar) -> tuple[int, int]:
    """(d, h): d times the value is an algebraic integer, and none of the value's conjugates exceeds h."""
    heights = {generator: _generator_height(generator) for generator in value.generators()}
    scale, size = 1, 0
    for coefficient, powers in value.terms():
        scale = lcm(scale, int(coefficient.q) * prod(heights[g][0] ** k for g, k in powers))
        size += int(abs(coefficient).ceil()) * prod(heights[g][1] ** k for g, k in powers)
    return scale, size


def _generator_height(generator: Generator) -> tuple[int, int]:
    heights = [_height(part) for part in parts_of(generator)]
    return lcm(*(scale for scale, _ in heights)), 1 + max(size for _, size in heights)


def _gap_bits(value: Scalar) -> int | None:
    """Liouville's bound: a non-zero value is larger than 2^−bits, as its conjugates multiply to a whole number."""
    generators = ancestry(value)
    if any(isinstance(generator, Opaque) for generator in generators):
        return None
    degree = prod(len(g.coefficients) - 1 if isinstance(g, RootOf) else 2 for g in generators)
    # The longest coefficient alone may show the bound to be of no use, and is far quicker to find.
    rationals = (part.rational for generator in generators for part in parts_of(generator))
    if degree * max((each.height_bits() for each in rationals if each), default=1) > MOST_BITS:
        return None
    scale, size = _height(value)
    bits = degree * (scale * (size + 1)).bit_length()
    return bits if bits < MOST_BITS // 4 else None


def use_root_sums(value: Scalar) -> Scalar:
    """Replaces the sum of all of a polynomial's roots by its value (Vieta)."""
    if value.rational is not None or value.denominator != 1:
        return value
    for coefficients, roots in value.field.known_roots.items():
        present = set(value.generators())
        if value.rational is None and all(root.generators()[0] in present for root in roots):
            weights = value.coefficients(roots[0].generators()[0])
            shorter = value - weights[1] * (total(roots) + coefficients[-2])
            if len(shorter.generators()) + len(roots) <= len(value.generators()):
                value = shorter
    return value


def _nonzero_ball(value: Scalar) -> acb | None:
    """A ball around a number that leaves out zero; None proves that the number is zero."""
    gap: int | None = None
    for bits in rising_precision():
        around = ball(value, bits)
        if around.is_finite() and not around.contains(acb(0)):
            return around
        if bits == 128:
            value = use_root_sums(value)
            if not value:
                return None
            gap = _gap_bits(value.numerator)
        if gap is None:
            if bits >= _UNPROVABLE_BITS:
                break
            continue
        with precision(bits):
            if abs(ball(value.numerator, bits)) < arb(2) ** -gap:
                return None
    raise BeyondBudget


def _is_one_surd(value: Scalar) -> bool:
    """A single term such as 2√5, in roots of rationals other than zero."""
    roots = all(isinstance(g, Radical) and g.radicand.rational for g in value.generators())
    return roots and len(value.parts(value.field)[0]) == 1


def is_zero(value: Scalar) -> bool:
    """With letters: whether it is the zero polynomial in them and in the roots that hold them."""
    if value.rational is not None:
        return not value
    value = value.numerator
    if value and (all(isinstance(generator, Letter) for generator in value.generators()) or _is_one_surd(value)):
        return False
    for generator in value.generators():
        if not is_number(Scalar.of(value.field, generator)):
            return all(is_zero(coefficient) for coefficient in value.coefficients(generator))
    return _nonzero_ball(value) is None


def sign(value: Scalar) -> int:
    """Of a real number."""
    if value.rational is not None:
        return (value.rational > 0) - (value.rational < 0)
    if _nonzero_ball(value) is None:
        return 0
    for bits in rising_precision():
        around = ball(value, bits)
        if around.real > 0 or around.real < 0:
            return 1 if around.real > 0 else -1
        if not around.imag.contains(0):
            break
    raise ValueError("a complex number has no sign")


def is_real(value: Scalar) -> bool:
    """Of a number: true when it is built from real generators alone."""
    return value.rational is not None or all(
        generator.root.is_real
        if isinstance(generator, RootOf)
        else _generator_ball(value, generator, 256).imag.is_zero()
        or (isinstance(generator, Radical) and is_real(generator.radicand) and sign(generator.radicand) > 0)
        for generator in value.generators()
    )


def compare(left: Scalar, right: Scalar) -> int:
    """Orders numbers by real part, then imaginary part.

    Complex numbers are only numbered by this, so real parts that agree to 2048 bits count as a tie.
    """
    difference = left - right
    if is_real(difference):
        return sign(difference)
    for bits in rising_precision():
        around = ball(difference, bits)
        if around.real > 0 or around.real < 0:
            return 1 if around.real > 0 else -1
        tied = around.real.is_zero() or bits >= _UNPROVABLE_BITS or _are_conjugate_roots(left, right)
        if tied and (around.imag > 0 or around.imag < 0):
            return 1 if around.imag > 0 else -1
        if tied and is_zero(difference):
            return 0
    raise BeyondBudget


def _are_conjugate_roots(left: Scalar, right: Scalar) -> bool:
    roots = [g.root for value in (left, right) for g in value.generators() if isinstance(g, RootOf)]
    if len(roots) != 2 or roots[0].isolation is not roots[1].isolation:
        return False
    with precision(MOST_BITS):
        mirrored = roots[0].ball(128).conjugate()
        return [other.overlaps(mirrored) for other in roots[0].isolation.balls(128)].count(True) == 1 and (
            mirrored.overlaps(roots[1].ball(128))
        )
