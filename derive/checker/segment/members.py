"""Cuts a stretch of maths into members and the signs between them, and reads each member by itself."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from derive.checker.segment import borrowed, seams
from derive.checker.segment.rows import has_relation
from derive.checker.statements import Unread
from derive.documents.macros import group_end
from derive.messages import Refusal, Span
from derive.notation import cells, lexer, reader
from derive.notation.numerals import MOST_DIGITS
from derive.notation.pairing import Token
from derive.notation.tree import Arrow, Borrowed, Formula, Product, moved, walk
from derive.records import record

_MOST_BORROWED = 40
_MOST_FACTORS = 100
_LONGEST_KEPT = 400
# These two are spaces in LaTeX, but a relation in plain text and a row end in Markdown.
_NEEDS_SURROUNDINGS = re.compile(r"~|(?<!\\)\\\s")
_IN_BRACKETS = re.compile(r"(?:\\left)?\(((?:[^()]|\([^()]*\))*?)(?:\\right)?\)")
_IN_SQUARE = re.compile(r"(?:\\left)?\[([^][&;]*?)(?:\\right)?\]")
_SYSTEM = re.compile(r"(?:\\left)?\\\{((?:(?!\\[{}]|\\mid|\\in\b)[^:|])*?)(?:\\right)?\\\}")
_IN_REMARK = re.compile(r"(?:\}|\s\s|because|∵) ?\Z")
_OPENERS = {")": "(", "]": "["}
_SPACE = r"[\s&~]|\\[,;:! ]|\\q?quad\b"
_ITEM = r"[1-9]\)(?=[\s&\\])|\\text\{[1-9]\. ?\}"
_LEADING = re.compile(rf"(?:{_SPACE}|\\(?:small|large|displaystyle)\b|{_ITEM})*+")
_TRAILING = re.compile(rf"(?:{_SPACE}|(?<!\\right)(?<!\.)[.。](?!\.)|\(|\\left\(|(?<!\\)\\(?!.))+\Z")
_LINE_END = re.compile(r"\n|\\\\")
_EQUALS = re.compile(r"(?<![<>!:=])=(?![>=])")


@record
class Sign:
    """What stands between two members. `kind` is that of its token."""

    kind: str
    operator: str | Arrow = ""


Piece = Formula | Sign


def has_sign(pieces: Sequence[Piece]) -> bool:
    """Of a relation."""
    return any(isinstance(piece, Sign) and piece.kind == "RELATION" for piece in pieces)


def _runs(found: Sequence[Token]) -> Iterator[list[Token]]:
    """The tokens of each member and of each sign."""
    depth, member, at = 0, list[Token](), 0
    while at < len(found):
        token, end = found[at], at + 1
        if token.kind in seams.PARTS and not depth:
            while token.kind == "ARROW" and end < len(found) and (end == at + 1 or depth):
                depth += found[end].nesting
                end += 1
            yield from [member] * bool(member)
            yield list(found[at:end])
            member = []
        else:
            depth = max(0, depth + token.nesting)
            member.append(token)
        at = end
    yield from [member] * bool(member)


def _refuse_long_parts(formula: Formula) -> None:
    """Later passes try each start of a product, and take a subscript for a number."""
    for node in walk(formula):
        if isinstance(node, Product) and len(node.factors) > _MOST_FACTORS:
            raise Refusal("too-many-factors", node.span, limit=_MOST_FACTORS)
        if len(getattr(node, "sub", "")) > MOST_DIGITS:
            raise Refusal("too-many-digits", node.span, limit=MOST_DIGITS)


def _trimmed(text: str, span: Span) -> Span:
    """Without the full stop, or the bracket of a remark, that words have left behind."""
    leading = _LEADING.match(text, span.start, span.end)
    start = leading.end() if leading else span.start
    trailing = _TRAILING.search(text, max(start, span.end - 200), span.end)
    end = trailing.start() if trailing else span.end
    if (remark := _IN_BRACKETS.fullmatch(text, start, end)) and has_relation(remark[1].replace("\\in", "=")):
        return Span(*remark.span(1))
    system = _SYSTEM.fullmatch(text, start, end) or _IN_SQUARE.fullmatch(text, start, end)
    if system and has_relation(system[1]):
        return Span(*system.span(1))
    if text[start : start + 1] == "{" and group_end(text, start) == end and has_relation(text[start:end]):
        return Span(start + 1, end - 1)
    before = text[max(0, start - 60) : start]
    if ("(" in before or "[" in before) and _IN_REMARK.search(before):
        while (opener := _OPENERS.get(text[end - 1 : end])) and (
            text.count(text[end - 1], start, end) > text.count(opener, start, end)
        ):
            end -= 1
    return Span(start, end)


@lru_cache(maxsize=1024)
def _by_itself(written: str) -> tuple[Piece, ...] | None:
    """A class writes the same formulas over and over. None if it has a fault, or what stands around it matters."""
    if _NEEDS_SURROUNDINGS.search(written):
        return None
    try:
        pieces = MemberReader(written, may_borrow=0).in_order(lexer.tokens(written, Span(0, len(written)), words=True))
    except Refusal:
        return None
    return None if any(isinstance(each, Unread) for each in pieces) else tuple(pieces)


class MemberReader:
    def __init__(self, text: str, may_borrow: int = _MOST_BORROWED) -> None:
        self.text, self._may_borrow = text, may_borrow

    def _member(self, found: list[Token]) -> Formula:
        span = Span(min(token.span.start for token in found), max(token.span.end for token in found))
        try:
            formula = reader.parse(found, self.text, span).placed(span)
            if span.end - span.start > _MOST_FACTORS:
                _refuse_long_parts(formula)
            return formula
        except Refusal as refusal:
            written = self.text[span.start : span.end]
            if self._may_borrow and borrowed.suits(written):
                self._may_borrow -= 1
                if body := borrowed.read(written):
                    return Borrowed(body, span=span)
            return Unread(refusal.message, refusal.span or span, span=span)

    def _piece(self, found: list[Token]) -> Piece:
        if found[0].kind not in seams.PARTS:
            return self._member(found)
        if found[0].kind != "ARROW":
            return Sign(found[0].kind, "=" if found[0].text == "≔" else found[0].text)
        label = self._member(found[2:-1]) if found[2:-1] else None
        return Sign("RELATION", "→" if label is None or isinstance(label, Unread) else Arrow(label))

    def _read(self, spans: Sequence[Span]) -> list[Piece]:
        found: list[Token] = []
        for span in spans:
            more = lexer.tokens(self.text, _trimmed(self.text, span), words=True)
            # Some write the sign both before the end of a line and after it.
            is_repeated = found and more and more[0].kind in ("SIGN", "TIMES") and more[0].text == found[-1].text
            found += more[bool(is_repeated and _LINE_END.search(self.text, found[-1].span.end, more[0].span.start)) :]
        return self.in_order(found)

    def in_order(self, found: list[Token]) -> list[Piece]:
        return [self._piece(run) for run in _runs(seams.marked(found, self.text))]

    def pieces(self, spans: Sequence[Span]) -> list[Piece]:
        if not spans[1:] and spans[0].end - spans[0].start < _LONGEST_KEPT:
            span = _trimmed(self.text, spans[0])
            if (kept := _by_itself(self.text[span.start : span.end])) is not None:
                return [each if isinstance(each, Sign) else moved(each, span.start) for each in kept]
        try:
            return self._read(spans)
        except Refusal:
            return self._around_fault(_trimmed(self.text, Span(spans[0].start, spans[-1].end)))

    def _around_fault(self, span: Span) -> list[Piece]:
        """Reads the members between the signs of equality one by one, so that one fault costs one member."""
        pieces: list[Piece] = []
        for index, part in enumerate(cells.split(self.text, span, _EQUALS)):
            pieces += [Sign("RELATION", "=")] * bool(index)
            try:
                pieces += self._read([part])
            except Refusal as fault:
                pieces.append(Unread(fault.message, fault.span or part, span=part))
        return pieces
