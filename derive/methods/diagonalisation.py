"""Ends with C = PDP⁻¹, or with the reason why there is none."""

from __future__ import annotations

from collections.abc import Sequence

from derive.methods.figures import rounded_form
from derive.methods.step import BRIEF, FULL, Step, section, step
from derive.methods.work import Eigenvalue, Eigenvector, Work, is_short
from derive.notation.build import (
    NOUGHT,
    det,
    equal,
    factors_of,
    is_negative,
    listing,
    minus,
    negated,
    number,
    relate,
    times,
)
from derive.notation.tree import Apply, Formula, Fraction, Matrix, Power, Transpose
from derive.proof.claims import Cited, Given, Identity
from solver.algebraic import signs
from solver.algebraic.linear import rational_matrix, rows_of, transposed
from solver.algebraic.positivity import is_real_everywhere
from solver.spectrum import determinant


def decomposition(work: Work) -> Formula:
    s = work.symbols
    return equal(s.C, times(s.P, s.D, Transpose(s.P) if work.is_symmetric else Power(s.P, number(-1))))


def _entries(written: Formula) -> list[Formula]:
    """The entries of (1/√2)(1, −1), each over its own √2."""
    *factor, vector = factors_of(written)
    assert isinstance(vector, Matrix)
    cells = [row[0] for row in vector.rows]
    if not factor or not isinstance(factor[0], Fraction):
        return cells
    bottom = factor[0].bottom
    return [
        cell
        if cell == NOUGHT
        else minus(Fraction(negated(cell), bottom))
        if is_negative(cell)
        else Fraction(cell, bottom)
        for cell in cells
    ]


def _basis_matrix(vectors: Sequence[Eigenvector]) -> list[Formula]:
    """P in numbers, unless they are long."""
    written = [vector.written for vector in vectors if vector.written]
    if len(written) < len(vectors):
        return []
    factors = {factors_of(vector)[:-1] for vector in written}
    if len(factors) == 1:
        written = [factors_of(vector)[-1] for vector in written]
    matrix = Matrix(tuple(zip(*map(_entries, written), strict=True)))
    if not all(is_short(cell, 14) for row in matrix.rows for cell in row):
        return []
    return [times(*(factors.pop() if len(factors) == 1 else ()), matrix)]


def _defective(eigenvalues: Sequence[Eigenvalue], work: Work) -> list[Step]:
    steps = []
    for eigenvalue in eigenvalues:
        found, wanted = len(eigenvalue.vectors), len(eigenvalue.names)
        if found < wanted:
            dimension = Apply("dim", Apply("ker", work.shifted_by(eigenvalue.as_factor)))
            claim = Identity(relate(equal(dimension, number(found)), "<", number(wanted)))
            steps.append(
                step("too-few-vectors", claim, at=BRIEF, value=eigenvalue.names[0], found=found, wanted=wanted)
            )
    return [*steps, not_diagonalisable(eigenvalues, work.size)]


def not_diagonalisable(eigenvalues: Sequence[Eigenvalue], size: int) -> Step:
    return step("not-diagonalisable", at=BRIEF, found=sum(len(e.vectors) for e in eigenvalues), wanted=size)


def only_complex(eigenvalues: Sequence[Eigenvalue], work: Work) -> list[Step]:
    """Says when a real matrix is not diagonalisable over ℝ."""
    found = [e for e in eigenvalues if signs.is_number(e.value) and not signs.is_real(e.value)]
    if found and work.is_real:
        return [step("only-complex", at=BRIEF, value=found[0].names[0])]
    may_be_complex = not all(signs.is_number(e.value) or is_real_everywhere(e.value) for e in eigenvalues)
    return [step("real-if-roots-are", at=BRIEF)] * (may_be_complex and work.is_real and not work.is_symmetric)


def diagonalise(eigenvalues: Sequence[Eigenvalue], work: Work) -> Step:
    s, formatter = work.symbols, work.formatter
    vectors = [vector for eigenvalue in eigenvalues for vector in eigenvalue.vectors]
    if len(vectors) < work.size:
        return section("no-diagonalisation", _defective(eigenvalues, work))
    values = [e.written if is_short(e.written, 14) else name for e in eigenvalues for name in e.names]
    diagonal = Matrix(tuple(tuple(x if i == j else NOUGHT for j in range(work.size)) for i, x in enumerate(values)))
    basis = equal(s.P, Matrix((tuple(vector.name for vector in vectors),)), *_basis_matrix(vectors))
    if work.rounds and not _basis_matrix(vectors):
        basis = relate(basis, "≈", rounded_form(transposed([vector.entries for vector in vectors]), work.digits))
    defined = listing([basis, equal(s.D, diagonal)])
    claim = Identity(defined, defines=(s.D,)) if _basis_matrix(vectors) or work.rounds else Given(defined)
    steps = [step("build-factors", claim, at=BRIEF)]
    columns = equal(times(s.C, s.P), times(s.P, s.D))
    if any(eigenvalue.is_named for eigenvalue in eigenvalues):
        rule, theorem = ("spectral-theorem", "spectral") if work.is_symmetric else ("independent", "independence")
        steps.append(step("columns-agree", Identity(columns)))
        steps.append(step(rule, Cited(decomposition(work), theorem), at=BRIEF))
    elif work.is_symmetric:
        orthogonal = equal(times(Transpose(s.P), s.P), s.I)
        steps.append(
            step("orthogonal-factors", Identity(listing([orthogonal, columns, decomposition(work)])), at=BRIEF)
        )
    else:
        rows = transposed([vector.entries for vector in vectors])
        work.conditions.require(volume := determinant(rows))
        invertible = relate(
            equal(det(s.P), *[formatter.scalar(volume)] * is_short(formatter.scalar(volume), 60)), "≠", NOUGHT
        )
        inverse = []
        if (rational := rational_matrix(rows)) is not None:
            claim = Identity(equal(Power(s.P, number(-1)), formatter.matrix(rows_of(rational.inv()))))
            inverse = [step("inverse", claim, at=FULL)]
        steps.append(
            step(
                "invertible-factors", Identity(listing([invertible, columns, decomposition(work)])), *inverse, at=BRIEF
            )
        )
    return section("diagonalisation", [*steps, *only_complex(eigenvalues, work)])
