"""Finds tables. One of numbers is a matrix, and in any other a header speaks for its column."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from derive.checker import cues
from derive.documents.source import Stretches
from derive.messages import Span
from derive.notation import cells
from derive.records import record

_LATEX = re.compile(
    r"\\begin\{(?:tabular|longtable)\}(?:\[\w\])?\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*\}"
    r"((?:(?!\\begin\{(?:tabular|longtable)).)*?)\\end\{(?:tabular|longtable)\}",
    re.DOTALL,
)
_MARKDOWN = re.compile(
    r"^[ \t]*\|?.*\|.*\n[ \t]*\|?[ \t]*:?-+:?[ \t]*(?:\|[ \t]*:?-+:?[ \t]*)+\|?[ \t]*(?:\n.*\|.*)+", re.MULTILINE
)
_NUMBER = r"[-−]?[0-9]+(?:\.[0-9]+|/[0-9]+)?"
_PLAIN = re.compile(rf"^(?:[ \t]*{_NUMBER}(?:[ \t]+{_NUMBER})+[ \t]*(?:\n\n?|\Z)){{2,}}", re.MULTILINE)
_WORD_AND_UNIT = r"(?:[a-zA-Z]{2,}|[가-힣]+)(?: ?\([^()\n]{1,8}\))?"
_NAMED_LIST = re.compile(rf"(?m)^[ \t]*({_WORD_AND_UNIT}) ?:[ \t]*({_NUMBER}(?:,?[ \t]+{_NUMBER}){{2,}})[ \t]*$\n?")
_ALIGNED_CELL = re.compile(r"\S+(?: \S+)*")
_RULES = re.compile(r"\\(?:hline|toprule|midrule|bottomrule|endhead|endfirsthead)|\[[0-9.]+\w\w\]")
_NUMERIC_CELL = re.compile(rf"[$`\s]*(?:{_NUMBER}|-?\\[dt]?frac\{{[0-9]+\}}\{{[0-9]+\}})[$`\s]*")
# Columns and rows that are calculated from the data are no part of it.
_WORKED_COLUMN = re.compile(
    r"(?i)[-−]\s*(?:\\bar|\\overline|\\mu|mean|.\u0304|[μȳ])|\^\{?2|²|product|deviation|\bxy\b|곱|편차"
)
_WORKED_ROW = re.compile(r"(?i)\b(?:sum|total|mean|average)\b|Σ|∑|합|평균")
_MARKS = "$` \t\n\u00a0"
_DOTS = re.compile(r"⋮|…|\.\.\.|\\[vcl]?dots")


@record
class Grid:
    """The first row is the header, which a table in plain text has empty."""

    span: Span
    rows: tuple[tuple[Span, ...], ...]


def _row(text: str, row: Span, separator: str) -> tuple[Span, ...]:
    edges = [row.start - 1, *(f.start() for f in re.compile(separator).finditer(text, row.start, row.end)), row.end]
    return tuple(cells.stripped(text, Span(start + 1, end)) for start, end in pairwise(edges))


def _aligned(text: str) -> Iterator[Grid]:
    """Titles that are set apart by wide gaps, and under each of them a column of values."""
    if not re.search(r"\S(?:[^\S\n]{2}|[^\S\n ])", text):
        return
    table: list[tuple[Span, ...]] = []
    indent = 0
    for line in (*re.finditer(r"^.*$", text, re.MULTILINE), None):
        row = tuple(Span(*cell.span()) for cell in _ALIGNED_CELL.finditer(text, *line.span())) if line else ()
        # A row that starts far to the right has left its first cells empty.
        goes_on = line and table[1:] and 0 < len(row) < len(table[0]) and row[0].start - line.start() > indent + 8
        if table and line and re.search("[0-9]|⋮", line[0]) and (len(row) == len(table[0]) or goes_on):
            table.append((*[Span(row[0].start, row[0].start)] * (len(table[0]) - len(row)), *row))
            continue
        if table[2:] or (table[1:] and table[0][2:]):
            yield Grid(Span(table[0][0].start, table[-1][-1].end), tuple(table))
        is_header = line and len(row) > 1 and not re.search(r"[=\[\]|$&\\:]|(?<!\S)[-−]?[0-9]", line[0])
        table, indent = ([row], row[0].start - line.start()) if line and is_header else ([], 0)


def _untitled(rows: Sequence[tuple[Span, ...]]) -> Grid:
    start = rows[0][0].start
    return Grid(Span(start, rows[-1][-1].end), ((Span(start, start),) * len(rows[0]), *rows))


def _named_lists(text: str) -> Iterator[Grid]:
    """Lines such as "height: 150, 160, 172", unless the word names a result."""
    runs: list[list[re.Match[str]]] = []
    for line in (each for each in _NAMED_LIST.finditer(text) if not cues.named(each[1].lower())):
        runs += [[]] * (not runs or runs[-1][-1].end() != line.start())
        runs[-1].append(line)
    for run in runs:
        numbers = (re.compile(_NUMBER).finditer(text, *line.span(2)) for line in run)
        rows = [(Span(*line.span(1)), *(Span(*x.span()) for x in own)) for line, own in zip(run, numbers, strict=True)]
        if rows[1:] and len(set(map(len, rows))) == 1:
            yield _untitled(rows)


def find_tables(text: str) -> Iterator[Grid]:
    ruleless = _RULES.sub(lambda found: " " * len(found[0]), text)
    for found in _LATEX.finditer(ruleless):
        lines = re.compile(r"(?:\\begin\{(\w*matrix)\}.*?\\end\{\1\}|\\[^\\]|[^\\])+", re.DOTALL).finditer(
            ruleless, *found.span(1)
        )
        outside_matrices = r"(?<!\\)&(?![^$]*\\end\{\w*matrix\})"
        rows = [
            _row(ruleless, Span(line.start() + (ruleless[line.start() - 1] == "\\"), line.end()), outside_matrices)
            for line in lines
            if "&" in line[0]
        ]
        yield Grid(Span(*found.span()), tuple(rows))
    for found in _MARKDOWN.finditer(text) if "|" in text and "--" in text else ():
        lines = re.compile(r"^[ \t]*\|?(.*?)\|?[ \t]*$", re.MULTILINE).finditer(text, *found.span())
        rows = [_row(text, Span(*line.span(1)), r"(?<!\\)\|") for line in lines if line[0].strip()]
        yield Grid(Span(*found.span()), (rows[0], *rows[2:]))
    yield from _named_lists(text)
    aligned = list(_aligned(text))
    yield from aligned
    taken = Stretches(grid.span for grid in aligned)
    for found in _PLAIN.finditer(text):
        if taken.around(found.start()):
            continue
        lines = re.compile(r".+").finditer(text, *found.span())
        rows = [tuple(Span(*cell.span()) for cell in re.compile(r"\S+").finditer(text, *line.span())) for line in lines]
        yield _untitled(rows)


def _inside_marks(text: str, cell: Span) -> Span:
    content = text[cell.start : cell.end]
    start = cell.end - len(content.lstrip(_MARKS))
    return Span(start, start + len(content.strip(_MARKS)))


def numbers_of(grid: Grid, text: str) -> list[list[Span]] | None:
    """The cells of a table that holds numbers only, but for labels. Empty if rows are left out."""
    header, *body = grid.rows or [()]
    if any(_DOTS.search(text, cell.start, cell.end) for row in body for cell in row):
        return []
    kept = [k for k, cell in enumerate(header) if not _WORKED_COLUMN.search(text, cell.start, cell.end)]
    body = [row for row in body if not _WORKED_ROW.search(text, row[0].start, row[0].end)]
    if 1 < len(kept) < len(header) and all(len(row) == len(header) for row in body):
        header, *body = (tuple(row[k] for k in kept) for row in (header, *body))
    if len(body) < 2 or any(len(row) != len(header) for row in body):
        return None
    if any(
        re.search(r"(?i)eigen|variance|ratio|share|lambda|λ|고유|분산", text[cell.start : cell.end]) for cell in header
    ):
        return None
    firsts = [text[row[0].start : row[0].end].strip("$` ") for row in body]
    title = text[header[0].start : header[0].end]
    is_counter = firsts == [str(k) for k in range(1, len(body) + 1)] and (
        len(header) > 2 or "ample" in title or "표본" in title
    )
    is_variable = (re.fullmatch(r"[$`]*[a-hx-zA-Z](?:_?\{?1\}?|₁)?[$`]*|", title) and title != "") or header[
        0
    ].start == header[0].end == grid.span.start
    has_labels = (is_counter and not is_variable) or not all(map(_NUMERIC_CELL.fullmatch, firsts))
    rows = [list(row[has_labels:]) for row in body]
    if not rows[0] or not all(_NUMERIC_CELL.fullmatch(text, cell.start, cell.end) for row in rows for cell in row):
        return None
    return [[_inside_marks(text, cell) for cell in row] for row in rows]


def with_cells_parted(text: str, grids: Sequence[Grid]) -> str:
    """A mark that is no maths stands between the cells, so that no formula runs from one into the next."""
    characters = list(text) if grids else []
    for grid in grids:
        characters[grid.span.start : grid.span.end] = text[grid.span.start : grid.span.end].replace("|", "#")
        for cell in (cell for row in grid.rows for cell in row[1:] if text[cell.start - 2 : cell.start] == "  "):
            characters[cell.start - 1] = "#"
    return "".join(characters) or text
