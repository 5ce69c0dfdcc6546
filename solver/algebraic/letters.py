"""Puts values in for letters, and differentiates by them."""

from __future__ import annotations

from collections.abc import Mapping

from solver.algebraic import signs
from solver.algebraic.balls import BeyondBudget
from solver.algebraic.radicals import square_root
from solver.algebraic.scalar import (
    ONE,
    ZERO,
    Generator,
    Letter,
    Opaque,
    Radical,
    Scalar,
    polynomial_at,
    product,
    total,
)


def _is_polynomial(value: Scalar) -> bool:
    """In letters alone, so that flint can work on it directly."""
    return value.denominator is ONE and all(isinstance(generator, Letter) for generator in value.generators())


def substitute(value: Scalar, values: Mapping[Letter, Scalar]) -> Scalar:
    """Raises ZeroDivisionError where a denominator vanishes."""
    if value.rational is not None or values.keys().isdisjoint(signs.ancestry(value)):
        return value
    field = value.field
    field.spend(200 * sum(len(part) for part in value.parts(field)))
    if _is_polynomial(value) and all(number.rational == 0 for number in values.values()):
        zeros = {field.position(field.adjoin(each)): 0 for each in value.generators() if each in values}
        return Scalar.quotient(field, value.parts(field)[0].subs(zeros))  # type: ignore[arg-type]

    def image(generator: Generator) -> Scalar:
        match generator:
            case Letter() if generator in values:
                return values[generator]
            case Radical(radicand) if not signs.is_number(radicand):
                return square_root(field, substitute(radicand, values))
            case Opaque(function, argument):
                return Scalar.of(field, Opaque(function, substitute(argument, values)))
        return Scalar.of(field, generator)

    images = {generator: image(generator) for generator in value.generators()}
    top, bottom = (
        total(product(images[g] ** k for g, k in powers) * Scalar(c) for c, powers in part.terms())
        for part in (value, value.denominator)
    )
    if signs.is_zero(bottom):
        raise ZeroDivisionError
    return top / bottom


def derivative(value: Scalar, letter: Letter) -> Scalar:
    if letter not in signs.ancestry(value):
        return ZERO
    if _is_polynomial(value):
        field = value.field
        field.spend(len(whole := value.parts(field)[0]))
        return Scalar.quotient(field, whole.derivative(field.position(field.adjoin(letter))))
    top, bottom = value.numerator, value.denominator
    if bottom != 1:
        return (derivative(top, letter) * bottom - top * derivative(bottom, letter)) / (bottom * bottom)
    slope = ZERO
    for generator in value.generators():
        x = Scalar.of(value.field, generator)
        if letter in signs.ancestry(x):
            outer = [c * k for k, c in enumerate(value.coefficients(generator))][1:]
            slope += polynomial_at(outer, x) * _inner_derivative(generator, x, letter)
    return slope


def _inner_derivative(generator: Generator, x: Scalar, letter: Letter) -> Scalar:
    match generator:
        case Letter():
            return ONE
        case Radical(radicand):
            return derivative(radicand, letter) / (x * 2)
        case Opaque("log", argument):
            return derivative(argument, letter) / argument
        case Opaque("exp", argument):
            return derivative(argument, letter) * x
        case Opaque("sin", argument):
            return derivative(argument, letter) * Scalar.of(x.field, Opaque("cos", argument))
        case Opaque("cos", argument):
            return -derivative(argument, letter) * Scalar.of(x.field, Opaque("sin", argument))
    raise BeyondBudget
