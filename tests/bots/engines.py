"""Outside engines, written for a test."""

import subprocess
import sys
from contextlib import suppress
from shlex import join

import psutil

PRELUDE = """\
import json, os, subprocess, sys, time
turns = (m for m in map(json.loads, sys.stdin) if m["type"] == "turn")
def answer(turn): print(json.dumps(turn["legal"][0]), flush=True)
def note(pid): open(__file__ + ".pids", "a").write(f"{pid}\\n")
def helper(): note(subprocess.Popen([sys.executable, "-c", "import time; time.sleep(60)"]).pid)
note(os.getpid())
"""


def command_line(*words):
    return (subprocess.list2cmdline if sys.platform == "win32" else join)([*map(str, words)])


def engine(folder, code):
    """Its command. The file's name needs quoting."""
    path = folder / "my engine, v2.py"
    path.write_text(PRELUDE + code)
    return command_line(sys.executable, "-S", path)


def running(folder):
    """Those of its processes that have not ended."""
    found = []
    for pid in (pid for path in folder.glob("*.pids") for pid in path.read_text().split()):
        with suppress(psutil.NoSuchProcess):
            if psutil.Process(int(pid)).status() != psutil.STATUS_ZOMBIE:
                found.append(pid)
    return found
