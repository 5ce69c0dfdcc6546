"""Decides a claim for all dimensions, exactly, in seeded examples that meet the facts which came before it."""

from __future__ import annotations

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import field
from itertools import combinations

from flint import fmpq, fmpq_mat

from derive.notation.build import NOUGHT, UNIT
from derive.notation.indexed import Indexed, symbols_in
from derive.notation.tree import Big, Derivative, Formula, walk
from derive.proof import linear, rationals, values
from derive.proof.examples import Variable
from derive.proof.meaning import scalar
from derive.proof.models import Model
from derive.proof.rationals import Exact, lifted
from derive.proof.theory import index_runs
from derive.proof.verdict import FAULTS, Fails, Holds, Undecidable, Verdict
from derive.records import record
from solver.algebraic import signs
from solver.algebraic.linear import rational_diagonal
from solver.algebraic.scalar import Scalar

_POINTS = 4


@record
class Vanishes(Holds):
    """Both sides are zero, which may only show that the example is too special."""


@record
class Counterexample(Fails):
    """The values of the two sides, and those of the free indices."""

    left: Exact = field(default_factory=fmpq)
    right: Exact = field(default_factory=fmpq)
    indices: Mapping[str, int] = field(default_factory=dict)


def _equal(left: Formula, right: Formula, model: Model) -> Verdict:
    a, b = model.value(left), model.value(right)
    if rationals.are_equal(a, b):
        return Vanishes() if rationals.is_zero(a) else Holds()
    is_transposed = (
        isinstance(a, fmpq_mat) and isinstance(b, fmpq_mat) and a.nrows() == b.ncols() and a == b.transpose()
    )
    if is_transposed and any(isinstance(node, Derivative) for node in walk(left)):
        return Holds()
    return Counterexample("not-equal", left=a, right=b, indices=model.indices)


def _parallel(left: Formula, right: Formula, model: Model) -> Verdict:
    a, b = model.value(left), model.value(right)
    rows = [tuple(values.entries(lifted(side))) for side in (a, b)]
    if len(rows[0]) != len(rows[1]) or len(rows[0]) == 1:
        raise Undecidable("shapes-unknown")
    is_parallel = linear.same_row_space(rows[:1], rows[1:], model)
    return Holds() if is_parallel else Counterexample("not-parallel", left=a, right=b, indices=model.indices)


def is_in_order(gap: Scalar, operator: str) -> bool:
    """Whether a < b, a ≤ b, a > b or a ≥ b, given a − b."""
    sign = signs.sign(gap) if operator in ">≥" else -signs.sign(gap)
    return sign > 0 if operator in "<>" else sign >= 0


def _ordered(left: Formula, operator: str, right: Formula, model: Model) -> Verdict:
    a, b = scalar(left, model), scalar(right, model)
    if is_in_order(a - b, operator):
        # Where one side is a figure, an example only shows how large its own numbers are.
        if any(side not in (NOUGHT, UNIT) and not symbols_in(side) for side in (left, right)):
            raise Undecidable("no-example")
        return Holds()
    return Counterexample("wrong-order", left=a, right=b, indices=model.indices)


def _moved(variable: Variable, point: int, model: Model) -> Exact:
    """Another value that keeps the variable's length, or its orthonormal columns."""
    value = model.lookup(variable)
    if isinstance(value, fmpq):
        return value + point
    axis = fmpq_mat([[(point * (k + 2) ** 2 + k) % 7 - 3 or 1] for k in range(model.size)])
    mirror = rational_diagonal([1] * model.size) - axis * axis.transpose() * 2 / (axis.transpose() * axis)[0, 0]
    is_unit = model.example.traits.has(variable[0], "orthonormal") and not model.example.convention.plain
    scale = fmpq(1) if is_unit else fmpq(point, 2)
    return rationals.multiplied((scale, mirror, value), (), model)


def _are_in_line(scores: list[tuple[Scalar, Scalar]]) -> bool:
    (a, b), *rest = scores
    return all(signs.is_zero((c - a) * (f - b) - (e - a) * (d - b)) for (c, d), (e, f) in combinations(rest, 2))


def _same_optimum(left: Big, right: Big, model: Model) -> Verdict:
    """Two objectives have the same optimum if one, or its square, is a multiple of the other but for a constant.

    They need not have it if they rank two points differently.
    """
    sense = 1 if left.operator[-3:] == right.operator[-3:] else -1
    sought = [symbols_in(side.under)[0] for side in (left, right) if side.under and symbols_in(side.under)]
    if len({each.family for each in sought}) < 2 and sense == 1 and _equal(left.body, right.body, model) == Holds():
        return Holds()
    if len(set(sought)) != 1 or not isinstance(sought[0], Indexed):
        raise Undecidable("not-a-variable")
    variable = model.variable(sought[0])
    points = (model.choosing({variable: _moved(variable, k, model)}, (variable, k)) for k in range(1, _POINTS + 1))
    scores = [(scalar(left.body, each), scalar(right.body, each)) for each in points]
    changes = [(signs.sign(a - c), signs.sign(b - d) * sense) for (a, b), (c, d) in combinations(scores, 2)]
    if any(first != second for first, second in changes):
        return Fails("other-optimum")
    forms = ([(a**i, b**j) for a, b in scores] for i, j in ((1, 1), (2, 1), (1, 2)))
    if any(first for first, _ in changes) and any(map(_are_in_line, forms)):
        return Holds()
    raise Undecidable("no-example")


def _decide(left: Formula, operator: str, right: Formula, model: Model) -> Verdict:
    if isinstance(left, Big) and isinstance(right, Big):
        return _same_optimum(left, right, model)
    left, right = (
        side.body if isinstance(side, Big) and "arg" not in side.operator else side for side in (left, right)
    )
    if operator == "∝":
        return _parallel(left, right, model)
    return _equal(left, right, model) if operator == "=" else _ordered(left, operator, right, model)


def _further_on(left: Formula, operator: str, right: Formula, model: Model, run: list[dict[str, int]]) -> Fails | None:
    """A failure at 3, since 1 and 2 are too few to tell ∑ⱼ₌₁ⁱ aⱼ from a₁ + (i − 1)aᵢ.

    Where only some components are kept, an index may be meant to run over those alone.
    """
    convention, has_kept = model.example.convention, "kept" in model.example.traits.every
    if len(run) < 2 or model.size < 3 or (convention.truncated and (has_kept or not convention.plain)):
        return None
    with suppress(*FAULTS):
        third = {letter: 3 if at == 2 else at for letter, at in run[-1].items()}
        if isinstance(verdict := _decide(left, operator, right, model.at(third)), Fails):
            return verdict
    return None


def holds_in(left: Formula, operator: str, right: Formula, model: Model) -> Verdict:
    failures = []
    for run in index_runs((left, right), model.example.traits):
        found: Verdict = Vanishes()
        for indices in run:
            verdict = _decide(left, operator, right, model.at(indices))
            found = found if isinstance(verdict, Vanishes) else verdict
            if isinstance(found, Fails):
                break
        if not isinstance(found, Fails):
            return _further_on(left, operator, right, model, run) or found
        failures.append(found)
    return failures[0]


def variables_in(failure: Counterexample, sides: tuple[Formula, ...], model: Model) -> dict[Variable, Exact]:
    """The values that a counterexample is made of."""
    read: dict[Variable, None] = {}
    noting = model.noting(read).at(failure.indices)
    for side in sides:
        noting.value(side.body if isinstance(side, Big) else side)
    return {variable: model.lookup(variable) for variable in read}
