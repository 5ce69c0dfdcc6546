"""Decides that vectors are eigenvectors: alone, as a span, or as the columns of a matrix."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from derive.checker.decide.likeness import likeness
from derive.checker.decide.outcome import Outcome, doubt, quietly
from derive.checker.decide.pairs import Eigenpair, eigenpairs
from derive.checker.decide.roots import eigenvalue
from derive.checker.decide.state import Blame, State, later
from derive.checker.decide.systems import spaces
from derive.checker.decide.witness import Writer, is_beyond_algebra
from derive.checker.findings import Direction
from derive.checker.interpret.shapes import is_written_out
from derive.checker.readings import Basis, Eigenvector, Letters, Pairing
from derive.messages import message
from derive.notation.tree import Formula, Set
from derive.proof import values
from derive.proof.comparisons import Annuls, Equal, Parallel, rank
from derive.proof.context import Value
from derive.proof.relations import branches
from derive.proof.rough import Agrees, Differs, Rough, size, worked
from derive.proof.verdict import Holds, Verdict
from derive.quantities.eigenspace import EIGENSPACE
from derive.quantities.eigenvalues import EIGENVALUES
from derive.quantities.problem import MATRIX, RECTANGLE, SAMPLES
from solver.algebraic import signs
from solver.algebraic.letters import substitute
from solver.algebraic.linear import Rows, Vector, dot, multiplied, scaled, transposed
from solver.algebraic.radicals import conjugate, square_root
from solver.algebraic.scalar import ONE, ZERO, Scalar, total
from solver.eigenspace import tidy

_MOST_COMPARED = 4
Home = tuple[Eigenpair, Blame, Verdict]


def _as_row(value: Value) -> Rows:
    return (tuple(values.entries(value)),)


def _entries(vector: Rough) -> Vector:
    return tuple(values.entries(vector.value))


def _lies_in(vector: Rough, basis: Rows, state: State) -> Verdict:
    normals = state.kernel(basis)
    if vector.nudges and all(signs.is_number(entry) for row in normals for entry in row):
        # Against a very short normal, any miss would look like rounding.
        normals = tuple(scaled(row, Scalar(1 / max(map(size, row)))) for row in normals)
    return state.judge(Annuls(worked(_as_row, vector), normals))


def _square(value: Value) -> Scalar:
    return dot(values.entries(value), map(conjugate, values.entries(value)))


def _total(value: Value) -> Scalar:
    return total(values.entries(value))


def _is_symmetric(rows: Rows) -> bool:
    return rows == transposed(rows)


def _is_eigenvector(vector: Vector, state: State) -> bool:
    true = (state.kernel(each.rows) for each in eigenpairs(Pairing(), state, len(vector)) if each.blame is None)
    return any(isinstance(_lies_in(Rough(transposed([vector])), each, state), Holds) for each in true)


def _homes(vector: Rough, pairs: Sequence[Eigenpair], state: State) -> Iterator[Home]:
    """Each space that the vector may lie in, and whether it does."""
    for pair in pairs:
        yield from ((pair, blame, _lies_in(vector, basis, state)) for basis, blame in spaces(pair, state))
    for pair in (each for each in pairs[:1] if each.blame is not None):
        # The vector may be right, though its eigenvalue is not.
        true = (each for each in eigenpairs(Pairing(), state, len(pair.rows)) if each.blame is None)
        lost = (
            each for each in true if each.problem.group == pair.problem.group and each.value not in pair.problem.roots
        )
        yield from ((pair, pair.blame, _lies_in(vector, state.kernel(each.rows), state)) for each in lost)
    for wrong, blame in state.wrong_vectors[-3:]:
        if len(wrong) == len(_entries(vector)):
            yield pairs[0], blame, _lies_in(vector, (wrong,), state)
            if len(wrong) == 2 and _is_symmetric(pairs[0].problem.values[MATRIX]):
                # The second direction may have been found by turning the wrong first one.
                turned = _lies_in(vector, ((wrong[1], -wrong[0]),), state)
                is_near = not isinstance(turned, Differs) or turned.close
                if is_near and not _is_eigenvector(wrong, state):
                    yield pairs[0], blame, turned


def _is_of_table(vector: Sequence[Scalar], pair: Eigenpair) -> bool:
    """A row or a column of the data is likelier quoted than meant as an eigenvector."""
    tables = (pair.problem.values.given.get(each) for each in (SAMPLES, RECTANGLE))
    data = (rows for rows in tables if isinstance(rows, tuple) and rows != pair.problem.values[MATRIX])
    return any(tuple(vector) in (*rows, *transposed(rows)) for rows in data)


def _failure(vector: Rough, pair: Eigenpair, pairing: Pairing, writer: Writer, state: State) -> Outcome:
    own, matrix = _entries(vector), pair.problem.values[MATRIX]
    if is_beyond_algebra(vector.value, matrix, pair.value):
        return doubt("sign-depends-on-letters")
    if not any(own):
        return Outcome(False, message("witness-zero-vector"), mistake="zero-vector", contextual=True)
    is_paired = pairing.firm and pair.meant and (pairing.value is not None or bool(pairing.rank))
    skipped = {"zero-vector"}
    if pairing.rank != 1:
        skipped.add("smallest-first")
    if not is_paired:
        skipped.add("mismatched-pair")
    others = [pair] if is_paired else eigenpairs(Pairing(), state, len(own))
    # Nobody seeks a vector again that they have already given.
    others = [each for each in others if each.value not in state.answered] or others
    wrong = [
        (code, basis)
        for each in others
        for code, basis in state.mistaken(each.values, EIGENSPACE)
        if code not in skipped
    ]
    mistake = next((code for code, basis in wrong if isinstance(_lies_in(vector, basis, state), Holds)), None)
    image = transposed(multiplied(matrix, transposed([own])))[0]
    shown = {"vector": writer.vector(own), "image": writer.vector(image)}
    witness = message("witness-not-parallel", **shown)
    if is_paired:
        code = "witness-component-image" if pairing.rank else "witness-image"
        witness = message(code, **shown, at=writer.at(pair.value), multiple=writer.vector(scaled(own, pair.value)))
    has_letters = not all(signs.is_number(entry) for row in matrix for entry in row)
    is_soft = has_letters or (mistake is None and _is_of_table(own, pair))
    return Outcome(False, witness, mistake=mistake, soft=is_soft, contextual=True)


def _home(vector: Rough, pairs: Sequence[Eigenpair], state: State) -> tuple[Home | None, bool]:
    """The first space that it lies in, a true one if possible; and whether it nearly lies in any other."""
    if not any(_entries(vector)):
        return None, False
    carried, is_close = None, False
    for pair, blame, verdict in _homes(vector, pairs, state):
        is_close |= isinstance(verdict, Differs) and verdict.close
        if isinstance(verdict, Holds):
            if blame is None:
                return (pair, blame, verdict), is_close
            carried = carried or (pair, blame, verdict)
    return carried, is_close


def _is_within_slack(vector: Rough, pair: Eigenpair) -> bool:
    """Whether it may be an eigenvector of the matrix as it was before its entries were rounded."""
    own, slack = _entries(vector), pair.problem.slack
    if not (slack and vector.nudges and all(map(signs.is_number, (*own, pair.value)))):
        return False
    return all(size(dot(row, own)) < size(slack) * max(map(size, own)) for row in pair.rows)


def _beside_true(vector: Rough, pairs: Sequence[Eigenpair], state: State) -> Iterator[Verdict]:
    """Compares it with each eigenvector: in small whole numbers, of length 1, and with the same entry 1."""
    own = _entries(vector)
    for pair in pairs[:_MOST_COMPARED]:
        for true in map(tidy, state.kernel(pair.rows)):
            if all(map(signs.is_number, (*true, *own))):
                length = Scalar(size(square_root(state.context.numbers, Scalar(size(_square((true,)))))))
                fitted = [a / b for a, b in zip(own, true, strict=True) if b and a in (ONE, -ONE)]
                for scale in (ONE, -ONE, ONE / length, -ONE / length, *fitted):
                    yield state.judge(Equal(Rough((scaled(true, scale),)), vector))


def _not_normalised(vector: Rough, length: Verdict, blame: Blame, writer: Writer, state: State) -> Outcome:
    witness = message("witness-length", length=writer.scalar(square_root(state.context.numbers, _square(vector.value))))
    # A vector of probabilities is normalised to the sum 1.
    is_share = all(signs.is_real(each) and signs.sign(each) >= 0 for each in _entries(vector))
    is_share = is_share and isinstance(state.judge(Equal(worked(_total, vector), Rough(ONE))), Holds)
    is_near = is_share or (isinstance(length, Differs) and length.close)
    return Outcome(
        False, witness, mistake="not-normalised", soft=is_near, contextual=blame is None and bool(state.slips)
    )


def _one(vector: Rough, pairing: Pairing, unit: bool, writer: Writer, state: State) -> Outcome:
    own = _entries(vector)
    pairs = eigenpairs(pairing, state, len(own))
    home, is_close = _home(vector, pairs, state)
    length = state.judge(Equal(worked(_square, vector), Rough(ONE))) if all(map(signs.is_number, own)) else None
    is_unit = isinstance(length, Holds)
    at_one = {letter: ONE for entry in own for letter in signs.letters(entry)}
    shown = tuple(substitute(entry, at_one) for entry in own)
    if home is None:
        failure = _failure(vector, pairs[0], pairing, writer, state)
        is_close = is_close or any(_is_within_slack(vector, each) for each in pairs)
        # If it solves the equations before it, we have likelier misread which eigenvalue is meant.
        solved = [each for each in eigenpairs(Pairing(), state, len(own)) if each.value == state.system.root]
        is_solved = failure.mistake != "smallest-first" and bool(solved and _home(vector, solved, state)[0])
        is_unpaired = (pairing.firm and not pairs[0].meant) or is_solved
        is_soft = failure.soft or is_close or is_unpaired
        figures = Rough(transposed([shown])) if len(at_one) == 1 else vector
        alike = quietly(lambda: likeness(_beside_true(figures, pairs, state) if state.seeks_mistakes else ())) or 0
        return replace(failure, likeness=alike, soft=is_soft, directions=(Direction(shown, pairs[0].ranks, is_unit),))
    pair, blame, verdict = home
    state.prefer(pair.problem)
    state.answered.add(pair.value)
    omission = None
    if unit and not is_unit and length is not None:
        omission = _not_normalised(vector, length, blame, writer, state)
    return Outcome(
        True,
        blame=blame,
        contextual=True,
        rounded=isinstance(verdict, Agrees),
        omission=omission,
        directions=(Direction(shown, pair.ranks, is_unit),),
        exact=Rough(pair.value),
    )


def _together(outcomes: Sequence[Outcome]) -> Outcome:
    directions = tuple(each for outcome in outcomes for each in outcome.directions)
    failure = next((each for each in outcomes if not each.holds), None)
    omission = next((each.omission for each in outcomes if each.omission), None)
    blame = later(*(each.blame for each in outcomes))
    if failure:
        failure = replace(failure, likeness=failure.likeness + sum(bool(each.holds) for each in outcomes))
    return replace(failure or replace(outcomes[0], blame=blame, omission=omission), directions=directions, exact=None)


def _apart(vector: Rough, others: Sequence[Rough], writer: Writer, state: State) -> Outcome | None:
    """A principal direction is at right angles to the others, unless it is one of them again."""
    for other in others:
        if len(_entries(other)) != len(_entries(vector)) or isinstance(state.judge(Parallel(other, vector)), Holds):
            continue
        inner = worked(values.inner, other, vector)
        if isinstance(verdict := state.judge(Equal(inner)), Differs):
            witness = message(
                "witness-not-orthogonal", other=writer.value(other.value), product=writer.value(inner.value)
            )
            return Outcome(False, witness, mistake="not-orthogonal", soft=verdict.close, contextual=True)
    return None


def _readings(value: Formula, letters: Letters, state: State) -> Iterator[tuple[list[Rough], Blame]]:
    items = value.items if isinstance(value, Set) else (value,)
    for parts in zip(*(state.read([each], letters) for item in items for each in branches(item)[:1]), strict=False):
        yield [part for (part,), _ in parts], later(*(blame for _, blame in parts))


def _among_its_kind(vector: Rough, ranks: tuple[int, ...], writer: Writer, state: State) -> Outcome | None:
    """Notes a principal direction. Those of a repeated eigenvalue are not orthogonal by themselves."""
    if not all(map(signs.is_number, _entries(vector))):
        return None
    others = [other for other, its_ranks in state.orthogonal if its_ranks == ranks]
    state.orthogonal.append((vector, ranks))
    return _apart(vector, others, writer, state) if len(ranks) > 1 else None


def _is_given_twice(vector: Rough, number: tuple[str, int], state: State) -> bool:
    """Notes a numbered eigenvector. A number that comes again starts them afresh, as when they are sorted."""
    letter, place = number
    earlier = {} if place in state.vectors.get(letter, {}) else state.vectors.get(letter, {})
    state.vectors[letter] = earlier | {place: vector}
    others = (each for own in list(earlier.values())[-_MOST_COMPARED:] for each in (own, worked(values.negate, own)))
    return any(isinstance(state.judge(Equal(each, vector)), Holds) for each in others)


def eigenvector(claim: Eigenvector, letters: Letters, state: State) -> Outcome:
    if claim.with_value and not (root := eigenvalue(claim.with_value, letters, state)).holds:
        return root
    writer, failures = Writer.like([claim.value]), []
    for vectors, blame in _readings(claim.value, letters, state):
        outcome = _together([_one(each, claim.pairing, claim.unit, writer, state) for each in vectors])
        outcome = replace(outcome, blame=later(blame, outcome.blame))
        if not outcome.holds:
            failures.append(outcome)
            continue
        # A repeated eigenvalue may have only one direction to give.
        is_simple = len(outcome.directions[0].ranks) == 1 and outcome.blame is None
        if claim.number and is_simple and _is_given_twice(vectors[0], claim.number, state):
            return Outcome(False, message("witness-given-twice"), soft=True, contextual=True)
        if claim.orthogonal and outcome.blame is None:
            slanted = _among_its_kind(vectors[0], outcome.directions[0].ranks, writer, state)
            return replace(slanted, directions=outcome.directions) if slanted else outcome
        return outcome
    return failures[0]


def _column(index: int, value: Value) -> Rows:
    return tuple((row[index],) for row in values.as_rows(value))


def in_order(kind: str, own: list[Scalar], state: State) -> Outcome | None:
    """The columns of P and the entries of D must go together."""
    other = state.orders.pop("values" if kind == "vectors" else "vectors", None)
    if other is None:
        state.orders[kind] = own
    if other is None or other == own or len(other) != len(own) or set(other) != set(own):
        return None
    return Outcome(False, message("witness-order"), mistake="mismatched-pair", contextual=True)


def _each_alone(columns: Sequence[Rough], unit: bool, writer: Writer, state: State) -> list[Outcome] | None:
    return quietly(lambda: [_one(each, Pairing(), unit, writer, state) for each in columns])


def _as_factor(outcome: Outcome, columns: Sequence[Rough], is_unit: bool, writer: Writer, state: State) -> Outcome:
    """The U or V of an SVD. Only that of a symmetric matrix can be one, and it may still be made orthonormal."""
    if not _is_symmetric(state.believed(MATRIX).values[MATRIX]):
        return outcome if is_unit else replace(outcome, omission=None)
    if outcome.omission:
        return outcome if is_unit else replace(outcome, omission=replace(outcome.omission, soft=True))
    slanted = (_apart(each, columns[:k], writer, state) for k, each in enumerate(columns) if outcome.blame is None)
    return next((replace(each, soft=True, directions=outcome.directions) for each in slanted if each), outcome)


def basis(claim: Basis, letters: Letters, state: State) -> Outcome:
    writer, outcomes, has_eigenvector = Writer.like([claim.value]), [], False
    written = values.as_rows(state.written(claim.value, letters).value)
    for (matrix,), blame in state.read([claim.value], letters):
        for turned in (matrix, worked(values.transpose, matrix)):
            grid = values.as_rows(turned.value)
            columns = [worked(partial(_column, k), turned) for k in range(len(grid[0]))]
            found = (
                _each_alone(columns, claim.unit or claim.of_svd, writer, state) if len(columns) <= len(grid) else None
            )
            if found is None:
                continue
            outcome = _together(found)
            has_eigenvector |= any(each.holds or each.mistake for each in found)
            if outcome.holds and rank(grid, state.context) < len(columns):
                # Rounding may have made two columns alike.
                outcome = Outcome(False, message("witness-dependent"), soft=bool(turned.nudges), contextual=True)
            if outcome.holds and claim.of_svd:
                outcome = _as_factor(outcome, columns, claim.unit, writer, state)
            if outcome.holds:
                order = [values.as_scalar(each.exact.value) if each.exact else ZERO for each in found]
                return in_order("vectors", order, state) or replace(outcome, blame=later(blame, outcome.blame))
            outcomes.append(outcome)
    is_quoted = is_written_out(claim.value) and any(each.values.given.get(MATRIX) == written for each in state.problems)
    if not outcomes or is_quoted:
        return doubt("no-problem")
    # A defective matrix has no such basis, and a Jordan basis may stand in its place.
    size = len(written)
    pairs = quietly(lambda: eigenpairs(Pairing(), state, size)) or []
    count = sum(len(state.kernel(each.rows)) for each in pairs if each.problem is pairs[0].problem)
    # With no column right, it is more likely another matrix that has the usual letter.
    failure = outcomes[0] if has_eigenvector else replace(outcomes[0], soft=True, likeness=0)
    return failure if count >= size else doubt("beyond-us")


def learn_vectors(outcome: Outcome, blame: int, state: State) -> None:
    if outcome.mistake == "smallest-first":
        state.override(EIGENVALUES, state.believed(EIGENVALUES).values[EIGENVALUES][::-1], blame)
    state.wrong_vectors += [(each.vector, blame) for each in outcome.directions if any(each.vector)]
