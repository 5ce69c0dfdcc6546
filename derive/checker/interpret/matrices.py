"""Reads a matrix that stands as an answer: C − λI, a row step, a factor of a decomposition, or a quantity."""

from __future__ import annotations

from dataclasses import replace
from itertools import permutations

from derive.checker import cues
from derive.checker.interpret import owners, problems, values, vectors
from derive.checker.interpret.identities import nodes_in
from derive.checker.interpret.problems import Written
from derive.checker.interpret.progress import SUBJECT, Here, strength
from derive.checker.interpret.roles import ANALYSED, Role
from derive.checker.interpret.shapes import cells_of, is_written_out
from derive.checker.interpret.syntax import (
    diagonaliser,
    has_cells,
    is_diagonal,
    is_row_operation,
    is_square,
    letter_of,
    shows_shift,
    sub_of,
    untransposed,
)
from derive.checker.readings import Basis, Gives, Letters, Link, Pose, Reading, RowStep
from derive.checker.resolve import habits
from derive.checker.resolve.scope import diagonal_letter, shift_of
from derive.notation.build import NOUGHT, factors_of, number
from derive.notation.tree import Formula, Matrix, Name, Power, Sum, Transpose, names_in
from derive.quantities.catalogue import quantities

_LOOK_AHEAD = 8


def _shifted(here: Here, matrix: Matrix) -> Link:
    """A matrix with λ along its diagonal: C − λI, if there is a C, and otherwise a problem."""
    progress, letters = here.progress, Letters(diagonal_letter(matrix))
    claim = Gives(quantities()["shifted"], matrix)
    if progress.is_posed and not progress.roots and len(matrix.rows) in progress.sizes:
        return Link(here.statement, 0, (Reading(claim, "named", letters),), stage="polynomial")
    readings = (Reading(claim, "hinted", letters),) if progress.is_posed else ()
    if not progress.in_direction:
        progress.pose([len(matrix.rows)], beside=progress.is_posed)
        progress.is_unnamed, progress.roots, progress.known[SUBJECT] = True, [], (len(matrix.rows),) * 2
    pose = Pose("shifted", matrix, conditional=True, letters=letters)
    return Link(here.statement, 0, readings, "problem", effects=(pose,), stage="polynomial")


def _opens_case(here: Here) -> bool:
    """Whether it stands right under "for λ = 3", where the system is due."""
    before, statement = here.neighbour(-1), here.statement
    if not before or statement.breaks or statement.prose.gap.strip(" .,:") or not here.is_unknown(before[1][0]):
        return False
    return cues.ends_with(cues.near(before[0].prose.before), "taking-up")


def _row_step(here: Here, written: Written) -> Link | None:
    progress, head, value, shape, role = here.progress, written.head, written.value, written.shape, written.role
    is_system = progress.in_direction and shape[0] in progress.sizes and shape[1] - shape[0] in (0, 1)
    # Words that name a later result have left the system behind.
    is_system &= not (role.has(*problems.RESULTS) or here.statement.in_table)
    is_operated = (before := here.neighbour(-1)) is not None and is_row_operation(before[0])
    is_reducing = is_operated or cues.says(here.lead, "reducing")
    # A name makes it another matrix, unless it opens a case, shows the eigenvalue or comes from a row operation.
    is_shifted = shows_shift(progress.pending.get(head or value, value))
    is_system &= not isinstance(head, Name | Transpose) or is_operated or is_shifted or _opens_case(here)
    is_basis = role.has("eigenvector") and role.firm and here.statement.joiner != "⇒"
    if is_system and not is_basis:
        is_firm = (is_reducing or vectors.follows_system(here)) and here.is_meant and progress.focus.firm
        claims = RowStep(None, value, pairing=progress.focus), Gives(quantities()["matrix"], value)
        may_be_own = "→" in here.statement.operators or (head is not None and head == progress.subject)
        readings = tuple(Reading(each, strength(is_firm)) for each in claims[: 1 + may_be_own])
        is_claim = is_firm or (progress.focus.firm and head is None)
        return Link(here.statement, 0, readings, None if is_claim else "mention", stage="eigenvectors")
    is_reduced = is_operated or (is_reducing and head is None)
    if is_reduced and progress.last_matrix and here.shape(progress.last_matrix) == shape:
        return Link(here.statement, 0, (Reading(RowStep(progress.last_matrix, value), "hinted"),), "mention")
    return None


def _diagonal_factor(here: Here, written: Written) -> Link | None:
    """The D of PDP⁻¹, or the Σ of UΣVᵀ."""
    progress, letter = here.progress, letter_of(untransposed(written.head))
    is_named = letter in ("Λ", "D", "Σ", "S") or written.role.has("eigenvalues", "singular-values", "eigenvalue-matrix")
    is_due = letter in habits.SPECTRA and bool(progress.roots) and is_square(written.shape) and has_cells(written.value)
    if written.role.has(*ANALYSED) and written.role.near and letter in habits.COVARIANCES:
        return None
    is_general = not set(here.free(written.value)) <= progress.letters
    # Eigenvalues that have no figures yet only show its form.
    is_general |= any(name.letter == "λ" and name not in progress.known for name in names_in(written.value))
    if is_general or not (is_named and (is_due or is_diagonal(written.value))):
        return None
    has_svd = here.scope.has_svd
    is_firm = letter == "Λ" or (has_svd and letter in ("D", "Σ", "S")) or (letter == "D" and bool(progress.roots))
    is_firm &= "λ" in here.scope.unknowns
    if not (is_firm or progress.roots):
        return None
    options = ["singular-values"] if has_svd and letter != "Λ" else []
    if letter in ("Λ", "D", "") or not has_svd:
        options.append("eigenvalue-matrix")
    claims = (Gives(quantities()[each], written.value) for each in options)
    readings = tuple(Reading(claim, strength(is_firm and here.is_meant)) for claim in claims)
    if "eigenvalue-matrix" not in options and is_square(written.shape):
        readings += (Reading(Gives(quantities()["eigenvalue-matrix"], written.value), "hinted"),)
    progress.roots = progress.roots or [NOUGHT]
    effects = (Pose("matrix", written.value, written.head, beside=True, conditional=True),) if is_due else ()
    return Link(here.statement, 0, readings, "definition", effects=effects, stage="diagonalisation")


def _is_called_basis(here: Here, written: Written, letter: str) -> bool:
    role = written.role
    if letter in (*habits.COVARIANCES - {"S"}, "A") or not has_cells(written.value):
        return False
    return role.has("eigenvector", "eigenvector-matrix", "unit-eigenvector") and bool(role.firm or here.progress.roots)


def _is_next_subject(here: Here, name: Formula | None) -> bool:
    """Whether the work goes on to seek the eigenvalues of this matrix."""
    for statement, members in filter(None, map(here.neighbour, range(1, _LOOK_AHEAD))):
        if members[0] == name and statement.operators:
            break
        words = cues.clause(statement.prose.before) if statement.prose.before.isascii() else statement.prose.after[:12]
        is_owner = members == (name,) and [each.id for each in cues.named(words)] == ["eigenvalues"]
        if is_owner or any(shift[0] == name for shift in map(shift_of, nodes_in(*members)) if shift):
            return True
    return False


def _bases_in_use(here: Here, name: Formula | None, value: Formula) -> list[Formula]:
    """The basis that a later A = PDP⁻¹ makes of this matrix, whatever its letter. A = P⁻¹DP may mean its inverse."""
    for statement, members in filter(None, map(here.neighbour, range(_LOOK_AHEAD))):
        if members[0] == name and statement is not here.statement:
            break
        for head, product in permutations(members[:3], 2):
            if name and diagonaliser(head, product) == name:
                is_turned = (factors_of(product)[0] == name) == (letter_of(head) in habits.SPECTRA)
                return [value, Power(value, number(-1))] if is_turned else [value]
    return []


def _basis(here: Here, written: Written) -> Link | None:
    """The P of PDP⁻¹, or the U or V of UΣVᵀ."""
    progress, head, value, shape, role = here.progress, written.head, written.value, written.shape, written.role
    name = untransposed(head)
    is_named = _is_called_basis(here, written, letter_of(name))
    is_due = bool(progress.roots or progress.vectors) or here.scope.has_svd
    is_usual = isinstance(name, Name) and name.letter in habits.BASES and not name.accent and is_due
    # P₁ and P₂ are rather projections.
    is_usual &= not (letter_of(name) == "P" and sub_of(name).isdecimal())
    in_use = _bases_in_use(here, head, value) if progress.roots else []
    is_usual |= bool(in_use)
    is_possible = letter_of(name) in quantities()["eigenvector-matrix"].symbols and bool(progress.vectors)
    fits = bool(set(shape) & set(progress.sizes)) and (not is_diagonal(value) or (is_usual and is_square(shape)))
    # B − 2I and P² are worked out from other matrices, and so is a matrix with 5 − 7 all along its diagonal.
    fits &= not (isinstance(value, Sum | Power) or shows_shift(value))
    if not (fits and (is_named or is_usual or is_possible)) or _is_next_subject(here, name):
        return None
    is_usual = is_usual and not is_diagonal(value)
    is_sure = (is_usual and not role.has("samples", *ANALYSED)) or (is_named and (role.firm or is_possible))
    is_firm = is_sure and here.is_meant and not cues.says(here.lead, "reducing")
    is_unit = vectors.is_called_unit(here, value)
    of_svd = letter_of(name) in ("U", "V") and here.scope.has_svd
    readings = tuple(Reading(Basis(each, is_unit, of_svd), strength(is_firm)) for each in in_use or [value])
    effects = (Pose("matrix", value, head, beside=True, conditional=True),) if is_square(shape) else ()
    return Link(
        here.statement, 0, readings, None if is_firm else "definition", effects=effects, stage="diagonalisation"
    )


def _formula(here: Here, written: Written) -> Link:
    """A matrix that is still to be worked out, such as XᵀX/n."""
    progress, head, value = here.progress, written.head, written.value
    role = Role(tuple(each for each in written.role.quantities if each.route), written.role.firm, written.role.near)
    is_covariance = progress.table and letter_of(head) in habits.COVARIANCES and not sub_of(head)
    if is_covariance and role.has("covariance") and role.near:
        role = Role((quantities()["covariance"],), firm=True, near=True)
    link = Link(here.statement, 0, given="definition")
    is_owner = not here.free(value) and owners.is_spoken_of(here)
    if shift_of(value) and not is_owner:
        return link
    is_named = role.quantities and role.firm and role.near and not role.has("eigenvalues", "eigenvector")
    if is_named and here.statement.operators and (head or names_in(value)):
        link = values.gives(here, role, value, None, head is not None)
    may_be_subject = is_owner or isinstance(head, Name) or not (isinstance(value, Sum) or isinstance(head, Transpose))
    if not (may_be_subject and is_square(written.shape)):
        return link
    progress.prefer_size(written.shape[0])
    progress.is_posed = True
    return replace(link, effects=(Pose("matrix", value, beside=True),))


def matrix(here: Here, written: Written) -> Link | None:
    progress, value = here.progress, written.value
    if isinstance(value, Matrix) and (letter := diagonal_letter(value)) and here.is_unknown(letter):
        return _shifted(here, value)
    if any(map(here.is_unknown, here.free(value))):
        return None
    is_in_letters = isinstance(value, Matrix) and not any(name in progress.known for name in names_in(value))
    # A diagonal of bare letters only shows a form.
    if is_diagonal(value) and not is_square(written.shape) and set(here.free(value)) & set(cells_of(value)):
        return None
    is_literal = is_written_out(value) or is_in_letters
    if is_literal and (step := _row_step(here, written)):
        return step
    # The words outweigh a letter such as U or W.
    is_result = written.role.firm and written.role.has(*problems.RESULTS)
    if progress.is_posed and not is_result and (factor := _diagonal_factor(here, written) or _basis(here, written)):
        return factor
    if not is_literal:
        return _formula(here, written)
    if written.head is None and is_diagonal(value) and not cues.named(here.near):
        return None
    return problems.posed(here, written)
