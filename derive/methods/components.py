"""From eigenpairs to principal components: order, shares of the variance, how many to keep, and the projection."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from derive.inputs.keep import Keep
from derive.messages import Refusal, message
from derive.methods import answer
from derive.methods.answer import Shown, cell
from derive.methods.cases import compared
from derive.methods.decimals import in_percent, rounded, with_decimals
from derive.methods.large import MOST_BY_HAND
from derive.methods.step import BRIEF, NORMAL, Cell, Step, section, step, tabled
from derive.methods.work import Eigenvalue, Eigenvector, Work, is_short, numbered
from derive.methods.writing import Formatter, over
from derive.notation.build import (
    NOUGHT,
    add,
    column,
    equal,
    factors_of,
    implies,
    inner,
    listing,
    members_of,
    negated,
    relate,
    scale,
    subtract,
    terms_of,
)
from derive.notation.tree import Apply, Formula, Fraction, Matrix, Name, Percent, Root
from derive.proof.claims import Assumed, Conditional, Identity, Stated
from derive.proof.words import Sort
from solver import pca
from solver.algebraic import signs
from solver.algebraic.positivity import is_nonnegative, is_nonzero, is_positive
from solver.algebraic.scalar import Scalar


@dataclass(frozen=True)
class Component:
    name: Name
    eigenvalue: Eigenvalue
    vector: Eigenvector
    share: Scalar
    cumulative: Scalar


def components_of(eigenvalues: Sequence[Eigenvalue], work: Work) -> list[Component]:
    if signs.is_zero(work.trace):
        raise Refusal("zero-trace")
    each = [(name, e, vector) for e in eigenvalues for name, vector in zip(e.names, e.vectors, strict=True)]
    variances = [eigenvalue.value for _, eigenvalue, _ in each]
    shares = zip(pca.shares(variances, work.trace), pca.cumulative_shares(variances, work.trace), strict=True)
    return [Component(*parts, *share) for parts, share in zip(each, shares, strict=True)]


def negative(eigenvalues: Sequence[Eigenvalue], work: Work) -> Formula | None:
    """λ = −1, for the lowest one."""
    for eigenvalue in reversed(eigenvalues):
        if is_positive(-eigenvalue.value, nonzero=work.conditions.added):
            return relate(work.symbols.λ, *answer.shown_value(eigenvalue))
    return None


def count_kept(components: Sequence[Component], keep: Keep | None) -> int:
    """By default as many as can be drawn, while still dropping one."""
    if keep is None:
        return max(1, min(2, len(components) - 1))
    if isinstance(keep, int):
        if keep > len(components):
            raise Refusal("keep-too-many", wanted=keep, size=len(components))
        return keep
    if not all(signs.is_number(component.cumulative) for component in components):
        raise Refusal("keep-with-letters")
    return pca.components_reaching([component.cumulative for component in components], Scalar(keep))


def order_conditions(eigenvalues: Sequence[Eigenvalue], work: Work) -> list[Formula]:
    """What letters must satisfy for the matrix to be a covariance matrix, with its eigenvalues in this order."""
    nonzero, positive = work.conditions.known + work.conditions.added, list[Scalar]()
    for value in (*(a.value - b.value for a, b in pairwise(eigenvalues)), work.trace):
        if not is_positive(value, positive, nonzero):
            positive.append(value)
    # The shares are divided by the trace's numerator, whose sign need not follow from that of the trace.
    if not (is_positive(top := work.trace.numerator, positive, nonzero) or is_nonzero(top, nonzero + positive)):
        positive.append(work.trace)
    conditions = [compared(value, ">", work.formatter) for value in positive]
    smallest = eigenvalues[-1]
    if work.has_letters and is_positive(-smallest.value, positive, nonzero):
        raise Refusal("negative-eigenvalue", value=equal(work.symbols.λ, smallest.written))
    if work.has_letters and not is_nonnegative(smallest.value) and not is_positive(smallest.value, positive, nonzero):
        short = is_short(smallest.written, 20)
        conditions.append(
            compared(smallest.value, "≥", work.formatter) if short else relate(smallest.names[-1], "≥", add())
        )
    return conditions


def _other_order(eigenvalues: Sequence[Eigenvalue], work: Work) -> list[Step]:
    if len(eigenvalues) != 2 or is_nonnegative(gap := eigenvalues[0].value - eigenvalues[1].value):
        return []
    first, second = eigenvalues
    claim = Conditional(implies(compared(gap, "<", work.formatter), relate(second.names[0], ">", first.names[0])))
    return [step("other-order", claim, at=BRIEF, vector=second.vectors[0].name)]


def total_of(components: Sequence[Component], work: Work) -> Formula:
    return add(*(c.name for c in components)) if 1 < len(components) <= 3 else Apply("tr", work.symbols.C)


def _share(part: Sequence[Component], components: Sequence[Component], share: Scalar, work: Work) -> Formula:
    """λ₁/(λ₁ + λ₂) = 9/(9 + 1) = 9/10 = 0.9"""
    formatter, top = work.formatter, add(*(component.name for component in part))
    members: list[Formula] = [Fraction(top, total_of(components, work))]
    trace = formatter.scalar(work.trace)
    if all(c.eigenvalue.value.rational is not None and is_short(c.eigenvalue.written, 8) for c in components):
        kept, every = (add(*(c.eigenvalue.written for c in group)) for group in (part, components))
        members.append(Fraction(kept, every if len(components) <= 3 else trace))
    if not any(component.eigenvalue.is_named for component in part):
        members += [formatter.scalar(share)] * is_short(formatter.scalar(share), 60)
    elif is_short(trace, 12):
        members.append(over(top, trace))
    chain = equal(*members)
    if len(members) == 1 and not signs.is_number(share):
        return equal(chain, formatter.scalar(share))
    return with_decimals(chain, members_of(chain)[-1], share, work.digits)


def _total_variance(components: Sequence[Component], work: Work) -> Step:
    formatter, trace = work.formatter, Apply("tr", work.symbols.C)
    members = [add(*(c.name for c in components))] * (work.size <= MOST_BY_HAND) + [trace]
    diagonal = add(*(term for k, row in enumerate(work.rows) for term in terms_of(formatter.scalar(row[k]))))
    members += [diagonal] * (is_short(diagonal, 40) and not work.as_correlation)
    if is_short(formatter.scalar(work.trace), 11) or not signs.is_number(work.trace):
        return step("total-variance", Identity(equal(*members, formatter.scalar(work.trace))))
    return step("total-variance", Identity(relate(equal(*members), "≈", rounded(work.trace, work.digits))))


def order_steps(eigenvalues: Sequence[Eigenvalue], work: Work) -> list[Step]:
    conditions = order_conditions(eigenvalues, work)
    assumed = [step("assume-order", Assumed(listing(conditions)), at=BRIEF)] if conditions else []
    return [*_other_order(eigenvalues, work), *assumed]


def variance_section(components: Sequence[Component], kept: int, keep: Keep | None, work: Work) -> Step:
    steps = order_steps(list({id(c.eigenvalue): c.eigenvalue for c in components}.values()), work)
    steps.append(_total_variance(components, work))
    shares = [_share([c], components, c.share, work) for c in components[:MOST_BY_HAND]]
    steps.append(step("first-share", Identity(shares[0]), at=BRIEF))
    if 1 < len(components) <= MOST_BY_HAND:
        steps.append(step("other-share" if len(shares) == 2 else "other-shares", Identity(listing(shares[1:]))))
    if 1 < kept <= 12:
        together = _share(components[:kept], components, components[kept - 1].cumulative, work)
        steps.append(step("cumulative-share", Identity(together), at=BRIEF, count=kept))
    if keep is not None and not isinstance(keep, int):
        wanted = Percent(Formatter(decimals=True).rational(keep * 100))
        sums = [Fraction(add(*(c.name for c in components[:k])), total_of(components, work)) for k in (kept - 1, kept)]
        reached = [relate(sums[0], "<", wanted)] * (kept > 1) + [relate(sums[1], "≥", wanted)]
        steps.append(
            step(
                "reach-share" if kept > 1 else "reach-share-at-once",
                Identity(listing(reached)),
                at=BRIEF,
                count=kept,
                share=wanted,
            )
        )
    if kept < len(components) and components[kept - 1].eigenvalue is components[kept].eigenvalue:
        steps.append(step("tied-components", at=NORMAL, tie=equal(components[kept - 1].name, components[kept].name)))
    return section("variance", steps)


def _coordinate(vector: Eigenvector, centred: Sequence[Formula], work: Work) -> Shown | None:
    if vector.written and is_short(vector.written, 24 + 2 * work.size):
        *factor, entries = factors_of(vector.written)
        assert isinstance(entries, Matrix)
        terms = add(*(scale(row[0], x) for row, x in zip(entries.rows, centred, strict=True) if row[0] != add()))
        return "=", Fraction(terms, factor[0].bottom) if factor and isinstance(factor[0], Fraction) else terms
    if vector.source is None and (decimals := vector.in_decimals(work.digits)):
        return "≈", add(*(scale(entry, x) for entry, x in zip(decimals, centred, strict=True) if entry != add()))
    return None


def score_names(kept: int, work: Work) -> tuple[Name, ...]:
    return numbered(work.symbols.z, range(1, kept + 1)) if kept > 1 else (work.symbols.z,)


def projection(kept: Sequence[Component], work: Work, centre: Matrix | None = None) -> Step:
    """z = vᵀ(x − x̄), with numbers for x̄ if its `centre` is given"""
    sample = work.symbols.x
    mean = Name(sample.letter, accent="bar")
    entries = [numbered(name, range(1, work.size + 1)) for name in (sample, mean)]
    middle = centre or column(entries[1])
    centred = [
        x if m == NOUGHT else add(x, *map(negated, terms_of(m)))
        for x, (m,) in zip(entries[0], middle.rows, strict=True)
    ]
    names = score_names(len(kept), work)
    chains = [equal(z, inner(c.vector.name, subtract(sample, mean))) for z, c in zip(names, kept, strict=True)]
    rule = "project-one" if len(kept) == 1 else "project-several"
    if any(c.vector.source for c in kept) or work.size > MOST_BY_HAND:
        return step(rule, Stated(listing(chains)), at=BRIEF, mean=mean, count=len(kept))
    for index, component in enumerate(kept):
        if shown := _coordinate(component.vector, centred, work):
            chains[index] = relate(chains[index], *shown)
    letters: dict[Name, Sort | Formula] = dict.fromkeys((*entries[0], *entries[1]), Sort.SCALAR)
    claim = Identity(listing(chains), declares=letters | {sample: column(entries[0]), mean: middle}, defines=names)
    return step(rule, claim, at=BRIEF, mean=mean, count=len(kept))


def standardised_projection(kept: Sequence[Component], work: Work, covariance: Name) -> Step:
    """x̃ⱼ = (xⱼ − x̄ⱼ)/√Cⱼⱼ,  z = vᵀx̃"""
    x, names = work.symbols.x.letter, score_names(len(kept), work)
    centred = subtract(Name(x, "j"), Name(x, "j", "bar"))
    standard = equal(Name(x, "j", "tilde"), Fraction(centred, Root(Name(covariance.letter, "jj"))))
    chains = [equal(z, inner(c.vector.name, Name(x, accent="tilde"))) for z, c in zip(names, kept[:13], strict=False)]
    return step("project-standardised", Stated(listing([standard, *chains])), at=BRIEF)


def shown_share(share: Scalar, fraction: Formula, work: Work) -> Shown:
    if signs.is_number(share):
        return in_percent(share, work.digits)
    return "=", work.formatter.scalar(share) if is_short(work.formatter.scalar(share)) else fraction


def pca_answer(components: Sequence[Component], kept: int, work: Work) -> Step:
    with_directions = work.size <= answer.MOST_IN_A_ROW - any(c.vector.source for c in components)
    total = total_of(components, work)
    rows: list[list[Cell]] = []
    claims: list[Formula] = []
    for index, c in enumerate(components, 1):
        own, together = Fraction(c.name, total), Fraction(add(*(each.name for each in components[:index])), total)
        parts = [
            (c.name, answer.value_with_decimals(c.eigenvalue, work)),
            *[(c.vector.name, answer.vector_with_decimals(c.vector, work)) for _ in range(with_directions)],
            (own, shown_share(c.share, own, work)),
            (together, shown_share(c.cumulative, together, work)),
        ]
        rows.append([str(index), *(cell(shown) for _, shown in parts)])
        claims += [relate(subject, *shown) for subject, shown in parts]
        if index == kept:
            operator, share = parts[-1][1]
    columns = ["component", "variance", *["direction"] * with_directions, "share", "cumulative"]
    table = tabled(
        step("answer-components", Identity(listing(claims)), at=BRIEF), (message(f"{c}-column") for c in columns), rows
    )
    amount = message("about", amount=share) if operator == "≈" else share
    conclusion = step("keep-one" if kept == 1 else "keep-several", at=BRIEF, count=kept, share=amount)
    eigenvalues = list({id(c.eigenvalue): c.eigenvalue for c in components}.values())
    return section("answer", [table, conclusion, *answer.check(eigenvalues, work)])
