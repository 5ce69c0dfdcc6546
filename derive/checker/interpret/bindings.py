"""Gives names their values, and puts in the formulas of those that stand for functions."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret import answers, equations, values, vectors
from derive.checker.interpret.identities import EQUALS
from derive.checker.interpret.progress import Here, Progress
from derive.checker.interpret.shapes import ANY, MISFIT, SCALAR, Shape, cells_of, is_matrix, is_vector, is_written_out
from derive.checker.interpret.syntax import (
    has_cells,
    has_node,
    has_two_signs,
    is_capital,
    is_head,
    letter_of,
    parts_of,
    sub_of,
    wraps_shift,
)
from derive.checker.readings import Bind, Forget, Link, Pairing, Pose, Reading
from derive.checker.resolve.scope import Members, shift_of
from derive.notation.build import NOUGHT, factors_of
from derive.notation.tree import (
    Apply,
    Call,
    Formula,
    Name,
    Set,
    Sum,
    Transpose,
    map_children,
    names_in,
    substituted,
    walk,
)

_MOST_NODES = 3000


def _expanded(progress: Progress, formula: Formula) -> Formula:
    """p(3) becomes the polynomial at 3, and p itself the polynomial."""
    function = formula.function if isinstance(formula, Call) else formula
    if isinstance(function, Name) and function in progress.functions:
        parameters, body = progress.functions[function]
        arguments = formula.arguments if isinstance(formula, Call) else parameters
        if len(arguments) == len(parameters):
            return replace(substituted(body, dict(zip(parameters, arguments, strict=True))), span=formula.span)
    is_moment = isinstance(formula, Apply) and formula.operator in ("Var", "Cov")
    if is_moment or not any(name in progress.functions for name in names_in(formula)):
        return formula
    return map_children(formula, lambda child: _expanded(progress, child))


def _signature(head: Name | Call) -> tuple[Name, tuple[Formula, ...]]:
    return (head.function, head.arguments) if isinstance(head, Call) else (head, ())


def _redefine(progress: Progress, members: Members) -> bool:
    """Whether the statement defines its first member afresh. If so, the old formula is dropped."""
    head = members[0]
    if not (isinstance(head, Call | Name) and members[1:] and is_head(head) and members[-1] != NOUGHT):
        return False
    function, arguments = _signature(head)
    if any(map(sub_of, arguments)):
        return False
    if function in progress.functions:
        if progress.pending.pop(head, None):
            return False
        del progress.functions[function]
    return True


def expand(progress: Progress, members: Members) -> Members:
    if not progress.functions or sum(1 for each in members for _ in walk(each)) > _MOST_NODES:
        return members
    kept = 1 if _redefine(progress, members) else 0
    return (*members[:kept], *(_expanded(progress, each) for each in members[kept:]))


def declared(here: Here, place: int) -> Link | None:
    """v = (x, y) names the entries of v."""
    progress, left, cells = here.progress, here.members[place - 1], cells_of(here.members[place])
    names = tuple(cell for cell in cells if isinstance(cell, Name) and (not here.is_unknown(cell) or cell == Name("x")))
    is_column = is_vector(here.shape(here.members[place], dict.fromkeys(cells, SCALAR)))
    if not (isinstance(left, Name | Transpose) and is_column and 1 < len(set(names)) == len(cells)):
        return None
    has_columns = any(is_vector(progress.known.get(name)) for name in names)
    if any(name.bold for name in names) or (is_capital(left) and (has_columns or len(cells) not in progress.sizes)):
        return None
    progress.forget(left, *names)
    progress.entries = names
    return Link(here.statement, place, given="definition", effects=(Forget((left, *names)),))


def _with_restated(link: Link, restated: list[Reading]) -> Link:
    """A firm restatement takes the place of hints, and makes the value no new problem."""
    if restated[0].strength == "hinted":
        return link if link.readings else replace(link, readings=tuple(restated))
    own = [each for each in link.readings if each.strength != "hinted"]
    effects = (replace(e, beside=True, conditional=False) if isinstance(e, Pose) else e for e in link.effects)
    return replace(link, readings=(*own, *restated), given=None, effects=tuple(effects))


def _is_space(value: Formula) -> bool:
    return isinstance(value, Set) or (isinstance(value, Apply) and value.operator == "span")


def _has_value(here: Here, head: Formula) -> bool:
    return here.shape(head) is not None and not here.free(head) and not here.is_unknown(head)


def _is_general(here: Here, value: Formula) -> bool:
    """Whether it has no entries written out, and letters that the problem does not have."""
    free = {name for name in here.free(value) if not here.is_unknown(name)}
    return not free <= here.progress.letters and not has_cells(value)


def _answered(here: Here, place: int, heads: tuple[Formula, ...]) -> Link | None:
    head, value, operator = heads[-1], here.members[place], str(here.statement.operators[place - 1])
    # In "the trace of A = 2", the A keeps its value.
    is_owner = is_matrix(here.progress.known.get(head)) and here.shape(value) == SCALAR and bool(cues.named(here.near))
    is_binding = operator in EQUALS and not _is_space(value) and not is_owner
    # Reading the answer may pose a new problem, so these are asked first.
    restates = head in here.progress.pending
    is_restated = operator in EQUALS and _has_value(here, head)
    restated = values.restated(here, head, value, operator) if is_restated else None
    is_general = _is_general(here, value)
    link = answers.answer(here, heads, value)
    if link is None and (is_general or not is_binding):
        return None
    link = replace(link, place=place) if link else Link(here.statement, place, given="definition")
    if restated:
        link = _with_restated(link, restated)
        restates |= restated[0].strength != "hinted"
        if isinstance(head, Transpose) and link.given == "problem":
            link = replace(link, given="definition")
        # Nobody poses a matrix as a product of others, if its name has one already.
        if operator == "=" and here.is_meant and sum(map(bool, map(cells_of, factors_of(value)))) > 1:
            link = replace(link, asks=True)
    if not is_binding:
        return link
    is_open = _is_one_alternative(here)
    bound = (Forget(here.progress.forget(*heads)),) if is_open else _bound(here, heads, value, restates)
    effects = (*link.effects, *bound)
    matrix, following = here.progress.in_letters, here.neighbour(1)
    is_rewritten = following is not None and is_matrix(here.shape(following[1][-1]))
    if matrix and head in names_in(matrix) and not (here.free(matrix) or is_rewritten):
        # A value for its last letter poses that case, unless the work writes it out.
        effects += (Pose("matrix", matrix, head, beside=True),)
    return replace(link, effects=effects)


def assigned(here: Here, place: int, heads: tuple[Formula, ...]) -> Link | None:
    """Names get a value that can be worked out."""
    head, value = heads[-1], here.members[place]
    if pair := vectors.paired(here, value):
        return replace(pair, place=place)
    shape = here.shape(value)
    is_bare_letter = isinstance(value, Name) and here.free(value) and value not in here.progress.letters
    if is_bare_letter or (shape in (None, MISFIT) and not _is_space(value)):
        return None
    if isinstance(head, Apply) and head.operator == "rref":
        return equations.row_step(here, place, head.argument, value, is_reduced=True)
    if isinstance(head, Apply) and (shift := shift_of(head.argument)) and not here.free(shift[1]):
        here.progress.take_up(Pairing(shift[1], firm=True))
    if _has_value(here, head):
        if not isinstance(head, Name | Transpose | Apply) and not all(map(here.is_unknown, names_in(head))):
            return None
        if is_matrix(shape) and _is_general(here, value):
            return Link(here.statement, place, given="definition")
    return _answered(here, place, heads)


def _is_open(here: Here, name: Name, value: Formula) -> bool:
    """Whether the name gets a formula in letters that are still to be found."""
    free = here.free(value)
    has_new_letters = not set(free) <= here.progress.letters and not cells_of(value)
    return not here.is_unknown(name) and (has_new_letters or any(map(here.is_unknown, free)))


def _define(here: Here, head: Name | Call, value: Formula, shape: Shape) -> None:
    """What holds an unknown is put in wherever its name is used."""
    progress, last, free = here.progress, here.members[-1], here.free(value)
    function, arguments = _signature(head)
    if isinstance(head, Call) and set(arguments).isdisjoint(free):
        return
    if isinstance(head, Call) or (not is_vector(shape) and (is_capital(head) or any(map(here.is_unknown, free)))):
        progress.functions[function] = (arguments, last if here.shape(last) == shape and here.free(last) else value)
        if wraps_shift(value) and len(here.members) == 2:
            progress.pending[head] = value
    progress.forget(function)


def _bind(here: Here, name: Formula, value: Formula, shape: Shape, restates: bool) -> Iterator[Bind]:
    progress, last, size = here.progress, here.members[-1], here.shape(value) or shape
    if here.free(value) and is_vector(size):
        progress.forget(name)
        return
    is_figure = is_written_out(last) and not has_node(last, Sum)
    is_pending = not is_figure and (name not in progress.known or name in progress.pending)
    progress.known[name] = SCALAR if size == ANY else size
    progress.stale.discard(name)
    if isinstance(name, Name):
        progress.functions.pop(name, None)
    progress.pending.pop(name, None)
    if is_pending:
        progress.pending[name] = last
    # After a special case, the general value is meant again.
    is_in_case = name not in progress.parameters and any(each in progress.known for each in progress.parameters)
    borrows = progress.in_direction and name == progress.subject
    yield Bind(
        (name,), value, restates, here.letters(value), is_in_case or borrows or name == progress.unworked, borrows
    )


def _pairs(head: Formula, value: Formula) -> list[tuple[Formula, Formula]]:
    """(x, y) = (1, 2) gives each name its own entry."""
    names, parts = parts_of(head), parts_of(value)
    if not names:
        return [(head, value)]
    return list(zip(names, parts, strict=True)) if len(names) == len(parts) else []


def _is_one_alternative(here: Here) -> bool:
    """After "x = 0 or λ = 2", neither letter is known to have that value."""
    before, after = here.neighbour(-1), here.neighbour(1)
    others = (before if here.statement.joiner == "or" else None, after if after and after[0].joiner == "or" else None)
    letters = (letter_of(members[0]) for _, members in filter(None, others) if members[1:])
    return any(letter not in ("", letter_of(here.members[0])) for letter in letters)


def _bound(here: Here, heads: tuple[Formula, ...], value: Formula, restates: bool) -> Iterator[Bind]:
    shape = here.shape(value) or SCALAR
    for head in heads:
        if cells_of(head) and here.progress.in_direction:
            continue
        for name, part in _pairs(head, value):
            if isinstance(name, Call) or (isinstance(name, Name) and _is_open(here, name, part)):
                _define(here, name, part, shape)
                continue
            if isinstance(name, Transpose):
                name, part = name.body, Transpose(part)
            is_bare_root = here.is_unknown(name) and not sub_of(name)
            is_block = parts_of(head) and here.shape(part) not in (SCALAR, ANY)
            if not (is_bare_root or is_block or name == NOUGHT or has_two_signs(value)):
                yield from _bind(here, name, part, shape, restates)


def restating(here: Here, heads: tuple[Formula, ...], link: Link) -> Link:
    """Each later member of the chain is what its names now stand for."""
    value = here.members[link.place]
    shape = here.shape(value)
    if here.statement.operators[link.place - 1] not in EQUALS or shape is None or shape == MISFIT:
        return link
    names = tuple(head for head in heads if head in here.progress.known and here.shape(head) in (shape, shape[::-1]))
    return replace(link, effects=(*link.effects, Bind(names, value, restates=True, letters=here.letters(value))))
