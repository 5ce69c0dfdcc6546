"""How far a part has come, as far as that can be told without values."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from derive.checker import cues
from derive.checker.interpret.shapes import CONSTANTS, SCALAR, Shape, shape_of
from derive.checker.interpret.syntax import has_node, letter_of
from derive.checker.readings import Letters, Pairing, Strength
from derive.checker.resolve.scope import Members, Scope
from derive.checker.statements import FORMULA, Statement
from derive.notation.tree import Big, Formula, Name, Relation, names_in, walk
from derive.quantities.quantity import Quantity
from derive.records import lazy, record

_LONG_CHAIN, _LONG_LIST = 3, 8
LISTING = (",", "and", "or")
SUBJECT = Name("□")
"""The matrix of the problem, where the file gives it no value."""


@record
class Outline:
    """The shape of the teacher's matrix or table, and what else their questions give."""

    shape: Shape
    is_table: bool
    given: frozenset[Quantity] = frozenset()


class Listed(NamedTuple):
    """What the latest value was read as, and its place in its list. The next value may go on with that list."""

    quantities: tuple[Quantity, ...]
    firm: bool
    position: int

    @property
    def is_of_eigenvalues(self) -> bool:
        return self.quantities[0].id == "eigenvalues"


def strength(is_firm: bool) -> Strength:
    return "named" if is_firm else "hinted"


@dataclass
class Progress:
    """`pending` names have a formula but no figure yet. `roots` are the eigenvalues of the latest list.

    The `subject` is the name under which the latest problem was posed, and is `unworked` until an equation follows.
    Its matrix is kept `in_letters` if it has parameters.
    `found` holds the names of its eigenvectors, and `variables` the place of each list in the table.
    `scales` are the letters in which the entries of the eigenvector at hand were written, as the y of v₂ = y.

    Work that `seeks_others` is after vectors that need be no eigenvectors. Once it `has_scores`, a mean or a
    variance may be theirs, and not the table's. While a question `lists_options`, any of them may be false.
    """

    known: dict[Formula, Shape] = field(default_factory=dict)
    pending: dict[Formula, Formula] = field(default_factory=dict)
    stale: set[Formula] = field(default_factory=set)
    functions: dict[Name, tuple[tuple[Formula, ...], Formula]] = field(default_factory=dict)
    subject: Formula | None = None
    unworked: Formula | None = None
    in_letters: Formula | None = None
    sizes: list[int] = field(default_factory=list)
    table: Shape | None = None
    rows_end: int = 0
    classes: int = 0
    is_posed: bool = False
    is_unnamed: bool = False
    is_supposed: bool = False
    is_set: bool = False
    has_moved_on: bool = False
    has_polynomial: bool = False
    seeks_others: bool = False
    has_scores: bool = False
    lists_options: bool = False
    letters: set[Name] = field(default_factory=set)
    parameters: list[Name] = field(default_factory=list)
    components: dict[Formula, int] = field(default_factory=dict)
    roots: list[Formula] = field(default_factory=list)
    run: int = 0
    focus: Pairing = field(default_factory=Pairing)
    in_direction: bool = False
    entries: tuple[Name, ...] = ()
    sought: Name | None = None
    assigned: set[Formula] = field(default_factory=set)
    scales: set[Name] = field(default_factory=set)
    vectors: int = 0
    unanswered: int = 0
    turned_to: Formula | None = None
    last_vectors: tuple[Formula, ...] = ()
    found: set[Formula | None] = field(default_factory=set)
    variables: dict[Formula, int] = field(default_factory=dict)
    last_matrix: Formula | None = None
    shifted: Formula | None = None
    role: Listed | None = None
    given: set[Quantity] = field(default_factory=set)

    def pose(self, sizes: list[int], beside: bool = False) -> None:
        self.sizes = list(dict.fromkeys([*sizes, *(self.sizes if beside else ())]))
        self.is_posed, self.is_supposed, self.focus, self.in_direction = True, False, Pairing(), False
        self.has_polynomial = self.seeks_others = False
        self.found = set()
        if not beside:
            self.subject, self.shifted, self.has_scores = None, None, False
            self.roots, self.vectors, self.entries, self.pending, self.unanswered = [], 0, (), {}, 0
            self.known = {name: shape for name, shape in self.known.items() if letter_of(name) != "λ"}

    def take_up(self, focus: Pairing, is_turn: bool = False) -> None:
        """Only words or a heading turn to an eigenvalue. A formula that holds one goes on with it."""
        self.seeks_others &= not is_turn
        if self.assigned.issuperset(self.entries) and self.entries:
            # Each entry has its value, which is an answer too.
            self.unanswered = 0
        # A heading and the sentence under it may turn to the same one.
        is_repeated = self.unanswered > 0 and focus.value == self.turned_to
        self.unanswered += (is_turn or not self.in_direction) and not is_repeated
        self.turned_to = focus.value
        self.focus = replace(focus, shared=self.unanswered > 1)
        self.in_direction, self.assigned, self.scales, self.last_matrix = True, set(), set(), None

    def seek_roots_of(self, matrix: Formula) -> None:
        """Work that goes on from AAᵀ − λI to AᵀA − λI starts again."""
        if self.shifted not in (None, matrix):
            self.roots, self.has_polynomial, self.has_moved_on = [], False, False
            self.focus, self.in_direction = Pairing(), False
        self.shifted = matrix

    def prefer_size(self, size: int) -> None:
        self.sizes = list(dict.fromkeys([size, *self.sizes]))

    def forget(self, *names: Formula) -> tuple[Formula, ...]:
        """Returns those that had a value."""
        return tuple(name for name in names if self.known.pop(name, None))

    def is_parameter(self, name: Formula) -> bool:
        return name in self.parameters and name not in self.entries


@record
class Here:
    """One statement of a part, with what is known before it."""

    scope: Scope
    index: int
    members: Members
    progress: Progress

    @lazy
    def statement(self) -> Statement:
        return self.scope.part.statements[self.index]

    def neighbour(self, offset: int) -> tuple[Statement, Members] | None:
        at = self.index + offset
        return (self.scope.part.statements[at], self.scope.members[at]) if 0 <= at < len(self.scope.members) else None

    def in_sentence(self, direction: int, most: int) -> Iterator[tuple[Statement, Members]]:
        """Its neighbours on one side, nearest first, as far as its sentence goes."""
        for distance in range(1, most + 1):
            found = self.neighbour(distance * direction)
            if not found or found[0].sentence != self.statement.sentence:
                return
            yield found

    def listed(self, offset: int) -> Formula | None:
        """The neighbour, if it is a bare value that goes on with a list."""
        found = self.neighbour(offset)
        return found[1][0] if found and found[0].joiner in LISTING and not found[0].operators else None

    @property
    def list_start(self) -> Here:
        """The first item of the list that it goes on with, or itself."""
        index = self.index
        for _ in self.in_sentence(-1, _LONG_LIST):
            if self.scope.part.statements[index].joiner not in LISTING:
                break
            index -= 1
        return self if index == self.index else Here(self.scope, index, self.scope.members[index], self.progress)

    @lazy
    def before(self) -> str:
        """Its sentence so far, or in a table its column's title."""
        prose = self.statement.prose
        return (
            prose.before.partition(" :")[0] if self.statement.in_table and " :" in prose.before else prose.before[-600:]
        )

    @lazy
    def near(self) -> str:
        return cues.near(self.before)

    @lazy
    def after(self) -> str:
        return cues.following(self.statement.prose.after)

    @lazy
    def owner(self) -> Formula | None:
        """The x of "the variance of x is"."""
        for statement, (member, *rest) in self.in_sentence(-1, 1):
            follows_of = cues.ends_with(cues.near(statement.prose.before), "owning")
            return member if not rest and (follows_of or self.near.lstrip().startswith("의")) else None
        return None

    @lazy
    def lead(self) -> str:
        """Its sentence so far, or if that has no words, those that stand just above it."""
        has_words = any(character.isalpha() for character in self.before)
        return (
            self.before
            if has_words or not self.statement.prose.gap.strip(" .")
            else self.statement.prose.earlier[-600:]
        )

    @property
    def has_no_words_of_its_own(self) -> bool:
        """As a later item of a list has none."""
        return not self.near.strip(" ,").removeprefix("and")

    @lazy
    def is_asserted(self) -> bool:
        """Whether it is asserted, and not denied, tried out or held up as a mistake."""
        sentence = f"{self.before} {FORMULA} {self.after if self.statement.alone else self.statement.prose.after[:200]}"
        # In "λ = 5 not 4", it is the next value that is denied.
        after = self.after.partition(",")[0].removeprefix("not ")
        is_listed = not self.statement.operators and self.has_no_words_of_its_own
        beside = " ".join(
            [*cues.clause((self.list_start if is_listed else self).before).split()[-6:], *after.split()[:4]]
        )
        # Nobody works out a long display only to deny it, so a "not" there is in the reason for one step.
        beside = "" if self.statement.alone and len(self.members) > _LONG_CHAIN else beside
        return not (
            self.progress.lists_options
            or cues.says(sentence, "not-meant", "unreal")
            or (
                cues.says(beside, "denying")
                and not cues.says(beside, "not-symmetric", "not-yet-unit", "quantity standardised")
            )
            or cues.says(cues.clause(self.before), "trying")
        )

    @property
    def is_worked_out(self) -> bool:
        """Whether it is a displayed chain that is not held up as a mistake."""
        is_chain = self.statement.alone and len(self.members) > 2 and not self.progress.lists_options
        return is_chain and not cues.says(f"{self.before} {FORMULA} {self.after}", "not-meant")

    @lazy
    def is_meant(self) -> bool:
        """Whether it is asserted, and is no estimate or stand-in for what it seems to be."""
        words = self.scope.words if self.statement.operators == ("≈",) else f"{self.lead} {self.after}"
        return self.is_asserted and not cues.says(words, "estimating")

    @lazy
    def is_assumed(self) -> bool:
        """Whether the words put it forward as a premise. What follows "then" is no premise."""
        is_concluded = cues.ends_with(self.near, "concluding") or self.statement.joiner == "⇒"
        is_listed = self.statement.joiner in (",", "and") and self.has_no_words_of_its_own
        words = cues.clause(
            self.before.rstrip(f"{FORMULA} ,").removesuffix("and").rstrip(f"{FORMULA} ,") if is_listed else self.before
        )
        is_led = cues.says(" ".join(words.split()[-6 if words.isascii() else -2 :]), "assuming")
        return self.statement.joiner == "subject to" or (
            not is_concluded and (is_led or (not self.after.isascii() and cues.says(self.after[:12], "assuming")))
        )

    @property
    def may_be_changed(self) -> bool:
        """Whether it follows an "if" that we do not understand, as in "if we double the data"."""
        return cues.starts_with(self.before, "assuming") and not cues.leaves_nothing(self.before, "assuming", "divisor")

    def is_unknown(self, name: Formula) -> bool:
        if not isinstance(name, Name) or name.accent or name.bold:
            return False
        # The x of det(A − xI) is free to name an entry once the eigenvalues are known.
        is_entry = name.letter != "λ" and self.progress.roots and name in self.progress.entries
        return not is_entry and name.letter in self.scope.unknowns

    def shape(self, formula: Formula, also: dict[Formula, Shape] | None = None) -> Shape | None:
        known = self.progress.known
        own: dict[Formula, Shape] = {n: SCALAR for n in names_in(formula) if self.is_unknown(n) and n not in known}
        return shape_of(formula, known | own | (also or {}) if own or also else known)

    def free(self, *formulas: Formula) -> list[Name]:
        """Names without a value. A numbered eigenvalue has one as soon as there is a problem."""
        known, is_posed = self.progress.known, self.progress.is_posed and "λ" in self.scope.unknowns
        names = [
            name
            for formula in formulas
            for name in names_in(formula)
            if not (name in known or name in CONSTANTS or (is_posed and name.letter == "λ" and name.sub.isdecimal()))
        ]
        has_sum = names and any(has_node(formula, Big) for formula in formulas)
        sums = (node for formula in formulas for node in walk(formula) if type(node) is Big) if has_sum else ()
        bound = {each.under.members[0] for each in sums if each.operator in "∑∏" and isinstance(each.under, Relation)}
        return [name for name in dict.fromkeys(names) if name not in bound] if bound or formulas[1:] else names

    def letters(self, *formulas: Formula) -> Letters:
        return Letters(next((name for name in self.free(*formulas) if self.is_unknown(name) and not name.sub), None))
