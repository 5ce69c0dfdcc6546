"""Finds the matrix or table that a part is about, and tells a new one from a step on the way to it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from derive.checker import cues
from derive.checker.interpret.progress import SUBJECT, Here, Progress, strength
from derive.checker.interpret.roles import ANALYSED, OF_DATA, Role
from derive.checker.interpret.shapes import Shape, cells_of, is_written_out
from derive.checker.interpret.syntax import inside, is_capital, is_diagonal, is_square, is_triangular, letter_of, sub_of
from derive.checker.readings import Basis, Bind, Effect, Gives, Letters, Link, Pose, Reading
from derive.checker.resolve import habits
from derive.checker.resolve.factors import has_gram
from derive.checker.resolve.scope import diagonal_letter, shift_of
from derive.notation.build import NOUGHT
from derive.notation.tree import Apply, Bars, Formula, Matrix, Name, Product, Sum, walk
from derive.quantities.catalogue import quantities
from derive.quantities.diagonalisation import BASIS
from derive.quantities.quantity import Quantity
from derive.records import record

# Nobody goes on to analyse these.
_FINAL = ("loadings", "spectral-term", "power")
RESULTS = ("cofactors", *_FINAL, *(q.id for q in quantities().values() if q.stage == "scores" or q.formula))


@record
class Written:
    """A matrix as it stands in a statement, with what names it."""

    head: Formula | None
    value: Formula
    shape: Shape
    role: Role


def _is_like_table(here: Here, shape: Shape) -> bool:
    return here.progress.table is not None and set(shape) == set(here.progress.table)


def _may_be_analysed(here: Here, shape: Shape) -> bool:
    progress = here.progress
    return shape[0] == shape[1] and progress.is_posed and shape[0] in progress.sizes and not progress.roots


def _is_derived(here: Here, written: Written, named: tuple[Quantity, ...]) -> bool:
    """Whether it is worked out from the problem that there is."""
    progress, role = here.progress, written.role
    if not set(here.free(written.value)) <= progress.letters:
        return False
    if progress.is_posed and role.has(*RESULTS):
        return True
    is_analysed = _may_be_analysed(here, written.shape) and (bool(progress.table) or role.has("correlation"))
    return bool(named) and (_is_like_table(here, written.shape) or progress.classes > 1 or is_analysed)


def _as_derived(here: Here, written: Written, named: tuple[Quantity, ...]) -> Link:
    known, role, value, shape = quantities(), written.role, written.value, written.shape
    is_plain = len(named) == 1 and (role.near or shape[0] == shape[1]) and named[0].id in (*OF_DATA, *ANALYSED)
    is_firm = (role.firm or (is_plain and not here.progress.has_scores)) and here.is_meant
    if role.has("standardised") and shape[0] != shape[1]:
        named = tuple(dict.fromkeys((*named, known["standardised"], known["deviations"])))
    readings = [Reading(Gives(each, value), strength(is_firm)) for each in named]
    if _is_like_table(here, shape) and role.has(*OF_DATA):
        readings.append(Reading(Gives(known["samples"], value), "hinted"))
    return Link(here.statement, 0, tuple(readings), None if is_firm or role.near else "problem", stage=named[0].stage)


def _as_repeated(here: Here, written: Written) -> Link:
    """It may be the problem's own table or matrix, written out again."""
    progress, head, shape = here.progress, written.head, written.shape
    options: tuple[str, ...] = ()
    if _is_like_table(here, shape):
        options = ("samples", *OF_DATA, "scores")
    elif shape[0] == shape[1] and progress.is_posed and (head is None or head in progress.known):
        options = ("matrix",)
    readings = tuple(Reading(Gives(quantities()[each], written.value), "hinted") for each in options)
    return Link(here.statement, 0, readings, "problem")


def _is_teachers(here: Here, written: Written) -> bool:
    """Whether it is the student's first copy of the matrix that the teacher set."""
    progress = here.progress
    if not (progress.is_set and progress.is_unnamed) or progress.table or progress.roots:
        return False
    return progress.known[SUBJECT] == written.shape and isinstance(written.head, Name) and here.scope.part.number <= 1


def _pose(here: Here, written: Written, is_data: bool, is_derived: bool, has_readings: bool) -> Pose:
    progress, head, value, shape = here.progress, written.head, written.value, written.shape
    kind: Literal["matrix", "samples", "class"] = "matrix"
    if is_data:
        kind = "class" if cues.says(here.lead, "class") else "samples"
    is_aside = progress.is_posed and (not here.is_meant or (head is None and not progress.roots))
    # A sheet may list several matrices under one name before it solves the first.
    is_listed = head is not None and head == progress.unworked
    beside = is_derived or is_aside or is_listed or _is_like_table(here, shape)
    if kind == "class":
        progress.classes += 1
    progress.pose(list(shape), beside)
    progress.subject = progress.subject or head
    if is_data:
        progress.table, progress.has_moved_on = shape, False
    elif beside:
        progress.roots = []
    else:
        progress.table = None
    progress.is_unnamed = not isinstance(head, Name) or is_data
    progress.known[SUBJECT] = (min(shape), min(shape))
    progress.letters = set(here.free(value)) | (progress.letters if beside else set())
    progress.parameters += here.free(value)
    progress.in_letters = value if here.free(value) and not is_data else progress.in_letters if beside else None
    is_stated = bool(head or is_derived or written.role.quantities) or speaks_of_eigen(f"{here.lead} {here.after}")
    conditional = has_readings and not (is_derived and (shape[0] == shape[1] or head is not None))
    is_case = any(name in progress.known for name in progress.parameters)
    is_result = is_derived and written.role.has(*RESULTS)
    return Pose(kind, value, None if is_case else head, beside, conditional, is_stated=is_stated, is_result=is_result)


def speaks_of_eigen(words: str) -> bool:
    return any(each.id.startswith("eigen") for each in cues.named(words))


def posed(here: Here, written: Written) -> Link:
    """A matrix in figures: a step from the data, another look at the problem, or a new one."""
    progress, head, value, shape, role = here.progress, written.head, written.value, written.shape, written.role
    is_data = shape[0] != shape[1] or (role.has("samples", *OF_DATA) and not role.has(*ANALYSED))
    named = tuple(q for q in role.quantities if q.route and q.index == "entry" and q.id != "unit-eigenvector")
    is_next = progress.is_unnamed and not (progress.has_moved_on or role.quantities or head in progress.known)
    is_next &= not here.is_assumed
    is_due = letter_of(head) in habits.COVARIANCES or (is_next and letter_of(head) not in ("", *BASIS.symbols))
    is_due |= any(map(has_gram, here.members))
    if not named and progress.table and _may_be_analysed(here, shape) and is_due:
        named = tuple(quantities()[each] for each in ANALYSED)
        written = replace(written, role=Role(firm=not (sub_of(head) or is_triangular(value))))
    is_derived = _is_derived(here, written, named)
    if _is_teachers(here, written):
        progress.is_unnamed = False
        pose = Pose("matrix", value, head, beside=True, conditional=True)
        return Link(here.statement, 0, (Reading(Gives(quantities()["matrix"], value), "named"),), effects=(pose,))
    is_unexplained = head is None and not is_derived and not role.has("samples", *OF_DATA)
    if is_data and is_unexplained and progress.roots and shape[0] in progress.sizes:
        return Link(here.statement, 0, (Reading(Basis(value), "hinted"),), "mention")
    if here.statement.in_table and is_unexplained and progress.roots and not role.has(*ANALYSED):
        return Link(here.statement, 0, (Reading(Gives(quantities()["loadings"], value), "hinted"),), "mention")
    link = _as_derived(here, written, named) if is_derived else _as_repeated(here, written)
    readings = link.readings if here.is_meant else ()
    if is_derived and role.has(*_FINAL):
        return replace(link, readings=readings)
    return replace(link, readings=readings, effects=(_pose(here, written, is_data, is_derived, bool(readings)),))


def _may_name_subject(progress: Progress, matrix: Formula, is_shifted: bool) -> bool:
    if not (is_capital(matrix) and progress.is_unnamed and SUBJECT in progress.known):
        return False
    if matrix in progress.known:
        return is_shifted and not (progress.table or progress.is_set)
    return is_shifted or not progress.table


def _pose_shifted(here: Here, node: Bars | Apply) -> Pose | None:
    """A determinant with λ along its diagonal poses the problem."""
    progress, matrix = here.progress, inside(node)
    letter = diagonal_letter(matrix)
    if not (letter and isinstance(matrix, Matrix) and here.shape(matrix)):
        return None
    size = len(matrix.rows)
    is_solved = here.members[-1] == NOUGHT or any(shift_of(inside(member)) for member in here.members)
    if size + 1 in progress.sizes and not is_solved:
        # It is a minor of the matrix at hand.
        return None
    progress.pose([size])
    progress.is_unnamed, progress.known[SUBJECT] = True, (size, size)
    progress.letters = set(here.free(matrix)) - {letter}
    return Pose("shifted", matrix, letters=Letters(letter))


def _may_show_new_matrix(here: Here, nodes: list[Formula]) -> bool:
    """The last problem is solved, or the A of det(A − λI) has no figures, or only those of another example."""
    progress, matrices = here.progress, [shift[0] for shift in map(shift_of, nodes) if shift]
    old = progress.stale - {progress.subject}
    is_other = bool(progress.roots) or any(each in old or not here.shape(each) for each in matrices)
    return not progress.is_posed or (is_other and not (progress.is_set or progress.table))


def name_subject(here: Here, is_again: bool = False) -> Iterator[Effect]:
    """The first capital that is used as the problem's matrix is its name. Any other matrix there is meant too.

    A name from an earlier problem keeps its old value beside the new one.
    """
    progress, every = here.progress, (node for member in here.members for node in walk(member))
    nodes: list[Formula] = [node for node in every if isinstance(node, (Sum, Bars, Apply))]
    is_open = bool(nodes) and not is_again and _may_show_new_matrix(here, nodes)
    for node in nodes:
        argument = node.argument if isinstance(node, Apply) and node.operator in ("det", "tr") else None
        shift = shift_of(node)
        matrix = shift[0] if shift else argument
        if matrix and _may_name_subject(progress, matrix, is_shifted=bool(shift)):
            yield Bind((matrix,), SUBJECT, restates=progress.known.get(matrix) == progress.known[SUBJECT])
            progress.known[matrix], progress.is_unnamed = progress.known[SUBJECT], False
        elif shift and matrix and not here.free(matrix) and (shape := here.shape(matrix)) and is_square(shape):
            is_first = not progress.is_posed
            if is_first:
                progress.pose([shape[0]])
            progress.prefer_size(shape[0])
            if is_first and cells_of(matrix):
                progress.is_unnamed, progress.known[SUBJECT] = True, shape
                yield Pose("matrix", matrix)
            elif not cells_of(matrix) or progress.roots:
                yield Pose("matrix", matrix, beside=True)
            if here.is_unknown(shift[1]) and here.free(shift[1]):
                progress.seek_roots_of(matrix)
        elif isinstance(node, Bars | Apply) and is_open and (pose := _pose_shifted(here, node)):
            yield pose
            yield from name_subject(here, is_again=True)
            return


def shown_matrix(here: Here, heads: tuple[Formula, ...], links: list[Link]) -> Pose | None:
    """A square matrix in figures may be what later lines are about, wherever it stands in a statement."""
    progress, last = here.progress, here.members[-1]
    is_posed = any(isinstance(effect, Pose) and effect.value is last for link in links for effect in link.effects)
    is_late = any(link.stage in ("diagonalisation", "eigenvectors") for link in links)
    if is_posed or is_late or ((progress.in_direction or progress.vectors) and not here.statement.breaks):
        return None
    is_result = bool(heads) and is_written_out(last)
    nodes = [last] if is_result else [n for member in here.members for n in walk(member) if isinstance(n, Matrix)]
    is_new = None in map(here.shape, here.members[len(heads) :]) or not progress.is_posed
    # What a product works out to is a matrix like any other, even if it comes out diagonal.
    product = last if not (is_new or heads) and isinstance(here.members[0], Product) else None
    shown = (node for node in nodes if is_written_out(node) and (node is product or not is_diagonal(node)))
    shapes = ((node, here.shape(node)) for node in shown)
    squares = {node: shape[0] for node, shape in shapes if shape and is_square(shape)}
    if len(squares) != 1:
        return None
    ((matrix, size),) = squares.items()
    if is_new or is_result:
        progress.pose([size], beside=not is_new)
    progress.sizes = list(dict.fromkeys([*progress.sizes, size]))
    subject = heads[0] if is_result and heads[0] in progress.known else matrix
    return Pose("matrix", subject, beside=not is_new, is_stated=is_result)
