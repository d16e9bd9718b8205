"""Play goes on while each process is killed in turn: python -m benchmarks.faults [KILLS]."""

import sys
import tempfile
from collections.abc import Iterator
from itertools import count
from pathlib import Path
from shutil import rmtree
from statistics import median

from benchmarks.figures import Figure, report
from tests.live.faults.outages import Outage
from tests.live.faults.trial import Trial, run_trial

TABLES_AT_ONCE = 8


def figures_of(trial: Trial) -> Iterator[Figure]:
    outages, notes, findings = trial.outages, trial.notes, trial.findings
    yield Figure("Kills", len(outages), "kills")
    yield Figure("In flight at a kill, median", median(o.in_flight for o in outages), "moves")
    yield Figure(f"Played, {TABLES_AT_ONCE} at once", trial.tables, "tables")
    yield Figure("Acknowledged", len(notes.receipts), "moves")
    yield Figure("Made by bots", trial.bot_moves, "moves")
    yield Figure("Sent with no answer, or a 503", len(notes.unanswered), "moves")
    if waits := [r.seconds for o in outages if o.victim == "Redis" for r in o.receipts]:
        yield Figure("Committed while Redis was down", len(waits), "moves")
        yield Figure("Their wait, median", 1000 * median(waits), "ms")
        yield Figure("Their wait, longest", 1000 * max(waits), "ms")
    yield Figure("Lost", len(findings.lost), "moves")
    yield Figure("Doubled", len(findings.doubled), "moves")
    yield Figure("That do not replay", len(findings.unreplayable), "logs")
    yield Figure("Unfinished", len(findings.unfinished), "games")
    yield Figure("Stats that differ from their rebuild", len(findings.drifted), "rows")
    yield Figure("That no outage excuses, such as a 500", len(notes.surprises), "answers")
    for victim in dict.fromkeys(outage.victim for outage in outages):
        seconds = [outage.recovery for outage in outages if outage.victim == victim]
        yield Figure(f"From starting {victim} to play at every table, median", median(seconds), "s")
        yield Figure(f"From starting {victim} to play at every table, longest", max(seconds), "s")


def main(kills: int) -> bool:
    """Says whether anything went wrong, and then keeps the site's log."""
    folder, numbers = Path(tempfile.mkdtemp(prefix="tablee-faults-")), count(1)

    def progress(outage: Outage) -> None:
        print(f"{next(numbers)}. {outage.victim}: {outage.recovery:.1f} s", file=sys.stderr)

    print(f"The site's log is {folder / 'err'}", file=sys.stderr)
    trial = run_trial(folder, kills, TABLES_AT_ONCE, progress)
    report(list(figures_of(trial)))
    faults = [fault for kind in (*trial.findings, trial.notes.surprises) for fault in kind[:10]]
    for fault in faults:
        print(fault, file=sys.stderr)
    if not faults:
        rmtree(folder)
    return bool(faults)


if __name__ == "__main__":
    wanted = sys.argv[1] if sys.argv[1:] else "100"
    if not (wanted.isdecimal() and int(wanted)):
        sys.exit(__doc__)
    sys.exit(main(int(wanted)))
