"""Seeded values for the names of a claim in any dimension. They are built to have the properties that are assumed."""

from __future__ import annotations

from dataclasses import field
from functools import cache, lru_cache
from random import Random
from typing import Literal

from flint import fmpq, fmpq_mat

from derive.notation.indexed import CLASS_SIZE, Family, Trait, Traits
from derive.proof.verdict import Undecidable
from derive.records import record
from solver.algebraic.linear import rational_diagonal

# Orthogonal matrices with no other pattern, which would make false claims true.
_RIGHT = {
    2: (5, [[3, -4], [4, 3]]),
    4: (39, [[-34, 10, -11, 12], [16, 32, -4, 15], [3, 6, -30, -24], [-10, 19, 22, -24]]),
}
# All but the last column add up to zero, as centred data do.
_LEFT = {2: (13, [[5, -12], [12, 5]]), 4: (14, [[11, 1, 5, 7], [1, -5, -11, 7], [-7, -7, 7, 7], [-5, 11, -1, 7]])}
_SINGULAR = {2: (10, 5), 4: (14, 10, 6, 4)}
_MEAN = (3, -1, 2, 5)
_ENTRIES = {2: (1, 2, 3, -1, -2), 4: (1, 2, 3, 4, 5, 7, -1, -2, -3, -4)}
_NUMBERS = {2: (2, 3, 5, 7), 4: tuple(range(5, 60))}
_MOST_DRAWS = 8
DataKind = Literal["centred", "shifted", "any"]
Variable = tuple[Family, tuple[int, ...]]


@record
class Convention:
    """What authors leave unsaid. `plain` values have no property but symmetry.

    In a `textbook` example, a λ or σ without an index is the first one.
    """

    plain: bool = False
    size: int = 4
    truncated: bool = False
    kept: int = 2
    samples_in_columns: bool = False
    data: DataKind = "any"
    seed: int = 0
    textbook: bool = False


@cache
def _basis(size: int, left: bool) -> fmpq_mat:
    scale, rows = (_LEFT if left else _RIGHT)[size]
    return fmpq_mat(rows) / scale


def with_eigenvalues(eigenvalues: list[fmpq]) -> fmpq_mat:
    basis = _basis(len(eigenvalues), False)
    return basis * rational_diagonal(eigenvalues) * basis.transpose()


def eigenvalues_of(matrix: fmpq_mat) -> list[fmpq]:
    """Of a `spectral` matrix."""
    basis = _basis(matrix.nrows(), False)
    rotated = basis.transpose() * matrix * basis
    return [rotated[k, k] for k in range(matrix.nrows())]


def column(matrix: fmpq_mat, index: int) -> fmpq_mat:
    if not 1 <= index <= matrix.ncols():
        raise Undecidable("no-example")
    return fmpq_mat([[row[index - 1]] for row in matrix.tolist()])


@lru_cache(maxsize=4096)
def _drawn(key: str, choices: tuple[int, ...], count: int) -> tuple[int, ...]:
    chance = Random(key)
    return tuple(chance.choice(choices) for _ in range(count))


@record
class Example:
    traits: Traits
    convention: Convention
    _made: dict[Variable, fmpq | fmpq_mat] = field(default_factory=dict, compare=False)

    def _has(self, family: Family, trait: Trait) -> bool:
        is_kept = not self.convention.plain or trait in ("symmetric", "count", "kept")
        return is_kept and self.traits.has(family, trait)

    def _numbers(self, key: object, count: int) -> list[int]:
        return list(_drawn(f"{key} {self.convention.seed}", _ENTRIES[self.convention.size], count))

    def _singular_values(self) -> list[fmpq]:
        found = [fmpq(each) for each in _SINGULAR[self.convention.size]]
        return found if self.convention.data == "any" else [*found[:-1], fmpq(0)]

    def _eigenvalues(self) -> list[fmpq]:
        """Those of the data's covariance, or where there is an SVD, of its Gram matrix."""
        has_svd = "singular" in self.traits.every
        return [each * each / (1 if has_svd else self.convention.size) for each in self._singular_values()]

    def _diagonal(self, family: Family) -> list[fmpq]:
        return self._singular_values() if self._has(family, "singular") else self._eigenvalues()

    def _samples(self, family: Family) -> fmpq_mat:
        """One in each row."""
        size = self.convention.size
        if self.convention.plain:
            return self._any_matrix(family.letter.lower() + family.accent + family.label)
        made = _basis(size, True) * rational_diagonal(self._singular_values()) * _basis(size, False).transpose()
        is_raw = self.convention.data == "shifted" and not family.accent + family.label
        return made + fmpq_mat([list(_MEAN[:size])] * size) if is_raw else made

    def _any_matrix(self, key: object) -> fmpq_mat:
        size = self.convention.size
        made = fmpq_mat(size, size, self._numbers(key, size * size))
        while not made.det() or made == made.transpose():
            made += rational_diagonal([1] * size)
            made[0, 1] += 2
        return made

    def _matrix(self, family: Family, at: tuple[int, ...]) -> fmpq_mat:
        size = self.convention.size
        if self._has(family, "data") or (self.traits.has(family, "data") and not at):
            return self._samples(family).transpose() if self.convention.samples_in_columns else self._samples(family)
        has_short = any(other.letter == family.letter and other.label for other in self.traits.of)
        is_short = self.convention.truncated and (bool(family.label or at) or not has_short)
        first = rational_diagonal([int(k < self.convention.kept) for k in range(size)])
        if self._has(family, "diagonal"):
            return rational_diagonal(self._diagonal(family))
        if self._has(family, "orthonormal"):
            basis = _basis(size, self._has(family, "left"))
            return basis * first if is_short else basis
        if self._has(family, "spectral"):
            is_main = not at and (not family.label or sum("spectral" in each for each in self.traits.of.values()) == 1)
            others = (fmpq(abs(x) + 6 * k) for k, x in enumerate(self._numbers((family, at), size)))
            return with_eigenvalues(self._eigenvalues() if is_main else sorted(others, reverse=True))
        if self._has(family, "gram"):
            return self._samples(family.but(label="gram"))
        made = self._any_matrix((family, at))
        return made.transpose() * made if self._has(family, "symmetric") else made

    def _vector(self, family: Family, at: tuple[int, ...]) -> fmpq_mat:
        size = self.convention.size
        ones = fmpq_mat(size, 1, [1] * size)
        if family.letter == "1":
            return ones
        if self._has(family, "oblique") and not at:
            return column(_basis(size, True), 1)
        if self._has(family, "orthonormal"):
            return column(_basis(size, self._has(family, "left")), at[0] if at else self.traits.columns.get(family, 1))
        if self.traits.has(family, "mean") and not at:
            return self._samples(Family("x", "", "", "vector")).transpose() * ones / size
        if at and (self.traits.has(family, "data") or (self.traits.has(family, "mean") and family.letter in "xX")):
            return column(self._samples(family).transpose(), at[0])
        return fmpq_mat(size, 1, self._numbers((family, at), size))

    def _scalar(self, family: Family, at: tuple[int, ...]) -> fmpq:
        size = self.convention.size
        if self._has(family, "count") and not at:
            return fmpq(self.convention.kept if self._has(family, "kept") and self.convention.truncated else size)
        if family.accent == "bar" and not at and (sample := family._replace(accent="")) in self.traits.of:
            drawn = (self.value((sample, (k,))) for k in range(1, size + 1))
            return sum((each for each in drawn if isinstance(each, fmpq)), fmpq(0)) / size
        if family.letter in "nN" and len(at) == 1:
            return fmpq(CLASS_SIZE)
        if self._has(family, "oblique") and at and 1 <= at[-1] <= size:
            return _basis(size, True)[at[-1] - 1, 0]
        place = (1,) if self.convention.textbook and not at else at
        if self._has(family, "diagonal") and len(place) == 1 and 1 <= place[0] <= size:
            return self._diagonal(family)[place[0] - 1]
        # Two names with one value would make false claims true. The small examples only show a failure.
        taken = [value for value in self._made.values() if isinstance(value, fmpq) and size > 2]
        draws = _drawn(f"{family} {at} {self.convention.seed}", _NUMBERS[size], _MOST_DRAWS)
        return fmpq(next((each for each in draws if each not in taken), draws[0]))

    def value(self, variable: Variable) -> fmpq | fmpq_mat:
        if variable not in self._made:
            kind = variable[0].kind
            make = self._scalar if kind == "scalar" else self._vector if kind == "vector" else self._matrix
            self._made[variable] = make(*variable)
        return self._made[variable]
