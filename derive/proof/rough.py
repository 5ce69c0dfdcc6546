"""Values that were worked from rounded decimals, and whether two of them can be the same value."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field

from flint import fmpq

from derive.proof import values
from derive.proof.context import Value
from derive.proof.verdict import Fails, Holds, Undecidable, Verdict
from derive.proof.words import Words
from derive.records import lazy, record
from solver.algebraic import signs
from solver.algebraic.balls import BeyondBudget, ends
from solver.algebraic.scalar import ZERO, Generator, Scalar, product

Nudges = Mapping[Hashable, Value]
Monomial = frozenset[tuple[Generator, int]]
_MANY_BITS, _BITS_SHOWN = 1024, 512
# Beside a value of about zero, a miss is measured against this.
_TINY = fmpq(1, 100)
_BITS = 192


@dataclass(eq=False)
class Rough:
    """`nudging` gives, for each rounded decimal behind the value, what it would be with that decimal at its limit."""

    value: Value
    nudging: Callable[[], Nudges] = dict
    nudges_tried: int = field(default=0, init=False)

    @lazy
    def nudges(self) -> Nudges:
        self.nudges_tried = len(found := self.nudging())
        return found


@record
class Agrees(Holds):
    """It holds, but only to the digits shown."""


@record
class Differs(Fails):
    """`entry` is one of the `missed`, row by row. A `close` miss is as likely to be careless rounding as a slip."""

    left: Value = ZERO
    right: Value = ZERO
    entry: int = 0
    close: bool = False
    missed: tuple[int, ...] = ()


def worked(function: Callable[..., Value], *arguments: Rough) -> Rough:
    def nudging() -> Nudges:
        sources = dict.fromkeys(source for each in arguments for source in each.nudges)
        return {source: function(*(each.nudges.get(source, each.value) for each in arguments)) for source in sources}

    return Rough(function(*(each.value for each in arguments)), nudging)


def loosened(value: Scalar, slack: Scalar) -> Rough:
    """A value that may be out by so much."""
    return Rough(value, lambda: {"slack": value + slack} if slack else {})


def size(number: Scalar, bits: int = _BITS) -> fmpq:
    """A bound on its absolute value, exact for a rational."""
    return abs(number.rational) if number.rational is not None else ends(abs(signs.ball(number, bits)))[1]


def _sizes(value: Scalar) -> dict[Monomial, fmpq]:
    """Of the coefficient of each product of letters."""
    if signs.is_number(value):
        return {frozenset(): size(value)}
    if not signs.is_number(value.denominator):
        raise Undecidable("sign-depends-on-letters")
    found: dict[Monomial, Scalar] = {}
    for coefficient, powers in value.terms():
        parts = [(generator, power, Scalar.of(value.field, generator)) for generator, power in powers]
        key = frozenset((generator, power) for generator, power, part in parts if not signs.is_number(part))
        number = product(part**power for _, power, part in parts if signs.is_number(part))
        found[key] = found.get(key, ZERO) + number * Scalar(coefficient)
    return {key: size(number / value.denominator) for key, number in found.items()}


def _slack(gap: Scalar, nudged: Iterable[Scalar]) -> dict[Monomial, fmpq]:
    slack: dict[Monomial, fmpq] = {}
    for other in nudged:
        for key, amount in _sizes(other - gap).items():
            slack[key] = slack.get(key, fmpq(0)) + amount
    return slack


def _aligned(left: Value, right: Value) -> tuple[Value, Value]:
    """A row is as good as a column, and 0 and I take the other side's shape."""
    if isinstance(left, tuple) and isinstance(right, tuple) and 1 in values.shape(left):
        return left, values.transpose(right) if values.shape(left) == values.shape(right)[::-1] else right
    if isinstance(right, tuple) and (left == 0 or isinstance(left, Words)):
        return values.add(left, values.scale(right, ZERO)), right
    if isinstance(left, tuple) and (right == 0 or isinstance(right, Words)):
        return left, values.add(right, values.scale(left, ZERO))
    return left, right


def _gap(left: Value, right: Value) -> Value:
    left, right = _aligned(left, right)
    if values.shape(left) == values.shape(right) == (1, 1):
        return values.as_scalar(left) - values.as_scalar(right)
    return values.subtract(left, right)


def _is_rounded_to_whole(true: Scalar, gap: Scalar) -> bool:
    """Programs print a large irrational number with no decimal places."""
    is_irrational = true.rational is None and signs.is_number(true) and (true - gap).rational is not None
    return is_irrational and size(gap) * 10_000 < size(true)


def agree(left: Rough, right: Rough) -> Verdict:
    """The one rule for a student's decimals: the sides differ by less than their rounding can explain."""
    sides = _aligned(left.value, right.value)
    if values.shape(sides[0]) != values.shape(sides[1]):
        return Differs("wrong-shape", left=sides[0], right=sides[1])
    gaps = worked(_gap, left, right)
    try:
        unequal = [(k, gap) for k, gap in enumerate(values.entries(gaps.value)) if not signs.is_zero(gap)]
    except BeyondBudget:
        # No rule that we know proves an equality between cosines or logarithms.
        if all(
            signs.is_number(gap) and size(gap, _MANY_BITS) < fmpq(1, 2**_BITS_SHOWN)
            for gap in values.entries(gaps.value)
        ):
            return Agrees()
        raise
    if not unequal:
        return Holds()
    if not gaps.nudges:
        missed, true = tuple(k for k, _ in unequal), values.entries(sides[0])
        close = all(_is_rounded_to_whole(true[k], gap) for k, gap in unequal)
        return Differs("not-equal", left=sides[0], right=sides[1], entry=missed[0], close=close, missed=missed)
    nudged = [values.entries(each) for each in gaps.nudges.values()]
    misses = []
    for k, gap in unequal:
        slack, scale = _slack(gap, (each[k] for each in nudged)), _sizes(values.entries(sides[0])[k])
        for key, amount in _sizes(gap).items():
            allowed, whole = slack.get(key, fmpq(0)), scale.get(key, fmpq(0))
            if amount and amount >= allowed:
                is_small = amount < 3 * allowed and (50 * amount < whole or 100 * allowed < 3 or not whole)
                is_negligible = bool(allowed) and 1000 * amount < max(whole, _TINY)
                misses.append((is_small or is_negligible, k))
    if not misses:
        return Agrees()
    close, entry = min(misses)
    missed = tuple(dict.fromkeys(k for _, k in misses))
    return Differs("wrong-digits", left=sides[0], right=sides[1], entry=entry, close=close, missed=missed)
