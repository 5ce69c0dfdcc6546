"""All that the resolve pass finds out about a part."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise

from derive.checker import cues
from derive.checker.resolve.factors import has_gram
from derive.checker.resolve.habits import EIGENVECTORS, is_capital
from derive.checker.resolve.repeats import with_powers
from derive.checker.resolve.spelling import IDENTITY, respelled
from derive.checker.resolve.traits import Assumed, assumed
from derive.checker.resolve.typing import Typed, typed
from derive.checker.split import Part
from derive.checker.statements import Statement, Unread
from derive.notation.build import NOUGHT, UNIT, factors_of, terms_of
from derive.notation.indexed import Indexed
from derive.notation.tree import (
    Apply,
    Bars,
    Call,
    Derivative,
    Formula,
    Fraction,
    Matrix,
    Name,
    Number,
    Power,
    Product,
    Signed,
    Sum,
    Tuple,
    names_in,
    walk,
)
from derive.quantities.covariance import COVARIANCE
from derive.quantities.eigenvalues import EIGENVALUES
from derive.quantities.polynomial import POLYNOMIAL
from derive.records import lazy, record

Members = tuple[Formula, ...]


@record
class Scope:
    """`members` are those of each statement, respelled. `unknowns` are the letters that stand for an eigenvalue.

    `ddof` is what the part's own formula takes from n, if it has just one.
    """

    part: Part
    members: Sequence[Members]
    words: str
    unknowns: frozenset[str]
    ddof: int | None

    @lazy
    def has_svd(self) -> bool:
        """The words say so, or the part comes to σ₁ after it has worked out AᵀA."""
        links = [own for own in self.members if own[1:]]
        sought = next((k for k, own in enumerate(links) if Name("σ", "1") in (own[0], *names_in(own[1]))), 0)
        is_shown = any(has_gram(own[0]) and isinstance(own[-1], Matrix) for own in links[:sought])
        return cues.says(self.words, "svd") or (
            is_shown and not cues.says(self.words, "pca", "quantity standard-deviation")
        )

    @lazy
    def has_both_divisors(self) -> bool:
        """Whether the words speak of a population and also of a sample, or take back what was said."""
        return cues.says(self.words, "correcting") or all(
            cues.says(self.words, cue) for cue in ("of-population", "of-sample")
        )

    @lazy
    def angles(self) -> list[Name]:
        """The letters under a cosine or sine in a matrix, unless the part differentiates."""
        nodes = [node for own in self.members for member in own for node in walk(member)]
        inside = (each for node in nodes if isinstance(node, Matrix) for each in walk(node) if isinstance(each, Apply))
        found = dict.fromkeys(each.argument for each in inside if each.operator in ("cos", "sin"))
        is_constant = not any(isinstance(node, Derivative) for node in nodes)
        return [each for each in found if isinstance(each, Name) and each != Name("π") and is_constant]

    # Numerical work never asks for these two.
    @lazy
    def typed(self) -> Mapping[tuple[int, int], Typed]:
        return typed(self.members)

    @lazy
    def assumed(self) -> Assumed:
        firsts = ((link.sides[0], self.part.statements[k]) for (k, place), link in self.typed.items() if not place)
        mentions = [(symbol, statement) for symbol, statement in firsts if isinstance(symbol, Indexed)]
        # A first member shows nothing by itself that it does not show in a link that fits.
        fitting = {k for (k, place), link in self.typed.items() if place == 1 and not (link.misshapen or link.reshaped)}
        links = [link for (k, place), link in self.typed.items() if place or k not in fitting]
        return assumed(links, mentions, self.words)


def unsigned(formula: Formula) -> Formula:
    return formula.body if isinstance(formula, Signed) else formula


def _with_identity(term: Formula) -> Sequence[Formula]:
    """Its factors, with [λ 0; 0 λ] as λI."""
    rows = term.rows if isinstance(term, Matrix) else ()
    if not rows[1:] or len(rows) != len(rows[0]) or (amount := rows[0][0]) == NOUGHT:
        return factors_of(term)
    cells = ((cell, amount if i == j else NOUGHT) for i, row in enumerate(rows) for j, cell in enumerate(row))
    return (amount, IDENTITY) if all(cell == due for cell, due in cells) else (term,)


def shift_of(formula: Formula) -> tuple[Formula, Formula] | None:
    """The matrix and the amount of C − λI or λI − C. The amount of C + 2I is −2."""
    if not isinstance(formula, Sum) or len(formula.terms) != 2:
        return None
    for matrix, other in (formula.terms, formula.terms[::-1]):
        *front, last = _with_identity(unsigned(other)) if isinstance(other, Signed) else factors_of(other)
        if last == IDENTITY and IDENTITY not in walk(matrix):
            amount = Product(tuple(front)) if front[1:] else front[0] if front else UNIT
            is_added = isinstance(matrix, Signed) == isinstance(other, Signed)
            return unsigned(matrix), Signed("-", amount) if is_added else amount
    return None


def diagonal_letter(formula: Formula) -> Name | None:
    """The λ of a matrix that is written out with it all along the diagonal."""
    if not isinstance(formula, Matrix) or len(formula.rows) != len(formula.rows[0]) or len(formula.rows) < 2:
        return None
    diagonal = [row[k] for k, row in enumerate(formula.rows)]
    shared = [name for name in names_in(diagonal[0]) if all(name in map(unsigned, terms_of(cell)) for cell in diagonal)]
    is_shifted = any(isinstance(cell, Sum | Signed) for cell in diagonal)
    return min(shared, key=lambda name: name.letter != "λ") if shared and is_shifted else None


def _is_of_matrix(function: Name, members: Sequence[Members]) -> bool:
    """χ, or the c_A of a matrix A in figures. A density f_X is not."""
    stated = (own[0] for own in members if own[1:] and isinstance(own[1], Matrix))
    return function.letter == "χ" or Name(function.sub) in stated


def _solved_for(members: Sequence[Members]) -> Iterator[str]:
    """Work that goes from a square matrix straight to a polynomial = 0 seeks eigenvalues."""
    for (*_, matrix), own in pairwise(own for own in members if own[1:]):
        names = names_in(own[0])
        is_square = isinstance(matrix, Matrix) and len(matrix.rows) == len(matrix.rows[0]) > 1 and not names_in(matrix)
        if is_square and own[-1] == NOUGHT and len(names) == 1 and not (names[0].sub or is_capital(names[0].letter)):
            is_raised = any(isinstance(node, Power) and names_in(node.base) for node in walk(own[0]))
            products = (node.factors for node in walk(own[0]) if isinstance(node, Product))
            if is_raised or any(sum(map(bool, map(names_in, factors))) > 1 for factors in products):
                yield names[0].letter


def _has_other_meaning(members: Sequence[Members], unknowns: frozenset[str]) -> bool:
    """Whether λ is something else, since γ₁ = λ₁²/6 gives an eigenvalue γ₁ in its terms."""
    heads = ((own[0], own[1]) for own in members if own[1:] and not isinstance(own[1], Name))
    roots = (value for head, value in heads if isinstance(head, Name) and head.sub and head.letter in unknowns - {"λ"})
    return any(name.letter == "λ" for value in roots for name in names_in(value))


def _numbered_root(members: Members) -> Iterator[str]:
    """The μ of "the eigenvalues are μ₁ = 2"."""
    match members:
        case (Name(letter, "1"), value, *_) if letter not in (*EIGENVECTORS, *"σsx") and not is_capital(letter):
            yield from [letter] * all(not isinstance(node, Matrix | Tuple) for node in walk(value))


def _unknowns(statements: Sequence[Statement], members: Sequence[Members]) -> Iterator[str]:
    yield "λ"
    # A keyboard has no λ.
    subs = {name.sub for own in members for member in own for name in names_in(member) if name.letter == "λ"}
    if not any(subs) and all(any(own[0] == Name("l", sub) and own[1:] for own in members) for sub in "12"):
        yield "l"
    yield from () if subs else _solved_for(members)
    # Work that opens with an equation, and has no other letter, solves it.
    sole, *others = {name for own in members for member in own for name in names_in(member)} or {IDENTITY}
    if (
        not (others or sole.sub or is_capital(sole.letter))
        and members[0][1:]
        and isinstance(members[0][0], Sum | Product)
    ):
        yield sole.letter
    for statement, own in zip(statements, members, strict=True):
        for node in (node for member in own for node in walk(member)):
            inside = node.body if isinstance(node, Bars) else node.argument if isinstance(node, Apply) else None
            shift = shift_of(inside) if inside else None
            letter = shift[1] if shift else inside and diagonal_letter(inside)
            if isinstance(letter, Name) and not letter.sub:
                yield letter.letter
        function = own[0].function if isinstance(own[0], Call) else None
        letters = {name for member in own for name in names_in(member)} - {function}
        called = cues.named(cues.near(statement.prose.before))[-1:]
        if called == [EIGENVALUES] and not any(subs):
            yield from _numbered_root(own)
        is_called = called == [POLYNOMIAL]
        if len(letters) == 1 and (is_called or (function and _is_of_matrix(function, members))):
            # In "the polynomial of XᵀX", the letter names the matrix.
            is_polynomial = any(isinstance(node, Sum) for member in own for node in walk(member))
            yield from (name.letter for name in letters if is_polynomial)


def _ddof(bottom: Formula) -> int | None:
    match bottom:
        case Sum((Name("n" | "N" | "m") | Number(), Signed("-", Number("1")))):
            return 1
        case Name("n" | "N" | "m", ""):
            return 0
    return None


def _divisors(statements: Sequence[Statement], members: Sequence[Members]) -> Iterator[int | None]:
    for statement, own in zip(statements, members, strict=True):
        before, after = cues.near(statement.prose.before), cues.following(statement.prose.after)
        is_other_case = cues.says(cues.in_brackets(statement.prose.before) or "", "assuming")
        if is_other_case or cues.says(f"{before} {after}", "not-meant", "unreal"):
            continue
        if cues.ends_with(before, "divisor") or cues.starts_with(after, "divisor"):
            yield _ddof(own[0])
        head = own[0]
        if isinstance(head, Name) and head.letter in COVARIANCE.symbols[:3] and not head.accent:
            yield from (_ddof(node.bottom) for member in own[1:] for node in walk(member) if isinstance(node, Fraction))


def _bridged(statement: Statement, members: Members) -> Members:
    """In a = ? = c, the c is held against the a."""
    found = list(members)
    for k in range(1, len(found) - 1):
        if isinstance(found[k], Unread) and statement.operators[k - 1 : k + 1] == ("=", "="):
            found[k] = found[k - 1]
    return tuple(found)


def resolve(part: Part) -> Scope:
    members = list(map(_bridged, part.statements, map(with_powers, respelled(part.statements))))
    gaps = [each.prose.gap for each in part.statements]
    words = " ".join(gaps + [each.prose.after for each in part.statements[-1:]])
    headings = " ".join(mark.text.lower() for each in part.statements for mark in each.breaks)
    worded = {1} if cues.says(f"{headings} {words}", "divisor-less-one") else set()
    divisors = (set(_divisors(part.statements, members)) | worded) - {None}
    stated = (
        own[1]
        for own in members
        if own[1:] and isinstance(own[0], Name) and isinstance(own[1], Matrix) and not diagonal_letter(own[1])
    )
    parameters = {name.letter for each in stated for name in names_in(each) if not name.sub} - {"λ"}
    unknowns = frozenset(_unknowns(part.statements, members)) - parameters
    unknowns -= {"λ"} if _has_other_meaning(members, unknowns - {"x"}) else set()
    is_settled = len(divisors) == 1 and not cues.says(words, "correcting")
    return Scope(part, members, words[:200_000], unknowns, divisors.pop() if is_settled else None)
