"""Joins members into chains, which may run over several lines."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import dropwhile, takewhile

from derive.checker.segment.members import Piece, Sign, has_sign
from derive.checker.statements import Unread
from derive.notation.build import listing
from derive.notation.numerals import is_plain_number
from derive.notation.products import cover
from derive.notation.tree import Apply, Arrow, Dots, Formula, Matrix, Name, Number, Relation, Tuple, names_in, walk

_LONGEST_ROW_OPERATION = 12
_ROW_ARROWS = ("→", "∼", "←", "↔")


@dataclass
class Chain:
    """A statement while it grows. `stretch` counts the stretch of maths in which it began.

    One that `may_comment` is an aside if the next line goes on with a sign of equality.
    """

    members: list[Formula]
    operators: list[str | Arrow]
    joiner: str
    stretch: int
    line: int
    alone: bool
    headless: bool = False
    is_aside: bool = False
    may_comment: bool = False

    @property
    def is_remark(self) -> bool:
        return self.may_comment or self.is_aside or isinstance(self.whole, Name)

    @property
    def whole(self) -> Formula:
        return Relation(tuple(self.members), tuple(self.operators)) if self.operators else self.members[0]


def _is_row_name(formula: Formula) -> bool:
    return isinstance(formula, Name) and formula.letter in ("R", "r", "L") and formula.sub.isdecimal()


def _is_row_operation(chain: Chain) -> bool:
    if len(chain.members) > _LONGEST_ROW_OPERATION:
        return False
    names = [name for member in chain.members for name in names_in(member)]
    rows = [name for name in names if _is_row_name(name)]
    if not rows or any(isinstance(member, Matrix) for member in chain.members):
        return False
    is_arrow = any(operator in _ROW_ARROWS for operator in chain.operators)
    return is_arrow or (len(rows) > 1 and all(name.letter == "R" for name in rows) and len(rows) == len(names))


def _is_wide(member: Formula) -> bool:
    return isinstance(member, Matrix) and len(member.rows[0]) > 1


def _is_implication(before: Formula, member: Formula) -> bool:
    """An arrow between two equations says "so"."""
    rows = any(map(_is_row_name, names_in(member))) and any(map(_is_row_name, names_in(before)))
    return not (_is_wide(member) or rows or (isinstance(member, Apply) and member.operator == "rref"))


class Joiner:
    """`running` is the chain that the present line went on with. What else stands on that line only comments on it."""

    def __init__(self) -> None:
        self.chains: list[Chain] = []
        self.waiting: str | Arrow | None = None
        self.joiner = ""
        self.running: Chain | None = None
        self.line = 0

    def _continued(self, is_adjacent: bool) -> Chain | None:
        """A formula that is only mentioned in the words between does not take the continuation."""
        recent = (chain for chain in reversed(self.chains[-6:]) if not _is_row_operation(chain) and not chain.is_aside)
        return next((c for c in recent if is_adjacent or c.operators or c.alone or c.headless), None)

    def _resume(self, line: int) -> None:
        if not self.chains or self.chains[-1].line >= line:
            return
        beside = list(takewhile(lambda chain: chain is not self.running, reversed(self.chains[-6:])))
        if len(beside) == len(self.chains[-6:]):
            own = [chain for chain in self.chains[-6:] if chain.line == self.chains[-1].line]
            beside = list(dropwhile(lambda chain: not chain.is_remark, own[1:]))
            beside = beside if own[0].operators and all(chain.joiner != "⇒" for chain in beside) else []
        for chain in beside:
            chain.is_aside = True

    def add(self, pieces: Sequence[Piece], template: Chain, may_continue: bool, after_words: bool) -> None:
        """`template` holds what each new chain takes from its surroundings."""
        self.joiner = template.joiner if self.joiner == "," and after_words else self.joiner or template.joiner
        self.waiting = self.waiting if may_continue else None
        goes_on = may_continue and has_sign(pieces[:1])
        if goes_on:
            self._resume(template.line)
        current = self._continued(not after_words) if may_continue else None
        if current and current.headless and not current.operators and template.joiner == "and":
            # "≈ 68% and ≈ 53%" gives two values.
            current = None
        is_remark = template.may_comment or any(chain.is_aside for chain in self.chains[-1:])
        if goes_on or (after_words and not is_remark) or self.line < template.line:
            self.running = current if goes_on else None
        self.line = template.line
        headless, is_aside, interrupted = False, template.is_aside, current
        for piece in pieces:
            if not isinstance(piece, Sign):
                new = replace(template, members=[piece], operators=[], headless=headless, is_aside=is_aside)
                current, headless = self._member(current, piece, new), False
            elif piece.kind == "RELATION":
                self.waiting, headless = (piece.operator, False) if current else (None, piece.operator in ("=", "≈"))
                self.joiner = "⇒" if not current and piece.operator == "→" else self.joiner
            elif piece.kind == "ASIDE":
                interrupted, current, is_aside, self.waiting = current, None, True, None
            elif piece.kind == "RESUME":
                current, is_aside = interrupted, template.is_aside
            else:
                self.waiting, self.running = None, None if piece.kind == "IMPLIES" else self.running
                self.joiner = "⇒" if piece.kind == "IMPLIES" else str(piece.operator).replace(";", ",")
                is_aside &= piece.kind != "IMPLIES" or template.is_aside

    def _member(self, current: Chain | None, member: Formula, new: Chain) -> Chain:
        waiting, joiner, self.waiting, self.joiner = self.waiting, self.joiner, None, ""
        if current and joiner == "⇒" and _is_wide(member) and isinstance(current.members[-1], Matrix):
            waiting = "→"
        is_arrow = waiting == "→" or (waiting == "↔" and current and "=" in current.operators)
        # In (A − λI)v = 0 → [A − λI | 0], it is the whole system that leads on.
        is_system = current is not None and current.operators[-1:] == ["="] and current.members[-1] == Number("0")
        if current and waiting and not (is_arrow and (is_system or _is_implication(current.members[-1], member))):
            current.members.append(member)
            current.operators.append(self._labelled(current, member, waiting))
            return current
        new.joiner = "⇒" if waiting else joiner
        self.chains.append(new)
        return new

    def _labelled(self, current: Chain, member: Formula, operator: str | Arrow) -> str | Arrow:
        """Row operations that stand between two matrices belong to the arrow between them.

        After an arrow without any, they may rather trail behind the step that they describe.
        """
        between = list(takewhile(lambda chain: chain is not current, reversed(self.chains)))
        if operator not in ("→", "∼") or not isinstance(member, Matrix) or not all(map(_is_row_operation, between)):
            return operator
        if operator in current.operators:
            return operator
        del self.chains[len(self.chains) - len(between) :]
        return Arrow(listing([chain.whole for chain in reversed(between)])) if between else operator


def _is_index(formula: Formula) -> bool:
    return isinstance(formula, Name) and formula.letter in ("i", "j", "k", "l") and not formula.sub and not formula.bold


def _is_read(chain: Chain) -> bool:
    return not any(isinstance(member, Unread) for member in chain.members)


def _is_condition(chain: Chain) -> bool:
    """t ∈ ℝ, v ≠ 0 or j < k."""
    head, last = chain.members[0], chain.members[-1]
    if chain.operators in (["∈"], ["≠"]) and isinstance(head, Name):
        return last in (Name("ℝ"), Name("ℂ"), Name("ℕ"), Name("ℤ"), Number("0")) or _is_index(head)
    is_simple = all(isinstance(member, Name | Number) for member in chain.members)
    return bool(chain.operators) and "=" not in chain.operators and is_simple and any(map(_is_index, chain.members))


def with_side_conditions(chains: Sequence[Chain]) -> list[Chain]:
    """Makes one statement of i = 1, …, n, and marks each condition that follows a statement on its line."""
    out: list[Chain] = []
    at = 0
    while at < len(chains):
        chain, at = chains[at], at + 1
        rest = list(takewhile(lambda c: c.joiner == "," and not c.operators and _is_read(c), chains[at : at + 12]))
        items = [chain.members[-1], *(each.members[0] for each in rest)]
        is_range = chain.operators == ["="] and bool(rest) and isinstance(chain.members[0], Name)
        runs_on = _is_index(chain.members[0]) or any(isinstance(node, Dots) for item in items for node in walk(item))
        if is_range and runs_on and items[0] in (Number("0"), Number("1"), Number("2")):
            chain.members[-1] = listing(items).placed(cover(items[0], items[-1]))
            chain.is_aside, at = True, at + len(rest)
        elif out and out[-1].line == chain.line and chain.joiner in (",", "") and _is_condition(chain):
            chain.is_aside |= any(earlier.operators and earlier.line == chain.line for earlier in out[-4:])
        out.append(chain)
    return out


def _listed_numbers(chains: Sequence[Chain], at: int) -> list[Formula]:
    """Those of x = 2, 4, 6, if such a list starts here."""
    if at >= len(chains) or chains[at].operators != ["="] or not isinstance(chains[at].members[0], Name):
        return []
    rest = takewhile(
        lambda each: each.joiner == "," and not each.operators, map(chains.__getitem__, range(at + 1, len(chains)))
    )
    items = [chains[at].members[1], *(each.members[0] for each in rest)]
    return items if len(items) > 2 and all(map(is_plain_number, items)) else []


def with_columns(chains: Sequence[Chain]) -> list[Chain]:
    """x = 2, 4, 6 beside y = 1, 3, 2 are columns of data. By itself, such a list may hold the roots of a cubic."""
    out, at = list[Chain](), 0
    while at < len(chains):
        first, run, end = _listed_numbers(chains, at), list[Chain](), at
        while first and len(items := _listed_numbers(chains, end)) == len(first):
            column = Tuple(tuple(items), span=cover(items[0], items[-1]))
            run.append(replace(chains[end], members=[chains[end].members[0], column]))
            end += len(items)
        names = {chain.members[0] for chain in run}
        is_table = len(names) == len(run) > 1 and all(each.letter in "xyzXYZ" for each in names_in(Tuple((*names,))))
        out += run if is_table else chains[at : max(end, at + 1)]
        at = max(end, at + 1)
    return out
