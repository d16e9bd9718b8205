"""The command lines of Celery's processes, as docs/deployment.md and compose.yaml give them."""

import sys

CELERY = [sys.executable, "-m", "celery", "-q", "-A", "config"]
BEAT = ["beat"]
# Bots and clocks have a worker to themselves, and so do rounds: neither waits for a PDF.
QUEUES = ("tables", "tournaments", "imports,prints")


def worker(queues: str) -> list[str]:
    return ["worker", "--pool=threads", f"--queues={queues}"]
