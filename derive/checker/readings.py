"""What the interpret pass gives: the ways in which a link may be meant. They hold formulas, and no values."""

from __future__ import annotations

from typing import Literal

from derive.checker.general_readings import Assume, Constrained, Define, General, Misshapen
from derive.checker.statements import Statement
from derive.notation.tree import Arrow, Formula, Name
from derive.quantities.quantity import Quantity
from derive.records import record

Strength = Literal["formal", "named", "hinted"]
Reason = Literal["problem", "definition", "choice", "hypothesis", "mention"]


@record
class Letters:
    """The names that stand for an eigenvalue, for the entries of an eigenvector, and for that vector."""

    unknown: Name | None = None
    entries: tuple[Name, ...] = ()
    vector: Name | None = None


@record
class Pairing:
    """The eigenvalue that a vector or an equation belongs to. One that is not `firm` only says which to try first.

    So does one that is `shared`: the work on another eigenvalue is still open.
    """

    value: Formula | None = None
    rank: int | None = None
    firm: bool = False
    by_index: bool = False
    shared: bool = False


@record
class Same:
    """The link is true as it stands. With `at_root`, λ is an eigenvalue. With `scaled`, a factor may be dropped.

    One that is `tried` at a value of its exponent, such as k = 7, has that value put in.
    """

    left: Formula
    operator: str
    right: Formula
    at_root: Pairing | None = None
    scaled: bool = False
    tried: Formula | None = None


@record
class Root:
    """Each solution of the equation is an eigenvalue, of the `owner` if there is one."""

    left: Formula
    right: Formula
    owner: Formula | None = None


# The rank of the smallest eigenvalue, however many there are.
LAST = -1


@record
class Eigenvalue:
    """`run` numbers the list that it is in, and `ends_run` says that this list should by now be complete."""

    value: Formula
    run: int
    name: object
    count: int = 1
    rank: int | None = None
    ends_run: bool = False
    approximate: bool = False
    owner: Formula | None = None


@record
class Entries:
    """The eigenvector solves the equation. One that `may_choose` need only be possible.

    One that `goes_on` from the last equation in the same entries is about the same eigenvalue.
    """

    left: Formula
    right: Formula
    pairing: Pairing
    may_choose: bool = False
    starts_over: bool = False
    goes_on: bool = False


@record
class Eigenvector:
    """`value` may be a span, or hold parameters. One that is `orthogonal` is so to the others of its kind.

    An eigenpair claims its eigenvalue too, which is `with_value`. Its `number` is its place in a list or the 2 of v₂,
    under its letter, and says that it is none of the others.
    """

    value: Formula
    pairing: Pairing
    unit: bool = False
    orthogonal: bool = False
    with_value: Eigenvalue | None = None
    number: tuple[str, int] | None = None


@record
class Basis:
    """Each column is an eigenvector. One that may be `of_svd` is asked about unless they are orthonormal."""

    value: Formula
    unit: bool = False
    of_svd: bool = False


@record
class RowStep:
    """Without a matrix `before` it, the step starts from C − λI. If no step `is_shown`, none is blamed."""

    before: Formula | None
    after: Formula
    label: Arrow | None = None
    pairing: Pairing = Pairing()
    is_shown: bool = True


@record
class Within:
    """Where a value seems to belong: to a sample's row of a table, or else to the column.

    z₂ may be the second sample's or the second component's.
    """

    row: int | None = None
    column: int | None = None


@record
class Gives:
    """The value is the quantity, or its entry at `index`, counted from 1.

    One that `is_listed` has no index but its place in a list, which may follow the student's order of eigenvalues.
    Its `number` is that place, or the 2 of σ₂, and says that it is none of the entries with other numbers.
    Work that speaks of the population's variance beside the sample's may use `any_divisor`.
    """

    quantity: Quantity
    value: Formula
    index: tuple[int, ...] = ()
    approximate: bool = False
    pairing: Pairing = Pairing()
    is_listed: bool = False
    number: int | None = None
    any_divisor: bool = False
    within: Within | None = None


Claim = Same | Root | Eigenvalue | Entries | Eigenvector | Basis | RowStep | Gives | General | Constrained | Misshapen


@record
class Reading:
    """One that is an `excuse` is sloppy notation: if it holds, the line is asked about, and not accused."""

    claim: Claim
    strength: Strength
    letters: Letters = Letters()
    excuse: bool = False


@record
class Bind:
    """The names get the value. One that `restates` is another form of the value that they have.

    With `beside`, any of their earlier values may still be meant. A system that `borrows` the name of the problem's
    matrix has it only until the next eigenvalue is taken up.
    """

    names: tuple[Formula, ...]
    value: Formula
    restates: bool = False
    letters: Letters = Letters()
    beside: bool = False
    borrows: bool = False


@record
class Forget:
    names: tuple[Formula, ...]


@record
class Pose:
    """A new problem, or with `beside`, one more matrix that may be meant. It is `conditional` on no reading holding.

    One that `is_result`, as a table of scores is, may be worked on, but is not what the part set out to solve. One
    that `is_gram` is written as AᵀA or AAᵀ, so the singular values are those of that A.
    """

    kind: Literal["matrix", "samples", "class", "polynomial", "shifted", "system", "eigenvalue"]
    value: Formula
    name: Formula | None = None
    beside: bool = False
    conditional: bool = False
    letters: Letters = Letters()
    is_stated: bool = True
    is_result: bool = False
    is_gram: bool = False


@record
class Give:
    """The problem gives one more thing, such as a new point."""

    quantity: Quantity
    value: Formula


@record
class TakeUp:
    """Work on another eigenvector begins."""


Effect = Bind | Forget | Pose | Give | TakeUp | Define | Assume


@record
class Link:
    """`place` is that of the new member in its statement. `doubted` says that the problem may have changed unseen.

    If no firm reading decides it, the link is `given` for that reason, or else undecided for its `doubt`. One that
    is `silent` only has effects. `asks` says whether a hint that fails is worth a question, as it is by default
    where the link cannot be taken as given. `distance` measures the prose from the start of the part.
    """

    statement: Statement
    place: int
    readings: tuple[Reading, ...] = ()
    given: Reason | None = None
    doubt: str = "role"
    before: tuple[Effect, ...] = ()
    effects: tuple[Effect, ...] = ()
    stage: str = ""
    doubted: bool = False
    silent: bool = False
    asks: bool | None = None
    is_meant: bool = True
    distance: int = 0

    @property
    def is_asked(self) -> bool:
        return self.given is None if self.asks is None else self.asks
