"""Model-written sentences of the kind that a worked answer is made of. Each names its values in plain words."""

import pytest

import derive
from tests.checker.labelled import lines_with

SVD = "A = [2 0; 3 2]\n"
B = "B = [6 2; 2 3]\n"
SOLVED = B + "λ = 7, 2\n"
A = "A = [4 1; 2 3]\n"
DATA = "x = 1, 3, 5, 7\ny = 2, 6, 4, 12\n"
THREE = "x: 1, 3, 5\ny: 2, 6, 4\nz: 1, 1, 4\n"
BORROWED = B + "λ = 7, 2\nFor λ = 7:\nB = [-1 2; 2 -4]\nBv = 0\nv = (2, 1)\n"
POINTS = "Data: (1, 1), (2, 2), (3, 3), (6, 6)\nv1 = (1/√2)(1, 1)\n"
RIGHT_AND_WRONG = {
    "eigenvalues one to a line": (B + "The eigenvalues are\n7\n{}", "2", "3"),
    "eigenvectors one to a line": (B + "The eigenvectors are\n(2, 1)\n(1, {})", "-2", "3"),
    "scores one to a line": (POINTS + "The scores are\n-2.83\n{}\n0\n4.24", "-1.41", "-1.73"),
    "an approximation the right way round": (
        "A = [3 0; 4 5]\nFind the SVD.\nσ1 = 3√5\nThe best rank-1 approximation is A1 = {}",
        "[1.5 1.5; 4.5 4.5]",
        "[1.5 4.5; 1.5 4.5]",
    ),
    "data parted by spaces": ("x: 2 4 6 8\ny: 1 5 -3 7\nThe mean of x is {}.", "5", "9"),
    "the same after signs of equality": ("x = 2 4 6 8\ny = 1 5 3 7\nC = [20/3 {0}/3; {0}/3 20/3]", "16", "14"),
    "a determinant of tenths": ("A = [0.7 0.4; 0.3 0.6]\ndet A = {}", "0.30", "0.34"),
    "a square of tenths": ("A = [0.7 0.4; 0.3 0.6]\nA^2 = [0.61 0.52; 0.39 {}]", "0.48", "0.38"),
    "a spectral sum in figures": (SOLVED + "B = 7/5 [4 2; 2 1] {} 2/5 [1 -2; -2 4]", "+", "-"),
    "a covariance after the variances": (DATA + "Dividing by n, one variance is 5 and the covariance is {}.", "7", "5"),
    "a covariance, which is no variance": (DATA + "The covariance of x and y is {}.", "28/3", "20/3"),
    "a covariance in Korean": (DATA + "x와 y의 공분산은 {}이다.", "28/3", "56/3"),
    "the covariance of the only two variables": (DATA + "covariance = {}", "28/3", "20/3"),
    "three variables with three values": (THREE + "The correlation of x and y is {}.", "0.5", "1"),
    "a mean right under its samples": ("x1 = (1, 2)\nx2 = (3, 6)\nx3 = (5, 4)\nx̄ = (3, {})", "4", "5"),
    "a mean under three samples of three": ("x1 = (1, 2, 0)\nx2 = (3, 6, 0)\nx3 = (5, 4, 3)\nx̄ = (3, {}, 1)", "4", "5"),
    "a vector that is divided right after its length": (
        SOLVED + "v1 = (2, 1)\nlength = sqrt(5)\nu1 = {}",
        "(2/√5, 1/√5)",
        "(2/5, 1/5)",
    ),
    "a matrix whose name a system has borrowed": (BORROWED + "For λ = 2:\n(B - 2I)v = 0\nv = (1, {})", "-2", "2"),
    "a mean that is never defined": (
        r"$\sum_i (x_i - \bar x)(y_i - \bar y) = \sum_{{i=1}}^n x_i y_i {} n \bar x \bar y$",
        "-",
        "+",
    ),
    "singular values with no word for them": (SVD + "AᵀA = [13 6; 6 4]\nλ = 16, 1\nσ₂ = 1, σ₁ = {}", "4", "16"),
    "a left vector with no eigenvalue written": (SVD + "The SVD has σ₁ = 4, σ₂ = 1.\nu₁ = {}/√5", "(1, 2)", "(1, -2)"),
    "the product of the eigenvalues": (B + "The product of the eigenvalues is {}.", "14", "18"),
    "the letter in place of the word": (B + "So λ is 2 or {}.", "7", "8"),
    "that letter in Korean": (B + "따라서 λ는 2, {}이다.", "7", "8"),
    "a polynomial that is multiplied out after its roots": (
        B + "λ = 7, 2\n\n## Check\n$$(λ - 7)(λ - 2) = 0$$\n$$λ^2 {} 9λ + 14 = 0$$",
        "-",
        "+",
    ),
    "any letter after an arrow from a system": (
        B + "λ = 7, 2\n$[-1 2; 2 -4] x = 0 \\implies g_1 = ({}, 1)^T$",
        "2",
        "3",
    ),
    "of the covariance matrix": (B + "The eigenvalues of the covariance matrix are 2 and {}.", "7", "8"),
    "of the covariance matrix, in Korean": (B + "공분산 행렬의 고유값은 2, {}이다.", "7", "8"),
    "a trace of the covariance matrix": (B + "The trace of the covariance matrix is {}.", "9", "8"),
    "a trace with no verb": (B + "B has trace {}", "9", "8"),
    "the direction of a variance": (SOLVED + "The direction of maximum variance is (2, {}).", "1", "3"),
    "the leading vector": (SOLVED + "The leading eigenvector of the covariance matrix is {}.", "(2, 1)", "(1, -2)"),
    "each eigenvalue with its vector": (
        B + "The eigenvalue 7 has eigenvector (2, 1), and the eigenvalue 2 has eigenvector {}.",
        "(1, -2)",
        "(4, 2)",
    ),
    "each with its vector, in Korean": (
        B + "고유값 7에 대응하는 고유벡터는 (2, 1)이고, 고유값 2에 대응하는 고유벡터는 {}이다.",
        "(1, -2)",
        "(4, 2)",
    ),
    "the vector for a bare number": (B + "The eigenvector for 2 is {}.", "(1, -2)", "(2, 1)"),
    "a kind of multiplicity": ("B = [4 1; 0 4]\nλ = 4 has geometric multiplicity {}.", "1", "2"),
    "a component's spread": (SOLVED + "The standard deviation of PC1 is {}.", "2.646", "3.5"),
    "a rank in words": (B + "The rank of B is {}.", "2", "1"),
    "an inverse in words": (B + "The inverse of B is [3 -2; -2 6]/{}.", "14", "12"),
    "an inverse in Korean": (B + "B의 역행렬은 [3 -2; -2 6]/{}이다.", "14", "12"),
    "columns with no brackets": ("x = 1, 3, 5, 7\ny = 2, 6, 4, 12\nvar(x) = {}/3", "20", "22"),
    "columns after colons": ("x: 1, 3, 5, 7\ny: 2, 6, 4, 12\nx̄ = {}", "4", "5"),
    "data that were centred": (
        "X = [1 2; 3 6; 5 4; 7 12]\nAfter centering, the data become [-3 -4; -1 0; 1 {}; 3 6].",
        "-2",
        "2",
    ),
    "a percentage in whole tens": (SOLVED + "The first component explains {}% of the variance.", "80", "70"),
    "entries named e": (SOLVED + "(B - 7I)e = 0\n-e1 + {}e2 = 0", "2", "3"),
    "their sum in Korean": (B + "고유값의 합은 {}이다.", "9", "11"),
    "the direction of least variance": (SOLVED + "The direction of least variance is {}.", "(1, -2)", "(2, 1)"),
    "eigenvalues parted by spaces": ("A = [2 1 1; 0 3 1; 0 0 8]\nThe eigenvalues will be 8 3 {}", "2", "1"),
    "parted by unbreakable spaces": (A + "The eigenvalues are\u00a05\u00a0{}", "2", "3"),
    "a negative one among them": ("A = [0 1; 10 3]\nThe eigenvalues are 5 {}.", "-2", "-3"),
    "entries parted by spaces": (SOLVED + "For λ = 2 the eigenvector is 1 {}", "-2", "2"),
    "variables under any names": ("Two features are h = [2, 0, 1], w = [3, 1, 5].\nCov(h, w) = {}", "1", "3"),
    "a system that keeps its name": (
        A + "For λ = 5:\n$M = [4-5 1; 2 3-5]$\n$R_2 \\to R_2 + 2R_1$\n$M = [-1 {}; 0 0]$",
        "1",
        "2",
    ),
    "a left vector from its formula, with no word for it": (
        SVD + "AᵀA = [13 6; 6 4]\nλ1 = 16, λ2 = 1\nv_1 = (2, 1)/√5\n$u_1 = Av_1/σ_1$\n$u_1 = (1, {})/√5$",
        "2",
        "-2",
    ),
    "a matrix that is first seen in its determinant": (
        "$\\det([4 1; 2 3] - λI) = 0$\nλ = 5, 2\n$A - 5I = [-1 1; 2 {}]$",
        "-2",
        "2",
    ),
    "a shift that is written out": (A + "λ = 5, 2\n$[4 1; 2 3] - [5 0; 0 5] = [-1 1; 2 -2]$\n-x + {}y = 0", "", "2"),
    "a variable named by its place": (DATA + "The mean of the second variable is {}.", "6", "4"),
    "the population's variance beside the sample's": (
        DATA + "The population variance of x is 5, and the sample variance of x is {}/3.",
        "20",
        "22",
    ),
}


@pytest.mark.parametrize(("text", "right", "wrong"), RIGHT_AND_WRONG.values(), ids=RIGHT_AND_WRONG)
def test_a_value_is_known_by_the_work_around_it(text, right, wrong):
    true, false = (derive.check(text.format(each)) for each in (right, wrong))
    assert (true.verdict, true.claims[-1]["status"], false.claims[-1]["status"]) == ("correct", "correct", "wrong")


RIGHT_AND_DOUBTED = {
    "the roots that have no number yet": ("M = [1 0 0; 0 4 0; 0 0 9]\nλ1 = 4\nλ2 + λ3 = {}", "10", "13"),
    "a sample's score in words": (POINTS + "The score of the first sample is {}.", "-2√2", "-√2"),
    "a sample's score by its number": (POINTS + "The score is z3 = {}", "0", "3√2"),
    "one direction under two numbers": (SOLVED + "v1 = (2, 1)\nv2 = {}", "(1, -2)", "(-2, -1)"),
    "one direction twice in a list": (B + "The eigenvectors are (2, 1) and {}.", "(1, -2)", "(2, 1)"),
    "the eigenvalues of the inverse": (SOLVED + "The eigenvalues of the inverse are 1/7 and {}.", "1/2", "1/3"),
    "the same in Korean": (SOLVED + "역행렬의 고유값은 1/7, {}이다.", "1/2", "1/3"),
    "a length with no root in it": (SOLVED + "v = (6, 3)\n이 벡터의 길이는 {}이다.", "3√5", "9"),
    "lists that words name": ("height (cm): 1, 4, 7\nweight: 2, 4, 9\nmean = (4, {})", "5", "6"),
    "lists that Korean words name": ("키: 1 4 7\n몸무게: 2 4 9\n평균 = (4, {})", "5", "6"),
}


@pytest.mark.parametrize(("text", "right", "wrong"), RIGHT_AND_DOUBTED.values(), ids=RIGHT_AND_DOUBTED)
def test_a_false_value_whose_role_is_only_likely_gets_a_question(text, right, wrong):
    true, false = (derive.check(text.format(each)) for each in (right, wrong))
    assert (true.verdict, true.claims[-1]["status"], false.claims[-1]["suspected"]) == ("correct", "correct", True)


@pytest.mark.parametrize(
    "text",
    [
        SOLVED + "v1 = (1, -2), v2 = (2, 1)\nSorted, they are v1 = (2, 1), v2 = (1, -2)",
        "A = [3 1; 0 3]\nλ = 3, 3\nv1 = (1, 0)\nv2 = (1, 0)",
        SOLVED + "The eigenvector is (2, 1) or (-2, -1).",
        POINTS + "The scores are z0 = -2√2, z1 = -√2, z2 = 0, z3 = 3√2.",
    ],
)
def test_numbers_may_be_given_out_in_other_ways(text):
    assert derive.check(text).verdict == "correct"


@pytest.mark.parametrize(("line", "mistake"), [("A - 2I = [2 1; 2 3]", None), ("A - 5I = [1 1; 0 0]", "row-operation")])
def test_a_slip_is_a_row_operation_only_in_a_matrix_that_was_shown_before(line, mistake):
    claim = derive.check(f"{A}λ = 5, 2\nA - 5I = [-1 1; 2 -2]\n{line}").claims[-1]
    assert (claim["status"], claim["mistake"]) == ("wrong", mistake)


TRUE = {
    "a basis of a generalised eigenspace": (
        "A = [3 1; 0 3]\nFor λ = 3:\nThe basis for the generalized eigenspace is {(1, 0), (2, 1)}."
    ),
    "any vector in a basis of eigenvectors": (
        SOLVED + "u1 = (2, 1), u2 = (1, -2)\nSince {u1, u2} is a basis, x = a u1 + b u2.\n‖Bx‖² = 245a² + 20b²"
    ),
    "a proof after an example": (
        SOLVED + "u1 = (2, 1)\nA = [3 4; 0 3]\nλ1 = 3\nSuppose that A is a symmetric matrix. Then\nBu1 = λ1 u1"
    ),
    "a vector times the zero vector": r"Let $A^TAv = 0$. Then $$0 = v^T 0 = v^T A^T A v = \|Av\|^2$$",
    "a system that is written as a difference": SOLVED + "For λ = 7:\nB = [6 2; 2 3] - 7[1 0; 0 1]\nv = (2, 1)",
    "a second vector in fractions": SOLVED + "v1 = (2, 1)\n||v1|| = sqrt(5)\nv2 = (1/3, -2/3)",
    "a vector that is tried and rejected": SOLVED + "w = (1, 1): Bw = (8, 5), which is not a multiple of w.",
    "the same in Korean": SOLVED + "w = (1, 1)이면 Bw = (8, 5)이므로 고유벡터가 아니다.",
    "two cases of one equation": "Sketch it for $c^2 = 1$ and for $c^2 = 4$.\n$A = [4 1; 1 4]$\n$det(A - cI) = 0$",
    "a check after a system has borrowed the name": BORROWED + "Check: Bv = 7v",
    "a variance that is called a covariance": DATA + "The covariance of y is 56/3.\nCovariance: 20/3",
    "names after their values": A + "λ = 5, 2\nCheck: 5 + 2 = 7 = trace, 5*2 = 10 = det",
    "names in brackets": A + "λ = 5, 2\n5 + 2 = 7 (the trace of A); 5*2 = 10 (the determinant of A)",
    "names after their values, in Korean": A + "λ = 5, 2\n5 + 2 = 7은 대각합이고 5*2 = 10은 행렬식이다.",
    "another vector after a length": SOLVED + "v1 = (2, 1)\n||v1|| = sqrt(5)\nv2 = (-1/2, 1)",
    "squares about an undefined mean": r"$\sum_{i=1}^n (x_i - \bar x)^2 = \sum_{i=1}^n x_i^2 - n \bar x^2$",
    "two lists": B + "The eigenvalues are 7 and 2, and eigenvectors are multiples of (2, 1) and (1, -2).",
    "the ratio of two eigenvalues": B + "The eigenvalues are 7 and 2. Their ratio is 3.5.",
    "so many times the variance": SOLVED + "The first component explains 3.5 times as much variance as the second.",
    "those of the transpose": "A = [4 1; 2 3]\nλ = 5, 2\nThe eigenvectors of the transpose are (2, 1) and (1, -1).",
    "a basis of the plane": SOLVED + "A basis for R² is (1, 0), (0, 1).",
    "a list of multiplicities": "A = [2 1 0; 0 2 0; 0 0 3]\nThe eigenvalues are 2 and 3, with multiplicities 2 and 1.",
    "spreads after XᵀX": "X = [1 2; 3 4; 5 9]\nXᵀX = [35 59; 59 101]\nThe standard deviations are σ₁ = 2, σ₂ = 3.606.",
    "the roots of a cubic in x": "A = [1 0 0; 0 2 0; 0 0 3]\ndet(A - xI) = 0\nx = 1, 2, 3",
    "two lists in Korean": A + "고유값 5와 2에 대응하는 고유벡터는 (1, 1)과 (1, -2)이다.",
    "each vector before its eigenvalue": A + "(1, 1)은 고유값 5의 고유벡터이고, (1, -2)는 고유값 2의 고유벡터이다.",
    "the eigenvalue of each vector": A + "고유벡터 (1, 1)의 고유값은 5이고, 고유벡터 (1, -2)의 고유값은 2이다.",
    "the rows of a matrix": A + "λ = 5, 2\nFor λ = 5, the rows of A - 5I are (-1, 1) and (2, -2).",
    "a direction across another": SOLVED + "The direction orthogonal to the largest variance is (1, -2).",
    "the next largest": SOLVED + "The next largest eigenvector is (1, -2).",
    "the next largest in Korean": SOLVED + "그 다음으로 분산이 큰 방향은 (1, -2)이다.",
    "a variable's share": SOLVED + "The first variable accounts for 66.7% of the total variance.",
    "a variable's share in Korean": SOLVED + "첫 번째 변수의 분산 비율은 66.7%이다.",
    "a value for the letter that scales a vector": (
        A + "For λ = 2:\n$[2 1; 2 1] [v_1; v_2] = 0$\nPut $v_2 = y$.\n$v_1 = -y/2$\nLet y = 1. Then v = (-1/2, 1)."
    ),
    "a basis that is row reduced": A + "λ = 5, 2\nP = [1 1; 1 -2]\n$R_2 \\to R_2 - R_1$\n$P = [1 1; 0 -3]$",
    "a difference that lacks a space": A + "The largest eigenvalue is 7 -2.",
    "the matrix's own name for each system": (
        A + "For λ = 5\nA = [-1 1; 2 -2]\nv = (1, 1)\nFor λ = 2\nA = [2 1; 2 1]\n2x + y = 0\nv = (1, -2)"
    ),
    "its name taken back": A + "λ = 5, 2\nFor λ = 5\nA = [-1 1; 2 -2]\nFor λ = 2\nA - 2I = [2 1; 2 1]",
    "a shifted matrix as a title": A + "$A + I$:\n$λ_1 = 6$, $λ_2 = 3$",
    "the square of an earlier matrix": A + "λ = 5, 2\nB = [1 0; 3 2]\nλ = 1, 2\n$A^2$:\n1. λ₁ = 25, λ₂ = 4",
    "an equation to solve, with squares on both sides": "(2t + 1)^2 = (t - 4)^2\n3t^2 + 12t - 15 = 0\nt = 1, -5",
    "one with both sides multiplied out": "3x^2 - x = 2x^2 + 6\nx^2 - x - 6 = 0\nx = 3, -2",
    "two scales": "A = [4 1 0; 1 4 0; 0 0 5]\nFor λ = 5:\nLet x2 = a, x3 = b. Then x1 = a.\na = 1, b = 0: (1, 1, 0)",
    "a printed summary": SOLVED + "Standard deviation  2.646 1.414\nProportion of Variance 0.778 0.222",
    "a sum of two variables": "The variables a = (1, 2, 3) and b = (4, 5, 7)\na + b = (5, 7, 10)\nThe mean of a is 2.",
    "the mean of some samples": DATA + "x̄ = 4\nThe mean of the first two samples is (2, 4).",
    "the mean of a product": DATA + "x̄ = 4\nxy의 평균은 31이다.",
    "the mean of a square": DATA + "x̄ = 4\nThe mean of x² is 21.",
}


@pytest.mark.parametrize("text", TRUE.values(), ids=TRUE)
def test_a_true_sentence_is_not_accused(text):
    report = derive.check(text)
    assert lines_with(report, "correct")
    assert lines_with(report, "wrong") == []


def test_a_false_polynomial_that_stands_alone_after_the_roots_gets_a_question():
    true, false = (derive.check(A + f"λ = 5, 2\n$λ^2 {sign} 7λ + 10$").claims[-1] for sign in "-+")
    assert (true["status"], false["line"], false["suspected"]) == ("correct", 3, True)


def test_a_false_solution_that_is_put_back_into_its_system_does_not_pass():
    text = A + "For λ = 2:\n$[2 1; 2 1] [v_1; v_2] = 0$\nLet $v_2 = t$.\n$[2 1; 2 1] [{}t/2; t] = 0$"
    assert [derive.check(text.format(sign)).verdict for sign in ("-", "")] == ["correct", "unsure"]


def test_a_stray_number_poses_no_problem_that_would_excuse_a_slip():
    words = "The diagonal entries are the eigenvalues of Σ and the other entries are 0.\n"
    text = words + "$Σa_1 = λ_1a_1$, $a_1^Ta_1 = 1$\n$Var(z_1) = a_1^TΣa_1 = λ_1 a_1^Ta_1 = %s$"
    assert [derive.check(text % last).claims[-1]["status"] for last in ("λ_1", "λ_1^2")] == ["correct", "wrong"]


def test_a_product_of_figures_whose_shapes_do_not_fit_is_no_hypothesis():
    report = derive.check(B + "λ = 7, 2\n$$[1 2; 3 4] = [1 0 0; 0 1 0; 0 0 1][1 2; 3 4]$$")
    assert (report.verdict, report.claims[-1]["status"]) == ("unsure", "undecided")


def test_the_first_vector_after_an_eigenvalue_gets_a_question_whatever_its_words():
    text = A + "λ = 5, 2\nFor λ = 2 we solve the system. This time it comes out as {}."
    assert [derive.check(text.format(each)).verdict for each in ("(1, -2)", "(2, -1)")] == ["correct", "unsure"]


def test_the_true_vector_of_a_wrong_eigenvalue_is_no_second_error():
    report = derive.check(B + "λ1 = 8, λ2 = 2\nFor λ = 8, v = (2, 1)")
    assert (lines_with(report, "wrong"), report.claims[-1]["status"]) == ([2], "carried")


@pytest.mark.parametrize(("sign", "verdict"), [("-", "correct"), ("+", "wrong")])
def test_a_quotient_that_words_differentiate_has_symmetric_matrices(sign, verdict):
    text = "$J(w) = \\frac{w^TBw}{w^TSw}$\nSetting the derivative to zero,\n$$(w^TSw)Bw %s (w^TBw)Sw = 0$$"
    assert derive.check(text % sign).verdict == verdict


def test_a_wrong_trace_is_called_by_its_name():
    assert "This is not the trace." in derive.check(B + "The sum of the eigenvalues is 8.").to_text()


@pytest.mark.parametrize(("earlier", "mistake"), [("", "reduced-first"), ("λ^2 - 3λ - 4 = 0\n", None)])
def test_a_slip_after_the_right_polynomial_is_not_blamed_on_row_reduction(earlier, mistake):
    claim = derive.check(f"A = [1 2; 3 2]\n{earlier}(λ + 4)(λ - 1) = 0").claims[-1]
    assert (claim["status"], claim["mistake"]) == ("wrong", mistake)


def test_a_vector_is_not_taken_for_a_swapped_one_that_was_given_already():
    claim = derive.check(SOLVED + "v1 = (2, 1)\nv2 = (1, 2)").claims[-1]
    assert (claim["status"], claim["mistake"]) == ("wrong", None)


def test_perpendicular_vectors_of_two_lengths_do_not_fit():
    assert derive.check("u = (1, 3), v = (1, 0, -1)\nu ⊥ v").claims[-1]["reason"] == "shape-product"
