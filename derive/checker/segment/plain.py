"""Tells maths from prose where no delimiters do."""

from __future__ import annotations

import re
from collections.abc import Iterator
from itertools import pairwise

from derive.messages import Span
from derive.notation import symbols

_SHORT_WORDS = frozenset(
    """
    am an as at be by do eg eq ex go he hi id ie if in is it me my no of oh ok on or pc re so to up us vs we
    add aka all and ans any are ask bad big box but can col cut def did dim dot end eqn etc far few fig fit fix for
    get got had has her him his how its job key law lda lhs led let lie low may met mid new non nor not now odd off
    old one our out own pca pcs per put qed raw ref rhs row run saw say see set she six sub sum svd ten the too top
    try two use via was way who why yes yet you evr pve max min
    """.split()  # noqa: SIM905
)
_PIECE = re.compile(
    r"(?P<kept>subject\s+to\b|s\.t\.|\\(?:begin|end)\{\w+\*?\}|\\[a-zA-Z]+|_\{[^{}]*\}|_[a-zA-Z]+|\.T\b"
    r"|(?<=[0-9])[eE][-+]?[0-9])"
    r"|(?P<prose>[가-힣ㄱ-ㅎ一-鿿]+|\b(?:i\.e|e\.g|w\.r\.t|np|numpy)\.|\bPC[ _]?[0-9₁-₉]"
    r"|\b[0-9]+(?:st|nd|rd|th|x[0-9]+|×[0-9]+)\b(?![_^])(?=\s+[a-z가-힣])"
    r"|(?<=\bthe )[0-9]+(?= [a-z]{3,}s\b)|(?<![\w/])[0-9]{1,2}/[0-9]{1,2}/(?:19|20)[0-9]{2}\b"
    r"|\b[rR]ank[- ][0-9]+\b(?![.,][0-9])"
    r"|(?<=제)\s?[0-9]|(?<![0-9.])[0-9]{1,9}(?:\.[0-9]{1,9})?(?=주성분|단계|번|개|차|행|열|배)|:(?!=)|[.;](?=\s|$)"
    r"|[\ufffc?#`\"“”∎□■§※◆◇●○▶►▷☀-➿⭐🌀-🫿]|!(?!=)|(?<= )&(?= )"
    r"|(?<![\w)\]])\*\*|\*\*(?![\w(-])|\s(?:[—–]|--)\s(?=[a-z]{2}|[가-힣])|—|_{3,}|-{3,}(?!>)|={3,}(?!>))"
    r"|(?P<word>[a-zA-Z]+(?:['’](?:s|t|ll|re|ve|m|d)\b(?<=[a-zA-Z]{2}['’].)|['’](?:ll|re|ve|m)\b"
    r"|(?<=[a-z]{2})[-–][a-zA-Z]{3,})?)"
)
_LIST_MARK = re.compile(
    r"[ \t>]*(?:(?:[-*•+]|\(?[0-9]{1,2}[.)]|Q[0-9]{1,2}[a-z]?[.)]|\[[0-9]{1,2}\]|\(?[a-hivx]{1,3}\)|[①-⑳])"
    r"[ \t]+(?![-+=^/*]\s|=))?"
)
_EQUATION_NUMBER = re.compile(r"(?:\s{2,}|\s*(?:\.{3,}|…+|·{3,}|-{2,})\s*)(?:\([0-9*]{1,2}[a-z]?\)|[①-⑳])\s*$")
_MATHS_WORD = re.compile(
    "|".join(sorted((w for w in symbols.WORDS if len(w) > 2 and w not in symbols.JOINERS), key=len, reverse=True))
)
_CONTENT = re.compile(r"(?:\.(?=[0-9])|[^\s,;.])(?:.*[^\s,;.])?", re.DOTALL)
# What belongs to a word, as in ratio1, sd² and eig(C), and must not be left as the side of an equation.
_TAIL_OF_WORD = re.compile(
    r"[²³]|\^[0-9]|[0-9]\b(?![.,/][0-9])|(?:_[a-zA-Z0-9]*)*(?:[0-9]{1,2}|[₀-₉]|\((?:[^()]|\([^()]*\)){1,60}\))?(?=\s*[=≈:](?!>))"
)
_INDENTED_SIGN = re.compile(r"[ \t]+[-+−·*]")
_PARTNERS = {"(": ")", "[": "]", "{": "}"}


def _is_maths(word: str, before: str, after: str) -> bool:
    """`before` and `after` are the rest of the line."""
    left, right = before.removesuffix("** ").rstrip()[-1:], after.lstrip()[:1]
    touches = bool(re.match(r"[-+−*/^_=·ᵀ²³₀-₉]", after[:1]) or re.match(r"[-+−*/^=·ᵀ0-9λ]", before[-1:]))
    if word in symbols.JOINERS:
        return False
    if word in symbols.OPERATORS or word in symbols.BIG_OPERATORS:
        followed = re.match(r"\s*(?:[(\[{_|‖\\0-9]|[^\W\d](?![a-zA-Z]{2})|[a-z]?[A-Z][a-z]?\b)", after)
        # Nobody takes the trace of a number, so "trace 7" gives its value.
        is_value = symbols.OPERATORS.get(word) in ("tr", "det", "rank") and re.match(r" [0-9.]+(?![^\s,;])", after)
        return (
            bool(followed and not is_value)
            and not re.match(r"\s+(?:of|is|to|at|in|it|[가-힣])", after)
            and (word != "sum" or after[:1] == "_")
        )
    if word in symbols.LETTER_WORDS or word.lower() in ("lambda", "sigma"):
        return True
    if word in ("a", "I", "A"):
        is_article = re.match(r"\s+(?!(?:and|or|is|with|where)\b)(?:[a-zA-Z]{2}|[0-9λ])", after) and word != "A"
        return not is_article or before[-1:].isdigit() or bool(left and left in "-+−=*/·")
    if word.lower() in _SHORT_WORDS:
        beside_operator = left in tuple("-+−=*") and not re.match(r"\s+[a-zA-Z]{2}", after)
        return (
            len(word) == 2
            and (touches or beside_operator or (right in tuple("-+−=") and left == ""))
            and word.lower() != "pc"
        )
    rest = _MATHS_WORD.sub("", word)
    if len(rest) <= 1 or (len(rest) <= 3 and rest == word):
        return len(word) < 3 or rest != word or not word.islower() or touches or not re.search("[aeiou]", word)
    return bool(re.fullmatch(r"[a-zA-Z]T[a-zA-Z]{1,3}|[a-zA-Z]{0,2}lambda[a-zA-Z]{0,2}", word))


def _balanced(text: str, span: Span) -> Iterator[Span]:
    """Without the brackets and commas of the sentence around it."""
    opened: list[int] = []
    cuts = [span.start - 1]
    for at in range(span.start, span.end):
        if text[at] in _PARTNERS:
            opened.append(at)
        elif text[at] in _PARTNERS.values():
            opened.pop() if opened else cuts.append(at)
    # A bracket that is opened inside a formula and never closed is the formula's fault.
    cuts += [at for at in opened if not re.search(r"[-+−=*/^·]\s*$|\S$", text[max(span.start, at - 9) : at])]
    for start, end in pairwise([*sorted(cuts), span.end]):
        if found := _CONTENT.search(text, start + 1, end):
            yield Span(*found.span())


def lines_of(text: str, span: Span) -> Iterator[Span]:
    """A line goes on while a square bracket is open, or a round one if the next line begins with a sign."""
    start, depth, round_depth, waiting = span.start, 0, 0, list[Span]()
    for found in re.compile(r"[^\n]*\n?").finditer(text, span.start, span.end):
        line = Span(found.start(), found.start() + len(found[0].rstrip("\n")))
        depth += found[0].count("[") - found[0].count("]") + found[0].count("\\begin{") - found[0].count("\\end{")
        round_depth += found[0].count("(") - found[0].count(")")
        is_open = depth > 0 or (round_depth > 0 and _INDENTED_SIGN.match(text, found.end(), span.end))
        waiting.append(line)
        if not is_open or not found[0].strip() or len(waiting) > 110:
            yield from waiting if is_open else [Span(start, line.end)]
            start, depth, round_depth, waiting = found.end(), 0, 0, []
    yield from waiting


def hangs_under_formula(text: str, line: Span) -> bool:
    """Whether it begins with a sign, further right than the sign of equality in a line just above."""
    sign = re.compile(r"[ \t]+(?=[-+−] )").match(text, line.start, line.end)
    above = text[max(0, line.start - 600) : line.start].split("\n")[1:]
    opening = next((each for each in reversed(above) if each.strip() and not _INDENTED_SIGN.match(each)), "")
    return bool(sign and 0 <= opening.find("=") < len(sign[0]))


def plain_runs(text: str, line: Span) -> Iterator[Span]:
    start, end = line.start, line.end
    if text[start - 1 : start] in ("", "\n") and (mark := _LIST_MARK.match(text, start, end)):
        is_sign = mark[0].strip() in ("-", "+") and mark[0][0] in " \t" and "=" not in text[start:end]
        is_sign = is_sign or hangs_under_formula(text, line)
        start = start if is_sign else mark.end()
    if number := _EQUATION_NUMBER.search(text, max(start, end - 60), end):
        end = number.start()
    depth, at = 0, start
    for found in _PIECE.finditer(text, start, end):
        if found.start() < start:
            continue
        for bracket in re.findall(r"[][()]", text[max(at, start) : found.start()]):
            depth = depth + 1 if bracket in "[(" else max(0, depth - 1)
        at = found.start()
        before, after = text[max(line.start, at - 12) : at], text[found.end() : min(end, found.end() + 20)]
        is_prose = found["prose"] or (found["word"] and not _is_maths(found["word"], before, after))
        near = max(start, at - 300)
        is_condition = found[0] == ":" and text.rfind("{", near, at) > text.rfind("}", near, at)
        is_prose = is_prose and not (found[0] == "&" and (depth or "\\" in text[near : at + 300]))
        if (
            is_prose
            and not is_condition
            and not (found[0] in ";." and depth > 0 and (found[0] == ";" or before[-1:].isdigit()))
        ):
            yield from _balanced(text, Span(start, at))
            tail = found["word"] and _TAIL_OF_WORD.match(text, found.end(), end)
            start = (tail or found).end()
    yield from _balanced(text, Span(start, end))
