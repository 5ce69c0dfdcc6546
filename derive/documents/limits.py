"""What is too much to check. Each limit is tried as early as it can be told."""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import islice
from typing import TypeVar

from derive.messages import Refusal, Span, message
from derive.notation.pairing import SYMBOL

T = TypeVar("T")

MOST_BYTES = 1_000_000
MOST_FILE_BYTES = 50_000_000
MOST_PAGES = MOST_PICTURES = 50
MOST_PIXELS = 64_000_000
MOST_ENTRIES = 2000
MOST_UNPACKED_BYTES = 200_000_000
MOST_TAGS = 200_000
MOST_CLAIMS = 5000
MOST_FORMULAS = 20_000
LONGEST_FORMULA = 200_000
MOST_SYMBOLS = 160_000
_SYMBOLS_PER_FORMULA = 5
TOO_MUCH = message("too-many-symbols", limit=MOST_SYMBOLS)
TOO_LONG = message("too-many-characters", limit=LONGEST_FORMULA)
# Not the sign in a sum's lower limit, in an arrow or in a ruled line.
_EQUALS = re.compile(r"=(?<![=<>!]=)(?<!\{\w=)(?<!\{\w =)(?![=>])")


def megabytes(count: int) -> str:
    return f"{count // 1_000_000} MB"


def refuse_long_text(length: int) -> None:
    if length > MOST_BYTES:
        raise Refusal("derivation-too-large", limit=megabytes(MOST_BYTES))


def refuse_many_bytes(text: str) -> None:
    refuse_long_text(len(text.encode("utf-8", "replace")))


def refuse_many_pages(count: int) -> None:
    if count > MOST_PAGES:
        raise Refusal("too-many-pages", count=count, limit=MOST_PAGES)


def refuse_many_pictures(count: int) -> None:
    if count > MOST_PICTURES:
        raise Refusal("too-many-pictures", limit=MOST_PICTURES)


def refuse_many_claims(count: int) -> None:
    if count > MOST_CLAIMS:
        raise Refusal("too-many-claims", limit=MOST_CLAIMS)


def refuse_many_signs(text: str) -> None:
    refuse_many_claims(len(_EQUALS.findall(text)))


def symbols_to_read(text: str, formula: Span) -> int:
    """Even the shortest formula has to be placed among its words."""
    return _SYMBOLS_PER_FORMULA + len(SYMBOL.findall(text, formula.start, formula.end))


def few(formulas: Iterable[T]) -> list[T]:
    found = list(islice(formulas, MOST_FORMULAS + 1))
    if len(found) > MOST_FORMULAS:
        raise Refusal("too-many-formulas", limit=MOST_FORMULAS)
    return found
