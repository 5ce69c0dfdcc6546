"""Decides the equations of an eigenvector."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product

from derive.checker.decide.outcome import Outcome, doubt
from derive.checker.decide.pairs import Eigenpair, eigenpairs
from derive.checker.decide.state import Blame, State, later
from derive.checker.decide.witness import Writer, is_beyond_algebra
from derive.checker.readings import Entries, Letters, Pairing
from derive.messages import message
from derive.notation.tree import names_in
from derive.proof import lenient, values
from derive.proof.comparisons import Equal
from derive.proof.context import Value
from derive.proof.relations import branches
from derive.proof.rough import Agrees, Differs, Rough, worked
from derive.proof.verdict import Holds
from derive.quantities.eigenspace import kernels
from solver.algebraic import signs
from solver.algebraic.letters import derivative, substitute
from solver.algebraic.linear import Rows, Vector, multiplied
from solver.algebraic.radicals import square_root
from solver.algebraic.scalar import ONE, ZERO, Letter, Scalar
from solver.eigenspace import tidy
from solver.spectrum import LAMBDA

_MOST_PAIRS = 16


def spaces(pair: Eigenpair, state: State) -> Iterator[tuple[Rows, Blame]]:
    """The eigenspace, and then what the student's own equations leave."""
    system, numbers = state.system, state.context.numbers
    whole = state.kernel(pair.rows)
    yield from ((basis, pair.blame) for basis in ([whole] if whole else kernels((), pair.rows, numbers)))
    # Equations in another number of entries belong to another problem.
    if stated := tuple(row for row in system.rows if len(row) == len(pair.rows)):
        own = kernels((), stated, numbers) if system.replaces else kernels(stated, pair.rows, numbers)
        yield from ((basis, later(pair.blame, system.blame)) for basis in own)


def _parameters(count: int) -> list[Letter]:
    return [Letter(("free", k)) for k in range(count)]


def _put(gap: Value, names: Sequence[Letter], vector: Vector, root: Scalar) -> Value:
    return values.substituted_in(gap, {LAMBDA: root, **dict(zip(names, vector, strict=True))})


def _imposed(gap: Value, vector: Vector) -> list[Vector]:
    """The non-zero vectors that are left once the gap is zero."""
    entry = next((each for each in values.entries(gap) if not signs.is_zero(each)), None)
    if entry is None:
        return [vector]
    free = next((each for each in _parameters(len(vector)) if each in entry.generators()), None)
    parts = entry.coefficients(free) if free else []
    if len(parts) == 3 and not parts[1] and signs.is_number(square := -parts[0] / parts[2]):
        solutions = [square_root(entry.field, square) * sign for sign in (1, -1)]
    else:
        solutions = [-parts[0] / parts[1]] if len(parts) == 2 else []
    found = [tuple(substitute(each, {free: solution}) for each in vector) for solution in solutions if free]
    return [each for each in found if any(each)]


def _gaps(claim: Entries, letters: Letters, state: State) -> Iterator[tuple[Rough, Blame]]:
    for right in branches(claim.right):
        for sides, blame in state.read([branches(claim.left)[0], right], letters):
            yield worked(_difference, *sides), blame


def _difference(left: Value, right: Value) -> Value:
    is_turned = 1 in values.shape(left) and values.shape(left) == values.shape(right)[::-1]
    return lenient.added(left, values.negate(values.transpose(right) if is_turned else right))


def _solutions(basis: Rows, names: Sequence[Letter], root: Scalar, state: State) -> list[Vector]:
    """The general eigenvector, after the student's choices."""
    weights = [Scalar.of(state.context.numbers, each) for each in _parameters(len(basis))]
    return _narrowed(multiplied((tuple(weights),), basis)[0], state.system.choices, names, root)


def _narrowed(general: Vector, choices: Sequence[Rough], names: Sequence[Letter], root: Scalar) -> list[Vector]:
    """A choice that would leave no vector is passed over."""
    found = [general]
    for choice in choices:
        found = [new for each in found for new in _imposed(_put(choice.value, names, each, root), each)] or found
    return found


def _coefficients(gap: Value, names: Sequence[Letter], root: Scalar) -> Rows | None:
    """Of equations that are linear, with no constant."""
    entries = values.entries(values.substituted_in(gap, {LAMBDA: root}))
    found = tuple(tuple(derivative(entry, name) for name in names) for entry in entries)
    origin = dict.fromkeys(names, ZERO)
    is_linear = not any(substitute(entry, origin) for entry in entries) and all(
        signs.letters(x).isdisjoint(names) for row in found for x in row
    )
    return found if is_linear else None


def _is_set_up_rightly(gap: Rough, names: Sequence[Letter], pair: Eigenpair) -> bool:
    """For a value that is no eigenvalue, the system may be set up rightly and have no solution."""
    if pair.blame is None or not pair.meant:
        return False
    return _coefficients(gap.value, names, pair.value) in (pair.rows, values.negate(pair.rows))


def _is_system_of(gap: Rough, names: Sequence[Letter], pair: Eigenpair, state: State) -> bool:
    rows = _coefficients(gap.value, names, pair.value)
    return rows is not None and state.kernel(rows) == state.kernel(pair.rows)


def _trials(
    claim: Entries, gaps: Sequence[tuple[Rough, Blame]], names: Sequence[Letter], pair: Eigenpair, state: State
) -> Iterator[Outcome]:
    """Puts each general eigenvector into the equation. A `soft` failure is a near miss."""
    if _is_set_up_rightly(gaps[-1][0], names, pair):
        yield Outcome(True, blame=pair.blame, contextual=True)
    for basis, blame in spaces(pair, state):
        for vector, (gap, used) in product(_solutions(basis, names, pair.value, state), gaps):
            put = worked(partial(_put, names=names, vector=vector, root=pair.value), gap)
            verdict, held = state.judge(Equal(put)), Outcome(True, blame=later(blame, used), contextual=True)
            if isinstance(verdict, Holds):
                yield replace(held, rounded=isinstance(verdict, Agrees))
            elif claim.may_choose and _imposed(put.value, vector):
                yield replace(held, is_choice=True)
            else:
                yield Outcome(False, soft=isinstance(verdict, Differs) and verdict.close)


def entries(claim: Entries, letters: Letters, state: State) -> Outcome:
    names, system = [Letter(name) for name in letters.entries], state.system
    if not claim.goes_on:
        state.roots_of_entries.pop(letters.entries, None)
    if claim.starts_over:
        system.choices = []
    gaps, pairs = list(_gaps(claim, letters, state)), eigenpairs(claim.pairing, state, len(names))[:_MOST_PAIRS]
    same = [each for each in pairs if claim.goes_on and each.value == state.roots_of_entries.get(letters.entries)]
    pairs, tried = same or pairs, list[Outcome]()
    for pair in pairs:
        tried += _trials(claim, gaps, names, pair, state)
        held = (each for each in tried if each.holds)
        best = min(held, key=lambda each: (each.blame is not None, each.is_choice), default=None)
        if best is None or (best.blame is not None and pair is not pairs[-1]):
            continue
        system.root = state.roots_of_entries[letters.entries] = pair.value
        if best.is_choice or (claim.may_choose and best.blame is None):
            system.choices.append(gaps[0][0])
        if best.rounded and best.blame is None:
            system.rows += _coefficients(gaps[-1][0].value, names, pair.value) or ()
        return best
    is_soft = any(each.soft for each in tried) or (not pairs[0].meant and claim.pairing.firm)
    if len(values.entries(gaps[0][0].value)) > 1 and not names_in(claim.right):
        # No slip turns a whole system into that of another eigenvalue, so we may have missed which one is meant.
        others = (each for each in eigenpairs(Pairing(), state, len(names))[:_MOST_PAIRS] if each.blame is None)
        is_soft |= any(_is_system_of(gaps[0][0], names, each, state) for each in others)
    if pairs[0].value in state.answered and not is_soft:
        # Its vector has been given, so the heading may be the one with the slip.
        others = (each for each in eigenpairs(Pairing(), state, len(names))[:_MOST_PAIRS] if each.blame is None)
        due = (each for each in others if each.value not in state.answered)
        is_soft = any(x.holds and not x.is_choice for each in due for x in _trials(claim, gaps, names, each, state))
    return _failure(claim, letters, pairs[0], is_soft, state)


def _failure(claim: Entries, letters: Letters, pair: Eigenpair, is_soft: bool, state: State) -> Outcome:
    names = [Letter(name) for name in letters.entries]
    sides = [state.written(branches(side)[0], letters).value for side in (claim.left, claim.right)]
    basis = next(spaces(pair, state), ((), None))[0]
    if not basis or is_beyond_algebra(*sides, basis):
        return doubt("beyond-us")
    writer = Writer.like((claim.left, claim.right), letters)
    chosen = [each for each in _solutions(basis, names, pair.value, state) if all(map(signs.is_number, each))]
    for vector in (*chosen, *map(tidy, basis)):
        left, right = (_put(side, names, vector, pair.value) for side in sides)
        if not values.is_zero(_difference(left, right)):
            witness = message(
                "witness-eigenvector-fails",
                vector=writer.vector(vector),
                at=writer.at(pair.value),
                left=writer.value(left),
                right=writer.value(right),
            )
            right_rows = sum(not gap for gap in values.entries(_difference(left, right)))
            # A slip hardly ever leaves a system that has solutions, so this one is likelier to be of another matrix.
            rows = _coefficients(_difference(*sides), names, pair.value) or ()
            is_soft |= not right_rows and len(rows) == len(names) and bool(state.kernel(rows))
            return Outcome(False, witness, likeness=right_rows, soft=is_soft, contextual=True)
    return Outcome(False, message("witness-only-zero"), soft=True, contextual=True)


def learn_entries(claim: Entries, letters: Letters, blame: int, state: State) -> None:
    names, system = [Letter(name) for name in letters.entries], state.system
    *_, (gap, _) = _gaps(claim, letters, state)
    pair = eigenpairs(claim.pairing, state, len(names))[0]
    if own := _coefficients(gap.value, names, pair.value):
        is_whole = len(own) > 1
        state.system = replace(
            system, rows=own if is_whole else (*system.rows, *own), replaces=is_whole or system.replaces, blame=blame
        )
        return
    # The last choice and this equation together fix a direction.
    general = tuple(Scalar.of(state.context.numbers, each) for each in _parameters(len(names)))
    vectors = _narrowed(general, (gap, *reversed(system.choices)), names, pair.value)
    free = {letter: ONE for entry in vectors[0] for letter in signs.letters(entry)}
    if not free.keys() & set(_parameters(len(names))):
        state.wrong_vectors.append((tuple(substitute(entry, free) for entry in vectors[0]), blame))
    state.system = replace(system, rows=system.rows or pair.rows, blame=blame, choices=[gap])
