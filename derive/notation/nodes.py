"""Builds the formula tree as the grammar's rules are recognised."""

from __future__ import annotations

from dataclasses import replace
from itertools import groupby
from typing import Any, cast

from derive.messages import Refusal, Span
from derive.notation import numerals, products
from derive.notation.build import NOUGHT, items_of, number
from derive.notation.pairing import Token
from derive.notation.products import cover
from derive.notation.symbols import TRIGONOMETRIC
from derive.notation.tree import (
    Apply,
    Arrow,
    Bars,
    Big,
    Call,
    Derivative,
    Dots,
    Entry,
    Formula,
    Fraction,
    Inference,
    Listing,
    Matrix,
    Name,
    Norm,
    Number,
    Percent,
    Power,
    Product,
    Relation,
    Root,
    Set,
    Signed,
    Sum,
    Transpose,
    Tuple,
    names_in,
    walk,
)
from derive.records import record

Row = tuple[Formula, ...]
_PROJECTIONS = ("proj", "Proj", "comp")
_TAKE_OPERANDS = frozenset(("∂", "∇", *_PROJECTIONS))


@record
class _Bracketed(Formula):
    """Remembers brackets just long enough to tell p(λ) from pλ, and (wₖ)ⱼ from wₖⱼ."""

    body: Formula
    is_round: bool = True

    def is_argument_of(self, name: Name) -> bool:
        return self.is_round and products.is_call(name, self.body)

    def label_of(self, name: Name) -> str:
        """Nobody writes a product as Σ[X] or x[i]."""
        if self.is_round or name.sub or name.letter in "∂∇λ" or not isinstance(self.body, Name):
            return ""
        return "" if self.body.sub else self.body.letter


@record
class _Unbracketed(Formula):
    """cos 2 or tr A, which the letters after it may yet turn into cos 2θ or tr AB."""

    operator: Token
    factors: tuple[Formula, ...]

    def takes(self, part: Formula | Token) -> bool:
        first, name = self.factors[0], _name_in(part)
        if isinstance(first, Number) or not name or name.letter == "I":
            return isinstance(first, Number) and isinstance(part, Name) and not self.factors[1:]
        if self.operator.text[:3] in TRIGONOMETRIC:
            return part == Name("t")
        # In A² − tr A A the trace is a factor.
        is_other = name.letter.isupper() and name != _name_in(first)
        return is_other or any(isinstance(each, Transpose) for each in (*self.factors, part))


def _name_in(factor: Formula | Token) -> Name | None:
    inside = factor.body if isinstance(factor, Transpose) else factor.base if isinstance(factor, Power) else factor
    return inside if isinstance(inside, Name) else None


def _bare(formula: Formula) -> Formula:
    if isinstance(formula, _Unbracketed):
        first, *others = formula.factors
        inside = Product(formula.factors, span=cover(first, others[-1])) if others else first
        return Nodes().apply(formula.operator, _Bracketed(inside, span=inside.span))
    if not isinstance(formula, _Bracketed):
        return formula
    return formula.body if formula.is_round else _side_by_side(formula.body)


def _side_by_side(body: Formula) -> Formula:
    """[u₁ u₂ … uₙ] and [σ₁u₁ … σₙuₙ] are rows, though nothing parts their cells."""
    factors = body.factors if isinstance(body, Product) and not body.dotted else ()
    names = [factor for factor in factors if not isinstance(factor, Dots)]
    if not all(isinstance(name, Name) and name.sub for name in names):
        return body
    runs = [tuple(run) for _, run in groupby(factors, key=lambda factor: getattr(factor, "sub", None))]
    spellings = {tuple(getattr(name, "letter", None) for name in run) for run in runs} - {(None,)}
    if len(runs) < 2 or len(spellings) > 1:
        return body
    return Matrix(
        (tuple(Product(run, span=cover(run[0], run[-1])) if run[1:] else run[0] for run in runs),), span=body.span
    )


def _is_plain_factor(part: Formula | Token) -> bool:
    """One that does nothing to its neighbours."""
    return part.letter not in _TAKE_OPERANDS if type(part) is Name else type(part) in (Number, Power, Transpose)


def _ungrouped(formula: Formula) -> Formula:
    """Curly brackets that are calculated with only group."""
    return formula.items[0].placed(formula.span) if isinstance(formula, Set) and not formula.items[1:] else formula


class Nodes:
    """A method for each rule of the grammar that makes a node."""

    def inference(self, *parts: Any) -> Formula:
        return Inference(parts[::2], tuple(arrow.text for arrow in parts[1::2]), span=cover(parts[0], parts[-1]))

    def listing(self, *parts: Any) -> Formula:
        return Listing(parts[::2], tuple(joiner.text for joiner in parts[1::2]), span=cover(parts[0], parts[-1]))

    def last(self, _comma: Token, joiner: Token) -> Token:
        return joiner

    def relation(self, *parts: Any) -> Formula:
        operators = tuple(part if isinstance(part, Arrow) else part.text for part in parts[1::2])
        return Relation(parts[::2], operators, span=cover(parts[0], parts[-1]))

    def arrow(self, arrow: Token, _open: Token, label: Formula, close: Token) -> Formula:
        return Arrow(label, span=cover(arrow, close))

    def sum(self, first: Formula, *rest: Any) -> Formula:
        terms = [first]
        for sign, term in zip(rest[::2], rest[1::2], strict=True):
            plain = sign.text == "+" and not isinstance(term, Signed)
            terms.append(term if plain else Signed(sign.text, term, span=cover(sign, term)))
        span = cover(first, rest[-1])
        if isinstance(first, Big | Derivative) and products.governs(first, terms[1:]):
            inside = terms[1:] if first.body == products.OPERAND else [first.body, *terms[1:]]
            body = Sum(tuple(inside), span=cover(inside[0], rest[-1])) if inside[1:] else inside[0]
            return replace(first, body=body, span=span)
        return Sum(tuple(terms), span=span)

    def signed(self, sign: Token, body: Formula) -> Formula:
        return Signed(sign.text, _bare(body), span=cover(sign, body))

    def product(self, *parts: Formula | Token) -> Formula:
        if all(map(_is_plain_factor, parts)):
            return products.plain(cast(Row, parts))
        joined: list[Formula | Token] = []
        for part in parts:
            before = joined[-1] if joined else None
            if isinstance(before, _Unbracketed) and isinstance(part, Formula) and before.takes(part):
                joined[-1] = _Unbracketed(before.operator, (*before.factors, part), span=cover(before, part))
            elif isinstance(part, _Bracketed) and isinstance(before, Name) and part.is_argument_of(before):
                joined[-1] = Call(before, products.names_of(part.body) or (part.body,), span=cover(before, part))
            elif isinstance(part, _Bracketed) and isinstance(before, Name) and (label := part.label_of(before)):
                joined[-1] = replace(before, sub=label, span=cover(before, part))
            elif isinstance(part, Name) and isinstance(before, Name) and before.letter in _PROJECTIONS:
                joined[-1] = Call(before, (part,), span=cover(before, part))
            else:
                joined.append(_bare(part) if isinstance(part, _Bracketed) else part)
        joined = [_bare(part) if isinstance(part, Formula) else part for part in joined]
        joined = [_ungrouped(part) if isinstance(part, Set) and joined[1:] else part for part in joined]
        return products.assemble(joined)

    def apply(self, operator: Token, argument: Formula) -> Formula:
        is_angle = operator.text[:3] in (*TRIGONOMETRIC, "ln") and isinstance(argument, Number)
        if is_angle or (operator.text in ("det", "tr", "rank", "E", *TRIGONOMETRIC) and _name_in(argument)):
            return _Unbracketed(operator, (argument,), span=cover(operator, argument))
        span, is_moment = cover(operator, argument), operator.text in ("E", "Var")
        argument = argument.body if is_moment and isinstance(argument, _Bracketed) else _bare(argument)
        if operator.text == "det" and isinstance(argument, Bars) and isinstance(argument.body, Matrix):
            argument = argument.body
        if operator.text == "Cov" and isinstance(argument, Matrix) and len(argument.rows) == 1:
            argument = Tuple(argument.rows[0], span=argument.span)
        argument = argument if operator.text in ("span", "dim") else _ungrouped(argument)
        if operator.text.endswith("²"):
            return Power(Apply(operator.text[:-1], argument, span=span), number(2), span=span)
        if operator.text == "inv":
            return Power(argument, number(-1), span=span)
        if kind := {"sqrt": Root, "norm": Norm, "abs": Bars}.get(operator.text):
            made: Formula = kind(argument, span=span)
            return made
        return Apply(operator.text, argument, span=span)

    def big(self, operator: Token, _u: Token, under: Formula | None, _o: Token, over: Formula | None) -> Formula:
        under, over = (limit and _bare(limit) for limit in (under, over))
        if isinstance(under, Set):
            under = Listing(under.items, (",",) * (len(under.items) - 1), span=under.span)
        if operator.text == "∑" and over and not under and over == number(-1):
            return Power(Name("Σ", span=operator.span), over, span=cover(operator, over))
        return Big(operator.text, products.OPERAND, under, over, span=cover(operator, over or under or operator))

    def raised(self, base: Formula, _caret: Token, exponent: Formula) -> Formula:
        span = cover(base, exponent)
        return Power(_ungrouped(_bare(base)), _bare(exponent), span=span)

    def transposed(self, body: Formula, mark: Token) -> Formula:
        span, body = cover(body, mark), _ungrouped(_bare(body))
        if body == NOUGHT:
            return body.placed(span)
        if isinstance(body, Tuple):
            return Matrix(tuple((item,) for item in body.items), span=span)
        if isinstance(body, Matrix) and len(body.rows) == 1 and not all(map(_is_numbered_vector, body.rows[0])):
            return Matrix(tuple((item,) for item in body.rows[0]), span=span)
        return Transpose(body, mark.text == "'", span=span)

    def subscripted(self, base: Formula, sub: Token) -> Formula:
        span = cover(base, sub)
        match base:
            case Name():
                return replace(base, sub=base.sub + sub.text, span=span)
            case Transpose(Name() as body):
                return replace(base, body=self.subscripted(body, sub), span=span)
            case Power(Name() | Norm() as body, exponent):
                return Power(self.subscripted(body, sub), exponent, span=span)
            case Norm():
                return replace(base, order=sub.text, span=span)
            case Bars(body) if sub.text in ("1", "2", "F"):
                return Norm(body, sub.text, span=span)
            case _Bracketed() | Transpose() | Power() | Apply("Cov" | "Var") if sub.text.replace(",", "").isalnum():
                return Entry(_bare(base), sub.text, span=span)
            case Root(radicand):
                return Root(self.subscripted(radicand, sub), span=span)
        raise Refusal("stray-subscript", sub.span)

    def percent(self, body: Formula, mark: Token) -> Formula:
        if mark.text == "°":
            return Fraction(Product((_bare(body), Name("π"))), number(180), span=cover(body, mark))
        return Percent(_bare(body), span=cover(body, mark))

    def number(self, token: Token) -> Formula:
        return numerals.numeral(token.text, token.span)

    def name(self, token: Token) -> Formula:
        name = token.name or Name(token.text)
        return Name(name.letter, name.sub, name.accent, name.bold, span=token.span)

    def dots(self, token: Token) -> Formula:
        return Dots(span=token.span)

    def root(self, sign: Token, radicand: Formula) -> Formula:
        return Root(_bare(radicand), span=cover(sign, radicand))

    def fraction(self, command: Token, top: Formula, bottom: Formula) -> Formula:
        return products.quotient(_bare(top), _bare(bottom), cover(command, bottom))

    def binomial(self, command: Token, top: Formula, bottom: Formula) -> Formula:
        return Matrix(((_bare(top),), (_bare(bottom),)), span=cover(command, bottom))

    def call(self, function: Token, argument: Formula) -> Formula:
        inside = _bare(argument)
        arguments = inside.items if isinstance(inside, Tuple) else (inside,)
        return Call(function.name or Name(function.text), arguments, span=cover(function, argument))

    def rows(self, *parts: Any) -> tuple[Row, ...]:
        return parts[::2]

    def row(self, *parts: Any) -> Row:
        return parts[::2]

    def round_brackets(self, opener: Token, rows: tuple[Row, ...], closer: Token) -> Formula:
        span = cover(opener, closer)
        if len(rows) > 1:
            return _Bracketed(found, span=span) if products.names_of(found := _matrix(rows, span)) else found
        if len(rows[0]) == 1:
            return _Bracketed(rows[0][0].placed(span), span=span)
        if all(isinstance(item, Tuple) for item in rows[0]):
            return _matrix(tuple(item.items for item in rows[0] if isinstance(item, Tuple)), span)
        return _Bracketed(Tuple(rows[0], span=span), span=span)

    def square_brackets(self, opener: Token, rows: tuple[Row, ...], closer: Token) -> Formula:
        span = cover(opener, closer)
        if len(rows) > 1:
            return _matrix(rows, span)
        cells = rows[0]
        if opener.text == "[[" and not any(isinstance(cell, Matrix) for cell in cells):
            return _matrix(tuple((cell,) for cell in cells), span)
        inner = [cell.rows[0] for cell in cells if isinstance(cell, Matrix) and len(cell.rows) == 1]
        if len(inner) == len(cells):
            return _matrix(tuple(inner), span)
        if len(cells) == 1:
            return _Bracketed(cells[0].placed(span), is_round=False, span=span)
        return _matrix(rows, span)

    def matrix(self, opener: Token, rows: tuple[Row, ...], closer: Token) -> Formula:
        cell = _side_by_side(rows[0][0])
        if len(rows) == len(rows[0]) == 1 and any(isinstance(node, Matrix) for node in walk(cell)):
            return _Bracketed(rows[0][0], is_round=False, span=cover(opener, closer))
        return replace(_matrix(rows, cover(opener, closer)), bar=int(opener.text) if opener.text else None)

    def group(self, opener: Token, body: Formula, closer: Token) -> Formula:
        span = cover(opener, closer)
        if isinstance(body, Listing) and not any(isinstance(item, Relation) for item in body.items):
            return Set(items_of(body), span=span)
        return body.placed(span)

    def set(self, opener: Token, items: Row, closer: Token) -> Formula:
        return Set(items, span=cover(opener, closer))

    def angle_brackets(self, opener: Token, items: Row, closer: Token) -> Formula:
        span = cover(opener, closer)
        if len(items) == 2 and any(map(names_in, items)):
            return Product(items, frozenset({1}), span=span)
        if len(items) == 1 and isinstance(items[0], Set | Matrix):
            return Apply("span", items[0], span=span)
        return Tuple(items, span=span)

    def bars(self, opener: Token, body: Formula, closer: Token) -> Formula:
        if isinstance(body, Bars) and not isinstance(body.body, Matrix):
            return Norm(body.body, span=cover(opener, closer))
        return Bars(body, span=cover(opener, closer))

    def norm(self, opener: Token, body: Formula, closer: Token) -> Formula:
        """Markdown makes people write \\|\\|v\\|\\| for ‖v‖."""
        return Norm(body.body if isinstance(body, Norm) and not body.order else body, span=cover(opener, closer))


def _matrix(rows: tuple[Row, ...], span: Span) -> Matrix:
    for index, row in enumerate(rows, 1):
        if len(row) != len(rows[0]):
            raise Refusal("ragged", cover(row[0], row[-1]), row=index, found=len(row), expected=len(rows[0]))
    return Matrix(rows, span=span)


def _is_numbered_vector(cell: Formula) -> bool:
    """[v₁ v₂]ᵀ may be a matrix of columns, so its transpose is not written out."""
    return isinstance(cell, Name) and bool(cell.sub)
