"""Checks one file: load, segment, split, and for each part resolve, interpret, decide and settle."""

from __future__ import annotations

from derive.checker.decide.allowance import Allowance
from derive.checker.decide.walk import decide
from derive.checker.findings import Checked, Finding
from derive.checker.interpret.walk import interpret
from derive.checker.resolve.scope import resolve
from derive.checker.segment.reading import segment
from derive.checker.setting import Setting
from derive.checker.settle import Settler, borne_out, start_of_transcript
from derive.checker.split import split
from derive.checker.stages import stages
from derive.documents import limits
from derive.documents.handin import HandIn
from derive.documents.loading import load
from derive.messages import Message
from derive.quantities.quantity import Valuation


def _distinct(assumptions: list[Message]) -> list[Message]:
    return list({repr(each): each for each in assumptions}.values())


def check_text(work: str | HandIn, setting: Setting | None = None) -> Checked:
    document = load(work)
    source, statements = segment(document)
    findings, asides = list[Finding](), list[Finding]()
    assumptions: list[Message] = []
    spans = (member.span for each in statements for member in each.members if member.span)
    allowance = Allowance.after_reading(
        sum(limits.symbols_to_read(source.text, span) for span in spans), len(source.text)
    )
    wanted: dict[str, bool] = {}
    problem: Valuation | None = None
    outline, setter = (setting.outline, setting.setter) if setting else (None, None)
    scopes = [resolve(part) for part in split(statements)]
    parts = [decide(scope, interpret(scope, outline), setter, allowance) for scope in scopes]
    trusted = frozenset(name for decided in parts for name in borne_out(decided, source))
    transcript_start = start_of_transcript(parts, document.hand_in, source)
    for number, (scope, decided) in enumerate(zip(scopes, parts, strict=True), 1):
        settler = Settler(document.hand_in, source, number, trusted, transcript_start)
        findings += (own := settler.findings(decided))
        asides += settler.asides(scope.part.statements, own)
        assumptions += [each for decision in decided.decisions for each in decision.outcome.assumes]
        reached = stages(own, decided.problem, scope.words)
        # Where the teacher set one problem, its stages may be spread over several numbered parts.
        wanted = wanted | {k: v or wanted.get(k, False) for k, v in reached.items()} if setting else reached or wanted
        problem = decided.problem or problem
    findings.sort(key=lambda finding: finding.mark.start)
    done, missing = ([stage for stage, is_done in wanted.items() if is_done == each] for each in (True, False))
    unread = [source.line_and_column(block.span.start)[0] for block in document.blocks if block.kind == "picture"]
    return Checked(document.hand_in, source, findings, _distinct(assumptions), done, missing, problem, unread, asides)
