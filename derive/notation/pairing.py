"""Tokens, and the pass that settles those whose meaning depends on their neighbours."""

from __future__ import annotations

import re
from dataclasses import dataclass, replace
from itertools import accumulate

from derive.messages import Refusal, Span
from derive.notation.tree import Name

MOST_NESTING = 100
SYMBOL = re.compile(r"\\[a-zA-Z]{1,20}|[0-9][0-9.]*|\S")
"""About one token, for a quick count: a number or a LaTeX command is one symbol."""
FAULTS = {
    "UNKNOWN": ("unknown-command", "command"),
    "STRAY": ("stray-character", "character"),
    "STRAY_WORD": ("stray-word", "word"),
}
"""The kinds of token that no formula can hold, each with its refusal and the name of its argument."""
_NESTING = {"OPEN": 1, "CLOS": -1}


# Never changed, but a frozen class takes three times as long to make.
@dataclass(slots=True)
class Token:
    kind: str
    text: str
    span: Span
    name: Name | None = None

    @property
    def nesting(self) -> int:
        return _NESTING.get(self.kind[:4], 0)


ENDS_OPERAND = ("NUMBER", "NAME", "SUB", "TRANSPOSE", "PERCENT", "DOTS", "CLOSE")
STARTS_OPERAND = ("NUMBER", "MISPLACED", "NAME", "FUNCTION", "OPERATOR", "CALLED", "OPEN", "FRAC", "ROOT", "BIG")


def _settled(before: str, token: Token, after: str) -> Token:
    """`before` is the text of the token before, and `after` the kind of the one after."""
    if token.kind == "OPERATOR" and token.name and (after in ("SUB", "RELATION", "CLOSE") or not (before or after)):
        return replace(token, kind="NAME")
    if before == "∈" and token.kind == "NAME" and token.text == "R" and after not in ("OPEN", "SUB"):
        return replace(token, name=Name("ℝ"))
    return token


def _is_function(token: Token, ahead: list[Token]) -> bool:
    """In sign(x + y) and g(x)ᵀ the name and its bracket are one thing. Elsewhere a later pass tells."""
    if not token.name or token.name.accent or [each.kind for each in ahead[:1]] != ["OPEN"]:
        return False
    if token.text[1:]:
        return True
    depths = list(accumulate(each.nesting for each in ahead))
    inside, after = (ahead[1 : depths.index(0)], ahead[depths.index(0) + 1 :]) if 0 in depths else ([], [])
    is_plain = all(each.kind in ("NAME", "SUB", "OPEN", "CLOSE") and each.text != token.text for each in inside)
    return token.text in "fgh" and is_plain and any(each.kind in ("TRANSPOSE", "CARET") for each in after[:1])


def _lost_sign(paired: list[Token], token: Token, pending: list[Token]) -> Token | None:
    """In a + … z, a … + z and a, … z the sign is meant on both sides of the dots."""
    if token.kind == "DOTS" and pending and [each.text for each in paired[-2:]] == ["=", "1"]:
        return Token("COMMA", ",", token.span) if pending[-1].kind in ("NAME", "COMMA") else None
    if token.kind == "DOTS" and pending and pending[-1].text != "," and paired[-1].kind.startswith(ENDS_OPERAND):
        sign = pending[-1]
    elif paired[-1].kind == "DOTS" and paired[1:] and token.kind.startswith(STARTS_OPERAND):
        sign = paired[-2]
    else:
        return None
    # The commas between a matrix's cells are not written.
    is_written = sign.span.start < sign.span.end
    return sign if is_written and sign.text in ("+", ",", "≥", "≤", ">", "<") else None


def _is_such_that(before: Token, pending: list[Token]) -> bool:
    """The bar of {tv | t ∈ ℝ} has no partner."""
    ahead = (token.kind for token in reversed(pending[-40:]))
    following = next((kind for kind in ahead if kind in ("BAR", "RELATION", "CLOSE_SET", "CLOSE_GROUP")), "")
    return before.kind.startswith(ENDS_OPERAND) and following == "RELATION"


def in_context(found: list[Token]) -> list[Token]:
    """A bar closes when one like it is open and an operand has just ended."""
    paired: list[Token] = []
    opened: list[str] = []
    pending, has_dots = found[::-1], any(token.kind == "DOTS" for token in found)
    while pending:
        token = pending.pop()
        if token.kind in ("OPERATOR", "NAME"):
            token = _settled(paired[-1].text if paired else "", token, pending[-1].kind if pending else "")
        if token.kind == "NAME" and pending and pending[-1].kind == "OPEN" and _is_function(token, pending[:-13:-1]):
            token = replace(token, kind="FUNCTION")
        if has_dots and paired and (sign := _lost_sign(paired, token, pending)):
            paired.append(replace(sign, span=token.span))
        if token.kind == "NUMBER" and paired and paired[-1].kind == "NUMBER":
            # Two numbers side by side are a list or one long number, and never a product.
            token = replace(token, kind="MISPLACED")
        if token.kind == "NORM" and token.span.end - token.span.start == 2 and opened[-1:] == ["OPEN_BAR"]:
            # In |a||b| the two bars are no norm.
            pending.append(token := replace(token, kind="BAR"))
        if token.kind == "BAR" and opened[-1:] in (["OPEN_SET"], ["OPEN_GROUP"]) and _is_such_that(paired[-1], pending):
            token = replace(token, kind="STRAY")
        kind = token.kind
        if kind in ("BAR", "NORM"):
            closes = opened[-1:] == [f"OPEN_{kind}"] and paired[-1].kind.startswith(ENDS_OPERAND)
            token = replace(token, kind=f"{'CLOSE' if closes else 'OPEN'}_{kind}")
        if token.kind.startswith("OPEN"):
            opened.append(token.kind)
            if len(opened) > MOST_NESTING:
                raise Refusal("too-deep", token.span, limit=MOST_NESTING)
            if paired and paired[-1].kind == "OPERATOR" and kind in ("OPEN", "OPEN_SQUARE", "OPEN_SET"):
                paired[-1] = replace(paired[-1], kind="CALLED")
        elif token.kind.startswith("CLOSE") and opened:
            opened.pop()
        paired.append(token)
    return paired
