"""The work that a file may take. It is counted, so no clock decides when it is spent."""

from __future__ import annotations

from dataclasses import dataclass

from derive.checker.decide.state import State

# For one claim, and for each once the file has used up its extra work.
_MOST_WORK, _ORDINARY_WORK = 3_000_000, 60_000
_EXTRA_WORK_PER_FILE = 60_000_000
# To find the mistake in a claim takes many times the work of confirming it.
_MOST_SEARCHES = 500
_LEAST_PER_FAILURE, _WORK_PER_COMPARISON = 150_000, 2000
_MOST_ON_NEW_PROBLEMS = 10_000_000
_MOST_ON_FAILURES = 1000 * _LEAST_PER_FAILURE


@dataclass
class Allowance:
    """`failures` counts the claims that did not hold, and `wasted` their work. `spent` is the latest claim's.

    A new problem is no claim, but is first held against those before it. That work is counted `on_problems`.
    """

    extra: int = _EXTRA_WORK_PER_FILE
    failures: int = 0
    wasted: int = 0
    on_problems: int = 0
    granted: int = 0
    spent: int = 0

    @property
    def seeks_mistakes(self) -> bool:
        return self.failures < _MOST_SEARCHES

    @property
    def seeks_repeats(self) -> bool:
        return self.on_problems < _MOST_ON_NEW_PROBLEMS

    @property
    def is_used_up(self) -> bool:
        return self.wasted >= _MOST_ON_FAILURES

    def refill(self, state: State) -> None:
        numbers = state.context.numbers
        self.spent += (used := max(0, self.granted - max(0, numbers.budget)))
        self.extra -= max(0, used - _ORDINARY_WORK)
        numbers.budget = self.granted = _MOST_WORK if self.extra > 0 else _ORDINARY_WORK

    def begin_claim(self, state: State) -> None:
        self.refill(state)
        self.spent, state.comparisons, state.seeks_mistakes = 0, 0, self.seeks_mistakes

    def count_failure(self, state: State, is_claim: bool) -> None:
        self.refill(state)
        work = self.spent + _WORK_PER_COMPARISON * state.comparisons
        if is_claim:
            self.failures, self.wasted = self.failures + 1, self.wasted + max(_LEAST_PER_FAILURE, work)
        else:
            self.on_problems += work
