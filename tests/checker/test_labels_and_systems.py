"""What stands beside a claim and changes it: a label, a quiz's mark, a supposition, or the rest of a system."""

import unicodedata

import pytest

import derive

PROBLEM = "B = [6 2; 2 3]\n"


def last(text):
    claim = derive.check(text).claims[-1]
    return "suspected" if claim["suspected"] else claim["status"]


@pytest.mark.parametrize(
    "system",
    [
        "x + 5y = 0\nx - 5y = 0",
        "x + 5y = 0, 2x + 7y = 0",
        "x + 5y = 0    (1)\n2x + 7y = 0    (2)",
        "ax + by = c\ndx + ey = f\n\nax + by - cz = 0\ndx + ey - fz = 0",
        "Row 1: x + 5y = 0\nRow 2: 2x + 7y = 0",
        "첫째 식: x + 5y = 0\n둘째 식: 2x + 7y = 0",
        PROBLEM + "For the null space we need\n6x + 2y = 0\n2x + 3y = 0",
    ],
)
def test_the_second_equation_of_a_system_is_no_false_step(system):
    assert last(system) == "given"


@pytest.mark.parametrize("lead", ["=> ", "so ", "Dividing by 3 we get\n"])
def test_an_equation_that_is_drawn_from_the_one_before_must_follow_from_it(lead):
    assert [last(f"3x + 6y = 0\n{lead}x {sign} 2y = 0") for sign in "+-"] == ["correct", "wrong"]


@pytest.mark.parametrize(("line", "right", "slip"), [("tr B = {} (4)", 9, 8), ("λ = {} (3)", 7, 6)])
def test_a_bracketed_number_that_may_be_a_label_is_asked_about(line, right, slip):
    assert [last(PROBLEM + line.format(each)) for each in (right, slip)] == ["suspected", "wrong"]


@pytest.mark.parametrize("line", ["det B = 7 (2)", "det B = 18 - 2 (2)", "p(λ) = λ^2 - 9λ + 14\n-4 = p (3)"])
def test_a_bracketed_number_may_still_be_a_factor_or_an_argument(line):
    assert last(PROBLEM + line) == "correct"


def test_a_bracketed_number_after_a_letter_is_a_label():
    assert [last(f"(AB)^T = {side} (7)") for side in ("B^T A^T", "A^T B^T")] == ["correct", "wrong"]


@pytest.mark.parametrize("mark", ["(X)", "(×)", "(F)", "(false)", "✗"])
def test_a_statement_that_is_marked_as_false_is_not_accused(mark):
    assert last(f"{PROBLEM}det B = 22") == "wrong"
    assert last(f"{PROBLEM}det B = 22 {mark}") == "given"


@pytest.mark.parametrize("mark", [". False", "\nAnswer: false, as a 2 × 2 example shows.", " → X", "  거짓"])
def test_a_law_that_is_answered_with_false_is_not_accused(mark):
    law = "(A - B)^2 = A^2 - B^2"
    assert derive.check(law).verdict == "wrong"
    assert derive.check(law + mark).claims[0]["status"] == "given"


@pytest.mark.parametrize(
    ("premise", "step"),
    [
        ("Suppose AB = BA.\n", "(A - B)(A + B) = A^2 + AB - BA - B^2 = A^2 - B^2"),
        ("Suppose v and w are orthogonal.\n", "||v + w||^2 = ||v||^2 + ||w||^2"),
        ("Suppose B^2 = B.\n", "(B + I)v = B^2 v + v"),
    ],
)
def test_a_step_that_may_lean_on_a_supposition_is_only_asked_about(premise, step):
    assert [last(lead + step) for lead in ("", premise)] == ["wrong", "suspected"]


@pytest.mark.parametrize(
    "text",
    [
        "(x - 3)^2 + y^2 = x^2 + (y + 2)^2",
        "[p q; r s][2 1; 0 2] = [2 1; 0 2][p q; r s]",
        "[2p, p + 2q; 2r, r + 2s] = [2p + r, 2q + s; 2r, 2s]",
        "Suppose v and w are orthogonal.\n|v + w|^2 = |v|^2 + 2v·w + |w|^2\n||v + w||^2 = ||v||^2 + ||w||^2",
        "k : 2 = 8 : k",
        "y = 0 or λ = 3\nx^2 = y^2 = 1/2",
        "A = [1 2; 1 0; 0 2]\nR = [1.4142 1.4142; 0 2.4495]",
    ],
)
def test_a_condition_or_another_use_of_a_letter_is_not_accused(text):
    assert derive.check(text).verdict != "wrong"


@pytest.mark.parametrize("premise", ["Assume S is symmetric and w^T w = 1.", "Suppose w is the best direction."])
def test_a_supposition_does_not_excuse_a_wrong_gradient(premise):
    text = premise + "\nL = w^T S w - λ(w^T w - 1)\n∂L/∂w = 2Sw - {}λw"
    assert [last(text.format(factor)) for factor in ("2", "")] == ["correct", "wrong"]


def test_a_statement_that_is_marked_as_true_is_checked():
    assert [last(f"{PROBLEM}B의 고유값은 {each}이다. (O)") for each in (7, 6)] == ["correct", "wrong"]


def test_letters_that_are_stored_in_parts_are_read_as_whole_ones():
    text = f"By Renée Müller\n행렬 {PROBLEM}고유값은 7, 3 이다."
    whole, parted = (derive.check(unicodedata.normalize(form, text)).claims for form in ("NFC", "NFD"))
    assert [claim["status"] for claim in whole] == ["given", "correct", "wrong"]
    assert [(claim["line"], claim["status"]) for claim in parted] == [
        (claim["line"], claim["status"]) for claim in whole
    ]
