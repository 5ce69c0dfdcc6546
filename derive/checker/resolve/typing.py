"""Rewrites the sides of each link with names whose sorts are known, for claims in any dimension."""

from __future__ import annotations

from collections import ChainMap, Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from derive.checker.resolve import habits, sorts
from derive.checker.resolve.indices import Unsupported, letters_in, parted
from derive.checker.resolve.sorts import Key, Sort, Sorts, key_of
from derive.checker.resolve.sums import bound
from derive.checker.statements import Unread
from derive.notation.build import NOUGHT, items_of, power, times
from derive.notation.indexed import Applied, Family, Indexed, Kind, Over, Picked
from derive.notation.text import plain
from derive.notation.tree import (
    Apply,
    Big,
    Call,
    Derivative,
    Entry,
    Formula,
    Fraction,
    Name,
    Power,
    Product,
    Relation,
    Sum,
    Transpose,
    children,
    map_children,
    names_in,
    substituted,
    walk,
)
from derive.records import record

_KINDS: dict[Sort, Kind] = {"column": "vector", "row": "vector", "matrix": "matrix"}
OPAQUE = "⟨⟩"
"""The accent of a name that stands for something we cannot work out, such as Var(y) or an unknown f(x)."""


@record
class Typed:
    """The sides of one link. They are `misshapen` if no sorts fit, and `reshaped` if only others than the part's do.

    `unfitted` are the same sides with the part's sorts.
    """

    sides: tuple[Formula, ...]
    misshapen: bool = False
    reshaped: bool = False
    unfitted: tuple[Formula, ...] = ()


def _opaque(formula: Formula, letter: str) -> Name:
    return Name(letter, plain(formula).replace(" ", "") + ".", OPAQUE)


def _functions(members: Sequence[tuple[Formula, ...]]) -> set[Name]:
    """Those that are defined with an argument, or have a function's letter and never stand as a factor."""
    nodes = [node for each in members for member in each for node in walk(member)]
    pairs = [pair for node in nodes if isinstance(node, Product) for pair in pairwise((*node.factors, None))]
    # φ(x)ᵀ is read as the product φxᵀ.
    factors = {factor for factor, following in pairs if not isinstance(following, Transpose)}
    unbracketed = {factor for factor, following in pairs if not isinstance(following, Sum | Product)}
    called = {node.function for node in nodes if isinstance(node, Call)}
    defined = {each[0].function for each in members if each[1:] and isinstance(each[0], Call)}
    usual = {name for name in called if name.letter in habits.FUNCTIONS or len(name.letter) > 1}
    return {name for name in usual if name not in factors or name in defined} | (
        defined - unbracketed - {Name("λ"), Name("I")}
    )


def _hides_index(over: Over) -> bool:
    """A sum whose terms do not show its index leaves out what we would need."""
    nodes = list(walk(over.body))
    is_shown = any(isinstance(n, Name) and (over.index in n.sub or n.letter == over.index) for n in nodes)
    is_constant = not names_in(over.body) or (over.last and set(letters_in(over.body)) & set(letters_in(over.last)))
    return not (is_shown or is_constant or any(isinstance(node, Entry) for node in nodes))


def _squares(members: Sequence[tuple[Formula, ...]]) -> dict[Formula, Formula]:
    """s² is a name of its own where it is given a value, and s never stands without its square."""
    nodes = Counter[Formula](
        node for each in members for member in each for node in walk(member) if isinstance(node, Name | Power)
    )
    heads = (
        each[0] for each in members if each[1:] and isinstance(each[0], Power) and each[0] == power(each[0].base, 2)
    )
    letters = {head.base.letter for head in heads if isinstance(head.base, Name)} - {"λ"}
    names = [each for each in nodes if isinstance(each, Name) and each.letter in letters]
    bare = {(each.letter, parted(each.sub)[0]) for each in names if nodes[each] != nodes[power(each, 2)]}
    own = (
        each
        for each in names
        if (each.letter, label := parted(each.sub)[0]) not in bare and (label or each.letter != "σ")
    )
    return {power(each, 2): replace(each, letter=each.letter + "²") for each in own}


class _Typer:
    def __init__(self, members: Sequence[tuple[Formula, ...]]) -> None:
        self.functions = _functions(members)
        self.squares = _squares(members)
        self.defined: set[Name] = set()

    def prepared(self, member: Formula, is_alone: bool) -> Formula | None:
        """A variance that stands alone is a name, since its divisor is not known."""
        if any(isinstance(node, Unread) for node in walk(member)):
            return None
        if isinstance(member, Apply) and member.operator in ("Var", "Cov") and is_alone:
            return _opaque(member, member.operator)
        try:
            found = bound(self._called(substituted(member, self.squares) if self.squares else member))
        except Unsupported:
            return None
        return None if any(isinstance(node, Over) and _hides_index(node) for node in walk(found)) else found

    def _called(self, formula: Formula) -> Formula:
        if not children(formula):
            return formula
        match formula:
            case Product((*_, Transpose(primed=False) | Power(), last)) if last == NOUGHT:
                # The 0 of vᵀ0 may have any shape, and so may the product. That of x′(0) or P0 may be an argument.
                return NOUGHT
            case Call(function, arguments) if function not in self.functions:
                if len(arguments) > 1:
                    raise Unsupported
                return times(function, arguments[0])
            case Call(function, _):
                return formula if function in self.defined else _opaque(formula, function.letter + "(")
            case Product(factors) if any(
                f in self.functions and (f not in self.defined or isinstance(after, Sum | Product))
                for f, after in pairwise(factors)
            ):
                raise Unsupported
            case Transpose(Name(letter, sub) as name) if habits.is_capital(letter) and len(parted(sub)[1]) == 2:
                return Entry(Transpose(replace(name, sub="")), sub)
            case Big(operator, body, under) if operator not in "∑∏":
                return Big(operator, self._called(body), under and _sought(under))
        return (
            map_children(formula, self._called)
            if any(isinstance(n, Call | Big | Transpose) for n in walk(formula))
            else formula
        )


def _sought(under: Formula) -> Formula | None:
    """The variable, or the constraint that names it."""
    constraint = next(
        (each for each in items_of(under) if isinstance(each, Relation) and each.operators == ("=",)), None
    )
    return constraint or next(iter(names_in(under)), None)


def _indexed(formula: Formula, known: Sorts) -> Formula:
    match formula:
        case Name("I"):
            return formula
        case Name(letter, sub, accent):
            sort, (label, indices) = known[key_of(formula)], parted(sub)
            if sort == "matrix" and len(indices) == 1 and indices[0].letter in habits.KEPT_SIZES | habits.SIZES:
                label, indices = sub, ()
            symbol = Indexed(Family(letter, accent, label, _KINDS.get(sort, "scalar")), indices)
            return Transpose(symbol) if sort == "row" else symbol
        case Transpose(Name() as name) if known.get(key_of(name)) == "row":
            return _indexed(name, {**known, key_of(name): "column"})
        case Call(function, arguments):
            key = key_of(function)
            head = _indexed(function, {**known, key: "column"} if known[key] == "row" else known)
            assert isinstance(head, Indexed)
            return Applied(head, tuple(_indexed(each, known) for each in arguments))
        case Derivative(body, Name() as variable) if variable not in names_in(body):
            # ∇ᵥ may keep neither the font nor the case of its v.
            twins = (replace(variable, letter=each, bold=False) for each in (variable.letter, variable.letter.upper()))
            twin = next((n for each in twins for n in names_in(body) if replace(n, bold=False) == each), variable)
            bold = replace(variable, bold=True)
            if twin == variable and key_of(bold) in known and known[key_of(variable)] == "number":
                twin = bold
            return Derivative(_indexed(body, known), _indexed(twin, known))
        case Over(_, _, first, last, body):
            sizes: Sorts = defaultdict(lambda: "number")
            return replace(
                formula, first=_indexed(first, sizes), last=last and _indexed(last, sizes), body=_indexed(body, known)
            )
        case Entry(base, sub):
            if not parted(sub)[1]:
                raise Unsupported
            return Picked(_indexed(base, known), parted(sub)[1])
    return map_children(formula, lambda child: _indexed(child, known))


class _Side(sorts.Side):
    def __init__(self, formula: Formula) -> None:
        super().__init__(formula)
        self._made: dict[tuple[Sort | None, ...], Formula] = {}

    def indexed(self, known: Sorts) -> Formula:
        if (own := self.own(known)) not in self._made:
            self._made[own] = _indexed(self.formula, known)
        return self._made[own]


def typed(members: Sequence[tuple[Formula, ...]]) -> dict[tuple[int, int], Typed]:
    """By statement and by the place of the new member. A statement's first member also stands by itself, at 0."""
    typer, prepared = _Typer(members), []
    for each in members:
        if each[1:] and isinstance(each[0], Call) and each[0].function in typer.functions:
            typer.defined.add(each[0].function)
        has_moments = [any(isinstance(n, Apply) and n.operator in ("E", "Var", "Cov") for n in walk(m)) for m in each]
        prepared.append([typer.prepared(m, not (k and has_moments[k - 1] and k > 1)) for k, m in enumerate(each)])
    habit = sorts.habitual([member for each in prepared for member in each if member is not None])
    links: dict[tuple[int, int], list[_Side]] = {}
    for number, row in enumerate([_Side(member) if member else None for member in each] for each in prepared):
        for place in range(len(row)):
            sides = [side for side in row[max(place - 1, 0) : place + 1] if side is not None]
            if len(sides) == (2 if place else 1) and sorts.is_supported(sides, habit):
                links[number, place] = sides
    known = sorts.voted([sides for (number, place), sides in links.items() if place or not members[number][1:]], habit)
    return {place: made for place, sides in links.items() if (made := _fitted(sides, known, habit))}


def _is_matrix_again(sides: Sequence[_Side], known: Sorts, habit: Sorts) -> bool:
    """A capital that acts on a vector is a matrix again, though it has been a number."""
    keys = [key for side in sides for key in side.keys if key[0] != "I"]
    was_matrix = any((habit[key], known[key]) == ("matrix", "number") for key in keys)
    if not was_matrix or all(known[key] != "column" for key in keys):
        return False
    return not any(isinstance(node, Derivative | Over | Fraction) for side in sides for node in walk(side.formula))


def _fitted(sides: list[_Side], known: dict[Key, Sort], habit: Sorts) -> Typed | None:
    """A name that is defined again takes the sort of its new value, from there on."""
    try:
        fits = sorts.fits(sides, known)
        if (not fits or _is_matrix_again(sides, known, habit)) and sorts.fits(sides, habit):
            return Typed(tuple(side.indexed(habit) for side in sides))
        changes, head = {} if fits else sorts.fitted(sides, known), sides[0]
        is_head = len(sides) == 2 and isinstance(head.formula, Name | Call) and len(names_in(sides[1].formula)) > 1
        is_defined = changes is not None and is_head and changes.keys() == {head.keys[0]}
        if changes and is_defined:
            known.update(changes)
        own = tuple(side.indexed(ChainMap(changes, known) if changes else known) for side in sides)
        unfitted = tuple(side.indexed(known) for side in sides) if changes else own
        return Typed(own, changes is None, bool(changes) and not is_defined, unfitted)
    except (Unsupported, KeyError):
        return None


def is_opaque(formula: Formula) -> bool:
    return any(isinstance(node, Indexed) and node.family.accent == OPAQUE for node in walk(formula))
