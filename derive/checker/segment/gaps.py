"""What the text between two stretches of maths says of how they are tied."""

from __future__ import annotations

import re

from derive.checker import cues
from derive.checker.segment.prose import STOP, has_words, words_in

_JOINING_WORDS = {
    "": ",",
    **dict.fromkeys(("and", "그리고", "와", "과", "및", "이고", "and also"), "and"),
    **dict.fromkeys(("or", "또는", "혹은", "이거나", "or else"), "or"),
    **dict.fromkeys(("subject to", "s.t.", "s.t", "조건", "such that", "st"), "subject to"),
}
_LINKING = (
    r"(?:(?:and|but|which|this|that|it|so|then|thus|hence|we|is|also|just|i\.e|or|gives?|get|have|becomes?|to|us)"
    r"\b\W*)+"
)
_CARRIES_ON = re.compile(
    _LINKING
    + r"|(?:\w+ ){0,3}(?:simplif|expand|factor|substitut|collect|multipl|cancel|rearrang|plug|combin)[^.]{0,60}"
    r"|[^.]{0,30}(?:하면|이므로|이고)\W*"
)
_COMMENTING = ("where", "with", "for", "if", "when", "since", "because", "as", "using", "단", "여기서")
_BESIDE = re.compile(r"&&|(?<!\\)\(|[Ll]eftarrow|gets|impliedby|because")
_REASON = re.compile(
    r"(?:(?:and|but|now|then|so),? )?(?:since|because|as|by|using|substituting|plugging|applying|noting|expanding)\b"
    rf"[^.,]{{0,150}}(?:, ?(?:{_LINKING})?)?"
    r"|[^.]{0,150}(?:하면|이므로)\W*"
)
_REMARK = re.compile(r"[\s$`]*(?:\\\))?(?:[(\[]|\s\s|\t|&|\\(?:text|q?quad|mbox)|,? ?(?:by|since|using|because|as)\b)")
_LINE_END = re.compile(r"\n|\\\\|\\newline")
_ASIDE = re.compile(
    r"(?:(?!\\\\).)*?(?:&|quad|\(|  )(?:(?!\\\\).)*?(?:since|because|using|\bby\b|\bas\b|∵|왜냐)(?:(?!\\\\).){0,40}"
)
_DELIMITER = re.compile(r"\$|\\[][()]|\\(?:begin|end)\{(?:equation|align|gather|eqnarray)\*?\}|```")


def joiner(gap: str) -> str:
    words = cues.past_remark(words_in(gap)).strip(" ,;().")
    words = "and" if gap in (" & ", " \\& ") else words
    is_listed = words or ("," in gap and "\n\n" not in gap) or ("\\\\" not in gap and re.search("quad|hspace", gap))
    return _JOINING_WORDS.get(words, "") if is_listed and STOP not in gap else ""


def lets_go_on(gap: str, is_waiting: bool) -> bool:
    """Whether a chain may go on across the gap. It `is_waiting` if it ended in a sign."""
    if STOP in gap or len(gap) > 600:
        return False
    first, *others = _LINE_END.split(gap)
    if not others:
        words = words_in(first)
        is_clean = not re.search(r"[^\s.:]", words) if is_waiting else not re.search(r"[^\s,]", words)
        # Any other word just before the sign is a label of its own, as in "(multiplicity = 2)".
        is_link = re.fullmatch(_LINKING, words.lstrip(", ")) or (
            words.endswith((",", ":")) and _CARRIES_ON.fullmatch(words)
        )
        return is_clean or (not is_waiting and bool(is_link))
    # A remark may end the line before.
    words = words_in(" ".join(others) if _REMARK.match(first) else gap).lstrip(" .,;)")
    return not has_words(words) or bool(_CARRIES_ON.fullmatch(words))


def is_reason(gap: str) -> bool:
    """Whether the text between two displays is one unfinished sentence that says why the second follows."""
    return len(gap) < 300 and STOP not in gap and bool(_REASON.fullmatch(words_in(gap).lstrip(" .,;")))


def opens_aside(gap: str) -> bool:
    return len(gap) < 120 and bool(_ASIDE.fullmatch(gap))


def may_comment(before: str, gap: str, after: str) -> bool:
    """Whether the formula after the gap stands beside the one before: in brackets, after "where", or out of line."""
    words = words_in(gap).strip(" ,;:(")
    if words:
        return words in _COMMENTING
    return (
        bool(_BESIDE.search(gap))
        or after[:1] + after[-1:] in ("()", "[]", "\\}")
        or ("&" in before and "&" not in after)
    )


def ends_line(gap: str, is_delimited: bool) -> bool:
    """Between delimiters only \\\\ ends a line."""
    return bool(_LINE_END.search(gap if not is_delimited or _DELIMITER.search(gap) else gap.replace("\n", "")))
