"""The load pass: takes the mark-up out of a hand-in's text, by the rules of LaTeX, Markdown or plain text."""

from __future__ import annotations

import re
import unicodedata
from collections.abc import Iterator
from importlib import import_module
from itertools import groupby

from derive.documents import limits
from derive.documents.buffer import Buffer
from derive.documents.document import Document
from derive.documents.handin import Format, HandIn
from derive.documents.source import Source
from derive.documents.texts import from_text

_PARTED = re.compile(
    r"[\u1100-\u115f][\u1160-\u11ff]+|[a-zA-Z][\u0300-\u036f]+(?=[a-z]{2})|(?<=[a-zA-Z][a-z])[a-z][\u0300-\u036f]+"
)
_WHOLE_TEX = re.compile(r"^[ \t]*\\(?:documentclass|begin\{document\})", re.MULTILINE)
_SURELY_TEX = re.compile(r"\\(?:usepackage|(?:sub)*section|item\b)|^[ \t]*%", re.MULTILINE)
_PROBABLY_TEX = re.compile(r"\\\[|\\begin\{(?:align|equation|gather)|\\%")
_SURELY_MARKDOWN = re.compile(r"\A---\n|^```|^#{1,6} |\]\(http|\\\\\)|\{% ?end|\{\{<", re.MULTILINE)
_PROBABLY_MARKDOWN = re.compile(
    r"\*\*\w|[$`\\]|</?[a-z!]|^ {0,3}(?:>|:::|!!!|~~~|===|---)|\]\(|~~|://|\[/[a-z]+\]|math::", re.MULTILINE
)


def format_of(text: str) -> Format:
    if _WHOLE_TEX.search(text) and "```" not in text:
        return "latex"
    if _SURELY_MARKDOWN.search(text):
        return "markdown"
    if _SURELY_TEX.search(text) or (_PROBABLY_TEX.search(text) and not re.search(r"\*\*\w", text)):
        return "latex"
    return "markdown" if _PROBABLY_MARKDOWN.search(text) else "plain"


def _composed(source: Source) -> Source:
    """macOS may keep the letters of a syllable, or a letter and its accent, apart. The hat of v̂ is left as it is."""
    if unicodedata.is_normalized("NFC", source.text):
        return source
    return source.edited(
        (*word.span(), unicodedata.normalize("NFC", word[0])) for word in _PARTED.finditer(source.text)
    )


def _buffers(hand_in: HandIn) -> Iterator[Buffer]:
    for _, group in groupby(hand_in.spans(), lambda pair: pair[0].document):
        passages, spans = zip(*group, strict=True)
        text = hand_in.text[spans[0].start : spans[-1].end]
        buffer = Buffer(_composed(Source(hand_in.text, text, range(spans[0].start, spans[-1].end + 1))))
        # Each format has a module of its name, which is loaded only for such a file.
        import_module(f"derive.documents.{passages[0].format or format_of(text)}").read(buffer)
        yield buffer


def _joined(sources: list[Source]) -> Source:
    if len(sources) == 1:
        return sources[0]
    text = "\n\n".join(source.text for source in sources)
    origins = [at for source in sources for at in (*source.origins, source.origins[-1])][:-1]
    return Source(sources[0].original, text, origins, tuple(each for source in sources for each in source.guesses))


def load(work: str | HandIn) -> Document:
    hand_in = from_text(work) if isinstance(work, str) else work
    limits.refuse_many_bytes(hand_in.text)
    buffers = list(_buffers(hand_in))
    source = _joined([buffer.source for buffer in buffers])
    limits.refuse_many_signs(source.text)
    blocks = sorted((block for buffer in buffers for block in buffer.blocks), key=lambda block: block.span.start)
    return Document(hand_in, source, tuple(blocks))
