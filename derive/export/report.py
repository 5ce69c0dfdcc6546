"""Words a checked derivation: as a compiler would in a terminal, and as JSON."""

from __future__ import annotations

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from derive.checker.findings import Checked, Finding
from derive.documents import places
from derive.export.phrases import joiners, say, sentence, wording
from derive.export.refusals import excerpt
from derive.export.wrapping import NARROWEST, wrapped
from derive.messages import Message, message
from derive.notation.latex import latex
from derive.notation.text import board

SCHEMA = 1
_STATUSES = ("wrong", "carried", "suspected", "undecided", "unreadable", "correct", "given")
_COLOURS = {"wrong": "1;31", "carried": "33", "suspected": "1;34", "undecided": "35", "unreadable": "35"}
_WITHOUT_VALUES = ("witness-misshapen", "witness-zero-vector")
_WHY_GIVEN = ("problem", "definition", "choice", "hypothesis", "mention")


def shown_status(finding: Finding) -> str:
    """Programs see a suspected claim as undecided. People see it as a kind of its own."""
    return "suspected" if finding.suspected else finding.status


def error_code(finding: Finding) -> str:
    """Of the sentence that names a wrong claim's mistake, or else its quantity, or else its stage."""
    if finding.mistake:
        return f"mistake-{finding.mistake}"
    return own if (own := f"slip-of-{finding.quantity}") in wording("en") else f"slip-{finding.stage or 'other'}"


@dataclass(frozen=True)
class Telling:
    """With `hint`, a wrong or suspected claim gets its place and its kind, and no value that gives the answer away."""

    checked: Checked
    lang: str = "en"
    hint: bool = False

    def reason(self, finding: Finding) -> Message | None:
        if finding.suspected:
            supposing = finding.supposing
            return message("suspected-as", supposing=supposing) if supposing else message("suspected-as-written")
        if finding.status == "given" and finding.reason in _WHY_GIVEN:
            return message(f"given-{finding.reason}")
        if finding.status == "wrong":
            advice = message(f"advice-{finding.mistake}") if finding.mistake and not self.hint else ""
            return message("two-sentences", first=message(error_code(finding)), second=advice)
        if finding.from_line is not None:
            return message("carried-from", place=self.checked.hand_in.place(finding.from_line))
        return finding.why

    def witness(self, finding: Finding) -> Message | None:
        if shown_status(finding) not in ("wrong", "suspected") or finding.why is None:
            return None
        return None if self.hint and finding.why.code not in _WITHOUT_VALUES else finding.why

    def comments(self, finding: Finding) -> list[Message]:
        comments = [each for each in (self.reason(finding), self.witness(finding)) if each]
        if finding.suspected and finding.mistake:
            comments.append(message("suspected-cause", mistake=message(f"mistake-{finding.mistake}")))
        return [*comments, *finding.notes]

    def _second_look(self, code: str) -> Message:
        found = places.distinct(finding.place for finding in self.checked.findings if finding.suspected)
        if not all(map(places.is_line, found)):
            return message(f"{code}-places", places=places.listed(found))
        return message(f"{code}-{'several' if found[1:] else 'one'}", lines=places.line_numbers(found))

    def unread(self) -> list[Message]:
        return places.distinct(map(self.checked.hand_in.place, self.checked.unread))

    def caveats(self) -> list[Message]:
        """What was guessed at, or left out."""
        hand_in, unread = self.checked.hand_in, self.unread()
        pictures = [message("unread-pictures", places=places.listed(unread))] if unread else []
        return [*[message("transcript-is-a-guess")] * hand_in.has_transcript, *pictures, *hand_in.notices]

    def source_of(self, finding: Finding) -> str:
        return self.checked.source.original[finding.span.start : finding.span.end].strip()

    @cached_property
    def _counts(self) -> Counter[str]:
        return Counter(map(shown_status, self.checked.findings))

    @property
    def status(self) -> str:
        """The verdict as the status of a claim, whose look it takes."""
        if self.checked.verdict != "unsure":
            return self.checked.verdict
        return "suspected" if self._counts["suspected"] else "undecided"

    def verdict(self) -> Message:
        checked, counts = self.checked, self._counts
        if counts["suspected"] and not counts["wrong"]:
            return self._second_look("verdict-suspected")
        if checked.verdict == "unsure" and not counts["undecided"] + counts["unreadable"] + counts["correct"]:
            return message("verdict-nothing")
        where = places.at(checked.first_wrong.place) if checked.first_wrong else None
        return message(f"verdict-{checked.verdict}", where=where)

    def details(self) -> list[Message]:
        checked, counts = self.checked, self._counts
        lines = [*self.caveats(), *(message("assumed", assumption=each) for each in checked.assumptions)]
        if checked.missing:
            lines.append(message("still-missing", stages=tuple(message(f"stage-{s}") for s in checked.missing)))
        if tally := tuple(message(f"count-{status}", count=counts[status]) for status in _STATUSES if counts[status]):
            lines.append(message("claims-counted", counts=tally))
        if counts["suspected"] and counts["wrong"]:
            lines.append(self._second_look("also-suspected"))
        return lines

    def summary(self) -> list[Message]:
        return [*self.details(), self.verdict()]


def _claim(finding: Finding, telling: Telling) -> dict[str, Any]:
    lang, reason, witness = telling.lang, telling.reason(finding), telling.witness(finding)
    evidence = "tested" if finding.tested else "proved"
    line, column = telling.checked.position(finding)
    return {
        "line": line,
        "column": column,
        "place": say(finding.place, lang),
        "part": finding.part,
        "source": telling.source_of(finding),
        "read_as": latex(finding.read_as, joiners(lang)) if finding.read_as else None,
        "status": finding.status,
        "reason": finding.reason,
        "suspected": finding.suspected,
        "quantity": finding.quantity,
        "mistake": finding.mistake,
        "witness": say(witness, lang) if witness else None,
        "evidence": evidence if finding.status == "correct" else None,
        "from_line": finding.from_line and telling.checked.hand_in.position(finding.from_line, 1)[0],
        "message": say(reason or message(f"status-{finding.status}"), lang),
        "notes": [say(note, lang) for note in finding.notes],
    }


def report_data(telling: Telling) -> dict[str, Any]:
    checked = telling.checked
    return {
        "schema": SCHEMA,
        "verdict": checked.verdict,
        "first_wrong_line": checked.first_wrong_line,
        "assumptions": [say(assumption, telling.lang) for assumption in checked.assumptions],
        "missing": list(checked.missing),
        "transcribed": checked.hand_in.has_transcript,
        "unread": [say(place, telling.lang) for place in telling.unread()],
        "notices": [say(notice, telling.lang) for notice in checked.hand_in.notices],
        "claims": [_claim(finding, telling) for finding in checked.findings],
    }


def report_json(telling: Telling) -> str:
    return json.dumps(report_data(telling), ensure_ascii=False, indent=1) + "\n"


def worth_telling(findings: Sequence[Finding]) -> list[Finding]:
    """Correct claims stay quiet, and a line that only carries an error says so once. So does a check that stops."""
    told: list[Finding] = []
    for finding in findings:
        is_repeat = finding.status == "carried" and any(
            other.line == finding.line for other in told[-3:] if not other.is_accepted
        )
        is_repeat |= finding.reason == "too-much-work" and any(last.reason == finding.reason for last in told[-1:])
        told += [finding] * (not is_repeat and (not finding.is_accepted or bool(finding.notes)))
    return told


def capitalised(place: Message, lang: str) -> str:
    """A file's name keeps its case."""
    words, outermost = say(place, lang), place.arguments.get("outer", place)
    return words if isinstance(outermost, Message) and outermost.code == "place-file" else words[:1].upper() + words[1:]


def _heading(finding: Finding, checked: Checked, lang: str) -> str:
    """A column helps only where the author sees the lines of the file itself."""
    if not places.is_line(finding.place):
        return capitalised(finding.place, lang)
    line, column = checked.position(finding)
    return say(message("at-place", line=line, column=column), lang)


def _block(finding: Finding, telling: Telling, width: int, colour: bool) -> Iterator[str]:
    lang, status = telling.lang, shown_status(finding)
    code = f" [{finding.mistake}{'?' * finding.suspected}]" if finding.mistake else ""
    start, end = (f"\x1b[{_COLOURS.get(status, '36')}m", "\x1b[0m") if colour else ("", "")
    yield f"{_heading(finding, telling.checked, lang)}: {start}{say(message(f'label-{status}'), lang)}{code}{end}"
    line, mark = excerpt(telling.checked.source.original, finding.mark)
    mark = mark.replace("^", "~") if finding.suspected else mark
    number = str(telling.checked.hand_in.own_line(finding.line) or "")
    yield from (f"  {number} | {line}", f"  {' ' * len(number)} | {start}{mark}{end}")
    if finding.read_as and finding.status != "carried":
        yield f"  {say(message('read-as'), lang)}"
        yield from (f"      {part}" for part in board(finding.read_as, width - 6, joiners(lang)))
    for comment in telling.comments(finding):
        yield from (f"  {part}" for part in wrapped(sentence(comment, lang), width - 2, lang))
    yield ""


def findings_text(telling: Telling, width: int, colour: bool = False, everything: bool = False) -> str:
    told = telling.checked.findings if everything else worth_telling(telling.checked.findings)
    return "".join(line.rstrip() + "\n" for finding in told for line in _block(finding, telling, width, colour))


def summary_text(sentences: Sequence[Message], width: int, lang: str) -> str:
    return "".join(line.rstrip() + "\n" for each in sentences for line in wrapped(sentence(each, lang), width, lang))


def report_text(telling: Telling, width: int, colour: bool = False, everything: bool = False) -> str:
    width = max(width, NARROWEST)
    return findings_text(telling, width, colour, everything) + summary_text(telling.summary(), width, telling.lang)
