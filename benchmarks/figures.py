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
        return not (self.at_least or 0) <= self.value <= (self.at_most or self.value)


def report(figures: Sequence[Figure]) -> bool:
    """Says whether any target was missed."""
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    for figure in figures:
        target = figure.at_most or figure.at_least
        verdict = f" (target {target}: {'MISSED' if figure.missed else 'met'})" if target else ""
        print(f"{figure.name}: {figure.value:.2f} {figure.unit}{verdict}")
    return any(figure.missed for figure in figures)
