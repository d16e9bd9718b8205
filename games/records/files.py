"""Finding the records in a file, however it was saved."""

import json
import re
from collections.abc import Iterator

from games.rules.errors import RecordError, RuleError, gettext_noop

MAX_FILE_BYTES = 100_000_000
MAX_FILE_LINES = 2_000_000
MAX_RECORD_BYTES = 20_000_000

# Only fields that the rules ignore can hold anything but ASCII, so UTF-8 serves for older ones.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*+"?')


def split_records(content: bytes) -> Iterator[object]:
    """Each JSON value of a file, or a `RecordError` in the place of a broken one."""
    import chardet  # slow to load, and a server reads no file of records

    encoding = chardet.detect(
        content,
        max_bytes=100,  # damage further on must cost only its own record
        include_encodings=_ENCODINGS,
        no_match_encoding="utf-8",
    )["encoding"]
    if not encoding and b"{" not in content[:10]:  # zeros in the first record look binary
        yield RecordError(
            RuleError(gettext_noop("This is not a text file, so it holds no record."))
        )
        return
    text = content.decode(encoding or "utf-8", errors="replace")
    text = text.replace("\r\n", "\n").replace("\r", "\n")
    # Files joined end to end each bring their BOM.
    lines = [line.lstrip("\ufeff").rstrip() for line in text.split("\n")]
    start = 0
    while start < len(lines):
        if not lines[start]:
            start += 1
            continue
        end = _end_of_value(lines, start)
        yield from _records_in("\n".join(lines[start:end]), start)
        start = end


def _records_in(text: str, lines_before: int) -> list[object]:
    if len(text) > MAX_RECORD_BYTES:
        template = gettext_noop("What starts at line %(line)d is over the limit of %(size)d MB.")
        cause = RuleError(template, line=lines_before + 1, size=MAX_RECORD_BYTES // 10**6)
        return [RecordError(cause)]
    try:
        value = json.loads(text)
    except (ValueError, RecursionError) as error:
        return [RecordError(_why_broken(error, text, lines_before))]
    return value if isinstance(value, list) and value and isinstance(value[0], dict) else [value]


def _why_broken(error: Exception, text: str, lines_before: int) -> RuleError:
    line = lines_before + getattr(error, "lineno", 1)
    if not isinstance(error, json.JSONDecodeError):
        template = gettext_noop("Line %(line)d has JSON nested too deep, or an endless number.")
        return RuleError(template, line=line)
    if error.pos == len(text) or error.msg.startswith("Unterminated"):
        return RuleError(
            gettext_noop("Line %(line)d is not valid JSON: it is cut short."), line=line
        )
    template = gettext_noop("Line %(line)d is not valid JSON, at column %(column)d.")
    return RuleError(template, line=line, column=error.colno)


def _end_of_value(lines: list[str], start: int) -> int:
    """Where its brackets close. A line that was cut short must not swallow the next record."""
    first, depth = lines[start].lstrip(), 0
    for number in range(start, len(lines)):
        if number > start and not _continues(first, lines[number]):
            return number
        if len(lines[number]) > MAX_RECORD_BYTES:
            return number + 1  # it will be refused unread
        bare = _STRING.sub("", lines[number])
        depth += sum(map(bare.count, "{[")) - sum(map(bare.count, "]}"))
        if depth <= 0:
            return number + 1
    return len(lines)


def _continues(first: str, line: str) -> bool:
    if first in ("{", "["):  # pretty-printed
        return first == "[" or not line.startswith('{"')
    return line.startswith((" ", "\t", '"', "]", "}"))
