"""Decides that a value is a declared quantity, or a part of one. Nothing here knows any quantity by name."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from flint import fmpq

from derive.checker.decide import directions
from derive.checker.decide.likeness import likeness
from derive.checker.decide.matching import Place, verdicts
from derive.checker.decide.outcome import Outcome, doubt, quietly
from derive.checker.decide.pairs import eigenpairs
from derive.checker.decide.state import TEACHERS, Blame, Problem, State, is_fine, later
from derive.checker.decide.witness import Writer, is_beyond_algebra
from derive.checker.readings import Gives, Letters, Pairing
from derive.messages import message
from derive.proof import values
from derive.proof.context import Value
from derive.proof.rough import Agrees, Differs, Rough, size
from derive.proof.verdict import Holds, Verdict
from derive.quantities.determinant import DETERMINANT
from derive.quantities.diagonalisation import DIAGONAL
from derive.quantities.discriminant import DISCRIMINANT
from derive.quantities.polynomial import POLYNOMIAL
from derive.quantities.problem import CLASSES, DIVISOR, EIGENVALUE, MATRIX, SAMPLES
from derive.quantities.quantity import Quantity, Valuation
from derive.quantities.shifted import SHIFTED
from derive.quantities.trace import TRACE
from solver.algebraic import signs
from solver.algebraic.scalar import Scalar
from solver.spectrum import determinant, monic


def _valuations(claim: Gives, state: State) -> list[tuple[Problem, Valuation]]:
    if EIGENVALUE in claim.quantity.all_needs:
        return [(each.problem, each.values) for each in eigenpairs(claim.pairing, state)]
    is_whole = not claim.index and not state.is_divisor_fixed
    return [(each, each.values) for each in state.having(claim.quantity, dormant=is_whole)]


def _fits(given: Valuation, claim: Gives, own: Rough, state: State) -> bool:
    found = quietly(lambda: list(verdicts(given[claim.quantity], claim, own, state)))
    return any(isinstance(verdict, Holds) for verdict, _ in found or ())


def _narrow(claim: Gives, own: Rough, held: Problem, state: State) -> None:
    """One divisor serves the whole part."""
    has_divisor = DIVISOR in claim.quantity.all_needs and DIVISOR in held.values.given
    if not has_divisor or claim.any_divisor or values.is_zero(own.value):
        return
    others = (each for each in state.problems if each.group == held.group and DIVISOR in each.values.given)
    for other in [each for each in others if each.values.given[DIVISOR] != held.values.given[DIVISOR]]:
        if not _fits(other.values, claim, own, state):
            state.problems[state.problems.index(other)] = replace(other, dormant=True)


def _put_in(true: Value, own: Value, place: Place, quantity: Quantity) -> Value | None:
    """The quantity's value with the student's in it, if it is known where that goes."""
    if values.shape(true) == (1, 1):
        return (values.as_rows(own) if isinstance(true, tuple) else own) if values.shape(own) == (1, 1) else None
    if values.shape(own) == (1, 1):
        is_symmetric = true == values.transpose(true)
        places = (place, place[::-1]) if is_symmetric else (place,)
        return tuple(
            tuple(values.as_scalar(own) if (i, j) in places else x for j, x in enumerate(row, 1))
            for i, row in enumerate(values.as_rows(true), 1)
        )
    is_covariance = quantity.stage == "covariance" and quantity.index == "entry"
    if values.shape(own) == values.shape(true) or (is_covariance and own == values.transpose(own)):
        return own
    return values.transpose(own) if values.shape(own) == values.shape(true)[::-1] else None


def _take_up(problem: Problem, claim: Gives, own: Rough, state: State) -> Problem:
    _narrow(claim, own, problem, state)
    held = replace(problem, dormant=False) if problem.dormant else problem
    state.prefer(held)
    return held


def _keep_rounded(true: Value, own: Value, place: Place, claim: Gives, held: Problem, state: State) -> None:
    """Later lines may go on from the rounded value."""
    if claim.quantity.has_forms or claim.quantity.stage == "ratio":
        return
    new = _put_in(true, own, place, claim.quantity)
    if new is not None and (not place or claim.index):
        state.override(claim.quantity, new, None, held)


def _success(quantity: Quantity, own: Value, place: Place, blame: Blame, is_rounded: bool, state: State) -> Outcome:
    if quantity is DIAGONAL and (disorder := directions.in_order("values", state.orders.pop("own"), state)):
        return disorder
    ranks = place[:1] or tuple(range(1, len(values.entries(own)) + 1))
    return Outcome(
        True, blame=blame, contextual=True, rounded=is_rounded, ranks=ranks if quantity.index == "component" else ()
    )


def _allowing(slack: Scalar, verdict: Verdict) -> Verdict:
    """A rounded matrix gives its results only so well."""
    if not (isinstance(verdict, Differs) and isinstance(verdict.left, Scalar) and isinstance(verdict.right, Scalar)):
        return verdict
    gap, bound = verdict.left - verdict.right, slack.rational or 0
    return Agrees() if is_fine(slack) and signs.is_number(gap) and size(gap) <= bound else verdict


def gives(claim: Gives, letters: Letters, state: State) -> Outcome:
    options, misses = list(state.read([claim.value], letters, claim.approximate)), list[Differs]()
    if claim.number in state.numbered.get(claim.quantity, ()):
        # They may be numbered anew, as when they are sorted.
        del state.numbered[claim.quantity]
    for problem, valuation in _valuations(claim, state):
        true = quietly(partial(valuation.__getitem__, claim.quantity))
        if true is None:
            continue
        for (own,), blame in options:
            for strict, place in verdicts(true, claim, own, state):
                verdict = _allowing(problem.slack, strict)
                misses += [verdict] if isinstance(verdict, Differs) else []
                if not isinstance(verdict, Holds) or (problem.dormant and 1 in values.shape(own.value)):
                    continue
                held, is_rounded = _take_up(problem, claim, own, state), isinstance(verdict, Agrees)
                if claim.number:
                    state.numbered.setdefault(claim.quantity, {})[claim.number] = place
                if is_rounded:
                    _keep_rounded(true, own.value, place, claim, held, state)
                return _success(claim.quantity, own.value, place, later(blame, valuation.blame), is_rounded, state)
    failure = _failure(claim, letters, options[-1][0][0], any(each.close for each in misses), state)
    if claim.within or claim.pairing.firm:
        # We may have misread which one is meant, or the samples may be in another order.
        own, anywhere = options[-1][0][0], replace(claim, within=None, pairing=Pairing())
        is_of_another = any(_fits(each, anywhere, own, state) for _, each in _valuations(anywhere, state))
        failure = replace(failure, soft=failure.soft or is_of_another)
    return replace(failure, likeness=likeness(misses if state.seeks_mistakes else ()))


def _nearest(claim: Gives, own: Rough, valuation: Valuation, state: State) -> tuple[Differs, Place]:
    def distance(pair: tuple[Differs, Place]) -> tuple[int, fmpq | int]:
        if pair[0].reason == "wrong-shape":
            return 1, 0
        gaps = values.entries(values.subtract(pair[0].left, pair[0].right))
        return 0, sum(size(gap) if signs.is_number(gap) else 1 for gap in gaps)

    found = verdicts(valuation[claim.quantity], claim, own, state)
    misses = ((verdict, place) for verdict, place in found if isinstance(verdict, Differs))
    return min(misses, key=distance, default=(Differs("wrong-shape"), ()))


def _is_miscopy(differs: Differs) -> bool:
    """Whether just one number differs. In a symmetric matrix that may be two entries."""
    if differs.reason == "wrong-shape":
        return False
    rows = values.as_rows(values.subtract(differs.left, differs.right))
    return len({frozenset((i, j)) for i, row in enumerate(rows) for j, entry in enumerate(row) if entry}) == 1


def _mistake(claim: Gives, own: Rough, believed: Valuation, state: State) -> str | None:
    def matches(value: object) -> bool:
        return any(isinstance(verdict, Holds) for verdict, _ in verdicts(value, claim, own, state))

    wrong = quietly(lambda: state.mistaken(believed, claim.quantity)) or []
    wrong = [(code, value) for code, value in wrong if code != "smallest-first" or claim.index == (1,)]
    return quietly(lambda: next((code for code, value in wrong if matches(value)), None))


def _failure(claim: Gives, letters: Letters, own: Rough, is_close: bool, state: State) -> Outcome:
    quantity = claim.quantity
    valuations = [each for problem, each in _valuations(claim, state) if not problem.dormant]
    differs, _ = _nearest(claim, own, valuations[0], state)
    if is_beyond_algebra(own.value):
        return doubt("sign-depends-on-letters")
    is_paired, is_misshapen = EIGENVALUE in quantity.all_needs, differs.reason == "wrong-shape"
    believed = valuations[0] if is_paired else state.believed(quantity).values
    mistake = _mistake(claim, own, believed, state)
    witness = Writer.like([claim.value], letters).should_be(differs)
    if mistake == "samples-as-variables":
        witness = message("witness-samples-side")
    exact = Rough(differs.left) if not is_misshapen and values.shape(differs.left) == values.shape(own.value) else None
    is_other = quantity is MATRIX and not _is_miscopy(differs)
    group = state.problems[0].group if is_paired else state.believed(quantity).group
    is_left_behind = group not in (state.problems[0].group, TEACHERS)
    is_supposed = not any(map(believed.has, (POLYNOMIAL, SAMPLES, MATRIX, CLASSES))) and not mistake
    is_soft = is_close or (is_misshapen and not mistake) or is_left_behind or is_other or is_supposed
    return Outcome(False, witness, mistake=mistake, soft=is_soft, contextual=True, ranks=claim.index[:1], exact=exact)


def learn_amount(claim: Gives, letters: Letters, blame: int, state: State) -> None:
    quantity, own = claim.quantity, state.written(claim.value, letters)
    if quantity is SHIFTED:
        state.override(POLYNOMIAL, determinant(values.as_square(own.value)), blame)
    elif quantity in (TRACE, DETERMINANT) and len((believed := state.believed(quantity).values)[MATRIX]) == 2:
        # λ² − (tr C)λ + det C
        gap = values.as_scalar(own.value) - believed[quantity]
        state.override(POLYNOMIAL, believed[POLYNOMIAL] + (-gap * state.unknown if quantity is TRACE else gap), blame)
    elif quantity is DISCRIMINANT:
        believed = state.believed(quantity).values
        state.override(
            POLYNOMIAL, monic(believed[POLYNOMIAL]) + (believed[quantity] - values.as_scalar(own.value)) / 4, blame
        )
    elif not quantity.has_forms and quantity is not DIAGONAL:
        believed = (problem := state.believed(quantity)).values
        _, place = _nearest(claim, own, believed, state)
        if (new := _put_in(believed[quantity], own.value, place, quantity)) is not None:
            # A covariance matrix of another size can be worked on, but not together with the samples.
            fits = values.shape(new) == values.shape(believed[quantity])
            state.override(
                quantity, new, blame, problem if fits else replace(problem, values=believed.without(SAMPLES))
            )
