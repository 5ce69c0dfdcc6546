"""Offers, as an excuse, that one member was cut in two by a row end or a wide space, or has run on into a label.

A row that begins with a minus may be the next equation or the rest of the last, and the (3) of "= 10 (3)" may be a
factor or the equation's number. Only values can tell which.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any

from derive.checker.interpret.progress import Here
from derive.checker.readings import Gives, Link, Reading, Root, Same
from derive.checker.statements import Statement
from derive.notation.build import NOUGHT, add, factors_of, terms_of, times, unsigned
from derive.notation.tree import Formula, Number, Product, Signed


def _joined(before: Formula, after: Formula) -> Iterator[Formula]:
    """A sum that is a whole member may have stood in brackets."""
    if isinstance(terms_of(after)[0], Signed):
        yield add(*terms_of(before), *terms_of(after))
        return
    splits = (dict.fromkeys([terms_of(each), (each,)]) for each in (before, after))
    for (*front, last), (first, *rest) in product(*splits):
        # Nobody multiplies by the 0 that ends an equation.
        if NOUGHT not in (last, first):
            whole = times(*factors_of(unsigned(last)), *factors_of(first))
            yield add(*front, replace(last, body=whole) if isinstance(last, Signed) else whole, *rest)


def _follows_directly(statement: Statement) -> bool:
    return statement.joiner in ("", ",") and not (statement.breaks or statement.prose.gap.strip(" ."))


def _wholes(here: Here, place: int) -> Iterator[tuple[Formula, Formula]]:
    """The member at either end of the statement, and what it would be a part of."""
    previous, following = here.neighbour(-1), here.neighbour(1)
    if previous and place == 1 and previous[0].operators and _follows_directly(here.statement):
        yield from ((here.members[0], each) for each in _joined(previous[1][-1], here.members[0]))
    if following and place + 1 == len(here.members) and _follows_directly(following[0]):
        yield from ((here.members[-1], each) for each in _joined(here.members[-1], following[1][0]))


def _without_label(here: Here) -> Iterator[tuple[Formula, Formula]]:
    """The last member, and what is left of it without a whole number in brackets that stands apart at its end."""
    *front, last = terms_of(member := here.members[-1])
    *rest, label = factors_of(whole := unsigned(last))
    if not (rest and isinstance(whole, Product) and isinstance(label, Number) and label.text.isdecimal()):
        return
    if len(rest) not in whole.dotted and rest[-1].span and label.span and label.span.start > rest[-1].span.end:
        yield member, add(*front, replace(last, body=times(*rest)) if isinstance(last, Signed) else times(*rest))


def _excuses(readings: list[Reading], changes: Iterator[tuple[Formula, Formula]]) -> Iterator[Reading]:
    """The first reading, with one member read in each other way."""
    for member, other in changes if readings else ():
        parts: dict[str, Any] = {name: other for name, part in vars(readings[0].claim).items() if part is member}
        if parts:
            yield Reading(replace(readings[0].claim, **parts), "hinted", readings[0].letters, excuse=True)


def with_run_ons(here: Here, link: Link) -> Link:
    firm = [each for each in link.readings if each.strength != "hinted"]
    whole_sides = [each for each in firm if isinstance(each.claim, Same | Root | Gives)]
    excuses = [*_excuses(whole_sides, _wholes(here, link.place)), *_excuses(firm, _without_label(here))]
    return replace(link, readings=(*link.readings, *excuses)) if excuses else link
