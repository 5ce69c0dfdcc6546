"""Finds the eigenvalue that an eigenvector goes with."""

from __future__ import annotations

import re
from dataclasses import replace
from itertools import takewhile
from operator import itemgetter

from derive.checker import cues
from derive.checker.interpret.progress import Here
from derive.checker.interpret.roles import Role
from derive.checker.interpret.shapes import ANY, SCALAR, is_vector
from derive.checker.interpret.syntax import sub_of, untransposed
from derive.checker.readings import LAST, Pairing
from derive.checker.resolve.scope import Members
from derive.checker.statements import Statement
from derive.notation.build import number, power
from derive.notation.tree import Apply, Formula, Name, Set
from derive.quantities.eigenspace import EIGENSPACE

_MOST_NEIGHBOURS = 11


def _gives_eigenvalue(here: Here, statement: Statement, members: Members) -> bool:
    if here.free(members[-1]) or here.shape(members[-1]) not in (SCALAR, ANY):
        return False
    if here.is_unknown(members[0]) and (members[1:] or sub_of(members[0]).isdecimal()):
        return True
    if any(members[-1] is each for each in here.progress.roots):
        return True
    words = statement.prose.before
    if not members[1:] and cues.ends_with(cues.near(words), "owning") and cues.named(cues.near(words)) == [EIGENSPACE]:
        return True
    if statement.in_table and [each.id for each in cues.named(words.partition(" :")[0])] == ["eigenvalues"]:
        return True
    near = cues.near(words)
    if members[1:] or cues.ends_with(near, "quantity eigenvalues"):
        return not members[1:]
    named = [each.id for each in cues.named(near)]
    is_led = named == ["eigenvalues"] or (not named and statement.joiner in (",", "and") and not near.split()[1:])
    return is_led and cues.leaves_nothing(near)


def _eigenvalues_beside(here: Here, direction: int) -> list[Formula]:
    """Those in its own sentence or table row, in the order of the text."""
    beside = here.in_sentence(direction, _MOST_NEIGHBOURS)
    return [members[-1] for statement, members in beside if _gives_eigenvalue(here, statement, members)][::direction]


def _opens_with_vector(here: Here) -> bool:
    """Whether, in this sentence, each vector stands before its eigenvalue."""
    first = here.members
    for statement, members in here.in_sentence(-1, _MOST_NEIGHBOURS):
        is_root = here.is_unknown(members[0]) or _gives_eigenvalue(here, statement, members)
        if is_root or is_vector(here.shape(members[-1])) or statement.in_table:
            first = members
    return is_vector(here.shape(first[-1]))


def _by_rank(here: Here, role: Role) -> list[Pairing]:
    """The words say which it is, as in "the first principal component"."""
    # Outside a PCA, the dominant eigenvalue may be the most negative one.
    is_leading = role.has("eigenvector") and cues.says(here.near, "largest") and cues.says(here.scope.words, "pca")
    if not ((role.has("unit-eigenvector") or is_leading) and role.firm) or cues.says(here.near, "orthogonal"):
        return []
    rank = cues.rank(here.near) or cues.rank(cues.clause(here.before))
    if not rank and cues.says(here.near, "smallest") and not cues.says(here.near, "largest", "another"):
        rank = LAST
    return [Pairing(rank=rank, firm=True)] if rank else []


def _by_neighbour(here: Here, head: Formula | None) -> list[Pairing]:
    """λ₂ = 3, v₂ = (1, −2)"""
    for statement, members in here.in_sentence(-1, 1):
        if members[0] == indexed_root(here, head) and _gives_eigenvalue(here, statement, members):
            return [Pairing(members[-1], firm=True)]
    return []


def _kind(here: Here, statement: Statement, members: Members) -> str:
    return "v" if is_vector(here.shape(members[-1])) else "λ" * _gives_eigenvalue(here, statement, members)


def _by_turns(here: Here) -> list[Pairing]:
    """A sentence may give each eigenvalue and then its vector, several times over."""
    own = (here.statement, here.members)
    items = [*[*here.in_sentence(-1, _MOST_NEIGHBOURS)][::-1], own, *here.in_sentence(1, _MOST_NEIGHBOURS)]
    kinds = (_kind(here, *each) for each in items)
    if is_vector(here.shape(here.members[-1])) and re.fullmatch("(?:λv){2,}", "".join(kinds)):
        return [Pairing(_eigenvalues_beside(here, -1)[-1], firm=True)]
    return []


def _by_next_line(here: Here) -> list[Pairing]:
    """Each of several vectors may stand above its eigenvalue."""

    def run(direction: int) -> list[tuple[str, Members]]:
        beside = filter(None, (here.neighbour(k * direction) for k in range(1, _MOST_NEIGHBOURS)))
        return list(takewhile(itemgetter(0), ((_kind(here, *each), each[1]) for each in beside)))

    after = run(1)
    kinds = "".join(kind for kind, _ in (*run(-1)[::-1], ("v", ()), *after))
    return [Pairing(after[0][1][-1])] if re.fullmatch("λ*(?:vλ){2,}", kinds) else []


def _by_sentence(here: Here, before: list[Formula], position: int | None) -> list[Pairing]:
    after = _eigenvalues_beside(here, 1)
    if (before or after) and _opens_with_vector(here):
        # The vectors may all be listed before their eigenvalues.
        listed = takewhile(lambda each: is_vector(here.shape(each[1][-1])), here.in_sentence(-1, _MOST_NEIGHBOURS))
        own = dict.fromkeys([*after[len(list(listed)) :][:1], *after[:1]])
        return [Pairing(each, firm=not position) for each in own] or [Pairing()]
    if len(before) > 1 and after:
        return [Pairing(before[-1])]
    if len(before) == 1 and not (after and position):
        return [Pairing(before[0], firm=not after), *(Pairing(each) for each in after[:1])]
    return []


def _by_progress(here: Here, head: Formula | None) -> list[Pairing]:
    """The eigenvalue that is being worked on, and the one that has the vector's index."""
    progress = here.progress
    found = [progress.focus] if progress.focus.value is not None and progress.in_direction else []
    root = indexed_root(here, head)
    if root and (progress.focus.firm or not found):
        found.append(Pairing(root, firm=not found, by_index=True))
    return found


def _by_order(here: Here, position: int | None) -> list[Pairing]:
    """Vectors that are listed "respectively" follow the order of the eigenvalues."""
    roots = here.progress.roots
    if not position or len(roots) < max(position, 2):
        return []
    is_respective = cues.says(f"{here.before} {here.statement.prose.after}", "respectively")
    return [Pairing(roots[position - 1], firm=True, by_index=True)] if is_respective else []


def _by_own_figure(here: Here) -> list[Pairing]:
    """The 3 of V₃ = span{…} may be the eigenvalue itself."""
    head, last = here.members[0], here.members[-1]
    is_span = isinstance(last, Set) or (isinstance(last, Apply) and last.operator == "span")
    is_space = is_span and re.fullmatch("-?[0-9]{1,3}", sub_of(head))
    return [Pairing(number(int(sub_of(head))))] if is_space else []


def indexed_root(here: Here, head: Formula | None) -> Formula | None:
    """The λ₂ of v₂, or in an SVD its σ₂², if it has a value and the numbers have not run on from another matrix."""
    progress, sub = here.progress, sub_of(untransposed(head))
    runs_on = progress.sizes and Name("λ", str(max(progress.sizes) + 1)) in progress.known
    if runs_on or not isinstance(untransposed(head), Name):
        return None
    if Name("λ", sub) in progress.known:
        return Name("λ", sub)
    return power(Name("σ", sub), 2) if Name("σ", sub) in progress.known and here.scope.has_svd else None


def root_spoken_of(here: Here) -> Formula | None:
    """The 3 of "the multiplicity of 3 is 2", or of "3 (multiplicity 2)"."""
    if here.listed(1) or here.listed(0):
        return None
    if here.owner:
        return here.owner if here.shape(here.owner) == SCALAR and not here.free(here.owner) else None
    if cues.starts_with(here.near, "joining") or cues.rank(here.near) or not cues.leaves_nothing(here.near):
        return None
    return next((each[1][-1] for each in here.in_sentence(-1, 1) if _gives_eigenvalue(here, *each)), None)


def pairings_of(here: Here, head: Formula | None, position: int | None, role: Role) -> list[Pairing]:
    """If one of them is firm, all are."""
    before = _eigenvalues_beside(here, -1)
    found = _by_rank(here, role) or _by_neighbour(here, head) or _by_turns(here)
    if not found and (found := _by_sentence(here, before, position)) and (root := indexed_root(here, head)):
        found.append(Pairing(root, by_index=True))
    if not found and len(before) < 2:
        found = _by_progress(here, head)
    found = found or _by_order(here, position) or [Pairing()]
    found += _by_own_figure(here) + (_by_next_line(here) if found[0].value else [])
    return [replace(each, firm=True) for each in found] if any(each.firm for each in found) else found
