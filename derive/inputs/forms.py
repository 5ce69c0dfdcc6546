"""Objectives that come down to quadratic forms: a quotient, a trace, or an error of reconstruction."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from derive.inputs.sorts import Sorts
from derive.messages import Refusal
from derive.notation.build import NOUGHT, UNIT, factors_of
from derive.notation.tree import (
    Apply,
    Big,
    Formula,
    Fraction,
    Name,
    Norm,
    Relation,
    Transpose,
    names_in,
    substituted,
    walk,
)
from derive.proof import rewriting, samples, values, words
from derive.proof.context import Context
from derive.proof.meaning import evaluate
from derive.proof.verdict import Undecidable
from derive.proof.words import Atom, Sort, Word, Words
from solver.algebraic.letters import substitute
from solver.algebraic.scalar import Scalar, content

_IDENTITY = Name("I")


@dataclass(frozen=True)
class Quotient:
    """The objective is vᵀ·top·v over vᵀ·bottom·v."""

    objective: Formula
    maximising: bool
    vector: Name
    sorts: Mapping[Name, Sort]
    top: Words
    bottom: Words


@dataclass(frozen=True)
class Form:
    """Under the constraint, the objective is `constant` plus `weight` times vᵀMv or tr(WᵀMW), for the `matrix` M."""

    objective: Formula
    constraint: Relation
    maximising: bool
    unknown: Name
    sorts: Mapping[Name, Sort]
    constant: Scalar
    weight: Scalar
    matrix: Words


def context_of(sorts: Mapping[Name, Sort]) -> Context:
    context = Context(generic=True)
    for name, sort in sorts.items():
        context.declare(name, sort)
    return context


def quadratic_parts(value: Scalar, vector: Name) -> tuple[Words, Words, Scalar]:
    """Q, b and c, from vᵀQv + bᵀv + c"""
    quadratic, linear, constant = [], [], Scalar(0)
    for coefficient, inner in samples.monomials(value, vector):
        if sum(atom.name == vector for word in inner for atom in word) > 2:
            raise Undecidable("not-polynomial")
        ends = [word if word[-1].name == vector else words.flipped(word) for word in inner]
        word = (*words.flipped(ends[0]), *ends[1]) if len(ends) == 2 else ends[0] if ends else ()
        if not word:
            constant += coefficient
        elif word[0].name == vector:
            quadratic.append((word[1:-1], coefficient))
        else:
            linear.append((words.flipped(word[:-1]), coefficient))
    return words.collected(quadratic, True, True), words.collected(linear, True, False), constant


def _trace_parts(value: Scalar, unknown: Name) -> tuple[Words, Scalar]:
    """M and c, from tr(WᵀMW) + c"""
    row, terms, constant = Atom(unknown, Sort.MATRIX, transposed=True), list[tuple[Word, Scalar]](), Scalar(0)
    for coefficient, inner in samples.monomials(value, unknown):
        cycled = [w for word in inner for w in words.rotations(word) if (w[0], w[-1]) == (row, row.flipped) and w[1:]]
        if not inner:
            constant += coefficient
        elif inner[1:] or not cycled or any(atom.name == unknown for atom in cycled[0][1:-1]):
            raise Undecidable("not-polynomial")
        else:
            terms.append((cycled[0][1:-1], coefficient))
    return words.collected(terms, True, True), constant


def _symmetric_part(matrix: Words) -> Words:
    return words.scaled(words.added(matrix, words.transposed(matrix)), Scalar(1) / 2)


def _matrix_of_form(value: Scalar, vector: Name) -> tuple[Words, Scalar]:
    matrix, linear, constant = quadratic_parts(value, vector)
    if linear.terms:
        raise Undecidable("not-polynomial")
    return matrix, constant


def _sorts(formulas: Sequence[Formula], unknown: Name, sort: Sort) -> dict[Name, Sort]:
    """A matrix that stands alone between the unknown and its transpose counts only by its symmetric part."""
    nodes = [node for formula in formulas for node in walk(formula)]
    found = Sorts(formulas).found
    for node in nodes:
        if isinstance(node, Norm) or (isinstance(node, Apply) and node.operator == "tr"):
            inside = names_in(node.body if isinstance(node, Norm) else node.argument)
            found |= {name: Sort.MATRIX for name in inside if name.letter.isupper() and name != _IDENTITY}
    below = [node.bottom for node in nodes if isinstance(node, Fraction)]
    counts = [each for each in below if not any(isinstance(node, Transpose | Norm) for node in walk(each))]
    found |= {name: Sort.SCALAR for each in counts for name in names_in(each)} | {unknown: sort}
    runs = (factors_of(node)[k : k + 3] for node in nodes for k in range(len(factors_of(node))))
    between = {run[1] for run in runs if run[::2] == (Transpose(unknown), unknown)}
    transposed = {node.body for node in nodes if isinstance(node, Transpose)}
    is_symmetric = {name for name in between - transposed if isinstance(name, Name) and found[name] is Sort.MATRIX}
    return {name: Sort.SYMMETRIC if name in is_symmetric else own for name, own in found.items()}


def is_nonzero_condition(formula: Formula) -> bool:
    return isinstance(formula, Relation) and formula.operators == ("≠",) and formula.members[1] == NOUGHT


def as_quotient(goal: Formula, maximising: bool) -> Quotient | None:
    """None unless it is a quotient of two quadratic forms in one vector."""
    if not isinstance(goal, Fraction):
        return None
    found = Sorts([goal]).found
    shared = [name for name in names_in(goal.bottom) if found[name] is Sort.VECTOR and name in names_in(goal.top)]
    for vector in reversed(shared):
        context = context_of(sorts := _sorts([goal], vector, Sort.VECTOR))
        try:
            parts = [
                _matrix_of_form(values.as_scalar(evaluate(side, context)), vector) for side in (goal.top, goal.bottom)
            ]
        except Undecidable:
            continue
        top, bottom = (_symmetric_part(matrix) for matrix, _ in parts)
        if top.terms and bottom.terms and not any(constant for _, constant in parts) and not has_sum(goal):
            return Quotient(goal, maximising, vector, sorts, top, bottom)
    return None


def has_sum(formula: Formula) -> bool:
    return any(isinstance(node, Big) for node in walk(formula))


def is_orthonormality(constraint: Relation) -> bool:
    right = constraint.members[1]
    return isinstance(right, Name) and right.letter == "I"


def as_form(goal: Formula, constraint: Relation, maximising: bool) -> Form | None:
    """None unless the constraint is vᵀv = 1 or WᵀW = I, perhaps with a matrix between."""
    is_matrix, (first, *rest) = is_orthonormality(constraint), factors_of(constraint.members[0])
    unknown = rest[-1] if rest else first
    if not (isinstance(unknown, Name) and first == Transpose(unknown) and len(rest) <= 2):
        return None
    if not (is_matrix or constraint.members[1] == UNIT) or not all(isinstance(each, Name) for each in rest):
        return None
    sized: dict[Formula, Formula] = {
        name: _IDENTITY for each in (goal, constraint) for name in names_in(each) if name.letter == "I"
    }
    goal, constraint = (
        substituted(goal, sized),
        Relation((constraint.members[0], sized.get(constraint.members[1], UNIT)), ("=",)),
    )
    context = context_of(sorts := _sorts([goal, constraint], unknown, Sort.MATRIX if is_matrix else Sort.VECTOR))
    if rest[1:] and (rest[0] == unknown or sorts[names_in(rest[0])[0]] is not Sort.SYMMETRIC):
        return None
    try:
        value, sides = values.as_scalar(evaluate(goal, context)), [evaluate(m, context) for m in constraint.members]
        if is_matrix:
            rules = rewriting.rules_in([(sides[0], sides[1])])
            matrix, constant = _trace_parts(values.as_scalar(rewriting.rewritten(value, rules, context)), unknown)
        else:
            known = dict.fromkeys(words.inner_products(values.as_scalar(sides[0])), Scalar(1))
            matrix, constant = _matrix_of_form(substitute(value, known), unknown)
    except (Undecidable, ZeroDivisionError):
        raise Refusal("not-a-form", goal.span) from None
    if not (matrix := _symmetric_part(matrix)).terms:
        raise Refusal("vector-missing", goal.span, vector=unknown)
    weight, *others = matrix.terms.values()
    weight = Scalar(content(matrix.terms.values())) if others else weight
    if words.inner_products(weight):
        raise Refusal("not-a-form", goal.span)
    return Form(goal, constraint, maximising, unknown, sorts, constant, weight, words.scaled(matrix, weight.inverse()))
