"""A quantity, a mistake, and the values that the quantities have in one problem."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from enum import Enum
from functools import cached_property
from typing import Any, Literal

from derive.notation.tree import Formula
from derive.proof.verdict import Undecidable
from derive.records import record


class Same(Enum):
    """When a written value counts as the quantity's."""

    EQUAL = "equal"
    UP_TO_TRANSPOSE = "as it is or transposed"
    UP_TO_SIGN = "up to the sign of each column"
    IN_ANY_ORDER = "in any order"
    SAME_SPAN = "same span"


@record
class Mistake:
    """`gives` the values that the wrong rule leads to, or `rewrites` a formula as the wrong rule would.

    Work that has shown the right polynomial has made none `of_setting_up`, whatever a later slip happens to look like.
    """

    code: str
    gives: Callable[[Valuation], Iterable[Any]] = lambda _: ()
    rewrites: Callable[[Formula], Iterable[Formula]] = lambda _: ()
    of_setting_up: bool = False


@dataclass(frozen=True, eq=False, repr=False)
class Quantity:
    """`route` works it out from the values of its `needs`. One without a route is given by the problem.

    A column has an entry for each variable or component, as `index` says. One that has `forms` is a list of values,
    any of which may be meant. Once a problem has given what it needs, the words for the quantities that it stands
    `instead_of` name it too: after a new point, "the scores" are that point's.

    One with a `formula` needs no steps of its own. That function writes it in the names of its needs, a per-component
    need as a column of names, and a solution then puts the numbers in. It is called by the first free of its `symbols`.
    """

    id: str
    spec: str
    stage: str = ""
    needs: tuple[Quantity, ...] = ()
    route: Callable[..., Any] | None = None
    index: Literal["", "variable", "component", "entry"] = ""
    same: Same = Same.EQUAL
    has_forms: bool = False
    symbols: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    instead_of: tuple[str, ...] = ()
    formula: Callable[..., Formula] | None = None

    def __repr__(self) -> str:
        return self.id

    @cached_property
    def all_needs(self) -> tuple[Quantity, ...]:
        """Direct or not. Each stands after those that it needs."""
        return tuple(dict.fromkeys(each for need in self.needs for each in (*need.all_needs, need)))


@dataclass(frozen=True, eq=False)
class Valuation:
    """`given` holds values, or for MATRIX the quantity that is analysed. `blame` is the link that made one wrong."""

    given: Mapping[Quantity, Any]
    blame: int | None = None
    _worked: dict[Quantity, Any] = field(default_factory=dict, init=False)

    def __getitem__(self, quantity: Quantity) -> Any:
        if quantity in self.given:
            value = self.given[quantity]
            return self[value] if isinstance(value, Quantity) else value
        if quantity not in self._worked:
            if quantity.route is None:
                raise Undecidable("no-problem")
            self._worked[quantity] = quantity.route(*(self[need] for need in quantity.needs))
        return self._worked[quantity]

    def has(self, quantity: Quantity) -> bool:
        if quantity in self.given:
            return not isinstance(value := self.given[quantity], Quantity) or self.has(value)
        return quantity.route is not None and all(map(self.has, quantity.needs))

    def _depends(self, quantity: Quantity, on: Quantity) -> bool:
        needs = (alias,) if isinstance(alias := self.given.get(quantity), Quantity) else quantity.needs
        return any(need is on or self._depends(need, on) for need in needs)

    def overriding(self, quantity: Quantity, value: Any, blame: int | None = None) -> Valuation:
        """What depends on the quantity is worked out again from this value."""
        kept = {q: v for q, v in self.given.items() if isinstance(v, Quantity) or not self._depends(q, quantity)}
        return Valuation({**kept, quantity: value}, self.blame if blame is None else blame)

    def without(self, quantity: Quantity) -> Valuation:
        return Valuation({q: v for q, v in self.given.items() if q is not quantity}, self.blame)

    def mistaken(self, quantity: Quantity) -> Iterator[tuple[str, Any]]:
        """Each wrong value, with the code of its mistake."""
        for mistake in quantity.mistakes:
            try:
                yield from [(mistake.code, value) for value in mistake.gives(self)]
            except (Undecidable, ZeroDivisionError):
                continue
