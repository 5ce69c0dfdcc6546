"""What a part has defined and assumed so far, for claims in any dimension."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass, field

from derive.checker.resolve import habits
from derive.checker.resolve.indices import parted
from derive.checker.resolve.scope import Scope
from derive.notation.indexed import Applied, Definition, Family, Indexed, Over, Traits, definition_of, symbols_in
from derive.notation.tree import Big, Call, Derivative, Formula, Name, walk

Families = frozenset[Family]
Spelling = list[tuple[str, str] | None]
"""The letter and label of each factor of a product."""
_MOST_DEFINITIONS = 40


def holds_derivative(formula: Formula) -> bool:
    return any(isinstance(node, Derivative) for node in walk(formula))


def function_of(formula: Formula) -> Formula:
    """The f of f(x). Anything else is left as it is."""
    return formula.function if isinstance(formula, Call | Applied) else formula


def _root(family: Family, stated: Traits) -> Family:
    """vᵢ belongs to v, and the samples xᵢ to X."""
    vector, matrix = family.but(kind="vector"), family.but(kind="matrix", letter=family.letter.upper())
    if family.letter in habits.DATA:
        return vector.but(letter="x")
    if family.kind == "scalar" and not stated.has(family, "diagonal"):
        return vector if vector in stated.of else matrix if matrix in stated.of else family
    return family


@dataclass
class Premises:
    """What has been defined and assumed so far. What is `recent` stands under the present heading.

    A family is `seen` once a link has shown it, and `tied` once a fact relates it to others. An equation that is
    only `supposed`, perhaps to be refuted, is no fact, and just its families are kept.
    """

    scope: Scope
    definitions: dict[Formula, Definition] = field(default_factory=dict)
    forms: dict[Formula, list[Formula]] = field(default_factory=dict)
    optima: dict[Name, Big] = field(default_factory=dict)
    last_symbols: set[Indexed] = field(default_factory=set)
    recent: set[Formula] = field(default_factory=set)
    facts: list[Families] = field(default_factory=list)
    supposed: list[set[Family]] = field(default_factory=list)
    tied: set[Family] = field(default_factory=set)
    seen: set[Family] = field(default_factory=set)
    multipliers: set[Family] = field(default_factory=set)
    variable: Indexed | None = None
    equation: tuple[Formula, Formula] | None = None
    eigen_equations: list[list[Spelling]] = field(default_factory=list)
    constraints: list[tuple[Formula, Formula, Formula]] = field(default_factory=list)
    _roots: dict[Family, Family] = field(default_factory=dict)
    _surfaces: dict[int, tuple[set[Family], Formula]] = field(default_factory=dict)

    def change_topic(self) -> None:
        self.recent, self.facts, self.constraints, self.equation, self.eigen_equations = set(), [], [], None, []
        self.supposed = []

    def root(self, family: Family) -> Family:
        if family not in self._roots:
            self._roots[family] = _root(family, self.scope.assumed.stated)
        return self._roots[family]

    def definition(self, symbol: Indexed) -> Definition | None:
        return definition_of(symbol, self.definitions)

    def has_met(self, families: Iterable[Family]) -> bool:
        return all(each in self.seen or each in self.tied for each in families)

    def surface(self, formula: Formula) -> set[Family]:
        """The families that it shows, without sizes and indices."""
        if id(formula) not in self._surfaces:
            traits, bound = self.scope.assumed.stated, {node.index for node in walk(formula) if type(node) is Over}
            own = (each.family for each in symbols_in(formula))
            found = {self.root(f) for f in own if not traits.has(f, "count") and f.letter not in ("1", "δ", *bound)}
            self._surfaces[id(formula)] = found, formula
        return set(self._surfaces[id(formula)][0])

    def used(self, formula: Formula) -> list[Definition]:
        """The definitions that it leans on, directly or through others."""
        found: dict[int, Definition] = {}
        pending = [formula] if self.definitions else []
        while pending and len(found) < _MOST_DEFINITIONS:
            for symbol in symbols_in(pending.pop()):
                if (definition := self.definition(symbol)) and id(definition) not in found:
                    found[id(definition)] = definition
                    pending.append(definition.body)
        return list(found.values())

    def deep(self, formula: Formula) -> set[Family]:
        """The families that it holds once every definition is put in."""
        if not (used := self.used(formula)):
            return self.surface(formula)
        heads = {self.root(family) for each in used for family in self.surface(each.head)}
        own = {family for each in (formula, *(d.body for d in used)) for family in self.surface(each)}
        bodies = {family for each in used for family in self.surface(each.body) & self.surface(each.head)}
        return own - (heads - bodies)

    def forget(self, name: Name) -> None:
        spelling = name.letter, parted(name.sub)[0]
        self.definitions = {
            key: each
            for key, each in self.definitions.items()
            if not (isinstance(key, Indexed) and (key.family.letter, key.family.label) == spelling)
        }
