"""How firmly a link in any dimension is a claim, judged by the names on its two sides."""

from __future__ import annotations

import re
from collections.abc import Sequence
from itertools import pairwise

from derive.checker import cues
from derive.checker.interpret.premises import Premises, holds_derivative
from derive.checker.interpret.progress import Here
from derive.checker.interpret.syntax import diagonaliser, is_linear_equation, letter_of
from derive.checker.resolve import habits
from derive.checker.resolve.factors import factors_in, has_gram, unit_in
from derive.checker.resolve.scope import unsigned
from derive.checker.resolve.typing import OPAQUE, is_opaque
from derive.checker.statements import FORMULA
from derive.notation.build import NOUGHT, factors_of
from derive.notation.indexed import Definition, Family, Indexed, Over, key_of, symbols_in
from derive.notation.tree import (
    Apply,
    Bars,
    Big,
    Call,
    Derivative,
    Formula,
    Fraction,
    Matrix,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Sum,
    Transpose,
    Tuple,
    children,
    walk,
)
from derive.records import lazy

_MOST_FACTS = 200


def _is_eigen_form(left: Formula, right: Formula) -> bool:
    """Mv = λv, which says what λ is, whatever it was before."""
    for side in (left, right):
        if unsigned(side) is not side or any(isinstance(node, Number | Sum) for node in walk(side)):
            return False
    runs = factors_in(left), factors_in(right)
    scaled, acted = sorted(runs, key=lambda run: any(f and f.family.kind == "matrix" for f in run))
    return len(scaled) == 2 and all(scaled) and scaled[-1:] == acted[-1:]


def _has_brackets(node: Formula) -> bool:
    """Those of 3T(z) hold nothing to multiply out."""
    factors = [each for each in factors_of(node) if not isinstance(each, Number)] if isinstance(node, Product) else []
    return any(isinstance(each, Sum) or (isinstance(each, Product) and factors[1:]) for each in factors)


def _is_rewriting(left: Formula, right: Formula) -> bool:
    """Whether a side has something to multiply out. AB = BA and P² = P are rather things to assume."""
    nodes = [node for side in (left, right) for node in walk(side)]
    if any(isinstance(node, Over | Derivative | Apply | Norm | Big) for node in nodes):
        return True
    opened = (n.base if isinstance(n, Power) else n.body for n in nodes if isinstance(n, Power | Transpose))
    has_brackets = any(map(_has_brackets, nodes))
    has_same_names = set(symbols_in(left)) == set(symbols_in(right))
    is_reordered = has_same_names and not any(isinstance(n, Sum | Number) for n in nodes)
    is_long = has_same_names and min(sum(isinstance(n, Indexed) for n in walk(side)) for side in (left, right)) > 4
    return is_long or any(isinstance(body, Sum | Product) for body in opened) or (has_brackets and not is_reordered)


def _only_names(member: Formula) -> bool:
    """Σ or Cov(X), but not Cov(AX)."""
    if isinstance(member, Apply):
        return not isinstance(member.argument, Product | Sum)
    return isinstance(member, Name | Call)


def _is_differential(first: Formula, second: Formula) -> bool:
    """dA"""
    if not isinstance(first, Indexed) or first.indices or first.family.kind != "scalar":
        return False
    return first.family.letter in "dδΔ" and any(each.family.kind == "matrix" for each in symbols_in(second)[:1])


def _is_word(factors: Sequence[Formula]) -> bool:
    """nul or col, which has been read as a product of letters."""
    bare = (each for each in factors if isinstance(each, Indexed) and not each.indices and not each.family.label)
    return bool(re.search("[b-df-hj-np-t][aeio][b-df-hj-np-t]", "".join(each.family.letter for each in bare)))


def _is_figure(node: Formula) -> bool:
    is_determinant = isinstance(node, Bars) or (isinstance(node, Apply) and node.operator == "det")
    return is_determinant or (isinstance(node, Matrix | Tuple) and not symbols_in(node))


class Sides:
    """A link against the premises before it. Ask it before the link's own effects change them.

    `head` is the name that the link gives a value, and `earlier` the definition which that name already has.
    `loose` are the families that only one side holds.
    """

    def __init__(
        self,
        known: Premises,
        here: Here,
        place: int,
        left: Formula,
        operator: str,
        right: Formula,
        head: Indexed | None,
    ) -> None:
        self.known, self.here, self.place, self.head = known, here, place, head
        self.left, self.operator, self.right = left, operator, right
        self.pair = Sum((left, right))
        self.earlier = known.definition(head) if head else None
        self.used = known.used(self.pair)
        self.unit = {known.root(each) for each in known.scope.assumed.unit}
        self.surface = surface = known.surface(left), known.surface(right)
        self.deep = deep = known.deep(left), known.deep(right)
        self.families = frozenset(surface[0] | surface[1] | deep[0] | deep[1])
        self.has_arrays = any(family.kind != "scalar" for family in self.families)
        self.is_constant = not all(surface)
        slopes = holds_derivative(left), holds_derivative(right)
        self.has_derivative = any(slopes)
        self.is_gradient = slopes[0] != slopes[1] and not self.is_constant
        if self.is_gradient:
            self.loose = deep[1] - deep[0] if slopes[0] else deep[0] - deep[1]
        else:
            self.loose = min((surface[0] ^ surface[1]) - self.unit, (deep[0] ^ deep[1]) - self.unit, key=len)
        self.is_balanced = not (self.is_constant or self.loose or all(slopes))
        self.symbols = set(symbols_in(self.pair))
        # An equation in numbers that follows from the last one, in the same letters.
        follows = here.statement.joiner == "⇒" and self.symbols == known.last_symbols
        self.is_restated = follows and not self.has_arrays and len(self.symbols) > 1
        self.is_solving = self._goes_on_solving()
        self.is_formal = self.is_balanced and not (self.is_restated or self.is_solving)

    def _goes_on_solving(self) -> bool:
        statement, before = self.here.statement, self.here.neighbour(-1)
        if self.has_arrays or len(self.symbols) != 1 or self.symbols != self.known.last_symbols or self.head:
            return False
        if not before or {before[0].operators, statement.operators} != {("=",)} or not self.is_constant:
            return False
        # Two roots may stand under one another, but no two equations in a square.
        has_square = any(isinstance(node, Power) for node in walk(self.pair))
        return has_square and (statement.joiner == "⇒" or (statement.alone and not statement.joiner))

    @lazy
    def is_stale(self) -> bool:
        return any(key_of(each.head) not in self.known.recent for each in self.used)

    @lazy
    def is_concluded(self) -> bool:
        return cues.says(self.here.near, "concluding") or self.here.statement.joiner == "⇒"

    @lazy
    def is_step(self) -> bool:
        return self.place > 1 or self.is_gradient or _is_rewriting(self.left, self.right)

    @lazy
    def is_unit_form(self) -> bool:
        """vᵀv = 1"""
        has_one_name = len(self.surface[0] | self.surface[1]) == 1
        return has_one_name and not self.has_derivative and any(unit_in((self.left, self.right)))

    @lazy
    def _is_eigen_premise(self) -> bool:
        """In AᵀAv = σv, the σ has its meaning already."""
        has_singular = any(
            self.here.scope.assumed.stated.has(each, "singular") for each in self.surface[0] | self.surface[1]
        )
        return not has_singular and _is_eigen_form(self.left, self.right)

    @lazy
    def names_factors(self) -> bool:
        """AAᵀ = PDPᵀ says what P and D are, though AᵀA has had them before. U and V keep their meanings."""
        head, value, *_ = self.here.members
        basis = diagonaliser(head, value, by_transpose=True) if self.place == 1 else None
        return basis is not None and has_gram(self.left) and letter_of(basis) not in ("U", "V")

    @lazy
    def is_renewal(self) -> bool:
        """Whether it says anew what its numbers are."""
        if self._is_eigen_premise and not self.families & self.known.multipliers:
            return True
        return cues.says(self.here.before[-70:], "renaming")

    @lazy
    def _extends_system(self) -> bool:
        """Linear equations in a row are laid down together, unless words or an arrow draw one from the other."""
        before = self.here.neighbour(-1)
        if self.is_concluded or not before or not is_linear_equation(self.here.statement):
            return False
        return is_linear_equation(before[0]) and not cues.says(self.here.statement.prose.gap, "concluding", "solving")

    def _is_premise(self) -> bool:
        if self.is_unit_form or self.is_renewal or self.names_factors or self._extends_system:
            return True
        may_be_assumed = self.place == 1 or (self.is_constant and self.right != NOUGHT)
        # What a Lagrangian's multiplier "satisfies" is drawn from it.
        may_be_assumed &= self.known.multipliers.isdisjoint(self.families) or not self.has_arrays
        # The reason beside a line may rest on anything that its author knows.
        is_assumed = self.here.is_assumed or (self.here.statement.is_aside and self.is_constant)
        return not self.is_gradient and (self.has_derivative or (may_be_assumed and is_assumed))

    def _is_misread(self) -> bool:
        """A capital that stands for a number is a matrix that we have misread, unless it names the objective."""
        numbers = (s.family for s in self.symbols if s.family.kind == "scalar" and not s.indices)
        capitals = (f for f in numbers if f.accent != OPAQUE and habits.is_capital(f.letter) and f.letter not in "LJN")
        # A bar beside the same vector without one is a conjugate.
        vectors = {s.family for s in self.symbols if s.family.kind == "vector" and s.family.letter in habits.DIRECTIONS}
        has_conjugate = any(each.accent == "bar" and each._replace(accent="") in vectors for each in vectors)
        products = [node.factors for node in walk(self.pair) if isinstance(node, Product)]
        # Nobody writes 0Ax = λx: two formulas have run together.
        is_fused = self.place > 1 and isinstance(self.left, Product) and self.left.factors[0] == NOUGHT
        differentials = sum(_is_differential(*pair) for factors in products for pair in pairwise(factors))
        # A letter above a name that counts nothing is a mark, as the H of xᴴ is.
        raised = (s for node in walk(self.pair) if isinstance(node, Power) for s in symbols_in(node.exponent))
        has_mark = any(each.indices or each.family.letter not in "kmnpt" for each in raised)
        is_matrix = any(each.but(kind="matrix") in self.known.seen for each in capitals)
        return has_conjugate or has_mark or differentials > 1 or is_matrix or is_fused or any(map(_is_word, products))

    @lazy
    def supposes(self) -> bool:
        """Whether it, or the words that lead to it, suppose something of its names that no example will have."""
        here, words = self.here, self.here.before
        if cues.says(words, "supposing") and FORMULA in words and cues.says(words, "copula"):
            is_symmetry = cues.leaves_nothing(words, "supposing", "copula", "symmetric", "joining")
            if not is_symmetry or cues.says(words, "orthogonal"):
                return True
        is_built_in = all(here.scope.assumed.stated.has(family, "orthonormal") for family in self.families)
        return here.is_assumed and not (here.is_meant or is_built_in)

    def is_under_supposition(self) -> bool:
        """A gradient is worked out by rule, whatever is supposed of the point."""
        is_supposed = self.supposes or any(each and each <= self.families for each in self.known.supposed)
        return is_supposed and not self.is_gradient

    def may_be_condition(self) -> bool:
        """An equation in numbers with brackets on both sides works neither of them out."""
        inner = ([child for node in walk(side) for child in children(node)] for side in (self.left, self.right))
        has_brackets = all(any(isinstance(child, Sum) for child in each) for each in inner)
        is_plain = not any(isinstance(node, Over | Apply | Derivative) for node in walk(self.pair))
        is_plain &= all(each.family.kind == "scalar" for each in self.symbols)
        return has_brackets and is_plain and len(self.here.members) == 2

    def is_claimed(self) -> bool:
        # What "would" or might "instead" be so is still worked out by algebra.
        is_meant = self.here.is_meant or (self.is_formal and self.is_step and self.here.is_worked_out)
        return is_meant and not (self._is_premise() or is_opaque(self.right) or self._is_misread())

    def may_be_asked(self) -> bool:
        """Even a premise is worth a question, if it is one slip away from something that the work has shown."""
        if self.is_unit_form or is_opaque(self.pair) or self._is_misread() or len(self.symbols) < 2:
            return False
        if self._extends_system:
            return False
        # A determinant or a matrix in figures may rather pose a problem.
        if any(map(_is_figure, walk(self.pair))) or self._is_one_sided_optimum():
            return False
        is_premise = self._is_eigen_premise or self.names_factors or (self.has_derivative and not self.is_gradient)
        # The first formula for a covariance matrix says what its divisor is.
        is_covariance = self.head and self.names_matrix() and self.head.family.letter in habits.COVARIANCES - {"Σ"}
        is_premise |= bool(is_covariance and not self.earlier and isinstance(self.right, Fraction))
        return self.here.is_meant and self.operator in "=∝" and not is_premise

    def _as_identity(self) -> tuple[bool, bool]:
        return self.is_step or (bool(self.used) and not self.is_stale), bool(self.used)

    def _as_consequence(self) -> tuple[bool, bool]:
        known, families = self.known, self.families
        relates_multipliers = families <= known.multipliers and len(known.multipliers) > 1
        if relates_multipliers and self.is_constant:
            return True, True
        defined = {family for each in self.used for family in known.surface(each.head)}
        is_known = known.has_met(families - defined)
        holds_fact = any(len(fact) > 1 and fact <= families for fact in known.facts[-_MOST_FACTS:])
        is_step = self.place > 1 and is_known and not self.is_constant
        # A new equation inside a sentence may be about another case.
        is_in_flow = self.here.statement.alone or self.is_concluded or bool(families & known.multipliers)
        is_firm = self.has_arrays and self.loose <= known.tied and ((holds_fact and is_in_flow) or is_step)
        return is_firm, relates_multipliers or (self.has_arrays and is_known and len(families) > 2)

    def _as_second_formula(self, family: Family, earlier: Definition, is_asked: bool) -> tuple[bool, bool]:
        """A name that has a formula gets another: the same one rewritten, or a new meaning."""
        # In a sentence, y = −x and y = x are two lines.
        is_curve = not self.here.statement.alone and [each.family.kind for each in self.symbols] == ["scalar"] * 2
        if family.letter in habits.COVARIANCES or is_curve:
            return False, False
        is_concluded = self.is_concluded
        is_recent = key_of(earlier.head) in self.known.recent
        is_alike = self.known.surface(earlier.body) == self.surface[1] and (is_concluded or is_recent)
        before, after = self.deep
        is_simpler = bool(after) and (after <= before or any(each.letter == "λ" for each in after))
        is_objective = family.kind == "scalar" and is_recent and (is_concluded or family.letter in "LJ")
        return (is_alike and self.is_balanced) or (is_objective and is_simpler), is_asked and is_alike

    def _is_one_sided_optimum(self) -> bool:
        return isinstance(self.left, Big) != isinstance(self.right, Big)

    def _follows_names(self) -> bool:
        """Σ = Cov(X) = … only lists the names of one thing."""
        return self.place > 1 and all(map(_only_names, self.here.members[: self.place]))

    def _is_recurrence(self) -> bool:
        """a₃ = a₂ + a₁ and v₂ = Av₁ give a new term of a sequence."""
        term, others = self.left, symbols_in(self.right)
        if self.place > 1 or not isinstance(term, Indexed) or term in others or self.is_constant:
            return False
        is_numbered = any(not index.letter for index in term.indices) and term.family.kind != "scalar"
        are_numbers = all(each.family.kind == "scalar" for each in self.symbols)
        are_numbers &= len({family.letter for family in self.families}) == 1
        return are_numbers or (is_numbered and any(each.family == term.family for each in others))

    def weigh(self) -> tuple[bool, bool]:
        """Whether it is firm, and whether it is worth a question if it fails."""
        if self.operator not in ("=", "∝") or self._is_one_sided_optimum():
            is_concluded = self.families <= self.known.tied and cues.ends_with(self.here.near, "concluding")
            return False, self.operator != "=" and is_concluded
        if self._follows_names() or self._is_recurrence():
            return False, False
        is_firm, is_asked = self._as_identity() if self.is_balanced else self._as_consequence()
        own = self.surface[0] | self.surface[1]
        if self.names_matrix() and len(own) > 2 and own in self.known.facts[-2:]:
            # AV = UΣ, solved for A
            is_firm = True
        elif self.head and self.earlier:
            is_firm, is_asked = self._as_second_formula(self.head.family, self.earlier, is_asked)
        elif self.names_matrix():
            is_firm = False
        return is_firm or self.is_restated or self.is_solving, is_asked

    def names_matrix(self) -> bool:
        return self.head is not None and self.head.family.kind == "matrix" and self.place == 1

    def relates_old_names(self) -> bool:
        """An equation between three or more names that have all been used, which defines none of them."""
        if self.operator != "=" or self.head or isinstance(self.right, Indexed) or self._is_one_sided_optimum():
            return False
        if self.is_formal or self.is_constant or not self.has_arrays or self._follows_names() or self._is_recurrence():
            return False
        is_in_flow = self.place > 1 or self.here.statement.alone or self.is_concluded
        return is_in_flow and len(self.families) > 2 and self.known.has_met(self.families)

    def is_worked_line(self) -> bool:
        """A later member of a chain, or a display that relates arrays which have all been used. It names nothing."""
        is_known = self.has_arrays and self.known.has_met(self.families)
        is_display = self.here.statement.alone and is_known and (self.is_step or len(self.families) > 1)
        is_relation = self.operator == "=" and not isinstance(self.left, Indexed)
        return (self.right != NOUGHT if self.place > 1 else is_display) and is_relation and not self._is_premise()
