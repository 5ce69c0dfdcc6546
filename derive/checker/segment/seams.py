"""Marks where one statement ends and another begins, when no comma or word says so."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import replace

from derive.messages import Span
from derive.notation.pairing import ENDS_OPERAND, STARTS_OPERAND, Token
from derive.notation.tree import Name

PARTS = ("RELATION", "IMPLIES", "JOINER", "COMMA", "SEMICOLON", "ARROW", "ASIDE", "RESUME", "SEAM")
_SPACE = re.compile(r"\n|&|~|\\[ ;:]|\\,\s*\\,")
_FREE = re.compile(r"(?:x(?:,x)*(?:∈[Rℝℂ]|≠0)(?:,|and|$))+")
_NUMBER = re.compile("(?:SIGN )?NUMBER(?: SLASH NUMBER)?")
_NAMED = re.compile("(?:^|COMMA |JOINER )NAME(?: SUB)?$")
_BLANK_LINE = re.compile(r"\n[ \t]*\n")


def _mark(kind: str, token: Token, text: str = "") -> Token:
    return Token(kind, text, Span(token.span.start, token.span.start))


def _outermost(found: Sequence[Token]) -> list[int]:
    """The places of the tokens that stand in no bracket, the brackets themselves included."""
    depth, places = 0, []
    for at, token in enumerate(found):
        is_outside = not depth
        depth += token.nesting if depth else token.nesting > 0
        if is_outside or not depth:
            places.append(at)
    return places


def _share(out: list[Token], inside: Sequence[Token]) -> Token:
    """0.69 (69%) says one thing twice, but an eigenvalue's share in brackets is another thing."""
    start = max((k for k in _outermost(out) if out[k].kind in PARTS), default=-1)
    value, head = out[start + 1 :], [token.text for token in out[max(0, start - 2) : max(0, start)]]
    is_ratio = re.match(r"0?\.", value[0].text) or any(token.kind in ("SLASH", "FRAC") for token in value)
    is_variance = {"λ", "σ"} & set(head) and start <= 2
    return _mark("RELATION", inside[0], "=") if is_ratio and not is_variance else _mark("COMMA", inside[0], ",")


def _glosses_number(out: list[Token], opener: Token, inside: Sequence[Token]) -> bool:
    """Nobody leaves an answer as the product 7 (0.78) or 10 (x), though 7 (2) may be one."""
    start = max((k for k, token in enumerate(out[-8:], len(out[:-8])) if token.kind in PARTS), default=-1)
    value, has_head = out[start + 1 :], _kinds(out[start : start + 1]) == "RELATION"
    if not value or value[-1].span.end == opener.span.start or not _NUMBER.fullmatch(_kinds(value)):
        return False
    if [token.text for token in value] == ["0"] and _kinds(inside) == "NUMBER":
        # That is the equation's number.
        return True
    if has_head and not _NAMED.search(_kinds(out[max(0, start - 3) : start])):
        return False
    is_decimal = "." in inside[-1].text and bool(_NUMBER.fullmatch(_kinds(inside)))
    is_exact_form = "." in value[-1].text and inside[0].kind == "ROOT"
    return is_decimal or is_exact_form or (_kinds(inside) == "NAME" and not has_head)


def _kinds(tokens: Sequence[Token]) -> str:
    return " ".join(token.kind for token in tokens)


def _remarks(found: list[Token]) -> list[Token]:
    """Takes out what stands in brackets after a member: a condition, or its percentage."""
    out: list[Token] = []
    places = _outermost(found)
    skip_to = 0
    for at, following in zip(places, [*places[1:], len(found)], strict=True):
        token, inside = found[at], found[at + 1 : following]
        if at < skip_to:
            continue
        ends_member = following + 1 >= len(found) or found[following + 1].kind in PARTS
        if token.kind == "FOR_ALL":
            out.append(_mark("ASIDE", token))
            continue
        if token.kind == "OPEN" and inside and following < len(found) and ends_member and out:
            kinds = [inside[k].kind for k in _outermost(inside)]
            is_argument = out[-1].kind in ("NAME", "FUNCTION", "CALLED", "SUB") and out[-1].span.end == token.span.start
            has_words = "STRAY_WORD" in kinds and out[-1].kind not in PARTS
            if kinds[-2:] == ["NUMBER", "PERCENT"] and kinds[:-2] in ([], ["RELATION"]) and out[-1].kind not in PARTS:
                if out[-1].kind.startswith(ENDS_OPERAND) and len(out) < 200:
                    out, skip_to = [*out, _share(out, inside), *inside[-2:]], following + 1
                    continue
            elif _glosses_number(out, token, inside) and _kinds(found[following + 1 : following + 2]) != "RELATION":
                skip_to = following + 1
                continue
            elif not is_argument and out[-1].kind != "SIGN" and (has_words or {"RELATION", "FOR_ALL"} & set(kinds)):
                if out[-1].kind in ("FUNCTION", "CALLED"):
                    out[-1] = replace(out[-1], kind="NAME", name=Name(out[-1].text))
                kept = [each for each in inside if each.kind != "FOR_ALL"]
                out += [] if has_words else [_mark("ASIDE", token), *kept, _mark("RESUME", found[following])]
                skip_to = following + 1
                continue
        if token.kind in ("OPEN_SET", "OPEN_GROUP") and (cut := _condition(inside)):
            closer = [replace(each, kind="CLOSE_SET") for each in found[following : following + 1]]
            out += [replace(token, kind="OPEN_SET"), *inside[:cut], *closer, _mark("ASIDE", inside[cut])]
            out += [*inside[cut + 1 :], _mark("RESUME", inside[-1])]
            skip_to = following + 1
        else:
            out += [token, *inside]
    return out


def _condition(inside: Sequence[Token]) -> int:
    """Where the condition of {tv : t ∈ ℝ} starts."""
    marks = [k for k, token in enumerate(inside) if token.text in (":", "|") and token.kind != "CLOSE_BAR"]
    rest = inside[marks[-1] + 1 :] if marks else ()
    bare = (token for token in rest if token.kind != "SUB")
    written = "".join("x" if token.kind == "NAME" and token.text not in "Rℝℂ" else token.text for token in bare)
    return marks[-1] if _FREE.fullmatch(written) else 0


def _letters(side: Sequence[Token]) -> list[Name | None]:
    """Of a side that is only names, such as λ₁ or Av₂."""
    bare = [each for each in side if each.kind != "SUB"]
    return [each.name for each in bare] if all(each.kind == "NAME" for each in bare) else []


def _seam(found: list[Token], head: Sequence[int], member: Sequence[int], text: str) -> tuple[int, str] | None:
    """In a = b c = d with a line end or a space before c, whether a second equation starts there."""
    for count in range(len(member) - 1, 0, -1):
        before, token = found[member[count - 1]], found[member[count]]
        gap = text[before.span.end : token.span.start]
        is_possible = before.kind.startswith(ENDS_OPERAND) and token.kind.startswith(STARTS_OPERAND)
        if not is_possible or token.span.start == token.span.end or not _SPACE.search(gap):
            continue
        left, right = [found[k] for k in member[:count]], [found[k] for k in member[count:]]
        is_name = [each.kind for each in right] in (["NAME"], ["NAME", "SUB"])
        is_named = [found[k].kind for k in head] in (["NAME"], ["NAME", "SUB"])
        is_number = all(each.kind in ("NUMBER", "SIGN", "SLASH") for each in left)
        is_zero = [each.text for each in left] == ["0"]
        is_sibling = _letters(right) == _letters([found[k] for k in head]) != []
        is_wide = "\n" in gap or "&" in gap
        # A number on the line above a matrix is its factor, unless it is an eigenvalue.
        opens_matrix = "begin" in text[token.span.start : token.span.start + 20]
        is_number &= not opens_matrix or "&" in gap or [found[k].text for k in head[:1]] == ["λ"]
        if (
            (is_sibling and (is_wide or "," not in gap))
            or is_zero
            or (is_number and (is_wide or (is_name and is_named)))
        ):
            return member[count], "SEAM"
        is_factor = opens_matrix or "CLOSE_MATRIX" in (before.kind, found[member[count - 1] - 1].kind)
        is_head = is_name and ("&" in gap or (is_named and (token.text.isupper() or token.text[1:])))
        if is_factor and not is_head:
            continue
        if _BLANK_LINE.search(gap) or "&" in gap:
            return member[count], "SEAM"
        after = found[member[-1] + 1]
        if "\n" in gap and "\n" not in text[token.span.start : after.span.start]:
            return member[count], "MISPLACED"
    return None


def marked(found: list[Token], text: str) -> list[Token]:
    """An unsure seam leaves its member unread, since either guess could accuse a true line."""
    if any(token.kind in ("OPEN", "OPEN_SET", "OPEN_GROUP", "FOR_ALL") for token in found):
        found = _remarks(found)
    members: list[list[int]] = [[]]
    signs: list[str] = []
    for at in _outermost(found):
        if found[at].kind in PARTS:
            members.append([])
            signs.append(found[at].text)
        else:
            members[-1].append(at)
    seams: dict[int, str] = {}
    head = members[0]
    for before, member, after in zip(signs, members[1:], signs[1:], strict=False):
        if before not in ("=", "≈"):
            head = member
        elif after in ("=", "≈") and (seam := _seam(found, head, member, text)):
            seams[seam[0]] = seam[1]
            head = [at for at in member if at >= seam[0]]
    if not seams:
        return found
    out: list[Token] = []
    for at, token in enumerate(found):
        if seams.get(at) == "SEAM":
            out += [_mark("SEAM", token, ","), replace(token, kind="NUMBER") if token.kind == "MISPLACED" else token]
        else:
            out.append(replace(token, kind=seams[at]) if at in seams else token)
    return out
