"""The value of a formula as students write it: C − λ without I, a row typed for a column, rounded decimals."""

from __future__ import annotations

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace

from flint import fmpq

from derive.messages import Refusal
from derive.notation.build import unsigned
from derive.notation.tree import (
    Apply,
    Big,
    Borrowed,
    Formula,
    Matrix,
    Name,
    Norm,
    Number,
    Percent,
    Power,
    Product,
    Relation,
    Sum,
    Tuple,
    names_in,
    walk,
)
from derive.proof import operators, values
from derive.proof.angles import Angles, cosine_and_sine
from derive.proof.context import Context, Value
from derive.proof.meaning import evaluate, number_value, scalar
from derive.proof.rough import Nudges, Rough
from derive.proof.verdict import Undecidable
from derive.proof.words import IDENTITY
from solver.algebraic import signs
from solver.algebraic.linear import Rows, dot, transposed
from solver.algebraic.radicals import imaginary_unit
from solver.algebraic.scalar import Scalar, product, total

_MOST_TERMS = 200
Nudged = tuple[Collection[int], Scalar]
_MOST_CELLS_APART = 25
_WORK_PER_NUDGE = 1000


def _is_vector(value: Value) -> bool:
    return isinstance(value, tuple) and 1 in values.shape(value)


def added(left: Value, right: Value) -> Value:
    """A number is taken from the diagonal, and a vector from every sample."""
    (height, width), other = values.shape(left), values.shape(right)
    if (height, width) == other == (1, 1):
        return values.as_scalar(left) + values.as_scalar(right)
    if isinstance(left, tuple) and isinstance(right, Scalar) and height == width:
        return values.add(left, values.scale(IDENTITY, right))
    if isinstance(left, Scalar) and isinstance(right, tuple) and other[0] == other[1]:
        return added(right, left)
    if isinstance(left, tuple) and _is_vector(right) and other != (height, width):
        row = tuple(values.entries(right))
        for spread in ((row,) * len(left), transposed((row,) * len(left[0]))):
            if values.shape(spread) == (height, width):
                return values.add(left, spread)
    return values.add(left, right)


def multiplied(factors: Sequence[Value], dotted: Collection[int], context: Context) -> Value:
    """An inner product among the factors is a number, wherever it stands."""
    weight, stack = Scalar(1), list[Value]()
    for index, factor in enumerate(factors):
        if values.shape(factor) == (1, 1):
            weight *= values.as_scalar(factor)
            continue
        if stack and index in dotted and _is_vector(factor) and values.shape(stack[-1]) == values.shape(factor):
            # Books differ on which factor is conjugated, if any.
            if any(signs.is_number(each) and not signs.is_real(each) for each in values.entries(factor)):
                raise Undecidable("no-single-value")
            stack[-1], factor = (tuple(values.entries(stack[-1])),), transposed([values.entries(factor)])
        stack.append(factor)
        start = next((k for k in reversed(range(len(stack) - 1)) if _is_vector(stack[k])), None)
        if start is not None and values.shape(factor)[1] == 1 == values.shape(stack[start])[0]:
            weight *= values.as_scalar(_chained(stack[start:], context))
            del stack[start:]
    if not stack:
        return weight
    return _chained(stack, context) if weight == 1 else values.scale(_chained(stack, context), weight)


def _chained(factors: Sequence[Value], context: Context) -> Value:
    result = factors[0]
    for factor in factors[1:]:
        inner, outer = values.shape(result)[1], values.shape(factor)
        if outer == (1, inner) and not _is_vector(result):
            factor = values.transpose(factor)
        elif inner == 1 and values.shape(result)[0] == outer[0] and not _is_vector(factor):
            result = values.transpose(result)
        result = values.multiply(result, factor, context)
    return result


def joined(cells: Sequence[Sequence[Value]]) -> Value:
    """A matrix whose cells are numbers, or vectors side by side, or vectors one above the other."""
    flat = [cell for row in cells for cell in row]
    if all(values.shape(cell) == (1, 1) for cell in flat):
        return tuple(tuple(map(values.as_scalar, row)) for row in cells)
    if len(flat) == 1:
        return flat[0]
    if 1 in (len(cells), len(cells[0])) and all(map(_is_vector, flat)):
        rows: Rows = tuple(tuple(values.entries(cell)) for cell in flat)
        if len(set(map(len, rows))) == 1:
            return transposed(rows) if len(cells) == 1 else rows
    raise Undecidable("no-single-value")


def _norm_of_figures(inside: Value, order: str, spectral: Callable[[Rows], Scalar], context: Context) -> Value | None:
    """None where it has its usual meaning."""
    if _is_vector(inside) and order != "2":
        sizes = tuple(values.entries(inside))
        return operators.largest_sum((sizes,) if order == "1" else transposed([sizes]), context)
    if _is_vector(inside) or order != "2":
        return None
    if not isinstance(inside, tuple):
        raise Undecidable("no-single-value")
    return spectral(inside)


@dataclass
class Lenient(Context):
    """`nudged` holds the identities of some equal numerals, with the value that they have for now.

    `spectral_norm` is given for work in figures, since the judge itself finds no singular values.
    """

    nudged: Nudged | None = None
    angles: Angles = field(default_factory=dict)
    spectral_norm: Callable[[Rows], Scalar] | None = None
    _latest: tuple[Formula, Value] | None = field(default=None, init=False)

    def _inner(self, formula: Formula) -> Value:
        """The general rule may ask for it again, which would double the work at each level of nesting."""
        value = evaluate(formula, self)
        self._latest = formula, value
        return value

    def special(self, formula: Formula) -> Value | None:
        if self._latest and self._latest[0] is formula:
            return self._latest[1]
        match formula:
            case Number():
                return self.nudged[1] if self.nudged and id(formula) in self.nudged[0] else None
            case Sum(terms):
                result = evaluate(terms[0], self)
                for term in terms[1:]:
                    result = added(result, evaluate(term, self))
                return result
            case Product(factors):
                return multiplied([evaluate(factor, self) for factor in factors], formula.dotted, self)
            case Matrix(rows):
                return joined([[evaluate(cell, self) for cell in row] for row in rows])
            case Tuple(items):
                parts = [evaluate(item, self) for item in items]
                return joined([parts] if _is_vector(parts[0]) else [[part] for part in parts])
            case Name("I"):
                return IDENTITY
            case Borrowed(body):
                return evaluate(body, self)
            case Power(Norm(body) as norm, Number("2")) if norm.order in ("", "2", "F"):
                inside = self._inner(body)
                entries = values.entries(inside)
                is_euclidean = norm.order != "2" or 1 in values.shape(inside)
                if is_euclidean and all(each.rational is not None for each in entries):
                    return dot(entries, entries)
            case Norm(body) if formula.order in ("1", "2", "∞") and self.spectral_norm:
                return _norm_of_figures(evaluate(body, self), formula.order, self.spectral_norm, self)
            case Norm(body) if formula.order not in ("", "F"):
                if formula.order != "2" or not _is_vector(self._inner(body)):
                    raise Undecidable("no-single-value")
            case Apply("diag", argument) if not _is_vector(square := self._inner(argument)):
                return tuple((row[k],) for k, row in enumerate(values.as_square(square)))
            case Apply("cos" | "sin" | "tan" | "exp" as operator, argument):
                return self._at_angle(operator, argument)
            case Power(Name("e"), exponent) if Name("i") in names_in(exponent):
                return self._at_angle("exp", exponent)
            case Big("∑" | "∏", body, Relation((Name() as index, first), ("=",)), Formula() as last):
                return self._counted(formula.operator, body, index, scalar(first, self), scalar(last, self))
        return None

    def _at_angle(self, operator: str, angle: Formula) -> Scalar | None:
        self._inner(angle)
        argument = scalar(angle, self)
        unit = imaginary_unit(self.numbers) if operator == "exp" else Scalar(1)
        if (found := cosine_and_sine(argument / unit, self.angles, self.numbers)) is None:
            return None
        cosine, sine = found
        if operator == "tan":
            return sine / cosine if cosine else None
        return {"cos": cosine, "sin": sine, "exp": cosine + sine * unit}[operator]

    def _counted(self, operator: str, body: Formula, index: Name, first: Scalar, last: Scalar) -> Value:
        if first.rational is None or last.rational is None or last.rational - first.rational > _MOST_TERMS:
            raise Undecidable("too-long")
        terms = []
        for k in range(int(first.rational.floor()), int(last.rational.floor()) + 1):
            self.numbers.spend(500)
            terms.append(scalar(body, replace(self, values={**self.values, index: Scalar(k)})))
        return total(terms) if operator == "∑" else product(terms)


def last_place(text: str) -> fmpq:
    """The unit of a numeral's last digit. The zeros that end a whole number may only fill its places."""
    whole, _, decimals = text.partition(".")
    return fmpq(1, 10 ** len(decimals)) if decimals else fmpq(10 ** (len(whole) - len(whole.rstrip("0") or whole)))


def _rounded_numerals(formula: Formula, is_approximate: bool) -> set[str]:
    nodes = list(walk(formula))
    found = {node.text for node in nodes if isinstance(node, Number) and "." in node.text}
    found |= {node.body.text for node in nodes if isinstance(node, Percent) and isinstance(node.body, Number)} - {"100"}
    is_plain = not any(isinstance(node, Name | Product | Sum) for node in nodes)
    wholes = [node.text for node in nodes if isinstance(node, Number)]
    return found | set(wholes) if is_approximate and is_plain and len(wholes) == 1 else found


def _roundings(formula: Formula, is_approximate: bool) -> dict[tuple[str, frozenset[int]], set[int]]:
    """The identities of the numerals that stand for one rounded number.

    Equal numerals do, unless they are entries of an array and no mirror images: (0.535, 0.535) may be two numbers.
    """
    if not (rounded := _rounded_numerals(formula, is_approximate)):
        return {}
    places: dict[int, frozenset[int]] = {}
    for node in walk(formula):
        rows = node.rows if isinstance(node, Matrix) else (node.items,) if isinstance(node, Tuple) else ((),)
        if len(rows) * len(rows[0]) <= _MOST_CELLS_APART:
            places |= {id(unsigned(x)): frozenset((i, j)) for i, row in enumerate(rows) for j, x in enumerate(row)}
    found: dict[tuple[str, frozenset[int]], set[int]] = {}
    for node in walk(formula):
        if isinstance(node, Number) and node.text in rounded:
            found.setdefault((node.text, places.get(id(node), frozenset())), set()).add(id(node))
    return found


def read(
    formula: Formula,
    known: Mapping[Formula, Rough],
    context: Context,
    exact: Collection[str] = (),
    *,
    is_result: bool = False,
    is_approximate: bool = False,
    angles: Angles | None = None,
    spectral_norm: Callable[[Rows], Scalar] | None = None,
) -> Rough:
    """A result may be rounded or cut, and any other decimal that is not known to be `exact` may be rounded."""

    def value(source: object = None, nudged: Nudged | None = None) -> Value:
        bound = {
            name: each.value if source is None else each.nudges.get(source, each.value) for name, each in known.items()
        }
        context.numbers.spend(0 if source is None else _WORK_PER_NUDGE)
        inner = Lenient(context.numbers, bound, context.functions, generic=True, nudged=nudged, angles=angles or {})
        inner.determinants, inner.spectral_norm = context.determinants, spectral_norm
        return evaluate(formula, inner)

    def nudging() -> Nudges:
        found: dict[object, Value] = {source: value(source) for each in known.values() for source in each.nudges}
        for (text, place), nodes in _roundings(formula, is_approximate).items():
            if is_result or text not in exact:
                # Nobody cuts 66.7 off at 60.
                step = last_place(text) / (1 if is_result and last_place(text) <= 1 else 2)
                try:
                    found[text, place, is_result, id(formula)] = value(
                        nudged=(nodes, number_value(text) + Scalar(step))
                    )
                except Refusal:
                    continue
        return found

    return Rough(value(), nudging)
