"""The work that a file may take. It is counted, so no clock decides when it is spent.

Claims are checked in full until only the reserve is left. From then on each gets enough for ordinary work, and no
mistake is looked for. When the reserve is gone too, checking stops.
"""

from __future__ import annotations

from dataclasses import dataclass

from derive.checker.decide.state import State

_PER_FILE, _LEAST_PER_FILE, _RESERVE = 350_000_000, 50_000_000, 35_000_000
_PER_SYMBOL_READ, _PER_CHARACTER_READ = 2100, 100
_MOST_PER_CLAIM, _ORDINARY_PER_CLAIM = 3_000_000, 60_000
# To find the mistake in a claim takes many times the work of confirming it.
_MOST_SEARCHES, _MOST_FAILURES = 500, 1000
_MOST_ON_NEW_PROBLEMS = 50_000_000


@dataclass
class Allowance:
    """`failures` counts the claims that did not hold.

    A new problem is no claim, but is first held against those before it. That work is also counted `on_problems`.
    """

    left: int
    failures: int = 0
    on_problems: int = 0

    @classmethod
    def after_reading(cls, symbols: int, characters: int) -> Allowance:
        return cls(max(_LEAST_PER_FILE, _PER_FILE - _PER_SYMBOL_READ * symbols - _PER_CHARACTER_READ * characters))

    @property
    def seeks_mistakes(self) -> bool:
        return self.failures < _MOST_SEARCHES and self.left > _RESERVE

    @property
    def seeks_repeats(self) -> bool:
        return self.on_problems < _MOST_ON_NEW_PROBLEMS

    @property
    def is_used_up(self) -> bool:
        return self.failures >= _MOST_FAILURES or self.left <= 0

    def refill(self, state: State) -> None:
        """Pays for the work since the last time."""
        budget = _MOST_PER_CLAIM if self.left > _RESERVE else _ORDINARY_PER_CLAIM
        self.left -= state.context.numbers.renew(budget)

    def count_failure(self, work: int, is_claim: bool) -> None:
        self.failures += is_claim
        self.on_problems += 0 if is_claim else work
