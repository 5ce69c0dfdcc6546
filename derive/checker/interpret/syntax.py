"""Small questions about how a formula is written."""

from __future__ import annotations

import re
from collections.abc import Sequence

from derive.checker.interpret.shapes import Shape, cells_of, is_matrix
from derive.checker.resolve import habits
from derive.checker.resolve.scope import shift_of
from derive.checker.statements import Statement
from derive.notation.build import NOUGHT, factors_of, number, power, terms_of, unsigned
from derive.notation.tree import (
    Apply,
    Bars,
    Call,
    Dots,
    Entry,
    Formula,
    Listing,
    Matrix,
    Name,
    Norm,
    Power,
    Product,
    Set,
    Signed,
    Sum,
    Transpose,
    Tuple,
    names_in,
    walk,
)

_STEP_COUNT = re.compile("0|[a-z][-+][0-9]|[5-9][0-9]|[0-9]{3}")


def letter_of(formula: Formula | None) -> str:
    return formula.letter if isinstance(formula, Name) else ""


def sub_of(formula: Formula | None) -> str:
    return formula.sub if isinstance(formula, Name | Entry) else ""


def digit_of(formula: Formula | None) -> int | None:
    """A subscript from 1 to 9."""
    sub = sub_of(formula)
    return int(sub) if sub in tuple("123456789") else None


def untransposed(formula: Formula | None) -> Formula | None:
    return formula.body if isinstance(formula, Transpose) else formula


def parts_of(formula: Formula) -> tuple[Formula, ...]:
    return cells_of(formula) or (formula.items if isinstance(formula, Tuple | Set | Listing) else ())


def has_node(formula: Formula, kind: type[Formula]) -> bool:
    return kind in map(type, walk(formula))


def has_cells(formula: Formula) -> bool:
    return not {Matrix, Tuple}.isdisjoint(map(type, walk(formula)))


def has_two_signs(formula: Formula) -> bool:
    return any(isinstance(node, Signed) and node.sign in "±∓" for node in walk(formula))


def inside(formula: Formula) -> Formula:
    """The matrix of a determinant, or else the formula itself."""
    return formula.argument if isinstance(formula, Apply) else formula.body if isinstance(formula, Bars) else formula


def wraps_shift(formula: Formula) -> bool:
    """C − λI, by itself or inside one operator, as in det(C − λI)."""
    return shift_of(inside(formula)) is not None


def is_capital(formula: Formula) -> bool:
    return isinstance(formula, Name) and habits.is_capital(formula.letter)


def is_square(shape: Shape) -> bool:
    return is_matrix(shape) and shape[0] == shape[1]


def is_diagonal(value: Formula) -> bool:
    if isinstance(value, Apply):
        return value.operator == "diag"
    rows = value.rows if isinstance(value, Matrix) else ()
    return bool(rows) and all(cell == NOUGHT for i, row in enumerate(rows) for j, cell in enumerate(row) if i != j)


def is_triangular(value: Formula) -> bool:
    """As the R of a QR factorisation is, and no diagonal matrix."""
    rows = value.rows if isinstance(value, Matrix) and not is_diagonal(value) else ()
    return bool(rows) and all(cell == NOUGHT for i, row in enumerate(rows) for cell in row[:i])


def shows_shift(value: Formula) -> bool:
    """Whether one amount is still to be taken from each entry of its diagonal."""
    diagonal = [row[k] for k, row in enumerate(value.rows) if row[k:]] if isinstance(value, Matrix) else []
    amounts = {cell.terms[-1] if isinstance(cell, Sum) else None for cell in diagonal}
    others = set(cells_of(value)).difference(diagonal)
    return len(amounts) == 1 and None not in amounts and not any(isinstance(cell, Sum) for cell in others)


def diagonaliser(head: Formula, value: Formula, by_transpose: bool = False) -> Formula | None:
    """The P of D = P⁻¹AP or of A = PDP⁻¹, whichever side of the product has the inverse."""
    factors = factors_of(value)
    if len(factors) != 3 or head in names_in(value) or not {letter_of(head), letter_of(factors[1])} & habits.SPECTRA:
        return None
    for name, other in ((factors[0], factors[2]), (factors[2], factors[0])):
        if isinstance(name, Name) and (other == Power(name, number(-1)) or (by_transpose and other == Transpose(name))):
            return name
    return None


def is_head(member: Formula) -> bool:
    """Whether it can be given a value, as v, p(λ), (x, y) and Var(x) can."""
    if isinstance(member, Apply):
        return member.operator in ("Var", "Cov", "ker", "rref")
    if isinstance(member, Call):
        return all(isinstance(each, Name) for each in member.arguments)
    if parts := parts_of(member):
        return all(isinstance(each, Name) or each == NOUGHT for each in parts) and any(map(names_in, parts))
    return isinstance(untransposed(member), Name) and member != Name("I")


def is_row_operation(statement: Statement) -> bool:
    names = [name for member in statement.members for name in names_in(member)]
    rows = [name for name in names if name.letter in ("R", "r", "L", "row") and name.sub.isdecimal()]
    is_arrow = any(operator in ("→", "←", "↔") for operator in statement.operators)
    return bool(rows) and len(rows) == len(names) and (is_arrow or (len(rows) > 1 and rows[0].letter != "r"))


def is_recurrence(sides: Sequence[Formula]) -> bool:
    """Whether one letter stands for two terms of a sequence, as in xₖ = Axₖ₋₁ and x₂ = A²x₀."""
    both = Sum(tuple(sides))
    indexed = [name for name in names_in(both) if name.sub and name.letter not in "λσ"]
    counted = {name.letter for name in indexed if _STEP_COUNT.fullmatch(name.sub)}
    return not has_node(both, Dots) and any(sum(name.letter == each for name in indexed) > 1 for each in counted)


def _may_be_function(node: Formula) -> bool:
    """C(0), F(n) and proj(a)"""
    if not isinstance(node, Call):
        return False
    is_counted = all(name.letter in (*habits.INDICES, *"ℝℂ") for each in node.arguments for name in names_in(each))
    return node.function.letter not in "λσ" and (is_counted or len(node.function.letter) > 1)


def has_other_reading(sides: Sequence[Formula]) -> bool:
    """Whether a link in letters holds notation that our examples give no meaning, such as a function, a rate or i."""
    nodes = [node for side in sides for node in walk(side)]
    runs = ["".join(names_in(each)[0].letter if names_in(each) else " " for each in factors_of(node)) for node in nodes]
    is_complex = any(isinstance(node, Product) and Name("i") in node.factors for node in nodes)
    is_complex |= any("Re" in run or "Im" in run for run in runs)
    has_rate = any(isinstance(node, Name) and "dot" in node.accent for node in nodes)
    has_other_norm = any(isinstance(node, Norm) and node.order not in ("", "2", "F") for node in nodes)
    # Beside Aᵗ⁻¹, the t of Aᵗ is no transpose.
    raised = {node.base for node in nodes if isinstance(node, Power) and Name("t") in names_in(node.exponent)}
    has_function = any(
        _may_be_function(node) or (isinstance(node, Transpose) and node.body in raised) for node in nodes
    )
    # Nobody squares a matrix of eigenvectors, so the P of P² is a projection.
    has_projection = any(power(Name(letter), 2) in nodes for letter in habits.PROJECTIONS)
    return has_projection or is_complex or has_rate or has_other_norm or has_function or is_recurrence(sides)


def is_linear_equation(statement: Statement) -> bool:
    """2x − y + z = 5 or ax + by = c: a sum on the left, and no product but of small Latin letters."""
    if statement.operators != ("=",) or not isinstance(statement.members[0], Sum):
        return False
    terms = (factors_of(unsigned(term)) for member in statement.members for term in terms_of(member))
    lettered = ([factor for factor in factors if names_in(factor)] for factors in terms)
    return all(
        isinstance(each, Name) and (len(own) == 1 or "a" <= each.letter <= "z") for own in lettered for each in own
    )
