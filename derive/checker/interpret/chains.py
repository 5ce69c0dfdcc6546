"""Reads the members of one statement: the names at its head, its first value, and each link after that."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret import answers, bindings, equations, problems, values, vectors
from derive.checker.interpret.entries import entries_equation
from derive.checker.interpret.general import Generalities
from derive.checker.interpret.identities import EQUALS
from derive.checker.interpret.progress import Here, Progress
from derive.checker.interpret.shapes import SCALAR, cells_of, degree, is_matrix, is_vector
from derive.checker.interpret.syntax import has_cells, has_node, is_capital, is_head, is_square, letter_of
from derive.checker.interpret.systems import is_chained
from derive.checker.readings import Forget, Gives, Link, Pairing, Pose, Reading, Same, TakeUp
from derive.checker.resolve import habits
from derive.checker.resolve.scope import diagonal_letter, shift_of
from derive.checker.statements import FORMULA, Unread
from derive.notation.build import NOUGHT, UNIT, equal
from derive.notation.numerals import is_plain_number
from derive.notation.tree import (
    Apply,
    Bars,
    Call,
    Formula,
    Name,
    Norm,
    Number,
    Power,
    Product,
    Root,
    Signed,
    names_in,
    substituted,
    walk,
)
from derive.quantities.problem import EIGENVALUE
from derive.records import record

_EXPONENT = Number("7")
_ASSIGNING = ("=", "≈", "∈", "∝")


def heads_of(here: Here) -> tuple[Formula, ...]:
    """The a and b of a = b = 3."""
    heads: list[Formula] = []
    for member, operator in zip(here.members[:-1], here.statement.operators, strict=False):
        # In P = [v₁ v₂] = …, the columns have their values already.
        has_columns = bool(heads and cells_of(member)) and is_matrix(here.shape(member)) and not here.free(member)
        if has_columns or not is_head(member) or operator not in _ASSIGNING:
            break
        heads.append(member)
        if operator != "=":
            break
    return tuple(heads)


def _taken_up(here: Here, first: Formula) -> Formula | None:
    """The λ₁ of "for λ₁:", or the 3 of A − 3I ⇒ …"""
    if here.statement.operators:
        return None
    if (shift := shift_of(first)) and (following := here.neighbour(1)):
        return shift[1] if following[0].joiner == "⇒" and here.progress.roots and not here.free(shift[1]) else None
    if here.progress.roots and here.after[:1] == ":" and is_plain_number(first):
        # "Eigenvector for 3:", or only "for 3:", unless that may be the number of λ₃
        is_label = cues.ends_with(here.near, "owning") and FORMULA not in here.before
        is_label &= not (isinstance(first, Number) and Name("λ", first.text) in here.progress.known)
        is_about_root = all(EIGENVALUE in each.all_needs for each in cues.named(here.near))
        return first if is_label and is_about_root and cues.leaves_nothing(here.near) else None
    if not here.is_unknown(first) or first not in here.progress.known:
        return None
    is_led = cues.ends_with(here.near, "taking-up") or cues.starts_with(here.after, "taking-up")
    return first if is_led or here.after[:1] == ":" else None


def _follows_its_name(here: Here) -> bool:
    """The m₁ of "with multiplicity m₁ = 2". Words for an eigenvalue or its vector may only lead to the system."""
    named = (each.id for each in cues.named(here.near)[-1:] if not each.id.startswith("eigen"))
    return any(cues.ends_with(here.near, f"quantity {each}") for each in named)


def _is_rewritten(here: Here, unknown: Name) -> bool:
    """Whether the members are forms of one polynomial, and not the sides of an equation."""
    degrees = {degree(member, unknown) for member in here.members}
    return (
        any(has_node(each, Bars) or has_node(each, Apply) for each in here.members) or min(degrees) == max(degrees) > 1
    )


def _is_left_side(here: Here, first: Formula) -> bool:
    """Whether it only opens an equation, and is no answer by itself."""
    operators, free = here.statement.operators, here.free(*here.members)
    if not operators:
        return False
    if isinstance(first, Apply | Bars | Norm) and not here.free(first):
        return True
    is_equation = bool(free) or None in map(here.shape, here.members) or operators[0] not in EQUALS
    is_in_one_letter = NOUGHT not in here.members and len(free) == 1 and all(map(names_in, here.members))
    is_polynomial = is_in_one_letter and here.is_unknown(free[0]) and _is_rewritten(here, free[0])
    return is_equation and not is_polynomial and not is_matrix(here.shape(first))


def _first_value(here: Here, general: Generalities, first: Formula) -> Link | None:
    link, operators = answers.answer(here, (), first), here.statement.operators
    if link is None:
        return general.mention(here) if not here.shape(first) and not operators and has_node(first, Product) else None
    if link.asks or not (link.given in ("mention", "definition") or (operators and link.given)):
        return link
    silent = not link.readings or not (link.given == "problem" or here.statement.headless)
    return replace(link, silent=silent, given="mention" if link.given == "definition" else link.given)


def _is_imaginary_root(here: Here, first: Formula) -> bool:
    """The i of "the eigenvalues are i and −i". By itself it is an index."""
    return first == Name("i") and here.listed(1) == Signed("-", first)


def first_link(here: Here, general: Generalities) -> Link | None:
    """A first member that is no head may be an answer by itself."""
    first, statement = here.members[0], here.statement
    if isinstance(first, Unread):
        is_claim = statement.operators or statement.alone or statement.headless or first.reason.code.startswith("too")
        return Link(statement, 0, doubt="unreadable") if is_claim else None
    if root := _taken_up(here, first):
        here.progress.take_up(Pairing(root, firm=True))
        return Link(statement, 0, effects=(TakeUp(),), silent=True)
    if _is_left_side(here, first):
        return None
    shape = here.progress.known.get(first)
    is_ranked = is_vector(shape) and cues.rank(here.near) and not cues.ends_with(here.near, "owning")
    if not isinstance(first, Name) or _is_imaginary_root(here, first) or is_ranked:
        return _first_value(here, general, first)
    if shape and is_square(shape) and problems.speaks_of_eigen(f"{here.near} {here.after}"):
        return Link(statement, 0, effects=(Pose("matrix", first, beside=True),), silent=True)
    return None


@record
class Pair:
    """The two members on either side of one operator. `place` is that of the right one."""

    here: Here
    general: Generalities
    heads: tuple[Formula, ...]
    place: int

    @property
    def left(self) -> Formula:
        return self.here.members[self.place - 1]

    @property
    def right(self) -> Formula:
        return self.here.members[self.place]

    def link(self) -> Link:
        if has_node(self.here.statement.members[self.place], Unread):
            link = Link(self.here.statement, self.place, doubt="unreadable")
            return _redefining(self.here.progress, self.left, link) if self.place == len(self.heads) else link
        if has_node(self.left, Unread):
            return Link(self.here.statement, self.place, doubt="fragment")
        self.here.progress.seeks_others |= is_chained(self.here, self.left, self.right)
        special = (
            self._of_kernels()
            or self._of_spaces()
            or self._of_square()
            or self._at_one_exponent()
            or self._past_labels()
        )
        return special or self._in_figures() or self._in_general()

    def _of_kernels(self) -> Link | None:
        """ker(A − 3I) = ker M says that M is a row step away, and takes up the eigenvalue."""
        here = self.here
        match self.left, here.statement.operators[self.place - 1], self.right:
            case Apply("ker", before), "=", Apply("ker", after) if not here.free(before, after):
                if shift := shift_of(before):
                    here.progress.take_up(Pairing(shift[1], firm=True))
                link = equations.row_step(here, self.place, before, after, is_reduced=True)
                return link and replace(link, before=(TakeUp(),) if shift else ())
        return None

    def _of_spaces(self) -> Link | None:
        """{(t, 2t)} = span (1, 2) says that two vectors are parallel."""
        here, place = self.here, self.place
        left, right = (vectors.generators(here, side) for side in (self.left, self.right))
        is_line = len(left) == len(right) == 1 and all(is_vector(here.shape(each)) for each in (*left, *right))
        is_space = any(isinstance(side, Apply) or here.free(side) for side in (self.left, self.right))
        if not (is_line and is_space and here.is_meant) or here.statement.operators[place - 1] != "=":
            return None
        if any(len(here.free(each)) > 1 for each in (*left, *right)):
            return None
        left, right = (tuple(substituted(x, dict.fromkeys(here.free(x), UNIT)) for x in own) for own in (left, right))
        return Link(here.statement, place, (Reading(Same(left[0], "∝", right[0]), "formal"),), stage="eigenvectors")

    def _of_square(self) -> Link | None:
        """σ₁² = 32 gives σ₁."""
        here, left, right = self.here, self.left, self.right
        is_square = isinstance(left, Power) and left.exponent == Number("2") and letter_of(left.base) == "σ"
        if not is_square or names_in(right) or here.shape(right) != SCALAR or not here.free(left):
            return None
        assert isinstance(left, Power)
        link = answers.answer(here, (left.base,), Root(right)) if here.statement.operators[0] in EQUALS else None
        claims = [each.claim for each in link.readings] if link else []
        is_root = any(isinstance(each, Gives) and each.quantity.stage == "eigenvalues" for each in claims)
        return replace(link, place=self.place) if link and is_root and self.place == 1 else None

    def _at_one_exponent(self) -> Link | None:
        """Figures to the power k are tried at one k."""
        here, sides = self.here, (self.left, self.right)
        exponents = (node.exponent for side in sides for node in walk(side) if isinstance(node, Power))
        letters = [name for name in here.free(*exponents) if name.letter in habits.INDICES and name != Name("i")]
        if len(letters) != 1 or not has_cells(self.right) or here.statement.operators[self.place - 1] != "=":
            return None
        if not all(letters[0] in names_in(side) for side in sides) or not set(here.free(*sides)) <= {
            *letters,
            *here.progress.letters,
        }:
            return None
        left, right = (substituted(side, {letters[0]: _EXPONENT}) for side in sides)
        if (link := equations.equation(here, self.place, left, right)) is None:
            return None
        tried, own = equal(letters[0], _EXPONENT), ((each, each.claim) for each in link.readings)
        readings = (replace(each, claim=replace(claim, tried=tried)) for each, claim in own if isinstance(claim, Same))
        return replace(link, readings=tuple(readings))

    def _past_labels(self) -> Link | None:
        """Members whose letters have no values only label a chain, so it goes on from the last one before them."""
        here, own = self.here, set(self.here.free(self.right))
        is_equal = NOUGHT not in here.members and here.statement.operators[self.place - 1] in EQUALS
        for at in range(self.place - 1, len(self.heads) - 1, -1):
            earlier = here.members[at]
            is_label = is_head(earlier) and not cells_of(earlier) and bool(here.free(earlier))
            is_label |= is_equal and has_node(self.right, Number) and not set(here.free(earlier)) <= own
            if not is_label:
                is_past = at < self.place - 1 and here.shape(earlier) and set(here.free(earlier)) == own
                return equations.equation(here, self.place, earlier, self.right) if is_past else None
            if here.statement.operators[at - 1] != "=":
                break
        return None

    def _may_relate_entries(self) -> bool:
        progress, left, right = self.here.progress, self.left, self.right
        if progress.is_parameter(left) or (self.place <= len(self.heads) and is_capital(left)):
            return False
        if self.place == len(self.heads) and not names_in(right) and _follows_its_name(self.here):
            return False
        # The words of a task may speak of an eigenvector before any eigenvalue is known.
        is_due = progress.in_direction and bool(progress.roots or progress.focus.value)
        if self.general.multipliers and not (is_due or has_cells(left) or has_cells(right)):
            return False
        # The later members of v = (2t, t) = t(2, 1) are forms of one vector.
        is_later = 0 < len(self.heads) < self.place and isinstance(self.heads[0], Name) and has_cells(right)
        if is_later and cells_of(left) and set(names_in(left)) == set(names_in(right)) != set(progress.entries):
            return False
        is_assignment = self.place == len(self.heads) and (
            isinstance(left, Name | Call) or set(names_in(left)).isdisjoint(names_in(right))
        )
        return not (is_assignment and is_vector(self.here.shape(right)))

    def _is_first_value(self, is_root: bool) -> bool:
        """In C = XᵀX/n = [4 2; 2 7] with no X in figures, the figures are the answer."""
        here, left, right = self.here, self.left, self.right
        if not 0 < len(self.heads) < self.place or here.free(right) or right == NOUGHT or has_cells(left):
            return False
        if not all(map(here.free, here.members[len(self.heads) : self.place])):
            return False
        return bool(cells_of(right)) or (here.progress.is_posed and (not is_root or len(here.free(left)) > 1))

    def _may_assign(self, is_root: bool) -> bool:
        if self.here.statement.operators[self.place - 1] not in (*EQUALS, "∈", "∝"):
            return False
        is_multiplier = any(letter_of(self.left) == each.letter for each in self.general.multipliers)
        if is_multiplier and not self.here.progress.is_posed and not is_root:
            return False
        return self.place == len(self.heads) or self._is_first_value(is_root)

    def _in_figures(self) -> Link | None:
        here, heads, place, left, right = self.here, self.heads, self.place, self.left, self.right
        progress, is_in_head = here.progress, place <= len(heads)
        if is_in_head and here.statement.operators[place - 1] == "=" and (link := bindings.declared(here, place)):
            return link
        # (x, y) = c(1, −1) gives the eigenvector whose entries are being sought.
        is_solution = cells_of(left) == progress.entries != () and has_cells(right) and place > len(heads)
        if (
            is_solution
            and set(names_in(right)).isdisjoint(progress.entries)
            and (link := answers.answer(here, (left,), right))
        ):
            return replace(link, place=place)
        is_root = (
            bool(heads) and here.is_unknown(heads[0]) and not (progress.in_direction and heads[0] in progress.entries)
        )
        if not is_root and self._may_relate_entries() and (link := entries_equation(here, place, left, right)):
            return link
        if self._may_assign(is_root) and (link := bindings.assigned(here, place, heads)):
            return link
        if place < len(heads) and here.shape(here.members[len(heads)]):
            return Link(here.statement, place, given="definition")
        return None if is_in_head and here.free(left) else equations.equation(here, place, left, right)

    def _may_show_problem(self) -> bool:
        """Whether the right side may be the problem, though the left cannot be worked out."""
        here, left, right = self.here, self.left, self.right
        if here.statement.operators[self.place - 1] not in EQUALS or not here.shape(right):
            return False
        is_determinant = isinstance(left, Bars | Apply) and any(map(shift_of, walk(left)))
        return bool(cells_of(right) or (is_determinant and here.free(right)))

    def _in_general(self) -> Link:
        here, right = self.here, self.right
        link = self.general.link(here, self.place)
        is_shifted = shift_of(self.left) is not None and diagonal_letter(right) is not None
        if (
            (is_shifted or not link.readings)
            and self._may_show_problem()
            and (found := answers.answer(here, (), right))
            and found.given
        ):
            link = replace(found, place=self.place)
        if (
            not (link.readings or link.given)
            and here.shape(right) == SCALAR
            and names_in(right)
            and not here.free(right)
        ):
            link = replace(link, readings=values.described(here, right), asks=False)
        if self.place == 1 and self.heads and link.given == "definition":
            return _redefining(here.progress, self.left, link)
        return link


def _redefining(progress: Progress, name: Formula, link: Link) -> Link:
    """A name loses its value, but the formula of a matrix that has its figures may only say where they came from."""
    is_current = letter_of(name) in habits.COVARIANCES or name not in progress.stale
    was_matrix = is_matrix(progress.known.get(name))
    forgotten = () if is_current and was_matrix else progress.forget(name)
    return replace(link, effects=(*link.effects, Forget(forgotten)), doubted=was_matrix)
