"""Work in figures: how like the truth a line must be before it is accused, and what may confirm it."""

import pytest

import derive

ROUNDED = "C = [2.0134, 0.4127, 0.9051; 0.4127, 1.0212, 0.3318; 0.9051, 0.3318, 1.5093]\n"
SOLVED = "A = [6 2; 2 3]\nλ = 7, 2\n"


def last(text):
    claim = derive.check(text).claims[-1]
    return "suspected" if claim["suspected"] else claim["status"]


def flagged(text):
    return [claim["line"] for claim in derive.check(text).claims if claim["suspected"] or claim["status"] == "wrong"]


# The text with a gap, and what rightly and wrongly fills it.
SLIPS = {
    "a problem posed by its shifted matrix": ("$$A - λI = [6 - λ, 2; 2, 3 - λ]$$\n$λ_1 = 7$ and $λ_2 = @$", "2", "3"),
    "an eigenspace named by its matrix": (SOLVED + "$$E_A(7) = span\\{[2; @]\\}$$", "1", "3"),
    "a square written as a double": ("$$Av = λv$$\n$$A^2 v = @ v$$", "λ^2", "2λ"),
    "a mean under two names": (
        "$X = [1, 2; 3, 6; 5, 10]$\nThe means and standard deviations are\n$$μ = [3, @]$$",
        "6",
        "5",
    ),
    "entries in terms of another letter": (SOLVED + "For λ = 7:\nLet $p_2 = z$. Then\n$p_1 = @z$", "2", "3"),
    "the matrix that a system leads to": (SOLVED + "For λ = 2:\n$$(A - 2I)v = 0 \\to [4, @, 0; 2, 1, 0]$$", "2", "-2"),
    "a singular value of a matrix that is not named": (
        "Find the SVD.\n$$B^T B = [2, 1, 0; 1, 0, 2][2, 1; 1, 0; 0, 2] = [5, 2; 2, 5]$$\n"
        + "$\\lambda = 7, 3$\n$\\sigma_1 = @$",
        "\\sqrt{7}",
        "\\sqrt{5}",
    ),
    "a vector beside a multiple of I": ("$B = [3, 0; 0, 3]$\n\n" + SOLVED + "The eigenvector is v = (2, @)", "1", "3"),
    "a turn by a third": (
        r"$$[\cos(2\pi/3), \sin(2\pi/3); \sin \pi, \cos(-\pi/4)] = [@1/2, \sqrt3/2; 0, 1/\sqrt2]$$",
        "-",
        "",
    ),
    "the eigenvalues of a rotation": (
        "$R = [\\cos a, -\\sin a; \\sin a, \\cos a]$\n$\\lambda = \\cos a \\pm @\\sin a$",
        "i",
        "",
    ),
    "a vector under a heading that its sentence repeats": (
        SOLVED + "### For λ = 2\nFor λ = 2 the eigenvector is\n$$v = @$$",
        "(1, -2)",
        "(2, 1)",
    ),
    "a shifted matrix in letters": (
        "$A = [p, q; q, p]$\n$\\lambda_1 = p + q$, $\\lambda_2 = p - q$\n$A - \\lambda_2 I = [q, q; q, @]$",
        "q",
        "-q",
    ),
    "the eigenvalue of a pair": (SOLVED + "The eigenpair is\n$$(@, (2, 1))$$", "7", "5"),
    "a rounded eigenvector": (ROUNDED + "The eigenvector is v = (0.7638, @, 0.5827)", "0.2775", "-0.2775"),
    "the matrix in a determinant": (
        "A = [6 2; 2 3]\n\n## By hand\n\n$\\det(A - \\lambda I) = \\det [6 - \\lambda, 2; @, 3 - \\lambda]$",
        "2",
        "4",
    ),
    "a chain past letters without values": ("$$[1, 2; 0, 1](3, 4)^T = (p + 2q, q)^T = (@, 4)^T$$", "11", "10"),
    "a root of letters in an eigenvalue": (
        "$A = [p, q; q, 0]$\n$\\lambda = \\frac{p \\pm \\sqrt{p^2 + @q^2}}{2}$",
        "4",
        "2",
    ),
    "a function of a letter in a product": (
        "$$[\\cos t, -\\sin t; \\sin t, \\cos t](1, 2)^T = (\\cos t - 2\\sin t, \\sin t @ 2\\cos t)^T$$",
        "+",
        "-",
    ),
    "the factor of a matrix in letters": (
        "$$[2, r; r, 2]^{-1} = \\frac{1}{@}[2, -r; -r, 2]$$",
        "4 - r^2",
        "4 - r",
    ),
}


@pytest.mark.parametrize("name", SLIPS)
def test_a_slip_is_wrong_where_the_true_line_is_correct(name):
    text, right, wrong = SLIPS[name]
    assert (last(text.replace("@", right)), last(text.replace("@", wrong))) == ("correct", "wrong")


HINTED = {
    "a bare cubic": ("$A = [2, 1, 1; 0, 3, 1; 0, 0, 5]$\n$$(2 - \\lambda)(3 @ \\lambda)(5 - \\lambda)$$", "-", "+"),
    "a name that may get a new value": ("$A = [7, 2; 2, 4]$\n$A = [1, 0; 2, 1][7, 2; @, 0]$", "-12", "12"),
}


@pytest.mark.parametrize(("text", "right", "wrong"), HINTED.values(), ids=HINTED)
def test_a_hinted_value_is_only_asked_about_however_like_the_truth_it_is(text, right, wrong):
    assert (last(text.replace("@", right)), last(text.replace("@", wrong))) == ("correct", "suspected")


TRUE = {
    "a symmetric matrix after one that is not": "$A = [4, 1; 2, 3]$, $P = [1, 1; 1, -2]$, $D = [5, 0; 0, 2]$\n"
    + "A symmetric matrix has\n$$A = A^T$$\nand so\n$$A = PDP^{-1} = A^T$$",
    "a double angle": "$$[\\cos a, -\\sin a; \\sin a, \\cos a]^2 = [\\cos 2a, -\\sin 2a; \\sin 2a, \\cos 2a]$$",
    "a P whose own eigenvalues are sought": SOLVED
    + "Now take $P = [1, 2; 0, 3]$.\n$\\det(P - \\lambda I) = (1 - \\lambda)(3 - \\lambda)$",
    "a Q whose eigenvalues are stated": SOLVED + "$$Q = [2, 1; 1, 2]$$\nThe eigenvalues of $Q$ are $1$ and $3$.",
    "a value that is to be tested": "$A = [6, 2; 2, 3]$\nDetermine if $\\lambda = 4$ is an eigenvalue.",
    "values that are supposed": SOLVED + "Suppose $i$, $-i$ are eigenvalues of a matrix",
    "equations in a list": "$c^2 = 9$ and $c^2 = 25$",
    "an unknown that could name an entry": "$M = [6, 2; 2, 3]$\n$\\det(\\beta I - M) = (\\beta - 7)(\\beta - 2)$\n"
    + "For $\\beta = 7$:\n$(\\beta I - M)v = 0$",
    "a determinant that shows a new matrix": SOLVED
    + "Once more.\n$\\det(A - \\lambda I) = \\det [1 - \\lambda, 4; 1, 1 - \\lambda] = 0$\nλ = 3, -1\n"
    + "$A - 3I = [-2, 4; 1, -2]$",
    "an old name for a matrix that has none": SOLVED
    + "Now find the eigenvalues of $[1, 4; 1, 1]$.\n$\\det(A - \\lambda I) = \\lambda^2 - 2\\lambda - 3$",
    "a new matrix that cannot be read": SOLVED
    + "\n## Rotations\n\n$A = \\begin{pmatrix} 1 & 2 \\\\ 3 \\end{pmatrix}$\n$λ = 2, 4$",
    "a complex inner product": "$u = (i, 1)$ and $w = (-i, 1)$\n$\\langle u, w \\rangle = 0$",
    "each vector before its eigenvalue": SOLVED
    + "The eigenvector $(2, 1)$ has the eigenvalue 7, and the eigenvector $(1, -2)$ has the eigenvalue 2.",
    "a system before an arrow": SOLVED + "For λ = 7:\n$$[-1, 2; 2, -4](x, y)^T \\leadsto [1, -2; 0, 0](x, y)^T = 0$$",
    "a second example": "A = [1 2 3; 4 5 6; 7 8 9]\nB = [1 2 3; 4 5 6; 7 8 8]",
    "two directions that differ in a sign": "$a = (0.7071, 0.7071)$\n$b = (0.7071, -0.7071)$",
    "a value that is denied": "A = [2 1 0; 1 2 0; 0 0 3]\nλ = 3, 3, 1\nv = (11, 11, 12) is one.\n"
    + "But (11, 12, 12) is not an eigenvector.",
}


@pytest.mark.parametrize("name", TRUE)
def test_true_work_is_left_alone(name):
    assert flagged(TRUE[name]) == []


@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        (
            "$M = [0.512, 0.774, 0.372; -0.281, 0.561, -0.779; 0.812, -0.294, -0.505]$\n$b = (0.774, @, -0.294)^T$",
            "0.561",
            "0.651",
        ),
        ("X = [3 1; 4 1; 5 9; 2 6]\nRecall that\nX = [3 1; 4 1; 5 @; 2 6]", "9", "8"),
    ],
)
def test_a_near_copy_is_asked_about(text, right, wrong):
    assert (flagged(text.replace("@", right)), last(text.replace("@", wrong))) == ([], "suspected")


def test_a_letter_that_had_a_value_may_be_an_unknown_again():
    assert last("The lines $x = 3$ and $y = 5$ are fixed.\nThe slope vanishes where\n$$4x = y$$") != "wrong"


def test_words_after_the_next_formula_do_not_withdraw_a_display():
    assert flagged("$B = [1, 2; 0, 3]$ gives\n$$BB^T = [5, 6; 6, 8]$$\nand $n = 2$ cannot be lowered.") == [2]


def test_a_vector_that_solves_the_equations_before_it_is_not_accused():
    work = "For $λ = 2$ we do as for $λ = 7$, so\n$$[4, 2; 2, 1](x, y)^T = 0$$\nand the eigenvector is $v = (1, -2)$."
    assert last(SOLVED + work) != "wrong"


def test_a_name_for_the_latest_matrix_does_not_stand_for_an_earlier_one():
    text = SOLVED + "Now find the eigenvalues of $[1, 4; 1, 1]$.\n$\\det(B - \\lambda I) = \\lambda^2 - 9\\lambda + 14$"
    assert last(text) != "correct"


def test_among_many_examples_an_unlike_value_is_only_asked_about():
    text = "A = [1 4; 1 1]\nB = [5 0; 1 2]\n\n1. Is it true that $\\det A = 1$ whenever all of its powers stay bounded?"
    assert last(text + "\n2. Every rotation has $\\det B = 1$.") != "wrong"


def test_line_after_line_that_fails_is_about_something_else():
    text = (
        "A = [6 2; 2 3]\nThe trace is 9.\n$\\lambda_1 \\lambda_2 = 0.61$\n$\\lambda_1^2 = 0.35$\n$\\lambda_2^2 = 0.82$"
    )
    assert derive.check(text).verdict == "unsure"


@pytest.mark.parametrize(("entry", "status"), [("-3", "correct"), ("3", "wrong")])
def test_a_cross_product_is_worked_out(entry, status):
    assert derive.check(rf"$(1, 2, 3)^T \times (4, 5, 6)^T = (-3, 6, {entry})^T$").claims[-1]["status"] == status


PLANE = "$A = [3 1 1; 1 3 1; 1 1 3]$\nThe eigenvalues are 2, 2 and 5.\n"
PLANE += r"$(A - 2I)x = \begin{pmatrix}1&1&1\\1&1&1\\1&1&1\end{pmatrix}\begin{pmatrix}x_1\\x_2\\x_3\end{pmatrix} = 0$"


@pytest.mark.parametrize(("sign", "verdict"), [("-", "correct"), ("+", "wrong")])
def test_an_eigenspace_may_be_a_set_of_combinations(sign, verdict):
    space = rf"$E_2 = \{{ a(1, {sign}1, 0)^T + b(1, 0, -1)^T \}}$"
    assert derive.check(f"{PLANE}\n$x = (x_1, x_2, -x_1 - x_2)^T$\n{space}").verdict == verdict


def test_a_false_general_solution_does_not_pass():
    assert derive.check(f"{PLANE}\nThe general solution is thus $x = (x_1, x_2, x_1 - x_2)^T$.").verdict != "correct"


@pytest.mark.parametrize(("second", "status"), [("0.580", "correct"), ("0.850", "wrong")])
def test_two_entries_that_round_alike_need_not_be_equal(second, status):
    # The vector is (0.58034, 0.57978, 0.57189).
    text = f"C = [36 10 22; 10 33 25; 22 25 20]\nλ1 = 67.670\nThe unit eigenvector is v1 = (0.580, {second}, 0.572)."
    assert last(text) == status


def test_the_doubled_bars_of_markdown_are_one_norm():
    assert (
        derive.check(r"$\|\|u\|\|^2 = u^T u$").claims[0]["read_as"]
        == derive.check("‖u‖^2 = u^T u").claims[0]["read_as"]
    )
