"""A name whose sort is known, and whose subscript is told apart into a label and indices."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import field
from itertools import product
from typing import Literal, NamedTuple

from derive.notation.tree import Formula, Name, walk
from derive.records import lazy, record

Kind = Literal["scalar", "vector", "matrix"]
Trait = Literal[
    "symmetric",
    "spectral",
    "orthonormal",
    "left",
    "diagonal",
    "singular",
    "data",
    "gram",
    "mean",
    "count",
    "kept",
    "oblique",
]
"""A `spectral` matrix has the `orthonormal` vectors for its eigenvectors, and a `left` one is U of an SVD. A `gram`
matrix M has them for those of MᵀM. A `count` is a size, and `kept` the number of components that are kept. An
`oblique` vector has length 1, but is no eigenvector, and `oblique` numbers are the entries of one."""
CLASS_SIZE = 2
"""Class k holds the samples 2k − 1 and 2k."""


class Family(NamedTuple):
    """What v, v₁ and vᵢ have in common. The B of S_B is a label."""

    letter: str
    accent: str
    label: str
    kind: Kind

    def but(self, *, letter: str | None = None, label: str | None = None, kind: Kind | None = None) -> Family:
        return Family(letter or self.letter, self.accent, self.label if label is None else label, kind or self.kind)


class Index(NamedTuple):
    """k + 1 is the letter k with the offset 1, and 2 has no letter."""

    letter: str
    offset: int = 0


_ANY = Index("*")


@record
class Indexed(Formula):
    """A vector is always a column."""

    family: Family
    indices: tuple[Index, ...] = ()


Indexed._children = Indexed._descendants = ()  # type: ignore[assignment]


@record
class Over(Formula):
    """A sum or product that binds an index. Without a last value it runs over the whole dimension."""

    operator: str
    index: str
    first: Formula
    last: Formula | None
    body: Formula


@record
class Picked(Formula):
    """(AB)ᵢⱼ"""

    base: Formula
    indices: tuple[Index, ...]


@record
class Listed(Formula):
    """[v₁ … vₙ]: one vector or number for each value of the index, in a row, in a column or on a diagonal."""

    layout: Literal["row", "column", "diagonal"]
    items: Over


@record
class Definition:
    """zᵢⱼ = xᵢᵀvⱼ, or with `parameters`, f(x) = Tx. The head may also be a derivative."""

    head: Formula
    body: Formula
    parameters: tuple[Indexed, ...] = ()

    @lazy
    def letters(self) -> set[str]:
        """Those of the head, in lower case."""
        return {symbol.family.letter.lower() for symbol in symbols_in(self.head)}


Definitions = Mapping[Formula, Definition]


def key_of(head: Formula) -> Formula:
    """A letter among a head's indices stands for every value."""
    if isinstance(head, Indexed) and any(index.letter for index in head.indices):
        return Indexed(head.family, tuple(_ANY if index.letter else index for index in head.indices))
    return head


def definition_of(symbol: Indexed, definitions: Definitions) -> Definition | None:
    if not symbol.indices:
        return definitions.get(symbol)
    patterns = product(*((index, _ANY) for index in symbol.indices)) if definitions else ()
    return next(filter(None, (definitions.get(Indexed(symbol.family, each)) for each in patterns)), None)


@record
class Applied(Formula):
    """A function of the student's, with its arguments."""

    function: Indexed
    arguments: tuple[Formula, ...]


@record
class Traits:
    """What is assumed of each family. `columns` tells which eigenvector one without an index is, if not the first."""

    of: Mapping[Family, frozenset[Trait]] = field(default_factory=dict)
    columns: Mapping[Family, int] = field(default_factory=dict)

    @lazy
    def every(self) -> set[Trait]:
        """Those that any family has."""
        return {trait for own in self.of.values() for trait in own}

    def has(self, family: Family, trait: Trait) -> bool:
        return trait in self.of.get(family, ())


def symbols_in(formula: Formula) -> list[Indexed]:
    known: list[Indexed] | None = getattr(formula, "_symbols", None)
    if known is None:
        known = list(dict.fromkeys([n for n in walk(formula) if type(n) is Indexed]))
        formula._symbols = known  # type: ignore[attr-defined]
    return known


def free_indices(formula: Formula) -> list[str]:
    """The letters in subscripts that no sum binds."""
    # Asked of each repair of a link in each model, and a repair shares most of its nodes with the link.
    known: list[str] | None = getattr(formula, "_free", None)
    if known is None:
        own = formula.indices if isinstance(formula, Indexed | Picked) else ()
        found = [index.letter for index in own if index.letter]
        found += [letter for child in formula._children for letter in free_indices(child)]
        bound = formula.index if isinstance(formula, Over) else None
        known = [letter for letter in dict.fromkeys(found) if letter != bound]
        formula._free = known  # type: ignore[attr-defined]
    return known


def written(family: Family, at: tuple[int, ...] = ()) -> Name:
    return Name(family.letter, family.label + "".join(map(str, at)), family.accent)
