"""Loaded by schemathesis, which could guess neither a table's id nor its version."""

import json
import os
from collections import defaultdict
from itertools import cycle
from pathlib import Path

import schemathesis

FUZZED = json.loads(os.environ["FUZZED"])
TABLE = FUZZED["table"]

_tables = defaultdict(lambda: cycle([*FUZZED["tables"], None]))  # for each operation


@schemathesis.hook
def before_call(context, case, kwargs):
    """It puts a valid value only in the place of a valid one, so a bad request stays bad."""
    path = case.path_parameters or {}
    if "table_id" in path and (real := next(_tables[case.operation.label])):
        path["table_id"] = real
        if real == TABLE["id"] and case.meta.generation.mode.is_positive and _is_move(case.body):
            case.body = {"version": TABLE["version"], "move": TABLE["legal"][0]}


def _is_move(body):
    return isinstance(body, dict) and "version" in body


@schemathesis.hook
def after_call(context, case, response):
    with Path("answers").open("a") as answers:
        print(case.operation.definition.raw["operationId"], response.status_code, file=answers)
