"""Exact numbers in a normal form, and the generators that they are written in.

Each is defined by the other: √(1 + √2) is a generator whose radicand is a number in the generator √2.
"""

from __future__ import annotations

from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import compress, count

from flint import acb, fmpq, fmpq_mpoly, fmpz

from solver.algebraic.balls import BeyondBudget
from solver.algebraic.isolation import Root
from solver.algebraic.ring import DEFAULT_BUDGET, Ring

MOST_NUMBER_BITS = 4_000_000
_OVERHEAD = 180


@dataclass(frozen=True)
class Letter:
    """A real unknown."""

    key: Hashable


@dataclass(frozen=True)
class Radical:
    """The principal square root."""

    radicand: Scalar


@dataclass(frozen=True)
class RootOf:
    """One root of the monic polynomial with these coefficients, lowest first."""

    coefficients: tuple[Scalar, ...]
    root: Root

    def __hash__(self) -> int:
        # The root alone tells them apart, and the coefficients may have thousands of digits.
        return hash(self.root)


@dataclass(frozen=True)
class Opaque:
    """A transcendental function's value: it has digits, but obeys no known relation."""

    function: str
    argument: Scalar


Generator = Letter | Radical | RootOf | Opaque
Term = tuple[fmpq, list[tuple[Generator, int]]]


def parts_of(generator: Generator) -> Sequence[Scalar]:
    match generator:
        case Radical(radicand):
            return [radicand]
        case RootOf(coefficients):
            return coefficients
        case Opaque(_, argument):
            return [argument]
    return []


class Field(Ring):
    """Owns the generators of one calculation, and remembers what is found out about them."""

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        super().__init__(budget)
        self.generators: list[Generator] = []
        self.known_roots: dict[tuple[Scalar, ...], list[Scalar]] = {}
        self.factored: dict[Scalar, tuple[fmpq, list[tuple[Scalar, int]]]] = {}
        self.nonnegative: dict[Scalar, bool] = {}
        self.balls: dict[tuple[Generator, int], acb] = {}
        self.lettered: set[int] = set()
        """The indices of the letters, and of the generators that hold one."""
        self._index: dict[Generator, int] = {}

    def adjoin(self, generator: Generator) -> int:
        if generator in self._index:
            return self._index[generator]
        relation = []
        if isinstance(generator, Radical):
            relation = [-generator.radicand.parts(self)[0], self.context.constant(0), self.one]
        elif isinstance(generator, RootOf):
            relation = [coefficient.parts(self)[0] for coefficient in generator.coefficients]
        index = self._index[generator] = self.extend(relation)
        self.generators.append(generator)
        if isinstance(generator, Letter) or any(part.has_letters for part in parts_of(generator)):
            self.lettered.add(index)
        return index


class ScratchField(Field):
    """For a calculation on the side. Its work is charged to the `payer`, which its generators do not slow down."""

    def __init__(self, payer: Ring) -> None:
        super().__init__()
        self.spend, self.count = payer.spend, payer.count  # type: ignore[method-assign]


class Scalar:
    """A rational, or a quotient of polynomials in a field's generators.

    `==` compares normal forms: it proves equality, but only `signs.is_zero` can prove a difference.
    """

    __slots__ = ("_bottom", "_terms", "_top", "_used", "field", "rational")
    rational: fmpq | None
    field: Field
    _top: fmpq_mpoly
    _bottom: fmpq_mpoly
    _used: list[int] | None
    _terms: list[Term] | None

    def __init__(self, value: int | fmpz | fmpq) -> None:
        self.rational = value if isinstance(value, fmpq) else fmpq(value)

    @staticmethod
    def of(field: Field, generator: Generator) -> Scalar:
        made = Scalar.quotient(field, field.variable(index := field.adjoin(generator)))
        made._used = [index]
        return made

    @staticmethod
    def letter(field: Field, key: Hashable) -> Scalar:
        return Scalar.of(field, Letter(key))

    @staticmethod
    def quotient(field: Field, top: fmpq_mpoly, bottom: fmpq_mpoly | None = None) -> Scalar:
        """From reduced polynomials."""
        field.count(_OVERHEAD)
        if bottom is None:
            bottom = field.one
        elif not bottom.is_one():
            if bottom.is_zero():
                raise ZeroDivisionError
            field.spend(4 * len(top) * len(bottom))
            common = top.gcd(bottom)
            common *= bottom.leading_coefficient() / common.leading_coefficient()
            top, bottom = top / common, bottom / common
        if len(top) < 2 and top.is_constant() and bottom.is_one():
            return Scalar(top.leading_coefficient())
        made = Scalar.__new__(Scalar)
        made.rational, made.field, made._top, made._bottom = None, field, top, bottom
        made._used = made._terms = None
        return made

    def parts(self, field: Field) -> tuple[fmpq_mpoly, fmpq_mpoly]:
        if self.rational is not None:
            return field.context.constant(self.rational), field.one
        # Moving to a field's wider context is slow, so it is done once.
        if self._top.context() is not field.context:
            self._top, self._bottom = field.lift(self._top), field.lift(self._bottom)
        return self._top, self._bottom

    @property
    def numerator(self) -> Scalar:
        """Rational coefficients stay in the numerator."""
        if self.rational is not None or self._bottom.is_one():
            return self
        return Scalar.quotient(self.field, self.field.lift(self._top))

    @property
    def denominator(self) -> Scalar:
        if self.rational is not None or self._bottom.is_one():
            return ONE
        return Scalar.quotient(self.field, self.field.lift(self._bottom))

    def generators(self) -> list[Generator]:
        """Those that occur directly, earliest first."""
        if self.rational is not None:
            return []
        return [self.field.generators[index] for index in self._indices()]

    @property
    def has_letters(self) -> bool:
        if self.rational is not None or not self.field.lettered:
            return False
        return not self.field.lettered.isdisjoint(self._indices())

    def _indices(self) -> list[int]:
        if self._used is None:
            used = self.field.used_by(self._top)
            self._used = used if self._bottom.is_one() else sorted({*used, *self.field.used_by(self._bottom)})
        return self._used

    def terms(self) -> Iterator[Term]:
        """The numerator's terms: a coefficient, and powers of generators."""
        if self.rational is not None:
            return iter([(self.rational, [])] if self.rational else [])
        if self._terms is None:
            generators = self.field.generators
            self.field.count_exponents(len(self._top))
            self._terms = [
                (c, [(generators[k], int(powers[-1 - k])) for k in compress(count(), reversed(powers))])
                for powers, c in self._top.terms()
            ]
        return iter(self._terms)

    def coefficients(self, generator: Generator) -> list[Scalar]:
        """As a polynomial in one generator, which is not in the denominator; lowest power first."""
        if self.rational is not None:
            return [self] if self.rational else []
        field = self.field
        position = field.position(field.adjoin(generator))
        top, bottom = self.parts(field)
        found: list[Scalar] = []
        while not top.is_zero():
            # A tower of powers has one term, but billions of coefficients.
            field.spend(len(found))
            top, constant = divmod(top, field.context.gen(position))
            found.append(Scalar.quotient(field, constant, bottom))
        return found

    def __add__(self, other: Scalar | int) -> Scalar:
        other = other if isinstance(other, Scalar) else Scalar(other)
        if self.rational is not None and other.rational is not None:
            return Scalar(self.rational + other.rational)
        if not self or not other:
            return self or other
        if self.rational is not None:
            return other + self
        field = self.field
        if other.rational is not None and self._bottom.is_one():
            field.spend(len(self._top) + 1)
            return self._with_top(self._top + other.rational)
        (a, b), (c, d) = self.parts(field), other.parts(field)
        if b == d:
            field.spend(len(a) + len(c))
            return Scalar.quotient(field, a + c, b)
        return Scalar.quotient(field, field.multiply(a, d) + field.multiply(c, b), field.multiply(b, d))

    def __mul__(self, other: Scalar | int) -> Scalar:
        other = other if isinstance(other, Scalar) else Scalar(other)
        if self.rational is not None and other.rational is not None:
            if self.rational.height_bits() + other.rational.height_bits() > MOST_NUMBER_BITS:
                raise BeyondBudget
            return Scalar(self.rational * other.rational)
        if self.rational is not None:
            return other._scaled(self.rational)
        if other.rational is not None:
            return self._scaled(other.rational)
        field = self.field
        (a, b), (c, d) = self.parts(field), other.parts(field)
        return Scalar.quotient(field, field.multiply(a, c), b if d.is_one() else field.multiply(b, d))

    def _scaled(self, factor: fmpq) -> Scalar:
        """A rational factor leaves the normal form as it is, so nothing needs reducing."""
        if not factor or factor == 1:
            return self if factor else ZERO
        self.field.spend(len(self._top) * (1 + factor.height_bits() // 2048))
        return self._with_top(self._top * factor)

    def _with_top(self, top: fmpq_mpoly) -> Scalar:
        """For a numerator in the same generators."""
        made = Scalar.__new__(Scalar)
        made.rational, made.field, made._used = None, self.field, self._used
        made._top, made._bottom, made._terms = top, self._bottom, None
        return made

    def inverse(self) -> Scalar:
        """Square roots are cleared from the denominator."""
        if self.rational is not None:
            return Scalar(1 / self.rational)
        field = self.field
        bottom, top = self.parts(field)
        while used := field.used_by(bottom):
            radicals = [index for index in used if isinstance(field.generators[index], Radical)]
            if not radicals:
                break
            even = bottom % field.variable(radicals[-1])
            conjugate = 2 * even - bottom if not even.is_zero() else field.variable(radicals[-1])
            norm = field.multiply(bottom, conjugate)
            if norm.is_zero() or radicals[-1] in field.used_by(norm):
                break
            top, bottom = field.multiply(top, conjugate), norm
        return Scalar.quotient(field, top, bottom)

    def __truediv__(self, other: Scalar | int) -> Scalar:
        return self * (other if isinstance(other, Scalar) else Scalar(other)).inverse()

    def __neg__(self) -> Scalar:
        if self.rational is not None:
            return Scalar(-self.rational)
        return self._scaled(fmpq(-1))

    def __sub__(self, other: Scalar | int) -> Scalar:
        return self + -other

    def __pow__(self, exponent: int) -> Scalar:
        if exponent < 0:
            return self.inverse() ** -exponent
        if exponent < 2:
            return self if exponent else ONE
        half = self ** (exponent // 2)
        return half * half * self if exponent % 2 else half * half

    def __bool__(self) -> bool:
        return self.rational is None or bool(self.rational)

    def __eq__(self, other: object) -> bool:
        if isinstance(other, int):
            return self.rational is not None and self.rational == other
        if not isinstance(other, Scalar):
            return NotImplemented
        if self.rational is not None or other.rational is not None:
            return self.rational is not None and other.rational is not None and self.rational == other.rational
        return self.field is other.field and self.parts(self.field) == other.parts(self.field)

    def __hash__(self) -> int:
        if self.rational is not None:
            return hash((self.rational.p, self.rational.q))
        return hash((len(self._top), self._top.leading_coefficient().p, *self._indices()))

    def __repr__(self) -> str:
        return str(self.rational) if self.rational is not None else f"({self._top})/({self._bottom})"


ZERO, ONE = Scalar(0), Scalar(1)


def total(values: Iterable[Scalar]) -> Scalar:
    """In halves, so that a long sum is not copied once for each term."""
    terms = list(values)
    if len(terms) <= 8:
        return sum(terms, ZERO)
    return total(terms[: len(terms) // 2]) + total(terms[len(terms) // 2 :])


def product(values: Iterable[Scalar]) -> Scalar:
    result = ONE
    for value in values:
        result *= value
    return result


def polynomial_at(coefficients: Iterable[Scalar], x: Scalar) -> Scalar:
    """Coefficients come lowest first."""
    result = ZERO
    for coefficient in reversed(list(coefficients)):
        result = result * x + coefficient
    return result


def content(values: Iterable[Scalar]) -> fmpq:
    """The largest positive rational that divides every coefficient into a whole number."""
    common = fmpq(0)
    for value in values:
        for coefficient in [value.rational] if value.rational is not None else value.parts(value.field)[0].coeffs():
            common = common.gcd(coefficient)
    return common or fmpq(1)


def factors(value: Scalar) -> tuple[fmpq, list[tuple[Scalar, int]]]:
    """The numerator, factored as if its generators were all letters."""
    if value.rational is not None:
        return value.rational, []
    top, _ = value.parts(value.field)
    value.field.spend(50 * len(top))
    if (known := value.field.factored.get(value)) is None:
        constant, found = value.field.factorised(top)
        parts = [(Scalar.quotient(value.field, factor), int(power)) for factor, power in found]
        known = value.field.factored[value] = constant, parts
    return known


def common_factor(values: Iterable[Scalar]) -> Scalar:
    """The monic greatest common divisor of the numerators, with generators taken as letters."""
    present = [value for value in values if value]
    if not present or any(value.rational is not None for value in present):
        return ONE
    field = present[0].field
    common = field.context.constant(0)
    for value in present:
        common = common.gcd(value.parts(field)[0])
    return Scalar.quotient(field, common)
