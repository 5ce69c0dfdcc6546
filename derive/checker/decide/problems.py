"""Turns what a part poses into problems, one for each convention that is still open."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from derive.checker import cues
from derive.checker.decide.state import Blame, Problem, State, System, later
from derive.checker.readings import Pose
from derive.checker.resolve.scope import Scope
from derive.notation.build import factors_of
from derive.notation.tree import Formula, Matrix, Number, walk
from derive.proof import values
from derive.proof.context import Value
from derive.quantities.component_deviation import COMPONENT_DEVIATION
from derive.quantities.correlation import CORRELATION
from derive.quantities.covariance import COVARIANCE
from derive.quantities.deviations import DEVIATIONS
from derive.quantities.eigenvalues import EIGENVALUES
from derive.quantities.polynomial import POLYNOMIAL
from derive.quantities.problem import CLASSES, DIVISOR, MATRIX, NUMBERS, RECTANGLE, SAMPLES, as_column, entries_of
from derive.quantities.quantity import Quantity, Valuation
from derive.quantities.scatter import SCATTER
from derive.quantities.scores import PROJECTED
from derive.quantities.singular import LEFT_GRAM, RIGHT_GRAM, SINGULAR_VALUES
from derive.quantities.standardised import STANDARDISED
from derive.records import record
from solver.algebraic import signs
from solver.algebraic.linear import Rows, rational_matrix, transposed
from solver.algebraic.roots import falling
from solver.algebraic.scalar import ZERO, Scalar
from solver.spectrum import LAMBDA, degree

_LARGEST_GRAM = 8
_MOST_SUPPOSED = 100
Given = dict[Quantity, Any]


@record
class Conventions:
    """None leaves it open."""

    ddof: int | None = None
    in_rows: bool | None = None
    standardised: bool | None = None
    has_svd: bool = False
    may_rescale: bool = False
    may_transpose: bool = False

    @classmethod
    def of(cls, scope: Scope) -> Conventions:
        rows, columns = (cues.says(scope.words, cue) for cue in ("samples-in-rows", "samples-in-columns"))
        may_standardise = any(cues.spans(scope.words, f"quantity {each.id}") for each in (STANDARDISED, CORRELATION))
        return cls(
            scope.ddof,
            rows if rows != columns else None,
            None if may_standardise else False,
            scope.has_svd,
            cues.says(scope.words, "renaming"),
            cues.says(scope.words, "from-the-left"),
        )


def _grams(rows: Rows) -> Iterator[Given]:
    for gram, size in ((RIGHT_GRAM, len(rows[0])), (LEFT_GRAM, len(rows))):
        if size <= _LARGEST_GRAM:
            yield {RECTANGLE: rows, MATRIX: gram}


def _orientations(rows: Rows, in_rows: bool | None) -> list[Rows]:
    """The table with a sample in each row, in each way that it may be meant."""
    if in_rows is not None:
        return [rows if in_rows else transposed(rows)]
    if len(rows) > len(rows[0]):
        return [rows]
    return [transposed(rows), rows] if len(rows) < len(rows[0]) else [rows, transposed(rows)]


def of_table(rows: Rows, conventions: Conventions) -> Iterator[Given]:
    for samples in _orientations(rows, conventions.in_rows):
        if len(samples[0]) > max(_LARGEST_GRAM, len(samples)):
            continue
        divisors = [len(samples) - less for less in (1, 0) if conventions.ddof in (None, less) and len(samples) > less]
        for divisor in divisors:
            data = {SAMPLES: samples, DIVISOR: divisor}
            if not conventions.standardised:
                yield data | {MATRIX: COVARIANCE}
            if conventions.standardised is not False:
                yield data | {MATRIX: CORRELATION, PROJECTED: STANDARDISED}
        if divisors and not conventions.standardised:
            yield {SAMPLES: samples, DIVISOR: 1 if conventions.ddof is None else divisors[0], MATRIX: SCATTER}


def of_matrix(rows: Rows, conventions: Conventions) -> Iterator[Given]:
    if len(rows) == len(rows[0]):
        yield {MATRIX: rows, RECTANGLE: rows} | ({COVARIANCE: rows} if rows == transposed(rows) else {})
        if conventions.may_transpose and rows != transposed(rows):
            yield {MATRIX: transposed(rows)}
        if conventions.standardised is None and rows == transposed(rows) and rational_matrix(rows) is not None:
            yield {COVARIANCE: rows, MATRIX: CORRELATION}
    if conventions.has_svd:
        yield from _grams(rows)


def _given(pose: Pose, value: Value, state: State, conventions: Conventions) -> Iterator[Given]:
    match pose.kind:
        case "matrix" if pose.is_gram and conventions.has_svd:
            yield {MATRIX: values.as_square(value), SINGULAR_VALUES: COMPONENT_DEVIATION}
        case "matrix":
            yield from of_matrix(values.as_square(value), conventions)
        case "samples" | "class":
            rows = values.as_rows(value)
            earlier = next((each.values[CLASSES] for each in state.problems if CLASSES in each.values.given), ())
            if pose.kind == "class":
                yield {CLASSES: (*earlier, rows if len(rows) >= len(rows[0]) else transposed(rows))}
            tables, grams = list(of_table(rows, conventions)), list(_grams(rows))
            centred = (each | {RECTANGLE: DEVIATIONS} for each in tables if each[MATRIX] is SCATTER)
            yield from (*grams, *tables, *centred) if conventions.has_svd else (*tables, *grams)
        case "shifted":
            rows = values.as_square(value)
            sign = -rows[0][0].coefficients(LAMBDA)[-1]
            yield from of_matrix(
                values.as_rows(values.scale(values.substituted_in(rows, {LAMBDA: ZERO}), sign)), conventions
            )
        case "system":
            yield {MATRIX: values.as_square(value)}
        case "polynomial" if degree(polynomial := values.as_scalar(value).numerator) > 0:
            yield {POLYNOMIAL: polynomial}
        case "eigenvalue":
            same = (each.values[EIGENVALUES] for each in state.problems if each.name == pose.name)
            listed = [*entries_of(next(same, ()))[:_MOST_SUPPOSED], *values.entries(value)]
            yield {EIGENVALUES: as_column(falling(listed) if all(map(signs.is_number, listed)) else listed)}


def _known_already(state: State, rows: Value, blame: Blame) -> Problem | None:
    own = (each for each in state.problems if each.values.has(MATRIX) and each.values.blame == blame)
    return next((each for each in own if each.matrix == rows), None)


def _forms(value: Formula, conventions: Conventions) -> list[Formula]:
    """The work may go on without the factor in front of a matrix."""
    bare = factors_of(value)[-1]
    return [value, bare] if conventions.may_rescale and isinstance(bare, Matrix) and bare != value else [value]


def _slack(effect: Pose) -> Scalar:
    """No eigenvalue of a symmetric matrix moves further than the errors in a row add up to."""
    if effect.kind not in ("matrix", "shifted") or not isinstance(effect.value, Matrix):
        return ZERO
    places = max(
        (len(each.text.partition(".")[2]) for each in walk(effect.value) if isinstance(each, Number)), default=0
    )
    return Scalar(len(effect.value.rows)) / (2 * 10**places) if places > 1 else ZERO


def _start_afresh(effect: Pose, state: State) -> None:
    state.system, state.answered, state.numbered, state.vectors = System(), set(), {}, {}
    state.wrong_vectors, state.orthogonal, state.slips, state.has_polynomial = [], [], [], False
    state.orders, state.sides, state.roots_of_entries, state.lent = {}, {}, {}, {}
    if effect.kind != "eigenvalue":
        state.names = {key: each for key, each in state.names.items() if getattr(key, "letter", "") != "λ"}
    state.trust(effect.value)


def pose(effect: Pose, group: int, blame: Blame, state: State, conventions: Conventions) -> None:
    """A new problem leaves the one before it in sight, unless it takes that one's name."""
    found: list[Problem] = []
    may_be_known = effect.kind == "matrix" and effect.beside
    for form in _forms(effect.value, conventions):
        for (value,), used in state.read([form], effect.letters):
            cause = later(blame, used)
            if may_be_known and (same := _known_already(state, value.value, cause)):
                found.append(replace(same, dormant=False))
                state.problems.remove(same)
                continue
            for given in _given(effect, value.value, state, conventions):
                found.append(
                    Problem(
                        Valuation({NUMBERS: state.context.numbers, **given}, cause),
                        group,
                        effect.name,
                        slack=_slack(effect),
                        is_result=effect.is_result,
                    )
                )
    kept = [each for each in state.problems if effect.name is None or each.name != effect.name or effect.beside]
    if not effect.beside:
        _start_afresh(effect, state)
    state.problems = [*found, *kept]
    if found:
        state.prefer(found[0])
