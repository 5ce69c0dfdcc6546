"""Whether an equation between positive numbers follows from earlier ones, each of which eliminates one letter."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx
from flint.utils.flint_exceptions import DomainError

from derive.notation.build import NOUGHT
from derive.notation.tree import Formula, Fraction, Name, Number, Power, Product, Root, Signed, Sum, names_in, walk
from derive.proof.meaning import number_value
from derive.proof.verdict import Undecidable

_MOST_LETTERS, _MOST_TERMS, _MOST_DEGREE = 32, 60, 24
_MOST_BITS = 20_000
Quotient = tuple[fmpq_mpoly, fmpq_mpoly]


@cache
def _ring() -> fmpq_mpoly_ctx:
    return fmpq_mpoly_ctx.get(("x", _MOST_LETTERS))


def _short(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    if len(polynomial) > _MOST_TERMS or polynomial.total_degree() > _MOST_DEGREE:
        raise Undecidable("too-long")
    if polynomial.leading_coefficient().height_bits() > _MOST_BITS:
        raise Undecidable("too-long")
    return polynomial


def _root(polynomial: fmpq_mpoly) -> fmpq_mpoly:
    try:
        return polynomial.sqrt()
    except DomainError:
        raise Undecidable("no-example") from None


def _is_under_root(node: Formula) -> bool:
    is_power = isinstance(node, Power) and any(isinstance(each, Fraction) for each in walk(node.exponent))
    return is_power or isinstance(node, Root)


class Letters:
    """The value of each formula as a quotient of polynomials. A letter that stands under a root is a square."""

    def __init__(self, formulas: Iterable[Formula]) -> None:
        roots = (node for each in formulas for node in walk(each) if _is_under_root(node))
        self._squares = {name for node in roots for name in names_in(node)}
        self._places: dict[Name, int] = {}
        self._worked: dict[int, tuple[Quotient, Formula]] = {}
        self._one = _ring().constant(1)

    def _letter(self, name: Name) -> fmpq_mpoly:
        if (place := self._places.setdefault(name, len(self._places))) >= _MOST_LETTERS:
            raise Undecidable("too-long")
        return _ring().gen(place) ** (2 if name in self._squares else 1)

    def _power(self, base: Formula, exponent: Formula) -> Quotient:
        (top, bottom), (above, below) = self.value(base), self.value(exponent)
        amount = (above / below).coeffs()[0] if above and above.is_constant() and below.is_constant() else fmpq(0)
        if not amount or amount.q > 2 or abs(amount) * max(len(top), len(bottom)) > _MOST_DEGREE:
            raise Undecidable("no-example")
        top, bottom = (_root(top), _root(bottom)) if amount.q == 2 else (top, bottom)
        return (top**amount.p, bottom**amount.p) if amount > 0 else (bottom**-amount.p, top**-amount.p)

    def _found(self, formula: Formula) -> Quotient:
        top = bottom = self._one
        match formula:
            case Name():
                top = self._letter(formula)
            case Number(text):
                top = top * (number_value(text).rational or 0)
            case Signed("+" | "-" as sign, body):
                top, bottom = self.value(body)
                top = -top if sign == "-" else top
            case Sum(terms):
                top = top * 0
                for above, below in map(self.value, terms):
                    shared = bottom.gcd(below)
                    top, bottom = _short((top * below + above * bottom) / shared), _short(bottom * below / shared)
            case Product(factors):
                for above, below in map(self.value, factors):
                    top, bottom = _short(top * above), _short(bottom * below)
            case Fraction(first, second):
                (top, bottom), (above, below) = self.value(first), self.value(second)
                top, bottom = top * below, bottom * above
            case Power(base, exponent):
                top, bottom = self._power(base, exponent)
            case Root(body):
                top, bottom = map(_root, self.value(body))
            case _:
                raise Undecidable("no-example")
        if not bottom:
            raise Undecidable("no-example")
        return _short(top), _short(bottom)

    def value(self, formula: Formula) -> Quotient:
        if id(formula) not in self._worked:
            self._worked[id(formula)] = self._found(formula), formula
        return self._worked[id(formula)][0]

    def gap(self, left: Formula, right: Formula) -> fmpq_mpoly:
        (top, bottom), (above, below) = self.value(left), self.value(right)
        return _short(top * below - above * bottom)


def _has_positive_zero(factor: fmpq_mpoly) -> bool:
    return len({each > 0 for each in factor.coeffs()}) > 1


@dataclass
class ScalarCase:
    """Each of the `solved` equations is linear in its letter, and free of the letters of those before it."""

    letters: Letters
    solved: list[tuple[fmpq_mpoly, int]] = field(default_factory=list)

    def _reduced(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        for equation, place in self.solved:
            if polynomial and polynomial.degrees()[place]:
                polynomial = _short(polynomial.resultant(equation, place))
        return polynomial

    def assume(self, left: Formula, right: Formula, may_fix: bool) -> None:
        """One that would only fix the value of a letter is passed over, unless it `may_fix` that."""
        gap = self._reduced(self.letters.gap(left, right))
        factors = [each for each, _ in gap.factor()[1] if len(each) > 1]
        factors = [each for each in factors if _has_positive_zero(each)] or factors
        if len(factors) != 1:
            return
        degrees = list(factors[0].degrees())
        if 1 in degrees and (may_fix or sum(map(bool, degrees)) > 1):
            self.solved.append((factors[0], degrees.index(1)))

    def shows(self, left: Formula, right: Formula) -> bool:
        """It shows nothing either way where a side is zero that is not written so."""
        tops = [self.letters.value(side)[0] for side in (left, right) if side != NOUGHT]
        if not all(map(self._reduced, tops) if tops[1:] else tops):
            raise Undecidable("no-example")
        return not self._reduced(self.letters.gap(left, right))
