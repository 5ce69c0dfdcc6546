"""Puts the sections of an eigenvalue problem in order, for the general case and then for special ones."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import combinations

from derive.methods.cases import compared, name_of, solutions
from derive.methods.decimal_working import find_rounded_vectors
from derive.methods.diagonalisation import diagonalise
from derive.methods.eigenvalues import find_eigenvalues
from derive.methods.eigenvectors import find_eigenvectors
from derive.methods.named_vectors import find_named_vectors, has_vector_in_letters
from derive.methods.step import BRIEF, Step, demoted, section, step
from derive.methods.work import Conditions, Eigenvalue, Work
from derive.notation.build import equal, implies, listing
from derive.notation.tree import Formula
from derive.proof.claims import Assumed, Case
from solver.algebraic import signs
from solver.algebraic.letters import substitute
from solver.algebraic.scalar import Radical, RootOf, Scalar

_MOST_CASES = 12


@dataclass
class Solved:
    """`eigenvalues` is empty where letters end the solution before the eigenvectors.

    The first section finds the eigenvalues. `starts` has the number of the first vector that each later one finds.
    """

    sections: list[Step]
    eigenvalues: list[Eigenvalue] = field(default_factory=list)
    conditions: list[Scalar] = field(default_factory=list)
    ending: list[Step] = field(default_factory=list)
    starts: list[int] = field(default_factory=list)


def solve(work: Work, diagonalising: bool) -> Solved:
    opening, eigenvalues = find_eigenvalues(work)
    if eigenvalues is None:
        return Solved([opening])
    if stuck := next((each for each in eigenvalues if has_vector_in_letters(each, work)), None):
        last = step("no-vector-formula", at=BRIEF, value=stuck.names[0])
        return Solved([replace(opening, substeps=(*opening.substeps, last))])
    # An eigenspace is too large if its eigenvalue coincides with a later one, so all are told apart first.
    for earlier, later in combinations(eigenvalues, 2):
        work.conditions.require(earlier.value - later.value)
    sections: dict[int, Step] = {}
    for index, eigenvalue in enumerate(eigenvalues):
        if not eigenvalue.is_named:
            sections[eigenvalue.numbers[0]] = find_eigenvectors(eigenvalue, eigenvalues[:index], work)
        elif eigenvalue.exact:
            sections[eigenvalue.numbers[0]] = find_rounded_vectors(eigenvalue, work)
        elif not eigenvalue.vectors:
            function = next(f for f, p in work.polynomials.items() if work.is_root(eigenvalue.value, p))
            sections[eigenvalue.numbers[0]] = find_named_vectors(function, eigenvalues, work)
    ending = [diagonalise(eigenvalues, work)] if diagonalising else []
    if conditions := work.conditions.needed():
        assumed = step(
            "assume-general", Assumed(listing(compared(c, "≠", work.formatter) for c in conditions)), at=BRIEF
        )
        opening = replace(opening, substeps=(*opening.substeps, assumed))
    return Solved([opening, *sections.values()], eigenvalues, conditions, ending, list(sections))


def special_cases(work: Work, conditions: list[Scalar], diagonalising: bool) -> list[Step]:
    """A section for each way in which an assumption can fail. Those before it still hold, so no cases overlap."""
    return _Cases(diagonalising).of(work, conditions, [])


def _has_root_of_letters(work: Work) -> bool:
    roots = (g for row in work.rows for entry in row for g in entry.generators() if isinstance(g, Radical))
    return not all(signs.is_number(root.radicand) for root in roots)


@dataclass
class _Cases:
    diagonalising: bool
    count: int = 0

    def of(self, work: Work, conditions: list[Scalar], path: list[Formula]) -> list[Step]:
        sections = []
        for index, condition in enumerate(conditions):
            nonzero = [*work.conditions.known, *conditions[:index]]
            kept = [compared(value, "≠", work.formatter) for value in nonzero]
            found = solutions(condition, nonzero) if self.count < _MOST_CASES else None
            if found and _has_root_of_letters(work) and not all(signs.is_number(value) for _, value in found):
                found = None
            # A root that has only a name belongs to this matrix, and cannot be written into the next.
            if found and any(isinstance(each, RootOf) for _, value in found for each in value.generators()):
                found = None
            if found is None:
                when = (*path, *kept, compared(condition, "=", work.formatter))
                sections.append(section("special-case", [step("case-left-open", at=BRIEF)], conditions=when))
            for letter, value in found or ():
                try:
                    rows = tuple(tuple(substitute(x, {letter: value}) for x in row) for row in work.rows)
                    still = [substitute(x, {letter: value}).numerator for x in nonzero]
                except ZeroDivisionError:
                    continue
                if not any(map(signs.is_zero, still)):
                    self.count += 1
                    known = Conditions(x for x in still if not signs.is_number(x))
                    formatter = replace(work.formatter, spellings={})
                    inner = Work(work.numbers, rows, work.symbols, formatter, work.digits, known)
                    sections.append(self._case(inner, kept, equal(name_of(letter), formatter.scalar(value)), path))
        return sections

    def _case(self, work: Work, kept: list[Formula], value: Formula, path: list[Formula]) -> Step:
        matrix = equal(work.symbols.C, work.formatter.matrix(work.rows))
        opening = step("case-matrix", Case(implies(listing([*kept, value]), matrix), work.symbols.C), at=BRIEF)
        solved = solve(work, self.diagonalising)
        steps = [demoted(inner) for part in (*solved.sections, *solved.ending) for inner in part.substeps]
        results = [replace(s, detail=BRIEF) if s.rule in _RESULTS else s for s in steps[1:]]
        deeper = self.of(work, solved.conditions, [*path, value])
        return section("special-case", [opening, *results, *deeper], scoped=True, conditions=(*path, *kept, value))


_RESULTS = {
    *("read-diagonal", "one-eigenvalue", "list-eigenvalues", "list-complex", "list-repeated", "list-falling"),
    *("assume-general", "standard-basis", "not-diagonalisable"),
}
