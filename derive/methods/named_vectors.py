"""Eigenvectors of named roots: one vector of polynomials in λ serves all the roots of a factor."""

from __future__ import annotations

from collections.abc import Sequence

from derive.methods.determinant import product_of
from derive.methods.step import BRIEF, FULL, Step, section, step
from derive.methods.work import Eigenvalue, Eigenvector, Work
from derive.notation.build import NOUGHT, UNIT, column, equal, indexed, listing, minus, relate, times
from derive.notation.tree import Bars, Call, Formula, Fraction, Matrix, Name, Norm
from derive.proof.claims import Eigenvectors, Given, Identity
from solver.algebraic import signs
from solver.algebraic.linear import Vector, dot, scaled, shifted
from solver.algebraic.radicals import square_root
from solver.algebraic.scalar import Scalar, common_factor, content
from solver.eigenspace import cofactor_vector, first_entry, polynomial_basis
from solver.spectrum import LAMBDA, at, divide, minor


def has_vector_in_letters(eigenvalue: Eigenvalue, work: Work) -> bool:
    """The vector of a named root is given in decimals, which letters do not have."""
    if not (work.has_letters and eigenvalue.is_named and not eigenvalue.exact):
        return False
    _, cofactors = cofactor_vector(work.rows, eigenvalue.value) or (0, ())
    vectors = [scaled(cofactors, common_factor(cofactors).inverse())] if cofactors else []
    vectors = vectors or polynomial_basis(work.rows, eigenvalue.value, orthogonal=False)
    return any(signs.letters(entry) - {LAMBDA} for vector in vectors for entry in vector)


def _cofactors(
    function: Name, family: Sequence[Eigenvalue], call: Call, work: Work
) -> tuple[list[Step], Vector] | None:
    """(C − λI)w(λ) is zero but for one entry, which is the determinant."""
    formatter, polynomial = work.formatter, work.polynomials[function]
    found = cofactor_vector(work.rows, family[0].value)
    if found is None or len(family[0].names) > 1:
        return None
    row, cofactors = found
    common = common_factor(cofactors)
    lead = next(entry for entry in cofactors if entry) / common
    common *= Scalar(1 if formatter.decimals else content(cofactors)) * (1 if next(lead.terms())[0] > 0 else -1)
    vector = scaled(cofactors, common.inverse())
    if any(all(signs.is_zero(at(entry, eigenvalue.value)) for entry in vector) for eigenvalue in family):
        return None
    matrix = shifted(work.rows, work.unknown)
    multiple = product_of(
        [formatter.scalar(divide(dot(matrix[row], vector), polynomial)[0]), Call(function, call.arguments)]
    )
    image = column(multiple if k == row else NOUGHT for k in range(work.size))
    minors = [Bars(formatter.matrix(minor(matrix, row, j))) for j in range(work.size)]
    signed = [minus(bars) if (row + j) % 2 else bars for j, bars in enumerate(minors)]
    each = listing(equal(written, formatter.scalar(value)) for written, value in zip(signed, cofactors, strict=True))
    rule, factor = "cofactor-vector" if common == 1 else "cofactor-vector-scaled", common
    if common.rational is not None and abs(common.rational) < 1:
        rule, factor = "cofactor-vector-cleared", common.inverse()
    arithmetic = step("cofactors", Identity(each), at=FULL)
    product = times(work.shifted_by(work.symbols.λ), call)
    return [
        step(
            rule,
            Given(equal(call, formatter.column(vector))),
            arithmetic,
            at=BRIEF,
            number=row + 1,
            factor=formatter.scalar(factor),
        ),
        step("cofactor-product", Identity(equal(product, image)), polynomial=function, vector=call),
    ], vector


def _scaled(source: Formula, entries: Vector, name: Name, work: Work) -> tuple[Formula, Eigenvector]:
    """Of length 1 for a symmetric matrix; and with a first non-zero entry that is positive."""
    lead = first_entry(entries)
    divisor = Scalar(1)
    bottom: Formula = UNIT
    if work.is_symmetric:
        divisor, bottom = square_root(work.numbers, dot(entries, entries)), Norm(source)
    elif not signs.is_real(lead):
        divisor, bottom = lead, work.formatter.scalar(lead)
    written = source if bottom == UNIT else Fraction(source, bottom)
    if signs.is_real(lead) and signs.sign(lead) < 0:
        divisor, written = -divisor, minus(written)
    found = Eigenvector(name, scaled(entries, divisor.inverse()), None)
    return relate(equal(name, written), "≈", column(found.in_decimals(work.digits) or [])), found


def _vectors(eigenvalue: Eigenvalue, sources: Sequence[tuple[Formula, Vector]], work: Work) -> Step:
    symbols, chains = work.symbols, []
    for number, (source, polynomials) in zip(eigenvalue.numbers, sources, strict=False):
        entries = tuple(at(entry, eigenvalue.value) for entry in polynomials)
        if isinstance(source, Matrix):
            chains.append(equal(source := indexed(symbols.w, number), work.formatter.column(entries)))
        chain, found = _scaled(source, entries, indexed(symbols.v, number), work)
        chains.append(chain)
        eigenvalue.vectors.append(found)
    claim = Eigenvectors(listing(chains), symbols.C, eigenvalue.names[0], tuple(v.name for v in eigenvalue.vectors))
    rule = "root-by-rows" if isinstance(sources[0][0], Matrix) else "root-unit" if work.is_symmetric else "root-vector"
    return step(rule, claim, at=BRIEF, value=eigenvalue.names[0])


def find_named_vectors(function: Name, eigenvalues: Sequence[Eigenvalue], work: Work) -> Step:
    """Fills in the vectors of every root of one named polynomial."""
    polynomial, symbols = work.polynomials[function], work.symbols
    family = [e for e in eigenvalues if e.is_named and work.is_root(e.value, polynomial)]
    name = Name(symbols.w.letter, accent="tilde" if function.sub else "")
    steps, vector = _cofactors(function, family, Call(name, (symbols.λ,)), work) or ([], None)
    for eigenvalue in family:
        if vector:
            sources: list[tuple[Formula, Vector]] = [(Call(name, eigenvalue.names[:1]), vector)]
        else:
            basis = polynomial_basis(work.rows, eigenvalue.value, work.is_symmetric)
            sources = [(work.formatter.column(each), each) for each in basis]
        steps.append(_vectors(eigenvalue, sources, work))
    return section("eigenvectors", steps, value=tuple(eigenvalue.names[0] for eigenvalue in family))
