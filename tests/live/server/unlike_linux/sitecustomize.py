"""Python runs this first when its folder is on PYTHONPATH. It takes away what Windows lacks.

Libraries choose their calls by `sys.platform`, so those must stay: mypy holds our own code to
Windows'.
"""

import asyncio
import mimetypes
import os
import sys


def _no_fork(event, arguments):
    if event in ("os.fork", "os.forkpty"):
        os.write(2, b"Something forked.\n")
        os._exit(1)


sys.addaudithook(_no_fork)
sys.modules["uvloop"] = None
del asyncio.SelectorEventLoop.add_signal_handler
mimetypes.add_type("text/plain", ".svg")  # as some programs leave it in the registry
