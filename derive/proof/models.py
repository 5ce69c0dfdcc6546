"""The exact value of a formula with indices, sums and derivatives, in one seeded example."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from functools import reduce
from typing import Any

from flint import fmpq, fmpq_mat

from derive.notation.build import NOUGHT
from derive.notation.indexed import (
    Applied,
    Definition,
    Definitions,
    Family,
    Index,
    Indexed,
    Listed,
    Over,
    Picked,
    Traits,
    definition_of,
    free_indices,
    symbols_in,
)
from derive.notation.tree import (
    Apply,
    Call,
    Derivative,
    Formula,
    Fraction,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Signed,
    Sum,
    Transpose,
    Tuple,
)
from derive.proof import lenient, meaning, operators, rationals, values
from derive.proof.context import Value
from derive.proof.examples import Convention, Example, Variable, column
from derive.proof.lenient import Lenient
from derive.proof.rationals import Exact, lifted, lowered
from derive.proof.verdict import Undecidable
from derive.records import lazy
from solver.algebraic.linear import identity, rational_diagonal, scaled, trace
from solver.algebraic.scalar import ZERO, Letter, Scalar

_MOST_DEPTH = 12
_MOST_POWER = 8
_STEP, _OVERHEAD = 60, 170
_NO_EXAMPLE = Example(Traits(), Convention())
DRAW = ""
"""The index of the sample that a random vector stands for, inside an expectation."""


@dataclass
class Model(Lenient):
    """It never changes, so it keeps each value that it has worked out. `chosen` values replace the example's.

    It notes in `read`, if that is given, each variable that it looks up.
    """

    example: Example = _NO_EXAMPLE
    definitions: Definitions = field(default_factory=dict)
    chosen: Mapping[Variable, Exact] = field(default_factory=dict)
    indices: Mapping[str, int] = field(default_factory=dict)
    expanding: tuple[Definition, ...] = ()
    read: dict[Variable, None] | None = None
    _views: dict[Hashable, Model] = field(default_factory=dict)
    _looked_up: dict[Variable, Exact] = field(default_factory=dict)
    _worked: dict[int, tuple[Exact, Formula]] = field(default_factory=dict)

    @property
    def size(self) -> int:
        return self.example.convention.size

    @lazy
    def _open_indices(self) -> set[str]:
        self.numbers.count(_STEP * len(self.definitions))
        bodies = ((each.body, free_indices(each.head)) for each in self.definitions.values())
        return {DRAW, *(letter for body, own in bodies for letter in free_indices(body) if letter not in own)}

    def _like(self, chosen: Mapping[Variable, Exact], read: dict[Variable, None] | None) -> Model:
        self.numbers.spend(3 * _STEP, 3 * _OVERHEAD)
        made = Model(self.numbers, generic=True, example=self.example, definitions=self.definitions, chosen=chosen)
        made.indices, made.expanding, made.read = self.indices, self.expanding, read
        return made

    def _view(self, indices: Mapping[str, int], expanding: tuple[Definition, ...]) -> Model:
        key = *indices.items(), *map(id, expanding)
        if key not in self._views:
            made = self._views[key] = self._like(self.chosen, self.read)
            made.indices, made.expanding, made._views = indices, expanding, self._views
            # A variable has one value for all indices, unless a definition leaves one of them open.
            seen = made._open_indices = self._open_indices
            made._looked_up = self._view({k: at for k, at in indices.items() if k in seen}, expanding)._looked_up
        return self._views[key]

    def at(self, indices: Mapping[str, int]) -> Model:
        return self._view({**self.indices, **indices}, self.expanding) if indices else self

    def choosing(self, chosen: Mapping[Variable, Exact], key: Hashable = None) -> Model:
        """With a key, the model is kept for the next time."""
        if key is None:
            return self._like({**self.chosen, **chosen}, self.read)
        own = "chosen", key, *self.indices.items()
        if own not in self._views:
            self._views[own] = self.choosing(chosen)
        return self._views[own]

    def noting(self, read: dict[Variable, None]) -> Model:
        return self._like(self.chosen, read)

    def value(self, formula: Formula) -> Exact:
        """The links of a chain, and the repairs of a link, have most of their parts in common."""
        if known := self._worked.get(id(formula)):
            return known[0]
        self.numbers.spend(_STEP, _OVERHEAD)
        rule = _RULES.get(type(formula))
        found = rule(self, formula) if rule else None
        if found is None:
            self.numbers.spend(5 * _STEP, 5 * _OVERHEAD)
            usual = Lenient.special(self, formula)
            found = lowered(meaning.by_rule(formula, self) if usual is None else usual)
        self._worked[id(formula)] = found, formula
        return found

    def special(self, formula: Formula) -> Value:
        return lifted(self.value(formula))

    def _index(self, index: Index) -> int:
        if not index.letter:
            return index.offset
        if index.letter in self.indices:
            return self.indices[index.letter] + index.offset
        count = Family(index.letter, "", "", "scalar")
        return (self._whole(self.lookup((count, ()))) if self.example.traits.has(count, "count") else 1) + index.offset

    def _whole(self, value: Exact) -> int:
        if not isinstance(value, fmpq) or value.q != 1 or not 0 <= value <= 3 * self.size:
            raise Undecidable("no-example")
        return int(value.p)

    def variable(self, symbol: Indexed) -> Variable:
        at = tuple([self._index(each) for each in symbol.indices])
        is_random = DRAW in self.indices and not at and symbol.family.kind == "vector"
        if is_random and self.example.traits.has(symbol.family, "data"):
            at = (self.indices[DRAW],)
        return symbol.family, at

    def lookup(self, variable: Variable) -> Exact:
        found = self._looked_up.get(variable)
        if found is None:
            found = self._looked_up[variable] = self._found(variable)
        return found

    def _found(self, variable: Variable) -> Exact:
        family, at = variable
        if variable not in self.chosen:
            found = self.definitions and definition_of(
                Indexed(family, tuple(Index("", k) for k in at)), self.definitions
            )
            if found and found not in self.expanding and isinstance(found.head, Indexed) and not self._is_built(found):
                if found.body == NOUGHT:
                    # A vector that is 0 keeps its shape.
                    return rationals.multiplied([fmpq(0), self.example.value(variable)], (), self)
                pairs = zip(found.head.indices, at, strict=True)
                return self._inside(found, {i.letter: k - i.offset for i, k in pairs if i.letter}).value(found.body)
            if (part := self._part_of_whole(family, at)) is not None:
                return part
        if self.read is not None:
            self.read[variable] = None
        return self.chosen[variable] if variable in self.chosen else self.example.value(variable)

    def _is_built(self, definition: Definition) -> bool:
        """An orthonormal vector or matrix needs no formula, unless that is an expansion ∑αᵢuᵢ of length 1."""
        has, (head, *_) = self.example.traits.has, symbols_in(definition.head)
        is_expansion = any(has(x.family, "oblique") for x in symbols_in(definition.body) if x.family.kind == "scalar")
        return not self.example.convention.plain and has(head.family, "orthonormal") and not is_expansion

    def _inside(self, found: Definition, indices: Mapping[str, int]) -> Model:
        if len(self.expanding) > _MOST_DEPTH:
            raise Undecidable("too-long")
        seen = {DRAW, *free_indices(found.body)}
        outer = {letter: at for letter, at in self.indices.items() if letter in seen}
        return self._view({**outer, **indices}, (*self.expanding, found))

    def _is_defined(self, family: Family, count: int) -> bool:
        found = self.definitions.get(Indexed(family, (Index("*"),) * count)) if self.definitions else None
        return found is not None and found not in self.expanding and not self.example.traits.has(family, "orthonormal")

    def _part_of_whole(self, family: Family, at: tuple[int, ...]) -> Exact | None:
        """vᵢ of the vector v, cᵢⱼ of the matrix C or of the vector cᵢ, and the vectors xᵢ that make up X."""
        traits, in_columns = self.example.traits.of, self.example.convention.samples_in_columns
        by_rows = not in_columns and "orthonormal" not in traits.get(family, ())
        vector, matrix = family.but(kind="vector"), family.but(kind="matrix", letter=family.letter.upper())
        if family.kind == "vector" and len(at) == 1 and at[0] <= self.size:
            is_bare = not traits.get(family) and not self._is_defined(family, 1)
            formula = self.definitions[Indexed(matrix)].body if self._is_defined(matrix, 0) else None
            # The columns of P = ∑pᵢpᵢᵀ are not the pᵢ.
            if all(each.family != family for each in symbols_in(formula)) if formula else matrix in traits and is_bare:
                whole = self.lookup((matrix, ()))
                if isinstance(whole, fmpq_mat) and whole.nrows() == whole.ncols():
                    return column(whole.transpose() if by_rows else whole, at[0])
        members = vector.but(letter=family.letter.lower())
        if family.kind == "matrix" and not at and self._is_defined(members, 1):
            rows = tuple(tuple(values.entries(lifted(self.lookup((members, (k,)))))) for k in range(1, self.size + 1))
            return lowered(rows if by_rows else values.transpose(rows))
        if family.kind != "scalar" or not at or "diagonal" in traits.get(family, ()):
            return None
        if matrix in traits and (len(at) == 2 or "diagonal" in traits[matrix]):
            return _entry(self.lookup((matrix, ())), (at[0], at[-1]))
        if vector in traits and len(at) <= 2:
            outer, inner = (at[1:], at[:1]) if in_columns else (at[:-1], at[-1:])
            return _entry(self.lookup((vector, outer)), inner)
        return None

    def _symbol(self, symbol: Indexed) -> Exact:
        family, indices = symbol.family, symbol.indices
        if family.kind == "scalar" and not family.accent + family.label:
            if not indices and family.letter in self.indices:
                return fmpq(self.indices[family.letter])
            if family.letter == "δ" and len(indices) == 2:
                return fmpq(int(self._index(indices[0]) == self._index(indices[1])))
        return self.lookup(self.variable(symbol))

    def _product(self, product: Product) -> Exact:
        found = rationals.multiplied([self.value(each) for each in product.factors], product.dotted, self)
        return rationals.bounded(found) if self.expanding[1:] else found

    def _quotient(self, fraction: Fraction) -> Exact | None:
        top, bottom = self.value(fraction.top), self.value(fraction.bottom)
        return top / bottom if isinstance(top, fmpq | fmpq_mat) and isinstance(bottom, fmpq) and bottom else None

    def _power(self, power: Power) -> Exact | None:
        exponent = self.value(power.exponent)
        if not isinstance(exponent, fmpq) or exponent.q != 1 or abs(exponent) > _MOST_POWER:
            return None
        if isinstance(power.base, Norm) and exponent == 2:
            inside, order = self.value(power.base.body), power.base.order
            is_vector = isinstance(inside, fmpq_mat) and 1 in (inside.nrows(), inside.ncols())
            if isinstance(inside, fmpq_mat) and (order in ("", "F") or (order == "2" and is_vector)):
                return sum((each * each for each in inside.entries()), fmpq(0))
            return None
        base = self.value(power.base)
        if isinstance(base, fmpq_mat) and base.nrows() == base.ncols() and exponent:
            base = base.inv() if exponent < 0 else base
            return rationals.bounded(reduce(fmpq_mat.__mul__, [base] * abs(int(exponent.p))))
        return rationals.bounded(base ** int(exponent.p)) if isinstance(base, fmpq) and base else None

    def _terms(self, over: Over) -> list[Exact]:
        last = self._whole(self.value(over.last)) if over.last else self.size
        return [self.at({over.index: k}).value(over.body) for k in range(self._whole(self.value(over.first)), last + 1)]

    def _over(self, over: Over) -> Exact:
        terms = self._terms(over)
        if over.operator == "∑":
            return reduce(rationals.added, terms) if terms else fmpq(0)
        return rationals.bounded(rationals.multiplied(terms, (), self))

    def _listed(self, listed: Listed) -> Exact:
        """What is cut off is filled with zeros, as it is in a truncated matrix."""
        items = [lifted(each) for each in self._terms(listed.items)]
        if not items:
            raise Undecidable("no-example")
        items = items + [values.scale(items[0], ZERO)] * (self.size - len(items))
        if listed.layout == "diagonal":
            pairs = zip(identity(len(items)), items, strict=True)
            return lowered(tuple(scaled(row, values.as_scalar(x)) for row, x in pairs))
        return lowered(lenient.joined([items] if listed.layout == "row" else [[item] for item in items]))

    def _applied(self, call: Applied) -> Exact:
        found = self.definitions.get(call.function)
        if found is None or len(found.parameters) != len(call.arguments):
            return self.value(call.function)
        pairs = zip(found.parameters, call.arguments, strict=True)
        given = {self.variable(parameter): self.value(x) for parameter, x in pairs if parameter != x}
        inside = self._inside(found, {})
        return (inside.choosing(given) if given else inside).value(found.body)

    def _derivative(self, derivative: Derivative) -> Exact:
        found = self.definitions.get(derivative)
        if found and found not in self.expanding:
            return self._inside(found, {}).value(found.body)
        return lowered(self._slope(derivative.body, derivative.variable))

    def _slope(self, body: Formula, variable: Formula | None) -> Value:
        """Each entry of the variable is moved by a letter of its own."""
        symbol = variable.body if isinstance(variable, Transpose) else variable
        if not isinstance(symbol, Indexed):
            raise Undecidable("not-a-variable")
        family, at = whole = self.variable(symbol)
        is_entry = family.kind == "scalar" and len(at) == 1 and self._part_of_whole(family, at) is not None
        whole = (family.but(kind="vector"), ()) if is_entry else whole
        point = values.as_rows(lifted(self.lookup(whole)))
        keys = [[Letter((len(self.chosen), i, j)) for j in range(len(row))] for i, row in enumerate(point)]
        steps = tuple(tuple(Scalar.of(self.numbers, key) for key in row) for row in keys)
        value = lifted(self.choosing({whole: lowered(values.add(point, steps))}).value(body))
        origin = {key: ZERO for row in keys for key in row}
        if is_entry or family.kind == "scalar":
            return values.substituted_in(operators.differentiate(value, steps[at[0] - 1 if is_entry else 0][0]), origin)
        if family.kind == "matrix" and isinstance(value, tuple) and values.shape(value) == values.shape(point):
            # UᵀSU is differentiated as if U were one vector, which is what its trace gives.
            value = trace(value)
        if values.shape(value) != (1, 1):
            raise Undecidable("not-a-variable")
        slopes = values.substituted_in(operators.differentiate(value, steps), origin)
        return slopes if symbol is variable else values.transpose(slopes)

    def _operator(self, applied: Apply) -> Exact | None:
        if applied.operator in ("E", "Var", "Cov"):
            return self._moment(applied.operator, applied.argument)
        inside = self.value(applied.argument) if applied.operator in ("tr", "det") else None
        if not isinstance(inside, fmpq_mat) or inside.nrows() != inside.ncols():
            return None
        return inside.det() if applied.operator == "det" else sum(inside.entries()[:: inside.nrows() + 1], fmpq(0))

    def _moment(self, operator: str, argument: Formula) -> Exact:
        """A random vector takes each sample with equal chance."""
        parts = argument.items if isinstance(argument, Tuple) and operator == "Cov" else (argument,)
        draws = [[self.at({DRAW: k}).value(part) for k in range(1, self.size + 1)] for part in parts]
        if any(all(each == drawn[0] for each in drawn) for drawn in draws):
            raise Undecidable("no-single-value")
        means = [self._mean(drawn) for drawn in draws]
        if operator == "E":
            return means[0]
        gaps = [[rationals.gap(each, mean) for each in drawn] for drawn, mean in zip(draws, means, strict=True)]
        pairs = zip(gaps[0], gaps[-1], strict=True)
        return self._mean([rationals.multiplied((a, rationals.transposed(b)), (), self) for a, b in pairs])

    def _mean(self, draws: list[Exact]) -> Exact:
        return rationals.multiplied((reduce(rationals.added, draws), fmpq(1, len(draws))), (), self)


def _entry(value: Exact, at: tuple[int, ...]) -> Exact:
    rows = value.tolist() if isinstance(value, fmpq_mat) else values.as_rows(lifted(value))
    place = at if len(at) == 2 else (1, at[0]) if len(rows) == 1 else (at[0], 1)
    is_inside = 1 <= place[0] <= len(rows) and 1 <= place[1] <= len(rows[0])
    if not is_inside or (len(at) == 1 and len(rows) > 1 and len(rows[0]) > 1):
        raise Undecidable("no-example")
    found = rows[place[0] - 1][place[1] - 1]
    return lowered(found) if isinstance(found, Scalar) else found


def _unknown_function(_: Model, __: Call) -> Exact:
    raise Undecidable("no-single-value")


# A rule that gives None leaves the formula to its usual meaning.
_RULES: dict[type, Callable[[Model, Any], Exact | None]] = {
    Indexed: Model._symbol,
    Number: lambda _, number: lowered(meaning.number_value(number.text)),
    Name: lambda model, name: rational_diagonal([1] * model.size) if name == Name("I") else None,
    Signed: lambda model, signed: rationals.negated(model.value(signed.body)) if signed.sign == "-" else None,
    Transpose: lambda model, node: rationals.transposed(model.value(node.body)),
    Sum: lambda model, total: reduce(rationals.added, map(model.value, total.terms)),
    Product: Model._product,
    Fraction: Model._quotient,
    Power: Model._power,
    Over: Model._over,
    Listed: Model._listed,
    Picked: lambda model, picked: _entry(model.value(picked.base), tuple(map(model._index, picked.indices))),
    Applied: Model._applied,
    Derivative: Model._derivative,
    Apply: Model._operator,
    Call: _unknown_function,
}
