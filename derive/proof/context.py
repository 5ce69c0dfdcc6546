"""What is known at one point of a derivation."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from typing import Self

from derive.notation.tree import Formula, Name
from derive.proof.enclosed import Enclosed
from derive.proof.totals import Totals
from derive.proof.words import IDENTITY, Atom, Sort, Words, single
from derive.records import record
from solver.algebraic import signs
from solver.algebraic.linear import Rows
from solver.algebraic.positivity import is_nonzero, is_positive
from solver.algebraic.scalar import Field, Scalar

Value = Scalar | Rows | Words | Enclosed


@record
class Function:
    parameters: tuple[Formula, ...]
    body: Formula


@record
class Spectrum:
    """The names of all of a matrix's eigenvalues, in their order, and of a certified basis of eigenvectors, if any."""

    names: tuple[Name, ...]
    basis: tuple[Name, ...] = ()


@dataclass
class Context:
    """If `generic`, whatever is not always zero may be divided by; otherwise that must follow from `nonzero`."""

    numbers: Field = field(default_factory=Field)
    values: dict[Formula, Value] = field(default_factory=dict)
    functions: dict[Name, Function] = field(default_factory=dict)
    facts: set[Formula] = field(default_factory=set)
    nonzero: tuple[Scalar, ...] = ()
    positive: tuple[Scalar, ...] = ()
    generic: bool = False
    totals: Totals | None = None
    determinants: dict[Rows, Scalar] = field(default_factory=dict)
    spectra: dict[Name, Spectrum] = field(default_factory=dict)
    defined: dict[Formula, Formula] = field(default_factory=dict)
    completions: dict[Name, tuple[Name, ...]] = field(default_factory=dict)

    def special(self, formula: Formula) -> Value | None:
        """A subclass may give a formula a meaning of its own."""
        return None

    def child(self) -> Self:
        return replace(
            self,
            values=dict(self.values),
            functions=dict(self.functions),
            facts=set(self.facts),
            spectra=dict(self.spectra),
            defined=dict(self.defined),
            completions=dict(self.completions),
        )

    def clear(self) -> None:
        """All at once, so that nothing outlives what it rests on."""
        self.values, self.functions, self.facts, self.spectra = {}, {}, set(), {}
        self.nonzero, self.positive, self.totals = (), (), None
        self.defined, self.completions = {}, {}

    def declare(self, name: Name, sort: Sort) -> None:
        if sort is Sort.SCALAR:
            self.values[name] = Scalar.letter(self.numbers, name)
        else:
            self.values[name] = IDENTITY if sort is Sort.IDENTITY else single((Atom(name, sort),))

    def is_nonzero(self, value: Scalar) -> bool:
        if self.generic or signs.is_number(value):
            return not signs.is_zero(value)
        if is_nonzero(value, self.nonzero + self.positive):
            return True
        return bool(self.positive) and any(is_positive(each, self.positive, self.nonzero) for each in (value, -value))
