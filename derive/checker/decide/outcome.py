"""What became of one reading, and which reading speaks for its link."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from derive.checker.findings import Direction
from derive.checker.interpret.shapes import cells_of
from derive.checker.readings import Eigenvector, Gives, Link, Reading
from derive.messages import Message, Refusal, message
from derive.notation.tree import Formula, Number, names_in, walk
from derive.proof.rough import Rough
from derive.proof.verdict import Undecidable
from derive.records import record
from solver.algebraic.balls import BeyondBudget

T = TypeVar("T")
_SOME_RIGHT_FIGURES = 2
MANY_RIGHT_FIGURES = 3
_DOUBTS = ("no-problem", "sign-depends-on-letters", "too-long", "no-example", "shapes-unknown")


@record
class Outcome:
    """`why` is the witness, or the cause of the doubt. `blame` is the earlier link whose value it needs to hold.

    A `soft` failure may be ours or a matter of rounding. One that is `contextual` leans on the problem. `omission` is a
    fault that a later line may yet make good. `exact` is the true value that a rounded or wrong one stands for.
    An equation `is_partial` if it has only some of the roots. `likeness` counts the right figures of a false value
    that is one slip from the truth. A claim in letters `leans` on premises if its slip shows only where they hold.
    It `is_explained` if one usual slip makes it hold under what the work states, and `is_formal` if that needs no
    example. It `may_follow` from premises that our examples miss, if its slip is of a kind that plain numbers show.
    """

    holds: bool | None
    why: Message | None = None
    blame: int | None = None
    mistake: str | None = None
    likeness: int = 0
    soft: bool = False
    contextual: bool = False
    leans: bool = False
    is_explained: bool = False
    is_formal: bool = False
    may_follow: bool = False
    rounded: bool = False
    tested: bool = False
    is_choice: bool = False
    is_copied: bool = False
    is_partial: bool = False
    note: Message | None = None
    omission: Outcome | None = None
    exact: Rough | None = None
    ranks: tuple[int, ...] = ()
    directions: tuple[Direction, ...] = ()
    assumes: tuple[Message, ...] = ()


@record
class Decision:
    """`fails` is true where the link is false as we read it, and cannot be taken as given."""

    link: Link
    reading: Reading | None
    outcome: Outcome
    fails: bool = False

    @property
    def is_open(self) -> bool:
        return self.outcome.holds is None and not self.link.given and not self.link.silent


def doubt(code: str) -> Outcome:
    return Outcome(None, message(f"doubt-{code}"))


def guarded(work: Callable[[], Outcome]) -> Outcome:
    """What cannot be calculated is undecided, with the reason."""
    try:
        return work()
    except Refusal as refusal:
        return Outcome(None, refusal.message)
    except Undecidable as undecidable:
        return doubt(undecidable.reason if undecidable.reason in _DOUBTS else "beyond-us")
    except ZeroDivisionError:
        return Outcome(None, message("division-by-zero"))
    except (BeyondBudget, RecursionError):
        return doubt("too-long")


def quietly(work: Callable[[], T]) -> T | None:
    try:
        return work()
    except (Refusal, Undecidable, ZeroDivisionError, BeyondBudget, RecursionError):
        return None


def is_firm(reading: Reading) -> bool:
    return reading.strength != "hinted"


def is_read_firmly(decision: Decision) -> bool:
    return decision.reading is not None and is_firm(decision.reading)


def figures(formula: Formula) -> int:
    return sum(len(node.text.replace(".", "").lstrip("0")) for node in walk(formula) if isinstance(node, Number))


def shows_slips(link: Link) -> bool:
    """Whether it is an answer with so many figures that one with a slip would still be known for what it is."""
    is_passed_over = link.silent and not any(isinstance(each.claim, Eigenvector) for each in link.readings)
    if is_passed_over or link.given == "problem" or not link.is_meant:
        return False
    member = link.statement.members[link.place]
    in_letters = sum(bool(names_in(cell)) for cell in cells_of(member)) if link.given == "hypothesis" else 0
    return figures(member) + in_letters > _SOME_RIGHT_FIGURES


def chosen(link: Link, tried: Sequence[tuple[Reading, Outcome]]) -> Decision:
    """Where there are firm readings, only they can confirm or refute the link. A weaker one that holds shields it."""
    applying = [(r, o) for r, o in tried if o.holds is not None or o.why != message("doubt-no-problem")]
    firm = [(r, o) for r, o in applying if is_firm(r)]
    pool = firm or [(r, o) for r, o in applying if not r.excuse]
    if held := [(r, o) for r, o in pool if o.holds]:
        return Decision(link, *min(held, key=lambda pair: (pair[1].blame is not None, pair[1].omission is not None)))
    if not pool:
        return Decision(link, None, tried[0][1] if tried else doubt(link.doubt))
    if unsure := [(r, o) for r, o in pool if o.holds is None]:
        return Decision(link, *unsure[0])
    likeness = max(o.likeness for _, o in pool)
    # A new problem may be much like the last, but not like a result of it.
    is_result = any(isinstance(r.claim, Gives) and r.claim.quantity.route for r, o in pool if o.likeness == likeness)
    is_near_result = link.given == "problem" and is_result and likeness > MANY_RIGHT_FIGURES
    is_slip = is_near_result or (likeness >= _SOME_RIGHT_FIGURES and shows_slips(link))
    if is_slip and not firm:
        pool = [(r, o) for r, o in pool if o.likeness == likeness]
    reading, outcome = next(((r, o) for r, o in pool if o.mistake), pool[0])
    is_soft = not firm or any(o.soft for _, o in pool) or any(o.holds for _, o in applying)
    outcome = replace(outcome, soft=is_soft, contextual=pool[0][1].contextual or not firm, likeness=likeness)
    return Decision(link, reading, outcome, bool(firm) or is_slip or link.is_asked)
