"""Reads a link as true as it stands, with the other things that its notation may mean."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.progress import Here
from derive.checker.interpret.shapes import MISFIT, SCALAR, Shape, cells_of, is_matrix, is_vector, is_written_out
from derive.checker.interpret.syntax import has_cells, has_node, inside, is_capital
from derive.checker.readings import Letters, Reading, Same
from derive.checker.resolve.scope import diagonal_letter
from derive.notation.build import NOUGHT, factors_of, number, subtract, terms_of, unsigned
from derive.notation.tree import (
    Apply,
    Bars,
    Formula,
    Fraction,
    Matrix,
    Number,
    Percent,
    Power,
    Product,
    Root,
    Signed,
    Sum,
    Tuple,
    children,
    map_children,
    names_in,
    walk,
)

EQUALS = ("=", "≈")
ORDERS = ("<", ">", "≤", "≥", "≠")


def nodes_in(*sides: Formula) -> Iterator[Formula]:
    return (node for side in sides for node in walk(side))


def _squared(node: Formula) -> Formula:
    match node:
        case Signed("-", Power(Number(), Number("2")) as power):
            return power
        case Sum((first, *rest)) if names_in(first):
            # After a term in letters, the minus is a subtraction.
            return replace(node, terms=(_squared(first), *(map_children(each, _squared) for each in rest)))
    return map_children(node, _squared)


def _divided(node: Formula) -> Formula:
    match node:
        case Sum((Fraction(top, bottom), Signed("-", Number("1")) as one)):
            return Fraction(top, Sum((bottom, one)))
        case Product((Fraction(top, bottom), last)) if not cells_of(last):
            return Fraction(top, Product((bottom, last)))
    return map_children(node, _divided)


def _sloppy(formula: Formula) -> Iterator[Formula]:
    """What is often meant: (−3)² by −3², a/(n − 1) by a/n − 1, and 1/(2√5) by 1/2√5."""
    nodes = tuple(walk(formula))
    if any(type(node) is Signed and type(node.body) is Power for node in nodes):
        yield from {_squared(formula)} - {formula}
    if any(type(node) in (Sum, Product) and type(children(node)[0]) is Fraction for node in nodes):
        yield from {_divided(formula)} - {formula}


def _as_determinants(formula: Formula) -> Formula:
    if isinstance(formula, Matrix):
        return Bars(formula, span=formula.span)
    return formula if isinstance(formula, Bars | Apply) else map_children(formula, _as_determinants)


def as_number(side: Formula, shape: Shape | None) -> Formula:
    """Where a number is due, a matrix in brackets means its determinant."""
    return _as_determinants(side) if shape == MISFIT or is_matrix(shape) else side


def _crossed(here: Here, side: Formula) -> Formula:
    """Where a vector is due, the × between two vectors of three entries is their cross product."""
    shapes = [here.shape(each) for each in factors_of(side)]
    if len(shapes) != 2 or not all(each and is_vector(each) and max(each) == 3 for each in shapes):
        return side
    axes = [Tuple(tuple(number(int(i == k)) for i in range(3))) for k in range(3)]
    u, v = ([Product((axis, each), frozenset({1})) for axis in axes] for each in factors_of(side))
    return Tuple(tuple(subtract(Product((u[k - 2], v[k - 1])), Product((u[k - 1], v[k - 2]))) for k in range(3)))


def _is_number(side: Formula, shape: Shape | None) -> bool:
    """A sum whose shapes do not fit is one of minors. A product of capitals is no number, whatever they once were."""
    if shape == MISFIT:
        return isinstance(side, Sum)
    return shape == SCALAR and not (isinstance(side, Product) and any(map(is_capital, side.factors)))


def _running_totals(left: Formula, right: Formula) -> list[Formula]:
    """The 5 of 2 + 3 = 5 × 2 = 10."""
    if not isinstance(left, Sum | Product) or names_in(left) or names_in(right):
        return []
    firsts = [right.top] if isinstance(right, Fraction) else [terms_of(right)[0], factors_of(right)[0]]
    return [first for first in firsts if isinstance(first, Number) and first != right]


def excuses(claim: Same) -> Iterator[Same]:
    yield from (replace(claim, left=other) for other in _sloppy(claim.left))
    yield from (replace(claim, right=other) for other in _sloppy(claim.right))
    yield from (replace(claim, right=total) for total in _running_totals(claim.left, claim.right))


def _is_absurd(left: Formula, right: Formula) -> bool:
    """In a sentence, 0 = 15/2 ends a proof by contradiction, and det A = 0 says when A is singular."""
    sides = [unsigned(side) for side in (left, right)]
    is_bare = all(isinstance(x.top if isinstance(x, Fraction) else x, Number) for x in sides)
    is_singular = any(isinstance(x, Apply | Bars) and all(map(is_capital, factors_of(inside(x)))) for x in sides)
    return sides.count(NOUGHT) == 1 and (is_bare or is_singular)


def _is_firm(here: Here, place: int, left: Formula, right: Formula, letters: Letters) -> bool:
    known = {name for side in (left, right) for name in names_in(side) if name in here.progress.known}
    free, unknown = here.free(left, right), letters.unknown
    # The letters of the problem's matrix may stand behind any of its names.
    hidden = (
        here.progress.letters if known or any(name.letter == "λ" and name.sub for name in names_in(left)) else set()
    )
    # A solution that is put back into its system must fit at every scale.
    if len(here.progress.scales) == 1 and isinstance(left, Product) and has_cells(left.factors[0]):
        cells = cells_of(left.factors[-1])
        hidden = hidden | here.progress.scales if all(names_in(x) or x == NOUGHT for x in cells) else hidden
    free_left, free_right = (set(here.free(side)) - {unknown} - hidden for side in (left, right))
    if not (here.is_meant if free else here.is_asserted) or (free_left != free_right and not letters.entries):
        return False
    if here.statement.operators[place - 1] in ORDERS and (known or free_left or free_right):
        return False
    arrays = [sum(bool(cells_of(each)) for each in factors_of(side)) for side in (left, right)]
    is_unworked = arrays[0] == arrays[1] > 0
    if is_unworked and len(free_left) > 1 and len(here.members) == 2:
        # XM = MX, written out or multiplied out, asks for the entries of X.
        return False
    if known and here.is_assumed and place == 1 and not has_cells(right):
        return False
    if not here.statement.alone and place == 1 and _is_absurd(left, right):
        return False
    inverses = sum(isinstance(node, Power) and node.exponent == number(-1) for node in nodes_in(left, right))
    # The 1 of P⁻¹ is notation.
    has_figures = sum(bool(cells_of(node)) or isinstance(node, Number) for node in nodes_in(left, right)) > inverses
    is_in_lambda = unknown is not None and free == [unknown] and unknown.letter == "λ"
    relates_values = len(known) > 1 and not free and not here.progress.stale & known
    return has_figures or is_in_lambda or relates_values


def _variants(here: Here, claim: Same, letters: Letters, shapes: Sequence[Shape | None]) -> Iterator[Same]:
    """Without a factor of a polynomial, with a per cent sign on one side only, or as one direction."""
    left, right, role = claim.left, claim.right, here.progress.role
    if letters.unknown and NOUGHT in here.members and NOUGHT not in (left, right) and SCALAR in shapes:
        yield replace(claim, scaled=True)
    if isinstance(right, Percent) and not isinstance(left, Percent | Fraction):
        yield replace(claim, right=right.body)
    elif cues.starts_with(here.after, "percent"):
        yield replace(claim, right=Percent(right))
    elif isinstance(left, Percent) and not isinstance(right, Percent):
        yield replace(claim, left=Product((left, number(100))))
    are_vectors = all(map(is_vector, shapes)) and is_written_out(left) and is_written_out(right)
    are_scaled = all(has_node(side, Root) for side in (left, right))
    if are_vectors and not are_scaled and role and role[0][0].id == "eigenvector":
        yield replace(claim, operator="∝")


def identity_readings(here: Here, place: int, left: Formula, right: Formula, letters: Letters) -> list[Reading]:
    """The first is the link as it stands."""
    operator, unknown = str(here.statement.operators[place - 1]), letters.unknown
    if operator == "=" and cues.ends_with(here.near, "about"):
        operator = "≈"
    vector: dict[Formula, Shape] = {letters.vector: (len(letters.entries), 1)} if letters.vector else {}
    shapes = [here.shape(side, vector) for side in (left, right)]
    if shapes[0] == SCALAR and is_vector(shapes[1]):
        left = _crossed(here, left)
    is_shifted = unknown is not None and any(map(diagonal_letter, (left, right)))
    is_number = any(map(_is_number, (left, right), shapes))
    if is_number or (is_shifted and shapes[0] != shapes[1]):
        left, right = as_number(left, shapes[0]), as_number(right, shapes[1])
    claim = Same(left, operator, right)
    claims = [claim]
    if unknown and not all(unknown in names_in(side) for side in (left, right)):
        claims.insert(0, replace(claim, at_root=here.progress.focus))
    claims.extend(_variants(here, claims[0], letters, shapes))
    if not _is_firm(here, place, left, right, letters) or (MISFIT in shapes and not is_number):
        return [Reading(each, "hinted", letters) for each in claims]
    sloppy = [Reading(each, "hinted", letters, excuse=True) for each in excuses(claims[0])]
    return [*(Reading(each, "formal", letters) for each in claims), *sloppy]
