"""Reads a vector, a span or a component's formula as an eigenvector."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.naming import role_of
from derive.checker.interpret.pairings import indexed_root, pairings_of
from derive.checker.interpret.progress import Here, strength
from derive.checker.interpret.roles import Role
from derive.checker.interpret.shapes import ANY, SCALAR, Shape, cells_of, is_matrix, is_vector, is_written_out
from derive.checker.interpret.syntax import digit_of, has_node, letter_of, sub_of, untransposed
from derive.checker.readings import Eigenvalue, Eigenvector, Link, Pairing, Reading, Same
from derive.checker.resolve import habits
from derive.checker.resolve.scope import shift_of, unsigned
from derive.notation.build import NOUGHT, UNIT, factors_of, terms_of
from derive.notation.tree import (
    Apply,
    Bars,
    Formula,
    Fraction,
    Name,
    Norm,
    Product,
    Root,
    Set,
    Signed,
    Sum,
    Tuple,
    names_in,
    substituted,
)
from derive.quantities.eigenspace import EIGENSPACE

_MOST_LATER = 12
_EIGENSPACES = ("E", "Eig")
_DIRECTIONS = ("eigenvector", "unit-eigenvector")


def _is_over_root(formula: Formula) -> bool:
    return any(isinstance(each, Fraction) and has_node(each.bottom, Root) for each in factors_of(unsigned(formula)))


def _follows_length(here: Here) -> bool:
    """Whether a length has just been worked out, and it is no vector with a new number."""
    before, is_known = here.neighbour(-1), digit_of(here.members[0]) in map(digit_of, (None, *here.progress.found))
    if not (before and is_known and here.progress.vectors and has_node(before[1][-1], Root)) or here.statement.breaks:
        return False
    return isinstance(before[1][0], Norm | Bars) or cues.says(cues.near(before[0].prose.before), "length")


def is_called_unit(here: Here, value: Formula) -> bool:
    """By the words, or by its form: nobody divides every entry by a root, or after a length, for another reason."""
    cells = [cell for cell in cells_of(value) if cell != NOUGHT]
    if is_written_out(value):
        parts = cells or [value]
        is_divided = all(isinstance(factors_of(unsigned(each))[0], Fraction) for each in parts)
        if 4 * sum(map(_is_over_root, parts)) > 3 * len(parts) or (is_divided and _follows_length(here)):
            return True
    words = f"{here.lead[-90:]} {here.after[:12]}"
    own = cues.clause(here.before) if cues.says(cues.clause(here.before), "unit") or cues.named(here.near) else words
    return cues.says(own, "unit") and not cues.says(words, "not-yet-unit") and not here.free(value)


def _reading(here: Here, head: Formula | None, value: Formula, role: Role, position: int | None, is_firm: bool) -> Link:
    progress, is_unit = here.progress, is_called_unit(here, value)
    is_principal = (role.has("unit-eigenvector") and role.firm) or cues.says(cues.clause(here.before), "orthogonal")
    place = None if here.statement.joiner == "or" or not is_written_out(value) else digit_of(head) or position
    number = (letter_of(head), place) if place else None
    pairings = pairings_of(here, head, position, role)
    claims = (Eigenvector(value, each, is_unit, is_principal, number=number) for each in pairings)
    readings = tuple(Reading(claim, strength(is_firm)) for claim in claims)
    if is_written_out(value):
        progress.last_vectors = (value, *progress.last_vectors[:2])
        progress.found.add(head)
    if is_firm:
        if not progress.focus.shared:
            progress.unanswered = 0
        progress.vectors, progress.focus = progress.vectors + 1, replace(progress.focus, firm=False)
    stage = "normalising" if is_unit else "eigenvectors"
    return Link(here.statement, 0, readings, None if is_firm else "definition", stage=stage)


def _is_sure_in_letters(here: Here, value: Formula) -> bool:
    """(t, 2t) is an answer, but (1, m) and (x, y, 0) may only set the work up."""
    free = [each for each in here.free(value) if each not in here.progress.letters]
    if not free:
        return True
    cells = [cell for cell in cells_of(value) if cell != NOUGHT]
    if has_node(value, Apply) or not all(map(names_in, cells)):
        return False
    return len(free) == 1 or len(cells) > len(free) or not cells


def _is_solution(here: Here, value: Formula) -> bool:
    """(x, y, x + y) gives one of the entries that are sought in terms of the others."""
    free = set(here.free(value))
    return bool(free) and free < set(here.progress.entries) and all(map(names_in, cells_of(value)))


def _is_any_multiple(here: Here, value: Formula) -> bool:
    """k(1, −2), or s(1, 1, 0) + t(1, 0, −1), whatever it is called."""
    terms = [factors_of(term) for term in terms_of(value)]
    is_scaled = all(len(each) == 2 and is_written_out(each[1]) for each in terms)
    return is_scaled and here.free(value) == [each[0] for each in terms]


def _projected_out(value: Formula) -> Name | None:
    """The u of v − (v·u)u, which is a step of Gram and Schmidt."""
    match value:
        case Sum((Name() as start, Signed("-", Product((weight, Name() as axis))))) if {start, axis} == set(
            names_in(weight)
        ):
            return axis
    return None


def _is_plain(here: Here) -> bool:
    """A vector that belongs to a matrix, and is not called an eigenvector, may be a row or a column of it."""
    first = here.list_start
    if first.owner and is_matrix(here.shape(first.owner)) and not first.statement.operators:
        return False
    return here.statement.alone or cues.leaves_nothing(cues.clause(here.before), "choosing", "reducing", "length")


def _is_named(here: Here, role: Role) -> bool:
    """Whether the words call it an eigenvector, or the unit form of one that has been found."""
    if not role.quantities:
        return bool(here.progress.vectors) and cues.says(cues.clause(here.before), "unit") and _is_plain(here)
    return (role.has(*_DIRECTIONS) and role.firm) or (
        role.has("eigenvector") and role.near and len(role.quantities) < 3
    )


def follows_system(here: Here) -> bool:
    """Whether an arrow leads to it from Mv = 0."""
    before = here.neighbour(-1)
    return here.statement.joiner == "⇒" and before is not None and before[1][1:] == (NOUGHT,)


def _is_rejected(here: Here) -> bool:
    """Its sentence goes on to a denial, as in "w = (1, 1) gives Aw = (3, 7), which is no multiple of it"."""
    after = here.statement.prose.after[:200]
    return cues.says(after, "denying") and not cues.says(after, "not-yet-unit")


def _is_expected(here: Here, head: Formula | None, role: Role) -> bool:
    """Whether its letter and its place in the work make it an eigenvector, though no word says so."""
    progress, letter = here.progress, letter_of(untransposed(head))
    if len(role.quantities) > 1 or not _is_plain(here) or _is_rejected(here):
        return False
    is_usual = letter in habits.EIGENVECTORS or letter in EIGENSPACE.symbols
    is_solved_for = head is not None and progress.in_direction and cells_of(head) == progress.entries != ()
    is_kernel = isinstance(head, Apply) and head.operator == "ker" and shift_of(head.argument) is not None
    is_solved_for |= progress.in_direction and follows_system(here)
    if is_solved_for or (progress.roots and (is_kernel or (letter == "E" and sub_of(head)))):
        return True
    if progress.focus.firm:
        is_usual |= letter == letter_of(progress.sought) != ""
        return is_usual or (bool(cells_of(head)) if head else not here.statement.operators)
    if indexed_root(here, head):
        return is_usual
    if (role.near and not role.firm) or cues.says(here.before, "assuming", "choosing"):
        return False
    return bool(progress.roots) and letter in habits.EIGENVECTORS


def _is_firm(here: Here, head: Formula | None, value: Formula, role: Role) -> bool:
    is_direct = is_written_out(value) or here.free(value) or isinstance(value, Fraction) or role.has(*_DIRECTIONS)
    if here.progress.seeks_others and not role.has(*_DIRECTIONS):
        return False
    # "A basis" may be one of any space.
    is_any_basis = 0 < len(cues.spans(here.before, "basis")) == len(cues.spans(here.before, "quantity eigenvector"))
    if is_any_basis and not (here.progress.in_direction or head):
        return False
    if not (is_direct and here.is_meant and _is_sure_in_letters(here, value)):
        return False
    is_solution = here.progress.in_direction and bool(here.progress.roots) and _is_any_multiple(here, value)
    return is_solution or _is_named(here, role) or _is_expected(here, head, role)


def eigenvector(
    here: Here, head: Formula | None, value: Formula, shape: Shape, role: Role, position: int | None
) -> Link | None:
    progress = here.progress
    is_called_otherwise = role.quantities and role.near and not role.has(*_DIRECTIONS)
    is_left_side = head is None and here.statement.operators and not is_written_out(value)
    is_image = any(is_matrix(here.shape(each)) for each in factors_of(value)) and here.free(value)
    if (
        max(shape) not in progress.sizes
        or is_called_otherwise
        or is_left_side
        or is_image
        or any(map(here.is_unknown, here.free(value)))
    ):
        return None
    is_firm = _is_firm(here, head, value, role)
    has_usual_letter = letter_of(untransposed(head)) in (EIGENSPACE.symbols if progress.roots else "v") and bool(head)
    if not (is_firm or role.has(*_DIRECTIONS) or progress.in_direction or has_usual_letter):
        return None
    link = _reading(here, head, value, role, position, is_firm)
    if (axis := _projected_out(value)) and here.is_meant:
        return replace(link, readings=(Reading(Same(value, "⊥", axis), "formal"),), given=None)
    if is_firm:
        return link
    # A vector that stands by itself, and is put to no use, can only be an answer.
    later = (member for members in here.scope.members[here.index + 1 :][:_MOST_LATER] for member in members)
    is_idle = here.statement.alone and not role.quantities and all(head not in names_in(each) for each in later)
    is_due = is_idle or progress.in_direction or role.has("eigenvector") or bool(indexed_root(here, head))
    is_usual = letter_of(untransposed(head)) in habits.EIGENVECTORS and is_written_out(value)
    is_usual |= progress.in_direction and head is not None and _is_solution(here, value)
    is_usual |= bool(progress.roots) and _is_any_multiple(here, value)
    # So can the first vector after an eigenvalue has been taken up, whatever words lead to it.
    is_awaited = progress.unanswered == 1 and progress.focus.firm and not (head or role.quantities)
    is_usual |= is_awaited and is_written_out(value) and not (here.statement.operators or here.list_start.owner)
    is_usual &= progress.focus.firm or not _is_rejected(here)
    asks = is_due and is_usual and here.is_meant and not progress.seeks_others
    return replace(link, given=link.given if head else "mention", asks=asks)


def paired(here: Here, value: Formula) -> Link | None:
    """(6, (2, 1)) is an eigenpair."""
    if not isinstance(value, Tuple) or len(value.items) != 2 or here.free(value):
        return None
    root, vector = value.items
    if here.shape(root) not in (SCALAR, ANY) or not here.is_meant:
        return None
    shape = here.shape(vector)
    if not (shape and is_vector(shape) and max(shape) in here.progress.sizes):
        return None
    here.progress.run += 1
    own = Eigenvalue(root, here.progress.run, here.index)
    reading = Reading(Eigenvector(vector, Pairing(root, firm=True), with_value=own), "named")
    return Link(here.statement, 0, (reading,), stage="eigenvectors")


def length(here: Here, value: Formula) -> Link | None:
    """The length that words give is that of one of the last vectors."""
    words, last = here.before[-80:], here.progress.last_vectors
    if not (last and cues.says(words, "length") and here.is_meant) or cues.says(words, "unit") or cues.named(words):
        return None
    is_plain, is_root = cues.leaves_nothing(words, "length"), has_node(value, Root)
    # After any other formula, “its length” may be that formula's.
    follows = (before := here.neighbour(-1)) is not None and is_vector(here.shape(before[1][-1]))
    last = tuple(dict.fromkeys((*last, before[1][-1]))) if before and follows else last
    # A whole number may be the count of its entries.
    is_firm, asks = is_plain and follows and is_root, is_plain and (follows or is_root)
    readings = tuple(Reading(Same(Norm(each), "=", value), strength(is_firm)) for each in last)
    return Link(here.statement, 0, readings, "mention", stage="normalising", asks=asks)


def generators(here: Here, value: Formula) -> tuple[Formula, ...]:
    if not (isinstance(value, Apply) and value.operator == "span"):
        return value.items if isinstance(value, Set) else ()
    inside = value.argument
    if isinstance(inside, Set) or (isinstance(inside, Tuple) and is_vector(here.shape(inside.items[0]))):
        return inside.items
    return (inside,)


def spanned(here: Here, head: Formula | None, value: Formula) -> Link | None:
    """span{v₁, v₂}, or a set of vectors."""
    progress, items, is_span = here.progress, generators(here, value), isinstance(value, Apply)
    if not items or not all(is_vector(here.shape(item)) for item in items):
        return None
    shape = here.shape(items[0]) or ANY
    role = role_of(here, head, value, shape)
    is_space = progress.in_direction or role.has(*_DIRECTIONS) or letter_of(head) in _EIGENSPACES
    if max(shape) not in progress.sizes or not is_space:
        return None
    is_eigenspace = letter_of(head) in _EIGENSPACES and bool(sub_of(head) and progress.roots)
    is_span |= is_eigenspace and bool(here.free(value))
    # Words that are left over beside its name may make it another space.
    is_due = progress.focus.firm and (role.firm or not role.near)
    is_firm = here.is_meant and (is_due or is_span or (role.has("eigenvector") and role.firm))
    link = _reading(here, None, Set(items), Role(), None, is_firm)
    if is_span or progress.focus.firm:
        return link
    asks = is_firm or (here.is_meant and role.has("eigenvector") and all(map(is_written_out, items)))
    return replace(link, readings=(Reading(Eigenvector(Set(items), Pairing()), strength(is_firm)),), asks=asks)


def _coefficients(here: Here, value: Formula) -> Tuple | None:
    """Those of a sum that is linear in X₁, X₂ and so on."""
    free, terms = here.free(value), terms_of(value)
    is_numbered = len({name.letter for name in free}) == 1 and all(map(digit_of, free))
    is_linear = all(len(names_in(term)) == 1 and factors_of(unsigned(term))[-1] in free for term in terms)
    size = next((each for each in here.progress.sizes if each >= len(free)), 0)
    if not (is_numbered and is_linear and size and len(terms) > 1):
        return None
    names = [replace(free[0], sub=str(k)) for k in range(1, size + 1)]
    return Tuple(tuple(substituted(value, {n: UNIT if n == one else NOUGHT for n in names}) for one in names))


def component(here: Here, head: Formula | None, value: Formula) -> Link | None:
    """Y₁ = 0.89X₁ + 0.45X₂ holds an eigenvector in its coefficients."""
    progress, letter, vector = here.progress, letter_of(head), _coefficients(here, value)
    is_called = any(each.id == "unit-eigenvector" for each in cues.named(here.lead))
    is_headed = letter in ("y", "Y", "z", "Z", "PC") and here.free(value)[0].letter != letter
    if not vector or not (is_headed or (is_called and head is None and here.statement.headless)):
        return None
    rank = cues.rank(cues.clause(here.before)) or digit_of(head)
    pairings = [Pairing(rank=rank, firm=bool(rank))]
    if (root := Name("λ", str(rank))) in progress.known:
        pairings.append(Pairing(root, firm=True))
    if head and rank:
        progress.components[head] = rank
    is_firm = here.is_meant and (is_called or letter == "PC" or bool(progress.roots))
    readings = tuple(Reading(Eigenvector(vector, each), strength(is_firm)) for each in pairings)
    return Link(here.statement, 0, readings, None if is_firm else "definition", stage="eigenvectors")
