"""Reads a value as a quantity of the catalogue, or as the figure of a name that has a formula."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.identities import excuses
from derive.checker.interpret.pairings import root_spoken_of
from derive.checker.interpret.progress import Here, strength
from derive.checker.interpret.roles import ANALYSED, Role, fits
from derive.checker.interpret.shapes import ANY, SCALAR, is_vector, is_written_out
from derive.checker.interpret.syntax import diagonaliser, digit_of, has_cells, is_square
from derive.checker.readings import Gives, Link, Pairing, Reading, Reason, Same, Within
from derive.checker.resolve import habits
from derive.checker.statements import FORMULA
from derive.notation.build import factors_of, power, terms_of, unsigned
from derive.notation.tree import Apply, Formula, Name, Transpose, names_in
from derive.quantities.catalogue import quantities
from derive.quantities.deviations import DEVIATIONS
from derive.quantities.problem import EIGENVALUE
from derive.quantities.quantity import Quantity


def _index(here: Here, role: Role, quantity: Quantity, position: int | None) -> tuple[int, ...]:
    if quantity.id == "cumulative" and cues.says(here.before, "together"):
        if cues.says(here.before, "third", "three"):
            return (3,)
        return () if FORMULA in here.before else (2,)
    if role.index:
        return role.index
    rank = cues.rank(cues.clause(here.before)) or cues.rank(here.near)
    if rank and quantity.index == "component" and quantity.id != "cumulative":
        return (rank,)
    return (position,) if position and quantity.index in ("variable", "component") else ()


def _is_listed(here: Here, role: Role, quantity: Quantity) -> bool:
    return quantity.index == "component" and quantity.id != "cumulative" and not _index(here, role, quantity, None)


def _pairing(here: Here, quantity: Quantity) -> Pairing:
    """It is firm only if the words name the eigenvalue."""
    root = root_spoken_of(here) if EIGENVALUE in quantity.all_needs and quantity.stage == "eigenvalues" else None
    return Pairing(root, firm=True) if root else replace(here.progress.focus, firm=False)


def _within(here: Here, quantity: Quantity, head: Formula | None) -> Within | None:
    """The sample that its words or its subscript name. Work that counts from 0 is left alone."""
    if not (
        quantity.index == "entry" and DEVIATIONS in (quantity, *quantity.all_needs) and quantity.id not in ANALYSED
    ):
        return None
    words = cues.clause(here.before)
    if len(found := cues.spans(words, "numbered-sample")) == 1 and not (here.listed(1) or here.listed(0)):
        return Within(place) if (place := cues.rank(words[slice(*found[0])])) else None
    is_from_one = isinstance(head, Name) and replace(head, sub="0") not in here.progress.known
    return Within(place, place) if is_from_one and (place := digit_of(head)) else None


def _lacks_sample(here: Here, claim: Gives, has_head: bool, position: int | None) -> bool:
    """A bare "score: 9/10" does not say whose it is, and may be a mark."""
    is_bare = not (has_head or position or claim.within or here.statement.in_table or FORMULA in here.before)
    return claim.quantity.id == "scores" and is_bare and here.shape(claim.value) == SCALAR


def _rivals(here: Here, claim: Gives) -> Iterator[Gives]:
    """What the same words name in other work: a share of several components, or a covariance after standardising."""
    known = quantities()
    if claim.quantity.id == "ratio" and not (claim.index or here.progress.is_set):
        yield replace(claim, quantity=known["cumulative"], is_listed=False, number=None)
    if claim.quantity.id == "covariance" and cues.says(here.scope.words, "quantity standardised"):
        yield replace(claim, quantity=known["correlation"])


def _is_worth_asking(here: Here, role: Role, has_head: bool) -> bool:
    if len(role.quantities) != 1 or (has_head and role.has("eigenvalues")):
        return False
    return role.near and here.is_meant and not cues.says(here.before, "threshold", "assuming")


def gives(here: Here, role: Role, value: Formula, position: int | None, has_head: bool) -> Link:
    approximate = cues.ends_with(here.near, "about") or "≈" in here.statement.operators[:1]
    claims = tuple(
        Gives(
            each,
            value,
            _index(here, role, each, position),
            approximate,
            _pairing(here, each),
            is_listed := _is_listed(here, role, each),
            ((has_head and digit_of(here.members[0])) or position) if is_listed else None,
            here.scope.has_both_divisors,
            _within(here, each, here.members[0] if has_head else None),
        )
        for each in role.quantities
        if each.route and each.id != "eigenvector"
    )
    is_named = role.firm and (has_head or not (here.is_assumed or here.may_be_changed))
    is_named &= not any(_lacks_sample(here, each, has_head, position) for each in claims)
    readings = tuple(Reading(claim, strength(is_named and here.is_meant)) for claim in claims)
    readings += tuple(Reading(rival, "hinted") for claim in claims for rival in _rivals(here, claim))
    given: Reason = "definition" if has_head else "mention"
    # A name for a formula in earlier results may stand near the words for any of them.
    is_derived = has_head and any(name in here.progress.known for each in here.members[1:] for name in names_in(each))
    asks = is_named or (_is_worth_asking(here, role, has_head) and not is_derived)
    return Link(here.statement, 0, readings, given, asks=asks, stage=role.quantities[0].stage)


def described(here: Here, value: Formula) -> tuple[Reading, ...]:
    """A formula that we cannot work out may be a quantity that the words above it name."""
    found = dict.fromkeys(each for each in cues.named(here.statement.prose.gap) if each.route and fits(each, SCALAR))
    return tuple(Reading(Gives(each, value), "hinted") for each in found)


def in_words(words: str, matrix: Formula) -> Formula | None:
    spelled = {"rank": Apply("rank", matrix), "inverse": power(matrix, -1), "transpose": Transpose(matrix)}
    found = [cue for cue in spelled if cues.says(words, cue)]
    return spelled[found[0]] if len(found) == 1 and cues.leaves_nothing(words, found[0]) else None


def of_operator(here: Here, value: Formula) -> Link | None:
    """ "The inverse of C is …" is C⁻¹ = … in words."""
    matrix = here.owner
    if not (matrix and is_written_out(value) and is_square(here.shape(matrix) or ANY)) or here.free(matrix):
        return None
    left = in_words(f"{cues.clause(here.before.rpartition(FORMULA)[0])} {here.near}", matrix)
    if not left or here.shape(left) != here.shape(value):
        return None
    is_firm = here.is_meant and not here.is_assumed
    reading = Reading(Same(left, "=", value), strength(is_firm))
    return Link(here.statement, 0, (reading,), None if is_firm else "mention")


def _works_out(here: Here, head: Formula, formula: Formula, value: Formula) -> bool:
    """Whether the value is in figures, and has the shape of a formula that can be worked out."""
    if here.free(formula) or not here.progress.letters.isdisjoint(names_in(formula)):
        return False
    return is_written_out(value) and sorted(here.shape(head) or ANY) == sorted(here.shape(value) or ANY)


def _factorises(here: Here, head: Formula, value: Formula) -> bool:
    """A = PDP⁻¹ or D = P⁻¹AP, where every letter has its figures."""
    factors = {name.letter for name in names_in(value)}
    if here.free(value) or has_cells(value) or here.progress.parameters:
        return False
    is_stale = here.progress.stale & {head, *names_in(value)}
    is_usual = len(factors) > 1 and factors <= habits.BASES | habits.DIAGONALS
    return (is_usual or diagonaliser(head, value, by_transpose=True) is not None) and not is_stale


def _is_spectral_sum(here: Here, head: Formula, value: Formula) -> bool:
    """A = λ₁u₁u₁ᵀ + λ₂u₂u₂ᵀ, with one term for each dimension of the problem's matrix."""
    terms, progress = terms_of(value), here.progress
    if head != progress.subject or here.free(value) or progress.stale & {head, *names_in(value)}:
        return False
    ends = [factors_of(unsigned(term))[-1] for term in terms]
    are_outer = all(isinstance(each, Transpose) and is_vector(here.shape(each)) for each in ends)
    return are_outer and len(terms) == min(here.shape(head) or ANY) > 1


def _is_decomposition(here: Here, head: Formula, value: Formula) -> bool:
    """Nobody poses a new matrix under the old name as a product of three, or once it is solved as a weighted sum."""
    is_at_hand = head not in here.progress.stale and here.shape(head) == here.shape(value)
    are_weighted = [has_cells(term) and len(factors_of(unsigned(term))) > 1 for term in terms_of(value)]
    is_sum = head == here.progress.subject and bool(here.progress.roots and are_weighted[1:]) and all(are_weighted)
    return is_at_hand and (is_sum or sum(map(has_cells, factors_of(value))) > 2) and not here.free(value)


def restated(here: Here, head: Formula, value: Formula, operator: str) -> list[Reading]:
    """A name that has a formula gets its figure, or one that has a figure gets another."""
    earlier = here.progress.pending.get(head)
    is_bound = (earlier is not None and _works_out(here, head, earlier, value)) or _factorises(here, head, value)
    is_bound |= operator == "=" and (_is_decomposition(here, head, value) or _is_spectral_sum(here, head, value))
    is_firm = is_bound and here.is_meant and not here.is_assumed
    own = Reading(Same(head, operator, value), "formal" if is_firm else "hinted", here.letters(value))
    sloppy = excuses(Same(earlier, operator, value)) if earlier and is_firm else ()
    return [own, *(Reading(each, "hinted", excuse=True) for each in sloppy)]
