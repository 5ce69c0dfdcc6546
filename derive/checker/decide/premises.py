"""What a part has laid down and what the student believes, and the examples in which a claim is tried.

An example holds only the definitions and facts that bear on the claim, so that an old one cannot spoil it.
"""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import Any

from derive.checker.decide.outcome import quietly
from derive.checker.decide.state import State
from derive.checker.general_readings import Assume, General
from derive.checker.resolve.scope import Scope
from derive.checker.resolve.textbook import textbook_traits
from derive.notation.build import NOUGHT
from derive.notation.indexed import Definition, Family, Indexed, Over, Traits, definition_of, key_of, symbols_in
from derive.notation.tree import Derivative, Formula, Sum, walk
from derive.proof.comparisons import Universal
from derive.proof.examples import Convention, DataKind
from derive.proof.judge import judge
from derive.proof.models import Model
from derive.proof.theory import Fact, Models, Theory
from derive.proof.universal import Counterexample, Vanishes
from derive.proof.verdict import Fails, Holds, Undecided, Verdict
from derive.records import lazy, record
from solver.algebraic.scalar import Field, ScratchField

_MOST_FACTS = 12
_NEAREST_FACTS = 3
_MOST_EQUATIONS = 6
_MOST_BELIEFS = 2
_MOST_ERRORS = 4
_MOST_GENERATORS = 96
_OVERHEAD_PER_VERDICT, _OVERHEAD_PER_DEFINITION = 1200, 100
_WORK_TO_GO_ON = 1_000_000
# A misshapen link that has no value for one of these reasons has none under another convention either.
_OF_FORM = frozenset({"shape-sum", "shape-product", "shapes-unknown", "no-single-value"})
PLAIN = Convention(plain=True, truncated=True)
Definitions = dict[Formula, Definition]


@record
class Example:
    """One example in which a claim is tried."""

    theory: Theory
    definitions: Definitions
    convention: Convention

    @lazy
    def model(self) -> Model:
        return self.theory.models.model(self.convention, self.definitions, self.theory.met(self.convention).chosen)

    @property
    def unmet(self) -> tuple[Fact, ...]:
        return self.theory.met(self.convention).unmet

    def but(self, **changes: Any) -> Example:
        return replace(self, convention=replace(self.convention, **changes))


@dataclass
class Beliefs:
    """`equations` are the latest that a step may start from. With a `blame`, they include that link, which is wrong."""

    definitions: Definitions = field(default_factory=dict)
    facts: tuple[Fact, ...] = ()
    equations: tuple[Fact, ...] = ()
    blame: int | None = None

    def note(self, equation: Fact) -> None:
        self.equations = (*(each for each in self.equations if each != equation), equation)[-_MOST_EQUATIONS:]


def families_in(formulas: Iterable[Formula]) -> set[Family]:
    return {symbol.family for each in formulas for symbol in symbols_in(each)}


def _letters(formulas: Iterable[Formula]) -> set[str]:
    """X and xᵢ, or Λ and λᵢ, may be parts of one another."""
    return {symbol.family.letter.lower() for each in formulas for symbol in symbols_in(each)}


def is_shown(claim: General, verdicts: Iterable[Verdict | None], strictly: bool = False) -> bool:
    """0 = 0 shows nothing if the sides differ wherever they are not zero."""
    has_zero_side = NOUGHT in claim.sides
    vanishes, fails = False, False
    for verdict in verdicts:
        if isinstance(verdict, Holds) and (has_zero_side or not isinstance(verdict, Vanishes)):
            return True
        vanishes, fails = vanishes or isinstance(verdict, Vanishes), fails or not isinstance(verdict, Holds)
    return vanishes and not fails and not strictly


def _used(formulas: Sequence[Formula], definitions: Definitions) -> Definitions:
    letters, found = _letters(formulas), Definitions()
    while new := {k: each for k, each in definitions.items() if each.letters <= letters and k not in found}:
        found |= new
        letters |= _letters(each.body for each in new.values())
    return found


def _nearest(claim: General, definitions: Definitions, facts: Sequence[Fact]) -> list[Fact]:
    """The latest facts that are about the claim's letters, and have no other vector or matrix."""
    sides = list(claim.sides)
    letters = _letters([*sides, *(each.body for each in _used(sides, definitions).values())])
    shared = (fact for fact in facts if not letters.isdisjoint(_letters(fact)))
    own = [fact for fact in shared if all(f.kind == "scalar" or f.letter.lower() in letters for f in families_in(fact))]
    return own[-_NEAREST_FACTS:]


def _without_stale_errors(facts: Sequence[Fact], true: Sequence[Fact]) -> list[Fact]:
    """The latest errors stand first."""
    stale = [fact for fact in facts if fact not in true][_MOST_ERRORS - 1 :]
    return [fact for fact in facts if fact not in stale]


def _unmet(facts: Sequence[Fact], examples: Sequence[Example]) -> list[Fact]:
    """All of them, if the work to meet them runs out."""
    found = quietly(lambda: [fact for fact in facts if all(fact in each.unmet for each in examples)])
    return list(facts) if found is None else found


def _conventions(families: set[Family], claim: General, traits: Traits) -> Iterator[Convention]:
    """Only those that can matter."""
    every = {trait for family in families for trait in traits.of.get(family, ())}
    sides = (families_in([side]) for side in (claim.left, claim.right))
    both_have_mean = all(any(traits.has(family, "mean") for family in side) for side in sides)
    kinds: list[DataKind] = ["shifted"] if "mean" in traits.every and every & {"data", "mean"} else []
    if every & {"data", "mean"} and not both_have_mean:
        kinds.append("centred")
    kinds.append("any")
    matrices = [family for family in families if family.kind == "matrix"]
    may_truncate = "kept" in every or any(traits.has(family, "orthonormal") for family in matrices)
    has_parts = any(
        (f.kind == "scalar" and f.but(kind="vector") in traits.of)
        or (f.kind == "vector" and f.but(kind="matrix", letter=f.letter.upper()) in traits.of and not traits.of.get(f))
        for f in families
    )
    has_layout = has_parts or any(traits.has(family, "data") for family in matrices)
    # With all components kept, a sum from k + 1 would be empty.
    has_rest = any(isinstance(node, Over) and isinstance(node.first, Sum) for node in walk(Sum(claim.sides)))
    truncations = [True] * may_truncate + [False] * (not may_truncate or not has_rest)
    for data, in_columns, truncated in product(kinds, (False, True)[: 1 + has_layout], truncations):
        yield Convention(truncated=truncated, samples_in_columns=in_columns, data=data)


@dataclass
class Premises:
    """The first of the `beliefs` are the true ones. Each of the others follows an error."""

    scope: Scope
    state: State
    beliefs: list[Beliefs] = field(default_factory=lambda: [Beliefs()])
    forms: Definitions = field(default_factory=dict)
    _theories: dict[int, Theory] = field(default_factory=dict)
    _latest: General | None = None
    _malformed: dict[tuple[int, ...], Verdict] = field(default_factory=dict)

    @lazy
    def _numbers(self) -> Field:
        return ScratchField(self.state.context.numbers)

    def begin_claim(self) -> None:
        """Each root and function value in an example slows all later arithmetic, so they are dropped now and then."""
        if len(self._numbers.generators) > _MOST_GENERATORS:
            self._numbers, self._theories = ScratchField(self.state.context.numbers), {}

    @property
    def truth(self) -> Beliefs:
        return self.beliefs[0]

    def note_form(self, definition: Definition) -> None:
        head = definition.head
        if isinstance(head, Indexed) and head.family.kind == "scalar" and not head.indices:
            self.forms[head] = definition

    def define(self, definition: Definition) -> None:
        self.note_form(definition)
        for each in self.beliefs:
            each.definitions[key_of(definition.head)] = definition

    def assume(self, effect: Assume) -> None:
        def kept(facts: tuple[Fact, ...]) -> tuple[Fact, ...]:
            return tuple(fact for fact in facts if effect.renews.isdisjoint(families_in(fact)))

        if effect.renews:
            del self.beliefs[1:]
        for each in self.beliefs:
            each.facts, each.equations = kept(each.facts), kept(each.equations)
            # Many go at once, since the examples for those that stay are then built anew.
            if len(each.facts) >= _MOST_FACTS:
                each.facts = each.facts[-_MOST_FACTS // 2 :]
            each.note((effect.left, effect.right))
            if not effect.is_hoped:
                each.facts = (*each.facts, (effect.left, effect.right))

    def learn(self, claim: General, blame: int) -> None:
        """The student goes on as if it were true."""
        own = replace(self.beliefs[-1], definitions=dict(self.beliefs[-1].definitions), blame=blame)
        head = claim.about or claim.left
        is_named = isinstance(head, Derivative) or (isinstance(head, Indexed) and definition_of(head, own.definitions))
        if is_named and claim.right != NOUGHT:
            own.definitions[key_of(head)] = Definition(head, claim.right)
        else:
            redefined = [each for each in own.definitions.values() if each.body == claim.left and claim.right != NOUGHT]
            own.definitions |= {key_of(each.head): replace(each, body=claim.right) for each in redefined}
            if claim.needs_facts and not redefined:
                own.facts = (claim.left, claim.right), *_without_stale_errors(own.facts, self.truth.facts)
                own.note((claim.left, claim.right))
        self.beliefs = [self.truth, *[*self.beliefs[1:], own][-_MOST_BELIEFS:]]

    def _theory(self, traits: Traits) -> Theory:
        if id(traits) not in self._theories:
            self._theories[id(traits)] = Theory(Models(traits, self._numbers))
        return self._theories[id(traits)]

    def _examples(
        self, claim: General, traits: Traits, definitions: Definitions, facts: Sequence[Fact]
    ) -> list[Example]:
        self.state.context.numbers.count(_OVERHEAD_PER_DEFINITION * len(definitions) * (1 + len(facts)))
        theory, used = self._theory(traits), _used(claim.sides, definitions)
        for fact in facts:
            theory = theory.assuming(fact, _used(fact, definitions))
        near = (side for fact in _nearest(claim, definitions, facts) for side in fact)
        families = families_in([*claim.sides, *near, *(each.body for each in used.values())])
        return [Example(theory, used, each) for each in _conventions(families, claim, traits)]

    def plain(self, formulas: Sequence[Formula], beliefs: Beliefs) -> list[Example]:
        """Without the definitions, and then with them if there are any."""
        options = [Definitions(), *filter(None, [_used(formulas, beliefs.definitions)])]
        return [Example(self._theory(self.scope.assumed.stated), each, PLAIN) for each in options]

    def stated(self, claim: General, beliefs: Beliefs) -> Iterator[list[Example]]:
        """Groups of examples that have only what the work states: no facts, all, and if those conflict, the nearest."""
        traits, definitions = self.scope.assumed.stated, beliefs.definitions
        yield self._examples(claim, traits, definitions, ())
        if beliefs.facts and not claim.formal:
            yield (examples := self._examples(claim, traits, definitions, beliefs.facts))
            if _unmet(nearest := _nearest(claim, definitions, beliefs.facts), examples):
                yield self._examples(claim, traits, _used(claim.sides, definitions), nearest)

    def in_section(self, claim: General) -> list[Example]:
        """Without the definitions, if one of them is from before the last heading."""
        nearest = [] if claim.formal else _nearest(claim, {}, self.truth.facts)
        return self._examples(claim, self.scope.assumed.stated, self._own(claim), nearest) if claim.is_stale else []

    def usual(self, claim: General) -> list[Example]:
        """With what authors often assume without a word."""
        facts = self.truth.facts if claim.needs_facts else ()
        return self._examples(claim, self.scope.assumed.usual, self.truth.definitions, facts)

    def afresh(self, claim: General) -> Iterator[list[Example]]:
        """The names may no longer mean what they were defined as."""
        assumed, nearest = self.scope.assumed, [] if claim.formal else _nearest(claim, {}, self.truth.facts)
        has_sum = [any(isinstance(node, Over) for node in walk(side)) for side in claim.sides]
        written_out = (side for side, is_sum in zip(claim.sides, has_sum, strict=True) if not is_sum)
        numbers = {i.offset for side in written_out for each in symbols_in(side) for i in each.indices if not i.letter}
        if 2 in numbers and any(has_sum):
            # A sum that is written out may have just two terms.
            yield [each.but(size=2) for each in self.usual(claim)]
        if numbers == {1}:
            # The case of one component is often worked first.
            examples = self._examples(claim, assumed.stated, self.truth.definitions, ())
            yield [each.but(kept=1) for each in examples if each.convention.truncated]
        if claim.is_stale or self._own(claim) or self.unmet(claim):
            yield from (
                self._examples(claim, traits, self._own(claim), nearest) for traits in (assumed.stated, assumed.usual)
            )

    def _own(self, claim: General) -> Definitions:
        """The latest formula of the number that the link is about, as J in J = ∑λᵢ."""
        return {claim.left: self.forms[claim.left]} if claim.left in self.forms else {}

    def textbook(self, claim: General) -> Iterator[list[Example]]:
        own = self._own(claim)
        sides = own[claim.left].body if own else claim.left, claim.right
        for traits in () if self.scope.assumed.denies_symmetry else textbook_traits(sides, self.scope.assumed.stated):
            yield [each.but(textbook=True) for each in self._examples(claim, traits, own, ())]

    def symmetric(self) -> list[Example]:
        traits = self.scope.assumed.symmetric
        return [Example(self._theory(traits), {}, PLAIN)] if traits else []

    def unmet(self, claim: General) -> list[Fact]:
        """The facts about the claim's names that no example meets."""
        *_, examples = self.stated(claim, self.truth)
        return _unmet(_nearest(claim, self.truth.definitions, self.truth.facts), examples)

    def leave_work(self) -> None:
        """Examples that were costly to build must not use up the work for what needs none."""
        if self.state.seeks_mistakes:
            self.state.context.numbers.top_up(_WORK_TO_GO_ON)

    def verdict(self, claim: General, example: Example) -> Verdict | None:
        """None if the claim has no value there."""
        left, right = claim.sides
        setting = id(example.theory), example.convention.plain, *map(id, example.definitions.values())
        if self._latest is not claim:
            self._latest, self._malformed = claim, {}
        if (verdict := self._malformed.get(setting)) is None:
            self.state.context.numbers.count(_OVERHEAD_PER_VERDICT)
            verdict = quietly(lambda: judge(Universal(left, claim.operator, right, example.model), self.state.context))
            if claim.is_misshapen and isinstance(verdict, Fails | Undecided) and verdict.reason in _OF_FORM:
                self._malformed[setting] = verdict
        is_fault = isinstance(verdict, Fails) and not isinstance(verdict, Counterexample)
        return None if is_fault and verdict != Fails("other-optimum") else verdict

    def shows(self, claim: General, examples: Iterable[Example], strictly: bool = False) -> bool:
        return is_shown(claim, (self.verdict(claim, each) for each in examples), strictly)
