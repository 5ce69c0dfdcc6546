"""Finds, in a student's words, the cues and the quantities that the tables in `words/` name."""

from __future__ import annotations

import re
import tomllib
from functools import cache, lru_cache
from importlib.resources import files
from itertools import pairwise, repeat

from derive.checker.statements import FORMULA
from derive.quantities.catalogue import naming_words, quantities
from derive.quantities.quantity import Quantity

_LONGEST = 400
_CLAUSE_END = re.compile(r"[,;]\s|§")
_NEXT_CLAUSE = re.compile(r"[,;]|\band\b|[고며](?: |$)")
_REMARK = re.compile(r"§ ?\([^()§]{1,40}\)(?=\s*(?:,|and\b|$))")
_OPENING_REMARK, _COMMA_IN_BRACKETS = (
    re.compile(r"\A ?(?:\([^()§]{1,40}\)|점(?=[,과]))"),
    re.compile(r",(?=[^()§]{1,40}\))"),
)
_OF = re.compile(r"([a-z]+) of (?:(?:the|these|its|both) |(?<=number of ))(?:\w+ )?\Z")
_KOREAN_OF = re.compile(r"들?의 (\S+)")
_BETWEEN = re.compile(r" (?:of|for|with) (?:(?:the|this|our|an?) )?(?:\w+ )?|[의이] ?(?:[가-힣]+ ){0,2}")
_OWNER_AFTER, _OWNER_BEFORE = re.compile(r" of (?:the|its) (\w+(?: \w+)?)"), re.compile(r"([가-힣]+)의 \Z")
_ORDINALS = ("first", "second", "third")
_HARMLESS = (
    *("concluding", "taking-up", "about", "respectively", "largest", "smallest", *_ORDINALS, "together"),
    *("unit", "orthogonal", "solving", "step", "filler"),
)


@cache
def _tables() -> dict[str, list[str]]:
    found = {f"quantity {name}": list(patterns) for name, patterns in naming_words().items()}
    for file in sorted(files(__package__).joinpath("words").iterdir(), key=lambda each: each.name):
        for name, patterns in tomllib.loads(file.read_text(encoding="utf-8")).items():
            found.setdefault(name, []).extend(re.sub(r"\\\n\s*", "", pattern) for pattern in patterns)
    return found


@cache
def _pattern(cue: str, with_korean: bool) -> re.Pattern[str]:
    """An English pattern matches whole words. A Korean one may have a particle after it."""
    korean = [each for each in _tables()[cue] if re.search("[가-힣]", each)]
    english = "|".join(each for each in _tables()[cue] if each not in korean)
    return re.compile("|".join([rf"(?<![a-z])(?:{english})(?![a-z])", *(korean if with_korean else ())]))


@lru_cache(maxsize=4096)
def spans(words: str, cue: str) -> tuple[tuple[int, int], ...]:
    return tuple(found.span() for found in _pattern(cue, not words.isascii()).finditer(words)) if words else ()


def says(words: str, *cues: str) -> bool:
    return bool(words) and any(map(spans, repeat(words), cues))


def ends_with(words: str, cue: str) -> bool:
    return any(not re.search(r"\w|§", words[end:]) for _, end in spans(words, cue))


def starts_with(words: str, cue: str) -> bool:
    return any(not re.search(r"\w|§", words[:start]) for start, _ in spans(words, cue))


def near(before: str) -> str:
    """The words since the last formula."""
    return before.rpartition(FORMULA)[2][-_LONGEST:]


def clause(before: str) -> str:
    """A remark in brackets belongs to the formula before it, and a comma in brackets ends no clause."""
    words = _COMMA_IN_BRACKETS.sub(" ", _REMARK.sub(FORMULA, before)) if "(" in before else before
    return _CLAUSE_END.split(words.rstrip(" ,"))[-1][-_LONGEST:]


def past_remark(words: str) -> str:
    """The "and" of "5 (the larger) and 2", or the comma of "4점, 5점", given the words between the two."""
    return _OPENING_REMARK.sub("", words)


def in_brackets(before: str) -> str | None:
    """The words since a bracket that is still open."""
    _, opener, inside = before[-_LONGEST:].rpartition("(")
    return inside if opener and ")" not in inside else None


def following(after: str) -> str:
    return after.partition(FORMULA)[0][:_LONGEST]


@lru_cache(maxsize=4096)
def _mentions(words: str) -> tuple[tuple[int, int, Quantity], ...]:
    if not re.search(r"[^\W\d]{2}", words):
        return ()
    found = [(*span, quantities()[name]) for name in naming_words() for span in spans(words, f"quantity {name}")]
    kept: list[tuple[int, int, Quantity]] = []
    for start, end, quantity in sorted(found, key=lambda each: each[0] - each[1]):
        if all(end <= other[0] or other[1] <= start for other in kept):
            kept.append((start, end, quantity))
    return tuple(sorted(kept, key=lambda each: each[0]))


def named(words: str) -> list[Quantity]:
    """In the order in which they are mentioned."""
    return [quantity for _, _, quantity in _mentions(words[-_LONGEST:])]


def owners(words: str) -> list[Quantity]:
    """Those that only say whose another is, as the second in "the eigenvalues of the covariance matrix" does."""
    words, found = words[-_LONGEST:], []
    for (_, end, first), (start, _, second) in pairwise(_mentions(words)):
        if between := _BETWEEN.fullmatch(words, end, start):
            found.append(second if between[0].isascii() else first)
    return found


def leaves_nothing(words: str, *also: str) -> bool:
    """Whether every word is accounted for. One that is left over may change what is meant."""
    words = words[-_LONGEST:]
    covered = [span for cue in (*_HARMLESS, *also) for span in spans(words, cue)] if words.strip() else []
    covered += [(start, end) for start, end, _ in _mentions(words)]
    letters = (found.start() for found in re.finditer(r"[^\W\d_]", words))
    return all(any(start <= at < end for start, end in covered) for at in letters)


def is_qualified(words: str) -> bool:
    """Whether nothing is left over but a word right before the name, as in "the middle eigenvalue is"."""
    words = words[-_LONGEST:]
    for start, _, _ in _mentions(words)[:1]:
        before, _, _ = words[:start].rstrip().rpartition(" ")
        return leaves_nothing(f"{before} {words[start:]}")
    return False


def are_only_names(words: str) -> bool:
    words = words[-_LONGEST:]
    edges = [0, *(edge for start, end, _ in _mentions(words) for edge in (start, end)), len(words)]
    return not any(words[start:end].strip(" ,:") for start, end in zip(edges[::2], edges[1::2], strict=True))


def names_owner(words: str) -> bool:
    """Whether the last quantity only says whose the value is, as in "the sum of the eigenvectors"."""
    words = words[-_LONGEST:]
    for start, end, _ in _mentions(words)[-1:]:
        found = _OF.search(words[:start]) or _KOREAN_OF.match(words, end)
        return found is not None and not leaves_nothing(found[1], "collection")
    return False


def is_cut_off(words: str) -> bool:
    """Whether a clause ends after the last quantity."""
    words = words[-_LONGEST:]
    return any(_NEXT_CLAUSE.search(words, end) for _, end, _ in _mentions(words)[-1:])


def has_unknown_owner(words: str) -> bool:
    """Whether the last quantity is that of something else, as in "the eigenvectors of the transpose"."""
    words = words[-_LONGEST:]
    for start, end, _ in _mentions(words)[-1:]:
        found = _OWNER_AFTER.match(words, end) or _OWNER_BEFORE.search(words[:start])
        return found is not None and not leaves_nothing(found[1])
    return False


def rank(words: str) -> int | None:
    """Which one is meant, counted from 1, if the words name just one."""
    found = {k for k, cue in enumerate(_ORDINALS, 1) if says(words, cue)}
    digits = re.findall(
        r"(?:\bpc|\bcomponent|\bevr|\bpve|\bcolumn|\beigenvalue|주성분)[ _]?([1-9₁-₉])(?![0-9.])", words
    )
    found |= {"0123456789₀₁₂₃₄₅₆₇₈₉".index(digit) % 10 for digit in digits}
    if not found and says(words, "largest") and not says(words, "smallest", "another"):
        return 1
    return found.pop() if len(found) == 1 else None
