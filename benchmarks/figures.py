"""Printing measured figures beside their targets."""

import os
import platform
from collections.abc import Sequence
from typing import NamedTuple


class Figure(NamedTuple):
    name: str
    value: float
    unit: str
    at_most: float | None = None
    at_least: float | None = None

    @property
    def missed(self) -> bool:
        too_high = self.at_most is not None and self.value > self.at_most
        return too_high or (self.at_least is not None and self.value < self.at_least)


def report(figures: Sequence[Figure]) -> bool:
    """Says whether any target was missed."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for figure in figures:
        target = figure.at_least if figure.at_most is None else figure.at_most
        outcome = "MISSED" if figure.missed else "met"
        verdict = "" if target is None else f" (target {target}: {outcome})"
        value = figure.value if isinstance(figure.value, int) else f"{figure.value:.2f}"
        print(f"{figure.name}: {value} {figure.unit}".rstrip() + verdict)
    return any(figure.missed for figure in figures)
