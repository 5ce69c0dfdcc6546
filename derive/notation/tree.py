"""The tree of a formula as it is written. Constructors never simplify or reorder.

Round brackets are not nodes: nesting records them, and printers put back those that are needed.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import field
from operator import attrgetter, is_
from typing import Any, Self

from derive.messages import Span
from derive.records import lazy, record


@record
class Formula:
    span: Span | None = field(default=None, compare=False, repr=False, kw_only=True)

    def placed(self, span: Span | None) -> Self:
        """The same formula in another place."""
        return self if span == self.span else type(self)(*[getattr(self, name) for name in _fields(self)], span=span)

    # A tree never changes, and the checker asks these of it hundreds of times.
    @lazy
    def _children(self) -> tuple[Formula, ...]:
        found: list[Formula] = []
        _gather([getattr(self, name) for name in _fields(self)], found)
        return tuple(found)

    @lazy
    def _descendants(self) -> tuple[Formula, ...]:
        found: list[Formula] = []
        pending = list(self._children[::-1])
        while pending:
            found.append(node := pending.pop())
            pending += node._children[::-1]
        return tuple(found)

    @lazy
    def _names(self) -> tuple[Name, ...]:
        return tuple(dict.fromkeys([node for node in self._descendants if isinstance(node, Name)]))


@record
class Number(Formula):
    """Digits with at most one point, and no sign."""

    text: str

    # Leaves are compared so often that it pays to spell these out.
    def __eq__(self, other: object) -> bool:
        return type(other) is Number and self.text == other.text

    def __hash__(self) -> int:
        return hash(self.text)


@record
class Name(Formula):
    letter: str
    sub: str = ""
    accent: str = ""
    bold: bool = False

    def __eq__(self, other: object) -> bool:
        if type(other) is not Name or self.letter != other.letter:
            return False
        return self.sub == other.sub and self.accent == other.accent and self.bold == other.bold

    def __hash__(self) -> int:
        return hash(self.letter + self.sub)


@record
class Dots(Formula):
    """…"""


@record
class Signed(Formula):
    """The sign is one of + - ± ∓."""

    sign: str
    body: Formula


@record
class Sum(Formula):
    """A term that is not `Signed` is added."""

    terms: tuple[Formula, ...]


@record
class Product(Formula):
    """`dotted` holds the positions of factors that follow a dot, which between vectors is the inner product."""

    factors: tuple[Formula, ...]
    dotted: frozenset[int] = field(default=frozenset(), compare=False)


@record
class Fraction(Formula):
    top: Formula
    bottom: Formula


@record
class Power(Formula):
    base: Formula
    exponent: Formula


@record
class Root(Formula):
    radicand: Formula


@record
class Percent(Formula):
    body: Formula


@record
class Transpose(Formula):
    """One that is `primed` was written X′, which may also be a new name."""

    body: Formula
    primed: bool = field(default=False, compare=False)


@record
class Entry(Formula):
    """(AB)ᵢⱼ"""

    base: Formula
    sub: str


@record
class Borrowed(Formula):
    """What another parser read where our grammar could not. It is trusted less."""

    body: Formula


@record
class Matrix(Formula):
    """`bar` counts the columns to the left of an augmentation bar."""

    rows: tuple[tuple[Formula, ...], ...]
    bar: int | None = None


@record
class Tuple(Formula):
    items: tuple[Formula, ...]


@record
class Set(Formula):
    items: tuple[Formula, ...]


@record
class Bars(Formula):
    """A determinant, a length or an absolute value, by what stands inside."""

    body: Formula


@record
class Norm(Formula):
    """`order` is its subscript, such as 2 or F."""

    body: Formula
    order: str = field(default="", compare=False)


@record
class Apply(Formula):
    """A standard operator, such as det, tr or cos."""

    operator: str
    argument: Formula


@record
class Call(Formula):
    """L(v, λ) or p(3). It is a product where the name is not a function's."""

    function: Name
    arguments: tuple[Formula, ...]


@record
class Derivative(Formula):
    """Without a variable it is ∇, taken in the function's own first argument."""

    body: Formula
    variable: Formula | None


@record
class Big(Formula):
    """An operator with limits: max, min, argmax, argmin, ∑ or ∏."""

    operator: str
    body: Formula
    under: Formula | None = None
    over: Formula | None = None


@record
class Arrow(Formula):
    """An arrow that carries a label, such as a row operation."""

    label: Formula


@record
class Relation(Formula):
    """A chain. An operator is an `Arrow` or one of = ≈ ≠ < > ≤ ≥ ∝ ∈ ⊥ ∼ → ← ↔ ≔."""

    members: tuple[Formula, ...]
    operators: tuple[str | Arrow, ...]


@record
class Listing(Formula):
    """A joiner is a comma, "and", "or" or "subject to"."""

    items: tuple[Formula, ...]
    joiners: tuple[str, ...]


@record
class Inference(Formula):
    """An arrow is ⇒ or ⇔."""

    parts: tuple[Formula, ...]
    arrows: tuple[str, ...]


Name._children = Name._descendants = Number._children = Number._descendants = ()  # type: ignore[assignment]
Sum._children, Product._children = map(property, map(attrgetter, ("terms", "factors")))  # type: ignore[assignment]


_fields: Callable[[Formula], tuple[str, ...]] = attrgetter("__match_args__")


def _gather(values: Iterable[object], found: list[Formula]) -> None:
    for value in values:
        if isinstance(value, Formula):
            found.append(value)
        elif type(value) is tuple:
            _gather(value, found)


def _refilled(value: object, nodes: Iterator[Formula]) -> object:
    if isinstance(value, Formula):
        return next(nodes)
    return tuple([_refilled(item, nodes) for item in value]) if type(value) is tuple else value


def children(formula: Formula) -> list[Formula]:
    return list(formula._children)


def walk(formula: Formula) -> Iterator[Formula]:
    """Every node, in reading order."""
    return iter((formula, *formula._descendants))


def names_in(formula: Formula) -> list[Name]:
    return [formula] if isinstance(formula, Name) else list(formula._names)


def map_children(formula: Formula, change: Callable[[Formula], Formula]) -> Formula:
    if not formula._children:
        return formula
    changed = [*map(change, formula._children)]
    if all(map(is_, changed, formula._children)):
        return formula
    nodes = iter(changed)
    return type(formula)(*[_refilled(getattr(formula, name), nodes) for name in _fields(formula)], span=formula.span)


def moved(formula: Formula, offset: int) -> Formula:
    """The same formula, further on in the text."""

    def copy(part: Any) -> Any:
        if type(part) is tuple:
            return tuple(map(copy, part))
        if not isinstance(part, Formula):
            return part
        span, own = part.span, [getattr(part, name) for name in _fields(part)]
        own = [*map(copy, own)] if part._children else own
        return type(part)(*own, span=span and Span(span.start + offset, span.end + offset))

    made: Formula = copy(formula)
    return made


def substituted(formula: Formula, replacements: dict[Formula, Formula]) -> Formula:
    if formula in replacements:
        return replacements[formula]
    found = map_children(formula, lambda child: substituted(child, replacements))
    if type(found) is Call and type(found.function) is not Name:
        # With a value in place of its λ, the λ(x) is a product.
        argument = Tuple(found.arguments) if found.arguments[1:] else found.arguments[0]
        return Product((found.function, argument), span=found.span)
    return found
