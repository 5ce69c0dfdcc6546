"""The split pass: one part for each problem, and a link for each thing that a statement may claim."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace

from derive.checker import cues
from derive.checker.statements import FORMULA, Break, Statement
from derive.notation.tree import Matrix, Name, Percent, names_in
from derive.records import record

_THEORY = ("theorem", "thm", "lem", "prop", "cor", "def")
# The roots of all a part's problems share one field, and each of them slows its arithmetic.
_MOST_MATRICES = 64
_NUMBERED = re.compile(r"\W*[0-9]+\.[0-9]+\W*")


@record
class Part:
    """`number` counts from 1."""

    number: int
    statements: tuple[Statement, ...]


def _poses_problem(mark: Break) -> bool:
    words = mark.text.lower()
    if mark.kind == "environment" and words.endswith(("problem", "exercise", "question")):
        return True
    return cues.starts_with(words.lstrip("0123456789. "), "new-problem") or (
        mark.kind == "item" and bool(_NUMBERED.fullmatch(words))
    )


def _opens_problem(statement: Statement) -> bool:
    """A line that starts with "Problem 2" is a heading too."""
    lines = [*statement.prose.gap.split(". "), statement.prose.before]
    is_labelled = any(
        start == 0 and (re.search("[0-9]", line[:end]) or not line[end:].strip(" .:"))
        for line in lines
        for start, end in cues.spans(line.lstrip("( ")[:30], "new-problem")
    )
    is_first_there = "§" not in statement.prose.before
    return any(map(_poses_problem, statement.breaks)) or (is_labelled and is_first_there)


def _is_any_matrix(statement: Statement) -> bool:
    """The A of "suppose that A is a symmetric matrix" need not be that of the last example."""
    name, prose = statement.members[0], statement.prose
    if statement.operators or not (isinstance(name, Name) and name.letter.isupper()):
        return False
    return cues.says(cues.clause(prose.before), "assuming") and cues.starts_with(prose.after, "any-such")


def changes_topic(statement: Statement) -> bool:
    """Whether a theorem starts here, or a heading that names no step of a solution."""
    if _is_any_matrix(statement):
        return True
    if any(mark.kind == "environment" and mark.text.startswith(_THEORY) for mark in statement.breaks):
        return True
    headings = (mark.text.lower() for mark in statement.breaks if mark.kind == "heading")
    return any(not (cues.named(words) or cues.says(words, "step", "unit")) and len(words) > 4 for words in headings)


def _is_next_answer(last: Statement, statement: Statement, is_joined: bool) -> bool:
    """λ₂ = 2 on the line after λ₁ = 7, or a bare value under another in a list. The last `is_joined` likewise."""
    match last.members, statement.members:
        case (first,), (second,) if last.alone and statement.alone and not names_in(first) and not names_in(second):
            lead = last.prose.before or last.prose.earlier
            is_led = is_joined or lead.endswith(":") or lead[-1:].isalpha()
            is_bare = all(mark.kind == "item" for mark in statement.breaks) and not statement.prose.gap.strip(". ")
            is_row = isinstance(first, Matrix) and not (statement.breaks and 1 in (len(first.rows), len(first.rows[0])))
            return is_led and is_bare and not (statement.joiner or last.in_table or is_row)
        case (Name() as first, _, *_), (Name() as second, _, *_) if first.letter == second.letter and first != second:
            is_plain = not (statement.breaks or statement.joiner or re.search(r"\w", statement.prose.gap))
            return is_plain and last.sentence != statement.sentence and not last.in_table
    return False


def _listed(statements: Sequence[Statement]) -> list[Statement]:
    """Answers under one another are one list, as if they stood in one sentence."""
    found = list(statements)
    for k in range(1, len(found)):
        last, statement = found[k - 1], found[k]
        if _is_next_answer(last, statement, is_joined=last is not statements[k - 1]):
            prose = replace(
                statement.prose, before=f"{last.prose.before[-600:]} {FORMULA} ,", earlier=last.prose.earlier
            )
            found[k] = replace(statement, joiner=",", prose=prose, sentence=last.sentence, line=last.line)
    return found


def _captioned(statements: Sequence[Statement]) -> Iterator[Statement]:
    """The words that lead to a list, as "Eigenvalues:" does, also speak of an item that has a remark after it."""
    caption, sentence = "", -1
    for statement, following in zip(statements, [*statements[1:], *statements[-1:]], strict=True):
        prose, opens = statement.prose, statement.sentence != sentence
        is_value = not (statement.operators or prose.before or names_in(statement.members[0]))
        if opens:
            has_share = following.sentence == statement.sentence and isinstance(following.members[0], Percent)
            has_share &= statement.alone and not isinstance(statement.members[0], Percent)
            has_remark = prose.after[:1] == "(" or has_share
            is_item = is_value and has_remark and all(mark.kind == "item" for mark in statement.breaks)
            caption = "" if not is_item else prose.earlier if prose.earlier.endswith(":") else caption
        sentence = statement.sentence
        yield replace(statement, prose=replace(prose, before=caption)) if opens and caption else statement


def _names_matrix(statement: Statement) -> bool:
    match statement.members:
        case (Name(), Matrix(rows)):
            return min(len(rows), len(rows[0])) > 1
    return False


def split(statements: Sequence[Statement]) -> list[Part]:
    groups, matrices, has_work = [list[Statement]()], 0, False
    for statement in _captioned(_listed(statements)):
        matrices += _names_matrix(statement)
        if (has_work and _opens_problem(statement)) or matrices > _MOST_MATRICES:
            groups.append([])
            matrices, has_work = _names_matrix(statement), False
        has_work |= bool(statement.operators) or statement.alone
        groups[-1].append(statement)
    return [Part(number, tuple(group)) for number, group in enumerate(groups, 1)]
