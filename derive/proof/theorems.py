"""The theorems that a step may cite. Each schema gives None for a formula of another form, and else checks the
theorem's hypotheses."""

from __future__ import annotations

from collections.abc import Callable, Mapping, Sequence

from derive.notation.build import NOUGHT, UNIT, add, equal, factors_of, indexed, inner, number, terms_of, times
from derive.notation.tree import (
    Apply,
    Big,
    Formula,
    Fraction,
    Inference,
    Listing,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Relation,
    Signed,
    Sum,
    Transpose,
    names_in,
)
from derive.proof import consequence, general_theorems, naming, operators, powers, singular, spectra, values, words
from derive.proof.context import Context, Value
from derive.proof.enclosed import Correlation
from derive.proof.meaning import evaluate, scalar
from derive.proof.verdict import Fails, Holds, Undecided, Verdict, every, given_that
from derive.proof.words import IDENTITY, Sort, Words
from solver.algebraic import signs
from solver.algebraic.linear import Rows, Vector, is_diagonal, rows_of, transposed
from solver.algebraic.positivity import is_positive
from solver.algebraic.scalar import Letter, RootOf, Scalar, polynomial_at

Schema = Callable[[Formula, Context], Verdict | None]


def _is_symmetric(matrix: Value) -> bool:
    """And real, with its letters taken to be so."""
    if isinstance(matrix, Correlation):
        return True
    entries = values.entries(matrix)
    parts = (Scalar.of(entry.field, generator) for entry in entries for generator in entry.generators())
    if not all(signs.is_real(part) for part in parts if signs.is_number(part)):
        return False
    height, width = values.shape(matrix)
    return height == width and values.is_zero(values.subtract(matrix, values.transpose(matrix)))


def _singular_if_eigenvalue(formula: Formula, context: Context) -> Verdict | None:
    """Cv = λv  ⇒  (C − λI)v = 0  ⇒  det(C − λI) = 0, for a square C and v ≠ 0"""
    match formula:
        case Inference((_, Relation((Product((Sum((c, Signed("-", Product((λ, i))))) as shifted, v)), _)), _)):
            parts = equal(times(c, v), times(λ, v)), equal(times(shifted, v), NOUGHT)
            if formula != Inference((*parts, equal(Apply("det", shifted), NOUGHT)), ("⇒", "⇒")):
                return None
            matrix, vector = evaluate(c, context), evaluate(v, context)
            height, width = values.shape(matrix)
            is_column = naming.is_new(v, context) or values.shape(vector) == (height, 1)
            return given_that(
                height == width and not isinstance(matrix, Scalar),
                isinstance(evaluate(λ, context), Scalar),
                evaluate(i, context) == IDENTITY,
                is_column and not values.is_zero(vector),
            )
    return None


def _is_eigenbasis(matrix: Rows, basis: Rows, diagonal: Rows, orthonormal: bool, context: Context) -> Verdict:
    """Only vectors of one eigenvalue are compared. Between eigenvalues it is the theorem that speaks."""
    if not len(matrix) == len(basis) == len(diagonal) or not is_diagonal(diagonal):
        return given_that(False)
    spaces: dict[Scalar, list[Vector]] = {}
    for k, vector in enumerate(transposed(basis)):
        root = next((known for known in spaces if signs.is_zero(known - diagonal[k][k])), diagonal[k][k])
        if root not in spaces and not all(context.is_nonzero(root - known) for known in spaces):
            return Undecided("sign-depends-on-letters")
        spaces.setdefault(root, []).append(vector)
    if orthonormal and not all(map(spectra.are_orthonormal, spaces.values())):
        return given_that(False)
    return every(spectra.are_eigenvectors(matrix, root, vectors, False, context) for root, vectors in spaces.items())


def _diagonalised(c: Name, p: Name, d: Name, orthonormal: bool, context: Context) -> Verdict:
    """P and D are given, or else they are new names for a basis that has been certified, and for its eigenvalues."""
    if c not in context.values or p == d or (orthonormal and not _is_symmetric(context.values[c])):
        return given_that(False)
    if naming.is_new(p, context) and naming.is_new(d, context):
        return given_that(c in context.spectra and bool(context.spectra[c].basis))
    matrix, basis, diagonal = (values.as_square(evaluate(name, context)) for name in (c, p, d))
    return _is_eigenbasis(matrix, basis, diagonal, orthonormal, context)


def _orthogonal_factors(formula: Formula, context: Context) -> Verdict | None:
    """C = PDPᵀ, for a symmetric C"""
    match formula:
        case Relation((Name() as c, Product((Name() as p, Name() as d, last))), ("=",)) if last == Transpose(p):
            return _diagonalised(c, p, d, True, context)
    return None


def _invertible_factors(formula: Formula, context: Context) -> Verdict | None:
    """C = PDP⁻¹"""
    match formula:
        case Relation((Name() as c, Product((Name() as p, Name() as d, last))), ("=",)) if last == Power(p, number(-1)):
            return _diagonalised(c, p, d, False, context)
    return None


def _power_of_factors(formula: Formula, context: Context) -> Verdict | None:
    """Cᵏ = PDᵏP⁻¹, or with Pᵀ"""
    match formula:
        case Relation((Power(c, Name() as k), Product((p, Power(d, same), last))), ("=",)) if same == k:
            schema = _orthogonal_factors if last == Transpose(p) else _invertible_factors
            return schema(equal(c, times(p, d, last)), context)
    return None


def _sum_of_projections(formula: Formula, context: Context) -> Verdict | None:
    """C = λ₁v₁v₁ᵀ + … + λₙvₙvₙᵀ, for a symmetric C"""
    match formula:
        case Relation((Name() as c, written), ("=",)) if c in context.spectra:
            names, vectors = context.spectra[c].names, [factors_of(term)[:2][-1] for term in terms_of(written)]
            if len(names) != len(vectors):
                return None
            if written == add(*(times(λ, v, Transpose(v)) for λ, v in zip(names, vectors, strict=True))):
                return given_that(_is_symmetric(context.values[c]), spectra.are_leading_directions(c, vectors, context))
    return None


def _is_unknown(name: Name, context: Context) -> bool:
    letter = operators.as_letter(evaluate(name, context))
    return letter == Letter(name)


def _next_largest(formula: Formula, context: Context) -> Verdict | None:
    """max vᵀCv = λₖ  subject to  vᵀv = 1, vᵢᵀv = 0 for i < k, where Cvᵢ = λᵢvᵢ"""
    match formula:
        case Listing((Relation((Big("max", Product((_, c, _)), Name() as v), Name() as best)), _, *others)) if others:
            λ, numbers = Name(best.letter), range(1, len(others) + 1)
            goal = equal(Big("max", inner(v, c, v), v), indexed(λ, len(others) + 1))
            constraints = equal(inner(v, v), UNIT), *(equal(inner(indexed(v, k), v), NOUGHT) for k in numbers)
            if formula != Listing((goal, *constraints), ("subject to", *[","] * len(others))):
                return None
            matrix = evaluate(c, context)
            return given_that(
                isinstance(matrix, Words) and _is_symmetric(matrix) and v not in names_in(c),
                general_theorems.is_free(v, Sort.VECTOR, context) and _is_unknown(best, context),
                all(
                    equal(times(c, indexed(v, k)), times(indexed(λ, k), indexed(v, k))) in context.facts
                    for k in numbers
                ),
                all(equal(inner(indexed(v, k), indexed(v, k)), UNIT) in context.facts for k in numbers),
            )
    return None


def _slope_of_form(form: Scalar, vector: Value, context: Context) -> Words | None:
    """∇f, if f is a quadratic form: by Euler's identity, vᵀ∇f = 2f."""
    slope = operators.differentiate(form, vector)
    euler = values.subtract(values.multiply(values.transpose(vector), slope, context), form * 2)
    return slope if isinstance(slope, Words) and values.is_zero(euler) else None


def _is_known(equation: consequence.Equation, name: Name, context: Context) -> bool:
    facts = (fact for fact in context.facts if isinstance(fact, Relation) and fact.operators == ("=",))
    gaps = (values.subtract(*(evaluate(side, context) for side in f.members)) for f in facts if name in names_in(f))
    wanted = values.subtract(*equation)
    ratios = (consequence.ratio_of(wanted, gap) for gap in gaps)
    return any(ratio is not None and context.is_nonzero(ratio.denominator) for ratio in ratios)


def _extreme_of_form(formula: Formula, context: Context) -> Verdict | None:
    """max f = c·λ_max on g = c > 0, for quadratic forms with ∇f = λ∇g. So too min; λ₁ may stand for λ_max.

    That the matrix of g is positive definite cannot be seen from its name. The sentence lays it down.
    """
    match formula:
        case Relation((Big("max" | "min" as kind, f, Relation((g, c), ("=",)) as constraint, None), result), ("=",)):
            ranks = ("max", "1") if kind == "max" else ("min",)
            best = next((name for name in names_in(result) if name.sub in ranks), None)
            level = scalar(c, context)
            if best is None or not signs.is_zero(scalar(result, context) - level * scalar(best, context)):
                return None
            if constraint not in context.facts or not is_positive(level) or not _is_unknown(best, context):
                return given_that(False)
            vectors = (name for name in names_in(g) if general_theorems.is_free(name, Sort.VECTOR, context))
            return given_that(any(_is_eigenproblem(f, g, v, Name(best.letter), context) for v in vectors))
    return None


def _is_eigenproblem(f: Formula, g: Formula, v: Name, multiplier: Name, context: Context) -> bool:
    objective, metric = (_slope_of_form(scalar(form, context), context.values[v], context) for form in (f, g))
    if objective is None or metric is None or len(metric.terms) != 1 or not is_positive(values.entries(metric)[0]):
        return False
    return _is_known((objective, words.scaled(metric, scalar(multiplier, context))), multiplier, context)


def _is_correlation(matrix: Value, scatter: Rows) -> bool:
    if isinstance(matrix, Correlation):
        covariance = rows_of(matrix.covariance)
        return values.scale(covariance, scatter[0][0]) == values.scale(scatter, covariance[0][0])
    rows = values.as_square(matrix)
    return len(rows) == len(scatter) and all(
        signs.is_zero(r * r * scatter[i][i] * scatter[j][j] - scatter[i][j] ** 2)
        and signs.sign(r) == signs.sign(scatter[i][j])
        for i, row in enumerate(rows)
        for j, r in enumerate(row)
    )


def _is_standard_error(error: Formula, count: int) -> bool:
    match error:
        case Sum((Name("x", "", "tilde"), Signed("-", rebuilt))):
            terms = [factors_of(each) for each in terms_of(rebuilt)]
            subs = [[name.sub if isinstance(name, Name) else None for name in each] for each in terms]
            return subs == ([[str(k)] * 2 for k in range(1, count + 1)] if count > 1 else [["", "1"]])
    return False


def _lost_variance(formula: Formula, context: Context) -> Verdict | None:
    """(1/d)∑‖x − x̂‖² = tr C − λ₁ − … − λₖ

    C is the table's covariance with the divisor d, or with x̃ − (z₁v₁ + … + zₖvₖ) for the error its correlation. That
    the sample is rebuilt from those k components is laid down in words.
    """
    match formula:
        case Relation(
            (
                Product((Fraction(Number("1"), divisor), Big("∑", Power(Norm(error), Number("2")), None, None))),
                Sum((Apply("tr", Name() as c), *kept)),
            ),
            ("=",),
        ):
            is_standardised = _is_standard_error(error, len(kept))
            if not is_standardised and error != Sum((Name("x"), Signed("-", Name("x", accent="hat")))):
                return None
            if context.totals is None or c not in context.spectra:
                return given_that(False)
            matrix, scatter, d = context.values[c], rows_of(context.totals.scatter), scalar(divisor, context)
            leading = [Signed("-", name) for name in context.spectra[c].names[: len(kept)]]
            return given_that(
                kept == leading,
                d in (Scalar(context.totals.count), Scalar(context.totals.count - 1)),
                _is_correlation(matrix, scatter) if is_standardised else values.scale(matrix, d) == scatter,
            )
    return None


def _cubic_of(roots: list[Scalar]) -> Sequence[Scalar] | None:
    """The monic cubic of which these are the named roots, all real and in falling order."""
    match roots[0].generators():
        case [RootOf(cubic)] if roots == roots[0].field.known_roots[cubic] and all(map(signs.is_real, roots)):
            return cubic
    return None


def _cosine_roots(formula: Formula, context: Context) -> Verdict | None:
    """θ = ⅓arccos q,  λ = m + a cos(θ + 2πk/3)

    With p(λ) = λ³ + bλ² + cλ + d, these are 3m = −b, 9a² = 4(b² − 3c) and a³q = −4p(m).
    """
    match formula:
        case Listing(
            (Relation((Name() as θ, Product((part, Apply("arccos", q))) as angle), ("=",)), *forms), (",", ",", ",")
        ) if part == Fraction(UNIT, number(3)):
            sides = [form.members for form in forms if isinstance(form, Relation) and form.operators == ("=",)]
            if len(sides) != 3:
                return None
            cubic = _cubic_of([scalar(root, context) for root, _ in sides])
            if cubic is None:
                return given_that(False)
            trial = context.child()
            naming.bind(θ, scalar(angle, context), trial)
            _, c, b, _ = cubic
            mean, third = -b / 3, scalar(Name("π"), Context(context.numbers)) * 2 / 3
            for (_, written), turn in zip(sides, (Scalar(0), -third, third), strict=True):
                cosine = values.as_scalar(operators.apply("cos", scalar(θ, trial) + turn, trial))
                match (scalar(written, trial) - mean).coefficients(cosine.generators()[0]):
                    case [rest, a] if signs.is_zero(rest) and is_positive(a):
                        gaps = a * a * 9 - (b * b - c * 3) * 4, a**3 * scalar(q, trial) + polynomial_at(cubic, mean) * 4
                        if all(map(signs.is_zero, gaps)):
                            continue
                return None
            context.values[θ] = trial.values[θ]
            return Holds()
    return None


THEOREMS: Mapping[str, tuple[Schema, ...]] = {
    "invertible-matrix": (_singular_if_eigenvalue,),
    "spectral": (
        _orthogonal_factors,
        _next_largest,
        _sum_of_projections,
        _power_of_factors,
        general_theorems.rotated_to_diagonal,
        general_theorems.largest_after_earlier,
    ),
    "independence": (_invertible_factors, _power_of_factors),
    "extreme-value": (general_theorems.extreme_of_trace, general_theorems.extreme_of_quotient, _extreme_of_form),
    "svd": (singular.decomposes, general_theorems.decomposed, general_theorems.column_of_factors),
    "eckart-young": (singular.is_best_approximation,),
    "powers": (powers.limit_of_powers,),
    "pythagoras": (_lost_variance,),
    "viete": (_cosine_roots,),
}


def is_instance(formula: Formula, theorem: str, context: Context) -> Verdict:
    if theorem not in THEOREMS:
        return Fails("unknown-theorem")
    verdicts = (schema(formula, context) for schema in THEOREMS[theorem])
    return next((verdict for verdict in verdicts if verdict is not None), Fails("not-an-instance"))
