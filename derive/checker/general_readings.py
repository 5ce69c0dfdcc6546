"""The readings and effects of a link in any dimension."""

from __future__ import annotations

from derive.notation.indexed import Definition, Family
from derive.notation.tree import Formula, substituted
from derive.records import lazy, record


@record
class General:
    """The link holds in any dimension. Unless it `may_fail`, it is only tried in the hope of confirming it."""

    left: Formula
    operator: str
    right: Formula
    families: frozenset[Family]
    may_fail: bool = True
    is_firm: bool = True
    formal: bool = False
    """It must not lean on the facts before it."""
    needs_facts: bool = False
    stands_alone: bool = False
    """It uses no definition either, so it is false if it fails, whatever else was meant."""
    is_step: bool = False
    """It works a side out, and so is no premise."""
    is_zeroed: bool = False
    is_solving: bool = False
    """It goes on from the line before, which is an equation in the same single number."""
    is_stale: bool = False
    """It uses a definition from before the last heading."""
    may_be_special: bool = False
    """It may be a condition on its names, or lean on a property of theirs that the examples lack."""
    about: Formula | None = None
    """The first member of its chain."""
    following: Formula | None = None
    """The next member of its chain."""
    solves: tuple[Formula, Formula] | None = None
    """The equation that holds, up to a factor, once the right side is put in for the left."""
    is_misshapen: bool = False
    reshaped: tuple[Formula, ...] = ()
    """Its sides with other sorts, under which their shapes fit."""

    @property
    def is_rewriting(self) -> bool:
        return self.is_step and not self.needs_facts

    @lazy
    def sides(self) -> tuple[Formula, Formula]:
        """Those that are compared."""
        if self.solves is None:
            return self.left, self.right
        left, right = (substituted(side, {self.left: self.right}) for side in self.solves)
        return left, right


@record
class Constrained:
    """Each of the problem's constraints is the derivative of the Lagrangian by one of its multipliers."""

    derivatives: tuple[Formula, ...]
    constraints: tuple[tuple[Formula, Formula], ...]
    shown: tuple[Formula, ...]


@record
class Misshapen:
    """No choice of shapes fits what the student has stated."""

    mistake: str


@record
class Define:
    definition: Definition


@record
class Assume:
    """The equation holds from here on, and older facts about the numbers that it `renews` no longer do.

    One that `is_hoped` need not hold, as a gradient need not be zero, but a later step may start from it.
    """

    left: Formula
    right: Formula
    renews: frozenset[Family] = frozenset()
    conditional: bool = False
    is_hoped: bool = False
