import pytest
from flint import fmpq, fmpq_mat

from solver.algebraic import signs
from solver.algebraic.balls import BeyondBudget, round_rational
from solver.algebraic.linear import rows_of, shifted
from solver.algebraic.radicals import square_root
from solver.algebraic.roots import roots_of
from solver.algebraic.scalar import Field, Scalar, factors, total
from solver.eigenspace import gram_schmidt
from solver.elimination import Reduction
from solver.large import blocks
from solver.spectrum import LAMBDA, determinant, factorise


def test_a_nested_root_is_undone():
    field = Field()
    two, three = square_root(field, Scalar(2)), square_root(field, Scalar(3))
    assert square_root(field, two * three * 2 + 5) == two + three


def test_roots_closer_than_any_float_are_ordered():
    # Mignotte's x³ − 2(ax − 1)² has two roots very near 1/a.
    a = 10**20
    roots = roots_of(Field(), [Scalar(c) for c in (-2, 4 * a, -2 * a * a, 1)])
    assert [signs.sign(root - Scalar(fmpq(1, a))) for root in roots] == [1, 1, -1]
    assert signs.is_zero(total(roots) - 2 * a * a)


def test_halves_round_away_from_zero():
    assert [round_rational(fmpq(n, 8), 2).units for n in (1, -1, 3)] == [13, -13, 38]


def test_a_repeated_root_gets_its_multiplicity_and_an_orthogonal_basis():
    rows = rows_of(fmpq_mat([[2, 1, 1], [1, 2, 1], [1, 1, 2]]))
    x = Scalar.of(Field(), LAMBDA)
    assert {f.polynomial: f.multiplicity for f in factorise(determinant(shifted(rows, x)))} == {x - 4: 1, x - 1: 2}
    assert gram_schmidt(Reduction(shifted(rows, Scalar(1))).null_basis()) == [(1, -1, 0), (1, 1, -2)]


def test_a_jordan_block_has_one_vector():
    (block,) = blocks(fmpq_mat([[3 * (i == j) + (j == i + 1) for j in range(8)] for i in range(8)]), None)
    assert (block.multiplicity, len(block.basis)) == (8, 1)


def test_work_is_metered():
    with pytest.raises(BeyondBudget):
        (Scalar.letter(Field(budget=1000), "x") + 1) ** 200


@pytest.mark.parametrize("count", [8, 200])
def test_factors_do_not_depend_on_how_many_generators_the_field_has(count):
    field = Field()
    a, *_, b, c = (Scalar.letter(field, key) for key in range(count))
    constant, found = factors((a * c - 2) ** 2 * (b + c) * 6)
    assert (constant, dict(found)) == (6, {a * c - 2: 2, b + c: 1})
    assert factors(a.inverse() * 3) == (3, [])
