"""A program's two ways to a table. Each gives the table as it is now, or raises."""

import json
import time
from contextlib import ExitStack

from tests.api.programs import heard

POLL_SECONDS = (0.2, 0.4, 0.8, 1)  # or polling would starve a worker that is starting


class Refused(Exception):
    def __init__(self, answer):
        super().__init__(answer)
        self.code = answer["error"]["code"]


def unless_refused(answer):
    if "error" in answer:
        raise Refused(answer)
    return answer


class Requests:
    def __init__(self, program, table_id):
        self.program, self.table_id = program, table_id

    def look(self, version=0):
        return unless_refused(self.program.get(self.table_id).json())

    def wait(self, version):
        for seconds in POLL_SECONDS:
            time.sleep(seconds)
            if (table := self.look())["version"] > version:
                break
        return table

    def move(self, body):
        return unless_refused(self.program.post(f"{self.table_id}/moves", body).json())

    def close(self):
        pass


class Stream:
    """It never asks, so its game ends only if news keeps coming."""

    def __init__(self, program, table_id):
        self._opened = ExitStack()
        self.socket, self.table = self._opened.enter_context(program.stream(table_id)), None

    def look(self, version=0):
        while not self.table or self.table["version"] < version:
            self.table = unless_refused(heard(self.socket))
        return self.table

    def wait(self, version):
        return self.look(version + 1)

    def move(self, body):
        self.socket.send(json.dumps(body))
        return self.wait(body["version"])

    def close(self):
        self._opened.close()
