"""Refuses text that would take seconds merely to read. Each check is one quick pass."""

from __future__ import annotations

import re
from itertools import islice

from derive.messages import Refusal, Span
from derive.notation.numerals import MOST_DIGITS
from derive.notation.pairing import MOST_NESTING, SYMBOL

MOST_SYMBOLS = 5000
# A 100 × 100 matrix takes 260,000 characters in floats, and 90,000 symbols in LaTeX fractions.
MOST_MATRIX_CHARACTERS = 600_000
MOST_MATRIX_SYMBOLS = 100_000

_LONG_NUMBER = re.compile(rf"(?<![0-9])[0-9]{{{MOST_DIGITS + 1},}}")
# The brackets around a matrix and its rows are not part of any entry.
_OUTER_BRACKETS = 12


def _is_longer(text: str, span: Span, symbols: int) -> bool:
    return span.end - span.start > symbols and any(islice(SYMBOL.finditer(text, span.start, span.end), symbols, None))


def _refuse_extremes(text: str, span: Span) -> None:
    """The reader would find these too. Found first, they are named in place of the length that comes with them."""
    if found := _LONG_NUMBER.search(text, span.start, span.end):
        raise Refusal("too-many-digits", Span(*found.span()), limit=MOST_DIGITS)
    depth = 0
    for found in re.compile(r"([([{])|[)\]}]").finditer(text, span.start, span.end):
        depth += 1 if found[1] else -1
        if depth > MOST_NESTING + _OUTER_BRACKETS:
            raise Refusal("too-deep", Span(*found.span()), limit=MOST_NESTING)


def refuse_long_formula(text: str, span: Span) -> None:
    if span.end - span.start > MOST_DIGITS:
        _refuse_extremes(text, span)
    if _is_longer(text, span, MOST_SYMBOLS):
        raise Refusal("formula-too-long", span, limit=f"{MOST_SYMBOLS:,}")


def refuse_long_matrix(text: str, most_size: int) -> None:
    _refuse_extremes(text, Span(0, MOST_MATRIX_CHARACTERS))
    if len(text) > MOST_MATRIX_CHARACTERS or _is_longer(text, Span(0, len(text)), MOST_MATRIX_SYMBOLS):
        limits = {"characters": f"{MOST_MATRIX_CHARACTERS:,}", "symbols": f"{MOST_MATRIX_SYMBOLS:,}"}
        raise Refusal("matrix-text-too-long", size=most_size, **limits)
