"""Another program, spoken to in lines, which cannot block us and is ended with all that it started.

Each pipe has a thread, as that is the one way to wait for a pipe on every system.
"""

import shlex
import subprocess
import sys
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from time import monotonic, sleep
from typing import IO

import psutil

MAX_LINE_BYTES = 65_536
GLANCE = 0.2  # seconds between two looks at a program that is silent
GRACE = 2  # seconds that a program gets to end by itself


class Program:
    def __init__(self, command: str) -> None:
        """Starts it with no shell, or raises `OSError` or `ValueError`."""
        words = command if sys.platform == "win32" else shlex.split(command)
        pipe = subprocess.PIPE
        self._process = psutil.Popen(words, stdin=pipe, stdout=pipe, stderr=pipe)
        self._offspring: set[psutil.Process] = set()
        self._to_write: SimpleQueue[bytes] = SimpleQueue()
        self._lines: SimpleQueue[bytes] = SimpleQueue()
        self._has_spoken = False
        self._errors = b""
        self._listener = Thread(target=self._listen, args=[self._process.stderr], daemon=True)
        self._listener.start()
        Thread(target=self._write, args=[self._process.stdin], daemon=True).start()
        Thread(target=self._read, args=[self._process.stdout], daemon=True).start()

    def send(self, line: str) -> None:
        self._to_write.put(line.encode() + b"\n")

    def receive(self, timeout: float) -> bytes:
        """Its next line, cut at the limit; nothing if it has ended; or `TimeoutError`."""
        deadline = monotonic() + timeout
        while (left := deadline - monotonic()) > 0:
            ended = self._process.poll() is not None
            try:
                line = self._lines.get(timeout=min(left, GLANCE))
            except Empty:
                if ended:  # and something that it started keeps the pipe open
                    return b""
                self._note_offspring()
                continue
            if not self._has_spoken:
                self._has_spoken = True
                self._note_offspring()
            return line
        raise TimeoutError

    def unasked(self) -> bytes | None:
        """What `receive` would give at once, if anything."""
        return None if self._lines.empty() else self._lines.get()

    def last_words(self) -> str:
        """Once it is closed, the last line of its standard error, fit to print."""
        self._listener.join(GRACE)
        line = self._errors.decode(errors="replace").strip().rpartition("\n")[2]
        return "".join(filter(str.isprintable, line))[:200]

    def close(self, patiently: bool) -> int | None:
        """Ends it and what it started. Gives its exit status, if it ended by itself."""
        status: int | None
        try:
            self._note_offspring()
            self._to_write.put(b"")
            deadline = monotonic() + GRACE * patiently
            while (status := self._process.poll()) is None and monotonic() < deadline:
                sleep(0.01)
        finally:
            self._note_offspring()
            for process in (self._process, *self._offspring):
                with suppress(psutil.Error):
                    process.kill()
            self._process.wait()
        return status

    def _note_offspring(self) -> None:
        """While it lives: after a crash, nothing ties them to it any more."""
        if self._process.poll() is None:
            with suppress(psutil.Error):
                self._offspring.update(self._process.children(recursive=True))

    def _write(self, pipe: IO[bytes]) -> None:
        with suppress(OSError), pipe:  # a program that has gone is noticed by its silence
            while data := self._to_write.get():
                pipe.write(data)
                pipe.flush()

    def _read(self, pipe: IO[bytes]) -> None:
        with pipe:
            # Two lines left waiting are already a flood, which must not fill our memory.
            while self._lines.qsize() < 2 and (line := pipe.readline(MAX_LINE_BYTES)):
                self._lines.put(line)
        self._lines.put(b"")

    def _listen(self, pipe: IO[bytes]) -> None:
        with pipe:
            while data := pipe.readline(MAX_LINE_BYTES):
                self._errors = (self._errors + data)[-4096:]
