"""How a formula grows when the data are scaled: xᵀv like the data, and a variance or an eigenvalue like their square.

The terms of a true equation grow alike. This needs no example, and so it works where none can be built.
"""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from fractions import Fraction as Ratio

from derive.checker.interpret.premises import function_of
from derive.checker.resolve import habits
from derive.checker.resolve.traits import Assumed
from derive.notation.build import NOUGHT
from derive.notation.indexed import Applied, Indexed, Listed, Over, Picked
from derive.notation.tree import (
    Apply,
    Big,
    Formula,
    Fraction,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Root,
    Signed,
    Sum,
    Transpose,
)

Degrees = frozenset[Ratio]
"""One for each way in which a term grows."""
_MOST_DEGREES = 8


class _Unknown(Exception):
    """It holds a name whose growth nothing has shown."""


def _exponent(formula: Formula) -> Ratio:
    match formula:
        case Number(text) if len(text) < 4:
            return Ratio(text)
        case Signed("-", body):
            return -_exponent(body)
        case Fraction(top, bottom) if _exponent(bottom):
            return _exponent(top) / _exponent(bottom)
    raise _Unknown


def _key(symbol: Indexed) -> tuple[str, str]:
    """J and its optimum J_min grow alike."""
    return symbol.family.letter, symbol.family.kind


@dataclass
class Growth:
    """`learnt` holds the degree of each name that has been given a formula. A matrix A grows like the data only in a
    formula that `is_squared`, as AᵀA and ‖Av‖ are. In Av = λv it grows like a covariance.
    """

    assumed: Assumed
    learnt: dict[tuple[str, str], Degrees] = field(default_factory=dict)
    is_squared: bool = False

    @property
    def _has_svd(self) -> bool:
        return "singular" in self.assumed.stated.every

    def _by_habit(self, symbol: Indexed) -> int | None:
        family, traits = symbol.family, self.assumed.stated.of.get(symbol.family, frozenset())
        if traits & {"count", "orthonormal"}:
            return 0
        if family.kind == "vector" and not symbol.indices and "mean" not in traits:
            traits -= {"data"}
        if traits & {"data", "mean", "singular"} or (family.letter == "σ" and len(symbol.indices) < 2):
            return 1
        is_covariance = family in self.assumed.covariances and "gram" not in traits
        if family.letter in ("λ", "Λ", "Var", "Cov", "σ²") or is_covariance:
            return 2
        if self.assumed.usual.has(family, "orthonormal") and family.letter in habits.DIRECTIONS | habits.ORTHONORMAL:
            return 0
        if self.is_squared and family.kind == "matrix" and family.letter in habits.SUBJECTS and self._has_svd:
            return 1
        is_sample = family.kind == "vector" and bool(symbol.indices) and _key(symbol) not in self.learnt
        return (
            1 if is_sample or ("gram" in traits and (self.is_squared or family.letter not in habits.SUBJECTS)) else None
        )

    def _of_symbol(self, symbol: Indexed) -> Degrees:
        if (degree := self._by_habit(symbol)) is not None:
            return frozenset({Ratio(degree)})
        if _key(symbol) not in self.learnt:
            raise _Unknown
        return self.learnt[_key(symbol)]

    def _raised(self, base: Formula, exponent: Ratio) -> Degrees:
        return frozenset(each * exponent for each in self._of(base))

    def _of(self, formula: Formula) -> Degrees:
        match formula:
            case Number() | Name("I"):
                return frozenset() if formula == NOUGHT else frozenset({Ratio(0)})
            case Indexed():
                return self._of_symbol(formula)
            case Signed(_, body) | Transpose(body) | Norm(body) | Picked(body) | Listed(_, body) | Applied(body):
                return self._of(body)
            case Over("∑", body=body) | Big("max" | "min", body) | Apply("tr" | "E", body):
                return self._of(body)
            case Sum(terms):
                return frozenset().union(*map(self._of, terms))
            case Product(factors):
                return _multiplied(map(self._of, factors))
            case Fraction(top, bottom):
                return _multiplied((self._of(top), self._raised(bottom, Ratio(-1))))
            case Power(base, exponent):
                return self._raised(base, _exponent(exponent))
            case Root(body) | Apply("Var", body):
                return self._raised(body, Ratio(1, 2) if isinstance(formula, Root) else Ratio(2))
        raise _Unknown

    def degrees(self, formula: Formula) -> Degrees:
        """None at all where that is not known."""
        try:
            return self._of(formula)
        except _Unknown:
            return frozenset()

    def note(self, left: Formula, right: Formula) -> None:
        if isinstance(head := function_of(left), Indexed) and head.family.letter not in habits.SUBJECTS:
            self.learnt.pop(_key(head), None)
            if len(found := self.degrees(right)) == 1 and any(found):
                self.learnt[_key(head)] = found


def _multiplied(factors: Iterable[Degrees]) -> Degrees:
    found = frozenset({Ratio(0)})
    for own in factors:
        if len(found := frozenset(a + b for a in found for b in own)) > _MOST_DEGREES:
            raise _Unknown
    return found
