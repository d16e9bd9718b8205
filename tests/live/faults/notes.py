"""What the players sent and were told, kept apart from the site so that it can be held to it."""

import time
from typing import NamedTuple


class Sent(NamedTuple):
    table: str
    version: int
    entry: dict  # as the log should hold it


class Receipt(NamedTuple):
    move: Sent
    sent_at: float
    seconds: float


class Notes:
    """Threads only append to its lists."""

    def __init__(self):
        self.sent, self.receipts = [], []
        self.unanswered = []  # moves that may or may not have been committed
        self.surprises = []  # answers that no outage excuses

    def acknowledge(self, move, sent_at):
        self.receipts.append(Receipt(move, sent_at, time.monotonic() - sent_at))

    def between(self, start, end):
        """The receipts of moves that were both sent and answered in that time."""
        return [r for r in self.receipts if start <= r.sent_at <= end - r.seconds]
