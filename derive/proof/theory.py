"""Builds seeded examples that meet the facts which a derivation has laid down."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from flint import fmpq, fmpq_mat

from derive.notation.indexed import Definitions, Family, Indexed, Over, Traits, free_indices, symbols_in
from derive.notation.tree import Derivative, Formula, Sum, walk
from derive.proof import examples, rationals
from derive.proof.examples import Convention, Example, Variable
from derive.proof.models import Model
from derive.proof.rationals import Exact
from derive.proof.verdict import FAULTS
from derive.records import record
from solver.algebraic.linear import rational_diagonal
from solver.algebraic.radicals import square_root
from solver.algebraic.scalar import Field, Scalar

Fact = tuple[Formula, Formula]
Choice = dict[Variable, Exact]
Freedom = tuple[list[fmpq], Callable[[list[fmpq]], Choice]]
"""A way to change the example that keeps its traits: the present parameters, and the values for others."""
_MOST_NUMBERS = 8
_MOST_TRIES, _MOST_TRIES_IN_ALL = 4, 16


def index_runs(sides: Sequence[Formula], traits: Traits) -> list[list[dict[str, int]]]:
    """Two free indices are meant either to differ or to be equal."""
    found = dict.fromkeys(letter for side in sides for letter in free_indices(side))
    free = [letter for letter in found if not traits.has(Family(letter, "", "", "scalar"), "count")]
    if len(free) == 1 and any(
        isinstance(node, Over) and isinstance(node.last, Sum) for side in sides for node in walk(side)
    ):
        # Beside a sum up to k − 1, the index is one of those.
        return [[dict.fromkeys(free, 1)]]
    if len(free) < 2:
        return [[dict.fromkeys(free, k) for k in ((1, 2) if free else (1,))]]
    apart = [{letter: (k + turn) % 2 + 1 for k, letter in enumerate(free)} for turn in (0, 1)]
    # vᵢᵀvⱼ = 1 may be meant for i = j, but Aᵢⱼ = Aⱼᵢ is not.
    is_about_pairs = all(set(free) <= set(free_indices(side)) for side in sides)
    return [apart] if is_about_pairs else [apart, [dict.fromkeys(free, 1)]]


@record
class Met:
    """The values that meet some facts, the variables that those have fixed, and the facts that could not be met."""

    chosen: Choice
    pinned: frozenset[Variable] = frozenset()
    unmet: tuple[Fact, ...] = ()


@dataclass
class Models:
    """All the models that have one set of traits. Many theories share a model, and so what is worked out in it.

    `attempts` says of each time that a theory tried to meet a fact whether it did.
    """

    traits: Traits
    numbers: Field
    attempts: dict[Fact, list[bool]] = field(default_factory=dict)
    _examples: dict[Convention, Example] = field(default_factory=dict)
    _made: dict[tuple[Convention, int, frozenset[int]], Model] = field(default_factory=dict)

    def model(self, convention: Convention, definitions: Definitions, chosen: Choice) -> Model:
        key = convention, id(chosen), frozenset(map(id, definitions.values()))
        if key not in self._made:
            example = self._examples.setdefault(convention, Example(self.traits, convention))
            self._made[key] = Model(self.numbers, generic=True, example=example, definitions=definitions, chosen=chosen)
        return self._made[key]


@dataclass(eq=False)
class Theory:
    """No facts, or an `earlier` theory with one more fact and the definitions that it uses."""

    models: Models
    earlier: tuple[Theory, Fact, Definitions] | None = None
    _later: dict[tuple[int, int, frozenset[int]], Theory] = field(default_factory=dict)
    _met: dict[Convention, Met] = field(default_factory=dict)

    def assuming(self, fact: Fact, definitions: Definitions) -> Theory:
        key = id(fact[0]), id(fact[1]), frozenset(map(id, definitions.values()))
        if key not in self._later:
            self._later[key] = Theory(self.models, (self, fact, definitions))
        return self._later[key]

    def met(self, convention: Convention) -> Met:
        if self.earlier is None:
            return _NOTHING_MET
        if convention not in self._met:
            earlier, fact, definitions = self.earlier
            before = earlier.met(convention)
            is_hopeless = len(self._met) >= _MOST_TRIES and all(fact in each.unmet for each in self._met.values())
            attempts = self.models.attempts.setdefault(fact, [])
            is_hopeless |= len(attempts) >= _MOST_TRIES_IN_ALL and not any(attempts)
            # It stays unmet if the allowance of work runs out on it.
            unmet = self._met[convention] = replace(before, unmet=(*before.unmet, fact))
            if not is_hopeless:
                model = self.models.model(convention, definitions, before.chosen)
                met = _meet(fact, model, before) or _meet_afresh(fact, model, before)
                self._met[convention] = met or unmet
                attempts.append(met is not None)
        return self._met[convention]


_NOTHING_MET = Met({})


def _freedoms(loose: list[Variable], model: Model) -> Iterator[Freedom]:
    traits = model.example.traits
    numbers = [each for each in loose if each[0].kind == "scalar" and not traits.has(each[0], "count")]
    start = [value if isinstance(value := model.lookup(each), fmpq) else fmpq(1) for each in numbers]
    # Each parameter costs one evaluation of the fact.
    if len(numbers) > _MOST_NUMBERS:
        return
    if numbers:
        yield start, lambda xs: dict(zip(numbers, xs, strict=True))
    if any(each[0].letter == "σ" for each in numbers):
        yield start, lambda xs: {v: _root(x, model) for v, x in zip(numbers, xs, strict=True)}
    for variable in reversed(loose):
        own, value = traits.of.get(variable[0], frozenset()), model.lookup(variable)
        if not isinstance(value, fmpq_mat) or own & {"orthonormal", "data", "mean"}:
            continue
        if "spectral" in own:
            yield examples.eigenvalues_of(value), partial(_with_eigenvalues, variable)
        else:
            yield _free_entries(variable, value, "diagonal" in own, "symmetric" in own)


def _root(square: fmpq, model: Model) -> Exact:
    return rationals.lowered(square_root(model.numbers, Scalar(square)))


def _with_eigenvalues(variable: Variable, eigenvalues: list[fmpq]) -> Choice:
    return {variable: examples.with_eigenvalues(eigenvalues)}


def _free_entries(variable: Variable, matrix: fmpq_mat, is_diagonal: bool, is_symmetric: bool) -> Freedom:
    places = [(i, j) for i in range(matrix.nrows()) for j in range(matrix.ncols()) if i == j or not is_diagonal]
    places = [(i, j) for i, j in places if i <= j or not is_symmetric]

    def filled(entries: list[fmpq]) -> Choice:
        made = fmpq_mat(matrix.nrows(), matrix.ncols())
        for (i, j), entry in zip(places, entries, strict=True):
            made[i, j] = entry
            if is_symmetric:
                made[j, i] = entry
        return {variable: made}

    return [matrix[place] for place in places], filled


def _solved(freedom: Freedom, gaps: Callable[[Model], list[Exact]], model: Model) -> Choice | None:
    """Takes the fact to be linear in the parameters, and then checks what that gives."""
    start, values_for = freedom

    def at(parameters: list[fmpq]) -> list[fmpq]:
        return [entry for gap in gaps(model.choosing(values_for(parameters))) for entry in rationals.entries(gap)]

    base = at(start)
    # One trial shows most facts that are not linear, or that the parameters do not reach.
    if len(start) > 2:
        near, far = (at([x + step * 11**k for k, x in enumerate(start)]) for step in (1, 2))
        if any(a - 2 * b + c or (a == b and a) for a, b, c in zip(base, near, far, strict=True)):
            return None
    slopes = [at([x + int(i == k) for i, x in enumerate(start)]) for k in range(len(start))]
    system, rank = fmpq_mat([[*(each[i] - gap for each in slopes), -gap] for i, gap in enumerate(base)]).rref()
    solution = list(start)
    for row in system.tolist()[:rank]:
        pivot = next(k for k, entry in enumerate(row) if entry)
        if pivot == len(start):
            return None
        solution[pivot] += row[-1]
    found = values_for(solution)
    return None if any(map(_is_degenerate, found.values())) or any(at(solution)) else found


def _is_degenerate(value: Exact) -> bool:
    """A zero vector, a singular matrix, the identity or the number 1 would make too much true."""
    if not isinstance(value, fmpq_mat):
        return isinstance(value, fmpq) and value == 1
    return value.rank() < min(value.nrows(), value.ncols()) or bool(value == rational_diagonal([1] * value.nrows()))


def _loose(fact: Fact, used: list[Variable], before: Met, traits: Traits) -> list[Variable]:
    """A fact with a sum is only solved for numbers, and then not for eigenvalues."""
    loose = [each for each in used if each not in before.pinned]
    if not any(isinstance(node, Over) for side in fact for node in walk(side)):
        return loose
    numbers = [each for each in loose if each[0].kind == "scalar"]
    return [each for each in numbers if isinstance(fact[0], Derivative) or not traits.has(each[0], "diagonal")]


def _meet(fact: Fact, model: Model, before: Met) -> Met | None:
    read: dict[Variable, None] = {}
    runs = index_runs(fact, model.example.traits)[0]
    if len(runs) > 1 and len(runs[0]) == 1:
        runs = [dict.fromkeys(runs[0], k) for k in range(1, model.size + 1)]

    def gaps(own: Model) -> list[Exact]:
        return [rationals.gap(*map(own.at(indices).value, fact)) for indices in runs]

    try:
        is_met = all(map(rationals.is_zero, gaps(model.noting(read))))
    except FAULTS:
        return None
    # A constraint is written as the derivative by its multiplier, whose value it does not fix.
    by = fact[0].variable if isinstance(fact[0], Derivative) else None
    used = [
        each for each in read if not (isinstance(by, Indexed) and each[0] == by.family and each[0].kind == "scalar")
    ]
    if is_met:
        return Met(before.chosen, before.pinned.union(used), before.unmet)
    for freedom in _freedoms(_loose(fact, used, before, model.example.traits), model):
        try:
            solution = _solved(freedom, gaps, model)
        except FAULTS:
            continue
        if solution is not None:
            return Met(before.chosen | solution, before.pinned.union(used), before.unmet)
    return None


def _meet_afresh(fact: Fact, model: Model, before: Met) -> Met | None:
    """A matrix whose formula gives it no rational eigenvectors is replaced by one that has them."""
    symbols = [each for side in fact for each in symbols_in(side) if not each.indices and each in model.definitions]
    own = [(each.family, ()) for each in symbols if model.example.traits.has(each.family, "spectral")]
    built: Choice = {each: model.example.value(each) for each in own if each not in model.chosen}
    return _meet(fact, model.choosing(built), replace(before, chosen=before.chosen | built)) if built else None
