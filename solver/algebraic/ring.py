"""Rational polynomials in numbered generators, reduced by a monic relation for each generator that has one."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import compress, count

from flint import fmpq, fmpq_mpoly, fmpq_mpoly_ctx

from solver.algebraic.balls import BeyondBudget

DEFAULT_BUDGET = 60_000_000
_NARROW = 64
_OVERHEAD_PER_TERM, _OVERHEAD_PER_EXPONENT = 80, 3


class Ring:
    """Meters its work in products of terms.

    A budget limits how large one calculation may grow. The overhead of many small ones is only counted.
    """

    def __init__(self, budget: int = DEFAULT_BUDGET) -> None:
        self.budget = self._granted = budget
        self.context = self._context(8)
        self.one = self.context.constant(1)
        self._size = 0
        self._relations: dict[int, Sequence[fmpq_mpoly]] = {}
        self._nested: set[int] = set()
        self._divisors: dict[int, fmpq_mpoly] = {}

    @staticmethod
    def _context(capacity: int) -> fmpq_mpoly_ctx:
        # Later generators come first, so that each relation leads with a pure power of its own generator.
        return fmpq_mpoly_ctx.get(tuple(f"g{k}" for k in reversed(range(capacity))), "lex")

    def spend(self, work: int, overhead: int = 0) -> None:
        self._granted += overhead
        self.budget -= work
        if self.budget < 0:
            raise BeyondBudget

    def top_up(self, budget: int) -> None:
        """To at least this much."""
        self._granted += max(0, budget - max(0, self.budget))
        self.budget = max(self.budget, budget)

    def count(self, overhead: int) -> None:
        self._granted += overhead

    def count_exponents(self, terms: int) -> None:
        """flint lists an exponent of each term for every generator, and Python has to go through them."""
        self.count(terms * (_OVERHEAD_PER_TERM + _OVERHEAD_PER_EXPONENT * self.context.nvars()))

    def renew(self, budget: int) -> int:
        """Gives the work that was done since the last time."""
        done = self._granted - max(0, self.budget)
        self.budget = self._granted = budget
        return done

    def lift(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        if polynomial.context() is self.context:
            return polynomial
        # flint's own projection takes time in the square of the number of generators.
        self.count_exponents(2 * len(polynomial))
        padding = (0,) * (self.context.nvars() - polynomial.context().nvars())
        return self.context.from_dict({(*padding, *powers): c for powers, c in polynomial.terms()})

    def position(self, index: int) -> int:
        """Where a generator stands among flint's variables; also the inverse map."""
        return self.context.nvars() - 1 - index

    def variable(self, index: int) -> fmpq_mpoly:
        return self.context.gen(self.position(index))

    def extend(self, relation: Sequence[fmpq_mpoly]) -> int:
        """The index of a new generator. Its `relation`, if any, is the coefficients of its polynomial, lowest first."""
        index = self._size
        # Every term holds an exponent for every generator, so each new one costs more than the last.
        self.spend(50 * index)
        self._size += 1
        if index == self.context.nvars():
            self.context = self._context(2 * index)
            self.one = self.context.constant(1)
            self._divisors = {}
        if relation:
            self._relations[index] = relation
        if not all(each.is_constant() for each in relation):
            self._nested.add(index)
        return index

    def _divisor(self, index: int) -> fmpq_mpoly:
        """A relation as one polynomial. Most of the roots of a large matrix never need theirs."""
        if index not in self._divisors:
            x, divisor = self.variable(index), self.context.constant(0)
            for coefficient in reversed(self._relations[index]):
                divisor = divisor * x + self.lift(coefficient)
            self._divisors[index] = divisor
        return self._divisors[index]

    def used_by(self, polynomial: fmpq_mpoly) -> list[int]:
        """Indices of the generators that occur, earliest first."""
        self.count_exponents(1)
        return list(compress(count(), reversed(polynomial.degrees()))) if polynomial else []

    def factorised(self, polynomial: fmpq_mpoly) -> tuple[fmpq, list[tuple[fmpq_mpoly, int]]]:
        """Among many generators flint takes time in the square of their number, so the unused ones are left out."""
        width = self.context.nvars()
        if width <= _NARROW:
            return polynomial.factor()
        self.count_exponents(3 * len(polynomial))
        used = [self.position(index) for index in reversed(self.used_by(polynomial))]
        narrow = self._context(len(used)).from_dict({tuple(p[k] for k in used): c for p, c in polynomial.terms()})

        def widened(powers: Sequence[int]) -> tuple[int, ...]:
            at = dict(zip(used, powers, strict=True))
            return tuple(at.get(k, 0) for k in range(width))

        constant, found = narrow.factor()
        return constant, [(self.context.from_dict({widened(p): c for p, c in f.terms()}), k) for f, k in found]

    def multiply(self, left: fmpq_mpoly, right: fmpq_mpoly) -> fmpq_mpoly:
        self.spend(len(left) * len(right) * _weight(left) * _weight(right))
        return left if right is self.one else right if left is self.one else self.reduce(left * right)

    def reduce(self, polynomial: fmpq_mpoly) -> fmpq_mpoly:
        """Latest generator first, since its relation may raise the powers of earlier ones."""
        if not self._relations or not polynomial:
            return polynomial
        self.count_exponents(1)
        degrees = polynomial.degrees()
        pending = list(compress(count(), reversed(degrees)))
        while pending:
            relation = self._relations.get(index := pending.pop())
            if relation and degrees[-1 - index] >= len(relation) - 1:
                self.spend(len(polynomial) * len(divisor := self._divisor(index)))
                polynomial = polynomial % divisor
                if index in self._nested and polynomial:
                    degrees = polynomial.degrees()
                    pending = list(compress(range(index), reversed(degrees)))
        return polynomial


def _weight(polynomial: fmpq_mpoly) -> int:
    return 1 + polynomial.leading_coefficient().height_bits() // 2048
