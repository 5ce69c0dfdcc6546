"""Bases of eigenspaces: tidy multiples, Gram–Schmidt, and signs."""

from __future__ import annotations

from collections.abc import Sequence

from solver.algebraic import signs
from solver.algebraic.linear import Rows, Vector, added, dot, scaled, shifted
from solver.algebraic.positivity import is_nonnegative
from solver.algebraic.scalar import RootOf, Scalar, common_factor, content, polynomial_at
from solver.elimination import Reduction
from solver.spectrum import LAMBDA, at, determinant, minor


def first_entry(vector: Vector) -> Scalar:
    return next(entry for entry in vector if not signs.is_zero(entry))


def _whole(vector: Vector) -> Vector:
    for index in range(len(vector)):
        vector = scaled(vector, vector[index].denominator)
    common = common_factor(vector)
    if common != 1 and all(entry.denominator == 1 for entry in scaled(vector, common.inverse())):
        vector = scaled(vector, common.inverse())
    return scaled(vector, Scalar(1 / content(vector)))


def _written_length(vector: Vector) -> tuple[int, int]:
    terms = [term for entry in vector for term in entry.terms()]
    return len(terms), sum(c.height_bits() + 2 * len(powers) for c, powers in terms)


def tidy(vector: Vector) -> Vector:
    """The shortest multiple without fractions whose first non-zero entry is positive."""
    if any(isinstance(generator, RootOf) for entry in vector for generator in entry.generators()):
        return _whole(vector)
    divisors = [first_entry(vector), *(entry for entry in vector if entry and entry.rational is None)]
    multiples = [_whole(scaled(vector, divisor.inverse())) for divisor in divisors] + [_whole(vector)]
    positive = [found for multiple in multiples if (found := _with_positive_lead(multiple))]
    return min(positive, key=_written_length)


def _with_positive_lead(vector: Vector) -> Vector | None:
    """With letters the sign may be unknown, and then the leading term is made positive."""
    lead = first_entry(vector)
    if not signs.is_number(lead):
        negative = is_nonnegative(-lead) or (not is_nonnegative(lead) and next(lead.terms())[0] < 0)
    elif signs.is_real(lead):
        negative = signs.sign(lead) < 0
    else:
        return None
    return scaled(vector, Scalar(-1)) if negative else vector


def without_projections(vector: Vector, orthogonal: Sequence[Vector]) -> Vector:
    """w − Σ (uᵀw / uᵀu) u"""
    for other in orthogonal:
        vector = added(vector, scaled(other, -dot(other, vector) / dot(other, other)))
    return vector


def gram_schmidt(basis: Sequence[Vector]) -> list[Vector]:
    """Orthogonal but not normalised, so that square roots come last."""
    done: list[Vector] = []
    for vector in basis:
        done.append(tidy(without_projections(vector, done)))
    return done


def cofactor_vector(rows: Rows, root: Scalar) -> tuple[int, Vector] | None:
    """The cofactors of a row of C − λI, as polynomials that do not all vanish at the root; and that row."""
    matrix = shifted(rows, Scalar.of(root.field, LAMBDA))
    for row in reversed(range(len(rows))):
        vector = tuple(determinant(minor(matrix, row, j)) * (-1) ** (row + j) for j in range(len(rows)))
        if not all(signs.is_zero(at(entry, root)) for entry in vector):
            return row, vector
    return None


def polynomial_basis(rows: Rows, root: Scalar, orthogonal: bool) -> list[Vector]:
    """Eigenvectors as polynomials in λ, which serve every root of the same irreducible factor."""
    basis = [tidy(vector) for vector in Reduction(shifted(rows, root)).null_basis()]
    generator, unknown = root.generators()[0], Scalar.of(root.field, LAMBDA)
    return [
        tuple(polynomial_at(entry.coefficients(generator), unknown) for entry in vector)
        for vector in (gram_schmidt(basis) if orthogonal else basis)
    ]
