"""Takes equations and conditions into the context, unless they are seen to be impossible."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable

from derive.notation.tree import Relation
from derive.proof import consequence, relations, values
from derive.proof.context import Context
from derive.proof.meaning import evaluate
from derive.proof.relations import links
from derive.proof.verdict import Fails, Holds, Verdict, every, holds_if
from solver.algebraic import signs
from solver.algebraic.positivity import is_nonnegative, is_nonzero, is_positive
from solver.algebraic.scalar import ZERO, Scalar


def take(relation: Relation, context: Context) -> Verdict:
    """Each condition is held against those before it. Equations are not looked into."""
    for left, operator, right in links(relation):
        gap = values.subtract(evaluate(left, context), evaluate(right, context))
        if operator != "=" and isinstance(wrong := relations.decide_link(left, operator, right, context), Fails):
            return wrong
        if operator == "≠":
            context.nonzero += (values.as_scalar(gap),)
        elif operator in ("<", ">"):
            positive = values.as_scalar(gap) * (1 if operator == ">" else -1)
            if is_nonnegative(-positive) or is_positive(-positive, context.positive, context.nonzero):
                return Fails("contradiction")
            context.positive += (positive,)
    context.facts.add(relation)
    return Holds()


def _zeros(context: Context) -> list[Scalar]:
    """The numbers that the facts set to zero. A set has no fixed order, and a verdict must not depend on the run."""
    chains = sorted((fact for fact in context.facts if isinstance(fact, Relation)), key=repr)
    pairs = ((left, right) for chain in chains for left, operator, right in links(chain) if operator == "=")
    equations = consequence.entry_by_entry([(evaluate(a, context), evaluate(b, context)) for a, b in pairs])
    return [gap for equation in equations if isinstance(gap := values.subtract(*equation), Scalar)]


def _are_possible(context: Context) -> bool:
    """A quick search. What it misses is caught when the facts are used as premises."""
    zeros, nonzero = _zeros(context), context.nonzero + context.positive
    if any(is_nonzero(zero, nonzero) for zero in zeros):
        return False
    uses = Counter(letter for value in (*zeros, *nonzero) for letter in signs.letters(value))
    linked = [zero for zero in zeros if any(uses[letter] > 1 for letter in signs.letters(zero))]
    return not consequence.contradict([(zero, ZERO) for zero in linked], context)


def assume(assumed: Iterable[Relation], context: Context) -> Verdict:
    """All or nothing: what is refused leaves no trace, or anything would follow from it."""
    trial = context.child()
    verdict = every(take(relation, trial) for relation in assumed)
    if verdict == Holds():
        verdict = holds_if(_are_possible(trial), "contradiction")
    if verdict == Holds():
        context.facts, context.nonzero, context.positive = trial.facts, trial.nonzero, trial.positive
    return verdict
