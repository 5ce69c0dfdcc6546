"""The settle pass, the only maker of statuses. docs/checking.md has its table."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from derive.checker import readings
from derive.checker.confirmation import confirmed, is_in_letters
from derive.checker.decide.identities import quantity_spelled
from derive.checker.decide.outcome import Decision, Outcome, is_read_firmly, quietly, shows_slips
from derive.checker.decide.walk import Decided
from derive.checker.findings import Direction, Finding, Status
from derive.checker.general_readings import Constrained, General
from derive.checker.interpret.syntax import has_cells, has_other_reading
from derive.checker.readings import Bind, Link, Pose
from derive.checker.statements import Statement, Unread
from derive.checker.weighing import outweighed
from derive.documents.handin import HandIn
from derive.documents.source import Source
from derive.messages import Message, Span, message
from derive.notation.tree import Borrowed, Formula, Fraction, Relation, Root, Sum, names_in, walk
from derive.records import record
from solver.algebraic.linear import dot

_QUANTITIES = {
    readings.Root: "polynomial",
    readings.Eigenvalue: "eigenvalues",
    readings.Eigenvector: "eigenvector",
    readings.Basis: "eigenvector-matrix",
    Constrained: "lagrangian",
}
_LINKS_TO_MAKE_GOOD = 6


def _quantity(decision: Decision) -> str | None:
    claim = decision.reading.claim if decision.reading else None
    if isinstance(claim, readings.Eigenvector) and claim.unit:
        return "unit-eigenvector"
    if (
        isinstance(claim, readings.Same)
        and (spelled := quantity_spelled(claim.left))
        and has_cells(decision.link.statement.members[-1])
    ):
        return spelled.id
    return claim.quantity.id if isinstance(claim, readings.Gives) else _QUANTITIES.get(type(claim))


def _about(decision: Decision, finding: Finding) -> Finding:
    """The finding, with what its claim gives a value for."""
    outcome, quantity = decision.outcome, _quantity(decision)
    if not (quantity or outcome.ranks or outcome.directions):
        return finding
    return replace(finding, quantity=quantity, ranks=outcome.ranks, directions=outcome.directions)


def _turns_up(omission: Outcome, others: Sequence[Decision]) -> bool:
    """Whether each lost root is found elsewhere, alone or with an eigenvector."""
    found = {rank for each in others for rank in each.outcome.ranks}
    found |= {rank for each in others for direction in each.outcome.directions for rank in direction.ranks}
    return found >= set(omission.ranks)


def _is_scaled(unscaled: Direction, later: Sequence[Decision]) -> bool:
    """Whether a later line gives a unit vector for it."""
    units = [(each.outcome.holds, unit) for each in later for unit in each.outcome.directions if unit.is_unit]
    if all(unit.ranks != unscaled.ranks for _, unit in units):
        return False
    true = (unit.vector for holds, unit in units if holds and len(unit.vector) == len(unscaled.vector))
    return any(quietly(partial(dot, vector, unscaled.vector)) for vector in true)


def _is_made_good(omission: Outcome, number: int, decisions: Sequence[Decision]) -> bool:
    later = decisions[number + 1 :]
    if omission.mistake == "lost-root":
        return _turns_up(omission, [*decisions[:number], *later])
    return all(each.is_unit or _is_scaled(each, later) for each in decisions[number].outcome.directions)


def _is_guessed(decision: Decision) -> bool:
    """A hint that would not have been held against the line does not count for it either."""
    link, claim = decision.link, decision.reading and decision.reading.claim
    if is_read_firmly(decision) or isinstance(claim, General) or link.silent or link.given == "problem":
        return False
    is_plain = not any(isinstance(node, Sum | Fraction | Root) for node in walk(link.statement.members[link.place]))
    return not (link.is_asked or (is_plain and shows_slips(link)))


def _completed(decisions: Sequence[Decision], is_all_typed: bool) -> list[Decision]:
    """At the end of a part, a line that dropped something for good is wrong. A transcript may have left it out."""
    found = list(decisions)
    for number, decision in enumerate(decisions):
        omission = decision.outcome.omission
        if omission is None or _is_made_good(omission, number, decisions):
            continue
        may_follow = not is_all_typed or any(each.is_open for each in decisions[number + 1 :][:_LINKS_TO_MAKE_GOOD])
        is_soft = omission.soft or may_follow or not is_read_firmly(decision)
        place = number
        if omission.mistake == "lost-root":
            # A root is lost where an equation first lacks it.
            while place and decisions[place - 1].outcome.is_partial:
                place -= 1
            if any(each.link.statement.joiner == "or" for each in decisions[place:number]):
                # The other case may only be waiting for its turn.
                place, is_soft = number, True
            if any(each.fails and each.outcome.mistake == "lost-root" for each in found[: place + 1]):
                continue
        outcome = replace(omission, soft=is_soft, directions=decision.outcome.directions)
        found[place] = replace(found[place], outcome=outcome, fails=True)
    return found


def _unread_in(formula: Formula) -> Unread | None:
    return next((node for node in walk(formula) if type(node) is Unread), None)


def _sides(link: Link) -> tuple[Formula, ...]:
    return link.statement.members[max(link.place - 1, 0) : link.place + 1]


def _guesses(link: Link, source: Source) -> set[str]:
    return {name for side in _sides(link) if side.span for name in source.guessed_in(side.span)}


def _poses(link: Link) -> bool:
    return link.given is not None and any(isinstance(effect, Pose) for effect in link.effects)


def borne_out(decided: Decided, source: Source) -> Iterator[str]:
    """The guessed commands that stand in a correct link, or in a problem that a correct link fits."""
    posed: set[str] = set()
    for each in decided.decisions if source.guesses else ():
        link, outcome = each.link, each.outcome
        if outcome.holds and outcome.blame is None and not (outcome.is_choice or (link.given and _is_guessed(each))):
            yield from _guesses(link, source) | (posed if outcome.contextual else set())
        elif _poses(link):
            posed = _guesses(link, source)


def _origins(link: Link, hand_in: HandIn, source: Source) -> set[str]:
    spans = (source.place(side.span) for side in _sides(link) if side.span)
    return {passage.origin for span in spans for passage in hand_in.passages_in(span)}


def start_of_transcript(parts: Sequence[Decided], hand_in: HandIn, source: Source) -> int | None:
    """Where the first transcribed link stands. The labels of a plot, which hold none, make nothing else doubtful."""
    links = (each.link for part in parts for each in part.decisions) if hand_in.has_transcript else ()
    sides = (side for link in links if _origins(link, hand_in, source) - {"typed"} for side in _sides(link))
    return min((source.place(side.span).start for side in sides if side.span), default=None)


@record
class Settler:
    """`trusted` holds the guessed commands that some part of the file bears out."""

    hand_in: HandIn
    source: Source
    part: int
    trusted: frozenset[str]
    transcript_start: int | None = None

    def _is_from(self, link: Link, origin: str) -> bool:
        return self.transcript_start is not None and origin in _origins(link, self.hand_in, self.source)

    def _rest_on_guesses(self, decisions: Sequence[Decision]) -> Iterator[bool]:
        """Whether a guess that is not trusted stands in the link, in its problem, or in the value of a name in it."""
        in_problem, names = False, set[Formula]()
        for each in decisions:
            link = each.link
            is_own = bool(self.source.guesses and _guesses(link, self.source) - self.trusted)
            is_named = bool(names) and any(names.intersection(names_in(side)) for side in _sides(link))
            yield is_own or is_named or (in_problem and each.outcome.contextual)
            in_problem = is_own if _poses(link) else in_problem
            bound = {name for effect in link.effects if isinstance(effect, Bind) for name in effect.names}
            names = names | bound if is_own else names - bound

    def _placed(self, link: Link, status: Status, reason: str | None = None) -> Finding:
        members, place = link.statement.members, link.place
        start, member = members[max(place - 1, 0)], members[place]
        read_as: Formula = Relation((start, member), (link.statement.operators[place - 1],)) if place else member
        whole = self.source.place(member.span or Span(0, 0))
        line, column = self.source.line_and_column(whole.start)
        begin = self.source.place(start.span).start if start.span else whole.start
        if begin > whole.start or self.source.line_and_column(begin)[0] != line:
            begin = whole.start
        unread = _unread_in(member)
        return Finding(
            line=line,
            column=column - (whole.start - begin),
            span=Span(begin, whole.end),
            mark=self.source.place(unread.at) if unread else whole,
            read_as=None if _unread_in(read_as) else read_as,
            status=status,
            reason=reason,
            stage=link.stage,
            place=self.hand_in.place(line),
            part=self.part,
        )

    def _undecided(self, link: Link, why: Message | None) -> Finding:
        if unread := _unread_in(link.statement.members[link.place]):
            return replace(self._placed(link, "unreadable"), why=unread.reason, reason=unread.reason.code)
        why = why or message("doubt-beyond-us")
        return replace(self._placed(link, "undecided"), why=why, reason=why.code.removeprefix("doubt-"))

    def _failed(self, decision: Decision, is_confirmed: bool, is_guess: bool) -> Finding:
        link, outcome = decision.link, decision.outcome
        is_borrowed = any(isinstance(node, Borrowed | Unread) for side in _sides(link) for node in walk(side))
        wrong = _about(decision, replace(self._placed(link, "wrong"), why=outcome.why, mistake=outcome.mistake))
        needs_context = outcome.contextual or outcome.leans
        follows_transcript = self.transcript_start is not None and self.transcript_start < wrong.mark.end
        is_guess |= self._is_from(link, "guessed") or bool(needs_context and follows_transcript)
        is_guess |= is_in_letters(decision) and has_other_reading(_sides(link))
        stands_alone = not (needs_context or is_in_letters(decision))
        if not (outcome.soft or is_borrowed or is_guess) and (is_confirmed or stands_alone):
            return wrong
        supposing = message(f"quantity-{wrong.quantity}") if wrong.quantity else None
        return replace(wrong, status="undecided", suspected=True, supposing=supposing, reason="suspected")

    def _held(self, decision: Decision, earlier: dict[int, Finding]) -> Finding:
        link, outcome = decision.link, decision.outcome
        if outcome.is_choice:
            return self._placed(link, "given", link.given or "choice")
        if link.given and outcome.blame is None and _is_guessed(decision):
            finding = self._placed(link, "given", link.given)
        elif outcome.blame is None:
            notes = [outcome.note] if outcome.note else []
            finding = replace(self._placed(link, "correct"), tested=outcome.tested, notes=notes)
        elif (cause := earlier.get(outcome.blame)) and cause.status == "wrong":
            finding = replace(self._placed(link, "carried"), from_line=cause.line)
        else:
            finding = self._undecided(
                link, message("doubt-follows", place=cause.place if cause else self.hand_in.place(1))
            )
        return _about(decision, replace(finding, is_rounded=True) if outcome.rounded else finding)

    def _unsettled(self, decision: Decision) -> Finding:
        link, outcome = decision.link, decision.outcome
        is_untried = bool(link.readings) and outcome.why == message("doubt-too-much-work")
        if (
            link.given
            and not is_untried
            and (not is_read_firmly(decision) or outcome.why == message("doubt-unexplained"))
        ):
            return self._placed(link, "given", link.given)
        return self._undecided(link, outcome.why if outcome.holds is None else message(f"doubt-{link.doubt}"))

    def asides(self, statements: Sequence[Statement], findings: Sequence[Finding]) -> Iterator[Finding]:
        """Each member that was read, and that stands in no finding."""
        read = (each.read_as.members if isinstance(each.read_as, Relation) else [each.read_as] for each in findings)
        placed = {member.span for members in read for member in members if member}
        for member in (each for statement in statements for each in statement.members if each.span not in placed):
            if not _unread_in(member):
                yield self._placed(Link(Statement((member,), ()), 0), "given", "mention")

    def findings(self, decided: Decided) -> list[Finding]:
        decisions, found = _completed(decided.decisions, self.transcript_start is None), dict[int, Finding]()
        is_confirmed = list(confirmed(decisions, decided.is_set))
        is_guess, is_outweighed = list(self._rest_on_guesses(decisions)), list(outweighed(decisions))
        for number, decision in enumerate(decisions):
            link, outcome = decision.link, decision.outcome
            if self._is_from(link, "disputed") and not link.silent:
                found[number] = self._undecided(link, message("doubt-digits"))
            elif decision.fails:
                is_doubted = is_guess[number] or (is_outweighed[number] and not decided.is_set)
                found[number] = self._failed(decision, is_confirmed[number], is_doubted)
            elif outcome.holds and not (link.silent and outcome.blame is not None):
                found[number] = self._held(decision, found)
            elif not link.silent:
                found[number] = self._unsettled(decision)
        return list(found.values())
