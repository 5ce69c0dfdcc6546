"""What ten times the rows, claims, parts or pages costs, and what the worst derivations inside the limits cost."""

import os
import random
import subprocess
import time
from pathlib import Path

import derive
from tests.benchmarks import inputs
from tests.benchmarks.checking import forget_formulas
from tests.benchmarks.timing import BASELINE, EIGENSTEPS, run, side_by_side
from tests.documents.pages import PROBLEMS, Page, pdf_of

MOST_GROWTH, MOST_MEGABYTES, MOST_IMPORTS = 11, 300, 30
# With no start-up in it, a ratio of ten is measured only to about a fifth.
MOST_WARM_GROWTH = 12


def _lines(count, line):
    return "".join(f"{line(k)}\n" for k in range(1, count + 1))


def _symmetric(size, seed):
    rng = random.Random(seed)
    rows = [rng.choices("123456789", k=size) for _ in range(size)]
    return "; ".join(" ".join(rows[min(i, j)][max(i, j)] for j in range(size)) for i in range(size))


def _pca(seed, heading):
    """Four variables, with rounded answers that belong to no table."""
    rng = random.Random(seed)
    rows = "".join(f"| {' | '.join(map(str, rng.sample(range(1, 30), 4)))} |\n" for _ in range(6))
    values, vector = (", ".join(f"{rng.uniform(0, top):.3f}" for _ in range(4)) for top in (150, 1))
    answers = f"The eigenvalues are {values}.\nThe first unit eigenvector is v1 = ({vector})."
    return f"{heading}The data are\n\n| a | b | c | d |\n|---|---|---|---|\n{rows}\n{answers}\n"


WORST = {
    "1 MB of words": lambda: "C = [5 4; 4 5]\n" + "The eigenvalue of the matrix is the largest variance.\n" * 18_000,
    "1 MB of sums": lambda: _lines(4990, lambda k: f"${'+'.join(f'{j}x' for j in range(1, 50))} = {k}x$"),
    "19,900 formulas": lambda: _lines(19_900, lambda k: f"take $x_{{{k}}} + {k} y$ and"),
    "2,500 parts": lambda: _lines(2500, lambda k: f"## Problem {k}\nC = [{k} 4; 4 {k}]\nλ1 = {k + 4}"),
    "4,990 wrong vectors": lambda: "C = [5 4; 4 5]\nλ1 = 9\n" + _lines(4990, lambda k: f"v1 = (1, {k + 1})"),
    "2,490 problems in one part": lambda: _lines(2490, lambda k: f"A = [{k} 1; 1 0]\nλ1 = ({k} + sqrt({k * k + 4}))/2"),
    "4,990 eigenvalues in a list": lambda: "C = [5 4; 4 5]\n" + _lines(4990, lambda k: f"$λ_{{{k}}} = {k}$"),
    "4,990 wrong steps in letters": lambda: "L = v^T C v - λ(v^T v - 1)\n" + _lines(4990, lambda k: f"Cv = {k}λv"),
    "4,990 tables of classes": lambda: "Class " + ", ".join(f"$X_{{{k}}} = [{k} 2; 2 3; 1 1]$" for k in range(4990)),
    "4,990 claims with sums": lambda: _lines(
        4990, lambda k: rf"$\sum_{{i=1}}^n (x_i - \bar x)^2 + {k} = \sum_{{i=1}}^n x_i^2 - \bar x^2 + {k}$"
    ),
    "4,990 true claims with sums": lambda: _lines(
        4990, lambda k: rf"$\sum_{{i=1}}^n (x_i - \bar x)^2 + {k} = \sum_{{i=1}}^n x_i^2 - n\bar x^2 + {k}$"
    ),
    "4,990 true gradients": lambda: _lines(
        4990, lambda k: rf"$\frac{{\partial}}{{\partial W}} tr({k}W^T A W) = {k}(A + A^T)W$"
    ),
    "4,900 open equations": lambda: _lines(
        4900, lambda k: rf"so $x^T a_{{{k}}} + b_{{{k}}} c = {k} y^T S w - \ln d_{{{k + 1}}}$"
    ),
    "2,400 definitions in a row": lambda: _lines(
        2400, lambda k: f"Let $a_{{{k}}} = a_{{{k - 1}}} + x$. Then $a_{{{k}}} - a_0 = {k}x$."
    ),
    "700 wrong PCAs": lambda: _lines(700, lambda k: _pca(k, f"## Problem {k}\n")),
    "700 wrong PCAs in one part": lambda: _lines(700, lambda k: _pca(k, "")),
    "1,300 matrices of 18 × 18": lambda: _lines(
        1300, lambda k: f"## Problem {k}\nC = [{_symmetric(18, k)}]\nλ1 = 90.5"
    ),
}


def _parts(folder, count):
    text = Path(inputs.exercises(folder, 10 * count)).read_text(encoding="utf-8")
    problems = enumerate(text.split("Next problem: ")[1:], 1)
    (path := Path(folder, f"{count}.md")).write_bytes("".join(f"## Problem {k}\n{own}" for k, own in problems).encode())
    return path


def _pages(folder, count):
    bodies = (Page(k % len(PROBLEMS)).body.replace("Homework", f"Problem {k + 1}") for k in range(count))
    (path := Path(folder, f"{count}.pdf")).write_bytes(pdf_of("\\newpage".join(bodies)))
    return path


def _warm_seconds(path):
    forget_formulas()
    start = time.process_time()
    derive.check(path, reader="none").to_text()
    return time.process_time() - start


def _processor_seconds(command):
    """Whatever the verdict. A refusal would measure nothing."""
    before = os.times()
    assert subprocess.run(command, stdout=subprocess.DEVNULL).returncode in (0, 1, 3)
    return sum(os.times()[2:4]) - sum(before[2:4])


def whole_commands(folder):
    pairs = {
        "100,000 to 1,000,000 rows": [["pca", "--data", inputs.table(folder, n, 10)] for n in (100_000, 1_000_000)],
        "500 to 5,000 claims": [["check", inputs.exercises(folder, n)] for n in (500, 5000)],
    }
    for name, jobs in pairs.items():
        small, large = side_by_side([[EIGENSTEPS, *job] for job in jobs], rounds=2)
        megabytes = run([EIGENSTEPS, *jobs[1]])[1]
        print(f"{name:34}{small:6.2f} s to {large:.2f} s: {large / small:.1f} times, {megabytes:.0f} MB", flush=True)
        yield large > MOST_GROWTH * small or megabytes > MOST_MEGABYTES


def parts_and_pages(folder):
    """In a warm process, since starting takes longer than five pages do, and would hide their growth."""
    for name, make, count in (("50 to 500 parts", _parts, 50), ("5 to 50 pages of a PDF", _pages, 5)):
        paths = make(folder, count), make(folder, 10 * count)
        small, large = map(min, zip(*(map(_warm_seconds, paths) for _ in range(2)), strict=True))
        print(f"{name:34}{small:6.2f} s to {large:.2f} s: {large / small:.1f} times", flush=True)
        yield large > MOST_WARM_GROWTH * small


def worst_derivations(folder):
    for name, make in WORST.items():
        (path := Path(folder, "worst.md")).write_bytes(make().encode())
        unit, taken = side_by_side([BASELINE, [EIGENSTEPS, "check", path]], rounds=3, seconds=_processor_seconds)
        print(f"{name:34}{taken:6.2f} s: {taken / unit:.0f} imports of SymPy (at most {MOST_IMPORTS})", flush=True)
        yield taken > MOST_IMPORTS * unit


def measure(folder):
    return any([*whole_commands(folder), *parts_and_pages(folder), *worst_derivations(folder)])
