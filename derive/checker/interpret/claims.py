"""Makes the link for a claim in any dimension: its reading, why it may be given, and the fact that it leaves."""

from __future__ import annotations

from dataclasses import replace
from functools import partial

from derive.checker import cues
from derive.checker.general_readings import Assume, General
from derive.checker.interpret.firmness import Sides
from derive.checker.interpret.lagrangians import define, with_variables
from derive.checker.interpret.progress import strength
from derive.checker.readings import Effect, Link, Reading, Reason
from derive.checker.resolve import habits
from derive.checker.resolve.typing import is_opaque
from derive.notation.build import NOUGHT, terms_of
from derive.notation.indexed import Indexed, symbols_in
from derive.notation.tree import Big, Derivative, Relation, Sum

_MOST_SUPPOSED = 5


def _general(sides: Sides) -> General:
    here, left, right = sides.here, sides.left, sides.right
    typed = here.scope.typed
    first = with_variables(sides.known, typed.get((here.index, 0), typed[here.index, sides.place]).sides[0])
    counts = partial(here.scope.assumed.stated.has, trait="count")
    has_same_names = (
        len({frozenset(s.family for s in symbols_in(x) if not counts(s.family)) for x in (left, right)}) == 1
    )
    # Within a chain, a matrix may have a property that was only stated in words, as a projection has.
    is_own = sides.place == 1 or not any(family.kind == "matrix" and family.label for family in sides.families)
    is_identity = sides.is_formal and has_same_names and is_own and not sides.used and not is_opaque(sides.pair)
    following = typed.get((here.index, sides.place + 1))
    goes_on = here.statement.operators[sides.place : sides.place + 1] == ("=",)
    return General(
        left,
        sides.operator,
        right,
        sides.families,
        formal=sides.is_formal and (sides.is_gradient or isinstance(first, Derivative)),
        needs_facts=not sides.is_formal,
        stands_alone=is_identity or sides.operator in "<>≤≥",
        is_zeroed=here.members[-1] == NOUGHT != right,
        about=first if sides.place > 1 else left,
        following=with_variables(sides.known, following.sides[1]) if goes_on and following else None,
        is_stale=sides.is_stale,
        may_be_special=sides.is_under_supposition() or sides.may_be_condition(),
        is_solving=sides.is_solving,
        is_step=sides.place > 1 or (sides.is_formal and sides.is_step),
    )


def _solving(sides: Sides) -> General | None:
    """w ∝ S⁻¹m claims to solve the last equation in w, if that has no multiplier to adjust."""
    known, head = sides.known, sides.left
    if not known.equation or not isinstance(head, Indexed) or head.family.kind != "vector":
        return None
    both = Sum(known.equation)
    if head not in symbols_in(both) or any(head in symbols_in(each.body) for each in known.used(both)):
        return None
    own = known.deep(both)
    scalars = {family for family in known.surface(both) if family.kind == "scalar"}
    terms = (term for side in known.equation for term in terms_of(side) if term != NOUGHT)
    is_homogeneous = all(head in symbols_in(term) for term in terms)
    # Av = λBv says that two vectors are parallel.
    is_scaled = (
        len(scalars) == 1 and is_homogeneous and not any(isinstance(x, Sum) or x == NOUGHT for x in known.equation)
    )
    if not sides.families <= own | known.surface(both) or (scalars and not is_scaled):
        return None
    if (sides.operator == "∝") != is_homogeneous:
        return None
    families = frozenset(own | known.surface(both))
    return General(head, "∝" if is_scaled else "=", sides.right, families, formal=True, solves=known.equation)


def _is_new(sides: Sides, may_fail: bool) -> bool:
    """Whether nothing before it could confirm it."""
    tied = sides.known.tied
    if sides.is_unit_form and not sides.families <= tied:
        return True
    return not (may_fail or sides.is_formal or sides.place > 1 or sides.families - sides.unit <= tied)


def _reason(sides: Sides) -> Reason | None:
    is_fresh = any(family not in sides.known.seen or family.letter in habits.COVARIANCES for family in sides.loose)
    if sides.earlier or (sides.place > 1 and is_fresh):
        return "definition"
    return "hypothesis" if sides.place == 1 or sides.is_constant else None


def _assume(sides: Sides) -> list[Effect]:
    """From here on the equation is a fact, unless it only gives one number a value."""
    known, statement, place = sides.known, sides.here.statement, sides.place
    is_listed = bool(known.constraints) and statement.joiner in (",", "and")
    is_constraint = is_listed or statement.joiner == "subject to" or cues.says(sides.here.near, "optimising")
    if is_constraint and not symbols_in(sides.right):
        known.constraints.append((sides.left, sides.right, Relation(statement.members[place - 1 : place + 1], ("=",))))
    if len(sides.symbols) < 2 and not sides.has_arrays:
        return [Assume(sides.left, sides.right, is_hoped=True)]
    known.facts.append(frozenset(known.surface(sides.pair)))
    known.tied |= sides.families
    renews = frozenset(family for family in sides.families if family.kind == "scalar" and sides.is_renewal)
    renews |= sides.surface[1] if sides.names_factors else set()
    return [Assume(sides.left, sides.right, renews, conditional=True)]


def _effects(sides: Sides, is_firm: bool) -> list[Effect]:
    if sides.operator != "=":
        return []
    traits = sides.here.scope.assumed.stated.of
    is_estimate = sides.head and sides.place == 1 and sides.head.family.accent in ("hat", "tilde")
    is_built = sides.head and traits[sides.head.family] & {"diagonal", "orthonormal"}
    weights = (each.family for each in symbols_in(sides.right) if each.family.kind == "scalar")
    is_expansion = sides.head and sides.place == 1 and any("oblique" in traits[each] for each in weights)
    is_formula = is_expansion or ((sides.names_matrix() or is_estimate) and not is_built)
    vanishes = sides.head and sides.head.family in sides.known.multipliers and sides.head.family.kind == "vector"
    if ((sides.earlier or is_formula) and not sides.is_constant) or (vanishes and sides.right == NOUGHT):
        return define(sides.known, sides.left, sides.right)
    is_identity = sides.is_formal and is_firm
    if is_identity and sides.is_gradient and sides.place == 1:
        sides.known.facts.append(frozenset(sides.surface[1]))
        sides.known.tied |= sides.surface[1]
        return [Assume(sides.right, NOUGHT, is_hoped=True)]
    is_optimum = isinstance(sides.left, Big) or isinstance(sides.right, Big)
    return _assume(sides) if sides.here.is_meant and not is_identity and not is_optimum else []


def claim_link(sides: Sides) -> Link:
    known, claim = sides.known, _general(sides)
    is_firm, is_asked = sides.weigh()
    if not is_firm and (solves := _solving(sides)):
        claim, is_firm = solves, True
    is_claimed = sides.is_claimed()
    is_firm = is_claimed and (is_firm or sides.relates_old_names())
    is_asked = (is_claimed and is_asked) or sides.may_be_asked()
    claim = replace(claim, may_fail=is_firm or is_asked, is_firm=is_firm)
    reading = Reading(claim, "formal" if is_firm else strength(is_asked and sides.is_worked_line()))
    readings = () if _is_new(sides, may_fail=claim.may_fail) else (reading,)
    # An inequality that is drawn as a conclusion is no premise.
    given = None if is_asked and sides.operator in "<>≤≥" else _reason(sides)

    known.last_symbols = sides.symbols
    if sides.supposes:
        known.supposed = [*known.supposed[-_MOST_SUPPOSED:], sides.surface[0] | sides.surface[1]]
    effects = tuple(_effects(sides, is_firm))
    # Asked only now, since the link may itself have stated a Lagrangian.
    has_multiplier = bool(sides.families & known.multipliers)
    if is_firm and (has_multiplier or (sides.is_formal and not sides.earlier)):
        given = None
    stage = "gradient" if sides.is_gradient else "eigen-equation" if has_multiplier and readings else ""
    return Link(
        sides.here.statement, sides.place, readings, given, "unstated", effects=effects, stage=stage, asks=is_asked
    )
