"""Inputs on which the fuzzers, or the comparison with mpmath, once found a fault."""

import json

import pytest

import derive
from derive.notation.reader import read
from derive.notation.text import board
from derive.proof.verdict import Fails, Holds
from tests.fuzz.checking import own_faults_raised
from tests.reliability.soundness.families import Trial
from tests.reliability.soundness.hearing import verdict_on


def verdict(text):
    return verdict_on(Trial(text, None))


@pytest.mark.parametrize("text", ["|sqrt(1+i)|^2 = 1+i", "|sqrt(a+i)|^2 = a+i", "‖i v‖^2 = -v^T v"])
def test_a_length_of_complex_numbers_is_not_taken_for_a_real_one(text):
    assert verdict(text) != Holds()


@pytest.mark.parametrize(
    "text",
    [
        "sqrt(1/(i-√2)) ≤ 1/sqrt(i-√2)",
        "|sqrt(2+i)|^4 = 5",
        "‖(v^T v) v‖ = ‖v‖^3",
        "‖a^2 u‖ v = a^2 ‖u‖ v",
        "‖((u-2v)^T (u-2v)) w‖ = ‖u-2v‖^2 ‖w‖",
    ],
)
def test_a_true_claim_is_not_refuted(text):
    assert not isinstance(verdict(text), Fails)


@pytest.mark.parametrize(
    ("objective", "constraints"),
    [
        ("v^T v", ["(A v - b)^T (B-C) v = (A v - b)^T A A (A v - b)"]),
        ("‖v‖^2", ["(A v - b)^T (A^{-1})^2 v = 1"]),
        ("(v^T v)(b^T a)", ["(b^T v)(a^T b) = π"]),
        ("v^T C v", ["a^T C v = 1/c", "a^T C v = 1/c"]),
        ("v^T A v", ["v^T A v = √c"]),
        ("-1/c a^T A v", ["a^T A v = 1"]),
        ("k^{-1} v^T C v", ["v^T v = 1"]),
        ("cos(2) v^T C v + ln(k) a^T v", ["v^T v = 1"]),
        ("v^T (-k C)^{-1} v", ["v^T v = 1"]),
        ("v^T v", ["\\frac{a^T v}{1/c} = 1"]),
    ],
)
def test_an_odd_problem_reaches_its_stationary_equation(objective, constraints):
    assert '"rule": "rearrange"' in derive.lagrange(objective, constraints).to_json()


@pytest.mark.parametrize(
    ("objective", "constraints", "condition"),
    [
        ("(v^T A v/k)/(v^T B v)", [], "k ≠ 0"),
        ("k^{-1} tr(W^T C W)", ["W^T W = I"], "k > 0"),
        ("(k + m)^{-2} v^T v", ["a^T v = 1"], "k + m ≠ 0"),
    ],
)
def test_a_letter_that_divides_is_assumed_to_be_no_zero(objective, constraints, condition):
    text = derive.lagrange(objective, constraints).to_text()
    assert condition in text and "1 ≠ 0" not in text


@pytest.mark.parametrize("constraint", ["v^T v + |v| = 1 + |v|", "A v = diag b"])
def test_a_constraint_with_a_side_that_is_no_polynomial_is_refused(constraint):
    with pytest.raises(derive.InputError, match="not quadratic"):
        derive.lagrange("v^T C v", constraint)


@pytest.mark.parametrize("matrix", ["0 a; a 0", "a 0; 0 -a"])
def test_a_covariance_in_letters_needs_a_total_variance(matrix):
    with pytest.raises(derive.InputError, match="add up to zero"):
        derive.pca(matrix)


@pytest.mark.parametrize(("variance", "condition"), [("-a", "a < 0"), ("a/(a-1)", "a/(a − 1) > 0")])
def test_a_variance_may_be_negative_at_small_values_of_its_letter(variance, condition):
    assert condition in derive.pca(f"0, 0; 0, {variance}", theory=False).to_text()


def test_variances_of_opposite_signs_are_no_covariance():
    with pytest.raises(derive.InputError, match="negative eigenvalue"):
        derive.pca("a 0; 0 -2a")


def test_a_total_variance_that_the_order_makes_positive_may_divide():
    assert "(2a − 2)/(2a − 3)" in derive.pca("1-a, 1-a, 0; 1-a, 1-a, 0; 0, 0, 1", theory=False).to_text()


def test_the_search_for_factors_beside_a_modulus_ends():
    with pytest.raises(derive.InputError, match="work"):
        derive.eigen("0, -1, -1; -1, 0, sqrt(a^2); 1, 0, a")


def test_a_discriminant_may_need_no_arithmetic():
    assert '"rule": "quadratic-formula"' in derive.eigen("0, a; -1, a").to_json()


@pytest.mark.parametrize("space", "\u2028\x0b\x1f\x85")
def test_a_line_of_any_white_space_is_blank(space):
    assert derive.pca_from_data(f"x y\n1 2\n{space}\n3 6\n", theory=False).eigenvalues == [10, 0]


def test_labels_count_towards_nesting():
    with pytest.raises(derive.InputError):
        derive.lagrange("\\overset{" * 1200 + "1" + "}{2}" * 1200, "v^T v = 1")
    assert read("x " + "\\xrightarrow{" * 1200 + "1" + "}" * 1200 + " y") == read("x → y")


def test_a_matrix_too_wide_for_the_page_may_hold_another():
    lines = board(read(f"[[[[1,2],[3,4]], {'9' * 90}], [1, 2]]"), 80)
    assert "".join(lines).count("9") == 90


@pytest.mark.parametrize("encoding", ["idna", "punycode", "undefined", "rot13"])
def test_a_codec_that_is_not_for_files_is_refused(encoding):
    # From Python 3.13 punycode decodes leniently, so it is refused at the first row and not by name.
    with pytest.raises(derive.InputError, match=f"not a known text encoding|Row 1 is not valid {encoding} text"):
        derive.pca_from_data("é\n1\n2\n".encode(), encoding=encoding)


def test_a_utf8_file_full_of_symbols_is_not_taken_for_cp1252(tmp_path):
    (path := tmp_path / "matrix.txt").write_text("\n".join([", ".join(["√2"] * 3)] * 3), encoding="utf-8")
    assert str(derive.eigen(path).eigenvalues) == "[3*sqrt(2), 0, 0]"


def test_a_lone_complex_pair_keeps_its_order_in_sympy():
    values = [complex(value) for value in derive.eigen("0 0 -2; 1 0 -1; 0 1 1").eigenvalues]
    assert [(value.imag > 0) - (value.imag < 0) for value in values] == [1, -1, 0]


@pytest.mark.parametrize("mean", ["(-1, 0.5)", "(√2, 1/3)", "(1, -1)", "(0.5, -1e30)", "(1 - √2, 50%)"])
def test_rounded_coefficients_may_multiply_a_sample_less_any_mean(mean):
    assert "≈ 0.8944(x₁" in derive.pca("6 2; 2 3", mean=mean, working="decimal", theory=False).to_text()


@pytest.mark.parametrize(
    ("text", "holds"),
    [
        ("(a - 0.5)/3 + 2(b + 0.5)/3 ≈ 0.33(a - 0.5) + 0.67(b + 0.5)", True),
        ("(a - √2)/3 ≈ 0.33(a - √2)", True),
        ("(a - √2)/3 ≈ 0.34(a - √2)", False),
        ("(a - 0.5)/3 ≈ 0.33(a - 0.6)", False),
    ],
)
def test_the_roundings_of_several_terms_add_up(text, holds):
    assert (verdict(text) == Holds()) == holds


@pytest.mark.parametrize(
    "text",
    [
        "A = [[4,1],[2,3]]\n$(λ)^{-1} = λ$\n   = (k-3)(k-13) = 0\n\n4) 고유벡터 (x, y)",
        "The eigenvalues are $λ_{1} = 13, λ_{2} = 8$. For $λ_{1} = 13$ we solve\n"
        "$$\\begin{pmatrix} -4 & 2 \\\\ 2 & -1 \\end{pmatrix}\\begin{pmatrix} x \\\\ y \\end{pmatrix}"
        " = \\begin{pmatrix} 0 \\\\ 0 \\end{pmatrix}$$\n9    2\n2    12",
        "데이터는 $(0,1), (2,0), (4,4), (6,3)$ 네 개.\nλ = 1: A - λI = [[4,2],[2,1]]\n"
        "From the first matrix, x = 2y and v1 = (2,1).",
        "Each row is a sample. X = [2 1; -1 1; -1 -2]\nCovariance matrix: C = (1/2)[5 -1 -4; -1 2 -1; -4 -1 5]\n"
        "자료: (1,2), (3,6), (5,4)",
    ],
)
def test_the_checker_has_no_fault_of_its_own(text):
    with own_faults_raised():
        assert derive.check(text).claims


def test_a_long_number_beside_a_letter_stays_exact():
    assert str(2**128) in derive.eigen("a 0; 0 2", ask=["power=128"]).to_text(width=200)


def test_a_wrong_determinant_of_a_large_matrix_is_found():
    rows = "; ".join(" ".join(str(1 + (i * j + i + j) % 7 + 9 * (i == j)) for j in range(30)) for i in range(30))
    assert derive.check(f"C = [{rows}]\nThe determinant is 5").verdict == "wrong"


@pytest.mark.slow
def test_a_constraint_with_a_thousand_inner_products_is_proved():
    objective = "+".join(f"a_{{{k}}}^T v" for k in range(48))
    steps = json.loads(derive.lagrange(objective, "v^T v = 1").to_json())["steps"]
    assert "into-constraints" in [step["rule"] for step in steps[-1]["substeps"]]


@pytest.mark.parametrize(("entry", "eigenvalue"), [("sqrt(-a^2)", "1 + ai"), ("sqrt(-a^2-1)", "1 + i√(1 + a²)")])
def test_a_root_of_what_is_never_positive_is_imaginary_and_needs_no_assumption(entry, eigenvalue):
    text = derive.eigen(f"1, {entry}; {entry}, 1").to_text()
    assert f"λ₁ = {eigenvalue}" in text
    assert "makes sense only if" not in text
    with pytest.raises(derive.InputError, match="not real"):
        derive.pca(f"1, {entry}; {entry}, 1")


@pytest.mark.parametrize("entry", ["sqrt(a^2)", "sqrt(-a^2)"])
def test_eigenvalues_that_coincide_for_one_sign_or_the_other_are_refused(entry):
    with pytest.raises(derive.InputError, match="sign of what stands under a square root"):
        derive.eigen(f"0, {entry}, 0; {entry}, 0, 0; 0, 0, {entry}")


@pytest.mark.parametrize(("matrix", "share"), [("1/a, 0; 0, 1", "1/(a + 1)"), ("2, 0; 0, 3/b", "/(2b + 3)")])
def test_a_total_variance_with_a_letter_in_its_divisor_is_assumed_positive(matrix, share):
    assert share in derive.pca(matrix, theory=False).to_text()


def test_the_square_of_what_is_never_negative_comes_out_of_its_root():
    assert "√(a⁴ + 4a² + 4) = a² + 2" in derive.svd("0, -a^2-2; 1, 0").to_text()


@pytest.mark.parametrize(
    ("matrix", "ends"),
    [
        ("0 3 0 0; 0 0 0 2; 0 0 a -1; 3 0 0 0", True),
        ("0 3 0 3; 1 3 0 0; -1 1 0 a; 1 0 0 0", True),
        ("0 3 0 0; 0 0 2 0; 3 0 0 0; 0 0 0 a", False),
    ],
)
def test_a_root_of_a_cubic_whose_eigenvector_holds_a_letter_ends_the_solution(matrix, ends):
    text = " ".join(derive.eigen(matrix).to_text().split())
    assert ("its eigenvector contains letters" in text, "Diagonalisation" in text) == (ends, not ends)


def test_a_letter_and_its_square_are_written_as_one_power():
    assert "det(C − λI) = −λ³ + 3·6 = −λ³ + 18" in derive.eigen("0 3 0; 0 0 2; 3 0 0").to_text()


@pytest.mark.parametrize("objective", ["v^T C v / (v^T v - 1)", "(c - v^T v)/(1 + |v|)"])
def test_an_objective_whose_divisor_the_constraint_may_make_zero_is_refused(objective):
    with pytest.raises(derive.InputError):
        derive.lagrange(objective, "v^T v = 1")


def test_a_case_within_a_case_keeps_no_divisor_in_its_conditions():
    text = derive.eigen("3, v, 1; b, v, b; 0, 0, 3").to_text()
    assert "v = 1" in text
    assert "/v ≠ 0" not in text
