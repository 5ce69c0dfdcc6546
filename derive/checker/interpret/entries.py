"""Finds the letters that stand for an eigenvector or its entries in an equation."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.identities import EQUALS, nodes_in
from derive.checker.interpret.progress import Here
from derive.checker.interpret.shapes import ANY, MISFIT, SCALAR, Shape, cells_of, is_matrix
from derive.checker.interpret.systems import SystemLine
from derive.checker.readings import Letters, Link
from derive.checker.resolve import habits
from derive.checker.resolve.scope import shift_of, unsigned
from derive.notation.build import NOUGHT, factors_of, terms_of
from derive.notation.tree import Apply, Formula, Name, Norm, Number, Product, Transpose, names_in

_ON_THE_WAY = ("", "polynomial", "eigenvalues", "eigenvectors", "normalising", "lagrangian", "covariance")


def _numbered(names: Sequence[Name], size: int) -> tuple[Name, ...] | None:
    """x₁, x₂, or v₂₁, v₂₂."""
    subs = [name.sub for name in names]
    if len({replace(name, sub="") for name in names}) > 1 or not all(
        sub.isdecimal() and len(sub) == len(subs[0]) < 3 for sub in subs
    ):
        return None
    is_first = len(subs[0]) == 2 and len({sub[0] for sub in subs}) > 1
    found = tuple(
        replace(names[0], sub=f"{k}{subs[0][1:]}" if is_first else f"{subs[0][:-1]}{k}") for k in range(1, size + 1)
    )
    return found if set(names) <= set(found) else None


def _entry_names(here: Here, free: Sequence[Name]) -> tuple[Name, ...] | None:
    """The entries of the eigenvector, if these are some of them and the rest are parameters."""
    progress = here.progress
    own = [name for name in free if name in progress.entries or name.letter not in habits.PARAMETERS]
    if own and set(own) <= set(progress.entries):
        return progress.entries
    if not own[1:] and set(own) <= progress.scales:
        return None
    # In v₁ = 2z, any other letter is the parameter.
    numbered = [name for name in own if name.sub] if len([name for name in own if not name.sub]) == 1 else []
    for names in filter(None, (free, own, numbered)):
        for size in progress.sizes:
            runs = (
                tuple(Name(letter, names[0].sub) for letter in run[:size])
                for run in habits.ENTRIES
                if len(run) >= size and "," not in names[0].sub
            )
            if found := _numbered(names, size) or next((run for run in runs if set(names) <= set(run)), None):
                return found
    return None


def _sought(here: Here, left: Formula, right: Formula) -> tuple[Name, int] | None:
    """The v of Av = 0, with its length."""
    for node in nodes_in(left, right):
        if not isinstance(node, Product) or not isinstance(last := node.factors[-1], Name):
            continue
        front = node.factors[:-1]
        shape = None if all(isinstance(each, Number) for each in front) else here.shape(Product(front))
        if shape and is_matrix(shape) and (last.letter == "x" or not here.is_unknown(last)):
            ends = {factors_of(unsigned(term))[-1] for side in (left, right) for term in terms_of(side)}
            if last not in here.progress.known or ends <= {last, NOUGHT}:
                return last, shape[1]
    return None


def _declared(here: Here, *sides: Formula) -> tuple[Name, ...]:
    """A column of bare letters that a matrix multiplies."""
    for node in (node for node in nodes_in(*sides) if isinstance(node, Product)):
        cells = cells_of(node.factors[-1])
        names = tuple(cell for cell in cells if isinstance(cell, Name))
        if len(set(names)) == len(cells) > 1 and is_matrix(here.shape(Product(node.factors[:-1]))):
            return names
    return ()


def _reused(here: Here, left: Formula, right: Formula) -> list[Name]:
    """The x and y of the data, or of the last eigenvector, that now name the entries of this one."""
    names = list(dict.fromkeys((*names_in(left), *names_in(right))))
    is_in_numbers = not (cells_of(left) or cells_of(right) or any(name.bold for name in names))
    is_in_numbers &= not any(is_matrix(here.progress.known.get(name)) for name in names)
    is_homogeneous = right == NOUGHT and all(here.shape(name) == SCALAR for name in names)
    is_due = here.progress.focus.firm or (bool(here.progress.roots) and is_homogeneous)
    if is_due and len(names) > 1 and is_in_numbers and _entry_names(here, names):
        return [name for name in names if name in here.progress.known]
    return []


def _unknown(here: Here, left: Formula, right: Formula, vector: Name | None) -> Name | None:
    """The letter for the eigenvalue. The x of det(A − xI) may by now name the vector or an entry."""
    unknown = here.letters(left, right).unknown
    if unknown is None or unknown == vector:
        return None
    if any(shift[1] == unknown for shift in map(shift_of, nodes_in(left, right)) if shift):
        return unknown
    is_entry = unknown.letter != "λ" and here.progress.in_direction and len(here.free(left, right)) > 1
    return None if is_entry else unknown


def _shown_entries(
    here: Here, free: Sequence[Name], declared: tuple[Name, ...], vector: Name | None, size: int
) -> tuple[Name, ...] | None:
    """Of an equation that shows its matrix."""
    entries = declared or _entry_names(here, free)
    if not entries and len(here.progress.entries) == size:
        entries = here.progress.entries
    if vector:
        entries = entries or tuple(Name(vector.letter, f"{vector.sub}{k}") for k in range(1, size + 1))
        if any(name not in entries and name.letter not in habits.PARAMETERS for name in free):
            return None
    return entries if entries and len(entries) == size else None


def _bare_entries(here: Here, free: Sequence[Name], shapes: Sequence[Shape | None]) -> tuple[Name, ...] | None:
    """Of an equation such as x = 2y, which only its place ties to an eigenvector."""
    if (
        not free
        or free[0].letter in ("σ", "λ")
        or is_matrix(shapes[0])
        or any(each.stage not in _ON_THE_WAY for each in cues.named(here.lead))
    ):
        return None
    entries = _entry_names(here, free)
    if not entries or here.progress.in_direction:
        return entries
    relates_entries = set(shapes) <= {SCALAR, ANY} and len(set(free) & set(entries)) > 1
    return entries if here.progress.roots and relates_entries else None


def entries_equation(here: Here, place: int, left: Formula, right: Formula) -> Link | None:
    """An equation in an eigenvector, or in its entries."""
    progress = here.progress
    if here.statement.operators[place - 1] not in EQUALS:
        return None
    if any(isinstance(side, Apply) and side.operator == "det" for side in (left, right)):
        return None
    if left == NOUGHT or set(cells_of(left)) == {NOUGHT}:
        left, right = right, left
    declared = _declared(here, left, right)
    vector, length = _sought(here, left, right) or (None, 0)
    size = len(declared) or length
    reused = [] if size else _reused(here, left, right)
    extra: dict[Formula, Shape] = dict.fromkeys((*declared, *reused), SCALAR)
    if vector:
        extra[vector] = size, 1
    shapes = [here.shape(side, extra) for side in (left, right)]
    # vᵀAv and ‖Av‖ say something of a vector, but are no system for it.
    measured = (node.body for node in nodes_in(left, right) if isinstance(node, Transpose | Norm))
    if None in shapes or MISFIT in shapes or any(vector in factors_of(each) for each in measured):
        return None
    unknown = _unknown(here, left, right, vector)
    taken = {unknown, *extra, *progress.letters.difference(progress.entries)}
    free = [name for name in here.free(left, right) if name not in taken] + reused
    entries = _shown_entries(here, free, declared, vector, size) if size else _bare_entries(here, free, shapes)
    if not entries:
        return None
    return SystemLine(here, place, left, right, Letters(unknown, entries, vector), is_shown=bool(size)).link()
