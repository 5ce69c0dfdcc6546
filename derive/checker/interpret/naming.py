"""Which quantity the words or the symbol beside a value name, and how surely."""

from __future__ import annotations

import re
from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.progress import Here
from derive.checker.interpret.shapes import SCALAR, Shape, is_matrix, is_vector
from derive.checker.interpret.syntax import digit_of, letter_of, sub_of
from derive.checker.resolve import habits
from derive.checker.statements import FORMULA
from derive.notation.build import items_of
from derive.notation.tree import Apply, Formula, Fraction, Name, Percent, Sum, Tuple, names_in
from derive.quantities.catalogue import quantities
from derive.quantities.directions import DIRECTIONS
from derive.quantities.problem import EIGENVALUE, POINT
from derive.quantities.quantity import Quantity
from derive.records import record

OF_DATA = ("deviations", "standardised")
ANALYSED = ("covariance", "correlation", "scatter")
_VARIABLES = "xyz"
# These only say whose quantity it is, if another is named beside them.
_OWNERS = ("unit-eigenvector", "samples", "polynomial", "lagrangian")
_ARRAYS_ONLY = ("samples", "unit-eigenvector", "eigenvector", "eigenvector-matrix", "eigenvalue-matrix", "standardised")
_SAID_AFTER = ("eigenvector", "eigenvalues", "trace", "determinant")
_KOREAN_SUBJECT = ("는", "은", "가", "이")
_REST_OF_LIST = re.compile(rf"^(?:(?:and |[와과] )?{FORMULA} )+")
_SHARES = ("ratio", "cumulative", "reconstruction-error")


@record
class Role:
    """It is `firm` if one quantity is named, and no word is left over. One that is `near` is named in its clause."""

    quantities: tuple[Quantity, ...] = ()
    firm: bool = False
    near: bool = False
    index: tuple[int, ...] = ()

    def has(self, *ids: str) -> bool:
        return any(each.id in ids for each in self.quantities)


def fits(quantity: Quantity, shape: Shape, is_percent: bool = False) -> bool:
    if is_percent:
        return quantity.id in _SHARES
    if shape == SCALAR:
        return quantity.id not in (*_ARRAYS_ONLY, *_OWNERS)
    if is_vector(shape):
        return bool(quantity.index or quantity.id == "eigenvector") and "matrix" not in quantity.id
    return quantity.index == "entry" or quantity.id in ("eigenvector", "eigenvalues", "singular-values")


def _position(here: Here, variable: Formula) -> int | None:
    if variable in here.progress.variables:
        return here.progress.variables[variable]
    if not isinstance(variable, Name) or variable.letter.lower() not in tuple(_VARIABLES):
        return None
    if variable.sub:
        return digit_of(variable) if variable.letter in "xX" else None
    return _VARIABLES.index(variable.letter.lower()) + 1


def _is_variable(here: Here, name: Formula) -> bool:
    """A z that has been given the scores is no variable of the table."""
    return name not in here.progress.known or name in here.progress.variables or letter_of(name) in ("x", "X")


def _of_moment(here: Here, operator: str, argument: Formula) -> Role:
    known = quantities()
    variables = argument.items if isinstance(argument, Tuple) else items_of(argument)
    places = [_position(here, each) for each in variables]
    if None in places:
        return Role((known["variance" if operator == "Var" else "covariance"], known["component-variance"]), near=True)
    # Var(x) is Cov(x, x).
    index = tuple(place for place in places if place) * (3 - len(places))
    return Role((known["covariance"],), firm=True, near=True, index=index)


def _by_symbol(here: Here, head: Formula | None, shape: Shape) -> Role:
    """x̄, Var(x), Cov(x, y) and s_xy say what they are, if there is a table. A word for a name always does."""
    known = quantities()
    if not here.progress.table and len(letter_of(head)) < 2:
        return Role()
    match head:
        case Name(letter, sub, "bar") if (
            letter.lower() in tuple(_VARIABLES) and min(shape) == 1 and _is_variable(here, Name(letter, sub))
        ):
            return Role((known["mean"],), firm=not sub or shape == SCALAR, near=True)
        case Apply("Var" | "Cov" as operator, argument) if shape == SCALAR and _is_variable(here, argument):
            return _of_moment(here, operator, argument)
        case Name("s" | "S" | "C" | "c", sub) if shape == SCALAR and len(sub) == 2 and set(sub) <= set(_VARIABLES):
            index = tuple(filter(None, (_position(here, Name(letter)) for letter in sub)))
            return Role((known["covariance"], known["scatter"]), firm=True, near=True, index=index)
        case Name(letter) if len(letter) > 1:
            digit = digit_of(head)
            return Role(tuple(cues.named(letter.lower())[-1:]), near=True, index=(digit,) if digit else ())
    return Role()


def _by_context(here: Here, head: Formula | None, shape: Shape) -> Role | None:
    """Var(z₁), μ and x̂, whose meaning comes from the work around them."""
    progress = here.progress
    if POINT in progress.given and isinstance(head, Name) and (head.letter, head.accent) == ("x", "hat"):
        return Role((quantities()["reconstruction"],), firm=True, near=True) if is_vector(shape) else None
    if letter_of(head) == "μ" and progress.table and any(each.id == "mean" for each in cues.named(here.lead)):
        return Role((quantities()["mean"],), firm=not progress.classes and not sub_of(head), near=True)
    if not (isinstance(head, Apply) and head.operator == "Var"):
        return None
    name, variance = head.argument, (quantities()["component-variance"],)
    if rank := progress.components.get(name):
        return Role(variance, firm=True, near=True, index=(rank,))
    if letter_of(name) in ("z", "Z") and sub_of(name).isdecimal() and progress.is_posed and shape == SCALAR:
        return Role(variance, firm=cues.says(here.scope.words, "pca"), near=True, index=(int(sub_of(name)),))
    return None


def _fitting(mentioned: list[Quantity], shape: Shape, is_percent: bool) -> tuple[Quantity, ...]:
    fitting = [each for each in mentioned if fits(each, shape, is_percent)]
    if is_percent and not fitting and any(each.id == "unit-eigenvector" for each in mentioned):
        fitting = [quantities()["ratio"]]
    is_direction = any(each.id == "eigenvector" for each in fitting) or (
        is_vector(shape) and mentioned[-1:] == [DIRECTIONS]
    )
    if shape != SCALAR and is_direction:
        fitting = [each for each in fitting if each.id != "eigenvalues"]
    return tuple(dict.fromkeys([each for each in fitting if each.id not in _OWNERS] or fitting))


def _is_clear(quantity: Quantity, mentioned: list[Quantity], text: str, is_percent: bool) -> bool:
    """A bare "component" is vague, and so is a quantity that has a rival in the same words."""
    if quantity.id == "unit-eigenvector" and not (cues.rank(text) or cues.says(text, "pca", "unit")):
        return False
    return is_percent or "eigen" in quantity.id or all(each == quantity or each.id in _OWNERS for each in mentioned)


def _owners(text: str, shape: Shape) -> list[Quantity]:
    """An eigenvalue of the covariance matrix is no covariance, and the direction of largest variance no variance."""
    mentioned = cues.named(text)
    # The head of a phrase comes first in English, and last in Korean.
    is_direction = is_vector(shape) and DIRECTIONS in (mentioned[:1] if text.isascii() else mentioned[-1:])
    matrices = [q for q in cues.owners(text) if q.id in ANALYSED and not is_matrix(shape)]
    return matrices + [q for q in mentioned if is_direction and q.id in ("variance", "component-variance")]


def _has_one_value(quantity: Quantity) -> bool:
    return not quantity.index and EIGENVALUE not in quantity.all_needs


def _names_earlier_value(words: str, since: str) -> bool:
    """In "7 is the trace, and 10" the name stands between two values, and a clause ends before the second."""
    named = cues.named(words)
    if named and words.rstrip().endswith(("이", "가")) and since.split()[:1] == ["인"]:
        # So does the 중복도 of "중복도가 2인 3".
        return True
    return len(named) == 1 and _has_one_value(named[0]) and cues.is_cut_off(f"{words} {since}")


def _by_words(words: str, shape: Shape, is_percent: bool) -> Role:
    """The nearest words that name a quantity of this shape, at most three formulas back."""
    segments = words.split(FORMULA)
    for back, segment in enumerate(reversed(segments[-4:])):
        since = " ".join(segments[len(segments) - back :])
        if back < len(segments) - 1 and _names_earlier_value(segment, since):
            break
        clause = cues.clause(segment)
        if segment is not segments[0] and cues.starts_with(segment, "owning") and cues.ends_with(segment, "joining"):
            # In "(2, 1) for the covariance and (1, 1) for …", these words are about the value before them.
            continue
        if segment is not segments[0] and shape != SCALAR and cues.starts_with(segment, "copula"):
            # In "2 and 3 are eigenvalues, with …", the words before the comma are about the values before them.
            segment = clause = "" if segment.rstrip().endswith(",") else clause
        if [q.id for q in cues.named(clause)] == ["samples"] and any(q.id in OF_DATA for q in cues.named(segment)):
            # In "after centring, the data are", they are no longer the samples.
            clause = segment
        # A title such as "eigenvalue, multiplicity" names several things.
        clause = segment if cues.are_only_names(segment) else clause
        for text in dict.fromkeys((clause, segment)):
            mentioned = [q for q in cues.named(text) if not (q.id == "standardised" and cues.says(text, "denying"))]
            # Eigenvalues in brackets stand right after their name. Further on, brackets hold a vector.
            mentioned = [q for q in mentioned if not (back and is_vector(shape) and q.id == "eigenvalues")]
            owners = _owners(text, shape)
            mentioned = [q for q in mentioned if q not in owners]
            if own := _fitting(mentioned, shape, is_percent):
                is_firm = len(own) == 1 and _is_clear(own[0], mentioned, text, is_percent)
                # The problem's matrix may be the covariance matrix, while the words speak of the correlation matrix.
                is_firm &= all("variance" in q.id for q in owners)
                # In "the determinant of the block is 11, and the trace 12", the owner stays.
                is_firm &= not any(map(cues.has_unknown_owner, segments[-4 : len(segments) - back - 1]))
                # In "the total is 9, of which PC1 has 7", the later words have turned to something else.
                has_turned = bool(back) and own[0].index != "component" and bool(cues.named(since))
                is_firm = is_firm and not has_turned and cues.leaves_nothing(f"{text} {since}")
                return Role(
                    own,
                    is_firm,
                    near=text == clause and not back and not (cues.names_owner(text) or cues.has_unknown_owner(text)),
                )
    return Role()


def _described_after(here: Here, shape: Shape) -> Role:
    """The words follow the value, as in "(2, 1) is an eigenvector"."""
    after = cues.following(_REST_OF_LIST.sub("", here.statement.prose.after)) if here.listed(1) else here.after
    if is_vector(shape) and not after.isascii() and cues.ends_with(after, "quantity eigenvalues"):
        # In Korean the eigenvalue comes between a vector and its name.
        after = " ".join(here.statement.prose.after.split(FORMULA)[:2])
    words = after.partition(",")[0]
    found = [each for each in cues.named(words) if each.id in _SAID_AFTER and fits(each, shape)]
    is_subject = cues.starts_with(words, "copula") or words.partition(" ")[0] in _KOREAN_SUBJECT
    if not (found and is_subject):
        return Role()
    return Role((found[-1 if is_vector(shape) and not words.isascii() else 0],), cues.leaves_nothing(words), near=True)


def _opens_phrase(here: Here) -> bool:
    """The 8 of "and 8 is the determinant" and the 2 × 2 of "a 2 × 2 matrix" belong to the words after them."""
    if here.statement.operators or here.statement.headless or not here.after[:1].isalpha():
        return False
    return cues.starts_with(here.after, "copula") or cues.ends_with(here.near, "article")


def _owns_what_follows(here: Here) -> bool:
    """The 3 of "multiplicity of 3: 2", and the 25 of "특이값은 25의 제곱근이다"."""
    after = cues.following(_REST_OF_LIST.sub("", here.statement.prose.after)) if here.listed(1) else here.after
    is_owner = cues.ends_with(here.near, "owning") and after.startswith(":")
    return is_owner or (after.startswith("의") and cues.near(here.list_start.before).endswith(_KOREAN_SUBJECT))


def _is_said_of_unknown(here: Here) -> bool:
    """The λ of "so λ is 7 or 2" stands for the word."""
    is_copula = cues.ends_with(here.near, "copula") or here.near.strip() in _KOREAN_SUBJECT
    subjects = (members for _, members in here.in_sentence(-1, 1) if is_copula and not members[1:])
    return any(letter_of(each) == "λ" and here.is_unknown(each) for (each,) in subjects)


def _named(here: Here, head: Formula | None, shape: Shape, is_percent: bool) -> Role:
    if (role := _by_symbol(here, head, shape)).quantities:
        return role
    inside = cues.in_brackets(here.before)
    is_aside = here.statement.is_aside if inside is None else not cues.named(inside)
    if is_aside and letter_of(head) in habits.SIZES:
        return Role()
    if (role := _by_words(here.before, shape, is_percent)).quantities:
        if head is None and inside is not None and not set(role.quantities) <= set(cues.named(inside)):
            # A remark in brackets need not be of the kind that the words outside name.
            return Role(role.quantities)
        if head is None and shape == SCALAR and _owns_what_follows(here):
            return Role()
        return _described_after(here, shape) if head is None and shape == SCALAR and _opens_phrase(here) else role
    if (role := _described_after(here, shape)).quantities:
        return role
    if head is None and shape == SCALAR and here.progress.is_posed and _is_said_of_unknown(here):
        return Role((quantities()["eigenvalues"],), cues.leaves_nothing(here.before), near=True)
    if here.lead == here.before or not (here.statement.alone or here.listed(1)):
        return Role()
    above = _by_words(here.lead, shape, is_percent)
    # Words with a formula after them have had their answer, unless a colon leads on.
    is_open = FORMULA not in here.lead or here.lead.endswith(":")
    return Role(above.quantities, above.firm and is_open, above.near and above.firm)


def _guessed(here: Here, head: Formula | None, shape: Shape, is_percent: bool) -> Role:
    progress = here.progress
    if head in (Name("D"), Name("Δ")) and shape == SCALAR and progress.is_posed and not progress.roots:
        return Role((quantities()["discriminant"],), near=True)
    return Role((quantities()["ratio"],)) if is_percent and progress.roots else Role()


def is_share(value: Formula) -> bool:
    """λ₁/(λ₁ + λ₂) and λ₁/tr C need no words."""
    match value:
        case Fraction(Name("λ") as top, Sum(terms)):
            return top in terms
        case Fraction(Name("λ"), Apply("tr", _)):
            return True
    return False


def _is_spoken_of(here: Here, head: Formula | None, shape: Shape, role: Role) -> bool:
    """The words are about the matrix that follows them, or they named the one value of the equation before."""
    if is_matrix(shape):
        return all(each.id.startswith("eigen") for each in role.quantities) and cues.ends_with(here.near, "owning")
    has_one_value = not role.near and all(map(_has_one_value, role.quantities))
    return head is not None and has_one_value and any(each.operators for each, _ in here.in_sentence(-1, 1))


def _variable_in_words(here: Here) -> int | None:
    """Which one is meant by "the second variable"."""
    words = cues.clause(here.before)
    found = cues.spans(words, "numbered-variable")
    return cues.rank(words[slice(*found[0])]) if len(found) == 1 else None


def _pair_of_variables(here: Here) -> tuple[int, ...]:
    """A covariance in words is that of the two variables before it, or of the table's only two, and no variance."""
    if not cues.named(cues.clause(here.before.replace(FORMULA, ""))) or here.listed(1):
        return ()
    names = (members[0] for _, members in here.in_sentence(-1, 3) if not members[1:])
    mentioned = [each for each in names if names_in(each) and letter_of(each) not in habits.SIZES]
    places = tuple(filter(None, (_position(here, each) for each in mentioned if _is_variable(here, each))))
    if mentioned:
        return places if len(places) == len(mentioned) == 2 else ()
    is_bare = not (here.statement.in_table or here.near.endswith(":") or cues.says(here.near, "whole"))
    return (1, 2) if is_bare and min(here.progress.table or SCALAR) == 2 else ()


def _of_data(here: Here, role: Role, owner: Formula | None) -> Role:
    """The variance of x is the first one, and that of x + y is none of the table's."""
    is_worked = owner and not isinstance(owner, Name) and names_in(owner) and not is_matrix(here.shape(owner))
    if is_worked or cues.says(cues.clause(here.before), "some-samples"):
        return replace(role, firm=False, near=False)
    place = here.progress.variables.get(owner) if owner and not here.listed(1) else None
    is_each = all(each.index == "variable" for each in role.quantities)
    index = (place,) if place and is_each and not here.progress.roots else role.index
    return replace(role, firm=role.firm and not here.progress.has_scores, index=index)


def _is_share_of_other(here: Here) -> bool:
    """The words go on as they do in "75% more", "75% of the singular values" or "75% of the variance of x"."""
    words = here.after.partition(",")[0]
    if not (words.isascii() and words[:1].isalpha()):
        return False
    if not cues.starts_with(words, "owning"):
        return not cues.leaves_nothing(words.partition(" ")[0])
    return not cues.says(words, "spread") or cues.says(words, "another") or cues.ends_with(words, "owning")


def role_of(here: Here, head: Formula | None, value: Formula, shape: Shape) -> Role:
    if role := _by_context(here, head, shape):
        return role
    is_percent = isinstance(here.members[-1], Percent) or isinstance(value, Percent)
    role = _named(here, head, shape, is_percent)
    if role.quantities and _is_spoken_of(here, head, shape, role):
        return Role()
    # In "the direction of largest variance is v = (2, 1)", the words do not name v.
    is_direction = is_vector(shape) and letter_of(head) in habits.EIGENVECTORS and not role.has("eigenvector")
    if is_direction and role.has("variance", "component-variance", "ratio", "eigenvalues"):
        return Role()
    own = [each for each in role.quantities if letter_of(head) in each.symbols]
    if role.quantities[1:] and len(own) == 1 and not sub_of(head) and is_vector(shape):
        # Under "means and standard deviations", the μ says which this is.
        role = Role(tuple(own), firm=role.near or here.statement.alone, near=True)
    if is_share(value) and not role.has(*_SHARES):
        return Role((quantities()["ratio"],))
    if not role.quantities:
        role = _guessed(here, head, shape, is_percent)
    if role.has("component-variance") and cues.says(here.before, "quantity ratio"):
        role = replace(role, quantities=(*role.quantities, quantities()["ratio"]))
    progress = here.progress
    is_remark = head is None and not (here.statement.headless or here.statement.in_table or cues.rank(here.near))
    if is_remark and role.has("ratio") and not (is_percent or progress.is_set or cues.says(here.scope.words, "pca")):
        # Work that never speaks of variance has other ratios, such as that of two entries.
        role = replace(role, firm=role.firm and is_share(value), near=False)
    if any(each.stage in ("means", "covariance") for each in role.quantities):
        role = _of_data(here, role, here.owner if head is None and shape == SCALAR else None)
    is_in_words = shape == SCALAR and not role.index and (head is None or len(letter_of(head)) > 1)
    if is_in_words and role.firm and role.has("covariance", "correlation"):
        role = replace(role, index=_pair_of_variables(here))
    if shape == SCALAR and not role.index and (place := _variable_in_words(here)):
        # A variable's share of the variance is no component's.
        is_its_own = bool(role.quantities) and all(each.index == "variable" for each in role.quantities)
        role = replace(role, index=(place,)) if is_its_own else Role() if role.has(*_SHARES) else role
    if role.has("variance") and (progress.roots or progress.has_scores or here.statement.in_table) and not role.index:
        role = replace(role, quantities=(*role.quantities, quantities()["component-variance"]))
    adds_up = isinstance(value, Fraction) and isinstance(value.top, Sum) and all(map(names_in, value.top.terms))
    if role.has(*_SHARES) and (
        _is_share_of_other(here) or (role.has("reconstruction-error") and here.statement.in_table)
    ):
        role = replace(role, firm=False)
    if role.has("ratio") and (adds_up or cues.says(here.before, "together")):
        role = Role((quantities()["cumulative"],), role.firm, role.near)
    return role
