"""The values that a part has given so far: the true ones, and those that the student goes on with."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import chain
from typing import Any

from derive.checker.decide.outcome import quietly
from derive.checker.interpret.progress import SUBJECT
from derive.checker.readings import Letters
from derive.notation.tree import Apply, Formula, Name, Number, substituted, walk
from derive.proof import lenient
from derive.proof.angles import Angles
from derive.proof.comparisons import Comparison
from derive.proof.context import Context
from derive.proof.enclosed import Enclosed
from derive.proof.judge import judge
from derive.proof.rough import Rough
from derive.proof.values import entries
from derive.proof.verdict import Undecidable, Undecided, Verdict
from derive.quantities.eigenspace import kernel
from derive.quantities.eigenvalues import EIGENVALUES
from derive.quantities.problem import MATRIX, NUMBERS, RECTANGLE, as_column, entries_of
from derive.quantities.quantity import Quantity, Valuation
from derive.quantities.singular import SINGULAR_VALUES
from derive.records import record
from solver.algebraic.linear import Rows, Vector
from solver.algebraic.scalar import ZERO, Scalar
from solver.spectrum import LAMBDA

Blame = int | None
Variant = tuple[Rough, Blame]
NO_LETTERS = Letters()
TEACHERS = -1
"""The group of the problem that the teacher set."""
_MOST_TRUE_PROBLEMS, _MOST_WITH_ERRORS = 24, 6
_MOST_SWAPS = 4
# Longer decimals are nearly always rounded, even in a problem.
_MOST_EXACT_PLACES = 2
_OVERHEAD_PER_COMPARISON, _OVERHEAD_PER_CELL = 1200, 400
_MOST_LISTED = 8


def is_fine(slack: Scalar) -> bool:
    """A matrix with so many places has been rounded, and an exact value may be that of the true one."""
    return 0 < (slack.rational or 0) * 1000 < 1


def _is_short(entry: Scalar) -> bool:
    return entry.rational is not None and (10 * entry.rational).q == 1


def later(*blames: Blame) -> Blame:
    return max((blame for blame in blames if blame is not None), default=None)


def rank_of(name: Formula) -> int | None:
    """k, if the name is λₖ."""
    return int(name.sub) if isinstance(name, Name) and name.letter == "λ" and name.sub.isdecimal() else None


def roots_of(values: Valuation) -> list[Scalar]:
    """The eigenvalues from the largest down, or none if they cannot be calculated."""
    return entries_of(quietly(lambda: values[EIGENVALUES]) or ())


def _split(taken: dict[Formula, Variant]) -> tuple[dict[Formula, Rough], Blame]:
    return {key: value for key, (value, _) in taken.items()}, later(*(blame for _, blame in taken.values()))


@record
class Problem:
    """One way to take a problem. Those of one `group` come from the same statement. A `dormant` one has a convention
    that the work has turned out not to use. If its entries are rounded, its eigenvalues may be out by the `slack`."""

    values: Valuation
    group: int
    name: Formula | None = None
    dormant: bool = False
    slack: Scalar = ZERO
    is_result: bool = False

    @property
    def matrix(self) -> Rows | None:
        return quietly(lambda: self.values[MATRIX])

    @property
    def roots(self) -> list[Scalar]:
        return roots_of(self.values)


@dataclass
class System:
    """The work on one eigenvector. `rows` are the student's equations, and `choices` those they were free to add.

    `root` is the eigenvalue that the latest equation held for.
    """

    rows: Rows = ()
    replaces: bool = False
    blame: Blame = None
    choices: list[Rough] = field(default_factory=list)
    root: Scalar | None = None


@dataclass
class State:
    """`names` hold the true value first and the student's last. A key that is no name is a side found wrong.
    `listed` are the values that a name had earlier in a list of problems. `answered` eigenvalues have their vector.
    `lent` holds what a name meant before the system at hand borrowed it.

    Work that `lists_rising` gave the eigenvalues from the smallest up. `numbered` are the entries of a quantity that
    the student's numbers stand for, and `vectors` the eigenvectors under each letter and number.
    """

    context: Context
    names: dict[Formula, list[Variant]] = field(default_factory=dict)
    listed: dict[Formula, list[Variant]] = field(default_factory=dict)
    sides: dict[Formula, list[Variant]] = field(default_factory=dict)
    exact: set[str] = field(default_factory=set)
    problems: list[Problem] = field(default_factory=list)
    system: System = field(default_factory=System)
    runs: dict[int, dict[object, list[Rough]]] = field(default_factory=dict)
    roots_of_entries: dict[tuple[Name, ...], Scalar] = field(default_factory=dict)
    wrong_vectors: list[tuple[Vector, int]] = field(default_factory=list)
    orthogonal: list[tuple[Rough, tuple[int, ...]]] = field(default_factory=list)
    vectors: dict[str, dict[int, Rough]] = field(default_factory=dict)
    orders: dict[str, list[Scalar]] = field(default_factory=dict)
    slips: list[tuple[Formula, Formula, int]] = field(default_factory=list)
    answered: set[Scalar] = field(default_factory=set)
    numbered: dict[Quantity, dict[int, tuple[int, ...]]] = field(default_factory=dict)
    lent: dict[Formula, list[Variant]] = field(default_factory=dict)
    unread: set[Formula] = field(default_factory=set)
    is_divisor_fixed: bool = False
    lists_rising: bool | None = None
    seeks_mistakes: bool = True
    has_polynomial: bool = False
    angles: Angles = field(default_factory=dict)
    _kernels: dict[Rows, Rows] = field(default_factory=dict)

    def kernel(self, rows: Rows) -> Rows:
        """Each answer for an eigenvector is held against the same few spaces."""
        if rows not in self._kernels:
            self._kernels[rows] = kernel(rows, self.context.numbers)
        return self._kernels[rows]

    @property
    def unknown(self) -> Scalar:
        return Scalar.of(self.context.numbers, LAMBDA)

    def judge(self, claim: Comparison) -> Verdict:
        verdict = judge(claim, self.context)
        # Rationals belong to no field, so nothing has counted the arithmetic on their entries and roundings.
        sides = [each for each in vars(claim).values() if isinstance(each, Rough)]
        cells = max((len(x.value) * len(x.value[0]) for x in sides if isinstance(x.value, tuple)), default=1)
        variants = 1 + sum(each.nudges_tried for each in sides)
        self.context.numbers.count(_OVERHEAD_PER_COMPARISON + _OVERHEAD_PER_CELL * cells * variants)
        if isinstance(verdict, Undecided):
            raise Undecidable(verdict.reason)
        return verdict

    def as_posed(self, names: Sequence[Formula], value: Rough) -> Rough:
        """A problem's matrix with one decimal place is exact, under its name too."""
        latest = [each for each in self.problems[:1] if each.name in names]
        is_exact = any(each.values.given.get(MATRIX) == value.value for each in latest)
        return Rough(value.value) if is_exact and all(map(_is_short, entries(value.value))) else value

    def set_aside(self, name: Formula) -> None:
        """Keeps the value of a name that is about to get another."""
        self.listed[name] = [*self.listed.get(name, ()), *self.names.get(name, ())[:1]][-_MOST_LISTED:]

    def take_up(self) -> None:
        """The work on an eigenvalue starts from the problem's matrix, even if the last system had its name."""
        for name, variants in self.lent.items():
            self.set_aside(name)
            self.names[name] = variants
        self.system, self.lent = System(), {}

    def mistaken(self, values: Valuation, quantity: Quantity) -> list[tuple[str, Any]]:
        """What each known mistake makes of the quantity."""
        found = values.mistaken(quantity) if self.seeks_mistakes else ()
        passed = {each.code for each in quantity.mistakes if each.of_setting_up and self.has_polynomial}
        return [(code, value) for code, value in found if code not in passed]

    def having(self, quantity: Quantity, dormant: bool = False) -> list[Problem]:
        """Those without an error first, and among them the latest."""
        found = [each for each in self.problems if each.values.has(quantity) and (dormant or not each.dormant)]
        if not found:
            raise Undecidable("no-problem")
        return sorted(found, key=lambda each: each.values.blame is not None)

    def owned_by(self, owner: Formula | None, quantity: Quantity) -> list[Problem]:
        """The problems whose matrix the owner is, or else all of them."""
        problems = self.having(quantity)
        owned = [value.value for (value,), _ in self.read([owner])] if owner else []
        return [
            each for each in problems if owned and (not each.values.has(MATRIX) or each.matrix in owned)
        ] or problems

    def believed(self, quantity: Quantity) -> Problem:
        """The one that the student was last seen to work on."""
        self.having(quantity)
        return next(each for each in self.problems if each.values.has(quantity) and not each.dormant)

    def prefer(self, problem: Problem) -> None:
        """The oldest go out of sight, but no run of errors pushes out a true problem."""
        problems = [problem, *(each for each in self.problems if each is not problem)]
        true = [each for each in problems if each.values.blame is None]
        kept = [each for k, each in enumerate(true) if k < _MOST_TRUE_PROBLEMS or each.group == TEACHERS]
        kept += [each for each in problems if each.values.blame is not None][:_MOST_WITH_ERRORS]
        in_sight = set(map(id, kept))
        self.problems = [each for each in problems if id(each) in in_sight]

    def override(self, quantity: Quantity, value: object, blame: Blame, base: Problem | None = None) -> None:
        base = base or self.believed(quantity)
        self.prefer(replace(base, values=base.values.overriding(quantity, value, blame), dormant=False))

    def _unstated(self, name: Name) -> list[Variant]:
        """The problem's matrix, or a numbered eigenvalue from the largest down or from the smallest up."""
        if name == SUBJECT:
            latest = [each for each in self.having(MATRIX) if each.group == self.believed(MATRIX).group]
            return [(Rough(each.values[MATRIX]), each.values.blame) for each in latest[:3]]
        rank = rank_of(name)
        if rank is None:
            return []
        roots = quietly(lambda: self.having(EIGENVALUES)[0].roots) or []
        places = list(range(1, len(roots) + 1))
        # The roots that the student has numbered are taken.
        for place in list(places):
            own = self.names.get(replace(name, sub=str(place)))
            if own and isinstance(root := own[0][0].value, Scalar) and root in roots:
                places.remove(place)
                roots.remove(root)
        return [(Rough(order[places.index(rank)]), None) for order in (roots, roots[::-1]) if rank in places]

    def _as_letters(self, letters: Letters) -> dict[Formula, Rough]:
        """The names that stay unknown."""
        entries = {name: Scalar.letter(self.context.numbers, name) for name in letters.entries}
        own: dict[Formula, Rough] = {name: Rough(entry) for name, entry in entries.items()}
        if letters.vector:
            own[letters.vector] = Rough(as_column(entries[name] for name in letters.entries))
        if letters.unknown:
            own[letters.unknown] = Rough(self.unknown)
        return own

    def _variants(self, keys: Sequence[Formula]) -> dict[Formula, list[Variant]]:
        if any(key in self.unread and key not in self.names for key in keys):
            raise Undecidable("no-single-value")
        found = {key: self.names.get(key) or (self._unstated(key) if isinstance(key, Name) else []) for key in keys}
        return {key: variants for key, variants in found.items() if variants}

    def _picks(self, found: dict[Formula, list[Variant]]) -> Iterator[dict[Formula, Variant]]:
        """All names move to their next value together. Then each alone takes the student's."""
        several = [key for key, variants in found.items() if len(variants) > 1]
        picks = [dict.fromkeys(several, min(k, 2)) for k in range(max(map(len, found.values()), default=1))]
        if len(several) > 1:
            picks += [{key: -1} for key in several if key in self.names][:_MOST_SWAPS]
        for pick in picks:
            yield {key: variants[min(pick.get(key, 0), len(variants) - 1)] for key, variants in found.items()}

    def _picks_elsewhere(self, found: dict[Formula, list[Variant]]) -> Iterator[dict[Formula, Variant]]:
        """The work may have gone back to another matrix, and its eigenvalues."""
        latest = {key: variants[0] for key, variants in found.items()}
        yield from (latest | {key: variant} for key in found for variant in self.listed.get(key, ()))
        ranks = {key: rank for key in found if (rank := rank_of(key)) is not None}
        if not ranks:
            return
        for problem in [each for each in self.problems if each.values.has(EIGENVALUES)][:_MOST_SWAPS]:
            roots = problem.roots
            if len(self.problems) > 1 and all(0 < rank <= len(roots) for rank in ranks.values()):
                yield latest | {key: (Rough(roots[rank - 1]), problem.values.blame) for key, rank in ranks.items()}

    def _choices(
        self, formulas: Sequence[Formula], letters: Letters, elsewhere: bool
    ) -> Iterator[tuple[dict[Formula, Rough], Blame]]:
        own = self._as_letters(letters)
        keys = dict.fromkeys(n for each in formulas for n in walk(each) if isinstance(n, Name | Apply) and n not in own)
        found = self._variants(list(keys))
        for taken in chain(self._picks(found), self._picks_elsewhere(found) if elsewhere else ()):
            known, blame = _split(taken)
            yield own | known, blame

    def _spectral_norm(self, rows: Rows) -> Scalar:
        return entries_of(Valuation({RECTANGLE: rows, NUMBERS: self.context.numbers})[SINGULAR_VALUES])[0]

    def read(
        self,
        formulas: Sequence[Formula],
        letters: Letters = NO_LETTERS,
        approximate: bool = False,
        elsewhere: bool = False,
    ) -> Iterator[tuple[list[Rough], Blame]]:
        """Their values with the true values put in, and then with the student's. The last formula is the result."""
        for key in [key for key in self.sides if any(key in walk(each) for each in formulas)]:
            stand_in = Name(f"side {list(self.sides).index(key)}")
            self.names[stand_in] = self.sides[key]
            formulas = [substituted(each, {key: stand_in}) for each in formulas]
        choices = list(self._choices(formulas, letters, elsewhere))
        for place, (known, blame) in enumerate(choices):
            read = partial(
                lenient.read,
                known=known,
                context=self.context,
                exact=self.exact,
                angles=self.angles,
                spectral_norm=self._spectral_norm,
            )
            result = partial(read, is_result=True, is_approximate=approximate)
            # The true values may be roots of a cubic, where only the student's rounded ones can be worked with.
            is_last = place == len(choices) - 1
            try:
                found = [result(each) if each is formulas[-1] else read(each) for each in formulas]
            except Undecidable as undecidable:
                if is_last or undecidable.reason != "too-long":
                    raise
                continue
            if is_last or not any(isinstance(each.value, Enclosed) for each in found):
                yield found, blame

    def written(self, formula: Formula, letters: Letters = NO_LETTERS) -> Rough:
        """As the student means it."""
        *_, ((value,), _) = self.read([formula], letters)
        return value

    def trust(self, formula: Formula) -> None:
        """Its decimals are exact wherever they turn up again."""
        self.exact.update(
            node.text
            for node in walk(formula)
            if isinstance(node, Number) and 0 < len(node.text.partition(".")[2]) <= _MOST_EXACT_PLACES
        )
