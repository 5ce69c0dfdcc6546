"""Which quantity the words around a value name."""

from __future__ import annotations

import re

from derive.checker import cues
from derive.checker.interpret.progress import Here
from derive.checker.interpret.roles import ANALYSED, OF_DATA, OWNERS, Role, fits
from derive.checker.interpret.shapes import SCALAR, Shape, is_matrix, is_vector
from derive.checker.interpret.syntax import letter_of
from derive.checker.resolve import habits
from derive.checker.statements import FORMULA
from derive.notation.tree import Formula
from derive.quantities.catalogue import quantities
from derive.quantities.directions import DIRECTIONS
from derive.quantities.problem import EIGENVALUE
from derive.quantities.quantity import Quantity

_SAID_AFTER = ("eigenvector", "eigenvalues", "trace", "determinant")
_KOREAN_SUBJECT = ("는", "은", "가", "이")
_REST_OF_LIST = re.compile(rf"^(?:(?:and |[와과] )?{FORMULA} )+")


def _fitting(mentioned: list[Quantity], shape: Shape, is_percent: bool) -> tuple[Quantity, ...]:
    fitting = [each for each in mentioned if fits(each, shape, is_percent)]
    if is_percent and not fitting and any(each.id == "unit-eigenvector" for each in mentioned):
        fitting = [quantities()["ratio"]]
    is_direction = any(each.id == "eigenvector" for each in fitting) or (
        is_vector(shape) and mentioned[-1:] == [DIRECTIONS]
    )
    if shape != SCALAR and is_direction:
        fitting = [each for each in fitting if each.id != "eigenvalues"]
    return tuple(dict.fromkeys([each for each in fitting if each.id not in OWNERS] or fitting))


def _is_clear(quantity: Quantity, mentioned: list[Quantity], text: str, is_percent: bool) -> bool:
    """A bare "component" is vague, and so is a quantity that has a rival in the same words."""
    if quantity.id == "unit-eigenvector" and not (cues.rank(text) or cues.says(text, "pca", "unit")):
        return False
    return is_percent or "eigen" in quantity.id or all(each == quantity or each.id in OWNERS for each in mentioned)


def _owners(text: str, shape: Shape) -> list[Quantity]:
    """An eigenvalue of the covariance matrix is no covariance, and the direction of largest variance no variance."""
    mentioned = cues.named(text)
    # The head of a phrase comes first in English, and last in Korean.
    is_direction = is_vector(shape) and DIRECTIONS in (mentioned[:1] if text.isascii() else mentioned[-1:])
    matrices = [q for q in cues.owners(text) if q.id in ANALYSED and not is_matrix(shape)]
    return matrices + [q for q in mentioned if is_direction and q.id in ("variance", "component-variance")]


def has_one_value(quantity: Quantity) -> bool:
    return not quantity.index and EIGENVALUE not in quantity.all_needs


def _names_earlier_value(words: str, since: str) -> bool:
    """In "7 is the trace, and 10" the name stands between two values, and a clause ends before the second."""
    named = cues.named(words)
    if named and words.rstrip().endswith(("이", "가")) and since.split()[:1] == ["인"]:
        # So does the 중복도 of "중복도가 2인 3".
        return True
    return len(named) == 1 and has_one_value(named[0]) and cues.is_cut_off(f"{words} {since}")


def _nearest(words: str, shape: Shape, is_percent: bool) -> Role:
    """The nearest words that name a quantity of this shape, at most three formulas back."""
    segments = words.split(FORMULA)
    for back, segment in enumerate(reversed(segments[-4:])):
        since = " ".join(segments[len(segments) - back :])
        if back < len(segments) - 1 and _names_earlier_value(segment, since):
            break
        clause = cues.clause(segment)
        if segment is not segments[0] and cues.starts_with(segment, "owning") and cues.ends_with(segment, "joining"):
            # In "(2, 1) for the covariance and (1, 1) for …", these words are about the value before them.
            continue
        if segment is not segments[0] and shape != SCALAR and cues.starts_with(segment, "copula"):
            # In "2 and 3 are eigenvalues, with …", the words before the comma are about the values before them.
            segment = clause = "" if segment.rstrip().endswith(",") else clause
        if [q.id for q in cues.named(clause)] == ["samples"] and any(q.id in OF_DATA for q in cues.named(segment)):
            # In "after centring, the data are", they are no longer the samples.
            clause = segment
        # A title such as "eigenvalue, multiplicity" names several things.
        clause = segment if cues.are_only_names(segment) else clause
        for text in dict.fromkeys((clause, segment)):
            mentioned = [q for q in cues.named(text) if not (q.id == "standardised" and cues.says(text, "denying"))]
            # Eigenvalues in brackets stand right after their name. Further on, brackets hold a vector.
            mentioned = [q for q in mentioned if not (back and is_vector(shape) and q.id == "eigenvalues")]
            owners = _owners(text, shape)
            mentioned = [q for q in mentioned if q not in owners]
            if own := _fitting(mentioned, shape, is_percent):
                is_firm = len(own) == 1 and _is_clear(own[0], mentioned, text, is_percent)
                # The problem's matrix may be the covariance matrix, while the words speak of the correlation matrix.
                is_firm &= all("variance" in q.id for q in owners)
                # In "the determinant of the block is 11, and the trace 12", the owner stays.
                is_firm &= not any(map(cues.has_unknown_owner, segments[-4 : len(segments) - back - 1]))
                # In "the total is 9, of which PC1 has 7", the later words have turned to something else.
                has_turned = bool(back) and own[0].index != "component" and bool(cues.named(since))
                is_firm = is_firm and not has_turned and cues.leaves_nothing(f"{text} {since}")
                return Role(
                    own,
                    is_firm,
                    near=text == clause and not back and not (cues.names_owner(text) or cues.has_unknown_owner(text)),
                )
    return Role()


def _described_after(here: Here, shape: Shape) -> Role:
    """The words follow the value, as in "(2, 1) is an eigenvector"."""
    after = cues.following(_REST_OF_LIST.sub("", here.statement.prose.after)) if here.listed(1) else here.after
    if is_vector(shape) and not after.isascii() and cues.ends_with(after, "quantity eigenvalues"):
        # In Korean the eigenvalue comes between a vector and its name.
        after = " ".join(here.statement.prose.after.split(FORMULA)[:2])
    words = after.partition(",")[0]
    found = [each for each in cues.named(words) if each.id in _SAID_AFTER and fits(each, shape)]
    is_subject = cues.starts_with(words, "copula") or words.partition(" ")[0] in _KOREAN_SUBJECT
    if not (found and is_subject):
        return Role()
    return Role((found[-1 if is_vector(shape) and not words.isascii() else 0],), cues.leaves_nothing(words), near=True)


def _opens_phrase(here: Here) -> bool:
    """The 8 of "and 8 is the determinant" and the 2 × 2 of "a 2 × 2 matrix" belong to the words after them."""
    if here.statement.operators or here.statement.headless or not here.after[:1].isalpha():
        return False
    return cues.starts_with(here.after, "copula") or cues.ends_with(here.near, "article")


def _owns_what_follows(here: Here) -> bool:
    """The 3 of "multiplicity of 3: 2", and the 25 of "특이값은 25의 제곱근이다"."""
    after = cues.following(_REST_OF_LIST.sub("", here.statement.prose.after)) if here.listed(1) else here.after
    is_owner = cues.ends_with(here.near, "owning") and after.startswith(":")
    return is_owner or (after.startswith("의") and cues.near(here.list_start.before).endswith(_KOREAN_SUBJECT))


def _is_said_of_unknown(here: Here) -> bool:
    """The λ of "so λ is 7 or 2" stands for the word."""
    is_copula = cues.ends_with(here.near, "copula") or here.near.strip() in _KOREAN_SUBJECT
    subjects = (members for _, members in here.in_sentence(-1, 1) if is_copula and not members[1:])
    return any(letter_of(each) == "λ" and here.is_unknown(each) for (each,) in subjects)


def by_words(here: Here, head: Formula | None, shape: Shape, is_percent: bool) -> Role:
    inside = cues.in_brackets(here.before)
    is_aside = here.statement.is_aside if inside is None else not cues.named(inside)
    if is_aside and letter_of(head) in habits.SIZES:
        return Role()
    if (role := _nearest(here.before, shape, is_percent)).quantities:
        if head is None and inside is not None and not set(role.quantities) <= set(cues.named(inside)):
            # A remark in brackets need not be of the kind that the words outside name.
            return Role(role.quantities)
        if head is None and shape == SCALAR and _owns_what_follows(here):
            return Role()
        return _described_after(here, shape) if head is None and shape == SCALAR and _opens_phrase(here) else role
    if (role := _described_after(here, shape)).quantities:
        return role
    if head is None and shape == SCALAR and here.progress.is_posed and _is_said_of_unknown(here):
        return Role((quantities()["eigenvalues"],), cues.leaves_nothing(here.before), near=True)
    if here.lead == here.before or not (here.statement.alone or here.listed(1)):
        return Role()
    above = _nearest(here.lead, shape, is_percent)
    # Words with a formula after them have had their answer, unless a colon leads on.
    is_open = FORMULA not in here.lead or here.lead.endswith(":")
    return Role(above.quantities, above.firm and is_open, above.near and above.firm)
