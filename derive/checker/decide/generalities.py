"""Decides claims in any dimension."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

from derive.checker import cues
from derive.checker.decide.counterexamples import witness
from derive.checker.decide.outcome import Outcome, doubt, quietly
from derive.checker.decide.premises import Example, Premises, families_in
from derive.checker.decide.trials import Support, Trial
from derive.checker.general_readings import Assume, Constrained, General, Misshapen
from derive.checker.resolve.factors import factors_in, has_gram
from derive.checker.resolve.habits import DIAGONALS, MULTIPLIERS
from derive.messages import Message, message
from derive.notation.build import NOUGHT, negated, number, power, subtract, terms_of
from derive.notation.indexed import Applied, Family, Index, Indexed, Listed, Over, Traits, symbols_in, written
from derive.notation.tree import (
    Big,
    Derivative,
    Formula,
    Fraction,
    Matrix,
    Power,
    Product,
    Sum,
    Transpose,
    map_children,
    substituted,
    walk,
)
from derive.proof.meaning import scalar
from derive.proof.models import Model
from derive.proof.theory import Fact
from derive.proof.verdict import Fails, Holds
from derive.quantities.lagrangian import GRADIENT


def _may_be_constant(ratio: Formula, models: Sequence[Model]) -> bool:
    return quietly(lambda: len({scalar(ratio, model) for model in models})) in (1, None)


def _has_matrix_power(claim: General) -> bool:
    bases = (node.base for node in walk(Sum(claim.sides)) if isinstance(node, Power) and node.exponent != number(-1))
    return any(isinstance(each, Indexed) and each.family.kind == "matrix" for each in bases)


def _is_about_functions(claim: General) -> bool:
    """f(x) = … may say what f is from here on, and the examples give such an f no meaning of its own."""
    return isinstance(claim.left, Applied) and not claim.stands_alone


def _is_reassignment(claim: General) -> bool:
    """X = XW gives X a new value."""
    return isinstance(claim.left, Indexed) and claim.about == claim.left and claim.left in symbols_in(claim.right)


def _is_another_instance(claim: General, earlier: Sequence[Fact]) -> bool:
    """What was said of λ₁ or v₁ may be said anew of λ₂ or v₂, with the other letters used again. P₂ is not P₁."""
    numbered = [each for each in symbols_in(Sum(claim.sides)) if each.indices and not each.indices[0].letter]
    known = symbols_in(Sum(tuple(side for fact in earlier for side in fact)))
    if claim.is_step or len(numbered) != 1:
        return not claim.is_step and any(each.family.kind == "matrix" and each not in known for each in numbered)
    first: dict[Formula, Formula] = {numbered[0]: replace(numbered[0], indices=(Index("", 1),))}
    return numbered[0].family.letter == "λ" or tuple(substituted(side, first) for side in claim.sides) in earlier


def _untransposed(equation: Sequence[Formula]) -> Formula:
    def bare(node: Formula) -> Formula:
        return bare(node.body) if isinstance(node, Transpose) else map_children(node, bare)

    return bare(Sum(tuple(equation)))


def _needs_square(side: Formula, traits: Traits) -> Message | None:
    """VΣΣᵀ holds in our square examples. But whoever transposes Σ takes it to be m × n, and V is n × n."""
    for run in (factors_in(node) for node in walk(side) if isinstance(node, Product)):
        for basis, first, second in zip(run, run[1:], run[2:], strict=False):
            if not (basis and first and second and first.family == second.family and basis.family.letter in "UV"):
                continue
            marks = ("T", "") if basis.family.letter == "U" else ("", "T")
            if traits.has(first.family, "singular") and not basis.mark and (first.mark, second.mark) == marks:
                return message("witness-rectangular", matrix=written(first.family), factor=written(basis.family))
    return None


def _capitals(formula: Formula) -> set[str]:
    return {each.letter.upper() for each in families_in([formula])}


def _is_whole_matrix(head: Formula) -> bool:
    return isinstance(head, Indexed) and head.family.kind == "matrix" and not (head.indices or head.family.label)


def _flat(groups: Iterable[list[Example]]) -> Iterator[Example]:
    return (example for group in groups for example in group)


@dataclass
class Generalities:
    """`wrong_chain` is the first member of the latest chain that went wrong, until the work is on its way again."""

    premises: Premises
    wrong_chain: Formula | None = None

    def learn(self, claim: General, blame: int) -> None:
        self.wrong_chain = claim.about
        self.premises.learn(claim, blame)

    def _assumptions(self, claim: General) -> tuple[Message, ...]:
        own = sorted(self.premises.scope.assumed.covariances & claim.families)
        return tuple(message("assumed-symmetric", matrix=written(family)) for family in own)

    def _holds(self, claim: General) -> bool:
        return Trial(claim, self.premises, self.premises.truth).holds()

    def general(self, claim: General, seeks_slip: bool) -> Outcome:
        self.premises.begin_claim()
        outcome, premises = self._outcome(claim, seeks_slip), self.premises
        earlier = premises.forms.get(claim.about) if claim.about and claim.about != claim.left else None
        if earlier and claim.operator == "=" and symbols_in(claim.right) and not isinstance(claim.right, Big):
            # An objective goes on in the form that its chain has reached, even if we could not follow it there.
            is_taken_on_trust = outcome.holds is None and not claim.is_misshapen
            (premises.define if is_taken_on_trust else premises.note_form)(replace(earlier, body=claim.right))
        return outcome

    def _outcome(self, claim: General, seeks_slip: bool) -> Outcome:
        premises = self.premises
        fitted = replace(claim, left=claim.reshaped[0], right=claim.reshaped[1]) if claim.reshaped else claim
        trials = [Trial(fitted, premises, each) for each in (premises.truth, *reversed(premises.beliefs[1:]))]
        held = next((each for each in trials if each.holds()), None)
        if held and (claim.reshaped or not claim.is_misshapen):
            if slip := self._hidden_slip(held):
                return slip
            self._go_on(held)
            return Outcome(True, blame=held.beliefs.blame, tested=True, assumes=self._assumptions(claim))
        if not held and self._restates(claim):
            return Outcome(True, tested=True, assumes=self._assumptions(claim))
        if held or not claim.may_fail:
            return doubt("shapes-unknown" if claim.is_misshapen else "unstated")
        if claim.operator == "=" and claim.is_zeroed and self._holds(replace(claim, right=negated(claim.right))):
            return Outcome(True, tested=True, note=message("note-constraint-sign"))
        if not seeks_slip:
            return doubt("too-long")
        return self._failure(Trial(claim, premises, premises.truth) if claim.reshaped else trials[0])

    def _restates(self, claim: General) -> bool:
        """Whether a chain that has held so far ends in what an earlier equation gives for its first member."""
        if claim.about in (None, claim.left) or claim.operator != "=" or claim.is_misshapen:
            return False
        assert claim.about
        is_given = Trial(whole := replace(claim, left=claim.about), self.premises, self.premises.truth).is_step(whole)
        return is_given and self._holds(replace(whole, right=claim.left))

    def _go_on(self, trial: Trial) -> None:
        claim, blame = trial.claim, trial.beliefs.blame
        if claim.operator == "=" and not claim.solves and not trial.is_identity():
            self.wrong_chain = self.wrong_chain if blame is not None or claim.about is self.wrong_chain else None
            if claim.right == NOUGHT and blame is None and not trial.shown_by:
                # A gradient that was only hoped to be zero now is so, and the examples must meet that.
                self.premises.assume(Assume(claim.left, claim.right))
            for each in self.premises.beliefs if blame is None else [trial.beliefs]:
                each.note((claim.left if claim.right == NOUGHT else claim.about or claim.left, claim.right))

    def _failure(self, trial: Trial) -> Outcome:
        premises, claim = self.premises, trial.claim
        usual, afresh, textbook = [premises.usual(claim)], list(premises.afresh(claim)), list(premises.textbook(claim))
        is_usual = not claim.is_misshapen and any(premises.shows(claim, group) for group in (*usual, *afresh))
        is_special = is_usual or (not claim.is_misshapen and any(premises.shows(claim, group) for group in textbook))
        if is_usual and not (claim.is_rewriting and claim.is_firm):
            return doubt("unstated")
        stated = list(premises.stated(claim, trial.beliefs))
        is_tested = any(isinstance(premises.verdict(claim, each), Fails) for each in _flat(stated))
        # What holds only in a special example is still a slip, if one change makes it hold in all.
        formal = trial.failing(trial.plain if claim.is_step else ())
        sure = [w for each in (_flat(stated[::-1]), premises.in_section(claim), *usual) for w in trial.failing(each)]
        doubtful = [] if is_special else trial.failing(_flat([*afresh, *textbook]))
        premises.leave_work()
        support = trial.support(formal, sure, doubtful)
        if is_special and support < Support.FORMAL:
            return doubt("unstated")
        if not support and not (is_tested and self._is_suspect(claim)):
            return doubt("shapes-unknown" if claim.is_misshapen else "unexplained" if is_tested else "no-example")
        premises.leave_work()
        is_explained = support > Support.DOUBTFUL
        is_sure = (is_explained or self._is_bare(claim)) and not is_usual and not self._may_be_ours(claim, support)
        is_sure = is_sure or (is_explained and not is_usual and self._is_skipped(claim))
        # Of a premise and its copy with the transposes moved, either may have the slip.
        is_sure &= claim.is_step or _untransposed(claim.sides) not in map(_untransposed, self.premises.truth.facts)
        is_sure &= not (claim.may_be_special or (trial.is_of_order and self._is_pieced_together(claim)))
        is_sure = is_sure and not self._lacks_premise(claim, _flat(textbook)) and not self._is_absorbed(claim)
        mistake = self._mistake(claim) if is_sure or is_explained else None
        why = witness(claim, premises, stated[-1] if is_tested else [*formal, *sure, *doubtful])
        is_own = claim.stands_alone or claim.formal or not (claim.needs_facts or claim.is_stale)
        leans = support < Support.FORMAL and not (is_own or mistake)
        is_in_arrays = any(each.kind != "scalar" for each in claim.families) and not claim.is_misshapen
        is_formal = (
            support is Support.FORMAL and is_sure and is_in_arrays and (claim.is_step or len(claim.families) > 1)
        )
        return Outcome(
            False,
            why,
            mistake=mistake,
            # A line that may be a premise is wrong only if its slip shows without any example.
            soft=not (is_sure if claim.is_firm else is_formal),
            leans=leans,
            is_explained=is_explained,
            is_formal=is_formal,
            may_follow=not (trial.is_of_order or claim.formal or mistake),
        )

    def _is_absorbed(self, claim: General) -> bool:
        """Textbooks halve the gradient, and leave the ½ inside the multiplier of an orthogonality constraint."""
        *others, last = terms_of(claim.left)
        if len(others) < 2 or claim.right != NOUGHT or not any(f.letter in MULTIPLIERS for f in families_in([last])):
            return False
        return self._holds(replace(claim, left=Sum((*others, Fraction(last, number(2))))))

    def _is_pieced_together(self, claim: General) -> bool:
        """Whether it puts in a matrix of which only the entries or vectors are defined, and not their layout."""
        definitions = self.premises.truth.definitions.values()
        left, right = (_capitals(side) for side in claim.sides)
        wholes = {letter for each in definitions if _is_whole_matrix(each.head) for letter in _capitals(each.head)}
        lost = left - right - DIAGONALS - wholes
        return any(_capitals(each.head) <= lost and _capitals(each.body) <= right for each in definitions)

    def _lacks_premise(self, claim: General, textbook: Iterable[Example]) -> bool:
        """Whether it is true in a textbook's setting, while our examples miss one of its author's premises."""
        holds = (isinstance(self.premises.verdict(claim, each), Holds) for each in textbook)
        return claim.needs_facts and any(holds) and bool(self.premises.unmet(claim))

    def _hidden_slip(self, trial: Trial) -> Outcome | None:
        """It holds only where a term is zero, or a matrix its own inverse, and one slip explains it elsewhere."""
        claim = trial.claim
        if claim.may_fail and (why := _needs_square(claim.right, self.premises.scope.assumed.stated)):
            return Outcome(False, why, soft=True)
        if claim.may_fail and (flipped := trial.flipped()):
            return Outcome(False, witness(flipped[0], self.premises, flipped[1]), soft=True)
        is_blind = claim.is_step and not claim.formal and trial.is_blind()
        if not (claim.may_fail and trial.shown_by and (claim.solves or is_blind)):
            return None
        formal = trial.failing(trial.plain if claim.stands_alone or claim.solves else ())
        others = trial.failing(trial.shown_by)
        if trial.support(formal, others, []) < Support.STATED:
            return None
        return Outcome(False, witness(claim, self.premises, [*formal, *others]), soft=True)

    def _is_skipped(self, claim: General) -> bool:
        """Whether the chain is right without this member."""
        if claim.following is None or claim.operator != "=":
            return False
        return claim.following != claim.left and self._holds(replace(claim, right=claim.following))

    def _is_bare(self, claim: General) -> bool:
        usual = self.premises.scope.assumed.usual
        # Notation that we may have misread needs a slip that explains the failure.
        nodes = list(walk(Sum(claim.sides)))
        if any(
            isinstance(n, Listed | Matrix | Applied | Over) or (isinstance(n, Transpose) and n.primed) for n in nodes
        ):
            return False
        if set(symbols_in(claim.left)) != set(symbols_in(claim.right)):
            return False
        return claim.stands_alone and claim.is_firm and not any(usual.has(f, "orthonormal") for f in claim.families)

    def _is_suspect(self, claim: General) -> bool:
        """Whether a failure is worth a question even though no single slip explains it."""
        if claim.is_misshapen or not (claim.is_firm or claim.operator in "<>≤≥"):
            return False
        if claim.formal or claim.stands_alone or (claim.about != claim.left and not claim.needs_facts):
            return True
        if claim.is_solving or self._is_skipped(claim):
            return True
        is_met = not any(example.unmet for example in list(self.premises.stated(claim, self.premises.truth))[-1])
        return is_met and all(family.kind == "scalar" and family.letter in MULTIPLIERS for family in claim.families)

    def _may_be_ours(self, claim: General, support: Support) -> bool:
        """Whether the link may follow from an earlier error, or from a premise that no example meets."""
        # A wrong gradient may be set to zero and simplified in more steps than we can follow.
        is_after_error = claim.about is self.wrong_chain or (
            isinstance(self.wrong_chain, Derivative) and not claim.is_step
        )
        if is_after_error and not claim.stands_alone and not claim.formal:
            return True
        own = families_in((claim.left, claim.right))
        unmet = [names for fact in self.premises.unmet(claim) if (names := families_in(fact)) <= own]
        # After a heading, a letter may be used again for something else.
        is_reused = claim.is_stale and not claim.is_step and all(each.kind == "matrix" for each in own)
        is_reused |= claim.is_stale and claim.needs_facts
        if (
            _is_about_functions(claim)
            or _is_reassignment(claim)
            or _is_another_instance(claim, self.premises.truth.equations)
        ):
            return True
        if support < Support.FORMAL and (is_reused or any(len(x) == 1 or not claim.is_rewriting for x in unmet)):
            return True
        # A proof by contradiction supposes that one eigenvector depends on others, which no example allows.
        if not claim.is_step and any(map(self._relates_directions, unmet)):
            return True
        if _has_matrix_power(claim) and cues.says(self.premises.scope.words, "idempotent"):
            return True
        # Nobody writes AᵀA of a matrix that they take to be symmetric, except to call it A².
        if (_has_matrix_power(claim) or not has_gram(Sum(claim.sides))) and self.premises.shows(
            claim, self.premises.symmetric()
        ):
            return True
        return claim.needs_facts and self._leans_on_scale(own)

    def _relates_directions(self, names: set[Family]) -> bool:
        arrays = [each for each in names if each.kind != "scalar"]
        return len(names) > 1 == len(arrays) and self.premises.scope.assumed.stated.has(arrays[0], "orthonormal")

    def _leans_on_scale(self, families: set[Family]) -> bool:
        """Whether it joins singular values to eigenvalues, whose scale differs from one author to the next."""
        traits = self.premises.scope.assumed.stated
        singular = {each for each in families if traits.has(each, "singular")}
        return bool(singular) and any(
            traits.has(each, "diagonal") or traits.has(each, "spectral") for each in families - singular
        )

    def _mistake(self, claim: General) -> str | None:
        is_gradient = any(isinstance(node, Derivative) for node in walk(claim.left))
        has_gradient = is_gradient or any(isinstance(left, Derivative) for left, _ in self.premises.truth.facts)
        if not has_gradient or not (is_gradient or claim.needs_facts):
            return None
        if not is_gradient and claim.right != NOUGHT:
            claim = replace(claim, left=subtract(claim.left, claim.right), right=NOUGHT)
        is_zeroed = claim.right == NOUGHT
        for mistake in GRADIENT.mistakes:
            for side in mistake.rewrites(claim.left if is_zeroed else claim.right):
                if self._holds(replace(claim, left=side) if is_zeroed else replace(claim, right=side)):
                    return mistake.code
        return None

    def constrained(self, claim: Constrained) -> Outcome:
        """A constraint may be squared, and its term scaled. Its constant may be left out, as it has no gradient."""
        sides = [*claim.derivatives, *(side for each in claim.constraints for side in each)]
        example = self.premises.plain(sides, self.premises.truth)[-1]
        models = [example.but(seed=seed).model for seed in range(3)]
        for (left, right), shown in zip(claim.constraints, claim.shown, strict=True):
            forms = subtract(left, right), subtract(power(left, 2), power(right, 2)), left, power(left, 2)
            ratios = (Fraction(derivative, form) for derivative in claim.derivatives for form in forms)
            if not any(_may_be_constant(ratio, models) for ratio in ratios):
                # The term may be scaled by one of the constraint's own numbers, which differs between examples.
                has_number = any(each.kind == "scalar" for each in families_in((left, right)))
                return Outcome(False, message("witness-other-constraint", constraint=shown), soft=has_number)
        return Outcome(True, is_choice=True)


def misshapen(claim: Misshapen) -> Outcome:
    return Outcome(False, message(f"witness-{claim.mistake}"), mistake=claim.mistake)
