"""Whether each name is a number, a column, a row or a matrix: its habit, unless the formula then has no shape."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations, product
from typing import Literal

from derive.checker.resolve import habits
from derive.checker.resolve.indices import Unsupported, parted
from derive.notation.build import NOUGHT, factors_of
from derive.notation.indexed import Listed, Over
from derive.notation.tree import (
    Apply,
    Bars,
    Big,
    Borrowed,
    Call,
    Derivative,
    Entry,
    Formula,
    Fraction,
    Matrix,
    Name,
    Norm,
    Number,
    Percent,
    Power,
    Product,
    Root,
    Signed,
    Sum,
    Transpose,
    Tuple,
    names_in,
    walk,
)

Sort = Literal["number", "column", "row", "matrix", "any"]
Key = tuple[str, str, str, bool, int]
Sorts = Mapping[Key, Sort]
_TURNED: dict[Sort, Sort] = {"column": "row", "row": "column"}
_MOST_NAMES = 12
_MOST_VOTES = 60


class Mismatch(Exception):
    """The shapes do not fit."""


def key_of(name: Name) -> Key:
    label, indices = parted(name.sub)
    return name.letter, name.accent, label, name.bold, len(indices)


def _same(sorts: Sequence[Sort]) -> Sort:
    found = set(sorts) - {"any"}
    if len(found) > 1:
        raise Mismatch
    return found.pop() if found else "any"


def _product(formula: Product, sorts: Sorts) -> Sort:
    stack: list[Sort] = []
    for index, factor in enumerate(formula.factors):
        sort = sort_of(factor, sorts)
        if sort == "any" and factor != NOUGHT:
            return "any"
        if index in formula.dotted and sort in _TURNED and stack[-1:] == [sort]:
            stack[-1], sort = "row", "column"
        if sort not in ("number", "any"):
            stack.append(sort)
        if sort == "column":
            start = next((k for k in reversed(range(len(stack) - 1)) if stack[k] != "matrix"), None)
            if start is not None and stack[start] == "row":
                del stack[start:]
    result: Sort = stack[0] if stack else "number"
    for sort in stack[1:]:
        if (result == "column") != (sort == "row"):
            raise Mismatch
        result = "row" if result == "row" else "column" if sort == "column" else "matrix"
    return result


def _numbers(parts: Sequence[Formula], sorts: Sorts) -> Sort:
    return _same(["number", *(sort_of(part, sorts) for part in parts)])


def _exponent(exponent: Formula, sorts: Sorts, is_of_e: bool) -> Sort:
    sort = sort_of(exponent, sorts)
    if is_of_e and sort in ("matrix", "any"):
        raise Unsupported
    return _same(["number", sort])


def _is_shift(term: Formula) -> bool:
    """The λ of C − λ."""
    body = term.body if isinstance(term, Signed) else term
    return isinstance(body, Name) and body.letter == "λ"


def sort_of(formula: Formula, sorts: Sorts) -> Sort:
    match formula:
        case Name():
            return "matrix" if formula.letter == "I" else sorts[key_of(formula)]
        case Product():
            return _product(formula, sorts)
        case Number():
            return "any" if formula == NOUGHT else "number"
        case Call(function, _):
            return sorts[key_of(function)]
        case Signed(_, body) | Over(_, _, _, _, body) | Borrowed(body) | Apply("E", body):
            return sort_of(body, sorts)
        case Sum(terms):
            own = _same([sort_of(term, sorts) for term in terms if not _is_shift(term)] or ["number"])
            if own == "matrix":
                return own
            return _same([own, *(sort_of(term, sorts) for term in terms if _is_shift(term))])
        case Fraction(top, bottom):
            _numbers([bottom], sorts)
            return sort_of(top, sorts)
        case Apply("exp", exponent):
            return _exponent(exponent, sorts, is_of_e=True)
        case Power(base, exponent):
            _exponent(exponent, sorts, is_of_e=isinstance(base, Name) and (base.letter, base.sub) == ("e", ""))
            if (sort := sort_of(base, sorts)) in _TURNED:
                raise Mismatch
            return sort
        case Transpose(body):
            sort = sort_of(body, sorts)
            if sort == "number" and isinstance(body, Name):
                raise Mismatch
            if isinstance(body, Product) and all(isinstance(f, Name) and key_of(f)[4] == 2 for f in body.factors):
                raise Unsupported
            return _TURNED.get(sort, sort)
        case Root(body) | Percent(body):
            return _numbers([body], sorts)
        case Derivative(body, _) | Big(_, body):
            sort_of(body, sorts)
            return "any" if isinstance(formula, Derivative) or "arg" in formula.operator else "number"
        case Bars(body) | Norm(body) | Entry(body, _) | Apply("det" | "tr" | "rank", body):
            sort_of(body, sorts)
            return "number"
        case Apply("Var" | "Cov", body):
            inner = sort_of(body.items[0] if isinstance(body, Tuple) else body, sorts)
            return "number" if inner == "number" else "matrix"
        case Apply("diag", _) | Listed("diagonal", _):
            return "matrix"
        case Apply("sin" | "cos" | "tan" | "ln", body):
            return _numbers([body], sorts)
        case Listed(layout, items):
            inner = sort_of(items, sorts)
            return "any" if inner == "number" and layout == "row" else _listed(layout, inner)
        case Tuple(items):
            return _listed("column", _same([sort_of(item, sorts) for item in items]))
        case Matrix(rows):
            inner = _same([sort_of(cell, sorts) for row in rows for cell in row])
            return _listed("row" if len(rows) == 1 else "column" if len(rows[0]) == 1 else "matrix", inner)
    raise Unsupported


def _listed(layout: str, inner: Sort) -> Sort:
    if inner == "matrix":
        raise Unsupported
    return "matrix" if inner in _TURNED or layout == "matrix" else "row" if layout == "row" else "column"


def _vector_uses(formula: Formula) -> Iterator[Name]:
    """Names that are transposed, measured, or multiplied by a matrix."""
    for node in walk(formula):
        match node:
            case Transpose(Name() as name) | Norm(Name() as name):
                yield name
            case Transpose(Sum(terms)) | Norm(Sum(terms)):
                lasts = (factors_of(term.body if isinstance(term, Signed) else term) for term in terms)
                yield from (each[0] for each in lasts if len(each) == 1 and isinstance(each[0], Name))
            case Product((*_, before, Name() as name)) if not isinstance(before, Fraction | Number):
                has_capital = any(habits.is_capital(n.letter) and n.letter not in "NLJ" for n in names_in(before))
                if has_capital or isinstance(before, Transpose) or (before == name and node.dotted):
                    yield name


def _limits(formula: Formula) -> list[Formula]:
    return [end for node in walk(formula) if isinstance(node, Over) for end in (node.first, node.last) if end]


def habitual(formulas: Sequence[Formula]) -> dict[Key, Sort]:
    """A small letter is a vector if the part ever uses it as one, and a capital a matrix unless it is a size."""
    every = Sum(tuple(formulas))
    used = {key_of(name) for name in _vector_uses(every) if name.letter not in "λσ"}
    letters = {key[:3] for key in used}
    limits = _limits(every)
    limits += [node.bottom for node in walk(every) if isinstance(node, Fraction) and len(names_in(node.bottom)) == 1]
    sizes = {key_of(name) for limit in limits for name in names_in(limit)} - used
    squared = {key_of(node.base) for node in walk(every) if isinstance(node, Power) and isinstance(node.base, Name)}
    found: dict[Key, Sort] = {}
    for key in map(key_of, names_in(every)):
        letter, _, _, is_bold, count = key
        if (count == 2 and not (is_bold and letter in habits.DATA)) or key in sizes:
            found[key] = "number"
        elif habits.is_capital(letter[0]) and len(letter.rstrip("′²")) == 1:
            found[key] = "number" if letter in "LJN" and key not in used else "matrix"
        else:
            is_vector = key in used or is_bold or (key[:3] in letters and key not in squared)
            found[key] = "column" if is_vector else "number"
    return found


def _options(key: Key, sort: Sort) -> list[Sort]:
    everything: list[Sort] = ["column", "number", "row", "matrix"]
    if key[0] in "λσ" or key[4] == 2:
        return ["number"] if sort != "number" else []
    is_small = len(key[0]) == 1 and key[0].islower()
    return [each for each in everything if each != sort and not (each == "matrix" and is_small)]


class Side:
    """A member stands in two links, and is tried under many sorts that differ only in other members' names."""

    def __init__(self, formula: Formula) -> None:
        self.formula, self.keys = formula, tuple(dict.fromkeys(map(key_of, names_in(formula))))
        self._sorts: dict[tuple[Sort | None, ...], Sort | None] = {}

    def own(self, sorts: Sorts) -> tuple[Sort | None, ...]:
        return tuple(map(sorts.get, self.keys))

    def sort(self, sorts: Sorts) -> Sort | None:
        """None if its shapes do not fit."""
        if (own := self.own(sorts)) not in self._sorts:
            try:
                self._sorts[own] = sort_of(self.formula, sorts)
            except Mismatch:
                self._sorts[own] = None
        return self._sorts[own]


def fits(sides: Sequence[Side], sorts: Sorts) -> bool:
    found = set()
    for side in sides:
        if (sort := side.sort(sorts)) is None:
            return False
        found.add(sort)
    is_written_sideways = found == _TURNED.keys() and any(isinstance(side.formula, Matrix | Tuple) for side in sides)
    return is_written_sideways or len(found - {"any"}) < 2


def is_supported(sides: Sequence[Side], sorts: Sorts) -> bool:
    try:
        fits(sides, sorts)
    except (Unsupported, KeyError):
        return False
    return True


def _changes(sides: Sequence[Side], sorts: Sorts, count: int) -> Iterator[dict[Key, Sort]]:
    """Of this many names, or families of names, a head first."""
    keys = list(dict.fromkeys(key for side in sides for key in side.keys if key[0] != "I"))
    families: dict[tuple[object, ...], list[Key]] = {key[:4]: [] for key in keys}
    for key in sorts:
        if key[4] < 2 and key[:4] in families:
            families[key[:4]].append(key)
    groups = [[key] for key in keys] + [family for family in families.values() if len(family) > 1]
    for chosen in combinations(groups, count) if len(keys) <= _MOST_NAMES or count == 1 else ():
        for new in product(*(_options(group[0], sorts[group[0]]) for group in chosen)):
            yield {key: sort for group, sort in zip(chosen, new, strict=True) for key in group}


def _fits_with(sides: Sequence[Side], sorts: dict[Key, Sort], changes: dict[Key, Sort]) -> bool:
    try:
        return fits(sides, {key: changes.get(key) or sorts[key] for side in sides for key in side.keys})
    except Unsupported:
        return False


def fitted(sides: Sequence[Side], sorts: dict[Key, Sort]) -> dict[Key, Sort] | None:
    """The fewest changes that give the sides one shape."""
    own = {key: sorts[key] for side in sides for key in side.keys if key in sorts}
    options = (changes for count in (1, 2) for changes in _changes(sides, own, count))
    return next((changes for changes in options if _fits_with(sides, sorts, changes)), None)


def _in_quadratic_forms(formula: Formula) -> Iterator[Key]:
    for node in walk(formula):
        match node:
            case Product((*_, Transpose(first), Name() as name, last)) if first == last and name.letter != "I":
                yield key_of(name)


def voted(links: Sequence[Sequence[Side]], habit: Sorts) -> dict[Key, Sort]:
    """Changes one habit at a time, for as long as that makes more of the part's links fit."""
    sorts, uses = dict(habit), defaultdict[Key, list[int]](list)
    if all(fitting := [fits(sides, sorts) for sides in links]):
        return sorts
    for number, sides in enumerate(links):
        for key in {key for side in sides for key in side.keys}:
            uses[key].append(number)
    every = Sum(tuple(side.formula for side in dict.fromkeys(side for sides in links for side in sides)))
    pinned = {key for key in _in_quadratic_forms(every) if habit[key] == "matrix"}
    pinned |= {key for end in _limits(every) for name in names_in(end) if habit[key := key_of(name)] == "number"}
    for number in [k for k, is_fit in enumerate(fitting) if not is_fit][:_MOST_VOTES]:
        best: tuple[int, dict[Key, Sort], dict[int, bool]] = 0, {}, {}
        for changes in () if fitting[number] else _changes(links[number], sorts, 1):
            if pinned.isdisjoint(changes) and _fits_with(links[number], sorts, changes):
                touched = sorted({k for key in changes for k in uses[key]}, key=lambda k: abs(k - number))[:_MOST_VOTES]
                if sum(not fitting[k] for k in touched) <= best[0]:
                    continue
                after = {k: _fits_with(links[k], sorts, changes) for k in touched}
                gain = sum(is_fit - fitting[k] for k, is_fit in after.items())
                best = max(best, (gain, changes, after), key=lambda each: each[0])
        sorts |= best[1]
        for k, is_fit in best[2].items():
            fitting[k] = is_fit
    return sorts
