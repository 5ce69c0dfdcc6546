"""Reads a value as an eigenvalue, and an expression in λ as the characteristic polynomial."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret import owners
from derive.checker.interpret.progress import LISTING, Here, strength
from derive.checker.interpret.roles import Role
from derive.checker.interpret.shapes import ANY, SCALAR, cells_of, degree, is_matrix, is_vector
from derive.checker.interpret.syntax import has_two_signs, parts_of, sub_of
from derive.checker.readings import LAST, Eigenvalue, Letters, Link, Pairing, Pose, Reading, Reason, Root, TakeUp
from derive.checker.statements import FORMULA
from derive.notation.build import NOUGHT
from derive.notation.numerals import is_plain_number
from derive.notation.tree import Call, Formula, Name, Product, Tuple, names_in
from derive.quantities.catalogue import quantities
from derive.quantities.polynomial import POLYNOMIAL


def _is_eigenvalue_statement(here: Here, offset: int) -> bool:
    found = here.neighbour(offset)
    return bool(
        found and found[1][1:] and here.is_unknown(found[1][0]) and not cues.named(cues.near(found[0].prose.before))[1:]
    )


def _takes_up(here: Here, is_named: bool) -> bool:
    """Whether work on its eigenvector follows, rather than the next eigenvalue of a list."""
    following = here.listed(1)
    is_said_after = cues.starts_with(here.after, "taking-up") and not here.after.isascii()
    if cues.ends_with(here.near, "taking-up") or is_said_after or here.after[:1] == ":":
        return is_named or following is None
    if any(statement.joiner == "or" for statement, _ in here.in_sentence(1, 1)):
        return False
    if (following and not cells_of(following)) or (here.statement.joiner in LISTING and here.progress.role):
        return False
    return not (_is_eigenvalue_statement(here, -1) or _is_eigenvalue_statement(here, 1))


def _is_trial(here: Here) -> bool:
    """Its sentence goes on to a "no", a "but" or a value that is not 0, as in "λ = 1: p(1) = −20 ≠ 0"."""
    later = (members for statement, members in here.in_sentence(1, 3) if statement.operators[-1:] == ("≠",))
    if any(members[-1] == NOUGHT and is_plain_number(members[-2]) for members in later):
        return True
    beside = (here.after, here.near) if FORMULA in here.before else (here.after,)
    is_contrasted = any(cues.starts_with(words, "contrasting") for words in beside)
    return is_contrasted or cues.ends_with(here.statement.prose.after, "denying")


def _continues_list(here: Here, heads: tuple[Formula, ...]) -> bool:
    progress, is_numbered = here.progress, bool(heads and sub_of(heads[0]))
    if progress.is_supposed and is_numbered and heads[0] not in progress.known:
        return True
    follows_eigenvalue = progress.role is not None and progress.role.quantities == (quantities()["eigenvalues"],)
    return follows_eigenvalue and (here.statement.joiner in LISTING or is_numbered)


def _ends_list(here: Here) -> bool:
    following = here.neighbour(1)
    if not following:
        return True
    statement, members = following
    if statement.prose.before == here.statement.prose.before != "" and not statement.operators:
        # It is the next item under the same caption.
        return False
    is_taken_up = members[0] == here.members[0] and cues.ends_with(cues.near(statement.prose.before), "taking-up")
    return statement.sentence != here.statement.sentence and (is_taken_up or not _is_eigenvalue_statement(here, 1))


def _solves_equation(here: Here, head: Formula) -> bool:
    """Whether it is drawn from an equation in its name, just before it."""
    earlier = next((found[1] for offset in (-1, -2) if (found := here.neighbour(offset)) and found[0].operators), ())
    if not earlier[1:] or head not in names_in(earlier[0]) or earlier[0] == head:
        return False
    prose = here.statement.prose
    is_concluded = here.statement.joiner == "⇒" or cues.ends_with(here.near, "concluding")
    return (
        is_concluded or cues.says(f"{prose.earlier[-40:]} {prose.gap[-40:]}", "dividing") or not prose.gap.strip(" .")
    )


def _rank(here: Here, has_head: bool, role: Role) -> int | None:
    words = cues.clause(here.before)
    is_largest, is_smallest = cues.says(words, "largest"), cues.says(words, "smallest")
    if is_largest == is_smallest or (has_head and not role.has("eigenvalues")):
        return None
    if cues.says(f"{words} {here.after}", "by-size") or cues.says(words, "second", "third", "another"):
        return None
    # "Smallest" often has a rider, such as "nonzero", or begins a list.
    return 1 if is_largest else LAST if role.firm and not has_head and here.listed(1) is None else None


def _claim(here: Here, heads: tuple[Formula, ...], value: Formula, role: Role, is_first: bool) -> Eigenvalue:
    rank = _rank(here, bool(heads), role)
    is_solved = is_first and bool(heads) and _solves_equation(here, heads[0])
    is_whole = cues.says(here.before, "all") or (is_solved and not cues.ends_with(here.near, "taking-up"))
    ends_run = is_whole and _ends_list(here) and not cues.says(here.before, "largest", "smallest")
    name = heads[0] if heads and sub_of(heads[0]) else here.index
    count = sum(sub_of(each).isdecimal() for each in heads) or 1
    approximate = "≈" in here.statement.operators[: len(heads)]
    return Eigenvalue(value, here.progress.run, name, count, rank, ends_run, approximate, owners.owner_of_list(here))


def _is_stated(here: Here, has_head: bool, role: Role, is_first: bool) -> bool:
    words = cues.clause(here.before)
    if is_first and not here.progress.is_posed and cues.says(words, "choosing"):
        return False
    if owners.is_of_last_subject(here):
        return False
    if not has_head:
        # The ×2 of "3 ×2" may be a multiplicity.
        is_product = isinstance(last := here.members[-1], Product) and all(map(is_plain_number, last.factors))
        return role.firm and not (is_product or (here.may_be_changed and here.progress.is_posed))
    is_led = cues.ends_with(words, "concluding") or (cues.ends_with(words, "taking-up") and not here.is_assumed)
    return (
        is_led
        or cues.leaves_nothing(words, "choosing")
        or role.has("eigenvalues", "eigenvector")
        or here.statement.alone
    )


def _supposed(here: Here, claim: Eigenvalue, takes_up: bool, is_same_list: bool) -> Link:
    """An eigenvalue that is itself the problem, as in "suppose that the eigenvalues are 5 and 2"."""
    progress = here.progress
    may_be_answer = progress.is_posed and not (progress.is_supposed and is_same_list)
    readings = (Reading(claim, "hinted"),) if may_be_answer else ()
    progress.is_posed, progress.is_supposed = True, not progress.sizes or not takes_up
    pose = Pose("eigenvalue", claim.value, Name(str(progress.run)), conditional=True)
    effects = (pose, TakeUp()) if takes_up else (pose,)
    return Link(here.statement, 0, readings, "problem", effects=effects, stage="eigenvalues")


def eigenvalue(here: Here, heads: tuple[Formula, ...], value: Formula, role: Role) -> Link:
    progress, statement = here.progress, here.statement
    # Several values in brackets are a whole list.
    is_first, is_same_list = not progress.roots, _continues_list(here, heads) and not parts_of(value)[1:]
    takes_up = here.shape(value) in (SCALAR, ANY) and not has_two_signs(value) and _takes_up(here, bool(heads))
    if (takes_up and not progress.is_supposed) or not is_same_list:
        progress.run += 1
    if not (progress.is_posed or heads or role.firm or parts_of(value) or here.listed(1)):
        # One number in words that we cannot account for is too little to pose a problem.
        return Link(statement, 0, given="mention")
    if heads and not progress.roots and progress.is_posed and _is_trial(here):
        return Link(statement, 0, (Reading(_claim(here, heads, value, role, False), "hinted"),), "hypothesis")
    progress.has_moved_on = False
    if not takes_up or is_first:
        progress.roots = (progress.roots if is_same_list else []) + [value] * max(len(heads), 1)
    if not here.is_meant:
        return Link(statement, 0, given="mention")
    claim = _claim(here, heads, value, role, is_first)
    progress.focus, progress.in_direction = Pairing(), False
    if takes_up:
        progress.take_up(Pairing(value, firm=True), is_turn=True)
    opens_list = not (heads or is_same_list) and here.listed(1) is not None
    is_of_other_data = opens_list and cues.says(here.before, "quantity samples") and cues.says(here.before, "another")
    is_other_list = opens_list and not (role.firm or claim.owner)
    is_new = not (is_first or takes_up or is_same_list) and (
        is_other_list or cues.says(here.before, "assuming", "new-problem")
    )
    is_example = not is_first and cues.starts_with(here.before, "new-problem")
    if is_new or is_example or is_of_other_data or progress.is_supposed or not progress.is_posed:
        return _supposed(here, claim, takes_up, is_same_list)
    # Once the eigenvalues are listed, a single number in the prose is more often a remark than an answer.
    is_subject = role.firm and cues.starts_with(here.after, "copula") and not cues.says(here.before, "assuming")
    is_in_prose = not (heads or statement.in_table or statement.headless or statement.alone or is_subject)
    is_labelled = role.near and here.near.endswith(":") and cues.is_qualified(here.near)
    is_in_prose &= not (is_labelled or (role.firm and cues.ends_with(here.near, "quantity eigenvalues")))
    is_the_other = (role.near or role.firm) and cues.says(cues.clause(here.before), "another")
    is_the_other &= len(progress.sizes) == 1
    is_remark = is_in_prose and not (is_first or is_same_list or opens_list or claim.rank or is_the_other)
    # Once the eigenvalues are known, a column of λs is rather one of coefficients.
    is_remark |= not is_first and is_vector(here.shape(value)) and not isinstance(value, Tuple) and not role.near
    doubted = not (takes_up or is_same_list or claim.owner) and owners.may_change_matrix(here, is_first)
    doubted |= not (is_first or claim.owner) and owners.is_under_power(here)
    is_firm = not is_remark and (is_first or not doubted) and _is_stated(here, bool(heads), role, is_first)
    reason: Reason = "definition" if heads else "mention"
    is_answer = role.near or claim.owner is not None or (is_first and opens_list) or (is_same_list and not heads)
    given = None if is_firm or (is_answer and not is_remark) else reason
    effects = (TakeUp(),) if takes_up else ()
    letters = Letters(heads[0] if heads and isinstance(heads[0], Name) and not heads[0].sub else None)
    asks = given is None or (bool(heads) and not here.is_assumed)
    readings = (Reading(claim, strength(is_firm), letters),)
    link = Link(statement, 0, readings, given, effects=effects, stage="eigenvalues", doubted=doubted, asks=asks)
    is_in_words = not (is_same_list or cues.leaves_nothing(here.before))
    return replace(link, before=(Pose("matrix", claim.owner, beside=True),)) if claim.owner and is_in_words else link


def polynomial(here: Here, value: Formula) -> Link:
    """An expression in λ alone, which may be the characteristic polynomial."""
    letters, progress, statement = here.letters(value), here.progress, here.statement
    is_open = progress.is_posed and not progress.is_supposed
    if not is_open or (progress.has_moved_on and progress.roots and not progress.sizes):
        progress.pose([])
        progress.letters = set(here.free(value))
        pose = Pose("polynomial", value, letters=letters)
        return Link(statement, 0, given="problem", effects=(pose,), stage="polynomial")
    is_called = any(each.id == "polynomial" for each in cues.named(here.near or here.lead)[-1:])
    function = head.function if isinstance(head := here.members[0], Call) else Name("")
    owner = Name(function.sub) if is_matrix(progress.known.get(Name(function.sub))) else None
    is_called |= function.letter.lower() in POLYNOMIAL.symbols or owner is not None
    is_due = here.is_meant and not progress.roots
    is_at_hand = is_due or (here.is_meant and statement.alone and not (progress.in_direction or progress.has_moved_on))
    is_whole = is_at_hand and letters.unknown is not None and degree(value, letters.unknown) in progress.sizes
    is_led = statement.joiner == "or" or cues.ends_with(here.near, "concluding")
    is_drawn = is_due and is_whole and is_led and not statement.operators
    is_named = here.is_meant and (is_called or is_drawn or (statement.headless and is_due))
    reading = Reading(Root(value, NOUGHT, owner), strength(is_named and (is_due or owner is not None)), letters)
    is_asked = is_named or (is_whole and not statement.operators)
    return Link(statement, 0, (reading,), None if is_asked else "mention", stage="polynomial")
