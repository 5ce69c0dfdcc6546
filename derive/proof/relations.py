"""Decides whether each link of a chain is true for all values that its letters may take."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from itertools import islice, product

from flint import acb_mat

from derive.notation.build import items_of, parts_of
from derive.notation.tree import Arrow, Dots, Formula, Matrix, Relation, Signed, map_children, walk
from derive.proof import linear, operators, values
from derive.proof.context import Context, Value
from derive.proof.enclosed import Enclosed
from derive.proof.meaning import evaluate
from derive.proof.rounding import is_rounded
from derive.proof.substitution import is_substituted
from derive.proof.verdict import Fails, Holds, Undecidable, Undecided, Verdict, every, holds_if
from derive.proof.witnesses import inner_product_at
from derive.proof.words import Inner, Words
from solver.algebraic import signs
from solver.algebraic.letters import substitute
from solver.algebraic.positivity import is_nonnegative, is_positive
from solver.algebraic.scalar import Letter, Scalar

Link = tuple[Formula, str | Arrow, Formula]
_TRIAL_VALUES = (0, 1, 2, -1, 3, 7)


def relations_in(statement: Formula) -> Iterator[Relation]:
    for part in parts_of(statement):
        for item in items_of(part):
            if not isinstance(item, Relation):
                raise Undecidable("nothing-claimed")
            yield item


def links(relation: Relation) -> Iterator[Link]:
    return zip(relation.members, relation.operators, relation.members[1:], strict=False)


def _with_sign(formula: Formula, upper: bool) -> Formula:
    formula = map_children(formula, lambda child: _with_sign(child, upper))
    if isinstance(formula, Signed) and formula.sign in "±∓":
        return Signed("+" if (formula.sign == "±") == upper else "-", formula.body, span=formula.span)
    return formula


def branches(formula: Formula) -> list[Formula]:
    """With every upper sign, and with every lower one."""
    if any(isinstance(node, Signed) and node.sign in "±∓" for node in walk(formula)):
        return [_with_sign(formula, upper=True), _with_sign(formula, upper=False)]
    return [formula]


def trials(letters: Iterable[Letter], context: Context) -> Iterator[dict[Letter, Scalar]]:
    """Small values for the letters that keep the context's conditions."""
    wanted = set(letters).union(*map(signs.letters, context.nonzero + context.positive))
    ordered = [generator for generator in context.numbers.generators if isinstance(generator, Letter)]
    ordered = [letter for letter in ordered if letter in wanted]
    small = islice(product(_TRIAL_VALUES, repeat=len(ordered)), 12)
    spread = ([(k + 2) ** seed % 23 + 1 for k in range(len(ordered))] for seed in range(1, 5))
    for seed, numbers in enumerate((*small, *spread)):
        at = {
            letter: inner_product_at(letter.key.word, seed) if isinstance(letter.key, Inner) else Scalar(number)
            for letter, number in zip(ordered, numbers, strict=True)
        }
        try:
            nonzero = not any(signs.is_zero(substitute(value, at)) for value in context.nonzero)
            if nonzero and all(is_positive(substitute(value, at)) for value in context.positive):
                yield at
        except ZeroDivisionError:
            continue


def _differ(left: Scalar, right: Scalar, context: Context) -> Verdict:
    for at in trials(signs.letters(left) | signs.letters(right), context):
        try:
            sides = substitute(left, at), substitute(right, at)
        except ZeroDivisionError:
            continue
        if all(map(operators.is_defined, sides)) and not signs.is_zero(sides[0] - sides[1]):
            return Fails("not-equal", sides, at)
    return Undecided("no-witness")


def are_equal(left: Value, right: Value, context: Context) -> Verdict:
    difference = values.subtract(left, right)
    if values.is_zero(difference):
        return Holds()
    if isinstance(difference, Words):
        # Roots of letters can cancel unseen, so a coefficient needs a witness too.
        differs = any(isinstance(_differ(gap, Scalar(0), context), Fails) for gap in values.entries(difference))
        return Fails("not-equal") if differs else Undecided("no-witness")
    # Adding nothing gives an identity, or a plain 0, the other side's shape.
    shaped = values.add(left, values.scale(difference, Scalar(0)))
    pairs = zip(values.entries(shaped), values.entries(difference), strict=True)
    return every(_differ(entry, entry - gap, context) for entry, gap in pairs if not signs.is_zero(gap))


def _is_ordered(gap: Scalar, strictly: bool, context: Context) -> Verdict:
    if signs.is_number(gap):
        if signs.is_real(gap) or signs.is_zero(gap):
            return holds_if(signs.sign(gap) >= strictly, "wrong-order")
        # A number that is built from complex ones may yet be real.
        return Undecided("may-be-complex") if signs.ball(gap, 256).imag.contains(0) else Fails("wrong-order")
    if is_positive(gap, context.positive, context.nonzero) or (not strictly and is_nonnegative(gap)):
        return Holds()
    return Undecided("sign-depends-on-letters")


def _are_parallel(left: Value, right: Value, context: Context) -> Verdict:
    rows = [tuple(values.entries(values.as_rows(side))) for side in (left, right)]
    parallel = len(rows[0]) == len(rows[1]) and linear.same_row_space(rows[:1], rows[1:], context)
    return holds_if(parallel, "not-parallel")


def _kept(cells: list[bool], size: int) -> list[int]:
    """The positions that are written out before and after the dots."""
    if not any(cells):
        return list(range(size))
    head = cells.index(True)
    return [*range(head), *range(size - (len(cells) - head - 1), size)]


def _without_dots(value: Value, shown: Formula) -> tuple[Value, Formula]:
    """An abridged matrix claims only the entries that it shows."""
    if not isinstance(shown, Matrix) or not any(isinstance(cell, Dots) for row in shown.rows for cell in row):
        return value, shown
    whole = value if isinstance(value, Enclosed) else values.as_rows(value)
    height, width = whole.shape if isinstance(whole, Enclosed) else (len(whole), len(whole[0]))
    rows = _kept([all(isinstance(cell, Dots) for cell in row) for row in shown.rows], height)
    columns = _kept([all(isinstance(cell, Dots) for cell in c) for c in zip(*shown.rows, strict=True)], width)
    written = (tuple(cell for cell in row if not isinstance(cell, Dots)) for row in shown.rows)
    shown = Matrix(tuple(row for row in written if row))
    if isinstance(whole, Enclosed):
        balls = whole.balls
        part = (len(rows), len(columns))
        return Enclosed(part, lambda bits: acb_mat([[balls(bits)[i, j] for j in columns] for i in rows])), shown
    return tuple(tuple(whole[i][j] for j in columns) for i in rows), shown


def decide_link(left: Formula, operator: str | Arrow, right: Formula, context: Context) -> Verdict:
    a, right = _without_dots(evaluate(left, context), right)
    if operator == "≈":
        return is_rounded(a, right, context)
    b = evaluate(right, context)
    if operator == "=":
        return are_equal(a, b, context)
    if operator == "∝":
        return _are_parallel(a, b, context)
    if operator == "≠":
        gaps = values.entries(values.subtract(a, b))
        if any(map(context.is_nonzero, gaps)):
            return Holds()
        return Fails("equal") if all(map(signs.is_zero, gaps)) else Undecided("sign-depends-on-letters")
    if operator in ("<", ">", "≤", "≥"):
        gap = values.as_scalar(a) - values.as_scalar(b)
        return _is_ordered(gap if operator in (">", "≥") else -gap, operator in ("<", ">"), context)
    return Undecided("unknown-relation")


def _decide_links(relation: Relation, context: Context) -> Iterator[Verdict]:
    """In a ≈ b ≈ c, b is a with rounded values put in, and both a and b round to c."""
    for k, (left, operator, right) in enumerate(links(relation)):
        if relation.operators[k : k + 2] == ("≈", "≈"):
            yield is_substituted(left, right, context)
            yield decide_link(left, "≈", relation.members[-1], context)
        else:
            yield decide_link(left, operator, right, context)


def is_true(statement: Formula, context: Context) -> Verdict:
    chains = (relation for branch in branches(statement) for relation in relations_in(branch))
    return every(verdict for chain in chains for verdict in _decide_links(chain, context))
