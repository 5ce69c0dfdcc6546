"""Looks again at the links in letters that the examples left open, or that fail there for a reason that may be ours.

What one test finds is a question. Two tests that agree make a line wrong, and so does a slip in a firm step that
shows without any example.
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice
from operator import itemgetter

from derive.checker.decide import echoes
from derive.checker.decide.consequences import Consequences
from derive.checker.decide.degrees import Growth
from derive.checker.decide.outcome import Decision, Outcome, is_read_firmly
from derive.checker.decide.repairs import within
from derive.checker.general_readings import General
from derive.checker.interpret.premises import function_of
from derive.checker.readings import Link
from derive.checker.resolve.factors import has_gram
from derive.checker.resolve.habits import SUBJECTS
from derive.checker.resolve.scope import Scope
from derive.checker.statements import Unread
from derive.messages import Message, message
from derive.notation.build import equal
from derive.notation.indexed import Indexed, symbols_in
from derive.notation.tree import Formula, Matrix, Name, Norm, Sum, Tuple, names_in, walk

_FEWEST_NAMES, _MOST_NODES = 3, 80
_MOST_VARIANTS, _MOST_DEGREE = 100, 9


def _sides(link: Link) -> tuple[Formula, Formula] | None:
    """Of a short equation in letters."""
    if not link.place or link.statement.operators[link.place - 1] not in ("=", "∝"):
        return None
    left, right = link.statement.members[link.place - 1 : link.place + 1]
    nodes = [*walk(left), *walk(right)]
    is_short = len(nodes) < 2 * _MOST_NODES and not any(isinstance(node, Matrix | Unread) for node in nodes)
    return (left, right) if is_short and names_in(right) and not isinstance(right, Tuple) else None


def _has_letters(link: Link) -> bool:
    return any(map(names_in, link.statement.members[link.place - 1 : link.place + 1]))


def _is_open(decision: Decision) -> bool:
    link = decision.link
    # The sign of a multiplier is a free choice.
    is_free = link.silent or link.given in ("mention", "problem") or link.stage == "lagrangian"
    return not (decision.outcome.holds or decision.fails or is_free)


def _uneven(left: Formula, right: Formula, growth: Growth) -> Message | None:
    """Its terms grow in two ways, and would not with one exponent more or less."""
    both = Sum((left, right))
    growth = replace(growth, is_squared=has_gram(both) or any(isinstance(node, Norm) for node in walk(both)))
    growing = {each.family for each in symbols_in(both) if any(growth.degrees(each))}
    # One of several matrices may be a weight that does not grow at all, and λ²v = λv only says what λ is.
    matrices = {each.letter if each.letter in SUBJECTS else each for each in growing if each.kind == "matrix"}
    if len(matrices) > 1 or [each.letter for each in growing] == ["λ"]:
        return None
    found = sorted(growth.degrees(both))
    if len(found) != 2 or not all(each.denominator == 1 and 0 < each < _MOST_DEGREE for each in found):
        return None
    repaired = islice(within(both, echoes.exponent_slips), _MOST_VARIANTS)
    if {each.letter for each in growing} != {"σ", "λ"} and all(len(growth.degrees(each)) != 1 for each in repaired):
        return None
    return message("witness-growth", low=2 ** int(found[0]), high=2 ** int(found[1]))


def _growth(scope: Scope, links: dict[int, Link], asked: set[int]) -> Iterator[tuple[int, Message]]:
    growth, places = Growth(scope.assumed), {id(each): k for k, each in enumerate(scope.part.statements)}
    for number, link in links.items():
        typed = scope.typed.get((places[id(link.statement)], link.place))
        if not typed or link.statement.operators[link.place - 1] != "=":
            continue
        left, right = typed.sides
        is_spectral = any(each.family.letter in "λσ" for each in symbols_in(right))
        may_define = link.place == 1 and isinstance(function_of(left), Indexed) and not is_spectral
        if number in asked and not may_define and (why := _uneven(left, right, growth)):
            yield number, why
        else:
            growth.note(left, right)


def _echoes(sides: dict[int, tuple[Formula, Formula]], asked: set[int]) -> Iterator[tuple[int, Message]]:
    """Two equations with one left side, whose right sides differ by a slip."""
    groups: dict[tuple[Formula, frozenset[Name]], dict[Formula, int]] = {}
    bare = {number: tuple(map(echoes.unaccented, each)) for number, each in sides.items()}
    for number, (left, right) in bare.items():
        groups.setdefault((left, frozenset(names_in(right))), {}).setdefault(right, number)
    for number in asked:
        left, right = bare[number]
        group = groups[left, frozenset(names_in(right))]
        if len(group) > 1 and sum(isinstance(node, Name) for node in walk(right)) >= _FEWEST_NAMES:
            other = next((group[each] for each in echoes.miscopies(right) if each in group), None)
            if other is not None:
                yield number, message("witness-echo", other=equal(*sides[other]))


def _unusual(left: Formula, right: Formula) -> Message | None:
    form = echoes.standard_form(right) or echoes.standard_equation(left, right)
    return message("witness-standard-form", form=form) if form else None


def _fails_in_letters(decision: Decision) -> bool:
    return decision.fails and decision.reading is not None and isinstance(decision.reading.claim, General)


def _is_in_doubt(decision: Decision) -> bool:
    outcome = decision.outcome
    return _fails_in_letters(decision) and (outcome.soft or outcome.leans or not outcome.is_explained)


def _is_step(decision: Decision) -> bool:
    """A new equation may be true though the line before it is not."""
    claim = decision.reading and decision.reading.claim
    return isinstance(claim, General) and claim.is_firm and claim.is_step


def _revised(decision: Decision, why: Message, is_sure: bool) -> Decision:
    claim = decision.reading and decision.reading.claim
    is_sure &= is_read_firmly(decision) and not (isinstance(claim, General) and claim.may_be_special)
    if not decision.fails:
        return replace(
            decision, outcome=Outcome(False, why, soft=not is_sure, is_explained=True, is_formal=True), fails=True
        )
    if is_sure:
        return replace(
            decision,
            outcome=replace(
                decision.outcome, soft=False, leans=False, contextual=False, is_explained=True, is_formal=True
            ),
        )
    return decision


def _findings(
    scope: Scope, decisions: Sequence[Decision], asked: set[int], consequences: Consequences
) -> Iterator[tuple[int, Message, bool]]:
    """The link, the witness, and whether it is sure."""
    sides = {number: own for number, each in enumerate(decisions) if (own := _sides(each.link))}
    if short := asked & sides.keys():
        yield from ((number, why, False) for number, why in _echoes(sides, short))
        for number, why in _growth(scope, {number: decisions[number].link for number in sides}, short):
            yield number, why, decisions[number].outcome.is_explained
    for number in short:
        if unusual := _unusual(*sides[number]):
            yield number, unusual, decisions[number].outcome.is_explained
    for number, slip in consequences.slips(asked):
        is_sure = slip.is_near and (decisions[number].fails or _is_step(decisions[number]))
        yield number, message("witness-one-dimension", form=slip.form), is_sure


def looked_again(scope: Scope, decisions: Sequence[Decision], count: int) -> list[Decision]:
    """Only the first `count` of them are looked at."""
    in_letters = [k for k, each in enumerate(decisions[:count]) if each.link.place and _has_letters(each.link)]
    asked = {k for k in in_letters if _is_open(decisions[k]) or _is_in_doubt(decisions[k])}
    accused, found = {k for k in in_letters if _fails_in_letters(decisions[k])} - asked, list(decisions)
    if not asked | accused:
        return found
    # Only the lines up to the last of these bear on them.
    last = max(asked | accused)
    decisions = decisions[: last + len(decisions[last].link.statement.members)]
    consequences = Consequences(scope, decisions)
    for number, why, is_sure in sorted(_findings(scope, decisions, asked, consequences), key=itemgetter(2)):
        found[number] = _revised(decisions[number], why, is_sure)
    for number in consequences.excused({k for k in accused if decisions[k].outcome.may_follow}):
        found[number] = replace(found[number], outcome=replace(found[number].outcome, soft=True))
    return found
