"""A direction, a new point or a mean that a problem gives beside its matrix."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.progress import Here
from derive.checker.interpret.roles import OF_DATA, Role
from derive.checker.interpret.shapes import Shape, is_written_out
from derive.checker.interpret.syntax import letter_of
from derive.checker.readings import Give, Link
from derive.checker.resolve import habits
from derive.notation.tree import Formula
from derive.quantities.catalogue import quantities
from derive.quantities.mean import MEAN
from derive.quantities.problem import ALONG, POINT
from derive.quantities.quantity import Quantity


def _which(here: Here, head: Formula | None, role: Role) -> Quantity | None:
    progress, is_variance = here.progress, role.has("variance") and not role.has("component-variance")
    if cues.starts_with(here.after, "given-along") and not here.after.isascii():
        return ALONG
    if cues.ends_with(here.near, "given-along") and (is_variance or cues.says(here.near, "quantity variance")):
        return None if letter_of(head) in habits.EIGENVECTORS or cues.says(here.near, "largest") else ALONG
    # A Korean sentence ends with its verb.
    is_point = (
        cues.ends_with(here.lead, "given-point") if here.lead.isascii() else cues.says(here.lead[-30:], "given-point")
    )
    if is_point and letter_of(head) == "x" and not getattr(head, "accent", ""):
        return POINT
    is_projected = cues.ends_with(here.near, "given-point") and role.has("scores", "reconstruction")
    if head is None and (is_projected or cues.ends_with(here.near, "new-point")):
        return POINT
    is_mean = role.quantities == (MEAN,) and role.near and not (progress.table or progress.classes)
    return MEAN if is_mean and not progress.is_set else None


def given(here: Here, head: Formula | None, value: Formula, shape: Shape, role: Role) -> Link | None:
    progress = here.progress
    if not (progress.is_posed and max(shape) in progress.sizes and is_written_out(value)):
        return None
    if (quantity := _which(here, head, role)) is None:
        return None
    progress.given.add(quantity)
    progress.in_direction = False
    return Link(here.statement, 0, given="problem", effects=(Give(quantity, value),), silent=head is None)


def _lacking(quantity: Quantity, here: Here) -> bool:
    """Whether it needs a point, a direction or the like that has not been given."""
    if quantity in here.progress.given or (quantity is MEAN and here.progress.table):
        return False
    if quantity.route is None:
        return quantity.id not in ("matrix", "numbers")
    return any(_lacking(need, here) for need in quantity.needs)


def with_givens(here: Here, role: Role) -> Role:
    """After a new point, "the scores" may be that point's."""
    progress = here.progress
    if not progress.given:
        return role
    given = progress.given - {MEAN}
    rivals = [each for each in quantities().values() if role.has(*each.instead_of) and given & set(each.all_needs)]
    if not rivals:
        return replace(role, firm=False, near=False) if POINT in given and role.has(*OF_DATA) else role
    # Only a teacher's problem says how a point is standardised.
    is_open = not progress.is_set and cues.says(here.scope.words, "quantity standardised")
    own = tuple(each for each in rivals if not (_lacking(each, here) or is_open))
    return replace(role, quantities=(*own, *role.quantities)) if own else replace(role, firm=False, near=False)
