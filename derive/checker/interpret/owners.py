"""Whose eigenvalues a sentence gives, where they may not be those of the problem's matrix."""

from __future__ import annotations

from derive.checker import cues
from derive.checker.interpret import values
from derive.checker.interpret.progress import Here
from derive.checker.interpret.shapes import is_matrix
from derive.checker.interpret.syntax import is_capital
from derive.checker.statements import FORMULA
from derive.notation.tree import Formula, Power, Sum, names_in

_INVARIANTS = (["eigenvalues"], ["trace"], ["determinant"])
_MOST_UNDER_TITLE = 13


def owner_of_list(here: Here) -> Formula | None:
    """The A + I of "the eigenvalues of A + I are", or the A⁻¹ of "the eigenvalues of its inverse are"."""
    if [each.id for each in cues.named(here.before)] != ["eigenvalues"]:
        return None
    matrix, is_plain = here.progress.subject, False
    for distance, (_, (name, *rest)) in enumerate(here.in_sentence(-1, 5), 1):
        if not rest and names_in(name) and not here.free(name) and is_matrix(here.shape(name)):
            if here.before.count(FORMULA) != distance:
                return None
            matrix, is_plain = name, cues.leaves_nothing(here.before)
            break
    return matrix if is_plain else matrix and values.in_words(here.before, matrix)


def may_change_matrix(here: Here, is_first: bool) -> bool:
    """Words that we cannot account for may make another matrix of the one that they mention, as "twice A" does.

    Once the eigenvalues are known, a second list needs a reason, and any such words may be it.
    """
    # "Since A is symmetric" only describes it.
    mentioned = (
        members[0]
        for statement, members in here.in_sentence(-1, 5)
        if not (members[1:] or (is_capital(members[0]) and cues.starts_with(statement.prose.after, "copula")))
    )
    has_matrix = any(is_matrix(here.shape(each)) for each in mentioned)
    if is_first:
        return has_matrix and not cues.leaves_nothing(here.before)
    gap, is_item = here.statement.prose.gap[-100:], any(mark.kind == "item" for mark in here.statement.breaks)
    return has_matrix or is_item or not cues.leaves_nothing(f"{gap} {here.before}")


def is_of_last_subject(here: Here) -> bool:
    """In "A + I has the same eigenvectors. Its eigenvalues are …", they are not the problem's."""
    if not cues.says(here.near, "pronoun") or not (last := here.neighbour(-1)):
        return False
    earlier = filter(None, (here.neighbour(-k) for k in range(_MOST_UNDER_TITLE, 0, -1)))
    subject = next(members[0] for statement, members in earlier if statement.sentence == last[0].sentence)
    is_unknown = is_capital(subject) and bool(here.free(subject))
    return is_unknown or (isinstance(subject, Sum) and is_matrix(here.shape(subject)))


def is_under_power(here: Here) -> bool:
    """The lists under a title such as "A²:" may belong to any problem before it."""
    for statement, members in filter(None, (here.neighbour(-k) for k in range(1, _MOST_UNDER_TITLE))):
        if not here.is_unknown(members[0]):
            return isinstance(members[0], Power) and is_capital(members[0].base) and not statement.operators
    return False


def is_spoken_of(here: Here) -> bool:
    """Whether the words on either side of it speak of its own eigenvalues, trace or determinant."""
    following = here.neighbour(1)
    after = following[0].prose.gap if following and not following[0].breaks else ""
    if following and after.strip(" .") == ":" and here.is_unknown(following[1][0]):
        return True
    # "For the eigenvalue 2" turns to the next one of the problem's.
    sides = cues.clause(here.before), "" if cues.says(after, "taking-up") else after
    return any([each.id for each in cues.named(words)] in _INVARIANTS for words in sides)
