"""Tells what a value that stands as an answer is: an eigenvalue, an eigenvector, a matrix or another quantity."""

from __future__ import annotations

from dataclasses import replace

from derive.checker import cues
from derive.checker.interpret import eigenvalues, givens, matrices, naming, values, vectors
from derive.checker.interpret.problems import Written, speaks_of_eigen
from derive.checker.interpret.progress import LISTING, Here, Listed
from derive.checker.interpret.roles import Role, fits
from derive.checker.interpret.shapes import ANY, SCALAR, Shape, cells_of, degree, is_matrix, is_vector, is_written_out
from derive.checker.interpret.syntax import has_node, letter_of, parts_of, sub_of, wraps_shift
from derive.checker.readings import Link
from derive.checker.statements import FORMULA
from derive.notation.build import NOUGHT, UNIT, terms_of
from derive.notation.tree import Apply, Bars, Formula, Name, Number, Percent, Product, Set, Sum, Tuple, names_in
from derive.quantities.catalogue import quantities


def _is_no_answer(here: Here, head: Formula | None, value: Formula, shape: Shape) -> bool:
    """The 0 of a broken-off "= 0", a count, a verb's object, a threshold, or a value that only leads on to the next."""
    statement, previous, following = here.statement, here.neighbour(-1), here.neighbour(1)
    if value == NOUGHT and statement.headless and previous and previous[0].line == statement.line:
        return True
    if head or statement.operators:
        return False
    leads_on = following and following[0].joiner == "⇒" and not following[0].operators
    if following and leads_on and (is_vector(shape) or here.shape(following[1][0]) == shape):
        return True
    if isinstance(value, Number) and value.text.isdecimal() and cues.starts_with(here.after, "counted"):
        return True
    is_object = cues.ends_with(here.list_start.near, "object-lead")
    is_said_after = cues.starts_with(here.after, "threshold") and not here.after.isascii()
    return is_said_after or cues.ends_with(here.near, "threshold") or is_object


def _is_share_of_eigenvalue(here: Here, value: Formula) -> bool:
    listed = here.progress.role
    return isinstance(value, Percent) and listed is not None and listed.is_of_eigenvalues


def _continued(here: Here, value: Formula, shape: Shape) -> Listed | None:
    """The list that the value goes on with."""
    listed, statement, words = here.progress.role, here.statement, cues.past_remark(here.near)
    is_joined = statement.joiner in LISTING and not cues.named(words) and cues.leaves_nothing(words)
    if not (listed and is_joined) or (statement.operators and not is_written_out(value)):
        return None
    if is_vector(shape) and listed.is_of_eigenvalues:
        return None
    is_share = _is_share_of_eigenvalue(here, value)
    return listed if all(fits(each, shape, is_share) for each in listed.quantities) else None


def _singular_value(here: Here, sub: str) -> Role | None:
    """Where only AᵀA is in figures, it is known as the root of an eigenvalue."""
    progress, has_svd = here.progress, here.scope.has_svd
    is_of_gram = bool(progress.roots) and progress.subject is None and not progress.table
    if not (has_svd or is_of_gram) or not (sub.isdecimal() or (progress.roots and not sub)):
        return None
    own = quantities()["component-deviation" if is_of_gram else "singular-values"]
    return Role((own,), has_svd and not here.is_assumed, near=True)


def _placed(here: Here, head: Formula | None, value: Formula, shape: Shape, role: Role) -> tuple[Role, int | None]:
    """Its role in the light of what stands around it, and its place in a list."""
    progress, position = here.progress, None
    if head is None:
        if listed := _continued(here, value, shape):
            # A vector is firm if words near it name it, and these must not count for more than they did for the first.
            is_near = listed.firm or (not is_vector(shape) and cues.in_brackets(here.before) is None)
            role, position = Role(listed.quantities, listed.firm, is_near), listed.position + 1
        elif here.listed(0) and not here.near and any(each.operators for each, _ in here.in_sentence(-1, 1)):
            # It is a further value of the name before it, whatever the words before that say.
            role = replace(role, firm=False)
        elif here.listed(1):
            position = 1
        if shape == SCALAR and not role.quantities and not progress.roots and cues.says(here.near, "solving"):
            is_sought = progress.has_polynomial or progress.is_set or position or speaks_of_eigen(here.scope.words)
            is_firm = progress.is_posed and bool(is_sought) and cues.leaves_nothing(here.near)
            role = Role((quantities()["eigenvalues"],), is_firm, near=bool(is_sought))
    elif is_vector(shape) and role.has("eigenvector") and not role.near and (listed := _continued(here, value, shape)):
        role = replace(role, firm=listed.firm, near=True) if role.quantities == listed.quantities else role
    elif shape == SCALAR and letter_of(head) == "σ":
        role = _singular_value(here, sub_of(head)) or role
    return role, position


def _is_eigenvalue(here: Here, head: Formula | None, value: Formula, shape: Shape, role: Role) -> bool:
    free = here.free(value)
    if any(map(here.is_unknown, free)) or not set(free) <= here.progress.letters:
        return False
    is_called = role.has("eigenvalues") and role.firm and shape == SCALAR
    if head is None:
        is_only_role = role.has("eigenvalues") and len(role.quantities) == 1
        return (is_called or is_only_role) and bool(free or is_written_out(value))
    is_unknown = all(map(here.is_unknown, parts_of(head) or (head,)))
    return is_called or is_unknown or (letter_of(head) == "Λ" and not sub_of(head) and is_vector(shape))


def _is_collected(side: Formula, unknown: Name) -> bool:
    """Whether it is a polynomial with nothing left to multiply out or to add up."""
    degrees = [degree(term, unknown) for term in terms_of(side) if not has_node(term, Sum)]
    return isinstance(side, Sum) and unknown in names_in(side) and len(set(degrees)) == len(side.terms)


def _in_letters(here: Here, head: Formula | None, value: Formula) -> Link | None:
    """A scalar that holds letters without values: the polynomial, or the formula of a component."""
    first, *others = here.free(value)
    if others or first.sub or not here.is_unknown(first):
        return vectors.component(here, head, value)
    if not here.progress.is_posed and sum(_is_collected(each, first) for each in here.members[:2]) == 2:
        # Neither side expands the other, so the whole equation is the problem.
        return None
    is_sum = isinstance(value, Sum | Product | Bars | Apply) and has_node(value, Sum)
    return eigenvalues.polynomial(here, value) if is_sum and not wraps_shift(value) else None


def _is_remark(here: Here, value: Formula, shape: Shape, role: Role) -> bool:
    """Whether a number in the prose is a count, a step or a general fact, and not the quantity named near it."""
    if value == NOUGHT and role.has("determinant") and not here.statement.operators:
        # That is the condition on C − λI.
        return True
    if here.statement.headless or here.statement.in_table or naming.is_share(value):
        return False
    lacks_data = not here.progress.table and role.quantities[0].stage in ("means", "covariance")
    if role.has("ratio") and ":" in (here.near.strip(), here.after.strip()):
        # It is one side of a proportion.
        return True
    # Data are scaled to mean 0 and variance 1.
    if role.has("mean") and set(cells_of(value)) == {NOUGHT}:
        return True
    is_standard = value == NOUGHT or (value == UNIT and role.has("variance", "standard-deviation"))
    if shape == SCALAR and (is_standard or lacks_data):
        return True
    if isinstance(value, Number):
        # A whole number that words follow is a count, as in "13 out of 21".
        is_count = role.has("ratio", "cumulative") and here.after[:1].isalpha() and here.after.isascii()
        # So is any number before a word such as "times".
        has_unit = is_count and not cues.leaves_nothing(here.after.partition(" ")[0])
        lead = here.list_start.near
        is_stated = role.firm or (cues.is_qualified(lead) and (lead.endswith(":") or cues.ends_with(lead, "copula")))
        return has_unit or ("." not in value.text and (is_count or not is_stated))
    is_step = bool(here.statement.operators) and not isinstance(here.members[-1], Percent)
    return is_step and (not role.firm or (bool(names_in(value)) and not role.has("ratio", "cumulative")))


def _is_table_entry(here: Here, shape: Shape, role: Role) -> bool:
    is_number = shape == SCALAR and not here.statement.operators
    return is_number and bool(here.progress.table) and all(each.index == "entry" for each in role.quantities)


def _table_column(here: Here, role: Role, position: int) -> Link | None:
    """A list with a number for each sample is read once, at its start."""
    here.progress.role = Listed(role.quantities, role.firm, position)
    if position != 1:
        return None
    items = [here.members[-1]]
    while (item := here.listed(len(items))) and is_written_out(item):
        items.append(item)
    is_whole = len(items) == max(here.progress.table or ANY)
    return values.gives(here, role, Tuple(tuple(items)), None, has_head=False) if is_whole else None


def _read_as(quantity: str, link: Link) -> Role:
    return Role((quantities()[quantity],), bool(link.readings) and link.readings[0].strength == "named")


def _by_shape(here: Here, heads: tuple[Formula, ...], value: Formula, shape: Shape, role: Role) -> Link | None:
    progress, head, free = here.progress, heads[0] if heads else None, here.free(value)
    role, position = _placed(here, head, value, shape, role)
    link: Link | None = None
    if is_matrix(shape):
        link = matrices.matrix(here, Written(head, value, shape, role))
        # No list of eigenvalues goes on through a matrix.
        role = Role() if role.has("eigenvalues") else role
    elif _is_eigenvalue(here, head, value, shape, role):
        link = eigenvalues.eigenvalue(here, heads, value, role)
        role = _read_as("eigenvalues", link)
    elif shape == SCALAR and free:
        return _in_letters(here, head, value)
    elif is_vector(shape) and (link := vectors.eigenvector(here, head, value, shape, role, position)):
        role = _read_as("eigenvector", link)
    elif role.quantities and progress.is_posed and not free:
        if position and _is_table_entry(here, shape, role):
            return _table_column(here, role, position)
        if head or not _is_remark(here, value, shape, role):
            link = values.gives(here, role, value, position, head is not None)
    # A list of eigenvalues goes on past the multiplicity or the share of one of them.
    is_beside = _is_share_of_eigenvalue(here, value) or any(
        each.id.endswith("multiplicity") for each in role.quantities
    )
    if not is_beside or FORMULA not in here.before or cues.says(here.before, "several", "respectively"):
        progress.role = Listed(role.quantities, role.firm, position or 1) if link and role.quantities else None
    return link


def answer(here: Here, heads: tuple[Formula, ...], value: Formula) -> Link | None:
    """None if nothing says what the value is."""
    head = heads[0] if heads else None
    if isinstance(value, Set | Apply) and (found := vectors.spanned(here, head, value)):
        return found
    if found := vectors.paired(here, value) or (None if heads else values.of_operator(here, value)):
        return found
    shape = here.shape(Tuple(value.items) if isinstance(value, Set) else value)
    if shape == ANY:
        shape = SCALAR
    if shape is None or min(shape) < 0 or _is_no_answer(here, head, value, shape):
        return None
    role = naming.role_of(here, head, value, shape)
    if is_vector(shape) and (found := givens.given(here, head, value, shape, role)):
        return found
    if head is None and cues.starts_with(here.after, "marks") and not role.has("mean", "standard-deviation"):
        # Only data that are marks give a result in marks.
        return None
    role = givens.with_givens(here, role)
    if shape == SCALAR and not here.free(value) and not role.near and (found := vectors.length(here, value)):
        return found
    return _by_shape(here, heads, value, shape, role)
