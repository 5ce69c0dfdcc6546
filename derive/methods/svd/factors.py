"""The working that leads to U, Σ and V. Each part is written once, when it is first needed."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cached_property
from itertools import combinations

from derive.methods import components
from derive.methods.cases import compared
from derive.methods.derivation import Singular
from derive.methods.figures import MOST_SHOWN
from derive.methods.large import MOST_BY_HAND
from derive.methods.questions.shared import SharedWork
from derive.methods.step import BRIEF, FULL, NORMAL, Detail, Step, step
from derive.methods.work import Conditions, numbered
from derive.notation.build import NOUGHT, UNIT, equal, indexed, inner, listing, times
from derive.notation.tree import Fraction, Name, Root
from derive.proof import enclosed
from derive.proof.claims import Assumed, Completed, Identity
from derive.quantities.arithmetic import chained
from derive.quantities.component_deviation import COMPONENT_DEVIATION
from derive.quantities.problem import as_column, entries_of
from solver.algebraic import signs
from solver.algebraic.linear import Rows, dot, rational_matrix, transposed
from solver.algebraic.positivity import is_positive
from solver.algebraic.scalar import Scalar
from solver.eigenspace import gram_schmidt, tidy
from solver.elimination import Reduction
from solver.large import orthogonal_kernel


@dataclass(frozen=True)
class Letters:
    A: Name
    U: Name
    Σ: Name
    V: Name
    σ: Name
    u: Name


def _detail(number: int) -> Detail:
    return BRIEF if number <= MOST_BY_HAND else NORMAL if number <= MOST_SHOWN else FULL


@dataclass(kw_only=True)
class SharedSvd(SharedWork):
    """Its `work` is on AᵀA."""

    letters: Letters
    rows: Rows

    @cached_property
    def singular_values(self) -> list[Scalar]:
        return entries_of(self.valuation()[COMPONENT_DEVIATION])[: len(self.rows)]

    @cached_property
    def rank(self) -> int:
        return sum(not signs.is_zero(each) for each in self.singular_values)

    def triple(self, number: int) -> tuple[Name, Name, Name]:
        """σᵢ, uᵢ and vᵢ"""
        return indexed(self.letters.σ, number), indexed(self.letters.u, number), indexed(self.work.symbols.v, number)

    def _assumptions(self) -> list[Step]:
        work, eigenvalues = self.work, self.solved.eigenvalues
        if not work.has_letters:
            return []
        last = next((e.value for e in reversed(eigenvalues) if e.value), Scalar(1))
        conditions = components.order_conditions(eigenvalues, work)
        conditions = [each for each in conditions if getattr(each, "operators", ()) != ("≥",)]
        conditions += [] if is_positive(last) else [compared(last, ">", work.formatter)]
        return (
            [step("assume-singular-order", Assumed(listing(dict.fromkeys(conditions))), at=BRIEF)] if conditions else []
        )

    def roots(self) -> list[Step]:
        """σᵢ = √λᵢ"""
        names = numbered(self.letters.σ, range(1, len(self.singular_values) + 1))
        if names[0] in self.calculator.known:
            return []
        chains = [
            self.calculator.worked(Root(indexed(self.work.symbols.λ, σ.sub)), value, σ)
            for σ, value in zip(names, self.singular_values, strict=True)
        ]
        found = step("take-roots", Identity(listing(chains), defines=names), at=BRIEF)
        return [*self._assumptions(), found, step("count-rank", at=BRIEF, rank=self.rank)]

    def left_vectors(self, count: int) -> list[Step]:
        """uᵢ = Avᵢ/σᵢ"""
        steps, known = list[Step](), self.calculator.known
        for number in range(1, count + 1):
            σ, u, v = self.triple(number)
            if u not in known:
                value = chained(self.rows, known[v], self.singular_values[number - 1].inverse())
                chain = self.calculator.worked(times(Fraction(UNIT, σ), self.letters.A, v), value, u)
                steps.append(
                    step(
                        "next-left-vector" if steps else "left-vector",
                        Identity(chain, defines=(u,)),
                        at=_detail(number),
                    )
                )
        return steps

    def _completed_by_hand(self, names: tuple[Name, ...]) -> list[Step]:
        work, calculator, a = self.work, self.calculator, self.letters.A
        reduction = Reduction(transposed(self.rows))
        basis = gram_schmidt([tidy(vector) for vector in reduction.null_basis()])
        conditions = Conditions(work.conditions.known + work.conditions.added)
        for vector in basis:
            conditions.require(dot(vector, vector))
        assumed = [compared(each, "≠", work.formatter) for each in conditions.needed()]
        steps = [step("assume-nonzero", Assumed(listing(assumed)), at=BRIEF)] if assumed else []
        sources = tuple(indexed(work.symbols.y, name.sub) for name in names)
        calculator.known.update(zip(sources, map(as_column, basis), strict=True))
        chains = [equal(y, work.formatter.column(vector)) for y, vector in zip(sources, basis, strict=True)]
        checks = [equal(*(inner(a, y) for y in sources), NOUGHT)]
        checks += [equal(*(inner(*pair) for pair in combinations(sources, 2)), NOUGHT)] * (len(sources) > 1)
        rule = "solve-for-rest" if len(names) == 1 else "solve-for-several"
        steps.append(step(rule, Identity(listing([*chains, *checks]), defines=sources), at=BRIEF))
        for name, source in zip(names, sources, strict=True):
            steps.append(
                step(
                    "normalise", Identity(calculator.normalised(name, source), defines=(name,)), at=BRIEF, vector=source
                )
            )
        formula = equal(*(inner(a, name) for name in names), NOUGHT)
        return [*steps, step("basis-complete", Completed(formula, a, names), at=NORMAL)]

    def completion(self) -> list[Step]:
        """The columns of U that no singular value gives are an orthonormal basis of the solutions of Aᵀu = 0."""
        names, a = numbered(self.letters.u, range(self.rank + 1, len(self.rows) + 1)), self.letters.A
        if not names or names[0] in self.calculator.known:
            return []
        opening = step("complete-basis", at=BRIEF, size=len(self.rows), system=equal(inner(a, self.letters.u), NOUGHT))
        if len(self.rows) <= MOST_BY_HAND or (rational := rational_matrix(self.rows)) is None:
            return [opening, *self._completed_by_hand(names)]
        basis = orthogonal_kernel(rational.transpose())
        self.calculator.known.update(zip(names, map(enclosed.unit_vector, basis.tolist()), strict=True))
        shown = listing(self.calculator.stated(name, self.calculator.known[name]) for name in names[:MOST_BY_HAND])
        rule = "rounded-completion" if len(names) <= MOST_BY_HAND else "start-of-completion"
        return [opening, step(rule, Completed(shown, a, names, basis), at=BRIEF)]

    @property
    def singular(self) -> Singular:
        known = self.calculator.known
        left = [known[name] for name in numbered(self.letters.u, range(1, len(self.rows) + 1))]
        return Singular(self.singular_values, left, [known[vector.name] for vector in self.vectors])
