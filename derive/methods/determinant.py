"""Expands det(C − λI) by the shortest route, keeping factors outside."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from derive.messages import message
from derive.methods.step import BRIEF, FULL, Step, step, summary
from derive.methods.work import Work, is_short
from derive.notation.build import (
    UNIT,
    add,
    equal,
    factors_of,
    is_negative,
    listing,
    minus,
    negated,
    power,
    subtract,
    terms_of,
    times,
    unsigned,
)
from derive.notation.tree import Bars, Formula, Matrix, Name, Number, Power
from derive.proof.claims import Identity
from solver.algebraic.linear import shifted
from solver.algebraic.scalar import Scalar, common_factor, total
from solver.spectrum import LAMBDA, degree, determinant, leading, whole


@dataclass(frozen=True)
class Piece:
    """A polynomial as it stands on the board. If it stands as a square minus a constant, `base` is squared."""

    written: Formula
    value: Scalar
    base: Piece | None = None


Cells = tuple[tuple[Piece, ...], ...]
Term = tuple[Piece, Cells]


def cells_of(work: Work) -> Cells:
    return tuple(
        tuple(
            Piece(work.diagonal_entry(work.rows[i][j]) if i == j else work.formatter.scalar(x), x)
            for j, x in enumerate(row)
        )
        for i, row in enumerate(shifted(work.rows, work.unknown))
    )


def grid(cells: Cells) -> Matrix:
    return Matrix(tuple(tuple(cell.written for cell in row) for row in cells))


def _value(cells: Cells) -> Scalar:
    return determinant(tuple(tuple(cell.value for cell in row) for row in cells))


def _part(cells: Cells, rows: Iterable[int], columns: Sequence[int]) -> Cells:
    return tuple(tuple(cells[i][j] for j in columns) for i in rows)


def _as_power(factor: Formula) -> tuple[Formula, int]:
    match factor:
        case Power(Name() as letter, Number(text)) if text.isdecimal():
            return letter, int(text)
    return factor, 1


def product_of(factors: Iterable[Formula]) -> Formula:
    """Signs go in front, numbers next, and equal factors become a power."""
    counts: dict[Formula, int] = {}
    negative = False
    for factor in factors:
        negative ^= is_negative(factor)
        for part in factors_of(unsigned(factor)):
            base, exponent = _as_power(part)
            counts[base] = counts.get(base, 0) + exponent
    ordered = sorted(counts, key=lambda part: len(terms_of(part)) > 1 or isinstance(part, Bars))
    written = times(*(power(part, counts[part]) for part in ordered if part != UNIT))
    return minus(written) if negative else written


def _line(items: Iterable[Piece | Cells | Formula]) -> Formula:
    written = [x if isinstance(x, Formula) else x.written if isinstance(x, Piece) else Bars(grid(x)) for x in items]
    return written[0] if len(written) == 1 else product_of(written)


def is_triangular(cells: Cells) -> bool:
    places = [(i, j) for i in range(len(cells)) for j in range(i)]
    return not any(cells[i][j].value for i, j in places) or not any(cells[j][i].value for i, j in places)


def _block_size(cells: Cells) -> int | None:
    for size in range(2, len(cells) - 1):
        places = [(i, j) for i in range(size, len(cells)) for j in range(size)]
        if not any(cells[i][j].value for i, j in places) or not any(cells[j][i].value for i, j in places):
            return size
    return None


def _cofactor_terms(cells: Cells) -> tuple[str, int, list[Term]]:
    """Along the row or column with most zeros: which kind, its number, and each signed entry with its minor."""
    span = range(len(cells))
    lines = [("row", k, [(k, j) for j in span]) for k in span] + [("column", k, [(i, k) for i in span]) for k in span]
    kind, index, places = min(lines, key=lambda line: sum(bool(cells[i][j].value) for i, j in line[2]))
    terms = []
    for i, j in places:
        if (entry := cells[i][j]).value:
            signed = Piece(negated(entry.written), -entry.value) if (i + j) % 2 else entry
            terms.append((signed, _part(cells, [k for k in span if k != i], [k for k in span if k != j])))
    return kind, index + 1, terms


def _sum_of(products: Iterable[Iterable[Formula]]) -> Formula:
    return add(*(product_of(factors) for factors in products))


def _crossed(cells: Cells, work: Work) -> Formula:
    """ad − bc, with a product of two numbers worked out."""
    (a, b), (c, d) = cells
    terms: list[Formula] = []
    for left, right, sign in ((a, d, 1), (b, c, -1)):
        value = left.value * right.value * sign
        if LAMBDA in value.generators():
            written = product_of([left.written, right.written])
            terms.append(written if sign > 0 else negated(written))
        elif value:
            terms += terms_of(work.formatter.scalar(value))
    return add(*terms)


def _multiplied_out(left: Piece, right: Piece, work: Work) -> list[Step]:
    """(a − λ)(d − λ) = ad − aλ − dλ + λ²"""
    parts = [
        [c * work.unknown**k for k, c in enumerate(side.value.coefficients(LAMBDA)) if c] for side in (left, right)
    ]
    if min(map(len, parts)) < 2 and not (left.value.rational or right.value.rational):
        return []
    if left.written == UNIT or right.written == UNIT or not all(parts):
        return []
    if degree(left.value) > 1 or degree(right.value) > 1:
        parts = [side[::-1] if len(side) > 2 else side for side in parts]
    each = add(*(term for x in parts[0] for y in parts[1] for term in terms_of(work.formatter.scalar(x * y))))
    chain = equal(times(left.written, right.written), each, work.formatter.scalar(left.value * right.value))
    return [step("multiply-out", Identity(chain), at=FULL)] if is_short(each, 200) and chain != each else []


def _two_by_two(cells: Cells, work: Work) -> tuple[list[Formula], Piece, list[Step]]:
    """ad − bc"""
    (a, b), (c, d) = cells
    crossed, value = _crossed(cells, work), _value(cells)
    in_full = subtract(times(a.written, d.written), times(b.written, c.written))
    arithmetic = [step("cross-multiply", Identity(equal(Bars(grid(cells)), in_full)), at=FULL)]
    if a.value == d.value and degree(a.value) == 1 and degree(b.value * c.value) < 1:
        return [crossed], Piece(crossed, value, a), arithmetic
    if degree(a.value) == degree(d.value) == 1:
        arithmetic += _multiplied_out(a, d, work)
    return [crossed, work.formatter.scalar(value)], Piece(work.formatter.scalar(value), value), arithmetic


def _minor(cells: Cells, work: Work) -> Step:
    result = work.formatter.scalar(value := _value(cells))
    if len(cells) == 2:
        arithmetic = _two_by_two(cells, work)[2]
        return step("minor", Identity(equal(Bars(grid(cells)), _crossed(cells, work), result)), *arithmetic[1:])
    kind, index, terms = _cofactor_terms(cells)
    smaller = [(entry, minor, _value(minor)) for entry, minor in terms]
    working = _sum_of([entry.written, work.formatter.scalar(x)] for entry, _, x in smaller if x)
    details = [_minor(minor, work) for _, minor, _ in smaller] if len(cells) == 3 else []
    chain = equal(Bars(grid(cells)), *[working] * bool(value or any(x for _, _, x in smaller)), result)
    shown = [step(inner.rule, inner.claim, at=FULL) for inner in details]
    return step("larger-minor", Identity(chain), *shown, line=message(kind, number=index))


def _collected(terms: list[Term], work: Work) -> tuple[str, list[list[Formula]], list[Piece], list[Step]]:
    """The rule, the factors that each next member has, the resulting pieces, and the arithmetic."""
    formatter = work.formatter
    pairs = [(entry, Piece(formatter.scalar(x), x)) for entry, minor in terms if (x := _value(minor))]
    value = total(entry.value * minor.value for entry, minor in pairs)
    members = [[_sum_of([entry.written, minor.written] for entry, minor in pairs)]]
    common = common_factor(entry.value * minor.value for entry, minor in pairs)
    if len(pairs) == 1 and degree(pairs[0][1].value) > 0:
        return "substitute-minors", members, list(pairs[0]), []
    if 0 < degree(common) < degree(value):
        common = whole(common) * (-1 if leading(value / whole(common)).rational == -1 else 1)
        common = next((e.value for e, _ in pairs if degree(e.value / common) == 0 < degree(e.value)), common)
        outside = next((entry for entry, _ in pairs if entry.value == common), Piece(formatter.scalar(common), common))
        inside = [_without(common, entry, minor, work) for entry, minor in pairs]
        rest = Piece(formatter.scalar(value / common), value / common)
        members += [
            [outside.written, add(*(t for term in inside for t in terms_of(term)))],
            [outside.written, rest.written],
        ]
        return "common-factor", members, [outside, rest], []
    expanded = add(*(term for entry, minor in pairs for term in terms_of(formatter.scalar(entry.value * minor.value))))
    members += [[expanded]] * is_short(expanded, 120) + [[formatter.scalar(value)]]
    arithmetic = [
        inner for entry, minor in pairs if degree(entry.value) > 0 for inner in _multiplied_out(entry, minor, work)
    ]
    return "collect-terms", members, [Piece(formatter.scalar(value), value)], arithmetic


def _without(common: Scalar, entry: Piece, minor: Piece, work: Work) -> Formula:
    """What is left of entry × minor outside the common factor."""
    rest = minor.value / common
    if degree(entry.value) > 0 and LAMBDA not in rest.denominator.generators() and degree(rest) > 0:
        return product_of([entry.written, work.formatter.scalar(rest)])
    return work.formatter.scalar(entry.value * rest)


def expand(work: Work) -> tuple[Step, list[Piece]]:
    """The working, and factors whose product is the determinant."""
    cells = cells_of(work)
    items: list[Piece | Cells] = [cells]
    steps: list[Step] = []
    opening = [Bars(grid(cells))]

    def write(
        rule: str, members: Iterable[Sequence[Piece | Cells | Formula]], *more: Step, **arguments: object
    ) -> None:
        lines = (_line([*items[:at], *member, *items[at + 1 :]]) for member in members)
        chain = equal(work.determinant, *(() if steps else opening), *lines)
        steps.append(Step(rule, arguments, Identity(chain), more))

    while (at := next((k for k, item in enumerate(items) if not isinstance(item, Piece)), -1)) >= 0:
        current = items[at]
        assert not isinstance(current, Piece)
        size, span = len(current), range(len(current))
        found: Sequence[Piece | Cells]
        if is_triangular(current):
            found = [current[k][k] for k in span]
            write("determinant-triangular" if size > 1 else "determinant-single", [found])
        elif size == 2:
            forms, piece, arithmetic = _two_by_two(current, work)
            found = [piece]
            write("expand-determinant", [[form] for form in forms], *arithmetic)
        elif block := _block_size(current):
            found = [_part(current, span[:block], span[:block]), _part(current, span[block:], span[block:])]
            write("determinant-blocks", [found])
        else:
            kind, index, terms = _cofactor_terms(current)
            line = message(kind, number=index)
            if len(terms) == 1:
                found = list(terms[0])
                write("expand-single-entry", [found], line=line)
            else:
                expansion = _sum_of([entry.written, Bars(grid(minor))] for entry, minor in terms)
                write("expand-cofactors" if len(terms) == size else "expand-past-zeros", [[expansion]], line=line)
                minors = [_minor(minor, work) for _, minor in terms]
                steps += minors if size > 3 else [_together(minors)]
                rule, members, found, arithmetic = _collected(terms, work)
                write(rule, members, *arithmetic, factor=found[0].written)
        items[at : at + 1] = found
    pieces = [item for item in items if isinstance(item, Piece)]
    if len(steps) == 1:
        return replace(steps[0], detail=BRIEF), pieces
    at_once = step("determinant-result", Identity(equal(work.determinant, *opening, _line(pieces))))
    return summary(at_once, steps), pieces


def _together(minors: list[Step]) -> Step:
    chains = [minor.claim.formula for minor in minors if minor.claim]
    return step("minors", Identity(listing(chains)), *(inner for minor in minors for inner in minor.substeps))
