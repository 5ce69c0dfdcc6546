"""Reads points in a list, or lists that each have a variable's name, as a table of data."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret import naming, problems
from derive.checker.interpret.problems import Written
from derive.checker.interpret.progress import Here
from derive.checker.interpret.roles import Role
from derive.checker.interpret.shapes import cells_of, is_vector, is_written_out
from derive.checker.interpret.syntax import letter_of, sub_of
from derive.checker.readings import Bind, Link
from derive.checker.resolve.scope import Members
from derive.notation.tree import Formula, Matrix, Name
from derive.quantities.catalogue import quantities

_MOST_ROWS = 2000
Rows = list[tuple[Formula, ...]]


def _has_usual_name(members: Members) -> bool:
    return not members[1:] or letter_of(members[0]).lower() in ("x", "y", "z", "p")


def _is_row(here: Here, members: Members, is_named: bool) -> bool:
    if len(members) != (2 if is_named else 1):
        return False
    # Under other names, only words tell the variables of a table from any vectors.
    is_variable = isinstance(members[0], Name) and not here.progress.is_posed
    if not (_has_usual_name(members) or (is_variable and cues.says(here.lead, "variables"))):
        return False
    return is_vector(here.shape(members[-1])) and is_written_out(members[-1])


def _is_by_variable(here: Here, rows: Rows) -> bool:
    """Of three lists of three, x, y and z are variables, and x₁, x₂ and x₃ rather samples."""
    is_long = len(rows[0]) > len(rows) or (len(rows[0]) == len(rows) > 2 and not sub_of(here.members[0]))
    return bool(here.statement.operators) and is_long and not here.progress.is_posed


def _is_table(here: Here, rows: Rows) -> bool:
    if len(rows) < 2 or here.progress.in_direction or here.statement.joiner == "⇒":
        return False
    if not all(map(_has_usual_name, here.scope.members[here.index : here.index + len(rows)])):
        return _is_by_variable(here, rows)
    is_called = any(each.id in ("samples", "deviations") for each in cues.named(here.lead))
    is_tall = len(rows) >= max(len(rows[0]) + (not here.statement.operators), 3) and not here.progress.is_posed
    return is_called or cues.says(here.lead, "class") or is_tall or _is_by_variable(here, rows)


def rows_from(here: Here) -> Rows:
    """The rows of a table that starts here, one for each statement."""
    rows: Rows = []
    is_named = bool(here.statement.operators)
    if here.index < here.progress.rows_end:
        return []
    while (found := here.neighbour(len(rows))) and len(rows) < _MOST_ROWS:
        statement, members = found
        cells = cells_of(members[-1])
        is_joined = statement.joiner in (",", "and") or (
            is_named and cues.leaves_nothing(cues.near(statement.prose.before))
        )
        # The x̄ under x₁, x₂ and x₃ is no further sample.
        is_alike = getattr(members[0], "accent", "") == getattr(here.members[0], "accent", "")
        fits = not rows or (is_joined and is_alike and len(cells) == len(rows[0]))
        if not (cells and fits and _is_row(here, members, is_named)):
            break
        rows.append(cells)
    # No table starts in the middle of a run of rows.
    here.progress.rows_end = here.index + len(rows)
    return rows if _is_table(here, rows) else []


def table(here: Here, rows: Rows) -> Link:
    cells = tuple(zip(*rows, strict=True)) if _is_by_variable(here, rows) else tuple(rows)
    matrix, shape = Matrix(cells, span=here.members[-1].span), (len(cells), len(cells[0]))
    role = naming.role_of(here, None, matrix, shape)
    link = problems.posed(
        here, Written(None, matrix, shape, role if role.quantities else Role((quantities()["samples"],)))
    )
    if not here.statement.operators:
        return link
    effects = list(link.effects)
    for place, (name, value) in enumerate(here.scope.members[here.index : here.index + len(rows)], 1):
        here.progress.known[name] = (len(rows[0]), 1)
        here.progress.variables[name] = place
        effects.append(Bind((name,), value))
    return replace(link, place=1, effects=tuple(effects))
