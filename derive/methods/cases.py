"""With letters: what the general case assumes, and the values at which each assumption fails."""

from __future__ import annotations

from collections.abc import Sequence

from derive.methods.work import Conditions
from derive.methods.writing import Formatter
from derive.notation.build import NOUGHT, is_negative, negated, relate, terms_of
from derive.notation.tree import Formula, Name, names_in
from solver.algebraic import signs
from solver.algebraic.positivity import is_real_everywhere
from solver.algebraic.radicals import either_root
from solver.algebraic.scalar import Letter, Scalar, content


def compared(value: Scalar, operator: str, formatter: Formatter) -> Formula:
    """a ≠ b, rather than a − b ≠ 0."""
    value /= Scalar(content([value]))
    if operator in ("=", "≠") and value not in formatter.spellings and -value in formatter.spellings:
        value = -value
    terms = terms_of(formatter.scalar(value))
    if len(terms) != 2 or value in formatter.spellings:
        return relate(formatter.scalar(value), operator, NOUGHT)
    constant = next((Scalar(c) for c, powers in value.terms() if not powers), None)
    if constant is None:
        sides = [terms[0], negated(terms[1])]
        if operator == "≠" and not any(map(is_negative, sides)):
            sides.sort(key=lambda side: [name.letter for name in names_in(side)])
        return relate(sides[0], operator, sides[1])
    rest = value - constant
    if next(rest.terms())[0] > 0:
        return relate(formatter.scalar(rest), operator, formatter.scalar(-constant))
    return relate(
        formatter.scalar(-rest), {">": "<", "<": ">", "≥": "≤"}.get(operator, operator), formatter.scalar(constant)
    )


def solutions(polynomial: Scalar, nonzero: Sequence[Scalar]) -> list[tuple[Letter, Scalar]] | None:
    """Every real way to make it zero, each as a value of one letter. None if no letter can be solved for."""
    letters = [generator for generator in polynomial.generators() if isinstance(generator, Letter)]
    letters.sort(key=lambda letter: repr(letter.key), reverse=True)
    for letter in letters:
        parts = polynomial.coefficients(letter)
        if len(parts) == 2 and Conditions(nonzero).allow(parts[1]):
            return [(letter, -parts[0] / parts[1])]
    for letter in letters:
        parts = polynomial.coefficients(letter)
        if len(parts) == 3 and signs.is_number(parts[2]):
            c, b, a = parts
            spread = either_root(polynomial.field, b * b - a * c * 4)
            if is_real_everywhere(spread):
                return [(letter, (spread * sign - b) / (a * 2)) for sign in (1, -1)]
    return None


def name_of(letter: Letter) -> Name:
    assert isinstance(letter.key, Name)
    return letter.key
