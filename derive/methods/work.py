"""One matrix being solved: what its steps share, and what they find."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

from derive.messages import Refusal
from derive.methods.decimals import enclosure, rounded_all, rounded_apart
from derive.methods.symbols import Symbols
from derive.methods.writing import Formatter
from derive.notation.build import add, column, det, indexed, minus, negated, scale, terms_of
from derive.notation.text import plain
from derive.notation.tree import Formula, Name, Sum, walk
from solver.algebraic import signs
from solver.algebraic.balls import Enclosure
from solver.algebraic.directions import Directions
from solver.algebraic.linear import Rows, Vector, trace, transposed
from solver.algebraic.positivity import is_nonzero, without_radicals
from solver.algebraic.scalar import Field, Scalar, content, factors
from solver.spectrum import LAMBDA, at


def is_short(formula: Formula, limit: int = 30) -> bool:
    return len(plain(formula)) <= limit


@dataclass(frozen=True)
class Eigenvector:
    """`written` is None where the exact form is too long to print, though programs may still get it as `exact`.

    A very long one has a `source` for `entries`.
    """

    name: Name
    entries: Vector
    written: Formula | None
    source: tuple[Directions, int] | None = None
    exact: Formula | None = None

    @property
    def balls(self) -> Enclosure | None:
        """None if it holds a letter."""
        if self.source is None:
            return enclosure(self.entries) if all(map(signs.is_number, self.entries)) else None
        directions, index = self.source
        return lambda bits: directions.balls(bits)[index]

    def in_decimals(self, digits: int) -> list[Formula] | None:
        return None if self.balls is None else rounded_all(self.balls, digits)


@dataclass
class Eigenvalue:
    """It has as many names as its multiplicity. `written` is the first of them if it has no shorter form.

    `decimals` is its rounded value, unless it holds a letter. `exact` is the form that decimal working has set aside.
    """

    value: Scalar
    numbers: range
    names: tuple[Name, ...]
    written: Formula
    vectors: list[Eigenvector] = field(default_factory=list)
    decimals: Formula | None = None
    exact: Formula | None = None

    @property
    def as_factor(self) -> Formula:
        """What stands before I in C − λI."""
        is_simple = is_short(self.written, 8) and not any(isinstance(node, Sum) for node in walk(self.written))
        return self.written if is_simple else self.names[0]

    @property
    def is_named(self) -> bool:
        return self.written == self.names[0]


def give_decimals(eigenvalues: Iterable[Eigenvalue], digits: int) -> None:
    numbers = [eigenvalue for eigenvalue in eigenvalues if signs.is_number(eigenvalue.value)]
    for eigenvalue, decimals in zip(numbers, rounded_apart([each.value for each in numbers], digits), strict=True):
        eigenvalue.decimals = decimals


class Conditions:
    """What must not be zero for the general case to hold, as irreducible polynomials in the letters."""

    def __init__(self, known: Iterable[Scalar] = ()) -> None:
        self.known = list(known)
        self.added: list[Scalar] = []

    def allow(self, value: Scalar) -> bool:
        return is_nonzero(value, self.known + self.added)

    def require(self, value: Scalar) -> None:
        if not signs.is_number(value):
            if not (norm := without_radicals(value.numerator)):
                raise Refusal("dependent-roots")
            for factor, _ in factors(norm)[1]:
                if not self.allow(factor):
                    self.added.append(factor / Scalar(content([factor])))

    def require_one_of(self, values: Iterable[Scalar]) -> None:
        candidates = [value for value in values if not signs.is_zero(value)]
        if candidates and not any(map(self.allow, candidates)):
            self.require(min(candidates, key=lambda value: len(list(value.terms()))))

    def needed(self) -> list[Scalar]:
        """Simplest first, without those that the others imply."""
        kept: list[Scalar] = []
        for factor in sorted(self.added, key=lambda value: (len(list(value.terms())), len(value.generators()))):
            if not is_nonzero(factor, self.known + kept):
                kept.append(factor)
        return kept


@dataclass
class Work:
    """If `as_correlation`, the matrix is that of `rows` with each sᵢⱼ divided by √(sᵢᵢsⱼⱼ).

    `working` is what the user chose, and `rounds` whether the steps after the eigenvalues are in decimals.
    `labels` name the variables, if the user did.
    """

    numbers: Field
    rows: Rows
    symbols: Symbols
    formatter: Formatter
    digits: int
    conditions: Conditions = field(default_factory=Conditions)
    polynomials: dict[Name, Scalar] = field(default_factory=dict)
    as_correlation: bool = False
    working: str = "exact"
    rounds: bool = False
    is_covariance: bool = False
    labels: tuple[str, ...] = ()

    @property
    def size(self) -> int:
        return len(self.rows)

    @property
    def has_letters(self) -> bool:
        return not all(signs.is_number(entry) for row in self.rows for entry in row)

    @cached_property
    def is_real(self) -> bool:
        generators = {g for row in self.rows for entry in row for g in entry.generators()}
        numbers = (Scalar.of(self.numbers, generator) for generator in generators)
        return all(signs.is_real(number) for number in numbers if signs.is_number(number))

    @cached_property
    def is_symmetric(self) -> bool:
        mirrored = zip(self.rows, transposed(self.rows), strict=True)
        return (
            self.is_real
            and len(self.rows) == len(self.rows[0])
            and all(a == b or signs.is_zero(a - b) for rows in mirrored for a, b in zip(*rows, strict=True))
        )

    @property
    def trace(self) -> Scalar:
        return Scalar(self.size) if self.as_correlation else trace(self.rows)

    @property
    def unknown(self) -> Scalar:
        return Scalar.of(self.numbers, LAMBDA)

    @property
    def entries(self) -> Formula:
        return column(self.symbols.entries)

    def shifted_by(self, amount: Formula) -> Formula:
        """C − 9I"""
        multiple = scale(amount, self.symbols.I)
        return self.symbols.C if amount == add() else Sum((self.symbols.C, negated(multiple)))

    @property
    def determinant(self) -> Formula:
        return det(self.shifted_by(self.symbols.λ))

    def diagonal_entry(self, entry: Scalar) -> Formula:
        """5 − λ"""
        return add(*(terms_of(self.formatter.scalar(entry)) if entry else ()), minus(self.symbols.λ))

    @staticmethod
    def is_root(value: Scalar, polynomial: Scalar) -> bool:
        return signs.is_zero(at(polynomial, value))


def numbered(name: Name, numbers: Iterable[int]) -> tuple[Name, ...]:
    return tuple(indexed(name, number) for number in numbers)
