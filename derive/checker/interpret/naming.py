"""Which quantity a value is, by its symbol, its words and the work around it, and how surely."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret.mentions import by_words, has_one_value
from derive.checker.interpret.progress import Here
from derive.checker.interpret.roles import SHARES, Role
from derive.checker.interpret.shapes import SCALAR, Shape, is_matrix, is_vector
from derive.checker.interpret.syntax import digit_of, letter_of, sub_of
from derive.checker.resolve import habits
from derive.checker.statements import FORMULA
from derive.notation.build import items_of
from derive.notation.tree import Apply, Formula, Fraction, Name, Percent, Sum, Tuple, names_in
from derive.quantities.catalogue import quantities
from derive.quantities.problem import POINT

_VARIABLES = "xyz"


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
    is_given_out = not role.near and all(map(has_one_value, role.quantities))
    return head is not None and is_given_out and any(each.operators for each, _ in here.in_sentence(-1, 1))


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
        return not cues.leaves_nothing(words.partition(" ")[0], "joining")
    return not cues.says(words, "spread") or cues.says(words, "another") or cues.ends_with(words, "owning")


def role_of(here: Here, head: Formula | None, value: Formula, shape: Shape) -> Role:
    if role := _by_context(here, head, shape):
        return role
    is_percent = isinstance(here.members[-1], Percent) or isinstance(value, Percent)
    role = _by_symbol(here, head, shape)
    role = role if role.quantities else by_words(here, head, shape, is_percent)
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
    if is_share(value) and not role.has(*SHARES):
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
        role = replace(role, index=(place,)) if is_its_own else Role() if role.has(*SHARES) else role
    if role.has("variance") and (progress.roots or progress.has_scores or here.statement.in_table) and not role.index:
        role = replace(role, quantities=(*role.quantities, quantities()["component-variance"]))
    adds_up = isinstance(value, Fraction) and isinstance(value.top, Sum) and all(map(names_in, value.top.terms))
    if role.has(*SHARES) and (
        _is_share_of_other(here) or (role.has("reconstruction-error") and here.statement.in_table)
    ):
        role = replace(role, firm=False)
    if role.has("ratio") and (adds_up or cues.says(here.before, "together")):
        role = Role((quantities()["cumulative"],), role.firm, role.near)
    return role
