"""A problem that the teacher states, rather than the file."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from derive.checker.decide import problems
from derive.checker.decide.walk import Setter
from derive.checker.interpret.progress import Outline
from derive.inputs.vectors import TypedVector
from derive.messages import Refusal
from derive.proof import values
from derive.proof.context import Context
from derive.proof.meaning import evaluate
from derive.quantities.quantity import Quantity
from derive.records import record
from solver.algebraic.scalar import Field, Scalar

if TYPE_CHECKING:
    from derive.inputs.matrices import TypedMatrix
    from derive.inputs.tables import Table

_MOST_CELLS = 50_000
Extras = Mapping[Quantity, TypedVector | int]


@record
class Setting:
    """The interpret pass sees only the `outline`."""

    outline: Outline
    setter: Setter

    def giving(self, alternatives: Sequence[Extras]) -> Setting:
        """With a point, a direction or the like. An answer may be for any one of the alternatives."""

        def setter(numbers: Field) -> Iterator[problems.Given]:
            for given in self.setter(numbers):
                for extras in alternatives:
                    yield given | {q: x if isinstance(x, int) else x.value(numbers) for q, x in extras.items()}

        return Setting(replace(self.outline, given=frozenset(alternatives[0])), setter)


def _of_matrix(matrix: TypedMatrix, has_svd: bool, numbers: Field) -> Iterator[problems.Given]:
    context = Context(numbers, generic=True)
    context.values.update({letter: Scalar.letter(numbers, letter) for letter in matrix.letters})
    return problems.of_matrix(
        values.as_rows(evaluate(matrix.written, context)), problems.Conventions(standardised=False, has_svd=has_svd)
    )


def matrix_setting(matrix: TypedMatrix, has_svd: bool = False) -> Setting:
    return Setting(Outline((len(matrix.rows), len(matrix.rows[0])), False), partial(_of_matrix, matrix, has_svd))


def table_setting(table: Table, ddof: int | None, standardised: bool) -> Setting:
    if table.moments.count * len(table.last.values) > _MOST_CELLS:
        raise Refusal("table-too-large-to-check", limit=_MOST_CELLS)
    rows = tuple(tuple(map(Scalar, sample.values)) for sample in table.samples())
    conventions = problems.Conventions(ddof, True, standardised)
    return Setting(Outline((len(rows), len(rows[0])), True), lambda _: problems.of_table(rows, conventions))
