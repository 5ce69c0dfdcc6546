"""Compares a written value with a quantity: with all of it, one line of it, or one entry."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import Any

from derive.checker.decide import roots
from derive.checker.decide.state import State
from derive.checker.readings import Gives, Within
from derive.notation.tree import Percent
from derive.proof import values
from derive.proof.comparisons import Equal
from derive.proof.context import Value
from derive.proof.rough import Agrees, Differs, Rough, worked
from derive.proof.verdict import Holds, Undecidable, Verdict
from derive.quantities.diagonalisation import DIAGONAL
from derive.quantities.problem import CLASSES, SAMPLES
from derive.quantities.quantity import Quantity, Same
from derive.quantities.shifted import SHIFTED
from solver.algebraic import signs
from solver.algebraic.linear import Rows, dot, scaled, transposed
from solver.algebraic.scalar import Scalar

Place = tuple[int, ...]


def _entries(rows: Rows, index: Place, within: Within | None = None) -> list[tuple[Value, Place]]:
    """The entry that the index names, or else all of them."""
    places = [(i + 1, j + 1) for i, row in enumerate(rows) for j in range(len(row))]
    places = [(i, j) for i, j in places if within and (i == within.row or j == within.column)] or places
    is_complete = len(index) == (2 if len(rows[0]) > 1 else 1)
    wanted = [each for each in places if is_complete and each[: len(index)] == index]
    return [(rows[i - 1][j - 1], (i, j)) for i, j in wanted or places]


def _lines(rows: Rows, count: int, claim: Gives) -> list[Rows]:
    """The columns and rows of that length. Where components are ranked, the last may be left out."""
    quantity, within = claim.quantity, claim.within
    lines = [*transposed(rows), *(rows if len(rows[0]) > 1 else ())]
    if within and within.row and within.row <= len(rows):
        lines = [*(line for k, line in enumerate(transposed(rows), 1) if k == within.column), rows[within.row - 1]]
    is_ranked = quantity.index == "component" or quantity.same is Same.UP_TO_SIGN
    ranked = (rows if len(rows[0]) > 1 else lines) if is_ranked else ()
    found = [line[:count] for line in lines if len(line) == count or (len(line) > count and line in ranked)]
    return [transposed([line]) for line in found or lines[:1]]


def _blocks(rows: Rows, shape: tuple[values.Size, values.Size], quantity: Quantity) -> list[Rows]:
    """The matrix or its transpose, with as many components as the student kept."""
    upright = turned = rows
    if quantity.same is Same.UP_TO_SIGN:
        height, width = shape
        if not isinstance(height, int) or not isinstance(width, int):
            raise Undecidable("shapes-unknown")
        upright, turned = (tuple(row[:kept] for row in rows) for kept in (width, height))
    # Samples may stand in rows or in columns, and what is given may be copied either way.
    may_turn = (
        quantity.same is not Same.EQUAL or not quantity.route or not {SAMPLES, CLASSES}.isdisjoint(quantity.all_needs)
    )
    return [each for each in (upright, transposed(turned))[: 1 + may_turn] if values.shape(each) == shape] or [rows]


def _parts(true: Value, claim: Gives, own: Value) -> list[tuple[Value, Place]]:
    """What of the quantity a value of this shape may be, and which entry that is."""
    rows, shape = values.as_rows(true), values.shape(own)
    if not rows:
        return []
    if shape == (1, 1):
        return _entries(rows, claim.index, claim.within)
    if 1 in shape:
        return [(each, ()) for each in _lines(rows, len(values.entries(own)), claim)]
    return [(each, ()) for each in _blocks(rows, shape, claim.quantity)]


def _rising_parts(true: Value, claim: Gives, own: Value) -> list[tuple[Value, Place]]:
    """The same for a list that starts at the smallest component."""
    rows, count = values.as_rows(true), len(values.entries(own))
    if count > 1:
        return [(rows[::-1], ())] if count == len(rows) else []
    return _entries(rows, (len(rows) + 1 - claim.index[0],)) if claim.index and claim.index[0] <= len(rows) else []


def _are_opposed(a: Sequence[Scalar], b: Sequence[Scalar]) -> bool:
    """A product that is complex, or has letters, has no sign."""
    return len(a) == len(b) and signs.is_number(found := dot(a, b)) and signs.is_real(found) and signs.sign(found) < 0


def _with_signs_of(own: Value, true: Value, by_rows: bool) -> Value:
    """Each column, or each row, turned to the side that the student's is on."""
    if values.shape(own) != values.shape(true) and 1 not in values.shape(own):
        return true
    grids = [values.as_rows(each) for each in (own, true)]
    is_vector = 1 in values.shape(own)
    lines = [[tuple(values.entries(each))] if is_vector else each if by_rows else transposed(each) for each in grids]
    turned = [scaled(b, Scalar(-1)) if _are_opposed(a, b) else b for a, b in zip(*lines, strict=True)]
    return tuple(turned) if by_rows and not is_vector else transposed(turned)


def _diagonal(value: Value) -> Value:
    rows = values.as_rows(value)
    return value if 1 in values.shape(rows) else tuple((rows[k][k],) for k in range(min(len(rows), len(rows[0]))))


def _in_any_order(true: Value, own: Rough, state: State) -> Verdict:
    """Compares two diagonals, and notes the student's order."""
    cells = [(i, j, x) for i, row in enumerate(values.as_rows(own.value)) for j, x in enumerate(row)]
    strays = [k for k, (i, j, x) in enumerate(cells) if x and i != j and 1 not in values.shape(own.value)]
    if strays[1:]:
        raise Undecidable("no-problem")
    if strays:
        return Differs(
            "not-equal", left=values.scale(own.value, Scalar(0)), right=own.value, entry=strays[0], close=True
        )
    column, written = values.entries(_diagonal(true)), roots.each_entry(worked(_diagonal, own))
    found, is_rounded, is_close = roots.matched(written, column, state)
    entry = next((k for k, each in enumerate(found) if each is None), None)
    if entry is None:
        state.orders["own"] = [each for each in found if each is not None]
        return Agrees() if is_rounded else Holds()
    rest = [each for each in column if each not in found] or column
    due, missed = [rest[0] if x is None else x for x in found], tuple(k for k, x in enumerate(found) if x is None)
    shown = transposed([values.entries(_diagonal(own.value))])
    return Differs("not-equal", left=transposed([due]), right=shown, entry=entry, close=is_close, missed=missed)


def _spellings(part: Value, claim: Gives, own: Value) -> list[Value]:
    """The same value with other signs, or as a percentage without its sign."""
    quantity = claim.quantity
    options = [part, values.negate(part)] if quantity is SHIFTED else [part]
    if quantity.same is Same.UP_TO_SIGN:
        options = [_with_signs_of(own, part, by_rows) for by_rows in (False, True)]
    if quantity.stage == "ratio" and not isinstance(claim.value, Percent) and quantity.index:
        options.append(values.scale(part, Scalar(100)))
    return options


def verdicts(true: Any, claim: Gives, own: Rough, state: State) -> Iterator[tuple[Verdict, Place]]:
    """One for each way in which the written value may be the true one."""
    quantity = claim.quantity
    for form in true if quantity.has_forms else [true]:
        if quantity is DIAGONAL or (quantity.index == "component" and 1 not in values.shape(own.value)):
            yield _in_any_order(form, own, state), ()
            continue
        taken = state.numbered.get(quantity, {}) if claim.number else {}
        started_low = taken.get(1, ())[:1] > (1,)
        may_rise = started_low or state.lists_rising or (state.lists_rising is None and claim.index <= (1,))
        rising = _rising_parts(form, claim, own.value) if claim.is_listed and may_rise else []
        parts = rising if started_low and rising else [*_parts(form, claim, own.value), *rising]
        for part, place in [each for each in parts if each[1] not in taken.values()] or parts:
            yield from ((state.judge(Equal(Rough(each), own)), place) for each in _spellings(part, claim, own.value))
