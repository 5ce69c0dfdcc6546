"""Goes through a part's links in order: decides each reading, and then does what the link does."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any, TypeVar

from derive.checker import readings
from derive.checker.decide import amounts, directions, identities, polynomials, problems, roots, row_steps, systems
from derive.checker.decide.allowance import Allowance
from derive.checker.decide.copies import Shown, miscopy
from derive.checker.decide.generalities import Generalities, misshapen
from derive.checker.decide.outcome import Decision, Outcome, chosen, doubt, guarded, is_firm, quietly
from derive.checker.decide.premises import Premises
from derive.checker.decide.problems import Conventions
from derive.checker.decide.second_look import looked_again
from derive.checker.decide.state import TEACHERS, Blame, Problem, State, Variant, later
from derive.checker.decide.witness import at_angles
from derive.checker.general_readings import Assume, Constrained, Define, General, Misshapen
from derive.checker.interpret.shapes import is_written_out
from derive.checker.interpret.syntax import has_cells
from derive.checker.readings import Bind, Effect, Letters, Link, Reading
from derive.checker.resolve.scope import Scope
from derive.notation.tree import Formula, Transpose, names_in, substituted, walk
from derive.proof import angles, values
from derive.proof.context import Context
from derive.quantities.eigenvalues import EIGENVALUES
from derive.quantities.problem import MATRIX, NUMBERS, as_column
from derive.quantities.quantity import Valuation
from derive.records import record
from solver.algebraic.scalar import Field

T = TypeVar("T")
_MOST_SHOWN = 7
# A user sees a fault of ours as an undecided line, and the rest of the file is still judged.
OWN_FAULTS: tuple[type[Exception], ...] = (
    ArithmeticError,
    AssertionError,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
)

_TESTS: dict[type, Callable[[Any, Letters, State], Outcome]] = {
    readings.Same: identities.same,
    readings.Root: polynomials.root,
    readings.Eigenvalue: roots.eigenvalue,
    readings.Entries: systems.entries,
    readings.RowStep: row_steps.row_step,
    readings.Eigenvector: directions.eigenvector,
    readings.Basis: directions.basis,
    readings.Gives: amounts.gives,
}
_CARRIERS: dict[type, Callable[[Any, Letters, int, State], None]] = {
    readings.Same: identities.learn_same,
    readings.Root: polynomials.learn_root,
    readings.Eigenvalue: roots.learn_eigenvalue,
    readings.Entries: systems.learn_entries,
    readings.Gives: amounts.learn_amount,
}


@record
class Decided:
    """`problem` is the one that the part was last seen to solve."""

    decisions: Sequence[Decision]
    problem: Valuation | None
    is_set: bool


Setter = Callable[[Field], Iterator[problems.Given]]
"""Gives the teacher's problem under each convention that they leave open."""


class _Walk:
    def __init__(self, scope: Scope, setter: Setter | None, allowance: Allowance) -> None:
        self.state, self.allowance = State(Context(Field(), generic=True)), allowance
        self.conventions, self.premises = Conventions.of(scope), Premises(scope, self.state)
        self.general = Generalities(self.premises)
        numbers = self.state.context.numbers
        self.state.problems = [
            Problem(Valuation({NUMBERS: numbers, **each}), TEACHERS) for each in (setter(numbers) if setter else ())
        ]
        self.state.is_divisor_fixed = scope.ddof is not None
        self.state.angles = angles.fixed(scope.angles)
        self.chain: list[tuple[int, Decision]] = []
        self.shown: list[Shown] = []
        self.searched = 0

    def _test(self, reading: Reading) -> Outcome:
        claim = reading.claim
        if isinstance(claim, General):
            return self.general.general(claim, self.state.seeks_mistakes)
        if isinstance(claim, Constrained):
            return self.general.constrained(claim)
        if isinstance(claim, Misshapen):
            return misshapen(claim)
        outcome = at_angles(claim, _TESTS[type(claim)](claim, reading.letters, self.state), self.state.angles)
        is_short = outcome.omission is not None and outcome.omission.mistake == "not-normalised"
        if outcome.holds is False or is_short:
            return self._copied(reading) or outcome
        return outcome

    def _copied(self, reading: Reading) -> Outcome | None:
        """It would hold, if a wrong number that it copies were put right."""
        claim = reading.claim
        if not isinstance(claim, readings.Root | readings.Gives | readings.Eigenvalue | readings.Eigenvector):
            return None
        parts = {name: part for name, part in vars(claim).items() if isinstance(part, Formula)}
        for wrong, right, blame in reversed(self.state.slips[-3:]):
            repaired: dict[str, Any] = {name: substituted(part, {wrong: right}) for name, part in parts.items()}
            if repaired == parts:
                continue
            outcome = _TESTS[type(claim)](replace(claim, **repaired), reading.letters, self.state)
            if outcome.holds and not outcome.omission:
                return replace(outcome, blame=blame, exact=None, is_copied=True)
        return None

    def _tried(self, link: Link) -> Iterator[tuple[Reading, Outcome]]:
        for reading in link.readings:
            self.allowance.refill(self.state)
            try:
                outcome = guarded(partial(self._test, reading))
            except OWN_FAULTS:
                outcome = doubt("own-fault")
            self.allowance.refill(self.state)
            yield reading, outcome
            is_enough = is_firm(reading) or not any(map(is_firm, link.readings))
            if outcome.holds and outcome.blame is None and not outcome.omission and is_enough and not reading.excuse:
                return

    def _carry(self, decision: Decision, blame: int) -> None:
        """What the student wrote stands in for the true value from here on."""
        assert decision.reading
        claim, letters = decision.reading.claim, decision.reading.letters
        if isinstance(claim, General):
            self.general.learn(claim, blame)
        elif isinstance(claim, readings.Eigenvector | readings.Basis):
            directions.learn_vectors(decision.outcome, blame, self.state)
        elif isinstance(claim, readings.RowStep):
            row_steps.learn_rows(self.state.written(claim.after, letters), blame, self.state)
        elif isinstance(claim, readings.Same) and decision.link.stage == "eigenvectors" and not letters.entries:
            row_steps.learn_rows(self.state.written(claim.right, letters), blame, self.state)
        if type(claim) in _CARRIERS:
            _CARRIERS[type(claim)](claim, letters, blame, self.state)

    def _bind(self, effect: Bind, outcome: Outcome, blame: Blame) -> None:
        true: list[Variant] = []
        if not effect.restates:
            for name in effect.names:
                if effect.borrows and name in self.state.names:
                    self.state.lent.setdefault(name, self.state.names[name])
                self.state.set_aside(name) if effect.beside else self.state.listed.pop(name, None)
                if name not in walk(effect.value):
                    self.state.names.pop(name, None)
            if outcome.exact:
                true = [(outcome.exact, outcome.blame if outcome.holds else None)]
        found = [(value, later(blame, used)) for (value,), used in self.state.read([effect.value], effect.letters)]
        found = [(self.state.as_posed(effect.names, value), used) for value, used in found]
        for name in effect.names:
            earlier = self.state.names.get(name, []) if effect.restates else []
            inherited = later(earlier[-1][1], found[-1][1]) if earlier else found[-1][1]
            kept = [each for each in (*true, *earlier[:1], *found[:-1][:2]) if each[1] is None]
            is_same = bool(kept) and kept[0][0].value == found[-1][0].value and outcome.holds and inherited is None
            is_same = is_same and not (outcome.rounded or found[1:])
            self.state.names[name] = kept if is_same else [*kept, (found[-1][0], inherited)]

    def _do(self, effect: Effect, number: int, outcome: Outcome, blame: Blame) -> bool:
        is_held = bool(outcome.holds)
        match effect:
            case Bind((name,), Transpose(body)) if body == name and outcome.holds is False:
                # Whoever supposes A = Aᵀ has left the example, if its A is not symmetric.
                self.state.unread.update(self.state.names)
                self.state.names = {}
            case Bind():
                self._bind(effect, outcome, blame)
            case readings.Forget(names):
                self.state.names = {key: each for key, each in self.state.names.items() if key not in names}
                self.state.problems = [each for each in self.state.problems if each.name not in names]
            case readings.Pose(conditional=False):
                problems.pose(effect, number, blame, self.state, self.conventions)
            case readings.Pose() if not is_held and (blame is None or outcome.soft):
                problems.pose(effect, number, None, self.state, self.conventions)
            case readings.Give(quantity, value):
                column = as_column(values.entries(self.state.written(value).value))
                self.state.problems = [
                    replace(each, values=each.values.overriding(quantity, column)) for each in self.state.problems
                ]
            case readings.TakeUp():
                self.state.take_up()
            case Define(definition) if blame != number:
                self.premises.define(definition)
            case Assume(left, right, is_hoped=True) if blame == number and self.premises.beliefs[-1].blame == number:
                # Only the student sets a wrong gradient to zero.
                self.premises.beliefs[-1].note((left, right))
            case Assume():
                is_decided = blame == number or (is_held and not effect.renews)
                if not (effect.conditional and is_decided):
                    self.premises.assume(effect)
        return True

    def safely(self, work: Callable[[], T]) -> T | None:
        self.allowance.refill(self.state)
        try:
            return quietly(work)
        except OWN_FAULTS:
            return None

    def _done(self, effects: Sequence[Effect], number: int, outcome: Outcome, blame: Blame) -> None:
        for effect in effects:
            if not self.safely(partial(self._do, effect, number, outcome, blame)) and isinstance(effect, Bind):
                self.state.unread.update(effect.names)

    def _rejoined(self, decision: Decision) -> Decision:
        """One wrong member spoils two links. The second is no new error if the chain is right without that member."""
        number, last = self.chain[-1]
        claims = [each.reading.claim for each in (last, decision) if each.fails and each.reading]
        match claims:
            case [Misshapen(), Misshapen()]:
                return Decision(decision.link, None, Outcome(True, blame=number))
            case [readings.Same(left), readings.Same() as claim] | [
                General(left),
                General() as claim,
            ]:
                assert decision.reading
                reading = replace(decision.reading, claim=replace(claim, left=left))
                if any(outcome.holds for _, outcome in self._tried(replace(decision.link, readings=(reading,)))):
                    return Decision(decision.link, None, Outcome(True, blame=number))
        return decision

    def _restate(self, link: Link, blame: int) -> None:
        """Once a chain has gone wrong, its last member is the student's answer."""
        for _, first in self.chain:
            if first.reading and isinstance(claim := first.reading.claim, readings.Gives | readings.Eigenvalue):
                own = replace(claim, value=link.statement.members[link.place])
                self.safely(partial(_CARRIERS[type(claim)], own, first.reading.letters, blame, self.state))

    def _follow_chain(self, number: int, decision: Decision) -> None:
        """What a later member of a chain that has gone wrong says about the student's values."""
        link, (start, first) = decision.link, self.chain[0]
        slip = next((k for k, each in [*self.chain[1:], (number, decision)] if each.fails), None)
        if slip is not None:
            self._restate(link, slip)
        if first.fails and first.reading and decision.outcome.holds:
            claim, member = first.reading.claim, link.statement.members[link.place]
            if isinstance(claim, readings.Same) and not names_in(member):
                self.state.slips.append((member, claim.left, start))

    def _learn(self, decision: Decision, blame: Blame) -> None:
        """A new error is carried on, and the decimals of an exact line are trusted."""
        if decision.reading is None:
            return
        link, claim, outcome = decision.link, decision.reading.claim, decision.outcome
        is_exact = outcome.holds and not outcome.rounded
        if blame is not None and (decision.fails or outcome.is_copied or isinstance(claim, readings.Entries)):
            self.safely(partial(self._carry, decision, blame))
        elif is_exact and isinstance(claim, readings.Same | readings.Gives) and (link.place or outcome.contextual):
            self.state.trust(link.statement.members[link.place])

    def _as_copy(self, decision: Decision) -> Decision:
        """What nothing else decides may yet be a copy of an earlier array."""
        link, members = decision.link, decision.link.statement.members
        member = members[link.place]
        if link.silent or not (is_written_out(member) and has_cells(member)):
            return decision
        own = Shown(members[0] if link.place else None, member, self.state.written(member))
        earlier, self.shown = self.shown, [*self.shown[-_MOST_SHOWN:], own]
        is_open = not (decision.fails or decision.outcome.holds) and link.stage != "eigenvectors"
        outcome = miscopy(own, earlier, self.state) if is_open else None
        return Decision(link, None, outcome, fails=True) if outcome else decision

    def decide(self, number: int, link: Link) -> Decision:
        if self.allowance.is_used_up:
            return Decision(link, None, doubt("too-much-work"))
        if link.given == "problem" and not (self.allowance.seeks_repeats or any(map(is_firm, link.readings))):
            link = replace(link, readings=())
        self._done(link.before, number, doubt("role"), None)
        self.chain = [each for each in self.chain[:1] + self.chain[1:][-8:] if each[1].link.statement is link.statement]
        self.state.seeks_mistakes, left = self.allowance.seeks_mistakes, self.allowance.left
        self.searched += self.state.seeks_mistakes
        decision = chosen(link, list(self._tried(link)))
        if decision.reading and not decision.outcome.holds:
            self.allowance.count_failure(left - self.allowance.left, is_claim=link.given != "problem")
        if self.chain:
            decision = self._rejoined(decision)
            self._follow_chain(number, decision)
        self.chain.append((number, decision))
        outcome = decision.outcome
        blame = number if decision.fails else outcome.blame if outcome.holds else None
        self._learn(decision, blame)
        self._done(link.effects, number, outcome, blame)
        return self.safely(partial(self._as_copy, decision)) or decision


def decide(scope: Scope, links: Sequence[Link], setter: Setter | None, allowance: Allowance) -> Decided:
    walk = _Walk(scope, setter, allowance)
    decisions = [walk.decide(number, link) for number, link in enumerate(links)]
    # The second look also takes accusations back, so every link that was searched for a mistake gets one.
    decisions = walk.safely(partial(looked_again, scope, decisions, walk.searched)) or decisions
    allowance.refill(walk.state)
    posed = (each for quantity in (MATRIX, EIGENVALUES) for each in quietly(partial(walk.state.having, quantity)) or ())
    problem = next((each.values for each in posed if not each.is_result), None)
    return Decided(decisions, problem, setter is not None)
