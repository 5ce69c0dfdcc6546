"""Reads a document into statements, each with the words around it."""

from __future__ import annotations

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from derive.checker import cues
from derive.checker.segment import compounds, conventions, cuts, gaps, idioms, phrases, printouts, stacks, tables
from derive.checker.segment.fragments import find_fragments, grouped
from derive.checker.segment.guesses import guessed
from derive.checker.segment.joining import Chain, Joiner, with_columns, with_side_conditions
from derive.checker.segment.members import MemberReader, Piece, Sign, has_sign
from derive.checker.segment.prose import STOP, Sentences, has_words, words_in
from derive.checker.segment.regions import widened, without_markup
from derive.checker.segment.rows import ALIGNED, Fragment, has_relation
from derive.checker.statements import Break, Prose, Statement, Unread
from derive.documents import limits
from derive.documents.document import Document
from derive.documents.source import Source, Stretches
from derive.messages import Refusal, Span, message
from derive.notation import reader
from derive.notation.build import factors_of
from derive.notation.products import cover
from derive.notation.tree import Dots, Formula, Matrix, Product, names_in
from derive.records import record

_MOST_WORDS_IN_ANSWER = 6
_FULL_STOP = re.compile(r"(?<!\.)(?<!right)\.\s*\Z")
_NUMBERING = re.compile(r"\([0-9]{1,2}(?:\.[0-9]+)?\)|[0-9]+(?:[.-][0-9]+)*[a-z]?")
_NUMBERED = re.compile(
    r"(?i)(?:\b(?:fig(?:ure)?|table|theorem|lemma|section|chapter|page|eq(?:uation)?s?)\.?|그림|표|정리|식)[ ~]*\Z"
)
_NOUN = re.compile(r"([^\W\d_]{2,}) \Z")
_LABEL = re.compile(r"[1-9] *(?=[=≈])")
_LINKING = frozenset({"is", "so", "and", "but", "then", "thus", "hence", "since", "as", "gives", "get", "have", "that"})
_AFTER_WORD = re.compile(r"([a-zA-Z]{2,}|[가-힣]+)(?:[0-9]|\(s\))?(?:\*\*|\*|__)? +\Z")
_DASH = re.compile(r"[-–] +(?=\S)")
_NUMERAL = r"[-−]?[0-9]+(?:\.[0-9]+)?"
# A group of three digits may rather be the thousands of the number before it.
_SPACED = re.compile(rf"{_NUMERAL}(?:[^\S\n]+(?![0-9]{{3}}\b){_NUMERAL})+")
_LEADS_TO_VALUE = re.compile(r"(?:\b(?:is|are|be)|[:은는])\s*\Z")
_NEXT_ROW = re.compile(rf"\s*\n\s*{_NUMERAL} +{_NUMERAL}")
_VERB = re.compile(r"^(?:is|are|was|were|be|equals?|gives?|get|to|of|and|or|by)$|[은는이가와과]$")
_NAMED = re.compile(r"(?:[^\W\d]|lambda)_?[0-9₀-₉]? *=|[0-9.]+/[0-9.]+ *[=≈]")


@record
class _Stretch:
    """Maths with no words inside. `title` is that of its column if it stands in a table."""

    first: Fragment
    span: Span
    pieces: list[Piece]
    title: str | None


class _Outline:
    """The blocks of a document, at their places in the edited text."""

    def __init__(self, document: Document, source: Source) -> None:
        self._text = source.text
        self._breaks = [Break(block.kind, block.text, block.level) for block in document.blocks]
        self._starts = [bisect_left(source.origins, block.span.start) for block in document.blocks]
        self._edges = sorted(self._starts + [bisect_left(source.origins, block.span.end) for block in document.blocks])

    def gap(self, start: int, end: int) -> str:
        edges = self._edges[bisect_left(self._edges, start) : bisect_right(self._edges, end)]
        return STOP.join(self._text[a:b] for a, b in pairwise([start, *edges, end]))

    def written(self, span: Span) -> str:
        return self._text[span.start : span.end].strip()

    def breaks(self, after: int, upto: int) -> tuple[Break, ...]:
        return tuple(self._breaks[bisect_right(self._starts, after) : bisect_right(self._starts, upto)])


def _table_matrix(cells: list[list[Span]], span: Span, text: str) -> Formula:
    try:
        return Matrix(tuple(tuple(reader.read(text, cell) for cell in row) for row in cells), span=span)
    except Refusal as refusal:
        return Unread(refusal.message, refusal.span or span, span=span)


def _unread(member: Piece, code: str, **arguments: object) -> Piece:
    if isinstance(member, Sign | Unread) or not member.span:
        return member
    return Unread(message(code, **arguments), member.span, span=member.span)


def _without_label(fragment: Fragment, text: str) -> Fragment:
    """In "class 1 = 5" the 1 belongs to the words."""
    start, end = fragment.span.start, fragment.span.end
    word = None if fragment.delimited else _NOUN.search(text, max(0, start - 20), start)
    label = _LABEL.match(text, start, end) if word and word[1].lower() not in _LINKING else None
    return replace(fragment, span=Span(label.end(), end)) if label else fragment


def _without_dash(fragment: Fragment, text: str) -> Fragment:
    """In "Eigenvalues - 5, 2" the dash is punctuation. After "are" it may also be a minus."""
    start, end = fragment.span.start, fragment.span.end
    dash = None if fragment.delimited else _DASH.match(text, start, end)
    word = _AFTER_WORD.search(text, max(0, start - 20), start) if dash else None
    if not dash or not word or _VERB.search(word[1]):
        return fragment
    is_value = not has_relation(text[start:end]) or (not word[1].islower() and _NAMED.match(text, dash.end(), end))
    return replace(fragment, span=Span(dash.end(), end)) if is_value else fragment


def _in_plain_text(pieces: list[Piece], span: Span, text: str) -> list[Piece]:
    """With no delimiters, what has no relation is maths only if it reads as such, and is not a figure's number."""
    written, before = text[span.start : span.end], text[max(0, span.start - 14) : span.start]
    word = _AFTER_WORD.search(before) if pieces and re.match(r"[-+−–] ", written) else None
    if word and (not _VERB.search(word[1]) or (written[0] in "-–" and not has_relation(written))):
        # In "mean - 3 = 2" the first member has lost its first term.
        pieces = [_unread(pieces[0], "unexpected", text=written[0]), *pieces[1:]]
    if has_relation(written):
        return pieces
    if _NUMBERING.fullmatch(written) and (written[0] == "(" or _NUMBERED.search(before)):
        return []
    members = [piece for piece in pieces if not isinstance(piece, Sign)]
    is_word = (isinstance(m, Unread) or any(name.letter[1:] for name in names_in(m)) for m in members)
    return pieces if members and not any(is_word) else []


def _spaced_row(span: Span, text: str) -> list[Span]:
    """The numbers of "the eigenvalues are 6 4 1". Without the words they may be anything."""
    if not _SPACED.fullmatch(text, span.start, span.end) or _NEXT_ROW.match(text, span.end):
        return []
    before = text[max(0, span.start - 60) : span.start].rpartition("\n")[2]
    words = cues.near(words_in(before))
    is_named = any(each.id == "eigenvector" or (each.index and not cues.rank(words)) for each in cues.named(words))
    # A row of a printed table has no verb, and its title may mean something else there.
    is_named &= bool(_LEADS_TO_VALUE.search(before))
    return [Span(*each.span()) for each in re.compile(r"\S+").finditer(text, span.start, span.end) if is_named]


def _title(text: str, column: Span, row: Span, cell: Span) -> str:
    """A table of answers names each at the start of its row. A glossary does too, but has sentences beside them."""
    above, beside, own = (words_in(text[each.start : each.end]) for each in (column, row, cell))
    is_answer = cell != row and cues.named(beside) and len(re.findall(r"[^\W\d]{2,}", own)) <= _MOST_WORDS_IN_ANSWER
    if (0, len(beside)) in cues.spans(beside, "total-row"):
        return beside
    if not is_answer or cues.named(above):
        return above
    # Under a title such as "marks" or λ₁, the cell need not hold what its row names.
    return beside if cues.leaves_nothing(above, "solving") else f"{beside} {above}"


def _stretches(text: str, grids: Sequence[tables.Grid]) -> Iterator[_Stretch]:
    numeric = {grid.span: cells for grid in grids if (cells := tables.numbers_of(grid, text)) is not None}
    titles = {
        cell: f"{_title(text, title, row[0], cell)} :"
        for grid in grids
        for row in grid.rows[1:]
        for title, cell in zip(grid.rows[0], row, strict=False)
    }
    bare = tables.with_cells_parted(without_markup(text), grids)
    of_numbers, titled, members = Stretches(numeric), Stretches(titles), MemberReader(text)
    fragments = limits.few(f for f in find_fragments(text, bare) if not of_numbers.around(f.span.start))
    groups = [*grouped(fragments, text, titled), *([Fragment(span, True, True)] for span in numeric)]
    symbols = 0
    for group in sorted(groups, key=lambda group: group[0].span.start):
        group[0] = _without_dash(_without_label(group[0], text), text)
        span, pieces = Span(group[0].span.start, group[-1].span.end), list[Piece]()
        is_too_long = span.end - span.start > limits.LONGEST_FORMULA
        symbols += 0 if is_too_long or span in numeric else limits.symbols_to_read(text, span)
        if symbols > limits.MOST_SYMBOLS:
            rest = Span(span.start, len(text))
            yield _Stretch(group[0], rest, [Unread(limits.TOO_MUCH, Span(span.start, span.start + 1), span=rest)], None)
            return
        if is_too_long:
            pieces = [Unread(limits.TOO_LONG, Span(span.start, span.start + 1), span=span)]
        elif span in numeric:
            pieces = [_table_matrix(numeric[span], span, text)] if numeric[span] else []
        elif any(fragment.delimited for fragment in group):
            pieces = members.pieces([fragment.span for fragment in group])
        elif row := _spaced_row(span, text):
            pieces = [_table_matrix([row], span, text)]
        else:
            pieces = _in_plain_text(members.pieces([fragment.span for fragment in group]), span, text)
        if pieces and group[-1].unfinished:
            pieces[-1] = _unread(pieces[-1], "unfinished")
        pieces = phrases.paired(pieces)
        if (pieces := phrases.with_braces(pieces, members)) not in ([], [Dots()]):
            cell = titled.around(span.start)
            yield _Stretch(group[0], span, pieces, "" if span in numeric else titles[cell] if cell else None)


def _rephrase(stretches: Sequence[_Stretch], text: str) -> None:
    """The name in "rank of $A$ = 4" is a stretch of its own."""
    for stretch, after in zip(stretches, [*stretches[1:], None], strict=False):
        before = text[max(0, stretch.span.start - 50) : stretch.span.start]
        if stretch.pieces[1:]:
            stretch.pieces[:] = phrases.with_property(stretch.pieces, before)
        elif after and not text[stretch.span.end : after.span.start].strip("$\\() "):
            stretch.pieces[0], *after.pieces[:] = phrases.with_property([*stretch.pieces, *after.pieces], before)


def _has_own_left_side(after: _Stretch, before: _Stretch, outline: _Outline) -> bool:
    """Whether a row's first member stands left of the aligned sign, or opens the row before it too."""
    first, *rest = after.pieces
    if isinstance(first, Sign) or not first.span or not has_sign(rest[:1]) or not has_sign(before.pieces):
        return False
    is_aligned = ALIGNED.match(outline.written(Span(first.span.end, min(first.span.end + 20, after.span.end))))
    return bool(is_aligned) or first == before.pieces[0]


def _multiplied(stretches: Sequence[_Stretch], outline: _Outline) -> tuple[list[_Stretch], list[int]]:
    """Joins the matrices that stand apart but make a product. Each place where it does so is a guess."""
    out, places = list(stretches[:1]), list[int]()
    for after in stretches[1:]:
        before = out[-1]
        left, right = before.pieces[-1], after.pieces[0]
        is_free = before.title is after.title is None and after.span.start - before.span.end < 200
        is_free = is_free and not _has_own_left_side(after, before, outline)
        if is_free and cuts.are_factors(before.pieces, outline.gap(before.span.end, after.span.start), after.pieces):
            assert isinstance(left, Formula) and isinstance(right, Formula)
            product = Product((*factors_of(left), *factors_of(right)), span=cover(left, right))
            pieces = [*before.pieces[:-1], product, *after.pieces[1:]]
            out[-1] = replace(before, span=cover(before, after), pieces=pieces)
            places.append(before.span.end)
        else:
            out.append(after)
    return out, places


def _spoil_halves(stretches: Sequence[_Stretch], outline: _Outline) -> None:
    def is_cut(before: _Stretch, after: _Stretch) -> bool:
        gap, delimited = outline.gap(before.span.end, after.span.start), before.first.delimited & after.first.delimited
        return before.title is after.title is None and cuts.is_cut(before.pieces, gap, after.pieces, delimited)

    for before, after in [pair for pair in pairwise(stretches) if is_cut(*pair)]:
        before.pieces[-1] = _unread(before.pieces[-1], "unfinished")
        after.pieces[0] = _unread(after.pieces[0], "unfinished")


def _reasons(stretches: Sequence[_Stretch], outline: _Outline) -> dict[int, range]:
    """Of each display that goes on with an earlier one, the formulas in the sentence between them."""
    found = {}
    for last, index in pairwise(k for k, stretch in enumerate(stretches) if stretch.first.alone):
        if index - last < 8 and stretches[index].pieces[0] in (Sign("RELATION", "="), Sign("RELATION", "≈")):
            words = (outline.gap(a.span.end, b.span.start) for a, b in pairwise(stretches[last : index + 1]))
            if gaps.is_reason(" ".join(words)):
                found[index] = range(last + 1, index)
    return found


def _chains(stretches: Sequence[_Stretch], outline: _Outline) -> list[Chain]:
    joiner, at, line, reasons = Joiner(), 0, 1, _reasons(stretches, outline)
    in_reasons, in_remark = {index for between in reasons.values() for index in between}, False
    for index, stretch in enumerate(stretches):
        first, gap = stretch.first, outline.gap(at, stretch.span.start)
        is_new_line = gaps.ends_line(gap, first.delimited and stretches[index - 1].first.delimited)
        # A reason at the end of a display's line takes the rest of that line.
        in_remark &= first.alone and not is_new_line and "$" not in gap
        in_remark |= bool(at) and gaps.opens_aside(gap)
        line += is_new_line
        words = has_words(words_in(gap))
        tie = "," if first.listed and not words else gaps.joiner(gap) if at else ""
        is_aside = first.in_words or index in in_reasons or in_remark
        may_comment = bool(at) and gaps.may_comment(
            outline.written(stretches[index - 1].span), gap, outline.written(stretch.span)
        )
        template = Chain([], [], tie, index, line, first.alone, is_aside=is_aside, may_comment=may_comment)
        is_new_cell = bool(stretch.title) and ("|" in gap or "&" in gap or not first.delimited)
        may_continue = first.resumes or index in reasons or gaps.lets_go_on(gap, joiner.waiting is not None)
        joiner.add(stretch.pieces, template, may_continue and not is_new_cell and not first.in_words, words)
        at = stretch.span.end
    limits.few(joiner.chains)
    limits.refuse_many_claims(sum(len(chain.operators) for chain in joiner.chains))
    return with_side_conditions(with_columns(joiner.chains))


def _prose(
    chains: Sequence[Chain], stretches: Sequence[_Stretch], outline: _Outline, text: str
) -> list[tuple[int, Prose]]:
    sentences, at, done, was_plain = Sentences(), 0, 0, False

    def pass_words(end: int, is_plain: bool) -> None:
        stop = ". " if _FULL_STOP.search(text, max(0, at - 40), at) else ""
        sentences.add_words(stop + outline.gap(at, end), was_plain and is_plain)

    for chain in chains:
        for stretch in stretches[done : chain.stretch + 1]:
            pass_words(stretch.span.start, not stretch.first.delimited)
            at, was_plain = stretch.span.end, not stretch.first.delimited
        done = chain.stretch + 1
        sentences.add_statement(chain.alone, stretches[chain.stretch].title or "")
    if stretches[done:]:
        at = stretches[-1].span.end
    pass_words(len(text), True)
    return sentences.of_statements()


def segment(document: Document) -> tuple[Source, tuple[Statement, ...]]:
    """The spans in the formulas point into the source that is given back."""
    source = conventions.settled(widened(printouts.rejoined(guessed(document.source))))
    source = compounds.respelled(idioms.plainly_typed(source))
    grids = list(tables.find_tables(source.text))
    if (flat := stacks.unstacked(source, Stretches(grid.span for grid in grids))) is not source:
        source, grids = flat, list(tables.find_tables(flat.text))
    outline, stretches = _Outline(document, source), list(_stretches(source.text, grids))
    _rephrase(stretches, source.text)
    stretches, places = _multiplied(stretches, outline)
    source = source.with_guesses((at, "product") for at in places)
    _spoil_halves(stretches, outline)
    chains, statements, passed = _chains(stretches, outline), list[Statement](), -1
    for chain, (sentence, prose) in zip(chains, _prose(chains, stretches, outline, source.text), strict=True):
        stretch = stretches[chain.stretch]
        statement = Statement(
            tuple(chain.members),
            tuple(chain.operators),
            chain.joiner,
            prose,
            outline.breaks(passed, stretch.span.start),
            sentence,
            chain.line,
            chain.alone,
            chain.headless,
            in_table=stretch.title is not None,
            delimited=stretch.first.delimited,
            is_aside=chain.is_aside,
        )
        statements.append(statement)
        passed = stretch.span.start
    return source, tuple(statements)
