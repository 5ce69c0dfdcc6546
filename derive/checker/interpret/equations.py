"""Reads a link whose two sides can both be worked out: as a row step, an equation in λ, or an identity."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.identities import EQUALS, ORDERS, as_number, identity_readings, nodes_in
from derive.checker.interpret.polynomials import in_unknown
from derive.checker.interpret.progress import Here
from derive.checker.interpret.shapes import (
    MISFIT,
    SCALAR,
    Shape,
    cells_of,
    degree,
    is_matrix,
    is_vector,
    is_written_out,
)
from derive.checker.readings import Link, Pairing, Reading, Reason, RowStep, TakeUp
from derive.checker.resolve.scope import shift_of
from derive.notation.tree import Arrow, Bars, Formula, Name, Product, Sum, Tuple, names_in, substituted, walk


def _is_reducible(before: Shape | None, after: Shape | None) -> bool:
    """Two matrices of one size, but for a column that augments one of them."""
    if not (before and after and is_matrix(before) and is_matrix(after)):
        return False
    return before[0] == after[0] and abs(before[1] - after[1]) < 2


def row_step(here: Here, place: int, left: Formula, right: Formula, is_reduced: bool = False) -> Link | None:
    progress, operator = here.progress, here.statement.operators[place - 1]
    if not _is_reducible(here.shape(left), here.shape(right)):
        return None
    label, letters = operator if isinstance(operator, Arrow) else None, here.letters(left, right)
    is_marked = is_reduced or label is not None or operator == "∼" or cues.says(here.lead, "reducing")
    is_expected = progress.in_direction or shift_of(here.members[0]) is not None
    # A labelled arrow says what it claims, whatever words stand near it.
    is_meant = label is not None or here.is_meant
    is_firm = (is_marked or is_expected) and is_meant and letters.unknown not in names_in(right)
    # A bare arrow may lead from the matrix itself to its system.
    may_shift = progress.in_direction and place == 1 and operator == "→" and is_written_out(right)
    claims = (RowStep(start, right, label, progress.focus) for start in (left, None)[: 1 + may_shift])
    readings = tuple(Reading(each, "formal" if is_firm else "hinted", letters) for each in claims)
    stage = "eigenvectors" if progress.in_direction else ""
    return Link(here.statement, place, readings, None if is_firm else "mention", stage=stage)


def _is_polynomial_in(here: Here, name: Name, left: Formula, has_arrays: bool) -> bool:
    progress = here.progress
    if name.sub or Bars(name) in walk(left):
        return False
    if here.is_unknown(name):
        return True
    if has_arrays or progress.sizes:
        return False
    return name in progress.letters or (degree(left, name) > 1 and (not progress.is_posed or progress.has_moved_on))


def _may_be_reduced(here: Here, left: Formula) -> bool:
    """Whether an = after it may stand for a row step."""
    progress, shift = here.progress, shift_of(left)
    is_again = progress.in_direction and progress.last_matrix is not None
    if shift and not here.free(shift[1]):
        return is_again or cues.says(here.lead, "reducing")
    is_worked_out = is_written_out(left) and not any(isinstance(cell, Sum) for cell in cells_of(left))
    return (is_again and shift is not None) or (progress.in_direction and progress.focus.firm and is_worked_out)


def _identity(here: Here, place: int, left: Formula, right: Formula, changes_shape: bool) -> Link:
    """Between two matrices it may also be a row step, and can only be one if it `changes_shape`."""
    progress, letters, shift = here.progress, here.letters(left, right), shift_of(left)
    readings, is_reduced = identity_readings(here, place, left, right, letters), _may_be_reduced(here, left)
    strength = readings[0].strength
    before: tuple[TakeUp, ...] = ()
    is_shown = not shift or shift[1] == progress.focus.value or cues.says(here.lead, "reducing") or changes_shape
    if shift and not here.free(shift[1]):
        progress.take_up(Pairing(shift[1], firm=True))
        before = (TakeUp(),)
    is_augmented = changes_shape and progress.in_direction
    may_be_step = (is_reduced or is_augmented) and here.statement.operators[place - 1] == "="
    if may_be_step and _is_reducible(here.shape(left), here.shape(right)):
        steps = [Reading(RowStep(left, right, pairing=progress.focus, is_shown=is_shown), strength, letters)]
        readings = steps if is_augmented else readings + steps
    stage = "polynomial" if letters.unknown else ""
    if progress.in_direction:
        stage = "eigenvectors" if shift else ""
    # Nobody assumes a product of figures whose shapes do not fit.
    is_misfit = MISFIT in (here.shape(left), here.shape(right)) and not names_in(left) + names_in(right)
    given: Reason | None = "hypothesis" if strength == "hinted" and not (is_misfit and here.is_meant) else None
    return Link(here.statement, place, tuple(readings), given, before=before, stage=stage)


def _in_entries(here: Here, left: Formula, right: Formula) -> Formula:
    """In vᵀx = 2x₁ + x₂, the x is the column of those entries."""
    numbers = {name for name in names_in(right) if here.progress.known.get(name, SCALAR) == SCALAR}
    bare = [
        name for name in here.free(left) if not name.sub and name not in names_in(right) and not here.is_unknown(name)
    ]
    for size in sorted(here.progress.sizes) if isinstance(left, Product) else ():
        entries = {name: [replace(name, sub=str(k), bold=False) for k in range(1, size + 1)] for name in bare}
        columns: dict[Formula, Formula] = {
            name: Tuple(tuple(own)) for name, own in entries.items() if len(numbers.intersection(own)) > 1
        }
        if columns and here.shape(filled := substituted(left, columns)) != MISFIT:
            return filled
    return left


def equation(here: Here, place: int, left: Formula, right: Formula) -> Link | None:
    """None if it is no claim about known values."""
    progress, operator = here.progress, here.statement.operators[place - 1]
    left = _in_entries(here, left, right)
    shapes, free = (here.shape(left), here.shape(right)), here.free(left, right)
    if None in shapes:
        return None
    if operator in ("→", "∼") or isinstance(operator, Arrow):
        return row_step(here, place, left, right)
    if operator not in (*EQUALS, *ORDERS, "∝", "⊥"):
        return None
    has_arrays = any(cells_of(node) or node in progress.known for node in nodes_in(left, right))
    if any(map(here.is_unknown, free)) and not has_arrays:
        free = [name for name in free if here.is_unknown(name) or name not in progress.letters]
    are_matrices = all(map(is_matrix, shapes))
    equates_numbers = operator in EQUALS and not are_matrices and not is_vector(shapes[0])
    if equates_numbers and len(free) == 1 and _is_polynomial_in(here, free[0], left, has_arrays):
        return in_unknown(here, place, as_number(left, shapes[0]), right, free[0])
    if set(free) <= progress.letters - {Name("λ")} or (has_arrays and operator in EQUALS):
        return _identity(here, place, left, right, changes_shape=are_matrices and shapes[0] != shapes[1])
    return None
