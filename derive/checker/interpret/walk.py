"""Goes through a part's statements in order, and gives each link its readings and its effects."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret import bindings, chains, problems, tables
from derive.checker.interpret.general import Generalities
from derive.checker.interpret.progress import SUBJECT, Here, Outline, Progress
from derive.checker.interpret.run_ons import with_run_ons
from derive.checker.interpret.shapes import Shape, cells_of, is_matrix
from derive.checker.interpret.syntax import is_row_operation, letter_of
from derive.checker.readings import Bind, Effect, Forget, Gives, Link, Pairing, Pose, Reason, Same
from derive.checker.resolve.factors import has_gram
from derive.checker.resolve.habits import INDICES
from derive.checker.resolve.scope import Scope, shift_of
from derive.checker.split import changes_topic
from derive.checker.statements import FORMULA, Statement, Unread
from derive.notation.tree import Formula, Name, Number, walk

# A heading or a new item counts for so many letters of prose.
_BREAK = 60


def _is_range(statement: Statement) -> bool:
    """1 ≤ i ≤ n"""
    members = statement.members
    is_order = len(members) == 3 and all(each in ("<", "≤") for each in statement.operators)
    return is_order and isinstance(members[0], Number) and isinstance(members[1], Name) and members[1].letter in INDICES


def _may_be_matrix(member: Formula) -> bool:
    return isinstance(member, Unread) and member.reason.code in ("ragged", "unclosed-bracket", "unknown-command")


def _has_heading(statement: Statement) -> bool:
    return any(mark.kind == "heading" for mark in statement.breaks)


def _starts_case(progress: Progress, statement: Statement, first: Formula) -> bool:
    """A value for a letter of the matrix is a special case, which lasts until a heading or the next case."""
    if not statement.operators or not progress.is_parameter(first) or statement.joiner in (",", "and"):
        return False
    return statement.operators[0] == "=" or (statement.operators[0] == "≠" and first in progress.known)


def _is_figure(here: Here, node: Formula) -> bool:
    """Whether it belongs to a worked example, and not to theory."""
    if isinstance(node, Name):
        return node in here.progress.known and (here.is_unknown(node) or node.letter == "σ") and node.sub.isdecimal()
    return bool(cells_of(node) or shift_of(node)) or (isinstance(node, Number) and node.text not in ("0", "1", "2"))


def _hide_example(here: Here) -> dict[Formula, Shape]:
    """Under a new heading, a relation without figures is theory, though its letters had values in an example."""
    if not here.progress.stale or here.progress.is_set:
        return {}
    progress, nodes = here.progress, [node for member in here.members for node in walk(member)]
    known = {node for node in nodes if isinstance(node, Name) and node in progress.known}
    is_stale = sum(node in known for node in nodes) > 1 and known <= progress.stale
    if not (is_stale and here.statement.operators) or any(_is_figure(here, node) for node in nodes):
        return {}
    return {name: progress.known.pop(name) for name in known}


def _is_read_as_it_stands(link: Link) -> bool:
    return bool(link.readings) and isinstance(link.readings[0].claim, Same)


def _as_gram(effect: Effect) -> Effect:
    return replace(effect, is_gram=True) if isinstance(effect, Pose) else effect


def _finished(here: Here, links: list[Link], before: tuple[Effect, ...]) -> Iterator[Link]:
    """The links of a statement share a stage, and hints about what is not meant are only mentions."""
    if before:
        first = links[0] if links else Link(here.statement, 0, silent=True)
        links = [replace(first, before=(*before, *first.before)), *links[1:]]
    stage = next((link.stage for link in links if link.stage), "")
    for link in (with_run_ons(here, each) for each in links):
        if not here.is_meant and link.readings and all(each.strength == "hinted" for each in link.readings):
            link = replace(link, given=link.given or "mention", asks=False, is_meant=False)
        yield link if link.stage or not stage else replace(link, stage=stage)


class _Walk:
    def __init__(self, scope: Scope, setting: Outline | None) -> None:
        self.scope, self.progress, self.general = scope, Progress(), Generalities(scope)
        self.table_end = 0
        self.hidden: dict[Formula, Shape] = {}
        if setting:
            size = setting.shape[1]
            self.progress.pose([size])
            self.progress.is_set, self.progress.given = True, set(setting.given)
            self.progress.is_unnamed, self.progress.known[SUBJECT] = True, (size, size)
            self.progress.table = setting.shape if setting.is_table else None

    def _cross_gap(self, statement: Statement) -> None:
        """Headings and words between two statements loosen the hold of what came before."""
        progress = self.progress
        if changes_topic(statement):
            progress.stale, progress.pending = set(progress.known), {}
            progress.in_direction, progress.focus = False, Pairing()
        if _has_heading(statement):
            self.general.change_topic()
            progress.pending = {}
        progress.has_moved_on |= any(mark.kind != "code" for mark in statement.breaks) or len(statement.prose.gap) > 200
        is_item = any(mark.kind == "item" for mark in statement.breaks)
        is_next = (is_item or FORMULA in statement.prose.before) and not cues.says(statement.prose.gap, "solving")
        is_first = is_item and cues.says(statement.prose.gap, "offering")
        progress.lists_options = is_first or (progress.lists_options and is_next and not _has_heading(statement))
        # The next item of a list may be about any eigenvalue.
        if is_item:
            progress.focus = replace(progress.focus, shared=True)
        if progress.focus.firm and cues.says(statement.prose.gap, "second", "third", "another"):
            progress.focus = replace(progress.focus, firm=False)

    def _end_case(self, statement: Statement, first: Formula) -> Iterator[Link]:
        progress = self.progress
        is_over = _has_heading(statement) or _starts_case(progress, statement, first)
        if is_over and (names := progress.forget(*progress.parameters)):
            progress.letters.update(name for name in progress.parameters if name in names)
            yield Link(statement, 0, before=(Forget(names),), silent=True)

    def _members(self, here: Here, heads: tuple[Formula, ...]) -> list[Link]:
        """A statement that neither adds to the latest list nor works on it ends that list."""
        progress, listed = self.progress, self.progress.role
        first = None if heads else chains.first_link(here, self.general)
        if not heads and not first and progress.role is listed:
            progress.role = None
        links = [chains.Pair(here, self.general, heads, place).link() for place in range(1, len(here.members))]
        if heads and links[0].place == 1 and not _is_read_as_it_stands(links[0]) and progress.role is listed:
            progress.role = None
        return [first, *links] if first else links

    def _chain(self, here: Here) -> Iterator[Link]:
        heads, before, last = chains.heads_of(here), tuple(problems.name_subject(here)), here.members[-1]
        links, count = self._members(here, heads), len(heads)
        if heads and any(isinstance(each, Bind) for each in links[count - 1].effects):
            links[count:] = [bindings.restating(here, heads, each) for each in links[count:]]
        if links and (posed := problems.shown_matrix(here, heads, links)):
            links[-1] = replace(links[-1], effects=(*links[-1].effects, posed))
        if not heads and any(map(has_gram, here.members)):
            links = [replace(each, effects=tuple(map(_as_gram, each.effects))) for each in links]
        if is_matrix(here.shape(last)) and cells_of(last):
            self.progress.last_matrix = last
        claims = (reading.claim for link in links for reading in link.readings if reading.strength == "named")
        self.progress.has_scores |= any(isinstance(each, Gives) and each.quantity.stage == "scores" for each in claims)
        is_called_z = any(letter_of(each) == "z" for each in heads) and not is_matrix(here.shape(last))
        self.progress.has_scores |= is_called_z and bool(self.progress.table)
        if here.statement.operators:
            self.progress.unworked = heads[0] if heads and links[-1].given == "problem" else None
        if any(link.stage == "diagonalisation" for link in links):
            # The vectors have been put together, so their entries' letters are free again.
            self.progress.in_direction, self.progress.focus = False, Pairing()
        return _finished(here, links, before)

    def _statement(self, index: int, statement: Statement) -> Iterator[Link]:
        progress, members = self.progress, self.scope.members[index]
        self._cross_gap(statement)
        yield from self._end_case(statement, members[0])
        here = Here(self.scope, index, bindings.expand(progress, members), progress)
        progress.known = self.hidden | progress.known if self.hidden else progress.known
        self.hidden = _hide_example(here)
        if index < self.table_end or is_row_operation(statement) or _is_range(statement):
            given: Reason = "problem" if index < self.table_end else "hypothesis" if _is_range(statement) else "choice"
            yield from (Link(statement, place, given=given) for place in range(1, len(members)))
            if given == "choice":
                # A matrix may keep its name through a row operation.
                progress.pending = {}
        elif cells_of(here.members[-1]) and (rows := tables.rows_from(here)):
            self.table_end = index + len(rows)
            yield tables.table(here, rows)
        else:
            yield from self._chain(here)

    def links(self) -> Iterator[Link]:
        is_doubted, distance = False, 0
        for index, statement in enumerate(self.scope.part.statements):
            is_doubted |= changes_topic(statement) or any(mark.kind in ("code", "picture") for mark in statement.breaks)
            distance += len(statement.prose.gap) + _BREAK * len(statement.breaks)
            for link in self._statement(index, statement):
                yield replace(link, doubted=link.doubted or is_doubted, distance=distance)
                is_doubted = link.doubt == "unreadable" and any(map(_may_be_matrix, statement.members))


def interpret(scope: Scope, setting: Outline | None) -> list[Link]:
    return list(_Walk(scope, setting).links())
