"""Whether an equation is an earlier one, multiplied or transposed on both sides.

If L = R, then a(L − R)b = 0. So the new equation follows if its own L − R is such a product for all values of the
names. No example has to meet the earlier equation, which is as well: few can be made to meet MᵀMv = λv.
"""

from __future__ import annotations

import math
from collections.abc import Sequence
from functools import lru_cache, partial
from itertools import product

from flint import fmpq, fmpq_mat, fmpz

from derive.checker.decide.outcome import quietly
from derive.checker.decide.premises import Example
from derive.notation.build import UNIT, factors_of, power, terms_of, times
from derive.notation.indexed import Indexed, free_indices, symbols_in
from derive.notation.tree import Formula, Fraction, Product, Signed, Transpose, walk
from derive.proof import rationals
from derive.proof.models import Model
from derive.proof.rationals import Exact
from derive.proof.theory import Fact

_SEEDS = 3
_MOST_RUNS = 6
_OVERHEAD_PER_STEP = 160
_RATIONAL = fmpq, fmpq_mat
Direction = tuple[int, ...]
Fingerprint = tuple[fmpz | int, ...]
Multipliers = tuple[Formula, Formula]
Step = tuple[Formula, Fact, bool, Formula]
"""What stands before the earlier equation, that equation, whether it is transposed, and what stands after it."""


def _outer_factors(sides: Sequence[Formula]) -> list[Multipliers]:
    """Those that open and close the new equation's terms."""
    runs = [factors_of(t.body if isinstance(t, Signed) else t) for side in sides for t in terms_of(side)]
    fronts = list(dict.fromkeys(times(*run[:k]) for run in runs for k in range(len(run))))
    backs = list(dict.fromkeys(times(*run[k + 1 :]) for run in runs for k in reversed(range(len(run)))))
    return list(product(fronts[:_MOST_RUNS], backs[:_MOST_RUNS]))


@lru_cache(maxsize=1024)
def _by_name(symbol: Indexed) -> list[Multipliers]:
    """On either side, or on both."""
    kind = symbol.family.kind
    forms = [symbol, *[Transpose(symbol)] * (kind != "scalar"), *[power(symbol, -1)] * (kind != "vector")]
    in_front = product(forms, [UNIT, *forms] if kind == "matrix" else [UNIT])
    return [*in_front, *product([UNIT], forms if kind != "scalar" else [])]


def _times(left: Exact | None, right: Exact | None) -> fmpq | fmpq_mat | None:
    """None if they do not fit, or are not rational."""
    if type(left) is fmpq_mat and type(right) is fmpq_mat:
        if left.ncols() != right.nrows():
            return None
        return (left * right)[0, 0] if left.nrows() == right.ncols() == 1 else left * right
    return left * right if isinstance(left, _RATIONAL) and isinstance(right, _RATIONAL) else None


def _direction(gaps: Sequence[Exact | None]) -> Direction | None:
    """The same for all constant multiples: whole numbers with no common factor, the first of them positive."""
    runs: list[tuple[list[int], int]] = []
    for each in gaps:
        if isinstance(each, fmpq):
            runs.append(([int(each.p)], int(each.q)))
        elif isinstance(each, fmpq_mat):
            top, bottom = each.numer_denom()
            runs.append((list(map(int, top.entries())), int(bottom)))
    if len(runs) < len(gaps) or not all(any(run) for run, _ in runs):
        return None
    common = math.lcm(*(bottom for _, bottom in runs))
    whole = [entry * (common // bottom) for run, bottom in runs for entry in run] if runs[1:] else runs[0][0]
    factor = math.gcd(*whole) * (1 if next(filter(None, whole)) > 0 else -1)
    return tuple([entry // factor for entry in whole])


def _fingerprint(gap: Exact | None) -> Fingerprint | None:
    """The same for all constant multiples too, but far quicker to find. Two directions may share one."""
    if not isinstance(gap, fmpq_mat):
        return () if isinstance(gap, fmpq) and gap else None
    first, last = gap[0, 0], gap[gap.nrows() - 1, gap.ncols() - 1]
    if not first:
        return (0, 0) if gap else None
    return (ratio := last / first).p, ratio.q


def _has_weight(side: Formula) -> bool:
    factors = (factor for node in walk(side) if isinstance(node, Product) for factor in node.factors)
    return any(isinstance(each, Product | Fraction) and symbols_in(each) for each in factors)


def _gap(equation: Fact, model: Model) -> Exact | None:
    return quietly(lambda: rationals.gap(*map(model.value, equation)))


class Steps:
    """All that the sources give in one step, as far as the names on the `sides` suggest it."""

    def __init__(self, sides: Sequence[Formula], sources: Sequence[Fact], example: Example) -> None:
        letters = dict.fromkeys(letter for side in sides for letter in free_indices(side))
        indices = {letter: k % 2 + 1 for k, letter in enumerate(letters)}
        self._models = [example.but(seed=seed).model.at(indices) for seed in range(_SEEDS)]
        self._is_weighted = any(map(_has_weight, sides))
        self._gaps: dict[tuple[int, bool, int], Exact | None] = {}
        self._values: dict[tuple[int, int], tuple[Exact | None, Formula]] = {}
        self._by_first: dict[Fingerprint | None, list[Step]] = {}
        self._directions: dict[Fingerprint, set[Direction | None]] = {}
        outer = _outer_factors(sides)
        for source in sources:
            if _fingerprint(gap := self._source(source, False, 0)) is not None:
                names = dict.fromkeys(each for side in (*sides, *source) for each in symbols_in(side))
                multipliers = [*outer, *(each for name in names for each in _by_name(name))]
                for is_turned in (False, True) if isinstance(gap, fmpq_mat) else (False,):
                    self._note(source, is_turned, multipliers)

    def _note(self, source: Fact, is_turned: bool, multipliers: Sequence[Multipliers]) -> None:
        self._models[0].numbers.count(_OVERHEAD_PER_STEP * len(multipliers))
        gap, latest, half = self._source(source, is_turned, 0), None, None
        for front, back in multipliers:
            if front is not latest:
                latest, half = front, _times(self._value(front, 0), gap)
            made = half if half is None or back is UNIT else _times(half, self._value(back, 0))
            if (key := _fingerprint(made)) is not None:
                self._by_first.setdefault(key, []).append((front, source, is_turned, back))

    def _value(self, multiplier: Formula, seed: int) -> Exact | None:
        """A model forgets what has no value."""
        if (key := (id(multiplier), seed)) not in self._values:
            self._values[key] = quietly(partial(self._models[seed].value, multiplier)), multiplier
        return self._values[key][0]

    def _source(self, source: Fact, is_turned: bool, seed: int) -> Exact | None:
        key = id(source), is_turned, seed
        if key not in self._gaps:
            gap = _gap(source, self._models[seed])
            self._gaps[key] = gap.transpose() if is_turned and isinstance(gap, fmpq_mat) else gap
        return self._gaps[key]

    def _made(self, step: Step, seed: int) -> Exact | None:
        front, source, is_turned, back = step
        return _times(_times(self._value(front, seed), self._source(source, is_turned, seed)), self._value(back, seed))

    def gives(self, equation: Fact) -> bool:
        first = _fingerprint(_gap(equation, self._models[0])) if self._by_first else None
        if first is None or first not in self._by_first:
            return False
        gaps = [_gap(equation, model) for model in self._models]
        # An equation between arrays may also be scaled by a formula in brackets.
        if isinstance(gaps[0], fmpq_mat) and self._is_weighted:
            bare = (step for step in self._by_first[first] if step[0] == step[3] == UNIT)
            if any(all(_direction([self._made(x, k)]) == _direction([gaps[k]]) for k in range(_SEEDS)) for x in bare):
                return True
        if first not in self._directions:
            made = ([self._made(step, seed) for seed in range(_SEEDS)] for step in self._by_first[first])
            self._directions[first] = set(map(_direction, made)) - {None}
        return _direction(gaps) in self._directions[first]
