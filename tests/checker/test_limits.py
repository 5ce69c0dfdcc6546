"""No line and no file can hang a check. Each runs in a process with caps that only runaway work would reach."""

import json
import subprocess

import pytest

import derive
from derive.checker.decide import allowance
from derive.checker.decide.allowance import Allowance
from derive.checker.decide.premises import Premises
from derive.checker.decide.state import State
from derive.documents import limits
from tests.reliability.process import finish, start
from tests.speed import slow_except

PROBLEM, ANSWER = "C = [5 4; 4 5]\n", "\nλ = 9, 2\n"


def checked(text, format="json"):
    return subprocess.CompletedProcess("check", *finish(start("check", "-", "--format", format), text))


ROOTS = "+".join(f"√{p}" for p in (2, 3, 5, 7, 11, 13, 17, 19, 23, 29, 31, 37))
LINES = {
    "tower": "9^{9^{9^9}} = 1",
    "squares of squares": "(" * 40 + "2" + ")^2" * 40 + " = λ$ $" + "(" * 40 + "2" + ")^2" * 40 + " = λ + k",
    "power of a sum": "(a+b+c+d)^{90000} = (a+b+c)^{90000} + d",
    "power of a matrix": "(C^{1000})^{1000} = C",
    "huge sum": r"\sum_{k=1}^{10^{12}} k^2 = 5",
    "nested sums": r"\sum_{i=1}^{900} \sum_{j=1}^{900} \sum_{k=1}^{900} ijk = 5",
    "deep brackets": "(" * 5000 + "1" + ")" * 5000 + " = 1",
    "deep transposes": "C" + "^T" * 5000 + " = C",
    "long number": "7" * 4001 + " = 1",
    "long subscript": "λ" + "7" * 4301 + " = 1",
    "long product": "v^T w" * 1200 + " = w^T v",
    "long formula": "1+" * 200_000 + "1 = 1",
    "many roots": f"1/({ROOTS}) = ({ROOTS})^{{300}}/({ROOTS})^{{301}}",
    "endless macro": r"\newcommand{\a}{\a\a\a\a} \a = 1",
}


@pytest.mark.parametrize("name", slow_except(LINES, "tower", "huge sum", "deep brackets", "endless macro"))
def test_a_claim_past_a_limit_is_left_open_and_the_rest_is_judged(name):
    report = json.loads(checked(f"{PROBLEM}${LINES[name]}${ANSWER}").stdout)
    assert {claim["status"] for claim in report["claims"] if claim["line"] == 2} & {"undecided", "unreadable"}
    assert report["first_wrong_line"] == 3


@pytest.mark.parametrize(("function", "inmost"), [("exp", "x"), ("exp", "-9"), ("sin", "2")])
def test_nested_functions_do_not_double_the_work_at_each_level(function, inmost):
    nested = f"\\{function}(" * 40 + inmost + ")" * 40
    report = json.loads(checked(f"{PROBLEM}$y = {nested}$, ${nested} = 2v^TCv${ANSWER}").stdout)
    assert report["first_wrong_line"] == 3


INSIDE = {
    "5,000 claims": "".join(f"{k} + 1 = {k + 1}\n" for k in range(4997)),
    "100 factors": "$" + "a b " * 50 + "= a^{50} b^{50}$",
    "1 MB of words": "The quick brown fox jumps over the lazy dog.\n" * 22_220,
    "digits beside a dollar": "So 1 + $a$ is small.\n" + "9" * 200_000,
    "open brackets": "( " * 499_000,
    "open tables": "\\begin{tabular}{cc}" * 50_000,
    "open dollar": "$" + "\\text{a} " * 100 + "\n",
    "99 brackets": "(" * 99 + "1" + ")" * 99 + " = 1",
    "doubling": "".join(f"$a_{{{k + 1}}} = a_{{{k}}} + a_{{{k}}}$\n" for k in range(100)) + "$a_{100}^2 = 1$",
}


@pytest.mark.parametrize("name", INSIDE)
@pytest.mark.slow
def test_a_file_inside_the_limits_is_judged_to_its_end(name):
    text = PROBLEM + INSIDE[name] + "\n" + ANSWER
    assert json.loads(checked(text).stdout)["first_wrong_line"] == text.count("\n")


@pytest.mark.parametrize(
    ("unit", "count", "limit"),
    [("a", 1_000_001, "1 MB"), ("1 = 1\n", 5001, "5000"), ("1 < 2\n", 5001, "5000"), ("let $x$\n", 20_001, "20000")],
)
def test_a_file_past_a_limit_is_refused(unit, count, limit):
    result = checked(unit * count)
    assert (result.returncode, result.stdout) == (2, "")
    assert limit in result.stderr.replace(",", "")


@pytest.mark.parametrize(("opener", "closer", "shown"), [("√", "", "\\sqrt"), ("\\binom{", "}{2}", "bmatrix")])
def test_a_report_on_deeply_nested_roots_or_columns_is_typeset(opener, closer, shown):
    assert shown in checked(f"${opener * 90}2{closer * 90} = 1$", "latex").stdout


def test_past_500_failures_a_false_claim_is_wrong_with_no_name_for_its_mistake():
    def last(failures, det="det [5 4; 4 5] = 41"):
        text = "".join(f"{k} + 1 = {k}\n" for k in range(1, failures + 1))
        claims = derive.check(f"{text}\n## Problem 2\nC = [5 4; 4 5]\nλ = -9\n{det}\n(AB)^T = A^T B^T").claims
        return [(claim["status"], claim["mistake"] is not None) for claim in claims[-3:]]

    assert last(490) == [("wrong", True), ("wrong", True), ("wrong", False)]
    assert last(500) == [("wrong", False), ("wrong", False), ("undecided", False)]


def _comparisons(monkeypatch, text):
    calls, judge = [], State.judge
    with monkeypatch.context() as patch:
        patch.setattr(State, "judge", lambda state, claim: calls.append(claim) or judge(state, claim))
        derive.check(text)
    return len(calls)


@pytest.mark.parametrize("line", ["λ_{{{k}}} = {k}", "λ_{{{k}}} = 9", "ratio = 9/{k}"])
def test_twice_the_wrong_values_take_about_twice_the_comparisons(monkeypatch, line):
    texts = (PROBLEM + "".join(f"${line.format(k=k)}$\n" for k in range(1, count)) for count in (40, 80))
    few, many = (_comparisons(monkeypatch, text) for text in texts)
    assert few < many < 2.5 * few


def test_a_run_of_errors_does_not_push_out_the_true_problem():
    slips = "".join(f"λ^2 - 10λ + {k} = 0\n" for k in range(30, 70))
    assert derive.check(f"{PROBLEM}{slips}λ^2 - 10λ + 9 = 0").claims[-1]["status"] == "correct"


@pytest.mark.parametrize(("failures", "last"), [(990, ("wrong", None)), (1000, ("undecided", "too-much-work"))])
def test_checking_stops_after_1000_failures(failures, last):
    report = derive.check("".join(f"{k} + 1 = {k}\n" for k in range(1, failures + 2)))
    assert (report.claims[-1]["status"], report.claims[-1]["reason"]) == last
    assert report.first_wrong_line == 1


def test_a_file_that_runs_out_of_work_is_searched_then_only_confirmed_and_then_left(monkeypatch):
    monkeypatch.setattr(Allowance, "after_reading", lambda *_: Allowance(2_500_000))
    monkeypatch.setattr(allowance, "_RESERVE", 500_000)
    pairs = (f"(A B + {k}A)^T = A^T B^T + {k}A^T\n(A B + {k}A)^T = B^T A^T + {k}A^T\n" for k in range(2, 80))
    report = derive.check("".join(pairs))
    false, true = ([(claim["status"], claim["reason"]) for claim in report.claims[k::2]] for k in (0, 1))
    stopped = "undecided", "too-much-work"
    assert list(dict.fromkeys(false)) == [("wrong", None), ("undecided", "too-long"), stopped]
    assert list(dict.fromkeys(true)) == [("correct", None), stopped]
    assert " ".join(report.to_text().split()).count("checking stops here") == 1


def test_the_rest_of_a_file_with_too_many_symbols_is_one_unreadable_claim(monkeypatch):
    monkeypatch.setattr(limits, "MOST_SYMBOLS", 100)
    report = derive.check("".join(f"{k} + 1 = {k + 1}\n" for k in range(1, 30)))
    assert [claim["status"] for claim in report.claims] == ["correct"] * 10 + ["unreadable"]
    assert (report.claims[-1]["line"], report.claims[-1]["reason"]) == (11, "too-many-symbols")
    assert report.verdict == "unsure"


def test_a_run_of_wrong_steps_leaves_only_the_latest_among_the_beliefs(monkeypatch):
    counts, learn = [], Premises.learn

    def counted(premises, *arguments):
        learn(premises, *arguments)
        counts.append(len(premises.beliefs[-1].facts))

    monkeypatch.setattr(Premises, "learn", counted)
    derive.check("L = v^T C v - λ(v^T v - 1)\n" + "".join(f"Cv = {k}λv\n" for k in range(1, 22)))
    assert len(counts) == 20
    assert counts[0] < counts[9] == counts[-1]


@pytest.mark.slow
def test_problems_with_no_headings_are_all_judged():
    text = "".join(f"A = [{k} 1; 1 0]\nλ1 = ({k} + sqrt({k * k + 4}))/2\n" for k in range(1, 1201))
    assert [claim["status"] for claim in derive.check(text).claims] == ["given", "correct"] * 1200


@pytest.mark.slow
def test_many_tables_are_not_all_held_against_each_other(monkeypatch):
    few, many = ("Class " + ", ".join(f"$X_{{{k}}} = [{k} 2; 2 3; 1 1]$" for k in range(count)) for count in (70, 140))
    assert _comparisons(monkeypatch, many) < 1.2 * _comparisons(monkeypatch, few)
