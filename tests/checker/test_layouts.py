"""Model-written answers with remarks, counts and labels beside them, laid out as students do."""

import pytest

import derive

B = "C = [6 2; 2 3]\n"
SOLVED = B + "λ = 7, 2\n"
A = "A = [4 1; 2 3]\n"
DOUBLE = "A = [4 1 1; 1 4 1; 1 1 4]\n"
WIDE = "A = [3 2 2; 2 3 -2]\n"
DATA = "x: 2, 4, 6, 8, 10\ny: 1, 3, 2, 5, 4\n"
POINTS = "Data: (1, 2), (3, 6), (5, 4), (7, 8)\n"
ANSWERS = {
    "a share after its eigenvalue": (B + "고유값: 7 (77.8%), {} (22.2%)", "2", "3"),
    "a decimal in brackets": (B + "Eigenvalues: {} (0.78), 2 (0.22)", "7", "8"),
    "an exact form in brackets": ("A = [3 0; 4 5]\nSingular values: {} (√45)", "6.71", "6.17"),
    "a variable in brackets": (DATA + "Variances: 10 (x), {} (y)", "2.5", "3.5"),
    "a size in brackets": (DATA + "Covariance: {} (n = 5)", "4", "5"),
    "another divisor in brackets": (DATA + "Variance of x: {} (8 if we divide by n)", "10", "11"),
    "words in brackets": (A + "The eigenvalues are 5 (the larger) and {} (the smaller).", "2", "3"),
    "a count in brackets": (DOUBLE + "고유값: 3 (2개), {} (1개)", "6", "5"),
    "a product in brackets": (B + "det C = 7 ({})", "2", "3"),
    "the points of a task": (A + "1. Eigenvalues (10 points)\n5, {}", "2", "3"),
    "a count of samples": (DATA + "Mean of the 5 points: (6, {})", "3", "4"),
    "a date under a list": (A + "Eigenvalues:\n5\n{}\n\n10/14/2026", "2", "3"),
    "items with remarks": (B + "The eigenvalues are:\n- 7 (the larger one)\n- {} (the smaller one)", "2", "3"),
    "numbered items": (
        A + "The eigenvalues are\n\\begin{{enumerate}}\n\\item $5$\n\\item ${}$\n\\end{{enumerate}}",
        "2",
        "3",
    ),
    "items under their eigenvalues": (
        A + "Eigenvalues: 5, 2\nEigenvectors:\n- for 5: (1, 1)\n- for 2: (1, {})",
        "-2",
        "2",
    ),
    "vectors above their eigenvalues": (
        A + "Eigenvector: (1, 1)\nEigenvalue: 5\nEigenvector: (1, {})\nEigenvalue: 2",
        "-2",
        "2",
    ),
    "thousands": ("A = [2 1; 1 2]\n$3^{{10}} = 59,0{}$", "49", "94"),
    "thousands in a list": (A + "The eigenvalues of A^5 are 3,{} and 32.", "125", "215"),
    "a case of a parameter": ("A = [k 1; 1 k]\nFor k = 2: λ = 3, {}.", "1", "2"),
    "a share in such a case": ("R = [1 ρ; ρ 1]\nWith ρ = 0.5 the variance ratio is {}%.", "75", "60"),
    "the roots of the correlation matrix": (
        "공분산행렬 S = [4 6; 6 25]\n표준화하면 상관계수는 0.6이다.\n이때 고유값은 1.6, {}이다.",
        "0.4",
        "0.5",
    ),
    "singular values of centred data": (
        POINTS + "X = [-3 -3; -1 1; 1 -1; 3 3]\nThe singular values of X are 6 and {}.",
        "2",
        "3",
    ),
    "a divisor that is corrected": (
        POINTS + "C = [5 4; 4 5] (dividing by n)\nOops, it should be the other one.\nC = [20/3 {0}/3; {0}/3 20/3]",
        "16",
        "14",
    ),
    "the variance of scores": (POINTS + "z1 = (-4.24, 0, 0, 4.24)\nλ1 = {}\nVariance: 12", "12", "11"),
    "a steady state": ("Transition matrix P = [0.6 0.4; 0.2 0.8]\nFor λ = 1 the eigenvector is (1, {}).", "2", "3"),
    "the next largest": ("A = [7 0 0; 0 3 1; 0 1 3]\nThe next largest eigenvalue is {}.", "4", "5"),
    "the dominant one": ("A = [1 2; 2 -2]\nThe dominant eigenvalue is {}.", "-3", "3"),
    "the length of an image": (SOLVED + "v1 = (2, 1)\nC v1 = (14, 7)\nIts length is {}√5.", "7", "6"),
    "a mean in marks": ("x = 1, 3, 5, 7\ny = 2, 6, 4, 8\nx의 평균은 {}점이다.", "4", "5"),
    "means in marks": ("국어: 1, 3, 5, 7\n수학: 2, 6, 4, 8\n평균은 각각 4점, {}점이다.", "5", "6"),
    "items with their shares": (B + "Eigenvalues:\n- 7 (77.8%)\n- {} (22.2%)", "2", "3"),
    "an ampersand": (A + "Eigenvalues: 5 & {}", "2", "3"),
    "the other one": (A + "One eigenvalue is 5 and the other is {}.", "2", "3"),
    "the middle one": ("A = [2 0 0; 0 3 4; 0 4 9]\nLargest eigenvalue: 11\nMiddle eigenvalue: {}", "2", "3"),
    "those that are not zero": (WIDE + "The nonzero singular values are 5 and {}.", "3", "4"),
    "roots of other numbers": (WIDE + "σ1 = {}\n특이값은 25와 9의 제곱근이다.", "5", "4"),
    "the multiplicity of one root": (DOUBLE + "Multiplicity of 3: {}", "2", "1"),
    "the same in brackets": (DOUBLE + "Eigenvalues:\n- 6 (multiplicity 1)\n- 3 (multiplicity {})", "2", "1"),
    "multiplicities under the roots": (DOUBLE + "Eigenvalues: 3, 6\nMultiplicity: 2, {}", "1", "3"),
    "a column of percentages": (
        B + "\n| Eigenvalue | % of variance |\n|--|--|\n| 7 | 77.8 |\n| 2 | {} |",
        "22.2",
        "28.6",
    ),
    "rows under two titles": (
        POINTS + "Scores (PC1, PC2):\n(-4.24, 0)\n(0, -1.41)\n(0, 1.41)\n({}, 0)",
        "4.24",
        "5.24",
    ),
    "a table of scores": (
        POINTS + "\n| PC1 score | PC2 score |\n|--|--|\n| -4.24 | 0 |\n| 0 | -1.41 |\n| 0 | 1.41 |\n| {} | 0 |",
        "4.24",
        "5.24",
    ),
}


@pytest.mark.parametrize(("text", "right", "wrong"), ANSWERS.values(), ids=ANSWERS)
def test_the_right_answer_passes_and_the_wrong_one_is_flagged(text, right, wrong):
    assert derive.check(text.format(right)).verdict == "correct"
    assert any(claim["status"] == "wrong" or claim["suspected"] for claim in derive.check(text.format(wrong)).claims)


REMARKS = {
    "a mean after centring": POINTS + "Centred data: (-3, -3), (-1, 1), (1, -1), (3, 3)\nNow the mean is (0, 0).",
    "a proportion": SOLVED + "The variance ratio is 7 : 2.",
    "a count of roots": DOUBLE + "λ = 6, 3, 3\nNumber of distinct eigenvalues: 2",
    "two titles": DOUBLE + "λ = 6, 3, 3\nEigenvalue, multiplicity\n6, 1\n3, 2",
    "squares that lead to their roots": WIDE + "σ1 = 5\nSingular values:\n25 → 5\n9 → 3",
    "the multiplicity of the first": DOUBLE + "λ = 3, 6 and the multiplicity of the first is 2.",
    "a multiplicity before its root": DOUBLE + "고유값은 6과 중복도가 2인 3이다.",
    "labels that are indices": A + "λ1 = 2, λ2 = 5\nFor 1: (1, -2)\nFor 2: (1, 1)",
    "an equation's number": SOLVED + r"\begin{align} λ^2 - 9λ + 14 &= 0 & (4) \end{align}",
    "a row of totals": B + "\n| PC | Eigenvalue |\n|--|--|\n| 1 | 7 |\n| 2 | 2 |\n| Total | 9 |",
    "a trial root": A + "λ = 3을 대입하면 det(A - 3I) = -2 ≠ 0이므로 3은 고유값이 아니다.",
    "a mistake that is owned up to": SOLVED + "At first I got λ = -7, -2, but that was a sign error.",
    "a list that is denied": A + "The eigenvalues are 5 and 2, not 4 and 3.",
    "an answer to another question": "A = [2 1; 1 2]\nA^2 = [5 4; 4 5]\nAdd up the entries.\nAnswer: 18",
    "real and imaginary parts": "A = [3 -2; 4 -1]\nλ = 1 - 2i, v = (1, 1+i)\nRe v = (1, 1), Im v = (0, 1)",
    "a factor": DATA + "x̄ = 6\nTo convert, multiply the variance by 5/4.",
    "so many times": SOLVED + "제1주성분의 분산은 제2주성분의 3.5배",
    "a new point, centred": POINTS + "평균은 (4, 5)\n새 데이터 (6, 5)를 제1주성분에 사영하시오.\n평균을 빼면 (2, 0)",
    "marks for each step": SOLVED + "배점: 고유값 5점",
    "marks for one step": SOLVED + "- 고유값 3점",
    "complex parts": "A = [0 1; -4 0]\nλ = ±2i\nThe eigenvector has real part (1, 0) and imaginary part (0, 2).",
    "a threshold": SOLVED + "Eigenvalue threshold (Kaiser): 1",
    "a divisor": DATA + "x̄ = 6\nThe divisor in the covariance is 4.",
}


@pytest.mark.parametrize("text", REMARKS.values(), ids=REMARKS)
def test_a_true_remark_is_not_questioned(text):
    assert derive.check(text).verdict == "correct"


UNSURE = {
    "another matrix's eigenvalues": "A = [1 4; 2 3]\nA + I = [2 4; 2 4] is like it.\nIts eigenvalues are 6 and 0.",
    "those of the next question": A + "Find the eigenvalues of (a) A, (b) A^2.\n(a) λ = 5, 2\n(b) λ = 25, 4",
    "a share of something else": B + "PC1 explains 93.3% of the variance of x.",
    "the share of all components": B + "So we need k = 2 components, which explain 100%.",
    "a shortfall": B + "PC1 gives 77.8%, which is 12.2% short.",
    "a share of the rest": "C = [6 0 0; 0 2 1; 0 1 2]\nPC2 explains 75% of the remaining variance.",
    "data that are shifted": POINTS + "If we add 10 to every value, the mean becomes (14, 15).",
    "data that are doubled": POINTS + "If we double the data, the eigenvalues become 48 and 16/3.",
    "large roots with no decimals": "C = [2000000 1000000; 1000000 1000000]\nλ = 2618034, 381966",
    "factors that are named anew": "$$A = UΣV^T$$\n$$A^TA = PDP^T$$\nSo $V = P$.\n$$AA^T = PDP^T$$",
    "coordinates": A + "The coordinates of (3, 0) in the eigenbasis are (2, 1).",
    "vectors that it is orthogonal to": A + "The eigenvector must be orthogonal to (-1, 1).",
    "a modulus": "A = [1 -1; 1 1]\n|λ|² = 2",
    "the roots in another letter": "A = [2 1 0; 1 2 1; 0 1 2]\nLet t = 2 - λ.\nThe roots are t = 0, ±√2.",
    "a column of marks": A + "\n| Part | Marks | Answer |\n|--|--|--|\n| Eigenvalues | 3 | 5, 2 |",
    "a mark called a score": POINTS + "Score: 9/10",
    "a case that is still to come": "A = [2 0 0; 0 3 4; 0 4 9]\n2 - λ = 0 or λ² - 12λ + 11 = 0.\nSo λ = 2.",
}


@pytest.mark.parametrize("text", UNSURE.values(), ids=UNSURE)
def test_a_true_line_that_is_not_understood_is_not_accused(text):
    assert derive.check(text).verdict != "wrong"
