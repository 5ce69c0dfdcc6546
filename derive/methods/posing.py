"""States the matrix of a problem, and takes the route that suits it."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import replace

from derive.inputs.matrices import TypedMatrix
from derive.inputs.notation import Notation
from derive.messages import Refusal
from derive.methods import large
from derive.methods.budget import refuse_beyond_budget
from derive.methods.cases import compared
from derive.methods.eigen import Solved, solve
from derive.methods.options import Options
from derive.methods.step import BRIEF, Cell, Step, step
from derive.methods.symbols import Symbols
from derive.methods.work import Conditions, Work
from derive.methods.writing import Formatter, are_decimals
from derive.notation.build import equal, listing, number
from derive.notation.tree import Formula, Name, Root
from derive.proof.claims import Assumed, Given
from derive.proof.words import Sort
from solver.algebraic import signs
from solver.algebraic.linear import Rows
from solver.algebraic.positivity import is_nonnegative
from solver.algebraic.scalar import Radical


def work_on(matrix: TypedMatrix, options: Options, symbols: Symbols, rows: Rows | None = None) -> Work:
    """On the matrix as it was typed, or on other `rows` that were made from it."""
    rows = rows or matrix.rows
    diagonal_is_plain = all(signs.is_number(row[k]) for k, row in enumerate(rows[: len(rows[0])]))
    unit: Formula = Root(number(-1)) if Name("i") in matrix.letters else Name("i")
    formatter = Formatter(symbols.λ, matrix.has_decimals and are_decimals(rows), diagonal_is_plain, unit)
    return Work(matrix.numbers, rows, symbols, formatter, options.digits, working=options.working, labels=matrix.labels)


def given(matrix: TypedMatrix, work: Work, rule: str, is_large: bool) -> list[Step]:
    s = work.symbols
    sorts = dict.fromkeys((*matrix.letters, s.λ), Sort.SCALAR) | {s.I: Sort.IDENTITY}
    named = [step("variables-named", at=BRIEF, names=matrix.labels)] * bool(matrix.labels)
    if is_large:
        return [step(rule, replace(large.given_matrix(work, matrix.written), declares=sorts), at=BRIEF), *named]
    refuse_beyond_budget(matrix.rows)
    divisors = Conditions()
    for divisor in matrix.divisors:
        divisors.require(divisor)
    work.conditions = Conditions(divisors.added)
    radicals = {g.radicand for row in matrix.rows for x in row for g in x.generators() if isinstance(g, Radical)}
    domain = [compared(divisor, "≠", work.formatter) for divisor in divisors.added]
    domain += [
        compared(each, "≥", work.formatter) for each in radicals if each.has_letters and not is_nonnegative(each)
    ]
    opening = [step("assume-domain", Assumed(listing(domain), declares=sorts), at=BRIEF)] if domain else []
    real = [step("letters-are-real", at=BRIEF, letters=matrix.letters)] * bool(matrix.letters)
    return [*opening, step(rule, Given(equal(s.C, matrix.written), declares=sorts), at=BRIEF), *named, *real]


def solved_by_best_route(
    work: Work, is_large: bool, diagonalising: bool, labels: Sequence[Cell] | None = None
) -> Solved:
    return large.solve_large(work, diagonalising, labels or work.labels) if is_large else solve(work, diagonalising)


def exponents(options: Options, letters: Iterable[Name]) -> list[Name]:
    """The letters of questions such as power=k."""
    found = [question.given for question in options.questions if isinstance(question.given, Name)]
    if clash := next((name for name in letters if name.letter in {each.letter for each in found}), None):
        raise Refusal("exponent-taken", letter=Name(clash.letter))
    return found


def with_its_name(notation: Notation, matrix: TypedMatrix, ours: Name, role: str) -> Notation:
    """A matrix that was typed as `S = …` stays S, unless that letter is needed for something else."""
    name, letters = matrix.name, notation.letters
    taken = {each.letter for each in (*matrix.letters, *letters.values())} | set("ijπ")
    if name is None or name == ours or role in letters or name.letter in taken:
        return notation
    return replace(notation, letters={**letters, ours.letter: name})
