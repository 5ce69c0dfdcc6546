"""Decides the row steps that simplify an eigenvector's equations."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from functools import partial, reduce

from derive.checker.decide.identities import at_root
from derive.checker.decide.likeness import likeness
from derive.checker.decide.outcome import Outcome, doubt, quietly
from derive.checker.decide.pairs import eigenpairs
from derive.checker.decide.state import Blame, State, System, later
from derive.checker.decide.witness import Writer
from derive.checker.readings import Letters, RowStep
from derive.messages import message
from derive.notation.build import items_of
from derive.notation.tree import Formula
from derive.proof import rows, values
from derive.proof.comparisons import Annuls, Equal
from derive.proof.context import Value
from derive.proof.rough import Agrees, Differs, Rough, worked
from derive.proof.verdict import Holds, Undecidable
from solver.algebraic import signs
from solver.algebraic.linear import Rows, Vector, multiplied, transposed
from solver.algebraic.scalar import ONE, ZERO
from solver.eigenspace import tidy
from solver.spectrum import LAMBDA


def _widened(grid: Value, width: int) -> Rows:
    """An augmented matrix has one more column, of zeros."""
    return tuple((*row, *[ZERO] * (width - len(row))) for row in values.as_rows(grid))


def _stray_solution(before: Rough, after: Rough, state: State) -> tuple[Vector | None, bool]:
    """A vector that solves only one of the two systems, and whether that is the first."""
    width = max(len(values.as_rows(each.value)[0]) for each in (before, after))
    sides = [worked(partial(_widened, width=width), each) for each in (before, after)]
    is_rounded = any(each.nudges for each in sides)
    for is_first, (own, other) in ((True, sides), (False, sides[::-1])):
        for vector in state.kernel(values.as_rows(own.value)):
            if not isinstance(state.judge(Annuls(other, (vector,))), Holds):
                if is_rounded:
                    raise Undecidable("rounded-rows")
                return vector, is_first
    return None, False


def _products(label: Formula, size: int, state: State) -> list[Rows]:
    """Several operations on one arrow are made at once, or in turn from either end."""
    steps = [rows.elementary(each, size, state.context) for each in items_of(label)]
    in_turn = [reduce(multiplied, order) for order in (steps[::-1], steps) if steps[1:]]
    return [rows.elementary(label, size, state.context), *in_turn]


def _by_operation(claim: RowStep, before: Rough, after: Rough, state: State) -> Outcome | None:
    """None if the label cannot be read, or leaves out some of what was done."""
    grid = values.as_rows(before.value)
    if not claim.label:
        return None
    orders = quietly(partial(_products, claim.label.label, len(grid), state))
    if orders is None or values.shape(grid) != values.shape(after.value):
        return None
    verdict, *others = (state.judge(Equal(worked(partial(multiplied, each), before), after)) for each in orders)
    verdict = next((each for each in others if isinstance(each, Holds)), verdict)
    if not isinstance(verdict, Differs):
        return Outcome(True, rounded=isinstance(verdict, Agrees))
    number, writer = verdict.entry // len(grid[0]), Writer.like([claim.after])
    true, own = (writer.vector(values.as_rows(side)[number]) for side in (verdict.left, verdict.right))
    witness = message("witness-row-result", true=true, own=own, number=number + 1)
    return Outcome(False, witness, mistake="row-operation", soft=verdict.close)


def _has_unknown(value: Value) -> bool:
    return any(LAMBDA in signs.letters(entry) for entry in values.entries(value))


def _starts(claim: RowStep, letters: Letters, state: State) -> Iterator[tuple[Rough, Rough, Blame]]:
    if claim.before is None:
        after, system = state.written(claim.after, letters), state.system
        yield from (
            (Rough(each.rows), after, each.blame)
            for each in eigenpairs(claim.pairing, state, len(values.as_rows(after.value)))
        )
        if system.replaces:
            yield Rough(system.rows), after, system.blame
        return
    for (before, after), blame in state.read([claim.before, claim.after], letters):
        if letters.unknown and not _has_unknown(after.value):
            yield from (
                (at_root(before, each.value), after, later(blame, each.blame))
                for each in eigenpairs(claim.pairing, state)
            )
        else:
            yield before, after, blame


def row_step(claim: RowStep, letters: Letters, state: State) -> Outcome:
    failures, is_contextual = [], claim.before is None or bool(letters.unknown) or claim.before in state.names
    for before, after, blame in _starts(claim, letters, state):
        labelled = _by_operation(claim, before, after, state)
        if labelled and labelled.holds:
            return replace(labelled, blame=blame, contextual=is_contextual)
        try:
            vector, is_lost = _stray_solution(before, after, state)
        except Undecidable:
            failures.append(labelled or doubt("rounded-rows"))
            continue
        if vector is None and not labelled:
            return Outcome(True, blame=blame, contextual=is_contextual)
        code = "witness-solution-lost" if is_lost else "witness-solution-gained"
        plain = Outcome(False, message(code, vector=Writer().vector(tidy(vector or (ONE,)))), mistake="row-operation")
        failure = replace(labelled or plain, likeness=likeness([state.judge(Equal(before, after))]))
        failures.append(replace(failure, soft=vector is None or failure.soft, contextual=is_contextual))
    failure = next((each for each in failures if each.holds is None), failures[0])
    return failure if claim.is_shown else replace(failure, mistake=None)


def learn_rows(shown: Rough, blame: Blame, state: State) -> None:
    """The student goes on with this matrix."""
    grid = values.as_rows(shown.value)
    is_system = len(grid) > 1 and len(grid[0]) - len(grid) in (0, 1)
    if is_system and not _has_unknown(grid):
        state.system = System(transposed(transposed(grid)[: len(grid)]), True, blame)
